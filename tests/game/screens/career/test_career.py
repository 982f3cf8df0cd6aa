import re
import threading

import pygame
import pytest
from msgspec.structs import replace

from game.screens.career.forecast_pane import figures_of
from game.screens.lapchart.stints import drive_stint
from game.screens.race.banners import Countdown
from race.season import files, rounds
from rules.season import moves
from rules.season.moves import Founder
from rules.season.play import apply, quote
from rules.season.scrutineering import as_raced
from rules.season.state import Regulations
from rules.season.suggestions import suggested_start
from rules.season.years import new_career
from store.errors import FileError
from tests.game.screens.career.career_player import TERN, CareerPlayer, saved_career
from tests.game.screens.garage.workshop_steps import turn_to
from tests.game.screens.on_track import wreck
from tests.game.screens.player import Player
from tests.store.test_files import full_disk


def reopened(player):
    player.shell.quit()
    player = CareerPlayer()
    player.pick("career", "Test")
    return player


def on_disk():
    return files.load(files.slot_named("Test")).career


def type_in(player, text):
    player.send(pygame.Event(pygame.TEXTINPUT, text=text))
    player.keys("RETURN")


def test_a_newcomer_with_a_pad_is_on_the_first_grid_in_nine_presses():
    player = CareerPlayer()
    player.buttons("down down down A A A A A A A")
    race = player.screen.match.race
    (seat,) = race.setup.seats
    assert race.time_s < 0
    assert len(race.setup.entrants) == 20
    assert race.setup.entrants[seat].team == player.hub.team.name


def test_founding_takes_the_name_class_calendar_and_options(write_ring):
    write_ring(radius_m=160)
    player = CareerPlayer()
    player.pick("career", "wealth", "name")
    type_in(player, "Équipe  Zéro")
    player.pick("circuits", "none", "ring.tmx", "meadow")
    player.keys("ESCAPE")
    player.pick("teams", "weapons", "laps", "start")
    career = files.load(files.slot_named("équipe zéro")).career
    assert [each.circuit for each in career.calendar] == ["ring.tmx", "meadow"]
    assert [(team.name, team.money) for team in career.teams] == [
        ("Équipe Zéro", 1_750_000 + 250_000)
    ]
    assert (career.options.weapons, career.options.laps) == (False, 1)


def test_the_bill_is_shown_before_the_money_goes(player):
    before = player.hub.team.money
    player.turn_to("Market")
    player.pick("gunner", "gunnery")
    assert {"$25,000", f"${before - 25_000:,}"} <= set(player.read())
    assert player.hub.team.money == before
    player.pick("Recruit")
    assert on_disk().teams[0].money == before - 25_000


def test_a_forbidden_choice_gives_its_reason_and_does_nothing(player):
    player.pick("plan", "SitOut")
    assert player.where == "EntryScreen"
    assert "Every team must enter the first race, or retire." in player.read()


def test_a_car_is_modified_in_the_garage_and_hurried(player, home):
    player.simulate_round()
    team = player.hub.team
    car, money = team.cars[0], team.money
    old = car.design
    player.turn_to("Garage")
    player.pick(f"car_{car.id}", "modify")
    turn_to(player, "Armour")
    player.focus_on("armour.front")
    player.keys("LEFT ESCAPE ESCAPE")
    player.pick("hurry")
    cost = quote(player.career, moves.Modify(0, car.id, player.screen.design, 1)).cost
    assert list((home / "drafts").iterdir())
    player.pick("Modify")
    assert car.design.armour.front == old.armour.front - 1
    assert team.money == money - cost
    assert team.ledger[-1].kind == "hurry"
    assert not list((home / "drafts").iterdir())


def test_the_garage_shows_a_car_as_it_would_be_raced(player):
    career, team = player.career, player.hub.team
    career.regulations = Regulations(most_cid=250), Regulations()
    raced = as_raced(career, team, team.cars[0].design)
    rating = f"Base rating {raced.performance.base_rating}"
    player.turn_to("Garage")
    player.pick(f"car_{team.cars[0].id}", "modify")
    assert rating in " ".join(player.read())
    player.keys("RETURN RETURN")
    assert player.where == "PartPickerScreen"
    assert rating in " ".join(player.read())
    assert "Shown as raced: restricted to" in " ".join(player.read())


def test_a_race_that_is_quit_comes_back_into_its_season(player):
    player.enter()
    player.pick("seat_0", "grid", "start")
    race = player.screen.match.race
    second = player.career.staff[player.hub.team.entries[1].driver]
    assert race.setup.entrants[race.setup.seats[0]].driver == second.name
    player.wait(0.3)
    left_at_s = race.time_s
    player = reopened(player)
    player.pick("resume")
    paddock = next(each for each in player.shell.stack if hasattr(each, "open_weekend"))
    assert paddock.open_weekend.under_way.time_s == left_at_s
    paddock.rows._simulate_race()
    player = reopened(player)
    player.pick("resume", "continue")
    assert player.where == "ResultsScreen"
    assert on_disk().round == 1
    assert not player.hub.session.slot.weekend.exists()


def test_a_round_offers_no_restart(player):
    player.enter()
    player.pick("grid", "start")
    assert "Restart" not in player.read()
    player.keys("ESCAPE")
    assert "Resume" in player.labels()
    assert not {"Restart", "RESTART"} & set(player.read())


def test_adding_a_player_moves_on_to_that_players_rows():
    player = CareerPlayer()
    player.pick("career", "add_player")
    assert player.labels()[player.screen.menu.focus - 1] == "Player 2"


def test_the_news_is_a_headline_with_the_whole_story_below(player):
    person = player.career.employed(0)[0]
    row = player.screen.menu.rows[player.labels().index(f"Tern signs {person.name}")]
    assert f"Tern Racing signs {person.name} (" in row.hint


def test_a_damaged_weekend_costs_only_the_weekend(player):
    player.enter()
    player.hub.session.slot.weekend.write_bytes(b"torn")
    player = reopened(player)
    player.pick("resume")
    assert "The round starts again" in player.shell.messages.waiting[0]
    player.pick("simulate")
    assert on_disk().round == 1


@pytest.mark.parametrize("both", [False, True])
def test_a_damaged_weekend_goes_on_from_its_backup(player, both):
    player.enter()
    player.pick("grid")
    slot, times = player.hub.session.slot, player.screen.weekend.qualifying_s
    player.shell.quit()
    for path in [slot.weekend, *[slot.weekend_backup] * both]:
        path.write_bytes(path.read_bytes()[:-1])
    player = reopened(player)
    player.pick("resume")
    if both:
        assert "The round starts again" in player.shell.messages.waiting[-1]
        player.pick("grid")
    else:
        assert "Its backup is used" in player.shell.messages.waiting[-1]
        assert player.screen.weekend.qualifying_s == times
    player.shell.quit()
    assert [each.slot.name for each in files.listing()] == ["Test"]
    files.delete(slot)
    assert all(".damaged-" in path.name for path in slot.path.parent.glob("[!.]*"))


def test_a_newer_weekend_is_called_newer_and_kept(player):
    player.enter()
    player.pick("grid")
    path = player.hub.session.slot.weekend
    player.shell.quit()
    path.write_bytes(newer := path.read_bytes()[:12] + b"c" + path.read_bytes()[13:])
    player = reopened(player)
    player.pick("resume")
    [told] = player.shell.messages.waiting
    assert "newer" in told and "damaged" not in told and path.read_bytes() == newer
    player.pick("restart", "answer_1", "simulate")
    assert on_disk().round == 1
    assert [each.read_bytes() for each in path.parent.glob("*.weekend")] == [newer]


def test_two_games_in_one_round_each_keep_their_weekend(player):
    player.enter()
    other = CareerPlayer()
    other.pick("continue")
    player.pick("grid")
    stored = player.hub.session.slot.weekend.read_bytes()
    other.pick("weekend")
    assert "goes on as “Test (2)”" in other.shell.messages.waiting[0]
    other.shell.quit()
    assert player.hub.session.slot.weekend.read_bytes() == stored
    later = CareerPlayer()
    later.pick("continue", "resume")
    assert "On to qualifying" in later.labels()


def after_a_kill():
    """The game that was running has had no chance to save."""
    later = CareerPlayer()
    later.pick("continue", "resume")
    return later


def on_the_wall(player):
    player.focus_on("play")
    player.keys("LEFT LEFT")
    player.pick("start")
    return player.screen


@pytest.mark.parametrize("from_chart", [False, True])
def test_a_kill_does_not_take_back_a_wreck(player, from_chart):
    player.enter()
    player.pick("grid")
    drive_stint(on_the_wall(player).session) if from_chart else player.pick("start")
    player.screen.race.countdown = Countdown()
    player.wait(0.3)
    wreck(player)
    race = after_a_kill().screen.match.race
    assert race.frame().out[race.setup.seats[0]] and race.time_s > 0


def test_a_kill_takes_back_only_the_last_moments_of_a_race(player, monkeypatch):
    monkeypatch.setattr("game.screens.race.screen.CHECKPOINT_S", 0.5)
    player.enter()
    player.pick("grid", "start")
    player.wait(0.8 - player.screen.match.race.time_s)
    assert 0.5 <= after_a_kill().screen.match.race.time_s < 0.7


def test_a_kill_does_not_take_back_a_lap_on_the_chart(player):
    player.enter()
    player.pick("grid")
    wall = on_the_wall(player)
    wall.session.play_out()
    while not wall.chart.over:
        player.wait(0.1)
    assert after_a_kill().screen.chart.outcome() == wall.chart.outcome()


def test_saving_the_map_leaves_a_round_alone(write_ring):
    write_ring()
    files.save(files.slot_named("Test"), new_career(1, ["ring.tmx"], (TERN,), rounds=1, teams=2))
    player = CareerPlayer()
    player.pick("continue", "suggested_team")
    player.enter()
    player.pick("grid", "start")
    race = player.screen.match.race
    write_ring(radius_m=120)
    player.wait(1)
    assert player.screen.match.race is race


def test_leaving_a_career_that_is_not_saved_asks_first(player, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full_disk)
        player.simulate_round()
        player.keys("ESCAPE")
        assert player.screen.title == "The career is not saved"
        player.pick("answer_1")
        assert player.where == "QuestionDialog"
    player.pick("answer_1")
    assert player.where == "CareerListScreen" and on_disk().round == 1


def test_a_round_that_is_being_simulated_outlasts_the_window(player):
    player.enter()
    player.focus_on("simulate")
    player.screen.press(frozenset({"confirm"}))
    player.shell.quit()
    assert on_disk().round == 1


def test_the_window_draws_while_a_round_is_simulated(player, monkeypatch):
    player.enter()
    go, simulated = threading.Event(), rounds.simulated
    monkeypatch.setattr(rounds, "simulated", lambda *given: go.wait(5) and simulated(*given))
    player.focus_on("simulate")
    player.screen.press(frozenset({"confirm"}))
    Player.send(player)
    assert "Round 1 is being raced…" in player.read()
    assert on_disk().round == 0
    go.set()
    player.send()
    assert player.where == "ResultsScreen"


def test_a_failed_save_is_told_and_play_goes_on(player, monkeypatch):
    def full(slot, career):
        raise FileError(slot.path, "the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(files, "save", full)
        player.simulate_round()
        assert "the disk is full" in player.shell.messages.waiting[0]
        assert (player.career.round, on_disk().round) == (1, 0)
    assert reopened(player).career.round == 1


def test_a_damaged_save_opens_a_step_earlier_and_deleting_asks(player):
    slot = player.hub.session.slot
    slot.path.write_text("{")
    player = reopened(player)
    assert "goes on from the step before" in player.shell.messages.waiting[0]
    assert player.labels()[0] == "Buy the suggested team"
    player.keys("ESCAPE")
    player.pick("delete_Test")
    player.keys("RETURN")
    assert slot.taken
    player.pick("delete_Test", "answer_1")
    assert not slot.taken


def test_two_people_change_seats_and_make_a_deal():
    saved_career(founders=(Founder("rich", "Ash"), Founder("average", "Birch")))
    player = CareerPlayer()
    player.pick("career", "Test", "seat_0", "suggested_team")
    spare = [each for each in player.career.employed(0) if each.role == "driver"][-1]
    player.turn_to("Staff")
    player.pick(f"person_{spare.id}", "transfer", "sum")
    type_in(player, "$12,345")
    player.pick("Offer", "seat_1", "Accept", "seat_0")
    assert on_disk().staff[spare.id].team == 1
    assert on_disk().teams[1].money == 1_300_000 + 250_000 - 12_345
    player.enter()
    assert player.labels() == ["Go on as Birch"]


def test_the_mouse_alone_plays_a_round():
    saved_career()
    player = CareerPlayer()
    for text in ("CAREER", "Test", "Buy the suggested team", "LEDGER", "HQ", "Enter round 1"):
        player.click(text)
    for text in ("Send the entry", "Simulate the round", "Continue"):
        player.click(text)
    assert on_disk().round == 1


def test_the_entry_forecasts_each_car_and_follows_a_change_of_driver(player):
    player.career.options = replace(player.career.options, laps=10)
    first, second = (each for each in player.career.squad(0) if each.role == "driver")
    first.talent, second.talent = replace(first.talent, driving=8), replace(first.talent, driving=4)
    player.pick("plan")
    quick, slow = player.screen.entered
    assert quick.driver == first.name and quick.preview.forecast.lap_s < slow.preview.forecast.lap_s
    assert dict(figures_of(quick))["stops"] == "1" and "on form" not in dict(figures_of(quick))
    player.keys("DOWN DOWN RIGHT")
    assert [car.driver for car in player.screen.entered] == [slow.driver, quick.driver]


def test_the_winters_entry_is_not_ranked_against_cars_that_rivals_have_yet_to_change(player):
    ours, rival = player.career.teams[:2]
    ours.ready = True
    for move in suggested_start(rival):
        apply(player.career, move)
    ours.ready = False
    player.pick("plan")
    assert [car.preview.place for car in player.screen.entered] == [None, None]


def test_race_day_ranks_our_cars_and_the_result_has_gaps_and_stops(player):
    player.enter()
    assert re.fullmatch(r"\d\w\w and \d\w\w", player.row("forecast_0").cells[0].text)
    player.pick("simulate")
    winner, second, *_ = player.screen.report.table.rows
    assert [cell.text for cell in second.cells[1::2]] == ["0", "+6"]
    assert re.fullmatch(r"\d:\d\d\.\d{3}", winner.cells[2].text)
    assert re.fullmatch(r"\+\d+\.\d", second.cells[2].text)


def test_a_year_rolls_over_and_a_retired_player_founds_again(player):
    player.simulate_round()
    player.simulate_round()
    ours = [player.career.person(row.id).team == 0 for row in player.career.history[-1].drivers]
    sting = "win" if ours[0] else "podium" if any(ours[:3]) else "finish"
    assert player.shell.sound.stings[-1] == sting
    champions = player.career.history[-1].teams[0].id == 0
    assert ("Tern Racing came" in player.screen.note) != champions
    assert player.row("found").refusal or len(player.career.active) < 3
    player.pick("Retire", "answer_1")
    assert player.where == "TeamClosedScreen"
    player.pick("continue", "found", "next")
    assert (player.hub.team.founded, player.hub.team.player) == (2049, True)
    assert player.labels()[0] == "Buy the suggested team"


@pytest.mark.parametrize("teams", [1, 3])
def test_a_team_that_has_sold_everything_can_still_go_bust(teams):
    saved_career(teams=teams, rounds=3)
    player = CareerPlayer()
    player.pick("career", "Test", "suggested_team")
    player.simulate_round()
    player.turn_to("Garage")
    for car in list(player.hub.team.cars):
        player.pick(f"car_{car.id}", "SellCar", "answer_1")
    player.turn_to("HQ")
    player.pick("office", "Retire", "answer_1")
    assert player.screen.title == "Bust"
    assert f"${player.hub.team.money:,}" not in player.read()
    player.keys("RETURN ESCAPE")
    for page in player.hub.pages:
        player.turn_to(page)
        assert player.read()


def test_treatment_a_clone_and_a_release_are_on_a_persons_page(player):
    person, money = player.career.employed(0)[0], player.hub.team.money
    person.fit_week, person.treatable_weeks, person.clone, person.unpaid = 4, 2, False, True
    player.turn_to("Staff")
    player.pick(f"person_{person.id}", "Treat", "BuyClone", "Release", "answer_1")
    kept_person = on_disk().staff[person.id]
    assert (kept_person.fit_week, kept_person.clone, kept_person.team) == (3, True, None)
    assert player.hub.team.money == money - 15_000 - 35_000


def test_selecting_a_row_of_the_result_shows_that_teams_day(player):
    player.enter()
    player.pick("simulate")
    result, shown = player.career.results[0], set()
    for _ in result:
        player.keys("DOWN")
        team = player.career.teams[result[player.screen.report.table.selected].team]
        entered = sum(each.team == team.id for each in result)
        assert player.read().count(team.name) > entered
        shown.add(team.id)
    assert shown == {each.team for each in result}
