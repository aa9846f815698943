import gc
import logging
import os

import pytest
from hypothesis import settings

from bot.league.core.worker import Worker
from tests.support.hall import opened
from tests.support.server import running

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the collector the modules, which it would otherwise walk again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_xdist_auto_num_workers():
    """Run one more than there are cores, since the tests of the real process mostly wait."""
    return min(os.cpu_count() + 1, 9)


@pytest.fixture(scope="session")
def worker():
    shared = Worker()
    yield shared
    shared.close()


@pytest.fixture
def no_errors(caplog):
    """Fail on any logged error. A test that expects one calls `caplog.clear()` after checking it."""
    yield
    logged = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not logged, caplog.handler.format(logged[0])


@pytest.fixture
async def hall(tmp_path, no_errors):
    """Use cases on a real database."""
    async with opened(tmp_path) as hall:
        yield hall


@pytest.fixture
async def server(tmp_path, worker, no_errors):
    """The real cogs in simcord."""
    async with running(tmp_path, worker) as server:
        yield server
