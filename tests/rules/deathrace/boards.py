"""Small tracks and matches for the Death Race's tests. Facing 0 looks along a row."""

import numpy as np
from msgspec.structs import replace

from rules.deathrace.design import Ammo, Armour, Design, Mount
from rules.deathrace.game import DeathRace
from rules.deathrace.moves import Drive, Step
from rules.deathrace.referee import Referee
from rules.deathrace.state import Motion, State, fresh_vehicle
from rules.deathrace.track import WALL, Track
from rules.hexes import DIRECTIONS
from rules.terrain import Surface
from tests.maps.canyons import Painting, hexes
from tests.rules.dice import scripted

LETTERS = dict(zip("P.gMSIWOD", Surface, strict=False))
WIDTH = 24
ROWS = range(-4, 5)
CAR = Design(
    name="Mule",
    tons=20,
    cruise_mp=8,
    engine="fusion",
    armour=Armour(15, 15, 15, 15),
    weapons=(Mount("medium laser"),),
)
GUNBOAT = replace(
    CAR,
    engine="combustion",
    armour=Armour(15, 15, 15, 15, 15),
    weapons=(Mount("SRM 4", "turret"), Mount("medium laser"), Mount("machine gun", "rear")),
    ammo=(Ammo("SRM 4"), Ammo("machine gun")),
)
INITIATIVE = (1, 1, 6, 6)
"""Team 0 moves first."""


def cell(q, r=0):
    return ROWS.index(r) * WIDTH + q


def field(row="", levels="", walls=(), fill="."):
    """`row` and `levels` paint the middle row from its start."""
    places = [(q, r) for r in ROWS for q in range(WIDTH)]
    index = {place: n for n, place in enumerate(places) if place not in walls}
    row, levels = row.ljust(WIDTH, fill), levels.ljust(WIDTH, "0")
    return Track(
        hexes=tuple(places),
        surfaces=tuple(LETTERS[fill if r else row[q]] for q, r in places),
        levels=tuple(0 if r else int(levels[q]) for q, r in places),
        links=tuple(
            tuple(index.get((q + dq, r + dr), WALL) for dq, dr in DIRECTIONS) for q, r in places
        ),
        zones=tuple((q // 3 - 1) % 8 for q, _ in places),
        checkpoints=8,
        starts=(),
    )


def steps(letters):
    return tuple(map(Step, letters))


class Scene:
    """Vehicle 0 of team 0 is at the start of the middle row, and must move.

    Vehicle 1 is an enemy, by default far off and yet to move.
    """

    def __init__(self, track=None, design=CAR, enemy=(23, 4, 0), **changes):
        self.track = track or field()
        self.game = DeathRace(self.track)
        self.state = State(("Reds", "Blues"), [], scripted(), 40, [0, 0], [0, 0], turn=1)
        self.state.initiative, self.state.queue = [0, 1], [0, 1]
        self.me = self.add(0, 0, 0, design=replace(design, **changes))
        self.foe = self.add(1, *enemy)

    def add(self, team, q, r=0, facing=0, design=CAR):
        index = len(self.state.vehicles)
        motion = Motion(cell(q, r), facing)
        self.state.vehicles.append(fresh_vehicle(index, team, f"Mule {index}", design, motion))
        return self.state.vehicles[-1]

    def plan(self, letters):
        return self.game.mover(self.state, 0).plan(steps(letters))

    def needs(self, letters):
        return [(roll.rule, roll.needs) for leg in self.plan(letters).legs for roll in leg.rolls]

    def play(self, move, *faces):
        """Every die given must be thrown, and no more."""
        self.state.dice = scripted(*faces)
        events = self.game.apply(self.state, move)
        assert self.state.dice.thrown == len(faces)
        return events

    def drive(self, letters, *faces, charge=None):
        return self.play(Drive(0, steps(letters), charge), *faces)

    def referee(self, *faces):
        self.state.dice = scripted(*faces)
        return Referee(self.track, self.state)


def of_kind(events, kind):
    return [event for event in events if event.kind == kind]


def ring(axis="x", index="odd", **more):
    """A small round canyon, to be written as a map."""
    loop = 170 + 170j + 110 * np.exp(2j * np.pi * np.arange(12) / 12)
    return Painting(hexes(axis, index), 24, 24, loop, **more).canyon()
