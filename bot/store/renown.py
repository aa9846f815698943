"""What schools earn towards a season."""

from datetime import date

from bot.store.rows import Db, Row


class RenownRow(Row):
    """One school's week. Every open school has one for each week of a season, even if it earned nothing."""

    table = "renown"
    league_id: int
    season_id: int
    week_id: int
    school_id: int
    day: date
    fame: int = 0
    craft: int = 0
    war: int = 0
    feasts: int = 0


def totals(db: Db, season_id: int, until: date = date.max, week_id: int | None = None) -> dict[int, tuple[int, ...]]:
    """Return fame, craft, war and feasts by school: before a date, and up to the end of a week if one is given."""
    sql = """SELECT school_id, sum(fame), sum(craft), sum(war), sum(feasts) FROM renown
             WHERE season_id = ? AND day < ? AND week_id <= coalesce(?, week_id) GROUP BY school_id"""
    return {row[0]: tuple(row[1:]) for row in db.run(sql, season_id, until, week_id)}


def weeks_played(db: Db, season_id: int) -> int:
    """Count the weeks that have ended in a season."""
    return int(db.value("SELECT count(DISTINCT week_id) FROM renown WHERE season_id = ?", season_id))


def season_of(db: Db, week_id: int) -> int | None:
    """Return the season in which a week ended."""
    found: int | None = db.value("SELECT season_id FROM renown WHERE week_id = ? LIMIT 1", week_id)
    return found


def entrants(db: Db, week_id: int) -> list[int]:
    """Return the schools that were open when a week of a season ended."""
    return db.column("SELECT school_id FROM renown WHERE week_id = ?", week_id)
