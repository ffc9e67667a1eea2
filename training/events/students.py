"""Train the sieve and the encoder. K is a fold, from 0 to 3.

python training/events/students.py WORK start       prune MiniLM; teach it the texts that no fold holds out
python training/events/students.py WORK teach K     go on with the real people of the other folds
python training/events/students.py WORK finish K    add the templates; fit a sieve; read the fold's people
python training/events/students.py WORK ship        average the folds' encoders; fit a sieve on everyone
"""

import sys
from pathlib import Path

import numpy as np
import torch
from batches import Padded, half_precision, report
from corpus import CATEGORIES, FOLDS, TRAINING, load_texts
from networks import MEANING_WIDTH, Encoder, Sieve, to_arrays
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from torch.nn import functional
from transformers import AutoModel
from words import MINILM, choose_pieces, fit_ngrams, linear_weights

from timeline.people.ranking.networks import blend_sieve
from timeline.people.ranking.pieces import PAD, Vocabulary

SHAPE = [(0, 8, 512), (1, 8, 512), (2, 8, 512), (3, 8, 512), (5, 12, 1536)]
"""MiniLM's layers that are kept: number, heads, neurons."""
TEACHER_SHARE = 0.35


class Course:
    """The texts, and what a network should make of each."""

    def __init__(self, work: Path) -> None:
        self.texts = texts = load_texts(work / "texts.json.xz")
        self.pieces, self.numbers, self.embeddings = choose_pieces(texts)
        self.flat, self.lengths = Vocabulary(self.pieces).encode(text.text for text in texts)
        self.padded = Padded(np.split(self.flat, np.cumsum(self.lengths)[:-1]), PAD)
        self.fold = np.array([text.fold for text in texts])
        self.real = np.array([bool(text.user) for text in texts])
        self.templated = np.array([text.source == "template" for text in texts])
        self.famous = np.array([text.source == "celebrities" for text in texts])
        self.category = np.array([CATEGORIES.index(t.label) if t.label != "none" else -1 for t in texts])
        self.is_event = self.category >= 0
        self.target = np.where(self.is_event, 0.97, 0.005)
        self.weight = np.array([text.weight * (1.5 if text.event >= 0 else 1) for text in texts])
        with np.load(work / "teacher.npz") as saved:
            self.embedded, self.vectors = saved["rows"], saved["vectors"].astype(np.float32)
        last = functional.normalize(torch.tensor(self.vectors[:, 768:]))
        last -= last.mean(0)
        self.meaning = torch.zeros(len(texts), MEANING_WIDTH)
        self.meaning[self.embedded] = last @ torch.linalg.eigh(last.T @ last)[1][:, -MEANING_WIDTH:]

    def soften(self, seen: np.ndarray) -> None:
        """Blend the real labels with the teacher's opinion, since many posts are near the line."""
        rows, x = self.embedded, (self.vectors - self.vectors.mean(0)) / (self.vectors.std(0) + 1e-4)
        taught, weights = seen[rows], linear_weights(self.texts)[rows]
        head = LogisticRegression(C=3e-4, max_iter=30).fit(
            x[taught], self.is_event[rows][taught], weights[taught]
        )
        self.target[rows] += (
            TEACHER_SHARE * self.real[rows] * (head.predict_proba(x)[:, 1] - self.target[rows])
        )

    def draw(
        self, seen: np.ndarray, log_odds: np.ndarray, scale: int, rng: np.random.Generator
    ) -> np.ndarray:
        """Return the real events several times over, chatter (most of it hard), and some of the rest."""
        events = np.flatnonzero(seen & self.real & self.is_event)
        chatter = np.flatnonzero(seen & self.real & ~self.is_event)
        # The legislators' kind of post is also taught by the labels for the rest of Congress.
        chance = (0.02 + expit(log_odds[chatter])) * np.where(self.famous[chatter], 2.5, 1)
        return np.concatenate(
            [
                np.repeat(events, np.where(self.famous[events], 3, 2) * min(scale, 2)),
                rng.choice(chatter, 17_000 * scale, replace=scale > 1, p=chance / chance.sum()),
                rng.choice(np.flatnonzero(seen & ~self.real), 7_000 * scale, replace=scale > 1),
            ]
        )

    def teach(
        self, network: torch.nn.Module, rows: np.ndarray, rate: float, size: int, rng: np.random.Generator
    ) -> None:
        trained, steps = [p for p in network.parameters() if p.requires_grad], len(rows) // size + 1
        optimiser = torch.optim.AdamW(trained, rate, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda n: min((n + 1) / steps / 0.08, (1 - n / steps) / 0.92)
        )
        target, weight = torch.tensor(self.target).float(), torch.tensor(self.weight).float()
        category = torch.tensor(self.category)
        network.train()
        for batch, tokens in self.padded.batches(rows, size, rng):
            with half_precision():
                event, kinds, meaning = network(tokens).float().tensor_split([1, 1 + len(CATEGORIES)], 1)
            mistakes = functional.cross_entropy(
                kinds, category[batch], ignore_index=-1, reduction="none", label_smoothing=0.02
            )
            loss = functional.binary_cross_entropy_with_logits(event[:, 0], target[batch], weight[batch])
            loss += 0.6 * (mistakes * weight[batch]).mean()
            if meaning.shape[1]:
                loss += 0.7 * (1 - functional.cosine_similarity(meaning, self.meaning[batch])).mean()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(trained, 1.0)
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
        network.eval()


def pruned_encoder(course: Course) -> Encoder:
    sample = course.numbers[course.padded.table[:: len(course.texts) // 128]]
    encoder = Encoder(AutoModel.from_pretrained(MINILM).eval(), course.embeddings, SHAPE, sample)
    encoder.pieces.requires_grad_(False)
    return encoder


def mean_weights(states: list[dict[str, torch.Tensor]]) -> dict[str, torch.Tensor]:
    return {key: sum(state[key] for state in states) / len(states) for key in states[0]}


def start(course: Course, work: Path, fold: int, rng: np.random.Generator) -> None:
    encoder = pruned_encoder(course)
    course.teach(encoder, np.flatnonzero((course.fold < 0) & ~course.templated), 2e-4, 48, rng)
    torch.save(encoder.state_dict(), work / "encoder-start.pt")


def teach(course: Course, work: Path, fold: int, rng: np.random.Generator) -> None:
    encoder, seen = pruned_encoder(course), (course.fold != fold) & ~course.templated
    encoder.load_state_dict(torch.load(work / "encoder-start.pt"))
    course.soften(seen)
    _, linear = fit_ngrams(course.texts, course.flat, course.lengths, seen)
    course.teach(encoder, course.draw(seen, linear, 1, rng), 1.5e-4, 48, rng)
    torch.save(encoder.state_dict(), work / f"encoder-{fold}.pt")


def fit_sieve(course: Course, seen: np.ndarray, rng: np.random.Generator) -> tuple[Sieve, dict, np.ndarray]:
    """Return the convolution, the arrays of both halves, and the linear half's log-odds."""
    course.soften(seen)
    arrays, linear = fit_ngrams(course.texts, course.flat, course.lengths, seen)
    sieve = Sieve(course.embeddings)
    course.teach(sieve, course.draw(seen, linear, 5, rng), 3e-3, 256, rng)
    return sieve, arrays | to_arrays(sieve, "sieve"), linear


def finish(course: Course, work: Path, fold: int, rng: np.random.Generator) -> None:
    encoder, seen = pruned_encoder(course), course.fold != fold
    sieve, _, linear = fit_sieve(course, seen, rng)
    before = torch.load(work / f"encoder-{fold}.pt")
    encoder.load_state_dict(before)
    reminders = rng.choice(course.draw(seen & ~course.templated, linear, 1, rng), 3600, replace=False)
    course.teach(encoder, np.concatenate([np.flatnonzero(course.templated), reminders]), 6e-5, 48, rng)
    # Going all the way costs accuracy on real posts, and silences athletes' own wins.
    encoder.load_state_dict(mean_weights([before, encoder.state_dict()]))
    torch.save(encoder.state_dict(), work / f"finished-{fold}.pt")

    to_arrays(encoder, "encoder")  # Rounds the weights as the package's are.
    rows = np.flatnonzero(~seen)
    sifted = course.padded.predict(sieve, rows)
    sifted[:, 0] = blend_sieve(sifted[:, 0], linear)
    is_read = ~seen & (~course.real | (sifted[:, 0] > np.quantile(sifted[rows, 0], 0.7)))
    read = course.padded.predict(encoder, np.flatnonzero(is_read))
    np.savez(
        work / f"readings-{fold}.npz",
        rows=rows,
        is_read=is_read[rows],
        sieve=sifted[rows],
        encoder=read[rows],
    )
    opinions = {"n-grams": linear, "sieve": sifted[:, 0], "encoder": np.where(is_read, read[:, 0], -20)}
    for name, scores in (opinions | {"both": opinions["sieve"] + opinions["encoder"]}).items():
        print(f"fold {fold}, {name}:", report(course.texts, rows, scores))


def ship(course: Course, work: Path, fold: int, rng: np.random.Generator) -> None:
    encoder, (_, arrays, _) = pruned_encoder(course), fit_sieve(course, course.fold != fold, rng)
    states = [torch.load(work / f"finished-{number}.pt") for number in range(FOLDS)]
    encoder.load_state_dict(mean_weights(states))
    arrays |= to_arrays(encoder, "encoder") | {
        "pieces": np.frombuffer("\n".join(course.pieces).encode(), np.uint8)
    }
    np.savez_compressed(TRAINING.parent / "timeline" / "weights" / "event_text.npz", **arrays)


def main(work: str, step: str, fold: str | int = FOLDS) -> None:
    torch.manual_seed(int(fold))
    steps = {"start": start, "teach": teach, "finish": finish, "ship": ship}
    steps[step](Course(Path(work)), Path(work), int(fold), np.random.default_rng(int(fold)))


if __name__ == "__main__":
    main(*sys.argv[1:])
