"""Print how fair and how long each type is, for docs/rules/wrestling.md. Exit with 1 if a place is favoured."""

import sys
from collections import Counter
from statistics import median

from bot.engine.simulation import outcome_of
from bot.games.wrestling.builder import TEMPLATES, assemble
from bot.games.wrestling.game import GAME
from tests.games.wrestling.fields import field

EACH = 100  # for each template
LIMIT = 3.5  # standard errors; chance alone takes one of these 51 places past it in one run of 40
FIELDS = [
    ("triple-threat", [1] * 3),
    ("four-way", [1] * 4),
    ("battle-royal", [1] * 30),
    ("ladder", [1] * 2),
    ("ladder", [1] * 6),
    ("barbed-wire", [1] * 2),
    ("tag-cage", [2, 2]),
    ("tag", [4, 4]),
    ("handicap", [1, 2]),
    ("handicap", [2, 1]),
    ("handicap", [1, 4]),
]


def main():
    favoured = False
    for kind, sizes in FIELDS:
        bouts = [field(kind, sizes, assemble(template.answers)) for template in TEMPLATES]
        outcomes = [outcome_of(GAME, bout, f"{kind}/{n}/{m}") for n, bout in enumerate(bouts) for m in range(EACH)]
        wins = Counter(outcome.winner for outcome in outcomes if outcome.winner is not None)
        shares, fair = [wins[side] / wins.total() for side in range(len(sizes))], 1 / len(sizes)
        line = f"{kind} {sizes[0]}v{sizes[1]}, {len(sizes)} sides: {median(o.turns for o in outcomes):.0f} exchanges"
        if len(set(sizes)) == 1:
            error = (fair * (1 - fair) / wins.total()) ** 0.5
            worst = max(abs(share - fair) for share in shares) / error
            favoured |= worst > LIMIT
            print(f"{line}, wins {min(shares):.1%} to {max(shares):.1%}, at worst {worst:.1f} errors from {fair:.1%}")
        else:
            print(f"{line}, the smaller side wins {shares[sizes.index(min(sizes))]:.1%}")
    return favoured


if __name__ == "__main__":
    sys.exit(main())
