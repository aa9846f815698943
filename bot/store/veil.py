"""The database as it would be without the results that are still to be told, worked out from the journal."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from bot.store import shadows
from bot.store.matches import OPEN
from bot.store.outbox import Letter
from bot.store.rows import Db, slots

RowKey: TypeAlias = tuple[str, int]


@dataclass(frozen=True, slots=True)
class Veil:
    """The actions that are not to be seen yet, and the rows that they touched."""

    actions: frozenset[int]
    rows: frozenset[RowKey]


def untold(db: Db, now: datetime, league_ids: Collection[int]) -> list[Letter]:
    """Return the letters that are still to tell a result. One that a GM simply declared is no secret."""
    sql = f"""SELECT o.* FROM outbox AS o INDEXED BY outbox_untold CROSS JOIN main.actions AS a ON a.id = o.action_id
              WHERE o.league_id IN ({slots(league_ids)}) AND untold_until > ? AND (a.weight NOT IN ('ruling', 'final')
                  OR EXISTS (SELECT 1 FROM outbox WHERE lane = o.lane AND action_id = a.id AND kind = 'Story'))
              ORDER BY o.id"""
    return db.all(Letter, sql, *league_ids, now) if league_ids else []


def leagues_telling(db: Db, guild_id: int) -> list[int]:
    """Return a guild's leagues that may have something untold. This is all that a lookup pays when none has."""
    sql = """SELECT id FROM leagues WHERE guild_id = ?
             AND EXISTS (SELECT 1 FROM outbox WHERE league_id = leagues.id AND untold_until IS NOT NULL)"""
    return db.column(sql, guild_id)


def lift(db: Db, lane: str) -> None:
    """Stop hiding what a lane was to tell."""
    db.rewrite("UPDATE outbox SET untold_until = NULL WHERE lane = ?", lane)


def touched(db: Db, action_id: int) -> set[RowKey]:
    """Return the rows that an action was about."""
    return set(db.run("SELECT tbl, row_id FROM journal WHERE action_id = ?", action_id))


def over(db: Db, letters: Sequence[Letter]) -> Veil:
    """Cover the actions of these letters, what timers have queued behind them, and all that touched the same rows."""
    hidden, rows = {letter.action_id or 0 for letter in letters}, set[RowKey]()
    for lane, first in {letter.lane: letter.id for letter in reversed(letters)}.items():
        sql = """SELECT DISTINCT a.id FROM outbox AS o CROSS JOIN actions AS a ON a.id = o.action_id
                 WHERE lane = ? AND o.id > ? AND a.user_id IS NULL"""
        hidden.update(db.column(sql, lane, first))
    for league_id in {letter.league_id for letter in letters}:
        later: dict[int, set[RowKey]] = defaultdict(set)
        sql = """SELECT a.id, tbl, row_id FROM actions AS a CROSS JOIN journal ON action_id = a.id
                 WHERE league_id = ? AND a.id >= ?"""
        for action_id, table, row_id in db.run(sql, league_id, min(hidden)):
            later[action_id].add((table, row_id))
        for action_id in sorted(later):
            if action_id in hidden or not rows.isdisjoint(later[action_id]):
                hidden.add(action_id)
                rows |= later[action_id]
    return Veil(frozenset(hidden), frozenset(rows))


def fought(db: Db, veil: Veil) -> list[int]:
    """Return the fighters of the veiled results that could have hurt them, which a rumble cannot."""
    ids = [row_id for table, row_id in veil.rows if table == "matches"]
    sql = f"""SELECT fighter_id FROM matches CROSS JOIN entrants ON match_id = matches.id
              WHERE matches.id IN ({slots(ids)}) AND status = 'done' AND NOT rumble"""
    return db.column(sql, *ids)


def players_who_fought(db: Db, veil: Veil) -> dict[int, list[int]]:
    """Return those of them who are not the house's, by league."""
    ids, by_league = fought(db, veil), defaultdict(list)
    sql = f"SELECT league_id, id FROM fighters WHERE id IN ({slots(ids)}) AND +kind = 'player'"
    for league_id, fighter_id in db.run(sql, *ids):
        by_league[league_id].append(fighter_id)
    return by_league


def bound_to(db: Db, fighter_ids: Collection[int]) -> set[RowKey]:
    """Return the fighters whom the death of one of these would touch, by a match, team, title, manager or question."""
    sql = f"""WITH them AS (SELECT id, league_id, partner_id FROM fighters WHERE id IN ({slots(fighter_ids)}))
              SELECT partner_id FROM them
              UNION SELECT id FROM fighters WHERE manager_id IN (SELECT id FROM them)
              UNION SELECT other.fighter_id FROM matches
                  CROSS JOIN entrants AS own ON own.match_id = matches.id AND +own.fighter_id IN (SELECT id FROM them)
                  CROSS JOIN entrants AS other ON other.match_id = matches.id
                  WHERE matches.league_id IN (SELECT league_id FROM them) AND status IN {OPEN}
              UNION SELECT iif(holder_id = them.id, reigns.partner_id, holder_id) FROM them CROSS JOIN reigns
                  USING (league_id) WHERE ended_on IS NULL AND them.id IN (holder_id, reigns.partner_id)
              UNION SELECT iif(fighter_id = them.id, other_id, fighter_id) FROM them CROSS JOIN petitions
                  USING (league_id) WHERE due_at IS NOT NULL AND them.id IN (fighter_id, other_id)"""
    return {("fighters", each) for each in db.column(sql, *fighter_ids) if each} if fighter_ids else set()


def draw(db: Db, veil: Veil) -> None:
    """Answer a reader, for the rest of its transaction, from the tables as they were without the veil's actions."""
    shadows.cast(db, veil.actions)
