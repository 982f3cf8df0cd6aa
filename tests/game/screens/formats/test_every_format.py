"""Every format, by one, two and four people: begun from the menus, saved, resumed and finished."""

from pathlib import Path
from typing import NamedTuple

import pygame
import pytest

from game.profile.saves import saves
from game.profile.settings import VERSION, BrakingHelpSetting, RaceChoices, Settings
from game.screens.race.screen import RaceScreen
from race.cup import CUPS, Cup
from race.match import formats
from race.match.formats import Format
from race.season import files
from race.weekend.length import RaceLength
from rules.lapchart.fights import Answer
from rules.season.moves import Founder
from rules.season.state import Options
from rules.season.years import new_career
from store.folders import user_folder
from store.versioned import save
from tests.game.events import axis
from tests.game.screens.garage.workshop_steps import turn_to, work_on
from tests.game.screens.player import Player, name_of, steering
from tests.game.screens.routes import hasten
from tests.rules.season.careers import enter_all


class Case(NamedTuple):
    alone: str
    shared: str | None
    """Each is the ids of the rows to choose, and the few other steps that `follow` knows."""
    format: type
    afterwards: str = ""
    """What leads from Continue back to the race."""


GRAND_PRIX = "to_qualifying qualify start"
EVENT = """version = 1
title = "Once round"
kind = "race"
map = "ring"
medals = { bronze = 90, silver = 60, gold = 30 }
"""
CASES = {
    "quick race": Case("quick_race start", "split_screen start join", formats.QuickRace),
    "time trial": Case("time_trial start", None, formats.TimeTrial),
    "cup": Case("cup start start", "shared_cup start join start", formats.CupRace),
    "cup by chart": Case("cup start chart", "shared_cup start join chart", formats.CupRace),
    "weekend": Case(
        f"grand_prix start {GRAND_PRIX}",
        f"shared_grand_prix start join {GRAND_PRIX}",
        formats.GrandPrix,
    ),
    "career round": Case(
        "continue grid start", "continue grid start join", formats.GrandPrix, "resume"
    ),
    "chart stint": Case(
        "tabletop lap_chart start wheel real_time",
        "tabletop lap_chart people start wheel real_time join",
        formats.ChartStint,
    ),
    "lesson": Case("school ready", None, formats.SchoolLesson),
    "tour event": Case("event", None, formats.TourRace),
    "test drive": Case("workshop drive", None, formats.TestDrive),
}


@pytest.fixture(autouse=True)
def one_lap_of_a_ring(home, write_ring, monkeypatch):
    hasten(monkeypatch)
    monkeypatch.setitem(CUPS, "club", Cup("Club Cup", "Once round.", ("ring",)))
    monkeypatch.setattr(formats, "TEST_DRIVE_LAPS", 1)
    monkeypatch.setattr(RaceLength, "laps", lambda *_: 1)
    ring = Path(write_ring(radius_m=60))
    laps = '<properties><property name="laps" value="1"/>'
    ring.write_text(ring.read_text().replace("<properties>", laps, 1))
    choices = RaceChoices(map="ring", laps=1, cars=4, weapons=False)
    settings = Settings(choices=choices, braking_help=BrakingHelpSetting.NEVER)
    save(home / "settings.json", settings, VERSION)


def found_a_career(people):
    options = Options(laps=1, weapons=False)
    founders = [Founder("rich")] * people
    career = new_career(1, ["ring"], founders, rounds=1, teams=max(people, 2), options=options)
    enter_all(career)
    files.save(files.slot_named("Test"), career)


def follow(player, route, people):
    for step in route.split():
        if step == "join":
            join(player, people)
        elif step == "ready":
            player.wait(0.6)
            player.buttons("A")
        elif step == "event":
            (path := user_folder() / "ring.toml").write_text(EVENT)
            player.send(pygame.Event(pygame.DROPFILE, file=str(path)))
            player.pick("ring")
        elif step == "workshop":
            work_on(player, "Ferrari F355")
            turn_to(player, "Test drive")
        elif step == "qualify":
            for pad in range(people):
                player.pick("qualify")
                drive_until(player, lambda match: match.frame().lap[0] > 1, pad)
                player.keys("ESCAPE")
                player.pick("end")
        else:
            player.pick(*[step] * (people - 1 if step == "people" else 1))


def join(player, people):
    for pad in [*range(people)] * 2:
        player.buttons("A", pad)
    player.wait(1.3)


def drive_until(player, done, first_pad=0):
    """Each person steers along the road with a pad of their own."""
    screen = player.screen
    for _ in range(600):
        if done(screen.match):
            return
        seats = list(enumerate(screen.match.people, first_pad))
        events = [steering(screen, seat, pad) for pad, seat in seats]
        events += [axis(pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 0.6, pad) for pad, _ in seats]
        player.app.advance(events, 0.1)
    raise AssertionError("they never got there")


def chart_to_the_end(player):
    played = player.screen.session
    for car in played.chart.people:
        played.chart.choices(car).standing = Answer.YIELD
    player.pick("to_the_end")
    while played.autoplay:
        player.wait(0.1)
    player.pick("results")


def test_no_format_is_missing_from_the_table():
    in_a_weekend = {formats.SessionRun}
    assert {case.format for case in CASES.values()} | in_a_weekend == {*Format.__subclasses__()}


@pytest.mark.parametrize(
    ("name", "people"),
    [(name, n) for name, case in CASES.items() for n in ((1, 2, 4) if case.shared else (1,))],
)
def test_it_is_played_saved_resumed_and_played_to_its_end(name, people):
    case = CASES[name]
    if name == "career round":
        found_a_career(people)
    player = Player()
    follow(player, case.shared if people > 1 else case.alone, people)
    first, driven = player.screen, isinstance(player.screen, RaceScreen)
    assert type(first.host.format if driven else first.session.host.format) is case.format
    if driven:
        assert name_of(first) == ("SplitView" if people > 1 else "DrivingView")
        drive_until(player, lambda match: match.time_s > 2)
    player.keys("F5")
    if driven and not first.match.policy.saves:  # It is too short to keep.
        drive_until(player, lambda match: player.screen is not first)
        assert not saves() and (name != "lesson" or first.host.verdict.passed)
        return
    player.shell.quit()

    later = Player()
    follow(later, f"continue {case.afterwards} {'join' * (driven and people > 1)}", people)
    if not driven:
        assert later.screen.chart.setup == first.chart.setup
        chart_to_the_end(later)
    else:
        resumed = later.screen
        assert resumed.match.race.snapshot() == first.match.race.snapshot()
        assert len(resumed.match.people) == resumed.race.wheels == people
        if name == "time trial":
            drive_until(later, lambda match: match.frame().lap[0] > 2)
            assert resumed.match.format == formats.TimeTrial() and later.shell.records.value.laps
            return
        drive_until(later, lambda match: match.settled)
        later.wait(1.6)
        later.see_results()
    rows = later.screen.report.table.rows
    assert sum(row.own for row in rows) == people
    assert all(row.cells[-2].text != "Retired" for row in rows)
    if case.format is formats.CupRace:
        later.pick("continue")
        assert later.screen.report.subheading == "Final standings"
    if name == "career round":
        later.pick("continue")
        later.wait(0.2)
        assert len(files.load(files.last_played().slot).career.results) == 1
