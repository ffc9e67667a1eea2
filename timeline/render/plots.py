"""Plots of a fitted topic model, from plain arrays. They need the extra `plot`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from timeline.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Cool for public posts and warm for personal ones; strong for the passing kind of each.
_TYPE_COLOURS = ("#c5ccd6", "#3572b0", "#f0c987", "#c2412d")


def plot_convergence(log_likelihood: ArrayLike, ax: "Axes | None" = None) -> "Axes":
    """Draw the log-likelihood after each sweep, which levels off once the sampler has settled."""
    values = np.asarray(log_likelihood, dtype=float)
    ax = _axes(ax)
    ax.plot(np.arange(1, len(values) + 1), values, color=_TYPE_COLOURS[1], marker=".", markersize=4)
    ax.locator_params(axis="x", integer=True)
    ax.set(xlabel="Sweep", ylabel="Log-likelihood")
    ax.set_title("Convergence", loc="left")
    return ax


def plot_types(
    days: ArrayLike,
    type_posterior: ArrayLike,
    type_names: Sequence[str],
    title: str,
    ax: "Axes | None" = None,
) -> "Axes":
    """Stack the expected number of posts of each type, by day, week, month or year as the span suggests."""
    days, posterior = np.asarray(days, dtype="datetime64[D]"), np.asarray(type_posterior, dtype=float)
    if not len(days) or posterior.shape != (len(days), len(type_names)):
        raise InputError("type_posterior must have a row for each of one or more days, and a column a type")
    length = int(np.ptp(days.view(np.int64)))
    units = ((90, "D", "day"), (800, "W", "week"), (7500, "M", "month"), (np.inf, "Y", "year"))
    code, unit = next((code, unit) for longest, code, unit in units if length <= longest)
    periods = days.astype(f"datetime64[{code}]")
    edges = np.arange(periods.min(), periods.max() + 2).astype("datetime64[D]")
    totals = np.zeros((len(edges) - 1, len(type_names)))
    np.add.at(totals, (periods - periods.min()).astype(int), posterior)

    ax = _axes(ax)
    from matplotlib.dates import ConciseDateFormatter

    bottom = np.zeros(len(totals))
    for index, (name, posts) in enumerate(zip(type_names, totals.T, strict=True)):
        colour = _TYPE_COLOURS[index % len(_TYPE_COLOURS)]
        ax.bar(edges[:-1], posts, np.diff(edges), bottom, align="edge", label=name, color=colour)
        bottom = bottom + posts
    formatter = ConciseDateFormatter(ax.xaxis.get_major_locator())  # type: ignore[no-untyped-call, unused-ignore]
    ax.xaxis.set_major_formatter(formatter)
    ax.set(ylabel=f"Posts a {unit}", ylim=(0, max(bottom.max(), 1) * 1.15))
    ax.set_title(title, loc="left", parse_math=False)
    ax.legend(frameon=False, ncols=len(type_names), loc="upper right")
    return ax


def _axes(ax: "Axes | None") -> "Axes":
    if ax is not None:
        return ax
    try:
        from matplotlib import pyplot
    except ImportError:
        raise ImportError("plots need matplotlib, the extra `plot`: pip install matplotlib") from None
    _, ax = pyplot.subplots(figsize=(9, 3.6), layout="constrained")
    ax.spines[["top", "right"]].set_visible(False)
    return ax
