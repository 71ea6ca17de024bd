"""What the pages of every family of metrics need to know of a pair."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from tracer.core.data import Data
from tracer.core.events import Event
from tracer.core.paper import Floats
from tracer.pages import Areas, Formula, Lines, Plot, Points, Scale, Texts, row
from tracer.views.board import Board
from tracer.views.pictures.charts import box, categories, color_key, tops
from tracer.views.working import comes_to, d_of

MOST_PLACES = 20


class Pair:
    def __init__(self, board: Board, i: int, j: int) -> None:
        self.board, self.i, self.j = board, i, j
        self.names = board.data.names[i], board.data.names[j]
        self.a, self.b = board.data.values[[i, j]]
        self.facts = {"a": board.point(i), "b": board.point(j)}
        self.d = float(distances(board)[i][j])
        self.symbol = d_of(*self.names)
        metric = board.say(f"metrics.name.{board.metric.name}")
        self.heading = board.say("pair.heading", metric=metric, **self.facts)

    def find(self, name: str) -> Event | None:
        return self.board.find(name, point=self.names[0], other=self.names[1])

    def one(self, name: str) -> Event:
        return self.board.one(name, point=self.names[0], other=self.names[1])

    def complement(self) -> Formula:
        """d = 1 − s."""
        num, s = self.board.num, self.one("similarity").value
        return row(self.symbol, comes_to(num, [s], f"1 − {num.term(s)}", self.d))


def distances(board: Board) -> Sequence[Sequence[float]]:
    matrix: Sequence[Sequence[float]] = board.result.get("distances", board.result["matrix"])
    return matrix


def written(board: Board, i: int, j: int) -> str:
    """A value of the data, as the word that it was if it was one."""
    value, words = board.data.values[i, j], board.data.words.get(board.data.columns[j])
    return words[int(value)] if words else board.num.given(value)


def strips(board: Board, points: Sequence[int], kinds: ArrayLike = 0) -> Plot:
    """Points as rows of boxes, one above another. `kinds` colours each column, or each box."""
    data, count = board.data, min(len(board.data.columns), MOST_PLACES)
    spots = [(j, y, i) for y, i in enumerate(reversed(points)) for j in range(count)]
    boxes = [box(j - 0.45, j + 0.45, y - 0.42, y + 0.42) for j, y, _ in spots]
    colors = np.broadcast_to(kinds, (len(points), len(data.columns)))[::-1, :count].ravel()
    labels = [written(board, i, j) for j, _, i in spots]
    marks = [Areas("places", boxes, colors.astype(int), labels, 0.22, "thin")]
    margin = max(count * 0.3 - len(points), 0) / 2
    down = categories(data.named(reversed(points)))
    down = Scale(down.low - margin, down.high + margin, ticks=down.ticks)
    title = board.say("first_columns", n=count) if count < len(data.columns) else ""
    return Plot("places", categories(data.columns[:count]), down, marks, True, title)


def profile_plot(data: Data, points: Sequence[int], values: Floats, title: str = "") -> Plot:
    """Each point as a line across the columns."""
    values = values[:, :200]
    paths, colors = [tops(values[k]) for k in range(len(points))], np.arange(len(points)) + 1
    marks: list[Lines | Points | Texts] = [Lines("profiles", paths, colors)]
    if values.shape[1] <= MOST_PLACES:
        marks.append(Points("values", np.vstack(paths), np.repeat(colors, values.shape[1])))
    low, high = float(values.min()), float(values.max())
    margin = 0.12 * (high - low) or 1
    legend = color_key(data.named(points))
    x, y = categories(data.columns[:200]), Scale(low - margin, high + margin, title)
    return Plot("profiles", x, y, marks, legend=legend)
