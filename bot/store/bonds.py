"""What a career needs to know beyond its fighter's row. Every look at a fighter asks, so it is one statement."""

from collections.abc import Collection
from typing import NamedTuple

from bot.engine.fights import Belt
from bot.store.rows import Db, slots


class Bonds(NamedTuple):
    """By fighter: the belts that they hold, whether they have agreed to a match that has not begun, and any clients."""

    belts: dict[int, list[Belt]]
    committed: set[int]
    clients: dict[int, int]


def of(db: Db, league_id: int, fighter_ids: Collection[int]) -> Bonds:
    """Return the bonds of some fighters of a league, and perhaps of others."""
    sql = f"""SELECT belt, holder_id, partner_id FROM reigns CROSS JOIN titles ON titles.id = title_id
              WHERE reigns.league_id = ?1 AND ended_on IS NULL
              UNION ALL SELECT 'committed', fighter_id, NULL FROM matches CROSS JOIN entrants ON match_id = matches.id
              WHERE matches.league_id = ?1 AND status IN ('proposed', 'review', 'booked', 'ready') AND agreed
              UNION ALL SELECT 'manages', manager_id, NULL FROM fighters WHERE manager_id IN ({slots(fighter_ids)})"""
    bonds = Bonds({}, set(), {})
    for bond, fighter_id, partner_id in db.run(sql, league_id, *fighter_ids):
        if bond == "committed":
            bonds.committed.add(fighter_id)
        elif bond == "manages":
            bonds.clients[fighter_id] = bonds.clients.get(fighter_id, 0) + 1
        else:
            for holder in filter(None, (fighter_id, partner_id)):
                bonds.belts.setdefault(holder, []).append(Belt(bond))
    return bonds
