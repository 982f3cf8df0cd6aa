import json
import os
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from game.commands.main import app
from game.commands.overwrite_checks import refuse_overwriting
from rules.cars.catalogue import find_car
from rules.deathrace.catalogue import find_entry, garage_folder
from rules.derby.animals import find_animal
from rules.house import LEAST_MULTIPLE, load_rules
from store.errors import FileError
from store.folders import user_folder
from tests.race.scenes import write_map


def hairpin(command, *more):
    return CliRunner().invoke(app, [*command.split(), *map(str, more)])


def other_name(path, name):
    """As on a disk that ignores letter case, two names are one file."""
    if not (alias := path.with_name(name)).exists():
        os.link(path, alias)
    return alias


@pytest.mark.parametrize(
    "option", ["--record", "--telemetry", "--mode lapchart --sheet", "--mode derby --record"]
)
def test_no_output_replaces_the_map_by_another_spelling(tmp_path, option):
    path = write_map(tmp_path / "my.tmx").path
    done = hairpin(f"sim --laps 1 --cars 1 {option}", other_name(path, "My.tmx"), path)
    assert "choose another name" in done.exception.cause


def test_nor_a_design_that_is_named_and_not_given_as_a_path():
    for mode, shipped, folder in (
        ("realtime", find_car("mclaren"), user_folder() / "cars"),
        ("deathrace", find_entry("stampede"), garage_folder()),
        ("derby", find_animal("wolf"), user_folder() / "animals"),
    ):
        folder.mkdir(parents=True)
        own = shutil.copy(shipped, folder / "zebra.toml")
        done = hairpin(f"sim --cars 1 --laps 1 --mode {mode} --car zebra --record", own)
        assert "choose another name" in done.exception.cause


def test_nor_does_a_record_sheet(tmp_path):
    own = shutil.copy(find_car("mclaren"), tmp_path / "car.html")
    assert "choose another name" in hairpin("car sheet", own, own).exception.cause


@pytest.mark.parametrize("names", [("Out.csv", "out.csv"), ("\u00e9.csv", "e\u0301.csv")])
def test_two_new_files_must_differ_on_every_disk(tmp_path, names):
    with pytest.raises(FileError, match="choose another name"):
        refuse_overwriting([tmp_path / name for name in names], [])
    refuse_overwriting([tmp_path / "a.csv", tmp_path / "b.csv"], [Path(__file__)])


@pytest.mark.parametrize("option", ["--wear", "--damage"])
def test_a_tiny_multiple_is_raced_and_an_absurd_one_refused(tmp_path, option):
    command = f"sim --mode lapchart --laps 3 --cars 2 {option}"
    assert hairpin(command, "1e-320").exit_code == 0
    assert {hairpin(command, x).exit_code for x in ("nan", "inf", "-1e-320", "1e320")} == {2}
    (path := tmp_path / "rules.toml").write_text(f"version = 1\n{option[2:]} = 1e-320")
    assert getattr(load_rules(path), option[2:]) == LEAST_MULTIPLE


def test_the_largest_seed_is_raced_and_replayed_but_never_passed(tmp_path):
    command, path = f"sim --mode lapchart --laps 1 --cars 2 --seed {2**63 - 1}", tmp_path / "a"
    assert hairpin(f"{command} --record", path).exit_code == 0
    assert json.loads(hairpin("replay --json", path).stdout)["seed"] == 2**63 - 1
    assert hairpin(f"{command} --races 2").exit_code == 2
