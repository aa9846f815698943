"""Fuzz the readers at length: `python -m tests.fuzz [--times 100] [--first SEED] [NAME]`."""

import argparse
import sys
import traceback

from tests.fuzz.readers import readers

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("name", nargs="?", default="", help="only readers with this in their name")
parser.add_argument("--times", type=int, default=100, help="how many times the tests' short run")
parser.add_argument("--first", type=int, default=0, help="the first seed")
options, places = parser.parse_args(), set()
for reader in (each for each in readers() if options.name in each.name):
    seeds = range(options.first, options.first + reader.short_run * options.times)
    for seed, given, error in reader.faults(seeds):
        frame = traceback.extract_tb(error.__traceback__)[-1]
        if (place := f"{frame.filename}:{frame.lineno}") not in places:
            places.add(place)
            print(f"{reader.name}, seed {seed}, at {place}: {error!r:.200}\n  {given!r:.200}")
    print(f"{reader.name}: {len(seeds):,} inputs", flush=True)
sys.exit(bool(places))
