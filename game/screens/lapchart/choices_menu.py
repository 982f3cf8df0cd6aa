"""The choice that is due at the pit wall: its rows, and the advice for each."""

from functools import partial

from game.screens.lapchart.advice import (
    AdviceCard,
    fight_advice,
    in_inches,
    outlook,
    pace_advice,
    stakes,
    stop_advice,
)
from game.screens.lapchart.fight import FightHost
from game.screens.lapchart.pit_stop_rows import PitStopRows
from game.screens.lapchart.session import ChartSession
from game.screens.lapchart.stints import drive_stint
from game.ui.menu import Menu
from game.ui.widgets import Button, Choice, Row
from race.lapchart.planning import has_pits
from race.lapchart.state import Fight
from race.lapchart.turn_based import PlayLap, Reply, Simulate
from race.match.charted import can_take_wheel
from race.setup import MOST_PLAYERS
from rules.lapchart.fights import FIGHTS, Answer
from rules.lapchart.figures import FIGURES, Pace
from rules.pits import jobs_of
from rules.weather import Rain
from sprites.wording import capitalised

STOP_CALLS = {"crew": "Crew decides", "now": "This lap", "stay_out": "Stay out"}
PLAY_ON = "Lap after lap with these orders, until a fight, a stop, a mishap or the weather."
TO_THE_END = "To the flag at this pace. The crew calls the stops and the AI answers the fights."
PACE = "Going faster adds inches to the lap, but risks a roll on the control table."
PACE_AND_TYRES = (
    "Speed wears the tyres, and risks a lap that is slower than normal. The risk rises in rain, "
    "and at {}%, {}% and {}% of wear."
).format(*(wear for wear, _ in FIGURES.control.tyres[1:]))
STANDING = (
    "With a standing answer you are never asked, and your fights are simulated. Defend fights "
    f"only if attacked. Yield gives up {FIGHTS.yielding} inches instead, and takes no fire."
)
BY_DICE = "Leave it to the dice."
BACK_AGAIN = "The pause menu brings you back to the pit wall at any moment."


class ChoicesMenu:
    def __init__(self, session: ChartSession) -> None:
        self._session, self._chart = session, session.chart
        self._waiting = session.chart.people
        """The people who have yet to give their orders for the lap."""
        self.nested = False
        """Going back leads to the lap's menu."""
        self._advised: tuple[object, AdviceCard] | None = None
        self.open()

    @property
    def car(self) -> int | None:
        """The car whose choice it is."""
        if fight := self._chart.fight:
            people = [car for car in fight.cars if car in self._chart.people]
            return next(iter(fight.unanswered or people), fight.behind)
        return next(iter(self._waiting), None)

    def open(self) -> None:
        chart, car = self._chart, self.car
        self._service_rows: PitStopRows | None = None
        if chart.over:
            self._offer(self._flag_rows())
        elif car is None:
            self._offer(self._watching_rows())
        elif fight := chart.fight:
            self._offer(self._answers(fight, car) if fight.unanswered else self._ways(fight, car))
        else:
            self._offer(self._lap_rows(car))

    def advice(self) -> AdviceCard:
        """The advice for the row in focus, worked out again only when that or a choice changes."""
        car, row, sheet = self.car, self.menu.row, self._service_rows
        key = row, car is not None and repr(self._chart.choices(car)), sheet and sheet.service
        if not self._advised or self._advised[0] != key:
            self._advised = key, self._advise(row)
        return self._advised[1]

    def _advise(self, row: Row) -> AdviceCard:
        """A row's hint, with the table of odds that bears on it."""
        chart, car = self._chart, self.car
        if car is None or chart.over or row.id in ("standing", "wheel"):
            return AdviceCard(row.hint)
        if self._service_rows:
            return stop_advice(chart, car, self._service_rows.service, "A stop for")
        if chart.fight:
            return fight_advice(chart, car, row.hint)
        if row.id in ("pit_stop", "service"):
            return self._stop_advice(car)
        if self.nested:
            return AdviceCard(row.hint)
        return pace_advice(chart, car, row.hint or self._plan(car))

    def _offer(self, rows: list[Row], *, nested: bool = False) -> None:
        self.menu, self.nested = Menu(rows, self._session.shell.sound.menu), nested

    def _flag_rows(self) -> list[Row]:
        session = self._session
        ending = "On to the podium." if self._chart.state.running() else "Every car is out."
        return [
            Button("Results", session.finish, f"The race is over. {ending}").known_as("results"),
            Button("Sheet", session.view.open_sheet, "Any car's laps, and their export."),
        ]

    def _watching_rows(self) -> list[Row]:
        session, laps_left = self._session, "All the laps that are left."
        return [
            Button("Next lap", self._done, "The AI runs every car.").known_as("next"),
            Button("Play on", session.play_on, "Until something happens to the marked car."),
            Button("To the end", session.play_out, laps_left).known_as("to_the_end"),
            Button("Watch in real time", partial(drive_stint, session), BACK_AGAIN),
        ]

    def _lap_rows(self, car: int) -> list[Row]:
        session, chart = self._session, self._chart
        get, put = lambda: chart.choices(car).pace, lambda pace: session.order(car, pace=pace)
        by_tyres = chart.setup.rules.lapchart_tyres
        paces, about = ([None, *Pace], PACE_AND_TYRES) if by_tyres else ([*Pace], PACE)
        rows: list[Row] = [
            Button("Next driver" if self._waiting[1:] else "Next lap", self._done).known_as("next"),
            Button("Play on", session.play_on, PLAY_ON).known_as("play_on"),
            Button("To the end", session.play_out, TO_THE_END).known_as("to_the_end"),
            Choice("Pace", lambda: paces, get, put, show=_pace_name, hint=about),
        ]
        if self._can_stop():
            call, make = partial(self._call, car), partial(self._make_call, car)
            stop = Choice(
                "Pit stop", lambda: [*STOP_CALLS], call, make, show=STOP_CALLS.__getitem__
            )
            service = Button("Choose the service", partial(self._open_service, car))
            rows += [stop.known_as("pit_stop"), service.known_as("service")]
        hint = f"Drive on from here, in real time or by orders. {BACK_AGAIN}"
        wheel = Button("Take the wheel", self._open_wheel, hint).known_as("wheel")
        return [*rows, self._standing_row(car), wheel]

    def _standing_row(self, car: int) -> Row:
        return Choice(
            "Fights",
            lambda: [None, *Answer],
            lambda: self._chart.choices(car).standing,
            lambda answer: self._session.order(car, standing=answer),
            show=lambda answer: f"Always {answer}" if answer else "Ask me",
            hint=STANDING,
        ).known_as("standing")

    def _done(self) -> None:
        if self._waiting[1:]:
            self._waiting = self._waiting[1:]
            self._session.view.select(self._waiting[0])
            self.open()
        else:
            self._session.play(PlayLap())

    def _can_stop(self) -> bool:
        return has_pits(self._chart.course) and self._chart.state.lap < self._chart.setup.laps - 1

    def _plan(self, car: int) -> str:
        chart, choices, reason = self._chart, self._chart.choices(car), self._session.reason
        due = chart.stop_due(car) if self._can_stop() else None
        if service := choices.service or (due if choices.crew_calls_stops else None):
            jobs = jobs_of(service, chart.cars.designs[car])
            plan = f"You stop at the end of this lap: {jobs}."
        elif chart.state.safety_laps:
            plan = "Behind the Safety Car nobody gains or rolls."
        elif not due and chart.next_lap().rain is Rain.STORM:
            plan = "In a storm, only normal pace is safe."
        elif due:
            plan = "Your crew wants you in!"
        else:
            plan = outlook(chart, car) or "Each lap adds your rating to your distance."
        return f"{reason} {plan}".strip()

    def _call(self, car: int) -> str:
        choices = self._chart.choices(car)
        return "now" if choices.service else "crew" if choices.crew_calls_stops else "stay_out"

    def _make_call(self, car: int, call: str) -> None:
        service = self._chart.suggestion(car) if call == "now" else None
        self._session.order(car, service=service, crew_calls_stops=call != "stay_out")

    def _stop_advice(self, car: int) -> AdviceCard:
        chart = self._chart
        if called := chart.choices(car).service:
            return stop_advice(chart, car, called, "You stop at the end of this lap for")
        due = chart.stop_due(car)
        lead_in = (
            "Your crew wants you in now, for" if due else "No stop is due. One now would be for"
        )
        return stop_advice(chart, car, due or chart.suggestion(car), lead_in)

    def _open_service(self, car: int) -> None:
        sheet = self._service_rows = PitStopRows(self._chart, car)

        def call() -> None:
            self._session.order(car, service=sheet.service)
            self.open()

        stop = Button("Stop this lap", call).known_as("stop")
        self._offer([*sheet.rows(), stop, Button("Cancel", self.open)], nested=True)

    def _open_wheel(self) -> None:
        if not can_take_wheel(self._chart, self._session.host.format):
            self._session.shell.messages.add("This race counts: finish the lap on the chart first.")
            return
        drive, turns = partial(drive_stint, self._session), "The race in turns of one second."
        real_time = Button("Real time", drive, f"You drive. {BACK_AGAIN}").known_as("real_time")
        orders = Button("By orders", partial(drive, by_orders=True), f"{turns} {BACK_AGAIN}")
        rows: list[Row] = [real_time] * (len(self._chart.setup.seats) <= MOST_PLAYERS)
        rows += [orders.known_as("orders"), Button("Cancel", self.open, "Stay here.")]
        self._offer(rows, nested=True)

    def _answers(self, fight: Fight, car: int) -> list[Row]:
        chart, rival = self._chart, fight.rival_of(car)
        name, theirs = chart.setup.entrants[rival].driver, fight.answers.get(rival)
        gap = abs(chart.state.runners[car].inches - chart.state.runners[rival].inches)
        apart = f"{in_inches(gap)} {'behind' if car == fight.ahead else 'ahead'}"
        if (team := chart.setup.entrants[car].team) and team == chart.setup.entrants[rival].team:
            name = f"Your team-mate {name}"
        where = f"{name} is {apart if gap else 'alongside'}"
        yields = f"Yield: lose {FIGHTS.yielding} inches, and take no fire."

        def reply(label: str, answer: Answer, hint: str) -> Row:
            play = partial(self._session.play, Reply(car, answer))
            return Button(label, play, hint).known_as(answer)

        if theirs is Answer.ATTACK:
            rows = [
                reply("Fight", Answer.DEFEND, f"{where}, and attacks! {stakes(chart, car)}"),
                reply("Yield", Answer.YIELD, f"{where}, and attacks! {yields}"),
            ]
        else:
            peace = "Or hold station, and race on."
            peace = peace if theirs else "Start nothing, but fight if attacked."
            rows = [
                reply("Hold station", Answer.DEFEND, f"{where}: you may fight. {peace}"),
                reply("Attack", Answer.ATTACK, f"{where}. {stakes(chart, car)}"),
                *[reply("Yield if attacked", Answer.YIELD, f"{where}. {yields}")] * (not theirs),
            ]
        return [*rows, self._standing_row(car)]

    def _ways(self, fight: Fight, car: int) -> list[Row]:
        session, chart = self._session, self._chart
        goal = f"Be ahead at the end of sector {fight.sector + 1}, which is red on the map."
        goal = f"It goes on from where it was left. {goal}" if fight.under_way else goal
        people = sum(each in chart.people for each in fight.cars)
        wheels = people == 1 or people == len(session.shell.party.members) > 1
        for_dice = not (fight.under_way and people)
        prize, by_orders = stakes(chart, car), partial(self._drive_fight, by_orders=True)
        how = (
            "A crash costs inches."
            if chart.setup.rules.lapchart_dogfights
            else "You drive and shoot."
        )
        drive = Button("Drive the fight", self._drive_fight, f"{goal} {prize} {how}")
        orders = Button("Fight by orders", by_orders, f"{goal} {prize}")
        dice = Button("Simulate it", partial(session.play, Simulate()), f"{BY_DICE} {prize}")
        return [
            *[drive.known_as("drive")] * wheels,
            *[orders.known_as("orders")] * (people > 0),
            *[dice.known_as("simulate")] * for_dice,
        ]

    def _drive_fight(self, *, by_orders: bool = False) -> None:
        FightHost(self._session).open(by_orders=by_orders)


def _pace_name(pace: Pace | None) -> str:
    return capitalised(pace.label) if pace else "Driver decides"
