"""`tracer sheet`."""

from tracer.api.sheets import sheet
from tracer.cli.line import Line
from tracer.core.errors import InputError
from tracer.locales import Voice
from tracer.renderers import terminal
from tracer.sheets.worksheets import FORMATS


def main(line: Line) -> int:
    targets, filled = line.outputs(), line.flag("filled")
    problem = line.problem()
    if not targets:
        raise InputError("sheet.error.no_output", formats=" ".join(FORMATS))
    sheet(*problem, output=targets, filled=filled, force=line.force, **line.options)
    say = Voice(line.lang)
    terminal.say(say("cli.wrote", files=say.listing(targets)))
    return 0
