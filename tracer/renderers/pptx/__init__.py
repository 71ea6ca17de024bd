"""PowerPoint: native text, tables, equations and figures, which appear click by click."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tracer.core.errors import InputError
from tracer.locales import Voice
from tracer.pages import Cell, Page, Table, Walkthrough, builds
from tracer.renderers.document import printable
from tracer.renderers.layout.pen import Pen
from tracer.renderers.look import Look
from tracer.renderers.pptx.figures import figures
from tracer.renderers.pptx.margins import margins, opening
from tracer.renderers.pptx.master import Master, master
from tracer.renderers.pptx.package import Package
from tracer.renderers.pptx.plan import (
    Plan,
    Planner,
    Scene,
    in_turns,
    is_thumbnail,
    scenes,
    table_keys,
)
from tracer.renderers.pptx.slide import Builder
from tracer.renderers.pptx.words import Type

MOST_PAGES = 2000
_FRONT = re.compile("^.*(?: · |: |：)")


class _Slide(NamedTuple):
    pages: Sequence[Page]
    scenes: Sequence[Scene]
    done: int  # the pages that it completes


def write(decks: Sequence[Walkthrough], path: Path, look: Look) -> None:
    total = sum(len(deck.pages) for deck in decks)
    if total > MOST_PAGES:
        raise InputError("slides.error.too_many", n=total, most=MOST_PAGES)
    base = master(look)
    package, (title, names) = Package(base.presentation), _names(decks, look.title)
    if not all(deck.excerpt for deck in decks):
        say = Voice(decks[0].lang)
        contents = [name for name in names if name != title] or [say("slides.subtitle")]
        package.open_section(title)
        package.open_slide(base.cover)
        made = opening(title, contents, say("slides.subtitle"), base, _type(base, decks[0]))
        package.close_slide([made], base.background, [])
    done = 0
    for deck, name in zip(decks, names, strict=True):
        package.open_section(name)
        for pages in _add_slides(deck, _name(deck, title), look, base, package):
            done += pages
            look.progress(done, total)
    properties = base.presentation.core_properties
    properties.title = printable(title)[:250]
    if look.template is None:
        properties.author = properties.last_modified_by = properties.comments = ""
    package.save(str(path))


def _names(decks: Sequence[Walkthrough], title: str) -> tuple[str, list[str]]:
    """The lecture's title, and its sections'. A title that all share is the lecture's."""
    if len(decks) == 1:
        return _name(decks[0]), [decks[0].caption]
    titles = {deck.title for deck in decks}
    if not title and len(titles) == 1 and decks[0].title != decks[0].caption:
        title = decks[0].title
    names = [f"{n}. {_name(deck, title)}" for n, deck in enumerate(decks, 1)]
    return title or Voice(decks[0].lang)("slides.title"), names


def _name(deck: Walkthrough, lecture: str = "") -> str:
    """The title that it was given, if any but the lecture's."""
    return deck.title if deck.title not in (deck.caption, lecture) else deck.about or deck.caption


def _type(base: Master, deck: Walkthrough) -> Type:
    return Type(Pen(base.theme, deck.lang), base.inked)


def _add_slides(
    deck: Walkthrough, name: str, look: Look, base: Master, package: Package
) -> Iterator[int]:
    """After each slide, gives the number of pages that went into it."""
    type = _type(base, deck)
    slides = [_Slide(run, scenes([*_states(run, deck, look)]), len(run)) for run in builds(deck)]
    planned = _planned(slides, base, type.pen)
    for _ in range(2):  # a scene is parted by its tables, and then from them
        if cramped := {id(scene) for scene, plan in planned if is_thumbnail(scene, plan)}:
            slides = [part for slide in slides for part in _parted(slide, cramped)]
            planned = _planned(slides, base, type.pen)
    wanted = [(page.plots, plan.figure) for scene, plan in planned for page in scene if page.plots]
    drawn = figures(wanted, type)
    builders = (Builder(scene, plan, base, type, package) for scene, plan in planned)
    example = _name(deck) + f" · {deck.caption}" * (deck.caption not in _name(deck))
    for slide, after in zip(slides, [*(slide.pages[0] for slide in slides[1:]), None], strict=True):
        package.open_slide(base.layout)
        opens = slide is slides[0] and deck.brief and not deck.excerpt
        heading = name if opens else _heading(slide.pages)
        going_on = after.tables if after and after.heading == slide.pages[-1].heading else ()
        clicks: list[list[str]] = []
        notes: list[str] = []
        for builder in islice(builders, len(slide.scenes)):
            first, *rest = builder.clicks(drawn)
            clicks += [[builder.cover(base.body), *first] if clicks else first, *rest]
            notes += builder.notes(going_on)
        if not look.bare:
            clicks[0][:0] = margins(heading, example, len(package.slides), base, type)
        package.close_slide(clicks, base.background, notes)
        yield slide.done


def _parted(slide: _Slide, cramped: Container[int]) -> list[_Slide]:
    """Into several, since a print would not show a figure that its table covered."""
    found: list[list[Scene]] = [[]]
    for scene in slide.scenes:
        first, *more = in_turns(scene) if id(scene) in cramped else [[scene]]
        found[-1] += first
        found += more
    if len(found) == 1:
        return [slide._replace(scenes=found[0])]
    return [
        _Slide([page for scene in own for page in scene], own, slide.done * (own is found[-1]))
        for own in found
    ]


def _heading(pages: Sequence[Page]) -> str:
    """What their headings share at the front is said once; of many, only the last, or the span."""
    if pages[-1].round:  # the data only lead into the rounds
        pages = [page for page in pages if page.round]
    headings = list(dict.fromkeys(page.heading for page in pages))
    shared = "".join(_FRONT.findall(headings[0]))
    shared *= all(heading.startswith(shared) for heading in headings)
    own = [heading.removeprefix(shared) for heading in headings]
    if len(own) < 3:
        return shared + " · ".join(a for a in own if not any(a in b != a for b in own))
    return shared + (f"{own[0]} … {own[-1]}" if pages[0].round else own[-1])


def _states(pages: Sequence[Page], deck: Walkthrough, look: Look) -> Iterator[Page]:
    for page in pages:
        for state in (deck.brief and page.clicks) or [page]:
            yield _shown(state, deck, look)


def _shown(page: Page, deck: Walkthrough, look: Look) -> Page:
    """The page as `--show` and `--pseudocode` want it. The code is one more table."""
    tables = [  # headings are set in bold, and must be measured so
        replace(table, head=[replace(cell, strong=True) for cell in table.head])
        for table in page.tables
        if table.rows
    ]
    plots, shown = look.shown(page.plots, tables)
    if look.pseudocode and deck.stages:
        now = next((i for i, stage in enumerate(deck.stages) if stage.key == page.stage), None)
        lines = [[Cell(stage.code.replace("  ", "\u2800"))] for stage in deck.stages]
        shown = [*shown, Table("pseudocode", [Cell()], lines, now)]
    return page.but(tables=shown, plots=plots)


def _planned(slides: Sequence[_Slide], base: Master, pen: Pen) -> list[tuple[Scene, Plan]]:
    scenes = [scene for slide in slides for scene in slide.scenes]
    kinds = [
        tuple((table_keys(page), *(plot.key for plot in page.plots)) for page in scene)
        for scene in scenes
    ]
    alike = defaultdict(list)
    for kind, scene in zip(kinds, scenes, strict=True):
        alike[kind].append(scene)
    plans: dict[object, Plan] = {}
    widths: dict[tuple[str, ...], float] = {}
    for kind, own in alike.items():
        planner = Planner(own, pen)
        plots = tuple(plot.key for plot in planner.plots)
        plans[kind] = planner.best(base.body, widths.get(plots))
        widths[plots] = plans[kind].figure.w
    return [(scene, plans[kind]) for kind, scene in zip(kinds, scenes, strict=True)]
