import pytest

from rules.deathrace import phases
from rules.deathrace.moves import Drive, Fire, IllegalMove, Shot
from rules.deathrace.wording import sentence
from tests.rules.deathrace.boards import INITIATIVE, Scene, of_kind


def idle_turn(scene, *faces):
    scene.play(Drive(0))
    return scene.play(Drive(1), *faces)


def test_the_loser_moves_first_and_ties_are_rolled_again():
    scene = Scene()
    phases.begin_turn(scene.referee(3, 4, 2, 5, 6, 6, 1, 1))
    assert scene.state.queue == [1, 0]


@pytest.mark.parametrize(
    ("counts", "order"),
    [([2, 2], [0, 1, 0, 1]), ([4, 2], [0, 0, 1, 0, 0, 1]), ([2, 3], [0, 1, 0, 1, 1])],
)
def test_uneven_teams(counts, order):
    assert phases.order_of_play([0, 1], counts) == order


def test_an_empty_fire_phase_is_skipped():
    scene = Scene()
    idle_turn(scene, *INITIATIVE)
    assert (scene.state.turn, scene.state.phase) == (2, "move")


@pytest.mark.parametrize("move", [Drive(1), Drive(-1), Drive(9), Fire(0)])
def test_moves_out_of_turn_are_refused(move):
    with pytest.raises(IllegalMove):
        Scene().play(move)


def test_fire_is_simultaneous():
    scene = Scene(enemy=(2, 0, 3))
    for vehicle in (scene.me, scene.foe):
        vehicle.armour["front"] = 0
    idle_turn(scene)
    scene.play(Fire(0, (Shot(0, 1),)))
    events = scene.play(Fire(1, (Shot(0, 0),)), 6, 6, 3, 4, 6, 6, 3, 4)
    assert [event.car for event in of_kind(events, "destroyed")] == [1, 0]
    assert sentence(events[0], scene.state) == (
        "Mule 0 hits Mule 1 with its medium laser (rolled 12, needed 4)."
    )
    assert sentence(events[-1], scene.state) == "Nothing can move: it is a draw."


def test_an_immobile_vehicle_still_shoots():
    scene = Scene(enemy=(2, 0, 3))
    scene.foe.hobble = "immobile"
    scene.play(Drive(0))
    scene.play(Fire(0))
    assert Fire(1, (Shot(0, 0),)) in scene.game.legal_moves(scene.state)


def test_a_stunned_crew_neither_flanks_nor_fires_for_one_turn():
    scene = Scene()
    scene.me.stun_turns = 1
    flanks = []
    for _ in range(2):
        idle_turn(scene, *INITIATIVE)
        flanks.append((scene.me.stunned, scene.me.flank_mp))
    assert flanks == [(True, 8), (False, 12)]


def test_a_wreck_stays_for_two_turns():
    scene = Scene()
    scene.add(1, 5).destroyed_on = 1
    cleared = [len(of_kind(idle_turn(scene, *INITIATIVE), "wreck_cleared")) for _ in range(3)]
    assert cleared == [0, 0, 1]
    assert scene.plan("FFFFFF").end.hexes == 6


def test_a_lap_scores_five_and_only_once():
    scene = Scene()
    scene.me.checkpoints = 7
    events = scene.drive("FFFBFBF")
    assert (len(of_kind(events, "lap")), scene.state.points(0)) == (1, 5)


def test_crossing_the_line_from_the_grid_is_no_lap():
    scene = Scene()
    scene.me.checkpoints = -1
    assert not of_kind(scene.drive("FFFF"), "lap")


@pytest.mark.parametrize(
    ("points", "turn", "verdict"),
    [
        ([30, 25], 1, ("points", 0)),
        ([30, 31], 1, ("points", 1)),
        ([30, 30], 1, (None, None)),
        ([29, 0], 1, (None, None)),
        ([3, 5], 40, ("turn limit", 1)),
    ],
)
def test_victory(points, turn, verdict):
    scene = Scene()
    scene.state.lap_points, scene.state.turn = points, turn
    idle_turn(scene, *(() if verdict[0] else INITIATIVE))
    assert (scene.state.ending, scene.state.winner) == verdict


def test_the_last_team_wins():
    scene = Scene()
    scene.foe.destroyed_on, scene.state.lap_points = 1, [0, 20]
    scene.play(Drive(0))
    assert (scene.state.ending, scene.state.winner) == ("last team", 0)
    assert scene.game.to_move(scene.state) is None
