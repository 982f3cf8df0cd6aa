"""Seeded walks over a career's screens, and their text at every size."""

from random import Random

import pygame
import pytest

from game.profile.settings import LARGEST_TEXT
from game.screens.career.page import CareerPage
from game.screens.career.rows import FigureRow
from race.season import files
from rules.season.figures import LIMITS
from rules.season.soundness import check
from tests.game.screens.career.principal import Principal, kept
from tests.sprites.text_checks import assert_text_is_clear

ONWARD = (
    "Buy the",
    "Pay all",
    "Enter",
    "Send",
    "Simulate",
    "On to",
    "To the c",
    "The end",
    "Go on as",
)
ELSEWHERE = ("To the grid", "The whole weekend", "Watch the race")
SHAPES = [((1024, 640), LARGEST_TEXT), ((3840, 2160), 1.0)]


def step(player, luck, ending):
    """Any row of any screen, but more often one that leads on."""
    screen = player.screen
    if player.where == "DrivingView":
        player.shell.close(screen)
        return
    if not isinstance(screen, CareerPage):
        player.keys(luck.choice(["UP RETURN", "DOWN RETURN RIGHT", "ESCAPE", "ESCAPE"]))
        return
    rows = [row for row in screen.menu.rows if row.adjustable or isinstance(row, FigureRow)]
    onward = [row for row in rows if row.label.startswith(ONWARD) and not row.refusal]
    row = onward[0] if onward and luck.random() < 0.3 else luck.choice(rows)
    if luck.random() < 0.2:
        player.keys("TAB " * luck.randrange(1, 10) if screen is player.hub else "ESCAPE")
    elif row.label not in ELSEWHERE and (ending or not row.label.startswith(("Retire", "Hand"))):
        screen.menu.show(screen.menu.rows, screen.menu.rows.index(row))
        player.keys("RETURN" if isinstance(row, FigureRow) else luck.choice(["LEFT", "RIGHT"]))


def wander(seed, steps):
    luck, player = Random(seed), Principal()
    player.choose("Career", "Test", "Buy the suggested team")
    for number in range(steps):
        step(player, luck, ending=number > steps / 2)
        look_closely(player)
    return player


@pytest.mark.parametrize("seed", range(2))
def test_a_random_walk_neither_crashes_nor_sticks(seed):
    slot = kept(seed=seed)
    player = wander(seed, 120)
    check(player.career)
    assert files.load(slot).career == player.career
    for _ in range(12):
        if player.screen is not player.hub:
            player.keys("ESCAPE" if isinstance(player.screen, CareerPage) else "ESCAPE ESCAPE")
    player.turn_to("Office")
    retire = [row for row in player.screen.menu.rows if row.label == "Retire the team"]
    player.turn_to("HQ")
    racing = player.labels()[0] in ("To the circuit", "Back to the auction", "Answer the offer")
    assert racing or player.hub.team.fate or not retire[0].refusal


def look_closely(player):
    player.shell.messages.waiting.clear()
    player.read()
    assert_text_is_clear(player.canvas)


@pytest.mark.parametrize(("size", "text_size"), SHAPES)
def test_no_text_is_clipped_or_overlaps_with_the_longest_names(boss, size, text_size):
    def check_after(*labels):
        for label in labels:
            boss.choose(label)
            look_closely(boss)

    career = boss.career
    for named in (*career.teams, *career.staff.values(), *career.teams[0].cars):
        named.name = f"{named.id} {type(named).__name__}".ljust(LIMITS.name, "W")
    boss.canvas.window.size = size
    pygame.event.pump()
    boss.shell.change(text_size=text_size)
    check_after("Enter round 1", "Send the entry", "Simulate the round", "Continue")
    team = boss.hub.team
    within = {
        "Garage": ["Order a new car", "Jordan 249"],
        "Staff": [boss.career.employed(0)[0].name, "Lend to another team"],
        "Market": [boss.career.market[0].name],
    }
    for page in boss.hub.pages:
        boss.turn_to(page)
        look_closely(boss)
        check_after(*within.get(page, []))
        boss.shell.uncover(boss.hub)
    boss.simulate_round()
    look_closely(boss)
    assert boss.where == "SeasonEndScreen"
    assert (boss.canvas.size, len(team.name)) == (size, LIMITS.name)
