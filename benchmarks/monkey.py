"""Lets the tests' monkey loose for long, from each of its routes in turn, and lists what broke.

python -m benchmarks.monkey [FIRST_SEED [WALKS]] [--painted] [--threads]

A walk is decided by its seed, so `SEED 1` repeats it. `--painted` draws everything, and is slower.
`--threads` lets the AI think in the background, as in the game, so that a walk may not repeat.
"""

import faulthandler
import os
import sys
import tempfile
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pygame
import pytest

from tests.game.screens.player import Player
from tests.game.screens.routes import ROUTES, hasten, monkey_in

ON_EACH_SCREEN, ROAMING = 120, 200
"""Frames."""
HUNG_S = 300
SUBMIT = ThreadPoolExecutor.submit


def walk(home, monkeypatch, seed):
    route = ROUTES[seed % len(ROUTES)]
    monkey = monkey_in(home, monkeypatch, seed, route)
    try:
        monkey.follow(route)
        if "--threads" in sys.argv:
            monkeypatch.setattr(ThreadPoolExecutor, "submit", SUBMIT)
        if seed // len(ROUTES) % 2:
            monkey.pester_each(ON_EACH_SCREEN, lambda screen: screen in monkey.stack[1:])
        for _ in range(ROAMING):
            if monkey.stack:
                monkey.pester()
    finally:
        monkey.player.shell.quit()
    reopen(home)
    return monkey.pestered


def reopen(home):
    """Every save and replay that the walk left must open."""
    for path in sorted(home.rglob("*.hairpin*")):
        if path.suffix in (".hairpin", ".hairpin-save"):
            player = Player((800, 500))
            player.send(pygame.Event(pygame.DROPFILE, file=str(path)))
            opened = player.read() and player.shell.stack[1:]
            player.shell.quit()
            assert opened or not path.exists(), (path.name, player.shell.messages.waiting)


if __name__ == "__main__":
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    numbers = [int(each) for each in sys.argv[1:] if each.isdigit()]
    first, walks = (*numbers, *(0, 2 * len(ROUTES))[len(numbers) :])
    pestered, broken = Counter(), 0
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        if "--painted" not in sys.argv:
            hasten(monkeypatch)
        for seed in range(first, first + walks):
            faulthandler.dump_traceback_later(HUNG_S, exit=True)
            try:
                pestered += walk(Path(folder) / "home", monkeypatch, seed)
            except Exception:
                broken += 1
                print(f"Seed {seed} broke: {traceback.format_exc(-6)}", flush=True)
    print(
        f"{broken} of {walks} walks broke, in {pestered.total()} frames on {len(pestered)} screens"
    )
    sys.exit(bool(broken))
