"""The default move, found by trying plays under the real rules. It never flees, calls for help or pulls a punch."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf

from bot.games.duel import legal, moves, rounds
from bot.games.duel.legal import Play
from bot.games.duel.sheet import DuelBout, DuelSettings, kin_of
from bot.games.duel.state import DODGE_COST, FREE, MULTIPLIER, Action, Duel

FORESIGHT = DuelSettings.foresight  # posts, one against one; a crowd is too fickle to read beyond the post in hand

# What things are worth, where a point of Stamina is 10.
WIN = 10_000
STANDING = 60
STAMINA = 10
DODGE = 3
ATTACK = 1
ABILITY = 9
BOLDNESS = 4
STALLING = 3


@dataclass(frozen=True, slots=True)
class _Position:
    key: Hashable
    bout: DuelBout = field(compare=False)
    duel: Duel = field(compare=False)


def default_play(bout: DuelBout, duel: Duel) -> Play:
    """Choose the mover's play."""
    sheets = tuple(tuple(vars(entrant.sheet).values()) for entrant in bout.entrants)
    return _remembered(_Position((repr(duel), sheets, bout.settings), bout, duel.copy()))


@lru_cache(maxsize=2048)
def _remembered(position: _Position) -> Play:
    """Only the toss is random, so odds replay the same few positions thousands of times."""
    bout, duel = position.bout, position.duel
    return best_play(bout, duel, bout.settings.foresight if len(duel.active()) == 2 else 1)


def best_play(bout: DuelBout, duel: Duel, posts: int) -> Play:
    """Return the play that does best against the best replies, so many posts ahead. Ties go to the bolder play."""
    plays = list(_worth_trying(bout, duel))
    if len(plays) == 1:
        return plays[0]
    best, best_value = plays[0], -inf
    for play in plays:
        bias = _taste(duel, play)
        after = _after(bout, duel, play)
        value = bias + _value(bout, after, duel.mover.side, posts - (play.action not in FREE), best_value - bias, inf)
        if value > best_value:
            best, best_value = play, value
    return best


def _taste(duel: Duel, play: Play) -> int:
    """Lean towards a fight worth reading. Two careful fighters could Recover for ever, so each one costs more."""
    if play.action is Action.RECOVER:
        return -STALLING * (1 + duel.mover.recovers)
    return BOLDNESS if play.action in MULTIPLIER else 0


def _worth_trying(bout: DuelBout, duel: Duel) -> Iterator[Play]:
    """Leave out plays that gain nothing or can wait."""
    mover = duel.mover
    for play in legal.fighting_plays(bout, duel):
        match play.action:
            case Action.TRANSFORM if not bout.settings.bonuses:
                continue
            case Action.SECOND_WIND if mover.attacks > 1 and not duel.tired and not duel.hanging(duel.seat):
                continue
        yield play


def _after(bout: DuelBout, duel: Duel, play: Play) -> Duel:
    after = duel.copy()
    moves.make(bout, after, play, [])
    return after


def _value(bout: DuelBout, duel: Duel, side: int, posts: int, floor: float, ceiling: float) -> float:
    """Minimax with alpha-beta pruning. A win is better the sooner it comes, and a loss the later."""
    if rounds.over(bout, duel):
        winner = rounds.winner(bout, duel)
        return 0 if winner is None else (WIN + posts) * (1 if winner == side else -1)
    if not posts:
        return sum(_worth(bout, duel, seat) * (1 if duel.fighters[seat].side == side else -1) for seat in duel.active())
    ours = duel.mover.side == side
    for play in _worth_trying(bout, duel):
        if play.action is Action.TRANSFORM:  # tried only as the first play, which keeps the search small
            continue
        value = _value(bout, _after(bout, duel, play), side, posts - (play.action not in FREE), floor, ceiling)
        floor, ceiling = (max(floor, value), ceiling) if ours else (floor, min(ceiling, value))
        if floor >= ceiling:
            break
    return floor if ours else ceiling


def _worth(bout: DuelBout, duel: Duel, seat: int) -> int:
    """Guess what a fighter will be worth once they have answered what hangs over them."""
    fighter = duel.fighters[seat]
    stamina, attacks, dodges = fighter.stamina, fighter.attacks, fighter.dodges
    wind, quick = legal.has_second_wind(bout, duel, seat), min(legal.quick_recoveries(bout, duel, seat), 1)
    blows = sorted(duel.hanging(seat), key=lambda blow: blow.damage)
    resting = fighter.exhausted and not wind
    if fighter.exhausted:
        attacks, dodges, wind = fighter.full_attacks, fighter.full_dodges, False
    if blows and not resting and DODGE_COST[blows[-1].strike] <= dodges:
        dodges -= DODGE_COST[blows.pop().strike]
        attacks -= 2 * (not kin_of(bout, seat).reflexes)  # the post that the dodge uses up
    stamina -= sum(blow.damage for blow in blows)
    if resting and stamina > 0:
        stamina, quick = (min(stamina + 2, fighter.full_stamina) if quick else stamina - 1), 0
    if stamina <= 0:
        return 0
    return STANDING + STAMINA * stamina + DODGE * dodges + ATTACK * attacks + ABILITY * (wind + quick)
