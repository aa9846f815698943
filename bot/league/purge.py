"""Erasing the leagues of a guild that removed the bot and has not added it back."""

import logging
from collections.abc import Set
from datetime import datetime, timedelta

from bot.league.core.feature import Feature, Timer
from bot.league.core.session import Session
from bot.league.core.timers import clock_in_doubt
from bot.league.core.usecase import chore
from bot.store import departures, leagues, privacy
from bot.store.rows import Db

log = logging.getLogger(__name__)

GRACE = timedelta(days=30)
TIME_TO_CONNECT = timedelta(hours=1)


@chore
def starting(s: Session) -> None:
    """Purge nobody before the roll call, since a guild may have added the bot back while it was down."""
    departures.delay(s.db, s.now + TIME_TO_CONNECT)


@chore
def removed(s: Session, guild_id: int) -> None:
    """Start a guild's wait."""
    if leagues.in_guild(s.db, guild_id):
        departures.add(s.db, guild_id, s.now + GRACE)


@chore
def added(s: Session, guild_id: int) -> None:
    """Keep the leagues of a guild that has the bot again."""
    departures.remove(s.db, guild_id)


@chore
def roll_call(s: Session, present: Set[int]) -> None:
    """Catch up on what happened while the bot was down, given every guild that it is in, available or not."""
    for guild_id in departures.listed(s.db) & present:
        departures.remove(s.db, guild_id)
    for guild_id in departures.guilds_with_leagues(s.db) - present:
        departures.add(s.db, guild_id, s.now + GRACE)


@chore
def _purge(s: Session, guild_id: int) -> None:
    if guild_id in _due(s.db, s.now, -1):
        for row in leagues.in_guild(s.db, guild_id):
            members = privacy.users_in(s.db, row.id)
            leagues.erase(s.db, row.id)
            privacy.forget_strangers(s.db, members)
        departures.remove(s.db, guild_id)
        log.info("Erased the leagues of a server that removed the bot %d days ago or more", GRACE.days)


def _due(db: Db, now: datetime, limit: int) -> list[int]:
    return [] if clock_in_doubt(db, now) else departures.due(db, now, limit)


FEATURE = Feature(timers=[Timer("departures", _due, _purge)])
