import copy
import pickle
from itertools import pairwise

import msgspec
import pytest

from ai import lapchart, trigger
from ai.deathrace.styles import STYLES
from ai.derby.player import CAUTION, FORESIGHT
from ai.levels import ALL_LEVELS, NUMBERED, Level, pace_of
from race.control.jump_starts import QUICKEST_S
from race.weekend.qualifying import LOST_PER_PIP
from rules.house import DEFAULT
from rules.season.state import Options
from tests.race.measures import observe
from tests.race.scenes import ai_race, course_named

RISING = [lapchart.RATING, trigger.WORTH_A_SHOT, trigger.DODGES, FORESIGHT]
FALLING = [trigger.AIMS_S, trigger.STEADIES_S, CAUTION, QUICKEST_S, LOST_PER_PIP]


def test_the_paces_are_70_to_100_and_only_the_named_levels_are_listed():
    assert list(Level) == ["rookie", "club", "pro", "ace"]
    assert [pace_of(level) for level in NUMBERED] == [pace / 100 for pace in range(70, 101)]


@pytest.mark.parametrize("text", ["69", "101", "85.5", "085", "", "champion"])
def test_nothing_else_is_a_level_in_a_race_or_a_career(text):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(text, Level)
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"level": text}, Options)


def test_every_level_survives_a_file_a_copy_and_a_worker():
    for level in ALL_LEVELS:
        stored = msgspec.json.encode({level: level})
        assert stored == f'{{"{level}":"{level}"}}'.encode()
        ((key, value),) = msgspec.json.decode(stored, type=dict[Level, Level]).items()
        assert key is value is copy.deepcopy(level) is pickle.loads(pickle.dumps(level)) is level
        assert msgspec.convert({"level": str(level)}, Options).level == level


def test_no_figure_gets_worse_as_the_pace_rises_and_club_lies_between():
    for sign, tables in ((1, RISING), (-1, FALLING)):
        for table in tables:
            assert all(sign * (table[b] - table[a]) >= 0 for a, b in pairwise(NUMBERED))
            assert sign * table["rookie"] < sign * table["club"] < sign * table["pro"]


def test_a_named_level_is_its_pace():
    for level in Level:
        numbered = Level(str(level.percent))
        assert numbered.nearest is level and pace_of(numbered) == pace_of(level)
        assert all(table[numbered] == table[level] for table in (*RISING, *FALLING, STYLES))


def test_the_slowest_field_races_to_the_flag_on_the_road():
    race = ai_race(course_named("meadow"), levels=[Level("70")], count=8, laps=1, rules=DEFAULT)
    seen = observe(race)
    assert {(each.status, each.ai) for each in race.results()} == {("finished", "70")}
    assert min(seen.on_road) == 1 and not seen.events["recovery"]
