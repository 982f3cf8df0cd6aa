import numpy as np
import pytest

from maps.course import Deck, Wall
from physics.debris import DebrisBody
from tests.physics.rig import Rig


def strewn(rig, x_m, y_m=0.0, deck=Deck.GROUND, **motion):
    piece = DebrisBody(x_m=x_m, y_m=y_m, heading=0.0, deck=int(deck), **motion)
    rig.fleet.world.strew([piece])
    return piece


@pytest.mark.parametrize("mph", [20, 100, 210])
def test_a_car_knocks_a_piece_away_once_and_hardly_slows(mph):
    rig, clear = Rig((0, 0, mph)), Rig((0, 0, mph))
    piece = strewn(rig, 5)
    assert rig.run(1.5) == clear.run(1.5) == []
    assert piece.struck_by == [0]
    assert abs(piece.position - 5) > 2
    assert rig.mph == pytest.approx(clear.mph, rel=0.03)


def test_a_piece_is_not_met_from_another_deck_or_by_a_ghost():
    for deck, ghost in ((Deck.BRIDGE, False), (Deck.GROUND, True)):
        rig = Rig((0, 0, 60))
        rig.fleet.set_ghost(0, ghost=ghost)
        piece = strewn(rig, 10, deck=deck)
        rig.run(1)
        assert (piece.position, piece.struck_by) == (10, [])


def test_no_piece_goes_through_a_wall():
    wall = Wall(np.array([20 - 50j, 20 + 50j]), "concrete", Deck.GROUND)
    rig = Rig((-100, 0, 0), walls=[wall])
    for x_m in np.linspace(15, 19, 20):
        piece = strewn(rig, x_m, east_mps=150.0)
        assert not rig.run(0.3)
        assert piece.x_m < 19.2
