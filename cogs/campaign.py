"""Schools, their orders and their map, and the week ahead in any game."""

from discord import app_commands
from discord.ext import commands

from bot.league import suggestions
from bot.league.campaign import founding, planning, running, views
from bot.league.gm import calendar
from bot.league.suggestions import Suggestions
from bot.ui.campaign import orders, schools
from bot.ui.campaign.schools import SchoolName
from bot.ui.home import week_panel
from bot.ui.kit.options import Suggested, anywhere
from bot.ui.kit.replies import Interaction, reply, visit


async def _colours(interaction: Interaction, typed: str) -> Suggestions:
    if typed.startswith("#"):
        return [(typed, typed)]
    return suggestions.plain(typed, await founding.free_colours(visit(interaction)))


async def _races(interaction: Interaction, typed: str) -> Suggestions:
    return suggestions.narrowed(typed, ((pick.label, pick.value) for pick in await founding.races(visit(interaction))))


Colour = app_commands.Transform[str, Suggested(_colours)]
RaceName = app_commands.Transform[str, Suggested(_races)]


class Campaign(commands.Cog):
    """/school, /orders, /map and /week."""

    school = app_commands.Group(
        name="school",
        description="Run a school of gladiators",
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
    )

    @school.command()
    @app_commands.describe(name="What it is called", colour="A name such as red, or a code such as #c0392b")
    async def found(self, interaction: Interaction, name: str, colour: Colour) -> None:
        """Start your school."""
        row = await founding.found(visit(interaction), name, colour)
        await reply(interaction, await schools.greeting(visit(interaction), row, colour))

    @school.command()
    @app_commands.describe(school="Which school; yours if left out")
    async def view(self, interaction: Interaction, school: SchoolName = "") -> None:
        """See a school's gladiators, camps and rank."""
        row, sections = await views.profile(visit(interaction), school)
        await reply(interaction, schools.page(row, sections, own=row.owner_id == interaction.user.id))

    @school.command()
    @app_commands.describe(name="What they are called; drawn if left out", race="The league's first if left out")
    async def recruit(self, interaction: Interaction, name: str = "", race: RaceName = "") -> None:
        """Hire an untrained gladiator."""
        await reply(interaction, await founding.recruit(visit(interaction), name, race))

    @school.command()
    @app_commands.choices(stance=[app_commands.Choice(name=word, value=word) for word in ("hostile", "peaceful")])
    @app_commands.describe(school="Toward whom", stance="Units clash when both schools are hostile")
    async def stance(self, interaction: Interaction, school: SchoolName, stance: str) -> None:
        """Make an enemy, or make peace."""
        await reply(interaction, await running.set_stance(visit(interaction), school, hostile=stance == "hostile"))

    @school.command()
    async def bank(self, interaction: Interaction) -> None:
        """See your money and goods, and hand out gear."""
        await reply(interaction, schools.page(*await views.bank(visit(interaction)), own=True))

    @school.command()
    async def leave(self, interaction: Interaction) -> None:
        """Take a break, or close your school."""
        await reply(interaction, await schools.farewell(visit(interaction)))

    @app_commands.command(name="orders")
    @anywhere
    async def give_orders(self, interaction: Interaction) -> None:
        """Plan your school's week, in private."""
        await reply(interaction, orders.panel(await planning.plan(visit(interaction))))

    @app_commands.command(name="map")
    @anywhere
    async def show_map(self, interaction: Interaction) -> None:
        """See the land, its camps and its units."""
        await reply(interaction, await orders.chart(visit(interaction)))

    @app_commands.command()
    @anywhere
    async def week(self, interaction: Interaction) -> None:
        """See what is coming and what is due."""
        await reply(interaction, week_panel(await calendar.week(visit(interaction))).post())


async def setup(bot: commands.Bot) -> None:
    """Add the cog."""
    await bot.add_cog(Campaign())
