import pytest
from msgspec.structs import replace

from ai.levels import Level
from maps.catalogue import SHIPPED
from race.lapchart.chart import simulate
from race.race import Race
from race.season import rounds
from race.season.venues import venue
from race.weekend.weekend import Weekend
from rules.season.entries import starters
from rules.season.figures import Talent
from rules.season.ledger import totals
from rules.season.play import apply
from rules.season.state import Options, Round
from rules.weather import Weather
from tests.race.scenes import course_named, lights_out, place
from tests.rules.season.careers import STOCK, damaged, enter_all, winter


@pytest.fixture
def career():
    career = winter()
    enter_all(career)
    return career


@pytest.fixture
def course():
    return course_named("meadow")


def test_the_field_has_its_teams_colours_and_skills(career, course):
    setup = rounds.setup_of(career, course, driven={2})
    assert [entrant.level for entrant in setup.entrants] == [Level.PRO, None, Level.PRO, Level.PRO]
    assert [entrant.skills for entrant in setup.entrants] == [s.skills for s in starters(career)]
    first, second, rival, _ = setup.entrants
    assert first.livery == second.livery != rival.livery and rival.team == career.teams[1].name
    assert setup.grand_prix and setup.rules.wear > 1 and setup.laps == 10
    assert setup == rounds.setup_of(career, course, driven={2})


def test_a_careers_own_length_and_wear_stand(career, course):
    career.options = Options(laps=2, rules=replace(career.options.rules, wear=3.0))
    setup = rounds.setup_of(career, course)
    assert (setup.laps, setup.rules.wear) == (2, 3.0)


@pytest.mark.parametrize(("laps", "stops"), [(3, 0), (4, 1), (5, 1), (None, 1)])
def test_under_the_cap_every_tank_needs_the_same_stops(career, course, laps, stops):
    capped = replace(career.options.rules, round_wear="capped", circuit_pace=False)
    career.options = Options(laps=laps, weapons=False, weather=Weather.DRY, rules=capped)
    field = starters(career)
    for starter, name in zip(field, ("arrows", "jordan", "arrows", "ferrari"), strict=True):
        starter.car.design = STOCK[name]
    results = rounds.simulated(career, course).outcome.results
    assert [result.pit_stops for result in results] == [stops] * 4
    assert laps or results[0].number == field[3].number


@pytest.mark.parametrize("grand_prix", [False, True])
def test_the_ai_spares_tyres_only_in_a_grand_prix(career, course, grand_prix):
    race = Race(course, replace(rounds.setup_of(career, course), grand_prix=grand_prix))
    lights_out(race)
    for car in range(4):
        place(race, car, 100 + 9 * car)
    race.state.targeting.free[:] = True
    aims = {event.aim for _ in range(120) for event in race.step({}) if event.kind == "shot"}
    assert aims and ("tyres" in aims) != grand_prix


def test_skill_sets_the_pace(career, course):
    for starter, driving in zip(starters(career), (2, 4, 6, 8), strict=True):
        starter.driver.talent = Talent(driving, 2, 1)
    assert rounds.simulated(career, course).starters == [3, 2, 1, 0]


def test_a_simulated_round_pays_its_winner(career, course):
    field, weekend = starters(career), rounds.simulated(career, course)
    assert rounds.is_of_round(career, weekend)
    apply(career, rounds.result_of(weekend))
    winner = next(s for s in field if s.number == weekend.outcome.results[0].number)
    assert winner.driver.record.wins == 1 and totals(winner.team)["prize"] >= 150_000
    enter_all(career)
    assert not rounds.is_of_round(career, weekend)


def test_qualifying_wrecks_kills_and_fines_reach_the_right_teams(career, course):
    field = starters(career)
    weekend = Weekend.new(course, rounds.setup_of(career, course, driven={1, 2}))
    weekend.spares = rounds.spares_of(career, course, {1, 2})
    for car in (0, 1):
        weekend.bring_back(car, damaged(written_off="a crash"), driver_fit=True)
        weekend.set_time(car, None)
    outcome = simulate(course, replace(weekend.grid, weapons=False, laps=1))
    weekend.finish(replace(outcome, fines=[0, 0, 2_000], put_out_by=[2, 2]))
    apply(career, rounds.result_of(weekend))
    ours = career.teams[0]
    assert ours.cars == [field[0].spare] and totals(ours)["fine"] == -2_000
    assert (field[0].driver.record.kills, field[1].driver.record.starts) == (2, 0)


@pytest.mark.parametrize(
    "text", [None, "<map", (SHIPPED / "redrock.tmx").read_text("utf-8")], ids=range(3)
)
def test_a_map_that_cannot_be_raced_has_a_stand_in(career, tmp_path, text):
    path = tmp_path / "mine.tmx"
    if text:
        path.write_text(text, "utf-8")
    career.calendar = (Round(str(path), 1),)
    course, message = venue(career)
    assert course.name == "meadow" and message.startswith("mine cannot be raced (")
    assert message.endswith(f"moves to {course.title}.")
