"""What picks and seasons add to the league."""

from bot.league.core.feature import Feature
from bot.league.core.timers import on_queried
from bot.league.crowd import picks, seasons
from bot.store import seasons as stored
from bot.store.matches import Match
from bot.store.picks import Tip
from bot.store.seasons import Season
from bot.store.transfer import Tables


def _drop_orphans(tables: Tables) -> None:
    """Leave out the picks on what an undo has taken away."""
    links = {"match_id": "matches", "pairing_id": "pairings", "tournament_id": "tournaments", "rumble_id": "rumbles"}
    ids = {column: {row["id"] for row in tables[table]} for column, table in links.items()}
    tables[Tip.table] = [row for row in tables[Tip.table] if any(row[column] in ids[column] for column in links)]


FEATURE = Feature(
    stored=[seasons.SeasonOpens, seasons.SeasonFinale],
    timers=[on_queried(Season.table, Season, stored.due, seasons.run_out)],
    redaters=[seasons.follow_the_zone],
    bells=[picks.at_the_bell],
    after_undo={Season: seasons.hold, Match: seasons.recount},
    fixtures=[seasons.fixtures],
    redactions=[_drop_orphans],
)
