"""Cut MiniLM down to the encoder's size, and let it learn again to do what the whole model does.

python training/events/prune.py WORK
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from batches import Padded, descend, half_precision
from corpus import load_texts
from networks import Encoder, mean_of
from torch.nn import functional
from transformers import AutoModel
from words import MINILM, choose_pieces

from timeline.people.ranking.pieces import PAD, START, Vocabulary

SHAPE = [(0, 8, 512), (1, 8, 512), (2, 8, 512), (3, 8, 512), (5, 12, 1536)]
"""MiniLM's layers that are kept: number, heads, neurons."""
IMITATED = {2: 2, 4: 5}
"""For a state of the encoder, MiniLM's that it should equal."""
POSTS = 330_000
BATCH = 48


def main(work: Path) -> None:
    torch.manual_seed(0)
    texts, rng = load_texts(work / "texts.json.xz"), np.random.default_rng(0)
    pieces, numbers, embeddings = choose_pieces(texts)
    flat, lengths = Vocabulary(pieces).encode(text.text for text in texts if text.fold < 0)
    padded = Padded(np.split(flat, np.cumsum(lengths)[:-1]), PAD)
    whole = AutoModel.from_pretrained(MINILM).eval().bfloat16()
    sample = numbers[padded.table[:: len(lengths) // 256]]
    encoder = Encoder(AutoModel.from_pretrained(MINILM).eval(), embeddings, SHAPE, sample).eval()
    encoder.pieces.requires_grad_(False)

    def losses() -> Iterator[torch.Tensor]:
        for _, tokens in padded.batches(np.resize(rng.permutation(len(lengths)), POSTS), BATCH, rng):
            # Random pieces keep alive the words that these posts lack.
            swapped = (torch.rand(tokens.shape) < 0.06) & (tokens > START)
            tokens = torch.where(swapped, torch.randint(3, len(pieces), tokens.shape), tokens)
            mask = tokens != PAD
            with torch.no_grad():
                inputs = embeddings[tokens].bfloat16()
                goals = whole(None, mask, inputs_embeds=inputs, output_hidden_states=True).hidden_states
            with half_precision():
                states = encoder.states(tokens)
            pairs = [(states[own][mask], goals[theirs][mask]) for own, theirs in IMITATED.items()]
            pairs.append((states[-1], mean_of(goals[-1].float(), mask)))
            yield sum(1 - functional.cosine_similarity(a.float(), b.float()).mean() for a, b in pairs)

    descend(encoder, losses(), POSTS // BATCH, 5e-4)
    torch.save({"pieces": pieces, "encoder": encoder}, work / "pruned.pt")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
