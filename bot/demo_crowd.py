"""The demo's crowd: watchers who have picked all season, that season's end, a card to pick on and a rumble to join."""

from collections.abc import Sequence

from bot.league.core.context import Visit
from bot.league.core.session import Session
from bot.league.core.usecase import lookup
from bot.league.crowd import annals, picks, seasons
from bot.league.crowd.picks import On
from bot.league.fights import challenges
from bot.league.fights.challenges import Challenge
from bot.league.players import schemes
from bot.league.rumbles import lobby
from bot.store import fighters, matches
from bot.store.fighters import Fighter

FANS = ("Amber", "Violet", "Indigo", "Olive", "Coral", "Sienna", "Russet")
RUMBLE_MINUTES = 60
DIRTY_TRICKS = {"draught": "bulls_blood", "trick": "sand", "quarter": "accept", "span": "once"}


@lookup
def _coming(s: Session) -> list[int]:
    return [match.id for match in matches.unfinished(s.db, s.league.id)]


@lookup
def _could_cheat(s: Session) -> Fighter | None:
    return fighters.owned(s.db, s.league.id, s.user_id)[0] if s.league.schemes else None


async def fans_pick(visits: dict[str, Visit]) -> None:
    """Have the watchers back each match that is to come, and disagree."""
    gm = visits["GM"]
    for match_id in await _coming(gm):
        sides = await picks.options(gm, On.MATCH, [match_id])
        for number, name in enumerate(FANS if sides else ()):
            side = sides[number // (match_id % 3 + 1) % len(sides)]
            await picks.pick(visits[name], On.MATCH, match_id, side.fighter_id)


async def turn_the_season(gm: Visit) -> None:
    """End the first season and start the next, if anyone has fought in it."""
    if (first := await annals.view(gm)).table:
        await seasons.end(gm, first.season.id)
        await seasons.start(gm, weeks=seasons.USUAL_WEEKS)


async def put_up_a_card(visits: dict[str, Visit], names: Sequence[str]) -> None:
    """Leave a challenge open that Red is not in, and so can pick in. Blue means to cheat, if the game allows."""
    if cheat := await _could_cheat(visits["Blue"]):
        await schemes.seal(visits["Blue"], cheat.id, cheat.fights, DIRTY_TRICKS)
    await challenges.issue(visits["Blue"], Challenge(names[2]))
    await fans_pick(visits)


async def open_a_rumble(visits: dict[str, Visit]) -> None:
    """Leave a rumble, where the game has them, that all but Red have joined. Red opened it, and so may start it."""
    if (await lobby.prospect(visits["Red"])).may_open:
        opened = await lobby.open_one(visits["Red"], RUMBLE_MINUTES)
        for name in ("Blue", "GM", *FANS):
            await lobby.join(visits[name], opened.rumble.id)
