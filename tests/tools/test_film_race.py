from tools.film_race import FRAMES_PER_S, best_slide, film


def test_a_scene_is_found_and_filmed(tmp_path, monkeypatch):
    monkeypatch.setattr("tools.film_race.CARS", 4)
    monkeypatch.setattr("tools.film_race.WEBP", "-vf scale=64:-1 -c:v libwebp -f webp")
    scene = best_slide("meadow", searched_s=2, seconds=1)
    assert len(scene.frames) == FRAMES_PER_S and scene.frames.stop <= 2 * FRAMES_PER_S
    film([scene], tmp_path / "race.webp")
    assert (tmp_path / "race.webp").read_bytes().count(b"ANMF") == FRAMES_PER_S
