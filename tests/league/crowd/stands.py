from bot.league.gm import undo


async def take_back(hall, action_id=None):
    seen = await undo.preview(hall.gm, action_id)
    return await undo.undo(hall.gm, seen.target.id, seen.digest)
