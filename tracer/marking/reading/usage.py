"""What a student's own words mean, as shown by the values that follow them.

Whatever heads a column, or comes before each of several values, names the table that most of those
values agree with. The odd one out is then a slip, even if it is true of something else.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from tracer.marking.observer import SEEN
from tracer.marking.reading.facts import Fact
from tracer.marking.results import PREFIX

_TELLING = 6.0  # the evidence, over all its values, that shows what a word means


def family(name: str) -> str:
    """A table and the result that repeats it are one."""
    return name.removeprefix(PREFIX).removeprefix(SEEN).removesuffix("s")


@dataclass
class Usage:
    meanings: Mapping[str, str] = field(default_factory=dict)  # from an earlier reading
    # For each use of a wording, the tables that agree, each with its evidence and its cost.
    uses: dict[str, list[dict[str, tuple[float, float]]]] = field(default_factory=dict)
    taken: dict[str, set[str]] = field(default_factory=dict)  # the tables that it was taken for

    def note(self, wording: str, agreeing: Iterable[tuple[Fact, float, float]], taken: str) -> None:
        ranked = sorted(agreeing, key=lambda own: -own[2])
        found = {fact.name: (evidence, cost) for fact, evidence, cost in ranked}
        self.uses.setdefault(wording, []).append(found)
        self.taken.setdefault(wording, set()).add(family(taken))

    def shown(self) -> dict[str, str]:
        """The meanings that this reading shows, where it did not keep to them already."""
        found = {}
        for wording, uses in self.uses.items():
            counts = Counter(name for use in uses for name in use)
            own = {name: [use[name] for use in uses if name in use] for name in counts}
            name = max(own, key=lambda n: (counts[n], -sum(c for _, c in own[n])), default="")
            most = counts[name] > max(len(uses) / 2, 1)
            strays = self.taken[wording] != {family(name)}
            if most and strays and sum(evidence for evidence, _ in own[name]) >= _TELLING:
                found[wording] = name
        return found
