"""Events as an examiner writes them down: a few in a sentence, and more in a table."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tracer.core.events import Event, Index, Role, Shape
from tracer.marking.reading.answers import Label, is_triangle, label
from tracer.marking.reporting.words import Words
from tracer.pages import Formula, plain
from tracer.renderers.docx.tables import fit_abreast
from tracer.renderers.printed import Abreast, Lead, Printed, Ruled
from tracer.renderers.text import width
from tracer.sheets.exam.tables import Fact, Key, matrix, tabulated
from tracer.trace.run import Record

_IN_A_SENTENCE, _LONGEST_PLACE = 3, 10  # answers of one name, and the letters that say of what
_MOST_NAMED = 3  # quantities, in the line that leads to their table
_MOST_CELLS = 200  # in a table, past which its middle rounds may be left out
_HINT = re.compile(r" \([^()]*\)$|（[^（）]*）$|[?？]$")

Subject = tuple[str, str]  # a part of the run, and an event's name


class _Set(NamedTuple):
    events: Sequence[Event]
    table: Ruled
    shortened: bool


def subject(event: Event) -> Subject:
    return event.part, event.name


class Writer(Words):
    def __init__(self, run: Record) -> None:
        super().__init__(run.problem)
        # Other groups than these are always two points, such as the ends of an edge.
        self._sets = {
            subject(e)
            for e in run.events
            if e.shape == Shape.GROUPS and (e.axes or not e.at or [*map(len, e.value)] != [1, 1])
        }
        self.num = replace(self.num, strict=True)  # the question says how many decimals

    def event(self, name: str, part: str = "") -> str:
        """Less a worksheet's hint on how to write it."""
        return _HINT.sub("", super().event(name, part))

    def written(
        self,
        events: Sequence[Event],
        opening: str = "",
        before: str = "",
        working: Mapping[Subject, Formula] = {},
        spare: Iterable[Event] = (),
    ) -> Iterator[Printed]:
        """`working` has an example of each kind. Of many `spare` events, some are left out."""
        spare = set(spare)
        said: list[Formula] = [before] if before else []
        row: list[_Set] = []
        for group in (*_groups(events), []):
            shown = _shortened(group) if spare.issuperset(group) else group
            sentence, table = self._in_words(group, working), None
            if group and not sentence:
                table = _Set(shown, self._table(shown), shown != group)
            if row and not (table and fit_abreast([own.table for own in (*row, table)])):
                lead = self._leading_to(row, working)
                if (
                    opening
                    or said
                    or lead != [self.say("exam.below", what=self.say("exam.working"))]
                ):
                    yield Lead(opening, [*said, *lead], kept=True)
                titled = [own.table._replace(title=self._title(own.events)) for own in row]
                yield Abreast(titled) if row[1:] else row[0].table
                opening, said, row = "", [], []
            said += sentence
            row += [table] if table else []
        if said:
            yield Lead(opening, said)

    def _in_words(
        self, group: Sequence[Event], working: Mapping[Subject, Formula]
    ) -> list[Formula]:
        """Single answers, or a few of one name. More make no sentence."""
        say = self.say
        if not any(event.at or event.axes for event in group):
            return self._sentence("", (self._stated(e, working.get(subject(e))) for e in group))
        few = sum(e.size for e in group) <= _IN_A_SENTENCE and len({*map(subject, group)}) == 1
        if not few or is_triangle(group[0]):
            return []
        facts = self._facts(group)
        places = [", ".join(key.alone for key in fact.where.values()) for fact in facts]
        if max(map(width, places)) > _LONGEST_PLACE:
            return []
        what, texts = facts[0].what, [fact.text for fact in facts]
        numbered = [f"{next(iter(facts[0].where))} {i}" for i in range(1, len(facts) + 1)]
        if places == numbered and "," not in "".join(texts):
            said = self._sentence(
                say("exam.in_turn", what=what, n=len(texts)), [say.listing(texts)]
            )
        else:
            pairs = zip(places, texts, strict=True)
            items = (say("exam.at_is", what=place, value=text) for place, text in pairs)
            said = self._sentence(say("exam.of", what=what), items)
        return said + self._examples(group, working)

    def _table(self, group: Sequence[Event]) -> Ruled:
        square = is_triangle(group[0]) and not group[0].at
        return (matrix if square else tabulated)(self._facts(group), self.say)

    def _title(self, events: Sequence[Event]) -> str:
        """Its quantities, if they make a short list."""
        names = list(dict.fromkeys(self.event(e.name, e.part) for e in events))
        listed = self.say.listing(names)
        short = len(re.findall("[,、:：]", listed)) == len(names) - 1 < _MOST_NAMED
        flags = any(event.shape == Shape.FLAG for event in events)
        return listed if len(names) == 1 or (short and not flags) else self.say("exam.working")

    def _leading_to(self, row: Sequence[_Set], working: Mapping[Subject, Formula]) -> list[Formula]:
        events = [event for own in row for event in own.events]
        key = "exam.some_below" if any(own.shortened for own in row) else "exam.below"
        return [self.say(key, what=self._title(events)), *self._examples(events, working)]

    def _examples(
        self, events: Sequence[Event], working: Mapping[Subject, Formula]
    ) -> list[Formula]:
        own = (working[s] for s in dict.fromkeys(map(subject, events)) if s in working)
        return self._sentence(self.say("exam.example"), own)

    def _sentence(self, start: str, items: Iterable[Formula | list[Formula]]) -> list[Formula]:
        between = self.say("sheet.between")
        lists = (item if isinstance(item, list) else [item] for item in items)
        pieces = [piece for own in lists for piece in (between, *own)][1:]
        return pieces and [start, *pieces, self.say("exam.stop")]

    def _stated(self, event: Event, working: Formula | None) -> Formula | list[Formula]:
        """Working says it all, if it opens with the answer's name."""
        what = self.event(event.name, event.part)
        if not working:
            return self.say("exam.is", what=what, value=self._text(event, ()))
        named = re.split(" [=≈] ", plain(working))[0].lower() in what.lower()
        return working if named else [what + " ", working]

    def _facts(self, group: Sequence[Event]) -> list[Fact]:
        """A later heading that never changes, such as a tree's one level, tells nothing."""
        facts = []
        inner = {pair for event in group for pair in list(event.at.items())[1:]}
        counts = Counter(name for name, key in inner if isinstance(key, int))
        for event in group:
            what, part = self.event(event.name, event.part), event.part
            idle = [a.name for a in event.axes[1:] if len(a.keys) == 1 and not a.secret]
            idle += [name for name, n in counts.items() if n == 1]
            for index in event.indices():
                address = (pair for pair in event.address(index).items() if pair[0] not in idle)
                where = {self.part(name, part): self._key(name, key, part) for name, key in address}
                facts.append(Fact(what, where, self._text(event, index)))
        return facts

    def _key(self, name: str, given: int | str | Label, part: str) -> Key:
        key, counted = label(given), isinstance(given, int)
        text = self.key(name, key, part)
        if name == "center" and counted:
            text = self.say.center(int(key[0]))  # as the formulas have it
            return Key(text, text, int(key[0]))
        if key[0] in self.data.index and not counted:
            return Key(text, text, self.data.index[key[0]])
        if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", key[0]):
            text = f"({', '.join(key)})" if key[1:] and key[0] in self.data.columns else text
            return Key(text, text)
        own = self.voice(part).find(f"exam.at.{name}")
        return Key(text, own.format(key=text) if own else self.at(name, key, part), float(key[0]))

    def _text(self, event: Event, index: Index) -> str:
        if event.role == Role.FREE and event.numeric and (drawn := event.facts.get("points")):
            return self.data.names[int(drawn[index[0]])]  # exact, and gives no z-score away
        text = self.value(event, event.cell(index))
        if event.numeric:
            return text.replace("-", "−").replace(" ", "\u00a0" if len(text) < 24 else " ")
        if event.shape == Shape.GROUPS and subject(event) not in self._sets:
            return "–".join(self.data.named(point for (point,) in event.value))
        if event.name == "clusters" and event.value:  # in the order of their numbers
            return self.say.listing(map(self._set, event.value))
        if event.shape in (Shape.MEMBERS, Shape.GROUPS):
            between = self.say("join.list")
            return "∅" if text == "{}" else text.replace("} {", "}" + between + "{")
        return text


def _groups(events: Iterable[Event]) -> Iterable[list[Event]]:
    """What is said of the same things, such as each round or each point, shares a table."""
    groups: dict[tuple[str, ...], list[Event]] = {}
    for event in (event for event in events if event.size):
        outermost = [*event.at, *(axis.name for axis in event.axes)][:1]
        own = [event.name] * (is_triangle(event) and not event.at)
        groups.setdefault((event.part, *outermost, *own), []).append(event)
    return groups.values()


def _shortened(group: list[Event]) -> list[Event]:
    """Of many rounds or steps, the first two and the last are enough."""
    steps = [next(iter(event.at.values()), None) for event in group]
    kept = [*dict.fromkeys(steps)][:2] + steps[-1:]
    few = sum(e.size for e in group) <= _MOST_CELLS
    return [event for event, step in zip(group, steps, strict=True) if few or step in kept]
