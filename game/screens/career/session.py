"""An open career: who is at the screen, and the one way in which it is changed and saved."""

from collections.abc import Callable
from concurrent.futures import Future
from copy import deepcopy
from functools import partial
from typing import NamedTuple

from game.background import in_background
from game.screens.career.circuits import Circuits
from game.shell import Shell
from race.season import files
from race.weekend.files import SavedWeekend, save_weekend
from rules.season import play
from rules.season.moves import Move
from rules.season.state import Career, News, Team
from sprites.wording import sentence


class BackgroundJob(NamedTuple):
    """Slow moves, made on a copy of the career while the window goes on drawing."""

    label: str
    career: Career
    news: Future[list[News]]
    then: Callable[[list[News]], object] | None


def own_team(career: Career) -> Team:
    """A person's team, even if it has been disbanded, or else the first team."""
    return (career.players or [team for team in career.teams if team.player] or career.teams)[0]


class CareerSession:
    def __init__(
        self,
        shell: Shell,
        slot: files.CareerSlot,
        career: Career,
        return_to_hub: Callable[[], object],
    ) -> None:
        """`return_to_hub` is called when a move has passed the turn on."""
        self.shell, self.slot, self.career, self._return_to_hub = shell, slot, career, return_to_hub
        self.circuits = Circuits()
        self.team_id = own_team(career).id
        """The team whose screens are shown."""
        self.last_move: Move | None = None
        self.notice, self.notice_s = "", 0.0
        """What came of the last move, and how long ago."""
        self.saved = True
        self.job: BackgroundJob | None = None

    @property
    def team(self) -> Team:
        return self.career.teams[self.team_id]

    def make(self, move: Move, *more: Move) -> bool:
        """`more` are saved with it as one step, and must be legal once it is made."""
        if reason := play.refusal(self.career, move):
            self.shell.messages.add(sentence(reason))
            return False
        before = self._waiting_for()
        self.last_move, self.notice = move, ""
        self._note([news for each in (move, *more) for news in play.apply(self.career, each)])
        self.save()
        if self._waiting_for() != before or self.team.fate:
            self._return_to_hub()
        return True

    def save(self) -> None:
        self.saved = self.shell.save(
            "The career", lambda: self._move_to(files.save(self.slot, self.career))
        )

    def save_weekend(self, saved: SavedWeekend) -> None:
        """A failure is a `FileError`."""
        if not self.saved:
            self._move_to(files.save(self.slot, self.career))
            self.saved = True
        self._move_to(files.save_weekend(self.slot, self.career, partial(save_weekend, saved)))

    def close(self) -> None:
        """A round that is being simulated is waited for."""
        if self.job and not self.job.news.exception():
            self.career, self.saved = self.job.career, False
        if not self.saved:
            self.save()

    def start_job(
        self,
        label: str,
        work: Callable[[Career], list[News]],
        then: Callable[[list[News]], object] | None = None,
    ) -> None:
        career = deepcopy(self.career)
        self.job = BackgroundJob(label, career, in_background(lambda: work(career)), then)
        self._return_to_hub()

    def finish_job(self) -> bool:
        """Take over the job's career, if it is done."""
        if not (self.job and self.job.news.done()):
            return False
        job, self.job = self.job, None
        news, self.career = job.news.result(), job.career
        self.save()
        self._note(news)
        if job.then:
            job.then(news)
        return True

    def _move_to(self, slot: files.CareerSlot) -> None:
        if slot != self.slot:
            self.shell.tell(
                f"Another copy of the game has saved “{self.slot.name}”. "
                f"Both are kept: this one goes on as “{slot.name}”."
            )
        self.slot = slot

    def _concerns(self, news: News) -> bool:
        return news.team == self.team_id or news.text.mentions(self.team.name)

    def _note(self, news: list[News]) -> None:
        """The team's own news comes before another's signing."""
        signings = (each for each in news if each.topic == "auction")
        if told := [*signings, *filter(self._concerns, news)]:
            self.notice, self.notice_s = sentence(told[-1].text), 0.0

    def _waiting_for(self) -> tuple[play.Step, int | None]:
        """A team that the AI runs counts as nobody."""
        step, team, _ = play.turn(self.career)
        return step, team.id if team and team.player else None
