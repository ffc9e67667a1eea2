"""Writing a file without ever harming the old one, or an input."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from timeline.errors import InputError

PathLike = str | os.PathLike[str]

# No reader takes these from a folder, so they may lie beside the files that they were made from.
_NEVER_READ = {".htm", ".html", ".md", ".npz"}


def check_output(path: PathLike, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse a path that cannot be written, that is an input, or that would be read from an input folder."""
    with _writing(path):
        target = _target(path)
        for source in inputs:
            if _is_same(source, target):
                raise InputError(f"cannot write {path}: it is also an input")
            if target.suffix.lower() not in _NEVER_READ and any(
                _is_same(source, up) for up in target.parents
            ):
                raise InputError(f"cannot write {path}: it would be read as part of the folder {source}")
        # Only trying tells: permissions say nothing of read-only disks.
        with _draft_of(target):
            pass


@contextmanager
def atomic_write(path: PathLike) -> Iterator[BinaryIO]:
    """Give a binary file that replaces `path` when the block ends well, and otherwise leaves no trace."""
    with _writing(path):
        target = _target(path)
        with _draft_of(target) as draft:
            if target.exists():
                shutil.copymode(target, draft)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)


@contextmanager
def _writing(path: PathLike) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None


def _is_same(source: PathLike, path: Path) -> bool:
    """`-` is standard input, which may have been redirected from a file. Readers report a missing input."""
    try:
        return os.path.samestat(
            os.fstat(0) if source == "-" else Path(source).expanduser().stat(), path.stat()
        )
    except OSError:
        return False


def _target(path: PathLike) -> Path:
    """Follow links, so that replacing the file keeps them."""
    target = Path(os.path.realpath(Path(path).expanduser()))
    if not target.parent.is_dir():
        raise OSError(f"there is no folder {Path(path).parent}")
    with suppress(FileNotFoundError):
        target.stat()  # From Python 3.14 only this tells of a name that is too long.
    if target.is_dir():
        raise OSError("it is a folder")
    if target.exists() and not target.is_file():
        raise OSError("it is not an ordinary file")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError("it is read-only")
    return target


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    """An empty file beside the target. `tempfile` would make it private, whatever the user's umask."""
    draft = target.with_name(f".timeline-{os.urandom(8).hex()}.tmp")
    try:
        draft.touch(exist_ok=False)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
