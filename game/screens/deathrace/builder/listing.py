"""Death Race vehicles and teams, as the garage lists them."""

from game.profile.death_race_designs import DEATH_RACE, VehicleOrTeam
from game.screens.deathrace.builder.editor import DeathRaceEditor
from game.screens.deathrace.builder.panels import draw_design
from game.screens.garage.editor import DesignKind
from rules.deathrace.catalogue import shipped_teams, shipped_vehicles
from rules.deathrace.construction import battle_value, team_value
from rules.deathrace.design import Team
from rules.deathrace.legality import entry_problems


def _summary(design: VehicleOrTeam) -> str | None:
    if entry_problems(design):
        return None
    if isinstance(design, Team):
        return f"Team of {len(design.vehicles)}, BV {team_value(design)}"
    return f"{design.tons} t {design.motive}, BV {battle_value(design)}"


DEATH_RACE_KIND = DesignKind[VehicleOrTeam](
    DEATH_RACE,
    DeathRaceEditor,
    subtitle="Death Race teams and vehicles",
    stock=lambda: {"Stock teams": shipped_teams(), "Stock vehicles": shipped_vehicles()},
    stock_hint="Start one of your own from this. Or drop a MegaMek .blk file on the window.",
    summary=_summary,
    draw=lambda page, design, _: draw_design(page, design, design),
)
