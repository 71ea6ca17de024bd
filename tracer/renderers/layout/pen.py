"""Setting words: measured, aligned, wrapped and cut short."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tracer.core.names import shortened
from tracer.locales import Voice
from tracer.pages import sets
from tracer.renderers.layout.items import Style, Text
from tracer.renderers.layout.widths import WIDE, ems
from tracer.renderers.theme import Theme

LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0
# What a line may not be broken within. Chinese breaks anywhere, but for its punctuation.
_OPENS, _CLOSES = "（“‘《「『【", "，。、；：？！）”’》」』】"
UNBROKEN = re.compile(
    rf"[{_OPENS}]*(?:\([^()]{{1,24}}\)[,.;:]?|[{WIDE}]|[^ {WIDE}{_OPENS}]+)[{_CLOSES}]* *|.", re.S
)
ITEM = re.compile(r".+?(?:、|, |$)", re.S)  # of a list
_CLAUSE = re.compile(".+?(?:，|$)", re.S)
_LETTER = re.compile(".", re.S)


@dataclass(frozen=True)
class Pen:
    theme: Theme
    lang: str
    scale: float = 1  # of the finished picture to the layout, for what is laid out as a bitmap

    def say(self, key: str, **facts: object) -> str:
        return Voice(self.lang, ("picture",))(key, **facts)

    def width(self, text: str, size: float = 1, style: Style = "regular") -> float:
        return (self.theme.measure or ems)(text, style) * size

    def text(
        self,
        x: float,
        middle: float,
        text: str,
        size: float,
        color: str,
        style: Style = "regular",
        align: float = LEFT,
    ) -> Text:
        x -= align * self.width(text, size, style)
        return Text(x, middle + 0.36 * size, text, size, color, style)

    def turned(self, middle: float, y: float, text: str, size: float, align: float) -> Text:
        y += align * self.width(text, size)
        return Text(middle + 0.36 * size, y, text, size, self.theme.muted, turned=True)

    def shorten(self, text: str, room: float, size: float = 1, style: Style = "regular") -> str:
        """The text, or its start and end if it is too wide: long names often differ at the end."""
        if self.width(text, size, style) <= room + 1e-6:
            return text
        for keep in range(min(len(text) - 1, int(4 * room / size)), 0, -1):
            tail = keep // 3
            short = text[: keep - tail].rstrip() + "…" + text[len(text) - tail :]
            if sum(self.width(char, size, style) for char in short) <= room:
                return short
        return "…"

    def apart(self, names: Sequence[str], room: float, size: float) -> list[str]:
        """Names that stand together, each within the room and unlike the others."""
        return shortened(names, lambda name: self.width(name, size) <= room + 1e-6)

    def wrap(
        self, text: str, room: float, size: float = 1, style: Style = "regular", most: int = 999
    ) -> list[str]:
        """At most `most` lines, none wider than `room`."""
        lines = self._broken(text, room / size, style, (UNBROKEN, _LETTER))
        if len(lines) > most:
            lines[most - 1 :] = [self.shorten("".join(lines[most - 1 :]), room, size, style)]
        return [line.rstrip() for line in lines]

    def wrap_list(self, text: str, room: float, style: Style, most: int = 999) -> list[str]:
        """The same at size 1, but broken and cut between a list's items. It counts those cut."""
        lines = self._broken(text, room, style, (ITEM, _CLAUSE, UNBROKEN, _LETTER))
        if len(lines) <= most:
            return [line.rstrip() for line in lines]
        items, end = ITEM.findall(text), text[-1] * (text[0] + text[-1] in ("{}", "()"))
        counted = end == "}" or not (end or "…" in text)  # coordinates need no count
        for kept in range(min(len(ITEM.findall("".join(lines[:most]))), len(items) - 1), 0, -1):
            rest = "…" + f"\u00a0+{sets.count(items) - kept}" * counted + end
            if len(lines := self.wrap_list("".join(items[:kept]) + rest, room, style)) <= most:
                return lines
        if end == "}" and items[1:]:  # not even one name fits, but the count must
            rest = f",\u00a0…\u00a0+{sets.count(items) - 1}}}"
            lines = self.wrap(items[0].removesuffix(", ") + rest, room, 1, style)
            if len(lines) > most:
                last = "".join(lines[most - 1 :]).removesuffix(rest)
                lines[most - 1 :] = [
                    self.shorten(last, room - self.width(rest, 1, style), 1, style)
                ]
                lines[-1] += rest
            return lines
        return self.wrap(text, room, 1, style, most)

    def _broken(
        self, text: str, room: float, style: Style, units: Sequence[re.Pattern[str]]
    ) -> list[str]:
        if self.width(text, 1, style) <= room + 1e-6:
            return [text] if text else []
        lines, used = [""], 0.0
        for piece in self._pieces(text, room, style, units):
            if used + self.width(piece.rstrip(), 1, style) > room and lines[-1]:
                lines.append("")
                used = 0
            lines[-1] += piece
            used += self.width(piece, 1, style)
        return lines

    def _pieces(
        self, text: str, room: float, style: Style, units: Sequence[re.Pattern[str]]
    ) -> Iterator[str]:
        """The text in its first units. One that is wider than the room falls into the next."""
        for piece in units[0].findall(text):
            if len(units) == 1 or self.width(piece.rstrip(), 1, style) <= room:
                yield piece
            else:
                yield from self._pieces(piece, room, style, units[1:])
