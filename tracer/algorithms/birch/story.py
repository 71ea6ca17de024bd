"""BIRCH: the point's way into the CF tree, and the leaf entry that gives it its cluster."""

from collections.abc import Iterator
from itertools import takewhile
from operator import itemgetter

import numpy as np

from tracer.algorithms.birch.cftree import Tree
from tracer.algorithms.birch.steps import centroids_of, insert
from tracer.algorithms.birch.view.inserting import size_rule
from tracer.algorithms.birch.worksheet import Worksheet
from tracer.core import paper
from tracer.core.events import Event, drive, played
from tracer.pages import Centers, Page, Table, row
from tracer.views.stories.story import Story
from tracer.views.tabulate import Column, Columns

_MOST_NAMED = 15


def pages(story: Story) -> Iterator[Page]:
    homes, given = story.one("homes"), story.find("centroid")
    clusters, own = np.asarray(homes.facts["clusters"]), int(homes.value[story.p])
    centroids = np.asarray(given.value) if given else centroids_of(story.result)
    gaps = story.metric.paired(centroids, story.data.values[story.p])
    foreign = np.flatnonzero(clusters != story.home)
    leaders = [own, *foreign[np.argsort(gaps[foreign], kind="stable")[:1]].tolist()]
    num, names = story.apart(gaps[own], gaps[leaders[-1]]), [f"E{j + 1}" for j in range(len(gaps))]
    said = [story.tell("birch.home", entry=names[own], own=num.short(gaps[own]))]
    for j in leaders[1:]:
        facts = {"entry": names[j], "rival": story.cluster(clusters[j]), "next": num.short(gaps[j])}
        said.append(story.tell("birch.rival", **facts))
    drawn = list(range(len(names))) if len(names) <= _MOST_NAMED else leaders
    places = story.plane.place(centroids)
    marks = Centers("entries", places[drawn], clusters[drawn], [names[j] for j in drawn])
    plot = story.picture(story.spokes(places[leaders], clusters[leaders]), marks)
    formulas = [story.working(names[j], centroids[j], num) for j in leaders]
    yield story.answer(story.say.together(*said), [plot], *formulas)
    yield _insertion(story, names[own])
    if ward := story.find("ward"):
        merged = _merged(story, ward, own)
        yield story.page(story.tell("birch.global"), merged, [story.picture(marks)])


def _merged(story: Story, ward: Event, own: int) -> str:
    """An entry is one of the pair in its first merge, since it is then its own earliest member."""
    for pair, height in zip(ward.value, ward.facts["heights"], strict=True):
        if own in pair:
            other, at = f"E{sum(pair) - own + 1}", story.num.short(height)
            count = np.count_nonzero(np.equal(story.one("homes").facts["clusters"], story.home))
            return story.tell("birch.merged", entry=f"E{own + 1}", other=other, height=at, n=count)
    return story.tell("birch.unmerged", entry=f"E{own + 1}")


def _events(story: Story) -> list[Event]:
    """Of the point's insertion. A large run writes none down, so its tree is grown again."""
    if story.data.by_hand:
        return [event for event in story.events if event.at.get("point") == story.name]
    tree = Tree(story.data.values, story.options["branching"])
    threshold, measure = story.options["threshold"], story.options["measure"]
    silent, by_hand = (Worksheet(story.data, tree, measure, by_hand) for by_hand in (False, True))
    for p in range(1, story.p):
        drive(insert(tree, p, threshold, measure, silent))
    return list(played(insert(tree, story.p, threshold, measure, by_hand)))


def _insertion(story: Story, home: str) -> Page:
    labels = np.where(np.arange(story.data.n) <= story.p, story.labels, 0)
    heading, plots = story.tell("birch.heading"), [story.picture(labels=labels)]
    if not story.p:
        said = story.tell("birch.first"), _strayed(story, "E1", home)
        return story.page(heading, story.say.together(*said), plots)
    events = _events(story)
    by_name = {event.name: event for event in reversed(events)}
    measure, threshold = story.options["measure"], story.options["threshold"]
    size, absorbed = by_name[measure], by_name["absorb"].value
    num, tried = story.apart(size.value, threshold), size.facts["path"][-1]
    entry = tried if absorbed else f"E{len(by_name['tree'].value[-1]['name'])}"
    test = story.tell(
        "birch.absorbed" if absorbed else "birch.refused",
        tried=tried,
        entry=entry,
        measure=story.say(f"word.{measure}"),
        size=num.short(size.value),
        threshold=story.num.given(threshold),
    )
    n, ls, ss = (by_name[name].value for name in ("n", "ls", "ss"))
    feature = f"(N, LS, SS) = ({n}, {story.num.vector(ls, given=True)}, {story.num.given(ss)})"
    formulas = feature, row(size_rule(measure), num.equals(size.value))
    descent = [e for e in takewhile(lambda e: e is not size, events) if e.name == "gap"]
    table = _descent(story, descent, size.facts["path"]) if descent else None
    narration = story.say.together(test, _strayed(story, entry, home))
    return story.page(heading, narration, plots, *formulas, table=table)


def _strayed(story: Story, entry: str, home: str) -> str:
    return "" if entry == home else story.tell("birch.strayed", entry=entry, nearer=home)


def _descent(story: Story, gaps: list[Event], path: list[str]) -> Table:
    """At each level with a choice, the nearest entry and the next."""

    def line(event: Event) -> tuple[int, str, float, str, float]:
        level, names = int(str(event.at["level"])), event.facts["names"]
        chosen = names.index(path[level - 1])
        rest = np.delete(np.arange(len(names)), chosen)
        rival = int(rest[paper.least(event.value[rest])[0]])
        return level, names[chosen], event.value[chosen], names[rival], event.value[rival]

    heads = story.titled("level", "nearest", "distance", "next", "distance")
    columns = (Column(head, itemgetter(j)) for j, head in enumerate(heads))
    return Columns(story, "descent", list(map(line, gaps)), *columns).whole()
