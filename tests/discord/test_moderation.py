import pytest


def name_of(server, person):
    return "Brakka" if person is server.red else "Solène"


async def test_a_paused_fight_takes_no_move_and_no_deadline_until_it_is_resumed(duel):
    mover, _ = duel.turn()
    await duel.gm.slash("gm turn pause", reason="Holidays")
    assert "Reason:** Holidays" in duel.posted("Paused match #1")
    assert (await mover.slash("act")).buttons == []
    await duel.wait(days=10)
    await duel.gm.click(await duel.gm.slash("gm desk"), "Resume")
    assert duel.turn()[0] is mover


async def test_a_deadline_can_be_extended(duel):
    mover, _ = duel.turn()
    await duel.gm.slash("gm turn extend", hours=48)
    await duel.wait(hours=119)
    assert duel.turn()[0] is mover
    await duel.wait(hours=1)
    assert duel.turn()[0] is not mover


async def test_a_gm_can_act_for_a_player(duel):
    mover, _ = duel.turn()
    panel = await duel.gm.slash("gm turn act", reason="Asked by text")
    await (await duel.gm.click(panel, "Attack")).submit()
    assert "Asked by text" in duel.posted("the GM chose Attack")
    assert duel.turn()[0] is not mover


async def test_a_move_that_is_taken_back_returns_as_a_draft(duel):
    assert "No move has been made" in await duel.gm.slash("gm turn back")
    mover, before = duel.turn()
    await duel.move("Attack", post="A hasty bite.")
    await duel.gm.slash("gm turn back")
    again, prompt = duel.turn()
    assert again is mover
    assert prompt.message.embeds[0].fields == before.message.embeds[0].fields
    assert (await mover.click(prompt, "Recover")).inputs["post"]["value"] == "A hasty bite."
    assert "A hasty bite" not in await duel.green.read_story(1)


async def test_every_intervention_shows_when_the_match_is_verified(duel):
    await duel.move("Attack")
    await duel.gm.slash("gm turn back", reason="Misclick")
    assert "from 0 to 4" in await duel.gm.slash("gm turn gauge", fighter="Brakka", gauge="Stamina", value=99)
    await duel.gm.slash("gm turn gauge", fighter="brakka", gauge="stamina", value=1)
    assert "Stamina **1/4**" in duel.turn()[1]
    await duel.gm.slash("gm turn narrate", text="The ice *cracks*.")
    assert duel.posted("The ice *cracks*.").message.embeds[0].author.name == "The GM"
    await duel.gm.slash("gm turn default")
    await duel.gm.click(await duel.gm.slash("gm turn end", winner="Solène", reason="Drowned"), "Confirm")

    assert "Solène beats Brakka by ruling" in duel.posted("A GM stepped in 5 times")
    proof = await duel.green.slash("match verify", id="1")
    expected = ("Verified", "Misclick", "Stamina of Brakka from 4 to 1", "narration", "Played the default", "Drowned")
    assert [words for words in expected if words not in proof] == []


async def test_a_ruling_says_when_the_gm_has_a_fighter_in_it(server):
    await server.found("duel")
    await server.enter(server.gm, "Vex")
    await server.gm.slash("gm book", side_a="Vex", side_b="Brakka")
    await server.gm.click(await server.gm.slash("gm turn end"), "Confirm")
    assert "who has a fighter in this" in server.posted("Declared match #1 a draw")


async def test_a_void_changes_no_record_and_frees_the_fighters(duel):
    await duel.gm.click(await duel.gm.slash("gm turn void"), "Confirm")
    assert not any("Attack" in seen.buttons for seen in duel.public())
    assert "Record **0–0**" in await duel.red.slash("stats")
    assert "Confirm" in (await duel.red.slash("fighter retire")).buttons


async def test_a_fight_moves_to_another_thread(duel):
    (old,) = duel.channel.threads
    await duel.gm.slash("gm turn move")
    (new,) = [thread for thread in duel.channel.threads if thread.id != old.id]
    assert "Attack" in duel.public(new)[-1].buttons
    assert not any(seen.buttons for seen in duel.public(old))
    await duel.gm.slash("gm turn move", thread=old)
    assert "Attack" in duel.public(old)[-1].buttons


async def test_with_several_fights_the_thread_or_the_option_says_which(duel):
    await duel.red.slash("challenge", opponent="Burdock")
    assert "Which match do you mean" in await duel.gm.slash("gm turn pause")
    assert "Paused match #2" in await duel.gm.at(duel.channel.threads[1]).slash("gm turn pause")
    assert "Paused match #1" in await duel.gm.slash("gm turn pause", match="1")


async def test_a_reviewed_move_is_returned_then_approved_and_the_next_approves_itself(duel):
    await duel.set(review_turns="on")
    mover, _ = duel.turn()
    assert "gone to the GM" in await duel.move("Attack", post="I win at once.")
    assert not any("I win at once" in seen for seen in duel.public())
    desk = await duel.gm.slash("gm desk")
    assert "I win at once." in desk
    await (await duel.gm.click(desk, "Return")).submit(note="Let them answer.")
    assert "Let them answer." in await mover.slash("me")

    await duel.move("Attack", post="I try a bite.")
    first, second = await duel.gm.slash("gm desk"), await duel.gm.slash("gm desk")
    assert "Nothing waits" in await duel.gm.click(first, "Approve")
    assert "settled already" in await duel.gm.click(second, "Approve")
    assert sum("I try a bite." in seen for seen in duel.public()) == 1

    await duel.move("Dodge", post="Not today.")
    await duel.wait(hours=24)
    assert duel.posted("Not today.")


async def test_silence_can_go_to_the_desk(duel):
    await duel.set(on_silence="desk")
    silent, _ = duel.turn()
    await duel.wait(hours=72)
    desk = await duel.gm.slash("gm desk")
    assert f"{name_of(duel, silent)} missed the deadline" in desk
    await (await duel.gm.click(desk, "Forfeit")).submit()
    assert f"beats {name_of(duel, silent)} by forfeit" in duel.posted("Verify")


async def test_a_booked_winner_wins_and_is_marked(server):
    await server.found("arena")
    await server.gm.slash("gm book", side_a="Brakka", side_b="Marshal Ysolde Kray", winner="Brakka")
    assert "Brakka beats Marshal" in server.posted("The GM booked this winner")
    proof = await server.green.slash("match verify", id="1")
    assert "Verified" in proof
    assert "booked Brakka to win" in proof


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({"field": "Strength", "value": "-2"}, "Strength: **16**"),
        ({"field": "weaponskill", "value": "5, 5, 30, 30, 30"}, "Brilliant: **30%**"),
        ({"field": "wins", "value": "7"}, "Record **7–0**"),
        ({"suspend": 3}, "suspended until 04 January 2026"),
    ],
)
async def test_a_gm_adjusts_a_sheet(server, options, shown):
    await server.found("arena")
    await server.gm.slash("gm adjust", fighter="Brakka", reason="A correction", **options)
    assert shown in await server.red.slash("stats")
    assert "A correction" in server.posted("Adjusted Brakka")


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"field": "strength", "value": "99"}, "takes a whole number from 5 to 20"),
        ({"field": "strenght", "value": "9"}, "Did you mean strength"),
        ({"money": 10**15}, "up to 1,000,000,000"),
        ({"money": 0}, "up to 1,000,000,000"),
        ({"field": "strength", "value": "9", "suspend": -1}, "from 0 to 365"),
        ({}, "Say what to change"),
    ],
)
async def test_a_bad_adjustment_changes_nothing(server, options, advice):
    await server.found("arena")
    before = await server.red.slash("stats")
    assert advice in await server.gm.slash("gm adjust", fighter="Brakka", **options)
    assert (await server.red.slash("stats")).text == before.text


async def test_a_suspended_fighter_cannot_fight_and_a_fighter_can_change_hands(server):
    await server.found("arena")
    await server.gm.slash("gm adjust", fighter="Brakka", suspend=2, owner=server.green.actor)
    assert "You have no fighter" in await server.red.slash("challenge")
    assert "suspended" in await server.green.slash("challenge")
    await server.wait(days=2)
    assert "now waits" in await server.green.slash("challenge")


async def test_the_log_pages_filters_and_hides_upkeep(server):
    await server.found("arena")
    await server.fight()
    await server.gm.slash("gm advance", days=3)
    for _ in range(6):
        await server.gm.slash("gm adjust", fighter="Solène", money=1)
    log = await server.gm.slash("gm log")
    assert "Upkeep" not in log
    assert "Founded The Pit" in await server.gm.click(log, "Next")
    assert "Upkeep of Solène" in await server.gm.slash("gm log", kind="upkeep")
    assert "Adjusted" not in await server.gm.slash("gm log", fighter="brakka")
    assert "Created Solène" not in await server.gm.slash("gm log", user=server.red.actor)


async def test_a_post_under_review_is_handed_back_if_the_fight_moves_on_or_the_move_is_undone(duel):
    await duel.set(review_turns="on")
    mover, _ = duel.turn()
    await duel.move("Attack", post="Hours of work.")
    assert "waiting for a GM's approval" in duel.posted("to move")
    await duel.gm.click(await duel.gm.slash("gm undo"), "Confirm")
    await (await mover.click(duel.turn()[1], "Attack")).submit()
    await duel.gm.slash("gm turn gauge", fighter="Brakka", gauge="Stamina", value=2)
    assert (await mover.click(duel.turn()[1], "Attack")).inputs["post"]["value"] == "Hours of work."


async def test_a_review_waits_out_a_pause_and_its_player_misses_no_turn(duel):
    await duel.set(review_turns="on", review_hours=100)
    await duel.move("Attack", post="Hours of work.")
    await duel.gm.slash("gm turn pause")
    await duel.wait(hours=101)
    await duel.gm.slash("gm turn resume")
    await duel.wait(hours=99)
    assert not any("Hours of work." in seen or "missed" in seen for seen in duel.public())
    await duel.wait(hours=2)
    assert duel.posted("Hours of work.")


async def test_a_fighter_who_changes_hands_mid_duel_calls_their_new_player(duel):
    mover, _ = duel.turn()
    await duel.gm.slash("gm adjust", fighter=name_of(duel, mover), owner=duel.green.actor)
    assert duel.turn()[0] is duel.green
