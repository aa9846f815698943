import pytest

from bot.engine.errors import Refusal
from bot.league.core.catalogue import GAMES
from bot.league.crowd import annals, seasons
from bot.league.fights.written import Written
from bot.league.gm import house, worlds
from bot.league.gm.house import Casting
from bot.league.moving import claims, intake, roster_file, world_book, world_file, world_intake
from bot.league.shows import written_results
from tests.support.workbooks import Book

CHANGEABLE = [key for key, game in GAMES.items() if game.tables]


async def stray(hall, name):
    roster = roster_file.read(hall.game.key, hall.league.rules, f"Name,Record\n{name},12-3".encode())
    await intake.take_in(hall.gm, hall.league.id, roster, {})
    return await hall.fighter(name)


@pytest.mark.parametrize("game", CHANGEABLE)
async def test_a_house_fighter_is_made_renamed_described_rebuilt_and_retired(hall, game):
    await hall.found(game)
    made = await house.make(hall.gm, Casting("Goblin King", pronouns="he/him"))
    first = await hall.sheet("Goblin King")
    await house.change(hall.gm, "goblin king", Casting("Goblin Queen", "She won.", "she"))
    queen = await hall.fighter("Goblin Queen")
    assert (queen.id, queen.kind, queen.story, queen.pronouns) == (made.id, "house", "She won.", "she")
    assert await hall.sheet("Goblin Queen") == first
    await house.change(hall.gm, made.id, Casting(like=hall.game.builder.templates[1].name))
    assert await hall.sheet("Goblin Queen") != first
    assert await house.retire(hall.gm, made.id) == "The house's Goblin Queen retires."
    assert (await hall.fighter("Goblin Queen")).status == "retired"


@pytest.mark.parametrize("game", CHANGEABLE)
async def test_an_unowned_fighter_goes_to_the_house_with_their_record_and_into_the_workbook(hall, game):
    await hall.found(game)
    await house.take_over(hall.gm, (await stray(hall, "Old Ada")).id)
    ada, world = await hall.fighter("Old Ada"), await worlds.current(hall.gm)
    assert (ada.kind, ada.wins) == ("house", 12)
    content = world_book.write(game, world)
    assert Book(content).row("House", "Old Ada")
    found = world_file.read(game, world, content)
    assert (found.faults, found.world) == ([], world)


async def test_handing_over_closes_claims_and_takes_nobodys_own_fighter(hall):
    await hall.found("arena")
    ada, bo = await stray(hall, "Ada"), await hall.enter(hall.red, "Bo")
    await claims.claim(hall.blue, "Ada")
    with pytest.raises(Refusal, match="Only a GM"):
        await house.take_over(hall.red, ada.id)
    with pytest.raises(Refusal, match="Bo is spoken for"):
        await house.take_over(hall.gm, bo.id)
    await house.take_over(hall.gm, ada.id)
    assert await hall.value("SELECT outcome FROM petitions") == "Ada has gone to the house."
    assert (await hall.fight(hall.red, "Ada")).winner is not None
    with pytest.raises(Refusal, match="the house's already"):
        await house.take_over(hall.gm, ada.id)


async def test_a_copy_of_a_beast_is_a_beast(hall):
    await hall.found("arena")
    fox = await house.make(hall.gm, Casting("Fox", like="grey wolf"))
    assert (fox.kind, fox.pronouns, (await hall.sheet("Fox")).weapon) == ("beast", "it", "Fangs")
    with pytest.raises(Refusal, match="already has a fighter called Fox"):
        await house.make(hall.gm, Casting("fox"))


async def test_a_workbook_may_not_take_a_players_name(hall):
    await hall.found("arena")
    await hall.enter(hall.red, "Bo")
    world = await worlds.current(hall.gm)
    reading = world_file.read("arena", world, b"Name\nTurnip Tam\nbo", "House.csv")
    assert (await world_intake.preview(hall.gm, hall.league.id, reading)).faults == [
        "House, row 3: The league already has a fighter called Bo. Choose another name."
    ]


async def test_what_was_scored_by_and_from_a_fighter_stands_when_they_go_to_the_house(hall):
    async def table():
        return [(each.holder, each.points, each.detail) for each in (await annals.view(hall.gm)).table]

    await hall.found("wrestling")
    ada, _, _ = await stray(hall, "Ada"), await hall.enter(hall.red, "Bo"), await hall.enter(hall.blue, "Cy")
    await seasons.start(hall.gm)
    for winner, loser in (("Bo", "Ada"), ("Ada", "Cy")):
        await written_results.record(hall.gm, Written(winner, loser))
    await house.take_over(hall.gm, ada.id)
    assert await table() == [("Bo", 3, "1–0"), ("Ada", 3, "1–1"), ("Cy", 0, "0–1")]
    await written_results.record(hall.gm, Written("Cy", "Ada"))
    assert await table() == [("Bo", 3, "1–0"), ("Ada", 3, "1–1"), ("Cy", 1, "1–1")]
