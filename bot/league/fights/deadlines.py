"""What a match's timer does: expire a challenge, ring the bell, remind a player, or go on without them."""

from datetime import timedelta

from bot.engine.forms import Answers
from bot.engine.game import Silence
from bot.engine.names import listed
from bot.league.core import petitions
from bot.league.core.notices import Announcement
from bot.league.core.petitions import Petition, Question, Verdict
from bot.league.core.session import Action, Session
from bot.league.fights import calls, matches, running
from bot.league.fights.fight import Fight
from bot.league.fights.steps import Deed
from bot.store import matches as stored
from bot.store.actions import Weight
from bot.store.matches import Match, Phase
from bot.store.outbox import Place
from bot.store.petitions import PetitionRow
from bot.store.sentences import say

MISSES_TO_FORFEIT = 2
SHORTEST_WAIT = timedelta(hours=1)


def _late_names(fight: Fight) -> str:
    return listed(fight.name(prompt.seat) for prompt in fight.unanswered)


def forfeit(act: Action, fight: Fight, seats: list[int]) -> None:
    """Take seats out of a live fight."""
    for seat in seats:
        if not fight.match.over and seat in fight.turns.active(fight.state()):
            running.play(act, fight, Deed(kind="withdraw", seat=seat))


class MissedTurn(Petition):
    """A deadline has passed in a league whose GM wants to decide."""

    default = "default"

    def question(self, s: Session, row: PetitionRow) -> Question:
        fight = Fight(s, s.db.get(Match, row.match_id))
        verdicts = (
            Verdict("default", "Play the default"),
            Verdict("extend", "Give more time"),
            Verdict("forfeit", "Forfeit", (petitions.NOTE,), grave=True),
        )
        return Question(
            say("{} missed the deadline in match #{match}.", _late_names(fight), match=row.match_id), verdicts
        )

    def outcome(self, s: Session, row: PetitionRow, verdict: str) -> str:
        names = _late_names(Fight(s, s.db.get(Match, row.match_id)))
        return {"default": f"The default is played for {names}.", "extend": f"{names} may have more time."}.get(
            verdict, f"{names} must forfeit."
        )

    def apply(self, act: Action, row: PetitionRow, verdict: str, _answers: Answers) -> None:
        fight = Fight(act, act.db.get(Match, row.match_id))
        if verdict == "extend":
            fight.record(act, Deed(kind="note"))
            running.grant_a_turn(act, fight)
        elif verdict == "forfeit":
            forfeit(act, fight, [prompt.seat for prompt in fight.unanswered])
        else:
            running.play_defaults(act, fight)


def _go_on_standing_orders(act: Action, fight: Fight) -> None:
    """Stop asking the late players, here and in the other live fights of the same event."""
    late = {fight.fighters[prompt.seat].owner_id for prompt in fight.unanswered}
    together = stored.of_the_same_event(act.db, fight.match.id)
    siblings = [Fight(act, match) for match in stored.unfinished(act.db, act.league.id) if match.id in together]
    for each in siblings:
        for seat, fighter in zip(each.seats, each.fighters, strict=True):
            seat.on_defaults = seat.on_defaults or fighter.owner_id in late
        if each.match.due_at and each.match.status is Phase.LIVE and not each.unanswered:
            each.match.due_at = act.now
        each.save(act)


def _silence(act: Action, fight: Fight) -> None:
    match, names, silence = fight.match, _late_names(fight), fight.policy.silence
    act.log(say("{} missed the deadline in match #{match}.", names, match=match.id), Weight.TIMER)
    if silence is Silence.DESK:
        match.due_at = None
        fight.save(act)
        petitions.file(act, MissedTurn(), match=match)
        return
    late = [prompt.seat for prompt in fight.unanswered]
    for seat in late:
        fight.seats[seat].misses += 1
    out = [seat for seat in late if fight.seats[seat].misses >= MISSES_TO_FORFEIT and silence is Silence.DEFAULT]
    if silence is Silence.STANDING:
        text = f"No orders came for {names}, so standing orders hold from here on."
        _go_on_standing_orders(act, fight)
    elif out:
        text = f"{names} missed a second turn in a row, which is a forfeit."
    else:
        text = f"{names} missed the turn, so the default move is played. Another miss in a row forfeits."
    act.post(Announcement(text=text), Place.THREAD, match)
    if out:
        forfeit(act, fight, out)
    else:
        running.play_defaults(act, fight)


def _watch_the_clock(act: Action, fight: Fight) -> None:
    match, deadline = fight.match, fight.deadline
    if calls.hold_clock(act, match):
        act.log(say("The clock of match #{match} waits for its call to be posted.", match=match.id), Weight.UPKEEP)
        return
    if not fight.unanswered:
        act.log(say("Match #{match} went on by standing orders.", match=match.id), Weight.UPKEEP)
        running.go_on(act, fight)
        return
    if act.now >= deadline:
        _silence(act, fight)
        return
    remind_at = running.reminder_time(deadline - timedelta(hours=fight.policy.hours), deadline)
    if act.now < remind_at or all(fight.is_away(prompt.seat) for prompt in fight.unanswered):
        match.due_at = max(remind_at, act.now + SHORTEST_WAIT)
        act.log(say("The clock of match #{match} waits for a player who was away.", match=match.id), Weight.UPKEEP)
    else:
        match.due_at = deadline
        act.log(say("Reminded {} of match #{match}.", _late_names(fight), match=match.id), Weight.UPKEEP)
        running.call(act, fight, reminder=True)
    fight.save(act)


def time_has_come(act: Action, match: Match) -> None:
    """Do what a match has been waiting for."""
    fight = Fight(act, match)
    if match.status is Phase.READY:
        running.ring_bell(act, fight)
    elif match.status is Phase.LIVE:
        _watch_the_clock(act, fight)
    else:
        act.log(say("The challenge {} expired (match #{match}).", fight.headline, match=match.id), Weight.TIMER)
        act.notify(match.maker_id, f"Nobody answered in time: {fight.headline} has expired.")
        matches.cancel(act, match, "Nobody answered in time.")
