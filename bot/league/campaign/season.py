"""A campaign as a season: the table of schools by renown, and its end after so many of the campaign's weeks."""

from collections import Counter
from collections.abc import Mapping
from datetime import date

from bot.engine.names import counted
from bot.games.schools.campaign.renown import RULES, SEASON_WEEKS, Source
from bot.league.core.competition import Competition
from bot.league.core.session import Action, Session
from bot.league.crowd import seasons as general
from bot.store import campaign, renown, schools, seasons
from bot.store.campaign import Week, WeekPhase
from bot.store.renown import RenownRow
from bot.store.schools import School
from bot.store.seasons import Laurel, Season


def _table(earned: Mapping[int, tuple[int, ...]], entrants: list[School]) -> list[Laurel]:
    """Rank schools by renown. A tie goes by fame, craft and war in turn, and then to the older school."""
    lines = []
    for school in sorted(entrants, key=lambda row: (sum(own := earned.get(row.id, ())), own, -row.id), reverse=True):
        parts = earned.get(school.id, ())
        detail = ", ".join(f"{source} {points}" for source, points in zip(Source, parts, strict=False) if points)
        lines.append(Laurel(holder=school.name, school_id=school.id, points=sum(parts), detail=detail))
    return lines


class Renown(Competition):
    """Open schools compete for renown."""

    rules = RULES
    keeps_time = True

    def table(self, s: Session, season: Season, until: date = date.max) -> list[Laurel]:
        """Return every open school."""
        return _table(renown.totals(s.db, season.id, until), schools.in_league(s.db, season.league_id))

    def first_season(self, s: Session) -> str:
        """Promise one with week 1, unless the league is older than seasons."""
        week = campaign.current(s.db, s.league.id)
        if s.league.row.predates_seasons or (week and week.phase is not WeekPhase.MUSTER):
            return ""
        return f"The first begins with week 1, and lasts {SEASON_WEEKS} weeks. {RULES}"

    def time_left(self, s: Session, season: Season) -> str:
        """Count the campaign's weeks, which are as long as its players take."""
        left = (season.weeks or 0) - renown.weeks_played(s.db, season.id)
        return f"{counted(left, 'week')} to go" if season.weeks else ""


def table_now(s: Session) -> list[Laurel]:
    """Return the table of the season that is being played, if one is."""
    season = seasons.running(s.db, s.league.id)
    return Renown().table(s, season) if season else []


def table_after(s: Session, week: Week) -> list[Laurel]:
    """Return the table as a week left it, if that was in a season."""
    season_id = renown.season_of(s.db, week.id)
    earned = renown.totals(s.db, season_id, week_id=week.id) if season_id else {}
    return _table(earned, [s.db.get(School, key) for key in renown.entrants(s.db, week.id)])


def progress(s: Session) -> str:
    """Say how far the season that is being played has come, or nothing."""
    if not (season := seasons.running(s.db, s.league.id)):
        return ""
    if not season.weeks:
        return f"{season.name} runs until a GM ends it"
    left = season.weeks - renown.weeks_played(s.db, season.id)
    return f"{season.name} has {counted(left, 'week')} to go" if left > 1 else f"This is the last week of {season.name}"


def standing(s: Session, school_name: str) -> str:
    """Tell a school where it stands in the season, or nothing."""
    if not (table := table_now(s)):
        return ""
    leader, own = table[0], next(each for each in table if each.holder == school_name)
    if not leader.points:
        return f"{progress(s)}. Most renown wins, by fame, craft or war: see /season."
    if own is leader:
        return f"{progress(s)}. You lead, with {own.points} renown."
    return f"{progress(s)}. You have {own.points} renown, and {leader.holder} leads with {leader.points}."


def begin_the_first(act: Action) -> None:
    """Make a new campaign a season, unless its league is older than seasons or has had one."""
    general.begin_the_first(act, SEASON_WEEKS)


def record(act: Action, week: Week, earned: Mapping[int, Counter[Source]]) -> None:
    """Add a week to the season. After its last, crown the champion and begin the next."""
    if not (season := seasons.running(act.db, act.league.id)):
        return
    act.db.save(season)  # so that undoing its start takes its weeks along
    for school in schools.in_league(act.db, act.league.id):
        links = {"league_id": week.league_id, "season_id": season.id, "week_id": week.id, "school_id": school.id}
        act.db.add(RenownRow.model_validate({**links, "day": act.today, **earned.get(school.id, {})}))
    if season.weeks and renown.weeks_played(act.db, season.id) >= season.weeks:
        act.log(general.close(act, season))
        act.log(f"{general.begin(act, weeks=season.weeks).name} began.")
