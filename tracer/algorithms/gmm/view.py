"""The walkthrough of the Gaussian mixture."""

import itertools
from collections.abc import Iterator
from functools import cache, partial

import numpy as np

from tracer.algorithms.gmm.gaussians import Mixture
from tracer.algorithms.gmm.steps import fitted
from tracer.core.events import Event
from tracer.core.numerals import ABOUT, Numerals
from tracer.core.paper import Floats
from tracer.pages import Areas, Cell, Formula, Frac, Lines, Mark, Page, Root, Sup, Var, row
from tracer.views.board import Board
from tracer.views.families import soft
from tracer.views.families.shares import SoftRounds, decimal, weighted_sum
from tracer.views.pictures.outlines import compass
from tracer.views.tabulate import Column, Columns
from tracer.views.working import abridged, indexed, series, total

_CIRCLE = compass(72)
_BELL = np.linspace(-3.5, 3.5, 71)


def pages(board: Board) -> Iterator[Page]:
    run, say = MixtureRounds(board), board.say
    drawn = say("start.curves" if board.plane.line else "start.ellipses") if run.spreads else ""
    variance = board.num.given(board.arguments["variance"])
    given = board.options["start-weights"] or board.options["start-covariances"]
    weights = say.listing(map(board.num.short, run.weights[0]))
    key = "start.given_mixture" if given else "start.mixture"
    start = say.together(say(key, variance=variance, weights=weights), drawn)
    return soft.pages(run, say("goal", k=run.k), start)


def placing_working(board: Board, names: tuple[str, str], point: Floats, j: int) -> Formula:
    name = row(Var("γ"), f"({', '.join(names)})")
    return _posterior_working(board.num, fitted(board.result), name, point, j)


def _posterior_working(
    num: Numerals, mixture: Mixture, name: Formula, point: Floats, j: int
) -> Formula:
    """γ = π₁N₁ / (π₁N₁ + π₂N₂), with π the weights and N the densities."""
    logs, weights = mixture.log_densities(point[None])[0], mixture.weights

    def term(c: int) -> Formula:
        return row(num.operand(weights[c]), " × ", _density(num, logs[c]))

    ratio = Frac(term(j), series(" + ", range(len(weights)), term, 3))
    share = mixture.posteriors(point[None])[0][0, j]
    return row(name, " ≈ ", ratio, " ≈ ", Numerals(num.digits, True).fixed(share))


class MixtureRounds(SoftRounds):
    share, score = "posterior", "likelihood"

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.weights = [board.arguments["priors"], *(e.value for e in board.all("weight"))]
        kept = [np.asarray(event.value, dtype=float) for event in board.all("spread")]
        # With very many columns a trace keeps only the last covariances, in its result.
        self.spreads = [board.arguments["spreads"], *kept] if kept[0].size else []
        self._shapes = cache(self._outlines)
        if self.spreads:
            self._make_room()

    def mixture(self, stage: int) -> Mixture:
        return Mixture(self.weights[stage], self.path[stage], self.spreads[stage])

    def recomputed(self, stage: int) -> Floats:
        if not self.spreads:
            final = np.array([self.board.result["membership"][p] for p in self.board.data.names])
            return final if stage == self.last else np.zeros_like(final)
        return self.mixture(stage).posteriors(self.board.data.values)[0]

    def _make_room(self) -> None:
        """For the last mixture's outlines; on a number line, for the height of the curves."""
        plane = self.board.plane
        room = np.vstack([self._shapes(self.last, j)[-1] for j in range(self.k)])
        if plane.line:
            reach = plane.xy[:, 0].min() - 0.1 * plane.span, plane.xy[:, 0].max() + 0.1 * plane.span
            room[:, 0] = np.clip(room[:, 0], *reach)
        plane.make_room(np.vstack([room, self.places.reshape(-1, 2)]))

    def _drawn_spread(self, stage: int) -> Floats:
        basis = self.board.plane.basis
        return np.asarray(basis.T @ self.spreads[stage] @ basis)

    def _outlines(self, stage: int, j: int) -> list[Floats]:
        """Ellipses at one and two deviations; on a number line, the weighted bell curve."""
        spread, place = self._drawn_spread(stage)[j], self.places[stage, j]
        if not self.board.plane.line:
            spreads, directions = np.linalg.eigh(spread)
            root = directions * np.sqrt(np.maximum(spreads, 0)) @ directions.T
            return [place + _CIRCLE @ root * size for size in (1, 2)]
        peaks = [self.weights[s] / np.sqrt(self._drawn_spread(s)[:, 0, 0]) for s in (stage, -1)]
        # One scale for all rounds, set by the last; a collapsed spike is cut off at the top.
        sound = np.delete(peaks[1], np.array(self.board.result["collapsed"], int) - 1)
        top = 0.4 * (np.ptp(self.board.plane.xy[:, 0]) or 1)
        tallest = sound.max(initial=0) or peaks[1].max() or 1  # weights may be rounded to 0
        height = top * min(peaks[0][j] / tallest, 1.2)
        across = place[0] + _BELL * np.sqrt(spread[0, 0])
        return [np.column_stack([across, height * np.exp(-(_BELL**2) / 2)])]

    def under(self, stages: tuple[int, ...]) -> list[Mark]:
        if not self.spreads:
            return []
        shapes = [self._shapes(stage, j) for j, stage in enumerate(stages)]
        inner, outer = ([own[i] for own in shapes] for i in (0, -1))
        if self.board.plane.line:
            return [Areas("bells", inner, self.numbers), Lines("curves", inner, self.numbers)]
        return [
            Areas("outer", outer, self.numbers, fill=0.06, edge="dashed"),
            Areas("inner", inner, self.numbers, fill=0.1, edge="thin"),
        ]

    def remark(self, t: int) -> str:
        board, say = self.board, self.board.say
        collapsed = board.one("spread", round=t).facts["collapsed"]
        dead = (np.flatnonzero(self.weights[t] == 0) + 1).tolist()
        said = [
            say(key, n=len(which), clusters=say.listing(abridged(which, 8, board.group)))
            for key, which in (("collapsed", collapsed), ("dead", dead))
            if which
        ]
        return say.together(*said)

    def share_working(self, stage: int, i: int, j: int) -> list[Formula]:
        board, num = self.board, self.board.num
        point, x = board.data.names[i], board.data.values[i]
        name = row(Var("γ"), f"({point}, {self.names[stage][j]})")
        if not self.spreads:
            return [row(name, self.share_num.equals(self.shares(stage)[i, j]))]
        mixture = self.mixture(stage)
        lines = [_posterior_working(num, mixture, name, x, j)]
        if j + 1 not in (board.one("spread", round=stage).facts["collapsed"] if stage else ()):
            lines.insert(0, _density_working(num, mixture, point, x, j))
        return lines

    def update_table(self, t: int) -> Columns:
        known, columns = self.spreads or self.share_event(t - 1), self.board.data.columns
        weight, spread = self.board.one("weight", round=t), self.board.find("covariance", round=t)
        pairs = itertools.combinations_with_replacement(range(len(columns)), 2)

        def entry(spread: Event, e: int, a: int, b: int) -> Column:
            noise = np.abs(spread.value[:, e]) < 1e-14 * np.abs(spread.value).max(axis=1)
            variance = Cell("σ²", aside=columns[a] if len(columns) > 1 else "")
            return Column(
                variance if a == b else Cell("cov", aside=f"{columns[a]}, {columns[b]}"),
                np.where(noise, 0.0, spread.value[:, e]),
                lambda j: self._covariance_working(t, j, e, a, b),
                id=lambda j: spread.id(j, e),
            )

        return self.by_cluster(
            f"mixture-{t}",
            Column("weight", weight, partial(self._weight_working, t) if known else None),
            self.center_column("mean", t, partial(self._mean_working, t) if known else None),
            *([entry(spread, e, *pair) for e, pair in enumerate(pairs)] if spread else []),
        )

    def update_working(self, t: int, j: int) -> list[Formula]:
        lines = [self._weight_working(t, j), self._mean_working(t, j)]
        by_hand = self.board.find("covariance", round=t)
        return [*lines, self._covariance_working(t, j, 0, 0, 0)] if by_hand else lines

    def _weight_working(self, t: int, j: int) -> Formula:
        num, n = self.board.num, self.board.data.n
        gamma = self.shares(t - 1)[:, j]
        shares = series(" + ", gamma, partial(decimal, num), 6)
        terms = row("(", shares, f")/{n} ≈ {num.factor(gamma.sum())}/{n}")
        return row(indexed("π", j), " ≈ ", terms, num.equals(self.weights[t][j], after=ABOUT))

    def _over_size(self, t: int, j: int, above: Formula) -> Formula:
        size = self.shares(t - 1)[:, j].sum()
        return row(" ≈ (", above, f")/{self.board.num.factor(size)}") if size else ""

    def _mean_working(self, t: int, j: int) -> Formula:
        num, gamma = self.board.num, self.shares(t - 1)[:, j]
        above = weighted_sum(num, self.board.data.values, lambda i: decimal(num, gamma[i]))
        result = num.equals(*self.path[t][j], after=ABOUT)
        return row(indexed("μ", j), self._over_size(t, j, above), result)

    def _covariance_working(self, t: int, j: int, e: int, a: int, b: int) -> Formula:
        board, num, gamma = self.board, self.board.num, self.shares(t - 1)[:, j]
        x, mean, columns = board.data.values, self.path[t][j], board.data.columns

        def term(i: int) -> Formula:
            gaps = [f"({num.difference(x[i, c], mean[c])})" for c in (a, b)]
            return row(decimal(num, gamma[i]), " × ", gaps[0], Sup("2") if a == b else gaps[1])

        name = row("cov", f"({columns[a]}, {columns[b]})")
        if a == b:
            name = row(indexed("σ", j), Sup("2"), f"({columns[a]})" if len(columns) > 1 else "")
        value = board.one("covariance", round=t).value[j, e]
        above = series(" + ", range(len(x)), term, 3)
        return row(name, self._over_size(t, j, above), num.equals(value, after=ABOUT))

    def score_working(self, t: int) -> Formula:
        board, num = self.board, self.board.num
        rule = row("ln ", Var("L"), " = Σ ln(Σ", Var("π"), Var("N"), ")")
        if board.data.by_hand and self.spreads:
            rule = row(rule, " ≈ ", total(num, self.mixture(t).posteriors(board.data.values)[1], 6))
        return row(rule, num.equals(self.scores[t - 1]))


def _density(num: Numerals, log: float) -> Formula:
    """From its logarithm, to significant digits: only the ratios of densities count."""
    digits = num.digits + 2
    if abs(log) > 200:
        return row(Var("e"), Sup(Numerals(num.digits).short(log)))
    figures, _, power = f"{np.exp(log):.{digits}g}".partition("e")
    return row(figures, "·10", Sup(str(int(power)).replace("-", "−"))) if power else figures


def _density_working(num: Numerals, mixture: Mixture, name: str, x: Floats, j: int) -> Formula:
    """N = exp(−D²/2) / √((2π)^d |Σ|), where D is the Mahalanobis distance."""
    mean, spread = mixture.means[j], mixture.covariances[j]
    log, peak = mixture.log_densities(np.array([x, mean]))[:, j]
    opening, result = row(indexed("N", j), f"({name}) ≈ "), _density(num, log)
    if len(x) > 3 or abs(peak) > 200:
        return row(opening, result)
    if len(x) == 1:
        gap, variance = f"({num.difference(x[0], mean[0])})", num.factor(spread[0, 0])
        above = row("exp(−", gap, Sup("2"), f"/(2 × {variance}))")
        below = row(f"2π × {variance}")
    else:
        square, gaps = 2 * (peak - log), f"({name} − μ)"
        value = num.sign(square), num.operand(square)
        mahalanobis = row(gaps, Sup("T"), "Σ", Sup("−1"), gaps, *value)
        opening = row(mahalanobis, ",   ", opening)
        above = row(f"exp(−{num.factor(square)}/2)")
        determinant = Numerals(num.digits).factor(np.linalg.det(spread))
        below = row("(2π)", Sup(str(len(x))), f" × {determinant}")
    return row(opening, above, "/", Root(below), " ≈ ", result)
