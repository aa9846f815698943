"""/odds. The weekly digest, which needs no command, is loaded with it."""

from discord import app_commands
from discord.ext import commands

from bot.league.fights import odds
from bot.ui.kit.options import Side, TypeName, anywhere
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.odds import odds_card


class Odds(commands.Cog):
    """/odds."""

    @app_commands.command(name="odds")
    @anywhere
    @app_commands.rename(kind="type")
    @app_commands.describe(
        fighter="A fighter, a team, or names with commas",
        opponent="Their opponents",
        kind="What kind of fight",
        others="More fighters, each for themselves, with commas",
    )
    async def forecast(
        self, interaction: Interaction, fighter: Side, opponent: Side, kind: TypeName = "", others: Side = ""
    ) -> None:
        """See who would be likely to win, and how."""
        await reply(interaction, odds_card(await odds.forecast(visit(interaction), fighter, opponent, kind, others)))


async def setup(bot: commands.Bot) -> None:
    """Add the cog."""
    await bot.add_cog(Odds())
