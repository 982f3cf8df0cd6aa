"""The order of play, the start of each racer's turn, and the end of the race."""

from rules.derby.events import CloudLifted, TurnBegan
from rules.derby.figures import FIGURES
from rules.derby.moves import Aim, Pace
from rules.derby.play import Play
from rules.derby.running import run
from rules.derby.speed import set_pace
from rules.derby.state import AgendaItem, Turn
from rules.events import Retirement
from rules.phrases import phrase


def begin_round(play: Play, step: AgendaItem) -> None:
    """Everyone still running has a turn, the leader first."""
    state = play.state
    running = [car for car in state.standings() if play.running(car)]
    if state.turn >= _last_turn(play):
        for car in running:
            racer = play.racer(car)
            racer.status, racer.reason = "retired", phrase("out.course_closed")
            play.tell(Retirement(state.turn, car, "retired", racer.reason))
    elif running:
        state.turn += 1
        play.then(*(AgendaItem("turn", car) for car in running), step)


def begin_turn(play: Play, step: AgendaItem) -> None:
    car, racer = step.car, play.racer(step.car)
    _lift_clouds(play, car)
    if not play.running(car):
        return
    play.state.now = now = Turn(car, racer.spot, racer.halved_turns > 0, racer.gassed)
    racer.halved_turns, racer.gassed, racer.biting = max(racer.halved_turns - 1, 0), False, False
    if play.state.stunned(car):
        play.tell(TurnBegan(play.turn, car, "stunned"))
        return
    play.then(AgendaItem("after", car))
    if now.locked:
        play.tell(TurnBegan(play.turn, car, "gassed"))
        set_off(play, None)
    else:
        play.tell(TurnBegan(play.turn, car, "halved" if now.halved else None))
        play.then(AgendaItem("pace", car))


def set_off(play: Play, pace: Pace | None) -> None:
    """Settle the speed, and ask for a direction if there is one to choose."""
    now = play.now
    set_pace(play, pace)
    if now.stride and (now.locked or now.action == "straight_ahead"):
        run(play, Aim(play.racer(now.car).degrees))
    elif now.stride:
        play.then(AgendaItem("aim", now.car))


def _lift_clouds(play: Play, car: int) -> None:
    for cloud in list(play.state.clouds):
        due = cloud.car == car or not play.running(cloud.car)
        if due and cloud.until <= play.turn:
            play.state.clouds.remove(cloud)
            play.tell(CloudLifted(play.turn, cloud.car, cloud.spot))


def _last_turn(play: Play) -> int:
    if play.state.finishers:
        return play.racer(play.state.finishers[0]).lap_turns[-1] + FIGURES.closing_turns
    return play.laps * FIGURES.most_turns_a_lap
