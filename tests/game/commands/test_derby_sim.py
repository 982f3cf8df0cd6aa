import pytest
import typer

from game.commands import derby
from game.commands.modes import modes_on
from race.derby.setup import DerbySetup
from race.turn_based import play_out


def asked(**given):
    return dict.fromkeys(("map_", "laps", "cars", "car", "ai", "rules", "reverse")) | given


def test_the_options_name_animals_and_house_rules(tmp_path, capsys):
    (tmp_path / "even.toml").write_text("version = 1\nderby_balance = true\n")
    options = asked(car=["WOLF", "spirit"], cars=3, laps=1, rules=str(tmp_path / "even.toml"))
    setup: DerbySetup = derby.prepare(options, 4)[1]
    assert setup.rules.derby_balance
    play_out(contest := derby.ai_game(options, 4))
    race = contest.summary()
    assert (race["mode"], race["map"], race["seed"]) == ("derby", "edelweiss", 4)
    grid = sorted(race["results"], key=lambda result: result["grid"])
    assert [result["car"] for result in grid] == ["Wolf", "Mustang", "Wolf"]
    derby.print_summaries([race])
    derby.print_summaries([race, race])
    assert f"Wins: {race['results'][0]['car']} 2" in capsys.readouterr().out


def test_a_derby_is_for_up_to_six_on_a_circuit():
    assert "derby" in modes_on("circuit")
    assert "derby" not in modes_on("hex")
    with pytest.raises(typer.BadParameter, match="1 to 6"):
        derby.prepare(asked(cars=7), 1)
