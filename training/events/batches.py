"""Serving texts to PyTorch, and judging what comes back."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
import torch
from corpus import CATEGORIES, LABELLED, Text
from sklearn.metrics import average_precision_score
from torch.nn import functional

GRADE = 1 + len(CATEGORIES)
"""The output, after the event's and the categories', that learns the grade. It is not shipped."""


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


def descend(network: torch.nn.Module, losses: Iterable[torch.Tensor], steps: int, rate: float) -> None:
    """Take a step on each loss, at a rate that rises quickly and falls to nothing."""
    trained = [weight for weight in network.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(trained, rate, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda n: max(0, min((n + 1) / steps / 0.05, (1 - n / steps) / 0.95))
    )
    recent = []
    for step, loss in enumerate(losses, 1):
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        recent.append(loss.item())
        if step % max(1, steps // 10) == 0:
            print(f"{time.strftime('%X')} step {step} of {steps}: loss {np.mean(recent):.4f}", flush=True)
            recent.clear()


def judgement_loss(outputs: torch.Tensor, targets: torch.Tensor, kinds: torch.Tensor) -> torch.Tensor:
    """Weigh the log-odds of an event, the categories and the grade. `targets` are chances and grades / 9."""
    odds, logits = outputs[:, [0, GRADE]], outputs[:, 1:GRADE]
    loss = 2 * functional.binary_cross_entropy_with_logits(odds, targets)
    return loss - 0.6 * (kinds * logits.log_softmax(1)).sum(1).mean()


def targets_of(texts: list[Text]) -> tuple[torch.Tensor, torch.Tensor]:
    """Return what `judgement_loss` takes. A text with no category has a row of zeros."""
    targets = torch.tensor([(text.chance, text.grade / 9) for text in texts])
    return targets.clamp(0.002, 0.98), torch.tensor(
        [[t.label == c for c in CATEGORIES] for t in texts]
    ).float()


def report(texts: list[Text], rows: np.ndarray, scores: np.ndarray) -> str:
    """Judge scores of held-out texts: average precision, and recall@n if repeats were folded perfectly."""
    figures = []
    for source in (*LABELLED, "feed"):
        own = [row for row in rows if texts[row].source == source]
        if not own:
            continue
        ranked = defaultdict(dict)
        for row in sorted(own, key=lambda row: -scores[row]):
            ranked[texts[row].user].setdefault(texts[row].event or row, bool(texts[row].event))
        hits = [list(entries.values()) for entries in ranked.values()]
        precision = average_precision_score([bool(texts[row].event) for row in own], scores[own])
        recall = sum(sum(found[: sum(found)]) for found in hits) / sum(map(sum, hits))
        figures.append(f"{source} AP {precision:.3f} @n {recall:.3f}")
    return "  ".join(figures)
