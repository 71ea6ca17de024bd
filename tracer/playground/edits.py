"""What the user did, done to the problem. An edit is {"do": one of EDITS, ...its arguments}."""

from collections.abc import Callable, Sequence
from typing import Any

from tracer.playground import problems
from tracer.playground.request import Json, Request
from tracer.playground.table import Place, Table
from tracer.problem.options import Option


def applied(request: Request) -> Json:
    put = request["problem"]
    problems.declared(put)
    if not isinstance(put.get("data"), dict) or "rows" not in put["data"]:  # a link written by hand
        put = problems.as_put(problems.posed(put, request.lang))
    table = Table(put)
    if edit := dict(request.get("edit", {})):
        EDITS[edit.pop("do")](table, **edit)
    return table.put


def start_option(put: Json) -> Option | None:
    """The option that says where the centres start, by coordinates or by points."""
    option = problems.declared(put).options.get("init")
    return option if option and option.kind.name in ("start", "points") else None


def _set(table: Table, name: str, value: Any) -> None:
    """An empty value is the default. Of k and a start that disagree, the newer holds."""
    known = problems.declared(table.put).options
    option = known[name]
    if value in (None, ""):
        table.options.pop(name, None)
        return
    value = table.options[name] = option.value(value)
    for rival in option.excludes:
        table.options.pop(rival, None)
    for start in {"init", "groups"} & table.options.keys():
        given, rules = table.options[start], known[start].kind.choices
        if isinstance(given, list) and not (given and given[0] in rules):
            if name == start:
                table.options["k"] = len(given)
            elif name == "k" and value != len(given):
                del table.options[start]


def _start(table: Table, places: Sequence[Place]) -> None:
    """Centres that all lie on points are called by those points' names."""
    option, points = start_option(table.put), [table.nearest(place) for place in places]
    values = table.values(places[0])[points].tolist()
    on_points = values == [list(place.values()) for place in places]
    if (on_points and len(set(points)) == len(points)) or (option and option.kind.name == "points"):
        _set(table, "init", [table.names[i] for i in dict.fromkeys(points)])
    else:
        _set(table, "init", [[place[column] for column in table.features()] for place in places])


def _renaming(change: Callable[..., None]) -> Callable[..., None]:
    """Options that name points follow those points. One that names a lost point is dropped."""

    def edit(table: Table, **arguments: Any) -> None:
        lost, before = set(arguments.get("points", ())), table.names
        change(table, **arguments)
        kept = [name for i, name in enumerate(before) if i not in lost]
        now = dict.fromkeys(before) | dict(zip(kept, table.names, strict=False))
        for name, option in problems.declared(table.put).options.items():
            if option.kind.name in ("start", "points", "groups", "pairs") and name in table.options:
                try:
                    table.options[name] = _renamed(table.options[name], now)
                except LookupError:
                    del table.options[name]

    return edit


def _renamed(value: Any, now: dict[str, str | None]) -> Any:
    if not isinstance(value, list):
        return value
    names = [
        now.get(item, item) if isinstance(item, str) else _renamed(item, now) for item in value
    ]
    if None in names:
        raise LookupError
    return names


def _add(table: Table, places: Sequence[Place]) -> None:
    table.add(places)
    table.options.pop("groups", None)  # they must hold every point


def _rub_out(table: Table, places: Sequence[Place]) -> None:
    """By place, since a quick second stroke is made on a picture whose rows are out of date."""
    rubbed = [list(place.values()) for place in places]
    rows = enumerate(table.values(places[0]).tolist())
    EDITS["erase"](table, points=[i for i, row in rows if row in rubbed])


def _cast(table: Table, heading: str, role: str, features: Sequence[str]) -> None:
    table.cast(heading, role, features)
    _forget_coordinates(table)


def _add_column(table: Table) -> None:
    table.add_column()
    _forget_coordinates(table)


def _forget_coordinates(table: Table) -> None:
    """Options that give a value for each column no longer fit."""
    for name, option in problems.declared(table.put).options.items():
        value = table.options.get(name)
        nested = isinstance(value, list) and any(isinstance(item, list) for item in value)
        if name in ("weights", "axes") or (nested and option.kind.name in ("start", "places")):
            table.options.pop(name, None)


EDITS: dict[str, Callable[..., None]] = {
    "set": _set,
    "start": _start,
    "move": Table.move,
    "add": _add,
    "erase": _renaming(Table.erase),
    "rub_out": _rub_out,
    "write": _renaming(Table.write),
    "write_distance": Table.write_distance,
    "cast": _renaming(_cast),
    "add_column": _add_column,
}
