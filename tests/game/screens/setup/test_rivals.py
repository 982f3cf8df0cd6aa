import pytest

from ai.levels import Level
from game.profile.level_offers import RecentResults
from tests.game.screens.player import Player, name_of
from tests.sprites.text_checks import assert_text_is_clear

pytestmark = pytest.mark.usefixtures("without_effects")


def test_the_set_up_screen_offers_any_pace_and_equal_cars_and_remembers_them(start):
    player = start(cars=4)
    player.pick("quick_race")
    player.focus_on("car")
    player.keys("LEFT RIGHT RIGHT")
    player.focus_on("level")
    player.keys("RIGHT")
    assert {"Club", "Any pace"} <= set(player.read())
    player.keys("RETURN LEFT LEFT")
    assert {"Pace 89", "Named levels"} <= set(player.read())
    player.pick("field", "start")
    later = Player()
    later.keys("RETURN RETURN")
    entrants = later.screen.match.setup.entrants
    assert {each.level for each in entrants} == {None, "89"}
    assert {each.car.name for each in entrants} == {"McLaren MP6-17/2"}


def test_the_menu_s_race_has_the_slowest_in_front_and_the_card_says_what_it_has_instead(start):
    player = start(cars=7)
    player.pick("quick_race")
    player.focus_on("car")
    player.keys("RIGHT " * 5)
    said = {"Ford T34-P", "126 points", "7 a hit", "96 miles", "Strong on firepower and armour"}
    assert said <= set(player.read())
    player.pick("start")
    assert player.screen.match.setup.entrants[0].car.name == "Ford T34-P"


def test_after_a_run_of_losses_one_press_races_slower_rivals_and_keeps_them(start):
    player = start(cars=4, form=RecentResults(run=-2))
    player.keys("RETURN RETURN")
    player.wait(9)
    player.drive_to_the_flag()
    player.see_results()
    assert {"3 hard races in a row", "Try pace 80 drivers"} <= set(player.read())
    assert_text_is_clear(player.canvas)
    player.keys("TAB")
    assert name_of(player.screen) == "DrivingView"
    assert {each.level for each in player.screen.match.race.setup.entrants} == {None, "80"}
    player.shell.close(player.screen)
    assert "Pace 80" in player.read()
    assert Player().shell.settings.choices.level is Level("80")


def test_a_cup_a_career_and_the_tabletop_games_take_any_pace():
    player = Player()
    player.pick("cup", "level")
    player.keys("LEFT")
    player.pick("start")
    assert Player().shell.cups.value.to_resume("club").level == "85"
    for route in (("tabletop", "derby", "level"), ("tabletop", "death_race")):
        player = Player()
        player.pick(*route)
        if route[-1] == "death_race":
            player.keys("UP RETURN")
        player.keys("LEFT")
        assert {"Pace 85", "Named levels"} <= set(player.read())
    player = Player()
    player.pick("career", "level")
    player.keys("LEFT")
    assert {"Pace 95", "Named levels"} <= set(player.read())


@pytest.mark.parametrize(("row", "keys"), [("class", "RIGHT"), ("car", "LEFT")])
def test_choosing_the_duelling_class_or_a_duellist_gives_a_field_of_them(start, row, keys):
    player = start(cars=3)
    player.pick("quick_race")
    player.focus_on(row)
    player.keys(keys)
    assert "Duellists" in player.read()
    player.pick("start")
    assert {each.car.kind for each in player.screen.match.setup.entrants} == {"duel"}


def test_the_car_row_goes_through_all_eight_duellists_before_it_leaves_their_class(start):
    player, cars = start(), set()
    player.pick("quick_race")
    player.focus_on("class")
    player.keys("RIGHT DOWN")
    for _ in range(8):
        cars.add(player.screen.car)
        player.keys("RIGHT")
    assert [car.kind for car in cars] == ["duel"] * 8
