"""A card does what it shows, or says that it is out of date."""

import pytest

from bot.league.core.catalogue import GAMES


async def pair_up(server, partner, name):
    await server.red.slash("fighter team", fighter="Brakka", partner=partner, name=name)


@pytest.mark.parametrize("game", GAMES)
async def test_the_first_of_two_builders_is_out_of_date(server, game):
    await server.found(game, cast=False)
    if server.campaign:
        await server.red.slash("school found", name="The Reds", colour="red")
    first, second = [await server.red.slash("fighter create", name=name) for name in ("First", "Second")]
    for button in ("Confirm", "Random", first.buttons[0]):
        assert "out of date" in await server.red.click(first, button)
    assert "Second joins" in await server.red.click(second, "Confirm")


async def test_a_build_that_was_changed_in_another_card_is_not_confirmed_unseen(server):
    await server.found("duel", cast=False)
    first, second = [await server.red.slash("fighter create", name="Ash") for _ in range(2)]
    await server.red.click(second, "Random")
    assert "out of date" in await server.red.click(first, "Confirm")


async def test_breaking_up_a_team_waits_for_confirm_and_ends_only_the_team_shown(server):
    await server.found("wrestling")
    for name in ("Ash", "Birch"):
        await server.enter(server.red, name)
    await pair_up(server, "Ash", "The Old Firm")
    asked = await server.red.slash("fighter team", fighter="Brakka")
    assert "Break up The Old Firm?" in asked
    assert "The Old Firm" in await server.red.slash("stats", fighter="Brakka")
    await pair_up(server, "Birch", "The New Firm")
    assert "out of date" in await server.red.click(asked, "Confirm")
    asked = await server.red.slash("fighter team", fighter="Brakka")
    assert "The New Firm has broken up" in await server.red.click(asked, "Confirm")


async def test_retiring_does_not_vacate_a_title_that_the_card_left_out(server):
    await server.found("arena")
    await server.gm.slash("gm title create", name="The Belt")
    asked = await server.red.slash("fighter retire")
    await server.gm.slash("gm title award", title="The Belt", fighter="Brakka")
    assert "out of date" in await server.red.click(asked, "Confirm")


async def test_accept_first_shows_what_has_changed(server):
    await server.found("arena")
    await server.red.slash("challenge", opponent="Solène")
    card = server.posted("Accept")
    await server.gm.slash("gm adjust", fighter="Brakka", field="wounds_lost", value="3")
    asked = await server.blue.click(card, "Accept")
    assert "Things have changed" in asked
    assert "Brakka: Wounds" in asked
    await server.gm.slash("gm adjust", fighter="Brakka", field="wounds_lost", value="4")
    assert "out of date" in await server.blue.click(asked, "Confirm")
    assert "It's on" in await server.blue.click(await server.blue.click(card, "Accept"), "Confirm")


async def test_vacating_spares_a_champion_whom_the_card_did_not_name(server):
    await server.found("arena")
    await server.gm.slash("gm title create", name="The Belt")
    await server.gm.slash("gm title award", title="The Belt", fighter="Brakka")
    asked = await server.gm.slash("gm title vacate", title="The Belt")
    await server.gm.slash("gm title award", title="The Belt", fighter="Solène")
    assert "out of date" in await server.gm.click(asked, "Confirm")


async def test_cancelling_a_show_calls_off_no_more_than_the_card_said(server):
    await server.found("wrestling")
    await server.gm.slash("gm show create", name="Slam")
    asked = await server.gm.slash("gm show cancel")
    await server.gm.slash("gm show fill", matches=1)
    assert "out of date" in await server.gm.click(asked, "Confirm")
    assert "Slam" in await server.gm.click(await server.gm.slash("gm show cancel"), "Confirm")


@pytest.mark.parametrize("command", ["match forfeit", "privacy delete"])
async def test_a_player_gives_up_no_fighter_whom_the_card_did_not_name(server, command):
    await server.found("duel")
    await server.fight()
    asked = await server.blue.slash(command)
    await server.gm.slash("gm adjust", fighter="Brakka", owner=server.blue.actor)
    assert "out of date" in await server.blue.click(asked, "Confirm")
    assert "out of date" not in await server.blue.click(await server.blue.slash(command), "Confirm")


async def test_a_challenge_that_somebody_has_since_taken_up_is_not_voided_unseen(server):
    await server.found("duel")
    await server.red.slash("challenge")
    asked = await server.gm.slash("gm turn void")
    await server.blue.click(server.posted("Accept"), "Accept")
    assert "out of date" in await server.gm.click(asked, "Confirm")


async def test_a_league_that_has_grown_is_not_deleted_by_an_old_card(server):
    await server.found("duel")
    asked = await server.gm.slash("league delete")
    await server.enter(server.red, "Ash")
    assert "out of date" in await server.gm.click(asked, "Confirm")


async def test_ending_a_fight_gives_the_win_only_to_those_whom_the_card_named(server):
    await server.found("duel")
    await server.fight()
    asked, again = [await server.gm.slash("gm turn end", winner="Brakka") for _ in range(2)]
    assert "a win for Brakka" in await server.gm.click(asked, "Confirm")
    assert "a win for Brakka" not in await server.gm.click(again, "Confirm")


@pytest.mark.parametrize("by_ruling", [False, True])
async def test_closing_a_school_takes_no_gladiator_whom_the_card_did_not_count(server, by_ruling):
    async def ask():
        return await (who.slash("gm school remove", school="Oak") if by_ruling else who.slash("school leave"))

    who = server.gm if by_ruling else server.red
    await server.found("schools", cast=False)
    await server.red.slash("school found", name="Oak", colour="green")
    asked = await ask()
    await server.enter(server.red, "Ash")
    assert "out of date" in await who.click(asked, "Confirm")
    asked = await ask()
    assert "1 gladiator" in asked
    await who.click(asked, "Confirm")
    assert "/school found" in await server.red.slash("school view")
