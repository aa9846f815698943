"""The auctions."""

from bot.engine.forms import Answers, NumberField, Page
from bot.league.campaign import market
from bot.league.campaign.market import MOST_MONEY, Market
from bot.ui.kit.controls import control, form, pager, selected
from bot.ui.kit.posts import Panel, Post, Tint
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import aside, bold, bullets, stamp

PAGE = 12
PLACED = "Your bid is sealed, and its money is held."


def board(view: Market, page: int = 0, news: str = "") -> Post:
    """Show a page of the lots, and the reader's own bids."""
    shown = view.lots[page * PAGE : (page + 1) * PAGE]
    timing = "A GM has the week paused." if view.paused else f"They close {stamp(view.week.deadline)} at the latest."
    rules = f"Bids are sealed, and the highest pays its own price. {timing}"
    lots = "\n".join(f"{bold(lot.label)}\n{aside(lot.note)}" for lot in shown)
    panel = Panel(f"Auctions of week {view.week.number}", rules, Tint.GOLD).field("On offer", lots)
    panel.field("Your bids", bullets(bid.label for bid in view.bids))
    panel.footer(f"You have {view.free}. Offer your own goods with /auction sell." if view.free else "")
    open_to_bids = [lot for lot in shown if lot in view.biddable]
    return panel.post(
        choose_lot(view.league_id).select("Bid on…", open_to_bids) if open_to_bids else None,
        withdraw(view.league_id).select("Take a bid back…", view.bids) if view.bids else None,
        withdraw_lot(view.league_id).select("Withdraw a lot of yours…", view.selling) if view.selling else None,
        *pager(lambda n: turn(view.league_id, n), page, more=len(view.lots) > (page + 1) * PAGE),
        content=news,
    )


@control("auctions")
async def turn(interaction: Interaction, league_id: int, page: int) -> None:
    """Turn to a page of the lots. Page -1 opens the first in a message of its own."""
    await reply(interaction, board(await market.market(visit(interaction), league_id), max(page, 0)), new=page < 0)


async def _ask_bid(interaction: Interaction, league_id: int, lot: str) -> Page:
    return await market.bid_form(visit(interaction), league_id, lot)


@form("bid", _ask_bid)
async def bid(interaction: Interaction, answers: Answers, league_id: int, lot: str) -> None:
    """Place a bid."""
    amount = int(NumberField("amount", "A bid", 1, MOST_MONEY).read(answers.get("amount", "").replace(",", "")))
    view = await market.bid(visit(interaction), lot, amount, answers.get("fighter", ""), league_id)
    await reply(interaction, board(view, news=PLACED))


@control("lot")
async def choose_lot(interaction: Interaction, league_id: int) -> None:
    """Ask for a bid on the lot that was picked."""
    await bid.run(interaction, league_id, selected(interaction))


@control("unbid")
async def withdraw(interaction: Interaction, league_id: int) -> None:
    """Take back the bid that was picked."""
    view = await market.withdraw(visit(interaction), league_id, int(selected(interaction)))
    await reply(interaction, board(view, news="That bid is withdrawn, and its money is free again."))


@control("unsell")
async def withdraw_lot(interaction: Interaction, league_id: int) -> None:
    """Take back the lot that was picked."""
    view = await market.withdraw_lot(visit(interaction), league_id, int(selected(interaction).removeprefix("#")))
    await reply(interaction, board(view, news="That lot is withdrawn, and back in your bank."))
