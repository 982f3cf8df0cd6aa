"""Times, gaps and speeds as a driver reads them."""

import math

from rules.units import MPS_PER_MPH

KMH_PER_MPH = MPS_PER_MPH * 3.6


def lap_time(seconds: float | None) -> str:
    if seconds is None or math.isnan(seconds):
        return "-:--.---"
    minutes, milliseconds = divmod(round(max(seconds, 0) * 1000), 60_000)
    return f"{minutes}:{milliseconds / 1000:06.3f}"


def gap(seconds: float, laps_down: int) -> str:
    if laps_down:
        return f"+{laps_down} lap{'s' * (laps_down > 1)}"
    return f"+{seconds:.1f}" if seconds > 0 else ""


def speed(mph: float, metric: bool) -> str:
    return f"{mph * (KMH_PER_MPH if metric else 1):.0f}"


def speed_unit(metric: bool) -> str:
    return "km/h" if metric else "mph"


def ordinal(place: int) -> str:
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{ending or 'th'}"
