import random
from collections import Counter

from msgspec.structs import replace

from ai.derby.drafting import choose_animal, worth
from ai.levels import Level
from race.derby.race import DerbyRace
from race.derby.setup import line_up
from rules.derby.animals import load_animal
from rules.house import DEFAULT, TABLETOP
from tests.race.scenes import course_named

DRAFTS = 200


def draft(level, **terms):
    return DerbyRace(course_named("edelweiss"), line_up(seed=1, levels=[level], **terms))


def first_picks(level, **terms):
    play = draft(level, **terms).play
    picks = (choose_animal(play, level, random.Random(seed)) for seed in range(DRAFTS))
    return Counter(play.roster[animal].species for animal in picks)


def test_each_level_takes_a_strong_printed_animal_more_often_than_the_one_below():
    picks = [first_picks(level, rules=TABLETOP) for level in Level]
    strong = [each["Bull"] + each["Mustang"] for each in picks]
    assert strong == sorted(set(strong)) and strong[-1] == DRAFTS
    assert len(picks[0]) == 6, "a rookie may take any"


def test_aces_leave_the_weakest_printed_animals_to_the_last():
    race = draft(Level.ACE, rules=TABLETOP)
    while race.question.kind == "pick":
        race.apply(race.think())
    front_row = {race.play.animal(car).species for car in range(6) if race.play.racer(car).grid < 3}
    assert front_row == {"Troll", "Ostrich"}


def test_an_animal_is_judged_by_the_figures_that_it_races_with():
    troll, bull = load_animal("troll"), load_animal("bull")
    assert worth(troll.under(DEFAULT), 2) > worth(troll, 2)
    own = replace(bull, species="Ox", acceleration=10)
    assert set(first_picks(Level.ACE, rules=TABLETOP, extra_animals=[own])) == {"Ox"}
