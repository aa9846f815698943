"""Rumbles in a history: their moves, and what must hold of them."""

import re

from bot.league import privacy
from bot.league.crowd import picks
from bot.league.rumbles import lobby
from tests.league.histories.history import PLAYERS, Check
from tests.league.histories.moves import move
from tests.league.moving.movers import everything

GUESTS = (7, 8, 9, *PLAYERS)


def _open(h):
    return h.any(row["id"] for row in h.table("rumbles") if row["due_at"])


def _guest(h, user_id):
    """Return a player under a display name that only a dealt fighter can bear."""
    return h.hall.player(user_id, f"Zyx{user_id}")


@move(3)
async def call_a_rumble(h):
    h.any(kind for kind in h.hall.game.fights.types if kind.all_comers)
    rumble = (await lobby.open_one(h.any([h.gm, h.player()]), h.any([None, 120, 1440]))).rumble
    await lobby.join(_guest(h, h.any(GUESTS)), rumble.id)


@move(16)
async def join_the_rumble(h):
    rumble_id = _open(h)
    match h.dice.roll(7):
        case 1:
            await lobby.leave(h.player(), rumble_id)
        case 2:
            fighter = h.fighter()
            await lobby.join(h.owner(fighter), rumble_id, fighter.id)
        case 3:
            option = h.any(await picks.options(h.gm, picks.On.RUMBLE, [rumble_id]))
            await picks.pick(h.hall.player(50, "A watcher"), option.on, rumble_id, option.fighter_id)
        case _:
            await lobby.join(_guest(h, h.any(GUESTS)), rumble_id)


@move(4)
async def start_the_rumble(h):
    await lobby.start(h.gm, _open(h))


class Harmless(Check):
    """Fighting a rumble places everyone, and changes nothing but the match. A dealt name can be erased."""

    def committed(self, s, commit):
        for (table, match_id), (was, now) in commit.changes.items():
            if table == "matches" and was and now and now["rumble"] and now["bout"] and not was["bout"]:
                assert {table for table, _ in commit.changes} == {"matches", "entrants", "steps"}, (
                    "a rumble left a mark"
                )
                seats = (row for row in self.h.table("entrants") if row["match_id"] == match_id)
                places = [row["place"] for row in seats]
                assert all(places), "a rumble lacks its placings"

    async def finished(self):
        hall = self.h.hall
        if user_id := await hall.value("SELECT user_id FROM namesakes ORDER BY id"):
            guest = _guest(self.h, user_id)
            await privacy.delete(guest)
            assert not re.findall(rf"(?im)^.*\b{guest.user_name}\b.*", await everything(hall)), "a dealt name was kept"
