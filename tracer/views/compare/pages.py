"""A comparison's walkthrough: the runs step by step, their scores, and their results."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from tracer.locales import Voice
from tracer.pages import Page, Plot, Walkthrough
from tracer.views.compare.runs import Rival, ShownRun
from tracer.views.compare.scores import score_pages, start_pages, winners_of
from tracer.views.indices import recital
from tracer.views.membership import membership
from tracer.views.pictures.panels import MOST_PLOTS
from tracer.views.walkthrough import example_about


def side_by_side(rivals: Sequence[Rival], options: Mapping[str, Any]) -> Walkthrough:
    say = Voice(options["lang"], ("compare",))
    runs = [ShownRun(number, rival, rivals) for number, rival in enumerate(rivals, 1)]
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
    scores = [*start_pages(say, runs)]
    if not all(run.lone_center() for run in runs):
        scores += score_pages(say, runs)
    caption, brief = say("title", n=len(runs)), options["detail"] == "round"
    if brief and len(results) == 1 and pages[-1].heading == say("heading.race"):
        # The race ends on the results' own pictures, so the two share a slide.
        pages += [results[0].but(continues=True), *(page.but(afterword=True) for page in scores)]
    else:
        pages += [*scores, *results]
    about = example_about(say, "compare", runs[0].problem.inputs)
    title = options["title"] or caption
    return Walkthrough(title, caption, say.lang, (), pages, brief, about=about)


def _race(
    say: Voice, runs: Sequence[ShownRun], frames: Sequence[Sequence[tuple[str, Plot]]]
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
        steps = say("between").join(f"{who} {step}" for step, who in doing.items())
        narration = say("step", t=t, steps=steps) if t else say("start")
        narration = re.sub(r"(?<=[?？])[.。]$", "", narration)
        if t == steps_taken - 1:
            narration = say("all_finished")
        yield Page(say("heading.race"), narration, plots=plots, round=t)


def _centers(say: Voice, runs: Sequence[ShownRun]) -> list[str]:
    """Each run's one centre and, where a mean and a median differ, why."""
    places = {run.problem.algorithm.name: run.lone_center() for run in runs}
    if len(runs) == len(set(places.values())) == 2 and places.keys() == {"kmeans", "kmedians"}:
        return [say("lone.pulled", mean=places["kmeans"], median=places["kmedians"])]
    return [say("lone.at", run=f"({run.number})", at=run.lone_center()) for run in runs]


def _result(
    say: Voice, heat: Sequence[ShownRun], last: Sequence[Plot], runs: Sequence[ShownRun]
) -> Page:
    def captions(run: ShownRun) -> list[str]:
        scores, num = run.scored.verdict.scores, run.board.num
        if at := run.lone_center():
            return [say("center", at=at)]
        return [recital(say, num, scores, [i]) for i in ("silhouette", "ari") if i in scores]

    verdicts = [
        say(f"best.{index}", runs=say.listing(f"({run.number})" for run in won))
        for index in ("ari", "silhouette")
        if (won := winners_of(runs, index))
    ]
    if all(run.lone_center() for run in heat):
        verdicts = _centers(say, heat)
    plots = [run.panel(plot, *captions(run)) for run, plot in zip(heat, last, strict=True)]
    return Page(say("heading.result"), say.together(*verdicts) or say("best.none"), plots=plots)
