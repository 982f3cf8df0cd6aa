import json

import pytest
from typer.testing import CliRunner

from game.commands.main import app
from game.commands.race_options import prepare
from rules.terrain import Tyres
from rules.weather import Weather
from tests.race.replay.films import RING
from tests.race.scenes import write_map


def run(words, *more):
    return CliRunner().invoke(app, [*words.split(), *map(str, more)])


def test_the_json_of_a_race_and_of_its_replay_has_weather_and_wear(tmp_path):
    ring, film = write_map(tmp_path / "ring.tmx", RING).path, tmp_path / "a.hairpin"
    words = "sim --laps 1 --cars 1 --weather Heavy-Rain --wear 2.5 --json --record"
    for result in (run(words, film, ring), run("replay --json", film)):
        summary = json.loads(result.stdout)
        assert (summary["weather"], summary["wear"]) == ("heavy-rain", 2.5)


@pytest.mark.parametrize("words", ["--wear nan", "--wear -1", "--wear 1e9", "--weather snow"])
def test_a_bad_value_is_wrong_usage(words):
    result = run(f"sim {words}")
    assert result.exit_code == 2 and words.split()[0] in result.output


def test_wear_is_off_true_scaled_or_as_given():
    def wear(**options):
        return prepare("meadow", laps=9, cars=1, **options)[1].rules.wear

    assert (wear(), wear(rules="tabletop"), wear(rules="tabletop", grand_prix=True)) == (0, 1, 1)
    assert wear(grand_prix=True, wear=0) == 0
    assert wear(grand_prix=True) == pytest.approx(65 / (3.4 * 1.373), rel=0.01)


def test_the_ai_chooses_tyres_unless_they_are_given():
    def tyres(**options):
        return prepare("meadow", cars=1, **options)[1].entrants[0].car.tyres

    assert (tyres(), tyres(weather=Weather.STORM)) == (Tyres.HARD, Tyres.RAIN)
    assert tyres(weather=Weather.STORM, tyres=Tyres.SOFT) is Tyres.SOFT


def test_a_derby_says_that_it_has_no_weather():
    result = run(
        "sim --mode derby --laps 1 --cars 2 --seed 1 --weather storm --wear 0 --grand-prix"
    )
    assert all(
        f"the {o} option has no effect" in result.output for o in ("weather", "wear", "grand-prix")
    )
