"""Running a fight: the bell, each step and its story, and asking whoever must choose."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from bot.engine.errors import Refusal
from bot.engine.fights import Choice, Outcome, Plan, Step
from bot.engine.names import listed
from bot.league.core.feature import WIRING
from bot.league.core.notices import MatchCard, Story, TurnCall
from bot.league.core.session import Action
from bot.league.fights import instalments, matches, memory, places, plans, results, written
from bot.league.fights.fight import Fight, deed_of
from bot.league.fights.steps import Deed, Quote
from bot.store import matches as stored
from bot.store import worlds
from bot.store.actions import Weight
from bot.store.matches import Origin, Phase, StepRow
from bot.store.outbox import Place
from bot.store.sentences import say

STORED_CHOICE = TypeAdapter(Choice)
MOST_REROLLS = 200
STRETCH = 400  # of steps in one action, each weighed by the cube of its fighters, as a default move's cost is


def ring_bell(act: Action, fight: Fight, *, at_once: bool = False) -> None:
    """Fix the bout and run to the first choice or the end. A match that can no longer be held is called off."""
    match, settings = fight.match, act.league.settings
    by_hand = match.origin is Origin.WRITTEN
    try:
        viewed = matches.careers_of(act, fight.fighters)
        if not match.rumble:  # whose door has its own rules
            matches.require_eligible(act, fight.sides, today=fight.kind.offered and not by_hand, viewed=viewed)
        bout = matches.make_bout(fight, [viewed[row.id] for row in fight.fighters])
    except Refusal as reason:
        act.log(say("Called off {} (match #{match}). {}", fight.headline, reason, match=match.id), Weight.TIMER)
        matches.cancel(act, match, str(reason))
        return
    for attend in WIRING.bells:
        attend(act, match)
    if by_hand:
        written.air(act, fight)
        return
    if not (match.lane or fight.game.turns) and (places.chosen(act, match.id) or not settings.threads):
        channel_id = places.channel_of(act, match.id)  # fights told in one channel take turns
        match.lane = f"stage:{act.league.id}" + ("" if channel_id == act.league.row.channel_id else f":{channel_id}")
    match.unmarked = match.booked and settings.booking_marks == "verify"
    bout = memory.recalled(fight, bout)
    bout = replace(bout, plan=plans.at_the_bell(fight), world=worlds.keep(act.db, act.league.id, bout.settings.world))
    match.bout, match.rules = fight.game.stored_bout.dump_json(bout).decode(), fight.game.fights.version
    match.status, match.began_at = Phase.LIVE, act.now
    act.post(MatchCard(match_id=match.id), Place.CHANNEL, match, pause=settings.pacing if match.billing else 0)
    if fight.game.turns:
        act.log(say("Began {} (match #{match}).", fight.headline, match=match.id), Weight.TIMER)
    deed, step = _opening(act, fight)
    _carry_on(act, fight, fight.record(act, deed, step), step, at_once=at_once)


def _opening(act: Action, fight: Fight) -> tuple[Deed, Step[Any, Any]]:
    """Ring the bell, again and again if need be, until a booked winner wins. Failing that, award the fight."""
    booked, number = fight.match.booked_winner, stored.next_number(act.db, fight.match.id)
    for rerolls in range(MOST_REROLLS):
        deed = Deed(kind="bell", rerolls=rerolls)
        step = deed.run(fight.game, fight.bout, None, fight.match.seed, number)
        if booked is None or not step.outcome or plans.as_booked(fight.bout, booked, step.outcome):
            return deed, step
    steered = fight.kind.worked and fight.match.unmarked  # a ruling would give the booking away
    fight.bout = replace(fight.bout, plan=Plan(booked)) if steered else replace(fight.bout, awarded=booked)
    fight.match.bout = fight.game.stored_bout.dump_json(fight.bout).decode()
    if steered:
        return deed, deed.run(fight.game, fight.bout, None, fight.match.seed, number)
    step.outcome = Outcome(booked, "ruling", 0)
    return deed, step


def play(act: Action, fight: Fight, deed: Deed, *, speaker: int | None = None, prose: str = "") -> None:
    """Apply a deed to a live fight, tell it, and go on until a person must choose or the fight ends."""
    matches.close_questions(act, fight.match, "The fight has moved on.")
    step = _run(act, fight, deed, fight.state())
    row = fight.record(act, deed, step, speaker=speaker, prose=prose)
    _carry_on(act, fight, row, step, out_of_turn=deed.kind != "moves")


def admit(act: Action, fight: Fight, deed: Deed, seat: int, choice: Choice) -> None:
    """Apply an ally's arrival. A seat's choice that is under review stays so, if it can still be made."""
    step = _run(act, fight, deed, fight.state())
    moves = (move for prompt in step.prompts if prompt.seat == seat for move in prompt.moves)
    if step.outcome or all(move.key != choice.move for move in moves):
        play(act, fight, deed)
        return
    _tell(act, fight, [fight.record(act, deed, step)], ending=False)
    fight.save(act)
    act.post(TurnCall(match_id=fight.match.id, step_id=fight.latest.id), Place.THREAD, fight.match)


def drop_orders(act: Action, fight: Fight, seat: int) -> None:
    """Keep the orders in force for a seat from its next player. It is a step, so that the match still verifies."""
    if fight.turns.drop_orders:
        deed = Deed(kind="handover", seat=seat)
        fight.record(act, deed, _run(act, fight, deed, fight.state()))


def answered(fight: Fight) -> Deed:
    """Gather the choices that are in, with the default for every other prompt."""
    given = {number: seat.choice for number, seat in enumerate(fight.seats) if seat.choice}
    choices = {
        p.seat: STORED_CHOICE.validate_json(given[p.seat]) if p.seat in given else p.default for p in fight.prompts
    }
    return Deed(kind="moves", choices=choices)


def choose(act: Action, fight: Fight, seat: int, choice: Choice, prose: str, quote: Quote | None = None) -> None:
    """Enter a seat's choice, and play the step if nobody else has to answer."""
    fight.seats[seat].choice = STORED_CHOICE.dump_json(choice).decode()
    if fight.unanswered:
        if fight.fighters[seat].owner_id != act.user_id:
            fight.record(act, Deed(kind="note"))
        fight.save(act)
        act.post(TurnCall(match_id=fight.match.id, step_id=fight.latest.id, quiet=True), Place.THREAD, fight.match)
    else:
        deed = answered(fight)
        deed.quote = quote
        play(act, fight, deed, speaker=seat if prose else None, prose=prose)


def play_defaults(act: Action, fight: Fight) -> None:
    """Go on without those who have not answered. A default that is a free move is followed by the next."""
    while True:
        free = any(move.free for p in fight.unanswered for move in p.moves if move.key == p.default.move)
        play(act, fight, answered(fight))
        if not free or fight.match.over:
            return


def go_on(act: Action, fight: Fight) -> None:
    """Play the next stretch of a fight that waits for nobody."""
    deed = answered(fight)
    deed.automatic = not any(seat.choice for seat in fight.seats)
    play(act, fight, deed)


def _run(act: Action, fight: Fight, deed: Deed, state: Any) -> Step[Any, Any]:
    if deed.kind == "moves":
        for seat in fight.seats:
            seat.choice, seat.offers_draw = None, False
    return deed.run(fight.game, fight.bout, state, fight.match.seed, stored.next_number(act.db, fight.match.id))


def _carry_on(
    act: Action, fight: Fight, first: StepRow, step: Step[Any, Any], *, at_once: bool = False, out_of_turn: bool = False
) -> None:
    """Play on for those whom nobody plays. A long run of that is left to the timer, so that other writes get a turn."""
    rows = [first]
    while not step.outcome and not fight.unanswered:
        if not at_once and len(rows) * len(fight.seats) ** 3 >= STRETCH:
            break
        deed = answered(fight)
        deed.automatic = not fight.asked
        step = _run(act, fight, deed, step.state)
        rows.append(fight.record(act, deed, step))
    _tell(act, fight, rows, ending=bool(step.outcome) or not fight.asked)
    if step.outcome:
        results.finish(act, fight, step.outcome)
    else:
        ask(act, fight, out_of_turn=out_of_turn)


def _tell(act: Action, fight: Fight, rows: Sequence[StepRow], *, ending: bool) -> None:
    """Post the new steps. The last carries the picture of the field, unless the result card is about to."""
    told, match_id = fight.passages(), fight.match.id
    posts: list[Story] = []
    for row in rows:
        passages = [tuple(passage) for passage in told[row.number]] or [()]
        blank = partial(Story, match_id=match_id, step_id=row.id if fight.game.turns else None)
        for index, lines in enumerate(passages):
            quote = deed_of(row).quote if index == 0 and row.prose else None
            if quote and lines and quote.channel_id == places.channel_of(act, match_id):
                answered = (quote.channel_id, quote.message_ids[-1])
                posts.append(blank(lines=lines, speaker_id=row.speaker_id, reply_to=answered))
            elif index == 0 and row.prose:
                posts.append(blank(lines=lines, speaker_id=row.speaker_id, prose=row.prose))
            elif lines:
                posts.append(blank(lines=lines, speaker_id=mover(fight, row, index)))
    if fight.game.turns and fight.game.turns.scene and not ending:
        posts = posts or [Story(match_id=match_id, step_id=rows[-1].id)]
        posts[-1].scene = rows[-1].number
    everyday = len(fight.sides) == 2 and not (fight.game.turns or fight.title)
    for index, group in enumerate(instalments.share_out(posts) if everyday else [[post] for post in posts]):
        act.post(instalments.joined(group), Place.THREAD, fight.match, pause=act.league.settings.pacing if index else 0)


def mover(fight: Fight, row: StepRow, index: int) -> int | None:
    """Return the fighter under whose name a passage appears, when it tells one fighter's move in a game of posts."""
    seats = list(deed_of(row).choices)
    spoken = index == 0 and len(seats) == 1 and fight.turns.policy(fight.bout.settings).prose != "off"
    return fight.seats[seats[0]].fighter_id if spoken else None


def reminder_time(now: datetime, deadline: datetime) -> datetime:
    """Return when to remind a player: with a quarter of the time left."""
    return deadline - (deadline - now) / 4


def ask(act: Action, fight: Fight, *, out_of_turn: bool = False) -> None:
    """Start the clock, unless the fight is paused, and call whoever must choose."""
    match, start = fight.match, act.league_time
    match.asked_at, match.deadline = start, start + timedelta(hours=fight.policy.hours)
    if fight.policy.total_hours and match.began_at:
        match.deadline = min(match.deadline, match.began_at + timedelta(hours=fight.policy.total_hours))
    match.due_at = None if match.paused else reminder_time(start, match.deadline) if fight.asked else start
    fight.save(act)
    if fight.asked:
        call(act, fight, out_of_turn=out_of_turn)


def allow_until(fight: Fight, deadline: datetime) -> None:
    """Keep a limit on the whole fight's length from falling before a deadline that a GM has granted."""
    if (hours := fight.policy.total_hours) and fight.match.began_at:
        fight.match.began_at = max(fight.match.began_at, deadline - timedelta(hours=hours))


def grant_a_turn(act: Action, fight: Fight) -> None:
    """Ask again, with a full turn on the clock however long the fight has lasted."""
    allow_until(fight, act.league_time + timedelta(hours=fight.policy.hours))
    ask(act, fight)


def call(act: Action, fight: Fight, *, reminder: bool = False, out_of_turn: bool = False) -> None:
    """Post whose turn it is, and tell them privately too. A forfeit or an ally's arrival comes `out_of_turn`."""
    match, interrupts = fight.match, out_of_turn or not act.by_a_player
    notice = TurnCall(match_id=match.id, step_id=fight.latest.id, reminder=reminder, interrupts=interrupts)
    act.post(notice, Place.THREAD, match)
    names: dict[int | None, list[str]] = {}
    for prompt in () if match.paused else fight.unanswered:
        names.setdefault(fight.fighters[prompt.seat].owner_id, []).append(fight.name(prompt.seat))
    for owner_id, waiting in names.items():
        opening = "Time is running out for" if reminder else "It is the turn of"
        act.ping(
            owner_id, say("{} {} in match #{match}. Use /act.", opening, listed(waiting), match=match.id), after=match
        )
