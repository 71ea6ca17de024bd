"""What a learner has done, their commonest slips, and what to do next.

The device keeps `read` (lessons), `won` (challenges) and `marked`: for each exercise, oldest first,
its `lesson` and `method`, and the marking screen's `score`, `passed`, `seen` and `causes`.
"""

from collections import Counter
from collections.abc import Iterator

from tracer import catalog
from tracer.course.source import Course, Lesson
from tracer.locales import Voice
from tracer.playground.lessons import shelf
from tracer.playground.request import Json

_SLIPS_SHOWN = 5
_DONE = 85  # the least that whole work with one slip scores


class Progress:
    def __init__(self, kept: Json, course: Course) -> None:
        self.course, self.say = course, Voice(course.lang, ("app-lessons",))
        self.read, self.won = kept.get("read", []), kept.get("won", [])
        known = {(lesson.stem, name) for lesson in course for name in lesson.methods}
        self.marked = [m for m in kept.get("marked", []) if (m["lesson"], m["method"]) in known]

    def items(self, lesson: Lesson) -> Iterator[Json]:
        """All that there is to do in a lesson, in order, each with its address."""

        def item(part: str, name: str | None, title: str, done: bool) -> Json:
            to = {"lesson": lesson.stem, "part": part, "item": name}
            return {"to": to, "title": title, "done": done}

        yield item("read", None, lesson.title, lesson.stem in self.read)
        for name, challenge in lesson.challenges.items():
            yield item("challenges", name, challenge.say("title"), name in self.won)
        for name, title in shelf.methods(lesson).items():
            own = (m for m in self.marked if (m["lesson"], m["method"]) == (lesson.stem, name))
            yield item("exercises", name, title, any(map(_is_done, own)))

    def slips(self) -> list[Json]:
        """Each counted once an exercise, and leading to the method in which it was last made."""
        counts = Counter(cause for marks in self.marked for cause in marks["causes"])
        last = {cause: marks for marks in self.marked for cause in marks["causes"]}
        return [
            {"text": self._cause(cause, last[cause]), "count": self.say("lessons.times", n=n)}
            | self._practice(last[cause])
            for cause, n in counts.most_common(_SLIPS_SHOWN)
        ]

    def advice(self) -> Json | None:
        """A method that went wrong when last tried, or else onward from the last lesson begun."""
        latest = {marks["method"]: marks for marks in self.marked}
        if shaky := [
            m for m in latest.values() if not (_is_done(m) and m["passed"]) or m["causes"]
        ]:
            again = self._practice(min(shaky, key=lambda marks: marks["score"]))
            return again | {"text": self.say("lessons.advice.again", title=again["title"])}
        lessons = [list(self.items(lesson)) for lesson in self.course]
        begun = (i for i, items in enumerate(lessons) if any(item["done"] for item in items))
        at = max(begun, default=0)
        left = (item for items in lessons[at:] + lessons[:at] for item in items if not item["done"])
        if (item := next(left, None)) is None:
            return None
        return item | {"text": self.say(f"lessons.advice.{item['to']['part']}", **item)}

    def _practice(self, marks: Json) -> Json:
        to = {"lesson": marks["lesson"], "part": "exercises", "item": marks["method"]}
        return {"to": to, "title": self.say(f"{marks['method']}.title")}

    def _cause(self, cause: str, marks: Json) -> str:
        """In today's language where the method has words for it, or else as it was said."""
        algorithm = catalog.algorithm(marks["method"])
        say = Voice(self.course.lang, (algorithm.name, *algorithm.topics, "marking"))
        text = say.find(f"cause.{cause}") or str(marks["causes"][cause])
        return text[:1].upper() + text[1:]


def _is_done(marks: Json) -> bool:
    return bool(marks["score"] >= _DONE) and not marks["seen"]
