"""The texts, and what a small network should make of each: the labels, blended with the teacher's opinion."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from batches import GRADE, Padded, descend, half_precision, judgement_loss, targets_of
from corpus import LABELLED, load_texts
from networks import MEANING_WIDTH, THOUGHT_WIDTH
from torch import Tensor
from torch.nn import functional

from timeline.people.ranking.pieces import PAD, START, UNKNOWN, Vocabulary

TEACHER_SHARE = 0.3
RARER_IN_LIFE = 1.0
"""Taken from the teacher's log-odds for unlabelled posts, since its own texts were rich in events."""
BLANKED_SHARE = 0.04


def main_axes(vectors: Tensor, count: int, evenness: float) -> Tensor:
    """Project on the principal axes. At an `evenness` of 1 they all have one spread."""
    vectors = vectors - vectors.mean(0)
    variances, axes = torch.linalg.eigh(vectors.T @ vectors)
    return vectors @ (axes * variances.abs() ** (-evenness / 2))[:, -count:]


class Course:
    def __init__(self, work: Path) -> None:
        self.texts = texts = load_texts(work / "texts.json.xz")
        pruned = torch.load(work / "pruned.pt", weights_only=False)
        self.pieces, self.encoder = pruned["pieces"], pruned["encoder"]
        self.flat, self.lengths = Vocabulary(self.pieces).encode(text.text for text in texts)
        self.padded = Padded(np.split(self.flat, np.cumsum(self.lengths)[:-1]), PAD)
        self.fold = np.array([text.fold for text in texts])
        self.source = np.array([text.source for text in texts])
        self.grade = np.array([text.grade for text in texts])
        self.real = np.isin(self.source, LABELLED)
        self.notable = (self.grade >= 4) | [bool(text.event) for text in texts]
        self.targets, self.kinds = targets_of(texts)

        halves = [np.load(work / f"teacher-{half}.npz") for half in (0, 1)]
        rows, outputs, meaning = (
            torch.tensor(np.concatenate([half[name] for half in halves]))
            for name in ("rows", "outputs", "meaning")
        )
        self.vectors = torch.zeros(len(texts), MEANING_WIDTH + THOUGHT_WIDTH)
        self.vectors[rows, :MEANING_WIDTH] = main_axes(
            functional.normalize(meaning.float()), MEANING_WIDTH, 0
        )
        self.vectors[rows, MEANING_WIDTH:] = main_axes(outputs[:, -768:].float(), THOUGHT_WIDTH, 0.5)
        self._taught, self._teacher = rows.numpy(), outputs
        self._blend_with_teacher()

    def _blend_with_teacher(self) -> None:
        keep = ~self.real[self._taught]
        rows, judged = self._taught[keep], self._teacher[keep, : GRADE + 1].float()
        unlabelled = torch.tensor(self.source[rows] == "unlabelled")[:, None]
        opinion = (judged[:, [0, GRADE]] - torch.tensor([RARER_IN_LIFE, 0]) * unlabelled).sigmoid()
        self.targets[rows] = self.targets[rows].lerp(opinion, torch.where(unlabelled, 1, TEACHER_SHARE))
        guessed = judged[:, 1:GRADE].softmax(1) * opinion[:, :1]
        self.kinds[rows] = self.kinds[rows].lerp(guessed, TEACHER_SHARE)

    def blend_real(self, seen: np.ndarray) -> np.ndarray:
        """Fit the teacher's head anew to the `seen` real posts, and blend. Return its log-odds."""
        keep = self.real[self._taught]
        rows, x = self._taught[keep], self._teacher[keep].float()
        x = (x - x.mean(0)) / x.std(0)
        known, goals = x[seen[rows]], self.targets[rows[seen[rows]]]
        head = torch.nn.Linear(x.shape[1], 2)
        optimiser = torch.optim.LBFGS(head.parameters(), max_iter=60, line_search_fn="strong_wolfe")

        def loss() -> Tensor:
            optimiser.zero_grad()
            value = functional.binary_cross_entropy_with_logits(head(known), goals)
            (value := value + 0.004 * head.weight.square().sum()).backward()
            return value

        optimiser.step(loss)
        with torch.no_grad():
            odds = head(x)
        self.targets[rows] = self.targets[rows].lerp(odds.sigmoid(), TEACHER_SHARE)
        log_odds = np.full(len(self.texts), -20.0)
        log_odds[rows] = odds[:, 0]
        return log_odds

    def draw(self, times: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Return each row as many `times` as given, on average."""
        return np.repeat(np.arange(len(times)), (times + rng.random(len(times))).astype(int))

    def teach(
        self, network: torch.nn.Module, rows: np.ndarray, rate: float, size: int, rng: np.random.Generator
    ) -> None:
        def losses() -> Iterator[Tensor]:
            for batch, tokens in self.padded.batches(rows, size, rng):
                blanked = (torch.rand(tokens.shape) < BLANKED_SHARE) & (tokens > START)
                with half_precision():
                    outputs = network(tokens.masked_fill(blanked, UNKNOWN)).float()
                loss = judgement_loss(outputs, self.targets[batch], self.kinds[batch])
                if outputs.shape[1] > GRADE + 1:
                    guesses = outputs[:, GRADE + 1 :].tensor_split([MEANING_WIDTH], 1)
                    goals = self.vectors[batch].tensor_split([MEANING_WIDTH], 1)
                    for weight, guess, goal in zip((0.5, 2.0), guesses, goals, strict=True):
                        loss += weight * (1 - functional.cosine_similarity(guess, goal)).mean()
                yield loss

        descend(network.train(), losses(), len(rows) // size + 1, rate)
        network.eval()
