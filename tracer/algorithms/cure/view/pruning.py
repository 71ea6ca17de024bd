"""The points that CURE sets aside: those outside the sample, and the outliers of each phase."""

import numpy as np

from tracer.algorithms.cure.view.sample import Sample
from tracer.core.events import Event
from tracer.core.paper import Ints
from tracer.pages import Cell, Page, Points, Table
from tracer.views.board import Board
from tracer.views.tabulate import Column, Columns


def sample_page(board: Board, sample: Ints) -> Page:
    say, plane, rest = board.say, board.plane, np.setdiff1d(np.arange(board.data.n), sample)
    marks = Points("rest", plane.xy[rest], style="small"), Points("drawn", plane.xy[sample], 1)
    return Page(
        say("sample.heading"),
        say("sample.story", size=len(sample), total=board.data.n),
        tables=[_groups(board, "sample", {"sample.drawn": sample, "sample.rest": rest})],
        plots=[plane.plot(*([plane.points(hollow=rest)] if board.data.by_hand else marks))],
        stage="sample",
    )


def prune_page(run: Sample, event: Event) -> Page:
    board, say, outliers = run.board, run.board.say, run.outliers(event)
    step, most, phase = event.facts["step"], event.facts["most"], event.at["phase"]
    earlier = [run.outliers(e) for e in board.all("outliers") if phase == 2 and e is not event]
    kept = np.setdiff1d(np.arange(board.data.n), np.concatenate([outliers, *earlier]))
    story = say.together(
        say(f"prune.phase_{phase}", n=event.facts["clusters"]),
        say("prune.some", n=most) if outliers.size else say("prune.none"),
    )
    groups = {"prune.pruned": outliers, "prune.kept": kept}
    rings = Points(f"outliers-{phase}", board.plane.xy[outliers], style="ring")
    return Page(
        say("prune.heading", phase=phase),
        story,
        tables=[_groups(board, event.id(), groups, answer="prune.pruned")],
        plots=lambda: run.before_merge.plots(step, rings, lit=False),
        stage="prune",
        round=step,
        about=tuple(outliers.tolist()) if board.data.small else (),
    )


def _groups(board: Board, key: str, groups: dict[str, Ints], answer: str = "") -> Table:
    """The members of the group `answer` are the cell whose id is the table's key."""
    size, ids = Column("size", lambda g: len(groups[g])), {answer: key}
    members = Column("members", lambda g: board.members(groups[g]), id=lambda g: ids.get(g, ""))
    return Columns(board, key, list(groups), Column(Cell(), board.say), size, members).whole()
