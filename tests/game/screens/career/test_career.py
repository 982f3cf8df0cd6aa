import threading

import pygame
import pytest
from msgspec.structs import replace

from game.screens.lapchart.stints import drive_stint
from game.screens.race.countdown import Countdown
from race.season import files, rounds
from rules.season import moves
from rules.season.moves import Founder
from rules.season.play import quote
from rules.season.years import new_career
from store.errors import FileError
from tests.game.screens.career.principal import TERN, Principal, kept
from tests.game.screens.on_track import wreck
from tests.game.screens.player import Player
from tests.store.test_files import full_disk


def reopened(player):
    player.shell.quit()
    player = Principal()
    player.choose("Career", "Test")
    return player


def on_disk():
    return files.load(files.slot_named("Test")).career


def type_in(player, text):
    player.send(pygame.Event(pygame.TEXTINPUT, text=text))
    player.keys("RETURN")


def test_a_newcomer_with_a_pad_is_on_the_first_grid_in_nine_presses():
    player = Principal()
    player.buttons("down down A A A A A A A")
    race = player.screen.match.race
    (seat,) = race.setup.seats
    assert race.time_s < 0
    assert len(race.setup.entrants) == 20
    assert race.setup.entrants[seat].team == player.hub.team.name


def test_founding_takes_the_name_class_calendar_and_options(write_ring):
    write_ring(radius_m=160)
    player = Principal()
    player.choose("Career", "Class", "Name")
    type_in(player, "Équipe  Zéro")
    player.choose("Circuits", "Choose none", "Ring", "Meadow Park")
    player.keys("ESCAPE")
    player.choose("Teams", "Weapons", "Race length", "Start the career")
    career = files.load(files.slot_named("équipe zéro")).career
    assert [each.circuit for each in career.calendar] == ["ring.tmx", "meadow"]
    assert [(team.name, team.money) for team in career.teams] == [("Équipe Zéro", 1_750_000)]
    assert (career.options.weapons, career.options.laps) == (False, 1)


def test_the_bill_is_shown_before_the_money_goes(boss):
    before = boss.hub.team.money
    boss.turn_to("Market")
    boss.choose("A new gunner", "Gunner")
    assert {"$25,000", f"${before - 25_000:,}"} <= set(boss.read())
    assert boss.hub.team.money == before
    boss.choose("Hire")
    assert on_disk().teams[0].money == before - 25_000


def test_a_forbidden_choice_gives_its_reason_and_does_nothing(boss):
    boss.choose("Enter round 1", "Sit this round out")
    assert boss.where == "EntryScreen"
    assert "Every team must enter the first race, or retire." in boss.read()


def test_a_car_is_modified_in_the_garage_and_hurried(boss, home):
    boss.simulate_round()
    team = boss.hub.team
    car, money = team.cars[0], team.money
    old = car.design
    boss.turn_to("Garage")
    boss.choose(car.name, "Modify")
    boss.keys("DOWN DOWN DOWN RETURN DOWN LEFT ESCAPE ESCAPE")
    boss.choose("Hurry")
    cost = quote(boss.career, moves.Modify(0, car.id, boss.screen.design, 1)).cost
    assert list((home / "drafts").iterdir())
    boss.choose("Place the order")
    assert car.design.armour.front == old.armour.front - 1
    assert team.money == money - cost
    assert team.ledger[-1].kind == "hurry"
    assert not list((home / "drafts").iterdir())


def test_a_race_that_is_quit_comes_back_into_its_season(boss):
    boss.enter()
    boss.choose("Tern Racing", "To the grid", "Start race")
    race = boss.screen.match.race
    second = boss.career.staff[boss.hub.team.entries[1].driver]
    assert race.setup.entrants[race.setup.seats[0]].driver == second.name
    boss.wait(0.3)
    left_at_s = race.time_s
    boss = reopened(boss)
    boss.choose("Go on with the weekend")
    paddock = next(each for each in boss.shell.stack if hasattr(each, "meeting"))
    assert paddock.meeting.under_way.time_s == left_at_s
    paddock.rows._simulate_race()
    boss = reopened(boss)
    boss.choose("Go on with the weekend", "Continue")
    assert boss.where == "ResultsScreen"
    assert on_disk().round == 1
    assert not boss.hub.session.slot.weekend.exists()


def test_a_round_offers_no_restart(boss):
    boss.enter()
    boss.choose("To the grid", "Start race")
    assert "Restart" not in boss.read()
    boss.keys("ESCAPE")
    assert "Resume" in boss.labels()
    assert not {"Restart", "RESTART"} & set(boss.read())


def test_adding_a_player_moves_on_to_that_players_rows():
    player = Principal()
    player.choose("Career", "Add a player")
    assert player.labels()[player.screen.menu.focus - 1] == "Player 2"


def test_the_news_is_a_headline_with_the_whole_story_below(boss):
    person = boss.career.employed(0)[0]
    assert f"Tern Racing signs {person.name} (" in boss.row(f"Tern signs {person.name}").hint


def test_a_damaged_weekend_costs_only_the_weekend(boss):
    boss.enter()
    boss.hub.session.slot.weekend.write_bytes(b"torn")
    boss = reopened(boss)
    boss.choose("Go on with the weekend")
    assert "The round starts again" in boss.shell.messages.waiting[0]
    boss.choose("Simulate the round")
    assert on_disk().round == 1


@pytest.mark.parametrize("both", [False, True])
def test_a_damaged_weekend_goes_on_from_its_backup(boss, both):
    boss.enter()
    boss.choose("To the grid")
    slot, times = boss.hub.session.slot, boss.screen.weekend.qualifying_s
    boss.shell.quit()
    for path in [slot.weekend, *[slot.weekend_backup] * both]:
        path.write_bytes(path.read_bytes()[:-1])
    boss = reopened(boss)
    boss.choose("Go on with the weekend")
    if both:
        assert "The round starts again" in boss.shell.messages.waiting[-1]
        boss.choose("To the grid")
    else:
        assert "Its backup is used" in boss.shell.messages.waiting[-1]
        assert boss.screen.weekend.qualifying_s == times
    boss.shell.quit()
    assert [each.slot.name for each in files.listing()] == ["Test"]
    files.delete(slot)
    assert all(".damaged-" in path.name for path in slot.path.parent.glob("[!.]*"))


def test_a_newer_weekend_is_called_newer_and_kept(boss):
    boss.enter()
    boss.choose("To the grid")
    path = boss.hub.session.slot.weekend
    boss.shell.quit()
    path.write_bytes(newer := path.read_bytes()[:12] + b"c" + path.read_bytes()[13:])
    boss = reopened(boss)
    boss.choose("Go on with the weekend")
    [told] = boss.shell.messages.waiting
    assert "newer" in told and "damaged" not in told and path.read_bytes() == newer
    boss.choose("Start the round again", "Start again", "Simulate the round")
    assert on_disk().round == 1
    assert [each.read_bytes() for each in path.parent.glob("*.weekend")] == [newer]


def test_two_games_in_one_round_each_keep_their_weekend(boss):
    boss.enter()
    other = Principal()
    other.choose("Continue")
    boss.choose("To the grid")
    stored = boss.hub.session.slot.weekend.read_bytes()
    other.choose("The whole weekend")
    assert "goes on as “Test (2)”" in other.shell.messages.waiting[0]
    other.shell.quit()
    assert boss.hub.session.slot.weekend.read_bytes() == stored
    later = Principal()
    later.choose("Continue", "Go on with the weekend")
    assert "On to qualifying" in later.labels()


def after_a_kill():
    """The game that was running has had no chance to save."""
    later = Principal()
    later.choose("Continue", "Go on with the weekend")
    return later


def on_the_wall(boss):
    boss.focus_on("Play")
    boss.keys("LEFT LEFT")
    boss.choose("Start race")
    return boss.screen


@pytest.mark.parametrize("from_chart", [False, True])
def test_a_kill_does_not_take_back_a_wreck(boss, from_chart):
    boss.enter()
    boss.choose("To the grid")
    drive_stint(on_the_wall(boss).played) if from_chart else boss.choose("Start race")
    boss.screen.race.countdown = Countdown()
    boss.wait(0.3)
    wreck(boss)
    race = after_a_kill().screen.match.race
    assert race.frame().out[race.setup.seats[0]] and race.time_s > 0


def test_a_kill_takes_back_only_the_last_moments_of_a_race(boss, monkeypatch):
    monkeypatch.setattr("game.screens.race.screen.CHECKPOINT_S", 0.5)
    boss.enter()
    boss.choose("To the grid", "Start race")
    boss.wait(0.8 - boss.screen.match.race.time_s)
    assert 0.5 <= after_a_kill().screen.match.race.time_s < 0.7


def test_a_kill_does_not_take_back_a_lap_on_the_chart(boss):
    boss.enter()
    boss.choose("To the grid")
    wall = on_the_wall(boss)
    wall.played.play_out()
    while not wall.chart.over:
        boss.wait(0.1)
    assert after_a_kill().screen.chart.outcome() == wall.chart.outcome()


def test_saving_the_map_leaves_a_round_alone(write_ring):
    write_ring()
    files.create("Test", new_career(1, ["ring.tmx"], (TERN,), rounds=1, teams=2))
    boss = Principal()
    boss.choose("Continue", "Buy the suggested team")
    boss.enter()
    boss.choose("To the grid", "Start race")
    race = boss.screen.match.race
    write_ring(radius_m=120)
    boss.wait(1)
    assert boss.screen.match.race is race


def test_leaving_a_career_that_is_not_saved_asks_first(boss, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full_disk)
        boss.simulate_round()
        boss.keys("ESCAPE")
        assert boss.screen.title == "The career is not saved"
        boss.choose("Try again")
        assert boss.where == "QuestionDialog"
    boss.choose("Try again")
    assert boss.where == "CareerListScreen" and on_disk().round == 1


def test_a_round_that_is_being_simulated_outlasts_the_window(boss):
    boss.enter()
    boss.focus_on("Simulate the round")
    boss.screen.press(frozenset({"confirm"}))
    boss.shell.quit()
    assert on_disk().round == 1


def test_the_window_draws_while_a_round_is_simulated(boss, monkeypatch):
    boss.enter()
    go, simulated = threading.Event(), rounds.simulated
    monkeypatch.setattr(rounds, "simulated", lambda *given: go.wait(5) and simulated(*given))
    boss.focus_on("Simulate the round")
    boss.screen.press(frozenset({"confirm"}))
    Player.send(boss)
    assert "Round 1 is being raced…" in boss.read()
    assert on_disk().round == 0
    go.set()
    boss.send()
    assert boss.where == "ResultsScreen"


def test_a_failed_save_is_told_and_play_goes_on(boss, monkeypatch):
    def full(slot, career):
        raise FileError(slot.path, "the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(files, "save", full)
        boss.simulate_round()
        assert "the disk is full" in boss.shell.messages.waiting[0]
        assert (boss.career.round, on_disk().round) == (1, 0)
    assert reopened(boss).career.round == 1


def test_a_damaged_save_opens_a_step_earlier_and_deleting_asks(boss):
    slot = boss.hub.session.slot
    slot.path.write_text("{")
    boss = reopened(boss)
    assert "goes on from the step before" in boss.shell.messages.waiting[0]
    assert boss.labels()[0] == "Buy the suggested team"
    boss.keys("ESCAPE")
    boss.choose("Delete Test")
    boss.keys("RETURN")
    assert slot.taken
    boss.choose("Delete Test", "Delete")
    assert not slot.taken


def test_two_people_change_seats_and_make_a_deal():
    kept(founders=(Founder("rich", "Ash"), Founder("average", "Birch")))
    player = Principal()
    player.choose("Career", "Test", "Go on as Ash", "Buy the suggested team")
    spare = [each for each in player.career.employed(0) if each.role == "driver"][-1]
    player.turn_to("Staff")
    player.choose(spare.name, "Sell to another team", "Price")
    type_in(player, "$12,345")
    player.choose("Make the offer", "Go on as Birch", "Accept", "Go on as Ash")
    assert on_disk().staff[spare.id].team == 1
    assert on_disk().teams[1].money == 1_300_000 - 12_345
    player.enter()
    assert player.labels() == ["Go on as Birch"]


def test_the_mouse_alone_plays_a_round():
    kept()
    player = Principal()
    for text in ("CAREER", "Test", "Buy the suggested team", "LEDGER", "HQ", "Enter round 1"):
        player.click(text)
    for text in ("Send the entry", "Simulate the round", "Continue"):
        player.click(text)
    assert on_disk().round == 1


def test_the_entry_shows_each_cars_stops(boss):
    boss.career.options = replace(boss.career.options, laps=6)
    boss.choose("Enter round 1")
    rows = [row for row in boss.screen.menu.rows if row.label == "Pit stops"]
    assert [row.cells[0].text for row in rows] == ["1", "1"]


def test_a_year_rolls_over_and_a_retired_player_founds_again(boss):
    boss.simulate_round()
    boss.simulate_round()
    assert boss.row("Found a team").refusal or len(boss.career.active) < 3
    boss.choose("Retire the team", "Retire the team")
    assert boss.where == "TeamClosedScreen"
    boss.choose("Continue", "Found a team", "On to 2049")
    assert (boss.hub.team.founded, boss.hub.team.player) == (2049, True)
    assert boss.labels()[0] == "Buy the suggested team"


@pytest.mark.parametrize("teams", [1, 3])
def test_a_team_that_has_sold_everything_can_still_go_bust(teams):
    kept(teams=teams, rounds=3)
    player = Principal()
    player.choose("Career", "Test", "Buy the suggested team")
    player.simulate_round()
    player.turn_to("Garage")
    for car in list(player.hub.team.cars):
        player.choose(car.name, "Sell to a corporation", "Sell to a corporation")
    player.turn_to("HQ")
    player.choose("Mend that, or retire the team", "Retire the team", "Retire the team")
    assert player.screen.title == "Bust"
    assert f"${player.hub.team.money:,}" not in player.read()
    player.keys("RETURN ESCAPE")
    for page in player.hub.pages:
        player.turn_to(page)
        assert player.read()


def test_treatment_a_clone_and_a_release_are_on_a_persons_page(boss):
    person, money = boss.career.employed(0)[0], boss.hub.team.money
    person.fit_week, person.treatable_weeks, person.clone, person.unpaid = 4, 2, False, True
    boss.turn_to("Staff")
    boss.choose(person.name, "Treatment", "Buy a clone", "Release", "Release")
    kept_person = on_disk().staff[person.id]
    assert (kept_person.fit_week, kept_person.clone, kept_person.team) == (3, True, None)
    assert boss.hub.team.money == money - 15_000 - 35_000


def test_selecting_a_row_of_the_result_shows_that_teams_day(boss):
    boss.enter()
    boss.choose("Simulate the round")
    result, shown = boss.career.results[0], set()
    for _ in result:
        boss.keys("DOWN")
        team = boss.career.teams[result[boss.screen.report.table.selected].team]
        entered = sum(each.team == team.id for each in result)
        assert boss.read().count(team.name) > entered
        shown.add(team.id)
    assert shown == {each.team for each in result}
