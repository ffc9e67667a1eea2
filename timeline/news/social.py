"""The full model: choose the days, and then solve each for sentences, comments and threads."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from timeline.entries import MatchedComment
from timeline.news.comment_pool import CommentPool, DayComments
from timeline.news.objective import Objective, coverage_terms
from timeline.news.optimiser import optimise
from timeline.news.plan import DaySummary, Plan
from timeline.news.repeats import Said, same_event
from timeline.news.salience import salience
from timeline.news.shortlist import Shortlist, make_shortlist
from timeline.news.story import OPENING, Rows
from timeline.news.threads import Threads
from timeline.news.wording import Wording
from timeline.parallel import thread_map

SHORTLISTED, FINALISTS = 5, 6
"""For each sentence that a day can hold: how many join the preset's shortlist, and how many are optimised."""
WORTH_SHOWING = 1.2
"""Over one more than the sentences that a day can hold: the salience that each but the first must add."""
SAID_ONCE = 0.9
"""The share of a word's worth that only one of a day's sentences can earn."""
OWN_ABSTRACTS = 0.5
"""The least weight of an importance that was learnt from the user's own abstracts."""
MINOR = 1.0
"""How much higher that bar is for the least of the chosen days than for the first, as a share of it."""


class Day(NamedTuple):
    """A chosen day, before it is solved."""

    shortlist: Shortlist
    salience: csr_array
    place: float = 0.0
    """From 0 for the most important day, towards 1 for the least."""

    def take(self, order: Rows) -> "Day":
        return Day(self.shortlist.take(order), self.salience[order], self.place)


def summarise(plan: Plan, alternate: bool = True) -> list[DaySummary]:
    """Solve the chosen days in date order, so that each continues the threads before it."""
    said, threads = Said(plan.story.counts.shape[1]), Threads(plan.story)
    days = _choose_days(plan, said)
    pool = (
        None
        if plan.comments is None
        else CommentPool(plan.comments, plan.story.articles, plan.weights.importance)
    )
    summaries = {}
    for done, day in enumerate(sorted(days), 1):
        summaries[day] = _solve(plan, days[day], said, threads, pool, alternate)
        plan.progress("Summarising days", done, len(days))
    for label, places in threads.finished():
        for day, index in places:
            summaries[day].threads[index] = label
    return [summaries[day] for day in days]


def _choose_days(plan: Plan, said: Said) -> dict[int, Day]:
    """The best days that have something of their own to say. Each reserves a sentence, the best day first."""
    wording = Wording(plan.story)

    def prepare(day: int) -> Day | None:
        shortlist = make_shortlist(
            plan.story, day, plan.edit, plan.preset.shortlist + SHORTLISTED * plan.budget.room
        )
        if shortlist is None:
            return None
        uptake = np.zeros(len(shortlist.columns))
        if plan.readership is not None and plan.preset.comment_words:
            uptake = plan.preset.comment_words * plan.readership.uptake(day, shortlist.columns)
        features = wording.features(shortlist)
        return Day(shortlist, csr_array(salience(shortlist, plan.weights, features, uptake)))

    days: dict[int, Day] = {}
    waiting = plan.days.tolist()
    while batch := waiting[: plan.n_dates - len(days)]:
        del waiting[: len(batch)]
        for found in filter(None, thread_map(prepare, batch, plan.n_jobs)):
            day, vectors = found.shortlist.day, found.shortlist.vectors
            scores = (found.salience.sum(axis=1) + 1) * said.is_new(day, vectors)
            if scores.any():
                days[day] = found._replace(place=len(days) / plan.n_dates)
                said.hold(day, vectors[[scores.argmax()]])
                plan.progress("Choosing days", len(days), plan.n_dates)
    return days


def _solve(
    plan: Plan, day: Day, said: Said, threads: Threads, pool: CommentPool | None, alternate: bool
) -> DaySummary:
    order = np.argsort(-day.salience.sum(axis=1), kind="stable")
    order = order[said.is_new(day.shortlist.day, day.shortlist.vectors)[order]]
    day = day.take(order[: FINALISTS * (plan.budget.room + 2)] if plan.preset.timelines else order)
    shortlist = day.shortlist
    comments = _candidate_comments(plan, shortlist, pool)
    objective = _objective(plan, day, threads, comments)
    sentences, choice, _ = optimise(objective, plan.budget, alternate)

    # The reports of the time come before those that look back, and otherwise the most salient first.
    is_late = plan.story.published[shortlist.rows] > shortlist.day + 1
    reading_order = sorted(sentences, key=lambda sentence: (is_late[sentence], sentence))
    chosen = shortlist.take(np.array(reading_order))
    said.hold(chosen.day, chosen.vectors)
    threads.add(chosen.day, chosen.texts, chosen.counts)
    summary = DaySummary(chosen.day, chosen.rows.tolist(), chosen.texts)
    if pool is None:
        return summary
    pool.mark_shown(rows := comments.rows[choice.comments])
    answered = [reading_order.index(sentences[index]) if index >= 0 else None for index in choice.sentences]
    return replace(summary, comments=_matched(plan, rows, answered))


def _candidate_comments(plan: Plan, shortlist: Shortlist, pool: CommentPool | None) -> DayComments:
    if pool is None:
        return DayComments(shortlist.rows[:0], np.zeros(0), np.zeros((len(shortlist.rows), 0)), [])
    # Comments under a much later article know of things that had not yet happened.
    prompt = abs(plan.story.published[shortlist.rows] - shortlist.day) < OPENING
    articles = plan.story.article[shortlist.rows[prompt]]
    return pool.candidates(np.datetime64(shortlist.day, "D"), shortlist.texts, articles)


def _objective(plan: Plan, day: Day, threads: Threads, comments: DayComments) -> Objective:
    story, preset, shortlist = plan.story, plan.preset, day.shortlist
    titles = story.articles.title[story.article[shortlist.rows]].tolist()
    from_abstracts = plan.weights.importance.score_sentences(
        shortlist.texts, story.position[shortlist.rows], titles, comments.discussion
    )
    from_abstracts *= max(preset.abstracts, OWN_ABSTRACTS) if plan.weights.own_abstracts else preset.abstracts
    learnt = preset.timelines * day.salience[:, np.unique(day.salience.indices)].toarray()
    bar = preset.timelines * WORTH_SHOWING / (plan.budget.room + 1) * (1 + MINOR * (day.place - 0.5))
    reach, caps = coverage_terms(shortlist.vectors, story.tfidf[story.candidates(shortlist.day)])
    cohesion = threads.cohesion(shortlist.counts)
    return Objective(
        importance=(1 - SAID_ONCE) * learnt.sum(axis=1) + from_abstracts - bar,
        content=SAID_ONCE * learnt,
        clashes=same_event(shortlist),
        reach=reach,
        caps=caps,
        cohesion=cohesion / max(cohesion.shape[1], 1),
        words=shortlist.words,
        comment_scores=comments.scores,
        answers=comments.similarity,
        preset=preset,
    )


def _matched(plan: Plan, rows: Rows, answered: list[int | None]) -> list[MatchedComment]:
    assert plan.comments is not None
    ids, texts = plan.comments.id[rows], plan.comments.text[rows]
    return [
        MatchedComment(id=id, text=text, excerpt=index)
        for id, text, index in zip(ids, texts, answered, strict=True)
    ]
