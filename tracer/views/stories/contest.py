"""Clusters that compete for the point round after round, by distance or by its share in them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from tracer.core import paper
from tracer.core.numerals import Numerals
from tracer.core.paper import Floats, Ints
from tracer.pages import Cell, Formula, Page, Plot, Table
from tracer.views.families.centers import center_marks
from tracer.views.stories.story import STEP_PAGES, STORY_ROWS, Story, ends
from tracer.views.tabulate import Column, Columns

_MOST_COLUMNS = 4


@dataclass
class Ranking:
    """One round, as the point saw it."""

    round: int  # 0 for a last pass after the rounds
    scores: Floats  # one for each cluster
    winner: int
    tied: bool
    centers: Floats
    labels: Ints | None = None  # of all the points, kept only where the winner is new
    reason: str = ""  # where the scores do not explain the winner


@dataclass
class Contest:
    story: Story
    rankings: Sequence[Ranking]
    measure: str  # center, medoid, membership or posterior: names the sentences
    sign: int = 1  # −1 where the greatest score wins

    def leaders(self, ranking: Ranking) -> Ints:
        """The winner and, unless it stands alone, its closest rival."""
        ranked = np.argsort(self.sign * ranking.scores, kind="stable") + 1
        return np.append(ranking.winner, ranked[ranked != ranking.winner][:1])

    def num(self, ranking: Ranking) -> Numerals:
        """Fine enough to tell the leaders apart."""
        return self.story.apart(*ranking.scores[self.leaders(ranking)[[0, -1]] - 1])

    def verdict(self, ranking: Ranking) -> str:
        story, (winner, *rivals) = self.story, self.leaders(ranking)
        if ranking.reason or not rivals:
            return ranking.reason or story.tell("contest.only")
        own, next_best = (float(ranking.scores[j - 1]) for j in (winner, rivals[0]))
        num, clear = self.num(ranking), paper.less(self.sign * own, self.sign * next_best)
        key = f"{self.measure}.{'tie' if ranking.tied else 'wins'}"
        return story.tell(
            key if clear or ranking.tied else "contest.close",
            winner=story.cluster(winner),
            rival=story.cluster(rivals[0]),
            own=num.short(own),
            next=num.short(next_best),
            margin=num.short(abs(float(paper.minus(next_best, own)))),
        )

    def plot(self, ranking: Ranking, places: Floats, names: Sequence[str]) -> Plot:
        """The centres, with lines from the point to the two that lead."""
        story, leaders = self.story, self.leaders(ranking)
        marks = story.spokes(places[leaders - 1], leaders), center_marks(story.plane, places, names)
        return story.picture(*marks, labels=ranking.labels)

    def pages(
        self,
        draw: Callable[[Ranking], Plot],
        work: Callable[[Ranking], Sequence[Formula]],
        note: str = "",
    ) -> Iterator[Page]:
        """The answer, then the first round and those in which the point changed sides."""
        story, rankings = self.story, self.rankings
        last = replace(rankings[-1], labels=story.labels)
        yield story.answer(self.verdict(last), [draw(last)], *work(last), note=note)
        if len(rankings) == 1:
            return
        turns = [i for i, ranking in enumerate(rankings) if ranking.labels is not None]
        told = [turns[i] for i in ends(len(turns), STEP_PAGES)]
        rest = (i for i in ends(len(rankings), STORY_ROWS) if i not in told)
        rows = sorted([*told, *sorted(rest, key=lambda i: i != len(rankings) - 1)][:STORY_ROWS])
        table = self._table(rows)
        for i in told:
            ranking, final = rankings[i], i == len(rankings) - 1
            said = [self._turn(i), "" if final else self.verdict(ranking)]
            said.append(story.tell("contest.stays") if i == told[-1] and not final else "")
            yield story.page(
                story.tell("contest.heading"),
                story.say.together(*said),
                [draw(ranking)],
                *(() if final else work(ranking)),
                table=replace(table, focus=rows.index(i)),
                round=ranking.round,
            )

    def _turn(self, i: int) -> str:
        story, ranking = self.story, self.rankings[i]
        key = "first" if not i else "moves" if ranking.round else "moves_last"
        old, new = (story.cluster(b.winner) for b in (self.rankings[i - 1], ranking))
        return story.tell(f"contest.{key}", round=ranking.round, old=old, new=new)

    def _table(self, rows: Sequence[int]) -> Table:
        story, rankings = self.story, [self.rankings[i] for i in rows]
        pairs = [self.leaders(ranking).tolist() for ranking in reversed(rankings)]
        ranked = [*pairs[0], *(pair[0] for pair in pairs), *(pair[-1] for pair in pairs)]
        k = len(rankings[0].scores)
        every = range(1, k + 1) if k <= _MOST_COLUMNS else list(dict.fromkeys(ranked))
        columns = sorted(every[:_MOST_COLUMNS])

        def score(j: int, ranking: Ranking) -> Cell:
            value, won = ranking.scores[j - 1], j == ranking.winner
            return story.number_cell(value, num=self.num(ranking), strong=won)

        title = story.tell(f"{self.measure}.title")
        table = Columns(
            story,
            "rounds",
            rankings,
            Column("round", lambda ranking: ranking.round or story.titled("end")[0]),
            *(Column(Cell(story.cluster(j), cluster=j), partial(score, j)) for j in columns),
            Column(story.titled("goes")[0], lambda ranking: story.group_cell(ranking.winner)),
            title=story.tell("contest.some", title=title, k=k) if len(columns) < k else title,
        )
        return replace(table.whole(), left_out=len(self.rankings) - len(rows))


def enter(rankings: list[Ranking], ranking: Ranking, labels: Ints) -> None:
    """Only a round with a new winner can get a page, so only it keeps everybody's cluster."""
    if not rankings or rankings[-1].winner != ranking.winner:
        ranking.labels = labels.copy()
    rankings.append(ranking)
