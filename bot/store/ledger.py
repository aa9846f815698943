"""Money: whole numbers in lines that are only ever added."""

from datetime import date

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


def statement(db: Db, account: Account, skip: int, limit: int) -> list[LedgerLine]:
    """Return an account's lines, newest first."""
    sql = "SELECT * FROM ledger WHERE holder = ? AND holder_id = ? ORDER BY id DESC LIMIT ? OFFSET ?"
    return db.all(LedgerLine, sql, account.table, account.id, limit, skip)


def length(db: Db, account: Account) -> int:
    """Count an account's lines."""
    return int(db.value("SELECT count(*) FROM ledger WHERE holder = ? AND holder_id = ?", account.table, account.id))


def reverse(db: Db, undone_id: int, action_id: int, day: date) -> None:
    """Add the opposite of each line that an action wrote."""
    db.run(
        """INSERT INTO ledger (league_id, action_id, holder, holder_id, amount, cause, memo, day)
           SELECT league_id, ?, holder, holder_id, -amount, 'undo', trim(cause || ' ' || memo), ?
           FROM ledger WHERE action_id = ? ORDER BY id DESC""",
        *(action_id, day, undone_id),
    )
