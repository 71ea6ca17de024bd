"""A given matrix against the four axioms of a distance."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tracer.algorithms.distance.axioms import AXIOMS, sides
from tracer.algorithms.distance.view.matrices import answers, heat
from tracer.core import paper
from tracer.core.paper import Floats
from tracer.pages import Areas, Cell, Formula, Page, Plot, Scale, Table, plain, row
from tracer.views.board import Board
from tracer.views.pictures.charts import box
from tracer.views.tables import array_table
from tracer.views.working import d_of

_RULES: dict[str, Formula] = {
    "nonnegative": row(d_of("x", "y"), " ≥ 0"),
    "identity": row(d_of("x", "y"), " = 0 ⇔ x = y"),
    "symmetric": row(d_of("x", "y"), " = ", d_of("y", "x")),
    "triangle": row(d_of("x", "z"), " ≤ ", d_of("x", "y"), " + ", d_of("y", "z")),
}


def pages(board: Board) -> Iterator[Page]:
    say, names = board.say, board.data.names
    d = np.asarray(board.result["matrix"], dtype=float)
    plot = heat(board, d)
    if board.options["similarity"]:
        given = array_table(
            board, "similarities", "s", (names, names), paper.minus(1, d[:60, :60])
        ).whole()
        halved = np.array_equal(d, d.T) and not d.diagonal().any()
        tables = [given, answers(board, "distance", d) if halved else _matrix(board, d)]
        yield Page(
            say("matrix.similarities"), say("matrix.complement"), tables=tables, stage="matrix"
        )
    opening = say.together(say("data.matrix", n=len(d)), say("audit.goal"))
    yield Page(
        say("pairs.heading"), opening, tables=[_matrix(board, d)], plots=[plot], stage="matrix"
    )
    for axiom in AXIOMS:
        event = board.one(axiom)
        if board.detail == "cell" or not event.value or axiom == "triangle":
            yield _axiom_page(board, d, axiom, plot).but(continues=True)
    rows = [[Cell(say(f"event.{a}")), Cell(plain(_RULES[a])), _verdict(board, a)] for a in AXIOMS]
    table = Table("axioms", board.heads("axiom", "rule", "holds"), rows)
    verdicts = board.result["axioms"].values()
    key = "broken" if False in verdicts else "unsure" if None in verdicts else "sound"
    yield Page(
        say("result.heading"), say(f"audit.{key}"), tables=[table], plots=[plot], stage="axioms"
    )


def _verdict(board: Board, axiom: str) -> Cell:
    holds = board.result["axioms"][axiom]
    word = "audit.not_found" if holds is None else "word.yes" if holds else "word.no"
    broken, id = holds is False, board.one(axiom).id()
    return Cell(board.say(word), cluster=2 if broken else 0, strong=broken, id=id)


def _matrix(board: Board, d: Floats, *cells: tuple[int, int]) -> Table:
    """The whole square, with those cells picked out."""
    table = array_table(board, "given", "", (board.data.names, board.data.names), d).whole()
    picked = {place: 2 if k else 1 for k, place in enumerate(cells)}
    rows = [
        [
            replace(c, strong=True, lit=True, cluster=picked[i, j]) if (i, j) in picked else c
            for j, c in enumerate(line, -1)
        ]
        for i, line in enumerate(table.rows)
    ]
    return replace(table, rows=rows)


def _axiom_page(board: Board, d: Floats, axiom: str, plot: Plot) -> Page:
    say, given, event = board.say, board.num.given, board.one(axiom)
    witness, lines, cells = event.facts["witness"], [_RULES[axiom]], []
    names, note = [board.point(i) for i in witness], ""
    key = f"audit.{axiom}_{'holds' if event.value else 'fails'}"

    def entry(i: int, j: int) -> Formula:
        return d_of(*board.data.named([i, j]))

    if len(witness) == 3:
        (i, by, j), (direct, detour) = witness, sides(d, witness)
        cells = [(i, j), (i, by), (by, j)]
        sign = "=" if paper.equal(direct, detour) else "<" if event.value else ">"
        legs = f" = {given(d[i, by])} + {board.num.term(d[by, j])} = {given(detour)}"
        lines.append(
            row(entry(i, j), f" = {given(direct)} {sign} ", entry(i, by), " + ", entry(by, j), legs)
        )
        plot = _sticks(board, d, witness) if d.min() >= 0 and direct + detour else plot
        if (ways := event.facts["ways"]) < len(d):
            note, key = say("audit.partly", n=ways), "audit.triangle_unsure" if event.value else key
    elif witness:
        i, j = witness
        cells = [(i, j), (j, i)] if axiom == "symmetric" else [(i, j)]
        lines += [row(entry(*cell), f" = {given(d[cell])}") for cell in cells]
        key += "_own" if axiom == "identity" and i == j else ""
    elif axiom == "triangle":
        key = "audit.no_triples"
    return Page(
        say(f"event.{axiom}"),
        say(key, **dict(zip("abc", names, strict=False))),
        formulas=lines,
        tables=[_matrix(board, d, *cells)],
        plots=[plot],
        stage="axioms",
        note=note,
    )


def _sticks(board: Board, d: Floats, triple: list[int]) -> Plot:
    """The direct way, laid beside the two legs of the detour."""
    (i, by, j), (direct, detour) = triple, sides(d, triple)
    boxes = [
        box(0, direct, 0.7, 1.3),
        box(0, d[i, by], -0.3, 0.3),
        box(d[i, by], detour, -0.3, 0.3),
    ]
    labels = [
        "{} → {}\n".format(*board.data.named(leg)) + board.num.given(d[leg])
        for leg in ((i, j), (i, by), (by, j))
    ]
    marks = [Areas("ways", boxes, np.array([1, 2, 2]), labels, 0.25, "solid")]
    ticks = ((1.0, board.say("audit.direct")), (0.0, board.say("audit.detour")))
    x = Scale(0, 1.05 * max(direct, detour), board.say("event.distance"))
    return Plot("ways", x, Scale(-0.6, 1.6, ticks=ticks), marks)
