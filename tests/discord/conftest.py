import pytest


@pytest.fixture
async def duel(server):
    await server.found("duel")
    await server.fight()
    return server
