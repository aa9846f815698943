"""The house's play, offered to a player. It sees only what that player may, and rolls no dice."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace

from bot.engine.names import listed
from bot.games.schools.campaign import house, kit
from bot.games.schools.campaign.auctions import TRAINER_SLOTS
from bot.games.schools.campaign.orders import problem
from bot.games.schools.campaign.renown import Road
from bot.games.schools.campaign.world import Bid, Estate, Ludus, Member, World
from bot.games.schools.sheet import Gladiator
from bot.games.schools.tasks import Job, Task

MOST_FOR_THE_TRAINER = 55  # a little more than the house ever bids
SHARE_FOR_THE_TRAINER = 8  # each bid is at most this part of the money that is free
_PUBLIC = ("race", "strength", "dexterity", "weapons", "armour", "shield", "weeks_out", "arms_lost", "legs_lost", "at")


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A week's orders by gladiator, new bids for the trainer, and the reasons in a line."""

    orders: dict[int, Task]
    bids: Sequence[Bid]
    why: str


def known_to(world: World, school: Ludus) -> World:
    """Copy a world, leaving out the dice and the other schools' money, goods, orders and bids."""
    blank = Gladiator.model_construct()  # slow, so it is done once

    def seen(other: Ludus) -> Ludus:
        estate = Estate(camps=other.estate.camps, raid=other.estate.raid, missed=other.estate.missed)
        return replace(other, balance=0, estate=estate)

    def watched(member: Member) -> Member:
        sheet = blank.model_copy(update={name: getattr(member.sheet, name) for name in _PUBLIC})
        return replace(member, sheet=sheet, order=None)

    return replace(
        world,
        seed="",
        schools={key: deepcopy(each) if each is school else seen(each) for key, each in world.schools.items()},
        members={key: replace(m) if m.school == school.key else watched(m) for key, m in world.members.items()},
        bids=[bid for bid in world.bids if bid.school == school.key],
    )


def _own_view(world: World, school: Ludus) -> tuple[World, Ludus]:
    known = known_to(world, school)
    return known, known.schools[school.key]


def _told(world: World, reasons: dict[int, str]) -> list[str]:
    """Word each purpose once, with all who share it."""
    groups: dict[str, list[str]] = {}
    for key, why in reasons.items():
        groups.setdefault(why, []).append(world.members[key].name)
    return [f"{listed(names)} to {why}" for why, names in groups.items()]


def suggest(world: World, school: Ludus) -> Suggestion:
    """Plan a week along the school's road. Bids that stand are left as they are."""
    world, school = _own_view(world, school)
    clauses = _told(world, house.plan(world, school))
    amount = min(school.balance // SHARE_FOR_THE_TRAINER, MOST_FOR_THE_TRAINER)
    taken = {bid.member for bid in world.bids}
    pupils = [(each, stat) for each, stat in house.pupils(world, school)[: TRAINER_SLOTS - 1] if each.key not in taken]
    bids = [Bid(school.key, amount, member=each.key, stat=stat) for each, stat in pupils] if amount > 0 else []
    if bids:
        clauses.append(f"a bid for the trainer to make {listed(each.name for each, _ in pupils)} a point better")
    orders = {member.key: member.task for member in world.roster(school)}
    return Suggestion(orders, bids, f"For {school.estate.road}: {'; '.join(clauses)}.")


def second_thoughts(world: World, school: Ludus, before: Suggestion) -> str:
    """Say whose orders a purchase has outdated, if they are still those that were suggested before it."""
    trial, own = _own_view(world, school)
    outdated = {
        key: why
        for key, why in house.plan(trial, own).items()
        if world.members[key].order and world.members[key].order == before.orders.get(key) != trial.members[key].task
    }
    return f"Press Suggest orders again, for {'; '.join(_told(world, outdated))}." if outdated else ""


def _unattended(world: World, school: Ludus) -> str:
    """Find the first gladiator whose week would be wasted, and say what the house would have them do."""
    roster = world.roster(school)
    stuck = [each for each in roster if problem(world, each, each.task)]
    idle = [each for each in roster if not each.order and each.task.job is Job.REST]
    if not (stuck or idle):
        return ""
    trial, own = _own_view(world, school)
    reasons = house.plan(trial, own)
    for member in sorted([*stuck, *idle], key=lambda each: -each.points):
        if trial.members[member.key].task.job is not Job.REST:
            return f"Order {member.name} to {reasons[member.key]}. Suggest orders fills in the whole week."
    return ""


def _undefended(world: World, school: Ludus) -> str:
    for camp in house.threatened(world, school):
        if not any(each.fit and (each.task.to or each.sheet.at) == camp for each in world.roster(school)):
            return f"Move somebody to {camp}, which may be raided this week and would fall unopposed."
    return ""


def _unequipped(world: World, school: Ludus) -> str:
    for member in world.roster(school):
        if member.fit and (item := kit.lacking(member.sheet, school.estate.at(member.sheet.at), world.wares)):
            return f"Press Equip: {member.name} could take the {world.wares.label(item)} from your goods."
    return ""


def _unspent(world: World, school: Ludus) -> str:
    if not (found := house.purchase(world, school)):
        return ""
    outlay, why = found
    return f"Press Spend for {outlay.noun} ({world.money(outlay.price)}): {why}."


def _undeclared(world: World, school: Ludus) -> str:
    at = house.prey(world, school) if school.estate.road is Road.WAR else ""
    return f"Declare a raid on {world.place(at)}: you have more fighters than they do." if at else ""


def next_step(world: World, school: Ludus) -> str:
    """Name the next thing worth doing, or nothing if the plan only needs handing in."""
    world, school = _own_view(world, school)
    steps = (_undefended, _unattended, _unspent, _unequipped, _undeclared)
    return next(filter(None, (step(world, school) for step in steps)), "")
