import asyncio
import logging
import os
import re
import sys
import time
from contextlib import closing

import pytest

from bot.engine.errors import Refusal
from bot.engine.names import tidy
from bot.league.core import worker as workers
from bot.league.core.confined import Overrun, others_wait
from bot.league.core.worker import Heavy, Worker


@pytest.fixture
def forked_workers():
    """Spawn them, as the bot does."""


@pytest.fixture
def worker():
    with closing(Worker()) as own:
        yield own


async def test_a_job_that_runs_on_inside_a_library_is_stopped_once_and_the_next_is_served(worker, caplog):
    with pytest.raises(Overrun, match="more time than I allow"):
        await worker.run(Heavy(re.fullmatch, 7, seconds=0.05), "(a+)+", "a" * 60 + "b")
    assert caplog.messages == ["Stopped fullmatch for 7, at the limit on time."]
    assert await worker.run(Heavy(int, 7), "12") == 12


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")
@pytest.mark.parametrize("job", [bytearray, Heavy(bytearray, 7)], ids=["quick", "heavy"])
async def test_a_job_that_takes_too_much_memory_is_refused_and_not_run_again(worker, caplog, job):
    with pytest.raises(Overrun, match="more memory than I allow"):
        await worker.run(job, 300 * 2**20)
    assert [record.levelno for record in caplog.records] == [logging.WARNING]


async def test_a_heavy_job_that_ends_its_process_is_refused_and_not_run_again(worker, caplog):
    with pytest.raises(Overrun):
        await worker.run(Heavy(os._exit, 7), 3)
    assert caplog.messages == ["The worker ended with status 3. It was running a job for 7."]


async def test_a_refusal_and_a_fault_come_back_as_themselves(worker):
    with pytest.raises(Refusal, match="visible character"):
        await worker.run(tidy, " ")
    with pytest.raises(ValueError, match="invalid literal") as raised:
        await worker.run(int, "x")
    assert "Traceback" in str(raised.value.__cause__)


async def test_guilds_take_turns_and_never_share_a_process(worker):
    served = []

    async def ask(guild):
        served.append((guild, await worker.run(Heavy(os.getpid, guild))))

    await asyncio.gather(*map(ask, [1, 1, 1, 2]))
    assert [guild for guild, _ in served] == [1, 2, 1, 1]
    assert served[1][1] not in {pid for guild, pid in served if guild == 1}


async def test_a_guild_with_a_full_queue_is_refused_and_holds_up_no_quick_job(worker):
    stuck = [asyncio.create_task(worker.run(Heavy(time.sleep, 1), 600)) for _ in range(workers.MOST_WAITING)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="still working on 5 files"):
        await worker.run(Heavy(int, 1))
    assert await worker.run(int, "3") == 3
    assert not any(task.done() for task in stuck)
    for task in stuck:
        task.cancel()


async def test_the_heavy_process_ends_when_it_is_idle(monkeypatch):
    monkeypatch.setattr(workers, "LINGER", 0)
    with closing(Worker()) as worker:
        first = await worker.run(Heavy(os.getpid, 1))
        if thread := worker._heavy._thread:
            await asyncio.to_thread(thread.join, 30)
        assert await worker.run(Heavy(os.getpid, 1)) != first


async def test_a_job_is_told_when_another_waits_for_its_process(worker):
    assert not await worker.run(others_wait)
    jobs = (worker.run(time.sleep, 0.2), worker.run(others_wait), worker.run(others_wait))
    assert await asyncio.gather(*jobs) == [None, True, False]
