from game.profile.events import listing_of, take_in_event
from race.tour.catalogue import SHIPPED, own_folder


def test_an_event_is_taken_in_once_and_has_its_medal_afresh_when_it_is_changed():
    original = SHIPPED / "first-race.toml"
    taken = take_in_event(original)
    assert taken == take_in_event(original) and taken.name == "my-first-race"
    assert [*own_folder().glob("*.toml")] == [taken.path]
    taken.path.write_text(f"# A remark\n{original.read_text()}")
    assert listing_of(taken.name, taken.path).key == taken.key != "first-race"
    taken.path.write_text(original.read_text().replace("laps = 2", "laps = 1"))
    assert listing_of(taken.name, taken.path).key != taken.key
