"""The order of a turn: initiative, movement, fire, charges and the end phase."""

from collections.abc import Sequence

from rules.deathrace import gunnery, rams
from rules.deathrace.events import Initiative, MatchOver, Mended, WreckCleared
from rules.deathrace.moves import Fire
from rules.deathrace.referee import Referee
from rules.deathrace.state import Ending, Motion, Pace, State, Vehicle
from rules.deathrace.tables import PLAY


def waiting(state: State, team: int) -> list[Vehicle]:
    """A team's vehicles that have yet to take their go in this phase."""
    left = [each for each in state.members(team) if not each.done]
    return [each for each in left if each.mobile] if state.phase == "move" else left


def order_of_play(initiative: Sequence[int], counts: Sequence[int]) -> list[int]:
    """Teams alternate; one with twice as many vehicles left as another moves two, and so on."""
    left, order = {team: counts[team] for team in initiative}, []
    while left := {team: count for team, count in left.items() if count}:
        fewest = min(left.values())
        for team, count in left.items():
            order += [team] * (count // fewest)
            left[team] -= count // fewest
    return order


def begin_turn(referee: Referee) -> None:
    state = referee.state
    state.turn += 1
    for vehicle in state.vehicles:
        _refresh(vehicle)
    rolls = _roll_initiative(referee, [t for t in range(len(state.teams)) if state.members(t)])
    state.initiative = list(rolls)
    referee.tell(Initiative, tuple(rolls), tuple(rolls.values()))
    state.phase = "move"
    _fill_queue(state)


def play_on(referee: Referee) -> None:
    """Play up to the next choice, through every phase in which nobody has one."""
    state = referee.state
    while not (state.ending or _won_at_once(referee)) and state.underway is None:
        while state.queue and not waiting(state, state.queue[0]):
            state.queue.pop(0)
        if state.queue:
            return
        if state.phase == "move":
            _begin_fire(referee)
        else:
            gunnery.resolve(referee)
            if not _won_at_once(referee):
                rams.resolve(referee)
                _end_turn(referee)


def _won_at_once(referee: Referee) -> bool:
    """End the match in mid-turn, if its rules say so and a team has the points."""
    state = referee.state
    if not state.rules.leeway and (verdict := _on_points(state)):
        state.underway = None
        _end_match(referee, *verdict)
    return state.ending is not None


def _end_match(referee: Referee, ending: Ending, winner: int | None) -> None:
    referee.state.ending, referee.state.winner = ending, winner
    referee.tell(MatchOver, ending, winner)


def _refresh(vehicle: Vehicle) -> None:
    vehicle.motion = Motion(vehicle.cell, vehicle.facing, heading=vehicle.facing)
    vehicle.pace = Pace.STILL
    vehicle.done = vehicle.boosted = vehicle.skidded = False
    vehicle.charging = vehicle.hurt_by = vehicle.meeting = None
    vehicle.stunned = vehicle.stun_turns > 0
    vehicle.stun_turns -= vehicle.stunned


def _roll_initiative(referee: Referee, teams: list[int]) -> dict[int, tuple[int, ...]]:
    """Lowest first. Teams that tie roll again for their places."""
    rolls = {team: referee.roll() for team in teams}
    order: dict[int, tuple[int, ...]] = {}
    for total in sorted(set(map(sum, rolls.values()))):
        tied = [team for team in teams if sum(rolls[team]) == total]
        order |= _roll_initiative(referee, tied) if len(tied) > 1 else {tied[0]: rolls[tied[0]]}
    return order


def _fill_queue(state: State) -> None:
    counts = [len(waiting(state, team)) for team in range(len(state.teams))]
    state.queue = order_of_play(state.initiative, counts)


def _begin_fire(referee: Referee) -> None:
    state = referee.state
    state.phase = "fire"
    for vehicle in state.vehicles:
        targets = state.enemies(vehicle.team)
        vehicle.done = not any(gunnery.volley(referee.track, state, vehicle, e) for e in targets)
        if vehicle.done and vehicle.alive:
            gunnery.declare(referee, Fire(vehicle.index))
    _fill_queue(state)


def _end_turn(referee: Referee) -> None:
    state = referee.state
    for vehicle in state.vehicles:
        if vehicle.destroyed_on == state.turn - PLAY.wreck_turns:
            vehicle.cleared = True
            referee.tell(WreckCleared, vehicle.index)
    if verdict := _verdict(state):
        _end_match(referee, *verdict)
        return
    for vehicle in state.vehicles:
        if state.mending(vehicle):
            vehicle.cruise_mp += 1
            referee.tell(Mended, vehicle.index, vehicle.cruise_mp)
    begin_turn(referee)


def _leader(state: State) -> int | None:
    points = [state.points(team) for team in range(len(state.teams))]
    return points.index(max(points)) if points.count(max(points)) == 1 else None


def _on_points(state: State) -> tuple[Ending, int] | None:
    leader = _leader(state)
    if leader is None or state.points(leader) < PLAY.winning_points:
        return None
    return "points", leader


def _verdict(state: State) -> tuple[Ending, int | None] | None:
    if won := _on_points(state):
        return won
    leader = _leader(state)
    standing = [team for team in range(len(state.teams)) if state.members(team)]
    if len(standing) == 1 < len(state.teams):
        return "last team", standing[0]
    if not any(each.mobile for each in state.vehicles):
        return "stalled", leader
    return ("turn limit", leader) if state.turn >= state.turn_limit else None
