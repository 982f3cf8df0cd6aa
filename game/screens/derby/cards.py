"""An animal's card: its face, its figures, its trait and its actions."""

from pygame import FRect

from game.screens.tabletop.text_page import TextPageScreen
from game.shell import Shell
from game.ui.page import WIDTH, Hotspot, Page
from game.ui.prompts import draw_prompts
from race.derby.race import DerbyRace
from rules.derby.animals import Animal
from rules.derby.figures import describe
from sprites.animals.art import portrait
from sprites.animals.coats import COLOURS
from sprites.derby.bunting import draw_backcloth
from sprites.palette import MUTED, NIGHT, WHITE, Colour, ink_on, mix

CARD = FRect(0, 92, 198, 420)
PITCH = 208
PAPER: Colour = (255, 250, 238)
PENCIL: Colour = (84, 88, 104)
RULE: Colour = (228, 220, 202)
FULL_BARS = {"Accelerate": 15, "Brake": 8, "Overtake": 8, "Defence": 8}
ABILITIES_TOP = 248
LINE = 14.5


def racing_colours(race: DerbyRace) -> list[Colour]:
    """Each seat's colour. Of two animals that look alike, the second takes a spare one."""
    looks = [
        None if r.animal is None else race.game.roster[r.animal].look for r in race.state.racers
    ]
    spare = (colour for look, colour in reversed(COLOURS.items()) if look not in looks)
    return [
        MUTED if look is None else next(spare) if look in looks[:seat] else COLOURS[look]
        for seat, look in enumerate(looks)
    ]


def draw_portrait(page: Page, look: str, colour: Colour, area: FRect, opacity: float = 1) -> None:
    key = ("portrait", look, colour)
    page.picture(key, lambda size: portrait(look, size[0], colour), area, opacity=opacity)


def draw_face(page: Page, race: DerbyRace, car: int, area: FRect, opacity: float = 1) -> None:
    draw_portrait(page, race.play.animal(car).look, racing_colours(race)[car], area, opacity)


def card_place(index: int, count: int) -> FRect:
    return CARD.move_to(centerx=WIDTH / 2 + PITCH * (index - (count - 1) / 2))


def listed_terms(figures: dict[str, int]) -> str:
    return ", ".join(f"{name} {value:+}" for name, value in figures.items() if value)


def draw_animal(page: Page, box: FRect, animal: Animal, colour: Colour) -> None:
    page.panel(box.move(3, 5), (*NIGHT, 80), 14)
    page.panel(box, PAPER, 14)
    page.panel((box.x + 5, box.y + 5, box.w - 10, 66), mix(colour, WHITE, 0.55), 10)
    draw_portrait(page, animal.look, colour, FRect(box.centerx - 46, box.y + 8, 92, 92))
    left, right, room = box.x + 12, box.right - 12, box.w - 24
    page.text(
        animal.name, (box.centerx, box.y + 112), 21, NIGHT, anchor="center", bold=True, width=room
    )
    page.text(animal.species, (left, box.y + 18), 11, NIGHT, bold=True, width=50)
    figures = (animal.acceleration, animal.braking, animal.overtake, animal.defence)
    for row, ((label, full), figure) in enumerate(zip(FULL_BARS.items(), figures, strict=True)):
        y = box.y + 138 + 18 * row
        page.text(label, (left, y), 13, PENCIL)
        page.panel((left + 72, y - 4, 78, 9), RULE)
        page.panel((left + 72, y - 4, 78 * min(figure / full, 1), 9), colour)
        page.text(str(figure), (right, y), 15, NIGHT, anchor="midright", bold=True)
    knocks = listed_terms({"own": animal.own_collision, "rival": animal.rival_collision}) or "even"
    for y, label, text in (
        (210, "Collision", knocks),
        (228, "Action points", animal.action_points),
    ):
        page.text(label, (left, box.y + y), 13, PENCIL)
        page.text(str(text), (right, box.y + y), 13, NIGHT, anchor="midright", bold=True, width=112)
    page.fill((left, box.y + ABILITIES_TOP - 7, room, 1), RULE)
    _draw_abilities(
        page, FRect(left, box.y + ABILITIES_TOP, room, box.h - ABILITIES_TOP - 6), animal, colour
    )


def _draw_abilities(page: Page, area: FRect, animal: Animal, colour: Colour) -> None:
    """Where there is no room for every explanation, only the titles show."""
    abilities = {each: describe(each, animal.wits) for each in (*animal.traits, *animal.actions)}
    abouts = {each: page.wrap(text.about, 12, area.w) for each, text in abilities.items()}
    brief = sum(len(lines) + 1.25 for lines in abouts.values()) * LINE > area.h
    pitch = min(LINE, area.h / max(len(abilities), 1))
    y = area.y + pitch / 2
    for ability, text in abilities.items():
        kind = "TRAIT" if ability in animal.traits else "ACTION"
        tag = page.text(kind, (area.right, y), 9, PENCIL, anchor="midright", bold=True)
        ink = mix(colour, NIGHT, 0.35)
        page.text(text.title, (area.x, y), 13, ink, bold=True, width=tag.x - area.x - 4)
        for line in [] if brief else abouts[ability]:
            y += pitch
            page.text(line, (area.x, y), 12, PENCIL, width=area.w)
        y += pitch * (1 if brief else 1.25)


def draw_ribbon(page: Page, card: FRect, text: str, colour: Colour) -> None:
    box = FRect(0, 0, card.w - 40, 26).move_to(center=(card.centerx, card.bottom + 8))
    page.panel(box.inflate(4, 4), WHITE, 15)
    page.panel(box, colour, 13)
    page.text(text, box.center, 15, ink_on(colour), anchor="center", bold=True, width=box.w - 16)


class AnimalCardsScreen(TextPageScreen):
    """The cards of all the animals, in race order."""

    def __init__(self, shell: Shell, race: DerbyRace) -> None:
        super().__init__(shell)
        self._race = race

    def draw(self, page: Page) -> None:
        race = self._race
        draw_backcloth(page.canvas)
        page.spot(page.window, Hotspot(click=self.back))
        page.text("THE ANIMALS", (WIDTH / 2, 90), 36, anchor="center", bold=True)
        order, colours = race.state.standings(), racing_colours(race)
        for place, car in enumerate(order):
            box = card_place(place, len(order)).move(0, 56)
            draw_animal(page, box, race.play.animal(car), colours[car])
            draw_ribbon(page, box, f"P{place + 1}  {race.played_by(car)}", colours[car])
        draw_prompts(page, self.prompts())
