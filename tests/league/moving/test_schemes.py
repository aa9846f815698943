"""A plan for the next fight is its player's secret until that fight is told."""

import pytest

from bot.engine.errors import Refusal
from bot.league.fighters import roster
from bot.league.fights import odds, verifying
from bot.league.fights.verifying import Finding
from bot.league.fights.written import Written
from bot.league.gm import adjusting, log, undo
from bot.league.gm.adjusting import Adjustment
from bot.league.moving import export, restore, vetting
from bot.league.players import home, schemes, wallet
from bot.league.shows import written_results
from tests.fixtures.write import FOLDER
from tests.league.moving.movers import abroad, emigrate, lines_of

PLAN = {"draught": "hares_foot", "trick": "low_blow", "quarter": "refuse", "span": "habit"}


@pytest.fixture
async def pit(hall):
    await hall.found("arena", pacing=0, random_events="off", odds_cooldown=0)
    await hall.enter(hall.red, "Ash")
    await hall.enter(hall.blue, "Birch", 1)
    await adjusting.adjust(hall.gm, Adjustment("Ash", money=100))
    return hall


async def seal(hall, who=None):
    ash = await hall.fighter("Ash")
    return await schemes.seal(who or hall.red, ash.id, ash.fights, PLAN)


async def exported(hall):
    return lines_of((await export.export(hall.gm)).complete)[1:]


async def on_view(hall):
    return (
        (await odds.forecast(hall.blue, "Ash", "Birch")).bout,
        (await roster.sheet(hall.blue, "Ash")).sections,
        (await wallet.statement(hall.red, "Ash")).lines,
        (await log.page(hall.gm, log.Filter())).entries,
        await adjusting.fields(hall.gm, "Ash"),
        await hall.notices(),
        await exported(hall),
    )


async def test_sealing_changes_nothing_that_anyone_else_can_see(pit, monkeypatch):
    monkeypatch.setattr(odds, "MOST_BOUTS", 1)
    before = await on_view(pit)
    await seal(pit)
    assert (await pit.sheet("Ash")).draught == "hares_foot"
    assert await on_view(pit) == before


async def test_only_its_player_can_seal_it(pit):
    for other in (pit.blue, pit.gm):
        with pytest.raises(Refusal, match="not your fighter"):
            await seal(pit, other)


async def test_a_written_result_neither_uses_it_nor_carries_it_into_an_export(pit):
    await seal(pit)
    await written_results.record(pit.gm, Written("Ash", "Birch"))
    assert (await pit.sheet("Ash")).no_quarter
    assert "hares_foot" not in str(await exported(pit))


async def test_a_fought_plan_verifies_after_a_restore_and_a_habit_stays_behind(pit):
    await seal(pit)
    await pit.fight(pit.red, "Birch", pit.blue)
    assert '"habit":true' not in str(await exported(pit)).replace(" ", "")
    assert (await emigrate(pit)).rules.fouls
    assert (
        await verifying.verify(abroad(pit.gm), await pit.value("SELECT max(id) FROM matches"))
    ).finding is Finding.SAME
    assert not (await home.home(abroad(pit.red))).memberships[0].charges[0].scheme


async def test_undoing_the_result_gives_back_the_plan_the_gold_and_the_days(pit):
    await adjusting.adjust(pit.gm, Adjustment("Ash", "suspicion", "10"))
    await seal(pit)
    before = await pit.fighter("Ash")
    await pit.fight(pit.red, "Birch", pit.blue)
    assert (await pit.fighter("Ash")).suspended_until
    preview = await undo.preview(pit.gm, None)
    await undo.undo(pit.gm, preview.target.id, preview.digest)
    after = await pit.fighter("Ash")
    assert (after.sheet, after.balance, after.suspended_until) == (before.sheet, before.balance, None)


async def test_an_undo_that_takes_a_plan_with_it_tells_only_its_player(pit):
    before = await undo.preview(pit.gm, None)
    await seal(pit)
    preview = await undo.preview(pit.gm, None)
    assert preview == before
    await undo.undo(pit.gm, preview.target.id, preview.digest)
    assert (await pit.sheet("Ash")).draught is None
    assert "What Ash had sealed" in (await home.home(pit.red)).notes[0].text


async def test_a_league_from_before_the_setting_has_it_off(hall):
    league = await restore.restore(hall.gm, vetting.opened((FOLDER / "export-1-arena.xz").read_bytes()))
    assert (league.rules.fouls, league.schemes) == (False, None)
