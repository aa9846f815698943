"""The first weeks of the published seasons."""

from tests.bench.season import season


async def test_a_newcomer_levels_within_three_fights_and_with_a_win_affords_gear_within_two_weeks(tmp_path, no_errors):
    rows = await season("arena", 0, tmp_path, weeks=2)
    wins = [(player, fighter.wins) for player, fighter, *_ in rows if fighter.fights >= 3]
    assert sum(bool(won) for _, won in wins) >= 12
    assert all(player.fights_to_level <= 3 for player, _ in wins)
    assert all(player.days_to_gear <= 14 for player, won in wins if won)


async def test_wrestlers_rise_and_fall_and_active_ones_stay_solvent(tmp_path, no_errors):
    active = [player for player, fighter, *_ in await season("wrestling", 0, tmp_path, weeks=5) if fighter.fights]
    assert any(player.levels[-1] > 1 for player in active)
    assert any(player.levels[-1] < max(player.levels) for player in active)
    assert all(player.lowest_upkeep == 500 for player in active)
