from tests.wire.soak.kills import SCENES, soak


async def test_kills_in_busy_leagues_lose_nothing_and_repeat_nothing(tmp_path):
    figures = await soak(tmp_path, 3)
    assert figures["kills"] == 3
    assert all(figures[feat] for scene in SCENES for feat in scene.feats)
    assert figures["looks at a hidden result"]
