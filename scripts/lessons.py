"""Rebuild lessons/ and the Traditional Chinese sources from tracer/course/.

python scripts/lessons.py [--no-pictures]

A shipped example's animation is linked in animations/; any other run gets a still in
lessons/pictures/.
"""

import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

from scripts.traditional import traditional  # noqa: E402
from tracer.course.source import FOLDER, Course, Lesson, relinked  # noqa: E402
from tracer.course.worked import Worked  # noqa: E402
from tracer.renderers.paint.alone import plots_png  # noqa: E402

LESSONS = ROOT / "lessons"
BUILT = {"en": "English", "zh": "简体中文"}
NOTE = "<!-- Built by scripts/lessons.py from tracer/course/. Edit the source there. -->\n\n"


def traditional_sources() -> Iterator[tuple[Path, str]]:
    for source in sorted((FOLDER / "zh").glob("*.md")):
        yield FOLDER / "zh-TW" / source.name, traditional(source.read_text("utf-8"))


def page(lesson: Lesson, stills: dict[Path, Worked]) -> str:
    """The lesson for a git host. The stills that it needs are added to `stills`."""

    def picture(caption: str, run: Worked) -> str:
        if run.example:
            file = f"../../animations/{'' if run.lang == 'en' else 'zh/'}{run.example}.gif"
        else:
            name = f"pictures/{lesson.name}-{run.key}-{run.lang}.png"
            stills[LESSONS / name], file = run, f"../{name}"
        return f"![{caption}]({file})\n\n*{caption}*"

    other = next(lang for lang in BUILT if lang != lesson.lang)
    text = lesson.pictured(picture) + lesson.footer()
    text = relinked(text, lambda stem: f"{stem}.md".replace("index", _front(lesson.lang)))
    switch = f"[{BUILT[other]}](../{other}/{lesson.stem}.md)"
    return NOTE + text.replace("# ", f"{switch}\n\n# {lesson.number}. ", 1)


def _front(lang: str) -> str:
    return "../README" if lang == "en" else "README"


def pages(
    english: Course, chinese: Course, stills: dict[Path, Worked]
) -> Iterator[tuple[Path, str]]:
    front = relinked(english.markdown, "en/{}.md".format)
    upkeep = (FOLDER / "upkeep.md").read_text("utf-8")
    yield LESSONS / "README.md", f"{NOTE}[{BUILT['zh']}](zh/README.md)\n\n{front}\n{upkeep}"
    yield LESSONS / "zh/README.md", f"{NOTE}[{BUILT['en']}](../README.md)\n\n{chinese.markdown}"
    for lesson in (*english, *chinese):
        yield LESSONS / lesson.lang / f"{lesson.stem}.md", page(lesson, stills)


def still(run: Worked) -> Image.Image:
    """The plots of the last page that has any, in few colours to keep the repository small."""
    plots = next(page.plots for page in reversed(run.trace.pages) if page.plots)
    size = (640, 480) if len(plots) == 1 else (960, 420)
    png = plots_png(plots, size, run.trace.look, run.lang)
    return Image.open(BytesIO(png)).convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE)


def main(words: list[str]) -> None:
    stills: dict[Path, Worked] = {}
    for path, text in (*traditional_sources(), *pages(Course("en"), Course("zh"), stills)):
        path.write_text(text, "utf-8", newline="\n")
    for path, run in () if "--no-pictures" in words else stills.items():
        still(run).save(path, optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])
