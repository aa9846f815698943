"""Nothing that a player wrote or chose is lost, and nothing public is offered again."""

import pytest


async def offered(duel):
    mover, _ = duel.turn()
    return (await mover.click(await mover.slash("act"), "Recover")).inputs["post"].get("value")


async def decide(duel, verdict):
    return await duel.gm.click(await duel.gm.slash("gm desk"), verdict)


async def undo(duel, **options):
    await duel.gm.click(await duel.gm.slash("gm undo", **options), "Confirm")


def picks(form):
    lists = {key: part["options"] for key, part in form.inputs.items() if "options" in part}
    return {key: [each["value"] for each in options if each.get("default")] for key, options in lists.items()}


def other_picks(form):
    lists = {key: part["options"] for key, part in form.inputs.items() if "options" in part}
    return {
        key: next(each for each in options if not each.get("default")) for key, options in lists.items() if options[1:]
    }


async def test_a_returned_move_opens_as_it_was_left_and_only_the_return_is_an_intervention(duel):
    await duel.set(review_turns="on")
    mover, prompt = duel.turn()
    form = await mover.click(prompt, "Attack")
    chosen = other_picks(form)
    assert chosen
    await form.submit(post="Gently.", **{key: [each["value"]] for key, each in chosen.items()})
    await (await decide(duel, "Return")).submit()
    form = await mover.click(await mover.slash("act"), "Attack")
    assert form.inputs["post"]["value"] == "Gently."
    assert all(picks(form)[key] == [each["value"]] for key, each in chosen.items())
    await form.submit()
    await decide(duel, "Approve")
    assert "Kept posts" not in str((await mover.slash("me")).buttons)
    proof = await mover.slash("match verify", id="1")
    assert "is returned" in proof
    assert "is approved" not in proof


async def test_a_refused_form_keeps_its_lists(duel):
    mover, prompt = duel.turn()
    form = await mover.click(prompt, "Attack")
    chosen = other_picks(form)
    await duel.gm.slash("league pause")
    refusal = await form.submit(post="Gently.", **{key: [each["value"]] for key, each in chosen.items()})
    await duel.gm.slash("league resume")
    again = picks(await mover.click(refusal, "Edit"))
    assert [again[key] for key in chosen] == [[each["value"]] for each in chosen.values()] != []


async def test_me_reaches_a_post_that_was_under_review_when_the_fight_ended(duel):
    await duel.set(review_turns="on")
    mover, _ = duel.turn()
    await duel.move("Attack", post="Never seen.")
    await duel.gm.click(await duel.gm.slash("gm turn end"), "Confirm")
    shown = await mover.click(await mover.slash("me"), "Kept posts (1)")
    assert "Never seen." in shown
    assert "No post" in await mover.click(await mover.click(shown, "Discard"), "Confirm")


async def test_posts_that_are_taken_back_are_each_kept_and_offered_in_their_order(duel):
    for post in ("One.", "Two.", "Three."):
        await duel.move("Recover", post=post)
    for _ in range(3):
        await duel.gm.slash("gm turn back")
    for post in ("One.", "Two.", "Three."):
        assert await offered(duel) == post
        await duel.move("Recover", post=f"{post} Again.")
    assert not await offered(duel)


async def test_a_post_that_is_under_review_again_is_not_kept_as_well(duel):
    await duel.set(review_turns="on")
    mover, _ = duel.turn()
    await duel.move("Recover", post="Once only.")
    await decide(duel, "Approve")
    await undo(duel)
    assert "Kept posts" not in str((await mover.slash("me")).buttons)


async def test_a_move_under_review_outlasts_an_allys_arrival(duel):
    await duel.enter(duel.green, "Vex")
    caller, prompt = duel.turn()
    await caller.click(prompt, "Howl")
    call = duel.turn()[1]
    await duel.set(review_turns="on")
    await duel.move("Recover", post="Still here.")
    await (await duel.green.click(call, "Come to help")).submit()
    await decide(duel, "Approve")
    assert duel.posted("Still here.")


async def test_a_message_can_be_the_move_in_either_of_two_fights_with_threads_off(server):
    await server.found("duel", threads="off")
    await server.enter(server.green, "Vex")
    for name in ("Solène", "Vex"):
        await server.gm.slash("gm book", side_a="Brakka", side_b=name)
    await server.wait()
    for match in ("1", "2"):
        if "not your turn" in await server.red.slash("act", match=match):
            await server.gm.slash("gm turn default", match=match)
    assert "threads turned off" in await server.gm.slash("gm turn move", match="1")
    asked = await server.red.menu("Use as my move", await server.red.actor.send(server.channel, "For Vex."))
    await server.red.click(await server.red.select(asked, "#2 Brakka vs Vex"), "Recover")
    assert "For Vex." in await server.red.read_story(2)


@pytest.mark.parametrize("command", ["gm turn end", "gm turn void", "gm turn act"])
async def test_a_long_reason_is_refused_before_confirm(duel, command):
    refusal = await duel.gm.slash(command, reason="x" * 301)
    assert "300" in refusal
    assert refusal.buttons == []
