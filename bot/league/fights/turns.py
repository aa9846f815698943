"""Taking a turn: seeing the legal moves, and making one with its post."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.engine import forms
from bot.engine.display import Section
from bot.engine.errors import Refusal
from bot.engine.fights import Choice, Move, Prompt
from bot.engine.forms import Answers, Field, Page, PickField, TextField, picked
from bot.engine.names import listed
from bot.league.core import drafts, petitions
from bot.league.core.notices import TurnCall
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, chore, lookup
from bot.league.fights import kept, locating, matches, places, quoting, running
from bot.league.fights.fight import Fight
from bot.league.fights.kept import Kept, draft_topic
from bot.league.fights.locating import MatchRef
from bot.league.fights.quoting import Message
from bot.league.fights.steps import Quote
from bot.league.fights.turn_reviews import TurnReview as TurnReview
from bot.league.fights.turn_reviews import under_review as under_review
from bot.store.fighters import Fighter
from bot.store.matches import Match, Phase
from bot.store.outbox import Place
from bot.store.sentences import say

POST_LIMIT = 4000
POST = kept.POST


@dataclass(frozen=True, slots=True)
class Ask:
    """A prompt, with who must answer it."""

    prompt: Prompt
    fighter: Fighter
    answered: bool
    away: bool
    glance: Sequence[Section] = ()  # the board at the size of a phone, as this seat needs it
    name: str = ""  # the fighter's, as it was at the bell


@dataclass(frozen=True, slots=True)
class Turn:
    """Where a live fight stands. `held` says why nobody can move; `callers` are seats that have called for help."""

    match: Match
    headline: str
    step_id: int
    deadline: datetime
    board: Sequence[Section]
    asks: Sequence[Ask]
    held: str
    callers: dict[int, str]
    glance: Sequence[Section] = ()  # the board at the size of a phone


@dataclass(frozen=True, slots=True)
class Press:
    """A move's button. With `as_gm` a GM presses it for the player. With `quoting` its post is a message."""

    match_id: int
    step_id: int
    seat: int
    move: str
    as_gm: bool = False
    quoting: bool = False


def call_everyone(act: Action) -> None:
    """Call whoever is due in each of the league's fights, as a pause ends."""
    for fight in locating.unfinished(act):
        if fight.unanswered and not _held(act, fight):
            running.call(act, fight)


def _held(s: Session, fight: Fight) -> str:
    if fight.match.paused or s.league.row.paused_at:
        return "A GM has paused this fight."
    return "A move is waiting for a GM's approval." if under_review(s, fight) else ""


def view(s: Session, fight: Fight, prompts: Sequence[Prompt]) -> Turn:
    """Show a live fight, with some of its prompts."""
    state, help_rules = fight.state(), fight.turns.reinforcements
    board = fight.turns.board(fight.bout, state)

    def glance(seat: int | None) -> Sequence[Section]:
        return fight.turns.glance(fight.bout, state, seat) if fight.turns.glance else board

    def ask(prompt: Prompt) -> Ask:
        seat, answered = prompt.seat, bool(fight.seats[prompt.seat].choice)
        return Ask(prompt, fight.fighter(seat), answered, fight.is_away(seat), glance(seat), fight.name(seat))

    asks = [ask(prompt) for prompt in prompts]
    callers = {seat: fight.name(seat) for seat in help_rules.callers(state)} if help_rules else {}
    held, due_at = _held(s, fight), fight.last_moment if any(each.away for each in asks) else fight.deadline
    return Turn(fight.match, fight.headline, fight.latest.id, due_at, board, asks, held, callers, glance(None))


@lookup
def details(s: Session, match_id: int) -> Turn:
    """Show a live fight to anyone, with the moves that are not sealed."""
    fight = locating.require_live(locating.named(s, match_id))
    return view(s, fight, [prompt for prompt in fight.asked if not prompt.sealed])


@lookup
def call(s: Session, match_id: int, step_id: int) -> Turn | None:
    """Show whose turn it is, unless the fight has moved on since that step."""
    fight = locating.named(s, match_id)
    current = fight.match.status is Phase.LIVE and fight.latest.id == step_id
    return view(s, fight, fight.asked) if current else None


def _mine(s: Session, fight: Fight) -> list[Prompt]:
    return [prompt for prompt in fight.asked if fight.fighter(prompt.seat).owner_id == s.user_id]


def _whose_turn(fight: Fight) -> str:
    return f"It is the turn of {listed(fight.name(prompt.seat) for prompt in fight.unanswered) or 'nobody'}."


def _own_turn(s: Session, ref: MatchRef) -> Turn:
    if not ref and not places.going_on(s) and not s.league.game.turns:
        raise Refusal(f"A fight in {s.league.game.title} is resolved at once, so it has no turns. See /challenge.")
    fight = locating.obvious(s, ref, lambda each: _mine(s, each), "No fight is waiting for you. See /me.")
    if not (mine := _mine(s, locating.require_live(fight))):
        raise Refusal(f"It is not your turn in match #{fight.match.id}. {_whose_turn(fight)}")
    return view(s, fight, mine)


@lookup
def own_turn(s: Session, ref: MatchRef) -> Turn:
    """Show the visitor's legal moves."""
    return _own_turn(s, ref)


@lookup
def quotable(s: Session, author_id: int, text: str, *, proxied: bool = False) -> dict[int, str]:
    """Return the fights that a message could be a move in, by number: this place's, or else all that wait."""
    quoting.require_usable(s, Message(0, 0, author_id, text, proxied))
    waiting: dict[int, str] = {}
    for row in s.reachable():
        s.enter(row.id)
        waiting |= {fight.match.id: fight.headline for fight in locating.unfinished(s) if _mine(s, fight)}
    here = [match.id for match in places.going_on(s)]
    if mine := {each: waiting[each] for each in here if each in waiting}:
        return mine
    return {} if any(not places.chosen(s, each) for each in here) else waiting


@chore
def quote(s: Session, author_id: int, text: str, ref: MatchRef = None) -> Turn:
    """Take a text of the visitor's as the post of their next move, which the bot will publish."""
    quoting.require_usable(s, Message(0, 0, author_id, text))
    turn = _own_turn(s, ref)
    kept.clear_the_form(s, turn.match.id, s.user_id, text)
    drafts.write(s, draft_topic(turn.match.id), {POST: text})
    return turn


def _require_unused(s: Session, quote: Quote) -> None:
    reviews = (TurnReview.model_validate_json(row.body) for row in petitions.waiting(s, TurnReview))
    quoting.require_unused(s, quote, (review.quote for review in reviews if review.quote))


@chore
def take_message(s: Session, message: Message, ref: MatchRef = None) -> tuple[Turn, int]:
    """Add a message to the post of the visitor's next move. Return their turn, and how many messages the post has."""
    quoting.require_usable(s, message)
    turn = _own_turn(s, ref)
    fight = Fight(s, turn.match)
    if fight.policy.prose == "off":
        raise Refusal(f"Moves in {s.league.name} have no posts. Press a move, or use /act.")
    _require_unused(s, Quote(channel_id=message.channel_id, message_ids=(message.id,)))
    return turn, len(quoting.gather(s, fight, message, POST_LIMIT).texts)


@chore
def drop_messages(s: Session, match_id: int) -> None:
    """Start the visitor's post afresh, without the messages that they had chosen."""
    if drafts.read(s, draft_topic(match_id)).get(POST) == quoting.gathered(s, match_id).move.post:
        drafts.write(s, draft_topic(match_id), {})
    quoting.let_go(s, match_id)


def _pressed(s: Session, press: Press) -> tuple[Fight, Prompt, Move]:
    fight = locating.require_live(locating.named(s, press.match_id))
    if press.as_gm:
        s.require_gm()
    if fight.latest.id != press.step_id:
        raise Refusal(f"That button is from an earlier turn. {_whose_turn(fight)} /act shows the moves.")
    for prompt in fight.asked if press.as_gm else _mine(s, fight):
        for move in prompt.moves:
            if (prompt.seat, move.key) == (press.seat, press.move):
                if not press.as_gm and (held := _held(s, fight)):
                    raise Refusal(f"{held} You will be called when it goes on.")
                return fight, prompt, move
    raise Refusal(f"That move is not yours to make. {_whose_turn(fight)}")


def _fields(fight: Fight, move: Move, *, as_gm: bool) -> tuple[Field, ...]:
    prose = fight.policy.prose
    if move.free or prose == "off":
        return move.fields
    post = TextField(
        POST, "Your post", POST_LIMIT, note=move.note[:100], required=prose == "required" and not as_gm, prose=True
    )
    return (*move.fields, post)


def without_secrets(prompt: Prompt) -> Prompt:
    """Return a prompt as a GM may see it: a sealed one's current answers are its owner's alone."""
    if not prompt.sealed:
        return prompt
    moves = [
        replace(move, note="", fields=tuple(replace(field, value=field.picks[0].value) for field in move.fields))
        for move in prompt.moves
    ]
    return replace(prompt, text="", moves=tuple(moves))


def _as_left(field: Field, returned: Kept) -> Field:
    """Fill a field in from a move that has come back, unless that answer can no longer be given."""
    answers = {**(returned.choice.answers if returned.choice else {}), POST: returned.post}
    if field.key not in answers or len(answers[field.key]) > POST_LIMIT:
        return field
    if isinstance(field, PickField) and not {pick.value for pick in field.picks} >= set(picked(answers[field.key])):
        return field
    return replace(field, value=answers[field.key])


def _move_form(s: Session, press: Press) -> tuple[Page, str]:
    fight, prompt, move = _pressed(s, press)
    if press.as_gm:
        move = next(each for each in without_secrets(prompt).moves if each.key == move.key)
    fields, returned = _fields(fight, move, as_gm=press.as_gm), kept.offered(s, press.match_id, press.seat)
    fields = fields if move.free else tuple(_as_left(field, returned) for field in fields)
    return Page(f"{move.label}: {fight.name(press.seat)}", fields), move.warning


@lookup
def move_form(s: Session, press: Press) -> tuple[Page, str]:
    """Return what must be filled in for a move, and its warning."""
    return _move_form(s, press)


@lookup
def begin_move(s: Session, press: Press) -> tuple[Page, str, Answers]:
    """Return a move's form and its warning, with what the visitor has drafted in that match."""
    return *_move_form(s, press), drafts.read(s, draft_topic(press.match_id))


def _read_move(s: Session, fight: Fight, press: Press, move: Move, typed: Answers) -> tuple[Choice, Kept]:
    """Return what was chosen, and its post: typed, or made of messages that are on Discord already."""
    fields, written = _fields(fight, move, as_gm=press.as_gm), typed.get(POST, "")
    has_post = len(fields) > len(move.fields) and not press.as_gm
    post = quoting.behind(s, press.match_id, press.seat, written, quoting=press.quoting) if has_post else None
    if post and post.quote:
        _require_unused(s, post.quote)
    if press.quoting and has_post and fight.policy.prose == "required" and not (post or written):
        raise Refusal("No message is chosen as your post any more. Choose one again, or use /act.")
    answers = forms.read(fields, {**typed, POST: "…"} if post else typed)
    prose = answers.pop(POST, "")
    return Choice(move.key, answers), post or Kept(post=prose)


@action
def make_move(act: Action, press: Press, typed: Answers, reason: str = "") -> tuple[str, Turn | None]:
    """Make a move, or hand it to the GM for review. Return what was done, and what is left of the player's turn."""
    fight, prompt, move = _pressed(act, press)
    choice, post = _read_move(act, fight, press, move, typed)
    answers, prose, name, match = choice.answers, post.post, fight.name(press.seat), fight.match
    what = "gave orders" if prompt.sealed else f"chose {move.label}"
    if move.free:
        drafts.strike(act, draft_topic(match.id), typed.keys() - {POST})
    else:
        quoting.let_go(act, match.id)
        kept.use_up(act, match.id, press.seat, prose, quoting=press.quoting)
    if press.as_gm:
        act.rule(
            say("Acting for {} in match #{match}, the GM {}.", name, what, match=match.id),
            reason,
            about=fight.fighters,
            match=match,
        )
    else:
        fight.seats[press.seat].misses = 0
        act.log(say("{} {} in match #{match}.", name, what, match=match.id))
    if act.league.settings.review_turns and not (press.as_gm or prompt.sealed or move.free):
        picks = (pick.label for field in move.fields for pick in field.picks if pick.value == answers[field.key])
        label = ", ".join([move.label, *picks])
        review = TurnReview(seat=press.seat, choice=choice, label=label, prose=prose, quote=post.quote)
        match.due_at = None
        fight.save(act)
        matches.close_questions(act, match, f"{name} has moved after all.")
        petitions.file(act, review, fighter=fight.fighters[press.seat], match=match)
        act.post(TurnCall(match_id=match.id, step_id=fight.latest.id, quiet=True), Place.THREAD, match)
        stays = " Your post stays where it is." if post.quote else ""
        return f"Your move has gone to the GM for approval.{stays}", None
    running.choose(act, fight, press.seat, choice, prose, post.quote)
    mine = _mine(act, fight)
    more = (move.free or fight.latest.id == press.step_id) and any(each in fight.unanswered for each in mine)
    return f"{name} {what}.", view(act, fight, mine) if more and not press.as_gm else None


@action
def carry_on(act: Action, match_id: int, step_id: int) -> str:
    """Take the default for each of the visitor's sealed prompts that is still unanswered."""
    fight = locating.require_live(locating.named(act, match_id))
    waiting = [prompt for prompt in _mine(act, fight) if prompt.sealed and prompt in fight.unanswered]
    if not waiting:
        raise Refusal(f"You have no orders left to give. {_whose_turn(fight)}")
    _pressed(act, Press(match_id, step_id, waiting[0].seat, waiting[0].default.move))
    names = listed(fight.name(prompt.seat) for prompt in waiting)
    act.log(say("{} gave orders in match #{match}.", names, match=match_id))
    for prompt in waiting[1:]:
        fight.seats[prompt.seat].choice = running.STORED_CHOICE.dump_json(prompt.default).decode()
    running.choose(act, fight, waiting[0].seat, waiting[0].default, "")
    return f"{names} will carry on."
