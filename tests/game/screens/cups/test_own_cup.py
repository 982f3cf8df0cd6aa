import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from ai.levels import Level
from game.profile.cups import CupRun, cups_file
from race.cup import MOST_RACES, OWN_CUP, CupProgress, CupRound, own_cup, trophy_name
from rules.cars.car_class import CarClass
from rules.cars.catalogue import load_spec
from tests.game.screens.player import Player
from tests.game.screens.text_fit import SIZES, without_pictures  # noqa: F401
from tests.sprites.text_checks import assert_text_is_clear

pytestmark = pytest.mark.usefixtures("without_effects")

SAVED = Path(__file__).parents[2] / "files" / "cups-4-own.json"


def open_own_cup(player):
    player.pick("cup")
    player.focus_on("cup")
    while player.screen.choices.cup != OWN_CUP:
        player.keys("LEFT")


def score_a_race(player):
    cups = player.shell.cups
    run = CupRun(cups, OWN_CUP, cups.value.to_resume(OWN_CUP), (), 1)
    run.score([SimpleNamespace(number=n, status="finished") for n in run.progress.numbers])


def open_run(player, maps, rounds=0):
    car, done = load_spec("mclaren"), (CupRound(tuple(range(1, 9))),) * rounds
    run = CupProgress(car.name, Level.PRO, 1, rounds=done, specs=(car,), maps=maps)
    player.shell.go.cup(OWN_CUP, run)


def test_it_is_chosen_remembered_resumed_and_won(start):
    player = start()
    open_own_cup(player)
    player.pick("tracks", "comet", "ring", "comet")
    player.keys("TAB")
    player.pick("ring")
    assert "1, 2R" in player.read()
    player.keys("ESCAPE")
    maps = ("ring.tmx", "ring.tmx:reverse")
    assert Player().shell.settings.choices.own_cup_maps == maps
    player.pick("start")
    player.keys("ESCAPE")
    score_a_race(player)
    player.pick("tracks")
    player.keys("BACKSPACE ESCAPE")
    assert player.screen.cup.maps == ()
    player.shell.quit()

    later = Player()
    later.pick("cup", "resume", "start")
    assert later.screen.match.course.name == "ring:reverse"
    score_a_race(later)
    cups = cups_file(pytest.fail).value
    assert not cups.unfinished
    assert list(cups.best) == [trophy_name(OWN_CUP, own_cup(maps, CarClass.F1))]


def test_the_class_suits_the_tracks_until_one_is_chosen(start):
    player = start()
    open_own_cup(player)
    player.pick("start", "ring", "meadow", "zigzag")
    player.keys("ESCAPE")
    assert player.screen.car.kind == "offroad"
    player.pick("own_cup_class", "own_cup_class", "start", "start")
    assert {each.car.kind for each in player.screen.match.setup.entrants} == {"duel"}


def test_a_full_calendar_takes_no_more_and_its_text_fits(start):
    player = start()
    player.canvas.window.size = SIZES[0]
    open_own_cup(player)
    player.pick("tracks")
    player.keys("RETURN RIGHT " * (MOST_RACES + 1))
    assert "12" in player.read()
    assert_text_is_clear(player.canvas)
    player.keys("ESCAPE")
    assert len(player.screen.cup.maps) == MOST_RACES
    assert "12" in player.read()
    assert_text_is_clear(player.canvas)


def test_a_version_4_file_goes_on_with_its_own_calendar(home):
    home.mkdir(exist_ok=True)
    shutil.copy(SAVED, home / "cups.json")
    run = cups_file(pytest.fail).value.to_resume(OWN_CUP)
    assert run.cup(OWN_CUP).maps[3:5] == ("icebowl", "zigzag:reverse")
    assert (len(run.maps), run.car_class) == (7, CarClass.F1)


def test_a_long_cup_shows_its_latest_races():
    open_run(player := Player(), ("meadow",) * 7, rounds=6)
    shown = player.read()
    assert [race for race in range(1, 8) if f"R{race}" in shown] == [3, 4, 5, 6]


@pytest.mark.parametrize(("text", "cause"), [(None, "no longer among"), ("<map", "cannot be")])
def test_a_map_that_has_gone_or_is_broken_has_a_stand_in(home, text, cause):
    if text:
        (home / "maps").mkdir(parents=True)
        (home / "maps" / "yard.tmx").write_text(text)
    player = Player()
    player.shell.change(choices=replace(player.shell.settings.choices, own_cup_maps=("yard.tmx",)))
    open_own_cup(player)
    assert "yard" in player.read()
    open_run(player, ("yard.tmx",))
    assert cause in " ".join(player.shell.messages.waiting)
    player.pick("start")
    assert player.screen.match.course.name == "meadow"


def test_the_track_row_opens_every_track_a_page_at_a_time(start, home):
    player = start()
    for name in "abc":
        shutil.copy(home / "maps" / "ring.tmx", home / "maps" / f"{name}.tmx")
    (home / "maps" / "b.tmx").write_text("<map")
    player.pick("quick_race", "track")
    assert (player.screen.menu.row.id, "Page 2 of 2" in player.read()) == ("ring", True)
    player.keys("UP")
    assert "Cannot be read" in player.read()
    player.click("Zigzag")
    assert player.screen.choices.map == "zigzag"
