"""A week from start to end, from one snapshot, so that the order in which orders came never matters."""

from copy import deepcopy
from dataclasses import dataclass

from bot.engine.names import counted, listed
from bot.games.schools.campaign import arena, auctions, kit, marches, work
from bot.games.schools.campaign.orders import problem
from bot.games.schools.campaign.world import Annals, Fixture, Member, Topic, World
from bot.games.schools.tasks import REST, WORK


@dataclass(frozen=True, slots=True)
class Ending:
    """The world after a week, and what is told of it."""

    world: World
    annals: Annals


def resolve(snapshot: World) -> list[Fixture] | Ending:
    """Return the fights that a week with final orders needs next or, once all are fought, how it ends."""
    world, annals = deepcopy(snapshot), Annals()
    marches.march(world, annals)
    if fixtures := ([] if world.fought else marches.fixtures(world)) + arena.fixtures(world):
        return fixtures
    _strip_the_dead(world)
    marches.settle(world, annals)
    arena.settle(world, annals)
    work.settle(world, annals)
    auctions.settle(world, annals)
    _heal(world, annals)
    _tidy(world, annals)
    return Ending(world, annals)


def _strip_the_dead(world: World) -> None:
    """Leave their gear with their school's goods on the hex, where a victor may loot it."""
    for member in world.roll_call():
        if member.dead:
            kit.equip(member.sheet, world.school_of(member).estate.at(member.sheet.at), {})


def _casualty(member: Member, lost_limb: bool) -> str:
    if not member.active:
        return "died" if member.dead else "was carried off"
    if lost_limb:
        return "lost a limb"
    return f"is out for {counted(member.sheet.weeks_out, 'week')}" if member.sheet.weeks_out else ""


def _heal(world: World, annals: Annals) -> None:
    """Mend ordinary damage, and count off a week of each injury that is older than this week."""
    showings = {key: showing for fight in world.fought for key, showing in fight.showings.items()}
    for member in world.roll_call():
        sheet, school = member.sheet, world.school_of(member)
        sheet.wounds = 0
        if showing := showings.get(member.key):
            if harm := _casualty(member, bool(showing.arms_lost or showing.legs_lost)):
                annals.announce(Topic.FALLEN, f"{member.name} ({school.name}) {harm}.")
        elif sheet.weeks_out:
            sheet.weeks_out -= 1
            if not sheet.weeks_out:
                annals.report(school, f"{member.name} has recovered.")


def _tidy(world: World, annals: Annals) -> None:
    """Keep the work that can go on, and drop spent declarations and empty stores."""
    workers = [member for member in world.roll_call() if member.active and member.task.job in WORK]
    for member in world.roll_call():
        goes_on = member.task.job in WORK and not problem(world, member, member.task)
        member.sheet.routine, member.order = member.task if goes_on else REST, None
    for school in world.schools.values():
        if idle := [each.name for each in workers if each.school == school.key and each.task.job not in WORK]:
            annals.report(school, f"{listed(idle)} cannot go on with that work, and will rest until given /orders.")
        estate = school.estate
        estate.stores = {at: +goods for at, goods in sorted(estate.stores.items()) if +goods}
        if estate.raid and estate.raid.week <= world.week:
            estate.raid = None
        annals.reports.setdefault(school.key, ["A quiet week."])
