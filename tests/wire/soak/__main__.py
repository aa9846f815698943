"""Kill the bot at random moments of busy leagues, then check that everything happened, and happened once.

    python -m tests.wire.soak [--kills 1000] [--jobs 2] [--seed 0]

The kills are split into runs, each with the next seed and a database of its own, of which so many go on at once.
"""

import argparse
import asyncio
import itertools
import multiprocessing
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from math import ceil
from pathlib import Path

from tests.wire.soak.kills import soak

MOST_KILLS = 100  # in a run, so that no league outgrows a limit and a fault is soon reported


def run(kills, seed):
    """Return a run's figures or, if it fails, print why and keep its folder."""
    folder = Path(tempfile.mkdtemp(prefix=f"soak-{seed}-"))
    try:
        figures = asyncio.run(soak(folder, kills, seed))
    except Exception:
        print(f"{traceback.format_exc()}Seed {seed} failed. Its database is in {folder}.", file=sys.stderr, flush=True)
        return {"runs that failed": 1}
    shutil.rmtree(folder)
    print(f"Seed {seed} passed, with {kills} kills.", file=sys.stderr, flush=True)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=2, help="runs at once, each of which fills a core")
    parser.add_argument("--seed", type=int, default=0, help="of the first run")
    options = parser.parse_args()
    if min(options.kills, options.jobs) < 1:
        parser.error("--kills and --jobs must be at least 1")
    runs = min(options.kills, options.jobs * ceil(options.kills / options.jobs / MOST_KILLS))
    shares = [len(range(number, options.kills, runs)) for number in range(runs)]
    figures, began = Counter(), time.monotonic()
    with ProcessPoolExecutor(options.jobs, multiprocessing.get_context("fork")) as pool:
        for each in pool.map(run, shares, itertools.count(options.seed)):
            figures.update(each)
    for what, number in (*sorted(figures.items()), ("seconds", round(time.monotonic() - began))):
        print(f"{number:>7,}  {what}")
    if figures["runs that failed"]:
        sys.exit(1)
    print("Nothing was lost or repeated, and every database is sound.")


if __name__ == "__main__":
    main()
