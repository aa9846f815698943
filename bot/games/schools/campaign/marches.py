"""Moves on the map, and the clashes and raids that they bring about."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace

from bot.engine.names import listed
from bot.games.schools.campaign import renown
from bot.games.schools.campaign.goods import HORSES, Goods, transfer
from bot.games.schools.campaign.orders import ON_FOOT, finalise
from bot.games.schools.campaign.renown import Source
from bot.games.schools.campaign.world import Annals, Blow, Fixture, Fought, Ludus, Member, Topic, World
from bot.games.schools.ground import CLASH, DEFENDERS, RAID, RAIDERS
from bot.games.schools.land import TOWN, distance
from bot.games.schools.tasks import RAZE, Job


def _set_out(world: World) -> list[tuple[Ludus, str, list[Member], Goods]]:
    """Load each party that marches. The last to leave a hex with no camp or bank takes all that is there."""
    units: dict[tuple[int, str, str], list[Member]] = {}
    for member in world.roll_call():
        start = member.sheet.at
        units.setdefault((world.school_of(member).key, start, member.task.to or start), []).append(member)
    journeys = []
    for (key, start, goal), unit in units.items():
        if goal != start:
            horses = transfer(world.schools[key].estate.at(start), Counter(), {HORSES: distance(start, goal) > ON_FOOT})
            journeys.append((world.schools[key], start, unit, horses))
    for school, start, unit, baggage in journeys:
        for member in unit:
            transfer(school.estate.at(start), baggage, member.task.load)
    for school, start, _, baggage in journeys:
        if start not in (TOWN, *school.estate.camps) and (school.key, start, start) not in units:
            transfer(school.estate.at(start), baggage, school.estate.at(start))
    return journeys


def cargo(world: World, school: Ludus) -> dict[int, Goods]:
    """Foresee what each party of a school would really take if the week closed now, by its first gladiator."""
    members = {member.key: replace(member) for member in world.roster(school)}
    trial = replace(world, schools=world.schools | {school.key: deepcopy(school)}, members=members)
    finalise(trial)
    return {unit[0].key: baggage for _, _, unit, baggage in _set_out(trial)}


def march(world: World, annals: Annals) -> None:
    """Move every unit with its load."""
    for school, _, unit, baggage in _set_out(world):
        goal, carrying = unit[0].task.to, f", carrying {world.wares.inventory(baggage)}" if baggage else ""
        annals.report(school, f"{listed(each.name for each in unit)} marched to {world.place(goal)}{carrying}.")
        school.estate.at(goal).update(baggage)
        for member in unit:
            member.sheet.at = goal


def _raids(world: World) -> Iterator[tuple[Ludus, Ludus, str, list[Member]]]:
    """Yield each raiding school, its victim, the camp's hex and the raiders."""
    for school in sorted(world.schools.values(), key=lambda each: each.name):
        raiders = [each for each in world.roll_call() if each.school == school.key and each.task.job is Job.RAID]
        if raiders and (holder := world.holder(raiders[0].task.to)):
            yield school, holder, raiders[0].task.to, raiders


def _able(world: World, school: Ludus, at: str) -> list[int]:
    return [member.key for member in world.roster(school, at) if member.fit]


def _feuds(schools: Sequence[Ludus]) -> list[list[Ludus]]:
    """Group schools that are linked by hostility in both directions."""
    groups: list[list[Ludus]] = []
    for school in schools:
        joined = [g for g in groups if any(school.key in other.foes and other.key in school.foes for other in g)]
        groups = [g for g in groups if g not in joined] + [[*(other for g in joined for other in g), school]]
    return [group[: CLASH.sides[1]] for group in groups if len(group) > 1]


def fixtures(world: World) -> list[Fixture]:
    """List the raids and clashes that follow the moves. Nobody clashes in town, at home in camp, or while raiding."""
    found, raiding = [], set()
    for school, holder, at, raiders in _raids(world):
        raiding.add((school.key, at))
        sides = [[each.key for each in raiders if each.fit], _able(world, holder, at)]
        if all(sides):
            found.append(Fixture(RAID.key, at, sides, ground=holder.estate.camps[at].ground))
    awake = sorted((each for each in world.schools.values() if not each.estate.dormant), key=lambda each: each.name)
    for at in sorted({member.sheet.at for member in world.roll_call()} - {TOWN}):
        abroad = [each for each in awake if at not in each.estate.camps and (each.key, at) not in raiding]
        feuds = _feuds([each for each in abroad if _able(world, each, at)])
        found += [
            Fixture(CLASH.key, at, [_able(world, each, at)[: CLASH.most // len(feud)] for each in feud])
            for feud in feuds
        ]
    return found


def _loot(world: World, annals: Annals, winner: Ludus, loser: Ludus, at: str) -> str:
    if spoils := world.wares.inventory(transfer(loser.estate.at(at), winner.estate.at(at), loser.estate.at(at))):
        annals.report(winner, f"You took {spoils} from {loser.name} at {at}.")
        annals.report(loser, f"You lost {spoils} to {winner.name} at {at}.")
    return spoils


def _settle_clash(world: World, annals: Annals, fight: Fought) -> None:
    at, schools = fight.fixture.at, [world.school_of(world.members[side[0]]) for side in fight.fixture.sides]
    if fight.winner is None or not world.roster(schools[fight.winner]):
        names = listed(school.name for school in schools)
        annals.announce(Topic.FIELD, f"{names} met on {world.place(at)}, and nobody held the field.")
        return
    winner = schools.pop(fight.winner)
    annals.honour(winner, Source.WAR, renown.FIELD_HELD)
    spoils = listed(filter(None, [_loot(world, annals, winner, loser, at) for loser in schools]))
    beaten = f"{winner.name} beat {listed(school.name for school in schools)} on {world.place(at)}"
    annals.announce(Topic.FIELD, f"{beaten}, and took {spoils}." if spoils else f"{beaten}.")


def _settle_raid(
    world: World, annals: Annals, raider: Ludus, holder: Ludus, at: str, aim: str, fight: Fought | None
) -> None:
    camp, target = holder.estate.camps[at], f"the camp of {holder.name} at {at}"
    ruins = fight.destroyed if fight else ()
    for work in ruins:
        camp.lose(work)
    if fight and fight.winner != RAIDERS:
        spoils = _loot(world, annals, holder, raider, at) if fight.winner == DEFENDERS else ""
        annals.honour(holder, Source.WAR, renown.CAMP_HELD if fight.showings else 0)
        text = f"{target} held against {raider.name}" + (f", who left behind {spoils}." if spoils else ".")
    else:
        spoils = _loot(world, annals, raider, holder, at)
        annals.honour(raider, Source.WAR, renown.CAMP_TAKEN if fight else renown.CAMP_FOUND_EMPTY)
        del holder.estate.camps[at]
        if aim != RAZE:
            raider.estate.camps[at] = camp
        fate = "razed" if aim == RAZE else "captured"
        annals.grieve(holder, Blow.CAMP, f"Your camp at {at} was {fate} by {raider.name}.")
        annals.report(raider, f"You {fate} {target}.")
        text = f"{raider.name} {fate} {target}{'' if fight else ' unopposed'}"
        text += f", and took {spoils}." if spoils else "."
    broken = listed(dict.fromkeys(f"the {work.name}" for work in ruins))
    if broken and at in holder.estate.camps:
        annals.grieve(holder, Blow.INJURY, f"Your camp at {at} held, but lost {broken}.")
    annals.announce(Topic.FIELD, f"{text} Broken in the fight: {broken}." if broken else text)


def settle(world: World, annals: Annals) -> None:
    """Hand out the loot, and the camps that fell. One with no defender falls without a fight."""
    raids = {fight.fixture.at: fight for fight in world.fought if fight.fixture.type == RAID.key}
    for fight in world.fought:
        if fight.fixture.type == CLASH.key:
            _settle_clash(world, annals, fight)
    for school, holder, at, raiders in list(_raids(world)):
        raid = raids.get(at)
        if raid and raid.winner == RAIDERS and not world.roster(school):
            raid = replace(raid, winner=None)  # their school closed in mid-fight, and can hold nothing
        if raid or any(each.fit for each in raiders):
            _settle_raid(world, annals, school, holder, at, raiders[0].task.item, raid)
