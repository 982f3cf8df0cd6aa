"""Checks what a bot hands back, and turns it into the race's own terms."""

import reprlib
from numbers import Integral, Real

import numpy as np

from ai import bot
from physics.controls import Controls
from race.bots.faults import BadAnswer
from rules.pits import Service
from rules.terrain import Tyres

ABSURD = 1000
"""A wheel or a pedal is held to its travel, unless it is further out than this."""
_TRAVELS = ("steer", "throttle", "brake")
_BUTTONS = ("push", "recover", "fire", "next_target", "next_aim", "use", "next_use")
_JOBS = ("brakes", "ammunition", "wings")


def checked(answer: object) -> bot.Controls:
    """A copy that holds only plain values. Anything that cannot be driven by raises `BadAnswer`."""
    if not isinstance(answer, bot.Controls):
        raise BadAnswer(f"drive returned {reprlib.repr(answer)}, not ai.bot.Controls")
    steer, throttle, brake = (_number(answer, name) for name in _TRAVELS)
    buttons = {name: _button(answer, name) for name in _BUTTONS}
    pit = None if answer.pit is None else _checked_stop(answer.pit)
    return bot.Controls(steer, throttle, brake, pit=pit, **buttons)


def understood(answer: bot.Controls, tank_gal: float) -> tuple[Controls, Service | None]:
    """The answer has been `checked`."""
    controls = Controls(*(getattr(answer, name) for name in (*_TRAVELS, *_BUTTONS)))
    if (stop := answer.pit) is None:
        return controls, None
    return controls, Service(
        tyres=Tyres(stop.tyres) if stop.tyres else None,
        fuel_gal=min(max(stop.fuel, 0.0), 1.0) * tank_gal,
        **{job: getattr(stop, job) for job in _JOBS},
    )


def _checked_stop(stop: object) -> bot.Stop:
    if not isinstance(stop, bot.Stop):
        raise _wrong("pit", stop, "a Stop or None")
    if stop.tyres not in (None, *Tyres):
        raise _wrong("tyres", stop.tyres, "hard, soft, softer, rain or None")
    tyres = Tyres(stop.tyres).value if stop.tyres else None
    return bot.Stop(tyres, _number(stop, "fuel"), *(_button(stop, job) for job in _JOBS))


def _number(holder: object, name: str) -> float:
    value = getattr(holder, name)
    if not (isinstance(value, Real | np.bool_) and -ABSURD <= float(value) <= ABSURD):
        raise _wrong(name, value, f"a number from {-1 if name == 'steer' else 0} to 1")
    return float(value)


def _button(holder: object, name: str) -> bool:
    value = getattr(holder, name)
    if not (isinstance(value, Integral | np.bool_) and value in (0, 1)):
        raise _wrong(name, value, "True or False")
    return bool(value)


def _wrong(name: str, value: object, wanted: str) -> BadAnswer:
    return BadAnswer(f"drive returned {name}={reprlib.repr(value)}, not {wanted}")
