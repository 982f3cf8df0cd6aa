"""Seeded dice. Their whole state is two numbers, so it is saved with a race."""

import hashlib

from msgspec import Struct


class Dice(Struct):
    seed: int
    thrown: int = 0

    def die(self) -> int:
        self.thrown += 1
        digest = hashlib.blake2b(f"{self.seed}/{self.thrown}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % 6 + 1

    def roll(self, count: int) -> tuple[int, ...]:
        return tuple(self.die() for _ in range(count))
