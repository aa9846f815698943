"""Making, changing and looking up fighters."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.careers import Counter
from bot.league import suggestions
from bot.league.core.worker import Heavy
from bot.league.crowd import tipsters
from bot.league.fighters import roster
from bot.league.fights import departures
from bot.league.gm import titles
from bot.league.moving import claims
from bot.league.players import creation, editing, membership, shop, teams
from bot.ui import builder, editor, picks, sheets, stalls
from bot.ui.campaign.schools import show_armoury
from bot.ui.kit.options import (
    AnyFighter,
    LeagueName,
    OwnFighter,
    Rival,
    Side,
    Suggested,
    TemplateName,
    anywhere,
    read_upload,
)
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.pictures import painters

PORTRAIT_LIMIT = 8 * 2**20

Unowned = app_commands.Transform[str, Suggested(lambda i, typed: claims.claimable(visit(i), typed))]
StableName = app_commands.Transform[str, Suggested(lambda i, typed: suggestions.stable_names(visit(i), typed))]


class Roster(commands.Cog):
    """/fighter, /stats, /roster, /rankings and /titles."""

    fighter = app_commands.Group(
        name="fighter",
        description="Make and look after your fighters",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
    )

    @fighter.command()
    @app_commands.describe(name="What they are called", template="A finished build; leave it out to make your own")
    async def create(self, interaction: Interaction, name: str, template: TemplateName = "") -> None:
        """Make a fighter."""
        if template:
            await reply(interaction, builder.debut(await creation.from_template(visit(interaction), name, template)))
        else:
            await reply(interaction, builder.workbench(await creation.start_build(visit(interaction), name)))

    @fighter.command()
    @app_commands.describe(portrait="A picture of them, up to 8 MB")
    async def edit(
        self, interaction: Interaction, fighter: OwnFighter = "", portrait: discord.Attachment | None = None
    ) -> None:
        """Change a fighter's story, portrait, pronouns, style and move names."""
        who = visit(interaction)
        view = await editing.wardrobe(who, fighter)
        if portrait:
            shrink = Heavy(painters.shrink_portrait, who.guild_id or who.user_id)
            image = await who.office.worker.run(shrink, await read_upload(portrait, PORTRAIT_LIMIT))
            view = await editing.set_portrait(who, view.fighter.id, image)
        await reply(interaction, editor.wardrobe(view))

    @fighter.command()
    async def equip(self, interaction: Interaction, fighter: OwnFighter = "") -> None:
        """Choose what a fighter carries and wears."""
        if not await show_armoury(interaction, fighter):
            await reply(interaction, stalls.stall(await shop.browse(visit(interaction), fighter, Counter.EQUIP)))

    @fighter.command()
    async def train(self, interaction: Interaction, fighter: OwnFighter = "") -> None:
        """Spend what a fighter has learned."""
        await reply(interaction, stalls.stall(await shop.browse(visit(interaction), fighter, Counter.TRAIN)))

    @fighter.command()
    @app_commands.describe(partner="Whom to ask; leave it out to break up your team", name="What the team is called")
    async def team(
        self, interaction: Interaction, partner: Rival = "", name: str = "", fighter: OwnFighter = ""
    ) -> None:
        """Form a regular team of two, with your partner's consent."""
        if partner or name:
            await reply(interaction, await teams.propose(visit(interaction), fighter, partner, name))
        else:
            await reply(interaction, editor.break_up(*await teams.team_of(visit(interaction), fighter)))

    @fighter.command()
    @app_commands.describe(name="A new stable, or one to ask to join", invite="Whom to ask in, with commas between")
    async def stable(
        self, interaction: Interaction, name: StableName = "", invite: Side = "", fighter: OwnFighter = ""
    ) -> None:
        """Found or join a stable, or invite others. With no options, leave yours."""
        if name or invite:
            await reply(interaction, await membership.join(visit(interaction), fighter, name, invite))
        else:
            await reply(interaction, editor.leave_stable(*await membership.leaving(visit(interaction), fighter)))

    @fighter.command()
    @app_commands.describe(fighter="A fighter who has no player")
    async def claim(self, interaction: Interaction, fighter: Unowned) -> None:
        """Ask the GM for a fighter who has no player."""
        await reply(interaction, await claims.claim(visit(interaction), fighter))

    @fighter.command()
    async def retire(self, interaction: Interaction, fighter: OwnFighter = "") -> None:
        """End a fighter's career."""
        await reply(interaction, editor.retirement(*await departures.retirement(visit(interaction), fighter)))

    @app_commands.command()
    @anywhere
    @app_commands.describe(fighter="Whose sheet; yours if left out")
    async def stats(self, interaction: Interaction, fighter: AnyFighter = "", league: LeagueName = "") -> None:  # noqa: ARG002
        """Show a fighter's sheet."""
        await reply(interaction, sheets.sheet(await roster.sheet(visit(interaction), fighter)))

    @app_commands.command(name="roster")
    async def show_roster(self, interaction: Interaction) -> None:
        """List everyone in the league."""
        await reply(interaction, sheets.roster_page(await roster.roster(visit(interaction))))

    @app_commands.command()
    @anywhere
    @app_commands.describe(table="Fighters if left out")
    async def rankings(self, interaction: Interaction, table: Literal["fighters", "picks"] = "fighters") -> None:
        """Show who is on top, with form and movement."""
        if table == "picks":
            await reply(interaction, picks.table(await tipsters.leaders(visit(interaction))))
        else:
            await reply(interaction, sheets.rankings_page(*await roster.rankings(visit(interaction))))

    @app_commands.command()
    async def titles(self, interaction: Interaction) -> None:
        """Show the champions, their reigns and who is next in line."""
        await reply(interaction, sheets.titles_page(*await titles.cabinet(visit(interaction))))


async def setup(bot: commands.Bot) -> None:
    """Add the cog."""
    await bot.add_cog(Roster())
