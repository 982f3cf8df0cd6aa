"""An event's results: the medal, what it gained, what the next needs, and the next unlock."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.input.actions import Action
from game.profile.tour import TourProgress
from game.screens.race.host import FinishedRace
from game.screens.results.screen import SUMMARY, Report, ResultsScreen, Summary
from game.screens.results.table import TABLE, Cell, ResultsTable, TableRow
from game.screens.tour import pictures, wording
from game.screens.tour.liveries import wear
from game.shell import Shell
from game.ui.cards import CARD
from game.ui.medals import draw_award, draw_medal
from game.ui.page import Page
from game.ui.prompts import Prompt
from game.ui.widgets import Button, Row
from race.medals.targets import Medal
from race.tour.attempt import Attempt
from race.tour.catalogue import Prize
from race.tour.kinds import Measure
from rules.cars.spec import Livery
from sprites.medals import METALS
from sprites.palette import AMBER, GREEN, MUTED, TEXT
from sprites.wording import counted

LADDER = TABLE.move_to(height=240)
PANELS = FRect(TABLE.x, 404, TABLE.w, 176)
GAP = 10
MEDAL_WIDTH, MEDAL_Y = 160, 300
COUNTS_UP_S = 1.2
THIS_TRY = "This try"
DEAF_S = 0.35


class EventResults:
    def __init__(
        self, shell: Shell, race: FinishedRace, attempt: Attempt, key: str, before: TourProgress
    ) -> None:
        """`before` is the player's progress as the attempt began."""
        self._shell, self._race, self._attempt, self._event = shell, race, attempt, attempt.event
        self._key, self._before, self._now = key, before, shell.tour.value
        self._unlocks = [each for each in self._now.unlocked if each not in before.unlocked]
        self._improved = attempt.medal > before.medal(key)
        self.age_s = 0.0

    def open(self, move_on: Callable[[], object]) -> None:
        """Confirm goes on after a new medal or a gold, and tries again after anything else."""
        shell, race, event = self._shell, self._race, self._event
        rows: list[Row] = [
            Button("Retry", race.again).known_as("again"),
            Button("Next event", move_on).known_as("next"),
        ]
        if race.replay:
            rows.append(Button("Replay", partial(shell.go.replay, race.replay)).known_as("replay"))
        where = f"{wording.KINDS[event.kind]}, {race.course.title}"
        report = Report(event.title, where, self._ladder(), self._draw, self._summary(), "The Tour")
        shortcuts = [Prompt("Retry", (Action.RESTART,), race.again), *race.shortcuts[:1]]
        screen = ResultsScreen(shell, report, rows, partial(shell.close, race.screen), shortcuts)
        screen.menu.focus = int(self._improved or self._attempt.medal is Medal.GOLD)
        screen.deaf_for_s = DEAF_S
        for prize in (each for each in self._unlocks if isinstance(each, Prize)):
            accept = Prompt("Wear it", (Action.NEXT_TARGET,), partial(self._wear, prize))
            screen.make_offer("A new livery", accept)
        shell.open(screen)

    def _wear(self, prize: Prize) -> None:
        wear(self._shell, prize.name)
        self._shell.messages.add(f"{wording.unlock_name(prize)}: you wear it from your next event.")

    def _summary(self) -> Summary:
        attempt, event = self._attempt, self._event
        words, score = attempt.verdict.words if attempt.verdict else "", attempt.score
        if score is None:
            return Summary("No result", words, AMBER)
        headline, medal = wording.score_of(event.measure, score), event.targets.after(attempt.medal)
        if attempt.slowed:
            return Summary(headline, wording.SLOWED, AMBER)
        if medal:
            short = wording.shortfall(event.measure, score, event.targets[medal], medal)
            return Summary(headline, short, TEXT)
        return Summary(headline, words or "There is no better medal", GREEN)

    def _ladder(self) -> ResultsTable:
        """The medals, with this try and the best before it in their places among them."""
        event, held = self._event, self._now.medal(self._key)
        targets, measure, own = (
            event.targets,
            event.measure,
            self._race.setup.entrants[event.player],
        )
        scores = {"Your best before": self._before.score(self._key), THIS_TRY: self._attempt.score}
        rungs = [
            (
                score,
                TableRow(
                    "",
                    name,
                    wording.score_of(measure, score),
                    own.livery,
                    name == THIS_TRY,
                    [Cell("")],
                ),
            )
            for name, score in scores.items()
            if score is not None
        ]
        for medal in targets.medals:
            metal, wanted = METALS[medal], medal is targets.after(held)
            note = Cell("WON", True, GREEN) if medal <= held else Cell("NEXT" * wanted, True)
            needs = wording.needs(measure, targets[medal])
            row = TableRow("", medal.label.title(), needs, Livery(metal, metal), False, [note])
            rungs.append((targets[medal], row))
        rungs.sort(key=lambda rung: rung[0], reverse=not targets.lower_is_better)
        return ResultsTable(("MEDAL", "NEEDS"), {"": 640}, [row for _, row in rungs], area=LADDER)

    def _draw(self, page: Page, area: FRect) -> None:
        self._draw_medal(page, SUMMARY.centerx)
        upper = PANELS.move_to(height=(PANELS.h - GAP) / 2)
        lower, star = upper.move_to(bottom=PANELS.bottom), self._event.star
        if star and (words := star.beaten if self._beat_the_star() else star.gloats):
            page.panel(upper, CARD)
            pictures.draw_quote(page, upper.inflate(-16, -16), star, words)
            upper = lower
        if self._unlocks:
            pictures.draw_unlocked(page, upper, self._unlocks)
        if not self._unlocks or upper is not lower:
            self._draw_next_unlock(page, lower)

    def _draw_next_unlock(self, page: Page, area: FRect) -> None:
        gained = self._now.points - self._before.points
        points = self._before.points + gained * min(self.age_s / COUNTS_UP_S, 1)
        pictures.draw_next_unlock(page, area, self._now, points)

    def _draw_medal(self, page: Page, x: float) -> None:
        medal, gained = self._attempt.medal, self._now.points - self._before.points
        if medal:
            draw_award(page, (x, MEDAL_Y), MEDAL_WIDTH, medal, self.age_s)
        else:
            draw_medal(page, (x, MEDAL_Y), MEDAL_WIDTH, Medal.BRONZE, won=False)
        title = f"{medal.label} medal" if medal else "No medal"
        page.text(title.upper(), (x, 446), 40, METALS[medal], anchor="center", bold=True, width=430)
        held = self._now.medal(self._key)
        gain = f"+{counted(gained, 'medal point')}" if gained else "A new medal"
        words, ink = (
            (gain, GREEN) if self._improved else (f"You hold {held.label}" * bool(held), MUTED)
        )
        page.text(words, (x, 490), 22, ink, anchor="center", bold=True, width=430)

    def _beat_the_star(self) -> bool:
        event, score = self._event, self._attempt.score
        if score is None or not event.star:
            return False
        if event.measure is Measure.MARGIN:
            return score >= 0
        if event.measure is not Measure.PLACE:
            return self._attempt.medal is Medal.GOLD
        order = [result.index for result in self._race.outcome.results]
        return order.index(event.player) < order.index(event.car_of(event.star))
