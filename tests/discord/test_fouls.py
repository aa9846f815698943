"""Drugs and fouls, from the button to the suspension."""

import pytest

DOSE = {"draught": ["bulls_blood"]}


@pytest.fixture
async def arena(server):
    await server.found("arena", random_events="off")
    await server.gm.slash("gm adjust", fighter="Brakka", money=100)
    return server


async def test_a_plan_is_sealed_from_the_card_told_in_the_story_and_punished(arena):
    await arena.gm.slash("gm adjust", fighter="Brakka", field="suspicion", value="10")
    await arena.gm.slash("gm adjust", fighter="Solène", field="faction", value="Good Inc.")
    await arena.red.slash("challenge", opponent="Solène", type="blood")
    card = arena.posted("Dirty tricks")
    assert "a surrender can be refused, and that can kill" in card
    assert "no fighter in Brakka vs Solène" in await arena.green.click(card, "Dirty tricks")
    assert "would dream of it" in await arena.blue.click(card, "Dirty tricks")

    before = [seen.text for seen in arena.public()]
    receipt = await (await arena.red.click(card, "Dirty tricks")).submit(trick=["sand"], **DOSE)
    assert receipt.private
    assert "Next fight: bull's blood and sand in the eyes" in receipt
    assert "90%, or 95% against Good Inc" in receipt
    assert [seen.text for seen in arena.public()] == before
    await arena.restart()
    assert "🔒 Next fight: bull's blood" in await arena.red.dm.slash("me")

    late = await arena.red.click(receipt, "Change")
    await arena.blue.click(card, "Accept")
    assert "has fought since, so nothing was sealed" in await late.submit()
    assert "bull's blood" in await arena.green.read_story(1)
    result = arena.posted("Verify")
    assert "Caught cheating: suspended for 5 days" in result
    assert "−20 gold apothecary" in result
    assert "Verified" in await arena.green.click(result, "Verify")
    assert "Brakka is suspended until" in await arena.red.slash("me")
    assert "Brakka is suspended until" in await arena.red.slash("challenge", opponent="Turnip Tam")


async def test_a_player_with_two_fighters_is_asked_whose_plan_it_is_before_taking_an_open_challenge(arena):
    await arena.enter(arena.red, "Second", 2)
    await arena.blue.slash("challenge")
    whom = await arena.red.click(arena.posted("Dirty tricks"), "Dirty tricks")
    assert whom.buttons == ["Brakka", "Second"]
    receipt = await (await arena.red.click(whom, "Second")).submit(trick=["low_blow"], span=["habit"])
    assert "Every fight: low blow" in receipt
    assert "Second will fight clean" in await (await arena.red.click(receipt, "Change")).submit(trick=["none"])


async def test_the_receipt_prices_no_quarter_apart_from_the_rest(arena):
    form = await arena.red.click(await arena.red.slash("me"), "Dirty tricks")
    both = await form.submit(trick=["sand"], quarter=["refuse"])
    assert "If caught: 5 days out (21 after refusing a surrender), no purse" in both
    alone = await (await arena.red.click(both, "Change")).submit(trick=["none"])
    assert "If caught: 21 days out, no purse" in alone
    assert "No quarter costs you 5 fans." in alone
    assert "halved" not in alone


async def test_an_open_card_follows_the_setting(arena):
    await arena.set(fouls="off")
    await arena.red.slash("challenge", opponent="Solène", type="blood")
    await arena.set(fouls="on")
    await arena.wait(seconds=5)
    assert "that can kill" in arena.posted("Dirty tricks")


async def test_the_setting_takes_it_all_away(arena):
    editor = await arena.red.slash("fighter edit")
    await (await arena.red.click(editor, "Dirty tricks")).submit(**DOSE)
    home = await arena.red.slash("me")
    await arena.set(fouls="off")
    assert "Everyone fights clean" in await arena.red.click(home, "Dirty tricks")
    await arena.red.slash("challenge", opponent="Solène", type="blood")
    for seen in (arena.posted("Accept"), await arena.red.slash("me"), await arena.red.slash("fighter edit")):
        assert "Dirty tricks" not in seen.buttons
        assert "bull's blood" not in seen
        assert "can kill" not in seen
    await arena.blue.click(arena.posted("Accept"), "Accept")
    assert "bull's blood" not in await arena.green.read_story(1)
    assert "apothecary" not in await arena.red.slash("wallet")


async def test_a_plan_does_not_pass_to_a_gladiators_next_player(arena):
    form = await arena.red.click(await arena.red.slash("me"), "Dirty tricks")
    await form.submit(quarter=["refuse"], span=["habit"], trick=["sand"], **DOSE)
    await arena.gm.slash("gm adjust", fighter="Brakka", owner=arena.gm.actor)
    home = await arena.gm.slash("me")
    assert "Brakka is now yours" in home
    assert "🔒" not in home
    await arena.gm.click(await arena.gm.slash("gm undo"), "Confirm")
    assert "Every fight: bull's blood and sand in the eyes. Next fight: no quarter too" in await arena.red.slash("me")
