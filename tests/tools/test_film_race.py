from tools.film_race import FRAMES_PER_S, Scene, at_lights_out, film, liveliest


def test_a_scene_is_found_and_filmed(tmp_path, monkeypatch):
    monkeypatch.setattr("tools.film_race.CARS", 4)
    monkeypatch.setattr("tools.film_race.WEBP", "-vf scale=64:-1 -c:v libwebp -f webp")
    scene = liveliest(at_lights_out(), searched_s=2, seconds=1)
    assert scene == Scene(scene.car, start_s=1, seconds=1)
    film(scene, tmp_path / "race.webp")
    assert (tmp_path / "race.webp").read_bytes().count(b"ANMF") == FRAMES_PER_S
