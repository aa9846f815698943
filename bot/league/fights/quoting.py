"""Messages on Discord as the post of a move. Nobody can tell who is behind a proxy's, so its place and time must."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import BaseModel

from bot.engine.errors import Refusal
from bot.league.core import drafts
from bot.league.core.session import Session
from bot.league.fights import kept, places
from bot.league.fights.fight import Fight, deed_of
from bot.league.fights.kept import POST, Kept
from bot.league.fights.steps import Quote
from bot.store import quotes
from bot.store.matches import StepRow

JOINED_LIMIT = 12_000
USED = "That message is the post of another move. Write a new one."


@dataclass(frozen=True, slots=True)
class Message:
    """A message that a player has chosen. One that is `proxied` was posted through a webhook."""

    id: int
    channel_id: int
    author_id: int
    text: str
    proxied: bool = False


class Gathered(BaseModel):
    """The messages that have been chosen for the move `after` a step, by id."""

    after: int = 0
    channel_id: int = 0
    texts: dict[int, str] = {}

    @property
    def move(self) -> Kept:
        """The post that they make, in the order in which they were written."""
        ids = tuple(sorted(self.texts))
        quote = Quote(channel_id=self.channel_id, message_ids=ids) if ids else None
        return Kept(post="\n\n".join(self.texts[each] for each in ids), quote=quote)


def _topic(match_id: int) -> str:
    return f"quoted:{match_id}"


def gathered(s: Session, match_id: int) -> Gathered:
    """Return what the visitor has chosen so far in a match."""
    return Gathered.model_validate_json(drafts.read(s, _topic(match_id)).get("messages", "{}"))


def let_go(s: Session, match_id: int) -> None:
    """Forget the messages that the visitor has chosen."""
    drafts.write(s, _topic(match_id), {})


def require_usable(s: Session, message: Message) -> None:
    """Refuse a message that could be no move of the visitor's."""
    if not (message.proxied or message.author_id == s.user_id) or not message.text.strip():
        raise Refusal("Choose a message of your own, or your character's through a proxy, that has text in it.")


def require_unused(s: Session, quote: Quote, held: Iterable[Quote]) -> None:
    """Refuse messages of which one is the post of a move, or of one that is `held` for review."""
    taken = quotes.used(s.db, quote.channel_id).union(*(each.message_ids for each in held))
    if taken.intersection(quote.message_ids):
        raise Refusal(USED)


def _last_move(fight: Fight) -> StepRow:
    """Return the last step that used up a turn, or else the bell. A free move is part of the post that follows it."""
    rows = [row for row in fight.steps() if row.state and not row.struck]
    for before, row in zip(rows[-2::-1], rows[::-1], strict=False):
        if choices := deed_of(row).choices:
            free = {(p.seat, move.key) for p in fight.restored(before).prompts for move in p.moves if move.free}
            if any((seat, choice.move) not in free for seat, choice in choices.items()):
                return row
    return rows[0]


def _require_fresh(s: Session, fight: Fight, message: Message, last: StepRow) -> None:
    match = fight.match
    if message.channel_id != places.channel_of(s, match.id):
        raise Refusal(f"A proxy's post must be where match #{match.id} is being fought. Post it there, or use /act.")
    if message.id < quotes.told_at(s.db, match.id, last.number) or quotes.being_told(s.db, match.league_id, last.id):
        raise Refusal(f"That was written before the last move of match #{match.id}. Choose a post written since.")


def gather(s: Session, fight: Fight, message: Message, form_limit: int) -> Gathered:
    """Add a message to the visitor's next post. A post that fits in the form is put there too."""
    match_id, last = fight.match.id, _last_move(fight)
    if message.proxied:
        _require_fresh(s, fight, message, last)
    so_far, begun = gathered(s, match_id), drafts.read(s, kept.draft_topic(match_id)).get(POST, "")
    if (so_far.after, so_far.channel_id) != (last.id, message.channel_id) or begun not in ("", so_far.move.post):
        so_far = Gathered(after=last.id, channel_id=message.channel_id)
    earlier = so_far.move.post
    so_far.texts[message.id] = message.text.strip()
    post = so_far.move.post
    if len(post) > JOINED_LIMIT:
        raise Refusal(
            f"A post of several messages can have up to {JOINED_LIMIT:,} characters, and that would make "
            f"{len(post):,}. Those that you chose before still stand."
        )
    kept.clear_the_form(s, match_id, s.user_id, earlier or post)
    drafts.write(s, kept.draft_topic(match_id), {POST: post} if len(post) <= form_limit else {})
    drafts.write(s, _topic(match_id), {"messages": so_far.model_dump_json()})
    return so_far


def behind(s: Session, match_id: int, seat: int, written: str, *, quoting: bool) -> Kept | None:
    """Return the chosen messages that a move's post is, word for word. A post that has been reworded is a new one."""
    chosen = gathered(s, match_id).move
    if quoting and chosen.quote and not written:
        return chosen
    known = (chosen, kept.offered(s, match_id, seat))
    return next((each for each in known if each.quote and each.post.split() == written.split()), None)
