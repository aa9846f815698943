"""Which actions rest on which, as the journal shows it."""

from collections import defaultdict
from enum import Enum, auto
from heapq import heappop, heappush

from bot.store import schema, shorthand
from bot.store.rows import Db
from bot.store.shorthand import Op

_PARTIES = {
    "fighters": "EXISTS (SELECT 1 FROM entrants WHERE match_id = matches.id AND fighter_id = ?2)",
    "titles": "title_id IS ?2",
}
_TOUCHED_AGAIN = """SELECT DISTINCT tbl, row_id FROM journal AS own WHERE action_id = ?1 AND EXISTS (
                    SELECT 1 FROM journal WHERE tbl = own.tbl AND row_id = own.row_id AND action_id > ?1)"""


class _Tie(Enum):
    """How an action holds a row that it touched."""

    FIRM = auto()
    AWAITING = auto()  # only as a party to a match that is still to be fought, or that was called off at its bell
    LAPSED = auto()  # only as a party to one that never will be


def _columns(db: Db, action_id: int, table: str, row_id: int) -> set[str]:
    sql = """SELECT col FROM journal INDEXED BY journal_by_row CROSS JOIN overwritten USING (action_id, line)
             WHERE row_id = ? AND tbl = ? AND action_id = ?"""
    columns = schema.columns_of(db, table)
    return {shorthand.name_of(columns, key) for key in db.column(sql, row_id, table, action_id)} - {"last_action"}


def _tie(db: Db, action_id: int, table: str, row_id: int) -> _Tie:
    if table not in _PARTIES or _columns(db, action_id, table, row_id):
        return _Tie.FIRM
    matches = db.run(
        f"""SELECT bout IS NOT NULL, status, {_PARTIES[table]} FROM matches
            WHERE id IN (SELECT row_id FROM journal WHERE action_id = ?1 AND +tbl = 'matches')""",
        *(action_id, row_id),
    ).fetchall()
    unfought = {status for fought, status, _ in matches if not fought}
    crowned = db.value("SELECT 1 FROM journal WHERE action_id = ? AND +tbl = 'reigns'", action_id)
    if not unfought or crowned or any(fought and party for fought, _, party in matches):
        return _Tie.FIRM
    lapsed = unfought == {"cancelled"} and table == "fighters" and not _failed_at_the_bell(db, action_id)
    return _Tie.LAPSED if lapsed else _Tie.AWAITING


def _failed_at_the_bell(db: Db, action_id: int) -> bool:
    """Say whether a timer called off a match that was ready, which it does for the state of its fighters."""
    sql = """SELECT 1 FROM actions CROSS JOIN journal ON action_id = id CROSS JOIN overwritten USING (action_id, line)
             WHERE id = ? AND user_id IS NULL AND tbl = 'matches' AND old = 'ready'"""
    return bool(db.value(sql, action_id))


class _History:
    """The actions that touched one row, from some action on. Ask it about them in their order."""

    def __init__(self, db: Db, row: tuple[str, int], since: int, ignoring: str) -> None:
        self.db, self.row, self.swept = db, row, False
        self.ops: dict[int, set[int]] = defaultdict(set)
        for action_id, op in db.run(
            """SELECT action_id, op FROM journal WHERE tbl = ?1 AND row_id = ?2 AND action_id >= ?3
               AND (action_id = ?3 OR (SELECT weight FROM actions WHERE actions.id = action_id) != ?4)""",
            *(*row, since, ignoring),
        ):
            self.ops[action_id].add(op)
        self.apart = {action_id for action_id, ops in self.ops.items() if Op.APART in ops}

    def resting_on(self, earlier: int) -> set[int]:
        """Return the later actions that cannot stand without an earlier one, leaving out some already returned."""
        db, row = self.db, self.row
        if Op.INSERT in self.ops[earlier]:
            self.swept = True
            return {each for each in self.ops if each > earlier}
        rivals = [each for each in (self.ops if earlier in self.apart else self.apart) if each > earlier]
        found = {each for each in rivals if _columns(db, each, *row) & _columns(db, earlier, *row)}
        if not self.swept and earlier not in self.apart and _tie(db, earlier, *row) is _Tie.FIRM:
            self.swept = True
            later = (each for each in self.ops if each > earlier and each not in self.apart)
            found |= {each for each in later if _tie(db, each, *row) is not _Tie.LAPSED}
        return found


def can_carry(db: Db, action_id: int, table: str, column: str) -> bool:
    """Say whether a later change to a column could rest on an action, as it cannot on a row that was only set apart."""
    lines = db.run("SELECT row_id, op FROM journal WHERE action_id = ? AND tbl = ?", action_id, table).fetchall()
    return any(op != Op.APART or column in _columns(db, action_id, table, row_id) for row_id, op in lines)


def chain(db: Db, action_id: int, ignoring: str) -> list[int]:
    """Return an action and all that rests on it, oldest first, passing over actions of the weight `ignoring`."""
    found, waiting = {action_id}, [action_id]
    histories: dict[tuple[str, int], _History] = {}
    while waiting:
        earlier = heappop(waiting)
        db.expect(db.value("SELECT count(*) FROM journal WHERE action_id = ?", earlier))
        for row in db.run(_TOUCHED_AGAIN, earlier).fetchall():
            if row not in histories:
                histories[row] = _History(db, row, earlier, ignoring)
            for later in histories[row].resting_on(earlier) - found:
                found.add(later)
                heappush(waiting, later)
    return sorted(found)
