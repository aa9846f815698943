"""Adding an imported history, and what it is compared with."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date

from bot.store.matches import Result
from bot.store.rows import Db, Row

Meeting = tuple[date, frozenset[int], frozenset[int]]
"""What tells one result from another: its day, everyone in it, and those of them who won."""


def add_all(db: Db, shape: type[Row], shared: Mapping[str, object], rows: Sequence[Mapping[str, object]]) -> range:
    """Insert rows, given the columns that they share and, as plain values, those that differ. Return their ids.

    One statement adds them all, which is several times quicker than one for each.
    """
    table, varied, first = shape.table, list(rows[0]), db.add(shape.model_validate({**shared, **rows[0]}))
    same = [name for name in shape.model_fields if name != "id" and name not in varied]
    values = [*(f"json_extract(each.value, '$[{n}]')" for n in range(len(varied))), *(f"it.{name}" for name in same)]
    db.run(
        f"""INSERT INTO {table} ({", ".join([*varied, *same])}) SELECT {", ".join(values)}
            FROM {table} AS it CROSS JOIN json_each(?) AS each WHERE it.id = ? ORDER BY each.key""",
        json.dumps([list(row.values()) for row in rows[1:]]),
        first.id,
    )
    return range(first.id, first.id + len(rows))


def meetings(db: Db, league_id: int, first: date, last: date) -> Counter[Meeting]:
    """Count the matches that ended from one date to another, both included."""
    rows = db.run(
        """SELECT ended_on, group_concat(fighter_id), coalesce(group_concat(iif(side = winner, fighter_id, NULL)), '')
           FROM matches JOIN entrants ON match_id = matches.id
           WHERE matches.league_id = ? AND status = 'done' AND ended_on BETWEEN ? AND ? GROUP BY matches.id""",
        *(league_id, first, last),
    )
    return Counter((date.fromisoformat(day), _ids(everyone), _ids(winners)) for day, everyone, winners in rows)


def _ids(joined: str) -> frozenset[int]:
    return frozenset(int(each) for each in joined.split(",") if each)


def itemised(db: Db, league_id: int) -> Counter[tuple[int, Result]]:
    """Count the wins, losses and draws of each fighter that have a match behind them."""
    sql = "SELECT fighter_id, result, count(*) FROM entrants WHERE league_id = ? AND result IS NOT NULL GROUP BY 1, 2"
    return Counter({(fighter_id, Result(result)): count for fighter_id, result, count in db.run(sql, league_id)})


def imported(db: Db, league_id: int) -> int:
    """Count the reigns and results that a league has imported."""
    sql = """SELECT (SELECT count(*) FROM matches WHERE league_id = ?1 AND origin = 'imported')
                  + (SELECT count(*) FROM reigns WHERE league_id = ?1 AND imported_on IS NOT NULL)"""
    return int(db.value(sql, league_id))


def title_matches(db: Db, title_id: int) -> dict[int, list[date]]:
    """Return the days on which each fighter fought for a title, in a match that counted."""
    sql = (
        "SELECT fighter_id, ended_on FROM matches JOIN entrants ON match_id = matches.id WHERE title_id = ? AND counted"
    )
    found: dict[int, list[date]] = {}
    for fighter_id, day in db.run(sql, title_id):
        found.setdefault(fighter_id, []).append(date.fromisoformat(day))
    return found
