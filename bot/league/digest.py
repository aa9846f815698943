"""The weekly digest. It writes nothing but its own bookmark, so no action depends on it and it on none."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import takewhile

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
from bot.league.fights.matches import Card
from bot.league.gm import calendar
from bot.league.tournaments.draw import Draw
from bot.store import digests, matches, roleplays, tournaments
from bot.store.actions import Entry, Weight
from bot.store.digests import Bookmark
from bot.store.fighters import Fighter
from bot.store.leagues import LeagueRow
from bot.store.matches import Result, Seat
from bot.store.outbox import Place
from bot.store.rows import Db
from bot.store.seasons import Laurel, Span
from bot.store.titles import Reign, Title

WEEK = timedelta(days=7)
MOST_RESULTS, MOST_OF_A_KIND = 10, 3
UPSET_PLACES = 2
STREAK = 3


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
        ended = matches.finished_since(db, self.league_id, self.since)
        quoted = [each for each in ended if each.ended_on and each.ended_on < self.until][-MOST_RESULTS:]
        seats = [(Seat, seat.id) for match in quoted for seat in matches.seats(db, match.id)]
        return Standing([(Entry, None), *seats], self)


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


def _fought(s: Session, week: WeeklyDigest) -> list[Card]:
    ended = matches.finished_since(s.db, week.league_id, week.since)
    return [Card(s, match) for match in ended if match.ended_on and match.ended_on < week.until]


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


def _upsets(fought: Sequence[Card], began: Mapping[int, int]) -> list[str]:
    """List lone wins over someone who stood higher at the bell and began the week well above, the biggest first."""
    found = []
    for card in (card for card in fought if card.match.winner is not None and len(card.seats) == len(card.side_names)):
        won = next(seat for seat in card.seats if seat.side == card.match.winner)
        favoured = [seat for seat in card.seats if (won.score_before or 0) < (seat.score_before or 0)]
        lost = min(favoured, key=lambda seat: began.get(seat.fighter_id, len(began)), default=won)
        low, high = began.get(won.fighter_id, 0), began.get(lost.fighter_id, len(began))
        if favoured and low - high >= UPSET_PLACES:
            names = card.side_names
            found.append((low - high, f"{names[won.side]} (No. {low}) beat {names[lost.side]} (No. {high})."))
    return list(dict.fromkeys(text for _, text in sorted(found, reverse=True)))[:MOST_OF_A_KIND]


def _quotes(s: Session, week: WeeklyDigest, fought: Sequence[Card]) -> list[tuple[str, str]]:
    """Quote the latest voices, one post a fighter, and a roleplay before a post from a fight."""
    spoken = [words for card in fought[-MOST_RESULTS:] for words in digests.last_words(s.db, card.match.id)]
    posted = roleplays.since(s.db, week.league_id, week.since_at)
    spoken += [(p.fighter_id, p.prose) for p in posted if week.last_roleplay is None or p.id <= week.last_roleplay]
    latest: dict[int, str] = {}
    for fighter_id, prose in reversed(spoken):
        if prose:
            latest.setdefault(fighter_id, prose)
    return [(s.db.get(Fighter, each).name, prose) for each, prose in list(latest.items())[:MOST_OF_A_KIND]]


def _as_it_ended(s: Session, week: WeeklyDigest, fighter: Fighter) -> Fighter:
    """Return a copy of a fighter with the streak that they had at the end of a week."""
    latest, *earlier = digests.results_before(s.db, fighter.id, week.until)
    run = 1 + len(list(takewhile(latest.__eq__, earlier)))
    return fighter.model_copy(update={"streak": run * {Result.WIN: 1, Result.LOSS: -1, Result.DRAW: 0}[latest]})


def _had_fought(s: Session, week: WeeklyDigest, fighter: Fighter) -> bool:
    return fighter.record.fights > matches.record_between(s.db, fighter.id, week.until, date.max).fights


def _table(s: Session, week: WeeklyDigest, began: Mapping[int, int], active: Collection[int]) -> list[Rank]:
    """Return the leader and those who fought, as they stood at the end of a week."""
    places = roster.places_on(s, week.until)
    rows = [s.db.get(Fighter, each) for each, place in places.items() if place == 1 or each in active]
    champions = titles.champions(s)
    return [
        Rank(
            place=places[row.id],
            fighter=_as_it_ended(s, week, row) if row.id in active else row,
            standing=s.league.game.standing(career),
            form=matches.form(s.db, row.id),
            moved=began.get(row.id, places[row.id]) - places[row.id],
            champion=row.id in champions,
        )
        for row, career in zip(rows, careers.view_all(s, rows), strict=True)
    ]


def _note(card: Card) -> tuple[bool, bool, bool]:
    return not card.match.rumble, bool(card.title), bool(card.match.billing)


@lookup
def compose(s: Session, week: WeeklyDigest) -> Digest:
    """Gather a week's news. Of many results it keeps those for a title, then those on a card, then the latest."""
    league, fought = s.enter(week.league_id), _fought(s, week)
    active = {seat.fighter_id for card in fought for seat in card.seats if seat.result}
    began = roster.places_on(s, week.since)
    ranks = _table(s, week, began, active)
    notable = sorted(fought, key=_note)[-MOST_RESULTS:]
    movers = [rank for rank in ranks if rank.moved and rank.fighter.id in active]
    runs = [rank.fighter for rank in ranks if rank.fighter.id in active and abs(rank.fighter.streak) >= STREAK]
    tipped = tipsters.table(s, Span(since=week.since, until=week.until))
    season, table = annals.as_day_began(s, week.until)
    return Digest(
        league=league,
        fights=len(fought),
        results=[results.verdict(card.match) for card in fought if card in notable],
        honours=list(_honours(s, week)),
        leader=ranks[0] if active and ranks and _had_fought(s, week, ranks[0].fighter) else None,
        movers=sorted(sorted(movers, key=lambda rank: -abs(rank.moved))[:4], key=lambda rank: -rank.moved),
        upsets=_upsets(fought, began),
        streaks=sorted(runs, key=lambda fighter: -fighter.streak)[:MOST_OF_A_KIND],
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
