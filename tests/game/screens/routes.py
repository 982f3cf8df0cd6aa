"""The ways to every screen, as a person would be told them, and the monkey's surroundings."""

import shutil
from concurrent.futures import Future
from functools import cache

import numpy as np
import pygame

from game import seeds
from game.profile.settings import VERSION, RaceChoices, Settings
from maps.catalogue import load_course
from race.season import files
from rules.season.state import Options
from rules.season.years import new_career
from store.versioned import save
from tests.game.screens.career.career_player import TERN
from tests.game.screens.monkey import Monkey
from tests.game.screens.player import Player
from tests.maps.generated import shape, write_map

TEAM = "Career/Test/Buy the suggested"
TWO_TEAMS = f"{TEAM}/Office/Vesperine/:UP RETURN"
AI_TEAM = f"{TEAM}/Office/Hand it/:UP RETURN"
DERBY = "Tabletop/Animal derby/:DOWN LEFT LEFT LEFT LEFT LEFT DOWN DOWN DOWN DOWN RIGHT RIGHT/Roll"
JOIN = ":SPACE RETURN SPACE RETURN"
WEEKEND = "Grand Prix/Start weekend"
CHART = "Tabletop/Lap chart"
STINT = f"{CHART}/Start race/Take the wheel/Real time"
ROUTES = [
    "Race/Start race/:ESCAPE/Settings/Accessibility",
    "Race/Start race/:O",
    "Settings/Keys and buttons",
    "Settings/Keys for two",
    "Settings/Wheels",
    f"{CHART}/Start race/:ESCAPE",
    "Watch/AI race/Watch race/:L",
    "Watch/AI race/Watch race/:T",
    "Watch/AI race/Watch race/@ResultsScreen",
    "More races/Cup/Start cup/:RETURN",
    "More races/Cup/:DOWN LEFT/Choose tracks",
    "Race/Track",
    "Race/Rules",
    "More races/Time trial/Start time trial",
    "More races/Records",
    "More races/Surprise me",
    "More races/Split screen/Choose players",
    f"More races/Split screen Grand/Choose players/{JOIN}/@PaddockScreen",
    f"More races/Split screen/Choose players/{JOIN}/@SplitView",
    f"More races/Split screen cup/Start cup/{JOIN}/@ResultsScreen/:RETURN",
    f"More races/Split screen/Choose players/{JOIN}/@SplitView/~4/:ESCAPE/Switch to lap chart"
    "/Next driver/Take the wheel/Real time",
    "Race/Start race/:F5 ESCAPE/Leave race/:ESCAPE/More races/Saved races",
    "Driving school",
    "The Tour/:C",
    "The Tour/:RETURN",
    "Driving school/@GraduationScreen TAB",
    f"{WEEKEND}/Practise",
    f"{WEEKEND}/On to qualifying/Skip qualifying/Start race",
    "Career/Circuits",
    "Career/Name",
    f"{AI_TEAM}/Watch the race/Start race",
    f"{AI_TEAM}/Watch the race/Start race/@ResultsScreen",
    f"{TEAM}/Enter round/Send the entry",
    f"{TEAM}/Enter round",
    f"{TEAM}/Enter round/Send the entry/Simulate the round",
    f"{TEAM}/Enter round/Send the entry/Simulate the round/Continue",
    f"{TEAM}/Garage/TR48-1",
    f"{TEAM}/Garage/Order a new",
    f"{TEAM}/Garage/Order a new/Jordan/Change it",
    f"{TEAM}/Staff/:RETURN/Lend",
    f"{TEAM}/Enter round/Send the entry/Simulate the round/Continue/On to/Market/:RETURN",
    f"{TEAM}/Market/A new driver",
    f"{TEAM}/Market/Vesperine",
    f"{TEAM}/Office/Retire the team",
    f"{TEAM}/Office/Retire the team/:UP RETURN",
    f"{TWO_TEAMS}/Staff/:RETURN/Lend/Make the offer",
    f"{TWO_TEAMS}/Staff/:RETURN/Lend/Make the offer/:RETURN",
    "Garage/:RETURN RETURN RETURN",
    "Garage/:RETURN/Test drive/Drive",
    "Garage/:TAB RETURN",
    "Tabletop/Death Race",
    "+v1-deathrace.hairpin-save/:I",
    "+v1-deathrace.hairpin-save/:L",
    "+v1-deathrace.hairpin",
    "+v1-derby.hairpin-save/:ESCAPE",
    "+v1-derby.hairpin-save/:I",
    f"{DERBY}/@ResultsScreen H RETURN",
    STINT,
    f"{STINT}/~5/:ESCAPE/Switch to lap chart/:ESCAPE/What was driven",
    "Watch/AI race/Watch race/~4/:ESCAPE/Switch to lap chart/Watch in real time",
    f"{CHART}/Start race/To the end/~2/Sheet",
    f"{CHART}/Start race/To the end/~2/Results",
    "+v2-lapchart-fight.hairpin-save/Drive the fight",
    "+v2-lapchart.hairpin",
    "+v2.hairpin/:ESCAPE/Charts",
    "+v2.hairpin/:ESCAPE/Save a video/15 seconds",
    "+v2.hairpin/:ESCAPE",
    "+import-lap.kml/~0.1",
    "Race/Start race/~5/:ESCAPE/Leave race/:ESCAPE/Watch/Replays",
]


def monkey_in(home, monkeypatch, seed, route):
    """At the title screen of someone whose last race was a short one on a tiny circuit."""
    shutil.rmtree(home, ignore_errors=True)
    monkeypatch.setenv("HAIRPIN_HOME", str(home))
    seeds.SOURCE.seed(1)
    monkeypatch.setattr("webbrowser.open", lambda _: True)
    monkeypatch.setattr("concurrent.futures.ThreadPoolExecutor.submit", at_once)
    points = 85 * np.exp(2j * np.pi * np.arange(10) / 10)
    write_map(home / "maps" / "ring.tmx", shape("track", "polygon", points, road_width=24.0))
    save(home / "settings.json", Settings(choices=RaceChoices(map="ring", laps=1, cars=3)), VERSION)
    if route.startswith("Career/Test"):
        career = new_career(1, ["ring"], (TERN,), rounds=1, teams=2, options=Options(laps=1))
        files.save(files.slot_named("Test"), career)
    return Monkey(Player((800, 500)), seed)


def at_once(_, work, *args):
    """Threads would make a walk depend on the machine."""
    future = Future()
    future.set_result(work(*args))
    return future


def hasten(monkeypatch):
    """All is laid out as ever, but no track or picture is painted, and maps load once."""
    loaded = cache(load_course)
    for method in ("draw", "fill", "panel"):
        monkeypatch.setattr(f"sprites.canvas.Canvas.{method}", lambda *_, **__: None)
    for method in ("draw", "update", "prepare"):
        monkeypatch.setattr(f"sprites.view.RaceView.{method}", lambda *_, **__: True)
    for method in ("__init__", "update", "draw"):
        monkeypatch.setattr(f"game.screens.title.DemoRace.{method}", lambda *_: None)
    monkeypatch.setattr("game.ui.page.Page.picture", lambda *_, **__: None)
    monkeypatch.setattr("game.ui.cards.overview", lambda *_: pygame.Surface((1, 1)))
    monkeypatch.setattr("game.screens.tour.venues.overview", lambda *_: pygame.Surface((16, 9)))
    monkeypatch.setattr("gc.collect", lambda: 0)
    for loader in ("game.tracks.map_watcher", "race.season.venues"):
        monkeypatch.setattr(f"{loader}.load_course", loaded)
