"""`tracer app`."""

import asyncio
import threading
import webbrowser
from collections.abc import Mapping
from pathlib import Path

from tracer import loading
from tracer.cli.line import Line
from tracer.core.errors import InputError
from tracer.locales import Voice
from tracer.playground import problems
from tracer.playground.assets import assets
from tracer.playground.request import Json
from tracer.problem.options import Option, whole
from tracer.renderers import terminal

FIRST_EXAMPLE = "p1-p6"
USUAL_PORT = 8642  # a browser keeps saved work by address, so the port is the same each time


def main(line: Line) -> int:
    port, browse, folder = line.take("port"), line.take("browser", True), line.take("site")
    put = loading.statement(*line.problem()) if line.words else loading.statement(FIRST_EXAMPLE)
    problem = loading.problem(put, line.options)
    problems.check_size(problem.dataset.n)
    opening, lang = problems.as_put(problem), problem.given.get("lang")
    if folder is None:
        _serve(assets(opening, lang), port, browse, line)
    else:
        _build(folder, opening, lang, line)
    return 0


def _build(folder: str, opening: Json, lang: str | None, line: Line) -> None:
    from tracer.playground import site

    if not folder or Path(folder).is_file():
        raise InputError("app-site.error.folder", file=folder)
    say, loaded = Voice(line.lang, ("app-site",)), [*map(Path, line.loaded)]
    terminal.say(say("building"))
    inputs = [*loaded, *map(Path, line.words)]
    site.write(Path(folder), site.contents(opening, lang, loaded), inputs, line.force)
    terminal.say(say("built", folder=folder))


def _serve(files: Mapping[str, bytes], port: str | None, browse: bool, line: Line) -> None:
    def ready(address: str) -> None:
        print(address, flush=True)
        terminal.say(Voice(line.lang)("app.serving"))
        if browse:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    from tracer.playground.server import serve

    if port is not None:
        asyncio.run(serve(files, Option("port", whole(0, 65535)).value(port), ready))
        return
    try:
        asyncio.run(serve(files, USUAL_PORT, ready))
    except InputError:
        asyncio.run(serve(files, 0, ready))
