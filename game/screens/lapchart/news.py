"""A lap's events as a few short items, those of the people's cars first."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from race.lapchart.chart import Chart
from rules.events import Event, PartLost, PitStop, RainChange, Retirement, SafetyCar, Shot, Wrecked
from rules.lapchart.events import Fought, PaceRoll, PassRoll, Yielded
from rules.lapchart.fights import FIGHTS
from rules.lapchart.pace import ROWS
from rules.weather import Rain
from sprites.palette import AMBER, CYAN, GREEN, RED, TEXT, Colour
from sprites.wording import RAIN_NEWS, called, loss

OWN_VERDICT, OWN, EVERYONE, NOTABLE, ROUTINE = range(5)
SAFETY_CAR = {
    "out": ("Safety Car", "The field closes up. Nobody passes."),
    "ending": ("Safety Car", "One more slow lap."),
    "in": ("Green flag", "The race is on again."),
}


class NewsItem(NamedTuple):
    rank: int
    headline: str
    detail: str
    colour: Colour = TEXT
    dice: tuple[int, ...] = ()


def news_of(chart: Chart, events: Sequence[Event], own: Collection[int]) -> list[NewsItem]:
    names = [entrant.driver for entrant in chart.setup.entrants]
    items = (_item(event, events, names, own) for event in events)
    return sorted(filter(None, items), key=lambda item: item.rank)


def verdict(fought: Fought, names: Sequence[str]) -> str:
    return f"{names[fought.car]} beat {called(names[fought.other])}"


def _item(
    event: Event, lap: Sequence[Event], names: Sequence[str], own: Collection[int]
) -> NewsItem | None:
    mine = any(getattr(event, role, None) in own for role in ("car", "other", "to"))
    match event:
        case Fought():
            how = _driven(event) if event.driven else _hits(event, lap)
            colour = GREEN if event.car in own else RED if mine else TEXT
            return NewsItem(OWN_VERDICT if mine else NOTABLE, verdict(event, names), how, colour)
        case Retirement():
            rank = OWN_VERDICT if mine else EVERYONE
            fate = "Spare car" if isinstance(event, Wrecked) else "Out"
            return NewsItem(rank, f"{fate}: {names[event.car]}", event.reason.capitalised, RED)
        case Yielded():
            headline = f"{names[event.car]} yielded to {called(names[event.to])}"
            return NewsItem(
                OWN if mine else ROUTINE, headline, f"It costs {FIGHTS.yielding} inches."
            )
        case PassRoll() if mine:
            total = sum(event.dice) + sum(event.modifiers.values())
            result = "passes" if event.result == "passes" else "is held off"
            detail = f"Total {total}, needing {event.needs}: {result}"
            return NewsItem(OWN, f"Roll to pass: {names[event.car]}", detail, TEXT, event.dice)
        case PaceRoll():
            return _pace(event, names[event.car], mine=mine)
        case PitStop():
            headline = f"{names[event.car]}: {event.seconds:.1f} s stop"
            rank = OWN if mine else NOTABLE
            return NewsItem(rank, headline, event.result.capitalised, CYAN, event.dice)
        case PartLost() if mine:
            return NewsItem(OWN, names[event.car], loss(event.part), AMBER)
        case RainChange():
            return NewsItem(EVERYONE, RAIN_NEWS[Rain(event.rain)], "Look to your tyres.", CYAN)
        case SafetyCar():
            return NewsItem(EVERYONE, *SAFETY_CAR[event.phase], AMBER)
    return None


def _driven(fought: Fought) -> str:
    return f"Driven: {fought.cost} inches lost" if fought.cost else "The fight was driven."


def _hits(fought: Fought, lap: Sequence[Event]) -> str:
    """Weapons that strike at one moment count once. A car has only one fight in a lap."""
    cars = fought.car, fought.other
    shots = [each for each in lap if isinstance(each, Shot) and each.car in cars]
    struck = [shot for shot in shots if shot.result == "hit" and shot.family != "targeting"]
    own, theirs = (len({shot.time_s for shot in struck if shot.car == car}) for car in cars)
    return f"Hits: {own} to {theirs}" if shots else "No shot was fired."


def _pace(roll: PaceRoll, name: str, *, mine: bool) -> NewsItem:
    clean, out = roll.result == ROWS[0].name, roll.result == ROWS[-1].name
    total = sum(roll.dice) + sum(roll.modifiers.values())
    headline = f"{name}: {'a clean lap' if clean else roll.result.lower()}"
    detail = f"Control roll {total}" + f", {roll.gain:+} inches" * (not out)
    rank = OWN if mine else NOTABLE if roll.gain < 0 else ROUTINE
    return NewsItem(rank, headline, detail, TEXT if clean else AMBER, roll.dice)
