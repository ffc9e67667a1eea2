"""What the teacher's and the students' training loops share."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from corpus import LABELLED, Text
from sklearn.metrics import average_precision_score

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
torch.backends.cuda.enable_cudnn_sdp(False)  # It would compile anew for each length of batch.


def half_precision() -> torch.autocast:
    return torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda")


class Padded:
    """Token numbers of many texts, held on the device, and served in batches of like length."""

    def __init__(self, rows: Sequence[Sequence[int]], pad: int) -> None:
        self.lengths = np.array([len(row) for row in rows])
        table = np.full((len(rows), -(-self.lengths.max() // 8) * 8), pad)
        table[np.arange(table.shape[1]) < self.lengths[:, None]] = np.concatenate(rows)
        self.table = torch.tensor(table, device=DEVICE)

    def batches(
        self, rows: np.ndarray, size: int, rng: np.random.Generator | None = None
    ) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
        """Yield rows and their tokens: shuffled when there is a generator."""
        # The noise keeps a batch from holding one source alone, since sources differ in length.
        keys = self.lengths[rows] + (rng.normal(0, 4, len(rows)) if rng else 0)
        rows = rows[np.argsort(keys, kind="stable")]
        on_device = torch.tensor(rows, device=DEVICE)
        starts = np.arange(0, len(rows), size)
        for start in rng.permutation(starts) if rng else starts:
            batch = on_device[start : start + size]
            yield batch, self.table[batch, : -(-self.lengths[rows[start : start + size]].max() // 8) * 8]

    @torch.no_grad()
    def predict(self, model: Callable[[torch.Tensor], torch.Tensor], rows: np.ndarray) -> torch.Tensor:
        """Return the model's outputs for the rows, and zeros for every other text."""
        outputs = None
        with half_precision():
            for batch, tokens in self.batches(rows, 1024):
                output = model(tokens).float()
                if outputs is None:
                    outputs = torch.zeros(len(self.table), output.shape[1], device=DEVICE)
                outputs[batch] = output
        return outputs


def warm_then_decay(optimiser: torch.optim.Optimizer, steps: int) -> torch.optim.lr_scheduler.LambdaLR:
    return torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: max(0, min((step + 1) / (0.08 * steps), (1 - step / steps) / 0.92))
    )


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
