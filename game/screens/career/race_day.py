"""A round: who drives it and how, and the way back into one that was left."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

from msgspec.structs import replace

from game.screens.career.advice import length_of
from game.screens.career.cars import car_pane
from game.screens.career.forecast_pane import draw_forecast, forecast_entries
from game.screens.career.page import CareerPage
from game.screens.career.pictures import track_pane
from game.screens.career.report import round_report
from game.screens.career.rows import Figure, FigureRow
from game.screens.career.session import CareerSession
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.dialogs.question import QuestionDialog
from game.screens.weekend.open_weekend import OpenWeekend
from game.screens.weekend.paddock import open_paddock
from game.ui.lists import HeadingRow, choice_row, section
from game.ui.widgets import Row
from race.pits.planning import with_openings
from race.season import rounds
from race.season.files import restore_weekend
from race.season.terms import terms_of
from race.season.venues import venue
from race.timing.outcome import Outcome
from race.weekend.files import SavedWeekend, load_weekend
from race.weekend.weekend import Weekend
from rules.season import play
from rules.season.entries import Starter, starters
from rules.season.state import Career, News
from sprites.palette import ACCENT, TEXT
from sprites.wording import counted, ordinal
from store.errors import DamagedFile, FileError
from store.versioned import set_aside

WAYS = "Then race in real time, by orders or on the lap chart."


class RaceDayScreen(CareerPage):
    back_label = "Headquarters"

    def __init__(self, session: CareerSession) -> None:
        super().__init__(session)
        career = self.career
        self._course, moved = venue(career)
        if moved:
            self.shell.messages.add(moved)
        self.title = f"Round {career.round + 1}: {self._course.title}"
        laps = length_of(terms_of(career, self._course))
        weather = rounds.weather_of(career).replace("-", " ")
        self.note = f"{laps}, {counted(len(starters(career)), 'car')}. The weather: {weather}."
        self.pane = track_pane(self._course, self.shell.settings.metric)
        self._begun, self._unreadable = session.slot.weekend.is_file(), False
        self._own = {
            team.id: cars
            for team in career.players
            if (cars := [each for each in starters(career) if each.team is team])
        }
        self._driven = dict.fromkeys(self._own, (0,))
        """For each person's team, which of its cars are theirs today."""

    def rows(self) -> list[Row]:
        if self._begun:
            resume = FigureRow("Go on with the weekend", self._resume, "From where you left it.")
            again = FigureRow("Start the round again", self._ask_to_restart, "You are asked first.")
            rows: list[Row] = [
                resume.known_as("resume"),
                *[again.known_as("restart")] * self._unreadable,
            ]
            return [*rows, *self._field()]
        hint = "The AI drives. Straight to the result."
        simulate = FigureRow("Simulate the round", self._simulate, hint, id="simulate")
        hint = f"Qualifying is simulated. {WAYS}"
        quick = FigureRow("To the grid", partial(self._open, qualified=True), hint, id="grid")
        hint = f"Practise and qualify yourself. {WAYS}"
        whole = FigureRow(
            "The whole weekend", partial(self._open, qualified=False), hint, id="weekend"
        )
        if not self._numbers():
            quick.label, quick.hint = "Watch the race", "From the pit wall, or on television."
            whole.refusal = "Nobody at the screen has a car to drive"
        rows = [quick, whole, simulate] if self._own else [simulate, quick]
        rows += map(self._forecast, self._own)
        return [*rows, *section("At the wheel", map(self._seat, self._own)), *self._field()]

    def _forecast(self, number: int) -> Row:
        career, course, team = self.career, self._course, self.career.teams[number]
        cars = forecast_entries(career, course, team, team.entries, team.spare)
        places = " and ".join(ordinal(place) for car in cars if (place := car.preview.place))
        hint = f"How {team.name} should do against this field, with the AI driving."
        row = FigureRow("Forecast", None, hint, [Figure(places, 200)], id=f"forecast_{number}")
        row.pane = lambda page, area: draw_forecast(page, area, career, course, cars, team.livery)
        return row

    def _field(self) -> list[Row]:
        rows: list[Row] = [HeadingRow("The field, by car number")]
        for number, team, car, driver, *_ in starters(self.career):
            cells = [Figure(car.design.name, 140), Figure(f"+{driver.talent.driving}", 26)]
            ink, pane = ACCENT if team.player else TEXT, car_pane(self.session, team, car)
            row = FigureRow(driver.name, None, team.name, cells, team.livery, str(number), ink)
            row.pane = pane
            rows.append(row)
        return rows

    def _seat(self, team: int) -> Row:
        cars = self._own[team]
        counts = (1, 2, 0)
        options = [each for n in counts for each in combinations(range(len(cars)), n)]
        put, show = partial(self._driven.__setitem__, team), partial(_whose, cars)
        hint = "The AI drives any other car. Two to four people can race in split screen."
        row = choice_row(self.career.teams[team].name, options, self._driven[team], put, show, hint)
        return row.known_as(f"seat_{team}")

    def _numbers(self) -> set[int]:
        return {self._own[team][car].number for team, cars in self._driven.items() for car in cars}

    def _open(self, *, qualified: bool) -> None:
        career, course, driven = self.career, self._course, self._numbers()
        setup = replace(rounds.setup_of(career, course, driven), grand_prix=True)
        weekend = Weekend.new(course, with_openings(course, setup))
        weekend.title, weekend.strict = f"Round {career.round + 1}", True
        weekend.spares = dict(rounds.spares_of(career, course, driven))
        if qualified:
            weekend.end_practice()
            for car in list(weekend.waiting):
                weekend.simulate(course, car)
        self._open_paddock(SavedWeekend(course, weekend, None)).move_on()
        self._begun = self.session.slot.weekend.is_file()

    def _open_paddock(self, saved: SavedWeekend) -> OpenWeekend:
        opened = OpenWeekend(self.shell, saved, self._finish, self.session.save_weekend)
        open_paddock(opened)
        return opened

    def _resume(self) -> None:
        session = self.session
        try:
            saved = load_weekend(session.slot.weekend)
        except DamagedFile as error:
            self._mend(f"The saved weekend is damaged ({error.cause}).")
        except FileError as error:
            self._unreadable = True
            self.shell.tell(f"The saved weekend is left as it is: {error.cause}.")
        else:
            if rounds.is_of_round(self.career, saved.weekend):
                self._open_paddock(saved)
            else:
                self._begun = False
                self.shell.messages.add("That weekend was another round's. This one starts afresh.")

    def _mend(self, damage: str) -> None:
        with showing_file_errors(self.shell):
            if restore_weekend(self.session.slot):
                self.shell.tell(f"{damage} Its backup is used.")
                self._resume()
            else:
                self.shell.tell(f"{damage} The round starts again.")
                self._begun = False
                self.start_at_the_top()

    def _ask_to_restart(self) -> None:
        text = "The saved weekend cannot be opened. Its file is kept, under another name."
        title, answers = "Start the round again?", {"Start again": self._set_aside}
        self.shell.open(QuestionDialog(self.shell, title, text, answers, focus=-1))

    def _set_aside(self) -> None:
        with showing_file_errors(self.shell):
            set_aside(self.session.slot.weekend, "unopened")
            self._begun = False
            self.start_at_the_top()

    def _finish(self, outcome: Outcome, weekend: Weekend) -> None:
        self._score(lambda _: weekend)

    def _simulate(self) -> None:
        self._score(lambda career: rounds.simulated(career, self._course))

    def _score(self, race: Callable[[Career], Weekend]) -> None:
        session, before, raced = self.session, self.career, list[Weekend]()

        def work(career: Career) -> list[News]:
            raced.append(race(career))
            return play.apply(career, rounds.result_of(raced[0]))

        def report(news: list[News]) -> None:
            session.notice = ""
            self.shell.open(round_report(session, before, news, self._course, raced[0]))

        session.start_job(f"Round {before.round + 1} is being raced", work, report)


def _whose(cars: list[Starter], driven: tuple[int, ...]) -> str:
    if len(driven) == 1:
        return f"You as {cars[driven[0]].driver.name}"
    return "You in both cars" if driven else "The AI alone"
