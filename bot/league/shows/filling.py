"""Filling a card from the rankings."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from bot.engine.errors import Refusal
from bot.engine.fights import Kind
from bot.engine.forms import NumberField
from bot.engine.names import counted
from bot.league.core import timetable
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action
from bot.league.fighters import roster
from bot.league.fights import booking, matches
from bot.league.fights.matches import RECENT_DAYS, Card, Terms
from bot.league.shows import cards, planning
from bot.league.shows.planning import Edit
from bot.store import fighters, people, roleplays, shows
from bot.store import matches as stored
from bot.store.fighters import Fighter
from bot.store.matches import Match
from bot.store.shows import Show

USUAL_MATCHES, MOST_MATCHES = 4, 12
FRESH_ROLEPLAY = timedelta(days=7)


def _available(s: Session, show: Show) -> list[Fighter]:
    """Return, best first, those who are not on the card, will be fit for it, and can be there to play."""
    bouts = (s.db.get(Match, each.match_id) for each in cards.running_order(s, show) if each.match_id)
    engaged = {seat.fighter_id for match in bouts for seat in stored.seats(s.db, match.id)}
    then = timetable.as_of(s, show.due_at or s.now)
    house = [row for row in fighters.roster(s.db, s.league.id) if row.kind is Kind.HOUSE]
    return [
        row
        for row in [*(row for row, _ in roster.standings(s)), *house * s.league.settings.house_fighters]
        if row.id not in engaged
        and not booking.hindrance(then, row)
        and not (s.league.game.turns and row.owner_id and people.absences(s.db, row.owner_id, s.now))
    ]


def _pair_up(s: Session, show: Show) -> Iterator[tuple[Fighter, Fighter]]:
    """Pair each fighter with the nearest below them whom they have not met lately. The house takes who is left."""
    coming = [{row.id for row in Card(s, match).fighters} for match in stored.unfinished(s.db, s.league.id)]

    def suits(one: Fighter, other: Fighter) -> bool:
        allies = one.partner_id == other.id or matches.is_exhibition([[one], [other]])
        due_to_meet = any({one.id, other.id} <= each for each in coming)
        return not (allies or due_to_meet or matches.history(s, one, other).recent)

    left = _available(s, show)
    while left and not left[0].of_the_house:
        one = left.pop(0)
        if other := next((each for each in left if suits(one, each)), None):
            left.remove(other)
            yield one, other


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


@action
def fill(act: Action, ref: str, count: int = USUAL_MATCHES) -> Edit:
    """Add up to `count` singles matches below what is on the card, so that the best-ranked go on last."""
    show = cards.planned(act, ref)
    NumberField("matches", "The number of matches", 1, MOST_MATCHES).read(str(count))
    cards.position_for(act, show, None)  # refuses a card that is full
    room = min(count, cards.MOST_SEGMENTS - len(cards.running_order(act, show)))
    pairs = list(islice(_pair_up(act, show), room))
    if not pairs:
        raise Refusal(
            f"No two fighters are fit, off the card, and strangers for the last {RECENT_DAYS} days. "
            "Make a match yourself with /gm book and its show option."
        )
    wanted, opening = Terms(matches.fight_type(act, "", (1, 1))), len(shows.waiting(act.db, show)) + 1
    for one, other in pairs:
        card = booking.arrange(act, wanted, [[one], [other]], show.name, "from the rankings")
        cards.put_on(act, show, card.match, cards.position_for(act, show, opening))
    promos = f" and {counted(added, 'roleplay')}" if (added := _add_promos(act, show)) else ""
    summary = f"Filled {show.name} with {counted(len(pairs), 'match', 'matches')}{promos}."
    about = [fighter for pair in pairs for fighter in pair]
    return planning.edited(act, show, act.rule(summary, about=about, posted=False))
