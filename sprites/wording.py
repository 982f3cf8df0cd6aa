"""Times, gaps, speeds and troubles as a driver reads them."""

import math

from race.frames.frame import Out
from race.setup import PLAYER_NAME
from rules.cars.armament import STANDARD_ROUNDS
from rules.cars.design import Design
from rules.combat.aim import Hold
from rules.combat.usables import PLANT, PODS, ROUNDS, Usable
from rules.events import Penalty
from rules.phrases import Phrase
from rules.units import MPS_PER_MPH
from rules.weather import Rain

KMH_PER_MPH = MPS_PER_MPH * 3.6
HOLDS = {
    Hold.READY: "Ready",
    Hold.UNARMED: "Unarmed",
    Hold.COLD: "Weapons cold",
    Hold.WRECKED: "Weapons lost",
    Hold.EMPTY: "No ammunition",
    Hold.OUT_OF_CONTROL: "Out of control",
    Hold.NO_TARGET: "No target",
    Hold.OUT_OF_ARC: "Out of arc",
    Hold.BLOCKED: "Blocked",
    Hold.NO_CHANCE: "No chance",
    Hold.RELOADING: "Reloading",
    Hold.GUNNER: "Gunner fires",
}
RAINS = {Rain.NONE: "Dry", Rain.LIGHT: "Light rain", Rain.HEAVY: "Heavy rain", Rain.STORM: "Storm"}
RAIN_NEWS = {
    Rain.NONE: "The rain has stopped",
    Rain.LIGHT: "Light rain is falling",
    Rain.HEAVY: "Heavy rain is falling",
    Rain.STORM: "A storm has broken",
}
SAFETY_CAR_NEWS = {
    "out": "Slow down and queue: no passing",
    "ending": "It comes in at the end of this lap",
    "in": "The race is on again",
}
OUTS = {
    Out.STRANDED: "The car could not get round",
    Out.ENGINE: "The engine is dead",
    Out.FUEL: "The fuel has run out",
    Out.DRIVER: "The driver cannot go on",
    Out.WHEELS: "Too few wheels are left",
    Out.WRITTEN_OFF: "The car is written off",
    Out.CRIPPLED: "The car is too badly damaged to race on",
    Out.EXPLODED: "The car exploded",
    Out.ELIMINATED: "Last when the clock ran down",
}


def lap_time(seconds: float | None) -> str:
    if seconds is None or math.isnan(seconds):
        return "-:--.---"
    minutes, milliseconds = divmod(round(max(seconds, 0) * 1000), 60_000)
    return f"{minutes}:{milliseconds / 1000:06.3f}"


def gap(seconds: float, laps_down: int) -> str:
    if laps_down:
        return f"+{counted(laps_down, 'lap')}"
    return f"+{seconds:.1f}" if seconds > 0 else ""


def speed(mph: float, metric: bool) -> str:
    return f"{mph * (KMH_PER_MPH if metric else 1):.0f}"


def speed_unit(metric: bool) -> str:
    return "km/h" if metric else "mph"


def percent(chance: float) -> str:
    return f"{chance:.0%}"


def counted(count: float, noun: str) -> str:
    return f"{count:g} {noun}{'s' * (count != 1)}"


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def short_name(name: str, letters: int) -> str:
    """The surname alone, if the whole name has more letters than there is room for."""
    return name if len(name) <= letters else name.rstrip().rpartition(" ")[2]


def called(name: str) -> str:
    """A driver's name as it is written in the middle of a sentence."""
    return name.lower() if name == PLAYER_NAME else name


def sentence(words: str | Phrase) -> str:
    return f"{capitalised(str(words)).rstrip('.')}." if words else ""


def punishment(penalty: Penalty) -> str:
    parts = (
        f"+{penalty.seconds:g} s" * bool(penalty.seconds),
        f"${penalty.fine:,}" * bool(penalty.fine),
    )
    return " and ".join(filter(None, parts)) or "a warning"


def loss(part: str) -> str:
    crew = part in ("driver", "gunner")
    return f"{capitalised(part)} {'down' if crew else 'lost'}"


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{ending or 'th'}"


def counter_name(label: str) -> str:
    return label.replace("-", " ")


def usable_name(thing: Usable) -> str:
    if named := {PLANT: "Push the plant", PODS: "Eject pods"}.get(thing.kind):
        return named
    if thing.kind == ROUNDS and thing.names[0] == STANDARD_ROUNDS:
        return "Standard rounds"
    return capitalised(" + ".join(map(counter_name, dict.fromkeys(thing.names))))


def fuel_name(design: Design) -> str:
    return "Charge" if design.electric else "Fuel"
