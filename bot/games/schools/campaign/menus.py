"""The orders that a unit can be given, as forms that offer only what is legal."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine import forms
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Field, Page, Pick, PickField, TextField, picked
from bot.engine.names import counted, find, listed
from bot.games.schools.campaign import goods
from bot.games.schools.campaign.camps import PROJECTS
from bot.games.schools.campaign.goods import BOWYER, BURNER, DRILLS, GATHERED, MATERIALS, RECIPES, SMITHY, inventory
from bot.games.schools.campaign.orders import ON_HORSEBACK, problem
from bot.games.schools.campaign.world import Ludus, Member, World
from bot.games.schools.land import TOWN, Terrain, around, distance
from bot.games.schools.tasks import CAPTURE, RAZE, REST, Job, Task

MOST_PICKS = 25
WORKSHOPS = {"Forge": SMITHY, "Carve": BOWYER, "Burn fuel": BURNER}
ACTIVITIES = ("Arena", "Move", "Carry", "Gather", "Build", *WORKSHOPS, "Train", "Raid", "Rest")
_LOADS = (Pick("nothing", "Nothing"), Pick("materials", "All materials"), Pick("everything", "Everything"))


def _candidates(world: World, school: Ludus, at: str, activity: str) -> list[tuple[Pick, Task]]:
    """List the tasks behind a button, legal or not."""
    if activity == "Move":
        goals = sorted(
            around(at, ON_HORSEBACK), key=lambda to: world.land[to] is Terrain.OPEN and to not in school.estate.camps
        )
        notes = {to: counted(distance(at, to), "hex", "hexes") for to in goals}
        return [
            (Pick(to, f"{to}: {world.place(to).removesuffix(f' at {to}')}", notes[to]), Task(job=Job.MOVE, to=to))
            for to in goals
        ]
    if activity == "Raid":
        to = school.estate.raid.at if school.estate.raid else ""
        aims = (Pick(CAPTURE, "Capture it", "It becomes yours"), Pick(RAZE, "Raze it", "Even its stone comes down"))
        return [(aim, Task(job=Job.RAID, to=to or at, item=aim.value)) for aim in aims]
    if activity in ("Arena", "Rest"):
        return [(Pick(activity, activity), Task(job=Job.ARENA, to=TOWN) if activity == "Arena" else REST)]
    job, notes = {
        "Gather": (Job.GATHER, {item: skill.capitalize() for item, (_, skill) in GATHERED.items()}),
        "Build": (Job.BUILD, {name: inventory(each.cost) or "Free, and certain" for name, each in PROJECTS.items()}),
        "Train": (Job.LEARN, {stat: f"At the {drill}" for stat, drill in DRILLS.items()}),
    }.get(activity) or (
        Job.CRAFT,
        {n: inventory(r.cost) for n, r in RECIPES.items() if r.workshop == WORKSHOPS[activity]},
    )
    return [(Pick(item, item[0].upper() + item[1:], note), Task(job=job, item=item)) for item, note in notes.items()]


def _member_pick(member: Member) -> Pick:
    return Pick(str(member.key), member.name, f"Strength {member.sheet.strength}, Dexterity {member.sheet.dexterity}")


@dataclass(frozen=True, slots=True)
class Unit:
    """A school's gladiators on one hex."""

    world: World
    school: Ludus
    at: str

    @property
    def members(self) -> list[Member]:
        """Who is here."""
        return self.world.roster(self.school, self.at)

    def _offer(self, activity: str) -> tuple[list[Member], list[tuple[Pick, Task]]]:
        """Return who can do something of this kind and what can be done, or refuse with the reason."""
        candidates = _candidates(self.world, self.school, self.at, activity)
        reasons = {(m.key, pick.value): problem(self.world, m, task) for m in self.members for pick, task in candidates}
        legal = [key for key, reason in reasons.items() if not reason]
        if not legal:
            raise Refusal(
                next(iter(reasons.values()), "None of your gladiators is there any more. Open /orders again.")
            )
        able, possible = {key for key, _ in legal}, {value for _, value in legal}
        return [m for m in self.members if m.key in able], [each for each in candidates if each[0].value in possible]

    def _parties(self) -> dict[str, list[Member]]:
        parties: dict[str, list[Member]] = {}
        for member in self.members:
            if member.task.to not in ("", self.at):
                parties.setdefault(member.task.to, []).append(member)
        return parties

    def _carry_page(self) -> Page:
        parties, stock = self._parties(), inventory(self.school.estate.at(self.at))
        if not parties or not stock:
            raise Refusal("That takes goods here, and somebody who is marching.")
        picks = tuple(
            Pick(to, f"To {self.world.place(to)}", listed(m.name for m in party)) for to, party in parties.items()
        )
        load = TextField("load", "What they take; cut this list down", 1000, stock, required=False)
        return Page("Carry", (PickField("party", "Who", picks, picks[0].value), load))

    def page(self, activity: str) -> Page:
        """Ask who does what, or refuse with the reason why nobody can."""
        if activity == "Carry":
            return self._carry_page()
        able, offered = self._offer(activity)
        who, most = tuple(map(_member_pick, able)), len(able)
        usual = able
        if activity == "Train":
            if len(self.members) < 2:
                raise Refusal("Training in camp takes a teacher and a pupil.")
            usual, most = [min(able, key=lambda each: each.points)], 1
        elif activity == "Arena":
            usual, most = [max(able, key=lambda each: each.points)], min(most, self.world.settings.arena_entries)
        elif activity != "Rest":
            usual = [each for each in able if not each.order] or able
        fields: list[Field] = [PickField("who", "Who", who, ",".join(str(m.key) for m in usual), most=most)]
        if activity not in ("Arena", "Rest"):
            picks = tuple(pick for pick, _ in offered[:MOST_PICKS])
            fields.append(PickField("what", "Where to" if activity == "Move" else "What", picks, picks[0].value))
        return Page(activity, (*fields, *self._extras(activity, len(offered))))

    def _extras(self, activity: str, choices: int) -> list[Field]:
        if activity == "Train":
            best = str(max(self.members, key=lambda each: each.points).key)
            note = "Needs more of the attribute than the pupil"
            return [PickField("teacher", "Teacher", tuple(map(_member_pick, self.members)), best, note)]
        extras: list[Field] = [TextField("hex", "Or type a hex", 3, required=False)] * (choices > MOST_PICKS)
        if activity == "Move" and (stock := inventory(self.school.estate.at(self.at))):
            usual = "nothing" if self.at in (TOWN, *self.school.estate.camps) else "everything"
            extras.append(PickField("load", "Take along", _LOADS, usual, f"Here: {stock}"))
        return extras

    def obstacle(self, activity: str) -> str:
        """Say why a kind of order cannot be given here, or nothing."""
        try:
            self.page(activity)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _load(self, party: Sequence[Member], load: Counter[str]) -> None:
        """Put a party's load on its first member's order."""
        if missing := load - self.school.estate.at(self.at):
            raise Refusal(f"You are short of {inventory(missing)} on this hex.")
        for member in party:
            member.order = member.task.model_copy(update={"load": dict(load) if member is party[0] else {}})

    def _assign(self, member: Member, task: Task) -> None:
        if reason := problem(self.world, member, task):
            raise Refusal(reason)
        member.order = task

    def give(self, activity: str, typed: Answers) -> None:
        """Set orders by the answers to a page."""
        answers = forms.read(self.page(activity).fields, typed)
        if activity == "Carry":
            self._load(self._parties()[answers["party"]], goods.read(answers["load"]))
            return
        tasks = {pick.value: task for pick, task in self._offer(activity)[1]}
        task = find(answers.get("hex") or answers.get("what", activity), tasks, "hex within reach")
        chosen = [self.world.members[int(key)] for key in picked(answers["who"])]
        for member in self.members:
            if member in chosen or (task.job is Job.ARENA and member.task.job is Job.ARENA):
                member.order = REST
        for member in chosen:
            self._assign(member, task)
        if activity == "Train":
            teacher = self.world.members[int(answers["teacher"])]
            if getattr(teacher.sheet, task.item) <= getattr(chosen[0].sheet, task.item):
                raise Refusal(f"A teacher needs more {task.item.title()} than {chosen[0].name}.")
            self._assign(teacher, Task(job=Job.TEACH, item=task.item))
        if (load := answers.get("load", "nothing")) != "nothing":
            stock = +self.school.estate.at(self.at)
            wanted = {item: count for item, count in stock.items() if load == "everything" or item in MATERIALS}
            self._load(self._parties()[task.to], Counter(wanted))
