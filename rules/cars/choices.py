"""Marks a key of a design as one of a list of choices."""

from collections.abc import Iterable

from msgspec import Meta


def one_of(*choices: Iterable[object]) -> Meta:
    return Meta(extra={"choices": tuple(dict.fromkeys(c for some in choices for c in some))})
