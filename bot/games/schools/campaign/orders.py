"""Which orders are legal, and how they read."""

from collections import Counter
from collections.abc import Callable, Mapping

from bot.engine.names import counted
from bot.games.schools.campaign.camps import CAMP, PROJECTS, Camp
from bot.games.schools.campaign.goods import DRILLS, GATHERED, HORSES, RANGE
from bot.games.schools.campaign.world import Ludus, Member, World
from bot.games.schools.land import TOWN, Terrain, distance
from bot.games.schools.tasks import MOST_POINTS, RAZE, REST, Job, Task

ON_FOOT, ON_HORSEBACK = 2, 3
NO_BUILDING = "That takes a camp with"


def second(task: Task) -> Task:
    """Return the work that takes a task's spare actions, or rest."""
    return Task(job=Job.BUILD if task.then in PROJECTS else Job.CRAFT, item=task.then) if task.then else REST


def _comrades(world: World, member: Member, at: str = "") -> list[Member]:
    return [other for other in world.roster(world.school_of(member), at) if other is not member]


def _march(world: World, member: Member, task: Task) -> str:
    """One string of horses takes one unit a hex further."""
    start = member.sheet.at
    if not task.to or distance(start, task.to) <= ON_FOOT:
        return ""
    goals = {task.to, *(other.order.to for other in _comrades(world, member, start) if other.order)}
    riding = sum(distance(start, goal) > ON_FOOT for goal in goals if goal)
    if distance(start, task.to) <= ON_HORSEBACK and riding <= world.school_of(member).estate.at(start)[HORSES]:
        return ""
    return f"It is {distance(start, task.to)} hexes to {world.place(task.to)}, and a unit goes 2, or 3 with horses."


def _unfit(member: Member) -> str:
    return "" if member.fit else f"{member.name} is in no state to fight."


def _arena(world: World, member: Member, _task: Task) -> str:
    limit = world.settings.arena_entries
    if sum(other.task.job is Job.ARENA for other in _comrades(world, member)) >= limit:
        return f"A school can enter {counted(limit, 'gladiator')} a week."
    return _unfit(member)


def _raid(world: World, member: Member, task: Task) -> str:
    school, holder = world.school_of(member), world.holder(task.to)
    raid = school.estate.raid
    if not holder and task.to != member.sheet.at:
        return f"No rival has a camp at {task.to} any more."
    if not raid or raid.at != task.to:
        return "A raid must be declared a week ahead."
    if raid.week != world.week:
        return f"The raid on {raid.at} is declared for week {raid.week}."
    if not holder or holder is school:
        return f"No rival has a camp at {raid.at} any more."
    return f"{holder.name} is dormant, and safe." if holder.estate.dormant else _unfit(member)


def _gather(world: World, member: Member, task: Task) -> str:
    here = world.land[member.sheet.at] is GATHERED[task.item][0]
    return "" if here else "Gathering takes woods, a mine or a quarry."


def _short(world: World, member: Member, name: str, cost: Mapping[str, int]) -> str:
    stock = world.school_of(member).estate.at(member.sheet.at)
    return f"{name} takes {world.wares.inventory(cost)}, here on this hex." if Counter(cost) - stock else ""


def _lacks(world: World, member: Member, building: str) -> str:
    camp = world.school_of(member).estate.camps.get(member.sheet.at)
    return (
        "" if camp and building in camp.buildings else f"{NO_BUILDING} {'an' if building == RANGE else 'a'} {building}."
    )


def _craft(world: World, member: Member, task: Task) -> str:
    recipe = world.wares.recipes[task.item]
    if recipe.product in world.wares.withdrawn:
        return f"{world.wares.label(recipe.product)} is no longer made."
    return _lacks(world, member, recipe.workshop) or _short(world, member, world.wares.label(task.item), recipe.cost)


def pitching_problem(world: World, school: Ludus, at: str) -> str:
    """Say why a school cannot pitch a camp on a hex, or nothing."""
    if school.estate.camps:
        return f"Your camp is at {min(school.estate.camps)}. More can only be captured."
    if world.land[at] is not Terrain.OPEN or world.holder(at):
        return "A camp needs a free hex of open land."
    return ""


def _build(world: World, member: Member, task: Task) -> str:
    school, project = world.school_of(member), PROJECTS[task.item]
    if camp := school.estate.camps.get(member.sheet.at):
        obstacle = camp.obstacle(project)
    else:
        obstacle = pitching_problem(world, school, member.sheet.at)
        obstacle = obstacle or ("" if project.what == CAMP else Camp().obstacle(project))
    return obstacle or _short(world, member, task.item, project.cost)


def fully_trained(member: Member) -> str:
    """Say that a gladiator can gain no more, or nothing."""
    return f"{member.name} has all {MOST_POINTS} points that training gives." if member.points >= MOST_POINTS else ""


def _drill(world: World, member: Member, task: Task) -> str:
    return _lacks(world, member, DRILLS[task.item]) or (fully_trained(member) if task.job is Job.LEARN else "")


_RULES: dict[Job, Callable[[World, Member, Task], str]] = {
    Job.ARENA: _arena,
    Job.RAID: _raid,
    Job.GATHER: _gather,
    Job.CRAFT: _craft,
    Job.BUILD: _build,
    Job.TEACH: _drill,
    Job.LEARN: _drill,
}


def problem(world: World, member: Member, task: Task) -> str:
    """Say why a gladiator cannot take an order beside their comrades' orders, or nothing."""
    rule = _RULES.get(task.job)
    return (rule(world, member, task) if rule else "") or _march(world, member, task)


def declaration_problem(world: World, school: Ludus, at: str) -> str:
    """Say why a school cannot declare a raid on a hex for next week, or nothing."""
    holder = world.holder(at)
    if raid := school.estate.raid:
        return f"Your raid on {raid.at} stands for week {raid.week}."
    if not holder or holder is school:
        return "Only a rival's camp can be raided."
    if holder.estate.dormant:
        return f"{holder.name} is dormant, and safe."
    taken = any(other.estate.raid and other.estate.raid.at == at for other in world.schools.values())
    return f"Another school has declared a raid on {at}." if taken else ""


def finalise(world: World) -> dict[int, str]:
    """Give every gladiator a legal order: their own, last week's work, or rest. Return why any was dropped."""
    wanted = {member.key: member.task for member in world.roll_call()}
    dropped = {}
    for member in world.roll_call():
        member.order = REST
    for member in world.roll_call():
        if member.active and not world.school_of(member).estate.dormant:
            if reason := problem(world, member, wanted[member.key]):
                dropped[member.key] = reason
            else:
                member.order = wanted[member.key]
    return dropped


def wording(world: World, task: Task) -> str:
    """Put an order into a few words."""
    words = {
        Job.REST: "rest",
        Job.MOVE: f"march to {world.place(task.to or TOWN)}",
        Job.ARENA: "fight in the arena",
        Job.RAID: f"{'raze' if task.item == RAZE else 'capture'} {world.place(task.to or TOWN)}",
        Job.CRAFT: f"craft {world.wares.label(task.item)}",
    }.get(task.job, f"{task.job} {task.item.lower()}")
    if task.then:
        words += f", then {wording(world, second(task))}"
    return f"{words}, carrying {world.wares.inventory(task.load)}" if task.load else words
