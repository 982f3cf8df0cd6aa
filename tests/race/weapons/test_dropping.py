import numpy as np
import pytest
from msgspec.structs import replace

from ai.levels import Level
from physics.controls import Controls
from race.bots.views import Viewpoint
from race.frames.frame import PitPhase
from race.orders.forecast import Forecaster
from race.orders.order import Order, Use
from race.orders.turns import OrderTurns
from race.race import Race
from race.replay.playback import Replay
from race.replay.rewind import Rewinder
from race.saves.realtime import packed, unpacked
from race.setup import Seat, line_up
from race.state import RaceState
from race.weapons.counters import MOST_COUNTERS
from rules.cars.design import Weapon
from rules.combat.counters import Counter
from rules.dice import Dice
from rules.house import DEFAULT, TABLETOP
from rules.terrain import Surface
from sprites import why
from tests.race.replay.films import film, misfits, state_of
from tests.race.scenes import drive, of_kind, place, play_turn
from tests.race.weapons.layers import layer

MINES, OIL = layer("minedropper"), layer("oil-jet")
GUN, LASER = (Weapon(kind, "front") for kind in ("machine-gun", "laser"))
PRINTED = replace(TABLETOP, damage=0.2)


def scene(course, own, *places, rival=None, level=Level.PRO, rules=DEFAULT, **terms):
    """A person's car at the first place and rivals at the rest: station, offset and speed."""
    seats, rivals = [Seat(own, 1)], [rival or layer()]
    terms |= {"count": len(places), "seats": seats, "rules": rules}
    setup = line_up(course, rivals, [level], seed=1, **terms)
    race = Race(course, setup)
    race.state.tick = 600
    for car, (station_m, offset_m, speed_mps) in enumerate(places):
        place(race, car, station_m, offset_m, speed_mps=speed_mps)
        race.state.marshals.released_s[car] = np.inf if car and not speed_mps else 0
    race.state.targeting.free[:] = True
    return race


def lay(race, kind, ahead_m, across_m=0.0, *, of=0, by=1, age_s=1.0, deck=1):
    bodies = race.state.fleet.bodies
    at = bodies.position[of] + complex(ahead_m, across_m) * np.exp(1j * bodies.heading[of])
    slot = race.hazards.counters.lay(kind, by, at, bodies.heading[of], deck, race.time_s - age_s)
    race.state.drops.counters.station_m[slot] = race.state.timing.station_m[of] + ahead_m


def on_the_road(race):
    return [Counter(kind) for kind in race.frame().counter_kind if kind]


@pytest.fixture
def every_die(monkeypatch):
    return lambda pips: monkeypatch.setattr(Dice, "die", lambda _: pips)


def test_a_tap_drops_once_and_holding_is_automatic(stadium):
    race = scene(stadium, OIL, (50, 0, 40))
    assert len(of_kind(drive(race, 0.1, 0, use=True) + drive(race, 0.3, 0), "drop")) == 1
    held = of_kind(drive(race, 0.7, 0, use=True), "drop")
    assert np.diff([drop.time_s for drop in held]) == pytest.approx([0.2] * 3)
    assert race.frame().use_left[0] == 25 - 5
    race = scene(stadium, OIL, (50, 0, 0))
    assert len(of_kind(drive(race, 1.5, 0, use=True), "drop")) == 2


def test_as_printed_a_press_takes_the_turns_firing_action(stadium):
    race = scene(stadium, OIL, (50, 0, 40), rules=TABLETOP)
    taps = [drive(race, 1 / 60, 0, use=True) + drive(race, 0.35, 0) for _ in range(4)]
    assert [len(of_kind(events, "drop")) for events in taps] == [1, 0, 0, 1]


def test_a_spent_thing_gives_way_only_when_the_button_is_let_go(stadium):
    race = scene(stadium, layer("oil-discharger", "minedropper", "smokescreen"), (50, 0, 40))
    drive(race, 0.5, 0, use=True)
    assert on_the_road(race) == [Counter.OIL]
    drive(race, 0.2, 0)
    assert race.frame().use_selected[0] == 1
    for selected in (2, 1):
        drive(race, 0.2, 0, next_use=True) + drive(race, 0.1, 0)
        assert race.frame().use_selected[0] == selected


def test_nothing_drops_while_weapons_are_cold_or_in_the_pits(stadium):
    race = scene(stadium, MINES, (50, 0, 40))
    race.state.targeting.free[:] = False
    assert not of_kind(drive(race, 0.2, 0, use=True), "drop")
    race.state.targeting.free[:], race.state.pits.phase[0] = True, PitPhase.LANE_IN
    assert not race.using.take(0, Controls(use=True), race.time_s)


def test_a_dropper_that_is_linked_to_a_gun_drops_as_it_fires(stadium):
    own = layer(replace(GUN, link=1), Weapon("smokescreen", "back", link=1))
    events = drive(scene(stadium, own, (50, 0, 0), (65, 0, 0), rules=TABLETOP), 0.2, 0, fire=True)
    assert [event.kind for event in events if event.kind in ("shot", "drop")] == ["shot", "drop"]


@pytest.mark.parametrize(
    ("across_m", "die", "results"),
    [
        (2.2, 4, ["hit"]),
        (2.2, 5, ["missed"]),
        (2.4, 2, ["hit"]),
        (3.3, 3, ["missed"]),
        (3.5, 1, []),
    ],
)
def test_mines_roll_once_a_pass_even_at_top_speed(stadium, every_die, across_m, die, results):
    race = scene(stadium, MINES, (50, 0, 90), (400, 0, 0), rules=PRINTED)
    every_die(die)
    lay(race, Counter.MINES, 12, across_m)
    events = drive(race, 0.3, 0)
    assert [met.result for met in of_kind(events, "run_over")] == results
    assert on_the_road(race) == [Counter.MINES] * (results != ["hit"])
    assert {(hit.by, hit.cause) for hit in of_kind(events, "hit")} == (
        {(1, "dropped")} if results == ["hit"] else set()
    )
    names = ["Ann", "Bo"]
    told = [why.account(event, names).headline for event in of_kind(events, "run_over")]
    assert all("Ann" in words and "mines" in words for words in told)


def test_a_mine_harms_the_near_tyres_of_a_car_alongside(stadium, every_die):
    race = scene(stadium, MINES, (50, 0, 9), (53, 5.5, 0), rules=PRINTED)
    every_die(1)
    lay(race, Counter.MINES, 4, by=0)
    [beside] = [hit for hit in of_kind(drive(race, 0.1, 0), "hit") if hit.car == 1]
    assert beside.steps and all("left" in part for part, _ in beside.steps)


@pytest.mark.parametrize(("rules", "met"), [(DEFAULT, 0), (PRINTED, 1)])
def test_a_mine_dropped_just_ahead_is_not_yet_armed_but_as_printed(stadium, rules, met):
    race = scene(stadium, MINES, (60, 0, 40), (48, 0, 40), rules=rules)
    events = drive(race, 0.05, 0, use=True) + drive(race, 0.5, 0, throttle=1)
    assert len(of_kind(events, "run_over")) == met


@pytest.mark.parametrize(("rules", "hits"), [(DEFAULT, 1), (PRINTED, 3)])
def test_a_trail_is_one_hit_but_as_printed(stadium, every_die, rules, hits):
    race = scene(stadium, MINES, (50, 0, 30), (400, 0, 0), rules=rules)
    every_die(1)
    for ahead_m in (6, 9, 12):
        lay(race, Counter.SPIKES, ahead_m)
    assert len(of_kind(drive(race, 0.4, 0), "hit")) == hits


@pytest.mark.parametrize(("rounds", "each"), [("standard", 2), ("explosive", 4)])
def test_explosive_spikes_add_one_to_each_die(stadium, every_die, rounds, each):
    """The die is 1, and slicks take double."""
    spikes = layer(Weapon("spikedropper", "back", rounds=(rounds,)))
    race = scene(stadium, spikes, (60, 0, 40), (48, 0, 40), rules=TABLETOP)
    every_die(1)
    [hit] = of_kind(drive(race, 0.05, 0, use=True) + drive(race, 0.3, 0, throttle=1), "hit")
    assert [took for _, took in hit.steps] == [each] * 4


def test_the_safety_car_brings_a_sweep_of_the_road(stadium):
    race = scene(stadium, MINES, (50, 0, 40), (400, 0, 0), laps=9, grand_prix=True)
    lay(race, Counter.OIL, 200)
    drive(race, 0.1, 0)
    assert on_the_road(race) == [Counter.OIL]
    race.control.call_out()
    drive(race, 0.1, 0)
    assert not of_kind(drive(race, 0.3, 0, use=True), "drop") and not on_the_road(race)


def test_a_rewind_takes_back_a_drop_and_brings_back_a_mine_that_went_off(stadium, every_die):
    race = scene(stadium, OIL, (50, 0, 40), (400, 0, 0))
    every_die(1)
    lay(race, Counter.MINES, 12)
    rewinder = Rewinder(race)
    drive(race, 0.05, 0, use=True) + drive(race, 0.4, 0)
    assert (on_the_road(race), race.frame().use_left[0]) == ([Counter.OIL], 24)
    race = rewinder.rewind()
    assert (on_the_road(race), race.frame().use_left[0]) == ([Counter.MINES], 25)
    assert of_kind(drive(race, 0.4, 0), "run_over")


def test_a_counter_on_another_deck_touches_nobody(stadium):
    race = scene(stadium, MINES, (50, 0, 40), (400, 0, 0))
    lay(race, Counter.SPIKES, 8, deck=2)
    assert not of_kind(drive(race, 0.4, 0), "run_over")


def test_flaming_oil_burns_each_second_lingers_and_leaves_smoke(stadium, every_die):
    race = scene(stadium, MINES, (50, 0, 0), (400, 0, 0), rules=PRINTED)
    every_die(2)
    lay(race, Counter.FLAMING_OIL, 0, age_s=3)
    met = of_kind(drive(race, 2.4, 0), "run_over")
    assert np.diff([each.time_s for each in met]) == pytest.approx([1, 1])
    assert on_the_road(race) == [Counter.SMOKE]
    rolls = of_kind(drive(race, 4, 0), "damage_roll")
    assert [round(roll.time_s) for roll in rolls] == [13, 14, 15]


def test_oil_is_the_surface_and_of_oil_and_ice_the_worse_counts(stadium):
    race = scene(stadium, MINES, (50, 0, 0), (400, 0, 0), rules=PRINTED)
    for kind, surface in ((Counter.OIL, Surface.OIL), (Counter.ICE, Surface.ICE)):
        lay(race, kind, 0)
        assert len(of_kind(drive(race, 0.2, 0), "run_over")) == 1
        assert race.frame().surface[0] == surface


def test_a_car_that_a_hit_has_unsettled_is_spared_the_oil(stadium):
    race = scene(stadium, MINES, (50, 0, 20), (400, 0, 0))
    race.damage.unsettle(0, 1, race.time_s)
    lay(race, Counter.OIL, 0)
    drive(race, 0.1, 0)
    assert race.frame().surface[0] == Surface.PAVEMENT


def test_the_crash_after_a_slick_is_put_down_to_its_layer(stadium):
    race = scene(stadium, MINES, (50, 0, 90), (400, 0, 0), rules=replace(TABLETOP, damage=10))
    lay(race, Counter.ICE, 2)
    drive(race, 0.05, 0)
    place(race, 0, 60, speed_mps=90, turned=np.pi / 2)
    [wreck] = of_kind(drive(race, 1, 0), "retirement")
    assert (wreck.cause, wreck.by) == ("dropped", 1)


def test_smoke_and_paint_spoil_a_shot_and_stop_a_laser(stadium):
    race = scene(stadium, layer(GUN, "smokescreen"), (50, 0, 0), (68, 0, 0), rules=TABLETOP)
    lay(race, Counter.SMOKE, 1)
    lay(race, Counter.SMOKE, 1)
    lay(race, Counter.PAINT, -3)
    [shot] = of_kind(drive(race, 0.1, 0) + drive(race, 0.2, 0, fire=True), "shot")
    assert (shot.modifiers["smoke"], shot.modifiers["paint on the car"]) == (-2, -2)
    own = layer(LASER, "smokescreen")
    own = replace(own, design=replace(own.design, accessories=("laser-battery",)))
    for smoke in (0, 1):
        race = scene(stadium, own, (50, 0, 0), (68, 0, 0), rules=TABLETOP)
        lay(race, Counter.SMOKE, 9, across_m=0 if smoke else 5)
        assert len(of_kind(drive(race, 0.2, 0, fire=True), "shot")) == 1 - smoke


@pytest.mark.parametrize(
    ("accessories", "painted"), [((), True), (("no-paint-windscreen",), False)]
)
def test_paint_does_not_stick_to_a_no_paint_windscreen(stadium, accessories, painted):
    own = replace(OIL, design=replace(OIL.design, accessories=accessories))
    race = scene(stadium, own, (50, 0, 0), (400, 0, 0))
    lay(race, Counter.PAINT, 0)
    drive(race, 0.1, 0)
    assert (race.frame().painted_s[0] > race.time_s) == painted


def test_smoke_hides_a_car_from_the_ai_and_from_a_bot(stadium):
    race = scene(stadium, MINES, (90, 0, 0), (50, 0, 0), rival=layer(GUN), level=Level.ACE)
    lay(race, Counter.SMOKE_STREAM, 0, 3)
    view = Viewpoint(race, 1).view(race.frame())
    assert not view.rivals and view.counters[0][:3] == (
        "smoke-stream",
        *map(pytest.approx, (40, 3), (0.1, 0.1)),
    )
    drive(race, 1.5, 0)
    assert race.driver_view().hidden.tolist() == [True, False] and race.frame().target[1] == -1


def test_the_oldest_counter_makes_room_for_the_next(stadium):
    race = scene(stadium, MINES, (50, 0, 0), (400, 0, 0), rules=TABLETOP)
    lay(race, Counter.ICE, 200, age_s=5)
    for _ in range(MOST_COUNTERS):
        lay(race, Counter.OIL, 200)
    assert on_the_road(race) == [Counter.OIL] * MOST_COUNTERS


def test_the_ai_steers_round_a_mine_and_drives_through_a_wall_of_them(stadium):
    race = scene(stadium, MINES, (400, 9, 0), (stadium.road.length_m - 200, 0, 50))
    drive(race, 1, 0)
    lay(race, Counter.MINES, 100, of=1)
    assert not of_kind(drive(race, 2, 0), "run_over")
    for across_m in range(-18, 19, 3):
        lay(race, Counter.SPIKES, 70, across_m, of=1)
    assert of_kind(drive(race, 1.4, 0), "run_over") and race.frame().throttle[1]


@pytest.mark.parametrize(("behind_m", "drops"), [(75, True), (20, False), (240, False)])
def test_the_ai_drops_for_a_chaser_that_would_meet_it(stadium, behind_m, drops):
    race = scene(stadium, layer(), (260 - behind_m, 0, 50), (260, 0, 50), rival=MINES)
    assert bool(of_kind(drive(race, 0.4, 0, throttle=1), "drop")) == drops


def test_the_crew_reloads_a_dropper_that_is_running_out(stadium):
    race = scene(stadium, MINES, (50, 0, 40), rules=TABLETOP, laps=99)
    race.state.damage.conditions[0].fuel_gal = 1.0
    assert not race.pits.suggestion(0).ammunition
    race.state.targeting.arsenals[0].guns[0].shots = 0
    assert race.pits.suggestion(0).ammunition


def test_the_racing_line_goes_round_a_mine_that_is_on_its_own_deck(stadium):
    race = scene(stadium, MINES, (50, 0, 40), (400, 0, 0))
    on_the_line = race.guidance(0).line[20]
    race.hazards.counters.lay(Counter.MINES, 1, on_the_line, 0.0, 2, 0.0)
    assert race.guidance(0).line[20] == on_the_line
    race.hazards.counters.lay(Counter.MINES, 1, on_the_line, 0.0, 1, 0.0)
    assert abs(race.guidance(0).line - on_the_line).min() > 4


def test_an_order_drops_where_its_forecast_says_and_warns_of_a_counter(stadium):
    race = scene(stadium, layer("minedropper", "oil-jet"), (50, 0, 40), (400, 0, 0))
    lay(race, Counter.PAINT, 25)
    turns, order = OrderTurns(race), Order(0.2, 1.0, use=Use.HELD, thing=1)
    race.state.orders.on = True
    ahead = Forecaster(race).forecast(0, order)
    assert [kind for _, kind in ahead.meets] == [Counter.PAINT]
    turns.write(0, order)
    assert len(of_kind(play_turn(turns), "drop")) == 5
    frame = race.frame()
    laid = frame.counter_position[frame.counter_kind == Counter.OIL]
    assert laid == pytest.approx([each.position for each in ahead.laid])


def test_counters_are_saved_rebuilt_and_replayed(stadium, tmp_path):
    places = (20, 0, 50), (95, 0, 50), (170, 0, 50)
    race = scene(stadium, MINES, *places, rival=layer("flaming-oil-jet", "spikedropper"))
    lay(race, Counter.PAINT, 20)
    drive(race, 0.5, 0, use=True)
    twin = Race(stadium, race.setup, unpacked(stadium, race.setup, *packed(race)))
    frames, events = film(race, tmp_path / "a.hairpin", 12.5)
    drive(twin, race.time_s - twin.time_s)
    assert state_of(twin) == state_of(race)
    replay = Replay(tmp_path / "a.hairpin")
    assert of_kind(events, "run_over") == replay.events_of("run_over") != []
    assert [misfits(frames[tick], replay.frame(tick)) for tick in (744, 636)] == [[], []]
    state = RaceState.from_bytes(race.snapshot())
    state.drops.counters.kind[0] = 99
    with pytest.raises(ValueError, match="counter is unknown"):
        unpacked(stadium, race.setup, packed(race)[0], state.to_bytes())
