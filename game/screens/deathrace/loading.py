"""A match read from a save or a replay, which may be a stranger's."""

from game.screens.deathrace.board import DeathRaceBoard
from game.screens.deathrace.play import DeathRaceScreen
from game.screens.tabletop.log import LogLine
from game.screens.tabletop.playback import TablePlayback
from game.screens.tabletop.replay_moves import ReplayMoves
from game.shell import Shell
from race.deathrace.hex_track import hex_track_of
from race.deathrace.match import DeathRaceMatch
from race.deathrace.setup import MAX_TEAMS, DeathRaceSetup
from race.replay import turns
from race.replay.reader import event_kinds
from race.saves.turns import SavedGame
from rules.deathrace import events as e
from rules.deathrace.state import State, Vehicle
from rules.deathrace.tables import PARTS, PLAY
from rules.deathrace.wording import CRITICALS, sentence
from rules.events import Event
from store.vetting import Sizes, blaming, require

KINDS = event_kinds(e)


def fresh_match(file: turns.GameHeader) -> DeathRaceMatch:
    setup = file.setup(DeathRaceSetup)
    with blaming(file.file.path, "the set-up"):
        require(1 <= len(setup.entrants) <= MAX_TEAMS, "there are too few teams or too many")
        return DeathRaceMatch(hex_track_of(file.course), setup)


def resumed_death_race(shell: Shell, saved: SavedGame) -> DeathRaceScreen:
    match, log = fresh_match(saved), saved.log(list[LogLine])
    state = saved.state(match.state, _sizes(match))
    with blaming(saved.file.path, "the state"):
        _check(state, match.state)
        require(state.ending or (state.queue and match.game.choosable(state)), "nobody is to move")
    match.state, match.events = state, []
    screen = DeathRaceScreen(shell, match)
    screen.animations.lines += log
    return screen


def death_race_playback(shell: Shell, replay: turns.TurnReplay) -> TablePlayback:
    fresh = fresh_match(replay)

    def is_sound(event: Event) -> bool:
        sentence(event, fresh.state)
        return not isinstance(event, e.ShotRoll) or event.rule in PARTS.weapons

    moves = ReplayMoves(replay, fresh, KINDS, _sizes(fresh), _check, is_sound)
    return TablePlayback(shell, moves, DeathRaceBoard(shell, fresh, replayed=True))


def _sizes(match: DeathRaceMatch) -> Sizes:
    state = match.state
    return {
        "cells": len(match.table.centres),
        "cars": len(state.vehicles),
        "teams": len(state.teams),
    }


def _check(state: State, fresh: State) -> None:
    teams = len(fresh.teams)
    require(state.teams == fresh.teams, "its teams are not those of the set-up")
    require(state.rules == fresh.rules, "its rules are not those of the set-up")
    require(len(state.lap_points) == len(state.kill_points) == teams, "a score is missing")
    for vehicle, new in zip(state.vehicles, fresh.vehicles, strict=True):
        require(_fits(vehicle, new), f"{new.name} is not as it was built")
    for aim in state.declared:
        require(aim.shot.weapon < len(state.vehicles[aim.vehicle].design.weapons), "no such weapon")


def _fits(vehicle: Vehicle, new: Vehicle) -> bool:
    return (
        (vehicle.index, vehicle.team, vehicle.design) == (new.index, new.team, new.design)
        and vehicle.armour.keys() == vehicle.structure.keys() == new.armour.keys()
        and vehicle.ammo.keys() == new.ammo.keys()
        and vehicle.cruise_mp <= new.cruise_mp
        and set(vehicle.criticals) <= set(CRITICALS)
        and set(vehicle.motive_hits) <= set(PLAY.modifiers.motive_driving)
        and {*vehicle.jammed, *vehicle.lost_weapons} <= set(range(len(new.design.weapons)))
    )
