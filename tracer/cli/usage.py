"""`--help`, made from the declarations and the locales."""

from collections.abc import Iterable, Iterator, Sequence

from tracer import catalog
from tracer.cli.line import COMMANDS
from tracer.loading import algorithm_named
from tracer.locales import Voice, sentences
from tracer.pages import Cell, Table
from tracer.problem import common
from tracer.problem.options import Option
from tracer.renderers.document import Block, Code, Heading, Paragraph


def usage(words: Sequence[str], lang: str) -> Iterator[Block]:
    say = Voice(lang, ("cli",))
    command = next((word for word in words if word in COMMANDS), None)
    if name := next(filter(None, map(algorithm_named, words)), None):
        yield from _algorithm(name, lang)
    elif command:
        yield from _command(command, lang)
    else:
        yield Paragraph(say("about"))
        yield Code(tuple(say("examples").splitlines()))
        yield Heading(say("commands"), 2)
        yield pairs(say, ((name, say(f"command.{name}")) for name in COMMANDS))
        yield Paragraph(say("more"))


def pairs(say: Voice, rows: Iterable[tuple[str, str]]) -> Table:
    head = [Cell(say("cli.name")), Cell(say("cli.meaning"))]
    return Table("", head, [[Cell(name, strong=True), Cell(text)] for name, text in rows])


def _command(name: str, lang: str) -> Iterator[Block]:
    """A command's own help is the topic of its name: `usage`, and each `flag.<option>`."""
    say = Voice(lang, (name, "cli"))
    yield Paragraph(say(f"command.{name}"))
    yield Code(tuple(say("usage").splitlines()))
    own = sentences(lang, name).items()
    flags = [(f"--{key[5:]}", text) for key, text in own if key.startswith("flag.")]
    flags += [("--force", say("cli.force"))] if name not in ("list", "quiz") else []
    yield pairs(say, [*flags, ("--load", say("extending.load"))])
    if name == "run":
        shared = (*common.READING, *common.PREPARING, *common.FORECASTING, *common.WORKING)
        yield _options(say, (*shared, *common.SHOWING))
    if name == "exercise":
        yield Heading(say("teaching"), 2)
        yield pairs(say, _teaching_points())
    yield Paragraph(say("more"))


def _algorithm(name: str, lang: str) -> Iterator[Block]:
    algorithm = catalog.algorithm(name)
    say = Voice(lang, (name, *algorithm.topics, "cli"))
    yield Heading(say("title"), 1)
    yield Paragraph(say("about"))
    if algorithm.stages:
        yield Code(tuple(say(f"code.{stage}") for stage in algorithm.stages))
    yield Heading(say("options"), 2)
    measuring = [algorithm.options[n] for n in ("metric", "p", "weights") if algorithm.metrics]
    yield _options(say, (*algorithm.own, *measuring))
    yield Paragraph(say("try", example=algorithm.example))


def _options(say: Voice, options: Iterable[Option]) -> Table:
    def meaning(option: Option) -> str:
        default = option.default
        notes = [" | ".join(option.choices)] if option.choices else []
        if option.required:
            notes.append(say("required"))
        elif default is not None:
            notes.append(say("default", value=str(default).lower()))
        return say(f"option.{option.name}") + (f" [{'; '.join(notes)}]" if notes else "")

    return pairs(say, ((f"--{option.name}", meaning(option)) for option in options))


def _teaching_points() -> Iterator[tuple[str, str]]:
    """Each algorithm that has any, with what `--teach` takes for it."""
    for name in catalog.having("recipe"):
        if (module := catalog.piece(name, "recipe")) and module.RECIPE.teaching:
            yield name, ", ".join(module.RECIPE.teaching)
