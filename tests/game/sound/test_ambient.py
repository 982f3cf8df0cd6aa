from itertools import combinations

from game.sound import weather_and_pits
from race.frames.frame import Job, PitPhase
from rules.events import Penalty
from rules.phrases import phrase
from rules.pits import LIMIT_MPS
from rules.weather import Rain
from sprites.weather.rain import strike_at
from tests.game.sound.recording import colour, record, rms, setup_of, steady

NO_ENGINE = (1, 0, 1)


def test_each_has_its_own_sound():
    waves = [
        weather_and_pits.rain,
        weather_and_pits.thunder,
        weather_and_pits.wheel_guns,
        weather_and_pits.limiter,
        weather_and_pits.radio,
    ]
    for one, other in combinations(waves, 2):
        assert colour(one()) @ colour(other()) < 0.97, (one, other)


def test_harder_rain_is_louder_and_a_wet_road_hisses():
    levels = [rms(steady(volumes=NO_ENGINE, rain=rain)) for rain in Rain]
    assert levels == sorted(set(levels))
    dry, wet = (rms(steady(volumes=NO_ENGINE, velocity=50, wetness=each)) for each in (0, 2))
    assert wet > 1.2 * dry


def test_thunder_follows_the_lightning():
    strike_s = strike_at(30, setup_of().seed)
    heard = record(lambda time_s: {"time_s": strike_s + time_s, "rain": 3}, 1.2, volumes=NO_ENGINE)
    before, after = heard[: len(heard) // 3], heard[-len(heard) // 3 :]
    assert rms(after) > 2 * rms(before)


def test_wheel_guns_run_only_for_part_of_a_stop_and_the_limiter_only_in_the_lane():
    def stop(work, job):
        return steady(volumes=NO_ENGINE, pit=PitPhase.STOPPED, pit_work=work, pit_job=job)

    assert rms(stop(0.15, Job.WHEELS)) > 0.05
    assert not stop(0.45, Job.WHEELS).any()
    assert not stop(0.15, Job.FUEL).any()
    road, lane = (rms(steady(volumes=NO_ENGINE, velocity=LIMIT_MPS, pit=each)) for each in (1, 2))
    assert lane > 2 * road


def test_the_radio_tells_only_of_ones_own_penalty():
    def heard(car):
        return record(
            lambda _: {},
            0.5,
            setup_of(2),
            NO_ENGINE,
            [Penalty(0.1, car, phrase("offence.jump_start"))],
        )

    assert heard(0).any()
    assert not heard(1).any()
