"""The pit panel, worked with two controls while the race runs on."""

import math
from typing import NamedTuple

from msgspec.structs import replace

from game.input.actions import Action, Press
from game.input.signals import Device
from game.screens.race.running_match import RunningMatch
from game.sound.weather_and_pits import radio
from game.ui.page import Page
from race.match.commands import CallPit, CancelPit, Command
from race.match.seat_view import PitStop, SeatView
from rules.combat.aim import Hold
from rules.damage.fresh import design_of
from rules.pits import Service
from rules.terrain import RACING_TYRES, Tyres
from sprites.hud.pit_card import PitCard, PitRow
from sprites.tyres import has_strategy
from sprites.wording import capitalised, fuel_name

OPEN_S = 6.0
"""The panel shuts this long after the last press, in race time, which orders hold still."""
FUEL_SHARES = (0.25, 0.5, 0.75, 1.0)


class _PitChoice(NamedTuple):
    row: PitRow
    change: Command


class PitPanel:
    """One press calls the stop that the crew suggests. The call itself is kept by the race."""

    def __init__(self, race: RunningMatch, seat: int) -> None:
        self._race, self._shell, self._match, self._seat = race, race.shell, race.match, seat
        self._design = design_of(race.match.setup.entrants[seat].car)
        self._focus, self._pressed_s, self._radioed_lap = 0, -math.inf, 0

    def press(self, press: Press) -> bool:
        """True if it took the press."""
        was_open = self._is_open()
        if Action.RESTART in press:
            # By default that is a click of the very stick that works the panel.
            return was_open and self._shell.presses.device is Device.PAD
        if not press & {Action.PIT, Action.PIT_CHANGE}:
            return False
        self._pressed_s = self._match.time_s
        if not (stop := self._view.pit_stop):
            if Action.PIT in press:
                self._call_in()
        elif not was_open:
            self._focus = 0
        elif Action.PIT in press:
            self._next_row(len(self._choices(stop)))
        else:
            choices = self._choices(stop)
            self._match.send(self._seat, choices[min(self._focus, len(choices) - 1)].change)
        self._shell.sound.menu("move")
        return True

    def card(self, page: Page) -> PitCard:
        call, change = (
            page.name_of(page.bindings.controls(action, page.device)[0])
            for action in (Action.PIT, Action.PIT_CHANGE)
        )
        automatic = self._view.on_autopilot
        if not (stop := self._view.pit_stop):
            return PitCard((call, change), self._is_advised(), automatic)
        rows = tuple(choice.row for choice in self._choices(stop)) if self._is_open() else ()
        seconds = round(stop.expected_s, 1)
        return PitCard((call, change), False, automatic, seconds, rows, self._focus)

    @property
    def _view(self) -> SeatView:
        return self._match.view(self._seat)

    def _is_open(self) -> bool:
        return 0 <= self._match.time_s - self._pressed_s < OPEN_S and bool(self._view.pit_stop)

    def _is_advised(self) -> bool:
        """The radio says so once a lap."""
        lap = int(self._race.frame.lap[self._seat])
        if (advised := self._view.stop_advised) and lap != self._radioed_lap:
            self._radioed_lap = lap
            self._shell.sound.effect(radio)
        return advised

    def _call_in(self) -> None:
        self._focus = 0
        if reason := self._view.pit_refusal:
            self._shell.messages.add(f"{reason.capitalised}.")
        elif self._is_pointless():
            self._shell.messages.add("Your car needs no pit stop.")
        else:
            self._match.send(self._seat, CallPit())

    def _is_pointless(self) -> bool:
        """A pointless stop is refused, so that a stray press costs nobody a quick race."""
        frame, seat = self._race.frame, self._seat
        fired = frame.hold[seat] != Hold.UNARMED and frame.ammunition[seat] < 1
        spent = self._match.setup.usables(seat) and not frame.use_left[seat]
        return not (has_strategy(self._match.setup) or fired or spent or self._view.needs_service)

    def _next_row(self, count: int) -> None:
        """After the last row, the panel shuts."""
        self._focus += 1
        if self._focus >= count:
            self._pressed_s = -math.inf

    def _choices(self, stop: PitStop) -> list[_PitChoice]:
        """Only those that can matter to this car in this race."""
        setup, service, by_hand = self._match.setup, stop.service, stop.self_drive

        def choice(row: PitRow, **changed: object) -> _PitChoice:
            return _PitChoice(row, CallPit(replace(service, **changed), by_hand))

        def toggle(label: str, job: str, yes: str, no: str) -> _PitChoice:
            wanted = getattr(service, job)
            return choice(PitRow(label, yes if wanted else no, wanted), **{job: not wanted})

        tyres, wears = service.tyres, bool(setup.rules.wear)
        fitted = PitRow("Tyres", capitalised(tyres or "keep"), bool(tyres), tyres)
        armed = (setup.weapons and bool(self._design.weapons)) or self._design.has_boosts
        winged = stop.has_wings and bool(setup.rules.damage)
        lane = PitRow("Lane", "I drive it" if by_hand else "Automatic")
        return [
            _PitChoice(PitRow("Stop", "Box this lap"), CancelPit()),
            choice(fitted, tyres=self._tyres_after(stop)),
            *[choice(self._fuel_row(service), fuel_gal=self._fuel_after(service))] * wears,
            *[toggle("Brakes", "brakes", "New", "Keep")] * wears,
            *[toggle("Ammo", "ammunition", "Reload", "Keep")] * armed,
            *[toggle("Wings", "wings", "New if lost", "Keep")] * winged,
            _PitChoice(lane, CallPit(service, not by_hand)),
        ]

    def _tyres_after(self, stop: PitStop) -> Tyres | None:
        racing, tyres = self._design.wheels.racing_axles, stop.service.tyres
        sets = [None, *(RACING_TYRES if racing else [stop.tyres_now])]
        return sets[(sets.index(tyres) + 1) % len(sets)] if tyres in sets else None

    def _fuel_row(self, service: Service) -> PitRow:
        name, full_gal = fuel_name(self._design), self._design.fuel_gal
        if not service.fuel_gal:
            return PitRow(name, "None", wanted=False)
        if service.fuel_gal >= full_gal:
            return PitRow(name, "Fill up")
        if self._design.electric:
            return PitRow(name, f"+{service.fuel_gal / full_gal:.0%}")
        return PitRow(name, f"+{service.fuel_gal:.1f} gal")

    def _fuel_after(self, service: Service) -> float:
        amounts = (share * self._design.fuel_gal for share in FUEL_SHARES)
        return next((gallons for gallons in amounts if gallons > service.fuel_gal), 0.0)
