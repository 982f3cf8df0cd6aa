"""The ideas for circuits, and the Tiled map of each."""

from collections.abc import Iterator
from dataclasses import dataclass

import shapely

from maps.generator import corners as c
from maps.generator.chance import Chance, Span
from maps.generator.idea import Idea
from maps.generator.lap import Lap, Recipe, laps, lying_flat
from maps.geometry.shapes import area_within, as_points, line_through
from maps.importing.tmx import TmxShape, Values, circuit_tmx
from maps.theme import THEME_PROPERTY, Theme
from rules.cars.car_class import CarClass
from rules.terrain import Surface

BETWEEN_ROADS_M = 26.0
SHORE_M = 34.0
"""Water keeps this far beyond the run-off, which leaves room for gravel and barriers."""
LEAST_LAKE_M2 = 9000.0
COUNTRY = (Theme.PARK, Theme.AUTUMN, Theme.COAST, Theme.DESERT, Theme.SNOW)


@dataclass(frozen=True, kw_only=True)
class CircuitIdea(Idea):
    runoff_m: Span = (12, 20)
    lake: bool = False
    loose: bool = False
    """Half of it is gravel, and it is for the off-road cars."""
    on_a_grid: bool = False
    """Its streets run across and down the map, and the ground is paved."""

    def drafts(self, properties: Values, chance: Chance) -> Iterator[bytes]:
        width_m, runoff_m = (round(chance.between(*span)) for span in (self.width_m, self.runoff_m))
        angles = range(0, 360, 90 if self.on_a_grid else 15)
        if self.on_a_grid and properties[THEME_PROPERTY] == Theme.CITY:
            properties = {**properties, "ground": "pavement"}
        if self.loose:
            properties = {**properties, "car_class": CarClass.OFFROAD.value}
        road = {"road_width": float(width_m), "runoff": float(runoff_m)}
        for drawn in laps(self.recipe, width_m + BETWEEN_ROADS_M, chance):
            if lap := lying_flat(drawn, angles, chance):
                track = TmxShape("track", "polygon", lap.points.round(1), road)
                water = self._water(lap, width_m / 2 + runoff_m + SHORE_M) if self.lake else []
                gravel = _gravel(lap, width_m / 2, chance) if self.loose else []
                if water or not self.lake:
                    yield circuit_tmx(properties, [track, *water, *gravel], tilesets=True)

    def _water(self, lap: Lap, back_m: float) -> list[TmxShape]:
        """The largest stretch of the infield: a lake, or in a town a dock."""
        infield = area_within(lap.line.points).buffer(-back_m - 15)
        water = max(shapely.get_parts(infield), key=lambda part: part.area, default=infield)
        water = water.buffer(15, join_style="mitre" if self.on_a_grid else "round")
        if water.area < LEAST_LAKE_M2:
            return []
        return [_patch(water, Surface.WATER)]


def _gravel(lap: Lap, half_m: float, chance: Chance) -> list[TmxShape]:
    """Two stretches, with tarmac between them."""
    patches = []
    for first in (chance.between(0.16, 0.22), chance.between(0.54, 0.6)):
        start, end = (round(share * len(lap.line)) for share in (first, first + 0.22))
        road = line_through(lap.line.points[start:end]).buffer(half_m + 4, cap_style="flat")
        patches.append(_patch(road, Surface.GRAVEL))
    return patches


def _patch(area: shapely.Geometry, surface: Surface) -> TmxShape:
    outline = as_points(shapely.get_rings(shapely.simplify(area, 2.5))[0])[:-1]
    return TmxShape("patch", "polygon", outline.round(), {"surface": surface.label})


CIRCUITS = (
    CircuitIdea(
        about="Two long straights and a hairpin. Find a tow, and brake late.",
        endings=("Autodrome", "Raceway", "Dash"),
        themes=(Theme.PARK, Theme.AUTUMN, Theme.DESERT),
        width_m=(22, 24),
        recipe=Recipe(
            first=(c.hairpin,),
            always=(c.chicane, c.opening),
            others=(c.kink, c.sweeper, c.slow, c.medium),
            how_many_others=(2, 3),
            main_straight_m=(600, 800),
            back_straight_m=(480, 700),
            straight_m=(70, 260),
            lap_m=(2600, 3300),
        ),
    ),
    CircuitIdea(
        about="Block after block of right angles, with walls for kerbs.",
        endings=("Streets", "Downtown", "Old Town"),
        themes=(Theme.CITY,),
        width_m=(18, 19),
        runoff_m=(2, 3),
        night_share=0.4,
        on_a_grid=True,
        recipe=Recipe(
            first=(c.square,),
            always=(c.square,) * 7,
            others=(c.square, c.square, c.diagonal),
            how_many_others=(2, 3, 4),
            main_straight_m=(380, 500),
            straight_m=(50, 200),
            lap_m=(1800, 2300),
        ),
    ),
    CircuitIdea(
        about="One bend flows into the next. Get the first right and the rest follow.",
        endings=("Esses", "Sweeps", "Ribbon"),
        themes=COUNTRY,
        width_m=(20, 22),
        recipe=Recipe(
            first=(c.tightening, c.slow),
            always=(c.esses, c.esses, c.sweeper),
            others=(c.sweeper, c.medium, c.carousel),
            how_many_others=(1, 2),
            main_straight_m=(400, 520),
            straight_m=(30, 120),
            lap_m=(2400, 3100),
        ),
    ),
    CircuitIdea(
        about="A figure of eight: over the bridge one way, and under it the other.",
        endings=("Crossover", "Eight", "Knot"),
        themes=COUNTRY,
        width_m=(20, 22),
        recipe=Recipe(
            first=(c.slow, c.hairpin, c.tightening),
            always=(c.carousel, c.sweeper),
            others=(c.medium, c.slow, c.double_apex, c.esses, c.kink),
            how_many_others=(3, 4),
            main_straight_m=(400, 520),
            back_straight_m=(280, 420),
            straight_m=(50, 260),
            lap_m=(2400, 3100),
            crosses=True,
            left_handers=0.5,
        ),
    ),
    CircuitIdea(
        about="A tri-oval with no two turns alike. Stay in the tow until the last lap.",
        endings=("Speedway", "Tri-Oval", "Bowl"),
        themes=(Theme.DESERT, Theme.COAST, Theme.PARK),
        width_m=(26, 30),
        runoff_m=(6, 8),
        night_share=0.35,
        recipe=Recipe(
            first=(c.tightening,),
            always=(c.banking, c.banking),
            others=(c.kink,),
            how_many_others=(0, 0, 1),
            main_straight_m=(550, 900),
            straight_m=(250, 700),
            lap_m=(2800, 3300),
            left_handers=0,
        ),
    ),
    CircuitIdea(
        about="Up through the switchbacks, and down again in one long rush.",
        endings=("Pass", "Heights", "Ladder"),
        themes=(Theme.SNOW, Theme.SNOW, Theme.AUTUMN, Theme.DESERT),
        width_m=(18, 20),
        runoff_m=(8, 12),
        recipe=Recipe(
            first=(c.slow, c.hairpin),
            always=(c.switchbacks, c.sweeper, c.kink),
            others=(c.medium, c.slow, c.opening, c.wiggle),
            how_many_others=(2, 3),
            main_straight_m=(400, 520),
            straight_m=(50, 220),
            lap_m=(2000, 2600),
        ),
    ),
    CircuitIdea(
        about="Round the lake, with a carousel that seems never to end.",
        endings=("Lake", "Waters", "Ring"),
        themes=(Theme.PARK, Theme.AUTUMN, Theme.COAST),
        width_m=(21, 23),
        lake=True,
        recipe=Recipe(
            first=(c.slow, c.double_apex),
            always=(c.carousel, c.sweeper),
            others=(c.medium, c.kink, c.hairpin, c.sweeper, c.chicane),
            how_many_others=(3, 4),
            main_straight_m=(420, 560),
            straight_m=(50, 240),
            lap_m=(2400, 3000),
        ),
    ),
    CircuitIdea(
        about="Old runways, wide enough for four abreast into the bus stop.",
        endings=("Airfield", "Aerodrome", "Airstrip"),
        themes=(Theme.AUTUMN, Theme.DESERT, Theme.PARK, Theme.SNOW),
        width_m=(27, 30),
        runoff_m=(20, 28),
        recipe=Recipe(
            first=(c.runway_end,),
            always=(c.runway_end, c.bus_stop),
            others=(c.runway_end, c.slow, c.diagonal),
            how_many_others=(2, 3),
            main_straight_m=(520, 700),
            straight_m=(180, 480),
            lap_m=(2400, 3000),
            left_handers=0.25,
        ),
    ),
    CircuitIdea(
        about="A boulevard, a crescent and a squeeze past the docks, all between walls.",
        endings=("Docks", "Marina", "Quays"),
        themes=(Theme.CITY, Theme.COAST),
        width_m=(18, 20),
        runoff_m=(3, 4),
        night_share=0.3,
        lake=True,
        on_a_grid=True,
        recipe=Recipe(
            first=(c.square,),
            always=(c.crescent, c.crescent, c.bus_stop, c.square),
            others=(c.square, c.diagonal),
            how_many_others=(2, 3, 4),
            main_straight_m=(460, 620),
            straight_m=(60, 260),
            lap_m=(2100, 2600),
        ),
    ),
    CircuitIdea(
        about="Short and busy: one of every kind of corner, and no time to rest.",
        endings=("Club Circuit", "Park", "Twist"),
        themes=COUNTRY,
        width_m=(19, 21),
        runoff_m=(10, 14),
        recipe=Recipe(
            first=(c.hairpin, c.double_apex),
            always=(c.hairpin, c.tightening, c.double_apex, c.wiggle),
            others=(c.slow, c.medium, c.chicane),
            how_many_others=(2, 3),
            main_straight_m=(380, 460),
            straight_m=(40, 150),
            lap_m=(2050, 2550),
        ),
    ),
    CircuitIdea(
        about="Half tarmac and half gravel: grip, slide, and grip again.",
        endings=("Rallycross", "Scramble", "Arena"),
        themes=(Theme.PARK, Theme.AUTUMN, Theme.COAST, Theme.SNOW),
        width_m=(20, 23),
        runoff_m=(6, 8),
        loose=True,
        recipe=Recipe(
            first=(c.slow, c.double_apex),
            always=(c.hairpin, c.wiggle, c.medium),
            others=(c.slow, c.medium, c.double_apex),
            how_many_others=(1, 2, 3),
            main_straight_m=(280, 340),
            straight_m=(30, 120),
            lap_m=(1300, 1600),
        ),
    ),
)
