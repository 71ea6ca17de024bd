"""Writing files so that nobody's work is lost, and a failed run leaves all as it was."""

import contextlib
import filecmp
import os
import signal
import stat
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from tracer.core.errors import InputError
from tracer.core.parsing import brief

_MOST_READ = 1 << 30  # bytes; a larger file is not read for its stamp


def check_suffix(target: Path, known: Sequence[str]) -> None:
    if target.suffix.lower() not in known:
        raise InputError("error.output_format", file=target, formats=" ".join(known))


def captured(save: Callable[[Path], None], format: str, known: Sequence[str]) -> bytes:
    """What `save` writes in a format such as "gif", by way of a temporary folder."""
    import tempfile

    suffix = "." + str(format).lower().removeprefix(".")
    if suffix not in known:
        raise InputError("error.output_format", file=brief(format), formats=" ".join(known))
    with tempfile.TemporaryDirectory() as folder:
        save(target := Path(folder, f"tracer{suffix}"))
        return target.read_bytes()


def holds_work(path: Path) -> bool:
    """The one rule: all that is in a file is somebody's work, unless it is just as we wrote it."""
    from tracer import stamps

    if not path.is_file() or not (size := path.stat().st_size):
        return False
    return size > _MOST_READ or not stamps.untouched(path.read_bytes(), path.suffix.lower())


def is_quick(target: Path) -> bool:
    """Whether it costs little to write the file, and so to see if the old one is the same."""
    return target.suffix.lower() in (".txt", ".csv", ".md", ".tex", ".toml", ".json")


def _identities(inputs: Iterable[Path]) -> list[os.stat_result]:
    """Standard input counts too, when it comes from a file."""
    found = []
    for path in inputs:
        with contextlib.suppress(OSError, ValueError):
            found.append(path.stat())
    with contextlib.suppress(OSError, ValueError, AttributeError):
        if stat.S_ISREG((piped := os.fstat(sys.stdin.fileno())).st_mode):
            found.append(piped)
    return found


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".tracer-{os.urandom(8).hex()}{suffix}")


class Outputs:
    """Files written beside their targets, and moved into place together."""

    def __init__(self, inputs: Iterable[Path], force: bool) -> None:
        self.force, self.current = force, Path()
        self._inputs = _identities(inputs)
        self._names: dict[Path, Path] = {}  # each real path, as the user wrote it
        self._drafts: dict[Path, Path] = {}
        self._amended: set[Path] = set()
        self._stale: list[Path] = []
        self._spares: dict[Path, Path] = {}
        self._folders: list[Path] = []

    def claim(self, targets: Iterable[Path]) -> None:
        """Refuse before any work, and name every file that is in the way."""
        for target in targets:
            self._admit(target)
        blocked = self._in_the_way()
        if not all(map(is_quick, blocked)):
            _refuse(blocked)

    def draft(self, target: Path) -> Path:
        """Where to write what will become `target`. It has the same suffix."""
        real = self._admit(target)
        for folder in reversed(target.parents):
            if not folder.exists():
                folder.mkdir(exist_ok=True)
                self._folders.append(folder)
        draft = self._drafts.setdefault(real, _beside(real, target.suffix))
        draft.touch()  # so that no other thread clears a new folder away
        return draft

    def amend(self, target: Path) -> Path:
        """A draft for a caller that carries a person's work over. The file stays theirs."""
        self._amended.add(target.resolve())
        return self.draft(target)

    def retire(self, stale: Iterable[Path]) -> None:
        """Remove what an earlier run left, as far as it is still as we wrote it."""
        self._stale += stale

    def settle(self) -> None:
        """Refuse, now that the drafts show which of the old files are the same anyway."""
        _refuse(self._in_the_way())

    def _admit(self, target: Path) -> Path:
        self.current = target
        if target.exists():
            if self._is_input(target):
                raise InputError("error.replaces_input", file=target)
            # Office holds its files locked; find that out before any work or any replacing.
            target.open("r+b").close()
        self._names[real := target.resolve()] = target
        return real

    def _is_input(self, path: Path) -> bool:
        return any(os.path.samestat(path.stat(), other) for other in self._inputs)

    def _in_the_way(self) -> list[Path]:
        def same(real: Path) -> bool:
            return real in self._drafts and filecmp.cmp(real, self._drafts[real], shallow=False)

        return [
            name
            for real, name in self._names.items()
            if not (self.force or real in self._amended) and holds_work(name) and not same(real)
        ]

    def finish(self) -> None:
        from tracer import stamps

        if not self._drafts:
            return
        self.settle()  # somebody may have saved a file while we worked
        stale = [path for path in self._stale if self._is_left_over(path)]
        for real, draft in self._drafts.items():
            self.current = self._names[real]
            if real not in self._amended:
                stamps.stamp(draft)
        with contextlib.ExitStack() as undo:
            for path in stale:
                self._keep_spare(path)
                path.unlink()
                undo.callback(self._restore, path)
            for real, draft in self._drafts.items():
                if real.exists():
                    self._keep_spare(real)
                    draft.chmod(real.stat().st_mode)
                self.current = self._names[real]
                draft.replace(real)
                undo.callback(self._restore, real)
            undo.pop_all()
        self._folders.clear()

    def _is_left_over(self, path: Path) -> bool:
        if not path.is_file() or path.is_symlink() or path.resolve() in self._drafts:
            return False
        return path.stat().st_size > 0 and not self._is_input(path) and not holds_work(path)

    def _keep_spare(self, path: Path) -> None:
        self.current = self._names.get(path, path)
        spare = self._spares[path] = _beside(path, path.suffix)
        try:
            os.link(path, spare)
        except (OSError, AttributeError):  # a memory stick and a browser have no links
            import shutil

            shutil.copy2(path, spare)

    def _restore(self, path: Path) -> None:
        """A spare that cannot be put back is left where it is."""
        if spare := self._spares.pop(path, None):
            spare.replace(path)
        else:
            path.unlink()

    def discard(self) -> None:
        for path in (*self._drafts.values(), *self._spares.values()):
            with contextlib.suppress(OSError):
                path.unlink()
        for folder in reversed(self._folders):
            with contextlib.suppress(OSError):
                folder.rmdir()


def _refuse(blocked: Sequence[Path]) -> None:
    if blocked:
        raise InputError("error.holds_work", files=", ".join(map(str, blocked)))


@contextlib.contextmanager
def _unwinding() -> Iterator[None]:
    """Being told to end, as when the terminal is closed, runs the clean-up like Ctrl-C."""
    ours = threading.current_thread() is threading.main_thread()
    endings = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
    with contextlib.ExitStack() as stack:
        for ending in endings:
            if ours and signal.getsignal(ending) == signal.SIG_DFL:
                signal.signal(ending, lambda number, _: sys.exit(128 + number))
                stack.callback(signal.signal, ending, signal.SIG_DFL)
        yield


@contextlib.contextmanager
def writing(inputs: Iterable[Path] = (), force: bool = False) -> Iterator[Outputs]:
    outputs = Outputs(inputs, force)
    try:
        with _unwinding():
            yield outputs
            outputs.finish()
    except PermissionError:
        raise InputError("error.locked", file=outputs.current) from None
    except OSError as error:
        cause = error.strerror or error
        raise InputError("error.unwritable", file=outputs.current, cause=cause) from None
    finally:
        outputs.discard()


def save(
    targets: Iterable[str | os.PathLike[str]],
    known: Sequence[str],
    write: Callable[[Path], None],
    inputs: Iterable[Path] = (),
    force: bool = False,
) -> None:
    """All of the targets or none, each in one of the known formats. `write` fills a draft."""
    paths = [*map(Path, targets)]
    with writing(inputs, force) as outputs:
        for path in paths:
            check_suffix(path, known)
        outputs.claim(paths)
        for path in paths:
            write(outputs.draft(path))


def check_free(targets: Iterable[Path], inputs: Iterable[Path] = (), force: bool = False) -> None:
    """Refuse now what `writing` would refuse after slow work."""
    with writing(inputs, force) as outputs:
        outputs.claim(targets)
