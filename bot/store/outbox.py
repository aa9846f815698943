"""Posts that wait to be sent, and where sent ones went."""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum

from bot.store.rows import Db, Row, slots

NO_THREAD = 0


class Place(StrEnum):
    """Where a notice is addressed. Each falls back to the league's channel, but for a DM."""

    CHANNEL = "channel"
    RESULTS = "results"
    ROLEPLAY = "roleplay"
    THREAD = "thread"
    DM = "dm"


class Letter(Row):
    """A notice in the outbox. Letters of one lane go out in order; `problem` is set while one is stuck."""

    table = "outbox"
    league_id: int
    action_id: int | None
    lane: str
    place: Place
    match_id: int | None = None
    user_id: int | None = None
    channel_id: int | None = None  # in place of the league's
    kind: str
    body: str
    body_mentions: str | None = "{}"  # by the path of each sentence in the body
    due_at: datetime
    attempts: int = 0
    problem: str = ""
    untold_until: datetime | None = None  # it tells a result, which is hidden until it is sent or this has passed


class Placement(Row):
    """A message that may be edited later or, with no message, a match's thread. `NO_THREAD` marks a match without."""

    table = "placements"
    league_id: int
    key: str
    channel_id: int
    message_id: int | None = None


def lanes_due(db: Db, now: datetime, besides: Collection[int], limit: int) -> dict[str, int]:
    """Return the lanes whose first letter may be sent, with their leagues, leaving out some leagues.

    Fights, which people are watching, come before other news.
    """
    fights, news = (  # each is read in the order of an index, so a backlog is neither sorted nor read to its end
        f"""SELECT * FROM (SELECT lane, league_id FROM outbox AS o
            WHERE due_at <= ? AND match_id {about} AND league_id NOT IN ({slots(besides)})
            AND id = (SELECT min(id) FROM outbox WHERE lane = o.lane) ORDER BY due_at, id LIMIT ?)"""
        for about in ("IS NOT NULL", "IS NULL")
    )
    return dict(db.run(f"{fights} UNION ALL {news} LIMIT ?", *(now, *besides, limit) * 2, limit).fetchall())


def first(db: Db, lane: str) -> Letter | None:
    """Return the letter at the head of a lane."""
    return db.one(Letter, "SELECT * FROM outbox WHERE lane = ? ORDER BY id LIMIT 1", lane)


def last_due(db: Db, lane: str) -> int:
    """Return when the last letter of a lane is to be sent, in seconds, unless it is only waiting to be retried."""
    return int(
        db.value("SELECT due_at * (attempts = 0) FROM outbox WHERE lane = ? ORDER BY id DESC LIMIT 1", lane) or 0
    )


def blocked(db: Db, lane: str) -> bool:
    """Say whether a lane waits for someone to mend something."""
    return bool(db.value("SELECT problem FROM outbox WHERE lane = ? ORDER BY id LIMIT 1", lane))


def stuck(db: Db, league_id: int) -> list[Letter]:
    """Return the letters that Discord refused."""
    return db.all(Letter, "SELECT * FROM outbox WHERE league_id = ? AND problem != '' ORDER BY id", league_id)


def in_lane(db: Db, lane: str) -> list[Letter]:
    """Return the letters of a lane, in order."""
    return db.all(Letter, "SELECT * FROM outbox WHERE lane = ? ORDER BY id", lane)


def held_up(db: Db, league_id: int, match_id: int) -> list[Letter]:
    """Return a match's letters that are in a lane where an attempt has failed."""
    sql = """SELECT * FROM outbox AS o WHERE league_id = ? AND match_id = ?
             AND EXISTS (SELECT 1 FROM outbox WHERE lane = o.lane AND attempts > 0) ORDER BY id"""
    return db.all(Letter, sql, league_id, match_id)


def waiting_behind(db: Db, lane: str) -> int:
    """Count the letters in a lane."""
    return int(db.value("SELECT count(*) FROM outbox WHERE lane = ?", lane))


def retry(db: Db, now: datetime, guild_id: int | None) -> None:
    """Make refused letters due again, in one guild or in all."""
    db.rewrite(
        """UPDATE outbox SET due_at = ?1 WHERE problem != '' AND due_at > ?1
           AND league_id IN (SELECT id FROM leagues WHERE ?2 IS NULL OR guild_id = ?2)""",
        *(now, guild_id),
    )


def discard(db: Db, lane: str) -> None:
    """Give up on a whole lane."""
    db.rewrite("DELETE FROM outbox WHERE lane = ?", lane)


def cancel(db: Db, league_id: int, action_id: int) -> None:
    """Drop the unsent posts and the private notices of an action."""
    db.rewrite("DELETE FROM outbox WHERE league_id = ? AND action_id = ?", league_id, action_id)
    db.rewrite("DELETE FROM inbox WHERE league_id = ? AND action_id = ?", league_id, action_id)


def placement(db: Db, key: str) -> Placement | None:
    """Return where something was posted."""
    return db.one(Placement, "SELECT * FROM placements WHERE key = ?", key)


def unplace(db: Db, key: str) -> None:
    """Forget where something was posted."""
    db.rewrite("DELETE FROM placements WHERE key = ?", key)


def place(db: Db, where: Placement) -> None:
    """Record where something was posted."""
    unplace(db, where.key)
    db.add(where)


def thread_key(match_id: int) -> str:
    """Name the placement of a match's thread."""
    return f"thread:{match_id}"


def matches_in_thread(db: Db, channel_id: int) -> list[int]:
    """Return the matches that are told in a thread, newest first."""
    keys = db.column("SELECT key FROM placements WHERE channel_id = ? AND message_id IS NULL", channel_id)
    return sorted((int(key.partition(":")[2]) for key in keys), reverse=True)


def card_key(match_id: int) -> str:
    """Name the placement of a match's card, from which its thread grows."""
    return f"card:{match_id}"


def call_key(match_id: int) -> str:
    """Name the placement of a match's latest call to move."""
    return f"turn:{match_id}"


def discard_league(db: Db, league_id: int) -> None:
    """Give up on all of a league's unsent posts."""
    db.rewrite("DELETE FROM outbox WHERE league_id = ?", league_id)
