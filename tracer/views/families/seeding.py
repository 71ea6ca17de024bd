"""Where the centres start, and the draws that chose them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from tracer.core.events import Event, Role
from tracer.core.paper import Floats, Ints
from tracer.pages import Cell, Centers, Formula, Frac, Page, Plot, Table, Var, row
from tracer.views.board import MOST_ROWS, Board
from tracer.views.families.centers import cluster_column
from tracer.views.tabulate import Column, Columns


def start_pages(
    board: Board,
    names: Sequence[str],
    plot: Callable[[Ints | int], Plot],
    working: Callable[[str, Floats], Formula],
) -> Iterator[Page]:
    """For a start from a partition, `plot` is given it, and `working` works out a named centre."""
    if restarts := board.find("restarts"):
        yield _restarts_page(board, restarts)
    draws = board.all("draw") if board.detail != "round" else []
    yield from (_draw_page(board, draws[: i + 1], names) for i in range(len(draws)))
    partition, options = board.find("partition"), board.options
    groups = np.asarray(partition.value) if partition else None
    prepared = options["standardize"] or options["pca"]
    typed = board.arguments["start"].method == "coordinates"

    def center(j: int) -> Formula:
        return working(names[j], board.data.values[groups == j + 1])

    yield Page(
        board.say("seeding.heading"),
        _start_sentence(board),
        formulas=lambda: [center(j) for j in range(min(len(names), 3)) if partition],
        tables=lambda: [_start_table(board, names, groups, center)],
        plots=lambda: [plot(0 if groups is None else groups)],
        stage="start",
        continues=True,
        note=board.say("seeding.prepared") if typed and prepared else "",
    )


def _start_sentence(board: Board) -> str:
    facts, start, seed = board.one("start").facts, board.arguments["start"], board.options["seed"]
    if runs := facts.get("kmeans_runs"):  # K-Means has improved the draw
        key = "seeding.near_kmeans" if facts["points"] else "seeding.by_kmeans"
        return board.say(key, n=runs, seed=seed)
    return board.say(f"seeding.start.{start.method.rstrip('+')}", n=start.k, seed=seed)


def _start_table(
    board: Board, names: Sequence[str], groups: Ints | None, working: Callable[[int], Formula]
) -> Table:
    start, rows = board.one("start"), range(len(names))
    origins = list(board.data.named(start.facts["points"]))
    given = bool(origins) or (groups is None and "kmeans_runs" not in start.facts)
    if groups is not None:
        origins = [board.members(np.flatnonzero(groups == j + 1)) for j in rows]
    places = [board.num.vector(center, given=given) for center in start.value]
    ids = start.id if start.role == Role.ANSWER else ""
    columns = [
        Column("center", names, cluster=lambda j: j + 1),
        Column("place", places, None if groups is None else working, id=ids),
        *([Column("from", origins)] if origins and origins != list(names) else []),
    ]
    return Columns(board, "start", rows, cluster_column(board), *columns).whole()


def _restarts_page(board: Board, event: Event) -> Page:
    costs, best, say = event.value, event.facts["best"], board.say
    rows = sorted(range(len(costs)), key=lambda i: i >= MOST_ROWS and i != best)
    attempts = Column(Cell(say("seeding.attempt")), lambda i: i + 1)
    cost = Column("cost", np.array(costs, dtype=float), strong=lambda i: i == best)
    table = Columns(board, "restarts", rows, attempts, cost, most=MOST_ROWS + (best >= MOST_ROWS))
    return Page(
        say("seeding.restarts_heading"),
        say("seeding.restarts", n=len(costs), best=best + 1),
        tables=lambda: [table.whole(rows.index(best))],
        plots=lambda: [board.plane.plot(board.plane.points())],
        stage="start",
        continues=True,
        note=say("seeding.on_sample", n=event.facts["sample"]) if "sample" in event.facts else "",
    )


def _draw_page(board: Board, draws: Sequence[Event], names: Sequence[str]) -> Page:
    say, plane, num, draw = board.say, board.plane, board.num, draws[-1]
    point, count = draw.value, len(draws)
    facts = {"point": board.point(point), "chance": f"{draw.facts['chance']:.1%}"}
    labels = ["" if name in plane.labels else name for name in names[:count]]
    places = plane.xy[[event.value for event in draws]]
    centers = Centers(f"drawn-{count}", places, np.arange(1, count + 1), labels)
    page = partial(Page, say("seeding.draw_heading", j=count), stage="start")
    page = partial(page, plots=lambda: [plane.plot(centers, plane.points())])
    if "squares" not in draw.facts:
        return page(say("seeding.first_draw", **facts))
    squares, whole = np.asarray(draw.facts["squares"], dtype=float), draw.facts["total"]
    table = Columns(
        board,
        f"draw-{count}",
        range(len(squares)),
        Column("point", board.point_cell),
        Column(Cell("D²"), squares, num=num.column(squares)),
        Column(Cell(say("seeding.chance")), lambda i: f"{squares[i] / (whole or 1):.1%}"),
    )
    share = Frac(num.operand(squares[point]), num.operand(whole))
    working = row(Var("P"), f"({facts['point']})", num.sign(squares[point], whole), share)
    formulas = [row(working, " ≈ ", facts["chance"])] if whole else []
    if tries := draw.facts.get("tries"):
        narration = say("seeding.best_draw", n=tries, left=num.short(draw.facts["left"]), **facts)
    else:
        narration = say("seeding.draw", **facts)
    return page(narration, formulas=formulas, tables=lambda: [table.whole(point)])
