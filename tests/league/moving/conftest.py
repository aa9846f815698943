import pytest


@pytest.fixture
def hall(hall, monkeypatch):
    """A hall whose worker's jobs run in this process, which is quicker than starting one."""

    async def run(job, *args):
        return job(*args)

    monkeypatch.setattr(hall.office.worker, "run", run)
    return hall
