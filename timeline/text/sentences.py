"""Splitting documents into sentences."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from timeline._ext.splitter import split
from timeline.text.ragged import row_of_each
from timeline.text.tokens import Texts


@dataclass(frozen=True, eq=False)
class Sentences:
    """The sentences of a batch of documents, in order. `len()` counts the sentences.

    Attributes
    ----------
    document : ndarray of shape (n_sentences,)
        The document that each sentence is in.
    start, end : ndarray of shape (n_sentences,)
        Its span there, in characters.
    position, paragraph : ndarray of shape (n_sentences,)
        Its number and its paragraph's number in the document, from 0.
    texts : list of str
        The sentences, verbatim.
    """

    document: NDArray[np.int64]
    start: NDArray[np.int32]
    end: NDArray[np.int32]
    position: NDArray[np.int32]
    paragraph: NDArray[np.int32]
    texts: list[str]

    def __len__(self) -> int:
        return len(self.texts)


def split_sentences(texts: Texts) -> Sentences:
    """Split each document, whether raw or already tokenised.

    A line break ends a paragraph, unless it only wraps a line. A stretch of punctuation alone is no sentence.

    Examples
    --------
    >>> split_sentences(['Dr. Ng left the U.S. in May. "Why?" she asked. Nobody knew.']).texts
    ['Dr. Ng left the U.S. in May.', '"Why?" she asked.', 'Nobody knew.']
    """
    offsets, (start, end, paragraph) = split(texts)
    document = row_of_each(offsets)
    position = (np.arange(len(document)) - offsets[document]).astype(np.int32)
    documents = list(texts)
    spans = zip(document.tolist(), start.tolist(), end.tolist(), strict=True)
    return Sentences(document, start, end, position, paragraph, [documents[d][a:b] for d, a, b in spans])
