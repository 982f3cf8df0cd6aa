"""The waves that a race is likely to need. To make one takes up to a whole frame."""

from collections.abc import Iterator

from game.sound import boosts, combat, crowd, drops, engines, noises, weather_and_pits
from game.sound.cues import FANFARES, tune
from game.sound.road import SKIRT
from game.sound.synth import Wave, cached_wave
from race.setup import Setup
from rules.weather import Weather
from sprites.surfaces.under_car import WHEEL_EFFECTS

OF_DRIVING = (noises.wind, noises.buffeting, noises.squeal, noises.pips, noises.buzzer)
OF_DAMAGE = (combat.hit_taken, combat.hit_scored, combat.breaking, combat.knocking, combat.fire)
OF_AIMING = (combat.warning, combat.lined_up, combat.dodged)
OF_WEATHER = (weather_and_pits.rain, weather_and_pits.thunder)
SIGNALS = ("start", "weapons_free", "lap", "best_lap", "final_lap", *FANFARES)


def waves_for(setup: Setup) -> Iterator[Wave]:
    """Each wave is made and cached as it is taken."""
    yield from (cached_wave(crowd.chorus, *each) for each in (*crowd.TALK, *crowd.CHEERS))
    yield from map(cached_wave, (crowd.murmur, crowd.roar, *OF_DRIVING))
    for engine in dict.fromkeys(engines.engine_of(entrant.car) for entrant in setup.entrants):
        yield cached_wave(engines.pulling, engine)
    yield from (cached_wave(tune, signal) for signal in SIGNALS)
    for take in range(noises.TAKES):
        yield from (cached_wave(noises.impact, material, take) for material in noises.BLOWS)
    grounds = (noise for ground in WHEEL_EFFECTS for noise in (ground.rolling, ground.sliding))
    yield from (cached_wave(noises.of_ground, noise) for noise in dict.fromkeys([*grounds, SKIRT]))
    if setup.weather is not Weather.DRY:
        yield from map(cached_wave, OF_WEATHER)
    if setup.weapons:
        yield from (cached_wave(make) for make, _ in combat.WEAPONS.values())
        yield from map(cached_wave, (*OF_DAMAGE, *OF_AIMING, combat.explosion))
    if setup.has_drops:
        yield from (cached_wave(make) for pair in drops.SOUNDS.values() for make in pair)
    if any(entrant.car.kind == "duel" for entrant in setup.entrants):
        yield from map(cached_wave, boosts.WAVES)
