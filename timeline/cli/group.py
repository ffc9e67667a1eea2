"""The command's entry point, and how it ends."""

import gc
import os
import sys
from typing import NoReturn

import click

from timeline._version import __version__
from timeline.cli.console import say
from timeline.errors import InputError


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="timeline")
def cli() -> None:
    """Turn piles of dated text into timelines, offline.

    \b
    timeline people archive.zip -o life.html
    timeline news articles.jsonl --comments comments.jsonl -o story.html
    """


def main() -> NoReturn:
    """Run the command: exit 0, or 2 for bad input or usage, or 130 for Ctrl-C."""
    # The work is split over our own threads. BLAS's would only compete with them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Records are millions of small objects with no cycles, which the collector would scan again and again.
    gc.set_threshold(200_000)
    try:
        sys.exit(cli.main(prog_name="timeline", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
    except click.ClickException as error:
        say(f"error: {error.format_message()}")
    except InputError as error:
        say(f"error: {error}")
    except MemoryError:
        say("error: there is not enough memory for this input")
    except (click.Abort, KeyboardInterrupt):
        say("interrupted")
        os._exit(130)  # An ordinary exit would wait for the threads to finish their shards.
    sys.exit(2)
