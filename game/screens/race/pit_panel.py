"""The pit panel, worked with two controls while the race runs on."""

import math
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from game.input.actions import Action, Press
from game.input.signals import Device
from game.live_race import LiveRace
from game.shell import Shell
from game.sound.weather_and_pits import radio
from game.ui.page import Page
from race.frames.frame import PitPhase
from rules.combat.aim import Hold
from rules.damage.condition import Condition
from rules.damage.fresh import design_of
from rules.pits import Service, expected_s
from rules.terrain import RACING_TYRES, Tyres
from sprites.hud.pit_card import PitCard, PitRow
from sprites.tyres import has_strategy
from sprites.wording import capitalised

OPEN_S = 6.0
"""Of race time after the last press, so that it stays open while orders stop the clock."""
ADVICE_EVERY_S = 1.0
FUEL_SHARES = (0.25, 0.5, 0.75, 1.0)


class _Choice(NamedTuple):
    row: PitRow
    change: Callable[[], None]


class PitPanel:
    """One press calls the stop that the crew suggests. The call itself is kept by the race."""

    def __init__(self, shell: Shell, live: LiveRace, car: int) -> None:
        self._shell, self._live, self._car = shell, live, car
        self._entrant = live.race.setup.entrants[car]
        self._design = design_of(self._entrant.car)
        self._focus, self._pressed_s = 0, -math.inf
        self._advised, self._advised_s, self._radioed_lap = False, -math.inf, 0

    def press(self, press: Press) -> bool:
        """True if it took the press."""
        was_open = self._is_open()
        if Action.RESTART in press:
            # By default that is a click of the very stick that works the panel.
            return was_open and self._shell.presses.device is Device.PAD
        if not press & {Action.PIT, Action.PIT_CHANGE}:
            return False
        self._pressed_s = self._live.race.time_s
        if not (service := self._service()):
            if Action.PIT in press:
                self._call_in()
        elif not was_open:
            self._focus = 0
        elif Action.PIT in press:
            self._next_row(len(self._choices(service)))
        else:
            choices = self._choices(service)
            choices[min(self._focus, len(choices) - 1)].change()
        self._shell.sound.menu("move")
        return True

    def card(self, page: Page) -> PitCard:
        call, change = (
            page.name_of(page.bindings.controls(action, page.device)[0])
            for action in (Action.PIT, Action.PIT_CHANGE)
        )
        automatic = self._live.race.pits.drives(self._car)
        if not (service := self._service()):
            return PitCard((call, change), self._is_advised(), automatic)
        skill, wear = self._entrant.skills.pit_crew, self._live.race.setup.rules.wear
        seconds = round(expected_s(service, self._design, self._condition(), skill, wear), 1)
        rows = tuple(choice.row for choice in self._choices(service)) if self._is_open() else ()
        return PitCard((call, change), False, automatic, seconds, rows, self._focus)

    def _is_open(self) -> bool:
        return 0 <= self._live.race.time_s - self._pressed_s < OPEN_S and bool(self._service())

    def _service(self) -> Service | None:
        return self._live.race.pits.called(self._car)

    def _condition(self) -> Condition:
        return self._live.race.state.damage.conditions[self._car]

    def _self_drive(self) -> bool:
        call = self._live.race.pits.book.calls.get(self._car)
        return bool(call and call.self_drive)

    def _is_advised(self) -> bool:
        """The radio says so once a lap."""
        race, lap = self._live.race, int(self._live.frame.lap[self._car])
        if race.time_s > 0 and not 0 <= race.time_s - self._advised_s < ADVICE_EVERY_S:
            free = race.pits.book.phase[self._car] == PitPhase.NONE
            self._advised_s = race.time_s
            self._advised = bool(free and race.pits.advice(self._car))
            if self._advised and lap != self._radioed_lap:
                self._radioed_lap = lap
                self._shell.sound.effect(radio)
        return self._advised

    def _call_in(self) -> None:
        pits, self._focus = self._live.race.pits, 0
        if reason := pits.refusal(self._car):
            self._shell.messages.add(f"{reason.capitalised}.")
        elif self._is_pointless():
            self._shell.messages.add("Your car needs no pit stop.")
        elif pits.book.phase[self._car] != PitPhase.STOPPED:
            pits.call(self._car, pits.suggestion(self._car))

    def _is_pointless(self) -> bool:
        """So that a stray press costs nobody a quick race."""
        race, frame = self._live.race, self._live.frame
        fired = frame.hold[self._car] != Hold.UNARMED and frame.ammunition[self._car] < 1
        needed = race.pits.suggestion(self._car) != Service()
        return not (has_strategy(race.setup) or fired or needed)

    def _next_row(self, count: int) -> None:
        """After the last, the panel shuts."""
        self._focus += 1
        if self._focus >= count:
            self._pressed_s = -math.inf

    def _choices(self, service: Service) -> list[_Choice]:
        """Only those that can matter to this car in this race."""
        race, car, by_hand = self._live.race, self._car, self._self_drive()

        def choice(row: PitRow, **changed: object) -> _Choice:
            def change() -> None:
                race.pits.call(car, replace(service, **changed), by_hand)

            return _Choice(row, change)

        def toggle(label: str, job: str, yes: str, no: str) -> _Choice:
            wanted = getattr(service, job)
            return choice(PitRow(label, yes if wanted else no, wanted), **{job: not wanted})

        def change_driver() -> None:
            race.pits.call(car, service, not by_hand)

        tyres, wears = service.tyres, bool(race.setup.rules.wear)
        fitted = PitRow("Tyres", capitalised(tyres or "keep"), bool(tyres), tyres)
        armed = race.setup.weapons and bool(self._design.weapons)
        winged = bool(self._condition().of_kind("wing")) and bool(race.setup.rules.damage)
        return [
            _Choice(PitRow("Stop", "Box this lap"), lambda: race.pits.cancel(car)),
            choice(fitted, tyres=self._tyres_after(tyres)),
            *[choice(self._fuel_row(service), fuel_gal=self._fuel_after(service))] * wears,
            *[toggle("Brakes", "brakes", "New", "Keep")] * wears,
            *[toggle("Ammo", "ammunition", "Reload", "Keep")] * armed,
            *[toggle("Wings", "wings", "New if lost", "Keep")] * winged,
            _Choice(PitRow("Lane", "I drive it" if by_hand else "Automatic"), change_driver),
        ]

    def _tyres_after(self, tyres: Tyres | None) -> Tyres | None:
        racing = self._design.wheels.racing_axles
        sets = [None, *(RACING_TYRES if racing else [self._condition().compound])]
        return sets[(sets.index(tyres) + 1) % len(sets)] if tyres in sets else None

    def _fuel_row(self, service: Service) -> PitRow:
        if not service.fuel_gal:
            return PitRow("Fuel", "None", wanted=False)
        if service.fuel_gal >= self._design.tank.gallons:
            return PitRow("Fuel", "Fill up")
        return PitRow("Fuel", f"+{service.fuel_gal:.1f} gal")

    def _fuel_after(self, service: Service) -> float:
        amounts = (share * self._design.tank.gallons for share in FUEL_SHARES)
        return next((gallons for gallons in amounts if gallons > service.fuel_gal), 0.0)
