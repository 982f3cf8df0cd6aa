"""Reads an event's file, and says what is wrong with one that could not be played."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from maps.catalogue import known_maps
from maps.course import MAX_CARS
from race.tour.event import LONGEST_S, VERSION, TourEvent
from race.tour.kinds import KNOCKOUT, EventKind, Measure
from rules.cars.catalogue import known_cars
from rules.house import DEFAULT, HouseRules, with_multiples
from rules.typed_toml import check_version, convert_table, read_table
from rules.weather import Weather
from store.errors import FileError
from store.names import plain, suggest

_KEYS = {
    EventKind.RACE: "laps grid",
    EventKind.TIME_TRIAL: "laps",
    EventKind.ELIMINATION: "seconds grid",
    EventKind.OVERTAKING: "seconds start_m spacing_m",
    EventKind.DRIFT: "laps",
    EventKind.SURVIVAL: "grid",
    EventKind.DUEL: "laps grid",
    EventKind.PIT: "laps grid stops",
    EventKind.WEATHER: "laps grid",
    EventKind.PUZZLE: "length_m start_m spacing_m",
}
"""The keys that only some kinds have."""
_NEEDED = ("seconds", "length_m")
"""These have no default."""
_ALONE = (EventKind.TIME_TRIAL, EventKind.DRIFT)
_TO_THE_DEATH = (EventKind.ELIMINATION, EventKind.SURVIVAL, EventKind.DUEL)
"""These need rivals, and have no spare cars."""


def is_event(path: Path) -> bool:
    """Whether a TOML file is meant for an event, and not for a design or for rules."""
    return any(plain(key) in ("medals", "map") for key in read_table(path))


def read_event(path: Path) -> TourEvent:
    """Its map and cars come back under the names that the game knows them by."""
    table = read_table(path)
    check_version(path, table, "event", VERSION)
    given = next((key for key in table if plain(key) == "rules"), "rules")
    rules = _house_rules(path, table.pop(given, {}))
    event = convert_table(path, table, TourEvent)
    for place, cause in _faults(event):
        raise FileError(path, cause, place)
    if event.kind in _TO_THE_DEATH:
        rules = replace(rules, spare_cars=False)

    def car(typed: str | None, place: str) -> str | None:
        return typed and _known(path, typed, known_cars(), place)

    rivals = (
        replace(rival, car=car(rival.car, f"rivals[{number}].car"))
        for number, rival in enumerate(event.rivals, 1)
    )
    named = {"map": _known(path, event.map, known_maps(), "map"), "car": car(event.car, "car")}
    return replace(event, rules=rules, rivals=tuple(rivals), **named)


def _house_rules(path: Path, table: Any) -> HouseRules:
    if not isinstance(table, dict):
        raise FileError(path, "must be a table, written [rules]", "rules")
    try:
        rules = convert_table(path, table, HouseRules, DEFAULT)
    except FileError as error:
        raise FileError(path, error.cause, f"rules.{error.place}".rstrip(".")) from None
    return with_multiples(rules, damage=rules.damage, wear=rules.wear)


def _known(path: Path, typed: str, names: Iterable[str], place: str) -> str:
    """Only a whole name will do: a path would let a stranger's event read any file."""
    if name := next((name for name in names if plain(name) == plain(typed)), None):
        return name
    raise FileError(path, f"{typed!r} is not known here; {suggest(typed, names)}", place)


def _faults(event: TourEvent) -> Iterator[tuple[str, str]]:
    """Each is a key, and what is wrong with it."""
    kind, own = event.kind, _KEYS[event.kind].split()
    for key in dict.fromkeys(" ".join(_KEYS.values()).split()):
        if key not in own and getattr(event, key) is not None:
            yield key, f"an event of the kind {kind} has no such key"
        elif key in own and key in _NEEDED and getattr(event, key) is None:
            yield key, f"this key is missing; an event of the kind {kind} needs it"
    if kind is EventKind.WEATHER and event.weather is Weather.DRY:
        yield "weather", "a weather challenge cannot be dry"
    yield from _faults_of_the_field(event)
    yield from _faults_of_the_medals(event)


def _faults_of_the_field(event: TourEvent) -> Iterator[tuple[str, str]]:
    kind, rivals = event.kind, len(event.field_of_rivals)
    if rivals >= MAX_CARS:
        yield "rivals", f"with you that is {rivals + 1} cars, and the limit is {MAX_CARS}"
    if kind is EventKind.DUEL and rivals != 1:
        yield "rivals", f"a duel has one rival, not {rivals}"
    if kind in _ALONE and rivals:
        yield "rivals", f"an event of the kind {kind} is driven alone"
    if kind in (*_TO_THE_DEATH, EventKind.OVERTAKING) and not rivals:
        yield "rivals", f"an event of the kind {kind} needs some; add [[rivals]]"
    if event.player > rivals:
        yield "grid", f"the grid has places 1 to {rivals + 1}"
    for number, rival in enumerate(event.rivals, 1):
        if rival.name and rival.count > 1:
            yield f"rivals[{number}].count", "a rival with a name is one car"
        if rival.says and not rival.name:
            yield f"rivals[{number}].name", "a rival who says something needs a name"


def _faults_of_the_medals(event: TourEvent) -> Iterator[tuple[str, str]]:
    targets, rivals = event.targets, len(event.field_of_rivals)
    least, most = {
        Measure.PLACE: (1, rivals + 1),
        Measure.CARS: (1, rivals),
        Measure.LASTED: (1, LONGEST_S),
        Measure.MARGIN: (-KNOCKOUT, KNOCKOUT),
    }.get(event.measure, (1, 1_000_000))
    most = LONGEST_S if event.kind is EventKind.PUZZLE else most
    whole = event.measure in (Measure.PLACE, Measure.CARS)
    for medal in targets.medals:
        if not least <= targets[medal] <= most or (whole and targets[medal] % 1):
            number = "a whole number" if whole else "a number"
            yield f"medals.{medal.label}", f"must be {number} from {least:g} to {most:.0f}"
    for easier, harder in pairwise(targets.medals):
        if not targets.beats(targets[harder], targets[easier]):
            way = "lower" if targets.lower_is_better else "higher"
            yield f"medals.{harder.label}", f"must be {way} than {easier.label}"
