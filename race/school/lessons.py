"""What each lesson asks, and where. In an instruction, {brake} stands for that control."""

import math
from dataclasses import dataclass
from string import Formatter

from race.examiner import Examiner
from race.school import examiners


@dataclass(frozen=True)
class Lesson:
    title: str
    instruction: str
    why: str
    moral: str
    """What the licence says of the lesson at the end."""
    examiner: type[Examiner]
    from_m: float
    to_m: float
    """It runs between these distances from the start line. There is clear road after `from_m`."""
    braking_help: bool = True
    most_mph: float = math.inf
    """Holding Push turns braking help off, so its lesson has a speed limit instead."""
    target_ahead_m: float = 0.0
    """An unarmed car starts this far up the road, if at all. Behind, it is there to be mined."""
    under_fire: bool = False
    """That car has a gun instead, and the pupil has none."""
    worn: bool = False
    """The car is low on fuel, and its tyres are nearly done."""

    @property
    def controls(self) -> list[str]:
        return [name for _, name, _, _ in Formatter().parse(self.instruction) if name]


LESSONS = (
    Lesson(
        "Steering",
        "Hold {throttle} and follow the line with {steer_left}{steer_right}",
        "This once, the car brakes for you.",
        "Follow the line.",
        examiners.Steering,
        from_m=550,
        to_m=1500,
    ),
    Lesson(
        "Braking",
        "Brake with {brake} when the line turns red",
        "Slow down on the straight, then turn in. Stay on the road.",
        "Brake on red, before you turn.",
        examiners.Braking,
        from_m=-300,
        to_m=520,
        braking_help=False,
    ),
    Lesson(
        "Push",
        "As you steer into the bend, hold {push} to slide",
        "It turns tighter, so steer less. Let go before the blue gauge behind the car runs out.",
        "Slide in, let go, drive out.",
        examiners.Pushing,
        from_m=1520,
        to_m=1900,
        most_mph=100,
    ),
    Lesson(
        "Guns",
        "Line up behind the car ahead, and hold {fire}",
        "The odds rise while you drive in its tracks. This once, the car keeps its distance.",
        "Line up, and fire on green.",
        examiners.Shooting,
        from_m=730,
        to_m=2900,
        target_ahead_m=45,
    ),
    Lesson(
        "Dodging",
        "When a red ring closes on you, swerve {steer_left}{steer_right}",
        "Flick out and back, or skid with Push in a corner. Weaving fools nobody.",
        "See red, then swerve.",
        examiners.Dodging,
        from_m=800,
        to_m=3600,
        target_ahead_m=-25,
        under_fire=True,
    ),
    Lesson(
        "Dropping",
        "Keep to the line, and tap {use} to drop mines",
        "A mine arms after a second. Drop it when the panel shows a car 1 to 2 seconds behind.",
        "Mine the line, just ahead of a chaser.",
        examiners.Dropping,
        from_m=800,
        to_m=2000,
        target_ahead_m=-45,
    ),
    Lesson(
        "The pits",
        "Press {pit} to call a pit stop",
        "You are low on fuel and your tyres are worn. Call before the pit entry.",
        "One press, and the crew does the rest.",
        examiners.Pitting,
        from_m=1520,
        to_m=2200,
        worn=True,
    ),
)
