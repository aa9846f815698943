from dataclasses import replace

import pytest

from bot.engine.errors import Refusal
from bot.league.core import timers
from bot.league.core.context import Visit
from bot.league.fighters import roster
from bot.league.fights import departures
from bot.league.gm import adjusting, undo
from bot.league.gm.adjusting import Adjustment
from bot.league.players import editing, wallet


@pytest.fixture
async def pit(hall):
    await hall.found("arena")
    await hall.enter(hall.red, "Brakka")
    await hall.enter(hall.blue, "Solène", 1)
    return hall


async def latest(hall):
    return await hall.value("SELECT max(id) FROM actions WHERE weight != 'upkeep'")


async def take_back(hall, action=None):
    shown = await undo.preview(hall.gm, action)
    return await undo.undo(hall.gm, shown.target.id, shown.digest)


async def test_a_preview_changes_nothing(pit):
    await pit.fight(pit.red, "Solène", pit.blue)
    counts = "SELECT (SELECT count(*) FROM actions), (SELECT count(*) FROM journal), (SELECT sum(fights) FROM fighters)"
    before = await pit.read(lambda s: s.db.run(counts).fetchall())
    assert (await undo.preview(pit.gm, None)).paused == [1]
    assert await pit.read(lambda s: s.db.run(counts).fetchall()) == before


async def test_neither_an_undo_nor_what_it_undid_nor_the_founding_can_be_undone(pit):
    undone = (await take_back(pit)).target.id
    for action, reason in [(await latest(pit), "is final"), (undone, "undone already"), (1, "is final")]:
        with pytest.raises(Refusal, match=reason):
            await undo.preview(pit.gm, action)


async def test_undo_reaches_back_thirty_days_and_the_journal_is_then_dropped(pit):
    creation = await latest(pit)
    await pit.wait(days=30)
    assert (await undo.preview(pit.gm, creation)).target.id == creation
    await pit.wait(minutes=1)
    with pytest.raises(Refusal, match="30 days"):
        await undo.preview(pit.gm, creation)
    await timers.heartbeat(Visit(pit.office))
    assert await pit.value("SELECT min(action_id) FROM journal") > creation


async def test_a_clash_is_refused_by_name(pit):
    await departures.retire(pit.red, (await pit.fighter("Brakka")).id)
    retirement = await latest(pit)
    await pit.enter(pit.green, "brakka")
    with pytest.raises(Refusal, match="Brakka has since been taken"):
        await undo.preview(pit.gm, retirement)


async def test_undoing_a_setting_leaves_what_happened_under_it(pit):
    await pit.set(winner_purse=5000)
    setting = await latest(pit)
    await pit.fight(pit.red, "Solène", pit.blue)
    assert (await take_back(pit, setting)).dependants == []
    assert await pit.value("SELECT max(balance) FROM fighters") > 5000
    assert await pit.read(lambda s: s.league.rules.winner_purse) == 60


async def test_fights_against_the_house_do_not_depend_on_each_other(pit):
    await pit.fight(pit.red, "Turnip Tam")
    first = await latest(pit)
    await pit.fight(pit.blue, "Turnip Tam")
    assert (await take_back(pit, first)).dependants == []


async def test_undoing_an_acceptance_draws_a_seed_that_nobody_has_seen(pit):
    fought = await pit.fight(pit.red, "Solène", pit.blue)
    await take_back(pit, await latest(pit) - 1)
    again = await pit.match(fought.id)
    assert again.status == "proposed"
    assert again.seed != fought.seed


async def test_the_ledger_is_reversed_by_new_lines(pit):
    await adjusting.adjust(pit.gm, Adjustment("Brakka", money=77))
    await take_back(pit)
    lines = (await wallet.statement(pit.red, None)).lines
    assert [(line.amount, line.cause) for line in lines[:2]] == [(-77, "undo"), (77, "grant")]


async def test_one_interaction_is_applied_once(pit):
    gm = replace(pit.gm, key="1234")
    await adjusting.adjust(gm, Adjustment("Brakka", money=77))
    with pytest.raises(Refusal, match="done already"):
        await adjusting.adjust(gm, Adjustment("Brakka", money=77))


async def test_creating_spending_and_retiring_passes_nothing_on_and_has_a_daily_limit(pit):
    balances = set()
    for _ in range(20):
        fighter = await pit.enter(pit.green, "Vex")
        balances.add(fighter.balance)
        await departures.retire(pit.green, fighter.id)
    assert len(balances) == 1
    with pytest.raises(Refusal, match="20 fighters a day"):
        await pit.enter(pit.green, "Vex")


async def test_only_a_few_old_portraits_are_kept_and_undo_brings_the_last_one_back(pit):
    for number in range(8):
        await editing.set_portrait(pit.red, None, bytes([number]))
    assert await pit.value("SELECT count(*) FROM portraits") == 4
    await take_back(pit)
    assert (await roster.sheet(pit.red, None)).who.portrait == bytes([6])
