"""The picture that any events make: the clusters so far, the centres, and the point in hand."""

from collections.abc import Iterator, Sequence

import numpy as np

from tracer.core.data import UNASSIGNED, cluster_numbers
from tracer.core.events import Event, Shape
from tracer.core.paper import Floats, Ints
from tracer.pages import Areas, Centers, Lines, Mark, Plot
from tracer.views.board import Board
from tracer.views.pictures.outlines import hull
from tracer.views.spokes import distance_path

_MOST_SPOKES = 6
_MOST_HULLS = 30


class Scene:
    def __init__(self, board: Board) -> None:
        self.board, self.plane, self.index = board, board.plane, board.data.index
        self.labels: Ints = np.full(board.data.n, UNASSIGNED)
        self.centers: dict[int, Floats] = {}
        if places := [place for event in board.events for _, place in self._centers(event)]:
            self.plane.make_room(np.array(places))

    def take(self, event: Event) -> None:
        self.centers |= self._centers(event)
        if event.shape == Shape.CLUSTER:
            for index in event.indices():
                if (name := event.address(index).get("point")) in self.index:
                    self.labels[self.index[str(name)]] = event.cell(index)
        elif event.shape == Shape.GROUPS and not event.axes:
            self._group([np.asarray(group, dtype=int) for group in event.value])

    def _group(self, groups: Sequence[Ints]) -> None:
        """Sets that hold every point are a clustering; any others are merged."""
        if sum(map(len, groups)) == len(self.labels):
            for number, members in enumerate(groups, 1):
                self.labels[members] = number
        elif groups:
            members = np.concatenate(groups)
            new = int(self.labels.max()) + 1
            self.labels[members] = min(cluster_numbers(self.labels[members]), default=max(new, 1))

    def _centers(self, event: Event) -> Iterator[tuple[int, Floats]]:
        """A vector in the data's space, addressed by a cluster's number, is its centre."""
        for index in event.indices() if event.shape == Shape.VECTOR else ():
            at, vector = event.address(index), event.cell(index)
            number = at.get("center", at.get("cluster"))
            if isinstance(number, int) and len(vector) == len(self.board.data.columns):
                yield number, self.plane.place(vector)

    def subject(self, event: Event) -> int | None:
        """The point that the event is about."""
        return self.index.get(str(event.at["point"])) if "point" in event.at else None

    def others(self, event: Event) -> list[int]:
        """The points for each of which it holds one number."""
        if event.shape != Shape.NUMBER or len(event.axes) != 1:
            return []
        keys = event.axes[0].keys
        return [self.index[str(key)] for key in keys] if all(k in self.index for k in keys) else []

    def plot(self, step: Sequence[Event]) -> Plot:
        point = self.subject(step[0])
        ringed, spokes = [] if point is None else [point], []
        for event in step:
            if point is not None and (others := self.others(event)):
                spokes = [self._spokes(event, point, others)]
            elif event.shape in (Shape.POINT, Shape.MEMBERS) and not event.axes:
                ringed += np.ravel(event.value).tolist()[:_MOST_SPOKES]
        rings = [self.plane.ring(*dict.fromkeys(ringed))] if ringed else []
        return self.plane.plot(*self._marks(self.labels, spokes), *rings)

    def final(self) -> Plot:
        return self.plane.plot(*self._marks(self.board.labels, []))

    def _spokes(self, event: Event, point: int, others: Sequence[int]) -> Lines:
        board, xy = self.board, self.plane.xy
        least = [j for j in np.argsort(event.value, kind="stable") if others[j] != point]
        least = least[:_MOST_SPOKES]
        paths = [distance_path(self.plane, board.metric, xy[point], xy[others[j]]) for j in least]
        texts = [board.num.short(event.value[j]) for j in least] if self.plane.labels else []
        clusters = self.labels[[others[j] for j in least]]
        return Lines(f"spokes-{point}", paths, clusters, texts, "dashed")

    def _marks(self, labels: Ints, over: Sequence[Mark]) -> list[Mark]:
        plane, numbers, marks = self.plane, cluster_numbers(labels), list(over)
        if self.centers:
            own = np.array(list(self.centers))
            names = [plane.say.center(j) for j in own] if len(own) <= 12 else []
            marks.append(Centers("centers", np.array(list(self.centers.values())), own, names))
        hulls = [
            Areas(f"hull-{j}", [hull(plane, plane.xy[labels == j])], j)
            for j in (numbers if len(numbers) <= _MOST_HULLS else ())
        ]
        return [*hulls, *plane.layered(marks, plane.points(labels))]
