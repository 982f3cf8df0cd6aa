"""The classification of a Death Race."""

from typing import Literal

from msgspec import Struct

from ai.levels import Level
from race.deathrace.setup import DeathRaceSetup
from rules.deathrace.state import State


class TeamResult(Struct, frozen=True):
    """One team. `number` is its seat, counted from 1."""

    position: int
    number: int
    driver: str
    """The team's name."""
    car: str
    ai: Level | None
    grid: int
    status: Literal["running", "finished", "destroyed"]
    laps: int
    victory_points: int
    lap_points: int
    kill_points: int
    kills: int
    vehicles: tuple[str, ...]
    survivors: int
    time: None = None
    best_lap: None = None
    pit_stops: None = None


def classify(setup: DeathRaceSetup, state: State) -> list[TeamResult]:
    """The teams at any moment: the winner, then by points, then by the furthest vehicle."""

    def rank(team: int) -> tuple[bool, int, int]:
        furthest = max(each.checkpoints for each in state.vehicles if each.team == team)
        return team != state.winner, -state.points(team), -furthest

    order = sorted(range(len(state.teams)), key=rank)
    return [_result(setup, state, team, position) for position, team in enumerate(order, 1)]


def _result(setup: DeathRaceSetup, state: State, team: int, position: int) -> TeamResult:
    entrant = setup.entrants[team]
    vehicles = [each for each in state.vehicles if each.team == team]
    survivors = len(state.members(team))
    return TeamResult(
        position=position,
        number=team + 1,
        driver=state.teams[team],
        car=entrant.team.name,
        ai=entrant.level,
        grid=team + 1,
        status="destroyed" if not survivors else "finished" if state.ending else "running",
        laps=sum(each.laps for each in vehicles),
        victory_points=state.points(team),
        lap_points=state.lap_points[team],
        kill_points=state.kill_points[team],
        kills=sum(each.kills for each in vehicles),
        vehicles=tuple(each.name for each in vehicles),
        survivors=survivors,
    )
