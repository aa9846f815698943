import json

import pytest

from bot.store import packing


@pytest.fixture
async def arena(server):
    await server.found("arena")
    return server


def results(server):
    return [seen for seen in server.public(server.channel) if "Verify" in seen.buttons]


async def test_a_challenge_pings_its_opponent_and_shows_both_conditions(arena):
    reply = await arena.red.slash("challenge", opponent="solene")
    card = arena.posted("Accept")
    assert reply.private
    assert card.buttons == ["Accept", "Decline", "Withdraw", "Dirty tricks", "Pick Brakka", "Pick Solène"]
    assert [user.id for user in card.message.mentions] == [arena.blue.id]
    assert card.text.count("Wounds") == 2


async def test_only_the_right_hands_work_its_buttons(arena):
    await arena.enter(arena.green, "Vex")
    await arena.red.slash("challenge", opponent="Solène")
    card = arena.posted("Accept")
    for person, button, answer in [
        (arena.red, "Accept", "it waits for Solène"),
        (arena.green, "Accept", "it waits for Solène"),
        (arena.green, "Decline", "nothing for you to decline"),
        (arena.blue, "Withdraw", "Only Brakka"),
    ]:
        refusal = await person.click(card, button)
        assert refusal.private
        assert answer in refusal
    assert not results(arena)


@pytest.mark.parametrize(
    ("who", "button", "remark"), [("blue", "Decline", "Solène declined"), ("red", "Withdraw", "withdrawn")]
)
async def test_a_challenge_that_is_off_says_why_and_loses_its_buttons(arena, who, button, remark):
    await arena.red.slash("challenge", opponent="Solène")
    await getattr(arena, who).click(arena.posted("Accept"), button)
    assert arena.posted(remark).buttons == []


async def test_a_challenge_expires(arena):
    await arena.red.slash("challenge", opponent="Solène")
    await arena.wait(hours=71)
    assert "Answer the challenge" in await arena.blue.dm.slash("me")
    await arena.wait(hours=1)
    assert arena.posted("Nobody answered in time").buttons == []


async def test_a_challenge_survives_days_of_downtime(arena):
    await arena.red.slash("challenge", opponent="Solène")
    await arena.restart(days=5)
    await arena.wait(days=2)
    await arena.blue.click(arena.posted("Accept"), "Accept")
    assert len(results(arena)) == 1


async def test_anyone_with_a_fighter_may_take_an_open_challenge(arena):
    await arena.enter(arena.blue, "Vex")
    await arena.red.slash("challenge")
    card = arena.posted("Open to anyone")
    assert (await arena.green.click(card, "Accept")).title == "Your gladiator"
    form = await arena.blue.click(card, "Accept")
    await form.submit(fighter=[form.inputs["fighter"]["options"][1]["value"]])
    assert "Vex" in results(arena)[0]


@pytest.mark.parametrize("kind", ["normal", "First Blood", "blood", "no-surrender", "timed"])
async def test_each_singles_type_can_be_fought(arena, kind):
    await arena.fight(type=kind)
    assert kind.replace("-", " ").lower() in results(arena)[0].text.lower()


@pytest.mark.parametrize("kind", ["tag", "xtreme-tag"])
async def test_a_team_fight_waits_for_every_owner(arena, kind):
    await arena.enter(arena.green, "Vex")
    await arena.red.slash("challenge", opponent="Solène", type=kind, partner="Vex", opponent_partner="Turnip Tam")
    assert "waits for Vex" in await arena.blue.click(arena.posted("Accept"), "Accept")
    assert not results(arena)
    await arena.green.click(arena.posted("Accept"), "Accept")
    assert "Brakka and Vex" in results(arena)[0]


async def test_a_lobby_fills_from_players_and_the_house(arena):
    await arena.red.slash("challenge", type="tag")
    assert "Wait for more to join" in await arena.red.click(arena.posted("Join"), "Start")
    await (await arena.blue.click(arena.posted("Join"), "Join")).submit(side=["0"])
    assert "already in this one" in await arena.blue.click(arena.posted("Join"), "Join")
    for _ in range(2):
        await arena.red.click(arena.posted("Join"), "Add a house fighter")
    assert "Brakka and Solène" in results(arena)[0]


async def test_a_melee_starts_on_its_makers_word_with_those_who_stayed(server):
    await server.found("duel")
    await server.enter(server.green, "Vex")
    await server.red.slash("challenge", type="melee")
    for person in (server.blue, server.green):
        await person.click(server.posted("Join"), "Join")
    await server.blue.click(server.posted("Join"), "Leave")
    await server.red.click(server.posted("Join"), "Add a house fighter")
    await server.red.click(server.posted("Join"), "Start")
    assert "Brakka vs Vex vs Burdock" in server.posted("The fight is on")


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"opponent": "Brakka"}, "cannot fight alone"),
        ({"opponent": "Solen"}, "Did you mean Solène"),
        ({"opponent": "Solène", "type": "cage"}, "Choose from"),
        ({"opponent": "Solène", "type": "timed", "minutes": 31}, "from 1 to 30 minutes"),
        ({"opponent": "Solène", "type": "blood", "minutes": 3}, "no time limit"),
        ({"opponent": "Solène", "type": "normal", "partner": "Turnip Tam"}, "2 sides of 1 fighter"),
        ({"opponent": "Solène", "partner": "Solène"}, "only be in the match once"),
        ({"opponent": "Solène", "partner": "Cave Bear", "opponent_partner": "Turnip Tam"}, "beside nobody but other"),
        ({"opponent": "Solène", "title": "The Belt"}, "/gm title create"),
    ],
)
async def test_a_bad_challenge_is_refused_and_makes_no_match(arena, options, advice):
    refusal = await arena.red.slash("challenge", **options)
    assert refusal.private
    assert advice in refusal
    assert "no matches yet" in await arena.red.slash("match list")


async def test_the_same_challenge_cannot_be_open_twice(arena):
    await arena.red.slash("challenge", opponent="Solène")
    assert "already proposed" in await arena.blue.slash("challenge", opponent="Brakka")


async def test_house_fighters_never_change_and_can_be_turned_off(arena):
    before = await arena.red.slash("stats", fighter="Turnip Tam")
    await arena.red.slash("challenge", opponent="Turnip Tam")
    assert len(results(arena)) == 1
    assert (await arena.red.slash("stats", fighter="Turnip Tam")).text == before.text
    await arena.set(house_fighters="off")
    assert "turned off" in await arena.blue.slash("challenge", opponent="Turnip Tam")


async def test_a_beast_can_be_fought_once_a_week_and_leaves_the_record_alone(arena):
    await arena.red.slash("challenge", opponent="Pit Jackal")
    assert "experience" in results(arena)[0]
    assert "Record **0–0**" in await arena.red.slash("stats")
    assert "week" in await arena.red.slash("challenge", opponent="Harpy Eagle")


async def test_two_fighters_of_one_player_gain_nothing(arena):
    await arena.enter(arena.red, "Vex")
    await arena.red.slash("challenge", opponent="Vex", fighter="Brakka")
    (result,) = results(arena)
    assert "Exhibition" in result
    assert not any(reward in result for reward in ("purse", "experience", "Fan-Factor"))
    assert "Record **0–0**" in await arena.red.slash("stats", fighter="Brakka")


async def test_challenges_can_be_reviewed_or_turned_off(arena):
    await arena.set(challenges="review")
    assert "waits for a GM" in await arena.fight()
    assert "Only a GM" in await arena.red.click(arena.posted("Approve"), "Approve")
    await arena.gm.click(arena.posted("Approve"), "Approve")
    assert len(results(arena)) == 1
    await arena.set(challenges="off")
    assert "its GM books the matches" in await arena.red.slash("challenge")


async def test_a_past_match_reads_as_it_did(arena):
    await arena.fight()

    async def reading():
        shown = await arena.green.slash("match view", id="1")
        return shown.text, (await arena.green.click(shown, "Story")).text

    before = await reading()
    await (await arena.red.click(await arena.red.slash("fighter edit"), "Profile")).submit(
        name="Other", pronouns=["she"]
    )
    await arena.gm.slash("gm adjust", fighter="Other", field="strength", value="5")
    await arena.set(death="on", faction_newbies="Cubs")
    assert await reading() == before
    assert "Verified" in await arena.green.slash("match verify", id="Other")


async def test_a_result_that_was_tampered_with_fails_to_verify(arena):
    await arena.fight()
    await arena.office.database.write(lambda db: db.run("UPDATE matches SET winner = 1 - winner"))
    assert "did **not** give" in await arena.green.slash("match verify", id="1")
    await arena.office.database.write(lambda db: db.run("UPDATE matches SET rules = 0"))
    assert "older rules" in await arena.green.slash("match verify", id="1")


async def test_fight_now_pressed_twice_gives_one_fight(server):
    await server.found("duel", cast=False)
    made = await server.enter(server.red, "Brakka")
    await server.red.click(made, "Fight now")
    assert "first match already" in await server.red.click(made, "Fight now")
    assert "already live" in await server.red.slash("challenge", opponent="Burdock")


async def test_a_joiner_can_neither_take_two_sides_nor_take_the_lobby_down(server):
    await server.found("duel")
    await server.enter(server.blue, "Vex")
    await server.red.slash("challenge", type="melee")
    await (await server.blue.click(server.posted("Join"), "Join")).submit()
    assert "another side already" in await server.blue.click(server.posted("Join"), "Join")
    await server.blue.click(await server.blue.slash("fighter retire", fighter="Solène"), "Confirm")
    assert "Brakka vs anyone" in server.posted("Join")


async def test_a_throwaway_partner_does_not_make_a_rematch_new(arena):
    rematches = []
    for name in ("One", "Two", "Three"):
        await arena.enter(arena.red, name)
        options = {"partner": "Brakka", "opponent": "Turnip Tam", "opponent_partner": "Odile Ashgrove"}
        await arena.red.slash("challenge", fighter=name, **options)
        await arena.red.click(await arena.red.slash("fighter retire", fighter=name), "Confirm")
        await arena.gm.slash("gm adjust", fighter="Brakka", field="wounds_lost", value="0")
        bout = await arena.office.database.read(lambda db: db.value("SELECT bout FROM matches ORDER BY id DESC"))
        rematches.append(json.loads(packing.unpacked(bout))["history"]["recent"])
    assert rematches == [0, 1, 2]


async def test_a_lobby_with_enough_in_it_says_that_it_can_start(server):
    await server.found("duel")
    await server.enter(server.green, "Wren", 2)
    await server.red.slash("challenge", opponent="Solène", others="Wren")
    assert "waits for Wren" in await server.blue.click(server.posted("Accept"), "Accept")
    assert "or for Start" in await server.green.click(server.posted("Accept"), "Accept")
