"""Where a match is told: in a thread of its own, in the league's channel, or where its challenge was typed."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.errors import Refusal
from bot.engine.names import listed
from bot.league.core.session import Action, Session
from bot.store import outbox
from bot.store.matches import Match
from bot.store.outbox import NO_THREAD, Placement


@dataclass(frozen=True, slots=True)
class Here:
    """The visitor's channel, thread or forum post, as Discord describes it."""

    missing: Sequence[str] = ()  # permissions that the bot lacks there
    locked: bool = False


def _key(match_id: int) -> str:
    return f"here:{match_id}"


def settle(act: Action, match: Match, here: Here) -> None:
    """Have all of a new match told in the visitor's place, or refuse if it could not be."""
    act.require_guild("fight where you are")
    otherwise = "or leave out “here”."
    if here.missing:
        raise Refusal(f"I cannot tell a fight here without {listed(here.missing)}. Ask a moderator, {otherwise}")
    if here.locked:
        raise Refusal(f"This thread is locked, so nobody could post in it. Unlock it, {otherwise}")
    if act.league.settings.challenges == "next-show":
        raise Refusal(f"In {act.league.name} a challenge is fought on the next show, so leave out “here”.")
    where = {"league_id": act.league.id, "channel_id": act.visit.channel_id or 0}
    outbox.place(act.db, Placement.model_validate({**where, "key": outbox.thread_key(match.id)}))
    outbox.place(act.db, Placement.model_validate({**where, "key": _key(match.id), "message_id": NO_THREAD}))


def chosen(s: Session, match_id: int) -> Placement | None:
    """Return the place that a match's challenger chose, unless the match has since moved or lost it."""
    asked = outbox.placement(s.db, _key(match_id))
    now = asked and outbox.placement(s.db, outbox.thread_key(match_id))
    return now if asked and now and (now.channel_id, now.message_id) == (asked.channel_id, None) else None


def channel_of(s: Session, match_id: int) -> int:
    """Return the channel or thread in which a match of the league is being told."""
    thread = outbox.placement(s.db, outbox.thread_key(match_id))
    return thread.channel_id if thread else s.league.row.channel_id


def going_on(s: Session) -> list[Match]:
    """Return the unfinished matches that are told where the visitor is, newest first."""
    found = (s.db.find(Match, each) for each in outbox.matches_in_thread(s.db, s.visit.channel_id or 0))
    return [match for match in found if match and not match.over]
