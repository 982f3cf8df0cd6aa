"""A derby on a straight that runs east, 10 wide, at a metre to the yard. The lap is 400."""

from functools import cache

from msgspec.structs import replace

from rules.derby.animals import SHIPPED, shipped_animals
from rules.derby.game import Derby
from rules.derby.moves import Aim, Answer, EndTurn, Pace
from rules.derby.state import AgendaItem, Racer, State
from rules.derby.track import CrossSection, Track, index_fences
from rules.derby.wording import sentence
from rules.house import TABLETOP
from tests.rules.dice import scripted

FASTER, SLOWER, EAST = Pace(True), Pace(False), Aim(0)
YES, NO, DONE = Answer(True), Answer(False), EndTurn()


@cache
def straight():
    """A pit lane right of x = 100 to 140, a wall at 160, one on a bridge at 170, a gate at 180."""
    samples = tuple(
        CrossSection(
            complex(x if x < 200 else x - 400),
            1 + 0j,
            (-5, 5),
            (-5, 5),
            pit=(5, 9) if 100 <= x <= 140 else None,
            gate=(-6, 6) if x == 180 else None,
        )
        for x in (at / 2 for at in range(800))
    )
    fences = index_fences([(160.2 - 5j, 160.2 + 1j, 1), (170 - 5j, 170 + 5j, 2)], 1.0)
    bare = Track(1.0, 400.0, samples, fences, ())
    grid = tuple(bare.spot_at(-place) for place in range(1, 7))
    return Track(1.0, 400.0, samples, fences, grid, (bare.spot_at(100, 7),))


def d20(face):
    """The six-sided dice that throw it."""
    return (face - 1) // 4 + 1, (face - 1) % 4 + 1


class StraightRace:
    """Each racer is (animal, station, speed) and perhaps an offset. The first moves first."""

    def __init__(self, *racers, dice=(), laps=2, **rules):
        track = straight()
        self.game = Derby(track, shipped_animals(), laps, replace(TABLETOP, **rules))
        placed = [
            Racer(
                animal=SHIPPED.index(animal),
                grid=1,
                spot=track.spot_at(station, *offset),
                degrees=0,
                speed=speed,
                points=shipped_animals()[SHIPPED.index(animal)].action_points,
            )
            for animal, station, speed, *offset in racers
        ]
        turns = [AgendaItem("turn", car) for car in range(len(racers))]
        agenda = [AgendaItem("allow"), *turns, AgendaItem("round")]
        self.state = State(dice=scripted(*dice), racers=placed, agenda=agenda, turn=1)
        self.play, self.events = self.game.play(self.state), []
        self.do(NO)

    def __getitem__(self, car):
        return self.state.racers[car]

    def do(self, *moves):
        for move in moves:
            self.events += self.game.apply(self.state, move)
        assert all(sentence(event, "ABCDEF")[-1] in ".!" for event in self.events)
        return self

    @property
    def asked(self):
        return self.state.agenda[0].kind, self.state.agenda[0].car

    def x(self, car):
        return round(self[car].spot.x_m, 6)

    def told(self, kind):
        return [event for event in self.events if event.kind == kind]
