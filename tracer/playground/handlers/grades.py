"""The grades of what was `returned` for a class's `problems`; or their `download` or `feedback`."""

from functools import lru_cache, partial

from tracer.classroom import handback
from tracer.classroom.gradebook import Gradebook
from tracer.files import captured
from tracer.marking.judging.benefit import Leniency
from tracer.playground.drawing import painting
from tracer.playground.parcels import received, sent, zipped
from tracer.playground.request import Json, Request
from tracer.reading.uploads import Upload
from tracer.sheets import formats

_MOST_SLIPS = 5
_COLUMNS = ("id", "student", "score", "status", "first", "cause")


def answer(request: Request) -> Json:
    book = _marked(received(request["problems"]), received(request["returned"]), request.lang)
    if format := request.get("feedback"):
        return _feedback(book, handback.FEEDBACK.value(format), request)
    if format := request.get("download"):
        return sent(f"grades.{format}", book.render(format))
    return {
        "tally": book.tally(),
        "slips": [
            [cause, sheets / len(book.scores), sheets]
            for cause, sheets, _ in book.causes[:_MOST_SLIPS]
        ],
        "grids": [*book.queries_grids(), book.grades_grid(_COLUMNS), *book.attachments_grids()],
    }


@lru_cache(1)
def _marked(problems: Upload, returned: Upload, lang: str) -> Gradebook:
    return Gradebook(problems, returned, Leniency(), lang=lang)


def _feedback(book: Gradebook, format: str, request: Request) -> Json:
    sheets, pages = book.feedback(), {}
    for done, (stem, sheet) in enumerate(sheets.items()):
        request.progress(done, len(sheets))
        with painting:
            write = partial(formats.write, sheet)
            pages[f"{stem}.{format}"] = captured(write, format, [f".{format}"])
    return sent(f"feedback-{format}.zip", zipped(pages))
