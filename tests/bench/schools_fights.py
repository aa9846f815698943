"""Balance and speed of the schools game: python -m tests.bench.schools_fights [BOUTS]"""

import sys
from itertools import combinations
from time import process_time

from bot.engine.simulation import outcome_of, tally
from bot.games.schools.game import GAME
from bot.games.schools.ground import Material, camp
from bot.games.schools.orders import Disposition
from tests.games.schools.ring import bout_of, random_sheets, sheet

BOUTS = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
SWORDSMAN = sheet("Longsword", shield="Small shield")
OUTSIDE = {
    "11/13, shortsword and small shield": (
        sheet("Shortsword", strength=11, dexterity=13, shield="Small shield"),
        "45% to 50%",
    ),
    "14/10, two-handed sword": (sheet("2H Sword", strength=14, dexterity=10), "64% to 71%"),
}


def score(a, b, bouts, **settings):
    """Return a's share of the points, with a draw worth half."""
    results = tally(GAME, bout_of(a, b, **settings), "bench", range(bouts))
    return results.share(0) + results.share(None) / 2


def round_robin(sheets, bouts, **settings):
    scores = {}
    for a, b in combinations(sheets, 2):
        scores[a, b] = score(sheets[a], sheets[b], bouts, **settings)
        scores[b, a] = 1 - scores[a, b]
    return scores


def balance():
    print(f"12/12, longsword and small shield, toe to toe, {4 * BOUTS} duels each")
    for name, (foe, outside) in OUTSIDE.items():
        print(f"  against {name}: {score(SWORDSMAN, foe, 4 * BOUTS, start_distance=1):.0%} (others: {outside})")
    tempers = {d.value: sheet("Longsword", shield="Small shield", disposition=d) for d in Disposition}
    for exposed in (False, True):
        print(f"Row beats column, same build, toe to toe, {BOUTS} duels each, exposed={exposed}")
        scores = round_robin(tempers, BOUTS, start_distance=1, exposed=exposed)
        print(" " * 12 + "".join(f"{name:>12}" for name in tempers))
        for a in tempers:
            print(f"  {a:10}" + "".join(f"{scores[a, b]:12.0%}" if a != b else f"{'-':>12}" for b in tempers))
    unshielded = score(sheet("Longsword", disposition="berzerker"), sheet("Longsword"), BOUTS, start_distance=1)
    print(f"With no shields, so no bashing, berzerker beats standard: {unshielded:.0%}")


def speed():
    start = process_time()
    foe, _ = OUTSIDE["11/13, shortsword and small shield"]
    results = tally(GAME, bout_of(SWORDSMAN, foe, start_distance=1), "speed", range(3000))
    print(
        f"Duels a second: {results.bouts / (process_time() - start):,.0f} ({results.turns / results.bouts:.1f} turns)"
    )
    fort = camp([Material.STONE] * 6, {"smithy": Material.WOOD})
    for name, options in {
        "free-for-all of 24": {"kind": "free-for-all"},
        "raid of 12 on 12": {"kind": "raid", "sides": [0] * 12 + [1] * 12, "ground": fort},
    }.items():
        times = []
        for seed in range(10):
            bout, start = bout_of(*random_sheets(24, seed), **options), process_time()
            outcome_of(GAME, bout, str(seed))
            times.append(process_time() - start)
        print(
            f"A {name}: {1000 * sum(times) / len(times):.0f} ms on average, {1000 * max(times):.0f} ms at worst of 10"
        )


if __name__ == "__main__":
    balance()
    speed()
