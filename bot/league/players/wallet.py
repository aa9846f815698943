"""Statements."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.careers import Currency
from bot.engine.errors import Refusal
from bot.league.core.feature import keeper_of
from bot.league.core.league import League
from bot.league.core.session import Session
from bot.league.core.usecase import lookup
from bot.league.fighters import finding
from bot.league.fighters.finding import FighterRef
from bot.store import ledger
from bot.store.actions import Entry, Weight
from bot.store.ledger import Account, LedgerLine

PAGE = 12


@dataclass(frozen=True, slots=True)
class Statement:
    """One page of an account's lines, newest first."""

    league: League
    account: Account
    currency: Currency
    lines: Sequence[LedgerLine]
    page: int
    pages: int
    held: int


def _as_shown(s: Session, line: LedgerLine) -> LedgerLine:
    """Leave out what an earlier player bought in secret, until it has been used."""
    entry = s.db.find(Entry, line.action_id) if line.cause in s.league.game.bought_in_secret else None
    sealed = entry and entry.weight is Weight.SEALED and entry.user_id != s.user_id
    return line.model_copy(update={"memo": ""}) if sealed else line


@lookup
def statement(s: Session, ref: FighterRef, page: int = 0, league_id: int | None = None) -> Statement:
    """Show the money of the visitor's fighter, or of their group where the money is shared."""
    league = s.enter(league_id) if league_id else s.league
    if not league.currency:
        raise Refusal(f"{league.name} runs without money. /stats and /rankings show what counts here.")
    account = keeper_of(league).shared_account(s) or finding.own(s, ref, even_gone=True)
    pages = max(1, -(-ledger.length(s.db, account) // PAGE))
    page = min(page, pages - 1)
    lines = [_as_shown(s, line) for line in ledger.statement(s.db, account, page * PAGE, PAGE)]
    return Statement(league, account, league.currency, lines, page, pages, ledger.held(s.db, account))
