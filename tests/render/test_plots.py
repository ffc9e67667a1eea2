import io
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure

from timeline.render.plots import plot_convergence, plot_types


def test_convergence_is_plotted_by_sweep():
    ax = plot_convergence([-9.0, -5.0, -4.5], Figure().subplots())
    assert ax.lines[0].get_xydata().tolist() == [[1, -9], [2, -5], [3, -4.5]]


@pytest.mark.parametrize(("span", "unit"), [(1, "day"), (400, "week"), (2000, "month"), (9000, "year")])
def test_each_types_bars_add_up_to_its_posts(span, unit):
    rng = np.random.default_rng(0)
    days = np.datetime64("2015-01-01") + rng.integers(span, size=200)
    posterior = rng.dirichlet(np.ones(4), size=200)
    ax = plot_types(days, posterior, list("abcd"), r"$\ada$", Figure().subplots())
    assert [bars.datavalues.sum() for bars in ax.containers] == pytest.approx(posterior.sum(axis=0))
    assert ax.get_ylabel() == f"Posts a {unit}"
    ax.figure.savefig(io.BytesIO(), dpi=20)  # A title taken for mathematics would fail here.


def test_a_missing_matplotlib_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ImportError, match="pip install matplotlib"):
        plot_convergence([1.0])
