"""What a gladiator does with a week."""

from enum import StrEnum

from pydantic import Field

from bot.engine.content import Content

ACTIONS = 5
SUCCESSES_A_LEVEL = 10
TOP_LEVEL = 6
MOST_POINTS = 30  # Strength and Dexterity together
STATS = ("strength", "dexterity")
CAPTURE, RAZE = "capture", "raze"


class Job(StrEnum):
    """A kind of order."""

    REST = "rest"
    MOVE = "move"
    ARENA = "arena"
    RAID = "raid"
    GATHER = "gather"
    CRAFT = "craft"
    BUILD = "build"
    TEACH = "teach"
    LEARN = "learn"


WORK = (Job.GATHER, Job.CRAFT, Job.BUILD, Job.TEACH, Job.LEARN)


class Task(Content):
    """One gladiator's order. `item` names a material, recipe, project, attribute or what becomes of a raided camp."""

    job: Job
    item: str = ""
    to: str = ""  # where they end the week, if they march
    load: dict[str, int] = Field(default_factory=dict)  # goods taken along
    then: str = ""  # a project or recipe, for the actions that the first leaves over


REST = Task(job=Job.REST)


def level(successes: int) -> int:
    """Return the level of a skill: 1, and one more for every ten successes, up to 6."""
    return min(1 + successes // SUCCESSES_A_LEVEL, TOP_LEVEL)
