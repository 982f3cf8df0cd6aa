"""The rows that choose a race's weapons and damage."""

from collections.abc import Callable

from game.screens.kit.widgets import Choice, Row
from game.settings import Choices, DamageLevel


def combat_rows(choices: Callable[[], Choices], choose: Callable[..., object]) -> list[Row]:
    """`choose` takes a field of the choices by name."""
    share = f"{DamageLevel.STANDARD.multiple:.0%}"
    return [
        Choice(
            "Weapons",
            lambda: [True, False],
            lambda: choices().weapons,
            lambda weapons: choose(weapons=weapons),
            show=lambda weapons: "On" if weapons else "Off",
            hint="Guns are cold until the first sector ends.",
        ),
        Choice(
            "Damage",
            lambda: list(DamageLevel),
            lambda: choices().damage,
            lambda damage: choose(damage=damage),
            show=str.title,
            hint=f"Standard is {share} of Tabletop, where one wall can end a race.",
        ),
    ]
