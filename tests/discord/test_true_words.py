"""Small things that a screen must say, and say once."""

import pytest

from bot.engine.errors import Refusal
from bot.engine.forms import Pick, PickField
from bot.league import privacy
from bot.league.crowd import tipsters
from bot.league.fights import booking, records
from bot.league.fights.booking import Booking
from bot.league.gm import moderation
from bot.ui import challenges, picks
from bot.ui.kit.text import worded
from tests.league.campaign.yard import bury
from tests.league.office import stock


async def test_a_card_the_roster_and_the_week_show_a_suspension_until_it_runs_out(server):
    await server.found("duel", challenge_hours=168)
    await server.red.slash("challenge", opponent="Solène")
    await server.gm.slash("gm adjust", fighter="Brakka", suspend=2)
    for seen in (server.posted("Accept"), await server.green.slash("roster")):
        assert seen.text.count("🚫 Suspended until 03 January 2026") == 1
    assert "Suspended until 03 January 2026" in await server.red.slash("week")
    await server.wait(days=2)
    for seen in (server.posted("Accept"), await server.green.slash("roster"), await server.red.slash("week")):
        assert "Suspended" not in seen


async def test_a_name_that_ends_in_a_full_stop_gets_no_second(server):
    await server.found("duel")
    told = await server.gm.slash("gm adjust", fighter="Brakka", field="name", value="Good Inc.")
    others = [await server.gm.slash("gm log"), await server.red.slash("me"), server.public()[-1]]
    assert told.text.endswith("Good Inc.")
    assert [("Good Inc." in seen, ".." in seen) for seen in (told, *others)] == [(True, False)] * 4
    offered = await server.gm.actor.autocomplete(server.channel, "gm undo", "action", "")
    assert offered[0]["name"].endswith("Good Inc.")
    await server.blue.slash("challenge", opponent="Good Inc.")
    assert "Solène vs Good Inc. ·" in await server.blue.slash("match list")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Founded Good Inc.. Try /me.", "Founded Good Inc. Try /me."),
        ("Lyle: “Look at Doom Jr..”", "Lyle: “Look at Doom Jr.”"),
        ("Founded Slam!.", "Founded Slam!"),
        ("Founded And Then....", "Founded And Then..."),
        ("Wait... Is it Good Inc.?", "Wait... Is it Good Inc.?"),
        ("Well.. that is “Odd..”.", "Well.. that is “Odd..”."),
    ],
)
def test_only_a_stop_that_follows_another_at_the_end_of_a_sentence_is_dropped(written, shown):
    assert worded(written) == shown


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("iron_khopesh", "Did you mean Wooden Khopesh?"), ("zzz", "Choose from Wooden Khopesh or Net.")],
)
def test_a_stale_forms_refusal_offers_each_choice_once_by_its_label(typed, advice):
    field = PickField("weapon", "Weapon", (Pick("wooden_khopesh", "Wooden Khopesh"), Pick("7", "Net")))
    with pytest.raises(Refusal) as refused:
        field.read(typed)
    assert str(refused.value) == f"There is no choice of Weapon called “{typed}”. {advice}"


async def test_a_deleted_leagues_open_cards_are_closed_and_its_other_buttons_say_that_it_is_gone(server):
    await server.found("arena")
    await server.fight()
    await server.red.slash("challenge", opponent="Solène")
    shop, result = await server.red.slash("shop"), server.posted("Rematch")
    undoing = await server.gm.slash("gm undo")
    asked = await server.gm.slash("league delete")
    assert "Its welcome and open cards are taken down" in asked
    await server.gm.click(asked, "Confirm")
    assert not [each for each in server.public() if "Welcome" in each or "Accept" in each.buttons]
    assert server.posted("its league has been deleted").buttons == []
    await server.found("arena")
    gone = "That no longer exists: it was undone or deleted."
    assert (await server.red.click(shop, shop.buttons[-1])).text == gone
    assert (await server.gm.click(undoing, "Confirm")).text == gone
    for label in result.buttons:
        assert (await server.red.click(result, label)).text.startswith((gone, "That league is gone"))


async def test_a_campaign_promises_no_pick_on_every_card_and_bills_an_erased_players_dead_by_their_school(hall):
    ash = (await stock(hall, "schools", 2, death="off"))["Ash"]
    assert "Look for **Pick** on a card." in picks.table(await tipsters.leaders(ash)).embeds[0].description
    await booking.book(hall.gm, Booking("Ash", "Birch"))
    await hall.wait()
    assert (await moderation.voiding(hall.gm, 1))[1].endswith("called off. Nobody wins, and no record changes.")
    await moderation.end(hall.gm, 1, "Birch")
    await bury(hall.gm, "Ash")
    await privacy.delete(ash)
    corners = challenges.card(await records.match_view(hall.gm, 1)).embeds[0].fields
    assert [(each.name, each.value) for each in corners] == [("Ash", "Ash"), ("Birch", "player 11")]
