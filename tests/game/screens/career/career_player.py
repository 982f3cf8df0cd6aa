"""Someone who runs a team from the career's screens."""

from game.screens.career.hub import CareerScreen
from race.season import files
from rules.season.moves import Founder
from rules.season.state import Options
from rules.season.years import new_career
from tests.game.screens.player import Player, name_of

TERN = Founder("average", "Tern Racing")


def saved_career(name="Test", founders=(TERN,), rounds=2, teams=3, seed=1):
    """A short career in a slot."""
    career = new_career(
        seed, ["meadow"], founders, rounds=rounds, teams=teams, options=Options(laps=2)
    )
    return files.save(files.slot_named(name), career)


class CareerPlayer(Player):
    @property
    def hub(self):
        return next(
            (screen for screen in self.shell.stack if isinstance(screen, CareerScreen)), None
        )

    @property
    def career(self):
        return self.hub.career

    @property
    def where(self):
        return name_of(self.screen)

    def labels(self):
        return [row.label for row in self.screen.menu.rows]

    def ids(self):
        return [row.id for row in self.screen.menu.rows]

    def row(self, id):
        return self.screen.menu.rows[self.ids().index(id)]

    def send(self, *events):
        """Send the events, and wait for the other teams to move."""
        super().send(*events)
        for _ in range(20):
            if not self.hub or self.screen is not self.hub or not self.hub.busy:
                return
            if job := self.hub.session.job:
                job.news.result()
            super().send()
        raise AssertionError("the career never came to rest")

    def turn_to(self, page):
        while self.hub.page != page:
            self.keys("TAB")

    def refuse_all(self):
        """Pass at auctions, and decline offers."""
        while self.where in ("AuctionScreen", "OfferReplyScreen"):
            self.pick("pass_until_race" if self.where == "AuctionScreen" else "Decline")

    def enter(self):
        self.turn_to("HQ")
        self.pick("plan")
        self.pick("SitOut" if self.screen.menu.row.refusal else "Enter")
        if self.where == "QuestionDialog":
            self.pick("answer_1")
        self.refuse_all()

    def simulate_round(self):
        self.enter()
        self.pick("simulate", "continue")
