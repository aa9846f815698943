"""What a GM does to a show before it airs."""

from dataclasses import dataclass
from datetime import UTC, datetime

from bot.engine.errors import Refusal
from bot.engine.fights import Stage
from bot.engine.names import counted, find, fold, tidy
from bot.league.core import timetable
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, forewarning
from bot.league.fighters import finding
from bot.league.fights import booking, locating, matches, plans
from bot.league.fights.booking import Booking
from bot.league.shows import cards, series
from bot.league.shows.cards import ShowView
from bot.store import roleplays, shows
from bot.store.matches import Match, Phase
from bot.store.roleplays import Roleplay
from bot.store.sentences import say
from bot.store.shows import Airing, Segment, Show

MOST_PLANNED = 10


@dataclass(frozen=True, slots=True)
class Edit:
    """What was done, and the card as it now stands."""

    summary: str
    view: ShowView


def edited(act: Action, show: Show, summary: str) -> Edit:
    """Finish a change to a card."""
    cards.refresh(act, show)
    return Edit(summary, cards.view(act, show))


@action
def create(act: Action, name: str, stage: str = Stage.HOUSE, when: datetime | None = None, repeat: str = "") -> Edit:
    """Make a show with an empty card."""
    act.require_gm()
    if (often := series.read_repeat(repeat)) and not when:
        raise Refusal("A show that repeats needs a time. Give its first with the when option, such as Friday 8pm.")
    name, coming = tidy(name, "A show's name"), shows.unfinished(act.db, act.league.id)
    if any(fold(show.name) == fold(name) for show in coming):
        raise Refusal(f"A show called {name} is still to come or on air. Choose another name, such as “{name} 2”.")
    if sum(show.status is Airing.PLANNED for show in coming) >= MOST_PLANNED:
        raise Refusal(f"A league can plan up to {MOST_PLANNED} shows at a time. Air or cancel one first.")
    kind = find(stage, {each.value: each for each in Stage}, "kind of show")
    show = act.db.add(Show(league_id=act.league.id, name=name, stage=kind, due_at=when, repeat=often, anchor_at=when))
    airing = f", to air on {timetable.spelled(act, when)}" if when else ""
    airing += f", and then {often}" if often else ""
    return edited(act, show, act.rule(f"Created the show {name}{airing}.", posted=False))


@action
def schedule(act: Action, ref: str, when: datetime | None, repeat: str = "") -> Edit:
    """Set or move a show's time, which its successors then keep, or change how often it repeats."""
    show = cards.planned(act, ref)
    if not (moment := when or (show.due_at if repeat else None)):
        raise Refusal(f"Give {show.name} a time with the when option, such as Friday 8pm.")
    show.repeat = series.read_repeat(repeat) if repeat else show.repeat
    if show.books_itself and not show.repeat:
        raise Refusal("Fight night always repeats. To stop it, use /gm show night.")
    moved, show.due_at, show.anchor_at = bool(when and show.due_at), moment, moment
    act.db.save(show)
    summary = f"Moved {show.name} to" if moved else f"Scheduled {show.name} for"
    after = f", and then {show.repeat}" if show.repeat else ", with none to follow" if repeat else ""
    return edited(act, show, act.rule(f"{summary} {timetable.spelled(act, moment)}{after}.", posted=moved))


def book_on(act: Action, show: Show, typed: Booking) -> str:
    """Make a match at the end of a card. Return what was done."""
    position = cards.position_for(act, show, None)
    card = booking.draw_up(act, typed, today=False, billing=show.name)
    cards.put_on(act, show, card.match, position)
    then = timetable.as_of(act, show.due_at or act.now)
    warnings = (booking.hindrance(then, fighter) for fighter in card.fighters)
    doubt = next((f" As things stand it would be called off: {each}" for each in warnings if each), "")
    return say(
        "Booked {} for {}, as match #{match}.{}",
        card.headline,
        show.name,
        plans.caution(card) + doubt,
        match=card.match.id,
    )


@action
def book(act: Action, typed: Booking, ref: str) -> Edit:
    """Make a match for a show, at the end of its card."""
    show = cards.planned(act, ref)
    return edited(act, show, book_on(act, show, typed))


def _agreed_match(act: Action, typed: str) -> Match:
    """Find a match that waits, and take it from wherever it was waiting."""
    league = act.league
    match = locating.named(act, typed).match
    if match.league_id != league.id:
        raise Refusal(f"Match #{match.id} belongs to another league.")
    if match.status not in (Phase.BOOKED, Phase.REVIEW):
        stage = "has yet to be accepted" if match.status is Phase.PROPOSED else "is past waiting for a show"
        raise Refusal(f"Match #{match.id} {stage}. To make a new one, use /gm book with its show option.")
    matches.close_questions(act, match, say("Match #{match} is on a show.", match=match.id))
    return match


def _roleplay(s: Session, typed: str) -> Roleplay:
    if (number := locating.number_in(typed)) is not None:
        post = s.db.find(Roleplay, number)
        if not post or post.league_id != s.league.id:
            raise Refusal(f"{s.league.name} has no such roleplay. Pick one from the list, or name its fighter.")
        return post
    fighter = finding.fighter(s, typed)
    for post in reversed(roleplays.since(s.db, s.league.id, datetime.fromtimestamp(0, UTC))):
        if post.fighter_id == fighter.id:
            return post
    raise Refusal(f"{fighter.name} has posted no roleplay. Players write them with /roleplay.")


def make_room(act: Action, show: Show, place: int | None) -> float:
    """Return the position of a place on a card, and keep what should follow that place behind it."""
    position = cards.position_for(act, show, place)
    # A challenge that waits for any show opens the card, so one that is to come later must be put on this show.
    for later in cards.running_order(act, show):
        if not later.id and later.position > position:
            cards.put_on(act, show, act.db.get(Match, later.match_id), later.position)
    return position


@action
def add(act: Action, ref: str, match: str = "", roleplay: str = "", place: int | None = None) -> Edit:
    """Put a waiting match or a roleplay on a card, or move it there."""
    show = cards.planned(act, ref)
    if bool(match) == bool(roleplay):
        raise Refusal(
            "Give either a match, a roleplay or text. To make a new match, use /gm book with its show option."
        )
    piece = _agreed_match(act, match) if match else _roleplay(act, roleplay)
    if match and (elsewhere := shows.listing_of(act.db, piece.id)):
        cards.drop(act, elsewhere)
        cards.refresh(act, act.db.get(Show, elsewhere.show_id))
    for segment in cards.running_order(act, show):
        if (segment.match_id if match else segment.roleplay_id) == piece.id:
            cards.drop(act, segment)
    text = cards.item(act, cards.put_on(act, show, piece, make_room(act, show, place))).text
    return edited(act, show, act.rule(f"Put “{text}” on {show.name}.", posted=False))


def _segment(s: Session, show: Show, typed: str) -> Segment:
    """Find a segment by its place, by its match's number after a #, or by its words or one of its fighters."""
    order, number = cards.running_order(s, show), locating.number_in(typed.partition(". ")[0])
    if number is None:
        found = [each for each in order if fold(typed) and fold(typed) in fold(cards.item(s, each).text)]
    elif typed.startswith("#"):
        found = [each for each in order if each.match_id == number]
    else:
        found = order[number - 1 : number]
    if len(found) != 1:
        problem = "more than one segment" if found else "no segment"
        raise Refusal(
            f"{show.name} has {problem} like “{typed[:60]}”. Give its place on the card, or pick from the list."
        )
    return found[0]


def release(act: Action, segment: Segment, why: str) -> None:
    """Take a segment off. A match that players agreed waits for another show, and one that was booked is off."""
    cards.drop(act, segment)
    if match := act.db.find(Match, segment.match_id):
        if match.booked:
            matches.cancel(act, match, why)
        else:
            cards.bill(act, match, None)


@forewarning
def removal(s: Session, ref: str, typed: str) -> tuple[Show, Match | None]:
    """Return the show, and the match that removing this segment would call off."""
    show = cards.planned(s, ref)
    match = s.db.find(Match, _segment(s, show, typed).match_id)
    return show, match if match and match.booked else None


@action
def remove(act: Action, ref: str | int, typed: str) -> Edit:
    """Take a segment off a card."""
    show = cards.planned(act, ref)
    segment = _segment(act, show, typed)
    item = cards.item(act, segment)
    fate = "" if not item.match else " It is called off." if item.match.booked else " It waits for another show."
    summary = act.rule(f"Took “{item.text}” off {show.name}.{fate}", posted=bool(item.match))
    release(act, segment, f"It was taken off {show.name}.")
    return edited(act, show, summary)


@forewarning
def cancellation(s: Session, ref: str | int) -> tuple[Show, str]:
    """Return the show that would be cancelled, and what that means."""
    show = cards.planned(s, ref)
    bouts = [s.db.get(Match, each.match_id) for each in shows.segments(s.db, show.id) if each.match_id]
    count = sum(match.booked for match in bouts)
    booked = f", and {counted(count, 'booked match', 'booked matches')} will be called off" if count else ""
    agreed = (
        " Those that players agreed will wait for the next show." if any(not match.booked for match in bouts) else ""
    )
    ended = " No more will follow. To miss only this one, move it with /gm show schedule." if show.repeat else ""
    return show, f"It will not air{booked}.{agreed}{ended}"


def call_off(act: Action, show: Show) -> None:
    """Cancel a show with all that is on it."""
    for segment in shows.segments(act.db, show.id):
        release(act, segment, f"{show.name} was cancelled.")
    cards.refresh(act, show)
    show.status, show.due_at = Airing.CANCELLED, None
    act.db.save(show)


@action
def cancel(act: Action, show_id: int, reason: str = "") -> str:
    """Cancel a show that has not aired."""
    show = cards.planned(act, show_id)
    summary = act.rule(f"Cancelled the show {show.name}{', and no more will follow' if show.repeat else ''}.", reason)
    call_off(act, show)
    return summary
