"""What the Tour says of each kind of event, of a score, and of what a medal needs."""

from race.medals.targets import Medal
from race.tour.catalogue import Tier, Unlock
from race.tour.event import TourEvent
from race.tour.judges import CAR_AHEAD_S, WARNING_S
from race.tour.kinds import KNOCKOUT, EventKind, Measure
from sprites.wording import counted, lap_time, ordinal

KINDS = {
    EventKind.RACE: "Race",
    EventKind.TIME_TRIAL: "Time trial",
    EventKind.ELIMINATION: "Elimination",
    EventKind.OVERTAKING: "Overtaking",
    EventKind.DRIFT: "Drift",
    EventKind.SURVIVAL: "Survival",
    EventKind.DUEL: "Duel",
    EventKind.PIT: "Pit challenge",
    EventKind.WEATHER: "Weather",
    EventKind.PUZZLE: "Puzzle",
}
SLOWED = "Slowed: bronze at best"


def how_it_works(event: TourEvent, laps: int) -> str:
    distance, cars = counted(laps, "lap"), len(event.field_of_rivals) + 1
    field = f"from {ordinal(event.player + 1)} of {cars}" if event.rivals else "alone"
    race, seconds = f"{distance}, {field}", f"{event.seconds or 0:g} s"
    passing = f" A car still ahead adds {CAR_AHEAD_S:g} s." * bool(event.rivals)
    knockout = " A knockout is gold." * event.armed
    return {
        EventKind.RACE: f"{race}.",
        EventKind.TIME_TRIAL: f"{distance} from a flying start. The best one counts.",
        EventKind.ELIMINATION: f"{cars} cars. Every {seconds}, the last is out.",
        EventKind.OVERTAKING: f"{seconds}. Each car behind you at the end counts.",
        EventKind.DRIFT: f"{distance}. Slide through bends; a knock loses the chain.",
        EventKind.SURVIVAL: f"A wreck ends it, and so do {WARNING_S:g} s in last place.",
        EventKind.DUEL: f"{distance}, one against one.{knockout}",
        EventKind.PIT: f"{race}, with {counted(event.stops or 1, 'stop')} for tyres or fuel.",
        EventKind.WEATHER: f"{race}. Weather: {event.weather.replace('-', ' ')}.",
        EventKind.PUZZLE: f"{event.length_m or 0:g} m by orders, a second at a time.{passing}",
    }[event.kind]


def score_of(measure: Measure, score: float) -> str:
    match measure:
        case Measure.PLACE:
            return ordinal(int(score))
        case Measure.LAP | Measure.TIME:
            return lap_time(score)
        case Measure.CARS:
            return counted(score, "car")
        case Measure.POINTS:
            return f"{score:,.0f} points"
        case Measure.LASTED:
            return f"{score:.1f} s"
    if score >= KNOCKOUT:
        return "Knockout"
    return f"{'Won' if score >= 0 else 'Lost'} by {abs(score):.3f} s"


def needs(measure: Measure, target: float) -> str:
    match measure:
        case Measure.PLACE:
            return "Win" if target == 1 else f"{ordinal(int(target))} or better"
        case Measure.LAP:
            return f"A lap of {lap_time(target)}"
        case Measure.TIME:
            return f"Finish in {lap_time(target)}"
        case Measure.CARS:
            return f"Pass {counted(target, 'car')}"
        case Measure.POINTS:
            return score_of(measure, target)
        case Measure.LASTED:
            return f"Survive {target:g} s"
    if target >= KNOCKOUT:
        return "A knockout"
    if target < 0:
        return f"Lose by under {-target:g} s"
    return f"Win by {target:g} s" if target else "Win"


def shortfall(measure: Measure, score: float, target: float, medal: Medal) -> str:
    """By how much a score missed a medal."""
    if target >= KNOCKOUT and measure is Measure.MARGIN:
        return f"{medal.label.title()} needs a knockout"
    by = abs(target - score)
    amount = {
        Measure.PLACE: counted(by, "place"),
        Measure.CARS: counted(by, "car"),
        Measure.POINTS: score_of(Measure.POINTS, by),
    }.get(measure, f"{by:.3f} s")
    return f"{amount} short of {medal.label}"


def unlock_name(unlock: Unlock) -> str:
    if isinstance(unlock, Tier):
        return f"The {unlock.title} tier"
    return f"{unlock.name}'s colours" if unlock.event else f"The {unlock.name} livery"
