"""What Tracer ships."""

from tracer import catalog, reading
from tracer.locales import Voice
from tracer.problem import stored
from tracer.problem.common import LANG


def listing(lang: str = "en") -> dict[str, dict[str, str]]:
    """The algorithms, measures, examples and data sets, each name with a line about it."""
    say = Voice(LANG.value(lang))
    declared = [catalog.algorithm(name) for name in catalog.names()]
    examples = {name: stored.read_toml(path) for name, path in catalog.examples().items()}
    return {
        "algorithms": {a.name: say(f"{a.name}.about") for a in declared if a.clusters},
        "measures": {a.name: say(f"{a.name}.about") for a in declared if not a.clusters},
        "examples": {
            name: say(f"{record.get('algorithm', 'compare')}.example.{name}")
            for name, record in examples.items()
        },
        "datasets": {name: say(f"input.dataset.{name}") for name in reading.BUILT_IN},
    }
