"""Fights in a scene's own channel, with posts made through a proxy."""

import discord
import pytest

from tests.support.server import Form


class Scene:
    """A duel between Brakka and Solène in a channel that is not the league's."""

    def __init__(self, server, place):
        self.server, self.place = server, place
        self.proxy = server.guild.create_webhook(place, "Proxy")

    def seen(self):
        return self.server.public(self.place)

    def last(self, button):
        return [each for each in self.seen() if button in each.buttons][-1]

    async def begin(self, opponent="Solène", accepter=None):
        await self.server.red.at(self.place).slash("challenge", opponent=opponent, here=True)
        await (accepter or self.server.blue).at(self.place).click(self.last("Accept"), "Accept")

    @property
    def mover(self):
        called = self.last("Flee").message.content
        people = (self.server.red, self.server.blue, self.server.green)
        return next(each for each in people if str(each.id) in called).at(self.place)

    async def choose(self, message):
        return await self.mover.menu("Use as my move", message)

    async def move(self, *messages, label="Recover"):
        mover = self.mover
        panels = [await self.choose(each) for each in messages]
        done = await mover.click(panels[-1], label)
        return await done.submit() if isinstance(done, Form) else done

    def replies(self):
        return [each.message.reference.message_id for each in self.seen() if each.message.reference]


@pytest.fixture
async def scene(server):
    await server.found("duel", scenery="off")
    scene = Scene(server, server.guild.create_text_channel("the-ford"))
    await scene.begin()
    return scene


async def test_a_proxied_post_of_several_messages_is_joined_and_answered_but_not_posted_again(scene):
    server, parts = scene.server, ["First, snow. " * 153 + "It falls on", "Then, teeth. " * 153 + "They close."]
    first, second = [await scene.proxy.send(part, username="A wolf") for part in parts]
    await scene.choose(second)
    assert "Your 2 messages are your post" in await scene.choose(first)
    await server.restart()
    assert "chose Attack" in await scene.move(first, label="Attack")
    assert scene.replies() == [second.id]
    assert sum("First, snow." in each for each in scene.seen()) == 1
    story = await server.green.read_story(1)
    assert story.index("Brakka vs Solène.") < story.index("It falls on") < story.index("Then, teeth.")
    assert (scene.place.threads, server.channel.threads) == ([], [])
    assert not any("Brakka vs Solène" in each for each in server.public())
    assert "post of another move" in await scene.choose(second)


async def test_a_proxied_post_must_be_in_the_place_and_newer_than_the_last_move_that_was_not_free(scene):
    server = scene.server
    early, used = await scene.proxy.send("Early."), await scene.proxy.send("Used.")
    await scene.move(used)
    assert "written before the last move" in await scene.choose(early)
    elsewhere = await server.guild.create_webhook(server.channel).send("Elsewhere.")
    assert "must be where match #1" in await scene.mover.at(server.channel).menu("Use as my move", elsewhere)
    fresh = await scene.proxy.send("I howl, and wait.")
    assert "not your turn" in await server.green.at(scene.place).menu("Use as my move", fresh)
    assert "of your own" in await scene.choose(scene.last("Flee").message)
    await scene.mover.click(scene.last("Flee"), "Howl")
    await scene.choose(await scene.proxy.send("A slip."))
    await scene.mover.click(await scene.choose(fresh), "Start over")
    await scene.move(fresh)
    assert scene.replies() == [used.id, fresh.id]
    assert "A slip" not in await server.green.read_story(1)


async def test_a_post_serves_again_once_its_move_is_taken_back_or_undone(scene):
    gm, post = scene.server.gm, await scene.proxy.send("I circle.")
    await scene.move(post)
    await gm.at(scene.place).slash("gm turn back")
    await (await scene.mover.click(scene.last("Flee"), "Recover")).submit()
    assert scene.replies() == [post.id, post.id]
    await gm.click(await gm.slash("gm undo"), "Confirm")
    await gm.slash("gm turn resume")
    assert "chose Recover" in await scene.move(post)
    assert [each.text for each in scene.seen() if "I circle." in each] == ["I circle."]


async def test_a_panel_says_when_its_move_must_wait_or_its_message_has_been_dropped(scene):
    gm, mover, post = scene.server.gm, scene.mover, await scene.proxy.send("I circle.")
    first, second = await scene.choose(post), await scene.choose(post)
    await mover.click(first, "Start over")
    assert "No message is chosen" in await mover.click(second, "Recover")
    await gm.slash("league pause")
    assert "The move must wait" in await mover.menu("Use as my move", post)


async def test_review_holds_the_move_and_leaves_its_post_up(scene):
    server, mover, post = scene.server, scene.mover, await scene.proxy.send("I circle.")
    await server.set(review_turns="on")
    assert "Your post stays where it is" in await scene.move(post)
    assert scene.replies() == []
    assert "post of another move" in await mover.menu("Use as my move", post)
    desk = await server.gm.slash("gm desk")
    assert "I circle." in desk
    await server.gm.click(desk, "Approve")
    assert scene.replies() == [post.id]
    assert [each.text for each in scene.seen() if "I circle." in each] == ["I circle."]


async def test_erasing_a_player_takes_the_post_and_the_trace_of_its_message(scene):
    server, mover = scene.server, scene.mover
    await scene.move(await scene.proxy.send("I circle."))
    await mover.click(await mover.slash("privacy delete"), "Confirm")
    assert "I circle." not in await server.green.read_story(1)
    deeds = await server.office.database.read(lambda db: db.column("SELECT deed FROM steps"))
    assert not any("quote" in deed for deed in deeds)
    assert "Verified" in await scene.server.green.at(scene.place).click(scene.last("Verify"), "Verify")


async def test_two_fights_in_one_place_each_take_their_own_players_moves(scene):
    server = scene.server
    first = scene.mover
    await server.enter(server.green, "Wren", 2)
    await server.green.at(scene.place).slash("challenge", opponent="Burdock", here=True)
    assert "Match #1" in await first.slash("act")
    assert "Match #2" in await server.green.at(scene.place).slash("act")
    assert "Which match do you mean" in await server.gm.at(scene.place).slash("gm turn pause")
    post = await scene.proxy.send("Whose is this?")
    panels = [(who, await who.menu("Use as my move", post)) for who in (first, server.green.at(scene.place))]
    done = [(await who.click(panel, "Recover")).text for who, panel in panels]
    assert "chose Recover" in done[0]
    assert "post of another move" in done[1]


async def test_a_fight_whose_place_is_deleted_goes_on_at_home(scene):
    server, mover = scene.server, scene.mover.at(scene.server.channel)
    server.env.backend.delete_channel(scene.place.id)
    await (await mover.click(await mover.slash("act"), "Recover")).submit(post="Snow flies.")
    assert server.posted("Flee")
    assert "The place of match #1 was deleted" in await server.gm.slash("gm desk")


async def test_here_is_refused_where_the_bot_could_not_tell_the_fight(server):
    await server.found("arena")
    closed = {server.guild.default_role: discord.PermissionOverwrite(embed_links=False, attach_files=False)}
    red = server.red.at(server.guild.create_text_channel("plain", overwrites=closed))
    assert "without Embed Links and Attach Files" in await red.slash("challenge", opponent="Solène", here=True)
    assert "match #1" in (await red.slash("challenge", opponent="Solène")).text.lower()


async def test_a_forum_post_holds_a_whole_fight_though_it_was_archived_meanwhile(server):
    await server.found("arena")
    backend, forum = server.env.backend, server.guild.create_forum_channel("scenes")
    backend.create_thread(forum.id, "The ford", server.red.id)
    await server.wait()
    (post,) = forum.threads
    await server.red.at(post).slash("challenge", opponent="Solène", here=True)
    (card,) = server.public(post)
    await (await server.env.bot.fetch_channel(post.id)).edit(archived=True)
    await server.blue.at(post).click(card, "Accept")
    assert any("Verify" in each.buttons for each in server.public(post))
    assert not any("Verify" in each.buttons for each in server.public())


async def test_a_call_leaves_what_moves_do_to_its_details(scene):
    call = scene.last("Flee")
    assert "Leave the duel" not in call
    details = await scene.server.green.at(scene.place).click(call, "Details")
    assert details.private
    assert "**Flee**: Leave the duel, which counts as being beaten." in details
    assert "In hand" in details


async def test_a_result_points_to_its_story_only_from_another_place(server):
    await server.found("wrestling")
    scene = Scene(server, server.guild.create_text_channel("the-ford"))
    await scene.begin()
    assert "Told in" not in scene.last("Verify")
    assert "Told in" not in await server.green.at(scene.place).slash("match view", id="1")
    assert f"Told in <#{scene.place.id}>" in await server.green.slash("match view", id="1")
    await server.set(results_channel=f"<#{server.channel.id}>")
    await scene.begin()
    assert f"Told in <#{scene.place.id}>" in server.posted("Verify")
