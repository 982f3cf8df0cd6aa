"""One match: people's moves and the AI's go in, and events come out."""

from collections import Counter
from collections.abc import Iterable

from ai.deathrace.player import Advice, advise
from ai.levels import Level
from race.deathrace.hex_track import HexTrack
from race.deathrace.setup import DeathRaceSetup
from rules.deathrace.game import DeathRace
from rules.deathrace.legality import team_problems
from rules.deathrace.moves import Move
from rules.dice import Dice
from rules.events import Event
from store.errors import FileError


class DeathRaceMatch:
    """The same table, set-up and moves always give the same match, so `moves` is a save."""

    def __init__(self, table: HexTrack, setup: DeathRaceSetup, moves: Iterable[Move] = ()) -> None:
        """Raises `ValueError` for an illegal team or move."""
        teams = [entrant.team for entrant in setup.entrants]
        for team in teams:
            if found := team_problems(team):
                raise ValueError(f"{team.name} is illegal: {'; '.join(found)}")
        count, room = sum(len(team.vehicles) for team in teams), len(table.track.starts)
        if count > room:
            raise FileError(
                table.course.path, f"the grid has room for {room} vehicles, not {count}"
            )
        self.table, self.setup, self.game = table, setup, DeathRace(table.track)
        self.state, self.events = self.game.start(teams, Dice(setup.seed), setup.turn_limit)
        self.moves: list[Move] = []
        for move in moves:
            self.play(move)

    @property
    def over(self) -> bool:
        return self.state.ending is not None

    @property
    def seat(self) -> int | None:
        """The team that must choose now."""
        return self.game.to_move(self.state)

    @property
    def level(self) -> Level | None:
        """The level of the AI that must choose now; None for a person, or if the match is over."""
        return None if self.seat is None else self.setup.entrants[self.seat].level

    def play(self, move: Move) -> list[Event]:
        events = self.game.apply(self.state, move)
        self.moves.append(move)
        self.events += events
        return events

    def think(self, vehicle: int | None = None) -> Advice:
        """The AI's choice, or for a person a hint. It changes nothing, so a thread may run it."""
        return advise(self.game, self.state, self.level or Level.ACE, vehicle)

    def step(self) -> list[Event]:
        """Let the AI make its one choice. Nothing happens if a person is to choose."""
        return self.play(self.think().move) if self.level else []

    def run(self) -> None:
        """Until a person must choose, or the match is over."""
        while self.level:
            self.step()

    def counts(self) -> Counter[str]:
        return Counter(event.kind for event in self.events)
