"""What a seat can answer. `state.Question` says which move answers which question."""

from msgspec import Struct

from rules.derby.figures import Action


class _Move(Struct, frozen=True, tag_field="kind"):
    pass


class Pick(_Move, frozen=True, tag="pick"):
    animal: int
    """An index into the roster."""


class Pace(_Move, frozen=True, tag="pace"):
    """Accelerate or brake. `by` is given only after the fine_control action."""

    accelerate: bool
    by: int | None = None


class Aim(_Move, frozen=True, tag="aim"):
    """Run. `yards` is given only after the split action, and is the first leg's length."""

    degrees: float
    yards: int | None = None


class Act(_Move, frozen=True, tag="act"):
    action: Action
    target: int | None = None


class Answer(_Move, frozen=True, tag="answer"):
    yes: bool


class EndTurn(_Move, frozen=True, tag="end_turn"):
    pass


Move = Pick | Pace | Aim | Act | Answer | EndTurn
