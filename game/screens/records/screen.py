"""Every map both ways round, with its best lap and medals. One press starts that time trial."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.input.actions import Action, Press
from game.profile.map_medals import MapMedals, medals_of
from game.screens.screen import MenuScreen
from game.shell import Shell
from game.ui import cards
from game.ui.lists import ScrollingMenu
from game.ui.medals import draw_medal, draw_tally, draw_targets
from game.ui.page import MARGIN, WIDTH, Hotspot, Page
from game.ui.prompts import Prompt, draw_prompts
from game.ui.widgets import Row
from maps.catalogue import EASIEST_FIRST
from maps.course import Course
from maps.direction import split_direction, titled, with_direction
from race.match.formats import TimeTrial, solo_setup
from race.match.match import Match
from race.medals.targets import Medal
from sprites.palette import ACCENT, MUTED, NIGHT, SLATE, TEXT, mix
from sprites.wording import lap_time
from store.errors import FileError

LIST = FRect(MARGIN, 146, 660, 504)
CARD = FRect(756, 128, WIDTH - MARGIN - 756, 518)
VIEW_HEIGHT, TARGETS_HEIGHT = 236, 168
CELL_WIDTH, FIRST_CELL = 222, 204
MEDALS = (Medal.BRONZE, Medal.SILVER, Medal.GOLD, Medal.ACE)
SETTLE_S = 0.12
"""A map is painted once the focus has rested this long, so that the list stays quick."""
TICKS_A_FRAME = 100


class MapRow(Row):
    adjustable = False

    def __init__(self, screen: "RecordsScreen", name: str) -> None:
        super().__init__(name)
        self._screen, self.id = screen, name

    def confirm(self) -> None:
        self._screen.start()

    def draw(self, page: Page, area: FRect, lit: bool, turn: Callable[[int], object]) -> None:
        screen, y = self._screen, area.centery
        title, ink = screen.title(self.id), NIGHT if lit else TEXT
        page.text(title, (area.x + 20, y), 17, ink, bold=True, width=FIRST_CELL - 26)
        for reverse in (False, True):
            cell = FRect(area.x + FIRST_CELL + CELL_WIDTH * reverse, area.y, CELL_WIDTH, area.h)
            if chosen := lit and reverse == screen.reverse:
                page.slab(cell.inflate(0, -6), NIGHT)
            page.spot(cell, Hotspot(hover=partial(setattr, screen, "reverse", reverse)))
            best_s, held = screen.standing(with_direction(self.id, reverse))
            colour = ACCENT if chosen else ink if best_s or lit else mix(SLATE, MUTED, 0.4)
            page.text(lap_time(best_s), (cell.x + 16, y), 17, colour, bold=bool(best_s), width=88)
            for medal in MEDALS:
                at, won = (cell.x + 94 + 26 * medal, y), medal <= held
                draw_medal(page, at, 24 if won else 17, medal, won=won)


class RecordsScreen(MenuScreen):
    has_world = True
    menu: ScrollingMenu

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        shell.tracks.refresh()
        shell.records.refresh()
        names, chosen = shell.tracks.names, shell.settings.choices
        self.menu = ScrollingMenu([MapRow(self, name) for name in names], shell.sound.menu, LIST)
        self.menu.show(self.menu.rows, names.index(shell.tracks.or_first(chosen.map)))
        self.reverse = chosen.reverse
        self._laps = [with_direction(name, back) for back in (False, True) for name in names]
        self._known: dict[str, tuple[Course, MapMedals] | FileError] = {}
        self._titles: dict[str, str] = {}
        self._rested_on, self._rested_s = self._focused, SETTLE_S

    @property
    def _focused(self) -> str:
        return with_direction(self.menu.row.id, self.reverse)

    def title(self, name: str) -> str:
        return self._titles.get(name) or self.shell.tracks.title(name)

    def standing(self, name: str) -> tuple[float | None, Medal]:
        """The best lap in the map's usual car, and its medal."""
        if not isinstance(known := self._known.get(name), tuple):
            return None, Medal.NONE
        return known[1].best_s(self.shell.records.value), known[1].held(self.shell.records.value)

    def start(self) -> None:
        shell, track = self.shell, self.shell.tracks.load(self._focused)
        if isinstance(track, FileError):
            shell.messages.add("This track cannot be raced. Choose another.")
            return
        self._known[self._focused] = track, medals_of(track)
        shell.free_textures()
        car = shell.painted(medals_of(track).car)
        setup = solo_setup(track, car, rules=shell.settings.choices.house_rules)
        shell.go.race(Match.start(track, setup, TimeTrial()))

    def press(self, press: Press) -> None:
        if press & {Action.LEFT, Action.RIGHT}:
            self._turn_round()
        else:
            super().press(press)

    def update(self, dt_s: float) -> None:
        super().update(dt_s)
        self._rested_s = (self._rested_s + dt_s) * (self._rested_on == self._focused)
        self._rested_on = self._focused
        self._survey()

    def draw(self, page: Page) -> None:
        won = Counter(self.standing(name)[1] for name in self._laps)
        total = sum(medal * count for medal, count in won.items())
        counts = {medal: sum(won[each] for each in MEDALS if each >= medal) for medal in MEDALS}
        left = draw_tally(page, CARD.right, 80, counts)
        page.heading("Records", f"{total} of {len(MEDALS) * len(self._laps)} medals", right=left)
        for column, way in enumerate(("FORWARD", "IN REVERSE")):
            at = (LIST.x + FIRST_CELL + CELL_WIDTH * column + 16, LIST.y - 13)
            page.text(way, at, 13, MUTED, bold=True)
        self.menu.draw_list(page)
        self._draw_card(page)
        move = Prompt("Move", (Action.UP, Action.DOWN))
        turn = Prompt("Direction", (Action.LEFT, Action.RIGHT), self._turn_round)
        start = Prompt("Time trial", (Action.CONFIRM,), self.start)
        draw_prompts(page, [move, turn, start, Prompt("Back", (Action.BACK,), self.back)])

    def _turn_round(self) -> None:
        self.reverse = not self.reverse
        self.shell.sound.menu("move")

    def _survey(self) -> None:
        """One piece of slow work a frame. Maps are loaded and lapped only where that will show."""
        raced = {best.map for best in self.shell.records.value.laps.values()}
        for name in (self._focused, *self._laps):
            own, reverse = split_direction(name)
            if own not in self._titles:
                summary = self.shell.tracks.summary(own)
                self._titles[own] = "" if isinstance(summary, FileError) else summary.title
                return
            unraced = own in EASIEST_FIRST and titled(self._titles[own], reverse) not in raced
            if unraced and name != self._focused:
                continue
            if (known := self._known.get(name)) is None:
                track = self.shell.tracks.load(name)
                self._known[name] = (
                    (track, medals_of(track)) if isinstance(track, Course) else track
                )
                return
            wanted = name == self._focused or self.standing(name)[0]
            if wanted and isinstance(known, tuple) and not known[1].targets and known[1].pending:
                known[1].work(TICKS_A_FRAME)
                return

    def _draw_card(self, page: Page) -> None:
        known = self._known.get(self._focused)
        if not isinstance(known, tuple):
            cards.draw_track(page, CARD, known, self.shell.settings.metric)
            return
        (course, medals), (best_s, held) = known, self.standing(self._focused)
        page.panel(CARD, cards.CARD)
        view = FRect(CARD.x + 6, CARD.y + 6, CARD.w - 12, VIEW_HEIGHT)
        if self._rested_s >= SETTLE_S:
            cards.draw_aerial_view(page, view, course)
        left, room = CARD.x + 22, CARD.w - 56 - cards.BEST_WIDTH
        page.text(course.title, (left, view.bottom + 30), 25, bold=True, width=room)
        page.text(f"In the {medals.car.name}", (left, view.bottom + 60), 16, MUTED, width=room)
        cards.draw_best(page, CARD.move_to(bottom=view.bottom + cards.CAPTION_HEIGHT + 2), best_s)
        area = FRect(CARD.x + 14, CARD.bottom - TARGETS_HEIGHT - 10, CARD.w - 28, TARGETS_HEIGHT)
        if targets := medals.targets:
            draw_targets(page, area, targets, held, partial(_time_to_find, best_s))
        else:
            words = "The ace is setting a time…" if medals.pending else "The ace cannot get round."
            page.text(words, area.center, 18, MUTED, anchor="center")


def _time_to_find(best_s: float | None, target_s: float) -> str:
    short = f"    {best_s - target_s:.3f} s to find" if best_s and best_s > target_s else ""
    return lap_time(target_s) + short
