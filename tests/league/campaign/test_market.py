import asyncio

import pytest

from bot.engine.errors import Refusal
from bot.games.schools.land import TOWN
from bot.league.campaign import founding, market, running, steering, views
from bot.league.core.notices import Announcement
from bot.league.gm import calendar, log, undo
from bot.league.gm.adjusting import Player
from bot.league.gm.log import Filter
from bot.league.moving import export
from bot.league.players import wallet
from tests.league.campaign.yard import arrange, begin, order, play, school
from tests.league.moving.movers import abroad, emigrate, rows_of


@pytest.fixture
async def fair(hall):
    """Oak offers ore, stone and a pike as lots 1 to 3, and each school has 300."""
    await begin(hall, starting_money=300)
    await arrange(hall.gm, lambda found: found.named("Oak").estate.at(TOWN).update(Ore=3, Stone=1, Pike=1))
    for item, count in (("ore", 2), ("STONE", 1), ("Pike", 1)):
        await market.sell(hall.red, item, count, 10)
    return hall


@pytest.mark.parametrize("amount", [-40, 0, 9, 10**18])
async def test_a_bad_amount_is_refused(fair, amount):
    with pytest.raises(Refusal, match="from 10 to 1,000,000"):
        await market.bid(fair.blue, "#1", amount)


async def test_nobody_bids_on_their_own_lot_or_sells_what_is_in_escrow(fair):
    with pytest.raises(Refusal, match="your own lot"):
        await market.bid(fair.red, "pike", 20)
    with pytest.raises(Refusal, match="from 1 to 1"):
        await market.sell(fair.red, "Ore", 2, 1)


async def test_only_what_is_covered_is_accepted_and_it_is_held(fair):
    tried = await asyncio.gather(*(market.bid(fair.blue, lot, 300) for lot in "123"), return_exceptions=True)
    assert sum(isinstance(each, Refusal) for each in tried) == 2
    with pytest.raises(Refusal, match="has 0 silver free"):
        await founding.recruit(fair.blue, "", "Elf")


async def test_a_new_bid_replaces_the_old_and_a_refused_one_leaves_it(fair):
    await market.bid(fair.blue, "Pike", 300)
    await market.bid(fair.blue, "#3", 120)
    with pytest.raises(Refusal):
        await market.bid(fair.blue, "3", 301)
    assert (await school(fair, "Elm")).balance == 180
    await play(fair)
    oak, elm = await school(fair, "Oak"), await school(fair, "Elm")
    assert (oak.balance, oak.estate.at(TOWN)) == (420, {"Ore": 3, "Stone": 1})
    assert (elm.balance, elm.estate.at(TOWN)) == (180, {"Pike": 1})


async def test_only_its_maker_can_withdraw_a_bid(fair):
    (made,) = (await market.bid(fair.blue, "1", 50)).bids
    with pytest.raises(Refusal, match="no such bid"):
        await market.withdraw(fair.red, fair.league.id, int(made.value))
    assert (await market.withdraw(fair.blue, fair.league.id, int(made.value))).balance == "300 silver"


@pytest.mark.parametrize("by_undo", [True, False])
async def test_a_bid_comes_back_when_its_lot_is_undone_or_its_seller_leaves(fair, by_undo):
    await market.bid(fair.blue, "Pike", 50)
    if by_undo:
        seen = await undo.preview(fair.gm, None)
        await undo.undo(fair.gm, seen.target.id, seen.digest)
    else:
        await running.leave(fair.red, (await school(fair, "Oak")).key)
    assert (await school(fair, "Elm")).balance == 300


async def exported(hall):
    content = (await export.export(hall.gm)).complete
    rows = [rows_of(content, table) for table in ("bids", "orders", "ledger")]
    return (
        rows,
        [row["balance"] for row in rows_of(content, "schools")],
        {row["seed"] for row in rows_of(content, "weeks")},
    )


async def test_an_exported_campaign_keeps_its_map_and_frees_its_bids(fair):
    await market.bid(fair.blue, "Pike", 137)
    await emigrate(fair)
    assert (await exported(fair))[2] == {""}
    assert (await views.chart(abroad(fair.gm)))[0] == (await views.chart(fair.gm))[0]
    assert (await views.bank(abroad(fair.blue)))[0].balance == 300
    assert (await fair.notices(Announcement))[-1].text == (
        "Open orders, standing orders and bids did not move with the league. "
        "Give them again with /fighter edit and, while a week is open, /orders and /auction bid."
    )


async def test_an_order_and_a_bid_change_nothing_that_others_can_read(fair):
    fair.office.secret = lambda: "the same dice"

    async def readable():
        seen = await undo.preview(fair.gm, None)
        return [
            [entry.summary for entry in (await log.page(fair.gm, Filter())).entries],
            (seen.target.id, seen.dependants, seen.upkeep, seen.digest),
            await steering.rehearse(fair.gm),
            await exported(fair),
            await fair.notices(),
            *[await views.chart(who) for who in (fair.gm, fair.red)],
            *[(await views.profile(who, "Elm"))[1] for who in (fair.gm, fair.red)],
            *[await market.market(who) for who in (fair.gm, fair.red)],
            await market.lot_names(fair.red, ""),
            (await calendar.week(fair.gm)).fixtures,
        ]

    before = await readable()
    await order(fair, fair.blue, "Arena")
    await market.bid(fair.blue, "Pike", 137)
    await market.bid(fair.blue, "Trainer: Strength", 41)
    assert await readable() == before
    assert (await school(fair, "Elm")).balance == 122


async def test_neither_a_preview_nor_taking_a_school_over_shows_a_gm_its_bids(fair):
    sale = await fair.value("SELECT max(id) FROM actions")
    await market.bid(fair.blue, "Pike", 137)
    await founding.recruit(fair.blue, "Pip", "Elf")
    assert (await undo.preview(fair.gm, sale)).dependants == []
    assert (await wallet.statement(fair.blue, None)).held == 137

    await steering.transfer(fair.gm, "Elm", Player(fair.gm.user_id, "gm"))
    taken_over = await wallet.statement(fair.gm, None)
    assert taken_over.held == 0
    assert 137 not in [abs(line.amount) for line in taken_over.lines]
    assert sum(line.amount for line in taken_over.lines) == taken_over.account.balance
