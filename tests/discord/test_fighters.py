from io import BytesIO

import pytest
from PIL import Image


def picture(size=(900, 600)):
    file = BytesIO()
    Image.new("RGB", size, "teal").save(file, "JPEG")
    return "face.jpg", file.getvalue()


async def test_the_builder_counts_points_and_confirms_only_a_legal_build(server):
    await server.found("arena", cast=False)
    bench = await server.red.slash("fighter create", name="Brakka")
    assert bench.private
    form = await server.red.click(bench, "Attributes")
    bench = await form.submit(endurance=["18"], strength=["18"], tactics=["18"], wounds=["20"])
    assert "Confirm" not in bench.buttons

    await server.restart()
    form = await server.red.click(bench, "Attributes")
    bench = await form.submit(endurance=["12"], strength=["10"], tactics=["7"], wounds=["18"])
    assert "20 of 55 points" in bench
    bench = await (await server.red.click(bench, "Special moves")).submit(offensive_move="Moonfall")
    assert "Fight now" in (await server.red.click(bench, "Confirm")).buttons
    sheet = await server.red.slash("stats")
    assert all(words in sheet for words in ("Endurance: **12**", "Wounds **18/18**", "Moonfall", "1,250 gold"))


@pytest.mark.parametrize("game", ["arena", "wrestling", "duel"])
async def test_every_page_of_the_builder_and_the_editor_can_be_submitted(server, game):
    await server.found(game, cast=False)
    bench = await server.red.click(await server.red.slash("fighter create", name="Brakka"), "Random")
    for page in bench.buttons[:-3]:
        bench = await (await server.red.click(bench, page)).submit()
    editor = await server.red.click(await server.red.click(bench, "Confirm"), "Personalise")
    for page in (label for label in editor.buttons if label != "Dirty tricks"):  # which test_fouls.py submits
        editor = await (await server.red.click(editor, page)).submit()
        assert "Nothing changed" in editor


async def test_a_name_is_found_in_any_spelling_and_cannot_be_taken_twice(server):
    await server.found("arena", cast=False)
    await server.enter(server.red, "Ogre's Bane")
    assert "Played by red" in await server.blue.slash("stats", fighter="OGRE’S  bane")
    refusal = await server.blue.slash("fighter create", name="OGRE’S  bane", template="Bruiser")
    assert refusal.private
    assert "already has a fighter called Ogre's Bane" in refusal


@pytest.mark.parametrize(
    ("options", "advice"),
    [({"name": "x" * 41}, "up to 40 characters"), ({"name": "Vex", "template": "Brusier"}, "Did you mean Bruiser")],
)
async def test_a_bad_fighter_is_refused_with_advice(server, options, advice):
    await server.found("arena", cast=False)
    assert advice in await server.red.slash("fighter create", **options)
    assert "no fighter" in await server.red.slash("stats")


async def test_names_stay_text_and_ping_nobody(server):
    await server.found("arena", cast=False)
    await server.enter(server.red, f"`@everyone` <@{server.green.id}>")
    await server.enter(server.blue, "Solène")
    form = await server.red.click(await server.red.slash("fighter edit"), "Special moves")
    await form.submit(offensive_move="`@everyone`")
    assert "\\`@\u200beveryone\\`" in await server.red.slash("stats")
    await server.fight()
    for seen in server.public():
        assert not seen.message.mention_everyone
        assert server.green.id not in [user.id for user in seen.message.mentions]
        assert "@everyone" not in seen.message.content


async def test_story_pronouns_and_portrait_show_on_the_sheet(server):
    await server.found("arena")
    editor = await server.red.slash("fighter edit", portrait=picture())
    await (await server.red.click(editor, "Profile")).submit(story="A *quarry* foreman.", pronouns=["he"])
    sheet = await server.blue.slash("stats", fighter="Brakka")
    assert "A *quarry* foreman." in sheet
    assert "he/him" in sheet
    assert Image.open(BytesIO(await sheet.files[0].read())).size == (256, 256)


@pytest.mark.parametrize(
    ("upload", "advice"),
    [
        (("face.png", b"not a picture"), "PNG, JPEG, WebP or GIF"),
        (("face.png", bytes(8 * 2**20 + 1)), "limit of 8 MB"),
        (picture((6000, 5000)), "25 million pixels"),
    ],
    ids=["no picture", "too heavy", "too large"],
)
async def test_a_bad_portrait_is_refused(server, upload, advice):
    await server.found("arena")
    assert advice in await server.red.slash("fighter edit", portrait=upload)
    assert not (await server.red.slash("stats")).files


async def test_a_refused_form_offers_its_text_again(server):
    await server.found("arena")
    form = await server.red.click(await server.red.slash("fighter edit"), "Profile")
    refusal = await form.submit(name="solene", story="Years of work.")
    assert "already has a fighter" in refusal
    assert (await server.red.click(refusal, "Edit")).inputs["story"]["value"] == "Years of work."


async def test_a_name_is_fixed_from_the_second_fight(server):
    await server.found("arena")
    for renamable in (True, True, False):
        form = await server.red.click(await server.red.slash("fighter edit"), "Profile")
        assert ("name" in form.inputs) is renamable
        await server.fight(type="first-blood")
        await server.gm.slash("gm advance", days=7)


async def test_a_team_needs_the_partners_consent(server):
    await server.found("arena")
    await server.red.slash("fighter team", partner="Solène", name="The Quarrymen")
    invitation = server.posted("Accept")
    assert "for the player of Solène" in await server.red.click(invitation, "Accept")
    assert "Quarrymen" not in await server.red.slash("stats")
    await server.blue.click(invitation, "Accept")
    assert "Team: The Quarrymen, with Solène" in await server.red.slash("stats")
    await server.blue.click(await server.blue.slash("fighter team"), "Confirm")
    assert "Quarrymen" not in await server.red.slash("stats")


async def test_retiring_shows_what_it_ends_and_frees_the_name(server):
    await server.found("arena")
    await server.red.slash("challenge", opponent="Solène")
    question = await server.blue.slash("fighter retire")
    assert "Match #1 is called off" in question
    await server.blue.click(question, "Confirm")
    assert "Accept" not in server.posted("Solène is retired").buttons
    await server.enter(server.green, "Solène")
    assert "Played by green" in await server.red.slash("stats", fighter="Solène")


async def test_a_player_with_two_fighters_is_asked_which(server):
    await server.found("arena", fighters_per_player=2)
    await server.enter(server.red, "Vex")
    assert "Say which" in await server.red.slash("shop")
    assert "not your fighter" in await server.red.slash("shop", fighter="Solène")
    assert "Vex" in await server.red.click(await server.red.slash("stats"), "Vex")
    assert "can have 2 fighters" in await server.red.slash("fighter create", name="Third", template="Bruiser")


async def test_long_lists_are_filtered_before_they_are_cut_and_paged_to_their_end(server):
    await server.found("arena", cast=False, fighters_per_player=20)
    for number in range(40):
        await server.enter((server.red, server.blue)[number % 2], f"Fighter {number:02}")
    assert len(await server.green.suggest("stats", "fighter")) == 25
    assert await server.green.suggest("stats", "fighter", "r 39") == ["Fighter 39"]
    page = await server.green.slash("roster")
    for _ in range(2):
        page = await server.green.click(page, "Next")
    assert "Fighter 39" in page


async def test_a_new_fighter_can_be_held_for_review_which_approves_itself(server):
    await server.found("arena", review_fighters="on")
    assert "waiting for a GM's approval" in await server.red.slash("challenge")
    await server.gm.click(await server.gm.slash("gm desk"), "Approve")
    assert "waiting for a GM's approval" in await server.red.slash("challenge", opponent="Solène")
    await server.wait(hours=24)
    assert "now waits for Solène" in await server.red.slash("challenge", opponent="Solène")
