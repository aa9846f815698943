"""A world that changes in the middle of a campaign."""

import pytest

from bot.engine import revision
from bot.engine.errors import Refusal
from bot.games.schools.campaign import arena
from bot.games.schools.land import TOWN
from bot.games.schools.tables import GEAR
from bot.league.campaign import market, planning, steering, views
from bot.league.core.usecase import action
from bot.league.crowd import picks
from bot.league.fighters import roster
from bot.league.gm import house, worlds
from tests.league.campaign.test_weeks import live_duel, take_back
from tests.league.campaign.yard import arrange, begin, order, play, ready, realm, week
from tests.support.screen import Screen


@action
def change_the_longsword(act, **cells):
    world = worlds.standing(act)
    rows = [row.model_copy(update=cells) if row.key == "Longsword" else row for row in GEAR.offered(world)]
    worlds.install(act, revision.with_rows(world, GEAR, rows))
    act.log("Changed the world.")


async def retire_the_beasts(hall):
    for beast in arena.beasts((await realm(hall)).world):
        await house.retire(hall.gm, beast.key)


async def test_a_week_ends_though_its_beast_retired_after_the_fight(hall):
    await begin(hall, fight_orders="live", death="off")
    await steering.set_theme(hall.gm, "beasts", None)
    await order(hall, hall.red, "Arena")
    await ready(hall, hall.red, hall.blue)
    first = await week(hall)
    await steering.resolve_now(hall.gm)
    await hall.wait()
    await take_back(hall, await hall.value("SELECT id FROM actions WHERE summary = 'Week 1 ended.'"))
    await retire_the_beasts(hall)
    await play(hall)
    story = await views.story(hall.red, first.id)
    assert "1st: Brakka (Oak), 300 silver" in story.news["In the arena"]
    assert not story.beastless
    assert "face a beast" in (await views.bill(hall.red, first.id)).lines[0]


async def test_a_week_that_loses_its_beasts_is_called_general_combat_everywhere(hall):
    await begin(hall)
    await steering.set_theme(hall.gm, "beasts", None)
    screen = Screen(hall)
    await screen.settle()
    await retire_the_beasts(hall)
    await screen.check()
    assert screen.find("so this is general combat")
    assert (await planning.plan(hall.red)).beastless
    await order(hall, hall.red, "Arena")
    await play(hall)
    await screen.check()
    assert screen.find("The chronicle of week 1\nGeneral combat in place of beasts, for a purse of 600 silver.")


async def test_an_open_lot_follows_a_new_name_and_its_undoing(hall):
    await begin(hall)
    await arrange(hall.gm, lambda found: found.named("Oak").estate.at(TOWN).update(Longsword=1))
    await market.sell(hall.red, "Longsword", 1, 10)
    screen = Screen(hall)
    await screen.settle()
    await change_the_longsword(hall.gm, name="Spatha")
    await screen.check()
    assert screen.find("Oak offers Spatha as lot #1, from 10 silver. Bid with /auction bid.")
    await take_back(hall)
    await screen.check()
    assert screen.find("Oak offers Longsword as lot #1, from 10 silver. Bid with /auction bid.")


async def test_a_weapon_that_has_become_too_heavy_is_not_shown_as_the_one_in_hand(hall):
    await begin(hall)
    await change_the_longsword(hall.gm, strength=16)
    assert (await roster.sheet(hall.red, "Brakka")).sections[1].rows[0].text == "2d6, Strength 16, too heavy to use"
    assert (await roster.roster(hall.red)).listings[0].condition == "Human, Strength 12, Dexterity 12, Dagger"


async def test_a_weeks_fight_takes_no_picks_even_when_an_undo_has_paused_it(hall):
    await live_duel(hall)
    await take_back(hall, await hall.value("SELECT id FROM actions WHERE summary LIKE 'Began %'"))
    assert await picks.options(hall.green, picks.On.MATCH, [1]) == []
    with pytest.raises(Refusal, match="no picks on the fights of a campaign"):
        await picks.pick(hall.green, picks.On.MATCH, 1, (await hall.fighter("Brakka")).id)
