"""/gm turn: moderating a fight in progress."""

from discord import app_commands
from discord.ext import commands

from bot.league import suggestions
from bot.league.core import drafts
from bot.league.core.session import read_reason
from bot.league.gm import moderation
from bot.league.suggestions import Suggestions
from bot.ui import rulings, turns
from bot.ui.kit.controls import hold
from bot.ui.kit.options import OpenMatch, Rival, Suggested, group_of
from bot.ui.kit.replies import Interaction, reply, visit


async def _gauges(interaction: Interaction, typed: str) -> Suggestions:
    return suggestions.plain(typed, await moderation.gauge_labels(visit(interaction), interaction.namespace.match))


GaugeName = app_commands.Transform[str, Suggested(_gauges)]


class Turn(app_commands.Group, name="turn", description="Step into a fight"):
    """Each command finds its match by the option, by the thread, or as the only one under way."""

    @app_commands.command()
    async def pause(self, interaction: Interaction, match: OpenMatch = "", reason: str = "") -> None:
        """Stop a fight and its clock."""
        await reply(interaction, await moderation.pause(visit(interaction), match, reason))

    @app_commands.command()
    async def resume(self, interaction: Interaction, match: OpenMatch = "", reason: str = "") -> None:
        """Let a paused fight go on."""
        await reply(interaction, await moderation.resume(visit(interaction), match, reason))

    @app_commands.command()
    @app_commands.describe(hours="How many; 24 if left out")
    async def extend(self, interaction: Interaction, hours: int = 24, match: OpenMatch = "", reason: str = "") -> None:
        """Give more time for the turn."""
        await reply(interaction, await moderation.extend(visit(interaction), match, hours, reason))

    @app_commands.command()
    async def default(self, interaction: Interaction, match: OpenMatch = "", reason: str = "") -> None:
        """Play the default for whoever has not moved."""
        await reply(interaction, await moderation.play_default(visit(interaction), match, reason))

    @app_commands.command()
    @app_commands.describe(fighter="For whom, if several are asked")
    async def act(self, interaction: Interaction, fighter: Rival = "", match: OpenMatch = "", reason: str = "") -> None:
        """Choose a move for someone."""
        turn = await moderation.seats_to_act_for(visit(interaction), match, fighter)
        await drafts.keep(visit(interaction), moderation.reason_topic(turn.match.id), {"reason": read_reason(reason)})
        await reply(interaction, turns.private_turn(turn, mode=turns.AS_GM))

    @app_commands.command()
    async def back(self, interaction: Interaction, match: OpenMatch = "", reason: str = "") -> None:
        """Take back the last move."""
        await reply(interaction, await moderation.take_back(visit(interaction), match, reason))

    @app_commands.command()
    @app_commands.describe(fighter="Whose", gauge="Which gauge", value="Its new value")
    async def gauge(
        self,
        interaction: Interaction,
        fighter: Rival,
        gauge: GaugeName,
        value: int,
        match: OpenMatch = "",
        reason: str = "",
    ) -> None:
        """Set one of a fighter's gauges."""
        await reply(interaction, await moderation.set_gauge(visit(interaction), match, fighter, gauge, value, reason))

    @app_commands.command()
    @app_commands.describe(text="What happens")
    async def narrate(self, interaction: Interaction, text: str, match: OpenMatch = "") -> None:
        """Add your own words to the story."""
        await reply(interaction, await moderation.narrate(visit(interaction), match, text))

    @app_commands.command()
    @app_commands.describe(winner="Who wins; a draw if left out")
    async def end(self, interaction: Interaction, winner: Rival = "", match: OpenMatch = "", reason: str = "") -> None:
        """Declare a winner or a draw."""
        match_id, consequence = await moderation.ending(visit(interaction), match, winner)
        ticket = await hold(interaction, winner=winner, reason=reason)
        await reply(interaction, rulings.ending(match_id, consequence, ticket))

    @app_commands.command()
    async def void(self, interaction: Interaction, match: OpenMatch = "", reason: str = "") -> None:
        """Call a match off, with no result."""
        match_id, consequence = await moderation.voiding(visit(interaction), match)
        await reply(interaction, rulings.voiding(match_id, consequence, await hold(interaction, reason=reason)))

    @app_commands.command()
    @app_commands.describe(thread="Where to; this thread or a new one if left out")
    async def move(
        self,
        interaction: Interaction,
        thread: app_commands.AppCommandThread | None = None,
        match: OpenMatch = "",
        reason: str = "",
    ) -> None:
        """Move a fight to another thread."""
        await reply(
            interaction,
            await moderation.move(visit(interaction), match, (thread.id, thread.parent_id) if thread else None, reason),
        )


async def setup(bot: commands.Bot) -> None:
    """Add the group to /gm."""
    group_of(bot, "gm").add_command(Turn())
