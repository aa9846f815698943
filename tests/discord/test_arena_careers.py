import pytest


@pytest.fixture
async def arena(server):
    await server.found("arena", random_events="off")
    return server


async def adjust(server, fighter="Brakka", **fields):
    for field, value in fields.items():
        assert "Adjusted" in await server.gm.slash("gm adjust", fighter=fighter, field=field, value=str(value))


async def fell_brakka(server):
    """Have Brakka lose fights on 4 Wounds until one of them takes him below 0."""
    await adjust(server, "Solène", strength=20, weapon="Greatsword", weaponskill="5,5,5,5,80")
    for _ in range(20):
        await adjust(server, wounds_lost=13, fatigue_lost=0, days_out=0, armour="none", endurance=5)
        await adjust(server, "Solène", wounds_lost=0, fatigue_lost=0)
        await server.gm.slash("gm book", side_a="Brakka", side_b="Solène", type="no-surrender")
        if "⚠️" in await server.green.slash("stats", fighter="Brakka"):
            return
    pytest.fail("Brakka would not fall")


async def test_a_level_shows_on_the_result_and_in_me_and_is_spent_in_training(arena):
    await adjust(arena, experience=24)
    await arena.fight()
    result = arena.posted("Train Brakka")
    assert "Reaches level 2" in result
    assert "1 Weaponskill course and 1 increase to spend" in await arena.red.dm.slash("me")
    assert "not your fighter" in await arena.green.click(result, "Train Brakka")
    assert "Fancy Tricks" in await arena.red.click(result, "Train Brakka")

    assert "Weaponskill: " in await arena.red.buy("fighter train", "Get Steady")
    trained = await arena.red.buy("fighter train", "Tactics", shelf="Attributes")
    assert "1 of 2 increases banked towards Tactics 11" in trained
    assert "No increase to spend" in trained


async def test_a_sheet_and_the_week_count_down_only_to_what_will_come(arena):
    await arena.set(random_events="on")
    await adjust(arena, days_out=3)  # from a Thursday
    assert "Random events on Monday" in await arena.red.slash("week")
    await adjust(arena, days_out=4)
    assert "Random events" not in await arena.red.slash("week")
    assert "out for 4 days" in await arena.green.slash("stats", fighter="Brakka")
    await arena.red.click(await arena.red.slash("fighter retire"), "Confirm")
    assert "days" not in await arena.green.slash("stats", fighter="Brakka")


async def test_a_memorial_gives_the_day_of_the_fight_and_not_of_the_ruling(arena):
    await fell_brakka(arena)
    await arena.wait(days=1)
    await (await arena.gm.click(arena.posted("Let die"), "Let die")).submit()
    assert "Fell against Solène on 01 January 2026" in arena.posted("In memory of Brakka")


async def test_gear_is_compared_bought_swapped_and_sold_at_half(arena):
    await arena.gm.slash("gm adjust", fighter="Brakka", money=1000)
    assert "against Battle axe" in await arena.red.dm.slash("shop")
    assert "Weapon: Mace" in await arena.red.dm.buy("shop", "Mace")
    assert "Weapon: Battle axe" in await arena.red.buy("fighter equip", "Battle axe")
    await arena.red.buy("shop", "Sell Mace", shelf="Sell")
    lines = (await arena.red.dm.slash("wallet")).text.splitlines()[2:5]
    assert [line.partition("` ")[2] for line in lines] == [
        "**+65 gold** sale · Sell Mace",
        "**−130 gold** purchase · Mace",
        "**+1,000 gold** grant",
    ]


async def test_what_is_too_dear_says_so_and_an_outdated_button_buys_nothing(arena):
    dear = await arena.blue.select(await arena.blue.slash("shop"), "War hammer")
    assert not any(label.startswith("Buy") for label in dear.buttons)
    await arena.gm.slash("gm adjust", fighter="Brakka", money=1000)
    first, second = [await arena.red.select(await arena.red.slash("shop"), name) for name in ("Dagger", "Quarterstaff")]
    await arena.red.click(first, "Buy")
    assert "has changed since" in await arena.red.click(second, "Buy")
    assert "Quarterstaff" not in await arena.red.slash("wallet")


async def test_an_increase_taken_as_gold_is_its_price(arena):
    await arena.set(increase_as_gold="on")
    await adjust(arena, experience=25)
    assert "pays 50 gold for 1 increase" in await arena.red.click(await arena.red.slash("fighter train"), "Attributes")


async def test_a_statement_pages(arena):
    for amount in range(1, 14):
        await arena.gm.slash("gm adjust", fighter="Brakka", money=amount)
    wallet = await arena.red.slash("wallet")
    assert "starting money" not in wallet
    assert "starting money" in await arena.red.click(wallet, "Next")


async def test_wounds_heal_by_the_day_and_by_the_gms_word(arena):
    await adjust(arena, wounds_lost=7)
    await arena.wait(days=1)
    assert "Wounds **12/17**" in await arena.red.slash("stats")
    await arena.gm.slash("gm advance", days=2)
    assert "Wounds **16/17**" in await arena.red.slash("stats")
    assert "Fully fit in 1 day" in await arena.red.dm.slash("week")


async def test_a_death_waits_for_the_gm_and_ends_in_a_memorial(arena):
    await fell_brakka(arena)
    assert "between life and death" in await arena.red.slash("challenge")
    await (await arena.gm.click(await arena.gm.slash("gm desk"), "Let die")).submit(note="The crowd has spoken.")
    assert "Fell against Solène" in arena.posted("In memory of Brakka")
    assert "The fallen" in await arena.green.slash("roster")
    await arena.gm.click(await arena.gm.slash("gm undo"), "Confirm")
    assert "Spare" in (await arena.gm.slash("gm desk")).buttons


async def test_two_days_of_silence_spare_a_fighter(arena):
    await fell_brakka(arena)
    await arena.wait(hours=48)
    assert arena.posted("Brakka will live")
    assert "14 days" in await arena.red.slash("challenge")
    assert "Seriously injured: out for 14 days" in await arena.red.slash("me")


async def test_with_death_on_nobody_is_asked(arena):
    await arena.set(death="on")
    await fell_brakka(arena)
    assert arena.posted("In memory of Brakka")
    assert "Nothing waits" in await arena.gm.slash("gm desk")


async def test_the_dead_are_offered_no_training_rematch_or_faction(arena):
    await arena.set(death="on")
    await adjust(arena, experience=60, fans=9, wounds_lost=13, armour="none", endurance=5)
    await adjust(arena, "Solène", strength=20, weapon="Greatsword", weaponskill="5,5,5,5,80", fans=9)
    await arena.gm.slash("gm book", side_a="Brakka", side_b="Solène", type="no-surrender")
    result = arena.posted("Dies of their wounds")
    assert result.buttons[:3] == ["Train Solène", "Shop", "Rumble"]
    assert [("Must join" in field.value) for field in result.message.embeds[0].fields] == [True, False]
    sheet = await arena.green.slash("stats", fighter="Brakka")
    assert "Fan-Factor **10/100**" in sheet
    assert "to spend" not in sheet


async def test_the_retired_have_nothing_left_to_spend(arena):
    await adjust(arena, experience=60)
    await arena.red.click(await arena.red.slash("fighter retire"), "Confirm")
    assert "to spend" not in await arena.green.slash("stats", fighter="Brakka")


async def test_one_who_retires_in_debt_takes_the_debt(arena):
    await arena.gm.slash("gm adjust", fighter="Brakka", money=-70)
    assert "A debt of 20 gold goes with them." in await arena.red.slash("fighter retire")


async def test_a_fight_with_no_player_in_it_offers_no_rematch(arena):
    await arena.gm.slash("gm book", side_a="Turnip Tam", side_b="Cave Bear")
    assert arena.posted("Verify").buttons == ["Shop", "Rumble", "Story", "Dice", "Verify"]


async def test_a_roleplay_appears_as_the_character_and_its_call_out_starts_the_challenge(arena):
    form = await arena.red.slash("roleplay")
    refusal = await form.submit(post="You are *next*, fencer.", call_out="Solen")
    assert "Did you mean Solène" in refusal
    await (await arena.red.click(refusal, "Edit")).submit(call_out="Solène")
    post = arena.posted("You are *next*, fencer.")
    assert post.message.embeds[0].author.name == "Brakka"
    assert "not your fighter" in await arena.green.click(post, "Fight Brakka")
    await arena.blue.click(post, "Fight Brakka")
    assert "Solène vs Brakka" in arena.posted("Accept")


async def test_the_gm_rewards_a_roleplay_with_fans(arena):
    await (await arena.red.slash("roleplay")).submit(post="I was born in a rockslide.")
    desk = await arena.gm.slash("gm desk")
    assert "I was born in a rockslide." in desk
    await (await arena.gm.click(desk, "Grade")).submit(fans=["4"], note="Stirring.")
    assert "Fan-Factor **4/100**" in await arena.red.slash("stats")
    assert "Stirring." in await arena.red.slash("me")


async def test_random_events_bring_an_interview_that_pays_when_it_is_written(arena):
    assert "Nobody has asked" in await arena.red.slash("roleplay", kind="interview")
    await arena.set(random_events="on")
    await arena.gm.slash("gm advance", days=90)
    await arena.gm.slash("gm advance", days=90)
    assert "+10 gold interview" in await (await arena.red.slash("roleplay", kind="interview")).submit(
        post="No comment."
    )


async def test_a_faction_opens_at_ten_fans_and_a_style_is_fixed_by_a_challenge(arena):
    await adjust(arena, fans=10)
    await arena.red.slash("challenge", opponent="Solène")
    editor = await arena.red.slash("fighter edit")
    assert "challenge" in await (await arena.red.click(editor, "Style")).submit(style=["normal"])
    await (await arena.red.click(editor, "Faction")).submit(faction=["bad_boys"])
    assert "Faction: **Bad Boys**" in await arena.red.slash("stats")
    await arena.red.click(arena.posted("Withdraw"), "Withdraw")
    await (await arena.red.click(editor, "Style")).submit(style=["normal"])
    assert "Style: **Normal**" in await arena.red.slash("stats")


async def test_the_rankings_show_ratio_form_and_movement(arena):
    async def leaders():
        lines = (await arena.green.slash("rankings")).text.splitlines()
        return " ".join(lines[1:3]), " ".join(lines[3:5])

    await arena.gm.slash("gm book", side_a="Brakka", side_b="Solène", winner="Solène")
    first, second = await leaders()
    assert all(words in first for words in ("Solène", "Ratio", "`W`"))
    await arena.gm.slash("gm advance", days=40)
    assert "Victories: **1 (0, 1)**" in await arena.blue.slash("stats")
    for _ in range(2):
        await arena.gm.slash("gm book", side_a="Brakka", side_b="Solène", winner="Brakka", type="first-blood")
    first, second = await leaders()
    assert all(words in first for words in ("**Brakka** · ▲1", "`LWW`"))
    assert all(words in second for words in ("**Solène** · ▼1", "`WLL`"))


@pytest.mark.parametrize("terms", [{"opponent": "Solène"}, {}], ids=["named", "open"])
async def test_accept_offers_no_confirm_for_a_fight_that_cannot_be(arena, terms):
    await arena.red.slash("challenge", **terms)
    await adjust(arena, days_out=14)
    answer = await arena.blue.click(arena.posted("Accept"), "Accept")
    assert (answer.text, answer.buttons) == ("Brakka is seriously injured, and can fight again in 14 days.", [])


async def test_one_who_joined_a_lobby_leaves_it_and_does_not_decline(arena):
    await arena.red.slash("challenge", type="free-for-all")
    await arena.blue.click(arena.posted("Join"), "Join")
    assert (await arena.blue.click(arena.posted("Leave"), "Leave")).text == "Solène left."
    assert "Left Brakka vs Solène (match #1)." in await arena.gm.slash("gm log")
