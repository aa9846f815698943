"""What a draw pays when a third side was already out, and who felled whom."""

from dataclasses import replace

from bot.engine.dice import Dice
from bot.engine.fights import Outcome
from bot.games.arena.events import Action, Condition, Exchange
from bot.games.arena.game import GAME as ARENA
from bot.games.wrestling.events import Bell
from bot.games.wrestling.game import GAME as WRESTLING
from tests.games.arena import support as arena
from tests.games.wrestling import ring

DRAW = Outcome(None, "time limit", 30, placings=(1, 1, 3))
BLOW, FRESH = Action(60, 2, 3, 7), Condition(15, 30)
MISS = Exchange(5, 0, 1, BLOW, BLOW, "parried", attacker_left=FRESH, defender_left=FRESH)


def three_way(bout):
    return replace(bout, entrants=(*bout.entrants, replace(bout.entrants[1], name="Third", side=2)))


def test_a_gladiator_who_was_out_of_a_draw_gets_a_losers_purse():
    bout = three_way(arena.bout())
    careers = [replace(arena.career(bout.settings), sheet=each.sheet.model_copy(deep=True)) for each in bout.entrants]
    ARENA.settle(bout, careers, [MISS], DRAW, Dice(1))
    assert [career.balance for career in careers] == [45, 45, 30]


def test_wrestlers_who_draw_split_the_purse_and_the_one_who_was_out_gets_none():
    careers = [ring.career(ring.built()) for _ in range(3)]
    bout = three_way(ring.bout_of(ring.built(), ring.built()))
    WRESTLING.settle(bout, careers, [Bell(0, 1, (2, 1), (20, 20))], DRAW, Dice(0))
    assert [sum(paid.amount for paid in each.payments if paid.cause == "purse") for each in careers] == [250, 250, 0]


def test_a_gladiator_is_felled_by_whoever_wounded_them_last():
    hit, countered = replace(MISS, result="hit", wounds=2), Exchange(9, 1, 2, BLOW, BLOW, "counter", wounds=3)
    assert [ARENA.fights.felled_by([hit, countered, MISS], seat) for seat in (0, 1)] == [None, 2]
