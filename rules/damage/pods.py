"""Throwing off rocket pods, to be rid of their drag."""

from msgspec.structs import replace

from rules.cars.armament import PODS
from rules.cars.design import Design
from rules.damage.condition import Condition, Part
from rules.damage.report import DamageReport, Shed
from rules.phrases import phrase


def ejectable(design: Design, condition: Condition) -> list[Part]:
    """A pod that has been shot to pieces drags as it did, and may still be thrown off."""
    pods = condition.of_kind("pod") if design.pod_ejectors else []
    return [pod for pod in pods if pod.id in PODS and not pod.off]


def eject(design: Design, condition: Condition) -> DamageReport:
    """Every pod goes at once, with any rockets in it, and lies on the road."""
    report = DamageReport(phrase("cause.ejection"))
    for pod in ejectable(design, condition):
        for part in (pod, *condition.mounted_on(pod.id)):
            part.left, part.carry = 0, 0.0
        pod.off = True
        report.shed.append(Shed("obstacle"))
        report.news.append(phrase("news.ejected", pod.name))
    return report


def refit_pods(condition: Condition) -> bool:
    """New pods and rockets take the place of any that were thrown off. True if there were some."""
    gone = {pod.id for pod in condition.of_kind("pod") if pod.off}
    for part in condition.parts.values() if gone else ():
        if part.id in gone or (part.kind == "weapon" and part.place in gone):
            part.left, part.off = part.full, False
    return bool(gone)


def without_ejected(design: Design, condition: Condition) -> Design:
    """The design as the air meets it now."""
    gone = {pod.id for pod in condition.of_kind("pod") if pod.off} if design.pod_ejectors else None
    if not gone:
        return design
    return replace(design, weapons=tuple(each for each in design.weapons if each.mount not in gone))
