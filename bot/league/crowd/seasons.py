"""Starting and ending seasons. A season changes no fighter, so careers go on through it."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta

from bot.engine.errors import Refusal
from bot.engine.names import counted, tidy
from bot.league.core.notices import Notice, Standing
from bot.league.core.session import Action, Session
from bot.league.core.timers import UNDO_REACH
from bot.league.core.usecase import action, forewarning
from bot.league.crowd import awards
from bot.league.crowd.points import competition_of
from bot.store import seasons
from bot.store.actions import Entry, Weight
from bot.store.outbox import Place
from bot.store.rows import Db
from bot.store.seasons import Honour, Laurel, Season

USUAL_WEEKS, MOST_WEEKS = 6, 104
NAME_LIMIT = 50
DAY = timedelta(days=1)
HELD_AFTER_UNDO = 2 * DAY


class SeasonOpens(Notice):
    """A season has begun."""

    undone = "↩️ This season was undone by a GM."

    season_id: int

    def standing(self, db: Db, /) -> Standing:
        season = db.find(Season, self.season_id)
        return Standing([(Season, self.season_id)], self, waiting=bool(season and not season.ended_at))


class SeasonFinale(Notice):
    """A season is over: its champion, its awards and its picture."""

    undone = "↩️ A GM undid the end of this season."

    season_id: int

    def standing(self, _db: Db, /) -> Standing:
        return Standing([(Entry, None)], self)


def _lane(s: Session) -> str:
    """Name the lane of a season's posts. One that its feature times takes its turn among that feature's weeks."""
    return f"{Place.CHANNEL if competition_of(s.league).keeps_time else 'season'}:{s.league.id}"


def _run_to(s: Session, season: Season, last_day: date) -> None:
    season.last_day, season.next_at = last_day, s.league.clock_at(s.league.moment_of(last_day + DAY))


def begin(act: Action, name: str = "", weeks: int | None = None) -> Season:
    """Open the next season of a league that has none running, and announce it."""
    earlier = seasons.in_league(act.db, act.league.id)[-1:]
    number = earlier[0].number + 1 if earlier else 1
    act.db.save(*earlier)  # so that undoing the end of the last season undoes this
    season = Season(
        league_id=act.league.id,
        number=number,
        name=name or f"Season {number}",
        weeks=weeks,
        began_on=act.today,
        began_at=act.now,
        began_nth=seasons.next_nth(act.db, act.league.id, act.today, act.now),
    )
    if weeks and not competition_of(act.league).keeps_time:
        _run_to(act, season, act.today + timedelta(weeks=weeks) - DAY)
    act.post(SeasonOpens(season_id=act.db.add(season).id), lane=_lane(act))
    return season


def _hand_out(act: Action, season: Season) -> Laurel | None:
    """Keep a finished season's table and awards, under the names of the day. Return its champion."""
    competition = competition_of(act.league)
    table = competition.table(act, season)
    champion = competition.champion(act, season, table)
    crowned = [champion.model_copy(update={"kind": Honour.CHAMPION})] if champion else []
    seasons.strip(act.db, season.league_id, season.id)
    for laurel in (*crowned, *table, *awards.earned(act, season)):
        laurel.league_id, laurel.season_id = season.league_id, season.id
        act.db.add(laurel)
    season.results = seasons.count(act.db, season.league_id, season.span)
    act.db.save(season)
    return champion


def close(act: Action, season: Season) -> str:
    """End a season now, and announce how it was won. Return a sentence for the log."""
    season.ended_on, season.ended_at, season.next_at = min(act.today, season.last_day or date.max), act.now, None
    season.ended_nth = seasons.next_nth(act.db, act.league.id, act.today, act.now)
    act.db.save(*seasons.being_told(act.db, act.league.id))  # resting on a result keeps this hidden until it is told
    champion = _hand_out(act, season)
    act.post(SeasonFinale(season_id=season.id), Place.RESULTS, lane=_lane(act))
    return f"{champion.holder} won {season.name}." if champion else f"{season.name} had no champion."


def _require_manager(s: Session) -> Season | None:
    s.require_gm()
    if managed := competition_of(s.league).managed:
        raise Refusal(managed)
    return seasons.running(s.db, s.league.id)


@action
def start(act: Action, name: str = "", weeks: int | None = None, league_id: int | None = None) -> str:
    """Start a season. One with a length ends by itself, and is followed by another as long."""
    if league_id:
        act.enter(league_id)
    if running := _require_manager(act):
        raise Refusal(f"{running.name} is still being played. End it first, with /gm season end.")
    if weeks is not None and not 1 <= weeks <= MOST_WEEKS:
        raise Refusal(f"A season lasts from 1 to {MOST_WEEKS} weeks. Leave that out for one that you end yourself.")
    season = begin(act, tidy(name, "A season's name", NAME_LIMIT) if name else "", weeks)
    return act.rule(f"Started {season.name}" + (f", of {counted(weeks, 'week')}." if weeks else "."), posted=False)


def begin_the_first(act: Action, weeks: int = USUAL_WEEKS) -> Season | None:
    """Give a league its first season unasked, unless it is older than seasons are."""
    league = act.league
    if league.row.predates_seasons or competition_of(league).managed or seasons.in_league(act.db, league.id):
        return None
    return begin(act, weeks=weeks)


def _to_be_ended(s: Session, season_id: int | None) -> Season:
    wanted = s.record(Season, season_id) if season_id else None
    running = _require_manager(s)
    if wanted and wanted is not running:
        raise Refusal(f"{wanted.name} is over already.")
    if not running:
        raise Refusal("No season is being played. Start one with /gm season start.")
    return running


@forewarning
def ending(s: Session, season_id: int | None = None) -> tuple[Season, str]:
    """Return the season that a GM would end, and who would be its champion."""
    season, competition = _to_be_ended(s, season_id), competition_of(s.league)
    champion = competition.champion(s, season, competition.table(s, season))
    return season, champion.holder if champion else ""


@action
def end(act: Action, season_id: int) -> str:
    """End a season now. None follows it until a GM starts one."""
    season = _to_be_ended(act, season_id)
    return act.rule(f"Ended the season. {close(act, season)}", posted=False)


def run_out(act: Action, season: Season) -> None:
    """End a season after its last day, and begin the next. One in which nobody has fought goes on in silence."""
    if seasons.count(act.db, season.league_id, season.span):
        act.log(close(act, season), Weight.TIMER)
        act.log(f"{begin(act, weeks=season.weeks).name} began.", Weight.TIMER)
    else:
        _run_to(act, season, act.today + timedelta(weeks=season.weeks or 1) - DAY)
        act.db.save(season)
        act.log(f"{season.name} goes on, since nobody has fought in it.", Weight.UPKEEP)


def hold(act: Action, season_id: int) -> None:
    """Take back the laurels of a season whose end was undone, and keep it from ending again at once."""
    season = act.db.find(Season, season_id)
    if not season or not season.ended_at:
        seasons.strip(act.db, act.league.id, season_id)
    if season and season.last_day and not season.ended_at and season.last_day < act.today:
        _run_to(act, season, act.today + HELD_AFTER_UNDO)
        act.db.save(season)


def recount(act: Action, _match_id: int) -> None:
    """Hand out a finished season's laurels again, if an undo has taken a result from it."""
    for season in seasons.in_league(act.db, act.league.id):
        in_reach = season.ended_at and season.ended_at >= act.now - UNDO_REACH
        if in_reach and seasons.count(act.db, season.league_id, season.span) < season.results:
            _hand_out(act, season)


def follow_the_zone(act: Action) -> None:
    """Keep a season's end at the league's midnight."""
    if (season := seasons.running(act.db, act.league.id)) and season.last_day:
        was = season.next_at
        _run_to(act, season, season.last_day)
        if season.next_at != was:
            act.db.save(season)


def fixtures(s: Session) -> Iterator[tuple[str, datetime | None]]:
    """List the end of the season."""
    if (season := seasons.running(s.db, s.league.id)) and season.next_at:
        yield f"{season.name} ends", s.league.real_time(season.next_at)
