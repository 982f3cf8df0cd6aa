"""What a choice would lead to, in a few words each."""

from typing import NamedTuple

from game.screens.derby.cards import listed_terms
from game.screens.derby.planned_run import PlannedRun
from race.derby.race import DerbyRace
from rules.derby.collisions import result_odds, rock_modifiers
from rules.derby.figures import FIGURES, CollisionOutcome, describe
from rules.derby.moves import Act
from rules.derby.preview import SpeedOption
from rules.derby.speed import hitched_speed
from sprites.overlays.move_arrow import Label
from sprites.palette import AMBER, CYAN, GREEN, MUTED, RED, TEXT, Colour

CORNERS = {
    "clear": ("Next corner: room to spare", GREEN),
    "brake": ("Next corner: brake next turn", AMBER),
    "too fast": ("Too fast for the next corner", RED),
}
HARM: tuple[CollisionOutcome, ...] = ("thrown_off", "damaged", "out")


class ChoiceNote(NamedTuple):
    text: str
    colour: Colour = TEXT


CLOUD = ChoiceNote("Through a cloud: this move repeats", AMBER)


def pace_words(length: SpeedOption) -> str:
    if length.pace is None:
        return f"Run {length.yards}"
    verb = "Hold" if length.pace.by == 0 else "Accelerate" if length.pace.accelerate else "Brake"
    return f"{verb} {'at' if verb == 'Hold' else 'to'} {length.speed}"


def odds_colour(chance: float) -> Colour:
    return GREEN if chance > 0.75 else AMBER if chance > 0.25 else RED


def harm(odds: dict[CollisionOutcome, float]) -> str:
    slowed = odds.get("slowed", 0) + odds.get("winded", 0)
    chances = (slowed, *(odds.get(each, 0) for each in HARM))
    risks = zip(chances, ("slowed", "thrown off", "hurt", "out"), strict=True)
    return ", ".join(f"{chance:.0%} {word}" for chance, word in risks if chance) or "no harm"


def ending(plan: PlannedRun) -> ChoiceNote:
    """The one thing that matters most about a move."""
    forecast, path = plan.forecast, plan.forecast.path
    if forecast.finishes:
        return ChoiceNote("Over the finish line!", GREEN)
    if path.stop == "obstacle":
        return ChoiceNote("Hits an obstacle: stunned", RED)
    if path.stop:
        return ChoiceNote("Cuts the course: stopped", RED)
    if path.left_at is not None:
        return ChoiceNote("Off the track: speed 0", RED)
    if path.pit_at is not None:
        return ChoiceNote("Pit lane: points and repairs", CYAN)
    if path.end.station_m < path.start.station_m:
        return ChoiceNote("Wrong way", AMBER)
    if any(not duel.chance for duel in forecast.duels) and not plan.too_fast:
        return ChoiceNote("Stuck behind, if it defends", AMBER)
    if forecast.gassed and not plan.too_fast:
        return CLOUD
    if plan.corner:
        return ChoiceNote(*CORNERS[plan.corner.verdict])
    if path.end.zone == "off":
        return ChoiceNote(f"On the grass: limit {FIGURES.off_track_speed}", AMBER)
    if path.end.zone == "pit":
        return ChoiceNote(f"In the pit lane: limit {FIGURES.pit_speed}", CYAN)
    return ChoiceNote("First leg" if path.yards else "Stands still")


def move_notes(plan: PlannedRun) -> list[ChoiceNote]:
    forecast, length, names = plan.forecast, plan.length, plan.race.names
    notes = [ending(plan)]
    if len(length.speeds) > 1:
        notes.append(
            ChoiceNote(f"The dice may make it {min(length.speeds)} to {max(length.speeds)}", MUTED)
        )
    if plan.race.play.now.halved:
        notes.append(ChoiceNote(f"Half speed: it runs {length.yards}", AMBER))
    if forecast.gassed and CLOUD not in notes:
        notes.append(CLOUD)
    for duel in forecast.duels:
        notes.append(
            ChoiceNote(f"Pass {names[duel.other]}: {duel.chance:.0%}", odds_colour(duel.chance))
        )
        bites = plan.race.state.racers[duel.other].biting
        notes.append(ChoiceNote("It bites" if bites else listed_terms(duel.figures), MUTED))
    return notes


def move_labels(plan: PlannedRun) -> list[Label]:
    forecast, racers, end = plan.forecast, plan.race.state.racers, ending(plan)
    labels = [Label(forecast.path.end.point, pace_words(plan.length))]
    if end.colour not in (GREEN, TEXT):
        labels.append(Label(forecast.path.end.point, *end))
    for duel in forecast.duels:
        text = f"Pass {duel.chance:.0%}"
        labels.append(Label(racers[duel.other].spot.point, text, odds_colour(duel.chance)))
    return labels


def act_words(race: DerbyRace, act: Act) -> str:
    title = describe(act.action).title
    return title if act.target is None else f"{title}: {race.names[act.target]}"


def act_notes(race: DerbyRace, act: Act) -> list[ChoiceNote]:
    play, notes = race.play, [ChoiceNote(describe(act.action).about, CYAN)]
    match act:
        case Act("rock", int(target)):
            notes.append(ChoiceNote(f"The rock: {harm(result_odds(rock_modifiers(play, target)))}"))
        case Act("hitch", int(target)):
            notes.append(ChoiceNote(f"Your speed becomes {hitched_speed(play, target)}"))
    return notes
