"""A race's bots. Each has a person's controls, and is asked whenever the AI decides."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from ai.bot import Bot
from physics.controls import ControlBank, Controls
from race.bots.answers import understood
from race.bots.roster import BotRoster
from race.bots.views import BotRace, Viewpoint
from race.damage.wrecks import Wrecks
from race.frames.frame import Frame, Out, PitPhase
from race.seats import Controller
from race.timing.results import Result
from rules.events import Event, Retirement
from rules.phrases import phrase
from rules.pits import Service
from store.errors import FileError


class Bots:
    def __init__(self, race: BotRace, roster: BotRoster, wrecks: Wrecks) -> None:
        self.roster = roster
        self._race, self._wrecks = race, wrecks
        named = {car: each.bot for car, each in enumerate(race.setup.entrants) if each.bot}
        self._names = {car: name for car, name in named.items() if name in roster.bots}
        self.absent = sorted(set(named.values()) - set(roster.bots))
        """Bots that the set-up names and the roster lacks. The AI has their cars."""
        self._seated: dict[int, tuple[Bot, Viewpoint]] = {}

    def decide(
        self, bank: ControlBank, take: Callable[[int, Controls, float], list[Event]]
    ) -> list[Event]:
        """Put each bot's controls in place of the AI's. `take` works its buttons."""
        race, events = self._race, []
        driven = (car for car in self._names if race.controllers[car] is Controller.BOT)
        racing = [car for car in driven if race.state.timing.is_racing(car)]
        if not racing:
            return []
        frame = race.frame()
        for car in racing:
            try:
                controls, service = self._ask(car, frame)
            except FileError as fault:
                events += self._retire(car, fault)
                continue
            self._call_in(car, service)
            if not race.pits.drives(car):
                bank.hand_in(car, controls)
            events += take(car, controls, race.time_s)
        return events

    def credited(self, results: list[Result]) -> list[Result]:
        """The results with each bot's name in place of the level of its stand-in."""
        return [replace(each, ai=self._names.get(each.index, each.ai)) for each in results]

    def _ask(self, car: int, frame: Frame) -> tuple[Controls, Service | None]:
        if car not in self._seated:
            self._seated[car] = (
                self.roster.bots[self._names[car]].make(),
                Viewpoint(self._race, car),
            )
        bot, viewpoint = self._seated[car]
        return understood(bot.drive(viewpoint.view(frame)), viewpoint.tank_gal)

    def _call_in(self, car: int, service: Service | None) -> None:
        """The lane is always driven for a bot, even one that has strayed into it."""
        pits = self._race.pits
        phase = pits.state.phase[car]
        if service and phase <= PitPhase.LANE_IN and service != pits.called(car):
            pits.call(car, service)
        elif phase == PitPhase.LANE_IN and not pits.drives(car):
            pits.call(car, pits.called(car) or Service())

    def _retire(self, car: int, fault: FileError) -> list[Event]:
        """The reason is kept in replays, so it names no folder."""
        race = self._race
        if self.roster.tell:
            self.roster.tell(f"{race.setup.entrants[car].driver} retires: {fault}")
        error = str(FileError(Path(fault.path).name, fault.cause, fault.place))
        reason = phrase("out.bot_failed", error.encode(errors="replace").decode())
        out = Retirement(race.time_s, car, "retired", reason)
        return self._wrecks.retire(out, Out.STRANDED, steerable=True, final=True)
