"""A GM's hand on a fight in progress. Each intervention is posted, and goes on the match's record."""

from datetime import timedelta

from bot.engine.errors import Refusal
from bot.engine.forms import NumberField, TextField
from bot.engine.names import counted, find, fold, listed
from bot.league.core.notices import MatchCard, Story
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, forewarning, lookup
from bot.league.fighters import finding
from bot.league.fights import deadlines, kept, locating, matches, results, running, turn_reviews, turns
from bot.league.fights.fight import Fight, deed_of
from bot.league.fights.locating import MatchRef
from bot.league.fights.steps import Deed
from bot.league.fights.turns import POST_LIMIT, Turn
from bot.store import outbox
from bot.store.matches import Phase, StepRow
from bot.store.outbox import Place, Placement
from bot.store.sentences import say

MOST_HOURS = 720


def _unfinished(s: Session, ref: MatchRef) -> Fight:
    """Find a match that is not over, for a GM."""
    if not ref:
        s.require_gm()
    live = any(fight.match.status is Phase.LIVE for fight in locating.unfinished(s)) if not ref else False
    nothing = "No match is under way or waiting. See /match list."
    fight = locating.obvious(s, ref, lambda each: each.match.status is Phase.LIVE or not live, nothing)
    s.require_gm()
    if fight.match.over:
        raise Refusal(f"Match #{fight.match.id} is over. To take its result back, use /gm undo.")
    return fight


def _live(s: Session, ref: MatchRef) -> Fight:
    return locating.require_live(_unfinished(s, ref))


def _rule(act: Action, fight: Fight, summary: str, reason: str) -> str:
    return act.rule(summary, reason, about=fight.fighters, match=fight.match)


def _note(act: Action, fight: Fight, summary: str, reason: str) -> str:
    """Make a ruling that the rules never see."""
    _rule(act, fight, summary, reason)
    fight.record(act, Deed(kind="note"))
    fight.save(act)
    return summary


def _seat(fight: Fight, typed: str) -> int:
    seats = {fighter.name: seat for seat, fighter in enumerate(fight.fighters)}
    return finding.among(fight.s, typed, seats, say("fighter in match #{match}", match=fight.match.id))


@action
def pause(act: Action, ref: MatchRef, reason: str = "") -> str:
    """Stop a fight's clock and its moves."""
    fight = _live(act, ref)
    if fight.match.paused:
        raise Refusal(f"Match #{fight.match.id} is already paused.")
    fight.match.paused, fight.match.due_at = True, None
    summary = _note(act, fight, say("Paused match #{match}.", match=fight.match.id), reason)
    running.call(act, fight)
    return summary


def unpause(act: Action, fight: Fight, reason: str) -> str:
    """Let a paused match go on, with a full turn on the clock."""
    match = fight.match
    if not match.paused:
        raise Refusal(f"Match #{match.id} is not paused.")
    match.paused = False
    summary = _note(act, fight, say("Resumed match #{match}.", match=match.id), reason)
    if match.status is Phase.READY:
        matches.send_to_the_bell(act, fight)
    elif turn_reviews.under_review(act, fight):
        running.call(act, fight)
    else:
        matches.close_questions(act, match, "The GM gave more time.")
        running.grant_a_turn(act, fight)
    return summary


@action
def resume(act: Action, ref: MatchRef, reason: str = "") -> str:
    """Let a paused match go on."""
    return unpause(act, _unfinished(act, ref), reason)


@action
def extend(act: Action, ref: MatchRef, hours: int, reason: str = "") -> str:
    """Give more time for the turn."""
    fight = _live(act, ref)
    match = fight.match
    NumberField("hours", "Hours", 1, MOST_HOURS).read(str(hours))
    if match.paused or turn_reviews.under_review(act, fight):
        raise Refusal(f"The clock of match #{match.id} is stopped, and starts afresh when the fight goes on.")
    matches.close_questions(act, match, "The GM gave more time.")
    overdue = max(act.league_time - fight.deadline, timedelta())  # by the deadline that time away has put off
    match.deadline = (match.deadline or act.league_time) + overdue + timedelta(hours=hours)
    match.due_at = running.reminder_time(act.league_time, fight.deadline)
    running.allow_until(fight, match.deadline)
    summary = _note(
        act, fight, say("Extended the turn in match #{match} by {}.", counted(hours, "hour"), match=match.id), reason
    )
    running.call(act, fight)
    return summary


@action
def play_default(act: Action, ref: MatchRef, reason: str = "") -> str:
    """Go on at once, with the default for everyone who has not answered."""
    fight = _live(act, ref)
    names = listed(fight.name(prompt.seat) for prompt in fight.unanswered) or "everyone"
    summary = _rule(
        act, fight, say("Played the default for {} in match #{match}.", names, match=fight.match.id), reason
    )
    running.play_defaults(act, fight)
    return summary


def reason_topic(match_id: int) -> str:
    """Name the draft that carries a GM's reason from a command to its button."""
    return f"reason:{match_id}"


@lookup
def seats_to_act_for(s: Session, ref: MatchRef, fighter: str) -> Turn:
    """Show the moves that a GM could make for a player."""
    fight = _live(s, ref)
    prompts = [p for p in fight.asked if p.seat == _seat(fight, fighter)] if fighter else fight.unanswered
    if not prompts:
        raise Refusal(f"Match #{fight.match.id} is not waiting for {fighter or 'anyone'}.")
    return turns.view(s, fight, [turns.without_secrets(prompt) for prompt in prompts])


def _move_of(fight: Fight, before: StepRow, row: StepRow) -> str:
    """Name what was chosen in a step, but for what is sealed."""
    choices, prompts = deed_of(row).choices, fight.restored(before).prompts
    if any(prompt.sealed for prompt in prompts):
        return f"the orders of {listed(fight.name(seat) for seat in choices)}"
    chosen = ((p.seat, move) for p in prompts for move in p.moves if move.key == choices[p.seat].move)
    return listed(f"{move.label} by {fight.name(seat)}" for seat, move in chosen)


def _in_words(fight: Fight, row: StepRow) -> str:
    """Name a step that followed a move."""
    deed = deed_of(row)
    if deed.kind == "gauge":
        labels = {each.key: each.label for each in fight.turns.gauges(fight.bout, fight.state(row), deed.seat)}
        return (
            f"the ruling that set the {labels.get(deed.gauge, deed.gauge)} of {fight.name(deed.seat)} to {deed.value}"
        )
    if deed.kind == "withdraw":
        return "" if fight.fighters[deed.seat].gone else f"the forfeit of {fight.name(deed.seat)}"
    return "what the house and standing orders did next" if deed.kind == "moves" else ""


@action
def take_back(act: Action, ref: MatchRef, reason: str = "") -> str:
    """Strike the last move that a player made or missed, and all that came of it. Its post returns as a draft."""
    fight = _live(act, ref)
    if turn_reviews.under_review(act, fight):
        raise Refusal("The last move is still under review. Press Return on it, at /gm desk.")
    standing = [row for row in fight.steps() if row.state and not row.struck]
    moves = [row for row in standing if deed_of(row).kind == "moves" and not deed_of(row).automatic]
    if not moves:
        raise Refusal(f"No move has been made in match #{fight.match.id} yet.")
    struck = standing[standing.index(moves[-1]) :]
    if any(deed_of(row).kind == "join" for row in struck):
        raise Refusal("An ally has joined since that move. Take that back first, with /gm undo.")
    before, (last, *later) = standing[-len(struck) - 1], struck
    went = list(dict.fromkeys(told for row in later if (told := _in_words(fight, row))))
    went += ["the orders given since"] if any(seat.choice for seat in fight.seats) else []
    named, also = _move_of(fight, before, last), f" With it went {listed(went)}." if went else ""
    text = say("Took back the last move in match #{match}. That was {}.{}", named, also, match=fight.match.id)
    summary = _rule(act, fight, text, reason)
    matches.close_questions(act, fight.match, "The GM took a move back.")
    revived = set(fight.turns.active(fight.state(before))) - set(fight.turns.active(fight.state()))
    leavers = sorted(seat for seat in revived if fight.fighters[seat].gone)
    for row in struck:
        row.struck = True
        act.db.save(row)
    if (move := kept.of_step(last)).seat is not None:
        writer_id = last.author_id if last.prose else fight.fighters[move.seat].owner_id
        kept.give_back(act, fight.match.id, writer_id, move)
    forgiven = {*deed_of(last).choices, *(deed.seat for deed in map(deed_of, later) if deed.kind == "withdraw")}
    for number, seat in enumerate(fight.seats):
        seat.choice, seat.misses = None, 0 if number in forgiven else seat.misses
        seat.on_defaults = fight.fighters[number].gone  # such as one whose school was removed in mid-fight
    fight.record(act, Deed(kind="back"), fight.restored(before))
    for seat_number in sorted({deed.seat for deed in map(deed_of, later) if deed.kind == "handover"}):
        running.drop_orders(act, fight, seat_number)  # or the last player's would come back
    if leavers:  # they have left the league, so they cannot come back into the fight
        running.allow_until(fight, act.league_time + timedelta(hours=fight.policy.hours))
        deadlines.forfeit(act, fight, leavers)
    else:
        running.grant_a_turn(act, fight)
    return summary


@action
def set_gauge(act: Action, ref: MatchRef, fighter: str, gauge: str, value: int, reason: str = "") -> str:
    """Set one of a fighter's gauges."""
    fight = _live(act, ref)
    seat, state = _seat(fight, fighter), fight.state()
    if seat not in fight.turns.active(state):
        raise Refusal(f"{fight.name(seat)} is out of the fight. To bring them back, use /gm turn back.")
    found = find(gauge, {each.label: each for each in fight.turns.gauges(fight.bout, state, seat)}, "gauge")
    NumberField("value", found.label, 0, found.full).read(str(value))
    change = f"{found.label} of {fight.name(seat)} from {found.now} to {value}"
    summary = _rule(act, fight, say("Set the {} in match #{match}.", change, match=fight.match.id), reason)
    running.play(act, fight, Deed(kind="gauge", seat=seat, gauge=found.key or found.label, value=value))
    return summary


@lookup
def gauge_labels(s: Session, ref: MatchRef) -> list[str]:
    """List the gauges that a fight has."""
    fight = _live(s, ref)
    state = fight.state()
    gauges = (gauge for seat in fight.turns.active(state) for gauge in fight.turns.gauges(fight.bout, state, seat))
    return list(dict.fromkeys(gauge.label for gauge in gauges))


@action
def narrate(act: Action, ref: MatchRef, text: str) -> str:
    """Add the GM's own words to the story."""
    fight = _live(act, ref)
    prose = TextField("text", "Narration", POST_LIMIT, prose=True).read(text)
    summary = act.rule(
        say("Added narration to match #{match}.", match=fight.match.id), about=fight.fighters, posted=False
    )
    fight.record(act, Deed(kind="note"), prose=prose)
    act.post(Story(match_id=fight.match.id, prose=prose), Place.THREAD, fight.match)
    return summary


def _declared(fight: Fight, winner: str) -> tuple[int | None, str]:
    """Return the side that a GM names, which is none for a draw, and the ruling."""
    draw = not winner or (fold(winner) == "draw" and "draw" not in (fighter.key for fighter in fight.fighters))
    side = None if draw else fight.seats[_seat(fight, winner)].side
    return side, "a draw" if side is None else f"a win for {fight.side_names[side]}"


@forewarning
def ending(s: Session, ref: MatchRef, winner: str) -> tuple[int, str]:
    """Return the match that would be ended, and how."""
    fight = _live(s, ref)
    return fight.match.id, f"{fight.headline} will end now as {_declared(fight, winner)[1]}, and count."


@action
def end(act: Action, match_id: int, winner: str, reason: str = "") -> str:
    """Declare a winner, or a draw."""
    fight = _live(act, match_id)
    side, ruling = _declared(fight, winner)
    summary = _note(act, fight, say("Declared match #{match} {}.", ruling, match=match_id), reason)
    results.finish(act, fight, fight.decided(side, "ruling"))
    return summary


@forewarning
def voiding(s: Session, ref: MatchRef) -> tuple[int, str]:
    """Return the match that would be voided, and what that means."""
    fight = _unfinished(s, ref)
    return fight.match.id, f"{fight.headline} will be called off. Nobody wins, and no record changes."


def call_off(act: Action, fight: Fight, reason: str) -> str:
    """Void a match that is not over."""
    summary = _note(act, fight, say("Voided {} (match #{match}).", fight.headline, match=fight.match.id), reason)
    matches.cancel(act, fight.match, "A GM voided it.")
    return summary


@action
def void(act: Action, match_id: int, reason: str = "") -> str:
    """Call a match off, at any stage short of its result."""
    return call_off(act, _unfinished(act, match_id), reason)


@action
def move(act: Action, ref: MatchRef, thread: tuple[int, int] | None, reason: str = "") -> str:
    """Go on in a thread, given with its channel. With none it is the visitor's thread, or else a new one."""
    fight = _live(act, ref)
    match, key, here = fight.match, outbox.thread_key(fight.match.id), act.visit
    elsewhere = here.parent_id and match.id not in outbox.matches_in_thread(act.db, here.channel_id or 0)
    thread_id, parent_id = thread or ((here.channel_id, here.parent_id) if elsewhere else (None, None))
    if thread_id and parent_id not in act.league.channel_ids:
        raise Refusal(f"Choose a thread in a channel of {act.league.name}, or none for a new one.")
    threaded = bool(thread_id or act.league.settings.threads)
    if not threaded and not outbox.placement(act.db, key):
        raise Refusal(f"{act.league.name} has threads turned off, so I make none. Name a thread for the fight.")
    if thread_id:
        outbox.place(act.db, Placement(league_id=act.league.id, key=key, channel_id=thread_id))
    else:
        outbox.unplace(act.db, key)
        outbox.unplace(act.db, outbox.card_key(match.id))
        act.post(MatchCard(match_id=match.id), Place.CHANNEL, match)
    outbox.retry(act.db, act.now, act.league.row.guild_id)
    where = "another thread" if threaded else "the league's channel"
    summary = _note(act, fight, say("Moved {} (match #{match}) to {}.", fight.headline, where, match=match.id), reason)
    running.call(act, fight)
    return summary
