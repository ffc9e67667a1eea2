"""What each fold's networks made of the people whom they never saw: the ground of the cross-validation.

python training/events/held_out.py WORK      gathers WORK/readings-*.npz into held_out.npz

The file holds numbers alone, under a hash of each post's text. The encoder's are there for the
35% of the posts that the sieve likes best; for the rest, the sieve's stand in.
"""

import hashlib
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from corpus import FOLDS, load_texts, tidy

PATH = Path(__file__).with_name("held_out.npz")


def key_of(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=5).digest())


class HeldOutReader:
    """Stands in for one fold's two networks."""

    def __init__(self, fold: int) -> None:
        with np.load(PATH) as saved:
            keys, sifted, is_read, read = (
                saved[f"{name}{fold}"] for name in ("keys", "sifted", "is_read", "read")
            )
        self._row_of = {key: row for row, key in enumerate(keys.tolist())}
        self._sifted = sifted.T * _steps(len(sifted))
        self._read = np.pad(self._sifted, [(0, 0), (0, len(read) - len(sifted))])
        self._read[is_read] = read.T * _steps(len(read))

    def sift(self, texts: Sequence[str]) -> np.ndarray:
        return self._sifted[[self._row_of[key_of(tidy(text))] for text in texts]]

    def read(self, texts: Sequence[str]) -> np.ndarray:
        return self._read[[self._row_of[key_of(tidy(text))] for text in texts]]


def _steps(width: int) -> np.ndarray:
    return np.array([1 / 16, *[1 / 3] * 10, *[1 / 40] * 64][:width], np.float32)


def _to_bytes(outputs: np.ndarray) -> np.ndarray:
    event, kinds, meaning = np.split(outputs.astype(np.float32), [1, 11], axis=1)
    kinds = np.maximum(kinds - kinds.max(1, keepdims=True), -5)
    meaning /= np.linalg.norm(meaning, axis=1, keepdims=True)
    steps = np.hstack([event, kinds, meaning]) / _steps(outputs.shape[1])
    return np.ascontiguousarray(steps.round().clip(-127, 127).astype(np.int8).T)


def main(work: Path) -> None:
    texts, arrays = load_texts(work / "texts.json.xz"), {}
    for fold in range(FOLDS):
        saved = np.load(work / f"readings-{fold}.npz")
        rows, is_read, sifted, read = (saved[name] for name in ("rows", "is_read", "sieve", "encoder"))
        arrays |= {
            f"keys{fold}": np.array([key_of(texts[row].text) for row in rows]),
            f"sifted{fold}": _to_bytes(sifted),
            f"is_read{fold}": is_read,
            f"read{fold}": _to_bytes(read[is_read]),
        }
    np.savez_compressed(PATH, **arrays)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
