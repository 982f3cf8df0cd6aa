"""The rows that choose the work of a stop."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from game.car_choices import tyres_on_offer
from game.ui.widgets import Choice, Row
from race.lapchart.chart import Chart
from rules.pits import Service, load_of, possible
from sprites.wording import fuel_name

FUEL_STEPS = 10

T = TypeVar("T")


class PitStopRows:
    """It begins as the stop that is called, or else as the crew suggests."""

    def __init__(self, chart: Chart, car: int) -> None:
        self.service = chart.choices(car).service or chart.suggestion(car)
        design, now = chart.cars.designs[car], chart.state.runners[car].condition
        then = replace(now, fuel_gal=max(now.fuel_gal - chart.next_lap().lap_use(car).fuel_gal, 0))
        self._design = design
        self._most = possible(Service(None, True, math.inf, True, True), design, then)
        loads = {self._most.fuel_gal * step / FUEL_STEPS for step in range(FUEL_STEPS + 1)}
        apart = (gal for gal in loads if abs(gal - self.service.fuel_gal) >= 0.1)
        self._loads = sorted({self.service.fuel_gal, *apart})
        self._tyres = [None, *tyres_on_offer(chart.setup.entrants[car].car)]

    def rows(self) -> list[Row]:
        design = self._design
        jobs = {"brakes": "Brakes", "ammunition": "Ammunition", "wings": "Wings"}
        return [
            self._row("tyres", "Tyres", self._tyres, lambda tyres: str(tyres or "leave").title()),
            self._row(
                "fuel_gal", fuel_name(design), self._loads, lambda gal: str(load_of(gal, design))
            ),
            *(
                self._row(job, label, [False, True], lambda wanted: "New" if wanted else "Leave")
                for job, label in jobs.items()
                if getattr(self._most, job)
            ),
        ]

    def _row(self, job: str, label: str, options: Sequence[T], show: Callable[[T], str]) -> Row:
        put = partial(self._change, job)
        return Choice(label, lambda: options, lambda: getattr(self.service, job), put, show=show)

    def _change(self, job: str, value: Any) -> None:
        self.service = replace(self.service, **{job: value})
