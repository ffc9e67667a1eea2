"""Serving texts to PyTorch, and judging what comes back."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from corpus import LABELLED, Text
from sklearn.metrics import average_precision_score


def half_precision() -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16)


class Padded:
    """Token numbers of many texts, served in batches of like length."""

    def __init__(self, rows: Sequence[Sequence[int]], pad: int) -> None:
        self.lengths = np.array([len(row) for row in rows])
        table = np.full((len(rows), -(-self.lengths.max() // 4) * 4), pad)
        table[np.arange(table.shape[1]) < self.lengths[:, None]] = np.concatenate(rows)
        self.table = torch.tensor(table)

    def batches(
        self, rows: np.ndarray, size: int, rng: np.random.Generator | None = None
    ) -> Iterator[tuple[np.ndarray, torch.Tensor]]:
        """Yield rows and their tokens: shuffled when there is a generator."""
        keys = self.lengths[rows] + (rng.normal(0, 1.5, len(rows)) if rng else 0)
        rows, starts = rows[np.argsort(keys, kind="stable")], np.arange(0, len(rows), size)
        for start in rng.permutation(starts) if rng else starts:
            batch = rows[start : start + size]
            yield batch, self.table[batch, : -(-self.lengths[batch].max() // 4) * 4]

    @torch.no_grad()
    def predict(self, model: Callable[[torch.Tensor], torch.Tensor], rows: np.ndarray) -> np.ndarray:
        """Return the model's outputs for the rows, and zeros for every other text."""
        with half_precision():
            parts = [(batch, model(tokens).float().numpy()) for batch, tokens in self.batches(rows, 64)]
        outputs = np.zeros((len(self.table), parts[0][1].shape[1]), np.float32)
        for batch, output in parts:
            outputs[batch] = output
        return outputs


def report(texts: list[Text], rows: np.ndarray, scores: np.ndarray) -> str:
    """Judge scores of held-out texts: average precision, and recall@n if repeats were folded perfectly."""
    figures = []
    for source in (*LABELLED, "invented", "invented public"):
        own = [row for row in rows if texts[row].source == source and texts[row].label]
        if not own:
            continue
        figures.append(
            f"{source} AP {average_precision_score([texts[r].label != 'none' for r in own], scores[own]):.3f}"
        )
        if source in LABELLED:
            ranked = defaultdict(dict)
            for row in sorted(own, key=lambda row: -scores[row]):
                is_event = texts[row].event >= 0
                ranked[texts[row].user].setdefault(texts[row].event if is_event else -1 - row, is_event)
            hits = [list(entries.values()) for entries in ranked.values()]
            figures.append(f"@n {sum(sum(h[: sum(h)]) for h in hits) / max(1, sum(map(sum, hits))):.3f}")
    return "  ".join(figures)
