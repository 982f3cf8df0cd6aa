"""The choice that is due at the pit wall: its rows, and the advice for each."""

from collections.abc import Callable
from functools import partial

from game.screens.lapchart.advice import (
    Advice,
    fight_advice,
    pace_advice,
    stakes,
    stop_advice,
)
from game.screens.lapchart.fight import FightHost
from game.screens.lapchart.pit_stop_rows import PitStopRows
from game.screens.lapchart.played import PlayedChart
from game.screens.lapchart.stints import drive_stint
from game.ui.menu import Menu
from game.ui.widgets import Button, Choice, Row
from race.lapchart.planning import has_pits
from race.lapchart.state import Fight
from race.lapchart.turn_based import PlayLap, Reply, Simulate
from race.setup import MOST_PLAYERS
from rules.lapchart.fights import FIGHTS, Answer
from rules.lapchart.figures import Pace
from rules.pits import jobs_of
from rules.weather import Rain
from sprites.wording import capitalised

CREW, NOW, STAY_OUT = "Crew decides", "This lap", "Stay out"
PLAY_ON = "Lap after lap with these orders, until a fight, a stop, a mishap or the weather."
TO_THE_END = "To the flag at this pace. The crew calls the stops and the AI answers the fights."
PACE = "Going faster adds inches to the lap, but risks a roll on the control table."
STANDING = (
    "With a standing answer you are never asked, and your fights are simulated. Defend fights "
    f"only if attacked. Yield gives up {FIGHTS.yielding} inches instead, and takes no fire."
)
BACK_AGAIN = "The pause menu brings you back to the pit wall at any moment."
Advising = Callable[[], Advice]


class ChoicesMenu:
    def __init__(self, played: PlayedChart) -> None:
        self._played, self._chart = played, played.chart
        self._waiting = played.chart.people
        """Those who have yet to give their orders for the lap."""
        self.nested = False
        """Going back leads to the lap's menu."""
        self._advised: tuple[object, Advice] | None = None
        self._worksheet: PitStopRows | None = None
        self.open()

    @property
    def car(self) -> int | None:
        """Whose choice it is."""
        if fight := self._chart.fight:
            people = [car for car in fight.cars if car in self._chart.people]
            return next(iter(fight.unanswered or people), fight.behind)
        return next(iter(self._waiting), None)

    def open(self) -> None:
        chart, car = self._chart, self.car
        if chart.over:
            self._offer(self._flag_rows())
        elif car is None:
            self._offer(self._watching_rows())
        elif fight := chart.fight:
            self._offer(self._answers(fight, car) if fight.unanswered else self._ways(fight, car))
        else:
            self._offer(self._lap_rows(car))

    def advice(self) -> Advice:
        """It is worked out again only when a choice or the focus has changed."""
        car, row, sheet = self.car, self.menu.row, self._worksheet
        key = row, car is not None and repr(self._chart.choices(car)), sheet and sheet.service
        if not self._advised or self._advised[0] != key:
            self._advised = key, self._rows[row]()
        return self._advised[1]

    def _offer(self, rows: dict[Row, Advising], *, nested: bool = False) -> None:
        self._rows, self.nested = rows, nested
        self.menu = Menu(list(rows), self._played.shell.sound.menu)

    def _flag_rows(self) -> dict[Row, Advising]:
        played = self._played
        ending = "On to the podium." if self._chart.state.running() else "Every car is out."
        return {
            Button("Results", played.finish).known_as("results"): _said(
                f"The race is over. {ending}"
            ),
            Button("Sheet", played.view.open_sheet): _said("Any car's laps, and their export."),
        }

    def _watching_rows(self) -> dict[Row, Advising]:
        played = self._played
        return {
            Button("Next lap", partial(played.play, PlayLap())): _said("The AI runs every car."),
            Button("Play on", played.play_on): _said("Until something happens to the marked car."),
            Button("To the end", played.play_out).known_as("to_the_end"): _said(
                "All the laps that are left."
            ),
            Button("Watch in real time", partial(drive_stint, played)): _said(BACK_AGAIN),
        }

    def _lap_rows(self, car: int) -> dict[Row, Advising]:
        played, chart, choices = self._played, self._chart, self._chart.choices(car)
        pace = Choice(
            "Pace",
            lambda: list(Pace),
            lambda: choices.pace,
            partial(setattr, choices, "pace"),
            show=lambda pace: capitalised(pace.label),
        )
        go = Button("Next driver" if self._waiting[1:] else "Next lap", self._done)
        rows: dict[Row, Advising] = {
            go: lambda: pace_advice(chart, car, self._plan(car)),
            Button("Play on", played.play_on): partial(pace_advice, chart, car, PLAY_ON),
            Button("To the end", played.play_out).known_as("to_the_end"): partial(
                pace_advice, chart, car, TO_THE_END
            ),
            pace: partial(pace_advice, chart, car, PACE),
        }
        if self._can_stop():
            calls, stop = (CREW, NOW, STAY_OUT), partial(self._stop_advice, car)
            get, put = partial(self._call, car), partial(self._make_call, car)
            rows[Choice("Pit stop", lambda: calls, get, put)] = stop
            rows[Button("Choose the service", partial(self._open_service, car))] = stop
        wheel = _said(f"Drive on from here, in real time or by orders. {BACK_AGAIN}")
        return (
            rows
            | self._standing(car)
            | {Button("Take the wheel", self._open_wheel).known_as("wheel"): wheel}
        )

    def _standing(self, car: int) -> dict[Row, Advising]:
        choices = self._chart.choices(car)
        row = Choice(
            "Fights",
            lambda: [None, *Answer],
            lambda: choices.standing,
            partial(setattr, choices, "standing"),
            show=lambda answer: f"Always {answer}" if answer else "Ask me",
        )
        return {row: _said(STANDING)}

    def _done(self) -> None:
        if self._waiting[1:]:
            self._waiting = self._waiting[1:]
            self._played.view.light(self._waiting[0])
            self.open()
        else:
            self._played.play(PlayLap())

    def _can_stop(self) -> bool:
        return has_pits(self._chart.course) and self._chart.state.lap < self._chart.setup.laps - 1

    def _plan(self, car: int) -> str:
        chart, choices, reason = self._chart, self._chart.choices(car), self._played.reason
        due = chart.stop_due(car) if self._can_stop() else None
        if service := choices.service or (due if choices.crew_calls_stops else None):
            plan = f"You stop at the end of this lap: {jobs_of(service)}."
        elif chart.state.safety_laps:
            plan = "Behind the Safety Car nobody gains or rolls."
        elif not due and chart.next_lap().rain is Rain.STORM:
            plan = "In a storm, only normal pace is safe."
        else:
            plan = (
                "Your crew wants you in!" if due else "Each lap adds your rating to your distance."
            )
        return f"{reason} {plan}".strip()

    def _call(self, car: int) -> str:
        choices = self._chart.choices(car)
        return NOW if choices.service else CREW if choices.crew_calls_stops else STAY_OUT

    def _make_call(self, car: int, call: str) -> None:
        choices = self._chart.choices(car)
        choices.service = self._chart.suggestion(car) if call == NOW else None
        choices.crew_calls_stops = call != STAY_OUT

    def _stop_advice(self, car: int) -> Advice:
        chart = self._chart
        if called := chart.choices(car).service:
            return stop_advice(chart, car, called, "You stop at the end of this lap for")
        due = chart.stop_due(car)
        lead_in = (
            "Your crew wants you in now, for" if due else "No stop is due. One now would be for"
        )
        return stop_advice(chart, car, due or chart.suggestion(car), lead_in)

    def _open_service(self, car: int) -> None:
        sheet = self._worksheet = PitStopRows(self._chart, car)

        def call() -> None:
            self._chart.choices(car).service = sheet.service
            self.open()

        def advise() -> Advice:
            return stop_advice(self._chart, car, sheet.service, "A stop for")

        rows = [*sheet.rows(), Button("Stop this lap", call), Button("Cancel", self.open)]
        self._offer(dict.fromkeys(rows, advise), nested=True)

    def _open_wheel(self) -> None:
        played, rows = self._played, dict[Row, Advising]()
        if len(self._chart.setup.seats) <= MOST_PLAYERS:
            rows[Button("Real time", partial(drive_stint, played)).known_as("real_time")] = _said(
                f"You drive. {BACK_AGAIN}"
            )
        orders = Button("By orders", partial(drive_stint, played, by_orders=True))
        rows[orders] = _said(f"The race in turns of one second. {BACK_AGAIN}")
        self._offer(rows | {Button("Cancel", self.open): _said("Stay here.")}, nested=True)

    def _answers(self, fight: Fight, car: int) -> dict[Row, Advising]:
        chart, rival = self._chart, fight.rival_of(car)
        name, theirs = chart.setup.entrants[rival].driver, fight.answers.get(rival)
        gap = abs(chart.state.runners[car].inches - chart.state.runners[rival].inches)
        apart = f"{gap} inch{'es' * (gap != 1)} {'behind' if car == fight.ahead else 'ahead'}"
        where = f"{name} is {apart if gap else 'alongside'}"
        yields = f"Yield: lose {FIGHTS.yielding} inches, and take no fire."
        if theirs is Answer.ATTACK:
            answers = {
                "Fight": (Answer.DEFEND, f"{where}, and attacks! {stakes(chart, car)}"),
                "Yield": (Answer.YIELD, f"{where}, and attacks! {yields}"),
            }
        else:
            peace = (
                "Start nothing, but fight if attacked."
                if theirs is None
                else "Or hold station, and race on."
            )
            answers = {
                "Hold station": (Answer.DEFEND, f"{where}: you may fight. {peace}"),
                "Attack": (Answer.ATTACK, f"{where}. {stakes(chart, car)}"),
            }
            if theirs is None:
                answers["Yield if attacked"] = Answer.YIELD, f"{where}. {yields}"
        rows: dict[Row, Advising] = {}
        for label, (answer, text) in answers.items():
            row = Button(label, partial(self._played.play, Reply(car, answer)))
            rows[row] = partial(fight_advice, chart, car, text)
        return rows | self._standing(car)

    def _ways(self, fight: Fight, car: int) -> dict[Row, Advising]:
        played, chart = self._played, self._chart
        goal = f"Be ahead at the end of sector {fight.sector + 1}, which is red on the map."
        goal = f"It goes on from where it was left. {goal}" if fight.under_way else goal
        people = sum(each in chart.people for each in fight.cars)
        wheels = people == 1 or people == len(played.shell.party.members) > 1
        for_dice = not (fight.under_way and people)
        ways: list[tuple[str, Callable[[], None], str, bool]] = [
            ("Drive the fight", self._drive_fight, f"You drive and shoot. {goal}", wheels),
            ("Fight by orders", partial(self._drive_fight, by_orders=True), goal, people > 0),
            ("Simulate it", partial(played.play, Simulate()), "Leave it to the dice.", for_dice),
        ]
        return {
            Button(label, act): partial(fight_advice, chart, car, f"{text} {stakes(chart, car)}")
            for label, act, text, offered in ways
            if offered
        }

    def _drive_fight(self, *, by_orders: bool = False) -> None:
        FightHost(self._played).open(by_orders=by_orders)


def _said(text: str) -> Advising:
    return partial(Advice, text)
