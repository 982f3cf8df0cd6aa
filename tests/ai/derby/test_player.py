from ai.levels import Level
from race.derby.race import DerbyRace
from race.derby.setup import line_up
from rules.derby.animals import load_animal, shipped_animals
from rules.derby.figures import FIGURES
from tests.race.scenes import course_named


def test_every_ability_is_used():
    races = [
        DerbyRace(course_named("edelweiss"), line_up(seed=seed)).run().summary()
        for seed in range(6)
    ]
    assert {ability for race in races for ability in race["abilities"]} == set(FIGURES.abilities)


def test_an_ace_beats_a_rookie_three_times_in_four_from_behind():
    levels = [Level.ROOKIE, Level.ACE]
    setups = [
        line_up(seed=seed, count=2, animals=[animal], levels=levels)
        for animal in shipped_animals()
        for seed in range(2)
    ]
    winners = [
        DerbyRace(course_named("edelweiss"), setup).run().summary()["results"][0]["ai"]
        for setup in setups
    ]
    assert winners.count("ace") >= 0.75 * len(winners)


def test_a_hurt_racer_finds_the_pit_lane():
    setup = line_up(seed=1, count=1, animals=[load_animal("hog")])
    race = DerbyRace(course_named("edelweiss"), setup)
    racer, track = race.state.racers[0], race.game.track
    racer.spot, racer.damaged = track.spot_at(track.lap_m - 400), True
    race.run()
    assert (racer.pit_stops, racer.status) == (1, "finished")
    assert racer.lap_turns[0] < 15
