"""Parts of made-up frames."""

import numpy as np

from race.frames.frame import NEVER_S, Part
from rules.combat.aim import Hold


def peaceful(count):
    """A frame's fields of combat and damage, for whole cars with no weapons on a clean track."""
    return {
        "target": np.full(count, -1, np.intp),
        "aiming_at": np.full(count, -1, np.intp),
        "charging_at": np.full(count, -1, np.intp),
        "burn": np.zeros(count, np.intp),
        "unsettled_s": np.full(count, NEVER_S),
        **{name: np.zeros(count) for name in ("lined_up", "aiming_chance", "spare_due_s")},
        **{name: np.zeros(count) for name in ("aiming_from_s", "aiming_until_s")},
        "hold": np.full(count, Hold.UNARMED, np.intp),
        "parts": np.ones((count, len(Part))),
        "shed": np.zeros((count, len(Part)), bool),
        "fuel": np.ones(count),
        "tyre_wear": np.zeros(count),
        "brake_wear": np.zeros(count),
        "compound": np.zeros(count, np.intp),
        "debris_position": np.zeros(0, complex),
        "flag": np.zeros(count, np.intp),
        "penalty_s": np.zeros(count),
        "safety_position": np.zeros(0, complex),
        "safety_heading": np.zeros(0),
        "safety_deck": np.zeros(0, np.intp),
        "safety_lights": np.zeros(0, bool),
        "debris_heading": np.zeros(0),
        "counter_position": np.zeros(0, complex),
        "painted_s": np.full(count, -100.0),
        "use_ready": np.zeros(count, bool),
        **{name: np.zeros(0) for name in ("counter_heading", "counter_laid_s")},
        **{name: np.zeros(0, np.intp) for name in ("counter_kind", "counter_deck")},
        **{name: np.zeros(count, np.intp) for name in ("use_selected", "use_left")},
        **{name: np.zeros(count, np.intp) for name in ("aim", "shots", "out", "fittings_lost")},
        **{name: np.zeros(count) for name in ("chance", "ammunition", "turret", "smoke")},
        **{name: np.zeros(count, bool) for name in ("burning", "leaking", "cleared")},
        **{name: np.zeros(0, np.intp) for name in ("debris_kind", "debris_deck", "debris_car")},
    }
