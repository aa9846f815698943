"""Between a fighter's row and the career that a game's rules work on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

from bot.engine.careers import Career, Payment
from bot.engine.dice import Dice
from bot.engine.fights import Belt
from bot.league.notices import Announcement
from bot.league.session import Action, Session
from bot.league.timers import REDATERS, when_due
from bot.store import fighters, matches, titles
from bot.store.actions import Weight
from bot.store.fighters import Fighter, Status
from bot.store.matches import Match
from bot.store.outbox import Place
from bot.store.titles import Title

AnyCareer: TypeAlias = Career[Any, Any]


def _open(s: Session, rows: Sequence[Fighter]) -> list[AnyCareer]:
    """Return careers as of the dates to which they were last kept up."""
    league, belts = s.league, list(Belt)
    held: dict[int, list[Belt]] = {}
    for reign in titles.in_progress(s.db, league.id):
        for holder in reign.holders:
            held.setdefault(holder, []).append(s.db.get(Title, reign.title_id).belt)
    committed = matches.committed(s.db, league.id)
    return [
        Career(
            name=row.name,
            sheet=league.game.sheet.model_validate_json(row.sheet),
            settings=league.rules,
            today=row.kept_up_to,
            currency=None if league.game.campaign else league.currency,
            balance=row.balance,
            pronouns=row.pronouns,
            kind=row.kind,
            record=row.record,
            fights=row.fights,
            belt=min(held.get(row.id, []), key=belts.index, default=None),
            committed=row.id in committed,
            manager=s.db.get(Fighter, row.manager_id).name if row.manager_id else "",
            clients=len(fighters.clients(s.db, row.id)),
        )
        for row in rows
    ]


def _ages(row: Fighter) -> bool:
    return row.status is Status.ACTIVE and not row.of_the_house


def _pass_days(s: Session, row: Fighter, career: AnyCareer) -> Iterator[None]:
    """Run each date that has something due, pausing after it, and arrive at today."""
    calendar, today = s.league.game.calendar, s.today
    while calendar and _ages(row) and (day := calendar.next_due(career)) and day <= today:
        career.today = day
        calendar.run_day(career, Dice(s.league.row.seed, row.key, day))
        yield
    career.today = max(career.today, today)


def view_all(s: Session, rows: Sequence[Fighter]) -> list[AnyCareer]:
    """Return careers as they are today, even if their upkeep is a moment from running. Changes are not kept."""
    careers = _open(s, rows)
    for row, career in zip(rows, careers, strict=True):
        for _ in _pass_days(s, row, career):
            _clear(career)
    return careers


def view(s: Session, row: Fighter) -> AnyCareer:
    """Return one career as it is today. Changes are not kept."""
    return view_all(s, [row])[0]


def load(act: Action, row: Fighter) -> AnyCareer:
    """Catch a fighter up to today, and return their career for `save`."""
    career = _open(act, [row])[0]
    for _ in _pass_days(act, row, career):
        if not row.quiet_up_to or career.today > row.quiet_up_to:
            _report_day(act, row, career)
        _store(act, row, career)
        _clear(career)
    return career


def save(act: Action, row: Fighter, career: AnyCareer, match: Match | None = None) -> None:
    """Keep what the rules did to a career, and post its news, behind a match's result if there is one."""
    if not row.of_the_house:
        _store(act, row, career)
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
    return [*career.notes, *(_money_line(career, payment) for payment in career.payments)]


def _money_line(career: AnyCareer, payment: Payment) -> str:
    amount = career.currency(payment.amount) if career.currency else ""
    return f"{'+' if payment.amount > 0 else ''}{amount} {payment.cause}"


def _clear(career: AnyCareer) -> None:
    career.payments, career.notes, career.news = [], [], []


def _report_day(act: Action, row: Fighter, career: AnyCareer) -> None:
    if career.notes:
        act.notify(row.owner_id, "\n".join([f"{row.name}, {career.today:%d %B}:", *changes(career)]))
    for text in career.news:
        act.post(Announcement(text=text))


def _store(act: Action, row: Fighter, career: AnyCareer) -> None:
    for payment in career.payments:
        act.pay(row, payment.amount, payment.cause, payment.memo, career.today)
        if payment.to_manager and row.manager_id:
            act.pay(act.db.get(Fighter, row.manager_id), -payment.amount, payment.cause, row.name, career.today)
    if row.manager_id and not career.manager:
        act.touch(act.db.get(Fighter, row.manager_id))
        row.manager_id = None
    calendar = act.league.game.calendar
    due = calendar.next_due(career) if calendar and _ages(row) else None
    row.due_at = act.league.moment_of(due) if due else None
    row.sheet, row.kept_up_to = career.sheet.model_dump_json(), career.today
    act.touch(row)


@when_due(Fighter)
def _keep_up(act: Action, row: Fighter) -> None:
    with editing(act, row) as career:
        act.log(f"Upkeep of {row.name} up to {career.today}.", Weight.UPKEEP)


def _redate(act: Action) -> None:
    """Set each fighter's timer again. What has become due then runs as an action of that fighter's own."""
    rows = [row for row in fighters.roster(act.db, act.league.id) if row.due_at]
    for row, career in zip(rows, _open(act, rows), strict=True):
        _store(act, row, career)


REDATERS.append(_redate)
