import pytest

from bot.engine.display import Gauge
from bot.ui.kit.text import row


@pytest.mark.parametrize("full", [1, 2, 17, 100])
def test_a_bar_is_full_or_empty_only_when_its_gauge_is(full):
    bars = {now: row(Gauge("Wounds", now, full)) for now in range(full + 1)}
    assert [now for now, bar in bars.items() if "▱" not in bar] == [full]
    assert [now for now, bar in bars.items() if "▰" not in bar] == [0]
