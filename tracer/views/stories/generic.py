"""The story that any algorithm has: the point's own cells, and the pages that are about it."""

from collections.abc import Iterator
from dataclasses import replace

from tracer.core.events import Event, Role
from tracer.pages import Cell, Page, Table, plain
from tracer.views.default.words import called
from tracer.views.stories.story import STEP_PAGES, STORY_ROWS, Story, ends
from tracer.views.working import series


def pages(story: Story) -> Iterator[Page]:
    rows = [line for event in story.replayed() if (line := _line(story, event))]
    shown = [rows[i] for i in ends(len(rows), STORY_ROWS)]
    table = Table("cells", story.titled("what", "when", "value"), shown)
    table = replace(table, left_out=len(rows) - len(shown))
    plots = [story.picture()]
    yield story.answer("", plots)
    if rows:
        yield story.page(story.tell("cells.heading"), story.tell("cells.all"), plots, table=table)
    about = [page for page in story.record.problem.algorithm.view(story) if story.p in page.about]
    for page in (about[i] for i in ends(len(about), STEP_PAGES)):
        yield page.but(stage="", plots=[story.ringed(plot) for plot in page.plots])


def _line(story: Story, event: Event) -> list[Cell]:
    """The point's cells of one table, if it has any. Tables of pairs say nothing of it alone."""
    i, say = story.place_in(event), story.say
    own = i is not None or event.at.get("point") == story.name
    if not own or event.role == Role.SHOWN or event.mask is not None:
        return []
    value = event.value if i is None else event.value[i]
    cells = value if len(event.axes) > (i is not None) else [value]
    text = plain(series(", ", cells, lambda cell: story.written(event.shape, cell), 6))
    when = [
        f"{called(story, 'part', part)} {key}" for part, key in event.at.items() if part != "point"
    ]
    return [Cell(called(story, "event", event.name)), Cell(say.listing(when)), Cell(text)]
