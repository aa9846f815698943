import re
from pathlib import Path

import pytest

RULES = (Path(__file__).parents[2] / "docs/rules/wrestling.md").read_text(encoding="utf-8")
CARD = re.findall(r"```toml\n(.*?)```", RULES, re.DOTALL)[0]


@pytest.fixture
async def ring(server):
    await server.found("wrestling")
    return server


@pytest.mark.parametrize("kind", ["singles", "cage", "no-dq"])
async def test_a_match_is_broadcast_and_pays_wages(ring, kind):
    await ring.fight(type=kind, minutes=60)
    assert ring.posted("Dice").text.count("+$1,000 wage") == 2
    story = "\n".join(seen.text for seen in ring.public(ring.channel.threads[0]))
    assert "Brakka against Solène" in story.splitlines()[0]
    assert story.count("\n\n") >= 10


async def test_a_promoter_books_three_a_side_and_works_the_stamina(ring):
    await ring.enter(ring.green, "Vex")
    sides = {"side_a": "Brakka, Solène & Vex", "side_b": "Lenny Tuesday, Polilla Roja, Mother Granite"}
    assert "from 5 to" in await ring.gm.slash("gm book", **sides, stamina_b=4)
    await ring.gm.slash("gm book", **sides, stamina_a=30, stamina_b=5, secret=True)
    assert "Stamina 30 to 5" in ring.posted("Dice")
    assert "The GM set the Stamina: 30 against 5" in await ring.red.slash("match verify", id="1")


async def test_a_long_match_is_told_in_full(ring):
    await ring.gm.slash("gm book", side_a="Brakka", side_b="Solène", stamina_a=100, stamina_b=100)
    told = ring.public(ring.channel.threads[0])
    assert told[-1].text[-30:].strip("*") in await ring.green.read_story(1)
    assert "Verify" in ring.public()[-1].buttons


async def test_a_card_file_replaces_the_card_and_its_errors_name_the_line(ring):
    faulty = CARD.replace('pin = "5(2)"', 'pin = "five"')
    assert "ine 2" in await ring.gm.slash("gm card", fighter="Brakka", file=("card.toml", faulty.encode()))
    assert "32 KB" in await ring.gm.slash("gm card", fighter="Brakka", file=("card.toml", bytes(40_000)))
    await ring.gm.slash("gm card", fighter="Brakka", file=("card.toml", CARD.replace("\n", "\r\n").encode("utf-8-sig")))
    assert "IRON CLAW (+2)" in await ring.red.slash("stats")


async def test_a_promo_is_graded_at_the_desk_or_gets_the_default(ring):
    for person in (ring.red, ring.blue):
        await (await person.slash("roleplay", kind="promo")).submit(post="Listen up.")
    await (await ring.gm.click(await ring.gm.slash("gm desk"), "Grade")).submit(grade=["A"])
    await ring.wait(hours=72)
    assert "**+$500** promo" in await ring.red.slash("wallet")
    assert "**+$250** promo" in await ring.blue.slash("wallet")
    assert "IV" in await ring.red.slash("roleplay", kind="commercial")


async def test_merchandise_pays_four_weeks_after_its_grade(ring):
    await (await ring.red.slash("roleplay", kind="merchandise")).submit(post="Foam anchors.")
    await (await ring.gm.click(await ring.gm.slash("gm desk"), "Grade")).submit(grade=["B"])
    await ring.gm.slash("gm advance", days=27)
    assert "merchandise" not in await ring.red.slash("wallet")
    await ring.gm.slash("gm advance")
    assert "**+$800** merchandise" in await ring.red.slash("wallet")


async def test_the_weeks_close_gives_each_wrestler_a_statement(ring):
    await ring.fight()
    await ring.wait(days=7)
    for person in (ring.red, ring.blue):
        home = await person.dm.slash("me")
        assert "of 1 match" in home
        assert "−$500 upkeep" in home


async def hire_solene(ring):
    form = await ring.red.buy("shop", "Ask another player", shelf="Managers")
    await form.submit(**{"(manager)": "solene"})
    await ring.blue.click(ring.posted("Accept"), "Accept")


async def test_another_players_manager_takes_a_cut_and_pays_the_licence(ring):
    await hire_solene(ring)
    await ring.red.slash("challenge", opponent="Lenny Tuesday")
    await ring.wait(days=7)
    wallet = await ring.blue.slash("wallet")
    assert "Brakka" in wallet
    assert "**−$500** licence" in wallet


async def test_a_manager_who_cannot_pay_the_licence_loses_the_client(ring):
    await hire_solene(ring)
    await ring.gm.slash("gm adjust", fighter="Solène", money=-9000, reason="Struck a referee")
    await ring.wait(days=7)
    assert "Solène no longer manages Brakka" in await ring.red.slash("me")
    assert "fine · Struck a referee" in await ring.blue.slash("wallet")


async def test_experience_is_bought_and_a_spot_move_needs_the_gms_approval(ring):
    await ring.gm.slash("gm adjust", fighter="Brakka", money=10_000)
    for offer in ("5 experience", "2 experience"):
        await ring.red.buy("shop", offer, shelf="Experience")
    form = await ring.red.buy("fighter train", "Learn a Spot move outright", shelf="Moves")
    slot = form.inputs["slot"]["options"][0]["value"]
    assert "Asked the GM" in await form.submit(name="harbour slam", slot=[slot])
    assert "harbour slam" not in await ring.red.slash("stats")
    await ring.gm.click(await ring.gm.slash("gm desk"), "Approve")
    assert re.search(r"harbour slam - \d \(add 1\)", (await ring.red.slash("stats")).text)


async def test_a_league_can_run_without_money(server):
    await server.found("wrestling", money="off")
    await server.fight()
    assert "$" not in server.posted("Dice")
    assert "experience" in server.posted("Dice")
    assert "without money" in await server.red.slash("wallet")


async def test_a_promoter_books_a_field_and_its_finish_and_fans_ask_the_odds(ring, monkeypatch):
    monkeypatch.setattr("bot.league.fights.odds.MOST_BOUTS", 30)
    field = {"side_a": "Brakka", "side_b": "Solène", "others": "Lenny Tuesday"}
    await ring.gm.slash("gm book", **field, winner="Solène", finish="submission", run_in="Mother Granite")
    assert "Solène beats 2 others by submission" in ring.posted("The GM booked this winner, finish and run-in")
    assert "The GM booked Mother Granite to run in" in await ring.red.slash("match verify", id="1")
    odds = await ring.red.slash("odds", fighter="Brakka", opponent="Solène", others="Lenny Tuesday")
    assert all(words in odds for words in ("Brakka vs Solène vs Lenny Tuesday", "Triple threat"))
