"""A time trial's panel: the lap, and the live gap to the ghost."""

from dataclasses import dataclass

from race.frames.frame import Frame
from race.medals.targets import Medal
from race.replay.ghosts import Ghost
from sprites.hud.pen import Pen
from sprites.medals import METALS
from sprites.palette import GREEN, MUTED, RED, SLATE, TEXT
from sprites.wording import lap_time

CHASE_SIZE = (236, 112)
BAR_WIDTH = 208
FULL_BAR_S = 2.0


@dataclass(frozen=True)
class GhostGap:
    ghost: Ghost | None
    whose: str
    medal: Medal = Medal.NONE


def medal_gap(ghost: Ghost, medal: Medal) -> GhostGap:
    return GhostGap(
        ghost, "The ace" if medal is Medal.ACE else f"{medal.label.title()} ghost", medal
    )


def draw_chase(pen: Pen, frame: Frame, car: int, chase: GhostGap) -> None:
    pen.backing()
    width, ghost = CHASE_SIZE[0], chase.ghost
    pen.text("LAP", 36, 19, 12, MUTED, "center")
    pen.text(str(frame.lap[car]), 36, 43, 26, TEXT, "center", width=52)
    pen.box(70, 12, (1, 44), SLATE, 0)
    pen.box(14, 68, (BAR_WIDTH, 6), SLATE, 3)
    if ghost is None:
        pen.text("No ghost yet", 153, 35, 20, MUTED, "center", width=146)
        pen.text("Your best lap becomes one", width / 2, 93, 14, MUTED, "center", BAR_WIDTH)
        return
    gap_s = (
        round(ghost.gap_of(frame, car), 2) if min(frame.time_s, frame.distance_m[car]) > 0 else 0.0
    )
    colour = TEXT if gap_s == 0 else RED if gap_s > 0 else GREEN
    pen.text(f"{gap_s:+.2f}", width - 14, 35, 36, colour, "midright", width=146)
    length = max(min(abs(gap_s) / FULL_BAR_S, 1) * BAR_WIDTH / 2, 6)
    pen.box(width / 2 - (length if gap_s > 0 else 0), 68, (length, 6), colour, 3)
    pen.box(width / 2 - 1, 64, (2, 14), TEXT, 0)
    pen.text(chase.whose, 14, 93, 14, METALS[chase.medal], width=120)
    pen.text(lap_time(ghost.seconds), width - 14, 93, 16, TEXT, "midright", width=84)
