"""Search for a build that solves a game: python -m tests.bench.builds [SPACE ...] [--effort N] [--seed TEXT] [--blind].

Exits with 1 if a target is missed. `--blind` starts from none of the strong builds of builds.toml.
"""

import argparse
import sys
import time
from dataclasses import replace

from bot.engine.forms import TextField
from tests.bench.search import climb, race
from tests.bench.spaces import SPACES

FIGHTS = 4000
CEILING = {"schools": 0.70}


def shown(space, answers):
    names = {each.key for each in space.questions(answers) if isinstance(each, TextField)}
    return ", ".join(f"{key} {value}" for key, value in answers.items() if key not in names and value not in ("", "0"))


def report(name, space, effort, seed):
    """Print one space's figures, all on dice that the search never saw. Return whether they meet the targets."""
    started, rivals, ceiling = time.process_time(), space.rivals(), CEILING.get(space.game.key, 0.65)
    best = climb(space, rivals, effort, seed)
    wins = space.share(space.make(best), rivals, FIGHTS)
    print(f"{name}: the best build wins {wins:.1%} (at most {ceiling:.0%}): {shown(space, best)}", flush=True)
    answer = climb(space, [space.make(best)], 1, f"{seed}/answer", also=[best])
    if space.answers:
        (answer,) = race(space, [answer, *space.answers], [space.make(best)], f"{seed}/known", FIGHTS // 2)
    beaten = space.share(space.make(answer), [space.make(best)], FIGHTS)
    also = space.share(space.make(answer), rivals, FIGHTS // 2)
    print(f"  another beats it {beaten:.1%} (at least 55%), and the templates {also:.0%}: {shown(space, answer)}")
    shares = {key: space.share(sheet, rivals, FIGHTS // 2) for key, sheet in zip(space.templates, rivals, strict=True)}
    print("  templates (at least 40%):", ", ".join(f"{key} {share:.0%}" for key, share in shares.items()))
    print(f"  {time.process_time() - started:.0f} seconds of processor time", flush=True)
    return max(wins, also) <= ceiling and beaten >= 0.55 and min(shares.values()) >= 0.40


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spaces", nargs="*", help=", ".join(SPACES))
    parser.add_argument("--effort", type=int, default=1, help="steps that each climber takes between two cuts")
    parser.add_argument("--seed", default="search")
    parser.add_argument("--blind", action="store_true")
    options = parser.parse_args()
    spaces = {name: SPACES[name]() for name in options.spaces or SPACES}
    spaces = {
        name: replace(space, suspects=(), answers=()) if options.blind else space for name, space in spaces.items()
    }
    met = [report(name, space, options.effort, options.seed) for name, space in spaces.items()]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
