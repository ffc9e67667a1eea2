"""Timelines of news stories."""
