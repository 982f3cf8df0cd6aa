from pathlib import Path

import pygame
import pytest

from game.car_choices import good_at
from game.tracks.imported_map import ImportedMap
from maps.catalogue import SHIPPED, load_course
from maps.packing.pack_file import packed, read_map
from maps.starters.write import STARTERS, write_starter
from rules.cars.catalogue import load_spec
from tests.game.screens.player import Player
from tests.game.screens.routes import at_once, hasten
from tests.maps.importing import saved


def drop(player, path):
    player.send(pygame.Event(pygame.DROPFILE, file=str(path)))
    player.wait(0.3)


def test_the_menu_follows_the_user_folder(write_ring):
    player = Player()
    player.keys("RETURN")
    ring = write_ring()
    player.wait(0.7)
    player.keys("DOWN LEFT")
    player.wait(0.3)
    assert "Round and round." in player.read()
    Path(ring).unlink()
    player.wait(0.9)
    assert "Meadow Park" in player.read()


def test_a_dropped_hex_map_is_used_where_it_lies_with_off_road_cars(tmp_path):
    path = tmp_path / "away" / "meadow.tmx"
    write_starter(STARTERS["hex"], path)
    player = Player()
    drop(player, path)
    drop(player, path)
    assert {"A canyon of my own.", "Wheeled: good on firm ground"} <= set(player.read())

    later = Player()
    assert later.shell.settings.dropped_maps == (str(path),)
    later.pick("quick_race", *["car"] * 6, "start")
    kinds = [each.car.kind for each in later.screen.match.setup.entrants]
    assert later.screen.match.course.path == path
    assert kinds.pop(later.screen.race.followed) == "f1"
    assert set(kinds) == {"offroad"}


def test_a_dropped_file_that_is_no_map_is_refused(tmp_path):
    player = Player()
    for name in ("photo.png", "notes.json"):
        (tmp_path / name).write_text("hello")
        drop(player, tmp_path / name)
        assert player.shell.messages.waiting[-1].startswith(f"{name}: ")
    assert not player.shell.settings.dropped_maps


@pytest.fixture
def importer(monkeypatch):
    monkeypatch.setattr("concurrent.futures.ThreadPoolExecutor.submit", at_once)
    hasten(monkeypatch)
    return Player((640, 360))


def test_a_dropped_file_of_laps_asks_which_and_replaces_no_map(importer, tmp_path, write_ring):
    mine = Path(write_ring())
    before, source = mine.read_bytes(), tmp_path / f"{mine.stem}.kml"
    laps = {"Long": saved.LOBES[::20], "Short": saved.LOBES[::20] / 3}
    source.write_text(saved.kml_of(*(saved.placemark(laps[name], name) for name in laps)))
    drop(importer, source)
    importer.pick("lap_2")
    importer.wait(0.2)
    assert "The road is 12 m wide." in importer.read()
    importer.pick("race")
    assert importer.screen.choices.map == f"{mine.stem} 2"
    assert importer.shell.tracks.title(f"{mine.stem} 2") == "Short"
    assert mine.read_bytes() == before


def test_a_model_is_given_a_length_a_width_and_a_theme_and_makes_one_map(importer, tmp_path, home):
    (source := tmp_path / "model.csv").write_text(saved.csv_metres(saved.LOBES[::20] / 10))
    drop(importer, source)
    assert "No track was made" in importer.read()
    importer.pick("length_m", "length_m")
    importer.wait(0.6)
    importer.pick("width_m", "theme", "theme", "race")
    importer.wait(0.6)
    course = load_course(importer.screen.choices.map)
    assert (course.road.length_m, course.road.left_m[0]) == pytest.approx((750, 4), rel=0.01)
    assert course.theme == "desert"
    assert list(home.glob("maps/*.tmx")) == [course.path]


@pytest.mark.parametrize(
    ("scale", "side_m", "row", "label"),
    [(0.1, 1, "length_m", "Lap length"), (1, 300, "width_m", "Road width")],
)
def test_a_refusal_names_the_row_that_mends_it(importer, tmp_path, scale, side_m, row, label):
    lines = (f"{at.real},{at.imag},{side_m},{side_m}" for at in saved.LOBES[::20] * scale)
    (source := tmp_path / "lap.csv").write_text("\n".join(lines))
    drop(importer, source)
    shown = " ".join(importer.read())
    assert f"set “{label}”" in shown and "--" not in shown
    assert importer.screen.menu.row.id == row


def test_an_import_replaces_no_map_that_was_edited_or_made_earlier():
    earlier = ImportedMap("town").keep(b"<map/>")
    again = ImportedMap("town")
    assert again.keep(b"<map/>") == earlier
    (second := again.keep(b"<map a='1'/>")).write_bytes(b"edited")
    assert again.keep(b"<map a='2'/>").name == "town 3.tmx"
    for contents in (b"<map/>", b"<map a='3'/>"):
        (path := (last := ImportedMap("town")).keep(contents)).write_bytes(b"<map/>")
        last.discard()
        assert path.exists()
    assert (earlier.read_bytes(), second.read_bytes()) == (b"<map/>", b"edited")


def test_a_track_is_packed_from_the_menu_and_dropped_on_another_window(importer, home, write_ring):
    ring = Path(write_ring())
    drop(importer, ring)
    importer.keys("TAB")
    importer.pick("answer_1")
    ring.unlink()
    (sent,) = home.glob("exports/*.hairpin-map")
    drop(importer, sent)
    drop(importer, sent)
    sent.unlink()
    (kept,) = home.glob("maps/*.hairpin-map")
    assert importer.shell.tracks.load(importer.screen.choices.map).path == kept


def test_a_dropped_pack_replaces_no_map_and_takes_no_name(importer, tmp_path, home):
    sent = tmp_path / "meadow.hairpin-map"
    for starter in STARTERS.values():
        sent.write_bytes(packed(read_map(starter)))
        drop(importer, sent)
    assert importer.shell.tracks.names[-2:] == ["meadow 2", "meadow 3"]
    assert importer.shell.tracks.path("meadow").parent == SHIPPED


def test_a_renamed_track_is_packed_under_its_name(monkeypatch, tmp_path, home):
    monkeypatch.setattr("concurrent.futures.ThreadPoolExecutor.submit", at_once)
    player = Player((640, 360))
    (source := tmp_path / "map.kml").write_text(
        saved.kml_of(saved.placemark(saved.LOBES[::20], ""))
    )
    drop(player, source)
    player.pick("rename")
    player.send(pygame.Event(pygame.TEXTINPUT, text="../Mill & End?"))
    player.keys("RETURN")
    player.pick("pack")
    player.wait(0.6)
    assert load_course(str(home / "exports" / "-Mill & End-.hairpin-map")).title == "../Mill & End?"
    assert len([*home.glob("maps/*.tmx")]) == 1


def test_a_lap_that_is_turned_down_leaves_no_map(importer, tmp_path, home):
    known, laps = importer.shell.tracks.names, (saved.LOBES[::20], saved.LOBES[::20] / 3)
    (source := tmp_path / "laps.kml").write_text(saved.kml_of(*map(saved.placemark, laps, "AB")))
    drop(importer, source)
    for lap, turn_down in (("lap_1", "ESCAPE"), ("lap_2", "UP UP RETURN")):
        importer.pick(lap)
        importer.wait(0.2)
        assert importer.shell.tracks.names == [*known, "laps"]
        importer.keys(turn_down)
        assert importer.shell.tracks.names == known and not [*home.glob("maps/*.tmx")]


def test_what_each_running_gear_is_good_at():
    cars = ("otter", "ermine", "dragonfly", "whippet", "mclaren")
    assert [good_at(load_spec(car)) for car in cars] == [
        "Good on water",
        "Good on snow and ice",
        "At home on anything",
        "Good on firm ground",
        "For pavement only",
    ]


def test_a_race_starts_by_saying_what_the_map_has_that_is_ignored(capsys):
    player = Player()
    drop(player, Path(__file__).parents[3] / "data" / "faults" / "map-class-typo.tmx")
    player.shell.messages.waiting.clear()
    player.keys("RETURN RETURN")
    (notice,) = player.shell.messages.waiting
    assert "did you mean “patch”? (“hairpin map check” lists 1 more)" in notice
    assert "did you mean `wall`?" in capsys.readouterr().err
