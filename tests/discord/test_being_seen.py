"""Title roles, the board and Share."""

from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.league.core.catalogue import GAMES


class Court:
    """A league whose title Brakka holds, with a role for it and a GM who could give that."""

    def __init__(self, server):
        self.server, guild = server, server.guild
        self.role = guild.create_role("Champion", position=1)
        keys = discord.Permissions(manage_guild=True, manage_roles=True)
        self.admin = server.member("admin", guild.create_role("Admins", permissions=keys, position=5))

    async def attach(self, role=None, by=None):
        return await (by or self.admin).slash("gm title role", title="The Belt", role=role or self.role)

    def wearers(self):
        backend = self.server.env.backend
        members = backend.guilds[self.server.guild.id].members
        return [backend.users[user_id].name for user_id, each in members.items() if self.role.id in each.role_ids]

    async def award(self, name):
        await self.server.gm.slash("gm title award", title="The Belt", fighter=name)

    async def title_match(self):
        await self.server.gm.slash(
            "gm book", side_a="Brakka", side_b="Solène", title="The Belt", winner="Solène", finish="pinfall"
        )


@pytest.fixture
async def court(server):
    await server.found("wrestling")
    await server.gm.slash("gm title create", name="The Belt")
    court = Court(server)
    await court.award("Brakka")
    return court


async def test_the_role_and_the_board_follow_the_belt_once_told_and_through_an_undo(server, court):
    assert "now carries the role Champion" in await court.attach()
    hall = server.guild.create_text_channel("standings")
    await server.gm.at(hall).slash("league board")
    await server.gm.slash("gm season start")
    await server.set(pacing=30)
    await court.title_match()
    await server.restart()
    (board,) = server.public(hall)
    assert court.wearers() == ["red"]
    assert "The Belt: **Brakka**" in board
    assert "1–0" not in board

    await server.wait(minutes=9)
    await server.wait(seconds=1)  # one heartbeat finds that the result has been told
    await server.wait(seconds=1)  # and the board is edited by the next
    (board,) = server.public(hall)
    assert court.wearers() == ["blue"]
    assert "The Belt: **Solène**" in board
    assert "Season 1\n` 1` **Solène** · 3 points · 1–0" in board

    await server.gm.click(await server.gm.slash("gm undo"), "Confirm")
    assert court.wearers() == ["red"]
    assert "The Belt: **Brakka**" in server.public(hall)[0]
    assert "3 points" not in server.public(hall)[0]
    assert "now carries no role" in await server.gm.slash("gm title role", title="The Belt")
    assert court.wearers() == []


async def test_no_gm_hands_out_a_role_that_they_could_not_give_or_one_with_power(server, court):
    guild = server.guild
    assert "That takes Manage Roles" in await court.attach(by=server.gm)
    assert "not below your highest role" in await court.attach(guild.create_role("Elders", position=9))
    bouncers = guild.create_role("Bouncers", permissions=discord.Permissions(kick_members=True), position=1)
    assert "power over others (Kick Members)" in await court.attach(bouncers)
    await court.attach()
    assert court.wearers() == ["red"]
    await server.set(gm_role="Champion")
    assert court.wearers() == []
    assert "now makes its members GMs" in await server.gm.slash("gm desk")
    assert "makes its members GMs" in await court.attach()


async def test_the_desk_says_when_manage_roles_is_missing_and_play_goes_on(server, court, monkeypatch):
    with monkeypatch.context() as patched:
        ours, real = server.env.bot.user.id, discord.Member.guild_permissions
        less = property(lambda member: discord.Permissions.text() if member.id == ours else real.fget(member))
        patched.setattr(discord.Member, "guild_permissions", less)
        assert "I need Manage Roles" in await court.attach()
        await court.award("Solène")
        desk = await server.gm.slash("gm desk")
    assert "I need Manage Roles" in desk
    assert court.wearers() == []
    await server.gm.click(desk, "Retry")
    assert court.wearers() == ["blue"]
    assert "Nothing waits" in await server.gm.slash("gm desk")


async def test_a_champion_who_leaves_holds_nothing_up_and_has_the_role_again_on_return(server, court):
    await court.attach()
    server.guild.remove_member(server.red.actor)
    await court.award("Solène")
    assert court.wearers() == ["blue"]
    await court.award("Brakka")
    assert court.wearers() == []
    server.guild.add_member(server.red.actor.user)
    await server.wait(hours=6)
    assert court.wearers() == ["red"]
    await server.red.click(await server.red.slash("privacy delete"), "Confirm")
    assert court.wearers() == []
    assert await server.office.database.read(lambda db: db.value("SELECT count(*) FROM worn_roles")) == 0


@pytest.mark.parametrize(("restorer", "wearers"), [("admin", ["red"]), ("gm", [])])
async def test_a_restore_keeps_the_role_only_for_someone_who_could_give_it(server, court, restorer, wearers):
    await court.attach()
    (file,) = [each for each in (await server.gm.slash("league export")).files if each.filename.endswith("undercard")]
    with server.env.time_context():
        content = await file.read()
    await server.gm.click(await server.gm.slash("league delete"), "Confirm")
    assert court.wearers() == []
    who = court.admin if restorer == "admin" else server.gm
    assert "is restored" in await who.click(await who.slash("league import", file=(file.filename, content)), "Confirm")
    assert court.wearers() == wearers


async def test_a_new_board_replaces_the_last_and_follows_the_date(server, court):
    assert "Only a GM" in await server.red.slash("league board")
    await server.gm.slash("league board")
    await court.title_match()
    await server.gm.slash("league board")
    (board,) = [each for each in server.public() if "the board" in each]
    assert "Solène" in await server.green.click(board, "Rankings")
    await server.wait(days=1)
    await server.wait(seconds=1)
    dated = "SELECT again_at FROM posts WHERE kind = 'Board'"
    assert 0 < await server.office.database.read(lambda db: db.value(dated)) - server.now().timestamp() <= 86400


@pytest.mark.parametrize("game", GAMES)
async def test_a_shared_sheet_is_a_card_with_the_portrait(server, game):
    await server.found(game)
    Image.new("RGB", (64, 64), "red").save(picture := BytesIO(), "PNG")
    await server.red.slash("fighter edit", portrait=("me.png", picture.getvalue()))
    card = await server.red.click(await server.red.slash("stats"), "Share")
    assert not card.private
    assert "Shared by **red**" in card
    assert (card.buttons, [each.description for each in card.files]) == ([], ["Portrait of Brakka"])
    seen_by_anyone = await server.green.slash("stats", fighter="Brakka")
    assert set(card.text.splitlines()[1:]) <= set(seen_by_anyone.text.splitlines())


async def test_lists_and_odds_are_shared_as_shown_but_not_without_end(server, court):
    asked = [("rankings", {}), ("titles", {}), ("odds", {"fighter": "Brakka", "opponent": "Solène"})]
    for command, options in asked:
        seen = await server.red.slash(command, **options)
        shared = await server.red.click(seen, "Share")
        assert (shared.private, shared.text.partition("\n")[2]) == (False, seen.text)
    answers = [await server.red.click(seen, "Share") for _ in range(4)]
    assert [each.private for each in answers] == [False, False, False, True]
    assert "nobody here" in await server.red.dm.click(await server.red.dm.slash("rankings"), "Share")
