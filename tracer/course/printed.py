"""The course as text, for a terminal."""

import re
import shutil
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from tracer.course.source import Course, Lesson
from tracer.course.worked import Worked
from tracer.locales import Voice
from tracer.pages import Cell, Table
from tracer.renderers import text
from tracer.renderers.document import Block, Heading, Paragraph

_WIDEST = 96
_GAP = Paragraph("")
# A line may break after a space, or after a Chinese character and the marks that close it, but not
# inside a point's coordinates.
_WORD = r"(?:\([^()]{1,20}\)|[^\s\u3400-\u9fff（“「])+"
_PIECE = re.compile(rf"[（“「]*(?:[\u3400-\u9fff]|{_WORD})[，。、；：？！）”」]*\s*|.")


def contents(course: Course) -> Iterator[Block]:
    say = Voice(course.lang, ("lesson",))
    yield Heading(course.title, 1)
    rows = [
        [Cell(str(e.number), e.number), Cell(e.name, strong=True), Cell(e.title)] for e in course
    ]
    yield Table("", [Cell(say(f"head.{name}")) for name in ("number", "name", "title")], rows)
    yield Paragraph(say("begin", read=_command("tracer lesson 1", course.lang)))
    yield Paragraph(say("browse", write=_command("tracer lesson --site course", course.lang)))


def lesson(shown: Lesson) -> Iterator[Block]:
    say = Voice(shown.lang, ("lesson",))

    def picture(caption: str, run: Worked) -> str:
        command = _command(f"{run.command} -o {run.example or run.key}.html", shown.lang)
        return f"{say('watch', caption=caption)}\n\n```\n{command}\n```"

    markdown = re.sub(r"<summary>(.*)</summary>", r"\n### \1", shown.pictured(picture))
    nodes = Node(MarkdownIt().enable("table").parse(markdown)).children
    blocks = [block for node in nodes for block in _blocks(node)]
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        if block is not _GAP or not isinstance(following, Heading):  # it brings its own gap
            yield block
    if after := shown.neighbors()[1]:
        yield Paragraph(say("next", read=_command(f"tracer lesson {after.number}", shown.lang)))


def _command(line: str, lang: str) -> str:
    return line if lang == "en" else f"{line} --lang {lang}"


def _blocks(node: Node) -> Iterator[Block]:
    match node.type:
        case "heading":
            yield Heading(_words(node), int(node.tag[1]))
        case "paragraph":
            yield from (*_wrapped(_words(node)), _GAP)
        case "bullet_list" | "ordered_list":
            for number, item in enumerate(node.children, 1):
                bullet = f"{number}. " if node.type == "ordered_list" else "- "
                yield from _wrapped(_words(item), bullet)
            yield _GAP
        case "fence":
            yield from (
                *(Paragraph(f"    {line}".rstrip()) for line in node.content.splitlines()),
                _GAP,
            )
        case "table":
            head, *rows = (
                [*map(_cell, row.children)] for part in node.children for row in part.children
            )
            yield Table("", head, rows)


def _cell(node: Node) -> Cell:
    right = "right" in str(node.attrs.get("style"))
    strong = any(part.type == "strong" for part in node.walk())
    return Cell(_words(node), 0 if right else None, strong=strong)


def _words(node: Node) -> str:
    return "".join(part.content for part in node.walk() if part.type in ("text", "code_inline"))


def _wrapped(words: str, bullet: str = "") -> Iterator[Block]:
    room, line = min(shutil.get_terminal_size().columns - 1, _WIDEST), bullet
    for piece in _PIECE.findall(words):
        if text.width(line + piece.rstrip()) > room and line.strip():
            yield Paragraph(line.rstrip())
            line = " " * len(bullet)
        line += piece
    yield Paragraph(line)
