"""Posts that are not public, or no longer are. Each is kept for its player, with what was chosen along with it."""

from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from pydantic import BaseModel

from bot.engine.errors import Refusal
from bot.engine.fights import Choice
from bot.league.core import drafts
from bot.league.core.session import Action, Session
from bot.league.core.usecase import chore, lookup
from bot.league.fights.fight import deed_of
from bot.league.fights.steps import Quote
from bot.store import people
from bot.store.matches import StepRow
from bot.store.people import Draft

POST = "post"
NO_MATCH = 0  # stands for the match of a roleplay
_WRITING, _KEPT = "post:", "kept:"


class Kept(BaseModel):
    """A returned move, or a post with no move. Only one with a `seat` is offered again."""

    post: str = ""
    seat: int | None = None
    choice: Choice | None = None
    quote: Quote | None = None


_Pile: TypeAlias = list[tuple[Draft, Kept]]


@dataclass(frozen=True, slots=True)
class Unpublished:
    """A post as /me shows it."""

    id: int
    match_id: int
    at: datetime
    prose: str


def draft_topic(match_id: int) -> str:
    """Name the draft of a post in a match."""
    return f"{_WRITING}{match_id}"


def _pile(s: Session, match_id: int, user_id: int) -> _Pile:
    rows = people.drafts_under(s.db, user_id, f"{_KEPT}{match_id}:")
    return [(row, Kept.model_validate_json(row.body)) for row in rows]


def _push(s: Session, match_id: int, user_id: int, kept: Kept) -> None:
    pile = _pile(s, match_id, user_id)
    serial = 1 + max((int(row.topic.rpartition(":")[2]) for row, _ in pile), default=0)
    s.db.remove(*(row for row, each in pile if each == kept))
    s.db.add(Draft(user_id=user_id, topic=f"{_KEPT}{match_id}:{serial}", body=kept.model_dump_json(), at=s.now))


def clear_the_form(s: Session, match_id: int, user_id: int, coming: str) -> None:
    """Put aside whatever else a player had begun to write in a match, to make room for the post that is `coming`."""
    begun = drafts.read(s, draft_topic(match_id), user_id).get(POST, "")
    if begun.strip() not in ("", coming.strip()):
        _push(s, match_id, user_id, Kept(post=begun))
    drafts.write(s, draft_topic(match_id), {}, user_id)


def give_back(act: Action, match_id: int, user_id: int | None, kept: Kept) -> None:
    """Return a move to its player. The last to come back is the first to be offered."""
    if user_id and (kept.post or (kept.choice and kept.choice.answers)):
        clear_the_form(act, match_id, user_id, kept.post)
        _push(act, match_id, user_id, kept)


def of_step(row: StepRow) -> Kept:
    """Return what a player put into a step. A closing post is no move, and nor are the orders of several seats."""
    deed = deed_of(row)
    choices = deed.choices
    seat = next(iter(choices)) if len(choices) == 1 else None
    return Kept(post=row.prose, seat=seat, choice=None if seat is None else choices[seat], quote=deed.quote)


def offered(s: Session, match_id: int, seat: int) -> Kept:
    """Return the move that the visitor's form for a seat opens on, which is blank if none has come back."""
    return _first_for(seat, _pile(s, match_id, s.user_id))


def _first_for(seat: int, pile: _Pile) -> Kept:
    return next((each for _, each in pile if each.seat == seat), Kept())


def _drop(act: Action, pile: _Pile, *gone: Kept) -> None:
    posts = {each.post for each in gone if each.post}
    act.db.remove(*(row for row, each in pile if each in gone or each.post.strip() in posts))


def drop(act: Action, match_id: int, user_id: int | None, gone: Kept) -> None:
    """Stop keeping a move that has been sent again, or stands again, and any other copy of its post."""
    _drop(act, _pile(act, match_id, user_id or 0), gone)


def use_up(act: Action, match_id: int, seat: int, prose: str, *, quoting: bool) -> None:
    """Empty the visitor's form as they move, and stop keeping that post and any returned move that it replaces."""
    drafts.write(act, draft_topic(match_id), {})
    if pile := _pile(act, match_id, act.user_id):
        returned = _first_for(seat, pile)
        rewritten = not returned.post or returned.quote or (prose and not quoting)
        _drop(act, pile, Kept(post=prose), *([returned] if rewritten else []))


def unpublished(s: Session) -> list[Unpublished]:
    """List the visitor's posts in every match, newest first."""
    rows = [row for prefix in (_WRITING, _KEPT) for row in people.drafts_under(s.db, s.user_id, prefix)]
    found = [Unpublished(row.id, int(row.topic.split(":")[1]), row.at, _prose(s, row)) for row in rows]
    return sorted((each for each in found if each.prose.strip()), key=lambda each: -each.id)


def _prose(s: Session, row: Draft) -> str:
    if row.topic.startswith(_KEPT):
        return Kept.model_validate_json(row.body).post
    return drafts.read(s, row.topic).get(POST, "")


@lookup
def posts(s: Session) -> list[Unpublished]:
    """Show the visitor's posts that are not public."""
    return unpublished(s)


@chore
def discard(s: Session, post_id: int) -> list[Unpublished]:
    """Throw one away, and show the rest."""
    if post_id not in (each.id for each in unpublished(s)):
        raise Refusal("That post is no longer kept. /me shows those that are.")
    s.db.remove(s.db.get(Draft, post_id))
    return unpublished(s)
