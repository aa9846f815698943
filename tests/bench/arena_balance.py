"""Print the arena's balance table: python -m tests.bench.arena_balance [BOUTS]."""

import sys
import time
from dataclasses import dataclass, field
from datetime import date
from itertools import combinations, permutations, product
from statistics import median

from bot.engine.careers import Career
from bot.engine.dice import Dice
from bot.engine.fights import Bout, Entrant
from bot.engine.simulation import tally
from bot.games.arena.creation import DEFAULTS
from bot.games.arena.game import GAME
from bot.games.arena.gear import FOR_SALE
from bot.games.arena.health import days_to_fit, take_injuries
from bot.games.arena.replay import Replay
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import Gladiator, Style
from bot.games.arena.weaponskill import COURSES

RULES = Rules()
TEMPLATES = {each.name: GAME.builder.review(each.answers, RULES).sheet for each in GAME.builder.templates}
PLAIN = Gladiator()
EDGES = {
    "+3 Endurance": {"endurance": 13},
    "+3 Strength": {"strength": 13},
    "+3 Tactics": {"tactics": 13},
    "+3 Wounds": {"wounds": 18},
    "+6 Fatigue": {"fatigue": 36},
    "Three Weaponskill steps": {"weaponskill": (10, 40, 30, 15, 5)},
}


def bout_of(first, second):
    return Bout("normal", (Entrant("A", 0, first), Entrant("B", 1, second)), RULES)


def wins(first, second, bouts, seed="balance"):
    return tally(GAME, bout_of(first, second), seed, range(bouts)).share(0)


def against_templates(sheet, bouts):
    each = max(bouts // len(TEMPLATES), 1)
    return sum(wins(sheet, other, each, name) for name, other in TEMPLATES.items()) / len(TEMPLATES)


@dataclass
class Sample:
    """Fights, seen from the first seat."""

    seconds: list = field(default_factory=list)
    days: list = field(default_factory=list)
    won: int = 0
    injured: int = 0
    grave: int = 0
    special: int = 0

    def share(self, count):
        return count / len(self.seconds)


def sample(pairs, bouts):
    seen = Sample()
    for number in range(bouts):
        bout, dice = bout_of(*pairs[number % len(pairs)]), Dice("sample", number)
        step = GAME.fights.begin(bout, dice)
        replay = Replay(bout, step.events)
        seen.seconds.append(step.events[-1].at)
        seen.won += step.outcome.winner == 0
        seen.injured += replay.left[0].wounds <= 0
        seen.grave += step.outcome.ending == "grave wounds"
        seen.special += bool(replay.specials)
        career = Career("A", bout.entrants[0].sheet.model_copy(), Rules(death="off"), date(2027, 1, 6))
        take_injuries(career, replay.lost(0), dice)
        seen.days.append(days_to_fit(career))
    return seen


def template_pairs(**first_gets):
    return [(a.model_copy(update=first_gets), b) for a, b in permutations(TEMPLATES.values(), 2)]


def pour(keys):
    """Raise the first answer that can still rise, from an average gladiator, until none can."""
    answers = dict(DEFAULTS)
    offered = {f.key: f for page in GAME.builder.pages({}, RULES) for f in page.fields}
    while True:
        for key in keys:
            more = answers | {key: str(int(answers[key]) + 1)}
            if any(p.value == more[key] for p in offered[key].picks) and GAME.builder.review(more, RULES).sheet:
                answers = more
                break
        else:
            return answers


def best_equipped(answers, bouts):
    """Try every kit that the build can afford and carry, and play on with the most promising."""
    builds = [
        GAME.builder.review(answers | dict(zip(FOR_SALE, kit, strict=True)), RULES)
        for kit in product(*FOR_SALE.values())
    ]
    sheets = [build.sheet for build in builds if build.sheet]
    for trial, kept in ((bouts // 100, 24), (bouts // 10, 3)):
        sheets = sorted(sheets, key=lambda sheet, trial=trial: -against_templates(sheet, trial))[:kept]
    return max(((against_templates(sheet, bouts), sheet) for sheet in sheets), key=lambda pair: pair[0])


def main(bouts):
    print(f"{bouts:,} Normal fights a figure")
    legionary = TEMPLATES["Legionary"]
    styled = [legionary.model_copy(update={"style": style}) for style in Style]
    shares = [wins(a, b, bouts, f"{a.style}/{b.style}") for a, b in product(styled, repeat=2)]
    print(f"Equal gladiators, any styles, either seat: {min(shares):.1%} to {max(shares):.1%}")
    for label, edge in EDGES.items():
        print(f"{label} against the plain gladiator: {wins(PLAIN.model_copy(update=edge), PLAIN, bouts):.1%}")

    things = {key.capitalize(): [key] for key in ("endurance", "strength", "tactics", "wounds")}
    things |= {"Fatigue": ["fatigue_points"], "Weaponskill": [course.key for course in COURSES], "Gold": []}
    for label, keys in things.items():
        share, sheet = best_equipped(pour(keys), bouts)
        print(f"All in {label}, against the templates: {share:.1%} ({', '.join(item.name for item in sheet.kit)})")

    for willpower in (5, 15):
        seen = sample(template_pairs(willpower=willpower), bouts)
        won, injured = seen.share(seen.won), seen.share(seen.injured)
        print(f"Willpower {willpower}: wins {won:.1%}, at or below 0 Wounds {injured:.1%}")
    seen = sample(template_pairs(), bouts)
    print(f"Templates: median {median(seen.seconds):.0f} seconds, fit again in a median {median(seen.days):.0f} days")
    print(
        f"Templates: at or below 0 Wounds {seen.share(seen.grave):.1%}, a special move {seen.share(seen.special):.1%}"
    )
    for name, sheet in (TEMPLATES | {house.name: house.sheet for house in GAME.builder.house}).items():
        print(f"{name} against the templates: {against_templates(sheet, bouts):.1%}")

    pairs, started = list(combinations(TEMPLATES.values(), 2)), time.process_time()
    for pair in pairs:
        wins(*pair, 100)
    print(f"Speed: {100 * len(pairs) / (time.process_time() - started):,.0f} fights a second on one core")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
