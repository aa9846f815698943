"""Seeded seasons of 16 fighters over 12 weeks, played through the use cases on a real database.

python -m tests.bench.season arena|wrestling [SEASONS]
"""

import asyncio
import statistics
import sys
import tempfile
from collections import Counter as Tally
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from bot.engine.careers import Counter
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.games.arena.gear import FOR_SALE
from bot.games.arena.health import days_to_fit
from bot.league.core.context import Visit
from bot.league.fighters import careers
from bot.league.gm import desk
from bot.league.players import roleplay, shop
from tests.support.hall import opened

FIGHTERS, WEEKS = 16, 12
IDLE_WRESTLERS = 2


@dataclass
class Player:
    name: str
    visit: Visit
    fights_to_level: int | None = None
    days_to_gear: int | None = None
    levels: list[int] = field(default_factory=list)  # a wrestler's push level, day by day
    lowest_upkeep: int = 500


async def career_of(hall, player):
    fighter = await hall.fighter(player.name)
    return fighter, await hall.read(lambda s: careers.view(s, fighter))


async def take(player, counter, choose):
    """Take the open offer that `choose` picks, if there is one. Return whether there was."""
    stall = await shop.browse(player.visit, player.name, counter)
    if ware := choose([ware for ware in stall.wares if not ware.closed]):
        await shop.take(player.visit, stall.fighter.id, stall.fighter.last_action, counter, ware.key, {})
    return bool(ware)


async def pair_off(hall, players, dice):
    players = dice.shuffled(players)
    for one, other in zip(players[::2], players[1::2], strict=False):
        with suppress(Refusal):
            await hall.fight(one.visit, other.name, other.visit)


def upgrades(sheet):
    """Return the gear that a gladiator could use, and that costs more than what it would replace."""
    slots = ("weapon", "armour") if sheet.item("weapon").two_handed else ("weapon", "armour", "shield")
    dearer = [
        item for slot in slots for item in FOR_SALE[slot].values() if (item.price or 0) > (sheet.item(slot).price or 0)
    ]
    return sorted((item for item in dearer if item.strength <= sheet.strength), key=lambda item: item.price)


async def arena_day(hall, players, day, dice):
    """Gladiators fight when they are at most a day from fit, train at once, and buy the best gear they can afford."""
    alive = [
        (player, career)
        for player in players
        if (pair := await career_of(hall, player))[0].status == "active"
        for career in pair[1:]
    ]
    await pair_off(hall, [player for player, career in alive if days_to_fit(career) <= 1 and dice.chance(75)], dice)
    for item in (await desk.overview(hall.gm))[1]:
        await desk.decide(hall.gm, hall.league.id, item.key, "die", {})  # as the rules' author advises
    for player, _ in alive:
        fighter, career = await career_of(hall, player)
        if fighter.gone:
            continue
        if career.sheet.level > 1 and player.fights_to_level is None:
            player.fights_to_level = fighter.fights
        while await take(
            player, Counter.TRAIN, lambda wares: next((w for w in dice.shuffled(wares) if w.group != "Willpower"), None)
        ):
            pass
        if affordable := [f"buy {item.name}" for item in upgrades(career.sheet) if item.price <= career.balance]:
            player.days_to_gear = day + 1 if player.days_to_gear is None else player.days_to_gear
            await take(
                player, Counter.SHOP, lambda wares, key=affordable[-1]: next((w for w in wares if w.key == key), None)
            )


async def wrestling_day(hall, players, day, dice):
    """Active wrestlers meet on Tuesdays and Fridays, and cut a promo each week. The others do nothing."""
    active = players[IDLE_WRESTLERS:]
    if day % 7 in (1, 4):
        await pair_off(hall, active, dice)
    for player in players:
        fighter, career = await career_of(hall, player)
        if day % 7 == 2 and player in active:
            await roleplay.post(player.visit, fighter.id, "promo", {"post": "Listen up."})
        player.levels.append(career.sheet.push_level)
        player.lowest_upkeep = min(player.lowest_upkeep, career.sheet.upkeep_paid)


async def season(game, seed, folder, weeks=WEEKS):
    """Play a season. Return each player with their fighter, final career and gross income."""
    dice, live_a_day = Dice(game, seed), {"arena": arena_day, "wrestling": wrestling_day}[game]
    async with opened(folder, seed) as hall:
        await hall.found(game, pacing=0)
        players = [Player(f"Fighter {number}", hall.player(100 + number)) for number in range(FIGHTERS)]
        for number, player in enumerate(players):
            await hall.enter(player.visit, player.name, number % len(hall.game.builder.templates))
        for day in range(weeks * 7):
            await live_a_day(hall, players, day, dice)
            await hall.wait(days=1)
        income = "SELECT sum(amount) FROM ledger WHERE holder_id = ? AND amount > 0 AND cause != 'starting money'"
        finals = [(player, *await career_of(hall, player)) for player in players]
        return [(*final, await hall.value(income, final[1].id) or 0) for final in finals]


def spread(values):
    values = sorted(values)
    return f"{values[0]:,} to {values[-1]:,}, median {statistics.median(values):,g}"


def arena_report(rows):
    living = [row for row in rows if not row[1].gone]
    levelled = [player.fights_to_level for player, *_ in rows if player.fights_to_level]
    geared = [player.days_to_gear for player, *_ in rows if player.days_to_gear]
    return {
        "Fights a week, for each survivor": f"{statistics.mean(row[1].fights for row in living) / WEEKS:.1f}",
        "Deaths, with a GM who spares nobody": f"{len(rows) - len(living)} of {len(rows)}",
        "Fights to the first level": f"{spread(levelled)} ({len(levelled)} levelled)",
        "Days until better gear is affordable": f"{spread(geared)}; {sum(d <= 14 for d in geared)} within 14",
        "Levels gained": spread(career.sheet.level - 1 for _, _, career, _ in living),
        "Gold earned": spread(income for *_, income in living),
        "Gold in hand at the end": spread(career.balance for _, _, career, _ in living),
        "Dearer gear still to buy at the end": f"{spread(len(upgrades(row[2].sheet)) for row in living)} items",
    }


def wrestling_report(rows):
    active = [row for row in rows if row[1].fights]
    idle = [player for player, fighter, *_ in rows if not fighter.fights]
    moves = [[b - a for a, b in zip(p.levels, p.levels[1:], strict=False)] for p, *_ in active]
    return {
        "Matches a week, for each active wrestler": f"{statistics.mean(row[1].fights for row in active) / WEEKS:.1f}",
        "Rose a push level at least once": f"{sum(max(each) > 0 for each in moves)} of {len(active)}",
        "Dropped one at least once": f"{sum(min(each) < 0 for each in moves)} of {len(active)}",
        "Final push levels": ", ".join(
            f"{n} at {level}" for level, n in sorted(Tally(p.levels[-1] for p, *_ in active).items())
        ),
        "Active wrestlers who ever missed upkeep": sum(player.lowest_upkeep < 500 for player, *_ in active),
        "Their final balances, in dollars": spread(career.balance for _, _, career, _ in active),
        "Idle wrestlers who ran out of money": f"{sum(player.lowest_upkeep < 500 for player in idle)} of {len(idle)}",
    }


async def main(game, seasons="5"):
    with tempfile.TemporaryDirectory() as folder:
        rows = [row for seed in range(int(seasons)) for row in await season(game, seed, Path(folder) / str(seed))]
    for measure, figure in {"arena": arena_report, "wrestling": wrestling_report}[game](rows).items():
        print(f"| {measure} | {figure} |")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
