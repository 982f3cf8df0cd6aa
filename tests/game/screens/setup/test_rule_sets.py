import pytest

from game.destinations import Place
from game.profile.settings import DamageLevel
from game.screens.setup.forms import FORMS
from rules.cars.writing import design_text
from rules.house import TABLETOP, RuleSet
from tests.game.screens.player import Player
from tests.rules.cars.editing import edited

OTHERS = (Place.CUP, Place.SHARED_CUP, Place.CAREER, Place.DERBY, Place.DEATH_RACE)


def as_printed(player, place):
    player.shell.go.to(place)
    player.focus_on("rules")
    player.keys("RIGHT")
    return player


def test_every_set_up_screen_has_the_one_choice_and_lists_the_differences(start):
    player = start()
    for number, place in enumerate([*FORMS, *OTHERS]):
        chosen = as_printed(player, place).shell.settings.choices.rules
        assert chosen is (RuleSet.STANDARD if number % 2 else RuleSet.TABLETOP), place
        player.keys("RETURN")
        assert type(player.screen).__name__ == "DifferencesScreen"
        player.keys("ESCAPE ESCAPE")
    player.shell.go.to(Place.DERBY)
    player.pick("rules")
    assert {"The animals", "STANDARD  ·  CHOSEN", "AS PRINTED"} <= set(player.read())


def test_a_race_as_printed_has_no_other_damage_and_the_choice_is_remembered(start):
    player = as_printed(start(), Place.QUICK_RACE)
    player.pick("damage", "wear", "start")
    assert player.screen.match.setup.rules == TABLETOP
    choices = Player().shell.settings.choices
    assert (choices.rules, choices.damage) == (RuleSet.TABLETOP, DamageLevel.STANDARD)


def test_a_lap_chart_as_printed_wears_at_the_true_rate(start):
    player = as_printed(start(), Place.LAP_CHART)
    player.pick("start")
    assert player.screen.chart.setup.rules == TABLETOP


def test_a_time_trial_as_printed_has_no_aids_and_still_no_damage(start):
    player = as_printed(start(), Place.TIME_TRIAL)
    player.pick("start")
    rules = player.screen.match.setup.rules
    assert (rules.aids, rules.push_gauge, rules.damage, rules.wear) == (False, False, 0, 0)


def test_a_cup_keeps_the_rules_that_it_began_with(start):
    player = as_printed(start(), Place.CUP)
    player.pick("start")
    player.keys("RETURN")
    assert player.screen.match.setup.rules == TABLETOP


@pytest.mark.parametrize("poorer", ["", "LEFT"])
def test_the_suggested_team_may_race_as_printed(start, poorer):
    player = as_printed(start(), Place.CAREER)
    player.focus_on("start")
    player.keys(f"DOWN {poorer} UP RETURN RETURN")
    career = player.screen.career
    assert career.options.rules == TABLETOP and len(career.teams[0].cars) == 3


def test_a_design_that_one_set_refuses_says_so_on_entry_and_in_the_garage(start, home):
    (home / "cars").mkdir(parents=True)
    full = edited("jordan", {"name": "Full", "tank.gallons": 34}).design
    (home / "cars" / "full.toml").write_text(design_text(full))
    player = start()
    player.shell.go.to(Place.GARAGE)
    assert "LEGAL, BUT NOT AS PRINTED" in player.read()
    as_printed(player, Place.QUICK_RACE).screen.choose(car="Full")
    assert "Or set Rules to Standard." in " ".join(player.read())
    player.pick("start")
    assert type(player.screen).__name__ == "RaceSetupScreen"
