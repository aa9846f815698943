"""Fight night: a weekly show that books itself, from the players who have asked to be booked."""

from calendar import FRIDAY
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

from bot.engine.errors import Refusal
from bot.engine.fights import Stage
from bot.engine.names import fold
from bot.league.core import timetable
from bot.league.core.feature import keeper_of
from bot.league.core.league import League
from bot.league.core.notices import Notice, Standing
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.crowd import seasons
from bot.league.shows import airing, cards, filling, series
from bot.league.shows.cards import ShowCard
from bot.store import fighters, shows
from bot.store.actions import Weight
from bot.store.leagues import LeagueRow
from bot.store.rows import Db
from bot.store.shows import Airing, Regular, Repeat, Show

NAME = "Fight Night"
USUAL_DAY, USUAL_TIME = FRIDAY, time(20)
NOTICE = timedelta(days=1)  # for which a card is up before it airs


class FightNightCall(Notice):
    """Fight night has started, and wants names."""

    league_id: int

    def standing(self, db: Db, /) -> Standing:
        coming = bool(shows.fight_night(db, self.league_id))
        return Standing([(Show, None), (LeagueRow, self.league_id)], self, waiting=coming)


@dataclass(frozen=True, slots=True)
class Night:
    """A league's fight night, which has no `show` while it is off, and the visitor's part in it."""

    league: League
    show: Show | None
    asked: int  # how many players want to be booked
    wanted: bool
    has_fighter: bool

    @property
    def offered(self) -> bool:
        """Whether the league could have one. A campaign makes its own fights."""
        return not keeper_of(self.league).own_fights


def _view(s: Session) -> Night:
    league, asked = s.league, shows.regulars(s.db, s.league.id)
    mine = fighters.owned(s.db, league.id, s.user_id)
    return Night(league, shows.fight_night(s.db, league.id), len(asked), s.user_id in asked, bool(mine))


@lookup
def view(s: Session, league_id: int) -> Night:
    """Show fight night, which anyone may see."""
    s.enter(league_id)
    return _view(s)


def _require_offered(s: Session) -> Night:
    s.require_gm()
    if not (night := _view(s)).offered:
        raise Refusal(f"{s.league.game.title} has no fight night, since its campaign makes each week's fights.")
    return night


@lookup
def controls(s: Session) -> Night:
    """Show fight night to a GM, who may start or stop it."""
    return _require_offered(s)


def _first_time(s: Session) -> datetime:
    today = s.now.astimezone(s.league.zone).date()
    first = datetime.combine(today + timedelta((USUAL_DAY - today.weekday()) % 7), USUAL_TIME, s.league.zone)
    return (first if first > s.now + NOTICE else first + timedelta(weeks=1)).astimezone(UTC)


@action
def start(act: Action, league_id: int | None = None, when: datetime | None = None) -> Night:
    """Start fight night: at `when`, or else on the first Friday evening that leaves time to ask for a match."""
    league = act.enter(league_id) if league_id else act.league
    if _require_offered(act).show:
        raise Refusal("Fight night is on already. Move it with /gm show schedule, or stop it with /gm show night.")
    when, taken = when or _first_time(act), series.taken_names(act)
    show = Show(
        league_id=league.id,
        name=series.next_name(NAME, taken) if fold(NAME) in taken else NAME,
        stage=Stage.HOUSE,
        repeat=Repeat.WEEKLY,
        anchor_at=when,
        books_itself=True,
        due_at=when,
    )
    act.db.add(show)
    act.rule(f"Started fight night, weekly from {timetable.spelled(act, when)}.", posted=False)
    act.post(FightNightCall(league_id=league.id))
    if season := seasons.begin_the_first(act):
        act.log(f"{season.name} began with it.")
    return _view(act)


@action
def ask(act: Action, league_id: int, *, wanted: bool) -> Night:
    """Say whether the visitor wants a match each week."""
    act.enter(league_id)
    if wanted and not shows.fight_night(act.db, league_id):
        raise Refusal("Fight night is off. A GM can start it with /gm show night.")
    known = shows.regular(act.db, league_id, act.user_id)
    if known and known.wanted == wanted:
        act.log("Gave the same answer about fight night.", Weight.UPKEEP)
        return _view(act)
    if known:
        known.wanted = wanted
        act.db.save(known)
    else:
        act.db.add(Regular(league_id=league_id, user_id=act.user_id, wanted=wanted))
    act.log("Asked to be booked on fight night." if wanted else "Asked not to be booked on fight night.")
    return _view(act)


def draw_up(act: Action, show: Show) -> None:
    """Book a fight night and post its card or, with nobody to book, pass to the next week in silence."""
    if show.due_at and show.due_at <= act.now:  # after a pause or a stoppage, its card is still up for a day
        show.due_at = act.now + NOTICE
    billed, tally = filling.add_matches(act, show, filling.MOST_MATCHES - show.trailed)
    if not cards.running_order(act, show):
        act.log(f"{show.name} waits for its next date, since there was nobody to book.", Weight.UPKEEP)
        series.skip(act, show)
        return
    act.log(f"Drew up the card of {show.name}" + (f", with {tally}." if billed else "."), Weight.TIMER)
    show.drawn = True
    act.db.save(show)
    act.post(ShowCard(show_id=show.id, drawn=True), lane=show.lane)


def showtime(act: Action, show: Show) -> None:
    """Put any show on air at its time, but never a fight night whose card nobody has seen."""
    if show.books_itself and not show.drawn:
        draw_up(act, show)
    else:
        airing.showtime(act, show)


def hold_show(act: Action, show_id: int) -> None:
    """Make any show that an undo has restored fit to go on."""
    airing.hold_show(act, show_id)
    if (show := act.db.find(Show, show_id)) and show.books_itself and show.status is Airing.PLANNED:
        _hold_card(act, show)


def _hold_card(act: Action, show: Show) -> None:
    """Leave an undone card to the GM, who can fill it again, and keep to one fight night."""
    coming = (each for each in shows.unfinished(act.db, show.league_id) if each.status is Airing.PLANNED)
    if any(each.books_itself and each is not show for each in coming):
        show.books_itself, show.repeat = False, None
    elif show.due_at and show.due_at <= act.now + NOTICE:
        show.drawn = True
    show.headlined = show.headlined or show.id in shows.without_a_main_event(act.db, act.now)
    act.db.save(show)
