import json
import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import msgspec
import pytest

from race.season import files
from race.season.venues import venue
from rules.phrases import Phrase
from rules.season import moves
from rules.season.play import apply, turn
from rules.season.standings import constructors, drivers
from rules.season.years import new_career
from store.errors import FileError
from tests.race.scenes import write_map
from tests.rules.season.careers import random_play, under_way, winter
from tests.store.test_files import posix, refusing


def two_steps():
    career = winter()
    slot = files.save(files.slot_named("Mine"), career)
    apply(career, moves.Recruit(0))
    files.save(slot, career)
    return slot, career


def test_a_career_opens_as_it_was_saved():
    career = new_career(2**40, ["a"], rounds=2, teams=3)
    slot = files.save(files.slot_named("Mine"), career)
    for step, _ in enumerate(random_play(career, Random(4), 120)):
        if step % 15 == 0:
            files.save(slot, career)
            assert files.load(slot) == (slot, career, None)


def test_any_name_has_a_safe_file_of_its_own(home):
    names = ["CON", "../up", "a/b", "a:b", "a b", "a.b", "車", "馬", ".", "x.damaged-1", "*" * 40]
    slots = [files.save(files.slot_named(name), winter()) for name in names]
    assert all(slot.path.parent == home / "careers" for slot in slots)
    assert sorted(row.slot.name for row in files.listing()) == sorted(names)
    assert files.slot_named(" con").taken
    with pytest.raises(FileError, match="1 to 40"):
        files.slot_named("\x1b")
    files.delete(slots[0])
    assert not slots[0].taken


def test_a_damaged_save_falls_back_to_the_one_before():
    slot, _ = two_steps()
    slot.path.write_bytes(slot.path.read_bytes()[:200])
    assert files.listing()[0].trouble
    opened = files.load(slot)
    assert opened.career == winter() and "step before" in opened.message
    files.save(slot, opened.career)
    assert len(files.listing()) == 1 and len(list(files.folder().iterdir())) == 3


@pytest.mark.parametrize("renames", [0, 1])
def test_a_save_that_is_cut_short_leaves_the_last_step(monkeypatch, renames):
    slot, career = two_steps()
    allowed, real = iter(range(renames)), Path.replace

    def interrupted(path, target):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        return real(path, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        files.save(slot, under_way())
    assert files.load(slot) == (slot, career, None)
    assert files.listing()[0].career == career


def test_a_newer_file_is_refused_and_left_alone():
    slot, _ = two_steps()
    slot.path.write_text('{"version": 99}')
    with pytest.raises(FileError, match="newer Hairpin"):
        files.load(slot)
    assert slot.path.exists()


def test_a_flipped_bit_opens_this_step_or_says_that_it_is_the_one_before():
    slot, career = two_steps()
    sound, luck, fallbacks = slot.path.read_bytes(), Random(1), 0
    digits = [at for at, byte in enumerate(sound) if chr(byte).isdigit()][1:]
    for at in luck.sample(digits, 20) + luck.sample(range(len(sound)), 20):
        slot.path.write_bytes(sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :])
        opened = files.load(slot)
        assert opened.career == (winter() if opened.message else career)
        fallbacks += bool(opened.message)
    assert fallbacks >= 38


def test_a_save_that_cannot_be_read_is_not_set_aside(monkeypatch):
    slot, career = two_steps()
    with monkeypatch.context() as patch, pytest.raises(FileError, match="Access is denied"):
        refusing(patch, "open", 6)
        files.load(slot)
    assert files.load(slot) == (slot, career, None)


def test_a_second_game_saves_beside_the_first_and_leaves_its_backup_too():
    slot, stale = two_steps()
    first, second = files.load(slot), files.load(slot)
    apply(first.career, moves.Recruit(0))
    assert files.save(first.slot, first.career) == slot
    stored = slot.path.read_bytes(), slot.before.read_bytes()
    moved = files.save(second.slot, second.career)
    assert moved.name == "Mine (2)" and files.save(moved, second.career) == moved
    assert (slot.path.read_bytes(), slot.before.read_bytes()) == stored
    assert files.load(moved).career == stale != files.load(slot).career


@posix
def test_a_career_that_is_a_link_stays_one(tmp_path):
    slot, _ = two_steps()
    slot.path.symlink_to(target := slot.path.rename(tmp_path / "synced.json"))
    files.save(slot, winter())
    assert slot.path.is_symlink() and files.load(files.CareerSlot("", target)).career == winter()


@pytest.mark.parametrize("named", ["ring", "ring.tmx"])
def test_a_deleted_circuit_is_not_replaced_by_one_like_it(home, monkeypatch, named):
    (home / "maps").mkdir(parents=True)
    ring, career = home / "maps" / "ring.tmx", new_career(1, [named], rounds=1, teams=2)
    write_map(ring)
    assert venue(career).course.path == ring
    for namesake in (ring.with_stem("ringroad"), ring.with_stem("Ring!"), home / named):
        shutil.copy(ring, namesake)
    ring.unlink()
    monkeypatch.chdir(home)
    found = venue(career)
    assert found.course.name == "meadow" and "ring cannot be raced" in found.message


def test_a_career_of_version_1_opens_whole_and_plays_on(tmp_path):
    kept = Path(__file__).parents[2] / "data" / "careers" / "v1.json"
    slot = files.CareerSlot("", Path(shutil.copy(kept, tmp_path)))
    slot, career, message = files.load(slot)
    ours = career.teams[0]
    assert (slot.name, message, career.year, career.round) == ("Kept", None, 2049, 1)
    assert turn(career).step == "bid" and len(career.history) == 1
    assert [person.lent_to for person in career.employed(0)].count(1) == 1
    assert any(person.fit_week > career.race_week for person in career.employed(0))
    assert any(car.ready_week > career.race_week for car in ours.cars)
    assert within(
        json.loads(kept.read_bytes())["career"], msgspec.to_builtins(career, str_keys=True)
    )
    assert len(list(random_play(career, Random(1), 40))) >= 40


@pytest.mark.parametrize("version", [2, 3])
def test_a_later_career_opens_whole_with_its_rivals_pace_and_its_rules(tmp_path, version):
    kept = Path(__file__).parents[2] / "data" / "careers" / f"v{version}.json"
    _, career, message = files.load(files.CareerSlot("", Path(shutil.copy(kept, tmp_path))))
    assert (message, career.options.level) == (None, "83")
    rules = career.options.rules
    assert rules.dodging == (version == 3)
    assert rules.round_wear == "capped" and not (rules.circuit_pace or rules.lapchart_dogfights)
    assert not (career.regulations or career.teams[0].contract)
    assert within(
        json.loads(kept.read_bytes())["career"], msgspec.to_builtins(career, str_keys=True)
    )
    assert len(list(random_play(career, Random(1), 20))) >= 20


def test_a_career_opens_whole_with_its_sponsor_its_development_and_its_regulations(tmp_path):
    kept = Path(__file__).parents[2] / "data" / "careers" / "v3-years.json"
    _, career, message = files.load(files.CareerSlot("", Path(shutil.copy(kept, tmp_path))))
    ours = career.teams[0]
    assert (message, ours.contract.fine, ours.development) == (None, 800_000, 2)
    assert [each.most_cid for each in career.regulations] == [300, 250]
    assert within(
        json.loads(kept.read_bytes())["career"], msgspec.to_builtins(career, str_keys=True)
    )
    assert len(list(random_play(career, Random(1), 20))) >= 20


def within(old, new):
    """A later release may add fields, raise a version, and hold as a phrase what was a sentence."""
    if isinstance(old, str) and isinstance(new, list | tuple):
        return old == str(msgspec.convert(new, Phrase))
    if isinstance(old, dict):
        kept = {key: value for key, value in old.items() if key != "version"}
        return all(key in new and within(value, new[key]) for key, value in kept.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


def leaves(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list) and key not in ("news", "rules"):
            yield from leaves(value)


def edits(seed, steps, count):
    """How many edited files were refused. The others are played on."""
    career, luck = new_career(seed, ["a"], rounds=3, teams=2), Random(seed)
    list(random_play(career, luck, steps))
    slot = files.save(files.slot_named(f"Edited {seed}"), career)
    data, refused = json.loads(slot.path.read_text()), count
    del data["checksum"]
    slot.before.unlink()
    for holder, key in luck.sample(list(leaves(data)), count):
        was = holder[key]
        holder[key] = luck.choice([0, 1, 2, 99, -1] if type(was) is int else [None, "x", [], True])
        slot.path.write_text(json.dumps(data))
        holder[key] = was
        with suppress(FileError):
            opened = files.load(slot).career
            refused -= 1
            for _ in random_play(opened, luck, 8):
                assert len(constructors(opened)) + len(drivers(opened))
    return refused


def test_an_edited_file_is_refused_or_plays_on():
    assert 50 < edits(1, 40, 100) < 100
