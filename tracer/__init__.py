"""Clustering algorithms, step by step.

    trace = tracer.kmeans({"P1": (0, 0), "P2": (1, 2), "P3": (3, 1)}, k=2, init=["P1", "P2"])
    print(trace)
    trace.save("run.gif")

Every algorithm of `tracer list` is a function here, and so is every command.
"""

from typing import Any

__version__ = "0.2.0"

# Each public name, with its module and its name there. They load on first use.
# Editors and type checkers read __init__.pyi, which scripts/declared.py writes.
_PUBLIC = {
    "InputError": ("core.errors", "InputError"),
    "Trace": ("api.trace", "Trace"),
    "run": ("api.running", "run"),
    "example": ("api.running", "run"),
    "list": ("api.listing", "listing"),
    "sheet": ("api.sheets", "sheet"),
    "check": ("api.checking", "check"),
    "quiz": ("api.quiz", "quiz"),
    "explain": ("api.explaining", "explain"),
    "exercise": ("api.exercises", "exercise"),
    "compare": ("api.comparing", "compare"),
    "lesson": ("course", "lesson"),
    "register": ("api.extending", "register"),
    "Algorithm": ("problem.declaration", "Algorithm"),
    "Option": ("problem.options", "Option"),
    "kinds": ("problem", "options"),
    "Metric": ("measures.metrics", "Metric"),
    **{name: ("core.data", name) for name in ("Data", "NOISE")},
    **{name: ("core.events", name) for name in ("Axis", "Event", "Outcome", "Role", "Shape")},
}


def __getattr__(name: str) -> Any:
    if name in _PUBLIC:
        module, attribute = _PUBLIC[name]
        return getattr(__import__(f"tracer.{module}", fromlist=[attribute]), attribute)
    from tracer.catalog import names

    if name in names():
        from tracer.api.signatures import function

        return function(name)
    raise AttributeError(f"module 'tracer' has no attribute {name!r}")


def __dir__() -> list[str]:
    from tracer.catalog import names

    return [*_PUBLIC, *names()]
