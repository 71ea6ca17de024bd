"""A file's content, handed over in place of its path. Nothing in it ever leads to the disk."""

from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from typing import Any, Protocol

from tracer.core.errors import InputError
from tracer.core.parsing import brief
from tracer.reading import limits


class Readable(Protocol):
    def read(self, size: int, /) -> bytes | str: ...


@dataclass(frozen=True)
class Upload:
    data: bytes = field(repr=False)
    name: str = "<bytes>"  # for messages, and its suffix for the format
    is_text: bool = False  # it came as text, so `data` is UTF-8 whatever the options say

    @classmethod
    def of_text(cls, text: str, name: str = "<text>") -> "Upload":
        return cls(text.encode(errors="replace"), name, True)

    @property
    def stem(self) -> str:
        return PureWindowsPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PureWindowsPath(self.name).suffix

    def __str__(self) -> str:
        return self.name


File = Path | Upload
Content = bytes | bytearray | memoryview | Readable | Upload


def uploaded(source: Any) -> Any:
    """Bytes or an open file as an Upload, which can be read again; anything else as it is."""
    if isinstance(source, bytes | bytearray | memoryview):
        return Upload(bytes(source))
    if not callable(getattr(source, "read", None)):
        return source
    path = getattr(source, "name", None)
    name = brief(PureWindowsPath(path).name, 200) if isinstance(path, str) else "<file>"
    try:
        content = source.read(limits.MAX_TEXT_BYTES + 1)
    except (OSError, ValueError) as error:  # closed, open for writing, or in another encoding
        raise InputError("input.error.unreadable", file=name, reason=brief(error, 200)) from None
    limits.check_bytes(len(content), name)
    return Upload.of_text(content, name) if isinstance(content, str) else Upload(content, name)


def encoding_of(file: File, asked: str | None) -> str | None:
    return "utf-8" if isinstance(file, Upload) and file.is_text else asked
