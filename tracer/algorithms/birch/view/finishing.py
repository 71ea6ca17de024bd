"""After the scan: the entries' centroids, Ward's method on them, and each point's cluster."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from tracer.algorithms.agnes.view.merging import merge_pages
from tracer.algorithms.birch.view.tree import TreeState
from tracer.core.data import Data
from tracer.pages import Centers, Formula, Lines, Mark, Page, Plot, Points
from tracer.views.board import MOST_ROWS, Board
from tracer.views.common import pairwise_pages
from tracer.views.families.hierarchy import Hierarchy, board_of
from tracer.views.metrics import distance_working
from tracer.views.pictures.dendrogram import joins_of
from tracer.views.tabulate import Column, Columns

_LAST_MERGES = 8
_MOST_CENTROIDS = 30


def centroid_page(state: TreeState) -> Page:
    board, say, num = state.board, state.board.say, state.board.num
    event, leaves = board.find("centroid"), state.leaves
    members = Column("members", lambda i: board.members(leaves[i].members))
    table = Columns(
        board,
        "centroids",
        len(leaves),
        Column("entry", lambda i: state.name_cell(leaves[i])),
        members if event else Column("size", lambda i: leaves[i].n),
        Column("centroid", lambda i: leaves[i].centroid, id=event.id if event else ""),
        most=MOST_ROWS if event else 15,
    )
    largest = max(leaves, key=lambda entry: entry.n)
    working = f"{largest.name}: LS/N = {num.vector(largest.ls, bool(event))}/{largest.n}"
    sequel = "ward" if board.find("ward") else "as_they_are"
    story = say.together(say("leaves.count", n=len(leaves)), say(f"leaves.{sequel}"))
    return Page(
        say("leaves.heading"),
        story,
        formulas=[working + num.equals(*largest.centroid)],
        tables=lambda: [table.whole()],
        plots=state.plots,
        stage="global",
    )


def _entry_board(state: TreeState) -> Board:
    """The board as AGNES's view would have it, with the entries for points."""
    names = [entry.name for entry in state.leaves]
    entries = Data(names, state.board.data.columns, state.centroids)
    board = board_of(state.board, entries, np.asarray(state.board.one("homes").facts["clusters"]))
    board.options, board.arguments = {**board.options, "linkage": "ward"}, {"squares": False}
    board.detail = "step"
    return board


def ward_pages(state: TreeState) -> Iterator[Page]:
    whole, say = state.board, state.board.say
    if not (ward := whole.find("ward")):
        return
    board = _entry_board(state)
    joins = joins_of(ward.value, ward.facts["heights"])
    run = Hierarchy(board, joins, len(joins), say("measure.distance"))
    if whole.worked:
        pages = [*pairwise_pages(board), *merge_pages(run)]
    else:
        steps = range(len(joins))[-_LAST_MERGES:]
        pages = list(run.brief_pages(steps, run.pair_sentence))
        if not whole.data.by_hand:  # the tree says it all, and a crowd of points needs the room
            pages = [page.but(tables=()) for page in pages]

    def plots(page: Page) -> list[Plot]:
        (plot, *rest), points = page.plots, Points("beneath", whole.plane.xy, style="small")
        return [replace(plot, marks=[points, *plot.marks]), *rest]

    for page in pages:
        heading = say("ward.heading", heading=page.heading)
        yield page.but(
            heading=heading, plots=partial(plots, page), stage="global", round=0, about=()
        )


def home_page(state: TreeState) -> Page:
    board, say, plane = state.board, state.board.say, state.board.plane
    event, homes = board.find("home"), np.asarray(board.one("homes").value)
    leaves, labels, x, centroids = state.leaves, board.labels, board.data.values, state.centroids
    moved = sorted(p for i, entry in enumerate(leaves) for p in entry.members if homes[p] != i)

    def working(p: int) -> Formula:
        names = board.data.names[p], leaves[homes[p]].name
        return distance_working(board.num, board.metric, names, x[p], centroids[homes[p]])

    ids = event.id if event else ""
    table = Columns(
        board,
        "homes",
        board.data.n,
        Column("point", board.data.names),
        Column("nearest", lambda p: leaves[homes[p]].name, id=ids, lit=lambda p: p in moved),
        Column("distance", lambda p: float(board.metric.paired(x[p], centroids[homes[p]]))),
        Column(board.cluster_heading, lambda p: board.group_cell(int(labels[p]))),
        most=board.data.n if event else 10,
    )
    story = say.together(
        say("home.rule"),
        say("home.moved", n=len(moved), points=board.listed(moved)) if moved else "",
        say("tie") if event and event.ties else "",
    )
    places = plane.place(centroids)
    spokes = [np.array([plane.xy[p], places[homes[p]]]) for p in range(board.data.n) if event]
    shown = len(leaves) if len(leaves) <= _MOST_CENTROIDS else 0
    colors = np.asarray(board.one("homes").facts["clusters"])[:shown]
    centers = Centers("centroids", places[:shown], colors, [e.name for e in leaves[:shown]])
    marks: list[Mark] = [Lines("homes", spokes, style="thin"), centers, plane.points(labels)]
    return Page(
        say("home.heading"),
        story,
        formulas=[working(p) for p in moved[:2] or [0]],
        tables=lambda: [table.whole()],
        plots=[plane.plot(*(marks if event else marks[::-1]))],
        stage="label",
        about=tuple(range(board.data.n)) if board.data.small else (),
    )
