"""The card under the menu: what the choice in focus means, and its exact odds."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.page import Page
from race.lapchart.chart import Chart
from rules.lapchart.fights import FIGHTS
from rules.lapchart.figures import Pace
from rules.lapchart.pace import odds
from rules.pits import Service, jobs_of
from rules.weather import Rain
from sprites.palette import ACCENT, MUTED, SLATE, TEXT
from sprites.wording import capitalised, percent, short_name

PITCH = 21
LABEL_WIDTH = 84


class AdviceCard(NamedTuple):
    text: str
    table: Sequence[Sequence[str]] = ()
    """Its first row is the headings."""
    chosen: int = 0
    """The row to mark, if any."""


def pace_advice(chart: Chart, car: int, text: str) -> AdviceCard:
    """`Slower` is the chance of a worse lap than at normal pace."""
    lap = chart.next_lap()
    table = [("Inches", "Best", "Mean", "Slower", "Out", *["Tyres"] * lap.tyres_count)]
    lost = (on_tyres := lap.tyre_loss(car)) + lap.off_pace(car)
    odds = lap.odds(car)
    for pace in Pace:
        its, wear = odds[pace], f"+{lap.use_at(car, pace).tyre_percent:.0f}%"
        gains = f"{its.clean_gain - lost:+}", f"{its.mean_gain - lost:+.1f}"
        slower = its.short_of(odds[Pace.NORMAL].clean_gain)
        risks = percent(slower), f"{its.out:.1%}" if its.out else "0%"
        table.append((capitalised(pace.label), *gains, *risks, *[wear] * lap.tyres_count))
    text += f" The wrong tyres cost {on_tyres} inches a lap." * bool(on_tyres)
    return AdviceCard(text, table, list(Pace).index(lap.pace(car)) + 1)


def outlook(chart: Chart, car: int) -> str:
    """What bears on the pace: the gaps either way, and what makes a mistake more or less likely."""
    lap, running = chart.next_lap(), chart.state.running()
    place, inches = running.index(car), [chart.state.runners[n].inches for n in running]
    gaps = []
    if place:
        gaps.append(_from(inches[place] - inches[place - 1], place))
    if inches[place + 1 :]:
        gaps.append(_from(inches[place] - inches[place + 1], place + 2))
    words = [f"You are {' and '.join(gaps)}."] if gaps else []
    if tyres := lap.tyre_modifier(car):
        words.append("New tyres make speed safer." if tyres < 0 else "Worn tyres add to the risk.")
    if lap.rain is not Rain.NONE:
        words.append("So does the rain." if tyres > 0 else "Rain adds to the risk.")
    if not chart.choices(car).pace:
        words.append(f"Your driver's choice: {lap.pace(car).label}.")
    return " ".join(words)


def _from(lead: int, position: int) -> str:
    apart = f"{in_inches(abs(lead))} {'ahead of' if lead > 0 else 'behind'}"
    return f"{apart if lead else 'level with'} P{position}"


def in_inches(gap: int) -> str:
    return f"{gap} inch{'es' * (gap != 1)}"


def spin_off_chance(rain: Rain) -> float:
    """The chance of spinning off on each lap of pushing."""
    return odds(0, Pace.PUSH, rain).out


def stop_advice(chart: Chart, car: int, service: Service, lead_in: str) -> AdviceCard:
    """The places are where the car would rejoin if nobody else gained or stopped."""
    losses, runners = chart.next_lap().stop_odds(car, service), chart.state.runners
    mean = round(sum(inches * chance for inches, chance in losses))
    table = [("Crew", "Inches", "Chance", "Rejoin")]
    for name, (inches, chance) in (
        ("At best", losses[0]),
        ("Mean", (mean, 0.0)),
        ("At worst", losses[-1]),
    ):
        left, rivals = runners[car].inches - inches, set(chart.state.running()) - {car}
        place = 1 + sum(runners[rival].inches > left for rival in rivals)
        table.append((name, f"-{inches}", percent(chance) if chance else "", f"P{place}"))
    return AdviceCard(f"{lead_in} {jobs_of(service, chart.cars.designs[car])}.", table)


def fight_advice(chart: Chart, car: int, text: str) -> AdviceCard:
    fight, its = chart.waiting(), chart.fight_odds()
    dogfight = chart.setup.rules.lapchart_dogfights
    table = [("If simulated", "Wins", "Shots", "Damage", *["Inches"] * dogfight)]
    for each in (car, fight.rival_of(car)):
        chases = each == fight.behind
        wins = its.pass_chance if chases else 1 - its.pass_chance
        shots, name = its.shots[each], short_name(chart.setup.entrants[each].driver, 12)
        damage, swing = sum(shot.damage for shot in shots), round(its.swing * (1 if chases else -1))
        figures = percent(wins), str(len(shots)), f"{damage:.1f}", *[f"{swing:+}"] * dogfight
        table.append((name, *figures))
    return AdviceCard(text, table, 1)


def stakes(chart: Chart, car: int) -> str:
    fight = chart.waiting()
    rival = chart.setup.entrants[fight.rival_of(car)].driver
    if car == fight.behind:
        return f"Win, and {rival} drops to {FIGHTS.beaten_behind} inches behind you."
    return f"Lose, and you drop to {FIGHTS.beaten_behind} inches behind {rival}."


def draw_advice(page: Page, area: FRect, advice: AdviceCard) -> None:
    inside = area.inflate(-28, -16)
    top = inside.bottom - PITCH * len(advice.table)
    page.paragraph(advice.text, inside.move_to(height=top - inside.y - 2), 15, TEXT)
    for row, (label, *cells) in enumerate(advice.table):
        y, pitch = top + (row + 0.5) * PITCH, (inside.w - LABEL_WIDTH) / len(cells)
        ink, size = (ACCENT if row == advice.chosen else TEXT, 14) if row else (MUTED, 12)
        if row and row == advice.chosen:
            page.fill((inside.x - 6, y - PITCH / 2, inside.w + 12, PITCH), SLATE)
        page.text(label, (inside.x, y), size, ink, bold=True, width=LABEL_WIDTH)
        for column, cell in enumerate(cells, 1):
            at = (inside.x + LABEL_WIDTH + column * pitch, y)
            page.text(cell, at, size, ink, anchor="midright", width=pitch - 4)
