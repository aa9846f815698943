"""Print the balance figures of docs/rules/wrestling.md, and exit with 1 if a target is missed."""

import sys
import time
from statistics import mean, median, quantiles

from bot.engine.fights import Bout, Entrant
from bot.engine.simulation import outcome_of, tally
from bot.games.wrestling.builder import TEMPLATES, assemble
from bot.games.wrestling.game import GAME
from bot.games.wrestling.push import NUMERALS
from bot.games.wrestling.settings import Promotion
from bot.games.wrestling.talent import ATTRIBUTES

EACH = 500
CARDS = [assemble(template.answers) for template in TEMPLATES]


def bout(first, second, settings=None, **terms):
    return Bout("singles", (Entrant("A", 0, first), Entrant("B", 1, second)), settings or Promotion(), **terms)


def play(pairs, each=EACH, **terms):
    bouts = [bout(*pair, **terms) for pair in pairs]
    return [outcome_of(GAME, one, f"{place}/{n}") for place, one in enumerate(bouts) for n in range(each)]


def share(outcomes):
    """Return the first wrestler's percentage of the matches that had a winner."""
    return 100 * mean(outcome.winner == 0 for outcome in outcomes if outcome.winner is not None)


def mirrors(first=1, second=1):
    return [tuple(card.model_copy(update={"push_level": level}) for level in (first, second)) for card in CARDS]


def targets(equal):
    clean = 100 * mean(outcome.ending in ("pinfall", "submission") for outcome in equal)
    yield "Equal cards: wins", share(equal), 48, 52
    yield "Equal cards: pin or submission", clean, 75, 100
    yield "Equal cards: median exchanges", median(outcome.turns for outcome in equal), 25, 70
    yield "Stamina 20 against 15", share(play(mirrors(), stamina=(20, 15))), 55, 70
    yield "Stamina 15 against 5", share(play(mirrors(), stamina=(15, 5))), 80, 100
    for level in range(1, 7):
        yield f"Push {NUMERALS[level]} against {NUMERALS[level - 1]}", share(play(mirrors(level + 1, level))), 50, 62
    yield "Push VII against I", share(play(mirrors(7, 1))), 50, 90


def lengths(label, outcomes):
    turns = [outcome.turns for outcome in outcomes]
    low, *_, high = quantiles(turns, n=20)
    middle = median(turns)
    short, long = mean(t < middle / 2 for t in turns), mean(t > middle * 2 for t in turns)
    print(f"{label}: median {middle:.0f}, 5th to 95th percentile {low:.0f} to {high:.0f}, ", end="")
    print(f"under half the median {short:.1%}, over twice {long:.1%}, ", end="")
    print(f"10 or fewer {mean(t <= 10 for t in turns):.1%}, over 80 {mean(t > 80 for t in turns):.1%}")


def attribute_worth(attribute, score):
    """Set one attribute of every template, and meet the unchanged templates."""
    changed = [assemble({**template.answers, attribute: str(score)}) for template in TEMPLATES]
    return share(play([(first, second) for first in changed for second in CARDS], each=10))


def main():
    equal, missed = play(mirrors()), False
    print(f"Each template against itself, {len(equal):,} matches a line")
    for label, value, low, high in targets(equal):
        missed |= not low <= value <= high
        print(f"{label}: {value:.1f} (target {low} to {high}){'' if low <= value <= high else ' MISSED'}")
    lengths("Stamina", equal)
    lengths("Fatigue tokens", play(mirrors(), settings=Promotion(stamina_rules=False)))
    print("Wins with an attribute at 0 to 4")
    for attribute in ATTRIBUTES:
        print(f"{attribute}:", *(f"{attribute_worth(attribute, score):.0f}" for score in range(5)))
    start = time.process_time()
    played = sum(tally(GAME, bout(*pair), "speed", range(EACH)).bouts for pair in mirrors())
    print(f"{played / (time.process_time() - start):,.0f} singles matches a second")
    return missed


if __name__ == "__main__":
    sys.exit(main())
