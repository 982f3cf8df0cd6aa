import shutil
from pathlib import Path

import pytest

from ai.levels import Level
from game.cupbook import CupBook, Trophy, cups_file
from race.cup import CUPS, Cup
from tests.game.screens.player import Player
from tests.game.screens.test_text import check, without_pictures  # noqa: F401

SAVED = Path(__file__).parents[1] / "files" / "cups-1.json"


@pytest.fixture
def saved(home):
    home.mkdir(exist_ok=True)
    return Path(shutil.copy(SAVED, home / "cups.json"))


def race(player):
    player.buttons("A")
    entrants = set(player.screen.setup.entrants)
    player.drive_to_the_flag()
    player.see_results()
    assert "RACE AGAIN" not in player.read()
    player.keys("BACKSPACE RETURN")
    return entrants


def test_a_cup_is_raced_left_resumed_and_finished(start, home, monkeypatch):
    monkeypatch.setitem(CUPS, "club", Cup("Club Cup", "Twice round.", ("ring", "ring")))
    player = start()
    ring = home / "maps" / "ring.tmx"
    laps = '<properties><property name="laps" value="1"/>'
    ring.write_text(ring.read_text().replace("<properties>", laps, 1))
    player.choose("Cup")
    player.buttons("A")
    rivals = race(player)
    assert "Race 2 of 2" in player.read()
    player.shell.quit()

    later = Player()
    later.choose("Cup")
    later.click("RESUME AT RACE 2 OF 2")
    assert race(later) == rivals
    assert "Your best yet against rookies" in later.read()
    check(later)
    book = cups_file(pytest.fail).value
    assert not book.unfinished
    assert str(book.trophy("club", Level.ROOKIE).points) in later.read()


def test_a_version_1_file_is_resumed_and_no_text_is_clipped(saved):
    player = Player()
    player.choose("Cup")
    player.wait(0.4)
    assert "20 points, Arrows A69" in player.read()
    check(player)
    player.keys("RETURN")
    assert {"Race 3 of 3", "Bowtie", "16", "Out"} <= set(player.read())
    check(player)


def test_starting_afresh_loses_nothing_until_a_race_is_run(saved):
    player = Player()
    player.choose("Cup")
    player.click("START AFRESH")
    assert "Race 1 of 3" in player.read()
    assert saved.read_text() == SAVED.read_text()


def test_each_cup_resumes_only_itself_and_its_text_fits(saved):
    player = Player()
    player.choose("Cup")
    player.keys("UP UP UP UP UP LEFT")
    assert "START CUP" in player.read()
    check(player)
    player.keys("UP RETURN")
    assert {"Race 1 of 4", "Whippet Rally"} <= set(player.read())
    check(player)
    assert set(cups_file(pytest.fail).value.unfinished) == {"club", "wilderness"}


def test_a_cup_whose_car_has_gone_says_so(saved):
    saved.write_text(saved.read_text().replace("Jordan 249", "Soapbox"))
    player = Player()
    player.choose("Cup")
    player.keys("RETURN")
    assert "Soapbox" in player.shell.messages.waiting[0]


def test_a_damaged_cup_takes_no_trophy_with_it(saved):
    whole, said = cups_file(pytest.fail).value, []
    saved.write_text(saved.read_text().replace("[6]", "[99]"))
    assert whole.best and cups_file(said.append).value == CupBook(best=whole.best)
    assert "damaged" in said[0]


def test_a_newer_file_is_not_used(saved):
    saved.write_text(saved.read_text().replace('"version": 1', '"version": 99'))
    said = []
    assert cups_file(said.append).value == CupBook()
    assert "newer" in said[0]


def test_only_a_better_result_replaces_the_best():
    book = CupBook()
    for place, points in ((3, 14), (2, 12), (2, 13), (3, 20)):
        book = book.with_trophy("club", Level.PRO, Trophy(place, points, "car"))
    assert book.best == {"club": {Level.PRO: Trophy(2, 13, "car")}}
