"""The orders that a unit can be given, as forms that offer only what is legal."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine import forms
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Field, Page, Pick, PickField, TextField, picked
from bot.engine.names import counted, find, listed
from bot.games.schools.campaign.camps import GATE, PROJECTS, Camp
from bot.games.schools.campaign.goods import BOWYER, BURNER, DRILLS, GATHERED, MATERIALS, SMITHY
from bot.games.schools.campaign.orders import ON_HORSEBACK, problem
from bot.games.schools.campaign.world import Ludus, Member, World
from bot.games.schools.careers import injuries
from bot.games.schools.land import TOWN, Terrain, around, distance
from bot.games.schools.tasks import CAPTURE, RAZE, REST, Job, Task

MOST_PICKS = 25
WORKSHOPS = {"Forge": SMITHY, "Carve": BOWYER, "Burn fuel": BURNER}
ACTIVITIES = ("Arena", "Move", "Carry", "Gather", "Build", *WORKSHOPS, "Train", "Raid", "Rest")
_NOTHING, _AS_ORDERED = Pick("nothing", "Nothing"), "same"
_LOADS = (_NOTHING, Pick("materials", "All materials"), Pick("everything", "Everything"))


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
        "Build": (
            Job.BUILD,
            {name: world.wares.inventory(each.cost) or "Free, and certain" for name, each in PROJECTS.items()},
        ),
        "Train": (Job.LEARN, {stat: f"At the {drill}" for stat, drill in DRILLS.items()}),
    }.get(activity) or (
        Job.CRAFT,
        {n: world.wares.inventory(r.cost) for n, r in world.wares.made_at(WORKSHOPS[activity]).items()},
    )
    labels = {item: world.wares.label(item) if job is Job.CRAFT else item[0].upper() + item[1:] for item in notes}
    return [(Pick(item, labels[item], note), Task(job=job, item=item)) for item, note in notes.items()]


def _member_pick(member: Member) -> Pick:
    facts = [f"Strength {member.sheet.strength}", f"Dexterity {member.sheet.dexterity}", *injuries(member.sheet)]
    return Pick(str(member.key), member.name, ", ".join(facts))


def _aim(task: Task) -> tuple[Job, str, str]:
    return task.job, task.item, task.to


def _shortlist(picks: Sequence[Pick], chosen: str) -> tuple[Pick, ...]:
    """Cut a list to what Discord shows, keeping the entry that is chosen."""
    late = [pick for pick in picks[MOST_PICKS:] if pick.value == chosen]
    return (*picks[: MOST_PICKS - len(late)], *late)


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
        parties, stock = self._parties(), self.world.wares.inventory(self.school.estate.at(self.at))
        if not parties or not stock:
            raise Refusal("That takes goods here, and somebody who is marching.")
        picks = tuple(
            Pick(to, f"To {self.world.place(to)}", listed(m.name for m in party)) for to, party in parties.items()
        )
        to = next((to for to, party in parties.items() if self._ordered_load(party)), picks[0].value)
        usual = self._ordered_load(parties[to]) or stock
        load = TextField("load", "What they take", 1000, usual, note=f"Here: {stock}", required=False)
        return Page("Carry", (PickField("party", "Who", picks, to), load))

    def _ordered_load(self, party: Sequence[Member]) -> str:
        """Write out as much of a party's load as is still here."""
        return self.world.wares.inventory(
            sum((Counter(each.task.load) for each in party), Counter()) & self.school.estate.at(self.at)
        )

    def _lesson(self, able: Sequence[Member], stats: Sequence[str]) -> tuple[Member, str, Member]:
        """Return a pupil, an attribute and a teacher: those who are at it, or else the weakest with the best."""
        lessons = [
            (pupil, stat, teacher)
            for pupil in able
            for stat in stats
            for teacher in self.members
            if getattr(teacher.sheet, stat) > getattr(pupil.sheet, stat)
        ]
        if not lessons:
            raise Refusal("Training in camp takes a teacher and a pupil, who has less of the attribute.")

        def fitness(lesson: tuple[Member, str, Member]) -> tuple[bool, bool, int, int]:
            pupil, stat, teacher = lesson
            learning, teaching = Task(job=Job.LEARN, item=stat), Task(job=Job.TEACH, item=stat)
            return pupil.task == learning, teacher.task == teaching, -pupil.points, getattr(teacher.sheet, stat)

        return max(lessons, key=fitness)

    def page(self, activity: str) -> Page:
        """Ask who does what, opening on the orders that stand, or refuse with the reason why nobody can."""
        if activity == "Carry":
            return self._carry_page()
        able, offered = self._offer(activity)
        who, most, picks = tuple(map(_member_pick, able)), len(able), [pick for pick, _ in offered]
        if activity == "Train":
            pupil, stat, teacher = self._lesson(able, [pick.value for pick in picks])
            teachers, note = tuple(map(_member_pick, self.members)), "Needs more of the attribute than the pupil"
            fields: list[Field] = [
                PickField("who", "Who", who, str(pupil.key)),
                PickField("what", "What", tuple(picks), stat),
                PickField("teacher", "Teacher", teachers, str(teacher.key), note),
            ]
            return Page(activity, tuple(fields))
        doing = [(m, pick) for m in able for pick, task in offered if _aim(m.task) == _aim(task)]
        first, what = doing[0] if doing else (None, picks[0])
        party = [m for m, pick in doing if first and pick == what and m.task.then == first.task.then]
        usual, note = party or [each for each in able if not each.order] or able, "Anyone left out keeps their order"
        if activity == "Arena":
            most, note = min(most, self.world.settings.arena_entries), "Anyone left out is not entered"
            usual = party[:most] or [max(able, key=lambda each: each.points)]
        fields = [PickField("who", "Who", who, ",".join(str(m.key) for m in usual), note, most=most)]
        if activity not in ("Arena", "Rest"):
            label = "Where to" if activity == "Move" else "What"
            fields.append(PickField("what", label, _shortlist(picks, what.value), what.value))
        return Page(activity, (*fields, *self._extras(activity, len(offered), party)))

    def _second_tasks(self, activity: str) -> list[Pick]:
        """List what spare actions can go to: more of the same kind first. The first task may clear the way to it."""
        camp, stock = self.school.estate.camps.get(self.at, Camp()), self.school.estate.at(self.at)

        def possible(task: Task) -> bool:
            if task.job is Job.CRAFT:
                return not problem(self.world, self.members[0], task)
            project = PROJECTS[task.item]
            wanted = not camp.gate if project.what == GATE else not camp.obstacle(project)
            return wanted and not Counter(project.cost) - stock

        kinds = dict.fromkeys((activity, "Build", *WORKSHOPS))
        candidates = (each for kind in kinds for each in _candidates(self.world, self.school, self.at, kind))
        return [pick for pick, task in candidates if possible(task)]

    def _extras(self, activity: str, choices: int, party: Sequence[Member]) -> list[Field]:
        label, limit = ("Or type a hex", 3) if activity == "Move" else ("Or type its name", 60)
        extras: list[Field] = [TextField("hex", label, limit, required=False)] if choices > MOST_PICKS else []
        if activity == "Move" and (stock := self.world.wares.inventory(self.school.estate.at(self.at))):
            usual = "nothing" if party or self.at in (TOWN, *self.school.estate.camps) else "everything"
            kept = [Pick(_AS_ORDERED, "As ordered", load)] if (load := self._ordered_load(party)) else []
            extras.append(
                PickField("load", "Take along", (*kept, *_LOADS), _AS_ORDERED if kept else usual, f"Here: {stock}")
            )
        if activity in ("Build", *WORKSHOPS) and (picks := self._second_tasks(activity)):
            then = next((pick.value for pick in picks if party and pick.value == party[0].task.then), _NOTHING.value)
            note = "When the first is finished, or its materials run out"
            extras.append(PickField("then", "With spare actions", _shortlist((_NOTHING, *picks), then), then, note))
        return extras

    def obstacle(self, activity: str) -> str:
        """Say why a kind of order cannot be given here, or nothing."""
        try:
            if activity in ("Carry", "Train"):
                self.page(activity)
            else:  # the rest of its page cannot refuse
                self._offer(activity)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def _load(self, party: Sequence[Member], load: Counter[str]) -> None:
        """Put a party's load on its first member's order."""
        if missing := load - self.school.estate.at(self.at):
            raise Refusal(f"You are short of {self.world.wares.inventory(missing)} on this hex.")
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
            self._load(
                self._parties()[answers["party"]],
                self.world.wares.read(answers["load"], +self.school.estate.at(self.at)),
            )
            return
        offered = self._offer(activity)[1]
        tasks = {pick.value: task for pick, task in offered}
        if not answers.get("hex"):
            task = tasks[answers.get("what", activity)]
        elif activity == "Move":
            task = find(answers["hex"], tasks, "hex within reach")
        else:
            task = find(answers["hex"], {pick.label: task for pick, task in offered}, "thing that can be made here")
        chosen = [self.world.members[int(key)] for key in picked(answers["who"])]
        load, then = answers.get("load", _AS_ORDERED), answers.get("then", _NOTHING.value)
        task = task.model_copy(update={"then": "" if then in (_NOTHING.value, task.item) else then})
        loads = {
            member.key: member.task.load for member in chosen if load == _AS_ORDERED and task.to not in ("", self.at)
        }
        for member in self.members:
            if member in chosen or (task.job is Job.ARENA and member.task.job is Job.ARENA):
                member.order = REST
        for member in chosen:
            self._assign(member, task.model_copy(update={"load": loads.get(member.key, {})}))
        if activity == "Train":
            teacher = self.world.members[int(answers["teacher"])]
            if getattr(teacher.sheet, task.item) <= getattr(chosen[0].sheet, task.item):
                raise Refusal(f"A teacher needs more {task.item.title()} than {chosen[0].name}.")
            self._assign(teacher, Task(job=Job.TEACH, item=task.item))
        if load not in (_NOTHING.value, _AS_ORDERED):
            stock = +self.school.estate.at(self.at)
            wanted = {item: count for item, count in stock.items() if load == "everything" or item in MATERIALS}
            self._load(self._parties()[task.to], Counter(wanted))
