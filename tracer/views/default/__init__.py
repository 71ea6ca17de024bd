"""The view of an algorithm that has none: pages made from the shapes and addresses of its events.

A step is a run of events with one address. Its single values make a row of a running table.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tracer.core.data import NOISE
from tracer.core.events import Event, Shape
from tracer.pages import Page
from tracer.views.board import Board, sample
from tracer.views.common import data_page, result_page
from tracer.views.default import tables
from tracer.views.default.scene import Scene
from tracer.views.default.words import address, called

_MOST_STEPS = {"cell": 200, "step": 60, "round": 12}
_KNOWN_TABLES: dict[tuple[str, ...], str] = {
    (Shape.CLUSTER, "point"): "assigned",
    (Shape.VECTOR, "center"): "centers",
    (Shape.VECTOR, "cluster"): "centers",
}


def pages(board: Board) -> Iterator[Page]:
    say, scene = board.say, Scene(board)
    ending = ("clusters", "noise") if "clusters" in board.result else ()
    events = [e for e in board.events if e.at or e.name not in ending]
    steps = [list(step) for _, step in groupby(events, lambda event: event.at)]
    chosen = set(sample(len(steps), _MOST_STEPS[board.detail]))
    note = say("extending.sampled", n=len(steps)) if len(chosen) < len(steps) else ""
    yield data_page(board, say("about"))
    for i, step in enumerate(steps):
        told: list[str] = []
        for j, event in enumerate(step):
            told += [_sentence(board, scene, event)] if i in chosen else []
            scene.take(event)
            if i in chosen and _ends_page(board, step, j):
                narration, told = say.together(*told), []
                yield _page(board, scene, steps, i, j, narration, note)
    if ending:
        yield result_page(board, plots=[scene.final()])


def _ends_page(board: Board, step: Sequence[Event], j: int) -> bool:
    """A page has room for one table beside the running one."""
    if board.detail == "cell" or j == len(step) - 1:
        return True
    return board.detail == "step" and bool(step[j + 1].axes) and any(e.axes for e in step[: j + 1])


def _page(
    board: Board,
    scene: Scene,
    steps: Sequence[Sequence[Event]],
    i: int,
    j: int,
    narration: str,
    note: str,
) -> Page:
    """Just after event j of step i."""
    done, event = steps[i][: j + 1], steps[i][j]
    shown = [tables.of_event(board, e) for e in done if e.axes][-1:]
    shown += [tables.running(board, steps, i, done)] if any(not e.axes for e in steps[i]) else []
    counts = (key for key in event.at.values() if isinstance(key, int))
    point = scene.subject(event)
    return Page(
        address(board, event) or called(board, "event", event.name),
        narration,
        tables=shown,
        plots=[scene.plot(done)],
        stage=event.name if event.name in board.record.problem.algorithm.stages else "",
        round=next(counts, i + 1) if event.at else 0,
        note=note,
        about=() if point is None else (point,),
    )


def _sentence(board: Board, scene: Scene, event: Event) -> str:
    """Before the scene has taken the event."""
    say, what, point = board.say, called(board, "event", event.name), scene.subject(event)
    if point is not None and event.name == "distance" and (others := scene.others(event)):
        facts = {"point": board.point(point), "others": board.listed(others)}
        return say("extending.spokes", what=say(f"metrics.name.{board.metric.name}"), **facts)
    if event.axes:
        known = _KNOWN_TABLES.get((event.shape, *(axis.name for axis in event.axes)), "table")
        return say(f"extending.{known}", what=what)
    if point is not None and event.shape == Shape.CLUSTER:
        cluster = int(event.value)
        fate = "noise" if cluster == NOISE else "joins" if cluster in scene.labels else "founds"
        return say(f"extending.{fate}", point=board.point(point), cluster=board.cluster(cluster))
    return say("extending.value", what=what, value=board.written(event.shape, event.value))
