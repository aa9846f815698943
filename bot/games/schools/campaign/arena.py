"""The week's event in the arena, and its purse."""

from collections.abc import Sequence
from itertools import groupby

from bot.engine.dice import Dice
from bot.engine.names import listed
from bot.games.schools.campaign.renown import Source, for_place
from bot.games.schools.campaign.world import Annals, Fixture, Fought, Member, Theme, Topic, World
from bot.games.schools.ground import ARENA
from bot.games.schools.land import TOWN
from bot.games.schools.tasks import Job

PLACES_TOLD = 5  # on a line each; those below share lines, as many to each
QUARRY = {1: ("Wolf", "Boar"), 2: ("Lion", "Crocodile"), 3: ("Bear",)}
"""The beasts that a team may meet, by its size. One of a league's own species goes by its Strength."""


def split(purse: int, places: Sequence[int]) -> list[int]:
    """Return what each fighter of each place takes, given how many share it. Ties pool their places."""
    shares = []
    for tied in places:
        pool = 0
        for _ in range(tied):
            pool += (purse - pool) // 2
        shares.append(pool // tied)
        purse -= pool
    return shares


def entrants(world: World) -> list[Member]:
    """List those who fight, in a drawn order. When the sand is full, a school's later entries wait."""
    drawn = Dice(world.seed, "draw").shuffled(each for each in world.roll_call() if each.task.job is Job.ARENA)
    turn = {each.key: sum(other.school == each.school for other in drawn[:n]) for n, each in enumerate(drawn)}
    return sorted(drawn, key=lambda each: turn[each.key])[: ARENA.most]


def _teams(members: Sequence[Member]) -> list[list[int]]:
    teams: dict[int | None, list[int]] = {}
    for member in members:
        teams.setdefault(member.school, []).append(member.key)
    return list(teams.values())


def _residents(world: World) -> list[Member]:
    return sorted((each for each in world.members.values() if not each.school), key=lambda each: each.name)


def _is_beast(world: World, member: Member) -> bool:
    return member.sheet.race not in world.settings.gear.peoples


def beasts(world: World) -> list[Member]:
    """List the arena's beasts, the weakest first."""
    return sorted((each for each in _residents(world) if _is_beast(world, each)), key=lambda b: b.sheet.strength)


def _team_for(beast: Member) -> int:
    """Return the size of team that a beast suits."""
    own = min(max(beast.sheet.strength // 10, 1), max(QUARRY))
    return next((size for size, races in QUARRY.items() if beast.sheet.race in races), own)


def _against_the_house(world: World, team: Sequence[int]) -> list[Fixture]:
    """Match a school that came alone with the nearest of the arena's own."""
    points = max(world.members[key].points for key in team)
    rivals = [each for each in _residents(world) if not _is_beast(world, each)]
    rivals.sort(key=lambda each: abs(each.points - points))
    return [Fixture(ARENA.key, TOWN, [team, [each.key for each in rivals[: len(team)]]])] if rivals else []


def _hunts(world: World, teams: Sequence[Sequence[int]]) -> list[Fixture]:
    """Send each team one of the beasts that come nearest to suiting it."""
    quarry, found = beasts(world), []
    for team in teams if quarry else ():
        gaps = {each.key: abs(_team_for(each) - min(len(team), max(QUARRY))) for each in quarry}
        nearest = [key for key, gap in gaps.items() if gap == min(gaps.values())]
        found.append(Fixture(ARENA.key, TOWN, [team, [Dice(world.seed, "beast").pick(nearest)]]))
    return found


def _fights(world: World) -> list[Fought]:
    return [fight for fight in world.fought if fight.fixture.type == ARENA.key]


def _loser(fight: Fought) -> int:
    """Name who leaves a tournament. With no winner it is whoever dealt less, and then the later in the draw."""
    (one,), (other,) = fight.fixture.sides
    if fight.winner is not None:
        return (other, one)[fight.winner]
    return one if fight.showings and fight.showings[one].dealt < fight.showings[other].dealt else other


def _next_round(world: World) -> list[Fixture]:
    """Pair the unbeaten who can still fight. The first round has all the byes that a full bracket needs."""
    fights = _fights(world)
    out, number = set(map(_loser, fights)), max((fight.fixture.round for fight in fights), default=0) + 1
    left = [each for each in entrants(world) if each.key not in out and each.fit]
    if len(left) < 2:
        return []
    pairs = len(left) - 2 ** ((len(left) - 1).bit_length() - 1)
    # Schoolmates stand together in the line, so pairing its halves keeps them apart.
    line = [key for team in _teams(left[-2 * pairs :]) for key in team]
    return [Fixture(ARENA.key, TOWN, [[line[n]], [line[n + pairs]]], number) for n in range(pairs)]


def _is_tournament(world: World) -> bool:
    return world.theme is Theme.DUELS and len(_teams(entrants(world))) > 1


def fixtures(world: World) -> list[Fixture]:
    """List the fights that the event needs next."""
    if _is_tournament(world):
        return _next_round(world)
    teams = _teams([each for each in entrants(world) if each.fit])
    if world.fought or not teams:
        return []
    if world.theme is Theme.BEASTS and (hunts := _hunts(world, teams)):
        return hunts
    return [Fixture(ARENA.key, TOWN, teams)] if len(teams) > 1 else _against_the_house(world, teams[0])


def _ranks(world: World) -> dict[int, tuple[int, ...]]:
    """Score those who earn a place: by when they were eliminated, then by damage dealt."""
    ranks: dict[int, tuple[int, ...]] = {}
    tournament = _is_tournament(world)
    for fight in _fights(world):
        winners = () if fight.winner is None else fight.fixture.sides[fight.winner]
        for key, showing in fight.showings.items():
            dealt = ranks.pop(key, (0,))[-1] + showing.dealt
            if showing.yielded_unhurt or _is_beast(world, world.members[key]):
                continue
            if tournament:
                ranks[key] = (fight.fixture.round, key != _loser(fight), dealt)
            else:
                ranks[key] = (not showing.out and key in winners, not showing.out, showing.out_on or 0, dealt)
    return ranks


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 11 <= number <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _billed(world: World, member: Member) -> str:
    return f"{member.name} ({world.school_of(member).name if member.school else 'the arena'})"


def settle(world: World, annals: Annals) -> None:
    """Pay the places. What is left of the purse, with any share of the arena's own, stays in it for next week."""
    ranks, number, told = _ranks(world), 1, list[str]()
    best_first = sorted(sorted(ranks, key=lambda key: world.members[key].name), key=ranks.__getitem__, reverse=True)
    places = [[world.members[key] for key in tied] for _, tied in groupby(best_first, key=ranks.__getitem__)]
    for tied, share in zip(places, split(world.purse, [len(tied) for tied in places]), strict=True):
        prize = world.money(share)
        for member in (each for each in tied if each.school):
            school = world.school_of(member)
            annals.pay(school, share, "purse", f"{member.name}, week {world.week}")
            annals.report(
                school, f"{member.name} came {_ordinal(number)} in the arena{f', for {prize}' if share else ''}."
            )
            annals.honour(school, Source.FAME, for_place(number, len(tied)))
            school.estate.winnings += share
            world.purse -= share
        names = listed(_billed(world, member) for member in tied)
        paid = f", {prize}{' each' if len(tied) > 1 else ''}" if share else ""
        told.append(f"{_ordinal(number)}: {names}{paid}")
        number += len(tied)
    lower = ("; ".join(told[start : start + PLACES_TOLD]) for start in range(PLACES_TOLD, len(told), PLACES_TOLD))
    for line in (*told[:PLACES_TOLD], *lower):
        annals.announce(Topic.ARENA, line)
    for member in world.roll_call():
        if member.task.job is Job.ARENA and member.key not in ranks:
            annals.report(world.school_of(member), f"{member.name} took no place in the arena, and earned nothing.")
    if not places:
        annals.announce(Topic.ARENA, "Nobody earned a place, so the whole purse is kept for next week.")
