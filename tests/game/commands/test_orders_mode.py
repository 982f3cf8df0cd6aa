import json
import math

from typer.testing import CliRunner

from game.commands.main import app


def hairpin(line):
    return CliRunner().invoke(app, line.split())


def test_sim_counts_the_turns():
    race = json.loads(hairpin("sim --mode orders --laps 1 --cars 1 --seed 1 --json").stdout)
    assert (race["mode"], race["turns"]) == ("orders", math.ceil(race["seconds"]))
    assert race["results"][0]["status"] == "finished"


def test_five_people_need_orders_and_all_need_a_car_each():
    assert hairpin("race --people 5").exit_code == 2
    assert hairpin("race --mode derby --people 2").exit_code == 2
    assert hairpin("race --mode orders --people 3 --cars 2").exit_code == 2
