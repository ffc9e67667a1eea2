"""An open file's bytes and text, with every failure to read them made a clear error."""

import codecs
import io
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from timeline.errors import InputError
from timeline.readers import limits

HEAD = 8 * limits.MEGABYTE
BLOCK = 128 * 1024
"""Small enough for a block's objects to stay in the cache: 1 MB makes an archive half again as slow."""


@contextmanager
def reading(name: str, what: str = "file") -> Iterator[None]:
    """Wrap a library's work on a file: each has its own exceptions for damage, and none lists them all."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except EOFError:
        raise InputError(f"{name}: the {what} is cut off; download or copy it again") from None
    except Exception as error:
        if isinstance(error, OSError) and error.errno:
            raise InputError(f"{name}: {error.strerror}") from None
        cause = (str(error) or type(error).__name__).splitlines()[0][:100]
        raise InputError(f"{name}: the {what} is cut off, damaged or locked ({cause})") from None


class Metered(io.RawIOBase):
    """Packed bytes, handed over a few at a time so that the count shows how many have been unpacked."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream, self.count = stream, 0

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        data = self.stream.read(min(size, 4096))
        self.count += len(data)
        return data


class _Guarded(io.RawIOBase):
    def __init__(self, name: str, stream: IO[bytes], packed: Metered | None) -> None:
        self.name, self.stream, self.packed, self.count = name, stream, packed, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with reading(self.name):
            data = self.stream.read(len(buffer))
        self.count += len(data)
        if self.packed:
            limits.check_packing(self.name, self.packed.count, self.count)
        buffer[: len(data)] = data
        return len(data)


@dataclass(frozen=True)
class File:
    """A file on disk or in an archive, not yet open."""

    name: str
    """For messages."""
    open: Callable[[], IO[bytes]]
    path: Path | None = None
    """Where its bytes lie on disk, if they do."""
    beside: Callable[[str], "File | None"] = lambda name: None
    """Find another file of the same folder."""
    named: bool = True
    """Whether the user named it, rather than a folder or an archive that holds it."""


class Opened:
    """A file that can be read once, after a look at its head."""

    def __init__(self, file: File, stream: IO[bytes], packed: Metered | None = None) -> None:
        self.file, self.name = file, file.name
        self.stream = io.BufferedReader(_Guarded(file.name, stream, packed), HEAD)
        self.head = self.stream.peek(HEAD)

    @property
    def start(self) -> bytes:
        """The first characters as ASCII, whether they are stored in one byte or two."""
        return self.head[:65536].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")

    def seekable(self) -> IO[bytes]:
        if self.file.path:
            return self.file.path.open("rb")
        held = io.BytesIO()
        while block := self.stream.read(BLOCK):
            if held.write(block) and held.tell() > limits.HELD_SIZE:
                limit = limits.HELD_SIZE // limits.MEGABYTE
                raise InputError(f"{self.name}: over the limit of {limit} MB; save it as a file of its own")
        held.seek(0)
        return held

    def text(self, encoding: str) -> Iterator[str]:
        """Yield blocks of text with plain line ends. A character that is cut off at the end is dropped."""
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
        line = 1
        while block := self.stream.read(BLOCK):
            try:
                text = decoder.decode(block)
            except UnicodeError as error:
                line += block.count(b"\n", 0, getattr(error, "start", 0))
                raise InputError(f"{self.name}, line {line:,}: not UTF-8; save the file as UTF-8") from None
            line += block.count(b"\n")
            yield text

    def json_text(self) -> Iterator[str]:
        return self.text(json.detect_encoding(self.head))


def split_lines(name: str, blocks: Iterator[str]) -> Iterator[list[str]]:
    """Yield each block's lines. Unlike `splitlines`, this leaves U+2028 inside a line."""
    count, unfinished, size = 0, [], 0
    for block in blocks:
        lines = block.split("\n")
        size += len(lines[0])
        if size > limits.RECORD_SIZE:
            raise limits.too_long(f"{name}, line {count + 1:,}")
        unfinished.append(lines[0])
        if len(lines) > 1:
            lines[0] = "".join(unfinished)
            unfinished = [lines.pop()]
            count, size = count + len(lines), len(unfinished[0])
            yield lines
    if size:
        yield ["".join(unfinished)]
