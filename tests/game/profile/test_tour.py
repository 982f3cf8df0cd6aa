import shutil
import tomllib
from pathlib import Path

from game.profile.tour import Best, TourProgress, tour_file
from race.medals.targets import Medal, Targets
from race.tour.catalogue import TIER_OF, TIERS, prizes

PLACES = Targets((6, 3, 1))
KEPT = Path(__file__).parent.parent / "files" / "tour-1.json"


def scoring(key, place):
    return lambda progress: progress.with_result(key, PLACES.earned(place), place, PLACES)


def test_progress_of_format_1_opens_whole(home):
    home.mkdir()
    shutil.copy(KEPT, home / "tour.json")
    progress = tour_file(print).value
    assert progress.events == {"first-race": Best(3, 1), "own 0123456789abcdef": Best(2, 31.5)}
    assert progress.points == 3 and progress.worn.pattern == "stripes"


def test_no_event_or_livery_that_people_have_won_is_renamed():
    released = tomllib.loads(KEPT.with_name("tour-names.toml").read_text("utf-8"))
    assert set(released["events"]) <= set(TIER_OF)
    assert set(released["liveries"]) <= {prize.name for prize in prizes()}


def test_two_games_keep_each_others_medals_and_a_torn_file_loses_none(home):
    one, other, told = tour_file(print), tour_file(print), []
    one.update(scoring("first-race", 1))
    other.update(scoring("first-race", 5))
    other.update(scoring("dandelion", 3))
    (home / "tour.json").write_text("{")
    assert tour_file(told.append).value.events == {
        "first-race": Best(3, 1),
        "dandelion": Best(2, 3),
    }
    assert "backup" in told[0]


def test_bronze_throughout_opens_the_next_tier_and_only_a_won_livery_is_worn():
    bronzes = dict.fromkeys(TIERS[0].events, Best(Medal.BRONZE))
    assert TourProgress(bronzes).is_open(TIERS[1])
    del bronzes["first-race"]
    nearly = TourProgress(bronzes | {"own 1": Best(Medal.GOLD)}, livery="Dandelion")
    assert nearly.next_unlock == TIERS[1] and nearly.worn is None
    assert TourProgress({"dandelion": Best(Medal.GOLD)}, livery="Dandelion").worn
