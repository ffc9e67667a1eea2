"""Opening folders, archives and compressed files in place, down to the files that hold records."""

import logging
import os
import posixpath
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, NoReturn

from timeline.errors import InputError
from timeline.readers import limits, members
from timeline.readers.streams import File, Metered, Opened, reading

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

log = logging.getLogger(__name__)


def _open_zstd(packed: Metered) -> Any:
    zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")
    # Reddit's dumps are packed with a window of 2 GiB.
    return zstd.open(packed, options={zstd.DecompressionParameter.window_log_max: 31})


_COMPRESSIONS: dict[tuple[bytes, ...], Callable[[Metered], IO[bytes]]] = {
    (b"\x1f\x8b",): lambda packed: import_module("gzip").open(packed),
    (b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18"): _open_zstd,
    (b"BZh91AY", b"BZh9\x17"): lambda packed: import_module("bz2").open(packed),
    (b"\xfd7zXZ\0",): lambda packed: import_module("lzma").open(packed),
}


def open_path(name: str | os.PathLike[str], kind: str = "") -> Iterator[Opened]:
    """Yield a file, or each file in a folder or an archive that may hold records of a kind."""
    if name == "-":
        yield from _unpack(
            Opened(File("standard input", lambda: sys.stdin.buffer), sys.stdin.buffer), kind, 0
        )
        return
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path.expanduser raises for a file named "~$a.xlsx".
    if os.fspath(name).startswith(("http://", "https://")):
        raise InputError(f"{name}: nothing is fetched; download it and give the file's name")
    if not os.fspath(name):
        raise InputError("a file's name is empty")
    with reading(str(name)):
        inside = _list_folder(path) if path.is_dir() else None
    if inside is None:
        yield from open_file(_on_disk(path), kind)
    else:
        for member in _choose(str(path), inside, kind):
            yield from open_file(replace(_on_disk(path / member), named=False), kind)


def open_file(file: File, kind: str = "", depth: int = 0) -> Iterator[Opened]:
    with reading(file.name):
        stream = file.open()
    with stream:
        yield from _unpack(Opened(file, stream), kind, depth)


def _on_disk(path: Path) -> File:
    def beside(name: str) -> File | None:
        return _on_disk(path.with_name(name)) if path.with_name(name).is_file() else None

    return File(str(path), lambda: path.open("rb"), path if path.is_file() else None, beside)


def _list_folder(folder: Path) -> list[str]:
    def refuse(error: OSError) -> NoReturn:
        raise InputError(f"{error.filename}: {error.strerror}")

    paths = (Path(parent, name) for parent, _, names in os.walk(folder, onerror=refuse) for name in names)
    return [path.relative_to(folder).as_posix() for path in paths if path.is_file()]


def _choose(container: str, paths: list[str], kind: str) -> list[str]:
    chosen = members.choose(paths, kind)
    if private := [path for path in chosen if members.looks_private(path)]:
        others = f" and {len(private) - 1:,} more" * (len(private) > 1)
        log.warning("%s: left %s%s unopened, since the name suggests privacy", container, private[0], others)
    return [path for path in chosen if not members.looks_private(path)]


def _unpack(opened: Opened, kind: str, depth: int) -> Iterator[Opened]:
    if depth > limits.PACKING_DEPTH:
        raise InputError(f"{opened.name}: packed past the limit of {limits.PACKING_DEPTH} layers")
    for magic, decompress in _COMPRESSIONS.items():
        if opened.head.startswith(magic):
            packed = Metered(opened.stream)
            with decompress(packed) as stream:
                yield from _unpack(Opened(replace(opened.file, path=None), stream, packed), kind, depth + 1)
            return
    if opened.head.startswith((b"PK\3\4", b"PK\5\6")):
        yield from _open_zip(opened, kind, depth + 1)
    elif opened.head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in opened.head[:257]:
        yield from _open_tar(opened, kind, depth + 1)
    else:
        yield opened


def _open_zip(opened: Opened, kind: str, depth: int) -> Iterator[Opened]:
    import zipfile

    with opened.seekable() as stream:
        with reading(opened.name, "zip"):
            archive = zipfile.ZipFile(stream)
        infos = {info.filename.replace("\\", "/"): info for info in archive.infolist() if info.file_size}
        if "xl/workbook.xml" in infos:
            stream.seek(0)
            yield Opened(opened.file, stream)
        else:
            for path in _choose(opened.name, list(infos), kind):
                yield from open_file(_in_zip(opened.name, archive, infos, path), kind, depth)


def _in_zip(container: str, archive: "ZipFile", infos: Mapping[str, "ZipInfo"], path: str) -> File:
    def beside(name: str) -> File | None:
        other = posixpath.join(posixpath.dirname(path), name)
        return _in_zip(container, archive, infos, other) if other in infos else None

    name, info = f"{container}/{path}", infos[path]
    if info.flag_bits & 1:
        raise InputError(f"{container}: the zip has a password; unpack it and give the folder")
    limits.check_packing(name, info.compress_size, info.file_size)
    return File(name, partial(archive.open, info), beside=beside, named=False)


def _open_tar(opened: Opened, kind: str, depth: int) -> Iterator[Opened]:
    """Mastodon's exports were .tar.gz until 2023. They are read in one pass, so no file has neighbours."""
    import tarfile

    with reading(opened.name, "tar file"), tarfile.open(fileobj=opened.stream, mode="r|") as archive:
        for info in archive:
            if info.isfile() and not info.issparse() and _choose(opened.name, [info.name], kind):
                extract: Callable[[], Any] = partial(archive.extractfile, info)
                yield from open_file(File(f"{opened.name}/{info.name}", extract, named=False), kind, depth)
