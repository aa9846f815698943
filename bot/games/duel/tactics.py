"""The default move, found by trying plays under the real rules. It never flees, calls for help or pulls a punch."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from math import inf
from operator import attrgetter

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

_LIKELIEST = (  # to be the best reply, first to last
    *(Action.REFLEXES, Action.DODGE, Action.FEINT, Action.COUNTER, Action.RECOVER, Action.ATTACK),
    *(Action.QUICK_RECOVERY, Action.SECOND_WIND, Action.REST),
)
_DAMAGE = attrgetter("damage")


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
    plays = _worth_trying(bout, duel) + (legal.transformations(bout, duel) if bout.settings.bonuses else [])
    if len(plays) == 1:
        return plays[0]
    best, best_value, search = plays[0], -inf, _Search(bout, duel.mover.side)
    for play in plays:
        bias = _taste(duel, play)
        value = bias + search.value(duel.copy(), play, posts, best_value - bias, inf)
        if value > best_value:
            best, best_value = play, value
    return best


def _taste(duel: Duel, play: Play) -> int:
    """Lean towards a fight worth reading. Two careful fighters could Recover for ever, so each one costs more."""
    if play.action is Action.RECOVER:
        return -STALLING * (1 + duel.mover.recovers)
    return BOLDNESS if play.action in MULTIPLIER else 0


def _worth_trying(bout: DuelBout, duel: Duel) -> list[Play]:
    """Leave out a Second Wind that can wait, and changes of form, which are tried only as the first play."""
    plays = legal.plays_in_form(bout, duel)
    if legal.SECOND_WIND in plays and duel.mover.attacks > 1 and not duel.tired and not duel.hanging(duel.seat):
        plays.remove(legal.SECOND_WIND)
    return plays


class _Search:
    """Minimax for one side, with alpha-beta pruning."""

    def __init__(self, bout: DuelBout, side: int) -> None:
        self._bout, self._side = bout, side
        # The order in which a fighter tries a set of plays, led by what last did best. It prunes, and changes no value.
        self._orders: dict[Hashable, list[Play]] = {}

    def value(self, duel: Duel, play: Play, posts: int, floor: float, ceiling: float) -> float:
        """Make a play, and return its worth. A win is better the sooner it comes, and a loss the later."""
        bout, side = self._bout, self._side
        moves.make(bout, duel, play, [])
        posts -= play.action not in FREE
        if rounds.over(bout, duel):
            winner = rounds.winner(bout, duel)
            return 0 if winner is None else (WIN + posts) * (1 if winner == side else -1)
        if not posts:
            return _lead(bout, duel, side)
        plays = _worth_trying(bout, duel)
        ours, choice = duel.mover.side == side, (duel.seat, *plays)
        if not (replies := self._orders.get(choice)):
            replies = self._orders[choice] = sorted(plays, key=lambda reply: _LIKELIEST.index(reply.action))
        for reply in replies:
            last = reply is replies[-1]  # nothing needs the position after that, so it is not copied
            value = self.value(duel if last else duel.copy(), reply, posts, floor, ceiling)
            if value > floor if ours else value < ceiling:
                floor, ceiling = (value, ceiling) if ours else (floor, value)
                if self._orders[choice][0] is not reply:
                    self._orders[choice] = [reply, *(other for other in replies if other is not reply)]
                if floor >= ceiling:
                    break
        return floor if ours else ceiling


def _lead(bout: DuelBout, duel: Duel, side: int) -> int:
    """Guess by how much a side is ahead of all the others."""
    total = 0
    for seat, fighter in enumerate(duel.fighters):
        if not fighter.out:
            total += _worth(bout, duel, seat) * (1 if fighter.side == side else -1)
    return total


def _worth(bout: DuelBout, duel: Duel, seat: int) -> int:
    """Guess what a fighter will be worth once they have answered what hangs over them."""
    fighter = duel.fighters[seat]
    wind, quick = legal.has_second_wind(bout, duel, seat), legal.quick_recoveries(bout, duel, seat) > 0
    stamina, resting = fighter.stamina, False
    if fighter.exhausted:
        attacks, dodges, resting, wind = fighter.full_attacks, fighter.full_dodges, not wind, False
    else:
        attacks, dodges = fighter.attacks, fighter.dodges
    if duel.blows and (blows := duel.hanging(seat)):
        if len(blows) > 1:
            blows.sort(key=_DAMAGE)
        if not resting and DODGE_COST[blows[-1].strike] <= dodges:
            dodges -= DODGE_COST[blows.pop().strike]
            attacks -= 2 * (not kin_of(bout, seat).reflexes)  # the post that the dodge uses up
        for blow in blows:
            stamina -= blow.damage
    if resting and stamina > 0:
        stamina, quick = (min(stamina + 2, fighter.full_stamina) if quick else stamina - 1), False
    if stamina <= 0:
        return 0
    return STANDING + STAMINA * stamina + DODGE * dodges + ATTACK * attacks + ABILITY * (wind + quick)
