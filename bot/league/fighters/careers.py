"""Between a fighter's row and the career that a game's rules work on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from functools import cache, partial
from typing import Any, TypeAlias

from bot.engine.careers import Books, Career, Fate, Payment
from bot.engine.dice import Dice
from bot.engine.fights import Belt
from bot.league.core.feature import keeper_of
from bot.league.core.notices import Announcement
from bot.league.core.session import Action, Session
from bot.store import bonds, fighters, ledger, matches
from bot.store.actions import Weight
from bot.store.fighters import Fighter, Status
from bot.store.matches import Match
from bot.store.outbox import Place

AnyCareer: TypeAlias = Career[Any, Any]

_BELTS = list(Belt)  # best first
_FATES = {Status.DEAD: Fate.DEAD, Status.IN_DOUBT: Fate.IN_DOUBT}


def as_kept(s: Session, rows: Sequence[Fighter]) -> list[AnyCareer]:
    """Return careers as of the dates to which they were last kept up."""
    league, world = s.league, s.league.world
    held, committed, clients = bonds.of(s.db, league.id, [row.id for row in rows])
    currency = league.currency if keeper_of(league).own_money else None
    return [
        Career(
            name=row.name,
            sheet=league.game.open_sheet(row.sheet, world),
            settings=league.rules,
            today=row.kept_up_to,
            currency=currency,
            balance=row.balance,
            pronouns=row.pronouns,
            kind=row.kind,
            record=row.record,
            fights=row.fights,
            belt=min(held[row.id], key=_BELTS.index) if row.id in held else None,
            committed=row.id in committed,
            manager=s.db.get(Fighter, row.manager_id).name if row.manager_id else "",
            clients=clients.get(row.id, 0),
            client_names=[each.name for each in fighters.clients(s.db, row.id)] if row.id in clients else (),
            retired=row.status is Status.RETIRED,
        )
        for row in rows
    ]


def _pass_days(s: Session, row: Fighter, career: AnyCareer, today: date) -> Iterator[None]:
    """Run each date that has something due, pausing after it, and arrive at today. With no timer, nothing was due."""
    calendar = s.league.game.calendar if row.due_at else None
    while calendar and (day := calendar.next_due(career)) and day <= today:
        career.today = day
        calendar.run_day(career, Dice(s.league.row.seed, row.key, day))
        yield
    career.today = max(career.today, today) if calendar else today


def view_all(s: Session, rows: Sequence[Fighter]) -> list[AnyCareer]:
    """Return careers as they are today, even if their upkeep is a moment from running. Changes are not kept."""
    return as_of_today(s, rows, as_kept(s, rows))


def as_of_today(s: Session, rows: Sequence[Fighter], careers: list[AnyCareer]) -> list[AnyCareer]:
    """Move careers `as_kept` on to today, in place, and return them. Changes are not kept."""
    today = s.today
    for row, career in zip(rows, careers, strict=True):
        career.fate = _FATES.get(row.status, Fate.ALIVE)
        for _ in _pass_days(s, row, career, today):
            _clear(career)
    return careers


def view(s: Session, row: Fighter) -> AnyCareer:
    """Return one career as it is today. Changes are not kept."""
    return view_all(s, [row])[0]


def _books(s: Session, row: Fighter, since: date, until: date) -> Books:
    return Books(matches.record_between(s.db, row.id, since, until), *ledger.flows(s.db, row, since, until))


def load(act: Action, row: Fighter) -> AnyCareer:
    """Catch a fighter up to today, and return their career for `save`."""
    career = as_kept(act, [row])[0]
    career.books = partial(_books, act, row)
    for _ in _pass_days(act, row, career, act.today):
        if not row.quiet_up_to or career.today > row.quiet_up_to:
            _report_day(act, row, career)
        _store(act, row, career, act.book)
        _clear(career)
    return career


def save(act: Action, row: Fighter, career: AnyCareer, match: Match | None = None) -> None:
    """Keep what the rules did to a career, and post its news, behind a match's result if there is one."""
    if not row.of_the_house:
        _store(act, row, career, act.pay)
        for text in career.news:
            act.post(Announcement(text=text), Place.RESULTS if match else Place.CHANNEL, match)


@contextmanager
def editing(act: Action, row: Fighter) -> Iterator[AnyCareer]:
    """Load a career, and save it after the block."""
    career = load(act, row)
    yield career
    save(act, row, career)


def changes(career: AnyCareer) -> list[str]:
    """List what the rules noted, and then the money that moved."""
    notes = [note[:1].upper() + note[1:] if not note.startswith(career.name) else note for note in career.notes]
    return [*notes, *(_money_line(career, payment) for payment in career.payments)]


def _money_line(career: AnyCareer, payment: Payment) -> str:
    amount = career.currency(payment.amount) if career.currency else ""
    return f"{'+' if payment.amount > 0 else ''}{amount} {payment.cause}"


def _clear(career: AnyCareer) -> None:
    career.payments, career.notes, career.news = [], [], []


def _report_day(act: Action, row: Fighter, career: AnyCareer) -> None:
    if career.notes:
        about = [] if row.name in career.notes[0] else [f"{row.name}:"]
        act.notify(row.owner_id, "\n".join([*about, *changes(career)]))
    for text in career.news:
        act.post(Announcement(text=text))


def _store(act: Action, row: Fighter, career: AnyCareer, pay: Callable[[Fighter, int, str, str, date], None]) -> None:
    for payment in career.payments:
        pay(row, payment.amount, payment.cause, payment.memo, career.today)
        if payment.to_manager and row.manager_id:
            act.pay(act.db.get(Fighter, row.manager_id), -payment.amount, payment.cause, row.name, career.today)
    if row.manager_id and not career.manager:
        manager = act.db.get(Fighter, row.manager_id)
        act.touch(manager)
        act.notify(manager.owner_id, f"{manager.name} no longer manages {row.name}.")
        row.manager_id = None
    parting = career.client_names and (career.released or not career.clients)
    clients = fighters.clients(act.db, row.id) if parting else []
    for client in (each for each in clients if each.name in career.released or not career.clients):
        client.manager_id = None
        act.touch(client)
        act.notify(client.owner_id, f"{row.name} no longer manages {client.name}.")
    if career.suspension:
        row.suspended_until = max(career.today + timedelta(career.suspension), row.suspended_until or date.min)
    row.sheet = career.sheet.model_dump_json()
    _set_timer(act, row, career, act.league.moment_of)
    act.touch(row)


def _set_timer(act: Action, row: Fighter, career: AnyCareer, moment_of: Callable[[date], datetime]) -> None:
    calendar = act.league.game.calendar
    due = calendar.next_due(career) if calendar and row.status is Status.ACTIVE else None
    row.due_at, row.kept_up_to = moment_of(due) if due else None, career.today


def keep_up(act: Action, row: Fighter) -> None:
    """Run the days that a fighter is owed."""
    career = load(act, row)
    act.log(f"Upkeep of {row.name} up to {career.today}.", Weight.UPKEEP)
    if (row.last_action, row.kept_up_to) != (act.entry.id, career.today):  # else loading has stored it all
        save(act, row, career)


def _reset(act: Action, rows: Sequence[Fighter]) -> list[Fighter]:
    """Set the timers of those among some fighters who have any, and return them, unsaved."""
    rows, today, moment_of = [row for row in rows if not row.of_the_house], act.today, cache(act.league.moment_of)
    for row, career in zip(rows, as_kept(act, rows), strict=True):
        if not row.due_at:
            career.today = today
        _set_timer(act, row, career, moment_of)
    return rows


def reset_timers(act: Action, rows: Sequence[Fighter]) -> None:
    """Set fighters' timers again. What has become due then runs as an action of each fighter's own."""
    act.touch(*_reset(act, rows))


def redate(act: Action) -> None:
    """Set the timers of the whole roster again."""
    rows = _reset(act, fighters.roster(act.db, act.league.id))
    act.touch_many(dict.fromkeys(row.id for row in rows), "due_at", "kept_up_to")
