"""What an import says of the things that it changed, or had to decide."""

from typing import NamedTuple, Protocol


class Note(NamedTuple):
    text: str
    advice: str = ""
    """The option that decides otherwise, for those who use the command line."""


class Tell(Protocol):
    def __call__(self, text: str, advice: str = "") -> None: ...
