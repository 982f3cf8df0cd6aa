"""A match with the outcome that the shared screens show."""

from game.screens.tabletop.interfaces import GameOutcome
from race.deathrace.results import TeamResult
from race.deathrace.turn_based import DeathRaceGame
from rules.deathrace.wording import sentence
from sprites.deathrace.vehicles import TEAM_COLOURS


class ShownDeathRace(DeathRaceGame):
    def outcome(self) -> GameOutcome:
        state = self.state
        verdict = sentence(self.match.events[-1], state) if self.match.events else None
        return GameOutcome(
            "A draw" if state.winner is None else f"Victory to {state.teams[state.winner]}",
            f"{self.head.title}, turn {state.turn}. {(verdict or '').partition(':')[0]}.",
            ("Played by", "Survivors", "Laps", "Kills", "Points"),
            [(TEAM_COLOURS[each.number - 1], each.driver, _row(each)) for each in self.results()],
        )


def _row(result: TeamResult) -> tuple[object, ...]:
    return (
        result.ai.label.capitalize() if result.ai else "Person",
        f"{result.survivors} of {len(result.vehicles)}",
        f"{result.laps}  (+{result.lap_points})",
        f"{result.kills}  (+{result.kill_points})",
        result.victory_points,
    )
