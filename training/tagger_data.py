"""Read the tagged corpora, and lay their tags over the package's own tokens."""

import gzip
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from timeline.text.entities import Entities, Label
from timeline.text.ragged import offsets_of, row_of_each
from timeline.text.tagging import Tag
from timeline.text.tokens import Kind, Tokens, tokenize

Sentence = list[tuple[str, str]]

ARK_TAGS = {
    code: tag
    for tag, codes in zip(Tag, "NS ^ZM V A R O DX P & T LY ! $ ,~ #@U EG".split(), strict=True)  # noqa: SIM905
    for code in codes
}
# The ARK tags count auxiliaries as verbs.
NOUNS_AND_VERBS = ["N", "S", "^", "Z", "M", "V", "NOUN", "PROPN", "VERB", "AUX"]
LABELS = {label.name: label for label in Label} | {
    "person": Label.PER,
    "location": Label.LOC,
    "corporation": Label.ORG,
    "group": Label.ORG,
    "product": Label.MISC,
    "creative-work": Label.MISC,
}
CLITIC = re.compile(r"['’](s|d|m|re|ve|ll)|n['’]t", re.IGNORECASE)
MASKED = re.compile(r"^URL\d+$")


def read(folder: Path, *names: str) -> list[Sentence]:
    """The sentences of some files. Wikigold's train, dev and test are stretches of its one file."""
    sentences = []
    for name in names:
        corpus, part = name.split("/")
        path = folder / "tagging" / corpus / f"{'all' if corpus == 'wikigold' else part}.tsv.gz"
        blocks = gzip.decompress(path.read_bytes()).decode("utf-8").strip("\n").split("\n\n")
        if corpus == "wikigold":
            # Stretches, not a sample, so that an article's names stay on one side.
            blocks = blocks[{"train": slice(1150), "dev": slice(1150, 1400), "test": slice(1400, None)}[part]]
        for block in blocks:
            pairs = (line.split("\t") for line in block.split("\n"))
            sentences.append([(MASKED.sub("http://example.org", word), tag) for word, tag in pairs])
    return sentences


def rejoin(sentence: Sentence, clitics: bool = True) -> Sentence:
    """Undo the cuts that a corpus makes in "@ name", "# tag" and, optionally, "Ada 's"."""
    joined: Sentence = []
    for word, tag in sentence:
        last, last_tag = joined[-1] if joined else ("", "")
        if last in ("@", "#") and word[0].isalnum():
            joined[-1] = last + word, last_tag if last_tag != "O" else tag
        elif (last[-1:].isalnum() and ((clitics and CLITIC.fullmatch(word)) or word in ("'", "’"))) or (
            clitics
            and last[-1:] in ("'", "’")
            and len(last) > 1
            and word in ("s", "t", "m", "re", "ve", "ll")
        ):
            joined[-1] = last + word, last_tag
        else:
            joined.append((word, tag))
    return joined


@dataclass
class Corpus:
    """Our tokens of some sentences, each with its `source` among the corpus's tokens and that one's tag."""

    texts: list[str]
    tokens: Tokens
    source: np.ndarray
    tags: np.ndarray

    @classmethod
    def of(cls, sentences: list[Sentence]) -> "Corpus":
        texts = [" ".join(word for word, _ in sentence) for sentence in sentences]
        tokens = tokenize(texts)
        text_starts = offsets_of(np.array([len(text) + 1 for text in texts]))
        word_starts = offsets_of(np.array([len(word) + 1 for sentence in sentences for word, _ in sentence]))
        source = (
            np.searchsorted(word_starts, text_starts[row_of_each(tokens.offsets)] + tokens.start, "right") - 1
        )
        return cls(
            texts, tokens, source, np.array([tag for sentence in sentences for _, tag in sentence])[source]
        )

    @property
    def kinds(self) -> np.ndarray:
        return self.tokens.form_kind[self.tokens.form]

    @property
    def heads(self) -> np.ndarray:
        """One of our tokens for each of the corpus's: the first that is not punctuation, if there is one."""
        order = np.lexsort((self.kinds == Kind.PUNCTUATION, self.source))
        return order[np.diff(self.source[order], prepend=-1) != 0]

    @property
    def labels(self) -> np.ndarray:
        """The `Label` in each token's BIO tag, or -1. Handles are no entities."""
        labels = np.array([LABELS.get(tag[2:], -1) for tag in self.tags])
        return np.where(np.isin(self.kinds, [Kind.HANDLE, Kind.LINK]), -1, labels)

    def entity_states(self) -> np.ndarray:
        """The BIO tags as the states of timeline.text.entities."""
        labels = self.labels
        opens = np.char.startswith(self.tags, "B-") & (np.diff(self.source, prepend=-1) != 0)
        later = ~opens & (labels == np.roll(labels, 1))
        parts = np.where(later, 2, np.roll(later, -1) & (labels == np.roll(labels, -1)))
        return np.where(labels < 0, 0, 1 + 3 * labels + parts).astype(np.uint8)


def f1(found: set, gold: set) -> float:
    return 200 * len(found & gold) / (len(found) + len(gold))


def noun_and_verb_f1(corpus: Corpus, chosen: np.ndarray) -> float:
    """How well the tokens `chosen` match the nouns and verbs, among the corpus's own tokens."""
    heads = corpus.heads
    # Universal Dependencies calls handles proper nouns, but they are known by their spelling.
    heads = heads[corpus.kinds[heads] != Kind.HANDLE]
    return f1(set(heads[chosen[heads]]), set(heads[np.isin(corpus.tags[heads], NOUNS_AND_VERBS)]))


def spans(entities: Entities, labels: list[Label], typed: bool = True) -> set[tuple[int, int, int]]:
    """The entities with some labels, to compare with others."""
    keep = np.isin(entities.label, labels)
    return set(zip(entities.first[keep], entities.last[keep], entities.label[keep] * typed, strict=True))
