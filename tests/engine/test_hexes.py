from itertools import pairwise

from bot.engine.hexes import ORIGIN, bearing, between, distance, neighbours, ring, within


def test_a_ring_runs_clockwise_from_the_west():
    assert ring(ORIGIN, 1) == [(-1, 0), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 1)]
    assert {distance(place, (2, -1)) for place in ring((2, -1), 4)} == {4}
    assert len(set(within(ORIGIN, 3))) == 37


def test_bearings_match_the_neighbours_and_round_to_the_nearest():
    assert [bearing((3, 1), near) for near in neighbours((3, 1))] == [0, 1, 2, 3, 4, 5]
    assert bearing(ORIGIN, (5, -1)) == 0


def test_a_line_is_an_unbroken_chain():
    assert between(ORIGIN, (3, 0)) == [(1, 0), (2, 0)]
    for end in ring(ORIGIN, 6):
        line = [ORIGIN, *between(ORIGIN, end), end]
        assert [distance(a, b) for a, b in pairwise(line)] == [1] * 6
