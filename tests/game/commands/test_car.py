import json
import sys

import pytest

from game.commands.main import main
from tests.rules.cars.editing import text_of


@pytest.fixture
def hairpin(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["hairpin", "car", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return (stopped.value.code, *capsys.readouterr())

    return run


def test_check_prints_the_public_keys(hairpin):
    code, out, _ = hairpin("check", "mclaren", "--json")
    expected = {
        "name": "McLaren MP6-17/2",
        "legal": True,
        "problems": [],
        "weight_lb": 2718,
        "cost": 389_690,
        "acceleration_mph": 35,
        "top_speed_mph": 210,
        "safe_braking_mph": 25,
        "handling_class": 7,
        "base_rating": 239,
        "running_gear": "wheeled",
    }
    assert code == 0
    assert {key: json.loads(out)[key] for key in expected} == expected


def test_check_says_which_set_of_rules_refuses_a_design(hairpin, tmp_path):
    (path := tmp_path / "full.toml").write_text(text_of("jordan").replace("ns = 35", "ns = 34"))
    code, out, _ = hairpin("check", path, "--rules", "standard")
    assert code == 0 and "As printed (--rules tabletop) refuses it" in out
    code, out, _ = hairpin("check", path, "--rules", "tabletop", "--json")
    assert code == 1 and list(json.loads(out)["refused_by"]) == ["tabletop"]


def test_check_prints_a_sheet(hairpin):
    code, out, _ = hairpin("check", "ferrari", "--tyres", "soft")
    assert code == 0
    for shown in ("189,540", "unlisted parts", "355,190", "215 mph", "8 on soft tyres", "is legal"):
        assert shown in out


def test_an_illegal_design_exits_1_with_its_sheet(hairpin, tmp_path):
    path = tmp_path / "thirsty.toml"
    path.write_text(text_of("ferrari").replace("gallons = 25", "gallons = 10"))
    code, out, _ = hairpin("check", path)
    assert (code, "F1 requires 65" in out) == (1, True)
    code, out, _ = hairpin("check", path, "--json")
    assert (code, json.loads(out)["legal"], len(json.loads(out)["problems"])) == (1, False, 1)


def test_a_missing_file_is_named(hairpin):
    assert hairpin("check", "gone.toml") == (1, "", "hairpin: gone.toml: no such file\n")


def test_list_has_own_designs_and_reports_broken_ones(hairpin, home):
    (home / "cars").mkdir(parents=True)
    (home / "cars" / "mine.toml").write_text(text_of("bar").replace("BAR 48", "[red]Comet"))
    (home / "cars" / "ford.toml").write_text(text_of("ford"))
    (home / "cars" / "broken.toml").write_text("[")
    code, out, err = hairpin("list", "--json")
    cars = {car["car"]: (car["name"], car["kind"]) for car in json.loads(out)["cars"]}
    assert (code, "broken.toml" in err) == (0, True)
    assert cars["safety"] == ("Safety Car", "road")
    assert cars["mine"] == ("[red]Comet", "f1")
    assert cars["ford"] == cars[str(home / "cars" / "ford.toml")]
    (home / "cars" / "ford.toml").unlink()
    assert "[red]Comet" in hairpin("list")[1]


def test_crash_gives_the_steps_at_full_damage(hairpin):
    code, out, _ = hairpin("crash", "ferrari", "--side", "Left", "--damage", 12, "--json")
    result = json.loads(out)
    assert [(step["part"], step["took"]) for step in result["steps"]] == [("left armour", 12)]
    assert (code, result["destroyed"]) == (0, False)


def test_crash_repeats_with_its_seed_and_refuses_nonsense(hairpin):
    arguments = ("crash", "ford", "--side", "front", "--seed", 3, "--damage")
    code, out, _ = hairpin(*arguments, 200)
    assert (code, out) == hairpin(*arguments, 200)[:2]
    assert "survival cell" in out
    assert "Written off" in out
    assert hairpin(*arguments, -1)[0] == 2
