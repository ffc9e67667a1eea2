"""The `timeline` command. Each subcommand imports the library only when it runs."""

from timeline.cli import convert as convert
from timeline.cli import evaluate as evaluate
from timeline.cli import news as news
from timeline.cli import people as people
from timeline.cli import render as render
from timeline.cli import train as train
from timeline.cli.group import cli, main

__all__ = ["cli", "main"]
