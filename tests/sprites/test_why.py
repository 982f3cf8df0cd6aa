import subprocess
import sys

import pytest

from rules.events import Contact, ControlRoll, Crash, Hit, Lap, PartLost, Retirement, Shot
from rules.phrases import phrase
from sprites.why import account, incidents

NAMES = ["Wren", "Pike", "Rook"]
TO_HIT = {"range": -2, "computer": 1, "skill": 0}
SHOT = Shot(
    5.0, 0, "to hit", (4, 5), TO_HIT, "hit", 1, "machine-gun", "gun", "front", "tyres", 7, 0.42
)
STEPS = (("back armour", 4), ("survival cell", 0), ("driver", 1))
THROW = phrase("roll.weapon", "machine gun"), (6,), {}, phrase("result.damage", 6)
NEWS = (phrase("news.wounded", "driver"),)
HIT = Hit(5.0, 1, *THROW, "gunfire", "back", 6, STEPS, 0, NEWS, "machine-gun")
CONTROL = ControlRoll(6.0, 1, "control table", (2,), {"class": 5, "hazard": -6}, "lost", 134, -1, 4)


@pytest.mark.parametrize(
    ("event", "phrases"),
    [
        (
            SHOT,
            [
                "Wren fired at Pike (tyres) and hit",
                "7 or more",
                "42%",
                "Rolled 4 + 5\n-2 range\n+1 computer\nTotal 8",
            ],
        ),
        (
            HIT,
            [
                "Pike took 6",
                "back armour 4, then survival cell halves it, then driver 1.",
                "Driver wounded.",
            ],
        ),
        (
            CONTROL,
            [
                "Pike lost control",
                "needs 4 or more",
                "+5 class\n-6 hazard\nHandling status -1",
                "Rolled 2.",
            ],
        ),
        (Crash(6.0, 1, "crash table 2", (3, 4), {"speed": 4}, "spin"), ["a spin", "Total 11"]),
        (
            Contact(7.0, 2, "left", 1400, 31.6, 0, 0, material="tyres"),
            ["Rook hit a tyre wall", "32 mph"],
        ),
        (Contact(7.0, 2, "left", 1400, 9, 0, 0, 0, "back", 2100), ["Wren: back, 2,100 lb"]),
        (
            Retirement(8.0, 1, "destroyed", phrase("out.tank_destroyed"), by=0),
            ["The fuel tank was destroyed.", "by Wren"],
        ),
    ],
    ids=lambda value: getattr(value, "kind", ""),
)
def test_an_account_has_the_rule_the_dice_the_modifiers_and_the_result(event, phrases):
    told = account(event, NAMES)
    words = "\n".join((told.headline, *told.details))
    assert [each for each in phrases if each not in words] == []


def test_one_moments_events_are_grouped_by_the_cars_in_them():
    lost, elsewhere = PartLost(5.0, 1, "spoiler"), PartLost(5.0, 2, "airdam")
    found = incidents([SHOT, elsewhere, HIT, Lap(5.0, 0, 1, 30, None), lost, CONTROL])
    assert [each.events for each in found] == [[SHOT, HIT, lost], [elsewhere], [CONTROL]]
    assert found[0].cars == {0, 1}


def test_the_words_need_no_pygame():
    check = "import sys, sprites.why; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
