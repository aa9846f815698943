"""A game that is added to the catalogue, and nowhere else, is served by the whole league."""

import pytest

from bot.league.core.catalogue import GAMES
from bot.league.fighters import roster
from bot.league.fights import booking, verifying
from bot.league.gm import adjusting
from bot.league.moving import export, intake, roster_file, spreadsheets
from tests.games.tug.game import GAME
from tests.league.moving.movers import abroad, emigrate, rows_of

ROSTER = b"Name,Template,Village,Knot\nAda,Grip 8,Upper Slaughter,bowline\nBo,Grip 4,,\nCy,Grip 1,,\n"


@pytest.fixture
async def hall(hall, monkeypatch):
    async def run(job, *args):
        return job(*args)

    monkeypatch.setitem(GAMES, GAME.key, GAME)
    monkeypatch.setattr(hall.office.worker, "run", run)  # the worker's own process has the shipped catalogue
    await hall.found("tug", die=2)
    await intake.take_in(hall.gm, hall.league.id, roster_file.read("tug", GAME.settings(), ROSTER), {})
    return hall


async def test_its_own_columns_are_explained_and_read(hall):
    advice = dict(spreadsheets.blank_roster(hall.league)["Columns"])
    assert (advice["Village"], advice["Knot"]) == (
        "Where they are from.",
        "Optional. The game's rules say what it takes.",
    )
    assert await hall.sheet("Ada") == GAME.sheet(grip=8, village="Upper Slaughter", knot="bowline")


async def test_a_gm_is_offered_only_its_unmarked_fields(hall):
    assert list(await adjusting.fields(hall.gm, "Ada"))[:3] == ["grip", "village", "name"]


async def test_three_sides_are_placed_and_the_league_moves_without_its_secrets(hall):
    await booking.book(hall.gm, booking.Booking("Cy, Ada", "Bo"))
    await hall.wait()
    assert await hall.read(lambda s: s.db.column("SELECT place FROM entrants ORDER BY id")) == [3, 1, 2]

    file = (await export.export(hall.gm)).complete
    assert not any("knot" in row["sheet"] for row in rows_of(file, "fighters") if row["kind"] == "player")
    await emigrate(hall)
    _, ranks = await roster.rankings(abroad(hall.gm))
    assert [(rank.fighter.name, rank.standing.score) for rank in ranks] == [("Ada", 2), ("Bo", 1), ("Cy", 0)]
    assert (await verifying.verify(abroad(hall.gm), "Ada")).finding is verifying.Finding.SAME
