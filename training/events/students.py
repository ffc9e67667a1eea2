"""Train the sieve and the encoder. K is a fold, from 0 to 3.

python training/events/students.py WORK start       teach the encoder the texts that no fold holds out
python training/events/students.py WORK teach K     go on with the real people of the other folds
python training/events/students.py WORK review K    go over the onlookers' posts, which look most like events
python training/events/students.py WORK read K      fit a sieve; read the fold's people
python training/events/students.py WORK ship        average the folds' encoders; fit a sieve on everyone
"""

import sys
from pathlib import Path

import numpy as np
import torch
from batches import GRADE, report
from corpus import FOLDS, NEVER_SEEN, TRAINING
from course import Course
from networks import MEANING_WIDTH, Sieve, keep_outputs, to_arrays
from scipy.special import expit
from words import fit_ngrams

from timeline.people.ranking.networks import blend_sieve

START_EPOCHS = 4
SIEVE_EPOCHS = 6
REVIEWED_SHARE = 0.12


def seen_by(course: Course, fold: int) -> np.ndarray:
    return (course.fold != fold) & (course.fold != NEVER_SEEN)


def fit_linear(course: Course, seen: np.ndarray) -> tuple[dict[str, np.ndarray], np.ndarray]:
    weights = seen * np.where(course.real, np.where(course.notable, 3, 1), 0.35)
    return fit_ngrams(course.flat, course.lengths, course.targets[:, 0].numpy(), weights)


def times_an_epoch(course: Course, seen: np.ndarray, linear: np.ndarray, invented: float) -> np.ndarray:
    """Real events, and real posts that fool the `linear` model, count most."""
    routine = np.where(course.source == "celebrities", 0.9, 0.12) + (course.grade > 0)
    real = np.where(course.notable, 4.5, np.minimum(routine + 12 * expit(linear), 3.5))
    return seen * np.where(course.real, real, invented)


def start(course: Course, work: Path, fold: int, rng: np.random.Generator) -> None:
    times = (course.fold < 0) * np.where(np.isin(course.source, ("congress", "unlabelled")), 0.6, 1)
    course.teach(course.encoder, course.draw(START_EPOCHS * times, rng), 4e-4, 96, rng)
    torch.save(course.encoder.state_dict(), work / "encoder-start.pt")
    unseen = np.flatnonzero(course.fold == NEVER_SEEN)
    print(report(course.texts, unseen, course.padded.predict(course.encoder, unseen)[:, 0]))


def teach(course: Course, work: Path, fold: int, rng: np.random.Generator) -> None:
    seen = seen_by(course, fold)
    celebrities = np.flatnonzero((course.fold == fold) & (course.source == "celebrities"))
    print(f"fold {fold}, teacher:", report(course.texts, celebrities, course.blend_real(seen)))
    course.encoder.load_state_dict(torch.load(work / "encoder-start.pt"))
    times = times_an_epoch(course, seen, fit_linear(course, seen)[1], 0.4)
    course.teach(course.encoder, course.draw(times, rng), 2e-4, 64, rng)
    torch.save(course.encoder.state_dict(), work / f"encoder-{fold}.pt")


def review(course: Course, work: Path, fold: int, rng: np.random.Generator) -> None:
    seen = seen_by(course, fold)
    usual = times_an_epoch(course, seen, course.blend_real(seen), 0.6)
    times = np.where(course.source == "onlooker", 2 * seen, REVIEWED_SHARE * usual)
    course.encoder.load_state_dict(torch.load(work / f"encoder-{fold}.pt"))
    course.teach(course.encoder, course.draw(times, rng), 7e-5, 64, rng)
    torch.save(course.encoder.state_dict(), work / f"reviewed-{fold}.pt")


def fit_sieve(course: Course, seen: np.ndarray, rng: np.random.Generator) -> tuple[Sieve, dict, np.ndarray]:
    """Return the convolution, the arrays of both halves, and the linear half's log-odds."""
    course.blend_real(seen)
    arrays, linear = fit_linear(course, seen)
    sieve = Sieve(course.encoder.pieces.weight.detach())
    course.teach(
        sieve, course.draw(SIEVE_EPOCHS * times_an_epoch(course, seen, linear, 1), rng), 3e-3, 256, rng
    )
    keep_outputs(sieve, range(GRADE))
    return sieve, arrays | to_arrays(sieve, "sieve"), linear


def finish_encoder(course: Course, paths: list[Path]) -> dict[str, np.ndarray]:
    """Give the course's encoder the mean of some saved weights, as it would ship, and return its arrays."""
    states = [torch.load(path) for path in paths]
    course.encoder.load_state_dict({key: sum(s[key] for s in states) / len(states) for key in states[0]})
    keep_outputs(course.encoder, [*range(GRADE), *range(GRADE + 1, GRADE + 1 + MEANING_WIDTH)])
    return to_arrays(course.encoder, "encoder")


def read(course: Course, work: Path, fold: int, rng: np.random.Generator) -> None:
    sieve, _, linear = fit_sieve(course, seen_by(course, fold), rng)
    finish_encoder(course, [work / f"reviewed-{fold}.pt"])
    unseen = ~seen_by(course, fold)
    rows = np.flatnonzero(unseen)
    sifted = course.padded.predict(sieve, rows)
    sifted[:, 0] = blend_sieve(sifted[:, 0], linear)
    is_read = unseen & (~course.real | (sifted[:, 0] > np.quantile(sifted[unseen & course.real, 0], 0.65)))
    close = course.padded.predict(course.encoder, np.flatnonzero(is_read))
    rows_kept = np.flatnonzero(unseen & course.real)
    readings = {"is_read": is_read, "sieve": sifted, "encoder": close}
    np.savez(work / f"readings-{fold}.npz", rows=rows_kept, **{k: v[rows_kept] for k, v in readings.items()})
    opinions = {"n-grams": linear, "sieve": sifted[:, 0], "encoder": np.where(is_read, close[:, 0], -20)}
    for name, scores in (opinions | {"both": opinions["sieve"] + opinions["encoder"]}).items():
        print(f"fold {fold}, {name}:", report(course.texts, rows, scores))


def ship(course: Course, work: Path, fold: int, rng: np.random.Generator) -> None:
    _, arrays, _ = fit_sieve(course, seen_by(course, fold), rng)
    arrays |= finish_encoder(course, [work / f"reviewed-{number}.pt" for number in range(FOLDS)])
    arrays["pieces"] = np.frombuffer("\n".join(course.pieces).encode(), np.uint8)
    np.savez_compressed(TRAINING.parent / "timeline" / "weights" / "event_text.npz", **arrays)


def main(work: str, step: str, fold: str | int = NEVER_SEEN) -> None:
    torch.manual_seed(int(fold))
    steps = {"start": start, "teach": teach, "review": review, "read": read, "ship": ship}
    steps[step](Course(Path(work)), Path(work), int(fold), np.random.default_rng(int(fold)))


if __name__ == "__main__":
    main(*sys.argv[1:])
