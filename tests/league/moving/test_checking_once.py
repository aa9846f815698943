import pytest

from bot.league.moving import export, restore, vetting
from bot.league.moving.archive import Damaged
from bot.store import transfer
from tests.league.moving.movers import abroad, file_of, lines_of


@pytest.fixture
async def content(hall):
    await hall.found("arena")
    await hall.enter(hall.red, "Brakka")
    await hall.fight(hall.red, hall.game.builder.house[0].name)
    return (await export.export(hall.gm)).complete


def spoiled(content):
    lines = lines_of(content)
    [row for table, row in lines[1:] if table == "fighters"][-1]["sheet"] = "[]"
    return file_of(lines)


async def test_an_outline_gives_the_same_preview_as_the_whole(hall, content):
    manager = abroad(hall.gm)
    arrival = await restore.preview(manager, vetting.outline(content))
    assert (arrival.name, arrival.fighters, arrival.matches) == ("The Pit", 1, 1)
    assert arrival == await restore.preview(manager, vetting.opened(content))


async def test_a_file_that_has_passed_is_not_checked_again(content, monkeypatch):
    checked = vetting.opened(content)
    monkeypatch.delattr(vetting, "_vet")
    assert vetting.opened(content, vetting.seal(content)) == checked


async def test_a_seal_passes_no_other_file(content):
    with pytest.raises(Damaged, match="of fighters is not sound"):
        vetting.opened(spoiled(content), vetting.seal(content))


async def test_the_outline_checks_every_batch_of_rows(content, monkeypatch):
    monkeypatch.setattr(transfer, "_BATCH", 2)
    with pytest.raises(Damaged, match="of fighters is not sound"):
        vetting.outline(spoiled(content))
