"""Which of Discord's messages have served as moves, and which told of one."""

from bot.store.rows import Db


def used(db: Db, channel_id: int) -> set[int]:
    """Return the messages of a channel that are the post of a move which stands."""
    sql = """SELECT value FROM steps, json_each(deed, '$.quote.message_ids')
             WHERE json_extract(deed, '$.quote.channel_id') = ? AND instr(deed, '"quote"') AND NOT struck"""
    return set(db.column(sql, channel_id))


def told_at(db: Db, match_id: int, number: int) -> int:
    """Return the last message in which a match was told, up to one of its steps, or 0 if none is known."""
    sql = """SELECT max(message_id) FROM steps
             JOIN subjects ON tbl = 'steps' AND row_id = steps.id JOIN posts ON posts.id = post_id
             WHERE steps.match_id = ? AND number <= ? AND NOT struck"""
    return int(db.value(sql, match_id, number) or 0)


def being_told(db: Db, league_id: int, step_id: int) -> bool:
    """Say whether the telling of a step is still in the outbox."""
    sql = "SELECT 1 FROM outbox WHERE league_id = ? AND kind = 'Story' AND json_extract(body, '$.step_id') = ?"
    return bool(db.value(sql, league_id, step_id))
