"""The log: one row for every command, click or timer that changed something."""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum

from bot.store.rows import Db, Row, slots
from bot.store.sentences import Worded


class Weight(StrEnum):
    """What sort of action it was, which decides where it is shown."""

    PLAY = "play"
    RESULT = "result"
    RULING = "ruling"
    TIMER = "timer"
    UPKEEP = "upkeep"  # hidden unless asked for
    SEALED = "sealed"  # never listed
    FINAL = "final"  # cannot be undone


class Entry(Worded, Row):
    """One action."""

    table = "actions"
    league_id: int | None = None
    key: str | None
    weight: Weight = Weight.PLAY
    user_id: int | None
    user_name: str
    summary: str = ""
    summary_mentions: str | None = ""
    reason: str = ""
    at: datetime
    undone_by: int | None = None
    fighter_ids: str = ""  # of those whom it was about, with spaces between
    decisive: bool = False  # it gave a result, whatever its weight


def seen(db: Db, key: str) -> bool:
    """Say whether an interaction has been applied already."""
    return bool(db.value("SELECT 1 FROM actions WHERE key = ?", key))


def id_of(db: Db, key: str) -> int | None:
    """Return the action that an interaction made."""
    found: int | None = db.value("SELECT id FROM actions WHERE key = ?", key)
    return found


def page(
    db: Db, league_id: int, weights: Collection[Weight], *, user_id: int | None, text: str, skip: int, limit: int
) -> list[Entry]:
    """Return a league's actions, newest first. `text` must occur in the summary, the reason or a fighter's name."""
    return db.all(
        Entry,
        f"""SELECT * FROM actions WHERE league_id = ? AND (weight IN ({slots(weights)}) OR (? AND decisive))
            AND (? IS NULL OR user_id = ?) AND (instr(folded(summary || ' ' || reason), ?) OR EXISTS (
                SELECT 1 FROM json_each('[' || replace(fighter_ids, ' ', ',') || ']') AS about
                CROSS JOIN fighters ON fighters.id = about.value WHERE instr(fighters.key, ?)))
            ORDER BY id DESC LIMIT ? OFFSET ?""",
        *(league_id, *weights, Weight.RESULT in weights, user_id, user_id, text, text, limit, skip),
    )


def last_sealer(db: Db, league_id: int, fighter_id: int) -> int | None:
    """Return who took the latest action about a fighter that is still sealed."""
    found: int | None = db.value(
        """SELECT user_id FROM actions WHERE league_id = ? AND weight = 'sealed' AND undone_by IS NULL
           AND instr(' ' || fighter_ids || ' ', ?) ORDER BY id DESC LIMIT 1""",
        *(league_id, f" {fighter_id} "),
    )
    return found


def unseal(db: Db, fighter_id: int) -> None:
    """List the sealed actions about a fighter from now on."""
    db.run(
        """UPDATE actions SET weight = 'play' WHERE weight = 'sealed' AND undone_by IS NULL AND id IN (
               SELECT action_id FROM journal WHERE tbl = 'fighters' AND row_id = ?1
               UNION SELECT action_id FROM ledger WHERE holder = 'fighters' AND holder_id = ?1)""",
        fighter_id,
    )


def latest_undoable(db: Db, league_id: int, weights: Collection[Weight]) -> Entry | None:
    """Return the newest action of these weights that is still in the journal."""
    return db.one(
        Entry,
        f"""SELECT * FROM actions WHERE league_id = ? AND weight IN ({slots(weights)})
            AND EXISTS (SELECT 1 FROM journal WHERE action_id = actions.id) ORDER BY id DESC LIMIT 1""",
        *(league_id, *weights),
    )


def played_since_redating(
    db: Db, league_id: int, action_ids: Collection[int], day_began: datetime | None = None
) -> list[int]:
    """Return the journalled actions, settings apart, since the first of these whose undoing would change the date.

    That is one that moved the calendar, or that ended a pause which dates from before `day_began`.
    """
    redated = """SELECT action_id FROM journal JOIN overwritten USING (action_id, line)
                 WHERE action_id = ? AND tbl = 'leagues' AND (col = 'day_offset' OR col = 'paused_at' AND old < ?)"""
    first = next((each for each in sorted(action_ids) if db.value(redated, each, day_began)), None)
    return db.column(
        """SELECT id FROM actions WHERE league_id = ? AND id > ?
           AND EXISTS (SELECT 1 FROM journal WHERE action_id = actions.id AND tbl != 'settings')""",
        *(league_id, first),
    )
