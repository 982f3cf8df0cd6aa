"""Installs the last commit from a wheel and from a git URL, and plays it from an empty folder.

Each goes into a fresh virtual environment, so it needs git and the package index. A picture of
each race is left in the folder that is named, or in the current one.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
SHOWN_AT_S = 4
LEAST_COLOURS = 500


def race_in_a_window(picture):
    """The installed Python runs this: `hairpin watch`, until its picture has been taken."""
    import numpy as np
    import pygame

    import game
    from game.app import App
    from game.commands.main import main
    from game.sound.speaker import Speaker

    assert Path(game.__file__).is_relative_to(sys.prefix), game.__file__
    peaks, write, draw = [0.0], Speaker.write, App.draw

    def write_and_listen(speaker, start, stereo):
        peaks.append(float(np.abs(stereo).max()))
        write(speaker, start, stereo)

    def draw_and_look(app):
        draw(app)
        if app.shell.stack[-1].match.race.time_s > SHOWN_AT_S:
            pygame.image.save(shot := app.shell.canvas.snapshot(), picture)
            colours = len(np.unique(pygame.surfarray.array2d(shot)))
            print(json.dumps({"colours": colours, "peak": max(peaks)}))
            sys.exit()

    Speaker.write, App.draw = write_and_listen, draw_and_look
    sys.argv = ["hairpin", "watch", "--seed", "1"]
    main()


def run(*command, folder):
    home = str(folder / "home")
    unseen = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HAIRPIN_HOME": home}
    env = os.environ | unseen | {"PYTHONPATH": ""}
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return done.stdout


def install_and_play(source, folder, picture):
    venv.create(folder / "venv", with_pip=True)
    scripts, elsewhere = (
        folder / "venv" / ("Scripts" if os.name == "nt" else "bin"),
        folder / "play",
    )
    elsewhere.mkdir()
    run(scripts / "python", "-m", "pip", "install", source, folder=elsewhere)

    def hairpin(words):
        return run(scripts / "hairpin", *words.split(), folder=elsewhere)

    seen = run(scripts / "python", "-P", __file__, "--window", picture, folder=elsewhere)
    seen = json.loads(seen.splitlines()[-1])
    assert seen["colours"] > LEAST_COLOURS and seen["peak"] > 0.01, seen
    hairpin("bot new mine.py")
    for race in (
        "--grand-prix --weather changing --record wet.hairpin",
        "quagmire --laps 1",
        "--laps 1 --ai mine.py:Steady",
        "--mode lapchart",
        "--mode deathrace",
        "--mode derby",
    ):
        assert json.loads(hairpin(f"sim {race} --cars 4 --seed 1 --json"))["results"]
    hairpin("replay wet.hairpin --shot wet.png")
    assert json.loads(hairpin("season sim --rounds 2 --teams 3 --json"))
    print(
        f"{picture.stem}: every mode ran; {seen['colours']} colours, sound up to {seen['peak']:.2f}"
    )


def install_both(pictures):
    with tempfile.TemporaryDirectory() as scratch:
        scratch = Path(scratch)
        clone = scratch / "clone"
        run("git", "clone", CHECKOUT, clone, folder=scratch)
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", clone, folder=scratch)
        for name, source in (("wheel", *scratch.glob("*.whl")), ("git", f"git+{clone.as_uri()}")):
            install_and_play(source, scratch / name, pictures / f"from-{name}.png")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--window"]:
        race_in_a_window(sys.argv[2])
    else:
        install_both(Path(*sys.argv[1:]).resolve())
