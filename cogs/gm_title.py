"""/gm title: making and moving belts."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.fights import Belt
from bot.league import suggestions
from bot.league.gm import title_editing, title_roles, titles
from bot.league.gm.title_editing import TitleEdit
from bot.ui import rulings
from bot.ui.kit import roles
from bot.ui.kit.controls import hold
from bot.ui.kit.options import Side, Suggested, TitleName, group_of
from bot.ui.kit.replies import Interaction, reply, visit

Division = app_commands.Transform[str, Suggested(lambda i, typed: suggestions.division_names(visit(i), typed))]


class Title(app_commands.Group, name="title", description="Make and move belts"):
    """A title also changes hands in a match that puts it on the line."""

    @app_commands.command()
    @app_commands.choices(kind=[app_commands.Choice(name=belt.value, value=belt.value) for belt in Belt])
    @app_commands.describe(name="What it is called", kind="Its rank; world if left out")
    async def create(self, interaction: Interaction, name: str, kind: str = Belt.WORLD.value) -> None:
        """Make a vacant title."""
        await reply(interaction, await titles.create(visit(interaction), name, kind))

    @app_commands.command()
    @app_commands.choices(kind=[app_commands.Choice(name=belt.value, value=belt.value) for belt in Belt])
    @app_commands.describe(
        title="Which title",
        name="Its new name",
        kind="Its new rank",
        division="Such as Women; none opens it to all",
        add="Who joins the division: names, or she/her",
        remove="Who leaves it",
    )
    async def edit(
        self,
        interaction: Interaction,
        title: TitleName,
        name: str = "",
        kind: str = "",
        division: Division = "",
        add: Side = "",
        remove: Side = "",
        reason: str = "",
    ) -> None:
        """Rename a title, or keep it for a division."""
        typed = TitleEdit(name, kind, division, add, remove, reason)
        await reply(interaction, await title_editing.edit(visit(interaction), title, typed))

    @app_commands.command(name="role")
    @app_commands.describe(title="Which title", role="Leave it out for none")
    async def carry(self, interaction: Interaction, title: TitleName, role: discord.Role | None = None) -> None:
        """Have a role follow a title."""
        done = await title_roles.attach(visit(interaction), title, roles.offered(interaction, role) if role else None)
        await reply(interaction, f"{done} {roles.out_of_reach(role)}".strip() if role else done)

    @app_commands.command()
    @app_commands.describe(title="Which title", fighter="A fighter, a team, or two names with a comma")
    async def award(self, interaction: Interaction, title: TitleName, fighter: Side, reason: str = "") -> None:
        """Give a title without a match."""
        await reply(interaction, await titles.award(visit(interaction), title, fighter, reason))

    @app_commands.command()
    @app_commands.describe(title="Which title")
    async def vacate(self, interaction: Interaction, title: TitleName, reason: str = "") -> None:
        """Take a title from its champion."""
        found, holders = await titles.vacancy(visit(interaction), title)
        await reply(interaction, rulings.vacancy(found, holders, await hold(interaction, reason=reason)))


async def setup(bot: commands.Bot) -> None:
    """Add the group to /gm."""
    group_of(bot, "gm").add_command(Title())
