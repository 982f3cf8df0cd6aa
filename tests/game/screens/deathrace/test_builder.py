import pygame
import pytest

from game.screens.deathrace.builder import design_files
from rules.deathrace.catalogue import garage_folder, load_team
from rules.deathrace.construction import battle_value
from tests.game.screens.deathrace.gamer import Gamer
from tests.game.screens.garage.mechanic import choose, focus_on
from tests.sprites.text_checks import assert_text_is_clear

BLK = """<UnitType>\nTank\n</UnitType>\n<Name>\nTin Can\n</Name>\n<type>\nIS Level 1\n</type>
<motion_type>\nWheeled\n</motion_type>\n<cruiseMP>\n6\n</cruiseMP>\n<engine_type>\n1\n</engine_type>
<armor>\n8\n8\n8\n8\n</armor>\n<Front Equipment>\n{}\n</Front Equipment>
<tonnage>\n20.0\n</tonnage>
"""


@pytest.fixture
def builder(home):
    gamer = Gamer((1024, 640))
    choose(gamer, "Garage")
    gamer.keys("TAB")
    return gamer


def change(gamer, label, keys):
    focus_on(gamer, label)
    gamer.keys(keys)


def test_a_broken_limit_is_named_and_undo_mends_it(builder):
    choose(builder, "Warthog")
    assert f"{battle_value(builder.screen.build)} of 500" in builder.read()
    change(builder, "Running gear", "LEFT")
    assert "A bulldozer blade does not fit a hover vehicle." in builder.read()
    assert_text_is_clear(builder.canvas)
    builder.keys("BACKSPACE")
    assert "LEGAL: READY TO RACE" in builder.read()


def test_a_weapon_brings_its_ammunition_and_takes_it_away(builder):
    choose(builder, "Ptarmigan")
    before = builder.screen.build
    choose(builder, "Add a weapon")
    assert builder.screen.build.shots == {"machine gun": 100}
    choose(builder, "    Remove the machine gun")
    assert builder.screen.build == before


def test_a_saved_team_can_be_raced_by_name(builder):
    choose(builder, "Stampede")
    choose(builder, "Remove it")
    change(builder, "Driving / gunnery", "LEFT C")
    assert load_team("my stampede") == builder.screen.build
    assert len(builder.screen.build.vehicles) == 2
    assert not design_files.drafts()


def test_closing_the_window_keeps_a_draft(builder):
    choose(builder, "Warthog")
    change(builder, "Tons", "RIGHT")
    builder.send(pygame.Event(pygame.QUIT))
    assert [draft.build.tons for draft in design_files.drafts()] == [26]


def test_an_edit_made_elsewhere_is_not_overwritten(builder):
    choose(builder, "Warthog")
    builder.keys("C")
    path = design_files.own()[0].path
    edited = path.read_text() + "# mine\n"
    path.write_text(edited)
    change(builder, "Tons", "RIGHT C RETURN")
    assert path.read_text() == edited
    assert sorted(each.tons for each in design_files.own_builds()) == [25, 26]


def test_a_dropped_blk_is_imported_once(builder, tmp_path):
    (path := tmp_path / "can.BLK").write_text(BLK.format("Medium Laser"))
    builder.drop(path)
    builder.drop(path)
    assert [each.name for each in design_files.own_builds()] == ["Tin Can"]
    assert builder.screen.exhibit.label == "Tin Can"


def test_a_dropped_blk_is_refused_with_the_reason(builder, tmp_path):
    (path := tmp_path / "can.blk").write_text(BLK.format("Gauss Rifle"))
    builder.drop(path)
    assert "no rules for Gauss Rifle" in builder.shell.messages.waiting[0]
    assert not garage_folder().exists()
