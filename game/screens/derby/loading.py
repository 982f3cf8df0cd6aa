"""A derby read from a save or a replay, which may be a stranger's."""

from typing import get_args

from game.screens.derby.board import DerbyBoard
from game.screens.derby.play import DerbyScreen
from game.screens.tabletop.log import LogLine
from game.screens.tabletop.playback import TablePlayback
from game.screens.tabletop.replay_moves import ReplayMoves
from game.shell import Shell
from race.derby.race import DerbyRace
from race.derby.setup import DerbySetup
from race.replay import turns
from race.replay.reader import event_kinds
from race.saves.turns import SavedGame
from rules.derby import events
from rules.derby.state import Question, State
from rules.derby.wording import sentence
from rules.events import Event
from store.vetting import Sizes, blaming, require

KINDS = event_kinds(events)
MOST_DICE = 100
LAP_YARDS = (100, 5_000)


def fresh_race(file: turns.GameHeader) -> DerbyRace:
    setup = file.setup(DerbySetup)
    with blaming(file.file.path, "the set-up"):
        given = [seat.animal for seat in setup.seats]
        require(all(0 <= (each or 0) < len(setup.roster) for each in given), "an animal is missing")
        require(None not in given or len(given) <= len(setup.roster), "there are too few animals")
        lap_yards = file.course.road.length_m / setup.yard_m if setup.yard_m else 0
        require(LAP_YARDS[0] <= lap_yards <= LAP_YARDS[1], "the yard's length is missing or absurd")
        return DerbyRace(file.course, setup)


def resumed_derby(shell: Shell, saved: SavedGame) -> DerbyScreen:
    fresh, log = fresh_race(saved), saved.log(list[LogLine])
    state = saved.state(fresh.state, _sizes(fresh))
    with blaming(saved.file.path, "the state"):
        _check(state, fresh.state)
        _check_agenda(state)
    screen = DerbyScreen(shell, fresh.standing_at(state))
    screen.animations.lines += log
    return screen


def derby_playback(shell: Shell, replay: turns.TurnReplay) -> TablePlayback:
    fresh = fresh_race(replay)

    def is_sound(event: Event) -> bool:
        sentence(event, fresh.names)
        return event.time_s >= 0 and len(getattr(event, "dice", ())) < MOST_DICE

    moves = ReplayMoves(replay, fresh, KINDS, _sizes(fresh), _check, is_sound)
    return TablePlayback(shell, moves, DerbyBoard(shell, fresh))


def _sizes(race: DerbyRace) -> Sizes:
    return {"cars": len(race.setup.seats), "animals": len(race.setup.roster)}


def _check(state: State, fresh: State) -> None:
    racers = state.racers
    require([r.grid for r in racers] == [r.grid for r in fresh.racers], "the grid has changed")
    unpicked = [car for car, racer in enumerate(racers) if racer.animal is None]
    picks = [step.car for step in state.agenda[: len(unpicked)] if step.kind == "pick"]
    require(sorted(picks) == unpicked and bool(unpicked) != bool(state.turn), "the draft is amiss")
    finished = [car for car, racer in enumerate(racers) if racer.status == "finished"]
    require(sorted(state.finishers) == finished, "the finishers are amiss")
    require(all(racers[car].lap_turns for car in finished), "a finisher has run no lap")
    require(all(min(r.speed, r.points) >= 0 for r in racers), "a speed or a point is below 0")


def _check_agenda(state: State) -> None:
    if not state.agenda:
        return
    kinds, asked = [step.kind for step in state.agenda], state.agenda[0]
    require(asked.kind in get_args(Question) and kinds[-1] == "round", "nobody is to move")
    require(kinds.count("pick") == sum(r.animal is None for r in state.racers), "a pick is amiss")
    if asked.kind != "pick":
        own = asked.kind in ("pace", "aim", "after")
        require(state.now and (state.now.car == asked.car or not own), "it is nobody's turn")
    if {"pace", "aim", "meet", "pass", "defend"} & set(kinds):
        require(state.now and "after" in kinds, "the turn has no end")
