"""A move that is being chosen: how fast, which way, and what would come of it."""

import math

from game.screens.derby.corner_outlook import CornerOutlook, outlook
from game.ui.move_arrow import ArrowTip, Ring
from race.derby.race import DerbyRace
from rules.derby.figures import Action
from rules.derby.game import first_legs
from rules.derby.ground import speed_after
from rules.derby.moves import Aim
from rules.derby.preview import RunPreview, SpeedOption, finish_m, preview, speed_options
from rules.derby.track import degrees_of

NUDGE_YARDS = 0.45
"""How far sideways one press moves the tip."""
WIDEST_NUDGE_DEGREES = 6.0


class PlannedRun:
    def __init__(self, race: DerbyRace, action: Action | None, degrees: float | None) -> None:
        """Plan as if `action` had been taken. With no `degrees`, aim along the road."""
        self.race = race.standing_at(race.state)
        play, self.track = self.race.play, race.game.track
        if action:
            play.now.action, play.now.acted = action, True
        self.car, self.racer = play.now.car, play.racer(play.now.car)
        self.paced = race.state.agenda[0].kind == "aim"
        self.steerable = play.now.action != "straight_ahead"
        self.lengths = self._lengths()
        self.index = len(self.lengths) - 1
        self.steered = degrees is not None
        reach = Ring(self.racer.spot.point, 0, self.lengths[-1].yards * self.track.yard_m)
        self.tip = ArrowTip(reach, degrees or 0, 0j)
        self._forecast: tuple[tuple[int, float], RunPreview, CornerOutlook | None] | None = None
        self.choose(self.index)

    @property
    def length(self) -> SpeedOption:
        return self.lengths[self.index]

    @property
    def degrees(self) -> float:
        return self.tip.setting.real if self.steerable else self.racer.degrees

    @property
    def aim(self) -> Aim:
        short = self.paced and self.index < len(self.lengths) - 1
        return Aim(self.degrees, self.length.yards if short else None)

    @property
    def forecast(self) -> RunPreview:
        return self._look()[1]

    @property
    def corner(self) -> CornerOutlook | None:
        """The outlook for the next corner, or None if the move does not end on the road."""
        return self._look()[2]

    @property
    def too_fast(self) -> bool:
        return self.corner is not None and self.corner.verdict == "too fast"

    def choose(self, index: int) -> None:
        self.index = min(max(index, 0), len(self.lengths) - 1)
        yards = self.length.yards
        degrees = self.tip.setting.real if self.steered else self._along_the_road(yards)
        self.tip.setting = complex(degrees, yards * self.track.yard_m)
        self.tip.step = min(math.degrees(NUDGE_YARDS / max(yards, 1)), WIDEST_NUDGE_DEGREES)

    def steer(self, degrees: float) -> None:
        self.tip.setting, self.steered = complex(degrees % 360, self.tip.setting.imag), True

    def snap(self) -> None:
        """Choose the length that is nearest to where the tip has been dragged."""
        yards, self.steered = self.tip.setting.imag / self.track.yard_m, True
        gaps = [abs(each.yards - yards) for each in self.lengths]
        self.choose(gaps.index(min(gaps)))

    def _lengths(self) -> list[SpeedOption]:
        play = self.race.play
        if not self.paced:
            return speed_options(play)
        legs = sorted(yards or play.now.left for yards in first_legs(play))
        return [SpeedOption(None, {}, self.racer.speed, yards) for yards in legs]

    def _along_the_road(self, yards: int) -> float:
        """The direction to the middle of the road, as far ahead as the move is long."""
        track, spot = self.track, self.racer.spot
        station_m = spot.station_m + max(yards, 1) * track.yard_m
        middle = track.spot_at(station_m, sum(track.sample_at(station_m).way) / 2)
        return degrees_of(middle.point - spot.point)

    def _look(self) -> tuple[tuple[int, float], RunPreview, CornerOutlook | None]:
        key, play, length = (self.index, self.degrees), self.race.play, self.length
        if self._forecast is None or self._forecast[0] != key:
            speed = None if self.paced else length.speed
            forecast, corner = preview(play, self.degrees, speed, yards=length.yards), None
            whole = not self.paced or self.aim.yards is None
            runs_on = forecast.speed and forecast.path.end.zone == "road" and not forecast.finishes
            if whole and runs_on:
                corner = self._outlook(forecast)
            self._forecast = key, forecast, corner
        return self._forecast

    def _outlook(self, forecast: RunPreview) -> CornerOutlook:
        """After a cloud, braking can begin only when the move has been repeated."""
        play, end = self.race.play, forecast.path.end
        road, finish = self.race.venue.planner.road, finish_m(play, self.car)
        if not forecast.gassed:
            return outlook(road, play.animal(self.car), end, forecast.speed, finish)
        again = self.track.trace(end, forecast.path.degrees, forecast.speed)
        if speed_after(again, forecast.speed) < forecast.speed:
            return CornerOutlook("too fast", (end.point, again.end.point))
        verdict, stops = outlook(road, play.animal(self.car), again.end, forecast.speed, finish)
        return CornerOutlook(verdict, (end.point, *stops))
