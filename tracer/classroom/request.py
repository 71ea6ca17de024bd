"""What the lecturer asks for, checked, and filled in from the recipe."""

from dataclasses import dataclass
from typing import Any

from tracer.core.errors import InputError
from tracer.problem import options as kinds
from tracer.problem.declaration import Algorithm, Options
from tracer.problem.options import Option
from tracer.problem.problem import spelled
from tracer.recipes.recipe import Recipe, Teaching

MOST_POINTS, MOST_ROUNDS, MOST_COLUMNS = 20, 10, 12

_OURS = (
    Option("seed", kinds.whole(0, 10**15)),
    Option("points", kinds.whole(2, MOST_POINTS)),
    Option("dimensions", kinds.whole(1, MOST_COLUMNS)),
    Option("rounds", kinds.span(1, MOST_ROUNDS)),
    Option("teach", kinds.names),
)
# These speak of a table of the user's, and an exercise makes its own.
_OF_A_TABLE = (
    *("columns", "encoding", "sheet", "decimal", "missing", "spread", "blobs"),
    *("predict", "target", "transpose", "pca"),
)


@dataclass(frozen=True)
class ExerciseRequest:
    algorithm: Algorithm
    recipe: Recipe
    seed: int
    points: int
    columns: int | None
    rounds: tuple[int, int] | None
    teaching: dict[str, Teaching]
    usual: Options  # the recipe's options and the teaching points'
    given: Options  # the lecturer's

    @property
    def options(self) -> Options:
        defaults = self.algorithm.defaults
        return defaults | {**self.usual, **self.given}

    @property
    def wanted_rounds(self) -> tuple[int, int]:
        taught = (point.rounds for point in self.teaching.values() if point.rounds)
        return self.rounds or next(taught, None) or self.recipe.usual_rounds(self.options)


def request(algorithm: Algorithm, recipe: Recipe, options: Options) -> ExerciseRequest:
    rest = {spelled(name): value for name, value in options.items() if value is not None}
    ours = {o.name: o.value(rest.pop(o.name)) for o in _OURS if o.name in rest}
    if "rounds" in ours and recipe.rounds is None:
        raise InputError("exercise.error.no_rounds", name=algorithm.name)
    given = _given(algorithm, recipe, rest)
    teaching = dict(_teaching(algorithm.name, recipe, word) for word in ours.get("teach", ()))
    usual = dict(recipe.options)
    for point in teaching.values():
        usual |= point.options
    if given.get("matrix"):
        usual["metric"] = "manhattan"  # which is how the search makes whole distances
    if isinstance(start := given.get("groups") or given.get("init"), list) and len(start) > 1:
        usual["k"] = len(start)
    k = (usual | given).get("k") or 1
    k = k[0] if isinstance(k, list) else k  # a range, which the algorithm checks
    taught = [point.points for point in teaching.values() if point.points]
    points = ours.get("points") or min(max([recipe.points, *taught, 2 * k + 1]), MOST_POINTS)
    if k > points:
        raise InputError("error.k_above_points", k=k, n=points)
    columns = ours.get("dimensions") or len(given.get("weights") or ()) or recipe.columns
    rounds = (ours["rounds"][0], ours["rounds"][1]) if "rounds" in ours else None
    seed = ours.get("seed", 0)
    return ExerciseRequest(algorithm, recipe, seed, points, columns, rounds, teaching, usual, given)


def _given(algorithm: Algorithm, recipe: Recipe, options: Options) -> dict[str, Any]:
    """An unknown option is left for the first candidate's problem to refuse."""
    known = {"k": Option("k", kinds.whole())} if "k" in recipe.options else {}
    known |= algorithm.options
    given = {name: known[name].value(v) if name in known else v for name, v in options.items()}
    unfit = [*_OF_A_TABLE, *["matrix"] * (algorithm.needs != "distances")]
    unfit += ["similarity"] * bool(given.get("matrix")) + ["truth"] * (algorithm.needs != "labels")
    if name := next((name for name in unfit if given.get(name)), None):
        raise InputError("exercise.error.unfit", option=name, name=algorithm.name)
    return given


def _teaching(name: str, recipe: Recipe, word: str) -> tuple[str, Teaching]:
    if not recipe.teaching:
        raise InputError("exercise.error.no_teaching", name=name)
    point = Option("teach", kinds.one_of(*recipe.teaching)).value("-".join(word.split()))
    return point, recipe.teaching[point]
