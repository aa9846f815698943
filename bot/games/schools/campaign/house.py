"""How the house plays a school. It reads the map and its own affairs, and never another's orders or bids."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.engine.content import Content, load
from bot.engine.dice import Dice
from bot.engine.story import Pronouns
from bot.games.schools.campaign import kit
from bot.games.schools.campaign.camps import PROJECTS, Camp
from bot.games.schools.campaign.goods import FUEL, GATHERED, MATERIALS, WARES, Goods, Wares
from bot.games.schools.campaign.orders import ON_FOOT, declaration_problem, fully_trained, pitching_problem, problem
from bot.games.schools.campaign.world import Bid, Lot, Ludus, Member, World
from bot.games.schools.land import PLACES, TOWN, around, distance
from bot.games.schools.tasks import CAPTURE, RAZE, REST, Job, Task

SIZE = 6
SAVINGS, WEALTHY = 80, 400
HAUL = 5  # what a gang gathers before it goes home
SEASONED = 21  # points, below which the arena is only a way to get hurt
FIRST_RAID = 10  # the week


class Rival(Content):
    """A school that the house can found, with its first gladiator."""

    name: str
    colour: str
    champion: str
    pronouns: Pronouns
    template: str


class _Rivals(Content):
    schools: Sequence[Rival]
    names: Sequence[str]
    origins: Sequence[str]


_RIVALS = load("schools/rivals.toml", _Rivals)
RIVALS = _RIVALS.schools


def names(dice: Dice) -> Iterator[str]:
    """Yield names for a recruit, the plain ones first."""
    yield from dice.shuffled(_RIVALS.names)
    yield from (f"{name} of {origin}" for origin in dice.shuffled(_RIVALS.origins) for name in _RIVALS.names)


def wants_recruit(world: World, school: Ludus) -> bool:
    """Say whether to hire one more."""
    size, settings = len(world.roster(school)), world.settings
    return not size or (size < min(SIZE, settings.school_size) and school.balance >= settings.recruit_price + SAVINGS)


def surplus(school: Ludus, wares: Wares = WARES) -> list[Lot]:
    """Offer the gear in the bank that nobody took."""
    bank = school.estate.at(TOWN)
    spare = [(item, bank[item], price) for item, price in wares.gear.items() if bank[item]]
    return [Lot(item, count, max(price * count // 3, 1), school.key) for item, count, price in spare[:2]]


def raid_target(world: World, school: Ludus, dice: Dice) -> str:
    """Now and then pick a camp near town to raid. A player's is left alone unless they are hostile to this school."""
    if world.week < FIRST_RAID or not any(each.fit and each.points >= SEASONED for each in world.roster(school)):
        return ""
    camps = [
        at
        for at in around(TOWN, ON_FOOT)
        if (holder := world.holder(at)) and (holder.house or school.key in holder.foes)
        if not declaration_problem(world, school, at)
    ]
    return dice.pick(camps) if camps and dice.chance(8) else ""


def _toward(start: str, goal: str, load: Goods | None = None) -> Task:
    stop = min(around(start, ON_FOOT), key=lambda at: distance(at, goal))
    return Task(job=Job.MOVE, to=stop, load=dict(load or {}))


def _site(world: World, school: Ludus, start: str) -> str:
    """Return the school's camp, or else free land that is near at hand and near town."""
    if school.estate.camps:
        return min(school.estate.camps, key=lambda at: (distance(at, start), at))
    free = Dice(school.name).shuffled(at for at in PLACES if not pitching_problem(world, school, at))
    return min(free, key=lambda at: (distance(start, at) > ON_FOOT, distance(at, TOWN) > ON_FOOT), default=TOWN)


def _nearest_made(wares: Wares, wanted: str) -> str:
    """Return a weapon or, if the league has withdrawn it, the cheapest from the same workshop. There may be none."""
    made = [key for key in wares.made_at(wares.recipes[wanted].workshop) if key in wares.armoury.steel]
    return wanted if wanted in made else min(made, key=wares.gear.__getitem__, default="")


def _ambition(world: World, school: Ludus, site: str) -> Task:
    """Choose what the camp needs next: a bowyer and arms, drill and a palisade, then a forge and steel."""
    camp = school.estate.camps.get(site, Camp())
    gear = [name for each in world.roster(school) for name in each.sheet.weapons] + list(+school.estate.at(site))
    bow, dagger, hammer = (_nearest_made(world.wares, each) for each in ("Shortbow", "Dagger", "1H Hammer"))
    steps = (
        (Job.BUILD, "Wooden bowyer", "bowyer" not in camp.buildings),
        (Job.CRAFT, bow, bow not in gear),
        (Job.BUILD, "Wooden training dummy", "training dummy" not in camp.buildings),
        (Job.BUILD, "Wooden wall", camp.walls.count(None) > 3),
        (Job.BUILD, "Wood burner", "wood burner" not in camp.buildings),
        (Job.BUILD, "Stone blacksmith", "blacksmith" not in camp.buildings),
        (Job.CRAFT, FUEL, not school.estate.at(site)[FUEL]),
        (Job.CRAFT, dagger, gear.count(dagger) < SIZE),
        (Job.BUILD, "Wooden wall", None in camp.walls),
        (Job.BUILD, "Gate", not camp.gate),
    )
    due_now = (Task(job=job, item=item) for job, item, due in steps if due and item)
    return next(due_now, Task(job=Job.CRAFT, item=hammer or FUEL))


def _chore(world: World, school: Ludus, at: str) -> Task:
    """Set a gang to the camp's next need: doing it, fetching what it takes, or hauling that home."""
    site, here = _site(world, school, at), school.estate.at(at)
    goal = _ambition(world, school, site)
    cost = Counter((PROJECTS[goal.item] if goal.job is Job.BUILD else world.wares.recipes[goal.item]).cost)
    short = cost - school.estate.at(site)
    if at == site and not short:
        return goal
    found = [item for item in short if item in GATHERED and GATHERED[item][0] is world.land[at]]
    if found and here[found[0]] < max(HAUL, short[found[0]]):
        return Task(job=Job.GATHER, item=found[0])
    materials = Counter({item: here[item] for item in MATERIALS if here[item]})
    wanted = [GATHERED[item][0] for item in short if item in GATHERED]
    if at != site and (materials or not wanted):
        return _toward(at, site, materials)
    sources = [place for place in PLACES if world.land[place] in wanted]
    sources += [TOWN] * bool(at != TOWN and short & school.estate.at(TOWN))
    return _toward(at, min(sources, key=lambda place: distance(at, place))) if sources else REST


def _wishes(world: World, school: Ludus, member: Member, dice: Dice) -> Iterator[Task]:
    """Yield what a gladiator might do, the most pressing first."""
    at, roster = member.sheet.at, world.roster(school)
    raids = (other.estate.raid for other in world.schools.values())
    for raid in raids:
        if raid and raid.week == world.week and raid.at in school.estate.camps and at != raid.at:
            yield Task(job=Job.MOVE, to=raid.at)
    if raid := school.estate.raid:
        yield Task(job=Job.RAID, to=raid.at, item=RAZE if Dice(world.seed, school.name).chance(30) else CAPTURE)
    stars = sorted(roster, key=lambda each: (each.sheet.crippled, -each.points))[: 1 + (len(roster) > 4)]
    if member in stars:
        if member.points >= SEASONED and member.sheet.weapons and dice.chance(85):
            yield Task(job=Job.ARENA, to=TOWN)
        yield REST if at == TOWN else _toward(at, TOWN)
    spare = Counter({item: count for item in world.wares.gear if (count := school.estate.at(at)[item])})
    if spare and at != TOWN and member is world.roster(school, at)[-1]:
        yield _toward(at, TOWN, spare)
    yield _chore(world, school, at)
    yield REST


def give_orders(world: World, school: Ludus, dice: Dice) -> None:
    """Give each of a school's gladiators the first of their wishes that is legal."""
    for member in world.roster(school):
        member.order = next(task for task in _wishes(world, school, member, dice) if not problem(world, member, task))


def _has_use_for(world: World, school: Ludus, lot: Lot) -> bool:
    if lot.item not in world.wares.gear:
        return lot.item in MATERIALS and school.balance > WEALTHY
    sheets = [member.sheet for member in world.roster(school, TOWN)]
    more, wares = Counter([lot.item]), world.wares
    return any(kit.best(sheet, more, wares) != kit.best(sheet, Counter(), wares) for sheet in sheets)


def bids(world: World, school: Ludus, dice: Dice) -> list[Bid]:
    """Bid for the trainer and for a lot or two, within the school's means."""
    wanted = []
    for member in world.roster(school):
        sheet = member.sheet
        if (member.task.to or sheet.at) == TOWN and not fully_trained(member) and not sheet.crippled:
            stat = "strength" if sheet.strength < max(sheet.dexterity, 11) else "dexterity"
            wanted.append(Bid(school.key, 10 + dice.roll(40), member=member.key, stat=stat))
    for lot in sorted(world.lots, key=lambda lot: (lot.item, lot.count, lot.reserve, lot.seller or 0, lot.key)):
        offer = world.wares.worth[lot.item] * lot.count * (40 + dice.roll(50)) // 100
        if lot.seller != school.key and offer >= lot.reserve and _has_use_for(world, school, lot) and dice.chance(60):
            wanted.append(Bid(school.key, offer, lot.key))
    made, left = [], school.balance
    for bid in wanted:
        if bid.amount <= left:
            made.append(bid)
            left -= bid.amount
    return made
