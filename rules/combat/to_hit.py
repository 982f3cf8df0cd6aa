"""The roll to hit: its odds, and the modifiers that range, speed and the target give."""

from typing import NamedTuple

from rules.cars.armament import OUTSIDE
from rules.cars.design import Design
from rules.combat.aim import Aim
from rules.combat.arcs import ENDS, Bearing
from rules.combat.figures import TO_HIT
from rules.damage.condition import OPPOSITE, Condition, Face, Part
from rules.dice import chance_to_reach
from rules.handling.crash import CrashResult
from rules.tables import row_for
from rules.units import INCH_M

_ALWAYS_MISSES = 2


class Spot(NamedTuple):
    """Where a shot will land if it hits."""

    aim: Aim
    face: Face
    tyre: str | None
    modifiers: dict[str, int]
    pod: str | None = None
    """The mount of the pod or platform that it is aimed at."""


def lowest_hit(needs: int, modifier: int) -> int:
    """What the dice alone must show."""
    return max(needs - modifier, _ALWAYS_MISSES + 1)


def odds(needs: int, modifier: int) -> float:
    return chance_to_reach(lowest_hit(needs, modifier))


def hits(dice: tuple[int, ...], needs: int, modifier: int) -> bool:
    return sum(dice) > _ALWAYS_MISSES and sum(dice) + modifier >= needs


def effective_mph(lie: Bearing) -> float:
    if lie.face not in ENDS:
        abreast = lie.arc not in ENDS and not lie.opposed
        return abs(lie.target_mph - lie.firer_mph * abreast)
    in_file = lie.arc in ENDS and lie.arc != lie.face
    return abs(lie.target_mph - lie.firer_mph * in_file) / 2


def of_bearing(lie: Bearing) -> dict[str, int]:
    inches = lie.range_m / INCH_M
    return {
        "range": TO_HIT.point_blank if inches < 1 else -int(inches // TO_HIT.range_step_inches),
        "speed": row_for(effective_mph(lie), TO_HIT.speed, 0),
        "target stopped": TO_HIT.stopped * (lie.target_mph < TO_HIT.stopped_under_mph),
        "firer stopped": TO_HIT.stopped * (lie.firer_mph < TO_HIT.stopped_under_mph),
    }


def of_crash(outcome: CrashResult) -> int | None:
    """The modifier while a crash result plays out, or None if nobody can fire."""
    if outcome.then_table_1 or outcome.result not in ("skid", "fishtail"):
        return None
    rows = TO_HIT.skid if outcome.result == "skid" else TO_HIT.fishtail
    return next((each for most, each in rows if (outcome.inches or outcome.degrees) <= most), None)


def spot(design: Design, condition: Condition, lie: Bearing, aim: Aim) -> Spot:
    """A shot that cannot reach what it is aimed at goes for the body."""
    face, second = lie.face, lie.also_seen
    end_on = {"front or back": TO_HIT.end_on} if face in ENDS else {}
    if aim is Aim.TOP and (pod := _pod_in_sight(condition, face)):
        return Spot(aim, face, None, {"pod": TO_HIT.pod}, pod)
    if aim is Aim.TOP and ((design.f1_body and face != "back") or design.weapons_on("turret")):
        return Spot(aim, "top", None, end_on | {"top": TO_HIT.top})
    if aim is Aim.TYRES and (tyre := _weakest_tyre(design, condition, face)):
        tread = design.wheels.axles[condition.parts[tyre].place.split("-")[0]].tread_type
        size = TO_HIT.slick if tread.racing and not tread.compact else TO_HIT.tyre
        return Spot(aim, face, tyre, {"tyre": size})
    sloped = {"sloped armour": TO_HIT.sloped} if design.sloped else {}
    if second and _is_bare(design, condition, second) and not _is_bare(design, condition, face):
        end_on = {"front or back": TO_HIT.end_on} if second in ENDS else {}
        return Spot(Aim.BODY, second, None, end_on | sloped | {"glancing": TO_HIT.glancing})
    return Spot(Aim.BODY, face, None, end_on | sloped)


def _pod_in_sight(condition: Condition, face: Face) -> str | None:
    """From a side, the car hides the pod on its other side."""
    pods = (pod.id for pod in condition.of_kind("pod") if pod.left)
    return next((pod for pod in pods if OUTSIDE[pod] != OPPOSITE[face]), None)


def _weakest_tyre(design: Design, condition: Condition, face: str) -> str | None:
    """The weakest tyre that shows. Of two on a corner, one may hide the other."""
    tyres = [tyre for tyre in condition.of_kind("tyre") if face in tyre.place and tyre.left]
    shown: dict[str, Part] = {}
    for tyre in tyres if face != "back" else tyres[::-1]:
        abreast = design.wheels.axles[tyre.place.split("-")[0]].side_by_side
        shown.setdefault(tyre.place if (face in ENDS) != abreast else tyre.id, tyre)
    tyres = list(shown.values())[:: -1 if face in ENDS else 1]
    return min(tyres, key=lambda tyre: tyre.left - tyre.carry).id if tyres else None


def _is_bare(design: Design, condition: Condition, face: str) -> bool:
    if condition.works(f"armour.{face}"):
        return False
    return not design.inner_armour or not any(p.left for p in condition.of_kind("armour", face))
