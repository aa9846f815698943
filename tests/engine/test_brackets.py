from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.brackets import Format, Meeting, opening_round, robin_round, share_out, table


def test_the_best_seeds_have_the_byes_and_meet_last():
    assert opening_round(5) == [(1, None), (4, 5), (2, None), (3, None)]
    assert opening_round(8) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert opening_round(2) == [(1, 2)]


@pytest.mark.parametrize("entrants", range(2, 13))
def test_in_a_round_robin_all_meet_once_and_the_top_two_last(entrants):
    rounds = [robin_round(entrants, n) for n in range(1, Format.ROUND_ROBIN.rounds(entrants) + 1)]
    assert sorted(pair for each in rounds for pair in each) == list(combinations(range(1, entrants + 1), 2))
    assert all(len({seed for pair in each for seed in pair}) == 2 * len(each) for each in rounds)
    assert (1, 2) in rounds[-1]


def test_those_level_on_points_are_parted_by_their_own_game_before_their_seeds():
    winners = {(1, 2): 2, (1, 3): 1, (1, 4): 1, (2, 3): 2, (2, 4): 4, (3, 4): None}
    rows = table(4, [Meeting(*game) for game in winners.items()])
    assert [(row.seed, row.points) for row in rows] == [(2, 6), (1, 6), (4, 4), (3, 1)]


def test_beaten_semi_finalists_share_the_third_prize_and_odd_coins_go_to_the_winner():
    assert share_out(1001, [[3], [1], [2, 4], [5]]) == {3: 501, 1: 300, 2: 100, 4: 100, 5: 0}
    assert share_out(800, [[2], [1]]) == {2: 500, 1: 300}


@given(st.integers(0, 10**6), st.lists(st.integers(0, 8), max_size=6).filter(any))
def test_prizes_add_up(prize, sizes):
    seeds = iter(range(1, 100))
    paid = share_out(prize, [[next(seeds) for _ in range(size)] for size in sizes])
    assert sum(paid.values()) == prize
    assert min(paid.values()) >= 0
