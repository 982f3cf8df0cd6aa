import numpy as np
import pytest

from physics.controls import Controls
from race.control.flags import is_awkward
from race.control.state import Phase
from race.control.stewards import CONTACT_PENALTY_S, GIVE_BACK_S, PLACE_PENALTY_S
from race.frames.frame import Flag, Notice, Out
from race.race import Race
from race.replay.playback import Replay
from race.replay.recorder import recorded
from race.saves.realtime import resume_race, save_race
from race.state import RaceState
from rules.combat.aim import Hold
from rules.events import Retirement
from rules.phrases import phrase
from tests.race.control.safety_spell import behind_the_safety_car
from tests.race.rewinding import assert_rewinds_truly
from tests.race.scenes import ai_race, drive, lights_out, of_kind, own_race, place, write_map

OVAL = [(150, 0), (230, 0), (300, 0), (350, 50), (300, 100), (150, 100), (0, 100), (-50, 50)]
OVAL += [(0, 0), (70, 0)]


@pytest.fixture(scope="module")
def oval(tmp_path_factory):
    return write_map(tmp_path_factory.mktemp("maps") / "oval.tmx", OVAL)


@pytest.fixture(scope="module")
def queued(oval):
    """Gives a race in which the AI has brought a person's car, the second, into the queue."""
    race, car = own_race(oval, count=2, grid=2, laps=9, grand_prix=True, weapons=True)
    race.hand_to_ai(car)
    drive(lights_out(race), 8)
    race.control.call_out()
    while not race.state.control.safety.solid:
        race.step({})
    drive(race, 3)
    race.take_wheel(car)
    return lambda: Race(oval, race.setup, RaceState.from_bytes(race.snapshot()))


def move(race, car, ahead_m, of_m, offset_m=6.0):
    gates = race.state.timing.gates_passed.copy()
    place(race, car, of_m + ahead_m, offset_m, speed_mps=25)
    race.state.timing.gates_passed[:] = gates
    while race._timekeeper.gate_station_m(race.state.timing.gates_passed)[car] < of_m + ahead_m:
        race.state.timing.gates_passed[car] += 1
    race.state.timing.first_through_s += [race.time_s] * 9


def overdue(race):
    debts = race.state.control.debts
    assert all(debt.due_s > race.time_s + GIVE_BACK_S - 1 for debt in debts)
    debts[:] = [type(debt)(debt.car, debt.to, race.time_s) for debt in debts]
    return of_kind(drive(race, 0.1), "penalty")


def test_it_picks_up_the_leader_gathers_the_field_and_comes_in(oval):
    race = ai_race(oval, count=4, laps=9, grand_prix=True, weapons=True)
    spell = behind_the_safety_car(race, 8.0)
    assert spell.phases == ["ending", "in"] and spell.led_the_leader and spell.laps_right
    assert spell.queue_m < 90 and spell.slowest_mps > 10
    assert not any(spell.events[kind] for kind in ("contact", "penalty", "shot"))
    assert len(race.results()) == 4 and not race.frame().flag.any()


def test_a_race_may_end_behind_it(oval):
    race = ai_race(oval, count=1, laps=2, grand_prix=True)
    race.state.tick = 0
    place(race, 0, oval.road.length_m - 300, speed_mps=40)
    spell = behind_the_safety_car(race, 0.0)
    assert race.over and race.control.neutral and not spell.phases
    assert [(each.status, each.laps) for each in race.results()] == [("finished", 2)]


def test_it_shows_in_frames_saves_and_replays_and_weapons_are_cold(queued, tmp_path):
    race = queued()
    with recorded(race, tmp_path / "a.hairpin"):
        drive(race, 0.5)
    save_race(race, tmp_path / "a.hairpin-save")
    live, saved = race.frame(), resume_race(tmp_path / "a.hairpin-save")
    assert (live.flag == Flag.SAFETY_CAR).all() and (live.hold == Hold.COLD).all()
    for frame in (Replay(tmp_path / "a.hairpin").frame_at(race.time_s), saved.frame()):
        assert frame.safety_position == pytest.approx(live.safety_position, abs=0.5)
        assert frame.safety_lights.tolist() == [True]
    drive(saved, 0.5)
    assert abs(saved.frame().safety_position - live.safety_position) > 5


@pytest.mark.parametrize("gives_back", [True, False])
def test_a_place_that_is_taken_behind_it_costs_time_unless_it_is_given_back(queued, gives_back):
    race = queued()
    move(race, 1, 6, race.state.timing.station_m[0])
    drive(race, 0.2)
    assert race.frame().notice[1] == Notice.GIVE_BACK
    if gives_back:
        move(race, 1, -15, race.state.timing.station_m[0])
        drive(race, 0.2)
    assert [each.seconds for each in overdue(race)] == [PLACE_PENALTY_S] * (not gives_back)
    assert race.frame().notice[1] == Notice.NONE and not race.state.control.debts


def test_passing_the_safety_car_costs_one_of_its_laps(queued):
    race = queued()
    move(race, 1, 15, race.state.control.safety.station_m)
    drive(race, 0.2)
    assert race.frame().notice[1] == Notice.PASSED_SAFETY_CAR
    assert max(each.seconds for each in overdue(race)) > race.course.road.length_m / 41


def test_it_is_a_body_that_can_be_hit(queued):
    race = queued()
    safety, bodies = race.state.control.safety, race.state.fleet.bodies
    nose, before_mps = np.exp(1j * safety.heading[0]), abs(safety.velocity[0])
    race.fleet.put(1, safety.position[0] - 5 * nose, safety.heading[0])
    bodies.velocity[1] = safety.velocity[0] + 15 * nose
    events = drive(race, 0.1)
    assert [each.seconds for each in of_kind(events, "penalty")] == [CONTACT_PENALTY_S]
    assert abs(safety.velocity[0]) > before_mps + 2


def test_braking_help_keeps_a_flat_out_driver_in_the_queue(queued):
    race = queued()
    move(race, 1, -9, race.state.timing.station_m[0])
    race.state.fleet.bodies.velocity[1] *= 1.6
    assert race.braking_help(1, Controls(throttle=1.0)).brake > 0


@pytest.mark.parametrize(
    ("grand_prix", "wrecks", "offset_m", "comes"),
    [
        (True, [Out.ENGINE], 0, False),
        (True, [Out.ENGINE, Out.WHEELS], 0, True),
        (True, [Out.DRIVER], 0, True),
        (True, [Out.DRIVER], -13, False),
        (False, [Out.DRIVER], 0, False),
    ],
)
def test_it_comes_out_only_for_real_danger_in_a_grand_prix(
    oval, grand_prix, wrecks, offset_m, comes
):
    seed = next(n for n in range(99) if not (is_awkward(n, 0) or is_awkward(n, 1)))
    race = ai_race(oval, count=3, laps=9, grand_prix=grand_prix, seed=seed)
    race.state.tick = 0
    for car, why in enumerate(wrecks):
        place(race, car, 400 + 20 * car, offset_m)
        race._wrecks.retire(
            Retirement(0.0, car, "retired", phrase("out.stranded")), why, steerable=False
        )
    assert bool(of_kind(drive(race, 0.6), "safety_car")) is comes
    assert race.state.control.safety.phase is (Phase.WAITING if comes else Phase.PARKED)
    assert len(race.frame().safety_position) == comes


def test_one_lone_wreck_in_six_brings_it_out(oval):
    seeds = [n for n in range(600) if is_awkward(n, 0)]
    assert len(seeds) == pytest.approx(100, abs=25)
    race = ai_race(oval, count=2, laps=9, grand_prix=True, seed=seeds[0])
    race.state.tick = 0
    place(race, 0, 400)
    race._wrecks.retire(
        Retirement(0.0, 0, "retired", phrase("out.stranded")), Out.ENGINE, steerable=False
    )
    assert of_kind(drive(race, 0.6), "safety_car")


def test_a_race_that_is_rewound_behind_it_runs_the_same_way_again(queued):
    assert assert_rewinds_truly(queued()).control.neutral
