"""/gm tournament: a tournament needs a GM only to be made."""

from discord import app_commands
from discord.app_commands import Choice, Transform
from discord.ext import commands

from bot.engine.brackets import Format
from bot.league.core import timetable
from bot.league.tournaments import entries, views
from bot.league.tournaments.entries import Plan
from bot.store.tournaments import Seeding
from bot.ui import tournaments
from bot.ui.kit.controls import confirmation, hold
from bot.ui.kit.options import Side, Suggested, TitleName, TypeName, group_of
from bot.ui.kit.replies import Interaction, reply, visit

WHICH = "Which, if there are several"
ENTRANTS = "Names with commas, or everyone"

TournamentName = Transform[str, Suggested(lambda i, typed: views.tournament_names(visit(i), typed))]
Contestant = Transform[
    str, Suggested(lambda i, typed: views.contestant_names(visit(i), i.namespace.tournament or "", typed), players=True)
]


class Tournament(app_commands.Group, name="tournament", description="Hold tournaments"):
    """Players sign up by button."""

    @app_commands.command()
    @app_commands.rename(system="format", kind="type")
    @app_commands.choices(
        system=[Choice(name=each.value, value=each.value) for each in Format],
        seeding=[Choice(name=each.value, value=each.value) for each in Seeding],
    )
    @app_commands.describe(
        name="What it is called",
        system="Knock-out if left out",
        kind="What kind of fight",
        prize="Money for the top three",
        title="A vacant title for the winner",
        when="When it starts; in 3 days if left out",
        rest_days="Days between rounds",
        seeding="By the rankings if left out",
        entrants=ENTRANTS,
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        system: str = Format.KNOCK_OUT.value,
        kind: TypeName = "",
        prize: int = 0,
        title: TitleName = "",
        when: str = "",
        rest_days: int | None = None,
        seeding: str = Seeding.RANKINGS.value,
        entrants: Side = "",
    ) -> None:
        """Open a tournament for sign-up."""
        who = visit(interaction)
        moment = await timetable.read_time(who, when) if when else None
        plan = Plan(name, system, kind, prize, title, rest_days, seeding, entrants, moment)
        await reply(interaction, await entries.create(who, plan))

    @app_commands.command()
    @app_commands.describe(tournament=WHICH, entrants=ENTRANTS)
    async def start(self, interaction: Interaction, tournament: TournamentName = "", entrants: Side = "") -> None:
        """Close the sign-up and begin."""
        await reply(interaction, await entries.start(visit(interaction), tournament, entrants))

    @app_commands.command()
    @app_commands.describe(fighter="Who leaves", tournament=WHICH)
    async def withdraw(
        self, interaction: Interaction, fighter: Contestant, tournament: TournamentName = "", reason: str = ""
    ) -> None:
        """Take a fighter out."""
        row, leaver = await entries.withdrawal(visit(interaction), tournament, fighter)
        proceed = tournaments.confirm_withdrawal(row.id, leaver.id, await hold(interaction, reason=reason))
        consequences = "They win no prize. Their results stand, and anyone drawn against them gets a walkover."
        consequences += " Their partner goes out with them." if row.teams else ""
        await reply(interaction, confirmation(f"Withdraw {leaver.name} from {row.name}?", consequences, proceed))

    @app_commands.command()
    @app_commands.describe(tournament=WHICH)
    async def cancel(self, interaction: Interaction, tournament: TournamentName = "", reason: str = "") -> None:
        """End a tournament with no winner."""
        row = await entries.cancellation(visit(interaction), tournament)
        proceed = tournaments.confirm_cancellation(row.id, await hold(interaction, reason=reason))
        consequences = "Its unfinished matches are called off, and no prize is paid. Results so far stand."
        await reply(interaction, confirmation(f"Cancel {row.name}?", consequences, proceed))


async def setup(bot: commands.Bot) -> None:
    """Add the group to /gm."""
    group_of(bot, "gm").add_command(Tournament())
