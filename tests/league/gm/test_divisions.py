import pytest

from bot.engine.errors import Refusal
from bot.league.fights import booking
from bot.league.fights.booking import Booking
from bot.league.gm import title_editing, titles
from bot.league.gm.title_editing import TitleEdit
from bot.league.players import editing
from bot.league.shows import filling, planning
from bot.league.tournaments import entries
from tests.league.office import column, stock, take_back


async def edit(hall, title="Gold", **typed):
    return await title_editing.edit(hall.gm, title, TitleEdit(**typed))


async def divided(hall):
    """Give Birch a title whose division has Dogwood in it too."""
    players = await stock(hall, "wrestling", 4)
    await titles.create(hall.gm, "Gold", "world")
    await titles.award(hall.gm, "Gold", "Birch")
    await editing.edit(players["Dogwood"], (await hall.fighter("Dogwood")).id, "profile", {"pronouns": "she"})
    await edit(hall, division="Women", add="she/her")
    return players


async def members(hall):
    return await column(hall, "SELECT name || ': ' || divisions FROM fighters WHERE divisions != '' ORDER BY name")


async def test_only_its_division_contends_for_a_title(hall):
    await divided(hall)
    await booking.book(hall.gm, Booking("Ash", "Dogwood", winner="Ash"))
    await hall.wait()
    assert (await titles.cabinet(hall.gm))[1][0].contender == "Dogwood"
    with pytest.raises(Refusal, match="Ash is not in the Women division"):
        await booking.book(hall.gm, Booking("Ash", "Birch", title="Gold"))
    await edit(hall, division="None")
    assert (await titles.cabinet(hall.gm))[1][0].contender == "Ash"
    assert await members(hall) == []


async def test_a_renamed_division_keeps_its_members_and_a_renamed_title_its_champion(hall):
    await divided(hall)
    await edit(hall, name="Silver", division="Knockouts", kind="lesser")
    assert await members(hall) == ["Birch: Knockouts", "Dogwood: Knockouts"]
    (view,) = (await titles.cabinet(hall.gm))[1]
    assert (view.title.name, view.title.belt, view.lineage[0].names) == ("Silver", "lesser", "Birch")
    await take_back(hall, "now called Silver")
    assert await members(hall) == ["Birch: Women", "Dogwood: Women"]


async def test_a_tournament_for_its_title_takes_only_its_division(hall):
    players = await divided(hall)
    await titles.vacate(hall.gm, 1)
    await entries.create(hall.gm, entries.Plan("The Cup", title="Gold", entrants="all"))
    assert await column(hall, "SELECT name FROM contestants JOIN fighters ON fighters.id = fighter_id") == [
        *("Birch", "Dogwood")
    ]
    with pytest.raises(Refusal, match="Ash is not in the Women division"):
        await entries.sign_up(players["Ash"], 1, {})


async def test_fill_pairs_within_a_division(hall):
    await divided(hall)
    await planning.create(hall.gm, "Havoc")
    assert [each.text for each in (await filling.fill(hall.gm, "", 2)).view.items] == [
        *("Birch vs Dogwood", "Ash vs Cedar")
    ]


@pytest.mark.parametrize(
    ("typed", "why"),
    [({}, "something to change"), ({"kind": "tag"}, "must be vacant"), ({"division": "A, B"}, "comma")],
)
async def test_a_bad_edit_is_refused(hall, typed, why):
    await divided(hall)
    with pytest.raises(Refusal, match=why):
        await edit(hall, **typed)
