"""How the house plays a school. It reads the map and its own affairs, and never another's orders or bids."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.engine.content import Content, load
from bot.engine.dice import Dice
from bot.engine.names import counted
from bot.engine.story import Pronouns
from bot.games.schools.campaign import chores, kit, outlays
from bot.games.schools.campaign.chores import Wish, toward
from bot.games.schools.campaign.goods import MATERIALS, STONE, WARES, WOOD, Wares
from bot.games.schools.campaign.orders import ON_FOOT, declaration_problem, fully_trained, problem
from bot.games.schools.campaign.outlays import Kind, Outlay
from bot.games.schools.campaign.renown import Road
from bot.games.schools.campaign.world import Bid, Lot, Ludus, Member, World
from bot.games.schools.ground import Material
from bot.games.schools.land import TOWN, around, distance
from bot.games.schools.tasks import CAPTURE, RAZE, REST, WORK, Job, Task

SIZE = 6
SAVINGS, WEALTHY = 80, 400
HAUL = chores.HAUL
SEASONED = 21  # points, below which the arena is only a way to get hurt
FIRST_RAID = 10  # the week, for a school that does not live by war
FIGHTERS = {Road.FAME: 2, Road.CRAFT: 1, Road.WAR: 3}  # that a school keeps
ENTRIES = {Road.FAME: 2, Road.CRAFT: 1, Road.WAR: 2}
HANDS = {Road.FAME: 2, Road.CRAFT: 4, Road.WAR: 2}


class Rival(Content):
    """A school that the house can found, with its first gladiator."""

    name: str
    colour: str
    champion: str
    pronouns: Pronouns
    template: str
    road: Road = Road.FAME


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


def fighters(world: World, school: Ludus) -> list[Member]:
    """List those who are worth sending to a fight once they are fit and armed, the best first."""
    seasoned = (each for each in world.roster(school) if each.points >= SEASONED and not each.sheet.crippled)
    return sorted(seasoned, key=lambda each: -each.points)


def _force(world: World, school: Ludus) -> list[Member]:
    return [each for each in fighters(world, school) if each.fit and each.sheet.weapons]


def wants_recruit(world: World, school: Ludus) -> bool:
    """Say whether to hire one more."""
    size, settings = len(world.roster(school)), world.settings
    room = size < settings.school_size and size - len(fighters(world, school)) < HANDS[school.estate.road]
    return not size or (room and school.balance >= settings.recruit_price + SAVINGS)


def _shopping(world: World, school: Ludus, offers: dict[str, Outlay]) -> Iterator[tuple[str, int, str]]:
    """Yield what is worth buying, the most pressing first: its key, what to keep back, and why."""
    road, mine, camp = school.estate.road, fighters(world, school), next(iter(school.estate.camps), "")
    unarmed = {each.key for each in mine if not each.sheet.weapons}
    yield from ((key, 0, "bare hands win nothing") for key, each in offers.items() if each.member in unarmed)
    if not (size := len(world.roster(school))):
        yield outlays.RECRUIT, 0, "you have nobody left"
    stock = school.estate.at(camp) if camp else sum(school.estate.stores.values(), Counter[str]())  # or on its way
    if road is Road.CRAFT and stock[WOOD] < outlays.CARTLOAD:
        yield WOOD, 0, "your hands can then work instead of fetching it"
    short_handed = len(mine) < FIGHTERS[road] and outlays.VETERAN in offers and not world.last_week
    if short_handed:
        yield outlays.VETERAN, 0, f"{road} takes {counted(FIGHTERS[road], 'trained fighter')}, and you have {len(mine)}"
    saving = SAVINGS + (world.settings.veteran_price if short_handed else 0)
    if wants_recruit(world, school) and not world.last_week:
        yield outlays.RECRUIT, saving if size > 2 else 0, "more hands gather and build more"
    if road is Road.CRAFT and camp and set(school.estate.camps[camp].walls) != {Material.STONE} and stock[STONE] < 3:
        yield STONE, saving, "stone walls add to your craft, and never break"
    if camp:
        yield from (
            (item, saving + SAVINGS, "your camp's next work needs it") for item in chores.lacking(world, school)
        )
    for key in (key for key, each in offers.items() if each.kind is Kind.FEAST):
        yield key, 0 if world.last_week else saving + SAVINGS, f"it earns {offers[key].note}, and idle money earns none"


def purchase(world: World, school: Ludus, *, hiring: bool = True) -> tuple[Outlay, str] | None:
    """Choose the next thing to buy, and say why."""
    offers = {each.key: each for each in outlays.on_offer(world, school) if hiring or each.kind is not Kind.HIRE}
    for key, kept, why in _shopping(world, school, offers):
        if key in offers and offers[key].price + kept <= max(school.balance, 0):
            return offers[key], why
    return None


def surplus(school: Ludus, wares: Wares = WARES) -> list[Lot]:
    """Offer the gear in the bank that nobody took."""
    bank = school.estate.at(TOWN)
    spare = [(item, bank[item], price) for item, price in wares.gear.items() if bank[item]]
    return [Lot(item, count, max(price * count // 3, 1), school.key) for item, count, price in spare[:2]]


def _open_to_raids(world: World, school: Ludus) -> dict[str, Ludus]:
    """Find the camps near town that may be raided. A player's is left alone unless they are hostile to this school."""
    return {
        at: holder
        for at in around(TOWN, ON_FOOT)
        if (holder := world.holder(at)) and (holder.house or school.key in holder.foes)
        if not declaration_problem(world, school, at)
    }


def prey(world: World, school: Ludus) -> str:
    """Pick the camp that a school could most easily take, if it has more fighters than the holder."""
    camps, force = _open_to_raids(world, school), len(_force(world, school))

    def defence(at: str) -> tuple[int, int]:
        walls = camps[at].estate.camps[at].walls
        return len(_force(world, camps[at])), len(walls) - walls.count(None)

    weaker = [at for at in camps if defence(at)[0] < force]
    return min(weaker, key=defence, default="") if force > 1 else ""


def raid_target(world: World, school: Ludus, dice: Dice) -> str:
    """Pick a camp to raid: whenever it can for a school that lives by war, and now and then for another."""
    if school.estate.road is Road.WAR:
        return prey(world, school)
    camps = list(_open_to_raids(world, school)) if world.week >= FIRST_RAID and _force(world, school) else []
    return dice.pick(camps) if camps and dice.chance(8) else ""


def threatened(world: World, school: Ludus) -> list[str]:
    """List a school's camps that may be raided this week."""
    raids = (other.estate.raid for other in world.schools.values())
    return [raid.at for raid in raids if raid and raid.week == world.week and raid.at in school.estate.camps]


def _at_war(world: World, school: Ludus, member: Member) -> Iterator[Wish]:
    at, raid, fights = member.sheet.at, school.estate.raid, member in _force(world, school)
    for camp in threatened(world, school):
        if at != camp and fights:
            yield Wish(Task(job=Job.MOVE, to=camp), f"defend {camp}, which may be raided this week")
        elif at == camp and member.fit:
            if (work := chores.chore(world, member)).task.job in WORK:
                yield Wish(work.task, f"{work.why}, and defend the camp if the raid comes")
            yield Wish(REST, f"defend {camp}, which may be raided this week")
    if raid and fights:
        yield Wish(Task(job=Job.RAID, to=raid.at, item=CAPTURE), f"take the camp at {raid.at}, as you declared")
        if raid.week > world.week and distance(at, raid.at) > ON_FOOT:
            yield Wish(toward(at, TOWN), "come within reach of next week's raid")


def _wishes(world: World, school: Ludus, member: Member) -> Iterator[Wish]:
    """Yield what a gladiator might do, the most pressing first."""
    yield from _at_war(world, school, member)
    at, road, force = member.sheet.at, school.estate.road, _force(world, school)
    if member in force[: ENTRIES[road]]:
        why = f"fight for the purse of {world.money(world.purse)}" if world.purse else "fight in the arena"
        yield Wish(Task(job=Job.ARENA, to=TOWN), why)
    mine = fighters(world, school)
    hopefuls = sorted((each for each in world.roster(school) if not each.sheet.crippled), key=lambda each: -each.points)
    if member in (mine or hopefuls[:1]):
        if at != TOWN:
            yield Wish(toward(at, TOWN), "head for town, where the arena and the trainer are")
        if not fully_trained(member):
            yield Wish(REST, "stay in town for the trainer")
        yield Wish(REST, "wait in town for the next fight")
    spare = Counter({item: count for item in world.wares.gear if (count := school.estate.at(at)[item])})
    if spare.total() >= HAUL and at != TOWN and member is world.roster(school, at)[-1]:
        yield Wish(toward(at, TOWN, spare), "take spare gear to town, where it can be sold")
    yield chores.chore(world, member)
    yield Wish(REST, "rest")


def plan(world: World, school: Ludus) -> dict[int, str]:
    """Give each of a school's gladiators the first of their wishes that is legal. Return why, by gladiator."""
    roster, reasons = world.roster(school), {}
    for member in roster:
        member.order = REST
    for member in roster:
        legal = (wish for wish in _wishes(world, school, member) if not problem(world, member, wish.task))
        member.order, reasons[member.key] = next(legal)
    return reasons


def give_orders(world: World, school: Ludus, dice: Dice) -> None:
    """Plan a school's week. Now and then its raiders burn a camp instead of keeping it."""
    plan(world, school)
    if dice.chance(30):
        for member in (each for each in world.roster(school) if each.task.job is Job.RAID):
            member.order = member.task.model_copy(update={"item": RAZE})


def pupils(world: World, school: Ludus) -> list[tuple[Member, str]]:
    """List those who end the week in town and are worth the trainer's time, each with the attribute to raise."""
    return [
        (each, "strength" if each.sheet.strength < max(each.sheet.dexterity, 11) else "dexterity")
        for each in sorted(world.roster(school), key=lambda each: -each.points)
        if (each.task.to or each.sheet.at) == TOWN and not fully_trained(each) and not each.sheet.crippled
    ]


def _has_use_for(world: World, school: Ludus, lot: Lot) -> bool:
    if lot.item not in world.wares.gear:
        return lot.item in MATERIALS and school.balance > WEALTHY
    sheets = [member.sheet for member in world.roster(school, TOWN)]
    more, wares = Counter([lot.item]), world.wares
    return any(kit.best(sheet, more, wares) != kit.best(sheet, Counter(), wares) for sheet in sheets)


def bids(world: World, school: Ludus, dice: Dice) -> list[Bid]:
    """Bid for the trainer and for a lot or two, within the school's means."""
    wanted = [Bid(school.key, 10 + dice.roll(40), member=each.key, stat=stat) for each, stat in pupils(world, school)]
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
