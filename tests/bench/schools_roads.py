"""Who wins a season among house schools: python -m tests.bench.schools_roads [SEASONS] [roads] [bare] [money]

Each season is a real league of six, two on each road. `roads` has the quick start and `bare` has not. In `money`, one
school on each road never spends or bids. The schools' champions take turns on the roads.
It exits with 1 if a road's share of the seasons is not fair.
"""

import asyncio
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from bot.games.schools.campaign import house
from bot.games.schools.campaign.renown import SEASON_WEEKS, Road, Source
from bot.league.campaign import steering
from bot.store import renown, seasons
from tests.league.campaign import yard
from tests.support.hall import opened

ROADS = list(Road)
FAIR = (0.2, 0.5)  # the least and the most of the seasons that a road should win


async def season(number, *, quick_start=True, misers=False):
    """Play one. Return for each school its kind, its renown by source, its money and whether it won."""
    rivals = [each.model_copy(update={"road": ROADS[(n + number) % 3]}) for n, each in enumerate(house.RIVALS[:6])]
    hoarding = {each.name for each in (rivals[:3] if number % 2 else rivals[3:]) if misers}
    purchase, bids = house.purchase, house.bids
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(house, "RIVALS", rivals),
        patch.object(house, "purchase", lambda w, own, **k: None if own.name in hoarding else purchase(w, own, **k)),
        patch.object(house, "bids", lambda w, own, dice: [] if own.name in hoarding else bids(w, own, dice)),
    ):
        async with opened(Path(folder), f"roads {number}") as hall:
            hall.office.worker = yard.Inline()
            await hall.found("schools", house_schools=6, quick_start=quick_start)
            await steering.start(hall.gm)
            for _ in range(SEASON_WEEKS - 1):
                await yard.play(hall)
            schools = (await yard.realm(hall)).world.schools  # as the last week opens
            await yard.play(hall)
            first = await hall.read(lambda s: seasons.in_league(s.db, s.league.id)[0])
            earned = await hall.read(lambda s: renown.totals(s.db, first.id))
            champion = await hall.value("SELECT holder FROM laurels WHERE kind = 'champion'")
    return [
        (
            ("hoards" if each.name in hoarding else "spends") if misers else each.estate.road,
            earned[key],
            each.balance,
            each.name == champion,
        )
        for key, each in schools.items()
    ]


async def table(title, count, **options):
    """Print each kind's share of the seasons, and its means. Return whether a road's share was unfair."""
    results, wins = defaultdict(list), Counter()
    for number in range(count):
        for kind, earned, money, won in await season(number, **options):
            results[kind].append((sum(earned), *earned, money))
            wins[kind] += won
    print(f"{title}, {count} seasons")
    for kind, rows in sorted(results.items()):
        means = zip(("renown", *Source, "money"), map(mean, zip(*rows, strict=True)), strict=True)
        print(
            f"  {kind:7} wins {wins[kind] / count:4.0%}; " + ", ".join(f"{name} {n:.0f}" for name, n in means),
            flush=True,
        )
    unfair = [road for road in ROADS if road in results and not FAIR[0] <= wins[road] / count <= FAIR[1]]
    if unfair:
        print(f"  MISSED: {', '.join(unfair)}")
    return bool(unfair)


async def main():
    count, *wanted = sys.argv[1:] or ["60"]
    scenes = {"roads": {}, "bare": {"quick_start": False}, "money": {"misers": True}}
    missed = [await table(name.capitalize(), int(count), **scenes[name]) for name in wanted or scenes]
    return int(any(missed))


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
