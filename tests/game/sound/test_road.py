import numpy as np
import pytest
from msgspec import structs

from ai.levels import Level
from game.sound.noises import SQUEAL_HZ
from rules.motion import Motion
from rules.terrain import Gear, Surface
from tests.game.sound.recording import all_differ, colour, rms, setup_of, spectrum, steady

EFFECTS = (1, 0, 1)
SKID = {"push": 1, "skid": 1.0, "heading": 0.44, "grip_used": 1.3}


def heard(setup=None, **values):
    return steady(setup, EFFECTS, **{"velocity": 30} | values)


def tone(wave, low_hz, high_hz):
    """How far the strongest pitch between those stands above the rest of them."""
    hz, strengths = spectrum(wave)
    within = strengths[(hz > low_hz) & (hz < high_hz)]
    return within.max() / np.median(within)


def squeals(wave):
    return tone(wave, 0.7 * SQUEAL_HZ, 1.3 * SQUEAL_HZ) > 8


def test_tyres_grow_louder_toward_the_limit_but_scream_only_in_a_skid():
    levels = [rms(heard(grip_used=share)) for share in (0, 0.6, 0.8, 0.9, 1.0)]
    assert levels[0] == levels[1] < levels[2] < levels[3] < levels[4]
    at_limit = rms(heard(grip_used=1.0, heading=np.radians(7)))
    assert at_limit == levels[4] < rms(heard(**SKID)) / 2.5
    assert rms(heard(motion=Motion.SKID)) == rms(heard(motion=Motion.SPIN)) > 2.5 * at_limit


def test_only_tyres_on_dry_hard_ground_squeal():
    assert squeals(heard(**SKID))
    assert not squeals(heard(surface=Surface.GRASS, **SKID))
    assert not squeals(heard(setup_of(gear=Gear.HOVER), **SKID))
    assert rms(heard(wetness=2, **SKID)) < 0.7 * rms(heard(**SKID))


def test_a_slide_is_louder_than_rolling_and_tells_each_ground_apart():
    names = ("PAVEMENT", "GRAVEL", "MUD", "SNOW", "ICE", "WATER")
    rigs = [{"surface": Surface[name]} for name in names]
    rigs += [{"wetness": 2}, {"setup": setup_of(gear=Gear.HOVER)}]
    slides = [heard(heading=0.6, grip_used=1.0, **rig) for rig in rigs]
    assert all_differ(slides)
    assert all(rms(wave) > 1.25 * rms(heard(**rig)) for wave, rig in zip(slides, rigs, strict=True))


def test_a_rivals_skid_is_heard_on_its_side():
    wave = heard(setup_of(2), position=[0, 10], skid=[0, 1.0]) - heard()
    assert squeals(wave) and rms(wave[:, 1]) > 2 * rms(wave[:, 0])


def test_wind_grows_with_speed_and_deepens_in_a_tow():
    slow, fast = (heard(velocity=mps, motion=Motion.VAULT) for mps in (30, 90))
    assert rms(fast) > 4 * rms(slow) > 0
    lows = [(colour(heard(velocity=90, tow=tow))[:5] ** 2).sum() for tow in (0, 0.5, 1.0)]
    assert lows == sorted(lows) and lows[2] > 2 * lows[0]


def warning(left, size_s=2.0, setup=None, **values):
    skid = SKID | values
    return heard(setup, push_left=left, push_size_s=size_s, **skid) - heard(setup, **skid)


def test_the_warning_rises_as_the_gauge_empties_and_then_buzzes():
    def pitch_hz(wave):
        hz, strengths = spectrum(wave)
        return hz[strengths.argmax()]

    early, late, empty = (warning(left) for left in (0.25, 0.05, 0.0))
    assert pitch_hz(empty) < SQUEAL_HZ < pitch_hz(early) < pitch_hz(late)
    assert min(map(rms, (early, late, empty))) > 0.5 * rms(heard(**SKID))


@pytest.mark.parametrize(
    "case", [{"left": 0.6}, {"left": 0.0, "size_s": 0}, {"left": 0.1, "push": 0}], ids=str
)
def test_there_is_no_warning_unless_a_gauge_is_running_out(case):
    assert not warning(**case).any()


def test_the_ai_is_not_warned():
    setup = setup_of()
    driven = structs.replace(setup, entrants=(structs.replace(setup.entrants[0], level=Level.ACE),))
    assert not warning(0.1, setup=driven).any()
