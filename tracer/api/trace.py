"""A traced run, as users hold it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np

from tracer import catalog, files, loading
from tracer.api.presentation import Presentation
from tracer.core.data import NOISE
from tracer.core.errors import InputError, speaking
from tracer.core.paper import Ints
from tracer.pages import Walkthrough
from tracer.problem import stored
from tracer.problem.checks import point_named
from tracer.problem.common import SHOWING_BY_NAME
from tracer.problem.declaration import Options
from tracer.problem.glossary import in_english, translated
from tracer.problem.problem import Problem, spelled
from tracer.reading.uploads import Content, File
from tracer.trace import entries, saved
from tracer.trace.run import Record, record

if TYPE_CHECKING:
    from tracer.api.marks import LoopMarks, Marks
    from tracer.classroom.summary import Summary
    from tracer.sheets.exam import Entry


class Trace(Presentation):
    """Iterate over it for its events, print it for the walkthrough, or save it."""

    stores = (".json", ".toml")

    def __init__(self, run: Record | Problem) -> None:
        """A problem is run at once, in the names that its pages show."""
        self.problem = run if isinstance(run, Problem) else run.problem
        self.options, self.inputs = self.problem.options, self.problem.inputs
        if isinstance(run, Problem):
            self.shown = record(translated(run))
        else:
            self.record = run

    @cached_property
    def record(self) -> Record:
        return self.shown if self.shown.problem is self.problem else record(self.problem)

    @cached_property
    def result(self) -> dict[str, Any]:
        return dict(entries.plain(self.record.result))

    @property
    def labels(self) -> Ints:
        """Each row's cluster, as scikit-learn numbers them: C1 is 0, and noise is −1."""
        with speaking(self.options["lang"]):
            if not self.problem.algorithm.clusters:
                raise InputError("error.no_labels", name=self.problem.algorithm.name)
        numbers = self.record.labels
        return np.where(numbers == NOISE, NOISE, numbers - 1)

    def __iter__(self) -> Iterator[entries.Entry]:
        for event in self.record.events:
            yield from entries.entries(event, self.problem.data)

    def __repr__(self) -> str:
        return f"<Trace of {self.problem.algorithm.name} on {self.problem.data.n} points>"

    @cached_property
    def shown(self) -> Record:
        """The run as its pages show it: an example's is in the reader's language."""
        problem = translated(self.problem)
        return self.record if problem is self.problem else record(problem)

    def _walkthrough(self) -> Walkthrough:
        from tracer.views.walkthrough import walkthrough

        return walkthrough(self.shown)

    def _exam_entry(self) -> "Entry":
        """Only a whole run that can be worked by hand makes a question."""
        from tracer.sheets.exam import Entry

        whole = self.problem.data.by_hand and not self.walkthrough.excerpt
        return Entry(self.walkthrough, self.shown if whole else None)

    def with_options(self, **options: Any) -> Self:
        with speaking(options.get("lang", self.options["lang"])):
            if _only_showing(self.problem, options):
                problem = loading.restyled(self.problem, options)
                return type(self)(replace(self.record, problem=problem))
            given = dict(self.problem.given) | {"predict": self.problem.to_predict}
            name, dataset = self.problem.algorithm.name, self.problem.dataset
            put = stored.Statement(name, dataset, given, self.problem.inputs)
            return type(self)(record(loading.problem(put, options)))

    @overload
    def check(self, answers: None = None, **given: Any) -> "Marks | LoopMarks": ...
    @overload
    def check(self, answers: Content | Mapping[str, Any], **given: Any) -> "Marks": ...
    @overload
    def check(self, answers: loading.Named, **given: Any) -> "Marks | Summary": ...
    def check(self, answers: Any = None, **given: Any) -> "Marks | LoopMarks | Summary":
        """Mark a sheet, typed text, a dict of ids, or `centers=…` and `clusters=…`.

        To check a loop of your own, give any of `centers`, `labels` and `distances`, each a list
        with an array for each round. A round's distances have a row for each point and a column
        for each centre. One table of a hand calculation is named as in `round_1_assign=…`.
        """
        from tracer.api.marks import of_values, playable
        from tracer.classroom.checking import checked
        from tracer.marking.judging.benefit import Leniency

        with speaking(self.options["lang"]):
            leniency = Leniency.of(given.pop("accept", ()), given.pop("strict", False))
            mark = partial(checked, self.problem, answers, options=self.options, leniency=leniency)
            if answers is None:
                return of_values(self.problem, given, mark)
            return playable(mark(given))

    def sheet(self, path: loading.Named, filled: bool = False, force: bool = False) -> None:
        """Write the worksheet, with its answer cells empty or filled."""
        from tracer.sheets.worksheets import write

        write(self.problem, [path], filled, force)

    def render_sheet(self, format: str, filled: bool = False) -> bytes:
        """The worksheet's bytes, in any format that `sheet` takes, such as "xlsx"."""
        from tracer.sheets.worksheets import FORMATS

        with speaking(self.options["lang"]):
            return files.captured(lambda path: self.sheet(path, filled), format, FORMATS)

    def explain(self, point: str | int) -> "Explanation":
        """Why that point ended where it did."""
        return Explanation(self, point)

    def store(self, path: Path) -> None:
        if path.suffix.lower() == ".json":
            saved.write(self.record, path)
        else:
            path.write_text(stored.as_toml(stored.stored(self.problem)), "utf-8")


def _only_showing(problem: Problem, options: Options) -> bool:
    harmless = set(SHOWING_BY_NAME)
    harmless |= {"digits"} if problem.options["carry"] == "exact" else set()
    return all(spelled(name) in harmless for name in options)


def reopened(document: Mapping[str, Any], path: File) -> Trace:
    """Its problem is run again, so that no edit can make the pages contradict themselves."""
    run = record(loading.problem(stored.statement(document["problem"], path), {}))
    saved.check(document, run, path)
    return Trace(run)


class Explanation(Presentation):
    """One point's story. Print it or save it; `answer` is its opening sentences."""

    def __init__(self, trace: Trace, point: str | int) -> None:
        self.trace, self.options, self.inputs = trace, trace.options, trace.inputs
        problem = trace.problem
        with speaking(self.options["lang"]):
            if not problem.algorithm.clusters:
                raise InputError("explain.error.measure", name=problem.algorithm.name)
            name = str(point).strip()
            name = in_english(name) if problem.dataset.shipped else name
            self._index = point_named(problem.data, name, "point")
        self.point = problem.data.names[self._index]

    @property
    def answer(self) -> str:
        return self.pages[0].narration

    def __repr__(self) -> str:
        return f"<Explanation of {self.point} in {self.trace.problem.algorithm.name}>"

    def _walkthrough(self) -> Walkthrough:
        from tracer.views.stories import story_of

        story = catalog.piece(self.trace.problem.algorithm.name, "story")
        return story_of(self.trace.shown, self._index, story and story.pages)

    def with_options(self, **options: Any) -> Self:
        point = options.pop("point", self.point)
        return type(self)(self.trace.with_options(**options), point)
