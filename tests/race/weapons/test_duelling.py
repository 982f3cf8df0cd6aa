import numpy as np
import pytest
from msgspec.structs import replace

from ai.levels import Level
from ai.ramming import WARNS_S
from physics.boosts import Burn
from physics.limits import limits_on
from race.bots.views import Viewpoint
from race.orders.forecast import Forecaster
from race.orders.order import Order, Use
from race.orders.turns import OrderTurns
from race.race import Race
from race.replay.playback import Replay
from race.saves.realtime import packed, unpacked
from rules.cars.car import build
from rules.cars.design import Weapon
from rules.cars.drivetrain import Booster
from rules.combat.counters import Counter
from rules.dice import Dice
from rules.house import DEFAULT
from rules.terrain import Surface
from rules.units import MPS_PER_MPH
from sprites import why
from tests.race.replay.films import film, misfits, state_of
from tests.race.scenes import drive, of_kind, play_turn, spec_named
from tests.race.weapons.test_dropping import MINES, lay, scene

KART = spec_named("tests/rules/cars/duellists/kart.toml")
"""2,300 lb, 10 mph a second, 135 mph, and a medium plant of 8 points."""
RHINO = spec_named("tests/rules/cars/duellists/rhino.toml")
PRINTED = replace(DEFAULT, racing_duels=False)
TOP_MPS = 135 * MPS_PER_MPH


def kart(*boosters, **changes):
    """It keeps the Kart's figures, whatever it is given."""
    fitted = tuple(Booster(kind, weight_lb) for kind, weight_lb in boosters)
    return replace(KART, design=replace(KART.design, boosters=fitted, **changes))


BOOSTED, JUMPER = kart(*[("rocket-booster", 46)] * 2), kart(("jump-jet", 92))
"""By the tables, 20 mph and half an inch."""


def mph(race, car=0):
    return abs(race.state.fleet.bodies.velocity[car]) / MPS_PER_MPH


@pytest.fixture
def every_die(monkeypatch):
    return lambda pips: monkeypatch.setattr(Dice, "die", lambda _: pips)


@pytest.mark.parametrize(("kind", "gain"), [("rocket-booster", 20), ("braking-booster", -20)])
def test_a_booster_burns_for_a_turn_and_each_press_spends_one(stadium, kind, gain):
    race = scene(stadium, kart((kind, 46), (kind, 46)), (20, 0, 60 * MPS_PER_MPH))
    (boost,) = of_kind(drive(race, 1.5, 0, throttle=1, use=True), "boost")
    assert (boost.mph, boost.difficulty, race.frame().use_left[0]) == (gain, 2, 1)
    assert mph(race) == pytest.approx(60 + 15 + gain, abs=0.5)
    assert "D2" in why.account(boost, ["You"]).details[0]


def test_above_top_speed_the_throttle_alone_sheds_5_mph_and_only_use_pushes(stadium, every_die):
    every_die(5)
    race = scene(stadium, KART, (20, 0, 150 * MPS_PER_MPH))
    assert not of_kind(drive(race, 1, 0, throttle=1), "damage_roll")
    assert mph(race) == pytest.approx(145, abs=0.1)
    plant = race.state.damage.conditions[0]
    events = drive(race, 1, 0, throttle=1, use=True)
    assert mph(race) == pytest.approx(147.5, abs=0.2)
    assert len(of_kind(events, "boost")) == len(of_kind(events, "damage_roll")) == 1
    assert (plant.parts["engine"].carry, plant.fuel_gal) == pytest.approx((0.6, 19.9), abs=0.11)


def test_capacitors_add_5_and_20_mph_for_three_turns_and_harm_the_plant(stadium):
    car = kart(engine=replace(KART.design.engine, capacitors=1))
    race = scene(stadium, car, (20, 0, TOP_MPS), rules=replace(DEFAULT, damage=1))
    drive(race, 1, 0, throttle=1, use=True)
    assert (mph(race), race.frame().burn[0]) == (pytest.approx(150, abs=0.5), Burn.CAPACITORS)
    drive(race, 2.2, 0, throttle=1)
    assert (mph(race), race.frame().burn[0]) == (pytest.approx(154, abs=0.3), Burn.NONE)
    engine = race.state.damage.conditions[0].parts["engine"]
    assert engine.full - engine.left == 2
    assert race.frame().use_selected[0] == 0, "the selection must not slide on to the plant"


def test_nitrous_ends_with_its_roll(stadium, every_die):
    every_die(1)
    race = scene(stadium, spec_named("kiln"), (20, 0, 10))
    race.using.select(0, [thing.kind for thing in race.setup.usables(0)].index("surge"))
    drive(race, 1, 0, throttle=1, use=True)
    assert mph(race) == pytest.approx(10 / MPS_PER_MPH + 15 + 10, abs=0.5)
    (roll,) = of_kind(drive(race, 2.2, 0), "damage_roll")
    assert roll.rule.code == "roll.nitrous"


def test_an_engine_that_nitrous_wrecks_after_the_flag_has_still_finished(stadium, every_die):
    every_die(6)
    line_m = stadium.road.length_m
    race = scene(stadium, spec_named("kiln"), (line_m - 20, 0, 20), laps=1, grand_prix=True)
    race.using.select(0, [thing.kind for thing in race.setup.usables(0)].index("surge"))
    assert of_kind(drive(race, 3.2, 0, throttle=1, use=True), "finish")
    assert race.state.damage.conditions[0].written_off
    assert race.results()[0].status == "finished"


@pytest.mark.parametrize(("rules", "difficulty"), [(DEFAULT, 2), (PRINTED, 4)])
def test_a_jump_clears_mines_and_cars_and_cannot_be_steered(stadium, every_die, rules, difficulty):
    every_die(3)
    race = scene(stadium, JUMPER, (20, 0, 36), (40, 0, 0), rival=RHINO, rules=rules)
    lay(race, Counter.MINES, 9)
    events, took_off = drive(race, 1 / 60, 0, use=True), race.state.fleet.bodies.velocity[0]
    events += drive(race, 0.4, 0, steer=1, brake=1)
    assert race.frame().height_m[0] == pytest.approx(0.5 * 4.572)
    assert race.fleet.stance(0).airborne
    events += drive(race, 0.4, 0, steer=1, brake=1)
    assert race.state.fleet.bodies.velocity[0] == took_off
    assert not of_kind(events, "contact") + of_kind(events, "run_over")
    (down,) = of_kind(events, "touch_down")
    assert (round(down.flown_ft), down.difficulty) == (94, difficulty)
    assert len(of_kind(events, "damage_roll")) == 4


def test_a_jump_does_not_clear_a_wall(stadium):
    race = scene(stadium, JUMPER, (20, 0, 0))
    race.state.fleet.bodies.velocity[0], race.state.fleet.bodies.heading[0] = -70j, -np.pi / 2
    race.fleet.world.place(0, race.state.fleet.bodies)
    assert of_kind(drive(race, 0.7, 0, use=True), "contact")[0].other is None


def test_ejected_pods_shed_their_drag_and_come_back_with_the_rounds_and_the_charge(stadium):
    hornet = spec_named("hornet")
    race = scene(stadium, hornet, (20, 0, 30))
    assert of_kind(drive(race, 0.1, 0, use=True), "ejection")
    assert race.fleet.spec(0).top_speed_mph > hornet.top_speed_mph
    assert (len(race.state.damage.litter), race.frame().shots[0]) == (2, 0)
    race._restock(0)
    assert (race.fleet.spec(0).top_speed_mph, race.frame().shots[0]) == (hornet.top_speed_mph, 2)
    race = scene(
        stadium, kart(("rocket-booster", 46), weapons=(Weapon("laser", "front"),)), (20, 0, 30)
    )
    drive(race, 0.1, 0, use=True)
    race._gunnery.armed[0].spend(0, 1, race.time_s)
    assert (race.using.left(0, 0), race.state.damage.conditions[0].fuel_gal) == (0, 19.8)
    race._restock(0)
    assert (race.using.left(0, 0), race.state.damage.conditions[0].fuel_gal) == (1, 20)


def test_a_round_is_chosen_from_the_use_list(stadium):
    gun = Weapon("machine-gun", "front", rounds=("standard", "high-density"), rotary=True)
    race = scene(stadium, kart(weapons=(gun,)), (20, 0, 30))
    drive(race, 0.1, 0, next_use=True)
    drive(race, 0.1, 0, use=True)
    race._gunnery.armed[0].spend(0, 1, race.time_s)
    assert race.state.targeting.arsenals[0].guns[0].last_round == "high-density"
    assert (race.using.left(0, 0), race.using.left(0, 1)) == (10, 9)


@pytest.mark.parametrize(("rules", "points"), [(PRINTED, 2 * 3), (DEFAULT, 2 * 8 * 3)])
def test_a_persons_ram_is_confirmed_and_its_wreck_credited(stadium, every_die, rules, points):
    every_die(3)
    closing_mps = 20 * MPS_PER_MPH
    race = scene(stadium, RHINO, (20, 0, 20 + closing_mps), (25, 0, 20), rival=KART, rules=rules)
    events = drive(race, 0.2, 0)
    (ram,) = of_kind(events, "ram")
    assert (ram.car, ram.other, ram.points) == (0, 1, points)
    wrecks = [(wreck.car, wreck.cause, wreck.by) for wreck in of_kind(events, "wreck")]
    assert wrecks == [(1, "ram", 0)] * (rules is DEFAULT)


def test_ramplates_go_live_after_the_first_sector_in_a_field_with_no_other_weapon(stadium):
    ramrod, gates = spec_named("ramrod"), stadium.gates
    sector_m = gates.station_m[gates.sectors[0]]
    race = scene(stadium, ramrod, (sector_m - 5, 0, 30), (20, 0, 30), rival=ramrod)
    race.state.targeting.free[:] = False
    drive(race, 0.5, 0)
    assert race.driver_view().rammers.plated.tolist() == [True, False]


@pytest.mark.parametrize(("steer", "rams"), [(0, 1), (0.8, 0)])
def test_the_ai_shows_a_charge_which_hits_only_a_car_that_stays_put(stadium, steer, rams):
    race = scene(stadium, KART, (75, 0, 28), (50, 0, 40), rival=spec_named("ramrod"))
    race.state.driver_state.charges.since_s[1] = 60
    (charge,) = of_kind(drive(race, 0.4, 0, throttle=0.35), "charge")
    assert (charge.car, charge.target, race.frame().charging_at[1]) == (1, 0, 0)
    assert Viewpoint(race, 0).view(race.frame()).car.charged_by == race.setup.entrants[1].number
    events = drive(race, 0.55, 0, throttle=0.35, steer=steer)
    events += drive(race, 0.55, 0, throttle=0.35, steer=-steer) + drive(race, 1.6, 0, throttle=0.35)
    assert len(hits := of_kind(events, "ram")) == rams
    assert all(hit.time_s - charge.time_s > WARNS_S for hit in hits)


def test_the_ai_boosts_on_a_straight_and_jumps_what_it_cannot_miss(stadium):
    race = scene(stadium, RHINO, (900, 0, 0), (20, 0, 30), rival=BOOSTED)
    assert [boost.car for boost in of_kind(drive(race, 0.5), "boost")] == [1]
    race = scene(stadium, RHINO, (900, 0, 0), (20, 0, 30), rival=JUMPER, level=Level.ACE)
    lay(race, Counter.MINES, 12, of=1, by=0)
    events = drive(race, 1)
    assert (len(of_kind(events, "jump")), of_kind(events, "run_over")) == (1, [])


@pytest.mark.parametrize("car", [BOOSTED, JUMPER, KART])
def test_an_order_forecasts_its_boost(stadium, car):
    race = scene(stadium, car, (20, 0, TOP_MPS))
    turns, order = OrderTurns(race), Order(0.1, 1.0, use=Use.HELD)
    ahead = Forecaster(race).forecast(0, order)
    turns.write(0, order)
    assert {event.kind for event in play_turn(turns)} & {"boost", "jump"}
    assert ahead.path[-1] == pytest.approx(race.state.fleet.bodies.position[0], abs=0.01)


def test_the_suggestion_boosts_on_a_straight_but_never_strains_the_plant(stadium):
    turns = OrderTurns(scene(stadium, BOOSTED, (20, 0, 30)))
    assert len(of_kind(play_turn(turns), "boost")) == 1
    assert OrderTurns(scene(stadium, KART, (20, 0, TOP_MPS))).order(0).use is Use.NO


@pytest.mark.parametrize(("behind_m", "drops"), [(45, 1), (190, 0)])
def test_the_suggestion_drops_for_a_close_chaser_and_then_waits(stadium, behind_m, drops):
    turns = OrderTurns(scene(stadium, MINES, (200, 0, 30), (200 - behind_m, 0, 30)))
    assert len(of_kind(play_turn(turns), "drop")) == drops
    assert turns.order(0).use is Use.NO


def test_a_jump_and_a_boost_are_saved_rebuilt_and_replayed(stadium, tmp_path):
    race = scene(stadium, JUMPER, (200, 0, 40), (20, 0, 30), rival=BOOSTED)
    drive(race, 0.4, 0, use=True)
    assert race.state.fleet.hops and race.state.fleet.thrusts
    twin = Race(stadium, race.setup, unpacked(stadium, race.setup, *packed(race)))
    frames, events = film(race, tmp_path / "a.hairpin", 11.5)
    drive(twin, race.time_s - twin.time_s)
    assert state_of(twin) == state_of(race)
    replay = Replay(tmp_path / "a.hairpin")
    assert of_kind(events, "touch_down") == replay.events_of("touch_down") != []
    assert misfits(frames[636], replay.frame(636)) == []


def test_off_road_suspension_keeps_its_grip_on_loose_ground():
    ground = np.array([Surface.GRASS, Surface.SNOW, Surface.ICE])
    softer = build(replace(KART.design, suspension="off-road")).spec
    shares = limits_on(softer, ground).grip_share / limits_on(KART, ground).grip_share
    assert shares == pytest.approx([1.25, 1.25, 1])
