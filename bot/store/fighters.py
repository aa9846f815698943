"""Fighters and their portraits."""

from collections.abc import Collection, Sequence
from datetime import date, datetime
from enum import StrEnum

from bot.engine.fights import Kind, Record
from bot.engine.story import Pronouns
from bot.store.ledger import Account
from bot.store.rows import Db, Row, slots
from bot.store.timers import RUNNING


class Status(StrEnum):
    """Where a fighter stands with the league."""

    PENDING = "pending"  # awaits the GM's approval
    ACTIVE = "active"
    IN_DOUBT = "in doubt"  # the GM decides whether they live
    DEAD = "dead"
    RETIRED = "retired"


class Fighter(Account):
    """What every game knows about a fighter. The rest is the game's own `sheet`."""

    table = "fighters"
    kind: Kind = Kind.PLAYER
    status: Status = Status.ACTIVE
    key: str
    owner_id: int | None = None
    owner_name: str = ""
    pronouns: Pronouns = Pronouns.THEY
    portrait_id: int | None = None
    wins: int = 0
    losses: int = 0
    draws: int = 0
    fights: int = 0
    streak: int = 0
    team: str = ""
    partner_id: int | None = None
    stable: str = ""  # the same spelling for all its members
    divisions: str = ""  # names, with commas between them
    manager_id: int | None = None
    school_id: int | None = None
    may_rebuild: bool = False
    rebuild_due: bool = False  # an upgrade has changed what their build is worth, and their player is still to be told
    bygone: bool = False  # known only from an imported history, so their sheet means nothing
    suspended_until: date | None = None
    last_fought: date | None = None
    kept_up_to: date
    quiet_up_to: date | None = None  # upkeep that an undo took back is not announced twice
    due_at: datetime | None = None
    created_at: datetime
    author_id: int | None = None  # who wrote the story
    sheet: str
    story: str = ""
    short_name: str = ""  # what the commentary calls them

    @property
    def record(self) -> Record:
        """Wins, losses and draws."""
        return Record(self.wins, self.losses, self.draws)

    @property
    def unclaimed(self) -> bool:
        """Whether they belong to no player, to no group and not to the house."""
        return not (self.owner_id or self.school_id or self.of_the_house)

    @property
    def gone(self) -> bool:
        """Whether they will never fight again."""
        return self.status in (Status.DEAD, Status.RETIRED)

    @property
    def player(self) -> str:
        """Who plays them, by the name that was last seen, or nothing if nobody does.

        A school's dead and retired are not the house's: with no owner, they may be those of a player who was erased.
        """
        if self.owner_id:
            return self.owner_name
        return "The house" if self.of_the_house or (self.school_id and not self.gone) else ""

    @property
    def of_the_house(self) -> bool:
        """Whether they are one of the league's own, unchanging opponents."""
        return self.kind is not Kind.PLAYER


class Portrait(Row):
    """A picture that a player uploaded, already made small."""

    table = "portraits"
    league_id: int
    user_id: int
    image: bytes


def named(db: Db, league_id: int, key: str) -> Fighter | None:
    """Return the fighter with a folded name. A retired one is found only if nobody has taken the name since."""
    sql = "SELECT * FROM fighters WHERE league_id = ? AND key = ? ORDER BY status = 'retired', id DESC LIMIT 1"
    return db.one(Fighter, sql, league_id, key)


def roster(db: Db, league_id: int) -> list[Fighter]:
    """Return everyone who has not retired or died, by name."""
    sql = "SELECT * FROM fighters WHERE league_id = ? AND status NOT IN ('dead', 'retired') ORDER BY key"
    return db.all(Fighter, sql, league_id)


def kinds(db: Db, league_id: int) -> dict[int, str]:
    """Return the kind of everyone on the roster, by id and in its order, which an index alone can answer."""
    sql = "SELECT id, kind FROM fighters WHERE league_id = ? AND status NOT IN ('dead', 'retired') ORDER BY key"
    return dict(db.run(sql, league_id))


def by_id(db: Db, fighter_ids: Sequence[int]) -> list[Fighter]:
    """Return some fighters, in the order in which they are asked for."""
    sql = f"SELECT * FROM fighters WHERE id IN ({slots(fighter_ids)})"
    found = {row.id: row for row in db.all(Fighter, sql, *fighter_ids)}
    return [found[each] for each in fighter_ids]


def names(db: Db, league_id: int) -> dict[int, str]:
    """Return the name of everyone who is or was in a league, by id."""
    return dict(db.run("SELECT id, name FROM fighters WHERE league_id = ?", league_id))


def teams(db: Db, league_id: int) -> dict[str, dict[int, str]]:
    """Return the regular teams by name, each with its members' names by id."""
    sql = """SELECT team, id, name FROM fighters
             WHERE league_id = ? AND team != '' AND status NOT IN ('dead', 'retired') ORDER BY key"""
    found: dict[str, dict[int, str]] = {}
    for team, fighter_id, name in db.run(sql, league_id):
        found.setdefault(team, {})[fighter_id] = name
    return found


def ranked(db: Db, league_id: int) -> list[Fighter]:
    """Return the players' active fighters, by name."""
    sql = "SELECT * FROM fighters WHERE league_id = ? AND kind = 'player' AND status = 'active' ORDER BY key"
    return db.all(Fighter, sql, league_id)


def owed_a_rebuild(db: Db) -> list[int]:
    """Return the fighters of running leagues whose free rebuild is still to be given."""
    return db.column(f"SELECT id FROM fighters WHERE rebuild_due AND {RUNNING} ORDER BY id LIMIT 200")


def fallen(db: Db, league_id: int) -> list[Fighter]:
    """Return the dead, the latest first."""
    sql = "SELECT * FROM fighters WHERE league_id = ? AND status = 'dead' ORDER BY last_fought DESC"
    return db.all(Fighter, sql, league_id)


def labels(db: Db, league_id: int) -> list[tuple[str, str, str, str, int | None]]:
    """Return every fighter's name, key, kind, status and owner, which is all that suggestions need."""
    sql = "SELECT name, key, kind, status, owner_id FROM fighters WHERE league_id = ? ORDER BY key"
    return db.run(sql, league_id).fetchall()


def players(db: Db, league_id: int) -> dict[str, tuple[int, str]]:
    """Return the id and name of the player of each fighter who has one and is not gone, by the fighter's name."""
    sql = """SELECT name, owner_id, owner_name FROM fighters
             WHERE league_id = ? AND owner_id IS NOT NULL AND status NOT IN ('dead', 'retired') ORDER BY key"""
    return {name: (owner_id, owner_name) for name, owner_id, owner_name in db.run(sql, league_id)}


def owned(db: Db, league_id: int, user_id: int) -> list[Fighter]:
    """Return a player's fighters who have not retired or died, oldest first."""
    sql = """SELECT * FROM fighters WHERE owner_id = ? AND league_id = ? AND status NOT IN ('dead', 'retired')
             ORDER BY id"""
    return db.all(Fighter, sql, user_id, league_id)


def made_since(db: Db, league_id: int, user_id: int, since: datetime) -> int:
    """Count the fighters that a player has created lately."""
    sql = "SELECT count(*) FROM fighters WHERE owner_id = ? AND league_id = ? AND created_at > ?"
    return int(db.value(sql, user_id, league_id, since))


def clients(db: Db, manager_id: int) -> list[Fighter]:
    """Return the fighters that one manages."""
    return db.all(Fighter, "SELECT * FROM fighters WHERE manager_id = ?", manager_id)


def client_counts(db: Db, manager_ids: Collection[int]) -> dict[int, int]:
    """Count the clients of each of these fighters who has any."""
    sql = f"SELECT manager_id, count(*) FROM fighters WHERE manager_id IN ({slots(manager_ids)}) GROUP BY manager_id"
    return dict(db.run(sql, *manager_ids).fetchall())


def drop_spare_portraits(db: Db, league_id: int, user_id: int, keep: int) -> None:
    """Delete a player's portraits that no fighter wears, but for the latest few."""
    db.run(
        """DELETE FROM portraits WHERE id IN (
               SELECT id FROM portraits WHERE league_id = ?1 AND user_id = ?2
               AND id NOT IN (SELECT portrait_id FROM fighters WHERE league_id = ?1 AND portrait_id IS NOT NULL)
               ORDER BY id DESC LIMIT -1 OFFSET ?3)""",
        *(league_id, user_id, keep),
    )
