"""A school that begins with a camp and three gladiators, so that its first week has a choice in it (ours)."""

from bot.engine.dice import Dice
from bot.games.schools.campaign import kit, outlays
from bot.games.schools.campaign.camps import Camp
from bot.games.schools.campaign.goods import GATHERED, STONE, WOOD, WORKSHOP_SKILLS
from bot.games.schools.campaign.orders import ON_FOOT, pitching_problem
from bot.games.schools.campaign.world import Ludus, World
from bot.games.schools.land import PLACES, TOWN, Terrain, distance
from bot.games.schools.sheet import Gladiator
from bot.games.schools.tasks import SUCCESSES_A_LEVEL

HANDS = 2
STOCK = {WOOD: 6, STONE: 2}
TRADES = ("building", *WORKSHOP_SKILLS.values(), *(skill for _, skill in GATHERED.values()))


def _site(world: World, school: Ludus) -> str:
    """Choose free land within a march of town and then of woods, as far as there is any."""
    woods = [at for at in PLACES if world.land[at] is Terrain.WOODS]
    free = Dice(school.name).shuffled(at for at in PLACES if not pitching_problem(world, school, at))
    trodden = {member.sheet.at for member in world.roll_call()}
    remoteness = {at: (at in trodden, max(distance(at, TOWN), ON_FOOT)) for at in free}
    least = min(remoteness.values(), default=None)
    handy = (at for at in free if remoteness[at] == least)
    return min(handy, key=lambda at: min((distance(at, each) for each in woods), default=0), default=TOWN)


def endow(world: World, school: Ludus) -> list[Gladiator]:
    """Pitch and stock a school's camp. Return a veteran, who is in town, and two hands who know their trades."""
    at = _site(world, school)
    if at != TOWN:
        school.estate.camps[at] = Camp()
    school.estate.at(at).update(STOCK)
    hands = [kit.recruit(kit.people("", world.wares), world.wares) for _ in range(HANDS)]
    for sheet in hands:
        sheet.at, sheet.successes = at, dict.fromkeys(TRADES, SUCCESSES_A_LEVEL)
    fighter = outlays.veteran(world.settings, 0)
    return [*([fighter[1]] if fighter else []), *hands]
