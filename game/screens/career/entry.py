"""The entry for a round: which cars race, who sits in them, and how they should do."""

from functools import partial

from pygame import FRect

from game.screens.career.forecast_pane import Entered, draw_forecast, forecast_entries
from game.screens.career.move_rows import move_row
from game.screens.career.page import CareerPage
from game.screens.career.session import CareerSession
from game.ui.lists import HeadingRow, choice_row
from game.ui.page import Page
from game.ui.widgets import Row
from race.season.preview import best_entry
from race.season.venues import venue
from rules.season import play
from rules.season.entries import RACE_CARS, car_fault, fit_crew
from rules.season.moves import Enter, Entry, SitOut
from rules.season.state import Staff, TeamCar

Places = list[int | None]
SPARE = RACE_CARS


class EntryScreen(CareerPage):
    """It fills each car and seat. Choosing what is already in another place swaps the two."""

    def __init__(self, session: CareerSession) -> None:
        super().__init__(session)
        career = self.career
        circuit = session.circuits.title(career.calendar[career.round].circuit)
        self.title = f"Enter round {career.round + 1}"
        self.note = f"{circuit}, in week {career.race_week}. The entry ends your turn."
        self._course = venue(career, session.circuits.course).course
        suggestion = best_entry(career, self._course, self.team)
        empty = [None] * (RACE_CARS - len(suggestion.entries))
        self._cars: Places = [*(each.car for each in suggestion.entries), *empty, suggestion.spare]
        drivers: Places = [each.driver for each in suggestion.entries]
        gunners = [each.gunner for each in suggestion.entries]
        self._seats: Places = [*drivers, *empty, *gunners, *empty]
        """The seats of the drivers come first, then those of the gunners."""
        self.entered: list[Entered] = []

    def quote(self) -> play.Quote | None:
        quote = play.quote(self.career, self._move())
        return quote if quote.cost or quote.refusal else None

    def rows(self) -> list[Row]:
        session, move = self.session, self._move()
        rows: list[Row] = [move_row(session, "Send the entry", move, "On to the circuit.")]
        self.entered = forecast_entries(
            self.career, self._course, self.team, move.entries, move.spare
        )
        for place, title in enumerate(("First car", "Second car")):
            rows += [HeadingRow(title), self._car_row("Car", place)]
            if car := self._car(place):
                rows.append(self._seat_row("Driver", place))
                rows += [self._seat_row("Gunner", RACE_CARS + place)] * car.two_seater
        hint = "The others race without you."
        sit_out = move_row(session, "Sit this round out", SitOut(session.team_id), hint, ask=True)
        sit_out.quote = play.quote(self.career, SitOut(session.team_id)) if self.quote() else None
        return [*rows, HeadingRow("In reserve"), self._car_row("Spare", SPARE), sit_out]

    def draw_pane(self, page: Page, area: FRect) -> None:
        draw_forecast(page, area, self.career, self._course, self.entered, self.team.livery)

    def _car(self, place: int) -> TeamCar | None:
        return self.team.car(self._cars[place])

    def _name(self, person: int | None) -> str:
        return "Nobody" if person is None else self.career.staff[person].name

    def _car_row(self, label: str, place: int) -> Row:
        def show(number: int | None) -> str:
            car = self.team.car(number)
            return f"{car.name} {car.design.name}" if car else "None"

        cars = self.team.cars
        faults = [fault for car in cars if (fault := car_fault(self.career, car))]
        ready = [car.id for car in cars if not car_fault(self.career, car)]
        use = "It takes the place of a car lost in qualifying." if place == SPARE else ""
        hint, put = ". ".join(faults) or use, partial(_swap_in, self._cars, place)
        return choice_row(label, [*ready, None], self._cars[place], put, show, hint)

    def _seat_row(self, label: str, place: int) -> Row:
        crew, seated = fit_crew(self.career, self.team), self._seats[place]
        hint = _about(self.career.staff[seated]) if seated is not None else ""
        put = partial(_swap_in, self._seats, place)
        return choice_row(label, [*(each.id for each in crew), None], seated, put, self._name, hint)

    def _move(self) -> Enter:
        """A car with no driver stays at home."""
        entries = []
        for place in range(RACE_CARS):
            car, driver = self._car(place), self._seats[place]
            if car and driver is not None:
                gunner = self._seats[RACE_CARS + place] if car.two_seater else None
                entries.append(Entry(car.id, driver, gunner))
        return Enter(self.team.id, tuple(entries), self._cars[SPARE])


def _swap_in(places: Places, place: int, chosen: int | None) -> None:
    if chosen is not None and chosen in places:
        places[places.index(chosen)] = places[place]
    places[place] = chosen


def _about(person: Staff) -> str:
    talent = person.talent
    levels = f"Driver +{talent.driving}, Gunner +{talent.gunnery}."
    return levels + " A gunner drives only when no fit driver is free." * (person.role == "gunner")
