"""The files of a folder or a ZIP, and of the ZIPs within it. Nothing is unpacked to the disk."""

import io
import zipfile
import zlib
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from tracer.core.errors import InputError
from tracer.reading.files import text_of
from tracer.reading.uploads import File, Upload
from tracer.sheets.formats import MAX_BYTES as MOST_IN_FILE

MOST_FILES = 5000
MOST_UNPACKED = 500 << 20
MOST_DEPTH = 4  # a student's own ZIP, in the course site's for them, in the class's, in a download
_UTF8 = 0x800  # the flag of a name in UTF-8. Any other is in the encoding of its maker's computer
_ENCRYPTED = 0x1
# Python unpacks the other methods with no bound on memory, and no course site uses them.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)

Found = tuple[str, File | InputError]


def is_archive(file: File) -> bool:
    return file.suffix.lower() == ".zip" and not (isinstance(file, Path) and file.is_dir())


def holds_files(file: File) -> bool:
    return is_archive(file) or (isinstance(file, Path) and file.is_dir())


def contents(source: File, suffixes: Collection[str]) -> dict[str, File | InputError]:
    """Each file by its path, or why it cannot be had. One with another suffix is never unpacked."""
    found: dict[str, File | InputError] = {}
    for path, file in _Walk(source, suffixes).all():
        while path in found:  # a ZIP may hold one name twice
            path += "+"
        found[path] = file
    return dict(sorted(found.items(), key=lambda item: item[0].split("/")))


class _Walk:
    def __init__(self, source: File, suffixes: Collection[str]) -> None:
        self.source, self.suffixes = source, suffixes
        self.files = self.unpacked = 0

    def all(self) -> Iterator[Found]:
        if isinstance(self.source, Path) and self.source.is_dir():
            return self._folder(self.source)
        try:
            return self._archive(_opened(self.source), "", 1)
        except InputError as cause:
            raise InputError("error.in_file", file=self.source.name, cause=cause) from None

    def _folder(self, folder: Path) -> Iterator[Found]:
        for file in folder.rglob("*"):
            if file.is_file() and _is_shown(path := file.relative_to(folder).as_posix()):
                self._count(0)
                yield from self._file(path, file, 0)

    def _file(self, path: str, file: File, depth: int) -> Iterator[Found]:
        if not is_archive(file):
            yield path, file
        elif depth >= MOST_DEPTH:
            yield path, InputError("homework.error.deep", most=MOST_DEPTH)
        else:
            try:
                archive = _opened(file)
            except InputError as error:
                yield path, error
            else:
                yield from self._archive(archive, f"{path}/", depth + 1)

    def _archive(self, archive: zipfile.ZipFile, within: str, depth: int) -> Iterator[Found]:
        with archive:
            for entry, name in zip(archive.infolist(), _names(archive.infolist()), strict=True):
                if name.endswith("/") or not _is_shown(name):
                    continue
                got = self._entry(archive, entry, name.rpartition("/")[2])
                if isinstance(got, InputError):
                    yield within + name, got
                else:
                    yield from self._file(within + name, got, depth)

    def _entry(
        self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str
    ) -> Upload | InputError:
        file = Upload(b"", name)
        wanted = is_archive(file) or file.suffix.lower() in self.suffixes
        instead = _refusal(entry, file) if wanted else file
        self._count(0 if instead else entry.file_size)
        return instead or _unpacked(archive, entry, name)

    def _count(self, size: int) -> None:
        self.files, self.unpacked = self.files + 1, self.unpacked + size
        if self.files > MOST_FILES:
            raise InputError("check.error.too_many_sheets", folder=self.source, most=MOST_FILES)
        if self.unpacked > MOST_UNPACKED:
            raise InputError("homework.error.unpacked", file=self.source, most=MOST_UNPACKED >> 20)


def _is_shown(path: str) -> bool:
    """Not what Office and macOS leave beside a person's files."""
    parts = (part for part in path.split("/") if part not in (".", ".."))
    return not any(part.startswith((".", "~$", "__MACOSX")) for part in parts)


def _opened(file: File) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file if isinstance(file, Path) else io.BytesIO(file.data))
    except FileNotFoundError:
        raise InputError("homework.error.absent") from None
    except _DAMAGE:
        raise InputError("homework.error.damaged") from None


def _names(entries: Sequence[zipfile.ZipInfo]) -> list[str]:
    """Those that name no encoding are read together, since one alone is too short to tell it by."""
    plain = [entry.orig_filename for entry in entries if not entry.flag_bits & _UTF8]
    try:
        text = text_of("\n".join(plain).encode("cp437"))
        read = dict(zip(plain, text.split("\n"), strict=True))
    except (InputError, ValueError):  # a sheet says whose it is, whatever becomes of its name
        read = {}
    return [read.get(e.orig_filename, e.filename).replace("\\", "/") for e in entries]


def _refusal(entry: zipfile.ZipInfo, file: Upload) -> InputError | None:
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in _METHODS:
        return InputError("homework.error.sealed")
    if entry.file_size > (most := MOST_UNPACKED if is_archive(file) else MOST_IN_FILE):
        return InputError("error.file_size", file=file.name, most=most >> 20)
    return None


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str) -> Upload | InputError:
    """No more is read than the entry declares, which is what was counted."""
    try:
        with archive.open(entry) as stream:
            return Upload(stream.read(entry.file_size), name)
    except _DAMAGE:
        return InputError("homework.error.damaged")
