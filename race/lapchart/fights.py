"""Fights on the chart: which break out after a lap, how they are answered, and what they change."""

from collections.abc import Mapping

from ai import lapchart as ai
from race.lapchart.cars import ChartCars
from race.lapchart.clock import Clock
from race.lapchart.combat import Combat, FightOdds
from race.lapchart.crashes import pay_for
from race.lapchart.dogfight import Dogfight
from race.lapchart.lap import STAND_IN
from race.lapchart.state import Fight
from rules.cars.ratings import guns_of
from rules.events import Event
from rules.lapchart.events import Fought, Yielded
from rules.lapchart.fights import FIGHTS, SECTORS, Answer, meetings
from rules.phrases import phrase
from rules.weather import Sky


class Fights:
    def __init__(self, cars: ChartCars, clock: Clock, sky: Sky) -> None:
        self._cars, self._clock, self._sky, self._state = cars, clock, sky, cars.state
        self._dogfights = cars.setup.rules.lapchart_dogfights

    def break_out(self, before: Mapping[int, int]) -> list[Event]:
        """A car has one fight a lap at most. Those that need a person go into the state."""
        state, runners = self._state, self._state.runners
        if not (running := state.running()):
            return []
        lapped_at = runners[running[0]].inches - self._clock.lap_inches
        after = {car: runners[car].inches for car in running if car not in state.stopped}
        after = {car: inches for car, inches in after.items() if inches > lapped_at}
        events: list[Event] = []
        busy: set[int] = set()
        for ahead, behind in meetings(before, after):
            if ahead in busy or behind in busy or not (found := self._meet(ahead, behind)):
                continue
            fight, odds = found
            busy.update(fight.cars)
            if fight.unanswered:
                state.fights.append(fight)
            else:
                events += self.settle(fight, odds)
        return events

    def time_s(self, fight: Fight) -> float:
        """The time when the fight begins."""
        start_s = self._state.runners[fight.ahead].time_s
        return start_s + self._clock.par_s(self._sky.wetness_at(start_s)) * fight.sector / 3

    def odds(self, fight: Fight) -> FightOdds:
        return self._combat(fight).odds()

    def ai_answer(self, fight: Fight, car: int) -> Answer:
        """What the AI would say, if it were keen on a fight."""
        return self._ai_answer(fight, car, self.odds(fight))

    def settle(self, fight: Fight, odds: FightOdds | None = None) -> list[Event]:
        """Simulate the fight, once both cars have answered."""
        if fight.joined:
            winner, events = self._combat(fight).play(odds or self.odds(fight))
            return [*events, self.award(fight, winner, driven=False)]
        if Answer.ATTACK not in fight.answers.values():
            return []
        car = next(car for car in fight.cars if fight.answers[car] is Answer.YIELD)
        runner, rival = self._state.runners[car], fight.rival_of(car)
        runner.owed += FIGHTS.yielding
        runner.notes.append(phrase("sheet.yielded", self._name(rival)))
        return [Yielded(self.time_s(fight), car, rival)]

    def award(self, fight: Fight, winner: int, *, driven: bool, left_behind: int = 0) -> Event:
        """If it was driven, the loser may have been `left_behind` by so many inches."""
        loser, runners = fight.rival_of(winner), self._state.runners
        paid = {car: pay_for(self._cars, car, total) for car, total in fight.crashes.items()}
        if (further := left_behind - paid.get(loser, 0)) > 0:
            paid[loser] = left_behind
            runners[loser].notes.append(phrase("sheet.ground_lost", further))
        for car, inches in paid.items():
            runners[car].inches -= inches
        if winner == fight.behind or self._dogfights:
            gap = FIGHTS.beaten_behind if winner == fight.behind else 1
            runners[loser].inches = min(runners[loser].inches, runners[winner].inches - gap)
        runners[winner].notes.append(phrase("sheet.beat", self._name(loser)))
        runners[loser].notes.append(phrase("sheet.lost_to", self._name(winner)))
        return Fought(self.time_s(fight), winner, loser, driven, paid.get(loser, 0))

    def _meet(self, ahead: int, behind: int) -> tuple[Fight, FightOdds | None] | None:
        """None if it is sure that nobody attacks."""
        state, entrants = self._state, self._cars.setup.entrants
        team = entrants[ahead].team
        if self._dogfights and team and team == entrants[behind].team:
            return None
        front, back = state.runners[ahead].choices, state.runners[behind].choices
        prey = self._dogfights and not guns_of(self._cars.designs[ahead])
        eager = back.by_ai and ai.is_eager(self._cars.setup.laps, state.dice, prey=prey)
        if front.by_ai and back.by_ai and not eager:
            return None
        fight = Fight(ahead, behind, state.dice.die() % SECTORS, {})
        odds = self.odds(fight) if eager else None
        for car, choices in ((ahead, front), (behind, back)):
            if choices.by_ai:
                fight.answers[car] = self._ai_answer(fight, car, odds)
            elif choices.standing:
                fight.answers[car] = choices.standing
        return (
            (fight, odds) if fight.unanswered or Answer.ATTACK in fight.answers.values() else None
        )

    def _ai_answer(self, fight: Fight, car: int, odds: FightOdds | None) -> Answer:
        """With no odds, the driver is not looking for a fight."""
        condition = self._state.runners[car].condition
        if car == fight.ahead:
            return ai.answer_ahead(condition)
        level = self._cars.setup.entrants[car].level or STAND_IN
        if not odds:
            return ai.answer_behind(level, condition, None)
        return ai.answer_behind(level, condition, odds.pass_chance, odds.swing)

    def _combat(self, fight: Fight) -> Combat:
        time_s, kind = self.time_s(fight), Dogfight if self._dogfights else Combat
        return kind(self._cars, fight, self._sky.rain_at(time_s), time_s)

    def _name(self, car: int) -> str:
        return self._cars.setup.entrants[car].driver
