"""How an AI driver spoils a shot: a flick out and back on a straight, and a skid in a corner."""

import numpy as np
from numpy import minimum, where

from ai.steering import Steering
from rules.arrays import Flags, Floats

FLICKS_S = (0.45, 0.65, 0.85)
"""After seeing an aim, a driver steers out from the first time, and back from the second."""
SKIDS_S = (0.75, 1.35)
"""In a corner, the driver holds Push between these times."""
CORNER_LOCK = 0.45
"""A lane that needs more steering than this leaves too little grip for a flick."""
ROOM_MPS, AMPLE_MPS = 3.0, 9.0
"""The room that a flick needs, and that beyond which more is no better."""
KEEPS_SIDE = 3.0
"""A flick keeps its side: the speed already gained that way counts this many times over."""
LEAST_GAUGE = 0.3


def evade(steering: Steering, warned_s: Floats, gauge: Floats) -> tuple[Steering, Flags]:
    """The steering with any flicks in it, and who holds Push."""
    bend, short_mps, left_mps, right_mps = steering.leeway
    out_s, back_s, done_s = FLICKS_S
    straight = abs(bend) < CORNER_LOCK
    left_mps, right_mps = minimum(left_mps, AMPLE_MPS), minimum(right_mps, AMPLE_MPS)
    rightward = right_mps - left_mps > KEEPS_SIDE * short_mps
    roomy = where(rightward, right_mps, left_mps) > ROOM_MPS
    out = straight & roomy & (warned_s > out_s) & (warned_s < back_s)
    back = straight & (abs(short_mps) > 1) & (warned_s > back_s) & (warned_s < done_s)
    lock = where(out, where(rightward, 1.0, -1.0), where(back, np.sign(short_mps), steering.lock))
    skids = ~straight & (gauge > LEAST_GAUGE) & (warned_s > SKIDS_S[0]) & (warned_s < SKIDS_S[1])
    return steering._replace(lock=lock), skids
