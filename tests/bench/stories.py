"""How much of a story its reader has met in the nine before it.

python -m tests.bench.stories arena|fantasy|wrestling|duel|schools [LEAGUES] [--read]

Eight players pair off at random each week, and their fights are played through the use cases on a real database.
A word is stale if it lies in a run of five words that is also in one of the nine stories before.
Every name of a fighter or a school counts as the same word, so a line is no newer for being about someone else.
All that is posted is counted, headings and scores too. `--read` prints the first league's stories.
"""

import asyncio
import re
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.league.campaign import founding
from bot.league.core.catalogue import GAMES
from bot.league.fights import records
from bot.league.gm import setup
from tests.support.hall import opened

RUN, WINDOW, STORIES = 5, 9, 60
NAMES = ("Brakka", "Ilse", "Corvin", "Odo", "Marisol", "Tamsin", "Juno", "Harl")
SCHOOLS = ("Oakhall", "Redwater", "Thornfield", "Highgate", "Saltmarsh", "Ironside", "Larkhill", "Greywall")
UNATTENDED = {"arena": {"death": "off"}, "schools": {"fight_orders": "standing", "death": "off"}}
_NAME = re.compile(rf"\b(?:{'|'.join(NAMES + SCHOOLS)})\b")


def words_of(text):
    return re.findall(r"[\w']+", _NAME.sub("NAME", text).lower())


def runs_of(words):
    return [tuple(words[start : start + RUN]) for start in range(len(words) - RUN + 1)]


def staleness(stories, window=WINDOW):
    """Return the stale words and all the words of each story that has a full window behind it, in total."""
    stories = [words_of(" ".join(story)) for story in stories]
    runs = [set(runs_of(words)) for words in stories]
    stale = total = 0
    for number in range(window, len(stories)):
        seen = set().union(*runs[number - window : number])
        starts = [start for start, run in enumerate(runs_of(stories[number])) if run in seen]
        stale += len({start + step for start in starts for step in range(RUN)})
        total += len(stories[number])
    return stale, total


async def story_of(hall, match_id):
    _, chapters = await records.story(hall.red, match_id)
    return [line.text for each in chapters for line in each.lines]


async def found(hall, name):
    game, world = ("arena", {"world": name}) if name == "fantasy" else (name, {})
    hall.game, hall.league = GAMES[game], await setup.create(hall.gm, "The Pit", game, **world)
    await hall.set(pacing=0, **UNATTENDED.get(game, {}))
    players = {name: hall.player(100 + number) for number, name in enumerate(NAMES)}
    for number, (name, player) in enumerate(players.items()):
        if game == "schools":
            await founding.found(player, SCHOOLS[number], f"#{number}0{9 - number}040")
        await hall.enter(player, name, number % len(hall.game.builder.templates))
    return players


async def stories_of(hall, name, dice, count=STORIES):
    """Play a league, and return its stories in order."""
    players, stories = await found(hall, name), []
    while len(stories) < count:
        order = dice.shuffled(NAMES)
        for one, other in zip(order[::2], order[1::2], strict=True):
            with suppress(Refusal):
                match = await hall.fight(players[one], other, players[other])
                while not (await hall.match(match.id)).over:
                    await hall.wait(days=1)
                stories.append(await story_of(hall, match.id))
        await hall.wait(days=7)
    return [story for story in stories if story][:count]


async def main(name, leagues="5", read=False):
    told = []
    for seed in range(int(leagues)):
        with tempfile.TemporaryDirectory() as folder:
            async with opened(Path(folder), f"stories {seed}") as hall:
                told.append(await stories_of(hall, name, Dice(name, seed)))
    if read:
        print("\n\n".join("\n".join(story) for story in told[0]))
    for window in (WINDOW, 2 * WINDOW + 1):
        counts = [staleness(stories, window) for stories in told]
        shares = [stale / total for stale, total in counts]
        share = sum(stale for stale, _ in counts) / sum(total for _, total in counts)
        print(f"{name}, against the {window} before: {share:.1%} (leagues from {min(shares):.1%} to {max(shares):.1%})")


if __name__ == "__main__":
    asyncio.run(main(*(each for each in sys.argv[1:] if each != "--read"), read="--read" in sys.argv))
