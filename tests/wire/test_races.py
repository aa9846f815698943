"""What people do at the same moment, or long after a button was posted."""

import asyncio
import re

from tests.wire import payloads


async def test_of_two_purchases_at_once_with_money_for_either_one_succeeds(pit):
    await pit.open()
    await pit.run(pit.gm, "gm adjust", fighter="Brakka", money=120 - balance(pit))
    counters = []
    for ware in ("buy Short sword", "buy Quarterstaff"):
        (shop,) = (await pit.run(pit.red, "shop")).messages
        counters += (await pit.click(pit.red, shop, payloads.controls(shop)[0], ware)).messages
    assert all(payloads.button(counter, "Buy") for counter in counters)

    answers = await asyncio.gather(*(pit.click(pit.red, counter, "Buy") for counter in counters))
    assert sorted("✅" in answer.text for answer in answers) == [False, True]
    assert any(re.search("That costs (120|100) gold and Brakka has (20|0) gold", answer.text) for answer in answers)
    assert balance(pit) in (20, 30)
    assert (await pit.bot.cli("check"))[0] == 0


def balance(pit):
    return pit.bot.value("SELECT balance FROM fighters WHERE name = 'Brakka'")


async def test_accepting_five_times_at_once_makes_one_fight_and_one_purse(pit):
    await pit.open()
    card = await pit.challenge()
    answers = await asyncio.gather(*(pit.click(pit.blue, card, "Accept") for _ in range(5)))
    assert sum("The bell has rung" in answer.text for answer in answers) == 1
    assert sum("already been accepted" in answer.text and answer.private for answer in answers) == 4
    await pit.settled()
    assert len(pit.having("Verify")) == 1
    assert pit.bot.value("SELECT sum(fights) FROM fighters") == 2
    assert pit.bot.value("SELECT count(DISTINCT action_id) FROM ledger WHERE cause = 'purse'") == 1


async def test_two_approvals_of_one_turn_play_it_once(pit):
    await pit.open("duel", review_turns="on")
    await pit.fight()
    await pit.move("A leap from the rocks.")
    question = await pit.posted("Approve")
    answers = await asyncio.gather(*(pit.click(pit.gm, question, "Approve") for _ in range(2)))
    assert sorted("already" in answer.text for answer in answers) == [False, True]
    await pit.settled()
    assert len(pit.having("A leap from the rocks.")) == 1
    assert pit.bot.value("SELECT count(*) FROM steps WHERE prose != ''") == 1


async def test_buttons_and_open_forms_work_after_a_restart_two_days_later(pit):
    await pit.open("duel")
    card = await pit.challenge()
    withdraw = payloads.button(card, "Withdraw")
    await pit.bot.restart(days=2)
    assert "The fight is on" in (await pit.click(pit.blue, card, "Accept")).text
    assert "already been accepted" in (await pit.click(pit.red, card, withdraw)).text

    call, player = await pit.turn()
    move = payloads.move(call)
    form = await pit.click(player, call, move)
    await pit.bot.restart()
    assert "chose" in (await pit.submit(form, "Written across a restart.")).text
    await pit.posted("Written across a restart.")
    assert "from an earlier turn" in (await pit.click(player, call, move)).text
