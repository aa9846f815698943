"""In a season, each fight night names the next one's main event as it ends, so that there is always a pick to make."""

from itertools import combinations

from bot.league.core import timetable
from bot.league.core.session import Action, Session
from bot.league.crowd import points
from bot.league.fights import booking, match_types
from bot.league.fights.match_types import Terms
from bot.league.shows import cards
from bot.league.shows.cards import ShowCard
from bot.league.shows.matchmaking import Matchmaker, bookable
from bot.store import seasons, shows
from bot.store.actions import Weight
from bot.store.fighters import Fighter
from bot.store.sentences import say
from bot.store.shows import Show

CONTENDERS = 6


def _pair(s: Session, show: Show) -> tuple[Fighter, Fighter] | None:
    """Choose the best-placed two who can be there. Only on a season's last night may they have met lately."""
    season, maker = seasons.running(s.db, s.league.id), Matchmaker(s, show)
    if not season or cards.running_order(s, show):
        return None
    staying = bookable(timetable.as_of(s, show.due_at or s.now))
    free = {row.id: row for row in maker.queue if row.owner_id in staying}
    table = points.tallies(seasons.fought(s.db, s.league.id, season.span))
    best, again = [free[each] for each in table if each in free][:CONTENDERS], bool(cards.closes(s, show))
    return next((pair for pair in combinations(best, 2) if maker.suits(*pair, again=again)), None)


def name(act: Action, show: Show) -> None:
    """Book a fight night's main event, unless a GM has begun its card or nobody suits."""
    pair = _pair(act, show)
    show.headlined, show.trailed = True, bool(pair)
    act.db.save(show)
    if not pair:
        act.log(f"{show.name} has no main event ahead of its card.", Weight.UPKEEP)
        return
    wanted = Terms(match_types.fight_type(act, "", (1, 1)))
    card = booking.arrange(act, wanted, [[each] for each in pair], show.name, "from the season's table")
    cards.put_on(act, show, card.match, cards.position_for(act, show, None))
    act.log(
        say("Named {} as the main event of {} (match #{match}).", card.headline, show.name, match=card.match.id),
        Weight.TIMER,
    )
    behind_the_results = shows.lane_of(shows.night_before(act.db, show))
    act.post(ShowCard(show_id=show.id), lane=behind_the_results, pause=act.league.settings.pacing)
