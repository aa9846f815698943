"""The weekly digest. It writes nothing but its own bookmark, so no action depends on it and it on none."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import islice, takewhile

from bot.engine.names import listed
from bot.league.core.context import Visit
from bot.league.core.feature import Feature, Timer
from bot.league.core.league import League
from bot.league.core.notices import Notice, Standing
from bot.league.core.session import Action, Session
from bot.league.core.usecase import commit, lookup, perform
from bot.league.crowd import annals, tipsters
from bot.league.crowd.tipsters import Tipster
from bot.league.fighters import careers, roster, titles
from bot.league.fighters.roster import Rank
from bot.league.fights import results
from bot.league.fights.matches import bill
from bot.league.gm import calendar
from bot.league.tournaments.draw import Draw
from bot.store import digests, matches, roleplays, tournaments, veil
from bot.store.actions import Entry, Weight
from bot.store.digests import Bookmark, Outing
from bot.store.fighters import Fighter
from bot.store.leagues import LeagueRow
from bot.store.matches import Match, Result, Seat
from bot.store.outbox import Place
from bot.store.rows import Db
from bot.store.seasons import Laurel, Span
from bot.store.titles import Reign, Title

WEEK = timedelta(days=7)
MOST_RESULTS, MOST_OF_A_KIND = 10, 3
UPSET_PLACES = 2
STREAK = 3
MOST_MOVERS = 4
LEAST_WAIT = timedelta(seconds=5)  # for a result that is due to be told

_SIGNS = {Result.WIN: 1, Result.LOSS: -1, Result.DRAW: 0}


class WeeklyDigest(Notice):
    """The days from `since` up to but not including `until`. Roleplays are dated by the real clock."""

    league_id: int
    since: date
    until: date
    since_at: datetime
    last_roleplay: int | None = None  # these two keep it as it was posted, should it be drawn again
    coming: tuple[tuple[str, datetime | None], ...] | None = None

    def standing(self, db: Db, /) -> Standing:
        """Follow undos and closing posts, which are all that can change a week that is over."""
        if (mark := digests.bookmark(db, self.league_id)) and mark.since_day < self.until:
            return Standing(void="↩️ A GM put the calendar back, so this week is not over.")
        quoted = digests.latest_seats(db, self.league_id, self.since, self.until, MOST_RESULTS)
        return Standing([(Entry, None), *((Seat, seat_id) for seat_id in quoted)], self)


@dataclass(frozen=True, slots=True)
class Digest:
    """What a week held. `quotes` are a fighter's name and their own words."""

    league: League
    fights: int
    results: Sequence[str]
    honours: Sequence[str]
    leader: Rank | None
    movers: Sequence[Rank]
    upsets: Sequence[str]
    streaks: Sequence[Fighter]
    quotes: Sequence[tuple[str, str]]
    coming: Sequence[tuple[str, datetime | None]]
    tipsters: Sequence[Tipster] = ()
    season: str = ""
    season_leaders: Sequence[Laurel] = ()


def _fought(s: Session, week: WeeklyDigest) -> list[Match]:
    ended = matches.finished_since(s.db, week.league_id, week.since)
    return [match for match in ended if match.ended_on and match.ended_on < week.until]


def _follows(later: Reign, reign: Reign) -> bool:
    return (later.began_on, later.id) > (reign.began_on, reign.id)


def _honours(s: Session, week: WeeklyDigest) -> Iterator[str]:
    """List the titles that changed hands or fell vacant, and the tournaments that were won."""
    reigns = digests.reigns_begun_or_ended(s.db, week.league_id, week.since)
    for reign in reigns:
        title = s.db.get(Title, reign.title_id).name
        names = listed(s.db.get(Fighter, holder).name for holder in reign.holders)
        if week.since <= reign.began_on < week.until:
            yield f"{title} was awarded to {names}." if reign.awarded else f"{names} won {title}."
        later = (each for each in reigns if each.title_id == reign.title_id and _follows(each, reign))
        succeeded = any(each.began_on < week.until for each in later)
        if reign.ended_on and reign.ended_on < week.until and not succeeded:
            yield f"{title} is vacant, after the reign of {names}."
    for row in tournaments.finished_since(s.db, week.league_id, week.since):
        draw = Draw(s, row)
        winners = [draw.party(each.seed).name for each in draw.field if each.place == 1]
        if winners and row.ended_on and row.ended_on < week.until:
            yield f"{winners[0]} won {row.name}."


def _upsets(fought: Sequence[Match], seats: Mapping[int, Sequence[Outing]], began: Mapping[int, int]) -> list[str]:
    """List lone wins over someone who stood higher at the bell and began the week well above, the biggest first."""
    found = []
    for match in fought:
        own = seats[match.id]
        if not (won := next((seat for seat in own if seat.side == match.winner), None)):
            continue
        favoured = [seat for seat in own if won.score_before < seat.score_before]
        lost = min(favoured, key=lambda seat: began.get(seat.fighter_id, len(began)), default=won)
        low, high = began.get(won.fighter_id, 0), began.get(lost.fighter_id, len(began))
        if favoured and low - high >= UPSET_PLACES and len(names := bill(match.bout or "").side_names) == len(own):
            found.append((low - high, f"{names[won.side]} (No. {low}) beat {names[lost.side]} (No. {high})."))
    return list(dict.fromkeys(text for _, text in sorted(found, reverse=True)))[:MOST_OF_A_KIND]


def _quotes(s: Session, week: WeeklyDigest, fought: Sequence[Match]) -> list[tuple[str, str]]:
    """Quote the latest voices, one post a fighter, and a roleplay before a post from a fight."""
    spoken = [words for match in fought[-MOST_RESULTS:] for words in digests.last_words(s.db, match.id)]
    posted = roleplays.since(s.db, week.league_id, week.since_at)
    spoken += [(p.fighter_id, p.prose) for p in posted if week.last_roleplay is None or p.id <= week.last_roleplay]
    latest: dict[int, str] = {}
    for fighter_id, prose in reversed(spoken):
        if prose:
            latest.setdefault(fighter_id, prose)
    return [(s.db.get(Fighter, each).name, prose) for each, prose in list(latest.items())[:MOST_OF_A_KIND]]


def _streak(s: Session, week: WeeklyDigest, fighter_id: int) -> int:
    """Return the streak that a fighter had at the end of a week in which they fought."""
    latest, *earlier = digests.results_before(s.db, fighter_id, week.until)
    return (1 + len(list(takewhile(latest.__eq__, earlier)))) * _SIGNS[latest]


def _as_it_ended(s: Session, fighter_id: int, streaks: Mapping[int, int]) -> Fighter:
    row = s.db.get(Fighter, fighter_id)
    return row.model_copy(update={"streak": streaks[fighter_id]}) if fighter_id in streaks else row


def _had_fought(s: Session, week: WeeklyDigest, fighter_id: int) -> bool:
    since_then = matches.record_between(s.db, fighter_id, week.until, date.max)
    return s.db.get(Fighter, fighter_id).record.fights > since_then.fights


def _ranks(s: Session, rows: Sequence[Fighter], places: Mapping[int, int], moved: Mapping[int, int]) -> dict[int, Rank]:
    champions, standing = titles.champions(s), s.league.game.standing
    return {
        row.id: Rank(
            places[row.id], row, standing(career), matches.form(s.db, row.id), moved[row.id], row.id in champions
        )
        for row, career in zip(rows, careers.view_all(s, rows), strict=True)
    }


def _note(match: Match) -> tuple[bool, bool, bool]:
    return not match.rumble, bool(match.title_id), bool(match.billing)


@lookup
def compose(s: Session, week: WeeklyDigest) -> Digest:
    """Gather a week's news. Of many results it keeps those for a title, then those on a card, then the latest."""
    league, fought = s.enter(week.league_id), _fought(s, week)
    seats = digests.outings(s.db, week.league_id, week.since, week.until)
    active = {seat.fighter_id for own in seats.values() for seat in own if seat.counted}
    began, places = roster.places_on(s, week.since), roster.places_on(s, week.until)
    moved = {each: began.get(each, place) - place for each, place in places.items()}
    streaks = {each: _streak(s, week, each) for each in places if each in active}
    leader = next((each for each in islice(places, 1) if active and _had_fought(s, week, each)), 0)
    movers = sorted((each for each in streaks if moved[each]), key=lambda each: -abs(moved[each]))[:MOST_MOVERS]
    runs = sorted((each for each in streaks if abs(streaks[each]) >= STREAK), key=lambda each: -streaks[each])
    ranks = _ranks(s, [_as_it_ended(s, each, streaks) for each in places if each in (leader, *movers)], places, moved)
    notable = {match.id for match in sorted(fought, key=_note)[-MOST_RESULTS:]}
    tipped = tipsters.table(s, Span(since=week.since, until=week.until))
    season, table = annals.as_day_began(s, week.until)
    return Digest(
        league=league,
        fights=len(fought),
        results=[results.verdict(match) for match in fought if match.id in notable],
        honours=list(_honours(s, week)),
        leader=ranks.get(leader),
        movers=[ranks[each] for each in sorted(movers, key=lambda each: -moved[each])],
        upsets=_upsets(fought, seats, began),
        streaks=[_as_it_ended(s, each, streaks) for each in runs[:MOST_OF_A_KIND]],
        quotes=_quotes(s, week, fought),
        coming=calendar.fixtures(s) if week.coming is None else week.coming,
        tipsters=[each for each in tipped[:MOST_OF_A_KIND] if each.points],
        season=season,
        season_leaders=[each for each in table[:MOST_OF_A_KIND] if each.points],
    )


def _monday(day: date) -> date:
    return day - timedelta(day.weekday())


def _publish(act: Action, week: WeeklyDigest) -> None:
    act.enter(week.league_id)
    act.log(f"Posted the digest of the week of {week.since}.", Weight.UPKEEP)
    week.last_roleplay, week.coming = digests.last_roleplay(act.db), tuple(calendar.fixtures(act))
    act.post(week, Place.RESULTS)


def _held_until(s: Session, week: WeeklyDigest) -> datetime | None:
    """Return when to look again, if one of a week's fights is still being told."""
    if not (letters := veil.untold(s.db, s.now, [week.league_id])):
        return None
    hidden = veil.over(s.db, letters).rows
    if all((Match.table, match.id) not in hidden for match in _fought(s, week)):
        return None
    return max(min(letter.due_at for letter in letters), s.now) + LEAST_WAIT


def _turn_the_week(db: Db, visit: Visit, league_id: int) -> None:
    """Post what has happened since the bookmark, if anything has, and move the bookmark to this week."""
    s = Session(db, visit)
    if not db.find(LeagueRow, league_id):
        return
    league, monday = s.enter(league_id), _monday(s.today)
    next_at = league.clock_at(league.moment_of(monday + WEEK))
    if not (mark := digests.bookmark(db, league_id)):
        db.add(Bookmark(league_id=league_id, since_day=monday, since_at=s.now, next_at=next_at))
        return
    if mark.since_day < monday:
        week = WeeklyDigest(league_id=league_id, since=mark.since_day, until=monday, since_at=mark.since_at)
        if league.settings.digest and (later := _held_until(s, week)):
            mark.next_at = league.clock_at(later)
            db.save(mark)
            return
        fought = digests.any_match(db, league_id, week.since, week.until)
        if league.settings.digest and (fought or any(_honours(s, week)) or _quotes(s, week, [])):
            perform(db, visit, lambda act: _publish(act, week))
        mark.since_at = s.now
    elif mark.since_day > monday:
        digests.outdate(db, league_id, WeeklyDigest.__name__)
    mark.since_day, mark.next_at = monday, next_at
    db.save(mark)


async def _fire(visit: Visit, league_id: int) -> None:
    await commit(visit, lambda db: _turn_the_week(db, visit, league_id))


FEATURE = Feature(stored=[WeeklyDigest], timers=[Timer(Bookmark.table, digests.due, _fire, LeagueRow, _turn_the_week)])
