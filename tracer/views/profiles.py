"""What the clusters are like: each one's means, column by column, in the data's own units."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from tracer.core.data import cluster_numbers
from tracer.core.paper import Floats
from tracer.pages import Cell, Lines, Mark, Page, Plot, Points, Scale, Table
from tracer.views.board import Board
from tracer.views.pictures.charts import color_key, scale_for, tops
from tracer.views.tabulate import Column, Columns

_MOST_CLUSTERS, _MOST_COLUMNS = 12, 30
_FEW = 12  # points, whose clusters can be read off the plane
_MOST_SKEW = 25  # of the columns' sizes, past which the smaller would be drawn flat


class Profiles:
    """Of the largest clusters and the first columns of numbers, as the user gave them."""

    def __init__(self, board: Board) -> None:
        self.board, self.data = board, board.record.problem.data
        self.numeric = [j for j, c in enumerate(self.data.columns) if c not in self.data.words]
        self.columns = self.numeric[:_MOST_COLUMNS]
        self.names = [self.data.columns[j] for j in self.columns]

    @property
    def in_plain_sight(self) -> bool:
        """Whether the result's own page, with the means in its table, says all there is to say."""
        data = self.data
        shapes = not data.by_hand and data.columns == ("x", "y")  # such as rings and moons
        plain = len(data.columns) < 2 or (len(data.columns) == 2 and (data.n <= _FEW or shapes))
        return plain and not self.board.record.problem.before

    @cached_property
    def sizes(self) -> dict[int, int]:
        labels = self.board.labels
        counts = np.bincount(labels.clip(0))
        return {cluster: int(counts[cluster]) for cluster in cluster_numbers(labels)}

    @cached_property
    def shown(self) -> list[int]:
        return sorted(sorted(self.sizes, key=lambda c: -self.sizes[c])[:_MOST_CLUSTERS])

    @cached_property
    def values(self) -> Floats:
        return self.data.values[:, self.columns]

    @cached_property
    def means(self) -> Floats:
        """A row for each cluster's number."""
        labels = self.board.labels.clip(0)
        sums = np.column_stack([np.bincount(labels, column) for column in self.values.T])
        return np.asarray(sums / np.bincount(labels).clip(1)[:, None])

    def mean_columns(self) -> list[Column]:
        """For rows that are clusters' numbers. Noise has no mean."""

        def column(j: int) -> Column:
            head = Cell(self.names[j], aside=self.board.say("profile.mean"))
            return Column(head, lambda cluster: self.means[cluster, j] if cluster > 0 else None)

        return [column(j) for j in range(len(self.names))]

    def table(self) -> Table:
        board, say, overall = self.board, self.board.say, self.values.mean(axis=0)

        def column(cluster: int) -> Column:
            size = say("profile.size", n=self.sizes[cluster])
            head = Cell(board.cluster(cluster), aside=size, cluster=cluster)
            return Column(head, self.means[cluster], num=board.num)  # each row has its own unit

        whole = Cell(say("profile.all"), aside=say("profile.size", n=self.data.n))
        columns = *map(column, self.shown), Column(whole, overall, num=board.num, muted=True)
        names = Column(Cell(say("columns.head.column")), self.names)
        return Columns(board, "profiles", range(len(self.names)), names, *columns).whole()

    @cached_property
    def alike(self) -> bool:
        """Whether the columns can share an axis."""
        sizes = np.abs(self.values).max(axis=0)
        return bool(sizes.max() <= _MOST_SKEW * sizes[sizes > 0].min(initial=np.inf))

    def plot(self) -> Plot:
        say, heights, overall = self.board.say, self.means[self.shown], self.values.mean(axis=0)
        if not self.alike:
            spreads = self.values.std(axis=0)
            heights, overall = (heights - overall) / np.where(spreads, spreads, 1), 0 * overall
        paths, colors = [tops(line) for line in heights], np.array(self.shown)
        whole = Lines("overall", [tops(overall)], style="dashed")
        marks: list[Mark] = [
            whole,
            Lines("profiles", paths, colors),
            Points("means", np.vstack(paths), colors.repeat(len(self.names))),
        ]
        x = Scale(-0.5, len(self.names) - 0.5, ticks=tuple(enumerate(self.names)))
        title = say("profile.mean" if self.alike else "profile.scores")
        key = color_key([self.board.cluster(cluster) for cluster in self.shown], colors)
        legend = [*key, (Lines("overall", [], style="dashed"), say("profile.all"))]
        return Plot(
            "profiles", x, scale_for(np.append(heights, overall), title), marks, legend=legend
        )

    def note(self) -> str:
        say, clusters, columns = self.board.say, len(self.sizes), len(self.numeric)
        return say.together(
            "" if self.alike else say("profile.unlike"),
            say("profile.largest", n=clusters, most=_MOST_CLUSTERS) * (clusters > _MOST_CLUSTERS),
            say("profile.first", n=columns, most=_MOST_COLUMNS) * (columns > _MOST_COLUMNS),
        )


def profile_pages(board: Board) -> Iterator[Page]:
    """None where the result's own page says it all."""
    profiles, say = Profiles(board), board.say
    if profiles.columns and not profiles.in_plain_sight and profiles.sizes:
        yield Page(
            say("profile.heading"),
            say("profile.story"),
            tables=lambda: [profiles.table()],
            plots=lambda: [profiles.plot()],
            note=profiles.note(),
            afterword=True,
        )
