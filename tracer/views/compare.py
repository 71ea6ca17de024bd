"""Runs side by side. Each run's pictures come from its own pages, whatever its algorithm."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from tracer.core.data import NOISE, cluster_numbers
from tracer.locales import Voice
from tracer.measures.indices.verdict import EXTERNAL, INTERNAL, best
from tracer.pages import Cell, Page, Plot, Table, Walkthrough
from tracer.problem.common import FETCHING, SHOWING_BY_NAME
from tracer.trace.scoring import Scored
from tracer.views.board import Board, sample
from tracer.views.indices import MOST_PLOTS, index_cell, index_name, panel, recital, why_undefined
from tracer.views.membership import membership
from tracer.views.tables import count_cell
from tracer.views.tabulate import Column, Columns
from tracer.views.walkthrough import example_about, option_wording, part_pages, walkthrough

_MOST_FRAMES = 16  # of one run, unless --detail asks for more
_UNSAID = {*FETCHING, *SHOWING_BY_NAME, "truth", "digits"}
_STARTS = {"init", "groups", "seed", "restarts"}


class Rival(NamedTuple):
    scored: Scored
    name: str
    walkthrough: str


class _ShownRun:
    """A run's place in the comparison."""

    def __init__(self, number: int, rival: Rival, rivals: Sequence[Rival]) -> None:
        self.number, self.rival, self.scored = number, rival, rival.scored
        self.record, self.problem = rival.scored.record, rival.scored.record.problem
        self.board = Board(self.record)
        self.board.detail = self.board.detail if self.problem.options["detail"] else "round"
        self.label = f"({number}) {self.problem.options['title'] or self._described(rivals)}"
        labels = self.scored.labels
        self.noise = int(np.sum(labels == NOISE))
        self.count = len(cluster_numbers(labels))

    def _described(self, rivals: Sequence[Rival]) -> str:
        """Its algorithm, its main options, and those in which it differs from a rival."""
        board, problem = self.board, self.problem
        others = [rival.scored.record.problem for rival in rivals]
        kin = [o for o in others if o.algorithm.name == problem.algorithm.name]
        prepared = {part.name for part in problem.before}

        def tells(name: str, value: Any) -> bool:
            rest = others if name in prepared else kin
            differs = any(other.options.get(name) != value for other in rest)
            return differs and name not in _UNSAID and name in problem.given

        said = [
            self._option(name, value)
            for name, value in problem.options.items()
            if value is not None and (name in problem.algorithm.caption or tells(name, value))
        ]
        text = board.say("join.clauses").join([board.say("title"), *said])
        if self.rival.name and len({rival.name for rival in rivals}) > 1:
            name = board.say.find(f"compare.data.{self.rival.name}") or self.rival.name
            return board.say("compare.on", run=text, data=name)
        return text

    def _option(self, name: str, value: Any) -> str:
        say, text = self.board.say, self._value(value)
        if value and name in ("standardize", "pca"):
            return say(f"compare.prepared.{name}", value=text)
        return option_wording(say, name, text)

    def _value(self, value: Any, nested: bool = False) -> str:
        say = self.board.say
        if isinstance(value, list):
            inner = (" " if value and isinstance(value[0], list) else ",").join(
                self._value(item, True) for item in value
            )
            return f"({inner})" if nested else inner
        if isinstance(value, bool):
            return self.board.yes_or_no(value)
        if isinstance(value, float):
            return self.board.num.option(value)
        return (not nested and say.find(f"word.{value}")) or str(value)

    def own_pages(self) -> Iterator[Page]:
        """Those asked for before the comparison. Their stages are not the comparison's."""
        pages: Sequence[Page] = []
        if self.rival.walkthrough == "whole":
            pages = walkthrough(self.record).pages
        elif self.rival.walkthrough == "preparation":
            pages = list(part_pages(self.record, self.problem.before))
        for before, page in zip([None, *pages], pages, strict=False):
            # Only its rounds get slides of their own.
            aside = self.rival.walkthrough == "whole" and before and not before.round * page.round
            yield self._own(page).but(continues=page.continues or bool(aside))

    def _own(self, page: Page) -> Page:
        whole = self.rival.walkthrough == "whole"
        return page.but(
            heading=f"({self.number}) {self.board.say('title')} · " * whole + page.heading,
            tables=[replace(t, key=f"{t.key} of {self.number}") for t in page.tables],
            plots=[replace(plot, key=f"{plot.key} of {self.number}") for plot in page.plots],
            clicks=lambda: [*map(self._own, page.clicks)],
            stage="",
            round=0,
            listings=(),
        )

    @property
    def rounds(self) -> int:
        numbers = {event.at["round"] for event in self.board.events if "round" in event.at}
        return int(self.record.result.get("rounds") or len(numbers))

    def lone_center(self) -> str:
        """Where the centre is, if there is only one. No index can judge a single cluster."""
        centers, num = self.record.result.get("centers", ()), self.board.num
        if not self.count == len(centers) == 1:
            return ""
        return num.vector(centers[0]) if len(centers[0]) > 1 else num.short(centers[0][0])

    @cached_property
    def _pages(self) -> list[Page]:
        return list(self.problem.algorithm.view(self.board))

    def tree(self, say: Voice) -> Plot | None:
        """Its finished dendrogram, if it draws one, and which way that grew."""
        way = say.find(f"grown.{self.problem.algorithm.name}") or say("grown.upwards")
        found = (plot for plot in self._pages[-1].plots if plot.key == "tree")
        return next((panel(plot, f"tree {self.number}", self.label, way) for plot in found), None)

    def frames(self) -> list[tuple[str, Plot]]:
        """The picture of the data on each of its pages, with that page's heading."""
        pages = self._pages
        frames = [(p.heading, plot) for p in pages for plot in p.plots if plot.key == "data"]
        if not any(plot.key == "data" for plot in pages[-1].plots):
            plane = self.board.plane
            frames.append((pages[-1].heading, plane.plot(plane.points(self.scored.labels))))
        most = len(frames) if self.problem.options["detail"] else _MOST_FRAMES
        return [frames[i] for i in sample(len(frames), most)]

    def panel(self, plot: Plot, *captions: str) -> Plot:
        return panel(plot, f"run {self.number}", self.label, *captions)


def comparison(rivals: Sequence[Rival], options: Mapping[str, Any]) -> Walkthrough:
    say = Voice(options["lang"], ("compare",))
    runs = [_ShownRun(number, rival, rivals) for number, rival in enumerate(rivals, 1)]
    pages = [page for run in runs for page in run.own_pages()]
    results = []
    for first in range(0, len(runs), MOST_PLOTS):
        heat = runs[first : first + MOST_PLOTS]
        frames = [run.frames() for run in heat]
        if any(run.rival.walkthrough != "whole" for run in heat):
            pages += _race(say, heat, frames)
        if len(trees := [tree for run in heat if (tree := run.tree(say))]) > 1:
            pages.append(Page(say("heading.trees"), say("read.trees"), plots=trees))
        result = _result(say, heat, [own[-1][1] for own in frames], runs)
        listings = [partial(membership, run.board, run.label) for run in heat]
        results.append(result.but(listings=listings))
    pages += _starts(say, runs)
    if not all(run.lone_center() for run in runs):
        pages += _scores(say, runs)
    pages += results
    caption, brief = say("title", n=len(runs)), options["detail"] == "round"
    about = example_about(say, "compare", runs[0].problem.inputs)
    title = options["title"] or caption
    return Walkthrough(title, caption, say.lang, (), pages, brief, about=about)


def _race(
    say: Voice, runs: Sequence[_ShownRun], frames: Sequence[Sequence[tuple[str, Plot]]]
) -> Iterator[Page]:
    """Each run takes a step a page, and one that has finished waits for the others."""
    steps_taken = max(map(len, frames))
    for t in range(steps_taken):
        now = [own[min(t, len(own) - 1)] for own in frames]
        plots = [run.panel(plot, at) for run, (at, plot) in zip(runs, now, strict=True)]
        doing: dict[str, str] = {}
        for run, own, (heading, _) in zip(runs, frames, now, strict=True):
            if t < len(own):
                step = heading if t < len(own) - 1 else say("finished")
                doing[step] = f"{doing.get(step, '')}({run.number})"
        steps = say("between").join(f"{runs} {step}" for step, runs in doing.items())
        narration = say("step", t=t, steps=steps) if t else say("start")
        narration = re.sub(r"(?<=[?？])[.。]$", "", narration)
        if t == steps_taken - 1:
            narration = say("all_finished")
        yield Page(say("heading.race"), narration, plots=plots, round=t)


def _starts(say: Voice, runs: Sequence[_ShownRun]) -> Iterator[Page]:
    """Where one problem is run from several starts: how long each took, and where it ended."""
    first = runs[0]
    score = next((name for name in ("cost", "log_likelihood") if name in first.record.result), "")
    differing = {
        name
        for run in runs
        for name, value in run.problem.options.items()
        if value != first.problem.options.get(name)
    }
    problems = {(run.problem.algorithm.name, run.scored.group, run.count) for run in runs}
    if not (score and len(problems) == 1 and differing & _STARTS):
        return
    values = [run.record.result[score] for run in runs]
    ranked = differing <= {*_STARTS, *_UNSAID, "k"}  # another metric, say, is another cost
    won = best("sse", np.multiply(values, 1 if score == "cost" else -1)) if ranked else []
    table = Columns(
        first.board,
        "starts",
        range(len(runs)),
        Column(Cell(say("head.run")), [run.label for run in runs]),
        Column(Cell(say("head.rounds")), [run.rounds for run in runs]),
        Column(Cell(say(f"head.{score}")), values, strong=lambda i: i in won),
    )
    winners = say.listing(f"({runs[i].number})" for i in won)
    verdict = say("starts.same" if len(won) == len(runs) else f"starts.{score}", runs=winners)
    yield Page(
        say("heading.starts"), verdict if won else say("starts.apart"), tables=[table.whole()]
    )


def _winners(runs: Sequence[_ShownRun], index: str) -> list[_ShownRun]:
    """The best of each group, unless all are alike. The SSE falls with more clusters or noise."""
    won = []
    for group in dict.fromkeys(run.scored.group for run in runs):
        rivals = [run for run in runs if run.scored.group == group]
        if index == "sse" and len({(run.count, run.noise) for run in rivals}) > 1:
            continue
        places = best(index, [run.scored.verdict.scores.get(index, np.nan) for run in rivals])
        # Values that read the same are a tie.
        shown = [index_cell(r.board.num, index, r.scored.verdict.scores.get(index)) for r in rivals]
        tops = {shown[i].text for i in places}
        tied = [run for run, cell in zip(rivals, shown, strict=True) if cell.text in tops]
        won += tied if len(tied) < len(rivals) else []
    return won


def _table(say: Voice, runs: Sequence[_ShownRun], key: str, indices: Sequence[str]) -> Table:
    winners = {index: _winners(runs, index) for index in indices}
    counted = key == "internal"
    words = [
        say(f"head.{word}") for word in (("run", "clusters", "noise") if counted else ("run",))
    ]
    head = [*map(Cell, words), *(Cell(index_name(say, index)) for index in indices)]

    def line(run: _ShownRun) -> list[Cell]:
        scores, num = run.scored.verdict.scores, run.board.num
        counts = [count_cell(run.count), count_cell(run.noise)] if counted else []
        cells = [index_cell(num, i, scores.get(i), run in winners[i]) for i in indices]
        return [Cell(run.label), *counts, *cells]

    return Table(key, head, [line(run) for run in runs])


def _scores(say: Voice, runs: Sequence[_ShownRun]) -> Iterator[Page]:
    undefined = [pair for run in runs for pair in run.scored.verdict.undefined.items()]
    noisy = any(run.noise for run in runs)
    for key, indices in (("internal", INTERNAL), ("external", EXTERNAL)):
        if not any(indices[0] in run.scored.verdict.scores for run in runs):
            continue
        note = say.together(
            _ground(say, runs) if key == "internal" else "",
            say(f"score.noise.{key}") if noisy else "",
            why_undefined(say, (pair for pair in undefined if pair[0] in indices)),
        )
        table = _table(say, runs, key, indices)
        yield Page(
            say(f"heading.{key}"),
            say(f"read.{key}"),
            tables=[table],
            note=note,
            continues=key == "external" and len(runs) <= 3,
        )


def _ground(say: Voice, runs: Sequence[_ShownRun]) -> str:
    measured = [run.scored for run in runs if run.problem.data.matrix is None]
    metrics = dict.fromkeys(say(f"metrics.name.{scored.metric}") for scored in measured)
    return say.together(
        say("ground.metric", metric=say.listing(metrics)) if metrics else "",
        say("ground.unprepared") if any(scored.unprepared for scored in measured) else "",
    )


def _centers(say: Voice, runs: Sequence[_ShownRun]) -> list[str]:
    """Each run's one centre and, where a mean and a median differ, why."""
    places = {run.problem.algorithm.name: run.lone_center() for run in runs}
    if len(runs) == len(set(places.values())) == 2 and places.keys() == {"kmeans", "kmedians"}:
        return [say("lone.pulled", mean=places["kmeans"], median=places["kmedians"])]
    return [say("lone.at", run=f"({run.number})", at=run.lone_center()) for run in runs]


def _result(
    say: Voice, heat: Sequence[_ShownRun], last: Sequence[Plot], runs: Sequence[_ShownRun]
) -> Page:
    def captions(run: _ShownRun) -> list[str]:
        scores, num = run.scored.verdict.scores, run.board.num
        if at := run.lone_center():
            return [say("center", at=at)]
        return [recital(say, num, scores, [i]) for i in ("silhouette", "ari") if i in scores]

    verdicts = [
        say(f"best.{index}", runs=say.listing(f"({run.number})" for run in won))
        for index in ("ari", "silhouette")
        if (won := _winners(runs, index))
    ]
    if all(run.lone_center() for run in heat):
        verdicts = _centers(say, heat)
    plots = [run.panel(plot, *captions(run)) for run, plot in zip(heat, last, strict=True)]
    return Page(say("heading.result"), say.together(*verdicts) or say("best.none"), plots=plots)
