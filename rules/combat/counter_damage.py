"""What a counter does to a car that it has hit."""

from collections.abc import Collection

from rules.combat.counters import TYPES, Counter
from rules.damage import dropped
from rules.damage.blow import Victim
from rules.damage.condition import CORNERS
from rules.damage.figures import Handful
from rules.damage.report import DamageReport, Hazard
from rules.phrases import Phrase, phrase


def harm(car: Victim, kind: Counter, per_die: int = 0) -> DamageReport:
    """Every tyre passes over it, or close by. `per_die` is what special rounds add."""
    figures, cause = TYPES[kind], _cause(kind)
    tyres = _with(figures.tyres, per_die)
    if not figures.faces:
        return dropped.spike(car, cause, tyres)
    faces = dict.fromkeys(figures.faces, _with(figures.body, per_die))
    report = dropped.set_off(car, cause, faces, tyres, CORNERS, figures.fire_modifier)
    if figures.hazard:
        report.hazards.append(Hazard(cause, figures.hazard))
    return report


def harm_bystander(car: Victim, kind: Counter, corners: Collection[str]) -> DamageReport:
    """Another car has set off a mine, close to these tyres."""
    return dropped.set_off(car, _cause(kind), {}, TYPES[kind].tyres, corners)


def _cause(kind: Counter) -> Phrase:
    return phrase("cause.dropped", kind.label.replace("-", " "))


def _with(handful: Handful, per_die: int) -> Handful:
    count, plus = handful
    return count, plus + count * per_die
