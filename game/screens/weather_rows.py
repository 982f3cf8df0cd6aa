"""The rows that choose a race's weather and wear."""

from collections.abc import Callable

from game.screens.kit.widgets import Choice, Row
from game.settings import Choices, WearLevel
from rules.weather import Weather


def weather_rows(choices: Callable[[], Choices], choose: Callable[..., object]) -> list[Row]:
    """`choose` takes a field of the choices by name."""
    return [
        Choice(
            "Weather",
            lambda: list(Weather),
            lambda: choices().weather,
            lambda weather: choose(weather=weather),
            show=lambda weather: weather.replace("-", " ").capitalize(),
            hint="Your crew fits the tyres to suit. Brake early in the wet.",
        ),
        Choice(
            "Wear",
            lambda: list(WearLevel),
            lambda: choices().wear,
            lambda wear: choose(wear=wear),
            show=str.capitalize,
            hint="Fuel, tyres, brakes. Scaled: pit stops from 4 laps up.",
        ),
    ]
