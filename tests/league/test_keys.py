"""Pages, gauges, shelves and events are known by keys, so that their labels are free to change."""

from dataclasses import replace

import pytest

from bot.engine.careers import Counter
from bot.league.fights import verifying
from bot.league.fights.fight import Fight, deed_of
from bot.league.gm import moderation
from bot.league.players import editing, shop
from bot.store import matches
from bot.store.shows import Segment, Show
from bot.ui.stalls import stall


@pytest.mark.parametrize("game", ["arena", "wrestling", "duel"])
async def test_a_page_opens_by_its_key_and_by_the_label_in_a_released_button(hall, game):
    await hall.found(game)
    fighter = await hall.enter(hall.red, "Ada")
    for page in (await editing.wardrobe(hall.red, fighter.id)).pages:
        assert await editing.page(hall.red, fighter.id, page.key) == page
        assert await editing.page(hall.red, fighter.id, page.key.capitalize()) == page


async def test_a_relabelled_page_still_opens_from_its_buttons(hall, monkeypatch):
    await hall.found("duel")
    fighter = await hall.enter(hall.red, "Ada")
    monkeypatch.setattr(editing, "PROFILE", "About you")
    for held in ("profile", "Profile"):
        assert (await editing.page(hall.red, fighter.id, held)).label == "About you"


@pytest.mark.parametrize("stored", ["dodge", "Dodge"])
async def test_a_step_stores_its_gauge_by_key_and_a_released_one_replays(hall, stored):
    await hall.found("duel")
    await hall.enter(hall.red, "Ada")
    await hall.enter(hall.blue, "Bo", 1)
    await hall.fight(hall.red, "Bo", hall.blue)
    await moderation.set_gauge(hall.gm, 1, "Ada", "Dodge", 1)
    assert await hall.read(lambda s: deed_of(matches.steps(s.db, 1)[-1]).gauge) == "dodge"
    await hall.office.database.write(lambda db: db.run("UPDATE steps SET deed = replace(deed, 'dodge', ?)", stored))
    assert await hall.read(lambda s: verifying.replays(Fight(s, s.db.get(matches.Match, 1))))


async def test_a_shelfs_button_opens_that_shelf_after_an_earlier_one_has_gone(hall):
    await hall.found("arena")
    fighter = await hall.enter(hall.red, "Ada")
    view = await shop.browse(hall.red, fighter.id, Counter.SHOP)
    first, second = list(dict.fromkeys(ware.group for ware in view.wares))[:2]
    key = next(ware.key for ware in view.wares if ware.group == second)
    fewer = replace(view, wares=[ware for ware in view.wares if ware.group != first])
    assert f"### {second}" in stall(fewer, 1, beside=key).split()[0].embeds[0].description


async def test_two_shows_of_one_name_are_two_events(hall):
    await hall.found("duel")
    await hall.enter(hall.red, "Ada")
    for number in range(3):
        await hall.enter(hall.player(10 + number), f"Foe {number}", 1)
        await hall.fight(hall.player(10 + number), "Ada")

    def work(db):
        shows = [db.add(Show(league_id=hall.league.id, name="House show", stage="house")) for _ in range(2)]
        for match_id, show in ((1, shows[0]), (2, shows[0]), (3, shows[1])):
            db.add(Segment(league_id=show.league_id, show_id=show.id, match_id=match_id, position=match_id))
        return [matches.of_the_same_event(db, match_id) for match_id in (1, 3)]

    assert await hall.office.database.write(work, keep=False) == [{1, 2}, {3}]
