"""The released path of `bot.games.schools.tasks`."""

from bot.games.schools.tasks import (
    ACTIONS,
    CAPTURE,
    MOST_POINTS,
    RAZE,
    REST,
    STATS,
    SUCCESSES_A_LEVEL,
    TOP_LEVEL,
    WORK,
    Job,
    Task,
    level,
)

__all__ = [
    "ACTIONS",
    "CAPTURE",
    "MOST_POINTS",
    "RAZE",
    "REST",
    "STATS",
    "SUCCESSES_A_LEVEL",
    "TOP_LEVEL",
    "WORK",
    "Job",
    "Task",
    "level",
]
