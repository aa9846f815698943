"""No two factions share a name."""

import pytest

from bot.engine.errors import Refusal
from bot.store import leagues


@pytest.mark.parametrize(("key", "typed"), [("faction_loners", "good guys"), ("faction_bad_boys", "default")])
async def test_a_name_that_another_faction_has_is_refused(hall, key, typed):
    await hall.found("arena", faction_bad_boys="Wolves", faction_neutrals="Bad Boys")
    with pytest.raises(Refusal, match=r"already\. Give each faction a name of its own"):
        await hall.set(**{key: typed})


async def test_a_league_that_already_has_two_alike_plays_on_and_can_part_them(hall):
    await hall.found("arena")
    await hall.office.database.write(lambda db: leagues.put_setting(db, hall.league.id, "faction_loners", "Neutrals"))
    await hall.set(death="off", faction_true_evil="Fiends", faction_loners="Hermits")
    assert await hall.read(lambda s: s.enter(hall.league.id).rules.faction_loners) == "Hermits"
