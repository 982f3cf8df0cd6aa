"""The team's people: their skills and health, and all that can be done for them."""

from functools import partial

from pygame import FRect

from game.screens.career import pictures
from game.screens.career.move_rows import move_row, rename_row
from game.screens.career.offers import offer_row
from game.screens.career.page import CareerPage
from game.screens.career.rows import Figure, FigureRow, Pane
from game.screens.career.session import CareerSession
from game.screens.garage.panels import WARNING, draw_bay
from game.ui.lists import HeadingRow
from game.ui.page import Page
from game.ui.widgets import Row
from rules.cars.parts import PARTS
from rules.season import moves
from rules.season.experience import EXPERIENCE, to_advance
from rules.season.figures import LIMITS, Skill, dollars, weeks
from rules.season.health import HEALTH, weeks_out
from rules.season.staffing import most_staff
from rules.season.state import Career, Record, Staff, Team
from sprites.palette import ACCENT, AMBER, CYAN, GREEN, MUTED, NIGHT
from sprites.wording import counted

SKILLS: dict[Skill, str] = {"driving": "Driver", "gunnery": "Gunner", "pit": "Pit work"}
RECORDS = (
    "starts", "wins", "podiums", "points", "titles",
    "poles", "fastest_laps", "kills", "write_offs", "deaths",
)  # fmt: skip
STATE_WIDTH = 104
CARD_HEIGHT = 300


def staff_rows(session: CareerSession) -> list[Row]:
    career, team = session.career, session.team
    employed = career.employed(team.id)
    people = [*employed, *(each for each in career.squad(team.id) if each.team != team.id)]
    crowd = partial(draw_squad, career, team)
    rows: list[Row] = []
    if any(person.unpaid for person in employed):
        rows.append(move_row(session, "Pay all salaries", moves.PaySalary(team.id), pane=crowd))
    rows.append(HeadingRow(f"Staff: {len(employed)} of {most_staff(career)}"))
    for person in sorted(people, key=lambda each: (each.role, -each.value)):
        cells = [Figure(skills(person), 110), state_of(career, person, team.id)]
        screen = PersonScreen(session, person)
        act, key = partial(session.shell.open, screen), f"person_{person.id}"
        hint = "Treatment, a clone, a new name, a loan or a sale."
        rows.append(FigureRow(person.name, act, hint, cells, pane=screen.pane, id=key))
    rows.append(HeadingRow("Gear: a set for each seat"))
    for name in (name for name, kit in PARTS.kits.items() if kit.suit):
        label = f"Buy {name.replace('-', ' ')} gear ({team.gear.get(name, 0)} in store)"
        hint = "A car's design says which its crew wears. An entry buys any that is lacking."
        rows.append(move_row(session, label, moves.BuyGear(team.id, name), hint, pane=crowd))
    return rows


def skills(person: Staff) -> str:
    talent = person.talent
    if person.role == "pit crew":
        return f"Pit crew +{talent.pit}"
    return f"{person.role.capitalize()} +{talent.driving} / +{talent.gunnery}"


def state_of(career: Career, person: Staff, seen_by: int | None) -> Figure:
    if person.fate:
        return Figure("Killed" if person.fate == "died" else "Left the sport", STATE_WIDTH)
    if out := weeks_out(career, person):
        misses = person.fit_week > career.race_week
        return Figure(f"Out {weeks(out)}", STATE_WIDTH, WARNING if misses else AMBER)
    if person.unpaid:
        return Figure("Salary due", STATE_WIDTH, AMBER)
    if person.lent_to is not None:
        return Figure("Borrowed" if person.lent_to == seen_by else "On loan", STATE_WIDTH, CYAN)
    return Figure("Fit", STATE_WIDTH, GREEN)


def record_figures(record: Record) -> list[tuple[str, str]]:
    return [(name.replace("_", " "), str(getattr(record, name))) for name in RECORDS]


def draw_squad(career: Career, team: Team, page: Page, area: FRect) -> None:
    squad = sorted(career.squad(team.id), key=lambda each: each.role)[: LIMITS.staff]
    room = pictures.draw_title(page, area, team.name, f"{len(squad)} on the staff")
    for cell, person in pictures.tiled(room, squad, 4 if len(squad) <= 8 else 6, gap=6):
        draw_bay(page, cell)
        side = min(cell.w, cell.h - 30) - 8
        head = FRect(0, 0, side, side).move_to(center=(cell.centerx, cell.centery - 12))
        pictures.draw_helmet(page, head, person.role, team.livery)
        at = (cell.centerx, cell.bottom - 15)
        page.text(person.name, at, 14, anchor="center", bold=True, width=cell.w - 6)


def draw_person(career: Career, person: Staff, page: Page, area: FRect) -> None:
    team = None if person.races_for is None else career.teams[person.races_for]
    whole = area.h > CARD_HEIGHT
    bay = FRect(area.x + 6, area.y + 6, 200, area.h - (170 if whole else 88))
    draw_bay(page, bay)
    pictures.draw_helmet(page, bay.inflate(-24, -24), person.role, team.livery if team else None)
    words = FRect(bay.right + 20, area.y, area.right - bay.right - 40, bay.h)
    page.text(person.name, (words.x, words.y + 30), 26, bold=True, width=words.w)
    where = f"{person.role.capitalize()}  ·  {team.name if team else 'No team'}"
    page.text(where, (words.x, words.y + 60), 16, MUTED, width=words.w)
    shown: list[Skill] = ["pit"] if person.role == "pit crew" else ["driving", "gunnery"]
    for row, skill in enumerate(shown):
        _draw_skill(page, FRect(words.x, words.y + 82 + 48 * row, words.w, 44), person, skill)
    state = state_of(career, person, None)
    notes = [state.text, *_notes(person), f"Worth {dollars(person.value)}"]
    for row, note in enumerate(notes if whole else ["  ·  ".join(notes)]):
        at = (words.x, words.y + 204 + 24 * row)
        page.text(note, at, 15 + whole, MUTED if row else state.colour, width=words.w)
    below = FRect(area.x + 10, bay.bottom + 6, area.w - 20, area.bottom - bay.bottom - 12)
    figures = record_figures(person.record)
    pictures.draw_figures(page, below, figures if whole else figures[:5], 5)


def _notes(person: Staff) -> list[str]:
    loan = [f"For {counted(person.loan_rounds, 'round')}"] * (person.lent_to is not None)
    return loan + ["Has a clone" if person.clone else "No clone"] * (person.role != "pit crew")


def _draw_skill(page: Page, area: FRect, person: Staff, skill: Skill) -> None:
    """Draw a pip for each level, and the next one filling with experience."""
    level, needed = getattr(person.talent, skill), to_advance(person, skill)
    points = person.experience.get(skill, 0)
    page.text(f"{SKILLS[skill]} +{level}", (area.x, area.y + 11), 17, bold=True)
    progress = f"{points} of {needed} points to +{level + 1}" if needed else "At the top"
    page.text(progress, (area.right, area.y + 12), 14, MUTED, anchor="midright")
    pips = len(EXPERIENCE.to_advance)
    for pip in range(pips):
        place = FRect(area.x + pip * area.w / pips, area.y + 26, area.w / pips - 4, 10)
        page.fill(place, ACCENT if pip < level else NIGHT)
        if pip == level and needed:
            page.fill(place.move_to(width=place.w * min(points / needed, 1)), GREEN)


class PersonScreen(CareerPage):
    def __init__(self, session: CareerSession, person: Staff) -> None:
        super().__init__(session)
        self._person = person
        self.pane: Pane = partial(draw_person, self.career, person)

    def rows(self) -> list[Row]:
        session, person, pane = self.session, self._person, self.pane
        self.title, who = person.name, (session.team_id, person.id)
        if person.role == "gunner":
            self.note = "A gunner may stand in as a driver when no fit driver is left."
        row = partial(move_row, session)
        parting = partial(row, then=self.close, ask=True)
        wait = weeks(HEALTH.clone_weeks)
        clone = f"Buy it before it is needed. It is ready {wait} after a death."
        sale = "Cancel the signing" if person.refundable else "Sell to another sport"
        return [
            *[row("Pay the salary", moves.PaySalary(*who))] * person.unpaid,
            row("Treatment", moves.Treat(*who), "A week off the stay in hospital."),
            row("Buy a clone", moves.BuyClone(*who), clone),
            rename_row(session, "person", person.name, person.id),
            offer_row(session, "Lend to another team", "loan", person.id, pane),
            offer_row(session, "Sell to another team", "transfer", person.id, pane),
            parting(sale, moves.SellStaff(*who)),
            parting("Release", moves.Release(*who), "Instead of paying this year's salary."),
        ]
