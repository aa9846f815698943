"""Setting a league up, and finding one's way around."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.league import delivery, suggestions
from bot.league.core import presets, zones
from bot.league.core.catalogue import GAMES
from bot.league.core.context import Visit
from bot.league.core.feature import keeper_of
from bot.league.gm import board, calendar, settings
from bot.league.gm import setup as founding
from bot.league.suggestions import Suggestions
from bot.ui import guides
from bot.ui.home import corner
from bot.ui.kit.controls import SUCCESS, Bound
from bot.ui.kit.options import (
    LeagueName,
    Suggested,
    TimeZone,
    anywhere,
    directory,
    missing_permissions,
    missing_to_post,
)
from bot.ui.kit.posts import say
from bot.ui.kit.replies import Interaction, office_of, reply, visit
from bot.ui.rulings import deletion


async def _topics(_: Interaction, typed: str) -> Suggestions:
    return suggestions.narrowed(typed, ((pick.label, pick.value) for pick in guides.topics()))


async def _values(interaction: Interaction, typed: str) -> Suggestions:
    key = interaction.namespace.key or ""
    return await suggestions.setting_values(visit(interaction), key, typed, directory(interaction))


_WORLDS = {key: f"{title} ({', '.join(presets.games_with(key))})" for key, title in presets.NAMES.items()}

Topic = app_commands.Transform[str, Suggested(_topics)]
SettingKey = app_commands.Transform[str, Suggested(lambda i, typed: suggestions.setting_keys(visit(i), typed))]
SettingValue = app_commands.Transform[str, Suggested(_values)]


class League(commands.Cog):
    """/league, /help and /me."""

    league = app_commands.Group(name="league", description="Set up and look after a league")

    def __init__(self, bot: commands.Bot) -> None:
        self._system = Visit(office_of(bot))

    @league.command()
    @app_commands.choices(game=[app_commands.Choice(name=key, value=key) for key in GAMES])
    @app_commands.choices(world=[app_commands.Choice(name=label, value=key) for key, label in _WORLDS.items()])
    @app_commands.describe(
        name="What to call it",
        game="What it plays",
        timezone="Whose midnight starts its day; UTC if left out",
        gm_role="A role that may moderate it",
        world="Another setting to start from, with its own gear, opponents and commentary",
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        game: str,
        timezone: TimeZone = "",
        gm_role: discord.Role | None = None,
        world: str = "",
    ) -> None:
        """Start a league in this channel."""
        role_id = gm_role.id if gm_role else None
        made = await founding.create(
            visit(interaction), name, game, timezone, role_id, missing_permissions(interaction), world
        )
        zone = f" Its time zone is {zones.said_back(made.settings.timezone, made.row.created_at)}." if timezone else ""
        text = f"{made.name} is open.{zone} /league settings shows what you can change, and /help gm the rest."
        if offer := keeper_of(made).head_start:
            button = Bound(f"{offer.control}:{made.id}").button(offer.label, SUCCESS)
            await reply(interaction, say(f"{text}\n\n{offer.steps}", button))
        else:
            await reply(interaction, text)

    @league.command(name="settings")
    async def show_settings(self, interaction: Interaction) -> None:
        """List the league's settings."""
        await reply(interaction, guides.settings_list(await settings.overview(visit(interaction))))

    @league.command(name="set")
    @app_commands.describe(key="Which setting", value="Its new value, or “default”")
    async def change(self, interaction: Interaction, key: SettingKey, value: SettingValue) -> None:
        """Change a setting."""
        await reply(interaction, await settings.change(visit(interaction), key, value, directory(interaction)))

    @league.command()
    async def move(self, interaction: Interaction, league: LeagueName = "") -> None:  # noqa: ARG002
        """Bring a league to this channel."""
        moved = await founding.move(visit(interaction), missing_permissions(interaction))
        await reply(interaction, f"{moved.name} now lives here.")

    @league.command(name="board")
    async def put_up_board(self, interaction: Interaction, league: LeagueName = "") -> None:  # noqa: ARG002
        """Post standings and champions here, which keep themselves current."""
        await reply(interaction, await board.put_up(visit(interaction), missing_to_post(interaction)))

    @league.command()
    async def pause(self, interaction: Interaction, reason: str = "") -> None:
        """Stop the league's calendar and every deadline."""
        await reply(interaction, await calendar.pause(visit(interaction), reason))

    @league.command()
    async def resume(self, interaction: Interaction, reason: str = "") -> None:
        """Go on from where the league was paused."""
        await reply(interaction, await calendar.resume(visit(interaction), reason))

    @league.command()
    async def delete(self, interaction: Interaction) -> None:
        """Erase the league and everything in it."""
        await reply(interaction, deletion(await founding.deletion(visit(interaction))))

    @app_commands.command(name="help")
    @anywhere
    @app_commands.describe(topic="What you want to know about")
    async def show_help(self, interaction: Interaction, topic: Topic = "") -> None:
        """Learn how to play, or how to run a league."""
        await reply(interaction, guides.help_page(topic, await founding.league_here(visit(interaction))))

    @app_commands.command()
    @anywhere
    async def me(self, interaction: Interaction) -> None:
        """See your fighters, what waits on you, and your notices."""
        await reply(interaction, await corner(visit(interaction)))

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    async def retry_posts(self, _: object, changed: discord.Role | discord.abc.GuildChannel) -> None:
        """Try stuck posts again, since a permission may have been mended."""
        await delivery.retry(self._system, changed.guild.id)


async def setup(bot: commands.Bot) -> None:
    """Add the cog."""
    await bot.add_cog(League(bot))
