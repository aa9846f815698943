"""A small campaign of three schools, and a week of it with scripted winners."""

from bot.games.schools.campaign.orders import finalise
from bot.games.schools.campaign.week import Ending, resolve
from bot.games.schools.campaign.world import Estate, Fought, Ludus, Member, Theme, World
from bot.games.schools.events import Exit
from bot.games.schools.land import PLACES, TOWN, Terrain
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.sheet import Gladiator
from bot.games.schools.summary import Showing
from bot.games.schools.tasks import Task

WOODS, MINE, FIELD, FAR = "E4", "E6", "D4", "E2"
LAND = dict.fromkeys(PLACES, Terrain.OPEN) | {TOWN: Terrain.TOWN, WOODS: Terrain.WOODS, MINE: Terrain.MINE}
OAK, ELM, ASH = 1, 2, 3
MASTER = dict.fromkeys(("smithing", "building", "teaching", "woodcutting"), 50)


def world(theme=Theme.COMBAT):
    schools = {key: Ludus(key, name, 100, Estate()) for key, name in ((OAK, "Oak"), (ELM, "Elm"), (ASH, "Ash"))}
    return World(2, theme, 600, "seed", LAND, SchoolSettings(), schools, {})


def add(w, school, at=TOWN, job=None, item="", to="", load=None, **sheet):
    key = len(w.members) + 1
    order = Task(job=job, item=item, to=to, load=load or {}) if job else None
    w.members[key] = Member(key, f"G{key:02}", school, Gladiator(at=at, successes=dict(MASTER), **sheet), order)
    return w.members[key]


def won_by(fixture, side=0, **more):
    showings = {
        key: Showing(0, 1) if number == side else Showing(0, 0, taken=8, out=Exit.KNOCKED_OUT, out_on=number + 1)
        for number, keys in enumerate(fixture.sides)
        for key in keys
    }
    return Fought(fixture, side, showings, **more)


def ended(w, side=0):
    """Play a week in which one side wins every fight."""
    finalise(w)
    while not isinstance(result := resolve(w), Ending):
        w.fought = [*w.fought, *(won_by(fixture, side) for fixture in result)]
    return result


def stock(ending, school, at):
    return dict(ending.world.schools[school].estate.at(at))
