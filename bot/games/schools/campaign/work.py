"""Gathering, crafting, building and drill: five rolls a week for each gladiator who neither moved nor fought."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.engine.dice import Dice
from bot.engine.names import counted, listed
from bot.games.schools.campaign.camps import CAMP, PROJECTS, WALL, Camp
from bot.games.schools.campaign.goods import DRILLS, FUEL, GATHERED, WORKSHOP_SKILLS
from bot.games.schools.campaign.orders import pitching_problem, problem, second
from bot.games.schools.campaign.renown import Source
from bot.games.schools.campaign.world import Annals, Ludus, Member, Topic, World
from bot.games.schools.sheet import Gladiator
from bot.games.schools.tasks import ACTIONS, Job, Task, level


@dataclass(slots=True)
class _Shift:
    """One gladiator's dice, and the actions that are left of their week."""

    dice: Dice
    left: int = ACTIONS

    def labour(self, sheet: Gladiator, skill: str, most: int = ACTIONS) -> tuple[int, str]:
        before, faces, successes = level(sheet.successes.get(skill, 0)), list[int](), 0
        while self.left and successes < most:
            self.left -= 1
            faces.append(self.dice.roll())
            if faces[-1] <= level(sheet.successes.get(skill, 0)):
                successes += 1
                sheet.successes[skill] = sheet.successes.get(skill, 0) + 1
        after = level(sheet.successes.get(skill, 0))
        rise = f", now {after}" if after > before else ""
        return successes, f"({skill} {before}{rise}) rolled {', '.join(map(str, faces))}"


def labour(sheet: Gladiator, skill: str, dice: Dice, most: int = ACTIONS) -> tuple[int, str]:
    """Roll a week's actions, stopping at `most` successes. Return how many there were, and the rolls in words."""
    return _Shift(dice).labour(sheet, skill, most)


def _affordable(school: Ludus, at: str, cost: dict[str, int]) -> int:
    return min(school.estate.at(at)[item] // count for item, count in cost.items())


def _spend(annals: Annals, school: Ludus, at: str, cost: dict[str, int], times: int) -> None:
    spent = Counter({item: count * times for item, count in cost.items()})
    school.estate.at(at).subtract(spent)
    annals.used += spent


def _yield(world: World, annals: Annals, school: Ludus, at: str, item: str, count: int) -> str:
    school.estate.at(at)[item] += count
    annals.made[item] += count
    return world.wares.amount(item, count) if count else "nothing"


def _gather(world: World, annals: Annals, member: Member, item: str, shift: _Shift) -> str:
    count, rolls = shift.labour(member.sheet, GATHERED[item][1])
    return f"{rolls}: {_yield(world, annals, world.school_of(member), member.sheet.at, item, count)}."


def _craft(world: World, annals: Annals, member: Member, item: str, shift: _Shift) -> str:
    school, at, recipe = world.school_of(member), member.sheet.at, world.wares.recipes[item]
    cost = dict(recipe.cost)
    count, rolls = shift.labour(member.sheet, WORKSHOP_SKILLS[recipe.workshop], _affordable(school, at, cost))
    _spend(annals, school, at, cost, count)
    if recipe.product != FUEL:  # which counts when it is burnt
        annals.honour(school, Source.CRAFT, count * sum(cost.values()))
    return f"{rolls}: {_yield(world, annals, school, at, recipe.product, count)}."


def _build(world: World, annals: Annals, member: Member, item: str, shift: _Shift) -> str:
    school, at = world.school_of(member), member.sheet.at
    camp, project = school.estate.camps[at], PROJECTS[item]
    trial, room = camp.model_copy(deep=True), 0
    while not trial.obstacle(project):
        trial.build(project)
        room += 1
    count, rolls = shift.labour(member.sheet, "building", min(room, _affordable(school, at, dict(project.cost))))
    _spend(annals, school, at, dict(project.cost), count)
    annals.honour(school, Source.CRAFT, count * sum(project.cost.values()))
    for _ in range(count):
        camp.build(project)
    built = counted(count, f"{item.lower()} section") if project.what == WALL else f"a {item.lower()}"
    if count and project.what != WALL:
        annals.announce(Topic.CAMPS, f"{school.name} built {built} at {at}.")
    return f"{rolls}: {built if count else 'nothing'}."


_TRADES: dict[Job, Callable[[World, Annals, Member, str, _Shift], str]] = {
    Job.GATHER: _gather,
    Job.CRAFT: _craft,
    Job.BUILD: _build,
}


def precedence(world: World, school: Ludus, contest: str) -> tuple[int, int]:
    """Order schools that want the same thing: the lower-ranked first, and then by a draw."""
    return school.estate.winnings, Dice(world.seed, contest, school.name).roll(10**9)


def _pitch_camps(world: World, annals: Annals, builders: Sequence[Member]) -> None:
    for member in sorted(builders, key=lambda each: precedence(world, world.school_of(each), "camp")):
        school, at = world.school_of(member), member.sheet.at
        if not pitching_problem(world, school, at):
            school.estate.camps[at] = Camp()
            annals.announce(Topic.CAMPS, f"{school.name} pitched camp at {at}.")
            annals.report(school, f"{member.name} pitched your camp at {at}.")


def _is_done(world: World, member: Member, task: Task) -> bool:
    """Say whether the order was only to pitch a camp that now stands."""
    pitching = task.job is Job.BUILD and PROJECTS[task.item].what == CAMP
    return pitching and member.sheet.at in world.school_of(member).estate.camps


def _work(world: World, annals: Annals, member: Member) -> None:
    """Spend five actions on a task, and those that it leaves on the second."""
    shift = _Shift(Dice(world.seed, "work", member.name))
    for task in (member.task, second(member.task)):
        if shift.left and (trade := _TRADES.get(task.job)) and not _is_done(world, member, task):
            if not (reason := problem(world, member, task)):
                result = trade(world, annals, member, task.item, shift)
            elif task is member.task and not task.then:
                result = f"had no work. {reason}"
            else:
                result = f"could not {task.job} {world.wares.label(task.item).lower()}. {reason}"
            annals.report(world.school_of(member), f"{member.name} {result}")


def _drill(world: World, annals: Annals, workers: Sequence[Member]) -> None:
    """Give each pupil, the best first, the best teacher in camp who is still free and has more of the attribute."""
    teachers = [each for each in workers if each.task.job is Job.TEACH]
    pupils = [each for each in workers if each.task.job is Job.LEARN]
    for pupil in sorted(pupils, key=lambda each: -getattr(each.sheet, each.task.item)):
        school, stat = world.school_of(pupil), pupil.task.item
        has = getattr(pupil.sheet, stat)
        able = [
            each
            for each in teachers
            if (each.school, each.sheet.at, each.task.item) == (pupil.school, pupil.sheet.at, stat)
            and getattr(each.sheet, stat) > has
        ]
        if reason := problem(world, pupil, pupil.task) or ("" if able else f"No teacher had more {stat.title()}."):
            annals.report(school, f"{pupil.name} could not train. {reason}")
            continue
        teacher = max(able, key=lambda each: getattr(each.sheet, stat))
        teachers.remove(teacher)
        gain, rolls = labour(teacher.sheet, "teaching", Dice(world.seed, "work", teacher.name), most=1)
        setattr(pupil.sheet, stat, has + gain)
        result = f"has {stat.title()} {has + gain}" if gain else "learnt nothing"
        annals.report(school, f"{teacher.name} {rolls} at the {DRILLS[stat]}: {pupil.name} {result}.")
    for teacher in teachers:
        annals.report(world.school_of(teacher), f"{teacher.name} had nobody to teach.")


def settle(world: World, annals: Annals) -> None:
    """Do the week's work, and then its training."""
    fought = {key for fight in world.fought if fight.showings for key in fight.showings}
    workers = [each for each in world.roll_call() if each.active and each.key not in fought]
    _pitch_camps(world, annals, [each for each in workers if each.task.job is Job.BUILD])
    for member in workers:
        _work(world, annals, member)
    _drill(world, annals, workers)
    for school in world.schools.values():
        if called := [each.name for each in world.roster(school) if each.key in fought and each.task.job in _TRADES]:
            annals.report(school, f"{listed(called)} had to fight, and did no work.")
