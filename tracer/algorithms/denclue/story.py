"""DENCLUE: the point's climb, its attractor's density against ξ, and the paths to other hills."""

from collections.abc import Iterator

import numpy as np

from tracer.algorithms.denclue.landscape import Field
from tracer.algorithms.denclue.view.climbing import attractor_name
from tracer.algorithms.denclue.view.terrain import Terrain
from tracer.core.data import NOISE
from tracer.core.paper import Floats
from tracer.pages import Centers, Lines, Mark, Page
from tracer.views.stories.story import STORY_ROWS, Story
from tracer.views.tabulate import Column, Columns


def pages(story: Story) -> Iterator[Page]:
    terrain, p, xi = Terrain(story), story.p, story.options["xi"]
    field, hill = terrain.field, int(story.one("hill").value[p]) - 1
    tops, peak = np.asarray(story.one("attractor").value), float(story.one("peak").value[hill])
    way = np.vstack([_climb(story, field), tops[hill]])
    top = Centers("attractor", terrain.place(tops[[hill]]), story.home, [attractor_name(hill)])
    marks: list[Mark] = [Lines("climb", [terrain.place(way)], style="bold"), top]
    plots = [terrain.plot(over=marks, labels=story.labels, threshold=True)]
    facts = {
        "hill": attractor_name(hill),
        "top": story.num.vector(tops[hill]),
        "peak": story.apart(peak, xi).short(peak),
        "xi": story.num.given(xi),
        "density": story.num.short(story.one("density").value[p]),
    }
    verdict = story.tell("denclue.noise" if story.home == NOISE else "denclue.dense", **facts)
    reason = story.say.together(story.tell("denclue.climb", **facts), verdict)
    yield story.answer(reason, plots, note=terrain.note)
    if story.home == NOISE:
        exact = float(field.density(tops[[hill]])[0])
        said = story.tell("denclue.xi_at", most=story.setting(exact, up=False), **facts)
        yield story.page(story.tell("noise.heading"), said, plots)
    else:
        yield from _passes(story, terrain, hill)


def _climb(story: Story, field: Field) -> Floats:
    land, delta = field.land, story.options["delta"]
    start = land.points[[story.p]]
    strides = [start, *(land.strides(start, delta / field.sigma) if delta else ())]
    return field.outward(np.vstack([*strides, land.trail(strides[-1][0])]))


def _passes(story: Story, terrain: Terrain, hill: int) -> Iterator[Page]:
    """The paths that were sought from the point's hill, the densest first."""
    event = story.find("pass")
    own = [i for i, pair in enumerate(event.facts["ends"]) if hill in pair] if event else []
    if not event or not own:
        return
    joined, xi = story.one("joined").value, story.options["xi"]
    lows = np.asarray(event.value, dtype=float)
    own.sort(key=lambda i: -lows[i])
    shown = own[:STORY_ROWS]
    others = {i: sum(event.facts["ends"][i]) - hill for i in shown}
    attractor, lowest, dense = story.titled("attractor", "lowest", "dense")
    table = Columns(
        story,
        "passes",
        own,
        Column(attractor, lambda i: attractor_name(others[i])),
        Column(lowest, lows, text=lambda i: story.apart(lows[i], xi).fixed(lows[i])),
        Column(dense, joined),
        most=STORY_ROWS,
    ).whole()
    numbers, drawn = np.asarray(story.one("joining").value), [hill, *others.values()]
    fellows = [attractor_name(int(j)) for j in np.flatnonzero(numbers == story.home) if j != hill]
    listed = story.say.listing(fellows if len(fellows) <= 8 else [*fellows[:6], "…"])
    key = "denclue.joined" if fellows else "denclue.apart"
    said = story.tell(key, hill=attractor_name(hill), others=listed, xi=story.num.given(xi))
    tops = terrain.place(np.asarray(story.one("attractor").value)[drawn])
    marks: list[Mark] = [
        Lines("passes", [terrain.place(event.facts["paths"][i]) for i in shown], style="dashed"),
        Centers("attractors", tops, numbers[drawn], [attractor_name(j) for j in drawn]),
    ]
    plot = terrain.plot(over=marks, labels=story.labels, threshold=True)
    yield story.page(story.tell("denclue.heading"), said, [plot], table=table)
