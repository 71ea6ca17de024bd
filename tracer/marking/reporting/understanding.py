"""How each statement was read, and what to write in place of one that was not."""

from collections.abc import Iterator, Sequence

from tracer.core import parsing
from tracer.core.events import Event, Role
from tracer.marking.judging.verdicts import BLANK
from tracer.marking.reading.statement import Statement
from tracer.marking.reporting.report import Report
from tracer.marking.results import PREFIX
from tracer.pages.sheet import Box, Grid

_MOST_PLACES = 3
_BLANKS = {"vector": "(…, …)", "members": "{…}", "groups": "{…} {…}"}


def readings(report: Report, statements: Sequence[Statement]) -> Grid:
    say = report.say
    places: dict[object, list[str]] = {}
    for verdict in (*report.marked.verdicts, *report.marked.unclear):
        if verdict.answer and (verdict.status != BLANK or verdict.given):
            said = f"{report.place(verdict)} = {report.given(verdict)}"
            places.setdefault(verdict.answer.origin, []).append(said)
    rows = []
    for statement in statements:
        own = [p for a in statement.answers for p in places.get(a.origin, ())]
        more = [say("read.more", n=len(own) - _MOST_PLACES)] * (len(own) > _MOST_PLACES)
        other = say(
            "read.not" if statement.unread else "read.true" if statement.true else "read.remark"
        )
        meaning = "; ".join([*own[:_MOST_PLACES], *more]) or other
        rows.append([Box(parsing.brief(statement.text, 200)), Box(meaning)])
    return Grid(say("read.title"), [say("read.written"), say("read.meaning")], rows)


def questions(report: Report, statements: Sequence[Statement]) -> Iterator[str]:
    for statement in (own for own in statements if own.unread):
        key = "read.unknown" if statement.unknown else "read.question"
        places = [report.words.place(*cell) for cell in statement.rivals]
        rivals = dict(zip(("one", "other"), places, strict=False))
        text, unknown = parsing.brief(statement.text), parsing.brief(statement.unknown)
        facts = {"text": text, "unknown": unknown, "example": example(report, statement.names)}
        key = "read.open" if len(set(places)) > 1 else "read.doubt" if places else key
        yield report.say(key, **facts, **rivals)


def remarks(report: Report, statements: Sequence[Statement]) -> list[str]:
    count = sum(statement.remark for statement in statements)
    return [report.say("read.remarks", n=count)] * bool(count)


def example(report: Report, names: Sequence[str]) -> str:
    """A statement that would do, with this problem's words and none of its answers."""
    events = [step.event for step in report.marked.clean.steps if step.event.role == Role.ANSWER]
    bare = [name.removeprefix(PREFIX).removesuffix("s") for name in names]
    meant = [event for event in events if event.name.removesuffix("s") in bare]
    closing = [event for event in events if event.name == "clusters"]
    return "; ".join(_blank(report, event) for event in meant[:1] or [*events[:1], *closing])


def _blank(report: Report, event: Event) -> str:
    words, address = report.words, event.address(next(event.indices(), ()))
    counts = [part for part, key in event.at.items() if isinstance(key, int)]
    said = [words.at(part, (str(address[part]),), event.part) for part in counts]
    name = words.event(event.name, event.part) if words.lang != "en" else event.name
    keys = (key for part, key in address.items() if part not in counts)
    spelt = ", ".join("{" + ", ".join(k) + "}" if isinstance(k, tuple) else str(k) for k in keys)
    value = _BLANKS.get(event.shape, "…")
    return " ".join([*said, f"{name}({spelt}) = {value}" if spelt else f"{name} {value}"])
