import copy
from functools import reduce
from operator import or_

import msgspec
import pytest

from ai.deathrace.player import advise
from ai.levels import Level
from maps.catalogue import load_course
from race.deathrace.hex_track import hex_track_of
from race.deathrace.match import DeathRaceMatch
from race.deathrace.setup import DEFAULT_MAP, DeathRaceSetup, line_up
from race.replay.reader import event_kinds
from rules.deathrace import events
from rules.deathrace.design import Team
from rules.deathrace.moves import Move
from rules.deathrace.state import State
from rules.deathrace.track import WALL
from rules.deathrace.wording import sentence
from rules.hexes import DIRECTIONS
from store.errors import FileError
from tests.maps.canyons import STAGGERS
from tests.rules.deathrace.boards import CAR, ring


@pytest.fixture(scope="module")
def table():
    return hex_track_of(load_course(DEFAULT_MAP))


@pytest.fixture(scope="module")
def played(table):
    match = DeathRaceMatch(table, line_up(levels=[Level.PRO, Level.ROOKIE], seed=3))
    match.run()
    return match


def replayed(table, setup, moves):
    match = DeathRaceMatch(table, setup)
    for move in moves:
        match.apply(move)
    return match


def solo_turns(table):
    match = DeathRaceMatch(table, line_up([Team(name="Solo", vehicles=(CAR,))], seed=1, count=1))
    while not match.state.vehicles[0].laps and not match.over:
        match.apply(match.think())
    return match.state.turn


@pytest.mark.parametrize(("axis", "index"), STAGGERS)
def test_every_stagger_gives_a_track_that_can_be_lapped(tmp_path, axis, index):
    table = hex_track_of(ring(axis, index).course(tmp_path))
    track = table.track
    for cell, links in enumerate(track.links):
        assert all(b == WALL or track.offset(cell, b) == DIRECTIONS[d] for d, b in enumerate(links))
    assert table.cell_at(table.centres[5] + 3) == 5
    assert table.cell_at(170 + 170j) is None
    assert 3 <= solo_turns(table) <= 6


def test_open_ground_is_no_short_cut(tmp_path):
    table = hex_track_of(ring(properties={"ground": "grass"}).course(tmp_path))
    assert table.cell_at(170 + 170j) is None
    assert 2 <= solo_turns(table) <= 6


def test_a_vehicle_may_turn_in_water_only_where_no_lap_could_be_made_otherwise(tmp_path, table):
    canyon = ring()
    canyon.paint((canyon.gids > 0) & (canyon.centres.real < 150), "water")
    flooded = hex_track_of(canyon.course(tmp_path))
    assert flooded.track.bent_ford
    assert solo_turns(flooded) < 30
    assert not table.track.bent_ford


def test_a_circuit_is_refused():
    with pytest.raises(FileError, match="needs a hex map"):
        hex_track_of(load_course("meadow"))


def test_a_match_ends_and_its_points_add_up(played):
    facts = played.summary()
    first, second = facts["results"]
    assert facts["ending"] in ("points", "last team")
    assert first["driver"] == facts["winner"]
    assert first["victory_points"] >= 30 or second["status"] == "destroyed"
    scored = sum(e.points for e in played.events if e.kind in ("lap", "destroyed"))
    assert scored == first["victory_points"] + second["victory_points"]


def test_the_moves_replay_the_match(table, played):
    saved = msgspec.json.encode((played.setup, played.moves))
    again = replayed(table, *msgspec.json.decode(saved, type=tuple[DeathRaceSetup, list[Move]]))
    assert (again.state, again.events) == (played.state, played.events)


def test_states_and_events_are_plain_data(played):
    saved, any_event = (played.state, played.events), reduce(or_, event_kinds(events).values())
    assert (
        msgspec.json.decode(msgspec.json.encode(saved), type=tuple[State, list[any_event]]) == saved
    )


def test_every_event_but_the_small_ones_has_a_sentence(played):
    silent = {event.kind for event in played.events if not sentence(event, played.state)}
    assert silent <= {"moved", "turret", "motive", "critical", "blade", "contact"}


def test_the_ai_waits_for_a_person_and_a_hint_changes_nothing(table):
    match = DeathRaceMatch(table, line_up(levels=[None, Level.PRO], seed=1))
    match.run()
    before = copy.deepcopy(match.state)
    hint = advise(match.game, match.state, Level.ACE)
    assert (match.game.to_move(match.state), match.run().state) == (0, before)
    assert hint.reason.endswith(".")
    assert match.apply(hint.move)


def test_every_listed_move_can_be_made(table, played):
    match = replayed(table, played.setup, played.moves[:14])
    for move in match.game.legal_moves(match.state)[::25]:
        state = copy.deepcopy(match.state)
        match.game.apply(state, move)
        assert state != match.state


def test_an_illegal_team_does_not_start(table):
    with pytest.raises(ValueError, match="1 to 4"):
        DeathRaceMatch(table, line_up([Team(name="Nobody")], seed=1))
