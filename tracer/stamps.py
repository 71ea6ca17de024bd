"""Telling our own untouched output from a file that holds somebody's work.

A finished file gets a checksum of its content, where its format has room for a comment. Any edit
breaks the checksum, and copying does not. For the other formats it is kept in the user's cache.
"""

import contextlib
import hashlib
import os
import re
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

_LABEL = b"tracer-checksum "
_DIGITS = 16
_MOST_RECEIPTS = 100  # in each of 256 folders, so that finding the oldest is quick


class Room(NamedTuple):
    """Where a format can carry a stamp."""

    wrap: Callable[[bytes], bytes]  # the stamp, from the checksum
    ending: bytes = b""  # a pattern for the end of the file, which must stay after the stamp
    replaces: bytes = b""
    text: bool = True  # whose line ends git may change on the way to another machine


def _comment(before: bytes, after: bytes = b"") -> Callable[[bytes], bytes]:
    return lambda checksum: before + _LABEL + checksum + after


def _chunk(checksum: bytes) -> bytes:
    body = b"tEXtComment\0" + _LABEL + checksum
    return (len(body) - 4).to_bytes(4) + body + zlib.crc32(body).to_bytes(4)


def _blanks(checksum: bytes) -> bytes:
    """JSON has no comments, but it may end in spaces and tabs."""
    bits = f"{int(checksum, 16):0{4 * _DIGITS}b}"
    return bits.replace("0", " ").replace("1", "\t").encode()


_SIZE = len(_LABEL) + _DIGITS
_MARKUP = _comment(b"<!-- ", b" -->\n")
_ZIP = Room(_comment(_SIZE.to_bytes(2, "little")), replaces=b"\0\0", text=False)
_ROOMS = {
    **dict.fromkeys((".xlsx", ".pptx", ".docx", ".zip"), _ZIP),
    **dict.fromkeys((".json", ".ipynb"), Room(_blanks, rb"\n?")),
    **dict.fromkeys((".js", ".css"), Room(_comment(b"\n/* ", b" */\n"))),
    ".md": Room(_comment(b"\n<!-- ", b" -->\n")),
    ".html": Room(_MARKUP, rb"</html>\s*"),
    ".svg": Room(_MARKUP, rb"</svg>\s*"),
    ".tex": Room(_comment(b"% ", b"\n"), rb"\\end\{document\}\s*"),
    ".toml": Room(_comment(b"\n# ", b"\n")),
    ".pdf": Room(_comment(b"%", b"\n"), rb"startxref\s+\d+\s+%%EOF\s*", text=False),
    ".png": Room(_chunk, rb"\0{4}IEND.{4}", text=False),
    ".gif": Room(_comment(b"!\xfe" + _SIZE.to_bytes(), b"\0"), b";", text=False),
    ".mp4": Room(_comment((_SIZE + 8).to_bytes(4) + b"free"), text=False),
}


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:_DIGITS].encode()


def _place(data: bytes, room: Room) -> int:
    ending = re.compile(room.ending + rb"\Z", re.DOTALL).search(data, max(len(data) - 100, 0))
    return ending.start() if ending else len(data)


def _unix(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n")


def _receipt(data: bytes) -> Path:
    from platformdirs import user_cache_path

    name = _checksum(_unix(data)).decode()
    return user_cache_path("tracer", appauthor=False) / "written" / name[:2] / name[2:]


def _keep(receipt: Path) -> None:
    receipt.parent.mkdir(parents=True, exist_ok=True)
    receipt.touch()
    others = sorted(set(receipt.parent.iterdir()) - {receipt}, key=os.path.getmtime, reverse=True)
    for old in others[_MOST_RECEIPTS - 1 :]:
        old.unlink()


def stamp(path: Path) -> None:
    """Record that this is the file as we wrote it."""
    data = path.read_bytes()
    if (room := _ROOMS.get(path.suffix.lower())) is None:
        with contextlib.suppress(OSError):  # without a cache, the file will pass for a person's
            _keep(_receipt(data))
        return
    data = data.removesuffix(room.replaces)
    plain = _unix(data) if room.text else data
    at = _place(plain, room)
    tail = room.wrap(_checksum(plain)) + plain[at:]
    if len(plain) < len(data):
        path.write_bytes((plain[:at] + tail).replace(b"\n", b"\r\n"))
        return
    with path.open("r+b") as file:
        file.seek(at)
        file.write(tail)


def untouched(data: bytes, suffix: str) -> bool:
    """Whether these are the bytes of a file as we wrote it."""
    if (room := _ROOMS.get(suffix)) is None:
        with contextlib.suppress(OSError):
            return _receipt(data).exists()
        return False
    data = _unix(data) if room.text else data
    end = _place(data, room)
    start = max(end - len(room.wrap(b"0" * _DIGITS)), 0)
    return data[start:end] == room.wrap(_checksum(data[:start] + data[end:]))
