"""Campaigns on a real database."""

from collections import Counter

from bot.games.schools.campaign.week import resolve
from bot.games.schools.land import TOWN, Terrain, around
from bot.games.schools.tasks import Job, Task
from bot.league.campaign import founding, planning, steering
from bot.league.campaign.realm import Realm
from bot.league.core.usecase import action
from bot.league.fighters import finding
from bot.league.fights import departures
from bot.league.players import creation
from bot.store.fighters import Status


class Inline:
    """A worker with no process to start."""

    async def run(self, job, *args):
        return job(*args)

    def close(self):
        pass


async def begin(hall, **settings):
    """Open week 1 for red's Oak, with Brakka, and blue's Elm, with Solène."""
    hall.office.worker = Inline()
    await hall.found("schools", **{"house_schools": 0, "fight_orders": "standing", "pacing": 0} | settings)
    for who, school, name in ((hall.red, "Oak", "Brakka"), (hall.blue, "Elm", "Solène")):
        await founding.found(who, school, "red")
        await hall.enter(who, name)
    await steering.start(hall.gm)


async def realm(hall):
    return await hall.read(Realm)


async def week(hall):
    return (await realm(hall)).week


async def school(hall, name):
    return (await realm(hall)).named(name)


async def order(hall, who, activity, at=TOWN, **answers):
    return await planning.give(who, (await week(hall)).id, at, activity, answers)


async def ready(hall, *players):
    for who in players:
        await planning.set_ready(who, (await week(hall)).id, TOWN, ready=True)
    await hall.wait()


async def play(hall):
    await steering.resolve_now(hall.gm)
    await hall.wait()


@action
def arrange(act, change):
    """Change the world behind the rules' back."""
    found = Realm(act)
    change(found)
    for each in found.world.schools.values():
        found.keep(act, each, found.world.roster(each))
    for member in found.world.roll_call():
        if member.order:
            found.write_order(act, member)
    act.log("Arranged a test.")


async def house_campaign(hall, schools, weeks):
    """Let the house play, and count what its chronicles and reports tell of."""
    await hall.found("schools", house_schools=schools)
    await steering.start(hall.gm)
    for _ in range(weeks):
        await play(hall)
    news = "".join(await hall.read(lambda s: s.db.column("SELECT news FROM chronicles")))
    reports = await hall.read(lambda s: s.db.column("SELECT lines FROM reports"))
    crafts = [line for text in reports for line in text.splitlines() if "(bowmaking" in line or "(smithing" in line]
    return Counter(
        camps=news.count("pitched camp"),
        buildings=news.count(" built "),
        crafts=sum(not line.endswith("nothing.") for line in crafts),
        sales=news.count(" bought "),
        raids=sum(map(news.count, (" captured ", " razed ", " held against "))),
        fights=await hall.value("SELECT count(*) FROM fixtures"),
        deaths=await hall.value("SELECT count(*) FROM fighters WHERE status = 'dead'"),
    )


@action
def _enlist(act, size):
    found = Realm(act)
    row, builder = found.row(found.mine()), act.league.game.builder
    for number in range(size):
        sheet = creation.built(act.league, builder.templates[number % len(builder.templates)].answers).sheet
        creation.enrol(act, f"{row.name} {number:02}", sheet, 0, owner_id=act.user_id, school_id=row.id)
    act.log("Enlisted a crowd.")


async def crowd(hall, schools, size, theme):
    """Fill a week: each school enters two in the arena and has the rest cut wood, and two of them clash there."""
    await hall.found("schools", house_schools=0, fight_orders="standing")
    for number in range(schools):
        await founding.found(hall.player(10 + number), f"School {number}", "red")
        await _enlist(hall.player(10 + number), size)
    await steering.start(hall.gm)
    await steering.set_theme(hall.gm, theme, None)

    def plan(found):
        woods = next(at for at in around(TOWN, 2) if found.world.land[at] is Terrain.WOODS)
        for each in found.world.schools.values():
            for number, member in enumerate(found.world.roster(each)):
                member.sheet.at = TOWN if number < 2 else woods
                member.order = Task(job=Job.ARENA, to=TOWN) if number < 2 else Task(job=Job.GATHER, item="Wood")
        one, other, *_ = found.world.schools.values()
        found.set_stance(found.s, one, other, hostile=True)
        found.set_stance(found.s, other, one, hostile=True)

    await arrange(hall.gm, plan)
    await hall.office.worker.run(resolve, (await realm(hall)).world)  # so that its start is not timed


@action
def bury(act, name):
    departures.depart(act, finding.fighter(act, name), Status.DEAD)
    act.log("Arranged a death.")
