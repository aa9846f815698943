"""The GM's own words on a show: its opening, its close and any segment between."""

from dataclasses import replace

from bot.engine import forms
from bot.engine.forms import Answers, NumberField, Page, TextField
from bot.engine.names import NAME_LIMIT, find
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fights.turns import POST_LIMIT
from bot.league.shows import cards, planning
from bot.league.shows.planning import Edit
from bot.store import shows
from bot.store.shows import Part, Segment, Show

TEXT = TextField("text", "Your words", POST_LIMIT, note="Nobody sees them before they air", prose=True)
BILLING = TextField("billing", "What the card calls it", NAME_LIMIT, note="Such as Contract signing", required=False)


def _pinned(s: Session, show: Show, part: Part) -> Segment | None:
    return next((each for each in shows.segments(s.db, show.id) if each.part is part), None)


def _put(act: Action, show: Show, prose: str, part: Part | None, place: int | None = None, billing: str = "") -> str:
    """Put words on a card, in place of any earlier opening or close. Return what the card calls them."""
    if part and (earlier := _pinned(act, show, part)):
        cards.drop(act, earlier)
    segment = Segment(
        league_id=show.league_id,
        show_id=show.id,
        position=planning.make_room(act, show, None if part else place),
        part=part,
        billing=billing,
        author_id=act.user_id,
        prose=prose,
    )
    return cards.item(act, act.db.add(segment)).text


@action
def add(act: Action, ref: str | int, text: str, place: int | None = None, part: str = "", billing: str = "") -> Edit:
    """Put a GM's words on a card: at a place, or as the `part` that opens or closes it."""
    show = cards.planned(act, ref)
    pinned = find(part, {each.value: each for each in Part}, "part of a show") if part else None
    called = _put(act, show, TEXT.read(text), pinned, place, BILLING.read(billing))
    return planning.edited(act, show, act.rule(f"Put “{called}” on {show.name}.", posted=False))


@lookup
def segment_form(s: Session, show_id: int) -> Page:
    """Ask for a segment and its place."""
    show = cards.planned(s, show_id)
    cards.position_for(s, show, None)  # refuses a card that is full
    last = len(cards.running_order(s, show)) + 1
    return Page("Write a segment", (TEXT, BILLING, NumberField("position", "Its place", 1, last, str(last))))


def _frame(s: Session, show: Show) -> Page:
    written = {part: segment.prose if (segment := _pinned(s, show, part)) else "" for part in Part}
    fields = (replace(TEXT, key=part, label=f"The {part}", value=written[part], required=False) for part in Part)
    return Page("Opening and close", tuple(fields))


@lookup
def frame_form(s: Session, show_id: int) -> Page:
    """Ask for a show's opening and close, as they stand."""
    return _frame(s, cards.planned(s, show_id))


@action
def frame(act: Action, show_id: int, typed: Answers) -> Edit:
    """Set a show's opening and close. One that is left empty comes off."""
    show = cards.planned(act, show_id)
    answers = forms.read(_frame(act, show).fields, typed)
    for part in Part:
        earlier = _pinned(act, show, part)
        if earlier and not answers[part]:
            cards.drop(act, earlier)
        elif answers[part] != (earlier.prose if earlier else ""):
            _put(act, show, answers[part], part)
    return planning.edited(act, show, act.rule(f"Set the opening and close of {show.name}.", posted=False))


@lookup
def aired(s: Session, segment_id: int) -> tuple[Show, Segment]:
    """Return a segment with its show, for the bot to post."""
    segment = s.record(Segment, segment_id)
    return s.db.get(Show, segment.show_id), segment
