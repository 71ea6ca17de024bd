"""CURE's merges: the closest pair, the scattered points, their shrinking, the new distances."""

import operator
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from tracer.algorithms.cure.view.sample import Sample
from tracer.core.events import Event
from tracer.core.paper import Floats
from tracer.pages import Cell, Centers, Formula, Lines, Page, Plot, row
from tracer.views.common import worked_matrix
from tracer.views.families.matrix import Matrix
from tracer.views.metrics import distance_working
from tracer.views.tabulate import Column, Columns
from tracer.views.working import comes_to, mean_working, series


def merge_pages(run: Sample) -> Iterator[Page]:
    matrix = Matrix.of_points(worked_matrix(run.board))
    for step, join in enumerate(run.joins):
        matrix = matrix.without(run.before_merge.dropped(step))
        yield _merge_page(run, step, matrix)
        yield from representative_pages(run, step)
        event = run.board.find("linkage", step=step + 1)
        matrix = matrix.merged(join, event)
        if event:
            yield _update_page(run, step, event, matrix)


def representative_pages(run: Sample, step: int) -> list[Page]:
    """The merged cluster's scattered points, and their shrinking."""
    scattering = list(_scatter_pages(run, step))
    return [*scattering, _shrink_page(run, step).but(continues=bool(scattering))]


def _merge_page(run: Sample, step: int, matrix: Matrix) -> Page:
    board, join, t = run.board, run.joins[step], step + 1
    working, ends = run.closest(step, *join.firsts)
    line = Lines(f"link-{t}", [ends], 0, [board.num.short(join.height)], "bold")
    return run.merge_page(step).but(
        formulas=[working],
        tables=lambda: [matrix.closest(board, f"matrix-{step}" if step else "distances", join)],
        plots=lambda: [run.before_merge.plots(step, line)[0], run.plots(t)[1]],
    )


def _mean_mark(run: Sample, step: int) -> Centers:
    mean = run.board.one("mean", step=step + 1).value
    return Centers(f"mean-{step}", run.board.plane.place(mean[None]), int(run.colors[step]), ["m"])


def _in_view(run: Sample, plots: list[Plot]) -> list[Plot]:
    """The tree does not change here, and stays only where it has stood beside every step."""
    return plots if run.board.worked else plots[:1]


def _scatter_pages(run: Sample, step: int) -> Iterator[Page]:
    board, say, t, count = run.board, run.board.say, step + 1, run.board.options["representatives"]
    members, names, x = run.members(step).tolist(), board.data.names, board.data.values
    if len(members) <= count:
        return
    mean = board.one("mean", step=t).value
    picks = [board.one("scattered", step=t, pick=pick + 1) for pick in range(count)]
    chosen = np.searchsorted(run.points, [pick.value for pick in picks]).tolist()

    def origin(pick: int, p: int) -> tuple[str, Floats]:
        if not pick:
            return "m", mean
        q = chosen[int(board.metric.paired(x[chosen[:pick]], x[p]).argmin())]
        return names[q], x[q]

    def working(pick: int, p: int) -> Formula:
        name, place = origin(pick, p)
        return distance_working(board.num, board.metric, (names[p], name), x[p], place)

    def column(last: int, pick: int) -> Column:
        event = board.one("spread", step=t, pick=pick + 1)
        rows = {name: (event, i) for i, name in enumerate(event.axes[0].keys) if pick <= last}
        head = Cell(
            say("head.pick", n=pick + 1), aside=say(f"head.from_{'picks' if pick else 'mean'}")
        )
        best, worked = partial(operator.eq, chosen[pick]), partial(working, pick)
        return Column(head, lambda p: rows.get(names[p]), worked, strong=best, lit=best)

    def page(pick: int) -> Page:
        p, columns = chosen[pick], (column(pick, j) for j in range(count))
        told = [pick] if board.detail == "cell" else range(count)
        story = say.together(
            say("scatter.first", point=board.point(chosen[0])) if 0 in told else "",
            say("scatter.next", points=board.listed(chosen[j] for j in told if j)) if pick else "",
            say("tie") if any(picks[j].ties for j in told) else "",
        )
        line = Lines(f"far-{t}-{pick}", [board.plane.place(np.array([x[p], origin(pick, p)[1]]))])
        marks = line, _mean_mark(run, step), board.plane.ring(*chosen[: pick + 1])
        formulas = [mean_working(board.num, "m", x[members])] if 0 in told else []
        formulas.append(working(pick, p))
        table = Columns(board, f"spread-{t}", members, Column("point", names), *columns)
        return Page(
            say("scatter.heading", t=t),
            story,
            formulas=formulas,
            tables=lambda: [table.whole()],
            plots=lambda: _in_view(run, run.plots(t, *marks, bare=True)),
            stage="scatter",
            round=t,
        )

    yield from map(page, range(count) if board.detail == "cell" else [count - 1])


def _shrink_page(run: Sample, step: int) -> Page:
    board, say, num, t = run.board, run.board.say, run.board.num, step + 1
    event, mean = board.one("shrunk", step=t), board.one("mean", step=t).value
    points = [board.data.index[str(name)] for name in event.axes[0].keys]
    x, alpha, members = board.data.values, num.operand(board.options["alpha"]), run.members(step)

    def working(i: int) -> Formula:
        name, place = board.data.names[points[i]], num.vector(x[points[i]], True)
        rule = f"{name}′ = {name} + α(m − {name})"
        middle = row("(", series(", ", mean, num.operand, 6), ")")
        filled = row(f"{place} + {alpha} × (", middle, f" − {place})")
        return row(rule, comes_to(num, mean, filled, *event.value[i]))

    scattered = Column("scattered", lambda i: board.point_cell(points[i]))
    shrunk = Column("shrunk", event, working)
    table = Columns(board, event.id(), range(len(points)), scattered, shrunk)
    paths = [board.plane.place(np.array(ends)) for ends in zip(x[points], event.value, strict=True)]
    moves = Lines(f"shrink-{t}", paths, int(run.colors[step]), arrow=True)
    few = len(members) == len(points)
    story = say.together(
        say("scatter.all", c=board.options["representatives"]) if few else "",
        say("shrink.story", alpha=alpha),
    )
    means = [mean_working(num, "m", x[members])] if few else []
    return Page(
        say("shrink.heading", t=t),
        story,
        formulas=lambda: [*means, *map(working, range(len(points))[:2])][:2],
        tables=lambda: [table.whole()],
        plots=lambda: _in_view(run, run.plots(t, moves, _mean_mark(run, step))),
        stage="shrink",
        round=t,
    )


def _update_page(run: Sample, step: int, event: Event, matrix: Matrix) -> Page:
    board, say, t, a = run.board, run.board.say, step + 1, run.joins[step].firsts[0]
    others, closest = matrix.others(a), partial(run.closest, t, a)

    def dress(i: int, cell: Cell) -> Cell:
        new = replace(cell, cluster=int(run.colors[step]), strong=True)
        return replace(new, id=event.id(0, i), working=lambda: closest(others[i])[0])

    def plots() -> list[Plot]:
        return run.plots(t, Lines(f"gaps-{t}", [closest(c)[1] for c in others], style="dashed"))

    return Page(
        say("update.heading", t=t),
        say("update.story", merged=board.title(matrix.clusters[a])),
        formulas=lambda: [closest(c)[0] for c in others[:2]],
        tables=lambda: [matrix.updated(board, f"matrix-{t}", a, dress)],
        plots=plots,
        stage="merge",
        round=t,
    )
