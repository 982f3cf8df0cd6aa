"""What people and speed are worth to a team, in dollars of prize money."""

from ai.season.temperament import spare_cash, temperament
from rules.season.development import step_price
from rules.season.entries import LEAST_GUNNERY, RACE_CARS
from rules.season.figures import FIGURES, MONEY
from rules.season.scrutineering import as_raced
from rules.season.state import Career, Staff, Team, TeamCar

USUAL_POINTS, USUAL_STARTS = 1.3, 8
"""A team expects what it has scored for each start, as if it had begun with so many usual ones."""
LEAST_SEAT = 8_000
"""A seat is worth this many dollars a round even to a team that never scores."""
MERIT_SHARE = 0.3
"""One point of merit, which is 1% of a race's time, adds this share of a car's prize money."""
DRIVING_MERIT, GUNNERY_MERIT, STEP_MERIT = 1.2, 0.1, 0.8
"""What a level of each skill adds to a car, and what a step of development does."""
EASY_MONEY = 500_000
"""With more than this and no development to buy, a team pays for speed in proportion."""
CARS_MONEY = 250_000
"""What a team expects to pay for each race car that it lacks."""
LATER_SHARE, STEADY_LATER_SHARE = 0.2, 0.5
"""A car serves later years too. They count as this share of a year, by whether the rules change."""
_USUAL = FIGURES.staff.least["driver"]


def rounds_left(career: Career) -> int:
    return len(career.calendar) - career.round


def seat_worth(career: Career, team: Team) -> float:
    """The worth of one more car in one round."""
    record = team.record
    points = (record.points + USUAL_POINTS * USUAL_STARTS) / (record.starts + USUAL_STARTS)
    return max(points * MONEY.per_point, LEAST_SEAT) * temperament(career, team).keenness


def merit_worth(career: Career, team: Team) -> float:
    """The worth of one point of one car's merit in one round.

    It is the prize money that it brings or, if that is more, what it would cost in development.
    """
    prizes = MERIT_SHARE * seat_worth(career, team)
    cash = max(spare_cash(career, team) - CARS_MONEY * max(RACE_CARS - len(team.cars), 0), 0)
    if not career.options.rules.changing_years:
        return prizes * max(cash / EASY_MONEY, 1)
    rise = FIGURES.development.rise_pct / 100
    last_step = step_price(career, team) + cash * rise / (1 + rise)
    starts = RACE_CARS * (rounds_left(career) + later_rounds(career))
    return max(prizes, last_step / (STEP_MERIT * starts))


def later_rounds(career: Career) -> float:
    return len(career.calendar) * (LATER_SHARE if career.regulations else STEADY_LATER_SHARE)


def garage(career: Career, team: Team) -> list[TeamCar]:
    """The cars that may ever race, the best rated first."""
    cars = (car for car in team.cars if not car.barred)
    return sorted(cars, key=lambda car: -as_raced(career, team, car.design).performance.base_rating)


def gunners_needed(career: Career, team: Team) -> int:
    return min(sum(car.two_seater for car in team.cars if not car.barred), RACE_CARS)


def strength(person: Staff) -> float:
    """Their strength at the wheel, where a new driver's is 1."""
    talent = person.talent
    points = DRIVING_MERIT * (talent.driving - _USUAL.driving)
    points += GUNNERY_MERIT * (talent.gunnery - _USUAL.gunnery)
    return 1 + MERIT_SHARE * points


class Staffing:
    """Whom a team will have in each round that is left, and so what anyone else would add."""

    def __init__(self, career: Career, team: Team) -> None:
        self._seat = seat_worth(career, team)
        self._cars = max(min(sum(not car.barred for car in team.cars), RACE_CARS), 1)
        self._seats = self._cars + gunners_needed(career, team)
        self._weeks = [each.week for each in career.calendar[career.round :]]
        self._team = team.id
        ours = (p for p in career.staff.values() if team.id in (p.team, p.lent_to))
        self.people = sorted((p for p in ours if p.role != "pit crew"), key=strength, reverse=True)
        """Its drivers and gunners, best first, with those borrowed and those lent."""
        self._crews = [self._crew(ahead, week) for ahead, week in enumerate(self._weeks)]

    @property
    def idle(self) -> list[Staff]:
        """Those who are fit for the next round, and not needed in it."""
        return self._crews[0][self._seats :] if self._crews else []

    @property
    def short(self) -> bool:
        """It cannot fill its seats in the next round."""
        return bool(self._crews) and len(self._crews[0]) < self._seats

    def gain(self, person: Staff, rounds: int | None = None, fit_week: int | None = None) -> float:
        """What having them is worth over the next `rounds`, or over all that are left."""
        if person.role == "pit crew":
            return 0.0
        own, total = strength(person), 0.0
        fit_week = person.fit_week if fit_week is None else fit_week
        for week, crew in zip(self._weeks[:rounds], self._crews, strict=False):
            others = [each for each in crew if each is not person]
            if fit_week > week:
                continue
            if len(others) < self._cars:
                total += own
            elif len(others) < self._seats and person.talent.gunnery >= LEAST_GUNNERY:
                total += 1
            else:
                total += max(own - strength(others[self._cars - 1]), 0)
        return total * self._seat

    def _crew(self, ahead: int, week: int) -> list[Staff]:
        return [
            person
            for person in self.people
            if person.fit_week <= week
            and (person.lent_to if ahead < person.loan_rounds else person.team) == self._team
        ]
