"""What is said, and left on screen, when a fighter leaves in the middle of something."""


async def confirm(who, command, **options):
    return await who.click(await who.slash(command, **options), "Confirm")


async def open_the_cup(server):
    await server.found("wrestling")
    await server.enter(server.green, "Wren", 2)
    await server.gm.slash("gm house", name="Ogre", like=server.templates[0])
    await server.gm.slash("gm tournament create", name="Cup", entrants="Brakka, Solène, Wren, Ogre", rest_days=3)


async def test_one_who_retires_during_sign_up_leaves_the_card_and_the_count_until_that_is_undone(server):
    await open_the_cup(server)
    assert "Ogre drops out of Cup." in await server.gm.slash("gm house", fighter="Ogre", retire=True)
    await confirm(server.green, "fighter retire")
    card = server.posted("Sign up")
    assert "Entered: 3 of up to 32\nBrakka, Solène, Ogre" in card
    assert card.buttons[2:] == ["Pick Brakka", "Pick Solène", "Pick Ogre"]
    assert "with 3 in so far" in await server.red.slash("week")
    await confirm(server.gm, "gm undo")
    assert "Pick Wren" in server.posted("Sign up").buttons


async def test_the_partner_of_one_who_has_retired_can_sign_up_with_another(server):
    await server.found("wrestling")
    await server.enter(server.green, "Wren", 2)
    await server.gm.slash("gm tournament create", name="Cup", type="tag", entrants="Brakka & Solène")
    await confirm(server.blue, "fighter retire")
    assert "has no partner" in await server.red.click(server.posted("Sign up"), "Sign up")
    await server.gm.slash("gm house", name="Ogre", like=server.templates[0])
    await server.gm.slash("gm house", name="Troll", like=server.templates[0])
    await server.gm.slash("gm tournament start", entrants="Brakka & Wren, Ogre & Troll")
    assert "Entered: 2 of up to 32" in server.posted("Sign-up has closed")


async def test_the_card_of_a_coming_round_says_who_cannot_fight_and_takes_no_picks(server):
    await open_the_cup(server)
    await server.gm.slash("gm tournament start")
    await server.wait(seconds=5)
    await confirm(server.red, "fighter retire")
    card = server.posted("Cup: Final")
    assert ("Brakka vs Wren (Brakka cannot fight)" in card, card.buttons) == (True, [])
    await confirm(server.gm, "gm undo")
    card = server.posted("Cup: Final")
    assert ("cannot fight" in card, card.buttons) == (False, ["Pick Brakka", "Pick Wren"])


async def test_erasure_in_mid_story_neither_denies_the_result_nor_gives_it_away(server):
    await server.found("wrestling", pacing=30)
    await server.gm.slash("gm title create", name="The Belt")
    await server.gm.slash(
        "gm book", side_a="Brakka", side_b="Solène", title="The Belt", winner="Brakka", finish="pinfall"
    )
    stands = "Match #1 is called off, unless its bell has rung."
    assert stands in await server.red.slash("fighter retire")
    asked = await server.red.slash("privacy delete")
    assert stands in asked
    await server.red.click(asked, "Confirm")
    await server.restart(minutes=9)
    result, vacancy, retirement = server.public()[-3:]
    assert "The Belt goes to Brakka" in result
    assert (vacancy.text, retirement.text) == ("The Belt is now vacant.", "Brakka retired from The Pit.")


async def test_no_warning_promises_to_call_off_a_match_that_a_show_has_fought_and_has_yet_to_tell(server):
    await server.found("wrestling", pacing=30)
    await server.enter(server.green, "Wren", 2)
    await server.gm.slash("gm house", name="Ogre", like=server.templates[0])
    await server.gm.slash("gm show create", name="Slam")
    await server.gm.slash("gm book", side_a="Brakka", side_b="Solène", show="Slam")
    await server.gm.slash("gm book", side_a="Wren", side_b="Ogre", show="Slam")
    assert "Match #2 is called off.\n" in await server.green.slash("fighter retire")
    await server.gm.slash("gm show air")
    await server.wait(seconds=5)

    doubt = "called off, unless it has been fought already and waits its turn to be told."
    assert doubt in await server.green.slash("fighter retire")
    assert doubt in await server.green.slash("privacy delete")
    assert "Match #2 is over" in await server.gm.slash("gm turn void", match="2")
    asked = await server.gm.slash("gm house", fighter="Ogre", retire=True)
    assert doubt in asked
    await server.gm.click(asked, "Confirm")
    await server.restart(minutes=9)
    assert "Wren beats Ogre" in server.posted("Slam: the results")
