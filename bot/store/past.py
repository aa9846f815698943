"""Adding an imported history, and what it is compared with."""

import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from bot.store import packing
from bot.store.matches import Result
from bot.store.rows import Db, Row

Meeting = tuple[date, frozenset[int], frozenset[int]]
"""What tells one result from another: its day, everyone in it, and those of them who won."""


class Appearance(NamedTuple):
    """What a match calls one of its fighters. An imported one also has the `team` that they were in, and `when`."""

    fighter_id: int
    name: str
    team: str
    when: int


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


def places_in_time(db: Db, league_id: int, usual: Mapping[date, int], now: int) -> dict[date, int]:
    """Return an `ended_at` that puts a match first on each of some days, though the calendar may have skipped since."""
    sql = """SELECT ended_on, min(ended_at), max(ended_at) FROM matches WHERE league_id = ? AND status = 'done'
             GROUP BY ended_on ORDER BY ended_on"""
    rows = db.run(sql, league_id).fetchall()
    days, firsts = [date.fromisoformat(day) for day, _, _ in rows], {day: first for day, first, _ in rows}
    floors = list(accumulate((last + 1 for _, _, last in rows), max, initial=0))
    ceilings = list(accumulate((first - 1 for _, first, _ in reversed(rows)), min, initial=now))[::-1]
    places = {}
    for day, moment in usual.items():
        at, same_day = bisect_left(days, day), firsts.get(str(day))
        ceiling = ceilings[at] if same_day is None else min(same_day, ceilings[at + 1])
        places[day] = min(max(moment, floors[at]), ceiling)
    return places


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


def appearances(db: Db, league_id: int) -> Iterator[Appearance]:
    """List what fighters were called in their first match and in each import, the oldest first.

    A name is the same throughout an import, so one match of each fighter's stands for the rest.
    """
    rows = db.run(
        """SELECT bout, created_at, (
               SELECT group_concat(fighter_id) FROM (SELECT fighter_id FROM entrants WHERE match_id = it.id ORDER BY id)
           ) FROM matches AS it WHERE id IN (
               SELECT min(match_id) FROM matches CROSS JOIN entrants ON match_id = matches.id
               WHERE matches.league_id = ? AND status = 'done' AND NOT rumble
               GROUP BY fighter_id, iif(origin = 'imported', created_at, NULL)) ORDER BY id""",
        league_id,
    )
    for bout, when, seated in rows.fetchall():
        entrants = json.loads(str(packing.unpacked(bout)))["entrants"]
        for fighter_id, entrant in zip(seated.split(","), entrants, strict=True):
            yield Appearance(int(fighter_id), entrant["name"], str(entrant.get("member_of") or ""), when)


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
