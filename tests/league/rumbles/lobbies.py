"""Filling a rumble, and seeing who is in it."""

from bot.league.rumbles import lobby


async def gather(hall, players, minutes=None):
    """Open a rumble, and have everyone join it."""
    rumble_id = (await lobby.open_one(hall.gm, minutes)).rumble.id
    return [await lobby.join(who, rumble_id) for who in players]


async def field(hall, rumble_id=1):
    return [fighter.name for fighter in (await lobby.view(hall.gm, rumble_id)).field]
