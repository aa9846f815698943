"""The one message of a newcomer's first fight."""

from bot.league.core.context import Visit
from bot.league.fights.first_fights import Arrival, DebutResult, arrival_key
from bot.store.outbox import card_key
from bot.ui.delivery.mail import Manner, Revision, renders
from bot.ui.kit.posts import say
from bot.ui.results import result_of


@renders(Arrival)
async def arrival(_: Visit, notice: Arrival) -> Revision:
    """Tell of a new fighter, in a message that their first fight can take over."""
    return Revision(arrival_key(notice.fighter_id), say(notice.text))


@renders(DebutResult)
async def debut_result(who: Visit, notice: DebutResult) -> Revision:
    """Turn a first fight's card into its result."""
    post = await result_of(who, notice.match_id)
    return Revision(card_key(notice.match_id), post, Manner.EDIT_ONLY)
