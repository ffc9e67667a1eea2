"""The `timeline` command. Each subcommand imports the library only when it runs."""

from timeline.cli.group import cli, main

__all__ = ["cli", "main"]
