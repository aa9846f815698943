"""Money: whole numbers in lines that are only ever added."""

from datetime import date

from bot.engine.careers import ESCROW
from bot.store.rows import Db, Row


class Account(Row):
    """A row that holds money. Its balance always equals the sum of its lines."""

    league_id: int
    name: str
    balance: int = 0
    last_action: int = 0


class LedgerLine(Row):
    """One movement of money. `holder` is the table of the account."""

    table = "ledger"
    league_id: int
    action_id: int
    holder: str
    holder_id: int
    amount: int
    cause: str
    memo: str
    day: date
    reverses: str = ""  # the cause of the line that this one undoes


_OF_ACCOUNT = "FROM ledger WHERE holder = ? AND holder_id = ?"
_IN_ESCROW = f"'{ESCROW}' IN (cause, reverses)"


def statement(db: Db, account: Account, skip: int, limit: int) -> list[LedgerLine]:
    """Return an account's lines, newest first. Bids are left out, since an account can change hands."""
    sql = f"SELECT * {_OF_ACCOUNT} AND NOT {_IN_ESCROW} ORDER BY id DESC LIMIT ? OFFSET ?"
    return db.all(LedgerLine, sql, account.table, account.id, limit, skip)


def length(db: Db, account: Account) -> int:
    """Count the lines of an account's statement."""
    return int(db.value(f"SELECT count(*) {_OF_ACCOUNT} AND NOT {_IN_ESCROW}", account.table, account.id))


def flows(db: Db, account: Account, since: date, until: date) -> tuple[dict[str, int], dict[str, int]]:
    """Total what came in and what went out, by cause, the largest first and none that was undone."""
    sql = f"""SELECT cause, amount {_OF_ACCOUNT} AND day >= ? AND day < ? AND amount
              AND cause != 'undo' AND (SELECT undone_by FROM actions WHERE actions.id = action_id) IS NULL"""
    income: dict[str, int] = {}
    outgoings: dict[str, int] = {}
    for cause, amount in db.run(sql, account.table, account.id, since, until):
        totals = income if amount > 0 else outgoings
        totals[cause] = totals.get(cause, 0) + abs(amount)
    return _largest_first(income), _largest_first(outgoings)


def _largest_first(totals: dict[str, int]) -> dict[str, int]:
    return dict(sorted(totals.items(), key=lambda pair: (-pair[1], pair[0])))


def sums(db: Db, account: Account, since: date, until: date, *, sign: int) -> dict[str, int]:
    """Return the `flows` that came in, or with `sign` -1 those that went out."""
    income, outgoings = flows(db, account, since, until)
    return income if sign > 0 else outgoings


def held(db: Db, account: Account) -> int:
    """Return the money that an account's open bids hold."""
    return -int(db.value(f"SELECT total(amount) {_OF_ACCOUNT} AND {_IN_ESCROW}", account.table, account.id))


def reverse(db: Db, undone_id: int, action_id: int, day: date) -> None:
    """Add the opposite of each line that an action wrote."""
    db.run(
        """INSERT INTO ledger (league_id, action_id, holder, holder_id, amount, cause, memo, day, reverses)
           SELECT league_id, ?, holder, holder_id, -amount, 'undo', trim(cause || ' ' || memo), ?, cause
           FROM ledger WHERE action_id = ? ORDER BY id DESC""",
        *(action_id, day, undone_id),
    )
