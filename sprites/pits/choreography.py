"""Where each mechanic stands at each moment of a stop.

Places are metres from the middle of the box: real ahead, and imaginary towards the garage.
"""

import cmath
import math
from typing import NamedTuple

from race.frames.frame import Job
from sprites.pits.people import Tool

FRONT_AXLE_M, BACK_AXLE_M = 1.3, -1.4
WAITING_ROW_M = 2.7
RIG = -0.1 + 3.9j
"""Where the fuel hose comes from."""
STEP_BACK_M = 0.4
GUNS_RUN = ((0.08, 0.24), (0.62, 0.8))
"""The shares of a stop in which the wheel guns run: nuts off, and nuts on."""
WHEELS_ON = (0.3, 0.6)
IN_BY, CLEAR_FROM = 0.08, 0.86
GANGS = {Tool.GUN: Job.WHEELS, Tool.WHEEL: Job.WHEELS, Tool.NOZZLE: Job.FUEL}


class CrewPose(NamedTuple):
    at: complex
    facing: float
    tool: Tool


class Post(NamedTuple):
    """One job: where its mechanic waits, stands as the car arrives, works, and lets it go."""

    tool: Tool
    waits: complex
    ready: complex
    works: complex
    clear: complex
    faces: complex


def _corner(along_m: float, side: int, place: float) -> tuple[Post, Post]:
    """The one with the gun, and the one with the new wheel."""
    hub, out, end = complex(along_m, side), side * 1j, math.copysign(1, along_m)
    gun, carrier = hub + 1.0 * out, hub + 0.75 * out + 0.95 * end
    back, row = STEP_BACK_M * out, WAITING_ROW_M * 1j
    return (
        Post(Tool.GUN, place + row, gun + back, gun, gun + back, hub),
        Post(Tool.WHEEL, place + end + row, carrier + back, carrier, carrier + back, hub),
    )


POSTS = (
    *_corner(FRONT_AXLE_M, 1, 1.0),
    *_corner(BACK_AXLE_M, 1, -1.2),
    *_corner(FRONT_AXLE_M, -1, 3.0),
    *_corner(BACK_AXLE_M, -1, -3.2),
    Post(Tool.JACK, 3.5 + 3.6j, 3.9, 3.4, 3.9 + 2.2j, 2.0),
    Post(Tool.JACK, -3.7 + 3.6j, -3.9 + 2.2j, -3.4, -3.9 + 0.9j, -2.0),
    Post(Tool.NOZZLE, -0.1 + WAITING_ROW_M * 1j, -0.1 + 2.7j, -0.1 + 1.8j, -0.1 + 2.8j, -0.3),
    Post(Tool.STOP_BOARD, 1.5 + 3.6j, 4.9 + 1.3j, 4.7 + 1.2j, 4.9 + 2.4j, 4.2 - 0.4j),
)
WAITING = tuple(CrewPose(post.waits, -math.pi / 2, Tool.NONE) for post in POSTS)


def stances(out: float, work: float, job: int) -> list[CrewPose]:
    """`out` is 0 in the garage and 1 in the box. `work` is 0 before the stop and 1 after it.

    A gang with no part in the `Job` stands by.
    """
    idle = {tool for tool, gang in GANGS.items() if not job & gang}
    return [
        _stance(post, _eased(out * 1.4 - 0.4 * turn / len(POSTS)), work * (post.tool not in idle))
        for turn, post in enumerate(POSTS)
    ]


def guns_run(work: float, job: int) -> bool:
    return bool(job & Job.WHEELS) and any(start <= work < end for start, end in GUNS_RUN)


def _stance(post: Post, out: float, work: float) -> CrewPose:
    arrived = WHEELS_ON if post.tool is Tool.WHEEL else (0, IN_BY)
    at = post.ready + (post.works - post.ready) * _between(work, arrived[0], sum(arrived) / 2)
    at += (post.clear - post.works) * _between(work, CLEAR_FROM, 1)
    if post.tool is Tool.GUN:
        at += (post.ready - post.works) * math.sin(math.pi * _between(work, *WHEELS_ON))
    tool = post.tool
    if tool is Tool.WHEEL and work > sum(WHEELS_ON) / 2 + IN_BY:
        tool = Tool.NONE
    elif tool is Tool.STOP_BOARD and work > CLEAR_FROM:
        tool = Tool.GO_BOARD
    turn = math.remainder(cmath.phase(post.faces - at) + math.pi / 2, math.tau)
    return CrewPose(post.waits + (at - post.waits) * out, turn * out - math.pi / 2, tool)


def _between(work: float, start: float, end: float) -> float:
    return _eased((work - start) / (end - start))


def _eased(share: float) -> float:
    share = min(max(share, 0.0), 1.0)
    return share * share * (3 - 2 * share)
