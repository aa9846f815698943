"""Money, and the posts that earn it."""

from discord import app_commands
from discord.ext import commands

from bot.engine.careers import Counter
from bot.league import suggestions
from bot.league.players import roleplay, shop, wallet
from bot.ui import roleplay as roleplay_views
from bot.ui import stalls
from bot.ui.kit.controls import hold
from bot.ui.kit.options import OwnFighter, Rival, Suggested, anywhere
from bot.ui.kit.replies import Interaction, reply, visit

KindName = app_commands.Transform[str, Suggested(lambda i, typed: suggestions.roleplay_kinds(visit(i), typed))]


class Economy(commands.Cog):
    """/wallet, /shop and /roleplay."""

    @app_commands.command(name="wallet")
    @anywhere
    async def show_wallet(self, interaction: Interaction, fighter: OwnFighter = "") -> None:
        """Show your balance and where it came from."""
        await reply(interaction, stalls.statement(await wallet.statement(visit(interaction), fighter)))

    @app_commands.command()
    @anywhere
    async def shop(self, interaction: Interaction, fighter: OwnFighter = "") -> None:
        """Compare, buy and sell."""
        await reply(interaction, stalls.stall(await shop.browse(visit(interaction), fighter, Counter.SHOP)))

    @app_commands.command(name="roleplay")
    @app_commands.describe(kind="What sort of post", call_out="A fighter to call out")
    async def write_roleplay(
        self, interaction: Interaction, kind: KindName = "", fighter: OwnFighter = "", call_out: Rival = ""
    ) -> None:
        """Post in character."""
        fighter_id, key, _ = await roleplay.form(visit(interaction), fighter, kind, call_out)
        await roleplay_views.write.run(interaction, fighter_id, key, await hold(interaction, call_out=call_out))


async def setup(bot: commands.Bot) -> None:
    """Add the cog."""
    await bot.add_cog(Economy())
