"""Keeping how a fighter stood whenever an action changes that, whatever the action is."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from operator import attrgetter
from typing import TypeAlias

from bot.engine.careers import Career
from bot.engine.content import Sheet
from bot.league.core.league import League
from bot.store import standings
from bot.store.fighters import Fighter, Status
from bot.store.rows import Db
from bot.store.standings import PastStanding

DAY = timedelta(days=1)
LOOK_BACK = 45 * DAY  # further than a digest compares, even one that is drawn again after an undo

Scorer: TypeAlias = Callable[[date], float]

_grounds = attrgetter("status", "key", "wins", "losses", "draws", "sheet")


def standing_on(league: League, fighter: Fighter, day: date, sheet: Sheet | None = None) -> PastStanding:
    """Return how a fighter's row would stand on a date. A caller who has its sheet open may lend it."""
    score = _scorer(league, fighter, sheet or league.game.open_sheet(fighter.sheet, league.world))
    return _standing(fighter, day, score(day))


def _scorer(league: League, fighter: Fighter, sheet: Sheet) -> Scorer:
    career = Career(
        fighter.name, sheet, league.rules, date.min, league.currency, record=fighter.record, fights=fighter.fights
    )

    def score(day: date) -> float:
        career.today = day
        return league.game.standing(career).score

    return score


def _besides_score(fighter: Fighter) -> tuple[bool, bool, int, str]:
    return fighter.status is Status.ACTIVE, bool(fighter.record.fights), fighter.wins, fighter.key


def _standing(fighter: Fighter, day: date, score: float) -> PastStanding:
    ranked, fought, wins, key = _besides_score(fighter)
    return PastStanding(
        league_id=fighter.league_id,
        fighter_id=fighter.id,
        day=day,
        ranked=ranked,
        fought=fought,
        score=score,
        wins=wins,
        key=key,
    )


def _ageing(score: Scorer, since: date, until: date, final: float) -> Iterator[tuple[date, float]]:
    """List each day on which the date alone changed a score, as it does where old results weigh less, and from what."""
    day, past = since, score(since) if since < until else final
    while day < until and past != final:
        day += DAY
        if (later := score(day)) != past:
            yield day, past
        past = later


def keep(db: Db, league: League, fighter: Fighter, today: date) -> None:
    """Note how a fighter stood, if saving their row is about to change that."""
    was = db.as_stored(fighter)
    if _grounds(was) == _grounds(fighter):
        return
    # Upkeep that runs late belongs to the date on which it was due.
    day = today if was.kept_up_to == fighter.kept_up_to else min(today, fighter.kept_up_to)
    sheet = league.game.open_sheet(was.sheet, league.world)
    score = _scorer(league, was, sheet)
    before = score(day)
    for aged_on, past in _ageing(score, max(standings.last_change(db, fighter.id), day - LOOK_BACK), day, before):
        db.add(_standing(was, aged_on, past))
    if fighter.sheet != was.sheet:  # opening it also keeps a sheet that cannot be read from being stored
        sheet = league.game.open_sheet(fighter.sheet, league.world)
    if (before, _besides_score(was)) != (_scorer(league, fighter, sheet)(day), _besides_score(fighter)):
        db.add(_standing(was, day, before))


def arrive(db: Db, fighter: Fighter, today: date) -> None:
    """Note that a new fighter was in no earlier table."""
    db.add(PastStanding(league_id=fighter.league_id, fighter_id=fighter.id, day=today))


def arrived_on(db: Db, league: League, fighter: Fighter) -> date:
    """Return the date on which a fighter came. Its instant is a last resort, since skips and pauses move that."""
    if arrived := standings.arrival(db, fighter.id):
        return arrived
    return min(
        league.clock_at(fighter.created_at).astimezone(league.zone).date(), standings.first_change(db, fighter.id)
    )
