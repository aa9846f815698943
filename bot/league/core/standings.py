"""Keeping how a fighter stood whenever an action changes that, whatever the action is."""

from collections.abc import Iterator
from datetime import date, timedelta
from operator import attrgetter

from bot.engine.careers import Career
from bot.engine.content import Sheet
from bot.league.core.league import League
from bot.store import standings
from bot.store.fighters import Fighter, Status
from bot.store.rows import Db
from bot.store.standings import PastStanding

DAY = timedelta(days=1)
LOOK_BACK = 45 * DAY  # further than a digest compares, even one that is drawn again after an undo

_grounds = attrgetter("status", "key", "wins", "losses", "draws", "sheet")


def standing_on(league: League, fighter: Fighter, day: date) -> PastStanding:
    """Return how a fighter's row would stand on a date."""
    return _standing(league, fighter, league.game.open_sheet(fighter.sheet, league.world), day)


def _standing(league: League, fighter: Fighter, sheet: Sheet, day: date) -> PastStanding:
    career = Career(
        fighter.name, sheet, league.rules, day, league.currency, record=fighter.record, fights=fighter.fights
    )
    return PastStanding(
        league_id=league.id,
        fighter_id=fighter.id,
        day=day,
        ranked=fighter.status is Status.ACTIVE,
        fought=bool(fighter.record.fights),
        score=league.game.standing(career).score,
        wins=fighter.wins,
        key=fighter.key,
    )


def _ageing(league: League, fighter: Fighter, sheet: Sheet, since: date, now: PastStanding) -> Iterator[PastStanding]:
    """List what the date alone has changed since a day, as it does where old results weigh less."""
    past = _standing(league, fighter, sheet, since)
    while past.day < now.day and past.score != now.score:
        later = _standing(league, fighter, sheet, past.day + DAY)
        if later.score != past.score:
            yield past.model_copy(update={"day": later.day})
        past = later


def keep(db: Db, league: League, fighter: Fighter, today: date) -> None:
    """Note how a fighter stood, if saving their row is about to change that."""
    was = db.as_stored(fighter)
    if _grounds(was) == _grounds(fighter):
        return
    # Upkeep that runs late belongs to the date on which it was due.
    day = today if was.kept_up_to == fighter.kept_up_to else min(today, fighter.kept_up_to)
    sheet = league.game.open_sheet(was.sheet, league.world)
    before = _standing(league, was, sheet, day)
    for row in _ageing(league, was, sheet, max(standings.last_change(db, fighter.id), day - LOOK_BACK), before):
        db.add(row)
    if before != standing_on(league, fighter, day):
        db.add(before)


def arrive(db: Db, fighter: Fighter, today: date) -> None:
    """Note that a new fighter was in no earlier table."""
    db.add(PastStanding(league_id=fighter.league_id, fighter_id=fighter.id, day=today))
