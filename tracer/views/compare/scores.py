"""The tables that set runs against one another: by their cost, and by each index."""

from collections.abc import Iterator, Sequence

import numpy as np

from tracer.locales import Voice
from tracer.measures.indices.verdict import EXTERNAL, INTERNAL, best
from tracer.pages import Cell, Page, Table
from tracer.views.compare.runs import UNSAID, ShownRun
from tracer.views.indices import index_cell, index_name, why_undefined
from tracer.views.tables import count_cell
from tracer.views.tabulate import Column, Columns

_STARTS = {"init", "groups", "seed", "restarts"}


def start_pages(say: Voice, runs: Sequence[ShownRun]) -> Iterator[Page]:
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
    ranked = differing <= {*_STARTS, *UNSAID, "k"}  # another metric, say, is another cost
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


def _cell(run: ShownRun, runs: Sequence[ShownRun], index: str, won: bool = False) -> Cell:
    num = run.board.num.among(other.scored.verdict.scores.get(index) or 0 for other in runs)
    return index_cell(num, index, run.scored.verdict.scores.get(index), won)


def winners_of(runs: Sequence[ShownRun], index: str) -> list[ShownRun]:
    """The best of each group, unless all are alike. The SSE falls with more clusters or noise."""
    won = []
    for group in dict.fromkeys(run.scored.group for run in runs):
        rivals = [run for run in runs if run.scored.group == group]
        if index == "sse" and len({(run.count, run.noise) for run in rivals}) > 1:
            continue
        places = best(index, [run.scored.verdict.scores.get(index, np.nan) for run in rivals])
        # Values that read the same are a tie.
        shown = [_cell(run, runs, index) for run in rivals]
        tops = {shown[i].text for i in places}
        tied = [run for run, cell in zip(rivals, shown, strict=True) if cell.text in tops]
        won += tied if len(tied) < len(rivals) else []
    return won


def _table(say: Voice, runs: Sequence[ShownRun], key: str, indices: Sequence[str]) -> Table:
    winners = {index: winners_of(runs, index) for index in indices}
    counted = key == "internal"
    words = [
        say(f"head.{word}") for word in (("run", "clusters", "noise") if counted else ("run",))
    ]
    head = [*map(Cell, words), *(Cell(index_name(say, index)) for index in indices)]

    def line(run: ShownRun) -> list[Cell]:
        counts = [count_cell(run.count), count_cell(run.noise)] if counted else []
        cells = [_cell(run, runs, i, run in winners[i]) for i in indices]
        return [Cell(run.label), *counts, *cells]

    return Table(key, head, [line(run) for run in runs])


def score_pages(say: Voice, runs: Sequence[ShownRun]) -> Iterator[Page]:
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


def _ground(say: Voice, runs: Sequence[ShownRun]) -> str:
    measured = [run.scored for run in runs if run.problem.data.matrix is None]
    metrics = dict.fromkeys(say(f"metrics.name.{scored.metric}") for scored in measured)
    return say.together(
        say("ground.metric", metric=say.listing(metrics)) if metrics else "",
        say("ground.unprepared") if any(scored.unprepared for scored in measured) else "",
    )
