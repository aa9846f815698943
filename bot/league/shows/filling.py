"""Filling a card with singles matches, and the roleplays that lead into them."""

from datetime import timedelta

from bot.engine.errors import Refusal
from bot.engine.forms import NumberField
from bot.engine.names import counted
from bot.league.core.session import Action
from bot.league.core.usecase import action
from bot.league.fights import booking, match_types
from bot.league.fights.match_types import Terms
from bot.league.fights.matches import RECENT_DAYS
from bot.league.shows import cards, planning
from bot.league.shows.matchmaking import Matchmaker
from bot.league.shows.planning import Edit
from bot.store import matches as stored
from bot.store import roleplays, shows
from bot.store.fighters import Fighter
from bot.store.shows import Part, Show

USUAL_MATCHES, MOST_MATCHES = 4, 12
FRESH_ROLEPLAY = timedelta(days=7)


def _add_promos(act: Action, show: Show) -> int:
    """Lead into each match with the latest fresh roleplay by one of its fighters. Return how many there were."""
    used = shows.roleplays_used(act.db, act.league.id)
    fresh = roleplays.since(act.db, act.league.id, act.now - FRESH_ROLEPLAY)
    latest = {post.fighter_id: post for post in fresh}
    order, added = cards.running_order(act, show), 0
    for index, segment in reversed(list(enumerate(order))):
        seats = stored.seats(act.db, segment.match_id) if segment.match_id and segment.id else []
        posts = [post for seat in seats if (post := latest.pop(seat.fighter_id, None)) and post.id not in used]
        introduced = index and order[index - 1].roleplay_id
        if posts and not introduced and len(order) + added < cards.MOST_SEGMENTS:
            cards.put_on(act, show, max(posts, key=lambda post: post.id), cards.position_for(act, show, index + 1))
            added += 1
    return added


def add_matches(act: Action, show: Show, count: int) -> tuple[list[Fighter], str]:
    """Add up to `count` matches before those on a card, the best-ranked last. Return who is in them, and a tally."""
    order = cards.running_order(act, show)
    room = min(count, cards.MOST_SEGMENTS - len(order))
    if not (pairings := Matchmaker(act, show).pairings(room) if room > 0 else []):
        return [], ""
    wanted = Terms(match_types.fight_type(act, "", (1, 1)))
    first = sum(not each.id or each.part is Part.OPENING for each in order) + 1
    for each in pairings:
        card = booking.arrange(act, wanted, [[each.one], [each.other]], show.name, each.why)
        cards.put_on(act, show, card.match, cards.position_for(act, show, first))
    promos = f" and {counted(added, 'roleplay')}" if (added := _add_promos(act, show)) else ""
    billed = [fighter for each in pairings for fighter in (each.one, each.other)]
    return billed, counted(len(pairings), "match", "matches") + promos


@action
def fill(act: Action, ref: str | int, count: int = USUAL_MATCHES) -> Edit:
    """Add up to `count` singles matches to a card."""
    show = cards.planned(act, ref)
    NumberField("matches", "The number of matches", 1, MOST_MATCHES).read(str(count))
    cards.position_for(act, show, None)  # refuses a card that is full
    billed, tally = add_matches(act, show, count)
    if not billed:
        strangers = f"No two fighters are fit, off the card, and strangers for the last {RECENT_DAYS} days."
        unasked = "Nobody who has asked to be booked is fit, off the card, and has an opponent."
        raise Refusal(
            f"{unasked if show.books_itself else strangers} Make a match yourself with /gm book and its show option."
        )
    return planning.edited(act, show, act.rule(f"Filled {show.name} with {tally}.", about=billed, posted=False))
