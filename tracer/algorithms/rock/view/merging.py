"""ROCK's merges: the pairs ranked by goodness, and a merged cluster's links added up."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from tracer.algorithms.rock.goodness import exponent
from tracer.algorithms.rock.view.graph import edges
from tracer.core.paper import Ints
from tracer.pages import Formula, Frac, Page, Plot, Sup, Var, row
from tracer.views.board import Board
from tracer.views.families.hierarchy import Hierarchy, brief_page
from tracer.views.tabulate import Column, Columns
from tracer.views.working import comes_to

_MOST_PAIRS = 8


class Pair(NamedTuple):
    left: Sequence[int] | Ints
    right: Sequence[int] | Ints
    links: int
    goodness: float
    id: str = ""


def _working(board: Board, pair: Pair) -> Formula:
    power = exponent(board.options["theta"])
    raised, a, b = Sup(board.num.operand(power)), len(pair.left), len(pair.right)
    expected = row(str(a + b), raised, f" − {a}", raised, f" − {b}", raised)
    name = row(Var("g"), f"({board.label(pair.left)}, {board.label(pair.right)})")
    filled = Frac(str(pair.links), expected)
    return row(name, comes_to(board.num, [power], filled, pair.goodness))


def _rule(board: Board) -> Formula:
    num, theta = board.num, board.options["theta"]
    e, a, b = Sup(row("1 + 2", Var("f"))), Var("m"), Var("n")
    goodness = Frac("link", row("(", a, " + ", b, ")", e, " − ", a, e, " − ", b, e))
    f = row(Var("f"), " = ", Frac("1 − θ", "1 + θ"), num.equals((1 - theta) / (1 + theta)))
    return row(Var("g"), " = ", goodness, ",   ", f)


def _columns(board: Board, pair: Callable[[Any], Pair] = lambda row: row) -> list[Column]:
    """`pair` gives a row's."""
    return [
        Column("first", lambda r: board.title(pair(r).left)),
        Column("second", lambda r: board.title(pair(r).right)),
        Column("links", lambda r: pair(r).links),
        Column(
            "goodness",
            lambda r: pair(r).goodness,
            lambda r: _working(board, pair(r)),
            id=lambda r: pair(r).id,
        ),
    ]


def _best(run: Hierarchy, step: int) -> Pair:
    event, (left, right, _) = run.board.one("best", step=step + 1), run.joins[step]
    return Pair(left, right, event.facts["links"], event.value)


def _sentence(run: Hierarchy, step: int) -> str:
    board, pair = run.board, _best(run, step)
    a, b, tied = board.title(pair.left), board.title(pair.right), board.one("merge", step=step + 1)
    return board.say.together(
        board.say("merge.pair", a=a, b=b, g=board.num.short(pair.goodness)),
        board.say("merge.tie", n=len(tied.ties[()])) if tied.ties else "",
    )


def _plots(run: Hierarchy, done: int) -> list[Plot]:
    """The tree is left for the end: its heights are only the order of the merges."""
    return run.plots(done, edges(run.board))[:1]


def brief_pages(run: Hierarchy, steps: range) -> Iterator[Page]:
    board, best = run.board, partial(_best, run)
    table = Columns(board, "merges", steps, Column("step", lambda s: s + 1), *_columns(board, best))

    def page(step: int) -> Page:
        rule = [_rule(board)] if step == steps[0] else []
        return brief_page(table, step, run.joins[step], partial(_sentence, run)).but(
            formulas=lambda: [*rule, _working(board, best(step))],
            plots=partial(_plots, run, step + 1),
        )

    return map(page, steps)


def merge_pages(run: Hierarchy) -> Iterator[Page]:
    board, say = run.board, run.board.say
    if not run.joins:
        return
    links, start = board.one("links").value, board.one("goodness")
    pairs = {
        (j, i): Pair([j], [i], int(links[i, j]), start.value[i, j], start.id(i, j))
        for i, j in start.indices()
    }
    table = Columns(board, "goodness", [pairs[key] for key in sorted(pairs)], *_columns(board))
    yield Page(
        say("goodness.heading"),
        say("goodness.story"),
        formulas=[_rule(board), _working(board, pairs[min(pairs)])],
        tables=lambda: [table.whole()],
        plots=partial(_plots, run, 0),
        stage="merge",
    )
    for step, join in enumerate(run.joins):
        ranked = sorted(pairs, key=lambda key: ([*key] != join.firsts, -pairs[key].goodness, key))
        yield _merge_page(run, step, [pairs[key] for key in ranked])
        if board.find("cross", step=step + 1):
            yield _update_page(run, step, pairs)


def _merge_page(run: Hierarchy, step: int, ranked: list[Pair]) -> Page:
    board, t = run.board, step + 1
    table = Columns(board, f"ranking-{t}", ranked, *_columns(board), most=_MOST_PAIRS)
    return run.merge_page(step).but(
        narration=partial(_sentence, run, step),
        formulas=lambda: [_working(board, _best(run, step))],
        tables=lambda: [table.whole(0)],
        plots=partial(_plots, run, t),
    )


def _update_page(run: Hierarchy, step: int, pairs: dict[tuple[int, int], Pair]) -> Page:
    """Brings `pairs` up to date as well."""
    board, say, t, (a, b) = run.board, run.board.say, step + 1, run.joins[step].firsts
    cross, gain, merged = board.one("cross", step=t), board.one("gain", step=t), run.members(step)
    made, sums = [], []
    pairs.pop((a, b), None)
    for i, names in enumerate(cross.axes[1].keys):
        assert isinstance(names, tuple)
        other = [board.data.index[name] for name in names]
        keys = [(min(c, other[0]), max(c, other[0])) for c in (a, b)]
        parts = [pairs.pop(key).links if key in pairs else 0 for key in keys]
        pair = Pair(merged, other, int(cross.value[0, i]), gain.value[0, i], gain.id(0, i))
        made.append(pair)
        sums.append(f"{parts[0]} + {parts[1]}")
        if pair.links:
            pairs[keys[0]] = pair
    table = Columns(
        board,
        cross.id(),
        range(len(made)),
        Column("other", lambda i: board.title(made[i].right)),
        Column("parts", sums, muted=True),
        Column("links", lambda i: (cross, 0, i)),
        Column("goodness", lambda i: (gain, 0, i), lambda i: _working(board, made[i])),
    )
    best = sorted((pair for pair in made if pair.links), key=lambda pair: -pair.goodness)[:2]
    return Page(
        say("update.heading", t=t),
        say("update.story" if best else "update.none", merged=board.title(merged)),
        formulas=lambda: [_working(board, pair) for pair in best],
        tables=lambda: [table.whole()],
        plots=partial(_plots, run, t),
        stage="update",
        round=t,
    )
