"""/gm week: stepping into the campaign, which otherwise runs by itself."""

from discord import app_commands
from discord.ext import commands

from bot.games.schools.campaign.world import Theme
from bot.league.campaign import steering
from bot.ui.campaign.chronicle import closing, rehearsed
from bot.ui.kit.controls import hold
from bot.ui.kit.options import group_of
from bot.ui.kit.replies import Interaction, reply, visit


class Week(app_commands.Group, name="week", description="Steer the campaign"):
    """Weeks open and close with no GM."""

    @app_commands.command()
    async def start(self, interaction: Interaction, reason: str = "") -> None:
        """Open week 1 now."""
        await reply(interaction, await steering.start(visit(interaction), reason))

    @app_commands.command()
    @app_commands.choices(theme=[app_commands.Choice(name=each.value, value=each.value) for each in Theme])
    @app_commands.describe(theme="The event", purse="The whole purse")
    async def theme(
        self, interaction: Interaction, theme: str = "", purse: int | None = None, reason: str = ""
    ) -> None:
        """Set this week's event or purse."""
        await reply(interaction, await steering.set_theme(visit(interaction), theme, purse, reason))

    @app_commands.command()
    @app_commands.describe(hours="How many more")
    async def extend(self, interaction: Interaction, hours: int = 24, reason: str = "") -> None:
        """Move the deadline."""
        await reply(interaction, await steering.extend(visit(interaction), hours, reason))

    @app_commands.command()
    async def rehearse(self, interaction: Interaction) -> None:
        """See how the week might go."""
        await reply(interaction, rehearsed(*await steering.rehearse(visit(interaction))))

    @app_commands.command()
    async def resolve(self, interaction: Interaction, reason: str = "") -> None:
        """Close orders, or finish the fights."""
        week, warning = await steering.resolving(visit(interaction))
        if warning:
            await reply(interaction, closing(week, warning, await hold(interaction, reason=reason)))
        else:
            await reply(interaction, await steering.resolve_now(visit(interaction), reason, (week.id, week.phase)))


async def setup(bot: commands.Bot) -> None:
    """Add the group to /gm."""
    group_of(bot, "gm").add_command(Week())
