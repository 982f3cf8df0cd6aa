"""The whole HUD for one car. The place, the speed and the map stay; the rest come and go."""

import math
from collections.abc import Sequence

import numpy as np
import pygame

from ai.aid_cues import Cue
from maps.course import Course
from race.frames.frame import Flag, Frame, Notice, PitPhase
from race.setup import Setup
from rules.combat.aim import Hold
from rules.events import Event, Lap, Retirement, Sector
from rules.terrain import Surface
from rules.units import MPS_PER_MPH
from sprites.camera import Camera, Lens, way_of
from sprites.canvas import Anchor, Canvas
from sprites.effects.jolts import jumped
from sprites.hud import dial, losses, messages, standings, timing
from sprites.hud.corner_cue import CUE_SIZE, DISTANCE_STEP_M, draw_cue
from sprites.hud.damage import DAMAGE_SIZE, draw_damage
from sprites.hud.ghost_gap import CHASE_SIZE, GhostGap, draw_chase
from sprites.hud.goal import SCORE_SIZE, Goal, Score, draw_goal, draw_score
from sprites.hud.layout import FADED, MARGIN, ChangeTimes, Layout, RoadAhead
from sprites.hud.messages import Message
from sprites.hud.minimap import MINIMAP_SIZE, RaceMinimap
from sprites.hud.pit_card import PitCard, draw_card
from sprites.hud.strategy import StrategyPanels
from sprites.hud.using import USE_SIZE, draw_use
from sprites.hud.weapons import WEAPONS_SIZE, draw_weapons
from sprites.overlays.target_marks import HAS_CHANCE
from sprites.palette import AMBER, TEXT

GAP = 6
FADE_OUT_S = 0.3
FAINTEST_CARD = 0.7
"""The pit panel is in use, so the road ahead only shows through it."""
FULL_HEIGHT = 700
"""A view lower than this, in the HUD's units, has the compact HUD."""
SHOWN_S = 4.5
"""A panel stays this long after what called it up."""
BRIEF_S, CAMERA_NAMED_S = 2.5, 1.2
TOW_SHOWN_FROM = 0.65
"""The tow shows from this share of top speed: in corners a car has one too, but gains little."""
BADLY_HURT = 0.35
"""The damage diagram stays while a part has less than this share left."""
BANNER_PLACES: tuple[Anchor, ...] = ("midtop", "midbottom", "midleft", "midright")
CUE_ASIDE = 105
"""The distance from the edge of the road to the middle of the cue."""
CUE_AHEAD = 70
CUE_KEEPS_CLEAR = (2 * 220, 2 * 92)
"""The width and height that the panels round the edges take up."""


class Hud:
    """Each frame: `update`, then `draw`. It fills the canvas's present viewport."""

    def __init__(self, canvas: Canvas, course: Course, setup: Setup) -> None:
        self.personal_best_s: float | None = None
        """The lap time to beat. It falls when a person beats it."""
        self.chase: GhostGap | None = None
        """In a time trial, it shows instead of the place."""
        self.score: Score | None = None
        """In an event of the Tour, this shows instead."""
        self.goal: Goal | None = None
        self.compact = False
        """A compact HUD, as in split screen, has fewer places and lap times."""
        self.timed = True
        """False where neither places nor lap times count."""
        self._canvas, self._course, self._setup = canvas, course, setup
        self._road: RoadAhead
        self._layout = Layout(canvas)
        self._minimap = RaceMinimap(course, setup)
        self._strategy = StrategyPanels(course, setup)
        self._sectors: dict[int, list[Sector]] = {}
        self._news: dict[int, tuple[float, Message]] = {}
        self._names = [entrant.driver for entrant in setup.entrants]
        self._can_use = [bool(setup.usables(car)) for car in range(len(setup.entrants))]
        self._losses: losses.RecentLosses | None = None
        self._retirements: dict[int, Retirement] = {}
        self._changes = ChangeTimes()
        self._stopped = False
        self._lights_aside = 0.0
        self._time_s = -math.inf

    def update(self, frame: Frame, events: Sequence[Event]) -> None:
        """Take in all that happened since the last frame."""
        if frame.time_s < self._time_s:
            self._sectors.clear()
        if self._losses is None or jumped(self._time_s, frame.time_s):
            self._news.clear()
            self._losses = losses.RecentLosses(frame)
        self._losses.update(frame, events)
        self._strategy.update(frame)
        self._time_s = frame.time_s
        for event in events:
            if isinstance(event, Retirement):
                self._retirements[event.car] = event
            if told := messages.announcement(event):
                everyone = range(len(self._names))
                self._news |= dict.fromkeys(everyone, (frame.time_s + messages.NEWS_S, told))
            elif isinstance(event, Sector):
                earlier = self._sectors.get(event.car, []) if event.sector else []
                self._sectors[event.car] = [*earlier, event]
            elif isinstance(event, Lap):
                self._tell_lap(event, frame.time_s)
            elif news := messages.news_of(event, self._names):
                self._news[news[0]] = frame.time_s + messages.NEWS_S, news[1]

    def draw(
        self,
        frame: Frame,
        camera: Camera,
        *,
        cue: Cue | None = None,
        metric: bool = False,
        recover_key: str | None = None,
        fire_key: str | None = None,
        use_key: str | None = None,
        pit: PitCard | None = None,
        by_orders: bool = False,
    ) -> None:
        """Draws the HUD of the camera's car. The keys are named in prompts, if a person drives it.

        `by_orders` there is time to read more, but room for only the top corners to grow.
        """
        lower_scale = self._canvas.scale if by_orders else math.inf
        car, lens = camera.car, camera.lens(self._canvas.size)
        road, self._stopped = RoadAhead(self._course, frame, car, lens), by_orders
        self._road = road
        self._layout.begin(frame.time_s)
        self._layout.fit(lower_scale)
        self._draw_car(frame, car, road, metric=metric)
        self._layout.fit()
        self._draw_strategy_and_timing(frame, car, road, pit, metric=metric)
        if self.timed:
            self._draw_race(frame, car, road)
        self._layout.fit(lower_scale)
        self._draw_weapons(frame, car, road, fire_key)
        self._draw_map(frame, car, road)
        if self._can_use[car] and not (frame.finished[car] or frame.out[car]):
            self._draw_use(frame, car, road, use_key)
        self._draw_damage(frame, car, road)
        if self._changes.age_s("camera", camera.distance, frame.time_s) == 0 and not by_orders:
            named = messages.SmallMessage(f"{camera.distance.upper()} CAMERA", "", TEXT)
            self._news[car] = frame.time_s + CAMERA_NAMED_S, named
        if frame.time_s < messages.GREEN_S and not frame.out[car]:
            self._draw_lights(frame, car, road)
        else:
            self._draw_message(frame, car, road, recover_key)
        if cue and cue.distance_m > DISTANCE_STEP_M and frame.pit.item(car) <= PitPhase.CALLED:
            self._draw_cue(frame, car, cue, lens, road, metric=metric)

    def find_room(self, name: str, places: Sequence[pygame.Rect]) -> pygame.Rect | None:
        """After `draw`: the place for one more panel that hides least, unless each hides a car."""
        return self._layout.label(name, places, self._road)

    def _tell_lap(self, lap: Lap, time_s: float) -> None:
        to_beat = self.personal_best_s
        beaten = lap.car in self._setup.seats and to_beat is not None and lap.seconds < to_beat
        if beaten:
            self.personal_best_s = lap.seconds
        message = messages.lap_message(lap, self._setup.laps, personal_best=beaten)
        if message and lap.lap < self._setup.laps:
            self._news[lap.car] = time_s + messages.NEWS_S, message

    @property
    def _brief(self) -> bool:
        return self.compact or self._layout.room[1] < FULL_HEIGHT

    def _banner(self, message: Message, anchor: Anchor, down: float = 0) -> pygame.Rect:
        """No wider than the space between the corner panels."""
        between = round(self._layout.room[0]) - 2 * (MARGIN + standings.WIDTH + GAP)
        return self._layout.edge((min(message.size[0], between), message.size[1]), anchor, down)

    def _at_a_split(self, frame: Frame, car: int) -> bool:
        """The car has just been timed, or its race is over."""
        sectors = self._sectors.get(car)
        timed = bool(sectors and frame.time_s - sectors[-1].time_s < SHOWN_S)
        return timed or self._stopped or bool(frame.finished[car])

    def _draw_race(self, frame: Frame, car: int, road: RoadAhead) -> None:
        """The neighbours show at a split or after a pass, and the leaders too as a lap begins."""
        layout, setup = self._layout, self._setup
        down = self._draw_standing(frame, car)
        if len(setup.entrants) == 1 or layout.small:
            return
        passed = self._changes.age_s(("place", car), frame.place.item(car), frame.time_s) < BRIEF_S
        lap_s = frame.lap_time_s.item(car) if frame.lap.item(car) > 1 else math.inf
        whole = self._stopped or bool(frame.finished[car])
        matters = frame.time_s < 0 or lap_s < SHOWN_S or passed or self._at_a_split(frame, car)
        whole |= frame.time_s < FADE_OUT_S or lap_s < SHOWN_S + FADE_OUT_S
        rows = standings.ROWS if whole and not self._brief else standings.FEWEST_ROWS
        area = layout.edge(standings.order_size(setup, rows), "topleft", down)
        if panel := layout.panel("order", area, road, matters=matters):
            standings.draw_order(panel, frame, setup, [car], rows)

    def _draw_standing(self, frame: Frame, car: int) -> int:
        """The place or what stands for it, and any medal to go for. It gives the room taken."""
        layout, setup = self._layout, self._setup
        size = CHASE_SIZE if self.chase else SCORE_SIZE if self.score else standings.PLACE_SIZE
        pen, down = layout.fixed(layout.edge(size, "topleft")), size[1] + GAP
        if self.chase:
            draw_chase(pen, frame, car, self.chase)
        elif self.score:
            draw_score(pen, self.score)
        else:
            laps = f"{frame.lap[car]}/{setup.laps}"
            pen.steady(standings.draw_place, frame.place.item(car), len(setup.entrants), laps)
        if goal := self.goal:
            layout.fixed(layout.edge(goal.size, "topleft", down)).steady(draw_goal, goal)
        return down + (goal.size[1] + GAP if goal else 0)

    def _draw_map(self, frame: Frame, car: int, road: RoadAhead) -> None:
        layout = self._layout
        if pen := layout.panel("minimap", layout.corner(MINIMAP_SIZE, "bottomleft"), road):
            self._minimap.draw_cars(layout.shrunk(pen), frame, car)

    def _draw_car(self, frame: Frame, car: int, road: RoadAhead, *, metric: bool) -> None:
        """Over the dial is the name of a poor surface, or the slipstream."""
        layout, surface, tow = self._layout, frame.surface.item(car), frame.tow.item(car)
        pen = layout.shrunk(layout.fixed(layout.corner(dial.DIAL_SIZE, "bottomright")))
        hides = road.car_under(pen.area)
        backing = layout.fade("dial", dial.BACKING_OVER_A_CAR if hides else dial.BACKING)
        dial.draw_dial(pen, frame, car, backing, metric=metric, has_push=self._setup.rules.push)
        chip = layout.edge(dial.CHIP_SIZE, "bottomright")
        chip.midbottom = pen.area.move(0, -GAP * layout.scale).midtop
        chip.right = min(chip.right, pen.area.right)
        if surface != Surface.PAVEMENT and (panel := layout.panel("surface", chip, road)):
            dial.draw_surface(panel, Surface(surface))
        top_mps = self._setup.entrants[car].car.top_speed_mph * MPS_PER_MPH
        fast = abs(frame.velocity.item(car)) > TOW_SHOWN_FROM * top_mps
        if panel := layout.panel("tow", chip, road, matters=fast and tow > dial.LEAST_TOW):
            panel.steady(dial.draw_tow, math.ceil(3 * tow - dial.LEAST_TOW))

    def _draw_strategy_and_timing(
        self, frame: Frame, car: int, road: RoadAhead, pit: PitCard | None, *, metric: bool
    ) -> None:
        """The lap times come last, as they come and go. With no rivals they are the race."""
        layout, down = self._layout, 0
        if card := pit if pit and pit.rows else None:
            area, down = layout.edge(card.size, "topright"), card.size[1] + GAP
            faded = road.is_hidden_by(area)
            layout.claim(area)
            layout.pen(area, FAINTEST_CARD if faded else 1.0).steady(draw_card, card)
        every = self._stopped or frame.time_s < 0
        for name, size, draw in self._strategy.panels(frame, car, pit, metric=metric, every=every):
            if panel := layout.panel(name, layout.edge(size, "topright", down), road):
                draw(panel)
                down += size[1] + GAP
        if card or not self.timed:
            return
        to_beat_s = self.personal_best_s if car in self._setup.seats else None
        rows = () if self._brief else timing.lap_rows(frame, car, to_beat_s)
        area = layout.edge(timing.timing_size(rows), "topright", down)
        matters = len(self._setup.entrants) == 1 or self._at_a_split(frame, car)
        if panel := layout.panel("timing", area, road, matters=matters):
            timing.draw_timing(panel, frame, car, self._sectors.get(car, []), rows)

    def _draw_weapons(self, frame: Frame, car: int, road: RoadAhead, key: str | None) -> None:
        """The weapons show while there is a shot, and after the aim or ammunition changes."""
        layout, hold = self._layout, frame.hold.item(car)
        if hold == Hold.UNARMED or frame.out[car]:
            return
        guns = hold in HAS_CHANCE, hold == Hold.WRECKED, frame.aim.item(car), frame.shots.item(car)
        fresh = self._changes.age_s(("guns", car), guns, frame.time_s) < BRIEF_S
        up = dial.DIAL_SIZE[1] * layout.shrink + dial.CHIP_SIZE[1] + 2 * GAP
        area = layout.edge(WEAPONS_SIZE, "bottomright", -up)
        if layout.small or not layout.is_free(area):
            face = layout.corner(dial.DIAL_SIZE, "bottomright")
            area.bottomright = face.move(-GAP * layout.scale, 0).bottomleft
        if pen := layout.panel("weapons", area, road, matters=fresh or hold in HAS_CHANCE):
            draw_weapons(pen, frame, self._setup, car, key)

    def _draw_use(self, frame: Frame, car: int, road: RoadAhead, key: str | None) -> None:
        """It goes over the weapons' place or, in a small view, beside the map."""
        layout, guns = self._layout, frame.hold.item(car) != Hold.UNARMED
        thing = frame.use_selected.item(car), frame.use_left.item(car)
        fresh = self._changes.age_s(("use", car), thing, frame.time_s) < BRIEF_S
        up = dial.DIAL_SIZE[1] * layout.shrink + dial.CHIP_SIZE[1] + 2 * GAP
        area = layout.edge(USE_SIZE, "bottomright", -up - guns * (WEAPONS_SIZE[1] + GAP))
        if layout.small or not layout.is_free(area):
            beside = layout.corner(MINIMAP_SIZE, "bottomleft")
            area.bottomleft = beside.move(GAP * layout.scale, 0).bottomright
        if pen := layout.panel("use", area, road, matters=fresh or bool(thing[1])):
            draw_use(pen, frame, self._setup, car, key)

    def _draw_damage(self, frame: Frame, car: int, road: RoadAhead) -> None:
        """Damage shows after a hit and, unless the view is small, for as long as it is grave."""
        if self._losses is None or not self._setup.rules.damage:
            return
        layout, up, hit_s = self._layout, MINIMAP_SIZE[1] + GAP, self._losses.hit_s[car]
        at_leisure = self._stopped or frame.pit.item(car) != PitPhase.NONE
        hurt = np.fmin.reduce(frame.parts[car]) < (1 if at_leisure else BADLY_HURT)
        grave = hurt or frame.burning[car] or frame.leaking[car]
        matters = frame.time_s - hit_s.max() < SHOWN_S or (grave and not layout.small)
        area = layout.corner(DAMAGE_SIZE, "bottomleft", up)
        if pen := layout.panel("damage", area, road, matters=bool(matters)):
            draw_damage(layout.shrunk(pen), frame, car, hit_s, self._setup.entrants[car].car.kind)
        up = round((up + DAMAGE_SIZE[1] + GAP) * layout.shrink)
        for row, words in enumerate(self._losses.lines(car, frame.time_s)):
            area = layout.edge(losses.LINE_SIZE, "bottomleft", -up - row * losses.LINE_PITCH)
            if pen := layout.panel(f"loss {row}", area, road):
                pen.steady(losses.draw_loss, words)

    def _draw_lights(self, frame: Frame, car: int, road: RoadAhead) -> None:
        """The lights go in the middle of the top edge or, if the grid is under that, aside."""
        layout, (width, height) = self._layout, messages.LIGHTS_SIZE
        if frame.time_s < 0:
            aside = ((layout.room[0] - width) / 2 - MARGIN - standings.WIDTH - GAP) * layout.scale
            middle = layout.edge(messages.LIGHTS_SIZE, "midtop")
            places = (0, aside, -aside)
            clear = (each for each in places if not road.car_under(middle.move(each, 0)))
            self._lights_aside = next(clear, 0) / layout.scale
        aside = self._lights_aside * layout.scale
        area = layout.edge(messages.LIGHTS_SIZE, "midtop").move(aside, 0)
        opacity = min((messages.GREEN_S - frame.time_s) / FADE_OUT_S, 1)
        messages.draw_lights(layout.pen(area, opacity), frame.lights, go=frame.time_s >= 0)
        if message := self._message(frame, car, None)[0]:
            messages.draw_banner(layout.pen(self._banner(message, "midtop", height + GAP)), message)

    def _message(self, frame: Frame, car: int, key: str | None) -> tuple[Message | None, float]:
        """A notice comes before news, and news before a flag. With its opacity."""
        if self.score and frame.out[car] and frame.finished[car]:
            return None, 1.0  # The event's verdict has a banner in the same place.
        if frame.out[car]:
            return messages.out_message(frame, car, self._retirements.get(car), self._names), 1.0
        notice, (until_s, news) = Notice(frame.notice[car]), self._news.get(car, (-math.inf, None))
        joining = notice is Notice.REJOINING and 0 < frame.spare_due_s[car] > frame.time_s - SHOWN_S
        if not joining and (standing := messages.notice_message(notice, key)):
            return standing, 1.0
        if until_s > frame.time_s:
            return news, min((until_s - frame.time_s) / FADE_OUT_S, 1)
        return messages.FLAGS.get(Flag(frame.flag[car])), 1.0

    def _draw_message(self, frame: Frame, car: int, road: RoadAhead, key: str | None) -> None:
        """A message goes against any clear edge. A wreck's is at the top, over what to do next."""
        layout, (message, opacity) = self._layout, self._message(frame, car, key)
        if message is None:
            return
        places = [self._banner(message, at) for at in BANNER_PLACES]
        if area := places[0] if frame.out[car] else layout.label("banner", places, road):
            layout.pen(area, opacity).steady(messages.draw_banner, message)

    def _draw_cue(
        self, frame: Frame, car: int, cue: Cue, lens: Lens, road: RoadAhead, *, metric: bool
    ) -> None:
        """The cue goes by the road near the car, if it can on the outside of the corner."""
        layout, route = self._layout, self._course.road
        sample = route.index(frame.distance_m[car : car + 1])[0]
        half_width_px = max(route.left_m[sample], route.right_m[sample]) * lens.px_per_m
        aside = (half_width_px + CUE_ASIDE * layout.scale) * (-1j if cue.turn > 0 else 1j)
        forward = way_of(frame, car) * lens.gain / lens.px_per_m
        own, ahead = lens.to_screen(complex(frame.position[car])), CUE_AHEAD * layout.scale
        free = self._canvas.rect.inflate([-side * layout.scale for side in CUE_KEEPS_CLEAR])
        box = layout.edge(CUE_SIZE, "center")
        centres = (own + forward * step for step in (ahead + aside, aside, ahead - aside, -aside))
        places = [box.move_to(center=(at.real, at.imag)).clamp(free) for at in centres]
        if area := layout.label(f"cue for {cue.speed_mph:.0f} mph", places, road, settles=True):
            pen = layout.pen(area, layout.fade("cue", FADED if road.passes_under(area) else 1.0))
            draw_cue(pen, cue, AMBER, metric=metric)
