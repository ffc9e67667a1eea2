"""Fitting the two scorers to articles' abstracts and editors' picks."""

import logging
from collections.abc import Sequence

import numpy as np

from timeline.errors import InputError
from timeline.estimator import Progress, no_progress
from timeline.evaluation.rouge import Stemmer, ngrams, overlap
from timeline.news.discussions import Discussions, batch_bounds, has_body
from timeline.news.group_vectors import Floats, Rows, group_vectors
from timeline.news.importance import FEATURES, Importance, Scorer, default_importance
from timeline.news.importance_solve import JointSums, Penalties
from timeline.news.sentence_features import sentence_features
from timeline.records import Articles, Comments
from timeline.text.sentences import Sentences, split_sentences
from timeline.text.terms import all_words
from timeline.text.tokens import tokenize

log = logging.getLogger(__name__)

LABELS = {
    "sentence": "an abstract that shares words with its article",
    "comment": "both picked and unpicked comments",
}


def fit_importance(
    articles: Articles, comments: Comments | None, progress: Progress = no_progress
) -> Importance:
    """Minimise J. Sentences or comments that have no labels keep the weights that ship with the package."""
    return solve(sum_terms(articles, comments, progress), Penalties())


def solve(sums: JointSums, penalties: Penalties) -> Importance:
    sides = {"sentence": sums.sentences, "comment": sums.comments}
    if not any(side.label_spread for side in sides.values()):
        raise InputError(f"no labels to train on: the data needs {' or '.join(LABELS.values())}")
    weights, inverse = sums.solve(penalties)
    scorers, start = {}, 0
    for name, side in sides.items():
        own = slice(start, start := start + len(FEATURES[name]))
        if side.label_spread:
            scorers[name] = Scorer(np.array(FEATURES[name]), *side.moments(), weights[own], inverse[own, own])
        else:
            log.warning("%ss keep the default weights: the data lacks %s", name, LABELS[name])
            scorers[name] = getattr(default_importance(), name)
    return Importance(**scorers)


def sum_terms(articles: Articles, comments: Comments | None, progress: Progress = no_progress) -> JointSums:
    """Go once through the discussions, and then through the articles that have only an abstract."""
    sums, stemmer = JointSums(*map(len, FEATURES.values())), Stemmer(stop_words=())
    articles = articles.chronological()
    remaining = np.array([bool(abstract) for abstract in articles.abstract], bool)
    done, total = 0, remaining.sum() + (0 if comments is None else len(comments))
    if comments is not None:
        discussions = Discussions(comments, articles)
        for rows in discussions.batches():
            discussed = _add_discussions(sums, discussions, rows, articles, stemmer)
            done += len(rows) + remaining[discussed].sum()
            remaining[discussed] = False
            progress("Learning importance", done, total)
    rest = articles.take(remaining)
    for first, stop in batch_bounds(np.array([len(text) for text in rest.text])):
        _add_sentences(sums, rest.take(slice(first, stop)), [], np.zeros(0, np.intp), stemmer)
        progress("Learning importance", done + stop, total)
    return sums


def sentence_labels(sentences: Sentences, abstracts: Sequence[list[str] | None], stemmer: Stemmer) -> Floats:
    """Each sentence's ROUGE-2 F1 against its article's abstract, or NaN."""
    wanted = [ngrams(stemmer.stems(" ".join(abstract or ())), 2) for abstract in abstracts]
    labels = [
        overlap(ngrams(stemmer.stems(text), 2), wanted[article]).f1 if wanted[article] else np.nan
        for text, article in zip(sentences.texts, sentences.document.tolist(), strict=True)
    ]
    return np.array(labels, np.float64)


def _add_discussions(
    sums: JointSums, discussions: Discussions, rows: Rows, articles: Articles, stemmer: Stemmer
) -> Rows:
    """Add some whole discussions, with their articles. Return the articles' rows."""
    features, group = discussions.features(rows), discussions.group[rows]
    picks = discussions.comments.pick[rows]
    # Many sources mark only the picks. Beside a pick, an unmarked comment was passed over.
    picks = np.where(np.isnan(picks) & np.isin(group, group[picks == 1]), 0, picks)
    sums.comments.add(features, picks, group - group.min(), picks == 1, picks == 0)

    linked = discussions.article[group] >= 0
    linked[linked] = has_body(articles, discussions.article[group[linked]])
    discussed, article = np.unique(discussions.article[group[linked]], return_inverse=True)
    texts = discussions.comments.text[rows[linked]].tolist()
    if added := _add_sentences(sums, articles.take(discussed), texts, article, stemmer):
        sentences, their_features = added
        terms = all_words(tokenize([*sentences.texts, *texts]))
        vectors = group_vectors(terms.offsets, terms.term, np.concatenate([sentences.document, article])).unit
        sums.link(their_features, vectors[: len(sentences)], features[linked], vectors[len(sentences) :])
    return discussed


def _add_sentences(
    sums: JointSums, articles: Articles, comments: list[str], comment_article: Rows, stemmer: Stemmer
) -> tuple[Sentences, Floats] | None:
    sentences = split_sentences(articles.text)
    if not len(sentences):
        return None
    article, first = sentences.document.astype(np.intp), sentences.position == 0
    titles = articles.title[article].tolist()
    features = sentence_features(
        sentences.texts, sentences.position, titles, article, comments, comment_article
    )
    labels = sentence_labels(sentences, articles.abstract.tolist(), stemmer)
    sums.sentences.add(features, labels, article, first, ~first)
    return sentences, features
