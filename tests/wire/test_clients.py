"""What Discord's clients and Portal do beyond their documentation. A boot is slow, so each test covers several."""

from tests.wire import payloads
from tests.wire.process import until


def first_list(message):
    menu = next(each for each in payloads.controls(message) if each["type"] == 3)
    return menu, menu["options"][0]["value"]


def value_in(opened, key):
    (part,) = (each for each in payloads.controls(opened.callback["data"]) if each["custom_id"] == key)
    return part.get("value") if part["type"] == 4 else [o["value"] for o in part["options"] if o.get("default")]


async def test_the_portals_settings_are_checked_and_nothing_works_where_the_bot_is_no_member(pit):
    pit.application |= {"interactions_endpoint_url": "https://example.com/hook", "bot_require_code_grant": True}
    await pit.bot.boot()
    for setting in ("An Interactions Endpoint URL is set", "Code Grant is on", "User Install is on"):
        await pit.bot.logged(setting)
    assert pit.user_installable() == []
    refused = await pit.slash(pit.gm, pit.guild_without_the_bot(), "league create", name="Nowhere", game="arena")
    assert "not a member of this server" in refused.text
    assert pit.bot.value("SELECT count(*) FROM leagues") == 0


async def test_a_pasted_command_works_and_a_list_takes_the_same_pick_twice(pit):
    pit.application["integration_types_config"] = {"0": {}}
    await pit.open()
    assert "Developer Portal" not in pit.bot.log
    assert "It's on" in (await pit.paste(pit.red, pit.channel, "challenge", opponent="house")).text
    await pit.settled()
    (thread,) = (each for each in pit.channels.values() if each["type"] == 11)
    assert thread["id"] in pit.messages, "the invite's permissions allow a thread on the card"

    (listing,) = (await pit.run(pit.red, "match list")).messages
    for _ in range(2):
        shown = await pit.click(pit.red, listing, *first_list(listing))
        assert shown.private
        assert payloads.button(shown.messages[0], "Story")


async def test_a_list_that_opens_a_modal_takes_the_same_pick_twice(pit):
    await pit.open("schools")
    await pit.run(pit.gm, "gm week start")
    await pit.settled()
    (lots,) = (await pit.run(pit.red, "auction list")).messages
    for edits in [pit.edits[lots["id"]] + n for n in (1, 2)]:
        assert (await pit.click(pit.red, lots, *first_list(lots))).callback["type"] == 9
        await until(lambda edits=edits: pit.edits[lots["id"]] == edits, "the list to be put back")


async def test_a_phone_keeps_the_latest_values_and_can_drop_the_last_merit(pit):
    await pit.open("wrestling")
    (bench,) = (await pit.run(pit.red, "fighter create", name="Tove")).messages

    async def page():
        return await pit.click(pit.red, bench, "Merits")

    (merits, flaws) = (each["options"][0]["value"] for each in payloads.controls((await page()).callback["data"]))
    await pit.submit_on_a_phone(await page(), merits=[merits], flaws=[])
    await pit.submit_on_a_phone(await page(), flaws=[flaws])
    assert value_in(await page(), "merits") == [merits]
    await pit.submit_on_a_phone(await page(), merits=[])
    opened = await page()
    assert (value_in(opened, "merits"), value_in(opened, "flaws")) == ([], [flaws])


async def test_a_long_limit_on_threads_delays_no_fight_and_a_post_shows_its_links_and_its_player(pit):
    await pit.open("duel")
    limited = pit.fail(r"POST channels/.*threads$", 429, retry_after=250)
    await pit.fight()
    await pit.move("See [the rules](https://example.com/trap).")
    post = await pit.posted("the rules")
    assert post["channel_id"] == pit.channel["id"]
    assert "[the rules] (https://example.com/trap)" in payloads.text(post)
    assert post["embeds"][0]["footer"]["text"] in ("Played by red", "Played by blue")

    await pit.run(pit.gm, "gm book", side_a="Brakka", side_b="Solène")
    await pit.posted("It is your turn", 2)
    assert limited.hits == 1
