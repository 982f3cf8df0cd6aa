"""The small files that the game keeps up to date, such as settings, records and cups."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from store import versioned
from store.errors import DamagedFile, FileError
from store.files import is_missing, read_bytes, read_text, write_bytes
from store.locks import locked

T = TypeVar("T", bound=msgspec.Struct)


class UserFile(Generic[T]):
    """It never stops the game: trouble goes to `tell`.

    Changes apply to the file as it is when they are saved, so two running games do not undo each
    other's. A file that is newer or cannot be read is left alone. A damaged one is set aside and
    mended, from its backup or else from those of its entries that are sound.
    """

    def __init__(
        self,
        path: Path,
        kind: type[T],
        version: int,
        tell: Callable[[str], None],
        *,
        checksum: bool = False,
    ) -> None:
        """`checksum` is for results, which people do not edit."""
        self._path, self._kind, self._version, self._tell = path, kind, version, tell
        self._backup, self._checksum = path.with_name(f"{path.name}.backup"), checksum
        self._unsaved: list[Callable[[T], T]] = []
        self.value = kind()
        try:
            self._read()
        except FileError as error:
            tell(f"{path.name} is left as it is: {error.cause}.")

    def refresh(self) -> None:
        """Take in what another running game has saved since, if the file can be read."""
        with suppress(FileError):
            self._read()

    @property
    def saved(self) -> bool:
        return not self._unsaved

    def update(self, change: Callable[[T], T]) -> None:
        """Make a change, which must be harmless to make twice, and save it at once."""
        self.value = change(self.value)
        self._unsaved.append(change)
        try:
            self.save()
        except FileError as error:
            self._tell(f"{self._path.name} was not saved: {error.cause}.")

    def save(self) -> None:
        """Write any changes that are still waiting. A failure is a `FileError`."""
        if self._unsaved:
            with locked(self._path):
                merged = self._changed(self._on_disk())
                self._write(merged)
            self.value = merged
            self._unsaved.clear()

    def _read(self) -> None:
        if not is_missing(self._path):
            with locked(self._path):
                self.value = self._changed(self._on_disk())

    def _changed(self, value: T) -> T:
        return reduce(lambda so_far, change: change(so_far), self._unsaved, value)

    def _write(self, value: T) -> None:
        """The backup is a second copy, so going back to it loses nothing."""
        versioned.save(self._path, value, self._version, checksum=self._checksum)
        with suppress(FileError):
            versioned.save(self._backup, value, self._version, checksum=self._checksum)

    def _on_disk(self) -> T:
        if is_missing(self._path):
            return self.value
        try:
            return versioned.load(self._path, self._kind, self._version)
        except DamagedFile as damage:
            value, outcome = self._mended()
            self.value = self._changed(value)  # It serves even if the disk is too full to mend.
            aside = versioned.aside_name(self._path)
            write_bytes(aside, read_bytes(self._path, versioned.LIMIT_MB))
            self._write(value)
            self._tell(f"A damaged file was set aside as {aside.name}. {outcome} ({damage.cause})")
            return value

    def _mended(self) -> tuple[T, str]:
        """The backup, with what to tell the player. It may be older than a file edited by hand."""
        fields = None
        with suppress(DamagedFile, ValueError, RecursionError):
            fields = json.loads(read_text(self._path, versioned.LIMIT_MB))
        if not isinstance(fields, dict) or versioned.CHECKSUM in fields:
            with suppress(FileError):
                backup = versioned.load(self._backup, self._kind, self._version)
                return backup, "Its backup is used."
        if isinstance(fields, dict):
            with suppress(ValueError, RecursionError):
                sound = _sound_part(fields, self._decode)
                return self._decode(sound), "Its sound entries are kept."
        return self.value, "Nothing in it could be used."

    def _decode(self, fields: object) -> T:
        """What does not fit raises ValueError."""
        try:
            return msgspec.json.decode(msgspec.json.encode(fields), type=self._kind)
        except msgspec.MsgspecError as error:
            raise ValueError(error) from error


def _sound_part(fields: dict[str, Any], decode: Callable[[object], object]) -> dict[str, Any]:
    """The entries that decode. A table that may be empty loses only its own bad entries."""

    def inside(name: str, value: object) -> object:
        return decode({name: value})

    sound = {}
    for name, value in fields.items():
        try:
            inside(name, value)
            sound[name] = value
        except ValueError:
            with suppress(ValueError):
                if isinstance(value, dict):
                    inside(name, {})
                    sound[name] = _sound_part(value, partial(inside, name))
    return sound


def rebased(before: Any, after: Any, latest: Any) -> Any:
    """`latest` with the changes that led from `before` to `after`, however deep they lie."""
    if after == before:
        return latest
    if isinstance(after, msgspec.Struct) and type(before) is type(after) is type(latest):
        parts = map(msgspec.structs.asdict, (before, after, latest))
        return type(after)(**rebased(*parts))
    if isinstance(after, dict) and isinstance(before, dict) and isinstance(latest, dict):
        kept = {key: part for key, part in latest.items() if key in after or key not in before}
        for key, part in after.items():
            if key in before and key in latest:
                kept[key] = rebased(before[key], part, latest[key])
            elif key not in before or part != before[key]:
                kept[key] = part
        return kept
    return after
