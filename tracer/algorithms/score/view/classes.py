"""The external indices worked out: the table, the pairs, and the entropies."""

import re
from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from tracer.algorithms.score.view.scene import cluster_name, fault, index_working, values_table
from tracer.core.paper import Ints
from tracer.measures.indices.grouping import Grouping
from tracer.measures.score import has_features
from tracer.pages import Cell, Formula, Frac, Page, Root, Table, Var, row
from tracer.views.board import Board
from tracer.views.contingency import both_plots, contingency_table, corner_note, make_up_plot
from tracer.views.tables import count_cell
from tracer.views.working import comes_to, series

_MOST_TERMS = 6


def class_pages(board: Board, clusters: Grouping) -> Iterator[Page]:
    say, event = board.say, board.one("contingency")
    name = partial(cluster_name, board, clusters)

    def title(i: int) -> Cell:
        number = int(event.facts["rows"][i])
        return Cell(name(number), cluster=number)

    table, bars, corner = contingency_table(board, title), [make_up_plot(board)], corner_note(board)
    plots = both_plots(board, clusters.labels, name) if has_features(board.data) else bars
    counts, n, purest = np.asarray(event.value), board.data.n, event.facts["purest"]
    above = str(purest) if corner else series(" + ", counts.max(axis=1), str)
    purity = row(
        say("index.purity"), " = ", Frac(above, str(n)), board.num.equals(board.one("purity").value)
    )
    yield Page(
        say("truth.heading"),
        say("tell.contingency"),
        formulas=[purity],
        tables=[table],
        plots=plots,
        stage="classes",
        note=corner,
    )

    working = _pair_working(board, whole=not corner)
    square = _pair_table(board, working)
    for two in ("ab", "cd"):
        yield Page(
            say("heading.pairs"),
            say(f"tell.pairs_{two}"),
            formulas=[working[letter] for letter in two],
            tables=[table, square],
            stage="classes",
        )
    yield from _steps(board, "pairs", _over_pairs(board), square)
    yield from _steps(board, "nmi", _information(board, whole=not corner), table)


def _rule(text: str) -> Formula:
    """With its letters in italics."""
    return tuple(Var(p) if i % 2 else p for i, p in enumerate(re.split("([a-dEHI])", text)) if p)


def _over(above: str, below: str) -> Formula:
    return Frac(_rule(above), _rule(below))


def _steps(board: Board, key: str, working: Mapping[str, Formula], source: Table) -> Iterator[Page]:
    """A page for each quantity or, with less detail, for every two or three."""
    say, names = board.say, list(working)
    size = 1 if board.detail == "cell" else {"pairs": 2, "nmi": 3}[key]
    for first in range(0, len(names), size):
        these = names[first : first + size]
        yield Page(
            say(f"heading.{key}_indices"),
            say.together(*(say(f"tell.{name}") for name in these), fault(board, *these)),
            formulas=[working[name] for name in these],
            tables=[source, values_table(board, f"{key} values", working, first + len(these) - 1)],
            stage="classes",
        )


def _pair_working(board: Board, whole: bool) -> dict[str, Formula]:
    event, n = board.one("contingency"), board.data.n
    a, b, c, d = (int(count) for count in board.one("pairs").value)

    def choose(counts: Ints, rest: str = "") -> Formula:
        """Nothing where the table is cut, or where no group holds a pair."""
        several = counts[counts > 1]
        if not (whole and several.size):
            return ""
        return row(series(" + ", several, lambda m: f"C({m}, 2)", _MOST_TERMS), _rule(rest), " = ")

    sizes, class_sizes = (np.asarray(event.facts[key]) for key in ("sizes", "class_sizes"))
    return {
        "a": row(Var("a"), " = ", choose(np.ravel(event.value)), str(a)),
        "b": row(Var("b"), " = ", choose(sizes, " − a"), f"{a + b} − {a} = {b}"),
        "c": row(Var("c"), " = ", choose(class_sizes, " − a"), f"{a + c} − {a} = {c}"),
        "d": _rule(f"d = C({n}, 2) − a − b − c = {a + b + c + d} − {a} − {b} − {c} = {d}"),
    }


def _pair_table(board: Board, working: Mapping[str, Formula]) -> Table:
    event = board.one("pairs")

    def cell(i: int, name: str) -> Cell:
        aside, id = f"({name})", event.id(i)
        return count_cell(event.value[i], aside=aside, id=id, working=lambda: working[name])

    a, b, c, d = map(cell, range(4), "abcd")
    same, other = board.heads("same_cluster", "other_cluster")
    head = board.heads("pairs", "same_class", "other_class")
    return Table("pairs", head, [[same, a, b], [other, c, d]])


def _over_pairs(board: Board) -> dict[str, Formula]:
    num, expected = board.num, board.one("expected").value
    a, b, c, d = (int(count) for count in board.one("pairs").value)
    e, every = num.operand(expected), "a + b + c + d"
    chance = _over("(a + b)(a + c)", every), " = ", Frac(f"{a + b} × {a + c}", str(a + b + c + d))
    worked, adjusted = partial(index_working, board), _over("a − E", "a + (b + c)/2 − E")
    return {
        "rand": worked("rand", _over("a + d", every), f"{a} + {d}", str(a + b + c + d)),
        "jaccard": worked("jaccard", _over("a", "a + b + c"), str(a), f"{a} + {b} + {c}"),
        "expected": row(Var("E"), " = ", *chance, num.equals(expected)),
        "ari": worked("ari", adjusted, f"{a} − {e}", f"{a} + ({b} + {c})/2 − {e}", expected),
        "fmi": worked(
            "fmi", Frac(Var("a"), Root(_rule("(a + b)(a + c)"))), str(a), Root(f"{a + b} × {a + c}")
        ),
        "f": worked("f", _over("2a", "2a + b + c"), f"2 × {a}", f"2 × {a} + {b} + {c}"),
    }


def _information(board: Board, whole: bool) -> dict[str, Formula]:
    event, num, n = board.one("contingency"), board.num, board.data.n

    def entropy(name: str, of: str, counts: Ints) -> Formula:
        def term(m: int) -> Formula:
            return row(Frac(str(m), str(n)), " log₂ ", Frac(str(m), str(n)))

        terms = row(" = −(", series(" + ", counts[counts > 0], term, 4), ")") if whole else ""
        return row(Var("H"), f"({of})", terms, num.equals(board.one(name).value))

    names = ("cluster_entropy", "class_entropy", "joint_entropy", "information")
    c, t, joint, shared = (board.one(name).value for name in names)
    both, rule = f"{num.operand(c)} + {num.operand(t)}", _over("2I", "H(C) + H(T)")
    return {
        names[0]: entropy(names[0], "C", np.asarray(event.facts["sizes"])),
        names[1]: entropy(names[1], "T", np.asarray(event.facts["class_sizes"])),
        names[2]: entropy(names[2], "C, T", np.ravel(event.value)),
        "information": row(
            Var("I"),
            _rule(" = H(C) + H(T) − H(C, T)"),
            comes_to(num, [c, t, joint], f"{both} − {num.operand(joint)}", shared),
        ),
        "nmi": index_working(board, "nmi", rule, f"2 × {num.operand(shared)}", both, c, t, shared),
    }
