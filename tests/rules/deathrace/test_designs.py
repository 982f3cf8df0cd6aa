from pathlib import Path

import pytest
from msgspec.structs import replace

from rules.deathrace import catalogue
from rules.deathrace.construction import battle_value, crew, weights
from rules.deathrace.design import Ammo, Armour, Design, Mount, Team
from rules.deathrace.files import entry_text, read_entry
from rules.deathrace.legality import problems, team_problems
from rules.terrain import Gear
from store.errors import FileError
from tests.rules.deathrace.boards import CAR, GUNBOAT

DATA = Path(__file__).parents[2] / "data" / "deathrace"
BLK = (DATA / "skimmer.blk").read_text(encoding="utf-8")
SKIMMER = Design(
    name="Skimmer Mk 2",
    tons=25,
    cruise_mp=8,
    motive=Gear.HOVER,
    armour=Armour(front=24, left=15, right=17, rear=12, turret=20),
    weapons=(Mount("medium laser", "turret"), *[Mount("SRM 2", "turret")] * 2),
    ammo=(Ammo("SRM 2"),),
)
"""It has the totals of the worked example: 25 tons, and a battle value of 433."""


def read_blk(tmp_path, text):
    path = tmp_path / "vehicle.BLK"
    path.write_bytes(text.encode())
    return read_entry(path)


def test_the_worked_example():
    assert sorted(weights(SKIMMER).values()) == [0.5, 0.5, 1, 1.5, 2.5, 2.5, 3, 3, 5, 5.5]
    assert (battle_value(SKIMMER), problems(SKIMMER), crew(SKIMMER)) == (433, [], 3)


@pytest.mark.parametrize(
    ("changes", "value"),
    [
        ({}, 181.44 + 56 * 1.89),
        ({"supercharger": True}, 181.44 + 56 * 2.44),
        ({"bulldozer": True}, 172 * 0.8 * 1.4 + 56 * 1.89),
        ({"mods": (Gear.AMPHIBIOUS,)}, 162 * 1.0 * 1.4 + 56 * 1.89),
        ({"weapons": (Mount("medium laser"), Mount("small laser", "rear"))}, 181.44 + 60.5 * 1.89),
        ({"driving": 6, "gunnery": 1}, 181.44 + 56 * 1.89),
    ],
)
def test_battle_values(changes, value):
    assert battle_value(replace(CAR, **changes)) == round(value)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"tons": 31}, "31 tons is over the limit of 30"),
        ({"cruise_mp": 11}, "cruising speed of 11"),
        ({"weapons": (Mount("PPC"),)}, "over the limit of 500"),
        ({"weapons": (Mount("flamer"),)}, "flamer is not allowed"),
        ({"jump_mp": 2}, "jump"),
        ({"tech": "clan"}, "Clan"),
        ({"driving": 3, "gunnery": 3}, "add up to 7"),
        ({"driving": 0, "gunnery": 7}, "at least 1"),
        ({"cargo_tons": 9}, "parts weigh"),
        ({"armour": Armour(111)}, "limit of 110"),
        ({"weapons": (Mount("small laser"),) * 10}, "10 slots"),
        ({"weapons": (Mount("SRM 2"),)}, "no ammunition"),
        ({"ammo": (Ammo("SRM 2", 0.5),)}, "whole tons"),
        ({"motive": Gear.TRACKED, "mods": (Gear.DUNE_BUGGY,)}, "does not fit"),
        ({"motive": Gear.HOVER, "bulldozer": True}, "does not fit"),
    ],
)
def test_each_limit_says_why(changes, why):
    assert problems(CAR) == []
    assert why in "; ".join(problems(replace(CAR, **changes)))


@pytest.mark.parametrize(
    ("vehicles", "why"),
    [
        ((), "1 to 4"),
        ((Design(name="Ant", tons=5, cruise_mp=2),) * 5, "1 to 4"),
        ((SKIMMER,) * 3, "1299 is over the limit of 1000"),
        ((CAR, replace(CAR, tech="clan")), "one technology"),
    ],
)
def test_team_limits(vehicles, why):
    assert why in "; ".join(team_problems(Team(name="Reds", vehicles=vehicles)))


def test_what_we_ship_is_legal():
    assert [problems(each) for each in catalogue.shipped_vehicles()] == [[]] * 10
    assert [team_problems(each) for each in catalogue.shipped_teams()] == [[]] * 4


@pytest.mark.parametrize(
    "entry",
    [
        replace(GUNBOAT, name='Ünï "q" \\', armour=Armour(turret=0)),
        Team(name="Reds", vehicles=(SKIMMER, *catalogue.shipped_vehicles())),
    ],
)
def test_what_is_written_reads_back(tmp_path, entry):
    (tmp_path / "entry.toml").write_text(entry_text(entry), encoding="utf-8")
    assert read_entry(tmp_path / "entry.toml") == entry


def test_files_of_version_1_and_of_a_newer_one(tmp_path):
    team = read_entry(DATA / "team-1.toml")
    assert team.vehicles[1] == read_entry(DATA / "vehicle-1.toml") == CAR
    (tmp_path / "new.toml").write_text('version = 2\nkind = "deathrace"\nwings = 2')
    with pytest.raises(FileError, match="format 2 is newer"):
        read_entry(tmp_path / "new.toml")


def test_own_vehicles_are_found_by_name_and_fill_a_team():
    catalogue.garage_folder().mkdir(parents=True, exist_ok=True)
    (catalogue.garage_folder() / "mine.toml").write_text(entry_text(SKIMMER))
    assert catalogue.load_team("skimmer").vehicles == (SKIMMER, SKIMMER)


@pytest.mark.parametrize(
    "saved",
    [
        BLK,
        BLK.upper().replace("SKIMMER", "Skimmer").replace("MK", "Mk"),
        "\ufeff" + BLK.replace("\n", " \r\n\r\n"),
        BLK.replace("\n", "\r"),
        "\n\n".join(reversed(BLK.split("\n\n"))),
        "<history>\n<p>\nOld.\n</p>\n</history>\n<mul id:>\n1\n</mul id:>\n" + BLK,
        BLK.replace("SRM 2", "ISSRM2:OMNI").replace("IS Ammo SRM-2", "ISSRM2 Ammo"),
        BLK + "\n<Tonnage>\n25\n</Tonnage>\n<CruiseMP>\n8.0\n</CruiseMP>",
        BLK + "\n" + BLK.upper(),
        BLK + "\n<primaryFactory>\nSomewhere\n</primaryFactory",
        "<overview>\nQuick.\n<source>\nA book\n<source>\n<year>\n3025\n</type>\n" + BLK,
        BLK + "\n<transporters>\nBattleArmorHandles - troopers:-1\n</transporters>",
    ],
)
def test_a_blk_reads_the_same_however_it_is_saved(tmp_path, saved):
    assert read_blk(tmp_path, saved) == SKIMMER


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("Medium Laser", "ISGaussRifle", "ISGaussRifle"),
        ("Medium Laser", "CLERMediumLaser", "CLERMediumLaser"),
        ("Medium Laser", "Flamer", "flamer"),
        ("IS Ammo SRM-2", "IS Ammo SRM-2 Inferno", "Inferno"),
        ("Turret Equipment", "Rear Turret Equipment", "Medium Laser in the rearturret"),
        ("<engine_type>\n1", "<engine_type>\n4", "engine_type 4"),
        ("<tonnage>", "<transporters>\nmekbay:1:1\n</transporters>\n<tonnage>", "mekbay"),
        ("IS Level 1", "Mixed (IS Chassis)", "Mixed"),
    ],
)
def test_what_we_do_not_model_is_refused_by_name(tmp_path, old, new, named):
    assert named in "; ".join(problems(read_blk(tmp_path, BLK.replace(old, new))))


@pytest.mark.parametrize(
    ("lines", "tons"),
    [
        ("troopspace:1.0\nBattleArmorHandles - troopers:-1", 1),
        ("BattleArmorHandles - troopers:42\nTroopSpace:3:omni", 3),
        ("cargobay:0.5:1\nliquidcargobay:2.0:1:2::-1:0", 2.5),
        ("standardseats:6.0:0\npillionseats:2:0", 0.5),
        ("standardseats:0.3:0", 0.3),
        ("infantrybay:1.0:1\ninfantrybay:1.0:1:2:Jump", 11),
    ],
)
def test_what_a_blk_carries_has_its_true_weight(tmp_path, lines, tons):
    design = read_blk(tmp_path, f"{BLK}\n<transporters>\n{lines}\n</transporters>")
    assert design == replace(SKIMMER, cargo_tons=tons)
    assert problems(design)


@pytest.mark.parametrize(
    ("line", "tons"),
    [
        ("Cargo (0.5 tons)", 0.5),
        ("Cargo:SIZE:2.0:OMNI", 2),
        ("Liquid Cargo (1 ton):OMNI", 1),
        ("Communications Equipment (3 ton)", 3),
        ("Communications Equipment:SIZE:4.0", 4),
        ("Trailer Hitch", 0),
    ],
)
def test_a_load_listed_as_equipment_has_its_weight(tmp_path, line, tons):
    design = read_blk(tmp_path, BLK.replace("IS Ammo SRM-2", f"IS Ammo SRM-2\n{line}"))
    assert design == replace(SKIMMER, cargo_tons=tons)


def test_blk_fittings_and_half_tons(tmp_path):
    lines = "ISSuperCharger\nBulldozer\nISCVDuneBuggyChassis\nISMG Ammo (100)\nIS Ammo MG - Full"
    design = read_blk(tmp_path, BLK.replace("IS Ammo SRM-2", lines))
    assert (design.supercharger, design.bulldozer, design.mods) == (True, True, (Gear.DUNE_BUGGY,))
    assert design.shots == {"machine gun": 300}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "missing"),
        (BLK[:-12], "never closed"),
        (BLK + "\n<Rear Equipment>Flamer</Rear Equipment>", "line of its own"),
        (BLK + "\nFlamer\n</Rear Equipment>", "between two tags"),
        (BLK + "\n<jumpingMP>4</jumpingMP>", "line of its own"),
        (BLK.replace("</Body Equipment>", ""), "bodyequipment>: this block is never closed"),
        (BLK + "\n<Tonnage>\n20\n</Tonnage>", "gives '25.0' and '20'"),
        (BLK + "\n<transporters>\ncargobay:-2:1\n</transporters>", "negative"),
        (BLK + "\n<armor>\n6\n</armor>", "two that differ"),
        (BLK.replace("Tank", "VTOL"), "VTOL"),
        (BLK.replace("25.0", "nan"), "not a number"),
        (BLK.replace("25.0", "-25"), "whole number"),
        (BLK.replace("24\n17\n", ""), "not 3 values"),
    ],
)
def test_a_broken_blk_names_the_cause(tmp_path, text, why):
    with pytest.raises(FileError, match=why):
        read_blk(tmp_path, text)
