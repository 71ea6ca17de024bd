"""`tracer exercise`."""

from pathlib import Path

from tracer import catalog, files
from tracer.api.exercises import exercise
from tracer.classroom.assignments import students_of
from tracer.classroom.folder import KEYS, PROBLEMS, SHEETS
from tracer.cli.line import Line
from tracer.core import parsing
from tracer.core.errors import InputError
from tracer.locales import Voice
from tracer.renderers import terminal


def main(line: Line) -> int:
    if not line.words:
        raise InputError("exercise.error.no_algorithm", known=", ".join(catalog.having("recipe")))
    if len(line.words) > 1:
        raise InputError("cli.error.stray", text=parsing.brief(line.words[1]))
    if (package := line.take("scorm")) is not None:
        return _package(Path(package), line)
    targets, say = line.outputs(), Voice(line.lang, ("exercise",))
    if not targets and line.options.keys() & {"count", "roster"}:
        raise InputError("exercise.error.needs_folder")
    made = exercise(line.words[0], output=targets, force=line.force, **line.options)
    if isinstance(made, list):
        folders = {name: targets[0] / name for name in (PROBLEMS, SHEETS, KEYS)}
        terminal.say(say("wrote_class", n=len(made), **folders))
    elif targets:
        terminal.say(say("cli.wrote", files=say.listing(targets)))
    else:
        terminal.show(made.blocks())
        terminal.say(say("next"))
    return 0


def _package(target: Path, line: Line) -> int:
    from tracer.playground import homework
    from tracer.playground.site.scorm import package

    options, loaded = line.options, [*map(Path, line.loaded)]
    if other := next((name for name in ("output", "count", "format") if name in options), None):
        raise InputError("error.either", option="scorm", other=other)
    files.check_suffix(target, [".zip"])
    roster = line.take("roster")
    students = [] if roster is None else students_of(None, roster, options)
    with files.writing([*loaded, *([Path(roster)] if roster else [])], line.force) as outputs:
        outputs.claim([target])
        setting = homework.setting(line.words[0], options, students)
        outputs.draft(target).write_bytes(package(setting, options.get("lang"), loaded))
    terminal.say(Voice(line.lang)("homework.wrote", file=target))
    return 0
