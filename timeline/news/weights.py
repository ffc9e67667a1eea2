"""The model file: plain arrays in one .npz, with a format version and no pickle."""

import zipfile
import zlib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from timeline.errors import InputError
from timeline.files import PathLike, atomic_write
from timeline.news.diction import Diction
from timeline.news.importance import Importance, default_importance
from timeline.news.ranker import Ranker

FORMAT = 1
LARGEST = 50_000_000
"""In bytes, unpacked. A trained model takes about 100,000."""


@dataclass(frozen=True, eq=False)
class NewsWeights:
    """All that a news model has learnt."""

    days: Ranker
    words: Ranker
    diction: Diction
    importance: Importance
    own_abstracts: bool = False
    """Whether the sentences' importance was learnt from the user's abstracts, and so counts for more."""

    def save(self, path: PathLike) -> None:
        arrays = timeline_arrays(self.days, self.words, self.diction) | self.importance.to_arrays()
        write_arrays(path, arrays | {"own_abstracts": self.own_abstracts})


def timeline_arrays(days: Ranker, words: Ranker, diction: Diction) -> dict[str, NDArray[Any]]:
    """The arrays of what is learnt from gold timelines."""
    models = {"day": days._asdict(), "word": words._asdict(), "diction": diction._asdict()}
    return {f"{model}_{name}": part for model, parts in models.items() for name, part in parts.items()}


def write_arrays(path: PathLike, arrays: dict[str, Any]) -> None:
    with atomic_write(path) as file:
        np.savez_compressed(file, format=FORMAT, **arrays)


@cache
def default_weights() -> NewsWeights:
    """The weights that ship with the package."""
    with files("timeline.weights").joinpath("news.npz").open("rb") as file:
        arrays = dict(np.load(file, allow_pickle=False))
    return NewsWeights(*_timeline_models(arrays), default_importance())


def load_weights(path: PathLike) -> NewsWeights:
    """Read what `timeline train` wrote."""
    try:
        with Path(path).expanduser().open("rb") as file:
            arrays = _read_arrays(file)
        (days, words, diction), known = _timeline_models(arrays), default_weights()
        rankers = (days, known.days), (words, known.words)
        if not (diction.is_sound() and all(own.is_sound(ours.names.tolist()) for own, ours in rankers)):
            raise InputError("the weights for days and words are missing or damaged")
        own_abstracts = np.array_equal(arrays.get("own_abstracts", False), True)
        return NewsWeights(days, words, diction, Importance.from_arrays(arrays), own_abstracts)
    except (OSError, InputError) as error:
        raise InputError(
            f"cannot load the model {path}: {getattr(error, 'strerror', None) or error}"
        ) from None


def _read_arrays(file: BinaryIO) -> dict[str, NDArray[Any]]:
    try:
        if sum(member.file_size for member in zipfile.ZipFile(file).infolist()) > LARGEST:
            raise ValueError("too large")
        with np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            arrays = {name: np.asarray(array) for name, array in archive.items()}
        version = int(arrays["format"].item())
    except (
        ValueError,
        KeyError,
        TypeError,
        EOFError,
        MemoryError,
        RuntimeError,
        zipfile.BadZipFile,
        zlib.error,
    ):
        raise InputError("it is damaged, or was not made by `timeline train`") from None
    if version != FORMAT:
        raise InputError(
            f"it has format {version}, and this release reads format {FORMAT}: upgrade timelinekit"
        )
    return arrays


def _timeline_models(arrays: dict[str, NDArray[Any]]) -> tuple[Ranker, Ranker, Diction]:
    """Undo `timeline_arrays`."""

    def parts(model: str, names: tuple[str, ...]) -> list[NDArray[Any]]:
        return [arrays.get(f"{model}_{name}", np.zeros(0)) for name in names]

    days, words = (Ranker(*parts(model, Ranker._fields)) for model in ("day", "word"))
    return days, words, Diction(*parts("diction", Diction._fields))
