"""`tracer list`."""

from tracer.api.listing import listing
from tracer.cli.line import Line
from tracer.cli.usage import pairs
from tracer.core.errors import InputError
from tracer.core.parsing import brief
from tracer.locales import Voice
from tracer.renderers import terminal
from tracer.renderers.document import Heading


def main(line: Line) -> int:
    if other := sorted(line.options.keys() - {"lang"}):
        raise InputError("cli.error.stray", text=f"--{brief(other[0])}")
    say = Voice(line.lang)
    terminal.show(
        block
        for kind, entries in listing(line.lang).items()
        for block in (Heading(say(f"list.{kind}"), 2), pairs(say, entries.items()))
    )
    return 0
