"""Seeded walks over a career's screens, and their text at every size."""

from random import Random

import pygame
import pytest

from game.profile.settings import LARGEST_TEXT
from game.screens.career.page import CareerPage
from game.screens.career.rows import FigureRow
from race.season import files
from rules.season.figures import LIMITS
from rules.season.validation import check
from tests.game.screens.career.career_player import CareerPlayer, saved_career
from tests.sprites.text_checks import assert_text_is_clear

ONWARD = ("suggested_team", "PaySalary", "plan", "Enter", "simulate", "next", "race", "review")
ELSEWHERE = ("grid", "weekend")
SHAPES = [((1024, 640), LARGEST_TEXT), ((3840, 2160), 1.0)]


def step(player, rng, ending):
    """Any row of any screen, but more often one that leads on."""
    screen = player.screen
    if player.where == "DrivingView":
        player.shell.close(screen)
        return
    if not isinstance(screen, CareerPage):
        player.keys(rng.choice(["UP RETURN", "DOWN RETURN RIGHT", "ESCAPE", "ESCAPE"]))
        return
    rows = [row for row in screen.menu.rows if row.adjustable or isinstance(row, FigureRow)]
    onward = [row for row in rows if row.id in ONWARD and not row.refusal]
    row = onward[0] if onward and rng.random() < 0.3 else rng.choice(rows)
    if rng.random() < 0.2:
        player.keys("TAB " * rng.randrange(1, 10) if screen is player.hub else "ESCAPE")
    elif row.id not in ELSEWHERE and (ending or row.id not in ("Retire", "HandOver")):
        screen.menu.show(screen.menu.rows, screen.menu.rows.index(row))
        player.keys("RETURN" if isinstance(row, FigureRow) else rng.choice(["LEFT", "RIGHT"]))


def wander(seed, steps):
    rng, player = Random(seed), CareerPlayer()
    player.pick("career", "Test", "suggested_team")
    for number in range(steps):
        step(player, rng, ending=number > steps / 2)
        look_closely(player)
    return player


@pytest.mark.parametrize("seed", range(2))
def test_a_random_walk_neither_crashes_nor_sticks(seed):
    slot = saved_career(seed=seed)
    player = wander(seed, 120)
    check(player.career)
    assert files.load(slot).career == player.career
    for _ in range(12):
        if player.screen is not player.hub:
            player.keys("ESCAPE" if isinstance(player.screen, CareerPage) else "ESCAPE ESCAPE")
    player.turn_to("Office")
    retire = [row for row in player.screen.menu.rows if row.id == "Retire"]
    player.turn_to("HQ")
    racing = player.ids()[0] in ("race", "bid", "answer")
    assert racing or player.hub.team.fate or not retire[0].refusal


def look_closely(player):
    player.shell.messages.waiting.clear()
    player.read()
    assert_text_is_clear(player.canvas)


@pytest.mark.parametrize(("size", "text_size"), SHAPES)
def test_no_text_is_clipped_or_overlaps_with_the_longest_names(player, size, text_size):
    def check_after(*ids):
        for id in ids:
            player.pick(id)
            look_closely(player)

    career = player.career
    for named in (*career.teams, *career.staff.values(), *career.teams[0].cars):
        named.name = f"{named.id} {type(named).__name__}".ljust(LIMITS.name, "W")
    player.canvas.window.size = size
    pygame.event.pump()
    player.shell.change(text_size=text_size)
    check_after("plan", "Enter", "simulate", "continue")
    team = player.hub.team
    within = {
        "Garage": ["order", "Jordan 249"],
        "Staff": [f"person_{player.career.employed(0)[0].id}", "loan"],
        "Market": [f"person_{player.career.market[0].id}"],
    }
    for page in player.hub.pages:
        player.turn_to(page)
        look_closely(player)
        check_after(*within.get(page, []))
        player.shell.uncover(player.hub)
    player.simulate_round()
    look_closely(player)
    assert player.where == "SeasonEndScreen"
    assert (player.canvas.size, len(team.name)) == (size, LIMITS.name)
