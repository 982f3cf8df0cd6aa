"""Two laps' speeds, one over the other, and the time between them."""

from functools import partial

import numpy as np
from pygame import FRect

from game.shell import Shell
from game.ui.menu import Menu
from game.ui.page import MARGIN, WIDTH, Page
from game.ui.plot import Plot, PlotLine, ticks
from game.ui.widgets import Choice, Row
from race.broadcast.analysis import LapTrace, speed_trace
from race.replay.playback import Replay
from rules.events import Lap
from sprites.palette import ACCENT, CYAN, MUTED, TEXT
from sprites.wording import KMH_PER_MPH, lap_time, speed_unit
from store.errors import FileError

COLOURS = (ACCENT, CYAN)
FIRST_ROW = FRect(MARGIN + 22, 122, 262, 36)
ROW_PITCH = 289
SPEEDS = FRect(MARGIN + 64, 204, WIDTH - 2 * MARGIN - 80, 280)
GAPS = FRect(SPEEDS.x, 526, SPEEDS.w, 84)


class SpeedTraces:
    """It begins with a car's best lap and the best of anybody else."""

    def __init__(self, shell: Shell, replay: Replay, car: int) -> None:
        self._shell, self._replay = shell, replay
        laps = {each.index: replay.whole_laps(each.index) for each in replay.results()}
        self._laps = {each: done for each, done in laps.items() if done}
        ranked = sorted(
            (lap for done in laps.values() for lap in done),
            key=lambda lap: (lap.car != car, lap.seconds),
        )
        rivals = [lap for lap in ranked if lap.car != ranked[0].car] or ranked[1:] or ranked
        self.chosen = ranked[:1] + rivals[:1]
        self._traces: dict[Lap, LapTrace] = {}
        rows = [row for side in (0, 1) for row in self._rows(side)]
        self.menu = Menu(rows, shell.sound.menu)

    def draw(self, page: Page) -> None:
        if not self.chosen:
            page.text("Nobody finished a lap.", SPEEDS.center, 22, MUTED, anchor="center")
            return
        self.menu.draw(page, FIRST_ROW, ROW_PITCH)
        for side, colour in enumerate(COLOURS):
            page.slab((MARGIN + 2 * side * ROW_PITCH + 4, FIRST_ROW.y, 18, FIRST_ROW.h), colour)
        try:
            first, second = map(self._trace, self.chosen)
        except FileError as error:
            page.paragraph(error.brief, SPEEDS, 20)
            return
        self._draw_speeds(page, (first, second))
        self._draw_gap(page, first, second)

    def _rows(self, side: int) -> list[Row]:
        return [
            Choice(
                "Driver",
                lambda: list(self._laps),
                lambda: self.chosen[side].car,
                partial(self._choose_car, side),
                show=lambda car: self._replay.setup.entrants[car].driver,
            ),
            Choice(
                "Lap",
                lambda: self._laps[self.chosen[side].car],
                lambda: self.chosen[side],
                partial(self.chosen.__setitem__, side),
                show=lambda lap: str(lap.lap),
            ),
        ]

    def _choose_car(self, side: int, car: int) -> None:
        self.chosen[side] = min(self._laps[car], key=lambda lap: lap.seconds)

    def _trace(self, lap: Lap) -> LapTrace:
        if lap not in self._traces:
            self._traces[lap] = speed_trace(self._replay, lap)
        return self._traces[lap]

    def _draw_speeds(self, page: Page, traces: tuple[LapTrace, LapTrace]) -> None:
        metric, lap_m = self._shell.settings.metric, self._replay.course.road.length_m
        speeds = [trace.speed_mph * (KMH_PER_MPH if metric else 1) for trace in traces]
        low, high = float(np.min(speeds)), float(np.max(speeds))
        plot = Plot(SPEEDS, (0, lap_m), (max(low - 10, 0), high + 10))
        plot.rule_across(page, ticks(*plot.up, 7), "{:.0f}".format)
        plot.rule_up(page, ticks(0, lap_m, 10), lambda _: "")
        lines = (
            PlotLine(list(zip(trace.distance_m, speed, strict=True)), colour)
            for trace, speed, colour in zip(traces, speeds, COLOURS, strict=True)
        )
        plot.draw(page, (self, metric, *self.chosen), lambda: lines)
        y, right = SPEEDS.y - 18, SPEEDS.right
        page.text(f"SPEED, {speed_unit(metric)}", (SPEEDS.x, y), 13, MUTED, bold=True)
        for lap, colour in zip(self.chosen[::-1], COLOURS[::-1], strict=True):
            words = f"{self._name(lap)}  {lap_time(lap.seconds)}"
            drawn = page.text(
                words, (right, y), 17, colour, anchor="midright", bold=True, width=380
            )
            right = drawn.left - 30

    def _draw_gap(self, page: Page, first: LapTrace, second: LapTrace) -> None:
        behind_s, lap_m = first.behind_s(second), self._replay.course.road.length_m
        reach_s = max(float(np.abs(behind_s).max()) * 1.1, 0.1)
        plot = Plot(GAPS, (0, lap_m), (-reach_s, reach_s))
        plot.rule_across(page, ticks(*plot.up, 5), lambda s: f"{s:+g}" if s else "0")
        plot.rule_up(page, ticks(0, lap_m, 10), "{:.0f} m".format)
        line = PlotLine(list(zip(first.distance_m, behind_s, strict=True)), TEXT, 2)
        plot.draw(page, (self, "gap", *self.chosen), lambda: [line])
        words = f"{self._name(self.chosen[0]).upper()}: SECONDS BEHIND (+) OR AHEAD (-)"
        page.text(words, (GAPS.x, GAPS.y - 16), 13, MUTED, bold=True, width=GAPS.w)

    def _name(self, lap: Lap) -> str:
        return f"{self._replay.setup.entrants[lap.car].driver}, lap {lap.lap}"
