from bot.engine.figures import clock, signed


def test_a_change_has_its_sign_and_a_true_minus():
    assert [signed(2), signed(0), signed(-1), signed(-0.25, ".2f")] == ["+2", "+0", "−1", "−0.25"]


def test_a_clock_counts_minutes_past_the_hour():
    assert [clock(0), clock(125), clock(10_800)] == ["0:00", "2:05", "180:00"]
