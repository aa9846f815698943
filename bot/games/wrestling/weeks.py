"""The calendar: merchandise falls due, and each Monday closes a week."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from bot.engine.careers import STARTING_MONEY
from bot.engine.dice import Dice
from bot.engine.fights import Entrant
from bot.engine.names import counted
from bot.games.wrestling import push
from bot.games.wrestling.payday import challenges_left, earn
from bot.games.wrestling.sheet import STANDARD_UPKEEP, Trait, Week, Wrestler, WrestlingCareer

WEEK = timedelta(weeks=1)
CYCLE = timedelta(weeks=4)
LIFESTYLES = (0, 250, 500, 1000, 2000, 4000, 8000, 16000, 32000)
LICENCE, LICENCE_EXTRA = 500, 100


def day(when: date) -> str:
    """Write a date: Monday 4 January."""
    return f"{when:%A} {when.day} {when:%B}"


def doublings(upkeep: int) -> int:
    """Count how many times an upkeep doubles the standard one, which is its push in hundredths."""
    return max(LIFESTYLES.index(upkeep) - LIFESTYLES.index(STANDARD_UPKEEP), 0)


def living(upkeep: int) -> str:
    """Say what a week at this upkeep does."""
    if upkeep > STANDARD_UPKEEP:
        return f"{push.points_text(doublings(upkeep), signed=True)} push"
    if upkeep == STANDARD_UPKEEP:
        return "no penalty"
    return "one Reversal fewer" if upkeep else "one Reversal fewer, and Saves are 1 harder"


def licence(clients: int) -> int:
    """Return a manager's dues for a cycle."""
    return LICENCE + LICENCE_EXTRA * (clients - 1)


def in_hospital(career: WrestlingCareer) -> date | None:
    """Return the day of discharge, while it is still to come."""
    until = career.sheet.hospital_until
    return until if until and career.today < until else None


def bar(career: WrestlingCareer, _opponents: Sequence[Entrant[Wrestler]]) -> str:
    """Keep a wrestler in hospital out of the ring."""
    until = in_hospital(career)
    return f"{career.name} is in hospital, and can wrestle again on {day(until)}." if until else ""


def _next_monday(today: date) -> date:
    return today + timedelta(7 - today.weekday())


def next_due(career: WrestlingCareer) -> date:
    """Return next Monday, or an earlier day on which merchandise pays."""
    sales = (product.due for product in career.sheet.products if product.due > career.today)
    return min([_next_monday(career.today), *sales])


def run_day(career: WrestlingCareer, _dice: Dice) -> None:
    """Pay for merchandise, and on a Monday close the week."""
    sheet = career.sheet
    for product in [product for product in sheet.products if product.due <= career.today]:
        sheet.products.remove(product)
        takings = product.grade_money * sheet.push_level * (3 if Trait.CROWD_FAVOURITE in sheet.traits else 2)
        earn(career, takings, "merchandise")
        if career.currency:
            career.note(f"The merchandise has sold, for {career.settings.cash(takings)}.")
    if career.today.weekday() == 0:
        _close_week(career)


def _sum_up(career: WrestlingCareer, wins: int, fought: int, money: int) -> None:
    matches = f"won {wins} of {counted(fought, 'match', 'matches')}" if fought else "had no matches"
    earned = f" and earned {career.settings.cash(money)}" if money else ""
    career.note(f"In the week to {day(career.today)}, {career.name} {matches}{earned}.")


def _itemise(career: WrestlingCareer, heading: str, sums: Mapping[str, int]) -> None:
    if sums:
        career.note(
            f"{heading}: {', '.join(f'{career.settings.cash(amount)} {cause}' for cause, amount in sums.items())}."
        )


def _state_the_week(career: WrestlingCareer) -> None:
    """Go by the league's books, which know of prizes, cuts and unpaid matches. Outside a league there is the sheet."""
    if not career.books:
        week = career.sheet.week
        _sum_up(career, week.wins, week.matches, week.earned)
        return
    books = career.books(career.today - WEEK, career.today)
    income = {cause: amount for cause, amount in books.income.items() if cause != STARTING_MONEY}
    _sum_up(career, books.record.wins, books.record.fights, sum(income.values()))
    _itemise(career, "In", income)
    _itemise(career, "Out", books.outgoings)


def _close_week(career: WrestlingCareer) -> None:
    sheet, week = career.sheet, career.sheet.week
    # A stay lasts seven days, so exactly one Monday falls after admission and not after discharge.
    nursed = sheet.hospital_until is not None and career.today <= sheet.hospital_until
    _state_the_week(career)
    _heal(career, nursed=nursed)
    _pay_upkeep(career, nursed=nursed)
    _renew_licence(career)
    _keep_house_manager(career)
    change = f"{push.points_text(week.push, signed=True)} on the week" if week.push else "unchanged"
    career.note(f"{push.push_text(sheet)} ({change}).")
    sheet.week = Week()


def healing(sheet: Wrestler, *, nursed: bool) -> int:
    """Return how many injuries a week mends."""
    return (2 if nursed else 1) * (2 if Trait.MIRACLE_MAN in sheet.traits else 1)


def _heal(career: WrestlingCareer, *, nursed: bool) -> None:
    sheet = career.sheet
    if sheet.injuries:
        sheet.injuries = max(sheet.injuries - healing(sheet, nursed=nursed), 0)
        left = counted(sheet.injuries, "injury", "injuries")
        career.note(f"On the mend, with {left} left." if sheet.injuries else "Fully healed.")


def _pay_upkeep(career: WrestlingCareer, *, nursed: bool) -> None:
    cash = career.settings.cash
    sheet = career.sheet
    if nursed or not career.currency:
        sheet.upkeep_paid = STANDARD_UPKEEP
        if career.currency:
            career.note("The hospital stay covers this week's upkeep.")
        return
    paid = sheet.upkeep_paid = max(
        cost for cost in LIFESTYLES if cost <= sheet.lifestyle and not career.shortfall(cost)
    )
    career.spend(paid, "upkeep")
    push.add_points(sheet, doublings(paid))
    if paid < sheet.lifestyle:
        career.note(f"Could afford only {cash(paid)} of {cash(sheet.lifestyle)} upkeep: {living(paid)}.")
    elif paid != STANDARD_UPKEEP:
        career.note(f"Living on {cash(paid)} a week: {living(paid)}.")


def _renew_licence(career: WrestlingCareer) -> None:
    sheet = career.sheet
    if not career.clients or (sheet.licence_until and career.today < sheet.licence_until):
        return
    dues = licence(career.clients)
    if career.shortfall(dues):
        career.note(
            f"The manager's licence of {career.settings.cash(dues)} went unpaid and has expired, so the clients leave."
        )
        career.clients = 0
    else:
        career.spend(dues, "licence", counted(career.clients, "client"))
        sheet.licence_until = career.today + CYCLE


def _keep_house_manager(career: WrestlingCareer) -> None:
    sheet = career.sheet
    if not sheet.house_manager_until or career.today < sheet.house_manager_until:
        return
    if career.shortfall(LICENCE):
        sheet.house_manager_until = None
        career.note(f"The house manager has walked out over an unpaid licence of {career.settings.cash(LICENCE)}.")
    else:
        career.spend(LICENCE, "licence", "house manager")
        sheet.house_manager_until += CYCLE


def coming(career: WrestlingCareer) -> list[str]:
    """List what is ahead of a wrestler."""
    cash = career.settings.cash
    sheet, monday = career.sheet, _next_monday(career.today)
    upkeep = f", with upkeep of {cash(sheet.lifestyle)}" if career.currency else ""
    lines = [f"The week closes on {day(monday)}{upkeep}."]
    if (left := challenges_left(career)) is not None:
        lines.append(f"Challenges that still count this week: {left} of {career.settings.weekly_challenges}.")
    if until := in_hospital(career):
        lines.append(f"Leaves hospital on {day(until)}.")
    if sheet.injuries:
        lines.append(f"Has {counted(sheet.injuries, 'injury', 'injuries')}; healing comes on Mondays.")
    if career.currency:
        lines += [f"Merchandise pays on {day(product.due)}." for product in sheet.products]
        if career.clients:
            due = max(sheet.licence_until or monday, monday)
            lines.append(f"A manager's licence of {cash(licence(career.clients))} is due on {day(due)}.")
        if sheet.house_manager_until:
            due = max(_next_monday(sheet.house_manager_until - timedelta(1)), monday)
            lines.append(f"The house manager's licence of {cash(LICENCE)} is due on {day(due)}.")
    return lines
