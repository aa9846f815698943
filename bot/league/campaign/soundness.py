"""Whether a campaign that comes from an export can be played."""

from bot.games.schools.campaign.week import resolve
from bot.games.schools.campaign.world import Estate, Theme
from bot.games.schools.ground import Ground
from bot.games.schools.land import PLACES
from bot.league.campaign import fights
from bot.league.campaign.realm import STORED_LAND, Realm, matches_of, snapshot
from bot.league.campaign.weeks import STORED_NEWS
from bot.league.core.session import Session
from bot.store import campaign, schools
from bot.store.campaign import Chronicle, EstateRow, Week, WeekPhase


def _read_the_past(s: Session) -> list[Estate]:
    for week in campaign.every(s.db, Week, s.league.id):
        Theme(week.theme)
        if STORED_LAND.validate_json(week.land).keys() != PLACES.keys():
            raise ValueError(f"week {week.number} has another map")
        if week.phase is not WeekPhase.DONE and week is not campaign.current(s.db, s.league.id):
            raise ValueError(f"week {week.number} never ended")
        if len(campaign.of_week(s.db, Chronicle, week.id)) != (week.phase in (WeekPhase.CLOSED, WeekPhase.DONE)):
            raise ValueError(f"the chronicle of week {week.number} does not fit it")
        for scene in filter(None, (match.scene for match in matches_of(s, week))):
            Ground.model_validate_json(scene)
    for chronicle in campaign.every(s.db, Chronicle, s.league.id):
        STORED_NEWS.validate_json(chronicle.news)
    return [Estate.model_validate_json(row.holdings) for row in campaign.every(s.db, EstateRow, s.league.id)]


def check(s: Session) -> None:
    """Read all that a campaign stores, and raise at the first thing that its rules could not work with."""
    if not s.league.game.campaign:
        if campaign.every(s.db, Week, s.league.id) or schools.ever(s.db, s.league.id):
            raise ValueError("this game has none")
        return
    estates, realm = _read_the_past(s), Realm(s)
    world, week, members = realm.world, realm.week, realm.world.roll_call()
    places = {at for each in estates for at in (*each.stores, *each.camps, *([each.raid.at] if each.raid else []))}
    places |= {at for each in members for at in (each.sheet.at, each.task.to) if at}
    goods = {item for each in estates for store in each.stores.values() for item in store}
    if not (places <= PLACES.keys() and goods | {lot.item for lot in world.lots} <= world.wares.worth.keys()):
        raise ValueError("it names a place or goods that the game does not have")
    if world.bids or any(lot.count < 1 or lot.seller not in (None, *world.schools) for lot in world.lots):
        raise ValueError("its auctions are not as an export leaves them")
    if week and week.phase is WeekPhase.DONE:
        raise ValueError("its last week has no successor")
    if week and week.phase is WeekPhase.CLOSED and not fights.unfinished(s, week):
        resolve(snapshot(s, week).world)
