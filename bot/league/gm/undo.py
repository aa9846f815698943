"""Taking an action back, with everything that was built on it."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.engine.errors import Refusal
from bot.engine.names import counted
from bot.league.core.feature import keeper_of
from bot.league.core.session import Action
from bot.league.core.timers import UNDO_REACH
from bot.league.core.usecase import action, rehearsal
from bot.league.fights.locating import number_in
from bot.league.fights.matches import Card
from bot.league.fights.results import verdict
from bot.league.gm import after_undo
from bot.store import actions, dependence, journal, ledger, outbox
from bot.store.actions import Entry, Weight
from bot.store.fighters import Fighter
from bot.store.journal import Change, Clash
from bot.store.leagues import LeagueRow
from bot.store.matches import Match, Origin, Phase, StepRow
from bot.store.petitions import PetitionRow
from bot.store.roleplays import Roleplay
from bot.store.rows import Row
from bot.store.sentences import joined, say

R = TypeVar("R", bound=Row)

LISTED = 10
SCHEMES_GO = "Whatever these fighters have sealed since for their next fight goes too, and its player is told."
SECRETS_GO = "Any sealed purchase that these fighters made since goes too, and its player is told."


@dataclass(frozen=True, slots=True)
class Undoing:
    """An action and the later ones that go with it. Upkeep is only counted, and sealed actions not even that."""

    target: Entry
    dependants: Sequence[Entry]
    upkeep: int
    paused: Sequence[int]
    digest: str
    has_secrets: bool  # the league has sealed actions, whether or not any goes with this
    warning: str = ""  # what those are


def _target(act: Action, ref: str | int | None) -> Entry:
    if not ref:
        act.require_gm()
        if entry := actions.latest_undoable(act.db, act.league.id, (Weight.PLAY, Weight.RESULT, Weight.RULING)):
            return _undoable(act, keeper_of(act.league).whole_of(act, entry))
        raise Refusal("There is nothing to undo. See /gm log.")
    entry = act.db.find(Entry, ref if isinstance(ref, int) else number_in(ref))
    if isinstance(ref, int) and (not entry or entry.league_id):
        act.record(Entry, ref)  # a button's action says which league is meant, or that it is gone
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
        limit = f"{UNDO_REACH.days} days, and never past a restore, an upgrade of the database or a privacy deletion"
        raise Refusal(f"Action #{entry.id} is out of reach: undo goes back {limit}. Try /gm adjust.")
    return entry


def _chain(act: Action, target: Entry, ignoring: str = "") -> list[int]:
    """Return an action and those that depend on it. All play since a change of the league's date depends on that."""
    chain = journal.dependants(act.db, target.id, ignoring=ignoring)
    since = actions.played_since_redating(act.db, act.league.id, chain, act.league.moment_of(act.today))
    return sorted({*chain, *since})


def _obstacle(act: Action, clash: Clash) -> str:
    """Say what stands in an undo's way, and how to get round it."""
    what = clash.name or f"one of the league's {clash.table}"
    if clash.duplicate:
        return f"{what} has since been taken by another. Undo or change that first."
    if clash.table == Fighter.table and act.db.get(Fighter, clash.row_id).of_the_house:
        return (
            f"{what} has had a part in something since, such as a match or a tournament. "
            "Undo that first, or else retire them with /gm house, or send /league world the workbook as it was."
        )
    return f"{what} is needed by something made since. Undo or change that first."


def _revert(act: Action, entries: Sequence[Entry]) -> list[Change]:
    journal.stop(act.db)
    try:
        changes = journal.revert(act.db, [entry.id for entry in entries])
    except Clash as clash:
        raise Refusal(f"That cannot be undone: {_obstacle(act, clash)}") from None
    act.enter(act.league.id)
    for entry in reversed(entries):
        ledger.reverse(act.db, entry.id, act.entry.id, act.today)
        outbox.cancel(act.db, act.league.id, entry.id)
        entry.undone_by, entry.key = act.entry.id, None
        act.db.save(entry)
    return changes


def _touched(act: Action, entries: Sequence[Entry], shape: type[R]) -> list[R]:
    """Return copies of the rows of one table that these actions were about, as they are now."""
    ids = journal.touched(act.db, [entry.id for entry in entries], shape.table)
    act.db.expect(len(ids))
    return [row.model_copy() for each in sorted(ids) if (row := act.db.find(shape, each))]


def _mend(act: Action, changes: Sequence[Change], matches_before: Sequence[Match]) -> None:
    rows = dict.fromkeys((change.table, change.row_id) for change in changes)
    for was in matches_before:
        if was.origin is Origin.IMPORTED:  # it never had a timer or a card
            del rows[Match.table, was.id]
            continue
        match = act.db.find(Match, was.id)
        if match and match.status is was.status is Phase.LIVE and match.step == was.step:
            del rows[Match.table, was.id]
            after_undo.carry_on(act, was.id)
        elif match and (match.status, match.step) != (was.status, was.step):
            after_undo.record_undoing(act, was)
    for table, row_id in rows:
        after_undo.attend(act, table, row_id)


def _results(act: Action, matches: Sequence[Match]) -> dict[int, list[Match]]:
    """Return the finished ones among some matches, by each player who was in them."""
    found: dict[int, list[Match]] = {}
    for match in (match for match in matches if match.status is Phase.DONE and match.origin is not Origin.IMPORTED):
        for owner_id in Card(act, match).owner_ids:
            found.setdefault(owner_id, []).append(match)
    return found


def _tell_players(act: Action, results: Mapping[int, Sequence[Match]]) -> None:
    """Tell each player which of their results have gone."""
    for owner_id, matches in results.items():
        gone = [was for was in matches if not (now := act.db.find(Match, was.id)) or now.status is not Phase.DONE]
        lines = [say("{} (match #{match})", verdict(was), match=was.id) for was in gone[:LISTED]]
        lines += [f"and {len(gone) - LISTED} more"] if gone[LISTED:] else []
        if gone:
            act.notify(owner_id, joined("\n", [f"A GM undid {counted(len(gone), 'result')} of yours:", *lines]))


def _listed(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.weight not in (Weight.UPKEEP, Weight.SEALED)]


def _undo(act: Action, ref: str | int | None, reason: str) -> Undoing:
    target = _target(act, ref).model_copy()
    entries = [act.db.get(Entry, each) for each in _chain(act, target)]
    if final := [entry for entry in entries if entry.weight is Weight.FINAL]:
        raise Refusal(f"That cannot be undone, since action #{final[0].id} is final and depends on it.")
    fighters, matches = _touched(act, entries, Fighter), _touched(act, entries, Match)
    steps, questions = _touched(act, entries, StepRow), _touched(act, entries, PetitionRow)
    # What goes only because a sealed bid links to it would give that bid away, so a preview leaves it out.
    sealed, paused_at = any(entry.weight is Weight.SEALED for entry in entries), act.league.row.paused_at
    openly = [act.db.get(Entry, each) for each in _chain(act, target, Weight.SEALED)[1:]] if sealed else entries[1:]
    open_matches = _touched(act, [target, *openly], Match) if sealed else matches
    # Anything sealed hangs on a fighter's sheet, or on the league's date.
    on_a_sheet = any(dependence.can_carry(act.db, entry.id, Fighter.table, "sheet") for entry in (target, *openly))
    may_hide = on_a_sheet or bool(_touched(act, [target, *openly], LeagueRow))
    results, roleplays = _results(act, matches), _touched(act, entries, Roleplay)
    changes = _revert(act, entries)

    later = _listed(entries[1:])
    details = [say("#{action} {}", entry.summary, action=entry.id) for entry in later[:LISTED]]
    details += [f"and {len(later) - LISTED} more"] if later[LISTED:] else []
    also = f" With it went {counted(len(later), 'later action')}." if later else ""
    act.rule(
        say("Undid action #{action}: {}{}", target.summary, also, action=target.id),
        reason,
        about=fighters,
        details=details,
    )
    act.entry.weight = Weight.FINAL
    after_undo.mend_pause(act, paused_at)
    after_undo.return_posts(act, steps, questions)
    after_undo.return_roleplays(act, roleplays)
    _mend(act, changes, matches)
    _tell_players(act, results)
    for entry in entries if act.league.game.bought_in_secret or act.league.game.schemes else ():
        if entry.weight is Weight.SEALED:
            act.notify(entry.user_id, say("A GM's undo took this back as well, unseen: {}", entry.summary))

    paused = [match.id for was in open_matches if (match := act.db.find(Match, was.id)) and match.paused]
    digest = hashlib.sha256(repr([entry.id for entry in (target, *_listed(openly))]).encode()).hexdigest()[:12]
    upkeep = sum(entry.weight is Weight.UPKEEP for entry in openly)
    secrets = SECRETS_GO if act.league.game.bought_in_secret else SCHEMES_GO if act.league.schemes else ""
    warning = keeper_of(act.league).undo_warning or (secrets if may_hide else "")
    return Undoing(target, _listed(openly), upkeep, paused, digest, bool(warning), warning)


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
