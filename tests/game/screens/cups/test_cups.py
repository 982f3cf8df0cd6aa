import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from ai.levels import Level
from game.profile.cups import CupsFile, Trophy, cups_file
from game.profile.own_cars import CARS
from game.profile.saves import saves
from game.screens.results.screen import ResultsScreen
from maps.catalogue import load_course
from race.cup import CUPS, Cup
from race.match.formats import QUICK_RACE
from race.race import Race
from race.saves.files import saves_folder
from race.saves.realtime import save_race
from rules.cars.catalogue import load_spec, shipped_specs
from tests.game.screens.on_track import drive
from tests.game.screens.player import Player
from tests.game.screens.text_fit import check, without_pictures  # noqa: F401

pytestmark = pytest.mark.usefixtures("without_effects")

SAVED = Path(__file__).parents[2] / "files" / "cups-1.json"


@pytest.fixture
def saved(home):
    home.mkdir(exist_ok=True)
    return Path(shutil.copy(SAVED, home / "cups.json"))


def shorten_to_one_lap(ring):
    laps = '<properties><property name="laps" value="1"/>'
    ring.write_text(ring.read_text().replace("<properties>", laps, 1))


def race(player):
    player.buttons("A")
    entrants = set(player.screen.match.setup.entrants)
    player.drive_to_the_flag()
    player.see_results()
    assert "RACE AGAIN" not in player.read()
    player.keys("BACKSPACE RETURN")
    return entrants


def test_a_cup_is_raced_left_resumed_and_finished(start, home, monkeypatch):
    monkeypatch.setitem(CUPS, "club", Cup("Club Cup", "Twice round.", ("ring", "ring")))
    player = start()
    shorten_to_one_lap(home / "maps" / "ring.tmx")
    player.pick("cup")
    player.buttons("A")
    rivals = race(player)
    assert "Race 2 of 2" in player.read()
    player.shell.quit()

    later = Player()
    later.pick("cup")
    later.click("RESUME AT RACE 2 OF 2")
    assert race(later) == rivals
    assert "Your best yet against rookies" in later.read()
    check(later)
    cups = cups_file(pytest.fail).value
    assert not cups.unfinished
    assert str(cups.trophy("club", Level.ROOKIE).points) in later.read()


def test_a_version_1_file_is_resumed_and_no_text_is_clipped(saved):
    player = Player()
    player.pick("cup")
    player.wait(0.4)
    assert "20 points, Arrows A69" in player.read()
    check(player)
    player.keys("RETURN")
    assert {"Race 3 of 3", "Bowtie", "16", "Out"} <= set(player.read())
    check(player)


def test_starting_afresh_loses_nothing_until_a_race_is_run(saved):
    player = Player()
    player.pick("cup")
    player.click("START AFRESH")
    assert "Race 1 of 3" in player.read()
    assert saved.read_text() == SAVED.read_text()


def test_each_cup_resumes_only_itself_and_its_text_fits(saved):
    player = Player()
    player.pick("cup")
    player.focus_on("cup")
    player.keys("RIGHT RIGHT RIGHT")
    assert "START CUP" in player.read()
    check(player)
    player.keys("UP RETURN")
    assert {"Race 1 of 4", "Whippet Rally"} <= set(player.read())
    check(player)
    assert set(cups_file(pytest.fail).value.unfinished) == {"club", "wilderness"}


def test_a_cup_whose_car_has_gone_says_so(saved):
    saved.write_text(saved.read_text().replace("Jordan 249", "Soapbox"))
    player = Player()
    player.pick("cup")
    player.keys("RETURN")
    assert "Soapbox" in player.shell.messages.waiting[0]


@pytest.fixture
def club(start, monkeypatch):
    """At the table before the first race of a cup on the ring."""
    monkeypatch.setitem(CUPS, "club", Cup("Club Cup", "Thrice round.", ("ring",) * 3))
    player = start()
    player.pick("cup", "start")
    return player


def concede(player):
    """The result stands as the cars are."""
    if isinstance(player.screen, ResultsScreen):
        player.pick("start")
    player.screen.finish()
    player.pick("continue")


def races_run():
    return [len(run.rounds) for run in cups_file(pytest.fail).value.runs("club")]


@pytest.mark.parametrize("fate", ["edited", "deleted"])
def test_a_cup_keeps_its_car_whatever_becomes_of_the_design(start, home, fate):
    design = replace(shipped_specs("f1")[0].design, name="Mine")
    path = CARS.write(home / "cars" / "mine.toml", design).path
    player = start()
    player.shell.change(choices=replace(player.shell.settings.choices, car="Mine"))
    player.pick("cup", "start")
    path.unlink()
    if fate == "edited":
        CARS.write(path, replace(shipped_specs("f1")[-1].design, name="Mine"))
    later = Player()
    later.pick("cup", "resume", "start")
    setup = later.screen.match.setup
    assert setup.entrants[setup.seats[0]].car.design == design


def test_two_games_that_play_one_cup_both_keep_their_run(club):
    other = Player()
    other.pick("continue")
    concede(club)
    concede(club)
    assert races_run() == [2]
    concede(other)
    assert races_run() == [1, 2] and "Both runs are kept" in other.shell.messages.waiting[0]
    later = Player()
    later.pick("cup")
    assert "RESUME ONE OF 2" in later.read()
    later.pick("resume")
    check(later)
    later.keys("DOWN RETURN")
    concede(later)
    assert races_run() == [1] and later.shell.cups.value.trophy("club", Level.ROOKIE)


@pytest.mark.parametrize("way", [["continue"], ["cup", "resume"]])
def test_a_second_game_does_not_offer_a_race_that_the_first_has_run(club, way):
    other = Player()
    other.send()
    concede(club)
    other.pick(*way)
    assert "Race 2 of 3" in other.read()


def test_a_cup_started_afresh_saves_its_first_race_and_continues_into_it(club):
    concede(club)
    club.keys("ESCAPE")
    club.pick("afresh", "start")
    drive(club, 0.5)
    race = club.screen.match.race
    club.shell.quit()
    later = Player()
    later.pick("continue")
    assert later.screen.match.race.snapshot() == race.snapshot()
    concede(later)
    assert "Race 2 of 3" in later.read() and races_run() == [1, 1] and not saves()


def test_the_first_result_of_a_cup_started_afresh_replaces_the_old_one(club):
    concede(club)
    concede(club)
    club.keys("ESCAPE")
    club.pick("afresh")
    concede(club)
    assert races_run() == [1]


def test_leaving_after_the_flag_offers_to_count_the_result(start, home, monkeypatch):
    monkeypatch.setitem(CUPS, "club", Cup("Club Cup", "Thrice round.", ("ring",) * 3))
    club = start()
    shorten_to_one_lap(home / "maps" / "ring.tmx")
    club.pick("cup", "start")
    club.pick("start")
    club.drive_to_the_flag()
    club.keys("ESCAPE")
    club.pick("leave")
    check(club)
    club.pick("answer_1")
    club.wait(2)
    assert races_run() == [1]


@pytest.mark.parametrize("eased", ["laps", "weapons", "car", "map"])
def test_an_easier_race_with_the_cup_s_seed_does_not_count_for_it(
    club, write_ring, tmp_path, eased
):
    progress, course = club.shell.cups.value.to_resume("club"), club.shell.tracks.shipped("ring")
    (car,) = progress.specs
    if eased == "car":
        design = replace(shipped_specs("f1")[-1].design, name=car.name)
        car = load_spec(str(CARS.write(tmp_path / "car.toml", design).path))
    if eased == "map":
        course = load_course(str(write_ring(radius_m=70)))
        write_ring()
    changes = {"laps": {"laps": 1}, "weapons": {"weapons": False}}.get(eased, {})
    setup = replace(progress.next_race(course, car), **changes)
    save_race(Race(course, setup), saves_folder() / "old.hairpin-save")
    later = Player()
    later.pick("continue")
    assert later.screen.match.format == QUICK_RACE


def test_saving_the_map_leaves_a_cup_s_race_alone(club, write_ring):
    club.pick("start")
    race = club.screen.match.race
    write_ring(radius_m=120)
    club.wait(1)
    assert club.screen.match.race is race


@pytest.mark.parametrize(("version", "spare_cars"), [(3, False), (4, True)])
def test_a_kept_file_is_resumed_with_its_own_car_and_rules(saved, version, spare_cars):
    shutil.copy(SAVED.with_name(f"cups-{version}.json"), saved)
    player = Player()
    player.pick("continue")
    assert {"Race 3 of 3", "Soapbox"} <= set(player.read())
    assert not player.shell.messages.waiting
    (run,) = cups_file(pytest.fail).value.unfinished.values()
    assert run.rules.spare_cars == run.rules.dodging == spare_cars


def test_a_damaged_cup_takes_no_trophy_with_it(saved):
    whole, said = cups_file(pytest.fail).value, []
    saved.write_text(saved.read_text().replace("[6]", "[99]"))
    assert whole.best and cups_file(said.append).value == CupsFile(best=whole.best)
    assert "damaged" in said[0]


def test_a_newer_file_is_not_used(saved):
    saved.write_text(saved.read_text().replace('"version": 1', '"version": 99'))
    said = []
    assert cups_file(said.append).value == CupsFile()
    assert "newer" in said[0]


def test_only_a_better_result_replaces_the_best():
    cups = CupsFile()
    for place, points in ((3, 14), (2, 12), (2, 13), (3, 20)):
        cups = cups.with_trophy("club", Level.PRO, Trophy(place, points, "car"))
    assert cups.best == {"club": {Level.PRO: Trophy(2, 13, "car")}}
