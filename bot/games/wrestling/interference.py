"""Calling what no card holds: a third wrestler's cutting in, a run-in, and the steps to a booked finish."""

from collections.abc import Sequence

from bot.engine.story import Person, Tone
from bot.games.wrestling import events as ev
from bot.games.wrestling.booth import Booth, one
from bot.games.wrestling.cards import Move, entries
from bot.games.wrestling.sheet import WrestlingBout

PLAIN_HOLD = Move("sleeper hold")
REST_HOLDS = ("headlock", "waistlock", "wristlock", "facelock")  # to which nobody submits
FORETOLD = ("floor", "chair", "riot", "last gasp")


def intruder(bout: WrestlingBout) -> Person | None:
    """Return whoever runs in."""
    return Person(bout.plan.run_in.name, bout.plan.run_in.pronouns) if bout.plan and bout.plan.run_in else None


def _best_hold(bout: WrestlingBout, seat: int) -> Move:
    holds = [move for _, _, move in entries(bout.entrants[seat].sheet.offense) if move.hold and move.level > 1]
    holds = [move for move in holds if not move.name.lower().endswith(REST_HOLDS)]
    return max(holds, key=lambda move: move.level, default=PLAIN_HOLD)


def foretell(booth: Booth, action: Sequence[ev.Exchange]) -> None:
    """Let an announcer sense how the match is going to end, if it ends in something that wants a warning."""
    for opener in (exchange.opener for exchange in action):
        if isinstance(opener, ev.RunIn):
            booth.remark("omen.run-in", x=intruder(booth.bout))
            return
        if isinstance(opener, ev.Spot) and opener.spot in FORETOLD:
            booth.remark(f"omen.{opener.spot.replace(' ', '-')}", opener.seat, opener.target)
            return


def call(booth: Booth, opener: ev.CutIn | ev.Spot | ev.RunIn) -> None:
    """Tell how such an exchange opens."""
    seats, booth.last_move = (opener.seat, opener.target), ""
    match opener:
        case ev.CutIn():
            booth.say(f"cut-in.{opener.entry}", *seats, opener.ousted)
        case ev.Spot():
            booth.say(f"spot.{opener.spot.replace(' ', '-')}", *seats, move=one(_best_hold(booth.bout, opener.seat)))
        case ev.RunIn():
            _call_run_in(booth, opener)


def _call_run_in(booth: Booth, run_in: ev.RunIn) -> None:
    seats, who = (run_in.seat, run_in.target), intruder(booth.bout)
    if unseen := not booth.rules.lawless and run_in.how in ("blindside", "backfire"):
        booth.say("run-in.unsighted")
    booth.say("run-in.arrives-caged" if booth.rules.caged else "run-in.arrives", tone=Tone.LOUD, x=who)
    booth.say(f"run-in.{run_in.how}", *seats, x=who)
    if run_in.how == "caught":
        booth.say("run-in.bell", *seats, tone=Tone.LOUD)
    else:
        booth.remark("run-in.react", *seats, x=who)
    if unseen:
        booth.say("run-in.escapes", x=who)
