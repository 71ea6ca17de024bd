"""`tracer run`."""

from collections.abc import Sequence
from pathlib import Path

from tracer import files, loading
from tracer.api import presentation
from tracer.api.presentation import Presentation
from tracer.api.running import run
from tracer.api.trace import Trace
from tracer.cli.line import Line
from tracer.locales import Voice
from tracer.renderers import EVERY_PAGE, terminal
from tracer.renderers.document import blocks
from tracer.views.walkthrough import remark_said


def main(line: Line) -> int:
    targets, title = outputs(line, Trace.stores), ""
    if len(line.words) > 1 and all(map(loading.names_problem, line.words)):
        title = line.options.get("title") or ""
        untitled = {name: value for name, value in line.options.items() if name != "title"}
        shown = [_titled(run(word, **untitled), title) for word in line.words]
    else:
        shown = [run(*line.problem(), **line.options)]
    # A comparison's file gives several traces.
    traces = [trace for item in shown for trace in getattr(item, "traces", [item])]
    present(shown, targets, line.force, traces, title)
    return 0


def _titled(item: Presentation, title: str) -> Presentation:
    """One of several keeps the title that its file gives it."""
    return item.with_options(title=title) if title and not item.options["title"] else item


def outputs(line: Line, stores: Sequence[str]) -> list[Path]:
    """The files to write. What is wrong with them is said before the algorithm runs."""
    targets = line.outputs()
    for target in targets:
        presentation.check_format(target, stores)
    # Which files a series of pages takes is known only later, and one refusal names them all.
    if not any(EVERY_PAGE in target.name for target in targets):
        named = [*line.words, *map(line.options.get, ("template", "predict"))]
        files.check_free(targets, map(Path, filter(None, named)), line.force)
    return targets


def present(
    shown: Sequence[Presentation],
    targets: Sequence[Path],
    force: bool,
    traces: Sequence[Trace],
    title: str = "",
) -> None:
    """Write the files and say what the traces left out of their data; or, with none, print."""
    if not targets:
        terminal.show(block for item in shown for block in blocks(item.walkthrough, item.look))
        return
    presentation.save(shown, targets, force, title)
    say = Voice(shown[0].options["lang"])
    remarks = (remark for trace in traces for remark in trace.shown.problem.data.remarks)
    for sentence in dict.fromkeys(remark_said(say, remark) for remark in remarks):
        terminal.say(sentence)
    terminal.say(say("cli.wrote", files=say.listing(targets)))
    for target in targets:
        one_page = target.suffix.lower() in (".png", ".svg") and EVERY_PAGE not in target.name
        if one_page and shown[0].options["steps"] and shown[0].pages[1:]:
            series = target.with_stem(target.stem + EVERY_PAGE)
            terminal.say(say("cli.one_page", file=target, series=series))
