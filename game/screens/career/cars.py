"""The team's garage: its cars, the designs on offer, and orders to the works."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import FRect

from game.input.actions import Action
from game.profile.own_cars import CARS
from game.screens.career import pictures
from game.screens.career.changing_years import development_rows
from game.screens.career.move_rows import move_row, price, rename_row
from game.screens.career.offers import offer_row
from game.screens.career.page import CareerPage
from game.screens.career.rows import GREYED, Figure, FigureRow, Pane
from game.screens.career.session import CareerSession
from game.screens.dialogs.file_errors import showing_file_errors
from game.screens.garage.cars.editor import CarEditor
from game.screens.garage.panels import WARNING
from game.screens.garage.workbench import Workbench
from game.screens.garage.workshop import WorkshopScreen
from game.ui.lists import HeadingRow, choice_row, section
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.prompts import FOOTER_Y, Prompt
from game.ui.widgets import Row
from rules.cars.design import Design
from rules.season import moves, play
from rules.season.figures import LIMITS, dollars, weeks
from rules.season.scrutineering import as_raced
from rules.season.state import Career, Team, TeamCar
from rules.season.suggestions import designs_on_offer, rivals_designs
from rules.season.workshop import WORKSHOP, car_value
from sprites.palette import ACCENT, AMBER, GREEN, MUTED, NIGHT, TEXT, Colour
from sprites.wording import percent, sentence

TIMES_WIDTH = 230


def garage_rows(session: CareerSession) -> list[Row]:
    team, shell = session.team, session.shell

    def car_row(car: TeamCar) -> Row:
        cells = [Figure(car.design.name, 150), car_state(session.career, car)]
        hint, pane = "Modify it, rename it or sell it.", car_pane(session, team, car)
        act = partial(shell.open, CarScreen(session, car))
        return FigureRow(car.name, act, hint, cells, pane=pane, id=f"car_{car.id}")

    hint = "A stock design or one of your own, as it is or changed in the garage."
    order = FigureRow("Order a new car", lambda: shell.open(CarCatalogueScreen(session)), hint)
    order.pane, order.id = garage_pane(team), "order"
    cars = HeadingRow(f"Cars: {len(team.cars)} of {LIMITS.cars}")
    return [
        cars,
        *map(car_row, team.cars),
        HeadingRow("The works"),
        order,
        *development_rows(session),
    ]


def car_state(career: Career, car: TeamCar) -> Figure:
    if car.barred:
        return Figure("Cannot race", 120, WARNING)
    if car.ready_week > career.week:
        in_time = car.ready_week <= career.race_week
        return Figure(f"Ready in week {car.ready_week}", 120, AMBER if in_time else WARNING)
    return Figure("Ready", 120, GREEN)


def car_pane(session: CareerSession, team: Team, car: TeamCar) -> Pane:
    value = dollars(car_value(session.career, car.design))
    return _design_pane(session, team, car.design, f"{car.name}  ·  {car.design.name}  ·  {value}")


def garage_pane(team: Team) -> Pane:
    return pictures.fleet_pane([(car.name, car.design) for car in team.cars], team.livery)


def _design_pane(session: CareerSession, team: Team, design: Design, caption: str) -> Pane:
    metric, car = session.shell.settings.metric, as_raced(session.career, team, design)
    return lambda page, area: pictures.draw_design(page, area, car, team.livery, metric, caption)


def _order_move(team: Team, car: TeamCar | None, design: Design, hurry: int = 0) -> moves.TeamMove:
    if car:
        return moves.Modify(team.id, car.id, design, hurry)
    return moves.Build(team.id, design, hurry)


class CarScreen(CareerPage):
    def __init__(self, session: CareerSession, car: TeamCar) -> None:
        super().__init__(session)
        self._car = car

    def rows(self) -> list[Row]:
        session, car = self.session, self._car
        self.title, self.note = car.name, f"{car.design.name}: {car_state(self.career, car).text}"
        self.pane, (step, whose, _) = car_pane(session, self.team, car), play.turn(self.career)
        free = step == "plan" and whose is self.team and car.ready_week <= self.career.week
        modify = _order_move(self.team, car, car.design)
        reason = None if free and not car.barred else play.refusal(self.career, modify)
        sale = "Cancel the order" if car.refundable else "Sell to a corporation"
        last = len(self.team.cars) == 1 and not self.career.winter
        warning = "It is your last car, and a new one takes weeks to build." * last
        sell = moves.SellCar(session.team_id, car.id)
        change, copy = "Change it in the garage, and see the bill.", "Make it like another car."
        return [
            FigureRow("Modify", self._modify, change, refusal=reason, id="modify"),
            FigureRow("Rebuild to a design", self._rebuild, copy, refusal=reason),
            rename_row(session, "car", car.name, car.id),
            offer_row(session, "Offer to another team", "car", car.id, self.pane),
            move_row(session, sale, sell, warning, then=self.close, ask=True),
        ]

    def _modify(self) -> None:
        order = WorksOrderScreen(self.session, self._car.design, self._car)
        self.shell.open(order)
        order.edit()

    def _rebuild(self) -> None:
        self.shell.open(CarCatalogueScreen(self.session, self._car))


class CarCatalogueScreen(CareerPage):
    def __init__(self, session: CareerSession, car: TeamCar | None = None) -> None:
        """With a `car`, it lists the designs that the car might be rebuilt to."""
        super().__init__(session)
        self._car = car
        self.title = f"Rebuild {car.name}" if car else "Order a new car"
        self.note = "Any design can be changed in the garage before you order."
        stock = list(designs_on_offer(self.career.options.rules).values())
        raced = dict.fromkeys(each.design for each in self.team.cars if each.design not in stock)
        self._groups = {
            "Stock": stock,
            "As your cars are": [*raced],
            "Your designs": CARS.designs(),
            "As your rivals' are": rivals_designs(self.career, self.team),
        }

    def rows(self) -> list[Row]:
        groups = self._groups.items()
        return [row for title, designs in groups for row in section(title, map(self._row, designs))]

    def _row(self, design: Design) -> FigureRow:
        quote = play.quote(self.career, _order_move(self.team, self._car, design))
        seats = "Two seats" if len(design.crew) > 1 else "One seat"
        return FigureRow(
            design.name,
            lambda: self.shell.open(WorksOrderScreen(self.session, design, self._car, self.close)),
            sentence(quote.refusal or "") or "See the bill, and how long it will take.",
            [Figure(seats, 80), *(price(quote.cost) or [Figure("", 92)])],
            colour=GREYED if quote.refusal else TEXT,
            pane=_design_pane(self.session, self.team, design, design.name),
            quote=quote,
        ).known_as(design.name)


class WorksOrderScreen(CareerPage):
    """An order to build or modify a car. Changes that are not ordered stay as a draft."""

    def __init__(
        self,
        session: CareerSession,
        design: Design,
        car: TeamCar | None,
        placed: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(session)
        self.title = f"Modify {car.name}" if car else "Order a new car"
        self._design, self._car, self._placed, self._hurry = design, car, placed or self.close, 0
        self._bench: Workbench[Design] | None = None

    @property
    def design(self) -> Design:
        return self._bench.design if self._bench else self._design

    def quote(self) -> play.Quote:
        return play.quote(self.career, self._move())

    def rows(self) -> list[Row]:
        self.note = self.design.name
        hint = "In winter the work takes no time." if self.career.winter else "Then the dice roll."
        place = move_row(self.session, "Place the order", self._move(), hint, then=self._finish)
        hint = "What you do not order is kept as a draft."
        rows: list[Row] = [place, FigureRow("Change it in the garage", self.edit, hint)]
        if self.career.winter:
            return rows
        levels, put = range(WORKSHOP.most_hurry + 1), partial(setattr, self, "_hurry")
        hint = f"Each +1 on the two dice costs {WORKSHOP.hurry_pct}% more, paid before they roll."
        hurry = choice_row("Hurry", levels, self._hurry, put, "+{}".format, hint)
        return [*rows, hurry.known_as("hurry")]

    def edit(self) -> None:
        self._bench = self._bench or Workbench(CARS, replace(self.design, livery=self.team.livery))
        self.shell.open(CareerWorkshopScreen(self, self._bench))

    def draw_pane(self, page: Page, area: FRect) -> None:
        quote = self.quote()
        if self.career.winter or quote.in_time is None:
            _design_pane(self.session, self.team, self.design, self.design.name)(page, area)
            return
        bay = FRect(area.x + 6, area.y + 6, area.w - TIMES_WIDTH - 40, area.h - 12)
        pictures.draw_fleet(page, bay, [(self.design.name, self.design)], self.team.livery)
        left, gap = bay.right + 16, self.career.race_week - self.career.week
        page.text("HOW LONG IT TAKES", (left, area.y + 24), 13, MUTED, bold=True)
        for row, (time, chance) in enumerate(quote.weeks):
            y = area.y + 54 + 27 * row
            bar = FRect(left + 70, y - 6, TIMES_WIDTH - 116, 12)
            page.text(str(weeks(time)), (left, y), 15, width=66)
            page.fill(bar, NIGHT)
            page.fill(bar.move_to(width=bar.w * chance), GREEN if time <= gap else AMBER)
            page.text(percent(chance), (left + TIMES_WIDTH, y), 15, anchor="midright", bold=True)
        colour = GREEN if quote.in_time > 0.5 else AMBER
        page.text(percent(quote.in_time), (left, area.bottom - 76), 30, colour, bold=True)
        text = f"to be ready for the next race, which is {weeks(gap)} away"
        page.paragraph(text, (left, area.bottom - 54, TIMES_WIDTH, 44), 15)

    def _move(self) -> moves.TeamMove:
        return _order_move(self.team, self._car, self.design, self._hurry)

    def _finish(self) -> None:
        if self._bench:
            with showing_file_errors(self.shell):
                self._bench.drop_draft()
        self._placed()


class CareerWorkshopScreen(WorkshopScreen):
    """The garage's editor, with a running bill. Leaving it leads back to the order."""

    def __init__(self, order: WorksOrderScreen, bench: Workbench[Design]) -> None:
        raced = partial(as_raced, order.career, order.team)
        editor = CarEditor(order.shell, bench, order.career.options.rules, raced)
        super().__init__(editor, order.start_at_the_top)
        self._order = order

    def status(self) -> tuple[str, Colour]:
        return self._order.title.upper(), MUTED

    def prompts(self) -> list[Prompt]:
        """The bill takes the room of the prompt to save."""
        return [prompt for prompt in super().prompts() if Action.AIM not in prompt.actions]

    def ask_to_leave(self) -> None:
        self.shell.sound.menu("back")
        self.shell.close(self)

    def draw(self, page: Page) -> None:
        super().draw(page)
        quote = self._order.quote()
        bill = f"{dollars(quote.cost)}, with {dollars(quote.left)} left. Leave to order"
        text, colour = (quote.refusal, WARNING) if quote.refusal else (bill, ACCENT)
        if not (quote.buys or self.bench.can_undo):
            text, colour = "Change a part to see the bill", MUTED
        at = (WIDTH - MARGIN, FOOTER_Y)
        page.text(text, at, 17, colour, anchor="midright", bold=True, width=450)
