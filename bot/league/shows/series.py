"""Shows that repeat. Only the next one exists, and it plans its successor as it goes on air."""

import re
from calendar import monthrange
from collections.abc import Container
from datetime import UTC, datetime, timedelta
from itertools import count

from bot.engine.names import NAME_LIMIT, find, fold
from bot.league.core.session import Action, Session
from bot.store import shows
from bot.store.shows import Repeat, Show

NEVER = "never"

_NUMBERED = re.compile(r"(.*\D)([0-9]{1,3}|1[0-8][0-9]{2})")  # a larger number is a year


def read_repeat(typed: str) -> Repeat | None:
    """Read how often a show comes round, which may be never."""
    known: dict[str, Repeat | None] = {each.value: each for each in Repeat}
    return find(typed or NEVER, known | {NEVER: None}, "way to repeat")


def _nth(first: datetime, repeat: Repeat | None, number: int) -> datetime:
    """Count on by the wall clock, so that 8pm stays 8pm in summer. A short month has its show on its last day."""
    if repeat is not Repeat.MONTHLY:
        return first + timedelta(weeks=number)
    year, month = divmod(first.year * 12 + first.month - 1 + number, 12)
    return first.replace(year=year, month=month + 1, day=min(first.day, monthrange(year, month + 1)[1]))


def next_time(s: Session, show: Show) -> datetime:
    """Return the first of a series' times that is still to come and later than this show's."""
    first, after = (show.anchor_at or s.now).astimezone(s.league.zone), max(s.now, show.due_at or s.now)
    return next(at for number in count(1) if (at := _nth(first, show.repeat, number).astimezone(UTC)) > after)


def next_name(name: str, taken: Container[str]) -> str:
    """Name the show that follows one, passing over folded names that are taken: Havoc, Havoc 2, Havoc 3."""
    numbered = _NUMBERED.fullmatch(name)
    stem, last = (numbered[1], int(numbered[2])) if numbered else (f"{name} ", 1)
    stem = stem if len(stem) <= NAME_LIMIT - 4 else f"{stem[: NAME_LIMIT - 5].rstrip()} "
    return next(each for number in count(last + 1) if fold(each := f"{stem}{number}") not in taken)


def taken_names(s: Session) -> set[str]:
    """Return the folded names of the shows that are planned or on air."""
    return {fold(each.name) for each in shows.unfinished(s.db, s.league.id)}


def plan_next(act: Action, show: Show) -> None:
    """Plan the successor of a repeating show, with an empty card."""
    due_at = next_time(act, show)
    act.db.add(
        Show(
            league_id=show.league_id,
            name=next_name(show.name, taken_names(act)),
            stage=show.stage,
            repeat=show.repeat,
            anchor_at=show.anchor_at,
            books_itself=show.books_itself,
            due_at=due_at,
        )
    )


def skip(act: Action, show: Show) -> None:
    """Move a repeating show on to its next date. A card that has been posted follows, and nothing else is said."""
    show.due_at, show.drawn = next_time(act, show), False
    act.db.save(show)
