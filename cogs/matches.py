"""Challenges, turns and the record of matches."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.league.fights import challenges, player_actions, records, turns, verifying
from bot.league.fights.challenges import Challenge
from bot.league.fights.places import Here
from bot.ui import results
from bot.ui import turns as turn_views
from bot.ui.kit.options import (
    PERMISSIONS,
    AnyFighter,
    AnyMatch,
    OpenMatch,
    Opponent,
    OwnFighter,
    Rival,
    Side,
    TitleName,
    TypeName,
    anywhere,
)
from bot.ui.kit.replies import Interaction, reply, visit

WHICH = "The match's number, or a fighter for their latest"


def _place_of(interaction: Interaction) -> Here:
    """Say what stands in the way of telling a fight where a command was typed."""
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    needed = ("view_channel", "send_messages_in_threads" if thread else "send_messages", "embed_links", "attach_files")
    missing = [PERMISSIONS[each] for each in needed if not getattr(interaction.app_permissions, each)]
    return Here(missing, locked=bool(thread and thread.locked))


class Matches(commands.Cog):
    """/challenge, /act and /match."""

    match = app_commands.Group(name="match", description="Look up, check or end matches")

    @app_commands.command()
    @app_commands.rename(kind="type")
    @app_commands.describe(
        opponent="A fighter or a team; leave it out to take on anyone",
        kind="What kind of fight",
        partner="Who fights beside you",
        opponent_partner="Who fights beside your opponent",
        title="A title to put on the line",
        minutes="The time limit",
        others="More opponents, each for themselves, with commas",
        here="Fight in this channel, thread or forum post, and not in a new thread",
    )
    async def challenge(
        self,
        interaction: Interaction,
        opponent: Opponent = "",
        fighter: OwnFighter = "",
        kind: TypeName = "",
        partner: Rival = "",
        opponent_partner: Rival = "",
        title: TitleName = "",
        minutes: int | None = None,
        others: Side = "",
        here: bool = False,
    ) -> None:
        """Challenge someone to a fight."""
        place = _place_of(interaction) if here else None
        typed = Challenge(opponent, fighter, kind, partner, opponent_partner, title, minutes, others=others, here=place)
        await reply(interaction, await challenges.issue(visit(interaction), typed))

    @app_commands.command()
    @anywhere
    async def act(self, interaction: Interaction, match: OpenMatch = "") -> None:
        """Take your turn, or give your orders."""
        await reply(interaction, turn_views.private_turn(await turns.own_turn(visit(interaction), match)))

    @match.command(name="list")
    @app_commands.describe(fighter="Only this fighter's matches")
    async def list_matches(self, interaction: Interaction, fighter: AnyFighter = "") -> None:
        """List matches: those in progress, then the latest."""
        await reply(interaction, results.listing(*await records.listing(visit(interaction), fighter, 0)))

    @match.command()
    @app_commands.rename(match="id")
    @app_commands.describe(match=WHICH)
    async def view(self, interaction: Interaction, match: AnyMatch) -> None:
        """Show a match, with its story and dice."""
        await reply(interaction, await results.match(visit(interaction), match))

    @match.command()
    @app_commands.rename(match="id")
    @app_commands.describe(match=WHICH)
    async def verify(self, interaction: Interaction, match: AnyMatch) -> None:
        """Run a match again from its seed, and see what a GM did in it."""
        await reply(interaction, results.proof(await verifying.verify(visit(interaction), match)))

    @match.command()
    @app_commands.rename(match="id")
    async def draw(self, interaction: Interaction, match: OpenMatch = "") -> None:
        """Offer a draw, or agree to one."""
        await reply(interaction, await player_actions.offer_draw(visit(interaction), match))

    @match.command()
    @app_commands.rename(match="id")
    async def forfeit(self, interaction: Interaction, match: OpenMatch = "") -> None:
        """Give up a fight that is under way."""
        await reply(interaction, turn_views.forfeiture(*await player_actions.forfeiture(visit(interaction), match)))


@app_commands.context_menu(name="Use as my move")
async def use_as_my_move(interaction: Interaction, message: discord.Message) -> None:
    """Take a message as the post of the next move."""
    # An app's replies to commands come through a webhook too, whose id is the app's.
    proxied = message.webhook_id not in (None, message.application_id) and not message.interaction_metadata
    await turn_views.use_message(interaction, message.author.id, message.content, message.id, proxied=proxied)


async def setup(bot: commands.Bot) -> None:
    """Add the cog and the message command."""
    await bot.add_cog(Matches())
    bot.tree.add_command(use_as_my_move)
