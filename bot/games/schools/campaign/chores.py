"""What the house has its workers do."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.dice import Dice
from bot.games.schools.campaign.camps import PROJECTS, WALL, Camp
from bot.games.schools.campaign.goods import FUEL, GATHERED, MATERIALS, STONE, Goods, Wares
from bot.games.schools.campaign.orders import ON_FOOT, pitching_problem, problem
from bot.games.schools.campaign.renown import Road
from bot.games.schools.campaign.world import Ludus, Member, World
from bot.games.schools.ground import Material
from bot.games.schools.land import PLACES, TOWN, around, distance
from bot.games.schools.tasks import REST, Job, Task

HAUL = 5  # what a gang gathers before it goes home
DAGGERS = 6


class Wish(NamedTuple):
    """An order, and what it is for: words that follow a gladiator's name and "to"."""

    task: Task
    why: str


def toward(start: str, goal: str, load: Goods | None = None) -> Task:
    """Return a week's march."""
    stop = min(around(start, ON_FOOT), key=lambda at: distance(at, goal))
    return Task(job=Job.MOVE, to=stop, load=dict(load or {}))


def _site(world: World, school: Ludus, start: str) -> str:
    """Return the school's camp, or else free land that is near at hand and near town."""
    if school.estate.camps:
        return next(iter(school.estate.camps))
    free = Dice(school.name).shuffled(at for at in PLACES if not pitching_problem(world, school, at))
    return min(
        free, key=lambda at: (distance(start, at) > ON_FOOT, distance(at, TOWN) > ON_FOOT, at != start), default=TOWN
    )


def _nearest_made(wares: Wares, wanted: str) -> str:
    """Return a weapon or, if the league has withdrawn it, the cheapest from the same workshop. There may be none."""
    made = [key for key in wares.made_at(wares.recipes[wanted].workshop) if key in wares.armoury.steel]
    return wanted if wanted in made else min(made, key=wares.gear.__getitem__, default="")


def _ambitions(world: World, school: Ludus, site: str) -> list[Wish]:
    """List what a camp needs, the most pressing first. Craft keeps its bowyer busy, and the others fortify."""
    camp, stock = school.estate.camps.get(site, Camp()), school.estate.at(site)
    gear = [name for each in world.roster(school) for name in each.sheet.weapons] + list(+stock)
    bow, longbow, dagger, hammer = (
        _nearest_made(world.wares, each) for each in ("Shortbow", "Longbow", "Dagger", "1H Hammer")
    )
    craft, has = school.estate.road is Road.CRAFT, camp.buildings
    masonry = craft and stock[STONE] >= PROJECTS["Stone wall"].cost[STONE]
    steps = (
        (Job.BUILD, "Wooden bowyer", "bowyer" not in has, "build a bowyer, which turns wood into bows"),
        (Job.BUILD, "Stone wall", masonry and set(camp.walls) != {Material.STONE}, "wall the camp in with stone"),
        (Job.BUILD, "Gate", craft and not camp.gate and None not in camp.walls, "shut raiders out with a gate"),
        (Job.CRAFT, longbow, craft and "bowyer" in has, "make bows, which add to your craft and can be sold"),
        (Job.CRAFT, bow, bow not in gear and "bowyer" in has, "make the school a bow"),
        (Job.BUILD, "Wooden training dummy", "training dummy" not in has, "build a dummy, for training in camp"),
        (Job.BUILD, "Wooden wall", camp.walls.count(None) > 3, "raise a palisade against raids"),
        (Job.BUILD, "Wood burner", "wood burner" not in has, "build a burner, to fuel a forge"),
        (Job.BUILD, "Stone blacksmith", "blacksmith" not in has, "build a forge, for steel"),
        (Job.CRAFT, FUEL, not stock[FUEL], "burn fuel for the forge"),
        (Job.CRAFT, dagger, gear.count(dagger) < DAGGERS, "forge a blade for every hand"),
        (Job.BUILD, "Wooden wall", None in camp.walls, "finish the palisade"),
        (Job.BUILD, "Gate", not camp.gate, "shut raiders out with a gate"),
        (Job.CRAFT, hammer or FUEL, True, "keep the forge busy"),
    )
    return [Wish(Task(job=job, item=item), why) for job, item, due, why in steps if due and item]


def _cost(world: World, task: Task) -> Goods:
    return Counter((PROJECTS[task.item] if task.job is Job.BUILD else world.wares.recipes[task.item]).cost)


def lacking(world: World, school: Ludus) -> Goods:
    """Return what a school's camp is short of for its next need."""
    site = _site(world, school, TOWN)
    return _cost(world, _ambitions(world, school, site)[0].task) - school.estate.at(site)


def _share_of_the_work(world: World, member: Member, wishes: Sequence[Wish]) -> Wish:
    """Pick the first need that a worker's comrades have left, with the next for spare actions."""
    school, at = world.school_of(member), member.sheet.at
    begun = [each.task for each in world.roster(school, at) if each.task.job in (Job.BUILD, Job.CRAFT)]
    spare = school.estate.at(at) - sum((_cost(world, task) for task in begun), Counter())
    buildings = {task.item for task in begun if task.job is Job.BUILD and PROJECTS[task.item].what != WALL}
    legal = [each for each in wishes if not problem(world, member, each.task)] or [wishes[0]]
    left = [each for each in legal if each.task.item not in buildings and not _cost(world, each.task) - spare]
    first, *rest = left or legal[:1]
    spare -= _cost(world, first.task)
    seconds = (
        each.task.item for each in rest if each.task.item != first.task.item and not _cost(world, each.task) - spare
    )
    return Wish(first.task.model_copy(update={"then": next(seconds, "")}), first.why)


def chore(world: World, member: Member) -> Wish:
    """Set a worker to the camp's next need: pitching it, doing the work, fetching what that takes, or hauling it."""
    school, at = world.school_of(member), member.sheet.at
    site, here = _site(world, school, at), school.estate.at(at)
    wishes = _ambitions(world, school, site)
    goal = wishes[0]
    short = _cost(world, goal.task) - school.estate.at(site)
    materials = Counter({item: here[item] for item in MATERIALS if here[item]})
    if at == site and not short:
        return _share_of_the_work(world, member, wishes)
    if not school.estate.camps and site != TOWN:
        pitch = Task(job=Job.BUILD, item="Camp") if at == site else toward(at, site, materials)
        return Wish(pitch, "pitch a camp, which is free" if at == site else f"head for {site}, and there pitch a camp")
    found = [item for item in short if item in GATHERED and GATHERED[item][0] is world.land[at]]
    if found and here[found[0]] < max(HAUL, short[found[0]]):
        return Wish(Task(job=Job.GATHER, item=found[0]), f"gather {found[0].lower()}, and later {goal.why}")
    wanted = [GATHERED[item][0] for item in short if item in GATHERED]
    if at != site and (materials or not wanted):
        return Wish(toward(at, site, materials), f"head for {site}, and there {goal.why}")
    sources = [place for place in PLACES if world.land[place] in wanted]
    sources += [TOWN] if at != TOWN and short & school.estate.at(TOWN) else []
    if not sources:
        return Wish(REST, "rest")
    source = min(sources, key=lambda place: distance(at, place))
    return Wish(toward(at, source), f"fetch {next(iter(short)).lower()}, and later {goal.why}")
