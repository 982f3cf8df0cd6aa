from pathlib import Path
from typing import Annotated

import pytest
from msgspec import Struct

import rules.events
from race.replay.format import Head
from race.replay.opening import open_replay
from race.replay.playback import Replay
from race.replay.reader import event_kinds
from race.replay.turns import TurnRecorder
from race.saves.turns import SavedGame, save_game
from rules.dice import Dice
from rules.events import Recovery
from store.errors import FileError
from store.vetting import Bounds

HEAD = Head("snails", "ring", "Ring", 7)
DATA = Path(__file__).parents[2] / "data" / "replays"


class Snail(Struct):
    inches: Annotated[int, Bounds(0, "track")]


class State(Struct):
    dice: Dice
    snails: list[Snail]


class LaterSnail(Snail):
    slime: float


class LaterState(Struct):
    dice: Dice
    snails: list[LaterSnail]
    weather: str


def play(path, map_):
    state, inches = State(Dice(7), [Snail(0), Snail(0)]), [[0, 0]]
    recorder = TurnRecorder(path, HEAD, {"snails": 2}, map_, state)
    for move in range(4):
        state.snails[move % 2].inches += state.dice.die()
        inches.append([snail.inches for snail in state.snails])
        recorder.add([Recovery(move // 2, move % 2)], state, move // 2 + 1, [{"position": 1}])
    recorder.close()
    return inches


def test_each_move_has_its_events_and_the_state_after_it(ring, tmp_path):
    inches = play(path := tmp_path / "a.hairpin", ring)
    replay = open_replay(path)
    assert (replay.head, replay.last, replay.setup(dict)) == (HEAD, 4, {"snails": 2})
    assert [[s.inches for s in replay.state(n, State).snails] for n in range(5)] == inches
    assert replay.events(2, event_kinds(rules.events)) == [Recovery(0, 1)]
    summary = replay.summary()
    assert (summary["mode"], summary["seconds"], summary["events"]["recovery"]) == ("snails", 2, 4)
    assert summary["results"] == [{"position": 1}]
    assert (replay.course.road.points == ring.road.points).all()
    with pytest.raises(FileError, match="inches cannot be"):
        replay.state(4, State, {"track": 0})
    with pytest.raises(FileError, match="snails game"):
        Replay(path)


def test_a_saved_game_fills_later_fields_from_a_fresh_state(ring, tmp_path):
    state = State(Dice(7, 3), [Snail(4), Snail(9)])
    save_game(tmp_path / "save", HEAD, {}, ring.document, state)
    saved = SavedGame(tmp_path / "save")
    assert saved.state(State(Dice(7), [Snail(0), Snail(0)])) == state
    later = saved.state(LaterState(Dice(7), [LaterSnail(0, 0.5), LaterSnail(0, 1.5)], "dry"))
    assert later == LaterState(Dice(7, 3), [LaterSnail(4, 0.5), LaterSnail(9, 1.5)], "dry")
    assert saved.document.cells == ring.document.cells


def test_a_field_that_was_left_out_for_being_its_default_is_not_filled(tmp_path):
    class Shell(Struct, omit_defaults=True):
        layers: int = 0

    save_game(tmp_path / "save", HEAD, {}, None, Shell(0))
    assert SavedGame(tmp_path / "save").state(Shell(3)) == Shell(0)


def test_a_turn_based_replay_of_the_first_format_plays():
    assert open_replay(DATA / "v1-turns.hairpin").state(4, State).dice == Dice(7, 4)
