"""The first page: the metric's definition, and the data as it sees them."""

from tracer.algorithms.distance.view.pair import profile_plot, strips
from tracer.measures.metrics import BINARY, Metric
from tracer.pages import Formula, Frac, Page, Plot, Root, Sub, Sup, Var, row
from tracer.views.board import Board
from tracer.views.common import data_page


def opening_page(board: Board) -> Page:
    name = board.metric.name
    page = data_page(board, board.say(f"idea.{name}")).but(formulas=[_definition(board.metric)])
    in_plane = board.metric.geometric or name == "cosine"
    return page if in_plane else page.but(plots=[_overview(board)])


def _definition(metric: Metric) -> Formula:
    x, y, w, s = (row(Var(letter), Sub("i")) for letter in "xyws")
    a, b, c, d, p, two = *map(Var, "abcdp"), Sup("2")
    weight = row(w, " ") if metric.weights is not None else ""
    square, gap = row("(", x, " − ", y, ")", two), row("|", x, " − ", y, "|")
    angle = Frac(row(Var("x"), " · ", Var("y")), row("|", Var("x"), "| |", Var("y"), "|"))
    centered = Frac(
        row(Var("x"), "′ · ", Var("y"), "′"), row("|", Var("x"), "′| |", Var("y"), "′|")
    )
    departure = Frac(row("(", Var("O"), " − ", Var("E"), ")", two), Var("E"))
    right: dict[str, Formula] = {
        "euclidean": Root(row("Σ ", weight, square)),
        "sqeuclidean": row("Σ ", weight, square),
        "seuclidean": Root(row("Σ ", Frac(square, row(s, two)))),
        "manhattan": row("Σ ", weight, gap),
        "chebyshev": row("max ", weight, gap),
        "minkowski": row("(Σ ", weight, gap, Sup(p), ")", Sup(row("1/", p))),
        "cosine": row("1 − cos θ = 1 − ", angle),
        "correlation": row("1 − ", Var("r"), " = 1 − ", centered),
        "spearman": row("1 − ", Var("ρ")),
        "chi-square": Root(row("Σ ", departure)),
        "matching": Frac(row(b, " + ", c), row(a, " + ", b, " + ", c, " + ", d)),
        "jaccard": Frac(row(b, " + ", c), row(a, " + ", b, " + ", c)),
        "hamming": row("Σ [", x, " ≠ ", y, "]"),
    }
    return row(d, "(", Var("x"), ", ", Var("y"), ") = ", right[metric.name])


def _overview(board: Board) -> Plot:
    """The first few points as their metric sees them."""
    few = range(min(board.data.n, 6))
    if board.metric.name in BINARY:
        return strips(board, few, board.data.values[few])
    if board.metric.name == "hamming":
        return strips(board, few)
    return profile_plot(board.data, few, board.data.values[: len(few)])
