"""The rows and panes for a team's sponsor, its development and the regulations."""

from functools import partial

from pygame import FRect

from game.screens.career import pictures
from game.screens.career.charts import Bar, draw_bars
from game.screens.career.move_rows import move_row
from game.screens.career.rows import Figure, FigureRow
from game.screens.career.session import CareerSession
from game.ui.lists import section
from game.ui.page import Page
from game.ui.widgets import Row
from rules.cars.car import build
from rules.season import development, moves, sponsors
from rules.season.figures import Ambition, dollars
from rules.season.regulations import clauses, summary
from rules.season.scrutineering import fitted, gains
from rules.season.state import Career, Contract, Regulations, Team
from sprites.palette import ACCENT, AMBER, GREEN, MUTED, TEXT
from sprites.wording import counted, sentence

STRIP_HEIGHT = 70
TERMS_HEIGHT = 110
MOST_CARS = 3


def sponsor_rows(session: CareerSession) -> list[Row]:
    """In winter, the three offers. Later, how the team stands with the one that it took."""
    career, team = session.career, session.team
    if team.contract is None or team.fate:
        return []
    if career.winter and career.phase == "planning":
        offers = sponsors.offers(career, team).items()
        return section("Choose a sponsor", (_offer_row(session, *offer) for offer in offers))
    contract, done = team.contract, sponsors.progress(career, team)
    met = done >= contract.count
    state = Figure("Goal met", 70, GREEN) if met else Figure(f"{done} so far", 70, TEXT)
    cells = [Figure(str(sponsors.goal(contract)), 170), state]
    pane = partial(_draw_sponsor, career, team, contract)
    row = FigureRow(contract.sponsor, None, _terms(contract), cells, pane=pane, id="sponsor")
    return section("Your sponsor", [row])


def regulation_rows(session: CareerSession) -> list[Row]:
    career, rows = session.career, list[Row]()
    for year, regulations in enumerate(career.regulations, career.year):
        hint = "No car is banned: the scrutineers fit any restrictor or ballast, for nothing."
        cells = [Figure(summary(regulations).capitalised, 360, TEXT)]
        pane = partial(_draw_regulations, career, session.team, year, regulations)
        rows.append(FigureRow(str(year), None, hint, cells, pane=pane, id=f"regulations_{year}"))
    return section("Regulations", rows)


def development_rows(session: CareerSession) -> list[Row]:
    career, team = session.career, session.team
    if not career.options.rules.changing_years:
        return []
    hint = "Each step costs more than the last, and half of them are lost in winter."
    if surcharge := development.surcharge_pct(career, team):
        hint += f" Last year's place adds {surcharge}%."
    label, pane = f"Develop to step {team.development + 1}", partial(_draw_steps, career, team)
    return [move_row(session, label, moves.Develop(team.id), hint, pane=pane)]


def _offer_row(session: CareerSession, ambition: Ambition, contract: Contract) -> Row:
    career, team = session.career, session.team
    pane, hint = partial(_draw_sponsor, career, team, contract), _terms(contract)
    label, goal = ambition.capitalize(), Figure(str(sponsors.goal(contract)), 200, TEXT)
    if contract == team.contract:
        row = FigureRow(label, None, hint, [Figure("Signed", 92, GREEN)], pane=pane)
    else:
        row = move_row(session, label, moves.Sign(team.id, ambition), hint, pane=pane)
        row.cells = [Figure(dollars(contract.fee), 92)]
    row.cells = [goal, *row.cells]
    return row.known_as(ambition)


def _terms(contract: Contract) -> str:
    miss = f"fines you {dollars(contract.fine)} if you fall short"
    return (
        f"{contract.sponsor} adds {dollars(contract.bonus)} for {sponsors.goal(contract)}, "
        f"and {miss if contract.fine else 'asks for nothing back'}."
    )


def _draw_sponsor(career: Career, team: Team, contract: Contract, page: Page, area: FRect) -> None:
    inside = pictures.draw_title(page, area, contract.sponsor, f"Sponsor for {career.year}")
    strip = FRect(area.x + 10, area.bottom - STRIP_HEIGHT - 6, area.w - 20, STRIP_HEIGHT)
    left = counted(len(career.calendar) - career.round, "round")
    done = f"{sponsors.progress(career, team)} so far, with {left} to go"
    outlook = f"In {left}, from either car" if career.winter else done
    words = inside.move_to(height=TERMS_HEIGHT, bottom=strip.top)
    bays = inside.move_to(height=words.top - inside.top)
    if team.cars and bays.h > TERMS_HEIGHT:
        pictures.draw_fleet(page, bays, [(c.name, c.design) for c in team.cars], team.livery)
    else:
        words.centery = (inside.top + strip.top) / 2
    goal, at = sponsors.goal(contract).capitalised, (words.centerx, words.centery - 12)
    page.text(goal, at, 34, ACCENT, anchor="center", bold=True, width=words.w - 40)
    page.text(outlook, (words.centerx, words.centery + 26), 17, MUTED, anchor="center")
    figures = [
        ("fee, in winter", dollars(contract.fee)),
        ("bonus, if met", dollars(contract.bonus)),
        ("fine, if missed", dollars(contract.fine) if contract.fine else "None"),
    ]
    pictures.draw_figures(page, strip, figures, len(figures))


def _draw_regulations(
    career: Career, team: Team, year: int, regulations: Regulations, page: Page, area: FRect
) -> None:
    when = "In force" if year == career.year else "Announced"
    inside = pictures.draw_title(page, area, f"The regulations for {year}", when)
    text = " ".join(map(sentence, clauses(regulations)))
    page.paragraph(text, (area.x + 20, inside.y, area.w - 40, TERMS_HEIGHT - 20), 18, TEXT)
    bays = FRect(inside.x, inside.y + TERMS_HEIGHT - 14, inside.w, 0)
    bays.h = inside.bottom - bays.y - STRIP_HEIGHT
    cars = team.cars[:MOST_CARS]
    pictures.draw_fleet(page, bays, [(car.name, car.design) for car in cars], team.livery)
    for cell, car in pictures.tiled(bays, cars, max(len(cars), 1), gap=6):
        built = build(car.design, rules=career.options.rules)
        handicaps = fitted(built, regulations).fittings
        for line, words in enumerate(handicaps or ["not affected"]):
            at, ink = (cell.centerx, cell.bottom + 22 + 22 * line), AMBER if handicaps else GREEN
            page.text(words.capitalize(), at, 15, ink, anchor="center", width=cell.w - 8)


def _draw_steps(career: Career, team: Team, page: Page, area: FRect) -> None:
    has = f"Your cars have {gains(team.development)}" * bool(team.development)
    inside = pictures.draw_title(page, area, "Development", has)
    ranked = sorted(career.active, key=lambda each: -each.development)
    shown = [each for place, each in enumerate(ranked) if each is team or place < 8]
    bars = [
        Bar(t.name, t.development, f"Step {t.development}", pictures.team_colour(t.livery))
        for t in shown
    ]
    draw_bars(page, FRect(area.x + 20, inside.y - 4, area.w - 40, inside.h + 4), bars)
