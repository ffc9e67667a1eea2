"""Time how soon input past each of the readers' limits is refused, with memory capped at 1 GB (Linux).

python benchmarks/reader_limits.py
"""

import gzip
import io
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

MB = 2**20
POST = b'{"time": "2024-03-04", "text": "a"}\n'
ITEM = b"<rss><channel><item><title>"
CAPPED = (
    "import resource; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30));"
    "from timeline.cli import main; main()"
)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def layers(data, count):
    return layers(zipped({"inner.zip": data}), count - 1) if count else data


def far_cell():
    import openpyxl

    book = openpyxl.Workbook()
    book.active.append(["time", "text"])
    book.active["XFD1048576"] = "x"
    book.save(data := io.BytesIO())
    return data.getvalue()


def large_workbook():
    """Its directory says that a stored part of 3 MB unpacks to 1,200."""
    data = zipped({"xl/workbook.xml": bytes(3 * MB)}, zipfile.ZIP_STORED)
    size = data.rindex(b"PK\1\2") + 24
    return data[:size] + (1200 * MB).to_bytes(4, "little") + data[size + 4 :]


def laughs():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    return f'<!DOCTYPE rss [<!ENTITY e0 "ha">{entities}]><rss><item><title>&e9;</title></item></rss>'.encode()


# Each case has a maker of its bytes, and words of the message that it must get.
CASES = {
    "long line": (lambda: POST + b'{"text": "' + b"a" * 34 * MB + b'"}\n', "32 MB"),
    "long JSON value": (lambda: b'[{"text": "' + b"a" * 34 * MB + b'"}]', "32 MB"),
    "long CSV cell": (lambda: b'time,text\n2024-03-04,"' + (b"a" * 99 + b"\n") * 350_000, "32 MB"),
    "long XML item": (lambda: ITEM + b"a" * 34 * MB, "32 MB"),
    "deep JSON line": (lambda: POST + b'{"text": ' + b"[" * 10**5 + b"]" * 10**5 + b"}\n", "1,000 levels"),
    "deep JSON": (lambda: b"[" * 10**6, "1,000 levels"),
    "deep XML": (lambda: ITEM + b"<a>" * 10**6, "2,048 levels"),
    "XML entities": (laughs, "never expanded"),
    "gzip bomb": (lambda: gzip.compress(b"time,text\n") + gzip.compress(b"\n" * 16 * MB) * 256, "500 times"),
    "zip bomb": (lambda: zipped({"data/tweets.js": b" " * 32 * MB}), "500 times"),
    "zips in zips": (lambda: layers(POST, 8), "4 layers"),
    "large packed zip": (
        lambda: gzip.compress(b"PK\3\4" + os.urandom(MB // 128) + bytes(MB)) * 300,
        "256 MB",
    ),
    "wide sheet": (far_cell, "50,000,000 cells"),
    "large workbook": (large_workbook, "1,024 MB"),
}


def refuse(name, folder):
    path = folder / "input"
    path.write_bytes(CASES[name][0]())
    call = [sys.executable, "-c", CAPPED, "convert", "articles", path]
    result = subprocess.run(call, capture_output=True, encoding="utf-8", check=False)
    path.unlink()
    return result


def main():
    with tempfile.TemporaryDirectory() as folder:
        for name, (_, words) in CASES.items():
            start = sum(os.times()[2:4])
            result = refuse(name, Path(folder))
            if result.returncode != 2 or words not in result.stderr:
                sys.exit(f"{name} was not refused as expected: {result.stderr}")
            print(f"{name:20} {sum(os.times()[2:4]) - start:.2f} CPU seconds")


if __name__ == "__main__":
    main()
