"""What a first race on the lap chart teaches."""

from game.screens.tips.box import Tip
from race.lapchart.chart import Chart
from rules.lapchart.fights import FIGHTS

THE_CHART = Tip(
    "chart",
    "The race on paper",
    "Each lap, every car adds its rating to its distance, and the furthest leads. Push to add "
    "more, at the risk of a mishap. Your crew calls your stops. Play on runs until something "
    "happens, and you can take the wheel at any lap.",
)
A_FIGHT = Tip(
    "chart fight",
    "Close enough to fight",
    f"Two cars within {FIGHTS.within} inches, or passing, may fight for one sector. Whoever ends "
    "it ahead wins the place. You can drive the fight yourself, or leave it to the dice. To stop "
    "being asked, set a standing answer under Fights.",
)
A_STOP = Tip(
    "chart stop",
    "Time to stop",
    "Fuel, tyres and brakes run down every lap, and a stop costs inches. Your crew knows when to "
    "call you in and what to fit. To do it your own way, change Pit stop or choose the service.",
)
TIPS = (THE_CHART, A_FIGHT, A_STOP)


def tips_for(chart: Chart, car: int) -> list[Tip]:
    """The tips for the person whose choice it is."""
    if chart.fight:
        return [A_FIGHT]
    return [THE_CHART, A_STOP] if chart.stop_due(car) else [THE_CHART]
