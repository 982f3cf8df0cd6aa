"""One match: people's moves and the AI's go in, and events come out."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

import msgspec

from ai.deathrace.player import advise
from ai.levels import Level
from race.deathrace.hex_track import HexTrack
from race.deathrace.results import TeamResult, classify
from race.deathrace.setup import DeathRaceSetup
from race.turn_based import TabletopMatch
from rules.deathrace.game import DeathRace
from rules.deathrace.legality import team_problems
from rules.deathrace.moves import Move
from rules.deathrace.state import State
from rules.deathrace.track import Track
from rules.dice import Dice
from store.errors import FileError


class DeathRaceMatch(TabletopMatch):
    name = "Death Race"
    game: DeathRace
    setup: DeathRaceSetup
    state: State

    def __init__(self, table: HexTrack, setup: DeathRaceSetup) -> None:
        """Raises `ValueError` for an illegal team."""
        super().__init__("deathrace", table.course, setup, laps=None)
        teams = [entrant.team for entrant in setup.entrants]
        for team in teams:
            if found := team_problems(team):
                raise ValueError(f"{team.name} is illegal: {'; '.join(found)}")
        count, room = sum(len(team.vehicles) for team in teams), len(table.track.starts)
        if count > room:
            raise FileError(self.course.path, f"the grid has room for {room} vehicles, not {count}")
        rules, dice = setup.rules, Dice(setup.seed)
        self.table = table
        self.game = DeathRace(table.track if rules.deathrace_leeway else _deepened(table.track))
        self.state, self.events = self.game.start(teams, dice, rules, setup.turn_limit)
        self.levels, self.moves = [entrant.level for entrant in setup.entrants], []

    def think(self) -> Move:
        return advise(self.game, self.state, self.level or Level.ACE).move

    def results(self) -> list[TeamResult]:
        return classify(self.setup, self.state)

    def summary(self) -> dict[str, Any]:
        state, results = self.state, msgspec.to_builtins(self.results())
        winner = None if state.winner is None else state.teams[state.winner]
        return self._summary(ending=state.ending, winner=winner, results=results)


@lru_cache(maxsize=8)
def _deepened(track: Track) -> Track:
    """Always the same copy, since what the AI has worked out about a track is kept by identity."""
    return replace(track, deep_water=True)
