"""The waves that a race is likely to need. To make one takes up to a whole frame."""

from collections.abc import Iterator

from game.sound import combat, engines, noises, weather_and_pits
from game.sound.cues import tune
from game.sound.race_sound import WaveCache
from game.sound.road import SKIRT
from game.sound.synth import Wave
from race.setup import Setup
from rules.weather import Weather
from sprites.surfaces.under_car import WHEEL_EFFECTS

OF_DRIVING = (noises.wind, noises.buffeting, noises.squeal, noises.pips, noises.buzzer)
OF_DAMAGE = (combat.hit_taken, combat.hit_scored, combat.breaking, combat.knocking, combat.fire)
OF_WEATHER = (weather_and_pits.rain, weather_and_pits.thunder)
SIGNALS = ("start", "weapons_free", "lap", "best_lap", "final_lap")


def waves_for(setup: Setup, waves: WaveCache) -> Iterator[Wave]:
    """Each goes into the library as it is taken."""
    yield from map(waves.get, OF_DRIVING)
    for engine in dict.fromkeys(engines.engine_of(entrant.car) for entrant in setup.entrants):
        yield waves.get(engines.pulling, engine)
    yield from (waves.get(tune, signal) for signal in SIGNALS)
    yield from (waves.get(noises.impact, material) for material in noises.BLOWS)
    grounds = (noise for ground in WHEEL_EFFECTS for noise in (ground.rolling, ground.sliding))
    yield from (waves.get(noises.of_ground, noise) for noise in dict.fromkeys([*grounds, SKIRT]))
    if setup.weather is not Weather.DRY:
        yield from map(waves.get, OF_WEATHER)
    if setup.weapons:
        yield from (waves.get(make) for make, _ in combat.WEAPONS.values())
        yield from map(waves.get, (*OF_DAMAGE, combat.explosion))
