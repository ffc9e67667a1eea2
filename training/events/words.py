"""The vocabulary, and the linear model on its pieces."""

import unicodedata
from collections import Counter

import numpy as np
import torch
from corpus import Text
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from transformers import AutoModel, AutoTokenizer

from timeline.people.ranking.pieces import SLOTS, ngram_slots, plain

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
SYMBOLS = 300


def choose_pieces(texts: list[Text]) -> tuple[list[str], torch.Tensor, torch.Tensor]:
    """Return MiniLM's ASCII pieces and the commonest emoji, their numbers in MiniLM, and their embeddings."""
    tokenizer = AutoTokenizer.from_pretrained(MINILM)
    table = AutoModel.from_pretrained(MINILM).embeddings.word_embeddings.weight.detach()
    known = tokenizer.get_vocab()
    pieces = ["[PAD]", "[CLS]", "[UNK]"]
    pieces += [p for p in sorted(known, key=known.get) if p.isascii() and not (p[0] == "[" and len(p) > 1)]
    marks = Counter(c for text in texts if not text.text.isascii() for c in set(text.text) if not c.isascii())
    by_use = sorted(marks, key=lambda mark: (-marks[mark], mark))
    symbols = [m for m in by_use if unicodedata.category(m) in ("So", "Sc") and plain(m) == m][:SYMBOLS]
    # An emoji starts as the mean of the words of its name.
    names = tokenizer([unicodedata.name(mark) for mark in symbols], add_special_tokens=False)["input_ids"]
    numbers = [known[piece] for piece in pieces]
    embeddings = torch.cat([table[numbers], torch.stack([table[name].mean(0) for name in names])])
    return pieces + symbols, torch.tensor(numbers + [known["[UNK]"]] * len(symbols)), embeddings


def fit_ngrams(
    pieces: np.ndarray, lengths: np.ndarray, chances: np.ndarray, weights: np.ndarray
) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """Fit a logistic regression on the texts that have weight. Return its arrays, and all log-odds."""
    values = np.repeat((2 * lengths) ** -0.5, 2 * lengths)
    counts = csr_array(
        (values, ngram_slots(pieces).ravel(), np.append(0, np.cumsum(2 * lengths))), (len(lengths), SLOTS)
    )
    counts.sum_duplicates()
    seen = np.flatnonzero(weights)
    holders = np.bincount(counts[seen].indices, minlength=SLOTS)
    used = np.flatnonzero(holders >= 2)
    idf = (1 + np.log(len(seen) / holders[used])) / 7
    # A chance is learnt as two examples, a yes and a no, that share the text's weight.
    features = csr_array(counts[np.tile(seen, 2)][:, used] * idf)
    shares = np.concatenate([(weights * chances)[seen], (weights * (1 - chances))[seen]])
    model = LogisticRegression(C=8.0, max_iter=200).fit(features, np.repeat([1, 0], len(seen)), shares)
    votes = np.zeros(SLOTS, np.float16)
    votes[used] = np.round(model.coef_[0] * idf * 64) / 64
    arrays = {"sieve.ngrams": votes, "sieve.ngrams.bias": model.intercept_.astype(np.float32)}
    return arrays, counts @ votes.astype(float) + model.intercept_
