"""DIANA by hand: the widest cluster, the splinter group's seed, and who follows it."""

from collections.abc import Iterator, Sequence

import numpy as np

from tracer.algorithms.diana.view.division import Division
from tracer.core.events import Event, Key
from tracer.core.paper import Floats
from tracer.pages import Cell, Formula, Lines, Page, Plot, Var, row
from tracer.views.board import Board
from tracer.views.spokes import spokes
from tracer.views.tabulate import Column, Columns
from tracer.views.working import averaged, comes_to, d_of, series


def split_sentence(run: Division, step: int) -> str:
    board, (left, right, height) = run.board, run.splits[step]
    a, b = board.title(left), board.title(right)
    return board.say("split.made", a=a, b=b, d=board.num.short(height))


def split_pages(run: Division) -> Iterator[Page]:
    board = run.board
    diameters = {
        key: (event, i)
        for event in board.all("diameter")
        for i, key in enumerate(event.axes[0].keys)
    }
    for step in range(len(run.splits)):
        yield _widest_page(run, step, diameters)
        if len(run.members(step)) > 2:  # a pair can fall apart in only one way
            seed = board.one("seed", step=step + 1)
            yield _seed_page(run, step, seed)
            movers = (e.value for e in board.all("mover") if e.at["step"] == step + 1)
            gone = [seed.value, *movers]
            for move in range(1, min(len(gone) + 1, len(run.members(step)) - 1)):
                yield _move_page(run, step, gone[:move])


def _widest_page(run: Division, step: int, cells: dict[Key, tuple[Event, int]]) -> Page:
    board, say, members = run.board, run.board.say, run.members(step)
    wide = [cluster for cluster in run.clusters(step) if len(cluster) > 1]
    table = Columns(
        board,
        f"diameters-{step}",
        wide,
        Column("cluster", board.title, cluster=lambda c: int(run.colors[c[0]])),
        Column("diameter", lambda c: cells[tuple(board.data.named(c))]),
    )
    height, block = run.splits[step].height, run.d[np.ix_(members, members)] - np.eye(len(members))
    ends = members[list(np.unravel_index(block.argmax(), block.shape))]
    name, choice = board.title(members), board.find("widest", step=step + 1)
    working = row(
        f"diam {board.in_formula(members)} = ",
        d_of(*board.data.named(ends)),
        board.num.equals(height),
    )
    line = Lines(f"diameter-{step}", [board.plane.xy[ends]], 0, [board.num.short(height)], "bold")
    pair = len(members) == 2
    story = say.together(
        "" if step else say("widest.meaning"),
        say("widest.chosen" if choice else "widest.only", cluster=name),
        say("tie") if choice and choice.ties else "",
        say("widest.pair") if pair else "",
    )
    return Page(
        say("widest.heading", t=step + 1),
        story,
        formulas=[working],
        tables=lambda: [table.whole([cluster[0] for cluster in wide].index(members[0]))],
        plots=lambda: run.plots(step + 1 if pair else step, line, lit=pair),
        stage="widest",
        round=step + 1,
        about=tuple(members.tolist()) if pair else (),
        decides=board.ids("widest", step=step + 1),
    )


def _working(
    board: Board, name: Formula, gaps: Floats, value: float, rule: str = "average"
) -> Formula:
    num = board.num
    if len(gaps) == 1:
        return row(name, num.equals(value))
    if rule == "nearest":
        listed = series(", ", gaps, num.short, 6)
        return row(name, num.short_sign(*gaps), "min(", listed, ")", num.equals(value))
    return row(name, averaged(num, gaps, value))


def _spokes(board: Board, key: str, p: int, others: Sequence[int], color: int = 0) -> Lines:
    return spokes(board, key, board.plane.xy[p], board.plane.xy[list(others)], color, straight=True)


def _seed_page(run: Division, step: int, seed: Event) -> Page:
    board, say, members = run.board, run.board.say, run.members(step).tolist()
    averages, names, p = board.one("average", step=step + 1), board.data.names, seed.value

    def working(i: int) -> Formula:
        gaps = np.delete(run.d[members[i], members], i)
        return _working(board, row(Var("a"), f"({names[members[i]]})"), gaps, averages.value[i])

    average = Column("average", averages, working, strong=lambda i: members[i] == p)
    point = Column("point", board.data.named(members))
    table = Columns(board, averages.id(), range(len(members)), point, average)
    lines = _spokes(board, seed.id(), p, [q for q in members if q != p])
    return Page(
        say("seed.heading", t=step + 1),
        say.together(say("seed.story", point=board.point(p)), say("tie") if seed.ties else ""),
        formulas=lambda: [working(members.index(p))],
        tables=lambda: [table.whole(members.index(p))],
        plots=lambda: run.plots(step, lines, board.plane.ring(p), splinter=[p]),
        stage="seed",
        round=step + 1,
        about=(p,),
        decides=[seed.id()],
    )


def _move_page(run: Division, step: int, splinter: list[int]) -> Page:
    board, say, rule = run.board, run.board.say, run.board.options["rule"]
    at = {"step": step + 1, "move": len(splinter)}
    old = [q for q in run.members(step).tolist() if q not in splinter]
    mover, gains = board.find("mover", **at), board.one("difference", **at).value
    p = mover.value if mover else old[int(np.argmax(gains))]
    table, last = _move_table(run, at, old, splinter, p), not mover or len(old) == 2

    def plots() -> list[Plot]:
        colors = [int(run.colors[part[0]]) for part in run.splits[step][:2]]
        marks = (
            _spokes(board, f"leave-{at}", p, splinter, colors[0]),
            _spokes(board, f"stay-{at}", p, [q for q in old if q != p], colors[1]),
            board.plane.ring(p),
        )
        if last:
            return run.plots(step + 1, *marks, lit=True)
        return run.plots(step, *marks, splinter=[*splinter, p])

    story = say.together(
        say(f"move.{rule}") if not step and len(splinter) == 1 else "",
        say(f"move.goes_{rule}", point=board.point(p)) if mover else say(f"move.none_{rule}"),
        say("tie") if mover and mover.ties else "",
        say("move.alone") if mover and last else "",
        split_sentence(run, step) if last else "",
    )
    return Page(
        say("move.heading", t=step + 1, move=at["move"]),
        story,
        formulas=lambda: [c.working(old.index(p)) for c in table.columns if c.working],
        tables=lambda: [table.whole(old.index(p))],
        plots=plots,
        stage="split" if last else "move",
        round=step + 1,
        about=tuple(old) if last else (p,),
        decides=board.ids("moves", "mover", **at),
    )


def _move_table(
    run: Division, at: dict[str, int], old: list[int], splinter: list[int], p: int
) -> Columns:
    board = run.board
    stay, leave, gains = (board.one(name, **at) for name in ("stay", "leave", "difference"))
    names, rule = board.data.named(old), board.options["rule"]

    def to_group(letter: str, event: Event, group: list[int]) -> Column:
        def working(i: int) -> Formula:
            gaps = run.d[old[i], [q for q in group if q != old[i]]]
            return _working(board, row(Var(letter), f"({names[i]})"), gaps, event.value[i], rule)

        return Column(Cell(letter), event, working)

    def difference(i: int) -> Formula:
        a, b = stay.value[i], leave.value[i]
        worked = comes_to(board.num, [a, b], board.num.difference(a, b), gains.value[i])
        return row(Var("a"), " − ", Var("b"), worked)

    return Columns(
        board,
        gains.id(),
        range(len(old)),
        Column("point", names),
        to_group("a", stay, old),
        to_group("b", leave, splinter),
        Column(Cell("a − b"), gains, difference, strong=lambda i: old[i] == p),
        title=board.say("move.title", group=board.braced(sorted(splinter))),
    )
