"""Print how fair and how long the arena's free-for-all is: python -m tests.bench.arena_melee [FIGHTS]."""

import sys
from collections import Counter
from statistics import median

from bot.engine.dice import Dice
from bot.engine.fights import Bout, Entrant
from bot.games.arena.game import GAME
from bot.games.arena.replay import Replay
from tests.bench.arena_balance import RULES, TEMPLATES

CHANCE_LIMITS = {3: 9.2, 4: 11.3, 9: 20.1, 30: 49.6}  # the chi-squared that fair seats pass 99 times in 100


def field(sheets):
    return Bout("free-for-all", tuple(Entrant(f"No. {n}", n, sheet) for n, sheet in enumerate(sheets)), RULES)


def wins_by_seat(size, fights):
    bout = field([TEMPLATES["Legionary"]] * size)
    won = Counter(GAME.fights.begin(bout, Dice("seats", size, n)).outcome.winner for n in range(fights))
    return [won[seat] for seat in range(size)]


def chi_squared(counts):
    even = sum(counts) / len(counts)
    return sum((count - even) ** 2 / even for count in counts)


def main(fights):
    for size, limit in CHANCE_LIMITS.items():
        wins = wins_by_seat(size, fights)
        spread = f"{min(wins) / fights:.1%} to {max(wins) / fights:.1%}"
        print(f"{size} equals: a seat wins {spread}; chi-squared {chi_squared(wins):.1f}, where chance allows {limit}")
    bout = field(TEMPLATES.values())
    steps = [GAME.fights.begin(bout, Dice("templates", n)) for n in range(fights)]
    won = Counter(step.outcome.winner for step in steps)
    print("The nine templates:", ", ".join(f"{name} {won[n] / fights:.1%}" for n, name in enumerate(TEMPLATES)))
    grave = sum(left.wounds <= 0 for step in steps for left in Replay(bout, step.events).left)
    seconds = median(step.events[-1].at for step in steps)
    print(f"Median {seconds:.0f} seconds; {grave / fights / len(TEMPLATES):.1%} of them end at or below 0 Wounds")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
