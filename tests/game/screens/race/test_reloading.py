import pygame
import pytest

from game.tracks.map_reloader import RELOADED
from tests.game.screens.player import name_of

pytestmark = pytest.mark.usefixtures("without_effects")

TILESET = """<tileset name="t" tilewidth="20" tileheight="20" tilecount="1" columns="1">
 <tile id="0"><properties><property name="surface" value="{}"/></properties></tile></tileset>"""


def name(player):
    return name_of(player.screen)


def under_way(player):
    player.drive_until(lambda frame, car: frame.distance_m[car] > 200)
    return player.screen


def test_a_save_puts_the_driver_on_the_new_map_near_where_they_were(racer, write_ring):
    screen = under_way(racer)
    racer.send(pygame.Event(pygame.WINDOWFOCUSLOST))
    before = screen.race.frame
    write_ring(radius_m=90, title="Wider")
    racer.wait(0.6)
    assert (screen.match.course.title, name(racer)) == ("Wider", "PauseMenu")
    assert RELOADED in racer.read()
    assert abs(screen.race.frame.position - before.position).max() < 50
    assert screen.race.frame.time_s == pytest.approx(before.time_s, abs=0.2)
    racer.send(pygame.Event(pygame.WINDOWFOCUSGAINED))
    assert racer.screen is screen
    racer.drive_to_the_flag()
    racer.see_results()
    assert {result.status for result in screen.match.race.results()} == {"finished"}
    assert not racer.shell.records.value.laps


def test_the_first_whole_lap_after_a_reload_counts(start, write_ring):
    player = start(laps=2, cars=1)
    player.keys("RETURN RETURN")
    under_way(player)
    write_ring(radius_m=90)
    player.drive_until(lambda frame, car: frame.lap[car] == 2)
    assert not player.shell.records.value.laps
    player.drive_to_the_flag()
    assert len(player.shell.records.value.laps) == 1


def test_a_broken_save_keeps_the_old_map_and_says_why_until_it_is_mended(racer, home):
    path, course = home / "maps" / "ring.tmx", racer.screen.match.course
    good = path.read_text()
    path.write_text(good.replace("polygon", "polyline"))
    racer.wait(2)
    assert racer.screen.match.course is course
    assert "ring.tmx: object 1: the `track` is an open polyline" in " ".join(racer.read())
    path.write_text(good)
    racer.wait(0.6)
    assert racer.screen.match.course is not course
    assert not racer.shell.messages.standing


def test_a_half_written_save_is_not_reported(racer, home, capsys):
    path = home / "maps" / "ring.tmx"
    whole = path.read_text().replace("Ring", "Slow save")
    path.write_text(whole[:300])
    racer.wait(0.6)
    path.write_text(whole)
    racer.wait(1.5)
    assert racer.screen.match.course.title == "Slow save"
    assert not capsys.readouterr().err


def test_a_watched_race_follows_a_tileset_even_one_that_was_missing(start, home):
    player = start()
    player.pick("ai_race")
    player.keys("RETURN")
    path, tileset = home / "maps" / "ring.tmx", home / "maps" / "t.tsx"
    reference = '<tileset firstgid="1" source="t.tsx"/>'
    path.write_text(path.read_text().replace("<objectgroup", reference + "<objectgroup"))
    player.wait(1.6)
    assert "t.tsx" in player.shell.messages.standing
    for surface in ("mud", "water"):
        before = player.screen.match.course
        tileset.write_text(TILESET.format(surface))
        player.wait(0.6)
        assert player.screen.match.course is not before
