"""Make variants of the scarce kinds of post, for the teacher to label and the students to learn from.

python training/events/augment.py WORK [--model FacebookAI/roberta-large]
"""

import argparse
import random
import re
from pathlib import Path

import numpy as np
import torch
from batches import DEVICE, Padded, half_precision
from corpus import Text, load_texts, save_texts
from transformers import AutoModelForMaskedLM, AutoTokenizer


def copies(text: Text) -> int:
    if text.source.startswith("invented"):
        return 12
    if text.label not in (None, "none"):
        return 10 if text.source == "celebrities" else 3
    return int(text.source == "celebrities")


def recombine(text: str, others: list[str], rng: random.Random) -> str:
    """Drop a clause, borrow one from another post, or leave the post as it is."""
    clauses, borrowed = (re.split(r"(?<=[.!?,]) ", post) for post in (text, rng.choice(others)))
    draw = rng.random()
    if draw < 0.3 and len(clauses) > 1:
        del clauses[rng.randrange(len(clauses))]
    if 0.15 < draw < 0.55:
        clauses.insert(rng.choice([0, len(clauses)]), rng.choice(borrowed))
    return " ".join(clauses)


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--model", default="FacebookAI/roberta-large")
    args = parser.parse_args()
    rng = random.Random(0)
    torch.manual_seed(0)
    texts = load_texts(args.work / "texts.json.xz")
    lenders = [t.text for t in texts if t.fold < 0 and t.source.startswith(("invented", "everyday"))]
    originals = [text for text in texts for _ in range(copies(text))]
    tokenizer = AutoTokenizer.from_pretrained(args.model)
    model = AutoModelForMaskedLM.from_pretrained(args.model).to(DEVICE).eval()
    drafts = [recombine(text.text, lenders, rng) for text in originals]
    padded = Padded(tokenizer(drafts, truncation=True, max_length=64)["input_ids"], tokenizer.pad_token_id)
    special = torch.tensor(tokenizer.all_special_ids, device=DEVICE)
    for batch, tokens in padded.batches(np.arange(len(drafts)), 512):
        for _ in range(2):  # Two light passes read better than one heavy one.
            masked = (torch.rand(tokens.shape, device=DEVICE) < 0.17) & ~torch.isin(tokens, special)
            with half_precision():
                hidden = model.base_model(
                    tokens.masked_fill(masked, tokenizer.mask_token_id), tokens != tokenizer.pad_token_id
                )[0]
                logits, choices = model.lm_head(hidden[masked]).float().topk(30)
            tokens[masked] = choices.gather(1, (logits / 1.4).softmax(1).multinomial(1))[:, 0]
        padded.table[batch, : tokens.shape[1]] = tokens
    rows = [row[:length] for row, length in zip(padded.table.tolist(), padded.lengths, strict=True)]
    variants = tokenizer.batch_decode(rows, skip_special_tokens=True)
    save_texts(
        [
            Text(new, f"variant of {old.source}", old.fold)
            for new, old in zip(variants, originals, strict=True)
        ],
        args.work / "variants.json.xz",
    )


if __name__ == "__main__":
    main()
