"""How good an AI driver is."""

from enum import StrEnum


class Level(StrEnum):
    ROOKIE = "rookie"
    PRO = "pro"
    ACE = "ace"
