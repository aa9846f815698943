"""/auction: the market, the caravan and the trainer."""

from discord import app_commands
from discord.ext import commands

from bot.league.campaign import market
from bot.ui.campaign.market import PLACED, board
from bot.ui.kit.options import OwnFighter, Suggested, anywhere
from bot.ui.kit.replies import Interaction, reply, visit

LotName = app_commands.Transform[str, Suggested(lambda i, typed: market.lot_names(visit(i), typed))]
Banked = app_commands.Transform[str, Suggested(lambda i, typed: market.banked(visit(i), typed))]


@anywhere
class Auction(app_commands.Group, name="auction", description="Buy and sell by sealed bid"):
    """Every auction is settled when the week ends."""

    @app_commands.command(name="list")
    async def show(self, interaction: Interaction) -> None:
        """See this week's lots, and your own bids."""
        await reply(interaction, board(await market.market(visit(interaction))))

    @app_commands.command()
    @app_commands.describe(item="Goods in your bank", quantity="How many, as one lot", reserve="The lowest price")
    async def sell(self, interaction: Interaction, item: Banked, quantity: int = 1, reserve: int = 1) -> None:
        """Offer goods from your bank."""
        await reply(interaction, await market.sell(visit(interaction), item, quantity, reserve))

    @app_commands.command()
    @app_commands.describe(lot="A lot, or the trainer", amount="Held until the week ends", fighter="Whom to train")
    async def bid(self, interaction: Interaction, lot: LotName, amount: int, fighter: OwnFighter = "") -> None:
        """Make a sealed bid, or change yours."""
        await reply(interaction, board(await market.bid(visit(interaction), lot, amount, fighter), news=PLACED))


async def setup(bot: commands.Bot) -> None:
    """Add the group."""
    bot.tree.add_command(Auction())
