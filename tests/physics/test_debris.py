import numpy as np
import pytest

from maps.course import Deck, Wall
from physics.debris import DebrisBody
from tests.physics.proving_ground import ProvingGround


def strewn(ground, x_m, y_m=0.0, deck=Deck.GROUND, **motion):
    piece = DebrisBody(x_m=x_m, y_m=y_m, heading=0.0, deck=int(deck), **motion)
    ground.fleet.world.strew([piece])
    return piece


@pytest.mark.parametrize("mph", [20, 100, 210])
def test_a_car_knocks_a_piece_away_once_and_hardly_slows(mph):
    ground, clear = ProvingGround((0, 0, mph)), ProvingGround((0, 0, mph))
    piece = strewn(ground, 5)
    assert ground.run(1.5) == clear.run(1.5) == []
    assert piece.struck_by == [0]
    assert abs(piece.position - 5) > 2
    assert ground.mph == pytest.approx(clear.mph, rel=0.03)


def test_a_piece_is_not_met_from_another_deck_or_by_a_ghost():
    for deck, ghost in ((Deck.BRIDGE, False), (Deck.GROUND, True)):
        ground = ProvingGround((0, 0, 60))
        ground.fleet.set_ghost(0, ghost=ghost)
        piece = strewn(ground, 10, deck=deck)
        ground.run(1)
        assert (piece.position, piece.struck_by) == (10, [])


def test_no_piece_goes_through_a_wall():
    wall = Wall(np.array([20 - 50j, 20 + 50j]), "concrete", Deck.GROUND)
    ground = ProvingGround((-100, 0, 0), walls=[wall])
    for x_m in np.linspace(15, 19, 20):
        piece = strewn(ground, x_m, east_mps=150.0)
        assert not ground.run(0.3)
        assert piece.x_m < 19.2
