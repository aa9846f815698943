from dataclasses import replace

import pytest

from bot.engine import revision
from bot.engine.errors import Refusal
from bot.engine.revision import Faulty
from bot.league import privacy
from bot.league.core import rates, timers
from bot.league.core.context import Visit
from bot.league.fights import booking, verifying
from bot.league.fights.booking import Booking
from bot.league.fights.fight import Fight
from bot.league.gm import undo, worlds
from bot.store.fighters import Status
from bot.store.matches import Match

SUNBLADE = {"name": "Sunblade", "slot": "weapon", "price": 10, "damage": 12, "family": "blade"}


async def draft_of(hall):
    return revision.drafted(hall.game.tables, await worlds.current(hall.gm))


async def edit(hall, table, name=None, /, **cells):
    """Add a row or, given its name, change one."""
    rows = (await draft_of(hall))[table]
    rows = [row | cells if row.get("name") == name else row for row in rows] if name else [*rows, cells]
    return await worlds.replace(hall.gm, {table: rows})


async def retold(hall, match_id, who=None):
    """Return a match's story, and whether it plays out again as it did."""

    def read(s):
        fight = Fight(s, s.db.get(Match, match_id))
        return fight.passages(), verifying.replays(fight)

    return await hall.read(read, who)


@pytest.mark.parametrize("game", ["arena", "wrestling", "duel", "schools"])
async def test_the_world_as_it_stands_changes_nothing(hall, game):
    await hall.found(game)
    with pytest.raises(Refusal, match="nothing was changed"):
        await worlds.replace(hall.gm, await draft_of(hall))


async def test_a_story_in_a_workbook_goes_with_the_gm_who_wrote_it(hall):
    await hall.found("arena")
    other, (one, two, three, four, *rest) = replace(hall.gm, user_id=9), (await draft_of(hall))["House"]
    await worlds.replace(other, {"House": [one | {"story": "Old."}, two | {"story": "Hers."}, three, four, *rest]})
    rows = [
        one | {"story": "His."},
        two | {"name": "Moved", "key": "", "story": "Hers."},
        three | {"story": four["story"]},
        four | {"name": "Hired", "key": "", "story": "His too."},
    ]
    await worlds.replace(hall.gm, {"House": rows})

    async def stories():
        return [(await hall.fighter(row["name"])).story for row in rows]

    await privacy.delete(other)
    assert await stories() == ["His.", "", four["story"], "His too."]
    await privacy.delete(hall.gm)
    assert await stories() == ["", "", four["story"], ""]


async def test_only_a_gm_changes_the_world(hall):
    await hall.found("arena")
    with pytest.raises(Refusal, match="GM"):
        await worlds.replace(hall.red, {"Events": []})


async def test_every_fault_is_told_and_nothing_is_changed(hall):
    await hall.found("arena")
    draft = await draft_of(hall)
    draft["Gear"] = [SUNBLADE | {"damage": 31}, *draft["Gear"]]
    draft["Lines"] = [{"topic": "blade.heavy", "line": "{a.name} swings."}]
    with pytest.raises(Faulty) as caught:
        await worlds.replace(hall.gm, draft)
    assert [(fault.table, fault.index) for fault in caught.value.faults] == [("Gear", 0), ("Lines", 0)]
    assert caught.value.faults[0].text == "Damage takes a whole number from 0 to 30."
    assert await hall.value("SELECT count(*) FROM worlds") == 0


async def test_a_match_reads_and_verifies_the_same_after_its_world_is_edited(hall):
    await hall.found("arena")
    await hall.enter(hall.red, "Ada")
    await edit(hall, "Gear", **SUNBLADE)
    await edit(hall, "House", name="Goblin King", weapon="Sunblade")
    await booking.book(hall.gm, Booking("Ada", "Goblin King", winner="Goblin King"))  # so that the blade is used
    await hall.wait(seconds=1)
    match = await hall.match(1)
    story, verified = await retold(hall, match.id)
    assert verified
    assert "Sunblade" in str(story)
    await edit(hall, "Gear", "Sunblade", name="Moonblade", damage=1)
    await edit(hall, "Lines", topic="entrance.any", line="{a} rides in on a fox.", use="replace")
    assert await retold(hall, match.id) == (story, True)


async def test_an_old_version_goes_once_no_match_or_undo_needs_it(hall):
    async def priced(price):
        await edit(hall, "Gear", "Sunblade", price=price)
        return await hall.value("SELECT count(*) FROM worlds")

    await hall.found("arena")
    await hall.enter(hall.red, "Ada")
    await edit(hall, "Gear", **SUNBLADE)
    match = await hall.fight(hall.red, (await draft_of(hall))["House"][0]["name"])
    told = await retold(hall, match.id)
    assert [await priced(price) for price in (11, 12, 13)] == [2, 3, 4]
    await hall.wait(days=31)
    await timers.heartbeat(Visit(hall.office))
    assert [await priced(price) for price in (14, 15)] == [3, 4]  # the match's, 13, 14 and 15
    for _ in range(2):
        shown = await undo.preview(hall.gm, None)
        await undo.undo(hall.gm, shown.target.id, shown.digest)
    assert [row["price"] for row in (await draft_of(hall))["Gear"] if row["name"] == "Sunblade"] == [13]
    assert await retold(hall, match.id) == told


async def test_a_server_changes_its_worlds_only_so_often(hall):
    await hall.found("arena")
    for _ in range(200):
        hall.office.meters.spend(rates.GUILD_WORLDS, hall.gm.guild_id, hall.clock.now)
    with pytest.raises(Refusal, match="Try again in 10 minutes"):
        await edit(hall, "Gear", **SUNBLADE)


async def test_a_house_fighter_is_renamed_with_their_record_and_retired_when_withdrawn(hall):
    await hall.found("arena")
    first = next(each.name for each in hall.game.builder.house if not each.beast)
    before = await hall.fighter(first)
    await edit(hall, "House", first, name="Goblin King")
    assert (await hall.fighter("Goblin King")).id == before.id
    await edit(hall, "House", "Goblin King", withdrawn=True)
    assert (await hall.fighter("Goblin King")).status is Status.RETIRED
