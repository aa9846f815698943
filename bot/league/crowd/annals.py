"""Looking seasons up: the one being played, a past one with its picture, and the hall of fame."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import date

from bot.engine.errors import Refusal
from bot.engine.names import counted
from bot.engine.posters import Line, Poster
from bot.league.core.league import League
from bot.league.core.session import Session
from bot.league.core.usecase import lookup
from bot.league.crowd.points import competition_of
from bot.store import seasons
from bot.store.fighters import Fighter
from bot.store.privacy import NOBODY
from bot.store.schools import School
from bot.store.seasons import Honour, Laurel, Season

TITLES = {
    Honour.CHAMPION: "Champion",
    Honour.FIGHT: "Fight of the season",
    Honour.UPSET: "Biggest upset",
    Honour.STREAK: "Longest streak",
    Honour.NEWCOMER: "Best newcomer",
    Honour.TIPSTER: "Best tipster",
}
PICTURED = 5


def holder(laurel: Laurel) -> str:
    """Name whoever has a laurel."""
    return laurel.holder or laurel.owner_name or NOBODY.capitalize()


def _day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def dates(season: Season) -> str:
    """Say when a season runs, by its league's calendar."""
    last = season.ended_on or season.last_day
    if last:
        return f"{_day(season.began_on)} to {_day(last)}"
    since = f"Since {_day(season.began_on)}"
    return f"{since}, for {counted(season.weeks, 'week')} of the campaign" if season.weeks else since


@dataclass(frozen=True, slots=True)
class SeasonView:
    """A season as it stands or as it ended. `past` pairs each finished season with its champion's name, if any."""

    league: League
    season: Season
    rules: str
    table: Sequence[Laurel]
    champion: Laurel | None
    awards: Sequence[Laurel]
    past: Sequence[tuple[Season, str]]
    time_left: str = ""

    @property
    def poster(self) -> Poster | None:
        """The picture of a season that was won."""
        if not (won := self.champion):
            return None
        places = tuple(Line(str(each.points), each.holder, each.detail) for each in self.table[:PICTURED])
        awards = tuple(Line(TITLES[each.kind], holder(each), each.detail) for each in self.awards)
        feat = f"{counted(won.points, 'point')} · {won.detail}" if won.points else won.detail
        alt = [f"{won.holder} is the champion of {self.season.name} in {self.league.name}: {feat}."]
        alt += ["The table: " + ", ".join(f"{each.name} {each.label}" for each in places) + "."]
        alt += [f"{each.label}: {each.name}." for each in awards]
        champion = Line(TITLES[Honour.CHAMPION], won.holder, feat)
        return Poster(" ".join(alt), self.league.name, self.season.name, dates(self.season), champion, places, awards)


def _past(held: Sequence[Season], won: Sequence[Laurel]) -> list[tuple[Season, str]]:
    champions = {each.season_id: each.holder for each in won if each.kind is Honour.CHAMPION}
    return [(each, champions.get(each.id, "")) for each in held if each.ended_at]


def described(s: Session, season: Season) -> SeasonView:
    """Gather all that is shown of a season."""
    return _described(s, season, seasons.in_league(s.db, s.league.id))


def _described(s: Session, season: Season, held: Sequence[Season]) -> SeasonView:
    competition = competition_of(s.league)
    kept = seasons.laurels(s.db, season) if season.ended_at else competition.table(s, season)
    return SeasonView(
        league=s.league,
        season=season,
        rules=competition.rules,
        table=[each for each in kept if each.kind is Honour.PLACE],
        champion=next((each for each in kept if each.kind is Honour.CHAMPION), None),
        awards=[each for each in kept if each.kind not in (Honour.PLACE, Honour.CHAMPION)],
        past=_past(held, seasons.awards(s.db, s.league.id)) if any(each.ended_at for each in held) else [],
        time_left="" if season.ended_at else competition.time_left(s, season),
    )


@lookup
def view(s: Session, number: int | None = None, league_id: int | None = None) -> SeasonView:
    """Show a season by its number, or else the latest."""
    league = s.enter(league_id) if league_id else s.league
    if not (found := seasons.in_league(s.db, league.id)):
        competition = competition_of(league)
        advice = competition.managed or competition.first_season(s) or "A GM can start one with /gm season start."
        raise Refusal(f"{league.name} has had no season yet. {advice}")
    if number is None:
        return _described(s, found[-1], found)
    if season := next((each for each in found if each.number == number), None):
        return _described(s, season, found)
    raise Refusal(f"{league.name} has had no season {number}. The latest is number {found[-1].number}.")


@lookup
def view_of(s: Session, season_id: int) -> SeasonView:
    """Show the season behind a post or a button."""
    return described(s, s.record(Season, season_id))


@dataclass(frozen=True, slots=True)
class Fame:
    """Every champion, the latest first, and all who have won anything: by crowns, then by awards."""

    league: League
    past: Sequence[tuple[Season, str]]
    honoured: Sequence[tuple[str, Sequence[Honour]]]


def _known_today(s: Session, laurel: Laurel) -> tuple[str, str]:
    """Return the present name of whoever has a laurel and, if they have left the game, how."""
    if fighter := laurel.fighter_id and s.db.find(Fighter, laurel.fighter_id):
        return fighter.name, fighter.status if fighter.gone else ""
    if school := laurel.school_id and s.db.find(School, laurel.school_id):
        return school.name, "closed" if school.closed else ""
    return holder(laurel), ""


@lookup
def hall_of_fame(s: Session, league_id: int) -> Fame:
    """Show what has been won over all seasons. Honours follow whoever won them, and not their name."""
    league, won = s.enter(league_id), seasons.awards(s.db, league_id)
    held: dict[Hashable, list[Laurel]] = {}
    for each in won:
        ids = (each.fighter_id, each.school_id, each.owner_id)
        if each.kind is not Honour.FIGHT and (key := ids if any(ids) else each.holder):
            held.setdefault(key, []).append(each)
    known = [(*_known_today(s, own[-1]), [each.kind for each in own]) for own in held.values()]
    bearers = Counter(name for name, _, _ in known)
    honoured = [(f"{name} ({left})" if left and bearers[name] > 1 else name, kinds) for name, left, kinds in known]
    honoured.sort(key=lambda pair: (-pair[1].count(Honour.CHAMPION), -len(pair[1])))
    return Fame(league, _past(seasons.in_league(s.db, league_id), won)[::-1], honoured)


def as_day_began(s: Session, day: date) -> tuple[str, list[Laurel]]:
    """Return the name and the table of the season that was being played as a date began, if one was."""
    for season in seasons.in_league(s.db, s.league.id):
        if season.began_on < day <= (season.ended_on or day):
            return season.name, competition_of(s.league).table(s, season, day)
    return "", []
