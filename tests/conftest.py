import gc
import logging
import multiprocessing
import os
import pkgutil
from contextlib import closing
from types import SimpleNamespace

import pytest
from hypothesis import settings

from bot.league.core import confined
from bot.league.core.worker import Worker
from bot.store.database import connect
from bot.ui import pictures
from tests.support.blank import Wiped, database_in
from tests.support.hall import hall_on
from tests.support.server import running

PAINTERS = [each.name for each in pkgutil.iter_modules(pictures.__path__, f"{pictures.__name__}.")]
WORKERS_CODE = ["bot.league.features", "openpyxl", *PAINTERS]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=40)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the collector the modules, which it would otherwise walk again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_xdist_auto_num_workers():
    """Run one more than there are cores, since the tests of the real process mostly wait."""
    return min(os.cpu_count() + 1, 9)


@pytest.fixture(autouse=True)
def forked_workers(monkeypatch):
    """Fork workers from a process that has loaded their code, which is most of what one costs to start.

    The worker's own tests, and those of the real process, spawn them as the bot does.
    """
    if "forkserver" in multiprocessing.get_all_start_methods():
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(WORKERS_CODE)
        monkeypatch.setattr(confined, "multiprocessing", SimpleNamespace(get_context=lambda _: context))


@pytest.fixture(scope="session")
def writers_file(tmp_path_factory):
    path = database_in(tmp_path_factory.mktemp("shared")).path
    with closing(connect(path)) as connection:
        yield path, connection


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
async def hall(writers_file, no_errors):
    """Use cases on a real database."""
    async with hall_on(Wiped(*writers_file)) as hall:
        yield hall


@pytest.fixture
async def server(writers_file, worker, no_errors):
    """The real cogs in simcord."""
    async with running(Wiped(*writers_file), worker) as server:
        yield server
