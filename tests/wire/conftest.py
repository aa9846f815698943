import sys

import pytest

collect_ignore_glob = [] if sys.platform == "linux" else ["*"]  # these tests read /proc and set resource limits


@pytest.fixture
async def pit(tmp_path):
    """One guild and two players around the real process, which has yet to boot."""
    from tests.wire.pit import Pit
    from tests.wire.world import opened

    async with opened(tmp_path, Pit) as world:
        yield world
