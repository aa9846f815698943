import itertools

from tests.support.server import Form

LONG_POST = "The snow *creaks*. " * 210 + "And so on."


async def test_a_duel_is_played_to_its_end_with_a_restart_between_every_two_moves(duel):
    posts = []
    for number in itertools.count():
        if "Verify" in duel.public()[-1].buttons:
            break
        mover, prompt = duel.turn()
        opened = await mover.click(
            prompt, next(move for move in ("Counter", "Attack", "Rest") if move in prompt.buttons)
        )
        opened = opened if isinstance(opened, Form) else await mover.click(opened, "Confirm")
        await duel.restart()
        posts.append(f"Post number {number}.")
        await opened.submit(post=posts[-1])

    (thread,) = duel.channel.threads
    told = [seen for seen in duel.public(thread) if "Post number" in seen]
    assert [seen.message.embeds[0].description for seen in told] == posts
    assert {seen.message.embeds[0].author.name for seen in told} == {"Brakka", "Solène"}
    assert not any(seen.buttons for seen in duel.public(thread))
    assert "Verified" in await duel.green.slash("match verify", id="1")
    assert "Rating" in await duel.red.dm.slash("rankings")


async def test_the_prompt_pings_the_mover_and_shows_gauges_and_the_hanging_blow(duel):
    first, prompt = duel.turn()
    assert "Dodge" not in prompt.buttons
    await duel.move("Attack")
    second, prompt = duel.turn()
    assert second is not first
    assert {"Dodge", "Counter"} <= set(prompt.buttons)
    assert "hangs over" in prompt
    assert prompt.text.count("Stamina **") == 2


async def test_a_spectator_is_told_whose_turn_it_is(duel):
    mover, prompt = duel.turn()
    refusal = await duel.green.click(prompt, "Attack")
    assert refusal.private
    assert f"It is the turn of {'Brakka' if mover is duel.red else 'Solène'}" in refusal


async def test_act_takes_the_turn_from_a_dm_with_the_longest_post(duel):
    mover, _ = duel.turn()
    other = duel.blue if mover is duel.red else duel.red
    assert "No fight is waiting for you" in await other.dm.slash("act")
    form = await mover.dm.click(await mover.dm.slash("act"), "Attack")
    assert len(LONG_POST) == 4000
    await form.submit(post=LONG_POST)
    assert duel.posted(LONG_POST)
    assert LONG_POST[:1000] in await duel.green.read_story(1)


async def test_a_typed_message_can_be_used_as_the_move(duel):
    mover, _ = duel.turn()
    (thread,) = duel.channel.threads
    theirs = await duel.green.actor.send(thread, "Go on!")
    assert "of your own" in await mover.at(thread).menu("Use as my move", theirs)
    panel = await mover.at(thread).menu("Use as my move", await mover.actor.send(thread, "I lunge, *low*."))
    opened = await mover.click(panel, "Attack")
    if isinstance(opened, Form):
        await opened.submit()
    (effect,) = (seen.message for seen in duel.public(thread) if seen.message.reference)
    assert effect.reference.message_id == duel.posted("I lunge, *low*.").message.id
    assert effect.embeds[0].author.name in ("Brakka", "Solène")


async def test_a_post_that_comes_too_late_is_kept_for_the_next_turn(duel):
    mover, prompt = duel.turn()
    form = await mover.click(prompt, "Attack")
    await duel.gm.slash("gm turn default")
    refusal = await form.submit(post=LONG_POST)
    assert "from an earlier turn" in refusal
    assert LONG_POST in await mover.click(refusal, "Edit")
    await duel.move("Dodge")
    again = await mover.click(await mover.slash("act"), "Recover")
    assert again.inputs["post"]["value"] == LONG_POST


async def test_a_house_fighter_answers_at_once_in_words_of_its_own(server):
    await server.found("duel")
    await server.red.slash("challenge", opponent="Burdock")
    await server.move("Attack")
    assert server.turn()[0] is server.red
    assert "Burdock" in [seen.message.embeds[0].author.name for seen in server.public() if seen.message.embeds]
    assert "never agrees" in await server.red.slash("match draw")


async def test_with_prose_off_a_button_is_the_whole_move(server):
    await server.found("duel", prose="off")
    await server.fight()
    mover, prompt = server.turn()
    assert "chose Recover" in await mover.click(prompt, "Recover")


async def test_silence_brings_a_reminder_a_default_move_and_then_a_forfeit(duel):
    silent, _ = duel.turn()
    await duel.wait(hours=54)
    assert "Time is running out" in duel.turn()[1]
    await duel.wait(hours=18)
    assert duel.posted("the default move is played")
    await duel.move("Dodge")
    assert duel.turn()[0] is silent
    await duel.wait(hours=72)
    assert "by forfeit" in duel.posted("Verify")


async def test_being_away_stops_the_clock_within_a_limit(duel):
    mover, _ = duel.turn()
    await mover.dm.click(await mover.dm.slash("me"), "Away")
    await duel.wait(days=16)
    assert duel.turn()[0] is mover
    await duel.wait(days=1, hours=1)
    assert duel.posted("the default move is played")


async def test_coming_back_leaves_the_time_that_was_left(duel):
    mover, _ = duel.turn()
    await duel.wait(days=1)
    home = await mover.click(await mover.slash("me"), "Away")
    await duel.wait(days=5)
    await mover.click(home, "I am back")
    await duel.wait(hours=47)
    assert duel.turn()[0] is mover
    assert "Time is running out" in duel.turn()[1]
    await duel.wait(hours=2)
    assert duel.turn()[0] is not mover


async def test_nobody_misses_a_turn_because_the_bot_was_down(duel):
    mover, _ = duel.turn()
    await duel.wait(days=2)
    await duel.restart(days=3)
    await duel.wait(hours=23)
    assert duel.turn()[0] is mover
    await duel.wait(hours=1)
    assert duel.turn()[0] is not mover


async def test_dms_come_only_to_those_who_turn_them_on(duel):
    mover, _ = duel.turn()
    waiting = duel.blue if mover is duel.red else duel.red
    await waiting.click(await waiting.slash("me"), "Turn DMs on")
    await duel.move("Attack")
    await duel.move("Dodge")
    assert "Use /act" in waiting.actor.user.dm_channel.last_message.content
    assert not mover.actor.user.dm_channel.history()


async def test_a_draw_needs_both_players(duel):
    await duel.red.slash("match draw")
    assert "already" in await duel.red.slash("match draw")
    assert "no fighter left" in await duel.green.click(duel.posted("Agree to a draw"), "Agree")
    await duel.blue.click(duel.posted("Agree to a draw"), "Agree")
    assert "no winner, by agreement" in duel.posted("Verify")
    assert "Record **0–0–1**" in await duel.red.slash("stats")


async def test_a_forfeit_is_confirmed_and_each_player_gets_one_closing_post(duel):
    await duel.red.click(await duel.red.slash("match forfeit"), "Confirm")
    result = duel.posted("Closing post")
    assert "Solène beats Brakka by forfeit" in result
    await (await duel.red.click(result, "Closing post")).submit(post="Another day, then.")
    assert duel.posted("Another day, then.").message.embeds[0].author.name == "Brakka"
    assert "none left" in await duel.red.click(result, "Closing post")


async def test_an_ally_answers_a_howl_and_the_duel_still_verifies(duel):
    await duel.enter(duel.green, "Vex")
    caller, prompt = duel.turn()
    await caller.click(prompt, "Howl")
    enemy = duel.blue if caller is duel.red else duel.red
    assert "fighting against" in await enemy.click(duel.turn()[1], "Come to help")
    await (await duel.green.click(duel.turn()[1], "Come to help")).submit()
    movers = []
    while "Verify" not in duel.public()[-1].buttons:
        movers.append(duel.turn()[0])
        await duel.gm.slash("gm turn default")
    assert duel.green in movers
    assert "Verified" in await duel.green.slash("match verify", id="1")


async def test_a_free_move_leaves_a_drafted_post_and_a_full_one_uses_it_up(server):
    await server.found("duel")
    await server.red.slash("challenge", opponent="Burdock")
    too_late = await server.red.click(await server.red.slash("act"), "Attack")
    await server.red.click(server.turn()[1], "Howl")
    assert "from an earlier turn" in await too_late.submit(post="I circle.")
    await (await server.red.click(server.turn()[1], "Transform")).submit()
    form = await server.red.click(server.turn()[1], "Attack")
    assert form.inputs["post"]["value"] == "I circle."
    await form.submit()
    assert not (await server.red.click(server.turn()[1], "Rest")).inputs["post"].get("value")


async def test_a_renamed_champion_keeps_one_name_in_a_melee_and_loses_the_title_by_fleeing_its_draw(server):
    await server.found("duel", prose="off")
    await server.enter(server.green, "Vex")
    await server.gm.slash("gm title create", name="The Crown")
    await server.gm.slash("gm title award", title="The Crown", fighter="Brakka")
    await server.red.slash("challenge", opponent="Solène", others="Vex", type="melee", title="The Crown")
    for who in (server.blue, server.green):
        await who.click(server.posted("Accept"), "Accept")
    await (await server.red.click(await server.red.slash("fighter edit"), "Profile")).submit(name="Zephyr")
    while (turn := server.turn())[0] is not server.red:
        await turn[0].click(turn[1], "Recover")
    call = await server.red.slash("act")
    assert "Brakka to move" in call
    assert "Moves of Brakka" in await server.red.click(call, "Details")
    await server.set(review_turns="on")
    await server.red.click(await server.red.click(call, "Flee"), "Confirm")
    desk = await server.gm.slash("gm desk")
    assert "Brakka has moved" in desk
    await server.gm.click(desk, "Approve")
    await server.blue.slash("match draw")
    await server.green.slash("match draw")
    assert [seen.text for seen in server.public() if "Zephyr" in seen] == ["Brakka now goes by Zephyr."]
    assert "The Crown is vacant, since Brakka lost and nobody won." in server.posted("Verify")
    assert "Vacant" in await server.red.slash("titles")
