import pytest

from bot.engine.errors import Refusal
from bot.league.fighters import stables
from bot.league.gm import desk
from bot.league.players import membership
from bot.league.shows import filling, planning
from tests.league.office import column, stock, take_back


async def members(hall, name="The Firm"):
    return [row.name for row in await hall.read(lambda s: stables.members(s, name))]


async def accept(hall, who, number):
    return await desk.decide(who, hall.league.id, f"p{number}", "approve", {})


async def test_both_the_stable_and_the_newcomer_must_agree(hall):
    players = await stock(hall, "wrestling", 4)
    await membership.join(players["Ash"], "", "The Firm", "Birch, Cedar")
    assert await membership.join(players["Dogwood"], "", "the FIRM") == "Asked Ash to let Dogwood into The Firm."
    assert await members(hall) == ["Ash"]
    await accept(hall, players["Birch"], 1)
    with pytest.raises(Refusal, match="for the player of Ash"):
        await accept(hall, players["Dogwood"], 3)
    await accept(hall, players["Ash"], 3)
    await hall.wait(days=4)
    assert await members(hall) == ["Ash", "Birch", "Dogwood"]
    await take_back(hall, "Dogwood joins")
    assert await members(hall) == ["Ash", "Birch"]


async def test_an_invitation_ends_when_its_maker_leaves(hall):
    players = await stock(hall, "arena", 2)
    await membership.join(players["Ash"], "", "The Firm", "Birch")
    with pytest.raises(Refusal, match="asked already"):
        await membership.join(players["Ash"], "", "", "Birch")
    assert await membership.leave(players["Ash"], (await hall.fighter("Ash")).id) == (
        "Ash leaves The Firm, which is no more."
    )
    with pytest.raises(Refusal, match="Ash is no longer in The Firm"):
        await accept(hall, players["Birch"], 1)


async def test_an_outsider_cannot_invite_and_loses_nothing_by_trying(hall):
    players = await stock(hall, "duel", 3)
    await membership.join(players["Ash"], "", "The Firm")
    with pytest.raises(Refusal, match="Only a member can invite"):
        await membership.join(players["Birch"], "", "The Firm", "Cedar")
    assert await column(hall, "SELECT id FROM petitions") == []


async def test_fill_keeps_stablemates_apart(hall):
    players = await stock(hall, "wrestling", 3)
    await membership.join(players["Ash"], "", "The Firm", "Birch")
    await accept(hall, players["Birch"], 1)
    await planning.create(hall.gm, "Havoc")
    assert (await filling.fill(hall.gm, "", 1)).view.items[0].text == "Ash vs Cedar"
