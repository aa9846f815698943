"""Fighters who leave, join or change hands while a match, a title or a show still has them in it."""

import pytest


async def confirm(person, command, **options):
    return await person.click(await person.slash(command, **options), "Confirm")


@pytest.fixture
async def four(server):
    """Brakka and Solène against Vex and Tor, for the tag title that those two hold."""
    await server.found("duel")
    server.tor = server.member("tor")
    await server.enter(server.green, "Vex")
    await server.enter(server.tor, "Tor")
    await server.gm.slash("gm title create", name="The Pack", kind="tag")
    await server.gm.slash("gm title award", title="The Pack", fighter="Vex, Tor")
    await server.gm.slash("gm book", side_a="Brakka, Solène", side_b="Vex, Tor", title="The Pack")
    await server.wait()
    return server


async def test_a_title_does_not_go_to_a_team_of_which_one_has_left(four):
    asked = await four.red.slash("privacy delete")
    assert "Match #1 goes on without Brakka" in asked
    await four.red.click(asked, "Confirm")
    assert "The Pack is vacated" in await four.green.slash("privacy delete")
    await confirm(four.gm, "gm turn end", winner="Solène")
    assert four.posted("The Pack is vacant, since Brakka left the league")
    assert "Vacant" in await four.blue.slash("titles")


async def test_a_forfeit_leaves_the_call_that_another_may_be_answering_and_waits_for_the_result(four):
    call = four.posted("Flee")
    quitter = four.blue if str(four.red.id) in call else four.red
    await confirm(quitter, "match forfeit")
    assert four.posted("This call has been replaced").message.id == call.message.id
    assert "is out of match #1, but its result is still to come" in await quitter.slash("fighter retire")


async def test_a_team_with_one_of_the_champions_in_it_is_not_the_first_contender(four):
    await confirm(four.gm, "gm turn end", winner="Vex")
    await four.red.slash("fighter team", partner="Vex", name="Turncoats")
    await four.green.click(four.posted("Accept"), "Accept")
    assert "Turncoats" not in await four.red.slash("titles")


async def test_a_post_stays_its_writers_when_the_fighter_changes_hands(server):
    await server.found("duel")
    await server.fight()
    first = server.turn()[0]
    await server.move("Attack", "Taken back.")
    await server.set(review_turns="on")
    second = server.turn()[0]
    await server.move("Dodge", "Under review.")
    for name in ("Brakka", "Solène"):
        await server.gm.slash("gm adjust", fighter=name, owner=server.green.actor)
    assert server.turn()[0] is server.green
    await server.gm.slash("gm turn back")
    for writer, post in ((first, "Taken back."), (second, "Under review.")):
        assert post in await writer.click(await writer.slash("me"), "Kept posts")
    assert "Kept posts" not in " ".join((await server.green.slash("me")).buttons)


async def test_a_second_step_back_is_not_said_to_undo_the_first(server):
    await server.found("duel")
    await server.fight()
    await server.move("Attack")
    await server.move("Dodge")
    await server.gm.slash("gm turn back")
    await server.gm.slash("gm turn back")
    proof = await server.green.slash("match verify", id="1")
    assert (proof.text.count("Took back the last move"), "later taken back" in proof) == (2, False)


async def test_a_show_claims_nothing_of_a_wrestler_who_has_changed_hands_and_retired(server):
    await server.found("wrestling")
    await server.enter(server.green, "Vex")
    await (await server.green.slash("roleplay", call_out="Brakka")).submit(post="You are mine.")
    await server.gm.slash("gm show create", name="Havoc")
    await server.gm.slash("gm show add", roleplay="Vex")
    await server.gm.slash("gm book", side_a="Brakka", side_b="Solène", show="Havoc", winner="Brakka", run_in="Vex")
    await server.gm.slash("gm adjust", fighter="Vex", owner=server.blue.actor)
    await confirm(server.blue, "fighter retire", fighter="Vex")
    await server.gm.slash("gm show air")
    await server.wait()
    aired = server.posted("You are mine.")
    assert (aired.buttons, "Played by" in aired) == ([], False)
    assert "The GM booked this winner." in server.posted("Verify")


async def test_a_retired_name_from_a_roster_is_not_offered_to_the_gm_to_book(server):
    await server.found("wrestling")
    await confirm(server.gm, "league import", file=("roster.csv", b"Name,Status\nOld Tom,retired\n"))
    assert "Old Tom is retired" in await server.red.slash("challenge", opponent="Old Tom")
