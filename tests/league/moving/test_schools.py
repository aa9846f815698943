"""A campaign, across an import, a restore and a deletion."""

import io
import json
import lzma
import re
import zipfile

import pytest
from openpyxl import load_workbook

from bot.engine.errors import Refusal
from bot.league import privacy
from bot.league.campaign import founding, market, planning, steering
from bot.league.fights import verifying
from bot.league.fights.verifying import Finding
from bot.league.gm import desk
from bot.league.gm.adjusting import Player
from bot.league.moving import claims, export, intake, restore, roster_file, vetting
from bot.league.players import editing
from tests.league.moving.movers import abroad, everything, file_of, lines_of, move, rows_of

ORDERS = {"disposition": "berzerker", "target": "archers", "wish": "grapple", "fallback": "rage"}


@pytest.fixture
async def campaign(hall):
    await hall.found("schools", house_schools=1)
    for who, school, name in ((hall.red, "Red Sand", "Brakka"), (hall.blue, "Blue Gate", "Solène")):
        await founding.found(who, school, who.user_name)
        await hall.enter(who, name)
    await steering.start(hall.gm)
    await editing.edit(hall.red, (await hall.fighter("Brakka")).id, "Standing orders", ORDERS)
    await market.bid(hall.red, "strength", 137)
    for who in (hall.red, hall.blue):
        await send_to_the_arena(who)
    return hall


async def send_to_the_arena(who):
    plan = await planning.plan(who)
    page = await planning.order_form(who, plan.week.id, plan.at, "Arena")
    await planning.give(who, plan.week.id, plan.at, "Arena", {each.key: each.picks[0].value for each in page.fields})


async def week_of(hall, league_id):
    return await hall.value("SELECT max(number) FROM weeks WHERE league_id = ?", league_id)


def own_rows(content):
    """Return the file's text without the house's fighters, whose standing orders are no secret."""
    return json.dumps([row for table, row in lines_of(content)[1:] if table != "fighters" or row["owner_id"]])


async def test_an_open_week_is_exported_without_orders_bids_or_seeds_and_plays_on(campaign):
    hall, made = campaign, await export.export(campaign.gm)
    assert not re.findall(r"\b137\b|berzerker|archers|grapple|[Ss]ealed|test-\d", own_rows(made.complete))
    assert rows_of(made.complete, "orders") == rows_of(made.complete, "bids") == []
    assert "bid" not in [row[3] for row in load_workbook(io.BytesIO(made.workbook))["Ledger"].values]

    league = await restore.restore(abroad(hall.gm), vetting.opened(made.complete))
    assert (await planning.plan(abroad(hall.red))).school.balance == league.rules.starting_money
    await hall.wait(days=8)
    assert await week_of(hall, league.id) == 2


async def test_a_live_fight_gives_no_orders_away_and_starts_again(campaign):
    hall = campaign
    await steering.resolve_now(hall.gm)
    await hall.wait()
    match_id = await hall.value("SELECT id FROM matches WHERE status = 'live'")
    await move([hall.red], match_id, moves=["orders"], **ORDERS | {"wish": "throw"})
    made = await export.export(hall.gm)
    assert not re.findall(r"berzerker|archers|grapple|throw|test-\d", own_rows(made.complete))

    league = await restore.restore(abroad(hall.gm), vetting.opened(made.complete))
    for _ in range(4):
        await hall.wait(days=1)
    assert await week_of(hall, league.id) == 2


async def test_a_played_week_keeps_its_results_and_the_map_but_not_its_private_reports(campaign):
    hall = campaign
    for _ in range(2):
        await steering.resolve_now(hall.gm)
        await hall.wait()
    assert await week_of(hall, hall.league.id) == 2
    before, made = await hall.sheet("Brakka"), await export.export(hall.gm)
    assert rows_of(made.complete, "reports") == []
    assert b"routine" not in b"".join(
        x for x in lzma.decompress(made.complete).splitlines() if x.startswith(b'["matches')
    )

    league = await restore.restore(abroad(hall.gm), vetting.opened(made.complete))
    match_id = await hall.value("SELECT id FROM matches WHERE league_id = ?", league.id)
    assert (await verifying.verify(abroad(hall.red), match_id)).finding is Finding.SAME
    assert await hall.value("SELECT count(DISTINCT land) FROM weeks") == 1
    sheet = await hall.value("SELECT sheet FROM fighters WHERE league_id = ? AND name = 'Brakka'", league.id)
    reset = dict(zip(ORDERS, ("standard", "nearest", "judgement", "fight-on"), strict=True))
    assert hall.game.sheet.model_validate_json(sheet) == before.model_copy(update=reset)


async def test_a_damaged_campaign_is_refused(campaign):
    content = (await export.export(campaign.gm)).complete
    for table, change in [
        ("weeks", {"land": "{}"}),
        ("weeks", {"phase": "closed"}),
        ("estates", {"holdings": '{"stores": {"Atlantis": {}}}'}),
    ]:
        lines = lines_of(content)
        next(line for line in lines[1:] if line[0] == table)[1].update(change)
        with pytest.raises(Refusal, match="damaged: the campaign"):
            vetting.opened(file_of(lines))


@pytest.mark.parametrize("closed", [False, True], ids=["open week", "in a fight"])
async def test_the_campaign_goes_on_without_a_player_who_was_erased(campaign, closed):
    hall, leaver = campaign, campaign.player(731_000_000_000_000_137, "Quillon")
    await steering.transfer(hall.gm, "Red Sand", Player(leaver.user_id, leaver.user_name))
    await market.bid(leaver, "strength", 50)
    await send_to_the_arena(leaver)
    if closed:
        await steering.resolve_now(hall.gm)
        await hall.wait()
    assert "Red Sand closes." in (await privacy.losses(leaver))[0].lines

    await privacy.delete(leaver)
    assert not re.findall(f"Quillon|{leaver.user_id}", await everything(hall))
    for _ in range(10):
        await hall.wait(days=1)
    assert await week_of(hall, hall.league.id) >= 2
    await restore.restore(abroad(hall.gm), vetting.opened((await export.export(hall.gm)).complete))


async def test_imported_gladiators_join_their_owners_school_or_wait_for_a_claim(campaign):
    hall = campaign
    roster = roster_file.read("schools", hall.league.rules, b"Name,Owner\nAda,red\nBo,green")
    done = await intake.take_in(hall.gm, hall.league.id, roster, {"red": Player(2, "red"), "green": Player(4, "green")})
    assert done.notes == ["Row 3: green has no school yet, so must found one and then claim."]
    assert await claims.claimable(hall.green, "") == [("Bo", "Bo")]
    with pytest.raises(Refusal, match="/school found"):
        await claims.claim(hall.green, "Bo")

    await claims.claim(hall.blue, "Bo")
    await desk.decide(hall.gm, hall.league.id, (await desk.overview(hall.gm))[1][0].key, "approve", {})
    schools = [(await hall.fighter(name)).school_id for name in ("Brakka", "Ada", "Solène", "Bo")]
    assert schools == [1, 1, 2, 2]
    for _ in range(10):
        await hall.wait(days=1)
    assert await week_of(hall, hall.league.id) == 2


async def test_the_writer_of_a_story_cannot_read_the_next_owners_orders(campaign):
    hall = campaign
    await editing.edit(hall.red, (await hall.fighter("Brakka")).id, "Profile", {"story": "Of the hills."})
    await steering.transfer(hall.gm, "Red Sand", Player(4, "green"))
    data = json.loads(zipfile.ZipFile(io.BytesIO(await privacy.export(hall.red))).read("data.json"))
    assert data["fighters"] == [{"name": "Brakka", "story": "Of the hills."}]
