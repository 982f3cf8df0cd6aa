"""The rows that change the `RaceChoices` of the next race."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from game.profile.settings import DamageLevel, RaceChoices, WearLevel
from game.screens.setup.level_rows import LevelChoice
from game.screens.setup.rule_sets import RulesChoice, Subject, chosen_set
from game.shell import Shell
from game.ui.menu import Menu
from game.ui.widgets import Choice, Row
from rules.house import RuleSet
from rules.weather import TimeOfDay, Weather

T = TypeVar("T")
DIRECTION_HINT = "A lap in reverse has records of its own."
FIXED_HINT = "As printed, it is the tabletop's. Standard lets you choose."


class Chooser(Protocol):
    choices: RaceChoices

    def choose(self, **values: object) -> None:
        """Change fields of the choices by name."""


class ChoosingMenu(Chooser, Protocol):
    menu: Menu


def choice_row(
    screen: Chooser,
    field: str,
    label: str,
    options: Callable[[], Sequence[T]],
    hint: str = "",
    show: Callable[[T], str] = str,
    get: Callable[[], T] | None = None,
) -> Row:
    """`get` gives the value that holds, where a track may allow less than was chosen."""
    return Choice(
        label,
        options,
        get or (lambda: getattr(screen.choices, field)),
        lambda value: screen.choose(**{field: value}),
        show=show,
        hint=hint,
    ).known_as(field)


def level_row(screen: Chooser, label: str = "Rivals") -> Row:
    return LevelChoice(
        label, lambda: screen.choices.level, lambda level: screen.choose(level=level)
    ).known_as("level")


class PrintedOrChosen(Choice[T]):
    """A choice that only Standard leaves open."""

    def __init__(
        self, screen: Chooser, field: str, options: Sequence[T], get: Callable[[], T], hint: str
    ) -> None:
        def put(value: T) -> None:
            screen.choose(**{field: value})

        label = field.capitalize()
        super().__init__(label, lambda: options, get, put, show=lambda x: str(x).capitalize())
        self.id, self._screen, self._hint = field, screen, hint
        self.follow_rules()

    def follow_rules(self) -> None:
        self.adjustable = self._screen.choices.rules is RuleSet.STANDARD
        self.hint = self._hint if self.adjustable else FIXED_HINT

    def confirm(self) -> None:
        if self.adjustable:
            super().confirm()


def rules_row(shell: Shell, screen: ChoosingMenu, subject: Subject) -> Row:
    def changed() -> None:
        screen.choose(rules=chosen_set(shell))
        for row in screen.menu.rows:
            if isinstance(row, PrintedOrChosen):
                row.follow_rules()

    return RulesChoice(shell, subject, changed)


def combat_rows(screen: Chooser) -> list[Row]:
    cold = "Guns are cold until the first sector ends."
    share = f"{DamageLevel.STANDARD.multiple:.0%}"
    damage = f"Standard is {share} of Tabletop, where one wall can end a race."
    return [
        choice_row(screen, "weapons", "Weapons", lambda: [True, False], cold, on_or_off),
        PrintedOrChosen(
            screen, "damage", [*DamageLevel], lambda: screen.choices.damage_level, damage
        ),
    ]


def weather_rows(screen: Chooser) -> list[Row]:
    weather = "Your crew fits the tyres to suit. Brake early in the wet."
    wear = "Fuel, tyres, brakes. Scaled: pit stops from 4 laps up."
    return [
        choice_row(screen, "weather", "Weather", lambda: list(Weather), weather, weather_name),
        PrintedOrChosen(screen, "wear", [*WearLevel], lambda: screen.choices.wear_level, wear),
    ]


def direction_row(screen: Chooser) -> Row:
    ways = [False, True]
    return choice_row(screen, "reverse", "Direction", lambda: ways, DIRECTION_HINT, direction_name)


def time_row(screen: Chooser) -> Row:
    times, hint = [None, *TimeOfDay], "Shots are harder to land at night. The driving is the same."
    return choice_row(screen, "time", "Time of day", lambda: times, hint, _time_name)


def direction_name(reverse: bool) -> str:
    return "Reverse" if reverse else "Forward"


def _time_name(time: TimeOfDay | None) -> str:
    return time.capitalize() if time else "The track's own"


def on_or_off(on: bool) -> str:
    return "On" if on else "Off"


def weather_name(weather: Weather) -> str:
    return weather.replace("-", " ").capitalize()
