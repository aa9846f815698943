"""Who picked whom. A pick is off the journal and is scored when read, so it follows an undo and never joins one."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from bot.store.rows import Db, Row, slots
from bot.store.seasons import WITHIN, Span


class Tip(Row):
    """One member's pick for a match, a rumble, a tournament's pairing or a whole tournament.

    The bell of a rumble or a pairing fills in its match. With no owner, it is of a member who has been erased.
    """

    table = "picks"
    league_id: int
    owner_id: int | None
    owner_name: str
    fighter_id: int | None
    match_id: int | None = None
    pairing_id: int | None = None
    tournament_id: int | None = None
    at: datetime
    rumble_id: int | None = None


class Verdict(NamedTuple):
    """A pick that has been settled, with how many were made on the same question and how many of those were right."""

    owner_id: int | None
    owner_name: str
    right: bool
    made: int
    made_right: int


def replace(db: Db, tip: Tip) -> None:
    """Store a pick in the place of its owner's earlier one."""
    column = next((each for each in ("rumble_id", "pairing_id", "tournament_id") if getattr(tip, each)), "match_id")
    db.run(f"DELETE FROM picks WHERE {column} = ? AND +owner_id = ?", getattr(tip, column), tip.owner_id)
    db.add(tip)


def tie_to_match(db: Db, rumble_id: int, match_id: int) -> None:
    """Make a rumble's picks those of its match."""
    db.run("UPDATE picks SET match_id = ? WHERE rumble_id = ?", match_id, rumble_id)


def close(db: Db, match_id: int, pairing_id: int | None, insiders: Collection[int]) -> None:
    """Tie a pairing's picks to its match, and drop those of some members and of any who have been erased."""
    db.run("UPDATE picks SET match_id = ? WHERE pairing_id = ?", match_id, pairing_id)
    sql = f"DELETE FROM picks WHERE match_id = ? AND (owner_id IS NULL OR +owner_id IN ({slots(insiders)}))"
    db.run(sql, match_id, *insiders)


def drop(db: Db, match_id: int, insiders: Collection[int]) -> None:
    """Drop some members' picks on a match."""
    db.run(f"DELETE FROM picks WHERE match_id = ? AND +owner_id IN ({slots(insiders)})", match_id, *insiders)


def close_tournament(db: Db, tournament_id: int) -> None:
    """Drop the picks for a tournament of those who are in it."""
    db.run(
        """DELETE FROM picks WHERE tournament_id = ?1 AND +owner_id IN (
               SELECT owner_id FROM contestants AS c JOIN fighters ON fighters.id IN (c.fighter_id, c.partner_id)
               WHERE c.tournament_id = ?1)""",
        tournament_id,
    )


def by_side(db: Db, match_id: int) -> dict[int, int]:
    """Count a match's picks for each side that had any."""
    sql = "SELECT side, count(*) FROM picks JOIN entrants USING (match_id, fighter_id) WHERE match_id = ? GROUP BY side"
    return dict(db.run(sql, match_id).fetchall())


def by_contestant(db: Db, tournament_id: int) -> dict[int, int]:
    """Count a tournament's picks for each entry that had any, by its id."""
    sql = """SELECT contestants.id, count(*) FROM picks JOIN contestants USING (tournament_id, fighter_id)
             WHERE tournament_id = ? GROUP BY 1"""
    return dict(db.run(sql, tournament_id).fetchall())


def settled(db: Db, league_id: int, span: Span) -> list[Verdict]:
    """Return the picks that were settled in a span, as they were made. A tournament's go by its last match."""
    rows = db.run(
        f"""WITH judged AS (
                SELECT p.id, p.owner_id, p.owner_name, m.id AS question, side = m.winner AS hit
                FROM matches AS m CROSS JOIN picks AS p ON p.match_id = m.id
                CROSS JOIN entrants AS e ON e.match_id = m.id AND +e.fighter_id = p.fighter_id
                WHERE {WITHIN} AND m.winner IS NOT NULL
                UNION ALL
                SELECT p.id, p.owner_id, p.owner_name, -t.id, c.place IS 1
                FROM tournaments AS t CROSS JOIN matches AS m
                    ON m.id = (SELECT max(match_id) FROM pairings WHERE tournament_id = t.id)
                CROSS JOIN picks AS p ON p.tournament_id = t.id
                CROSS JOIN contestants AS c ON c.tournament_id = t.id AND c.fighter_id = p.fighter_id
                WHERE t.league_id = ? AND t.status = 'over' AND {WITHIN})
            SELECT owner_id, owner_name, hit, count(*) OVER same, sum(hit) OVER same
            FROM judged WINDOW same AS (PARTITION BY question) ORDER BY id""",
        *(league_id, *span, league_id, league_id, *span),
    )
    return [Verdict(*row) for row in rows]
