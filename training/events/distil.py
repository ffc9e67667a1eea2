"""Train the sieve and the encoder to imitate the teachers.

python training/events/distil.py WORK [--fold K] [--steps 8000]

With a fold, only that fold's teachers and the other folds' texts are used, and the students' readings
of the held-out people are saved. Without one, the students learn from the mean of all the teachers.
"""

import argparse
import unicodedata
from collections import Counter
from pathlib import Path

import numpy as np
import torch
from batches import DEVICE, Padded, half_precision, report, warm_then_decay
from corpus import CATEGORIES, load_texts
from networks import MEANING_WIDTH, Encoder, Sieve, to_arrays
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from timeline.people.ranking.pieces import PAD, UNKNOWN, Vocabulary, plain

BATCH = 512
SYMBOLS = 300
SHAPE = "0:8:512,1:8:512,2:8:512,3:8:512,5:12:1536"


def choose_pieces(
    tokenizer, table: torch.Tensor, texts: list[str]
) -> tuple[list[str], list[int], torch.Tensor]:
    """Return MiniLM's ASCII pieces and the commonest emoji, their numbers in MiniLM, and their embeddings."""
    known = tokenizer.get_vocab()
    pieces = ["[PAD]", "[CLS]", "[UNK]"]
    pieces += [p for p in sorted(known, key=known.get) if p.isascii() and not (p[0] == "[" and len(p) > 1)]
    marks = Counter(
        c
        for text in texts
        if not text.isascii()
        for c in set(text)
        if unicodedata.category(c) in ("So", "Sc")
    )
    by_use = sorted(marks, key=lambda mark: (-marks[mark], mark))
    symbols = [mark for mark in by_use if not mark.isascii() and plain(mark) == mark][:SYMBOLS]
    names = tokenizer([unicodedata.name(mark) for mark in symbols], add_special_tokens=False)["input_ids"]
    numbers = [known[piece] for piece in pieces]
    embeddings = torch.cat([table[numbers], torch.stack([table[name].mean(0) for name in names])])
    return pieces + symbols, numbers + [known["[UNK]"]] * len(symbols), embeddings


def find_meanings(source, numbers: torch.Tensor, padded: Padded) -> torch.Tensor:
    """Return the main directions of MiniLM's own sentence embeddings, which tell repeats of one event."""

    def embed(tokens: torch.Tensor) -> torch.Tensor:
        mask = tokens != PAD
        return functional.normalize((source(numbers[tokens], mask)[0] * mask[..., None]).sum(1))

    meanings = padded.predict(embed, np.arange(len(padded.table)))
    meanings -= meanings.mean(0)
    return functional.normalize(meanings @ torch.linalg.eigh(meanings.T @ meanings)[1][:, -MEANING_WIDTH:])


def imitate(network, padded, targets, meanings, chance, steps, rate, rng) -> None:
    optimiser = torch.optim.AdamW(
        network.parameters(), rate, betas=(0.9, 0.98), weight_decay=0.02, fused=True
    )
    schedule = warm_then_decay(optimiser, steps)
    network.train()
    for batch, tokens in padded.batches(
        rng.choice(len(chance), steps * BATCH, p=chance / chance.sum()), BATCH, rng
    ):
        hidden = (torch.rand(tokens.shape, device=DEVICE) < 0.02) & (tokens > UNKNOWN)
        with half_precision():
            output = network(tokens.masked_fill(hidden, UNKNOWN)).float()
        event, kinds, meaning = output.tensor_split([1, 1 + len(CATEGORIES)], 1)
        logit = targets[batch, 0]
        loss = 4 * functional.binary_cross_entropy_with_logits(event[:, 0] / 2, (logit / 2).sigmoid())
        mistakes = functional.cross_entropy(kinds, targets[batch, 1:].softmax(1), reduction="none")
        loss += 0.5 * (mistakes * (logit + 2).sigmoid()).mean()
        if meaning.shape[1]:
            loss += (1 - functional.cosine_similarity(meaning, meanings[batch])).mean()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    network.eval()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--fold", type=int)
    parser.add_argument("--steps", type=int, default=8000)
    parser.add_argument("--rate", type=float, default=4e-4)
    parser.add_argument("--shape", default=SHAPE, help="MiniLM's layers to keep, as number:heads:neurons")
    parser.add_argument("--model", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--out", type=Path, help="the folder to write to; by default WORK")
    args = parser.parse_args()
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    texts = load_texts(args.work / "texts.json.xz", args.work / "variants.json.xz")
    teachers = sorted(args.work.glob(f"teacher-{'*' if args.fold is None else args.fold}-*.npz"))
    targets = np.mean([np.load(path)["arr_0"].T for path in teachers], 0) / [16, *[2] * len(CATEGORIES)]

    tokenizer, source = (
        AutoTokenizer.from_pretrained(args.model),
        AutoModel.from_pretrained(args.model).eval(),
    )
    table = source.embeddings.word_embeddings.weight.detach()
    pieces, numbers, embeddings = choose_pieces(tokenizer, table, [text.text for text in texts])
    flat, lengths = Vocabulary(pieces).encode(text.text for text in texts)
    padded = Padded(np.split(flat, np.cumsum(lengths)[:-1]), PAD)
    numbers = torch.tensor(numbers, device=DEVICE)
    meanings = find_meanings(source.to(DEVICE), numbers, padded)
    shape = [tuple(map(int, layer.split(":"))) for layer in args.shape.split(",")]
    sample = numbers[padded.table[rng.choice(len(texts), 256)]].cpu()
    students = {"sieve": Sieve(embeddings), "encoder": Encoder(source.cpu(), embeddings, shape, sample)}

    held_out = np.array([text.fold == args.fold for text in texts])
    judged = np.flatnonzero(held_out & [text.label is not None for text in texts])
    # The students' work is at the top of a ranking, so they see likely events most; and Congress less.
    chance = (0.12 + 1 / (1 + np.exp(-targets[:, 0] - 2))) * ~held_out
    chance *= [(0.5 if text.source == "congress" else 1) * (2 if text.label else 1) for text in texts]
    arrays, readings = {"pieces": np.frombuffer("\n".join(pieces).encode(), np.uint8)}, {"rows": judged}
    print(f"fold {args.fold} teacher", report(texts, judged, targets[:, 0]))
    targets = torch.tensor(targets, device=DEVICE).float()
    for name, steps, rate in (("sieve", args.steps // 2, 4e-3), ("encoder", args.steps, args.rate)):
        network = students[name].to(DEVICE)
        imitate(network, padded, targets, meanings, chance, steps, rate, rng)
        arrays |= to_arrays(network, name)
        if len(judged):
            outputs = padded.predict(network, judged).cpu().numpy()
            readings[name] = outputs[judged].astype(np.float16)
            print(
                f"fold {args.fold} {name} {args.shape} {rate}",
                report(texts, judged, outputs[:, 0]),
                flush=True,
            )
    if args.fold is None:
        np.savez_compressed((args.out or args.work) / "event_text.npz", **arrays)
    else:
        np.savez_compressed((args.out or args.work) / f"readings-{args.fold}.npz", **readings)


if __name__ == "__main__":
    main()
