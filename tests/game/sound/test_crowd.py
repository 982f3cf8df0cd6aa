import numpy as np
import pytest

from rules.events import Finish, Overtake, Start
from tests.game.sound.recording import contact, record, rms, setup_of


def heard(stand_m, *events):
    """The crowd alone, once a crash's own noise is over."""
    moment, stands = {"position": [0, 500]}, np.array([stand_m], complex)
    return record(lambda _: moment, 1, setup_of(2), (1, 0, 1), events, stands=stands)[-4000:]


def test_it_murmurs_on_the_side_of_the_stands_and_not_far_from_them():
    assert rms(heard(25)[:, 1]) > 2 * rms(heard(25)[:, 0]) > 0
    assert rms(heard(100)) < rms(heard(25)) / 3
    assert not heard(1000).any()


@pytest.mark.parametrize("event", [Start(0), Overtake(0, 0, 1, 5), contact(60, 0), Finish(0, 1, 1)])
def test_it_roars_at_what_is_worth_seeing(event):
    assert rms(heard(25, event)) > 1.5 * rms(heard(25))


def test_it_takes_no_notice_of_a_lesser_pass_out_of_sight():
    assert rms(heard(25, Overtake(0, 1, 0, 5))) == rms(heard(25))
