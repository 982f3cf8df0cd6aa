"""Each year's regulations. They slow some kinds of car and ban none, so no team is stranded."""

from random import Random

from rules.cars.design import Design
from rules.cars.parts import PARTS
from rules.phrases import LIST, Phrase, phrase
from rules.season.figures import FIGURES
from rules.season.state import OPEN, Career, Regulations

TABLE = FIGURES.regulations
BALLAST_CLAUSES = {
    "least_weight": "regulation.least_weight",
    "six_wheels": "regulation.six_wheels",
    "extra_light": "regulation.extra_light",
}


def announce(career: Career) -> None:
    """Call it as a year begins. Those that were announced come in, and next year's are drawn."""
    known = career.regulations or (OPEN,)
    rng = Random(f"{career.dice.seed}/regulations/{career.year}")
    recent, now = [each.most_cid for each in known], known[-1]
    most_cid = rng.choice([cid for cid in (None, *TABLE.most_cid) if cid not in recent])
    ballast = rng.choice([kind for kind in TABLE.ballast_lb if kind != now.ballast])
    coming = Regulations(most_cid, ballast, TABLE.ballast_lb[ballast])
    career.regulations = now, coming
    career.tell("team", None, phrase("career.regulations", career.year + 1, summary(coming)))


def power_share(design: Design, regulations: Regulations) -> float:
    """The share of its power that the restrictor leaves an engine."""
    most = regulations.most_cid
    if most is None or (design.engine.cid or 0) <= most:
        return 1.0
    return PARTS.engines[most].power / design.engine.size.power


def ballast_lb(design: Design, weight_lb: int, regulations: Regulations) -> int:
    match regulations.ballast:
        case "least_weight":
            return max(regulations.ballast_lb - weight_lb, 0)
        case "six_wheels":
            return regulations.ballast_lb * (design.wheels.count > 4)
        case "extra_light":
            return regulations.ballast_lb * (design.engine.build == "extra-light")
    return 0


def clauses(regulations: Regulations) -> list[Phrase]:
    """The rule for engines, then any for ballast."""
    most, ballast = regulations.most_cid, regulations.ballast
    engines = phrase("regulation.any_engine")
    if most:
        engines = phrase("regulation.restrictor", most)
    if ballast is None:
        return [engines]
    return [engines, phrase(BALLAST_CLAUSES[ballast], regulations.ballast_lb)]


def summary(regulations: Regulations) -> Phrase:
    return phrase(LIST, *(clause.brief for clause in clauses(regulations)))
