import pytest

from rules.derby.actions import offers
from rules.derby.moves import Act, Aim, Pace
from rules.derby.preview import preview, speed_options
from tests.rules.derby.straight import DONE, EAST, FASTER, NO, SLOWER, YES, StraightRace, d20

PASS, FAIL = d20(5), d20(4)


def reasons(race, car=0):
    return {offer.action: offer.reason for offer in offers(race.play, car)}


def test_one_action_a_turn_costs_one_point():
    race = StraightRace(("wolf", 0, 0)).do(Act("bite"))
    assert (race[0].points, reasons(race)["split"]) == (2, "One action a turn")
    race.do(FASTER, EAST, FASTER, EAST)
    assert reasons(race) == {"bite": None, "split": "Only before moving"}
    race[0].points = 0
    assert reasons(race)["bite"] == "No action points left"
    with pytest.raises(ValueError, match="not legal"):
        race.do(Act("bite"))


def test_charge():
    near = StraightRace(("mustang", 0, 5), ("bull", 8, 0), dice=(6, 1, 1, 1, 1)).do(
        FASTER, EAST, NO
    )
    assert (near.x(1), near.told("contact")[0].car) == (14, 1)
    far = StraightRace(("mustang", 0, 20), ("bull", 8, 0)).do(FASTER, EAST, NO)
    assert (far.x(1), far.told("contest")) == (18, [])


def test_fine_control():
    race = StraightRace(("bull", 0, 10)).do(Act("fine_control"))
    assert [option.speed for option in speed_options(race.play)] == list(range(4, 19))
    assert race.do(Pace(False, 1), EAST).x(0) == 9


def test_gallop():
    assert StraightRace(("mustang", 0, 5)).do(Act("gallop"), FASTER, EAST).x(0) == 25


def test_dither_keeps_the_speed():
    race = StraightRace(("troll", 0, 10), dice=(*FAIL, *PASS))
    assert speed_options(race.play)[1].speeds == pytest.approx({16: 0.8, 10: 0.2})
    assert race.do(FASTER, EAST)[0].speed == 10
    assert race.do(FASTER)[0].speed == 16


def test_dither_spoils_overtakes_defences_and_actions():
    stuck = StraightRace(("troll", 0, 30), ("wolf", 10, 0), dice=(*PASS, *FAIL)).do(FASTER, EAST)
    assert stuck.x(0) == 9.5
    assert (
        StraightRace(("wolf", 0, 5), ("troll", 10, 30), dice=FAIL).do(FASTER, EAST, YES).x(0) == 12
    )
    idle = StraightRace(("troll", 0, 0), ("wolf", 10, 30), dice=FAIL).do(Act("hitch", 1))
    assert (idle[0].speed, idle[0].points, reasons(idle)["rock"]) == (0, 4, "One action a turn")


def test_rock():
    race = StraightRace(("troll", 0, 0), ("mustang", 20, 9), ("mustang", 20.5, 9), dice=(*PASS, 6))
    assert offers(race.play, 0)[0].moves == (Act("rock", 1),)
    race.do(Act("rock", 1))
    assert (race.told("collision_roll")[0].total, race[1].halved_turns) == (4, 2)


def test_hitch():
    race = StraightRace(("troll", 0, 2), ("mustang", 10, 40), dice=PASS).do(Act("hitch", 1))
    assert race[0].speed == 40
    far = StraightRace(("troll", 0, 2), ("mustang", 10.5, 40))
    assert reasons(far)["hitch"] == "Nobody within 10 yards"


def test_pushover():
    rammed = StraightRace(("mustang", 0, 9), ("ostrich", 10, 0), dice=(1, 1)).do(
        FASTER, EAST, YES, YES
    )
    assert rammed.told("contact")
    ramming = StraightRace(("ostrich", 0, 9), ("mustang", 10, 0)).do(FASTER, EAST, YES, YES)
    assert ramming.asked == ("allow", 1)


def test_straight_ahead():
    race = StraightRace(("ostrich", 0, 0)).do(FASTER, Aim(180), Act("straight_ahead"), FASTER)
    assert (race[0].speed, race.x(0)) == (45, -60)


def test_cloud():
    race = StraightRace(("hog", 20, 0), ("mustang", 0, 8, 2)).do(Act("cloud"), FASTER, EAST)
    assert [preview(race.play, 0, speed).gassed for speed in (17, 18)] == [False, True]
    assert not preview(race.play, 3, 18).gassed
    race[0].spot = race.game.track.spot_at(90)
    race.do(FASTER, EAST, SLOWER, EAST, DONE)
    assert (race.told("turn")[3].hindrance, race[1].speed, race.x(1)) == ("gassed", 18, 36)
    assert [event.time_s for event in race.told("cloud_lifted")] == [3]


def test_shrug():
    def rammed():
        race = StraightRace(("mustang", 0, 20), ("hog", 10, 0), dice=(6, 1, 1, 1, 6))
        return race.do(FASTER, EAST, YES, YES)

    spared, thrown = rammed().do(YES)[1], rammed().do(NO)[1]
    assert (spared.spot.zone, spared.points) == ("road", 3)
    assert (thrown.spot.zone, thrown.points) == ("off", 4)


def test_stamina():
    assert StraightRace(("wolf", 397, 0)).do(FASTER, EAST)[0].points == 5


def test_bite():
    race = StraightRace(("wolf", 10, 0), ("mustang", 0, 30)).do(FASTER, EAST, Act("bite"))
    assert preview(race.play, 0, 40).duels[0].chance == 0
    race.do(FASTER, EAST)
    assert (race.x(1), len(race.told("bitten")), race[0].biting) == (16.5, 1, False)


def test_split():
    race = StraightRace(("wolf", 0, 3)).do(Act("split"), FASTER, Aim(90, 4))
    with pytest.raises(ValueError, match="not legal"):
        race.do(Aim(0, 2))
    assert race.do(EAST)[0].spot.point == pytest.approx(6 + 4j)
