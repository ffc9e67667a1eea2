"""Embed the texts that matter most with a large frozen encoder, from which the small networks learn.

python training/events/teacher.py WORK
"""

import sys
from pathlib import Path

import numpy as np
import torch
from batches import Padded
from corpus import load_texts
from transformers import AutoModel, AutoTokenizer
from words import choose_pieces, fit_ngrams

from timeline.people.ranking.pieces import Vocabulary

TEACHER = "sentence-transformers/all-mpnet-base-v2"


def main(work: Path) -> None:
    texts = load_texts(work / "texts.json.xz")
    invented = np.array([text.source.startswith("invented") for text in texts])
    real = np.array([bool(text.user) for text in texts])
    pieces = Vocabulary(choose_pieces(texts)[0]).encode(text.text for text in texts)
    _, log_odds = fit_ngrams(texts, *pieces, ~real)
    likely = real & (log_odds > np.quantile(log_odds[real], 0.75))
    rows = np.flatnonzero(invented | likely | [text.event >= 0 for text in texts])
    tokenizer, model = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER).eval()

    def embed(tokens: torch.Tensor) -> torch.Tensor:
        mask = tokens != tokenizer.pad_token_id
        layers = model(tokens, mask, output_hidden_states=True).hidden_states
        return (torch.cat([layers[8], layers[12]], 2) * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)

    tokens = tokenizer([texts[row].text for row in rows], truncation=True, max_length=48)["input_ids"]
    vectors = Padded(tokens, tokenizer.pad_token_id).predict(embed, np.arange(len(rows)))
    np.savez(work / "teacher.npz", rows=rows, vectors=vectors.astype(np.float16))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
