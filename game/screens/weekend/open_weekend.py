"""A weekend as it is played in the window: what is under way, and how it is saved."""

from collections.abc import Callable
from functools import partial

from game.profile.recordings import NO_OUTPUTS
from game.shell import Screen, Shell
from race.match.match import Match
from race.match.saves import UnderWay
from race.timing.outcome import Outcome
from race.weekend.files import SavedWeekend, save_weekend
from race.weekend.weekend import Weekend

OnDone = Callable[[Outcome, Weekend], object]
"""It is called as the podium is left. The outcome is in the order of the weekend's `grid`."""
Keeper = Callable[[SavedWeekend], object]
"""It saves a weekend with whatever that is a part of. A failure is a `FileError`."""


class OpenWeekend:
    paddock: Screen
    """It lies under each session."""
    changed: Callable[[], object]

    def __init__(
        self,
        shell: Shell,
        saved: SavedWeekend,
        on_done: OnDone | None = None,
        keeper: Keeper | None = None,
    ) -> None:
        """With a `keeper`, every step is saved by it, and nothing goes to the list of saves."""
        self.shell, self._on_done, self.keeper = shell, on_done, keeper
        self.course, self.weekend, self.under_way = saved
        self.outputs = NO_OUTPUTS

    def hold(self, under_way: UnderWay | None) -> None:
        """A session that has been left before its end waits to be gone on with."""
        self.under_way = under_way
        self.changed()
        self.keep(under_way)

    def move_on(self) -> None:
        """Call it after a step that has changed the weekend."""
        self.shell.uncover(self.paddock)
        self.hold(None)

    def keep(self, under_way: UnderWay | None) -> None:
        """Save a step without a word, if there is a keeper."""
        if self.keeper and not self.shell.quitting:
            self.save(under_way, auto=True)

    def save(self, under_way: UnderWay | None = None, *, auto: bool = False) -> bool:
        """A race that a crash has spoilt is left out, and never replaces a keeper's last save."""
        under_way = under_way or self.under_way
        if self.shell.crashed and isinstance(under_way, Match) and not under_way.salvage():
            if self.keeper:
                return False
            under_way = None
        saved = SavedWeekend(self.course, self.weekend, under_way)
        return self.shell.save("The weekend", partial(self._write, saved, auto=auto))

    def go_home(self) -> None:
        self.shell.close(self.paddock)
        self.shell.saver.drop_autosave(self.weekend.setup.seed)
        if self._on_done and self.weekend.outcome:
            self._on_done(self.weekend.outcome, self.weekend)

    def _write(self, saved: SavedWeekend, *, auto: bool) -> None:
        weekend, told = self.weekend, "Saved."
        if self.keeper:
            self.keeper(saved)
        else:
            stage = "podium" if weekend.outcome else weekend.stage.name.lower()
            names, write = (weekend.title, self.course.title, stage), partial(save_weekend, saved)
            path = self.shell.saver.add(weekend.setup.seed, names, write, auto=auto)
            told = f"Saved as “{path.stem}”."
        if not auto:
            self.shell.messages.add(told)
