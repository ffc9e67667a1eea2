"""Scoring timelines against gold ones."""

from timeline.evaluation.gold import GoldEvent, read_gold_events, read_news_gold
from timeline.evaluation.news import mean_scores, score_news
from timeline.evaluation.people import score_people
from timeline.evaluation.rouge import Score, Stemmer

__all__ = [
    "GoldEvent",
    "Score",
    "Stemmer",
    "mean_scores",
    "read_gold_events",
    "read_news_gold",
    "score_news",
    "score_people",
]
