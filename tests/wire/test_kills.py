from tests.wire.soak import soak


async def test_kills_in_busy_leagues_lose_nothing_and_repeat_nothing(tmp_path):
    figures = await soak(tmp_path, range(3))
    assert figures["kills"] == 3
    assert figures["challenges fought"] >= 6
