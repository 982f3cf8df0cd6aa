"""The Death Race in the shape of `rules.turns.Game`, and the questions that a table asks of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rules.deathrace import gunnery, phases, rams, travel
from rules.deathrace.design import Team
from rules.deathrace.driving import MovePlan, Mover
from rules.deathrace.events import ChargeDeclared
from rules.deathrace.moves import Boost, Drive, Fire, IllegalMove, Move, Step
from rules.deathrace.odds import Odds
from rules.deathrace.paths import Reach
from rules.deathrace.rams import Charge
from rules.deathrace.referee import Referee
from rules.deathrace.state import AimedShot, MatchRules, Motion, State, Vehicle, fresh_vehicle
from rules.deathrace.track import Track
from rules.dice import Dice
from rules.events import Event
from rules.house import HouseRules
from rules.turns import Game

TURN_LIMIT = 80


@dataclass(frozen=True)
class DeathRace(Game[State, Move]):
    """A seat is a team. Only `apply` changes a state, and only it and `start` roll dice."""

    track: Track

    def start(
        self, teams: Sequence[Team], dice: Dice, rules: HouseRules, turn_limit: int = TURN_LIMIT
    ) -> tuple[State, list[Event]]:
        """The state at its first choice, and the events that led to it."""
        state = State(
            tuple(_numbered([team.name for team in teams])),
            self._line_up(teams),
            dice,
            turn_limit,
            lap_points=[0] * len(teams),
            kill_points=[0] * len(teams),
            rules=MatchRules(
                charges=rules.deathrace_charges,
                guns=rules.deathrace_guns,
                repairs=rules.deathrace_repairs,
                late_laps=rules.deathrace_late_laps,
                leeway=rules.deathrace_leeway,
            ),
        )
        referee = Referee(self.track, state)
        phases.begin_turn(referee)
        phases.play_on(referee)
        return state, referee.events

    def to_move(self, state: State) -> int | None:
        return None if state.ending else state.queue[0]

    def choosable(self, state: State) -> list[Vehicle]:
        """The vehicles of which the team to move must now pick one."""
        if state.underway is not None:
            return [state.vehicles[state.underway]]
        return [] if state.ending else phases.waiting(state, state.queue[0])

    def legal_moves(self, state: State) -> list[Move]:
        """The best path to each hex and facing, charges, boosts, and all guns on each target.

        `apply` also takes any other lawful path or division of fire.
        """
        options = self._drives if state.phase == "move" else self._volleys
        return [move for each in self.choosable(state) for move in options(state, each.index)]

    def apply(self, state: State, move: Move) -> list[Event]:
        """An `IllegalMove` leaves the state as it was."""
        if move.vehicle not in [each.index for each in self.choosable(state)]:
            raise IllegalMove("it is not this vehicle's go")
        if isinstance(move, Fire) != (state.phase == "fire"):
            raise IllegalMove(f"this is the {state.phase} phase")
        referee, vehicle = Referee(self.track, state), state.vehicles[move.vehicle]
        finished = True
        if isinstance(move, Fire):
            gunnery.declare(referee, move)
        elif isinstance(move, Drive):
            finished = self._drive(referee, move)
        elif self.boost_odds(state, move.vehicle):
            travel.boost(referee, vehicle)
            finished = False
        else:
            raise IllegalMove("it cannot use a supercharger now")
        vehicle.done = finished
        state.underway = None if finished else move.vehicle
        if finished:
            state.queue.pop(0)
        phases.play_on(referee)
        return referee.events

    def mover(self, state: State, vehicle: int, *, boosted: bool = False) -> Mover:
        """`boosted` asks what the vehicle could do after passing its supercharger roll."""
        moving = state.vehicles[vehicle]
        return Mover(
            self.track, replace(moving, boosted=True) if boosted else moving, state.vehicles
        )

    def reach(self, state: State, vehicle: int, after: Sequence[Step] = ()) -> Reach:
        """Keep it while the state stands: each path from it is then a look-up."""
        return Reach(self.mover(state, vehicle), after)

    def boost_odds(self, state: State, vehicle: int) -> Odds | None:
        """None if the vehicle cannot try its supercharger now."""
        moving = state.vehicles[vehicle]
        ready = moving.design.supercharger and state.phase == "move" and state.underway is None
        able = self.mover(state, vehicle).most_mp > moving.cruise_mp
        return travel.boost_odds(moving) if ready and able else None

    def charges(self, state: State, reach: Reach) -> list[tuple[MovePlan, Charge]]:
        """Every charge within reach, the most damaging first."""
        enemies = state.enemies(reach.mover.vehicle.team)
        cells = {each.cell for each in enemies if rams.is_open(state, each)}
        plans = [reach.mover.plan_of(way.legs) for way in reach.run_ups(cells)] if cells else []
        found = [(p, c) for p in plans if isinstance(c := rams.preview(state, p), Charge)]
        return sorted(found, key=lambda pair: -pair[0].chance * pair[1].expected_damage)

    def targets(
        self, state: State, vehicle: int, plan: MovePlan | None = None
    ) -> dict[int, list[AimedShot]]:
        """Each enemy in reach, with each weapon that bears; from a plan's end, if given."""
        attacker = state.vehicles[vehicle]
        if plan:
            attacker = replace(attacker, motion=plan.end, pace=plan.pace)
        return {
            enemy.index: aims
            for enemy in state.enemies(attacker.team)
            if (aims := gunnery.volley(self.track, state, attacker, enemy))
        }

    def _line_up(self, teams: Sequence[Team]) -> list[Vehicle]:
        """Teams take places in turn, and the order turns round with each rank."""
        entries = [(t, n, d) for t, team in enumerate(teams) for n, d in enumerate(team.vehicles)]
        if len(entries) > len(self.track.starts):
            raise ValueError(f"the grid has room for {len(self.track.starts)} vehicles")
        grid = sorted(entries, key=lambda entry: (entry[1], entry[0] * (-1) ** entry[1]))
        names = _numbered([design.name for _, _, design in entries])
        vehicles = []
        for index, entry in enumerate(entries):
            cell, facing = self.track.starts[grid.index(entry)]
            vehicle = fresh_vehicle(index, entry[0], names[index], entry[2], Motion(cell, facing))
            vehicle.checkpoints = self.track.zones[cell] - self.track.checkpoints
            vehicles.append(vehicle)
        return vehicles

    def _drive(self, referee: Referee, drive: Drive) -> bool:
        """False if the vehicle has more of its move to make."""
        mover = self.mover(referee.state, drive.vehicle)
        plan = mover.plan(drive.steps)
        if drive.charge is not None:
            charge = rams.preview(referee.state, plan)
            if isinstance(charge, str) or charge.target != drive.charge:
                raise IllegalMove(charge if isinstance(charge, str) else "the target is not there")
        outcome = travel.travel(referee, mover, plan)
        if outcome == "arrived" and drive.charge is not None:
            mover.vehicle.charging = drive.charge
            if referee.state.rules.charges:
                referee.state.vehicles[drive.charge].meeting = drive.vehicle
            referee.tell(ChargeDeclared, drive.vehicle, drive.charge)
        return outcome != "slipped"

    def _drives(self, state: State, vehicle: int) -> Iterator[Move]:
        reach = self.reach(state, vehicle)
        yield from (Drive(vehicle, way.steps) for way in reach.ways.values())
        yield from (plan.drive(charge.target) for plan, charge in self.charges(state, reach))
        if self.boost_odds(state, vehicle):
            yield Boost(vehicle)

    def _volleys(self, state: State, vehicle: int) -> Iterator[Move]:
        yield Fire(vehicle)
        for aims in self.targets(state, vehicle).values():
            yield Fire(vehicle, tuple(each.shot for each in aims))


def _numbered(names: Sequence[str]) -> list[str]:
    """The names, with a number after each name that occurs more than once."""
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(f"{name} {seen[name]}" if names.count(name) > 1 else name)
    return numbered
