from dataclasses import replace

import pytest

from bot.engine import revision
from bot.engine.careers import Counter
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.games.schools.campaign import auctions
from bot.games.schools.campaign.orders import problem
from bot.games.schools.land import TOWN
from bot.games.schools.tasks import Job, Task
from bot.league.campaign import founding, market, running
from bot.league.fighters import careers
from bot.league.gm import adjusting, setup, undo, worlds
from bot.league.gm.adjusting import Adjustment
from bot.league.players import editing, shop
from bot.store import fighters
from tests.league.campaign import yard
from tests.league.gm.test_worlds import SUNBLADE, edit, retold
from tests.league.moving.movers import abroad, emigrate
from tests.support.worlds import random_world


async def shown(hall, name, who=None):
    def describe(s):
        return str(s.league.game.describe(careers.view(s, fighters.named(s.db, s.league.id, name.lower()))))

    return await hall.read(describe, who)


async def with_a_sunblade(hall):
    await hall.found("arena")
    ada = await hall.enter(hall.red, "Ada")
    await edit(hall, "Gear", **SUNBLADE)
    added = await hall.value("SELECT max(id) FROM actions")
    await adjusting.adjust(hall.gm, Adjustment("Ada", "weapon", "sunblade"))
    return ada, added


async def for_sale(hall, who):
    return str(await shop.browse(who, None, Counter.SHOP))


async def test_owned_gear_outlives_its_name_and_its_place_in_the_shop(hall):
    await with_a_sunblade(hall)
    await hall.enter(hall.blue, "Bo")
    await edit(hall, "Gear", "Sunblade", name="Dawnbringer")
    assert "Dawnbringer" in await for_sale(hall, hall.blue)
    await edit(hall, "Gear", "Dawnbringer", withdrawn=True)
    assert "Dawnbringer" not in await for_sale(hall, hall.blue)
    assert "Dawnbringer" in await shown(hall, "Ada")


async def test_undoing_a_world_leaves_its_gear_with_the_owners_and_its_matches_as_they_were(hall):
    _, added = await with_a_sunblade(hall)
    await hall.enter(hall.blue, "Bo")
    match = await hall.fight(hall.red, hall.game.builder.house[0].name)
    before = await retold(hall, match.id)
    await undo.undo(hall.gm, added, (await undo.preview(hall.gm, added)).digest)
    assert "Sunblade" not in await for_sale(hall, hall.blue)
    assert "Sunblade" in await shown(hall, "Ada")
    assert await retold(hall, match.id) == before


async def test_a_world_travels_in_an_export_and_no_other_league_sees_it(hall):
    await with_a_sunblade(hall)
    match = await hall.fight(hall.red, hall.game.builder.house[0].name)
    await edit(hall, "Gear", "Sunblade", name="Dawnbringer", damage=2)
    story = await retold(hall, match.id)
    await emigrate(hall)
    assert "Dawnbringer" in await shown(hall, "Ada", abroad(hall.gm))
    assert await retold(hall, await hall.value("SELECT max(id) FROM matches"), abroad(hall.gm)) == story
    neighbour = replace(hall.gm, guild_id=909, channel_id=910)
    assert not (await setup.create(neighbour, "Next Door", "arena")).world.overlay
    assert not (await worlds.current(neighbour)).overlay


async def test_a_fox_has_the_reflexes_that_its_league_gives_it_and_stays_a_fox_when_they_are_withdrawn(hall):
    await hall.found("duel")
    ada = await hall.enter(hall.red, "Ada")
    await edit(hall, "Species", name="Fox", reflexes=True)
    await editing.edit(hall.red, ada.id, "species", {"species": "Fox"})
    await edit(hall, "Species", "Fox", withdrawn=True)
    await editing.edit(hall.red, ada.id, "species", {"age": "5"})
    assert "Value(label='Fox', text='Dodges once a post for free'" in await shown(hall, "Ada")
    bo = await hall.enter(hall.blue, "Bo")
    with pytest.raises(Refusal):
        await editing.edit(hall.blue, bo.id, "species", {"species": "Fox"})


async def test_the_booth_speaks_with_the_leagues_names(hall):
    await hall.found("wrestling", announcer="Herald {a}", colour_announcer="Imp", currency="crowns")
    await hall.enter(hall.red, "Ada")
    story = str(await retold(hall, (await hall.fight(hall.red, "Lenny Tuesday")).id))
    assert "Herald {a}: " in story
    assert "Imp: " in story
    assert "Lyle" not in story
    assert "Duchess" not in story
    assert "500 crowns a week" in await shown(hall, "Ada")


async def test_a_campaign_forges_sells_and_recruits_from_its_world(hall):
    await yard.begin(hall, currency="crowns")
    await edit(hall, "Gear", name="Sunblade", price=90, family="sword", dice=3, strength=6)
    await edit(hall, "Gear", "Sunblade", name="Dawnbringer")
    await edit(hall, "Gear", "Dagger", withdrawn=True)
    await edit(hall, "Species", name="Goblin", strength=5)
    await yard.arrange(hall.gm, lambda realm: realm.named("Oak").estate.at(TOWN).update({"Sunblade": 2}))
    assert "offers Dawnbringer as lot #1, from 40 crowns." in await market.sell(hall.red, "dawnbringer", 1, 40)
    await founding.recruit(hall.red, "Snik", "goblin")
    brakka = (await hall.fighter("Brakka")).id
    assert "Dawnbringer" in str(await running.kit_form(hall.red, brakka))
    assert "Goblin" in await shown(hall, "Snik")

    world = (await yard.realm(hall)).world
    smith = world.members[brakka]
    assert world.wares.inventory(world.wares.made_at("blacksmith")["Sunblade"].cost) == "3 ore, 1 wood, 1 fuel"
    assert problem(world, smith, Task(job=Job.CRAFT, item="Dagger")) == "Dagger is no longer made."
    brought = {lot.item for seed in range(40) for lot in auctions.caravan(3, world.settings, Dice(seed))}
    assert "Sunblade" in brought
    assert "Dagger" not in brought


async def test_the_house_plays_a_campaign_in_a_random_world(hall):
    await yard.begin(hall, house_schools=3, caravan_weeks=1)
    await worlds.replace(hall.gm, revision.drafted(hall.game.tables, random_world(hall.game, 0)))
    for _ in range(4):
        await yard.play(hall)
    assert (await yard.week(hall)).number == 5


@pytest.mark.parametrize(
    ("game", "table", "row", "cells", "template", "blurb"),
    [
        ("duel", "Species", "Wolf", {"name": "Warg"}, "Brawler", "Warg who takes a hit to give a harder one back"),
        ("duel", "Species", "Cat", {"name": "Lynx"}, "Brawler", "A wolf who takes a hit to give a harder one back"),
        (
            "arena",
            "Gear",
            "Rapier",
            {"withdrawn": True},
            "Duellist",
            "Longsword, quick feet and no fumbles to speak of.",
        ),
        ("arena", "Gear", "Club", {"name": "Cosh"}, "Duellist", "A rapier, quick feet and no fumbles to speak of."),
        ("schools", "Species", "Dwarf", {"name": "Gnome"}, "Headsman", "Gnome with 1H Axe and steady work"),
    ],
)
async def test_a_template_is_described_as_the_league_builds_it(hall, game, table, row, cells, template, blurb):
    await hall.found(game)
    await edit(hall, table, row, **cells)
    assert await hall.read(lambda s: s.league.game.template(template, s.league.rules).blurb) == blurb
