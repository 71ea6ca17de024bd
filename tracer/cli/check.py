"""`tracer check`."""

import json
import sys

from tracer import files, renderers
from tracer.api.checking import check
from tracer.classroom import reported
from tracer.classroom.checking import Ask
from tracer.classroom.marks import Marks
from tracer.cli.line import Line
from tracer.core.errors import InputError
from tracer.locales import Voice
from tracer.renderers import terminal
from tracer.sheets import formats


def main(line: Line) -> int:
    targets, as_json, answers = line.outputs(), line.flag("json"), line.take("answers")
    for target in (target for target in targets if target.suffix):  # a gradebook is a folder
        files.check_suffix(target, [*dict.fromkeys([*reported.FORMATS, *renderers.FORMATS])])
    alone = len(line.words) == 1 and line.words[0].lower().endswith(formats.READABLE)
    if answers is None and alone:  # a sheet carries its problem
        answers = line.words.pop()
    if answers is None:
        raise InputError("check.error.no_answers")
    if "ask" in line.options:
        raise InputError("cli.error.stray", text="--ask")
    ask: Ask | None = None
    if not as_json and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from tracer.api.quiz import at_terminal

        ask = at_terminal
    problem = line.problem() if line.words else ()
    result = check(*problem, answers=answers, ask=ask, **line.options)
    if targets:
        result.save(*targets, force=line.force)
    if as_json:
        utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
        print(json.dumps(result.as_json(), ensure_ascii=not utf8, allow_nan=False, indent=1))
    else:
        terminal.show(result.blocks())
    if targets:
        say = Voice(result.lang)
        terminal.say(say("cli.wrote", files=say.listing(result.written(targets))))
    return 0 if result.passed else 2 if isinstance(result, Marks) and result.unsettled else 1
