import pygame
import pytest

from game.profile.death_race_designs import DEATH_RACE
from rules.deathrace.catalogue import garage_folder, load_team
from rules.deathrace.construction import battle_value
from tests.game.screens.garage.workshop_steps import turn_to, type_in
from tests.game.screens.tabletop.players import TabletopPlayer
from tests.sprites.text_checks import assert_text_is_clear

BLK = """<UnitType>\nTank\n</UnitType>\n<Name>\nTin Can\n</Name>\n<type>\nIS Level 1\n</type>
<motion_type>\nWheeled\n</motion_type>\n<cruiseMP>\n6\n</cruiseMP>\n<engine_type>\n1\n</engine_type>
<armor>\n8\n8\n8\n8\n</armor>\n<Front Equipment>\n{}\n</Front Equipment>
<tonnage>\n20.0\n</tonnage>
"""


@pytest.fixture
def builder(home):
    player = TabletopPlayer((1024, 640))
    player.pick("garage")
    player.keys("TAB")
    return player


def do(player, tab, *rows):
    turn_to(player, tab)
    player.pick(*rows)


def change(player, tab, row, keys):
    turn_to(player, tab)
    player.focus_on(row)
    player.keys(keys)


def test_a_broken_limit_is_named_and_undo_mends_it(builder):
    builder.pick("Warthog")
    assert {str(battle_value(builder.screen.bench.design)), " / 500"} <= set(builder.read())
    change(builder, "Chassis", "motive", "RIGHT")
    assert "A bulldozer blade does not fit a hover vehicle." in builder.read()
    assert_text_is_clear(builder.canvas)
    builder.keys("BACKSPACE")
    assert "LEGAL" in builder.read()


def test_a_weapon_brings_its_ammunition_and_takes_it_away(builder):
    builder.pick("Ptarmigan")
    before = builder.screen.bench.design
    do(builder, "Weapons", "add_weapon")
    assert builder.screen.bench.design.shots == {"machine gun": 100}
    builder.pick("remove machine gun")
    assert builder.screen.bench.design == before


def test_a_saved_team_can_be_raced_by_name(builder):
    builder.pick("Stampede")
    do(builder, "Team", "remove")
    change(builder, "Team", "skills", "LEFT C")
    assert load_team("my stampede") == builder.screen.bench.design
    assert len(builder.screen.bench.design.vehicles) == 3
    assert not DEATH_RACE.drafts()


def test_closing_the_window_keeps_a_draft(builder):
    builder.pick("Warthog")
    change(builder, "Chassis", "tons", "RIGHT")
    builder.send(pygame.Event(pygame.QUIT))
    assert [draft.design.tons for draft in DEATH_RACE.drafts()] == [25]


def test_an_edit_made_elsewhere_is_not_overwritten(builder):
    builder.pick("Warthog")
    builder.keys("C")
    path = DEATH_RACE.files()[0].path
    edited = path.read_text() + "# mine\n"
    path.write_text(edited)
    change(builder, "Chassis", "tons", "RIGHT C RETURN RETURN")
    assert path.read_text() == edited
    assert sorted(each.tons for each in DEATH_RACE.designs()) == [24, 25]


def test_a_change_is_drafted_at_once(builder):
    builder.pick("Warthog")
    change(builder, "Chassis", "tons", "RIGHT")
    assert [draft.design.tons for draft in DEATH_RACE.drafts()] == [25]


def test_only_the_chosen_vehicle_of_a_team_changes(builder):
    builder.pick("Stampede")
    first, second, *rest = (each.tons for each in builder.screen.bench.design.vehicles)
    do(builder, "Team", "edit", "member")
    change(builder, "Chassis", "tons", "LEFT")
    tons = [each.tons for each in builder.screen.bench.design.vehicles]
    assert tons == [first, second - 1, *rest]


def test_every_tab_of_a_team_draws_as_it_is_emptied(builder):
    builder.pick("Stampede")
    for _ in range(4):
        do(builder, "Team", "remove")
        for _ in range(7):
            builder.keys("TAB")
            builder.read()
            assert_text_is_clear(builder.canvas)
    assert builder.screen.bench.design.vehicles == ()


def test_a_blk_file_in_the_garage_is_never_written_over(builder):
    garage_folder().mkdir(parents=True)
    (path := garage_folder() / "can.blk").write_text(text := BLK.format("Medium Laser"))
    builder.keys("ESCAPE TAB")
    builder.pick("Tin Can")
    change(builder, "Chassis", "tons", "RIGHT C")
    type_in(builder, "Big Can")
    assert path.read_text() == text
    assert {each.name: each.tons for each in DEATH_RACE.designs()} == {"Tin Can": 20, "Big Can": 21}


def test_a_dropped_blk_is_imported_once(builder, tmp_path):
    (path := tmp_path / "can.BLK").write_text(BLK.format("Medium Laser"))
    builder.drop(path)
    builder.drop(path)
    assert [each.name for each in DEATH_RACE.designs()] == ["Tin Can"]
    assert builder.screen.selected.label == "Tin Can"


def test_a_dropped_blk_is_refused_with_the_reason(builder, tmp_path):
    (path := tmp_path / "can.blk").write_text(BLK.format("Gauss Rifle"))
    builder.drop(path)
    assert "no rules for Gauss Rifle" in builder.shell.messages.waiting[0]
    assert not garage_folder().exists()
