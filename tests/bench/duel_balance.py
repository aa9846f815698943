"""Print how well the duel's default move plays, how the templates fare, and what a step costs."""

import time
from collections import Counter
from itertools import permutations
from statistics import fmean, quantiles

from bot.engine.dice import Dice
from bot.engine.fights import Bout, Entrant
from bot.engine.simulation import play_out
from bot.games.duel import legal, moves, rounds, tactics
from bot.games.duel.game import GAME
from bot.games.duel.sheet import DuelSettings
from bot.games.duel.state import Action
from tests.support.dice import Scripted

SETTINGS = DuelSettings()
TEMPLATES = {each.name: GAME.builder.review(each.answers, SETTINGS).sheet for each in GAME.builder.templates}


def default(bout, duel, dice):
    return tactics.default_play(bout, duel)


def at_random(bout, duel, dice):
    """Any legal move but fleeing, or a rest that need not be fatal."""
    plays = list(legal.fighting_plays(bout, duel))
    fatal = legal.stamina_after_hits(duel) <= 1
    return dice.pick([play for play in plays if not (fatal and play.action is Action.REST)] or plays)


def preferring(names):
    def player(bout, duel, dice):
        order = [Action(name) for name in names.split()]
        if not duel.tired and legal.stamina_after_hits(duel):
            order.remove(Action.SECOND_WIND)
        plays = list(legal.fighting_plays(bout, duel))
        return next(play for action in order for play in plays if play.action is action)

    return player


RIVALS = {
    "Random moves": at_random,
    "Always strikes": preferring("feint counter attack reflexes dodge second_wind quick_recovery rest"),
    "Always dodges": preferring("reflexes dodge feint counter attack second_wind quick_recovery rest"),
}


def score(sheets, players, dice, settings=SETTINGS):
    """Play a duel in which side 0 opens, and return that side's points."""
    each = len(sheets) // 2
    entrants = tuple(Entrant(str(seat), seat // each, sheet) for seat, sheet in enumerate(sheets))
    bout = Bout("team", entrants, settings)
    duel = rounds.toss(bout, Scripted(*[1] * (2 + len(sheets))), [])
    while not rounds.over(bout, duel):
        moves.make(bout, duel, players[duel.mover.side](bout, duel, dice), [])
    return {0: 1, 1: 0, None: 0.5}[rounds.winner(bout, duel)]


def record(lineups, rival):
    dice, points = Dice("rival"), Counter()
    for sheets in lineups:
        points[score(sheets, (default, rival), dice)] += 1
        points[1 - score(sheets, (rival, default), dice)] += 1
    return " / ".join(f"{points[result] / points.total():.0%}" for result in (1, 0.5, 0))


def random_sheets(count, *seed):
    dice = Dice(*seed)
    return [GAME.builder.review(GAME.builder.random(SETTINGS, dice), SETTINGS).sheet for _ in range(count)]


def print_default():
    singles = [pair for n in range(50) for pair in permutations(random_sheets(2, "single", n))]
    teams = [random_sheets(4, "team", n) for n in range(50)]
    teams += [sheets[2:] + sheets[:2] for sheets in teams]
    print("The default's wins / draws / losses, in 200 duels each, with builds and the toss swapped")
    for name, rival in RIVALS.items():
        print(f"  {name}: single {record(singles, rival)}, two against two {record(teams, rival)}")


def print_builds():
    print("Points against the templates, with and without the toss, both on the default")
    house = {each.name: each.sheet for each in GAME.builder.house}
    for name, sheet in (TEMPLATES | house).items():
        foes = [foe for foe in TEMPLATES.values() if foe is not sheet]
        points = [score([sheet, foe], (default, default), None) for foe in foes]
        points += [1 - score([foe, sheet], (default, default), None) for foe in foes]
        print(f"  {name}: {fmean(points):.0%}")


def print_pace():
    for kind, size, limit in (("single", 2, 0), ("single", 2, 2), ("melee", 8, 0)):
        outcomes, costs, settings = [], [], DuelSettings(recover_limit=limit)
        for number in range(200 // size):
            entrants = tuple(Entrant("", side, sheet) for side, sheet in enumerate(random_sheets(size, "pace", number)))
            start = time.process_time()
            for step in play_out(GAME, Bout(kind, entrants, settings), str(number)):
                costs.append(1000 * (time.process_time() - start))
                outcomes += [step.outcome] if step.outcome else []
                start = time.process_time()
        print(
            f"{len(outcomes)} {kind} duels of random builds, recover_limit {limit}:",
            f"{fmean(each.turns for each in outcomes):.0f} posts,",
            f"{dict(Counter(each.ending for each in outcomes))};",
            f"a step takes {fmean(costs):.1f} ms, and {quantiles(costs, n=100)[-1]:.0f} ms at the 99th percentile",
        )


if __name__ == "__main__":
    print_default()
    print_builds()
    print_pace()
