"""Titles and who has held them."""

from datetime import date

from bot.engine.fights import Belt
from bot.store.rows import Db, Row


class Title(Row):
    """A belt."""

    table = "titles"
    league_id: int
    name: str
    key: str
    division: str = ""  # whose members alone may challenge for it; with none it is open to all
    belt: Belt
    role_id: int | None = None  # the Discord role of its champions' players


class Reign(Row):
    """A spell as champion, in progress while it has no end."""

    table = "reigns"
    league_id: int
    title_id: int
    holder_id: int
    partner_id: int | None = None
    awarded: bool = False  # by the GM, not won in a match
    began_on: date
    ended_on: date | None = None
    imported_on: date | None = None  # if it began before the league moved in
    defences: int = 0

    @property
    def holders(self) -> list[int]:
        """The one or two fighters."""
        return [self.holder_id, *([self.partner_id] if self.partner_id else [])]


def in_league(db: Db, league_id: int) -> list[Title]:
    """Return a league's titles, oldest first."""
    return db.all(Title, "SELECT * FROM titles WHERE league_id = ? ORDER BY id", league_id)


def in_progress(db: Db, league_id: int) -> list[Reign]:
    """Return the reigns of today's champions."""
    return db.all(Reign, "SELECT * FROM reigns WHERE league_id = ? AND ended_on IS NULL ORDER BY title_id", league_id)


def current(db: Db, title_id: int) -> Reign | None:
    """Return the reign in progress, unless the title is vacant."""
    return db.one(Reign, "SELECT * FROM reigns WHERE title_id = ? AND ended_on IS NULL", title_id)


def last_teamed(db: Db, reign: Reign) -> date | None:
    """Return when a reign's two champions last fought side by side."""
    day = db.value(
        """SELECT max(ended_on) FROM entrants AS one JOIN entrants AS other USING (match_id, side)
           JOIN matches ON matches.id = match_id
           WHERE one.fighter_id = ? AND other.fighter_id = ? AND status = 'done'""",
        *reign.holders,
    )
    return date.fromisoformat(day) if day else None


def lineage(db: Db, title_id: int) -> list[Reign]:
    """Return every reign, the latest first."""
    order = "ended_on IS NOT NULL, began_on DESC, ended_on DESC, id DESC"
    return db.all(Reign, f"SELECT * FROM reigns WHERE title_id = ? ORDER BY {order}", title_id)
