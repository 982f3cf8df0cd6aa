"""A match with no screen: commands in by seat, a format's policy, and saves."""

import pytest

from physics.controls import Controls
from race.match import commands, formats
from race.match.match import Match
from race.match.saves import load_under_way, save_under_way
from race.orders.hot_seat import shared_by
from race.orders.order import Order
from race.school.lessons import LESSONS
from race.school.starting_places import MAP, setup_of
from race.seats import Controller
from tests.race.scenes import ai_race, course_named, lights_out, own_race

FLAT_OUT = commands.Drive(Controls(throttle=1))


def match_of(course, people=1, format=formats.QUICK_RACE):
    """Three cars at lights out, and a seat of the AI's."""
    match = Match.start(course, shared_by(own_race(course, count=3)[0].setup, people), format)
    lights_out(match.race)
    return match, next(seat for seat in range(3) if seat not in match.people)


def run(match, ticks, *flat_out):
    for _ in range(ticks):
        for seat in flat_out:
            assert match.send(seat, FLAT_OUT)
        match.step()


def test_controls_work_their_own_seat_and_last_one_tick(stadium):
    match, _ = match_of(stadium, people=2)
    one, two = match.people
    run(match, 30, two)
    frame = match.frame()
    assert abs(frame.velocity[one]) == 0 < abs(frame.velocity[two])
    assert frame.throttle[[one, two]].tolist() == [0, 1]
    match.step()
    assert match.frame().throttle[two] == 0


def test_a_command_for_a_seat_that_is_no_person_s_changes_nothing(stadium):
    (match, rival), (twin, _) = match_of(stadium), match_of(stadium)
    refused = [commands.Drive(Controls(brake=1)), commands.CallPit(), commands.CancelPit()]
    refused += [commands.TakeWheel(), commands.HandOver(), commands.StandIn()]
    for seat in (rival, -1, 3):
        assert not any(match.send(seat, command) for command in refused)
    run(match, 12)
    run(twin, 12)
    assert match.race.snapshot() == twin.race.snapshot() and match.official


def test_a_seat_passes_to_the_ai_and_back_and_then_sets_no_record(stadium):
    match, _ = match_of(stadium)
    (seat,) = match.people
    assert match.send(seat, commands.HandOver()) and match.controller(seat) is Controller.AI
    assert match.people == [seat] and not match.official
    assert match.send(seat, commands.TakeWheel()) and match.controller(seat) is Controller.PERSON


@pytest.mark.parametrize(
    ("format", "taken"), [(formats.QUICK_RACE, True), (formats.GrandPrix(), False)]
)
def test_a_spectator_may_take_one_car_in_a_quick_race_only(stadium, format, taken):
    match = Match(ai_race(stadium, count=3), format)
    assert match.send(2, commands.TakeWheel()) == taken
    assert not match.send(1, commands.TakeWheel()) and match.people == [2] * taken


def test_cars_move_once_every_person_has_sealed_an_order(stadium):
    match, rival = match_of(stadium, people=2)
    one, two = match.people
    assert not match.send(one, commands.SealOrder())
    assert match.send(one, commands.StopClock())
    assert not match.send(rival, commands.WriteOrder(Order()))
    for seat, pedal in ((one, 0.0), (two, 1.0)):
        assert not match.turns.moving and match.turns.due() == seat
        assert match.send(seat, commands.WriteOrder(Order(pedal=pedal)))
        assert match.send(seat, commands.SealOrder())
    run(match, match.turns.ticks_left)
    speeds = abs(match.frame().velocity)
    assert match.time_s == 1 and speeds[one] == 0 < speeds[two]


@pytest.mark.parametrize(
    ("format", "allowed"),
    [
        (formats.QUICK_RACE, "Rewind Restart HandOver StopClock StandIn"),
        (formats.CupRace("club"), "Restart StopClock StandIn"),
        (formats.GrandPrix(), "Rewind Restart HandOver StopClock StandIn"),
        (formats.GrandPrix(counts=True), "StopClock StandIn"),
        (formats.SessionRun(practice=True, counts=True), "Restart StopClock StandIn"),
        (formats.SessionRun(practice=False, counts=True), "StopClock StandIn"),
    ],
)
def test_the_format_says_what_may_be_taken_back(stadium, format, allowed):
    match, _ = match_of(stadium, format=format)
    (seat,), asked = match.people, ["Rewind", "Restart", "HandOver", "StopClock", "StandIn"]
    match.step()
    assert [n for n in asked if match.allows(getattr(commands, n), seat)] == allowed.split()
    assert match.send(seat, commands.Restart()) == ("Restart" in allowed) == (match.time_s < 0)


def test_a_rewind_is_for_one_person_and_forgets_what_was_undone(stadium):
    (alone, _), (shared, _) = match_of(stadium), match_of(stadium, people=2)
    for match in (alone, shared):
        run(match, 6)
    assert not shared.send(shared.people[0], commands.Rewind())
    assert alone.send(alone.people[0], commands.Rewind())
    assert alone.time_s < 0 and not alone.events and not alone.official


def test_a_save_keeps_its_format_and_goes_on_as_the_race_would_have(stadium, tmp_path):
    match, _ = match_of(stadium, people=2, format=formats.CupRace("club"))
    run(match, 20, *match.people)
    save_under_way(match, match.format, tmp_path / "race")
    resumed, format = load_under_way(tmp_path / "race")
    assert (format, resumed.policy, resumed.people) == (match.format, match.policy, match.people)
    for each in (match, resumed):
        run(each, 20, *each.people)
    assert resumed.race.snapshot() == match.race.snapshot()


@pytest.mark.parametrize("counts", [False, True])
def test_a_spectator_orders_no_car_in_a_race_that_counts(stadium, counts):
    match = Match(ai_race(stadium, count=3), formats.GrandPrix(counts))
    assert match.send(0, commands.StopClock()) != counts


def test_each_try_at_a_lesson_has_new_dice():
    course = course_named(MAP)
    match = Match.start(course, setup_of(course, LESSONS[0], 1), formats.SchoolLesson(0))
    first = match.setup.seed
    assert match.send(0, commands.Restart()) and match.setup.seed != first


def test_a_cup_s_race_can_be_restarted_only_until_it_is_over():
    cup, quick = formats.CupRace("club").policy, formats.QUICK_RACE.policy
    assert cup.may_restart(over=False) and not cup.may_restart(over=True)
    assert quick.may_restart(over=True)
