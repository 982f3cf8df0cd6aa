"""Words for what a round asks of a car, and for what would make one quicker."""

from maps.course import Course
from race.season.comparison import Want
from race.season.forecast import range_for
from race.season.terms import Terms
from sprites.wording import counted

KINDS = {
    "sprint": ("a sprint", "Short and easy on tyres, so pace is all."),
    "classic": ("a classic", "Too long for one set of tyres."),
    "economy": ("an economy run", "Easy on tyres, so a big tank can go through."),
    "abrasive": ("an abrasive race", "It eats tyres, and compact ones fastest."),
    "endurance": ("an endurance race", "Long and thirsty, so range saves stops."),
}
LACKS = {
    Want.TOP_SPEED: "less top speed",
    Want.ACCELERATION: "less acceleration",
    Want.BRAKING: "weaker brakes",
    Want.GRIP: "a lower handling class",
    Want.DEVELOPMENT: "less development",
    Want.RATING: "a lower rating",
    Want.TYRE_LIFE: "faster tyre wear",
    Want.RANGE: "less range",
}
_CURES = {
    Want.TOP_SPEED: "Top speed pays here: more power for the weight.",
    Want.ACCELERATION: "Acceleration pays here: more power for the weight.",
    Want.BRAKING: "Better brakes would pay here.",
    Want.GRIP: "Corners count here: a higher handling class would pay.",
    Want.DEVELOPMENT: "Development would gain most: it adds grip.",
    Want.RATING: "A car with a higher base rating would gain most.",
    Want.TYRE_LIFE: "Full-sized tyres would outlast these compact ones.",
    Want.RANGE: "A range of {miles} miles would save a stop.",
    Want.DRIVER: "A more skilled driver would gain most.",
    Want.ARMOUR: "It needs more armour, front and back.",
    Want.GUNS: "A gun at each end would answer rivals' fire.",
}


def cure(want: Want | None, range_miles: int | None) -> str:
    return _CURES[want].format(miles=range_miles) if want else ""


def length_of(terms: Terms) -> str:
    """Such as "A sprint of 6 laps"."""
    laps = counted(terms.laps, "lap")
    return f"{KINDS[terms.kind][0].capitalize()} of {laps}" if terms.kind else laps


def demands_of(course: Course, terms: Terms) -> str:
    if terms.capped:
        return "Fuel is limited, so a big tank is no help."
    fuel = f"It takes {range_for(course, terms, terms.laps)} miles of fuel."
    return f"{KINDS[terms.kind][1]} {fuel}" if terms.kind else fuel
