"""Counting what a league keeps."""

from bot.store.rows import Db

_GONE = "('retired', 'dead')"


def fighters_in_play(db: Db, league_id: int) -> int:
    """Count the fighters, other than the house's, who have neither retired nor died."""
    sql = f"SELECT count(*) FROM fighters WHERE league_id = ? AND kind = 'player' AND status NOT IN {_GONE}"
    return int(db.value(sql, league_id))


def portraits_in_play(db: Db, league_id: int) -> int:
    """Count the portraits of fighters who have neither retired nor died."""
    sql = f"SELECT count(portrait_id) FROM fighters WHERE league_id = ? AND status NOT IN {_GONE}"
    return int(db.value(sql, league_id))


def drop_former_portraits(db: Db, league_id: int, user_id: int, keep: int) -> None:
    """Delete the portraits that a player gave to fighters who are gone, but for those of the most seasoned few."""
    db.run(
        f"""DELETE FROM portraits WHERE id IN (
               SELECT portraits.id FROM fighters JOIN portraits ON portraits.id = portrait_id
               WHERE fighters.league_id = ? AND user_id = ? AND status IN {_GONE}
               ORDER BY fights DESC, fighters.id DESC LIMIT -1 OFFSET ?)""",
        *(league_id, user_id, keep),
    )


def nth_newest_match(db: Db, nth: int) -> int:
    """Return the id of a match by its place from the end, or 0 if there are fewer."""
    return int(db.value("SELECT id FROM matches ORDER BY id DESC LIMIT 1 OFFSET ?", nth - 1) or 0)
