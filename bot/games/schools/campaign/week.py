"""A week from start to end, from one snapshot, so that the order in which orders came never matters."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from bot.engine.names import counted, listed
from bot.games.schools.campaign import arena, auctions, kit, marches, outlays, renown, work
from bot.games.schools.campaign.orders import problem, second
from bot.games.schools.campaign.renown import Source
from bot.games.schools.campaign.world import Annals, Blow, Fixture, Member, Topic, World
from bot.games.schools.events import Exit
from bot.games.schools.summary import Showing
from bot.games.schools.tasks import REST, WORK


@dataclass(frozen=True, slots=True)
class Ending:
    """The world after a week, and what is told of it."""

    world: World
    annals: Annals
    sheets: Mapping[int, str] = field(default_factory=dict)  # as JSON, so that whoever stores them has less to do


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
    _count_renown(world, annals)
    _tidy(world, annals)
    return Ending(world, annals, {each.key: each.sheet.model_dump_json() for each in world.roll_call()})


def _strip_the_dead(world: World) -> None:
    """Leave their gear with their school's goods on the hex, where a victor may loot it."""
    for member in world.roll_call():
        if member.dead:
            kit.equip(member.sheet, world.school_of(member).estate.at(member.sheet.at), {}, world.wares)


def _casualty(member: Member, showings: Sequence[Showing]) -> tuple[Blow, str] | None:
    if member.dead or (not member.active and any(each.out is Exit.KILLED for each in showings)):
        return Blow.DEATH, "died" if member.dead else "was carried off"
    harm = ["lost an arm" for each in showings if each.arms_lost] + [
        "lost a leg" for each in showings if each.legs_lost
    ]
    blow = Blow.LIMB if harm else Blow.INJURY
    if member.sheet.crippled:
        harm.append("will never fight again")
    elif member.sheet.weeks_out and member.active:
        harm.append(f"is out for {counted(member.sheet.weeks_out, 'week')}")
    return (blow, listed(harm)) if harm else None


def _heal(world: World, annals: Annals) -> None:
    """Mend ordinary damage, and count off a week of each injury that is older than this week."""
    for member in world.roll_call():
        sheet, school = member.sheet, world.school_of(member)
        sheet.wounds = 0
        if showings := [fight.showings[member.key] for fight in world.fought if member.key in fight.showings]:
            if casualty := _casualty(member, showings):
                blow, harm = casualty
                annals.announce(Topic.FALLEN, f"{member.name} ({school.name}) {harm}.")
                annals.grieve(school, blow, f"{member.name} {harm}.")
        elif sheet.weeks_out:
            sheet.weeks_out -= 1
            if not sheet.weeks_out:
                annals.report(school, f"{member.name} has recovered.")


def _count_renown(world: World, annals: Annals) -> None:
    """Add tribute and feasts, and tell each school what its week came to."""
    for school in world.schools.values():
        estate = school.estate
        annals.honour(school, Source.WAR, 0 if estate.dormant else renown.TRIBUTE * max(len(estate.camps) - 1, 0))
        for feast in outlays.held_by(school):
            annals.honour(school, Source.FEASTS, feast.renown)
            annals.announce(Topic.TOWN, f"{school.name} gave the town {feast.noun}.")
        estate.bought = []
        if world.in_season and (earned := +annals.renown[school.key]):
            parts = listed(f"{earned[source]} for {source}" for source in Source if earned[source])
            annals.report(school, f"Renown: {parts}.")


def _tidy(world: World, annals: Annals) -> None:
    """Keep the work that can go on, drop spent declarations and empty stores, and put bad news first."""
    workers = [member for member in world.roll_call() if member.active and member.task.job in WORK]
    for member in world.roll_call():
        possible = (task for task in (member.task, second(member.task)) if task.job in WORK)
        member.sheet.routine = next((task for task in possible if not problem(world, member, task)), REST)
        member.order = None
    for school in world.schools.values():
        if idle := [each.name for each in workers if each.school == school.key and each.task.job not in WORK]:
            annals.report(school, f"{listed(idle)} cannot go on with that work, and will rest until given /orders.")
        estate = school.estate
        estate.stores = {at: +goods for at, goods in sorted(estate.stores.items()) if +goods}
        if estate.raid and estate.raid.week <= world.week:
            estate.raid = None
        estate.blows = [text for _, text in sorted(annals.blows.get(school.key, ()))]
        annals.reports[school.key] = [*estate.blows, *annals.reports.get(school.key, ())] or ["A quiet week."]
