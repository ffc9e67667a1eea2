"""The learnt ranking: which of a person's posts tell of events, and which of them tell of the same one."""

from timeline.people.ranking.events import find_events

__all__ = ["find_events"]
