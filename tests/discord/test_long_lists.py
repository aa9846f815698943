"""A player with more fighters than a list holds can still pick any of them."""

from bot.engine.forms import BY_NAME, Page, Pick, PickField, read
from bot.league.core.context import Visit
from bot.league.players import creation
from bot.ui.kit.modals import modal


async def test_the_last_of_thirty_fighters_can_accept_and_sign_up(server):
    await server.found("duel", fighters_per_player=30)
    green = Visit(server.office, server.green.id, "green", guild_id=server.guild.id)
    for number in range(30):
        await creation.from_template(green, f"Wolf {number:02}", server.templates[0])
        if number == 15:
            await server.wait(days=2)
    await server.red.slash("challenge")
    await server.gm.slash("gm tournament create", name="The Cup")
    for button, answer in (("Accept", "Brakka vs Wolf 29"), ("Sign up", "Wolf 29 is in The Cup")):
        form = await server.green.click(server.posted(button), button)
        assert len(form.inputs["fighter"]["options"]) == 25
        assert answer in await form.submit(**{f"fighter{BY_NAME}": "wolf 29"})


async def test_on_a_full_page_a_long_list_is_typed():
    picks = tuple(Pick(str(number), f"Wolf {number}") for number in range(40))
    fields = tuple(PickField(key, "Who", picks, "39") for key in "abcde")
    assert [label.component.default for label in modal("id", Page("Pack", fields), {}).children] == ["Wolf 39"] * 5
    assert read(fields[:1], {"a": "Wolf 38"}) == {"a": "38"}
