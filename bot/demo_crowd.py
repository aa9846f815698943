"""The demo's crowd: watchers who have picked all season, that season's end, and a card to pick on."""

from collections.abc import Sequence
from dataclasses import replace

from bot.league.core.context import Visit
from bot.league.core.session import Session
from bot.league.core.usecase import lookup
from bot.league.crowd import annals, picks, seasons
from bot.league.crowd.picks import On
from bot.league.fights import challenges
from bot.league.fights.challenges import Challenge
from bot.store import matches

FANS = ("Amber", "Violet", "Indigo", "Olive", "Coral", "Slate", "Russet")


def _fans(gm: Visit) -> list[Visit]:
    return [replace(gm, user_id=number, user_name=name, manages_guild=False) for number, name in enumerate(FANS, 1)]


@lookup
def _coming(s: Session) -> list[int]:
    return [match.id for match in matches.unfinished(s.db, s.league.id)]


async def fans_pick(gm: Visit) -> None:
    """Have the watchers back each match that is to come, and disagree."""
    for match_id in await _coming(gm):
        sides = await picks.options(gm, On.MATCH, [match_id])
        for number, fan in enumerate(_fans(gm) if sides else ()):
            await picks.pick(fan, On.MATCH, match_id, sides[number // (match_id % 3 + 1) % len(sides)].fighter_id)


async def turn_the_season(gm: Visit) -> None:
    """End the first season and start the next, if anyone has fought in it."""
    if (first := await annals.view(gm)).table:
        await seasons.end(gm, first.season.id)
        await seasons.start(gm, weeks=seasons.USUAL_WEEKS)


async def put_up_a_card(visits: dict[str, Visit], names: Sequence[str]) -> None:
    """Leave a challenge open that Red is not in, and so can pick in."""
    await challenges.issue(visits["Blue"], Challenge(names[2]))
    await fans_pick(visits["GM"])
