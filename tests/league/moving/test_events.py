"""Shows and tournaments, across a restore and a deletion."""

from datetime import timedelta

import pytest

from bot.league import privacy
from bot.league.fights.booking import Booking
from bot.league.players import roleplay
from bot.league.shows import airing, planning
from bot.league.tournaments import entries
from bot.league.tournaments.draw import SignUpCard
from bot.league.tournaments.entries import Plan
from tests.league.moving.movers import abroad, emigrate, everything


@pytest.fixture
async def federation(hall):
    await hall.found("wrestling")
    for number in range(5):
        await hall.enter(hall.player(10 + number), f"Wrestler {number}", number)
    return hall


async def test_a_restored_tournament_and_show_run_to_their_ends(federation):
    hall = federation
    await entries.create(hall.gm, Plan("The Cup", prize=1000, entrants="all"))
    await entries.start(hall.gm, "The Cup")
    await hall.wait()
    await entries.create(hall.gm, Plan("The Plate", when=hall.clock.now + timedelta(days=90)))
    await planning.create(hall.gm, "Fight Night", when=hall.clock.now + timedelta(days=1))
    await planning.book(hall.gm, Booking("Wrestler 0", "Wrestler 1"), "Fight Night")

    league = await emigrate(hall)
    assert (await hall.notices(SignUpCard))[-1].tournament_id == 4
    assert await hall.value("SELECT lane FROM matches WHERE league_id = ? ORDER BY id", league.id) == "tournament:3"
    for _ in range(20):
        await hall.wait(days=1)
    assert await hall.value("SELECT status FROM tournaments WHERE id = 3") == "over"
    assert await hall.value("SELECT status FROM shows WHERE league_id = ?", league.id) == "over"
    assert await hall.value("SELECT sum(amount) FROM ledger WHERE cause = 'prize' AND league_id = ?", league.id) == 1000
    await entries.start(abroad(hall.gm), "The Plate", "all")


async def test_a_tournament_and_a_show_go_on_without_a_player_who_was_erased(federation):
    hall, leaver = federation, federation.player(10)
    await entries.create(hall.gm, Plan("The Cup", format="round robin", entrants="all"))
    await entries.start(hall.gm, "The Cup")
    await hall.wait()
    await roleplay.post(leaver, (await hall.fighter("Wrestler 0")).id, "", {"post": "Onward to zanzibar."})
    await planning.create(hall.gm, "Fight Night")
    await planning.book(hall.gm, Booking("Wrestler 0", "Wrestler 1"), "Fight Night")
    await planning.add(hall.gm, "Fight Night", roleplay="Wrestler 0")

    await privacy.delete(leaver)
    await airing.air(hall.gm, "Fight Night")
    for _ in range(30):
        await hall.wait(days=1)
    assert [await hall.value(f"SELECT status FROM {table}") for table in ("tournaments", "shows")] == ["over", "over"]
    assert "zanzibar" not in await everything(hall)
