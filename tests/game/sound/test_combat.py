from itertools import combinations

import numpy as np

from game.sound import combat
from game.sound.noises import impact
from game.sound.variety import varied
from race.frames.frame import Out, Part
from rules.events import Explosion
from tests.game.sound.recording import colour, record, rms, setup_of, steady

WAVES = [make for make, _ in combat.WEAPONS.values()]
WAVES += [combat.hit_taken, combat.hit_scored, combat.breaking, combat.explosion]


def test_each_weapon_and_each_harm_has_its_own_sound():
    for one, other in combinations(WAVES, 2):
        assert colour(one()) @ colour(other()) < 0.97, (one, other)


def test_an_explosion_is_heard_on_its_side_and_not_far_off():
    def heard(x_m):
        moment = {"position": [0, x_m]}
        return record(lambda _: moment, 0.6, setup_of(2), (1, 0, 1), [Explosion(0.1, 1)])

    assert rms(heard(20)[:, 1]) > 2 * rms(heard(20)[:, 0]) > 0.01
    assert not heard(500).any()


def test_a_fire_crackles_a_sick_engine_knocks_and_a_dead_one_is_silent():
    assert rms(steady(volumes=(1, 0, 1), burning=True)) > 0.03
    sick = np.where(np.arange(len(Part)) == Part.ENGINE, 0.3, 1)
    assert colour(steady(parts=sick)) @ colour(steady()) < 0.95
    assert not steady(out=Out.ENGINE).any()


def test_no_two_shots_or_crashes_are_alike_but_each_is_still_itself():
    chance = np.random.default_rng(1)
    for wave in (combat.gun(), combat.laser(), impact("armco")):
        takes = [varied(wave, chance) for _ in range(4)]
        assert all(colour(take) @ colour(wave) > 0.8 for take in takes)
        for one, other in combinations(takes, 2):
            assert abs(np.corrcoef(one[:6000], other[:6000])[0, 1]) < 0.8


def test_the_same_explosion_sounds_different_the_second_time():
    heard = record(lambda _: {}, 6, None, (1, 0, 1), [Explosion(0, 0), Explosion(3, 0)], (0.125,))
    first, second = np.split(heard[:, 0], 2)
    assert abs(np.corrcoef(first, second)[0, 1]) < 0.5 < rms(first) / rms(second) < 2
