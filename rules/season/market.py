"""Who is for hire, and the auctions for them."""

from rules.phrases import phrase, verbatim
from rules.season.figures import FIGURES, MONEY, Talent, dollars
from rules.season.ledger import book
from rules.season.move_effects import MoveEffect, Refused, need, reopen
from rules.season.moves import Bid, Pass
from rules.season.staffing import depart, has_room, need_room, newcomer
from rules.season.state import Auction, Career, Staff, Team


def restock(career: Career) -> None:
    """Call it after a race. Those who have raced wait until the next year's first."""
    for person in career.market:
        if career.round == 1 or not person.record.starts:
            depart(career, person)
    die = career.dice.die
    for role, supply in FIGURES.market.items():
        gloc = FIGURES.staff.least[role].gloc
        for _ in range(sum(career.dice.roll(supply.dice))):
            talent = Talent(supply.driving[die() - 1], supply.gunnery[die() - 1], gloc)
            newcomer(career, role, talent, None)


def least_bid(career: Career, person: Staff) -> int:
    auction = career.auction
    return (
        auction.price + MONEY.bid_step if auction and auction.person == person.id else person.value
    )


def bid(career: Career, team: Team, move: Bid) -> MoveEffect:
    person, auction = career.staff.get(move.person), career.auction
    if person is None or person.team is not None:
        raise Refused("That person is not on the market")
    need(auction is None or auction.person == person.id, "Another auction is under way")
    need_room(career, team)
    least = least_bid(career, person)
    need(move.amount >= least, f"The least bid is {dollars(least)}")
    need(move.amount % MONEY.bid_step == 0, f"Bids go in steps of {dollars(MONEY.bid_step)}")

    def carry_out() -> None:
        if auction:
            others = [*auction.bidders[1:], auction.leader]
        else:
            rivals = [each for each in career.active if each is not team and each.bidding]
            others = [rival.id for rival in rivals if has_room(career, rival)]
        able = [
            other for other in others if career.teams[other].money >= move.amount + MONEY.bid_step
        ]
        career.auction = Auction(person.id, move.amount, team.id, able)
        _close_if_won(career, career.auction)

    what = f"{person.name} joins the team, if nobody bids more"
    return MoveEffect(what, carry_out, pledged=move.amount)


def pass_(career: Career, team: Team, move: Pass) -> MoveEffect:
    if (auction := career.auction) is None:
        raise Refused("There is no auction")

    def carry_out() -> None:
        team.bidding = team.bidding and not move.until_race
        auction.bidders.remove(team.id)
        _close_if_won(career, auction)

    return MoveEffect(f"{team.name} leaves the auction", carry_out)


def _close_if_won(career: Career, auction: Auction) -> None:
    if auction.bidders:
        return
    team, person = career.teams[auction.leader], career.staff[auction.person]
    career.auction, person.team = None, team.id
    book(career, team, "staff", -auction.price, verbatim(person.name))
    reopen(team)
    text = phrase("career.wins_auction", team.name, person.name, auction.price)
    career.tell("auction", team.id, text)
