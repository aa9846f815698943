"""A turn's clock runs only once its call has been posted."""

from collections.abc import Iterable
from datetime import timedelta

from bot.league.core.notices import TurnCall
from bot.league.core.session import Action, Session
from bot.league.core.timers import BRIEF_STOP
from bot.league.fights import running
from bot.league.fights.fight import Fight
from bot.store import journal, outbox
from bot.store.actions import Entry
from bot.store.matches import Match, Phase
from bot.store.outbox import Letter


def _call_in(letter: Letter) -> TurnCall | None:
    call = TurnCall.model_validate_json(letter.body) if letter.kind == TurnCall.__name__ else None
    return call if call and call.step_id and not call.quiet else None


def time_lost(s: Session, letter: Letter) -> timedelta:
    """Return how long a turn's clock has run while this letter, if it is its call, has waited. A moment is nothing."""
    match = s.db.find(Match, letter.match_id) if _call_in(letter) else None
    cause = s.db.find(Entry, letter.action_id)
    if not (match and cause and match.status is Phase.LIVE and match.due_at and match.asked_at):
        return timedelta()
    lost = min(s.now - cause.at, s.league_time - match.asked_at)
    return lost if lost > BRIEF_STOP else timedelta()


def give_back(s: Session, letter: Letter) -> bool:
    """Put a turn's clock back by the time that its call has waited. Return whether there was any."""
    call, lost = _call_in(letter), time_lost(s, letter)
    match = s.db.find(Match, letter.match_id)
    if not (call and lost and match and match.asked_at and match.deadline and match.began_at):
        return False
    match.asked_at, match.began_at = match.asked_at + lost, match.began_at + lost
    match.deadline = max(match.deadline + lost, s.league_time + BRIEF_STOP)
    match.due_at = match.deadline if call.reminder else running.reminder_time(s.league_time, match.deadline)
    s.db.save(match)
    return True


def hold_clock(s: Session, match: Match) -> bool:
    """Keep a turn's time whole while Discord does not take its call. Return whether that is so.

    It takes a failed attempt, so deadlines pass as usual in a program that delivers no posts at all.
    """
    calls = [letter for letter in outbox.held_up(s.db, match.league_id, match.id) if _call_in(letter)]
    return bool(calls) and give_back(s, calls[-1])


def discard_lane(act: Action, lane: str) -> None:
    """Give up on a lane's posts, but call afresh in any fight that would otherwise go on with nobody called."""
    letters = outbox.in_lane(act.db, lane)
    outbox.discard(act.db, lane)
    _call_afresh(act, letters)


def discard(act: Action, letter: Letter) -> None:
    """Give up on one post, in the same way."""
    act.db.remove(letter)
    _call_afresh(act, [letter])


def _call_afresh(act: Action, discarded: Iterable[Letter]) -> None:
    journal.stop(act.db)  # this action is final, and must not stand in the way of undoing a move
    calls = {letter.match_id: letter for letter in discarded if _call_in(letter)}
    for match_id, letter in calls.items():
        give_back(act, letter)
        if (match := act.db.find(Match, match_id)) and match.status is Phase.LIVE:
            running.call(act, Fight(act, match))
