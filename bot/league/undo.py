"""Taking an action back, with everything that was built on it."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.engine.errors import Refusal
from bot.engine.names import counted
from bot.league import careers, petitions
from bot.league.locating import number_in
from bot.league.notices import MatchCard, PetitionCard, TurnCall
from bot.league.session import Action
from bot.league.timers import REDATERS, UNDO_REACH
from bot.league.usecase import action, rehearsal
from bot.store import actions, journal, ledger, outbox
from bot.store.actions import Entry, Weight
from bot.store.fighters import Fighter
from bot.store.journal import Change, Clash
from bot.store.leagues import LeagueRow, SettingRow
from bot.store.matches import Match, Phase
from bot.store.outbox import Place
from bot.store.petitions import PetitionRow

LISTED = 10


@dataclass(frozen=True, slots=True)
class Undoing:
    """An action and the later ones that go with it. Upkeep is only counted, and sealed actions not even that."""

    target: Entry
    dependants: Sequence[Entry]
    upkeep: int
    paused: Sequence[int]
    digest: str


def _hold_match(act: Action, match_id: int) -> None:
    """Bring a match back with dice that nobody has seen: paused on the desk, or else open for a full term."""
    match = act.db.find(Match, match_id)
    if match and not match.over:
        match.seed, match.paused = act.visit.office.secret(), match.status in (Phase.READY, Phase.LIVE)
        term = timedelta(hours=act.league.settings.challenge_hours)
        match.due_at = act.now + term if match.status is Phase.PROPOSED else None
        act.db.save(match)
    lane = (match and match.lane) or f"match:{match_id}"
    if outbox.placement(act.db, outbox.card_key(match_id)):
        act.post(MatchCard(match_id=match_id), lane=lane)
    if act.league.game.turns:
        act.post(TurnCall(match_id=match_id, step_id=0), Place.CHANNEL, lane=lane)


def _reopen_question(act: Action, petition_id: int) -> None:
    row = act.db.find(PetitionRow, petition_id)
    if row and row.due_at:
        row.due_at = max(row.due_at, act.now + timedelta(hours=act.league.settings.review_hours))
        act.db.save(row)
    if row:
        petitions.show(act, row)
    else:
        act.post(PetitionCard(petition_id=petition_id))


def _quieten_fighter(act: Action, fighter_id: int) -> None:
    if fighter := act.db.find(Fighter, fighter_id):
        fighter.quiet_up_to = act.today
        careers.reset_timers(act, [fighter])


def _follow_the_calendar(act: Action, _row_id: int) -> None:
    for redate in REDATERS:
        redate(act)


AFTERCARE: dict[str, Callable[[Action, int], None]] = {
    Match.table: _hold_match,
    PetitionRow.table: _reopen_question,
    Fighter.table: _quieten_fighter,
    LeagueRow.table: _follow_the_calendar,
    SettingRow.table: _follow_the_calendar,
}
"""What to do, by table, for each row that an undo restored or removed, so that no timer redoes it at once."""


def _target(act: Action, ref: str | int | None) -> Entry:
    if not ref:
        act.require_gm()
        if entry := actions.latest_undoable(act.db, act.league.id, (Weight.PLAY, Weight.RESULT, Weight.RULING)):
            return _undoable(act, entry)
        raise Refusal("There is nothing to undo. See /gm log.")
    entry = act.db.find(Entry, ref if isinstance(ref, int) else number_in(ref))
    if isinstance(ref, int) and entry and entry.league_id:
        act.enter(entry.league_id)
    act.require_gm()
    if not entry or entry.league_id != act.league.id or entry.weight is Weight.SEALED:
        raise Refusal(f"{act.league.name} has no such action. Give its number from /gm log.")
    return _undoable(act, entry)


def _undoable(act: Action, entry: Entry) -> Entry:
    if entry.undone_by:
        raise Refusal(f"Action #{entry.id} has been undone already.")
    if entry.weight is Weight.FINAL:
        raise Refusal(f"Action #{entry.id} is final, as is every undo, every deletion and the founding of a league.")
    if entry.at < act.now - UNDO_REACH or not journal.covers(act.db, entry.id):
        limit = f"{UNDO_REACH.days} days, and never past an upgrade of the database or a privacy deletion"
        raise Refusal(f"Action #{entry.id} is out of reach: undo goes back {limit}. Try /gm adjust.")
    return entry


def _chain(act: Action, target: Entry) -> list[int]:
    """Return an action and those that depend on it. All play since a change of the league's date depends on that."""
    chain = journal.dependants(act.db, target.id)
    return sorted({*chain, *actions.played_since_redating(act.db, act.league.id, chain)})


def _revert(act: Action, entries: Sequence[Entry]) -> list[Change]:
    journal.stop(act.db)
    try:
        changes = journal.revert(act.db, [entry.id for entry in entries])
    except Clash as clash:
        what = clash.name or f"one of the league's {clash.table}"
        problem = "has since been taken by another" if clash.duplicate else "is needed by something made since"
        raise Refusal(f"That cannot be undone: {what} {problem}. Undo or change that first.") from None
    act.enter(act.league.id)
    for entry in reversed(entries):
        ledger.reverse(act.db, entry.id, act.entry.id, act.today)
        outbox.cancel(act.db, act.league.id, entry.id)
        entry.undone_by, entry.key = act.entry.id, None
        act.db.save(entry)
    return changes


def _undo(act: Action, ref: str | int | None, reason: str) -> Undoing:
    target = _target(act, ref)
    entries = [act.db.get(Entry, each) for each in _chain(act, target)]
    if final := [entry for entry in entries if entry.weight is Weight.FINAL]:
        raise Refusal(f"That cannot be undone, since action #{final[0].id} is final and depends on it.")
    about = [act.db.find(Fighter, each) for each in journal.touched(act.db, [e.id for e in entries], Fighter.table)]
    target, changes = target.model_copy(), _revert(act, entries)
    later = [entry for entry in entries[1:] if entry.weight not in (Weight.UPKEEP, Weight.SEALED)]
    details = [f"#{entry.id} {entry.summary}" for entry in later[:LISTED]]
    details += [f"and {len(later) - LISTED} more"] if later[LISTED:] else []
    also = f" With it went {counted(len(later), 'later action')}." if later else ""
    summary = f"Undid action #{target.id}: {target.summary}{also}"
    act.rule(summary, reason, about=filter(None, about), details=details)
    act.entry.weight = Weight.FINAL
    rows = dict.fromkeys((change.table, change.row_id) for change in changes)
    for table, row_id in rows:
        if table in AFTERCARE:
            AFTERCARE[table](act, row_id)
    held = (act.db.find(Match, row_id) for table, row_id in rows if table == Match.table)
    digest = hashlib.sha256(repr([entry.id for entry in (target, *later)]).encode()).hexdigest()[:12]
    upkeep = sum(entry.weight is Weight.UPKEEP for entry in entries[1:])
    return Undoing(target, later, upkeep, [match.id for match in held if match and match.paused], digest)


@rehearsal
def preview(act: Action, ref: str | int | None, reason: str = "") -> Undoing:
    """Show what an undo would take back, by doing it and rolling it back."""
    return _undo(act, ref, reason)


@action
def undo(act: Action, action_id: int, digest: str, reason: str = "") -> Undoing:
    """Undo an action, provided that its preview still holds."""
    done = _undo(act, action_id, reason)
    if done.digest != digest:
        raise Refusal("More has happened since that preview, so nothing was undone. Run /gm undo again.")
    return done
