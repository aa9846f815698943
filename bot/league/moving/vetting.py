"""Checking an export, which anyone could have written, in a scratch database. It runs in the worker."""

import hashlib
import importlib
import io
import json
import pkgutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

from pydantic import ValidationError

import bot.store
from bot.engine.careers import Career
from bot.engine.content import complaint
from bot.engine.names import fold, tidy
from bot.league.core.context import Office, Visit
from bot.league.core.feature import WIRING
from bot.league.core.petitions import Petition
from bot.league.core.session import Session
from bot.league.core.worker import Worker
from bot.league.fighters import careers, roster
from bot.league.fights import results, running, turns
from bot.league.fights.fight import Fight, deed_of
from bot.league.fights.matches import bill
from bot.league.gm import calendar, desk
from bot.league.moving import archive
from bot.league.moving.archive import Archive, Damaged
from bot.league.tournaments.draw import Draw
from bot.league.tournaments.entries import MOST_PRIZE, MOST_REST
from bot.store import audit, schema, sizes, transfer
from bot.store.database import Database
from bot.store.fighters import Fighter, Portrait
from bot.store.leagues import LeagueRow
from bot.store.ledger import Account, LedgerLine
from bot.store.matches import Match, Origin, Phase
from bot.store.petitions import PetitionRow
from bot.store.privacy import USER_COLUMNS
from bot.store.rows import Db, Row
from bot.store.shows import Segment
from bot.store.tournaments import Tournament
from bot.store.transfer import Tables

LARGEST_NUMBER = 10**12
LONGEST_NAME = 100
PORTRAIT_SIDE = 256
READ_IN_FULL = 300  # of the newest matches

_NUMBER = (int, float)
FURTHEST = timedelta(days=36_500)
LONGEST_BACKLOG = timedelta(days=1000)


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


@contextmanager
def _blaming(what: str) -> Iterator[None]:
    """Whatever the league's own code cannot read is damage."""
    try:
        yield
    except (Damaged, MemoryError):
        raise
    except Exception as error:
        why = complaint(error) if isinstance(error, ValidationError) else str(error) or "it cannot be read"
        raise Damaged(f"{what} is not sound ({why[:200].rstrip('.')})") from None


def shapes() -> dict[str, type[Row]]:
    """Return the typed row of each table."""
    for module in pkgutil.iter_modules(bot.store.__path__, "bot.store."):
        importlib.import_module(module.name)
    return {shape.table: shape for base in (Row, Account) for shape in base.__subclasses__() if "table" in vars(shape)}


def _any_row(s: Session, row: Row) -> None:
    _require(vars(row).get("league_id", s.league.id) == s.league.id, "it belongs to another league")
    for column, value in vars(row).items():
        if not value:
            continue
        if isinstance(value, _NUMBER):
            if abs(value) > LARGEST_NUMBER and column not in (*USER_COLUMNS, "role_id"):
                raise ValueError(f"{column} is out of range")
        elif column in ("prose", "story"):
            _require(len(value) <= turns.POST_LIMIT, f"its {column} is too long")
        elif isinstance(value, date):
            day = value.date() if isinstance(value, datetime) else value
            _require(abs(day - s.now.date()) <= 2 * FURTHEST, f"{column} is out of range")
    if isinstance(name := vars(row).get("name"), str):
        _require(tidy(name, limit=LONGEST_NAME) == name, "its name is not one plain line")
        _require(getattr(row, "key", fold(name)) == fold(name), "its key does not match its name")


def _fighter(s: Session, fighter: Fighter) -> None:
    rules, sheet = s.league.game.calendar, s.league.game.open_sheet(fighter.sheet, s.league.world)
    _require(not (fighter.of_the_house and fighter.due_at), "the house has no upkeep")
    if rules and fighter.due_at:
        due = rules.next_due(Career(fighter.name, sheet, s.league.rules, fighter.kept_up_to, s.league.currency))
        _require(not due or s.today - due <= LONGEST_BACKLOG, "its upkeep is years behind")
    s.league.game.describe(careers.view(s, fighter))


def _match(s: Session, match: Match) -> None:
    fight = Fight(s, match)
    _require(not (match.over and match.due_at), "it is over but has a timer")
    most = len(fight.seats) if match.origin is Origin.IMPORTED else fight.kind.most
    _require(all(0 <= seat.side < most for seat in fight.seats), "it has too many sides")
    if match.origin is Origin.IMPORTED:
        _require(match.status is Phase.DONE and len(bill(match.bout or "").entrants) == most, "it is no past result")
        results.verdict(match)
        return
    if match.origin is Origin.WRITTEN:
        _require(match.over, "its written result is missing")
    _require(fight.headline and (match.bout or match.status not in (Phase.LIVE, Phase.DONE)), "it has no bout")
    _require(not match.bout or len(bill(match.bout).entrants) == len(fight.seats), "its fighters do not match its bout")
    # Play never reads an old match's sheets or steps, so a fault in them could spoil only the reading of that match.
    recent = not match.over or match.id >= sizes.nth_newest_match(s.db, READ_IN_FULL)
    if recent and match.bout:
        _require(fight.bout.entrants, "it has no fighters")
    for row in fight.steps() if recent else ():
        deed_of(row)
        fight.events_of(row)
        if row.state:
            fight.restored(row)
    if match.status is Phase.DONE:
        results.verdict(fight.match)
    elif match.status is Phase.LIVE:
        turns.view(s, fight, fight.prompts)
        running.answered(fight)
        fight.passages()
    elif match.scene and not match.over:
        json.loads(match.scene)


def _petition(s: Session, row: PetitionRow) -> None:
    _require(row.kind in Petition.kinds, "it is of an unknown kind")
    if row.due_at:
        Petition.of(row).question(s, row)


def _tournament(s: Session, row: Tournament) -> None:
    draw, _ = Draw(s, row), s.league.game.fight_type(row.type)
    seeds = range(1, len(draw.field) + 1)
    _require(0 <= row.prize <= MOST_PRIZE and 0 <= row.rest_days <= MOST_REST, "its terms are out of range")
    _require(not draw.pairings or [each.seed for each in draw.field] == list(seeds), "its seeds have gaps")
    for pairing in draw.pairings:
        fits = set(pairing.seeds) <= set(seeds) and pairing.winner in (None, *pairing.seeds)
        _require(fits and 1 <= pairing.round <= draw.rounds, "a pairing does not fit its field")


def _segment(_s: Session, segment: Segment) -> None:
    pieces = [bool(each) for each in (segment.match_id, segment.roleplay_id, segment.prose)]
    _require(pieces.count(True) == 1, "it is neither a match nor a roleplay nor a GM's words")


def _ledger_line(s: Session, line: LedgerLine) -> None:
    holder = next((shape for shape in Account.__subclasses__() if shape.table == line.holder), None)
    _require(holder and s.db.find(holder, line.holder_id), "its account is missing")


def _portrait(_s: Session, portrait: Portrait) -> None:
    from PIL import Image

    with Image.open(io.BytesIO(portrait.image), formats=("PNG",)) as image:
        _require(max(image.size) <= PORTRAIT_SIDE, "it is too large")
        image.load()


CHECKS: dict[type[Row], Callable[[Session, Any], object]] = {
    Fighter: _fighter,
    Match: _match,
    PetitionRow: _petition,
    Tournament: _tournament,
    Segment: _segment,
    LedgerLine: _ledger_line,
    Portrait: _portrait,
}
"""What reads all that a kind of row stores as JSON or refers to without a key, and raises if it cannot."""


def _check_rows(s: Session, shape: type[Row], check: Callable[[Session, Any], object]) -> None:
    with _blaming(f"a row of {shape.table}"):
        for row in transfer.one_by_one(s.db, shape):
            with _blaming(f"row {row.id} of {row.table}"):
                check(s, row)


def _vet(s: Session) -> None:
    with _blaming("a row of leagues"):
        leagues = transfer.every(s.db, LeagueRow)
    if len(leagues) != 1:
        raise Damaged("it does not hold exactly one league")
    with _blaming("the ledger"):
        faults = audit.faults(s.db)
    if faults:
        raise Damaged(faults[0])
    with _blaming("the league's game, settings or date"):
        s.enter(leagues[0].id)
        _require(abs(s.today - s.now.date()) <= FURTHEST, "its calendar is out of range")
    known = shapes()
    for table in transfer.carried(s.db):
        _check_rows(s, known[table], _any_row)
    for shape, check in CHECKS.items():
        _check_rows(s, shape, check)
    for part, sound in WIRING.checks.items():
        with _blaming(part):
            sound(s)
    with _blaming("the league as a whole"):
        roster.ranks(s)
        desk.items(s)
        calendar.fixtures(s)


def seal(content: bytes) -> str:
    """Identify a file and the format that it is checked for, so that one that passed need not be checked again."""
    return f"{max(schema.migrations())}:{hashlib.sha256(content).hexdigest()}"


def _lifted(content: bytes, lift: Callable[[Db], Tables], *, vet: bool) -> Archive:
    found, rows = archive.stream(content)
    # A session needs an office only for its clock, so this one's database and worker are never started.
    office = Office(Database(Path()), Worker(), lambda: found.exported_at)
    try:
        with transfer.staged(rows, found.format) as db:
            if vet:
                _vet(Session(db, Visit(office)))
            return Archive(lift(db), max(schema.migrations()), found.exported_at)
    except transfer.Misfit as error:
        raise Damaged(str(error)) from None


def outline(content: bytes) -> Archive:
    """Check all of an export, and return only the little that a preview shows."""
    shown = {"leagues": ("name", "key", "game"), "fighters": ("kind",), "matches": ("status",)}
    return _lifted(content, lambda db: {each: transfer.columns_of(db, each, *shown[each]) for each in shown}, vet=True)


def opened(content: bytes, passed: str = "") -> Archive:
    """Return an export's rows in today's format, if all are sound. `passed` is the `seal` of a file known to be."""
    return _lifted(content, transfer.lift, vet=passed != seal(content))
