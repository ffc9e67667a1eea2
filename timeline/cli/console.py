"""Messages and progress, on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from timeline.estimator import Progress, no_progress


def say(message: str) -> None:
    """Print one line. It may quote users' text, so control characters are shown as escapes."""
    line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in message)
    print(f"timeline: {line}", file=sys.stderr, flush=True)


class _Sayer(logging.Handler):
    """Says warnings at once. The summary waits for success, so that a failure is one line."""

    def __init__(self) -> None:
        super().__init__()
        self.summary: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            say(record.getMessage())
        else:
            self.summary.append(record.getMessage())


@contextmanager
def reporting(quiet: bool) -> Iterator[Progress]:
    """Show the library's log, only warnings when quiet, and give a progress bar on a terminal."""
    logger, handler = logging.getLogger("timeline"), _Sayer()
    logger.setLevel(logging.WARNING if quiet else logging.INFO)
    logger.addHandler(handler)
    try:
        with nullcontext(no_progress) if quiet or not sys.stderr.isatty() else _progress_bar() as progress:
            yield progress
    finally:
        logger.removeHandler(handler)
    for message in handler.summary:
        say(message)


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    import rich.console
    import rich.progress

    tasks: dict[str, rich.progress.TaskID] = {}
    bar = rich.progress.Progress(
        console=rich.console.Console(stderr=True), transient=True, redirect_stdout=False
    )

    def show(stage: str, done: float, total: float) -> None:
        if stage not in tasks:
            tasks[stage] = bar.add_task(stage, total=total)
        bar.update(tasks[stage], completed=done, total=total)

    with bar:
        yield show
