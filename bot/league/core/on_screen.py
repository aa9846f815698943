"""Keeping posts true: what each delivered notice shows, and what it should show once that has changed."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.league.core import spoilers
from bot.league.core.context import Visit
from bot.league.core.feature import Timer
from bot.league.core.notices import Notice, Standing, Story
from bot.league.core.session import Session
from bot.league.core.usecase import chore, commit, lookup
from bot.store import leagues, posts
from bot.store.actions import Entry
from bot.store.leagues import LeagueRow
from bot.store.outbox import Letter
from bot.store.posts import Posted
from bot.store.rows import Db

DELETED = "This is closed: its league has been deleted."


@dataclass(frozen=True, slots=True)
class Receipt:
    """What a letter put on screen, drawn `as_of` an action. A `card` belongs to its record, and not to one action."""

    channel_id: int
    message_ids: Sequence[int]
    digest: int
    as_of: int
    card: bool = False
    veiled: int = 0  # stands for the untold results that it was drawn without
    notice: Notice | None = None  # the letter's, if that has been read already
    drawn_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Review:
    """What a post should show: the note in `void`, or else `notice` drawn afresh or, with neither, what it does."""

    post: Posted
    standing: Standing
    notice: Notice | None
    as_of: int
    veiled: int = 0
    redundant: bool = False  # it can go, since an earlier post will carry the same note, or a note is not worth a pin
    drawn_at: datetime | None = None


def _day_after(s: Session, league_id: int, drawn_at: datetime) -> datetime | None:
    """Return when the day of a drawing ends. That has passed, if its post was on its way at midnight."""
    league = s.enter(league_id)
    return None if league.row.paused_at else league.moment_of(league.date_at(drawn_at) + timedelta(1))


def _follow(s: Session, post: Posted, standing: Standing, drawn: Receipt | Review) -> None:
    post.veiled = drawn.veiled if standing.subjects else 0
    post.again_at = _day_after(s, post.league_id, drawn.drawn_at or s.now) if standing.daily else None
    # The triggers cannot have seen what happened to a new subject while the post was on its way.
    post.stale += posts.latest_action(s.db, post.league_id) != drawn.as_of
    post.settled_at = None if standing.waiting else post.settled_at or s.now
    if post.id:
        s.db.save(post)
        posts.follow(s.db, post, standing.subjects)
    else:
        posts.follow(s.db, s.db.add(post), standing.subjects, new=True)


def remember(s: Session, letter: Letter, receipt: Receipt) -> None:
    """Note what a letter put on screen, in a new message or over an earlier one."""
    notice = receipt.notice or Notice.kinds[letter.kind].model_validate_json(letter.body)
    standing = notice.standing(s.db)
    *leading, last = receipt.message_ids
    kept = standing.subjects or standing.void
    post = Posted(
        league_id=letter.league_id,
        action_id=None if receipt.card else letter.action_id,
        lane=letter.lane,
        match_id=letter.match_id,
        kind=letter.kind,
        body=letter.body if kept else "",
        body_mentions=letter.body_mentions if kept else "{}",
        channel_id=receipt.channel_id,
        message_id=last,
        leading=" ".join(map(str, leading)),
        digest=receipt.digest,
        stale=bool(standing.void) or standing.redraw not in (None, notice),  # it aged in the outbox
    )
    if standing.redraw and (letter.attempts or posts.interrupted(s.db, letter.id)):
        # If an earlier try arrived, Discord has answered the nonce with that message, and dropped what was drawn now.
        post.digest, post.stale = posts.UNKNOWN, 1
    if earlier := posts.at(s.db, last):
        post.leading, post.match_id = earlier.leading, post.match_id or earlier.match_id
        s.db.remove(earlier)
    _follow(s, post, standing, receipt)


def forget(s: Session, message_id: int | None) -> None:
    """Stop keeping a message true, since it is gone."""
    if post := posts.at(s.db, message_id):
        s.db.remove(post)


def erase_league(s: Session, league_id: int) -> None:
    """Erase a league, but for where its posts are that promise something, until each has been taken back."""
    promising = posts.waiting(s.db, league_id)
    leagues.erase(s.db, league_id)
    for post in promising:  # as new rows, which a review that is under way cannot write over
        where = post.model_dump(include={"league_id", "lane", "kind", "channel_id", "message_id", "leading"})
        s.db.add(Posted(**where, action_id=None, match_id=None, digest=posts.UNKNOWN, stale=1, settled_at=s.now))


@lookup
def leagues_due(s: Session, besides: Collection[int], limit: int) -> list[int]:
    """Return the leagues that have posts which may be out of date, leaving some out."""
    return posts.leagues_due(s.db, s.now, besides, limit)


@lookup
def due(s: Session, league_id: int, limit: int) -> list[Posted]:
    """Return a league's posts that may be out of date, the most pressing first."""
    return posts.due(s.db, s.now, league_id, limit)


@lookup
def review(s: Session, post_id: int) -> Review | None:
    """Say what a post should show now, unless it has been forgotten."""
    if not (post := s.db.find(Posted, post_id)):
        return None
    kind, as_of = Notice.kinds[post.kind], posts.latest_action(s.db, post.league_id)
    if not s.db.find(LeagueRow, post.league_id):
        return Review(post, Standing(void=DELETED), None, as_of, redundant=kind.pinned)
    if (cause := s.db.find(Entry, post.action_id)) and cause.undone_by:
        redundant = kind is Story and posts.follows_undone(s.db, post, cause.undone_by)
        return Review(post, Standing(void=kind.undone), None, as_of, redundant=redundant)
    notice = kind.model_validate_json(post.body) if post.body else None
    standing, veiled = notice.standing(s.db) if notice else Standing(), spoilers.mark(s.db, s.now, post.league_id)
    return Review(post, standing, standing.redraw or (notice if post.void else None), as_of, veiled, drawn_at=s.now)


@chore
def reviewed(s: Session, done: Review, digest: int | None) -> None:
    """Note what a post shows after its review. With no digest, it is gone or has nothing more to show."""
    if not (post := s.db.find(Posted, done.post.id)):
        return
    if digest is None or (done.standing.void and not done.standing.subjects):
        s.db.remove(post)
        return
    post.digest, post.void, post.retry_at = digest, bool(done.standing.void), None
    post.stale -= done.post.stale
    _follow(s, post, done.standing, done)


@chore
def redrawn(s: Session, message_id: int, digest: int) -> bool:
    """Note what the answer to a press has put in a message. Return whether that message is being kept true."""
    if post := posts.at(s.db, message_id):
        post.digest = digest
        s.db.save(post)
    return bool(post)


@chore
def put_off(s: Session, post_id: int, wait: timedelta) -> None:
    """Try an edit again later. It may have been made, though Discord did not say so."""
    if post := s.db.find(Posted, post_id):
        post.retry_at, post.digest = s.now + wait, posts.UNKNOWN
        s.db.save(post)


def _marking(name: str, due: Callable[[Db, datetime, int], list[int]], mark: Callable[[Session, int], None]) -> Timer:
    """Make a timer that marks posts as stale. Unlike a chore, it then wakes whatever edits them."""

    async def fire(visit: Visit, row_id: int) -> None:
        await commit(visit, lambda db: mark(Session(db, visit), row_id), f"the timer of {name}", durable=False)

    return Timer(name, due, fire)


def _told_since(db: Db, now: datetime, limit: int) -> list[int]:
    return list({league_id for league_id, was in posts.veiled(db) if was != spoilers.mark(db, now, league_id)})[:limit]


def _unveil(s: Session, league_id: int) -> None:
    posts.unveil(s.db, league_id, spoilers.mark(s.db, s.now, league_id))


UNVEILING = _marking("unveiling", _told_since, _unveil)
"""Has a post that was drawn in mid-show looked at again, once another result has been told."""


def _turn_the_day(s: Session, post_id: int) -> None:
    if post := s.db.find(Posted, post_id):
        post.stale, post.again_at = post.stale + 1, None
        s.db.save(post)


DATING = _marking("dating", posts.dated, _turn_the_day)
