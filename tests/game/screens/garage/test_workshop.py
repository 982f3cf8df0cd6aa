import sys

import pygame
import pytest
from msgspec.structs import replace

from game.profile.own_cars import CARS
from game.profile.record_keys import record_keys
from game.screens.garage.cars.changes import changed
from rules.cars.car import build
from rules.cars.reading import read_design
from tests.game.screens.garage.workshop_steps import (
    pick_on_tab,
    tap,
    turn_to,
    type_in,
    work_on,
)
from tests.game.screens.player import name_of
from tests.sprites.text_checks import WINDOW_SIZES, assert_text_is_clear

MINE = "My Ferrari F355"


@pytest.fixture
def player(start):
    player = start()
    work_on(player, "Ferrari F355")
    return player


@pytest.fixture
def saved(player, home):
    pick_on_tab(player, "Save", "save")
    return home / "cars" / "my-ferrari-f355.toml"


def add_armour(player):
    turn_to(player, "Armour")
    player.focus_on("armour.front")
    player.keys("RIGHT RIGHT")


def break_a_rule(player):
    pick_on_tab(player, "Extras", "extinguisher", "None")


def to_title(player):
    player.shell.uncover(player.shell.stack[0])


def test_a_change_shows_what_it_does_and_can_be_undone(player):
    add_armour(player)
    assert {"2,557", "+9", "+$320", "NOT SAVED"} <= set(player.read())
    player.keys("BACKSPACE")
    assert "2,548" in player.read()
    assert not player.screen.bench.unsaved


def test_a_part_is_tried_before_it_is_fitted_and_a_broken_rule_is_named(player):
    pick_on_tab(player, "Extras", "extinguisher")
    player.focus_on("None")
    assert "An F1 car must have a fire extinguisher." in player.read()
    player.keys("ESCAPE")
    assert "LEGAL" in player.read()


def test_unlisted_parts_stay_until_they_are_dropped(player):
    assert "$355,190" in player.read()
    pick_on_tab(player, "Extras", "unlisted")
    assert {"$353,190", "-$2,000"} <= set(player.read())


def test_the_mouse_alone_changes_and_saves_a_car(player, home):
    for text in ("ENGINE", "450 cid", "400 cid", "SAVE", "Save"):
        player.click(text)
    assert read_design(home / "cars" / "my-ferrari-f355.toml").engine.cid == 400


def test_a_name_is_entered_by_pad(player):
    pick_on_tab(player, "Livery", "name")
    player.buttons("A right A A")
    for name in ("X", "Y", "RIGHTSHOULDER", "A", "START"):
        tap(player, name)
    assert player.screen.bench.design.name == "Ab À"


def test_typing_is_not_taken_for_menu_keys_and_bad_names_are_refused(player):
    pick_on_tab(player, "Livery", "name")
    player.keys("BACKSPACE SPACE W RETURN")
    assert "A car needs a name." in player.read()
    type_in(player, "ferrari")
    assert "stock car" in player.screen.fault
    player.keys("HOME DELETE")
    type_in(player, "T\n" + "x" * 60)
    assert player.screen.bench.design.name == "T" + "x" * 33 + "errari"


def test_any_colour_can_be_typed(player):
    pick_on_tab(player, "Livery", "livery.body", "own_colour")
    type_in(player, "12AB9F")
    assert player.screen.bench.design.livery.body == "#12ab9f"


def test_a_saved_car_races_at_once(player, saved):
    to_title(player)
    player.pick("quick_race")
    player.pick("start")
    screen = player.screen
    assert screen.match.setup.entrants[screen.race.followed].car.name == MINE


def test_an_illegal_car_is_saved_but_cannot_be_entered(player, saved):
    break_a_rule(player)
    pick_on_tab(player, "Save", "save")
    assert read_design(saved).extinguisher is None
    to_title(player)
    player.pick("quick_race")
    player.pick("start")
    assert name_of(player.screen) == "RaceSetupScreen"
    assert "Illegal: an F1 car must have a fire extinguisher." in player.read()


def test_a_personal_best_goes_with_the_parts_and_not_the_paint(player):
    course, design = player.shell.tracks.load("ring"), player.screen.bench.design
    moved = replace(design, armour=replace(design.armour, front=21, back=19))
    painted = changed(design, ("livery", "body"), "#000000")
    old, new, repainted = (record_keys(course, build(d).spec) for d in (design, moved, painted))
    assert old == repainted != new


def test_a_test_drive_takes_an_illegal_car_alone_and_sets_no_record(player):
    break_a_rule(player)
    pick_on_tab(player, "Test drive", "drive")
    assert len(player.screen.match.setup.entrants) == 1
    lap_m = player.screen.match.course.road.length_m
    player.drive_until(lambda frame, car: frame.distance_m[car] > lap_m + 30)
    player.keys("ESCAPE")
    player.pick("leave")
    assert player.shell.records.value.laps == {}
    assert player.shell.messages.waiting[-1].startswith("Best lap of the test drive")
    assert player.screen.bench.design.extinguisher is None


@pytest.mark.parametrize(
    ("answer", "cars", "drafts", "screen"),
    [
        ("answer_1", 1, 0, "GarageScreen"),
        ("answer_2", 0, 1, "GarageScreen"),
        ("answer_3", 0, 0, "GarageScreen"),
        ("cancel", 0, 1, "WorkshopScreen"),
    ],
)
def test_leaving_asks(player, answer, cars, drafts, screen):
    add_armour(player)
    player.wait(1.5)
    player.keys("ESCAPE ESCAPE")
    player.pick(answer)
    assert (len(CARS.files()), len(CARS.drafts()), name_of(player.screen)) == (
        cars,
        drafts,
        screen,
    )


def test_closing_the_window_keeps_a_draft_that_the_next_game_offers(player, start):
    add_armour(player)
    player.send(pygame.Event(pygame.QUIT))
    again = start()
    assert work_on(again, MINE).design.armour.front == 22
    pick_on_tab(again, "Save", "save")
    assert CARS.drafts() == []


def test_sigterm_keeps_a_draft(player, monkeypatch):
    """The command turns SIGTERM into an exit, wherever the loop is."""
    add_armour(player)
    monkeypatch.setattr(player.app, "draw", lambda: sys.exit(143))
    with pytest.raises(SystemExit):
        player.app.run()
    assert CARS.drafts()[0].design.armour.front == 22


def test_a_failed_save_leaves_the_work_open(player, home):
    (home / "cars").write_text("in the way")
    add_armour(player)
    player.keys("ESCAPE ESCAPE")
    player.pick("answer_1")
    assert player.screen.bench.unsaved
    assert "cannot write" in player.shell.messages.waiting[-1]


@pytest.mark.parametrize("edit", ["# my notes\n", "broken = ["])
def test_an_edited_or_broken_file_is_replaced_only_when_asked(player, saved, edit):
    edited = saved.read_text() + edit
    saved.write_text(edited)
    add_armour(player)
    pick_on_tab(player, "Save", "save", "cancel")
    assert saved.read_text() == edited
    pick_on_tab(player, "Save", "save", "answer_2")
    assert read_design(saved).armour.front == 22


def test_another_car_of_the_same_name_is_replaced_only_when_asked(player, saved):
    add_armour(player)
    pick_on_tab(player, "Save", "save_as")
    type_in(player, "Second")
    pick_on_tab(player, "Save", "save_as")
    type_in(player, MINE.upper())
    assert player.screen.title == "That name is taken"
    assert read_design(saved).armour.front == 20
    player.pick("answer_2")
    assert [car.design.armour.front for car in CARS.files()] == [22, 22]


@pytest.mark.parametrize(
    ("answer", "names"), [("answer_1", ["Bolt", MINE]), ("answer_2", ["Bolt"])]
)
def test_a_new_name_asks_what_becomes_of_the_old_car(player, saved, answer, names):
    pick_on_tab(player, "Livery", "name")
    type_in(player, "Bolt")
    pick_on_tab(player, "Save", "save", answer)
    assert [car.design.name for car in CARS.files()] == names


def test_deleting_must_be_confirmed(player, saved):
    pick_on_tab(player, "Save", "leave")
    player.keys("BACKSPACE RETURN")
    assert saved.exists()
    player.keys("BACKSPACE")
    player.pick("answer_1")
    assert not saved.exists()
    assert MINE not in player.read()


def test_the_record_sheet_is_written_from_the_garage(player, home):
    pick_on_tab(player, "Save", "record_sheet")
    assert MINE in (home / "sheets" / "my-ferrari-f355.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("size", WINDOW_SIZES)
def test_no_text_is_clipped_or_overlaps(start, home, size):
    def check():
        player.read()
        assert_text_is_clear(player.canvas)

    (home / "cars").mkdir(parents=True)
    (home / "cars" / "broken.toml").write_text("version = 1\nbodyy = 3")
    player = start(size, metric=size[0] == 1024)
    player.pick("garage")
    check()
    player.pick("Ford T34-P")
    bench = player.screen.bench
    heavy = changed(
        changed(bench.design, ("armour", "front"), 500), ("armour", "material"), "metal"
    )
    bench.change(replace(heavy, name="W" * 40, extinguisher=None))
    for _ in range(12 if size[0] < 2000 else 1):
        check()
        player.keys("TAB")
    for title, id in (("Weapons", "weapons.type"), ("Livery", "name"), ("Save", "leave")):
        pick_on_tab(player, title, id)
        check()
        player.keys("ESCAPE")
