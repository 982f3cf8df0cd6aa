"""What is true of every career that the rules can reach. A loaded one is held to it."""

from collections import Counter
from itertools import pairwise

from rules.cars.parts import PARTS
from rules.season.deals import deal_of
from rules.season.entries import check_entry
from rules.season.figures import FIGURES, LIMITS, Talent
from rules.season.modifying import design_fault
from rules.season.names import name_fault
from rules.season.staffing import best_skill, most_staff
from rules.season.state import Career, Staff, Team
from store.vetting import require


def check(career: Career) -> None:
    """Raises ValueError with the first thing that is wrong."""
    _check_time(career)
    require([team.id for team in career.teams] == list(range(len(career.teams))), "teams are mixed")
    require(len(career.active) <= career.grid_teams, "there are too many teams")
    require(not career.winter or len(career.active) == career.grid_teams, "a team is missing")
    numbers = [*career.staff, *career.former, *(c.id for team in career.teams for c in team.cars)]
    require(len(set(numbers)) == len(numbers), "a person or a car is in two places")
    require(all(0 < number <= career.serial for number in numbers), "an id is out of range")
    for people in (career.staff, career.former):
        for number, person in people.items():
            require(person.id == number, f"{person.name!r} is under another's id")
            require((person.fate is None) == (people is career.staff), "someone's fate is wrong")
            _check_person(career, person)
    for team in career.teams:
        _check_team(career, team)
    _check_regulations(career)
    _check_deals(career)
    _check_results(career)
    _check_turn(career)


def _check_name(name: str) -> None:
    require(name_fault(name) is None, f"{name[: LIMITS.name]!r} cannot be a name")


def _check_time(career: Career) -> None:
    calendar, raced = career.calendar, career.round
    require(1 <= len(calendar) <= LIMITS.rounds, "the calendar is empty or too long")
    require(all(a.week < b.week for a, b in pairwise(calendar)), "the calendar is out of order")
    require(raced <= len(calendar), "there are more results than rounds")
    require((raced == len(calendar)) == (career.phase == "review"), "the results miss the phase")
    last_week = calendar[raced - 1].week if raced else 0
    week = career.race_week if career.phase == "racing" else last_week
    require(career.week == week, "the week does not fit the calendar")


def _check_person(career: Career, person: Staff) -> None:
    _check_name(person.name)
    active = [None, *(team.id for team in career.active)]
    require(person.team in active and person.lent_to in active, f"{person.name}'s team is gone")
    least = FIGURES.staff.least[person.role]
    most = max(len(FIGURES.experience.to_advance), best_skill(career))
    for skill in Talent.__struct_fields__:
        level = getattr(person.talent, skill)
        in_range = getattr(least, skill) <= level <= most
        require(in_range, f"{person.name}'s {skill} skill cannot be {level}")
    require(not person.unpaid or (career.winter and person.team is not None), "a salary is amiss")
    if person.lent_to is not None:
        left = len(career.calendar) - career.round
        proper = person.team not in (None, person.lent_to) and person.role != "pit crew"
        require(proper and 1 <= person.loan_rounds <= left, f"{person.name}'s loan is impossible")


def _check_team(career: Career, team: Team) -> None:
    _check_name(team.name)
    balance = sum(line.amount for line in team.ledger)
    require(balance == team.money, f"{team.name}'s ledger does not add up to its money")
    require(not (team.owed and team.money), f"{team.name} has money and an unpaid fine")
    require(all(kit in PARTS.kits for kit in team.gear), f"{team.name} has unknown gear")
    require(len(team.cars) <= LIMITS.cars, f"{team.name} has too many cars")
    require(len(career.employed(team.id)) <= most_staff(career), f"{team.name} has too many staff")
    changing = career.options.rules.changing_years
    require(bool(team.contract) == changing >= bool(team.development), "a team has other rules")
    if team.contract:
        _check_name(team.contract.sponsor)
    for car in team.cars:
        _check_name(car.name)
        fault = design_fault(car.design, career.options.rules)
        require(fault is None, f"{car.name}: {fault}")
    if team.entries:
        require(team.ready and team.fate is None, f"{team.name} cannot have entered")
        check_entry(career, team, team.entries, team.spare)


def _check_regulations(career: Career) -> None:
    years = 2 * career.options.rules.changing_years
    known = all(each.most_cid in (None, *PARTS.engines) for each in career.regulations)
    require(known and len(career.regulations) == years, "the regulations are amiss")


def _check_deals(career: Career) -> None:
    sums: Counter[int] = Counter()
    for team in career.teams:
        for line in team.ledger:
            if line.deal is not None:
                sums[line.deal] += line.amount
    require(not any(sums.values()), "the two sides of a deal do not cancel")


def _check_results(career: Career) -> None:
    teams, people = range(len(career.teams)), {*career.staff, *career.former}
    rows = [row for result in career.results for row in result]
    require(all(row.team in teams and row.driver in people for row in rows), "a result is amiss")
    require(all(news.team is None or news.team in teams for news in career.news), "news is amiss")
    for year in career.history:
        require(all(row.id in teams for row in year.teams), f"{year.year} lists an unknown team")
        require(all(row.id in people for row in year.drivers), f"{year.year} lists a stranger")
        for row in (*year.teams, *year.drivers):
            _check_name(row.name)
    ended = [year.year for year in career.history[-1:]] == [career.year]
    require(ended == (career.phase == "review"), "the history does not fit the year")


def _check_turn(career: Career) -> None:
    auction, offer, active = career.auction, career.offer, career.active
    waiting = [team for team in active if not team.ready]
    if career.phase == "planning":
        require(waiting and not (auction and offer), "it is nobody's turn")
    else:
        require(not (auction or offer), "business is open after the entries closed")
        entered = any(team.entries for team in active)
        require(entered == (career.phase == "racing"), "the entries do not fit the phase")
    if offer:
        deal_of(career, offer)
    if auction:
        bidders = [auction.leader, *auction.bidders]
        known = set(bidders) <= {team.id for team in active}
        require(known and len(set(bidders)) == len(bidders) > 1, "the auction's bidders are amiss")
        require(auction.person in [p.id for p in career.market], "the auction is for nobody")
        require(auction.price <= career.teams[auction.leader].money, "a bid is a bluff")
