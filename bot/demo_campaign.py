"""The past of the schools demo: the house plays some weeks, and then hands two of its schools over."""

from bot.league.campaign import founding, steering
from bot.league.campaign.realm import Realm
from bot.league.campaign.weeks import WeekCard, WeekChronicle
from bot.league.core.context import Visit
from bot.league.core.scheduler import Scheduler
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.gm import settings
from bot.league.gm.adjusting import Player
from bot.league.gm.settings import Directory
from bot.store import campaign
from bot.store.actions import Weight

WEEKS = 11
SCHOOLS = 6


@lookup
def _leaders(s: Session) -> list[str]:
    world = Realm(s).world
    champions = sorted((each for each in world.roll_call() if each.fit), key=lambda each: -each.points)
    return list(dict.fromkeys(world.school_of(each).name for each in champions))


@action
def _paint(act: Action, worn: dict[int, str]) -> None:
    founding.repaint(act, worn)
    act.log("Gave the schools their colours.", Weight.FINAL)


async def stock(visits: dict[str, Visit]) -> None:
    """Play the weeks, and give Red and Blue the schools with the best gladiators who are fit."""
    gm = visits["GM"]
    await settings.change(gm, "house_schools", str(SCHOOLS), Directory())
    await steering.start(gm)
    for _ in range(WEEKS):
        await steering.resolve_now(gm)
        await Scheduler(gm.office).run_due()
    for player, school in zip(("Red", "Blue"), await _leaders(gm), strict=False):
        await steering.transfer(gm, school, Player(visits[player].user_id, player))
    await _paint(gm, {visits[player].user_id: player for player in ("Red", "Blue")})


def recap(act: Action) -> None:
    """Post the last chronicle and this week's card, in a league that has them."""
    week = campaign.current(act.db, act.league.id)
    if week and (last := campaign.numbered(act.db, act.league.id, week.number - 1)):
        act.post(WeekChronicle(week_id=last.id))
        act.post(WeekCard(week_id=week.id, pings=()))
