from dataclasses import replace

import pytest

from bot.engine.dice import Dice
from bot.engine.fights import Belt, Outcome, Stage, Stake
from bot.games.wrestling import push
from bot.games.wrestling.events import Bell, Fall
from bot.games.wrestling.game import GAME
from bot.games.wrestling.payday import purse
from bot.games.wrestling.sheet import Stratagem, Trait
from tests.games.wrestling.ring import WEDNESDAY, bout_of, built, career, ledger, live_until
from tests.support.dice import Scripted

WIN = Outcome(0, "pinfall", 30)
EVENTS = (Bell(0, 1, (2, 1), (20, 20)),)


def settle(*careers, outcome=WIN, events=EVENTS, dice=None, belt=None, **terms):
    bout = bout_of(*(each.sheet.model_copy(deep=True) for each in careers), **terms)
    entrants = (replace(bout.entrants[0], belt=belt), *bout.entrants[1:])
    GAME.settle(
        replace(bout, entrants=entrants, settings=careers[0].settings), careers, events, outcome, dice or Dice(0)
    )
    return careers


def at(level, points=0):
    return career(built(push_level=level, push_points=points))


def standing(wrestler):
    return wrestler.sheet.push_level, wrestler.sheet.push_points


def test_level_3_at_0_3_losing_0_5_is_level_2_at_1_8():
    _, loser = settle(at(3), at(3, 30))
    assert standing(loser) == (2, 180)
    assert loser.notes == ["drops to Push II, 1.8"]


@pytest.mark.parametrize(
    ("winner", "loser", "expected"),
    [
        ((2, 40), (4, 70), [(3, 40), (3, 70)]),
        ((2, 150), (3, 100), [(3, 50), (3, 0)]),
        ((4, 0), (3, 100), [(4, 30), (3, 70)]),
        ((5, 0), (3, 100), [(5, 20), (3, 80)]),
        ((7, 395), (1, 5), [(7, 400), (1, 0)]),
        ((6, 190), (6, 10), [(6, 240), (5, 160)]),
        ((6, 350), (7, 0), [(7, 50), (6, 300)]),
        ((1, 0), (6, 350), [(2, 0), (5, 199)]),
    ],
)
def test_push_moves_by_the_levels_before_the_match(winner, loser, expected):
    assert [standing(each) for each in settle(at(*winner), at(*loser))] == expected


def test_teams_compare_their_mean_level_rounded_down():
    assert [standing(each) for each in settle(at(1), at(2), at(2, 100), at(2, 100))] == [
        (1, 100),
        (2, 100),
        (2, 0),
        (2, 0),
    ]


def test_specials_by_level_merit_and_upkeep():
    sheets = [built(push_level=level) for level in range(1, 8)]
    assert [(push.reversals(s), push.saves(s)) for s in sheets] == [
        (1, 0),
        (2, 0),
        (2, 1),
        (3, 1),
        (3, 2),
        (4, 2),
        (4, 3),
    ]
    assert push.reversals(built(traits=(Trait.RING_GENERAL,))) == 2
    assert push.reversals(built(upkeep_paid=250)) == 0


@pytest.mark.parametrize(("belt", "wage"), [(None, 1000), (Belt.LESSER, 1500), (Belt.TAG, 1500), (Belt.WORLD, 2000)])
def test_the_winner_takes_a_wage_and_the_purse(belt, wage):
    winner, loser = settle(career(), career(), belt=belt)
    assert (ledger(winner), ledger(loser)) == ([("wage", wage), ("purse", 500)], [("wage", 1000)])


@pytest.mark.parametrize(
    ("terms", "amount"),
    [
        ({"stage": Stage.TV}, 1000),
        ({"stage": Stage.PPV}, 1500),
        ({"title": Stake("TV Title", Belt.LESSER)}, 1000),
        ({"kind": "no-dq"}, 1500),
        ({"kind": "cage", "stage": Stage.PPV, "title": Stake("World Title", Belt.WORLD)}, 3500),
    ],
)
def test_the_purse(terms, amount):
    assert purse(bout_of(built(), built(), **terms)) == amount


def test_teams_get_part_wages_and_split_the_purse():
    assert ledger(settle(*(career() for _ in range(4)))[1]) == [("wage", 750), ("purse", 250)]
    assert ledger(settle(*(career() for _ in range(6)))[1]) == [("wage", 500), ("purse", 166)]


@pytest.mark.parametrize(
    ("ending", "total"),
    [("time limit", 1250), ("double count-out", 1250), ("double disqualification", 1000), ("ruling", 1000)],
)
def test_only_a_clean_draw_splits_the_purse_and_none_moves_push(ending, total):
    both = settle(at(2, 50), at(4, 50), outcome=Outcome(None, ending, 30))
    assert [(each.balance, each.sheet.push_points) for each in both] == [(total, 50), (total, 50)]


def test_nobody_is_paid_for_a_match_that_they_did_not_wrestle():
    assert [each.balance for each in settle(career(), career(), outcome=Outcome(0, "forfeit", 0), events=())] == [
        1500,
        0,
    ]
    assert [each.balance for each in settle(career(), career(), outcome=Outcome(None, "agreement", 0), events=())] == [
        0,
        0,
    ]


def test_only_two_challenges_a_week_count_but_booked_matches_always_do():
    busy = career()
    for _ in range(3):
        _, rival = settle(busy, career())
    assert (busy.balance, standing(busy), rival.balance) == (3000, (1, 100), 1000)
    settle(busy, career(), booked=True)
    assert busy.balance == 4500
    live_until(busy, WEDNESDAY.replace(day=11))
    assert settle(busy, career())[0].balance == 5500


def test_a_limit_of_0_is_no_limit():
    busy = career(weekly_challenges=0)
    for _ in range(3):
        settle(busy, career())
    assert busy.balance == 4500


def test_an_exhibition_gives_nothing_and_still_uses_up_a_stratagem():
    winner, _ = settle(career(built(stratagem=Stratagem.AMBUSH)), career(), exhibition=True)
    assert (winner.balance, winner.sheet) == (0, built())


def test_a_manager_takes_a_tenth():
    client = career()
    client.manager = "Silk"
    settle(client, career())
    assert (client.payments[-1].amount, client.payments[-1].to_manager, client.balance) == (-150, True, 1350)


@pytest.mark.parametrize(
    ("settings", "expected"), [({}, [0, 0]), ({"experience": "matches"}, [2, 1]), ({"money": False}, [2, 1])]
)
def test_matches_give_experience_unless_it_is_bought(settings, expected):
    assert [each.sheet.experience for each in settle(career(**settings), career(**settings))] == expected


def test_finishers_and_risky_matches_add_to_the_chance_of_injury():
    finishers = [Fall(1, 0, "finisher", (6, 6), 2, (), False)] * 2
    both = settle(career(), career(), events=finishers, kind="cage", dice=Scripted(13, 16, 3))
    assert [each.sheet.injuries for each in both] == [0, 3]
