import discord
import pytest


async def test_founding_posts_a_welcome_whose_button_makes_a_fighter(server):
    await server.found("arena", cast=False)
    form = await server.red.click(server.posted("Welcome to The Pit"), "Create a gladiator")
    made = await form.submit(name="Brakka")
    assert made.buttons[:2] == ["Fight now", "Personalise"]
    assert "Brakka" in await server.blue.slash("roster")


async def test_founding_needs_manage_server_and_a_free_channel(server):
    refusal = await server.red.slash("league create", name="Mine", game="arena")
    assert refusal.private
    assert "Manage Server" in refusal
    await server.found("arena", cast=False)
    assert "already lives in this channel" in await server.gm.slash("league create", name="Other", game="duel")


async def test_founding_names_each_permission_that_the_bot_lacks(server):
    denied = discord.PermissionOverwrite(attach_files=False, create_public_threads=False)
    bare = server.guild.create_text_channel("bare", overwrites={server.guild.default_role: denied})
    refusal = await server.gm.at(bare).slash("league create", name="The Pit", game="arena")
    assert "Attach Files and Create Public Threads" in refusal


async def test_the_gm_role_may_moderate_but_not_delete(server):
    role = server.guild.create_role("Referees")
    await server.gm.slash("league create", name="The Pit", game="arena", gm_role=role, timezone="new york")
    referee = server.member("referee", role)
    assert "**America/New_York**" in await referee.slash("league settings")
    assert "Manage Server" in await referee.slash("league delete")
    assert "Only a GM" in await server.red.slash("league settings")


@pytest.mark.parametrize(
    ("key", "value", "answer"),
    [
        ("Pacing", "5", "Set pacing to 5"),
        ("house fighters", "No", "Set house_fighters to off"),
        ("challenges", "Next Show", "Set challenges to next-show"),
        ("results_channel", "#general", "Set results_channel to general"),
        ("pacing", "default", "Set pacing to 8"),
        ("pacing", "600", "It takes 0 to 60"),
        ("pacing", "soon", "It takes 0 to 60"),
        ("death", "maybe", "death can be ask, on or off"),
        ("paceing", "5", "Did you mean pacing"),
        ("timezone", "Mars/Olympus", "no time zone"),
        ("results_channel", "<#12345>", "no channel"),
    ],
)
async def test_settings_are_read_as_people_type_them(server, key, value, answer):
    await server.found("arena", cast=False)
    assert answer in await server.gm.slash("league set", key=key, value=value)


async def test_results_go_to_their_own_channel_where_commands_work_too(server):
    results = server.guild.create_text_channel("results")
    await server.gm.at(server.guild.create_text_channel("other")).slash("league create", name="Other", game="duel")
    await server.found("arena", results_channel="results")
    await server.fight()
    assert " beats " in server.public(results)[-1]
    assert "Brakka" in await server.red.at(results).slash("stats")


async def test_a_league_moves_to_the_channel_where_it_is_asked(server):
    await server.found("arena")
    new = server.guild.create_text_channel("new")
    assert "now lives here" in await server.gm.at(new).slash("league move")
    await server.red.at(new).slash("challenge", opponent="Solène")
    assert "Accept" in server.public(new)[-1].buttons


async def test_deleting_waits_for_confirm_and_leaves_nothing(server):
    await server.found("arena")
    await server.fight()
    question = await server.gm.slash("league delete")
    assert "2 fighters, 1 match" in question
    assert "Brakka" in await server.red.slash("stats")
    await server.gm.click(question, "Confirm")
    assert "no league yet" in await server.red.slash("stats")
    tables = ("fighters", "matches", "steps", "ledger", "actions", "journal", "overwritten", "outbox", "placements")
    counts = await server.office.database.read(lambda db: [db.value(f"SELECT count(*) FROM {t}") for t in tables])
    assert counts == [0] * len(tables)


async def test_a_dm_says_how_to_join_or_asks_which_league(server):
    assert "/fighter create in its channel" in await server.red.dm.slash("stats")
    await server.found("arena")
    elsewhere = server.guild.create_text_channel("woods")
    await server.gm.at(elsewhere).slash("league create", name="Thornwood", game="duel")
    await server.red.at(elsewhere).slash("fighter create", name="Rook", template="Brawler")

    question = await server.red.dm.slash("stats")
    assert "The Pit or Thornwood" in question
    assert "Rook" in await server.red.dm.click(question, "Thornwood")
    assert "Brakka" in await server.red.dm.slash("stats", league="the pit")
    assert "Solène" in await server.blue.dm.slash("stats")


async def test_no_guild_sees_anothers_data(server):
    await server.found("arena")
    await server.fight()
    stranger = await server.neighbour("arena")
    assert "no fighter in" in await stranger.slash("stats", fighter="Brakka")
    assert "no match #1" in await stranger.slash("match view", id="1")
    assert "no such action" in await stranger.slash("gm undo", action="3")
    assert "no league called" in await stranger.slash("stats", league="The Pit")
    assert "Brakka" not in await stranger.suggest("stats", "fighter")


async def test_help_has_a_page_for_each_topic_and_the_leagues_rules(server):
    assert "Getting started" in await server.red.dm.slash("help")
    await server.found("arena", cast=False)
    for topic in await server.red.suggest("help", "topic"):
        assert len((await server.red.slash("help", topic=topic)).text) > 200
    assert "first-blood" in await server.red.slash("help", topic="rules")


async def test_a_command_of_another_game_points_to_the_right_one(server):
    await server.found("duel")
    assert "Duel has no /shop. Try /fighter edit." in await server.red.slash("shop")
    assert "without money" in await server.red.slash("wallet")
    assert "has no cards" in await server.gm.slash("gm card", fighter="Brakka", file=("card.toml", b""))


async def test_an_unexpected_error_is_logged_under_the_reference_that_the_player_gets(server, caplog):
    await server.found("arena")
    await server.office.database.write(lambda db: db.run("UPDATE fighters SET sheet = 'torn'"))
    apology = await server.red.slash("stats")
    assert apology.private
    assert apology.text.removesuffix(".").rpartition(" ")[2] in caplog.text
    caplog.clear()


async def test_a_results_channel_that_refuses_posts_holds_nothing_up(server):
    closed = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    server.guild.create_text_channel("results", overwrites=closed)
    await server.found("arena", threads="off", results_channel="results")
    await server.fight()
    assert " beats " in server.posted("Verify")
    assert "The bell has rung." in server.posted("Seed hash")
    assert "could not post in the results_channel" in await server.gm.slash("gm desk")
