"""A whole card typed at once, a match to a line: `Ash vs Birch | cage | The Belt`."""

import re
from dataclasses import replace

from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page, TextField
from bot.engine.names import find, fold
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fights.booking import Booking, side
from bot.league.shows import cards, planning
from bot.league.shows.planning import Edit
from bot.store import fighters, titles
from bot.store.sentences import joined

LINES = TextField(
    "matches", "A match on each line, the main event last", 2000, note="Ash vs Birch | type | title", prose=True
)

_BULLET = re.compile(r"^(?:[0-9]{1,2}[.)]|[-*•])\s+")
_VERSUS = re.compile(r"(\s+(?:vs?\.?|versus)\s+)", re.IGNORECASE)


def _sides(s: Session, typed: str) -> list[str]:
    """Cut a line at each "vs", but for one that is part of a fighter's name, as in Henry V Jones."""
    first, *rest = _VERSUS.split(typed)
    sides = [first]
    for word, name in zip(rest[::2], rest[1::2], strict=True):
        if fighters.named(s.db, s.league.id, fold(whole := sides[-1] + word + name)):
            sides[-1] = whole
        else:
            sides.append(name)
    return sides


def _read(s: Session, line: str) -> Booking:
    who, *terms = (part.strip() for part in _BULLET.sub("", line).split("|"))
    if len(sides := _sides(s, who)) < 2:
        raise Refusal("Write a match as names with “vs” between them.")
    if len(sides) > 2 and any(len(side(s, each)) > 1 for each in sides):
        raise Refusal("With more than two sides, each is one fighter.")
    booking = Booking(sides[0], sides[1], others=", ".join(sides[2:]))
    types = [kind for kind in s.league.game.types(s.league.world) if kind.offered]
    known = {name: ("type", kind.key) for kind in types for name in (kind.label, kind.key)}
    known |= {title.name: ("title", title.name) for title in titles.in_league(s.db, s.league.id)}
    for term in filter(None, terms):
        option, value = find(term, known, "fight type or title")
        if getattr(booking, option):
            raise Refusal(f"A match has only one {option}.")
        booking = replace(booking, type=value) if option == "type" else replace(booking, title=value)
    return booking


@lookup
def form(s: Session, show_id: int) -> Page:
    """Ask for the matches."""
    return Page(cards.planned(s, show_id).name, (LINES,))


@action
def book(act: Action, show_id: int, typed: Answers) -> Edit:
    """Book every line at the end of a card or, if one is wrong, none."""
    show, done = cards.planned(act, show_id), []
    for number, line in enumerate(LINES.read(typed.get(LINES.key, "")).splitlines(), 1):
        try:
            done += [planning.book_on(act, show, _read(act, line.strip()))] if line.strip() else []
        except Refusal as reason:
            raise Refusal(f"Line {number}: {reason} Nothing was booked.") from None
    return planning.edited(act, show, joined("\n", done))
