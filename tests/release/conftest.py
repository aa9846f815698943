import asyncio

import pytest

from tests.reference import command_tree


@pytest.fixture(scope="session", autouse=True)
def _screens():
    """Load the cogs as the bot does, and with them every control and renderer."""
    asyncio.run(command_tree())
