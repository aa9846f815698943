"""The GM's own commands. Other cogs add their groups to /gm, whose descriptions must fit 8,000 characters in all."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.errors import Refusal
from bot.league import suggestions
from bot.league.fights import booking
from bot.league.fights.booking import Booking
from bot.league.gm import adjusting, calendar, desk, log, undo
from bot.league.gm.adjusting import Adjustment, Player
from bot.league.gm.log import Filter
from bot.league.shows import planning
from bot.league.suggestions import Suggestions
from bot.ui import desk as desk_views
from bot.ui import rulings
from bot.ui.kit.controls import hold
from bot.ui.kit.options import AnyFighter, FinishName, Rival, Side, Suggested, TitleName, TypeName, read_upload
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.shows import ShowName, edited

CARD_LIMIT = 32 * 2**10


async def _fields(interaction: Interaction, typed: str) -> Suggestions:
    fields = await adjusting.fields(visit(interaction), interaction.namespace.fighter or "")
    return suggestions.narrowed(typed, ((f"{key} (now {value})", key) for key, value in fields.items()))


async def _actions(interaction: Interaction, typed: str) -> Suggestions:
    found = await log.page(visit(interaction), Filter(), size=200)
    return suggestions.narrowed(typed, ((f"#{e.id} {e.summary}", str(e.id)) for e in found.entries if not e.undone_by))


FieldName = app_commands.Transform[str, Suggested(_fields)]
ActionNumber = app_commands.Transform[str, Suggested(_actions)]


class GM(commands.GroupCog, group_name="gm", group_description="Moderate the league"):
    """/gm."""

    @app_commands.command(name="desk")
    async def show_desk(self, interaction: Interaction) -> None:
        """See all that waits for a ruling."""
        await reply(interaction, desk_views.overview(*await desk.overview(visit(interaction))))

    @app_commands.command()
    @app_commands.describe(
        fighter="Whom to adjust",
        field="What to change on the sheet",
        value="Its new value, or +2 or -2",
        money="An amount to grant; negative for a fine",
        suspend="Days out; 0 lifts it",
        owner="Their new player",
    )
    async def adjust(
        self,
        interaction: Interaction,
        fighter: AnyFighter,
        field: FieldName = "",
        value: str = "",
        money: int | None = None,
        suspend: int | None = None,
        owner: discord.User | None = None,
        reason: str = "",
    ) -> None:
        """Change a sheet or a balance, suspend a fighter, or hand them over."""
        if owner and owner.bot:
            raise Refusal("A bot cannot play a fighter. Choose a person.")
        player = Player(owner.id, owner.display_name) if owner else None
        typed = Adjustment(fighter, field, value, money, suspend, player, reason)
        await reply(interaction, await adjusting.adjust(visit(interaction), typed))

    @app_commands.command()
    @app_commands.describe(fighter="Whose card", file="A TOML card file, up to 32 KB")
    async def card(self, interaction: Interaction, fighter: Rival, file: discord.Attachment, reason: str = "") -> None:
        """Give a wrestler the card in a file."""
        text = (await read_upload(file, CARD_LIMIT)).decode("utf-8-sig", errors="replace")
        await reply(interaction, await adjusting.replace_card(visit(interaction), fighter, text, reason))

    @app_commands.command()
    @app_commands.describe(days="How many; 1 if left out")
    async def advance(self, interaction: Interaction, days: int = 1, reason: str = "") -> None:
        """Skip days of the league's calendar."""
        await reply(interaction, await calendar.advance(visit(interaction), days, reason))

    @app_commands.command(name="log")
    @app_commands.choices(kind=[app_commands.Choice(name=kind, value=kind) for kind in log.KINDS])
    @app_commands.describe(
        kind="Only these; upkeep is hidden otherwise",
        fighter="Only those with this name or word",
        user="Only this person's",
    )
    async def show_log(
        self, interaction: Interaction, kind: str = "all", fighter: AnyFighter = "", user: discord.User | None = None
    ) -> None:
        """List everything that has been done."""
        wanted = Filter(kind, user.id if user else 0, fighter[:100])
        found = await log.page(visit(interaction), wanted)
        await reply(interaction, rulings.log_page(found, wanted, await hold(interaction, text=wanted.text)))

    @app_commands.command(name="undo")
    @app_commands.describe(action="Its number in the log; the latest if left out")
    async def preview_undo(self, interaction: Interaction, action: ActionNumber = "", reason: str = "") -> None:
        """Take an action back, with all that depends on it."""
        undoing = await undo.preview(visit(interaction), action, reason)
        await reply(interaction, rulings.undo_preview(undoing, await hold(interaction, reason=reason)))

    @app_commands.command()
    @app_commands.rename(kind="type")
    @app_commands.describe(
        side_a="A fighter, a team, or names with commas",
        side_b="Their opponents",
        kind="What kind of fight",
        title="A title on the line",
        show="A show to hold it on; now if left out",
        minutes="The time limit",
        stamina_a="Side A's Stamina",
        stamina_b="Side B's Stamina",
        secret="Hide the Stamina until the bell",
        winner="Who is to win; Verify shows it",
        others="More fighters, each for themselves, with commas",
        finish="How it is to end",
        run_in="A fighter, or a stable, to interfere",
    )
    async def book(
        self,
        interaction: Interaction,
        side_a: Side,
        side_b: Side,
        kind: TypeName = "",
        title: TitleName = "",
        show: ShowName = "",
        minutes: int | None = None,
        stamina_a: int | None = None,
        stamina_b: int | None = None,
        secret: bool = False,
        winner: Rival = "",
        reason: str = "",
        others: Side = "",
        finish: FinishName = "",
        run_in: Rival = "",
    ) -> None:
        """Make a match without a challenge."""
        typed = Booking(
            side_a, side_b, kind, title, minutes, stamina_a, stamina_b, secret, winner, reason, others, finish, run_in
        )
        who = visit(interaction)
        await reply(
            interaction, edited(await planning.book(who, typed, show)) if show else await booking.book(who, typed)
        )


async def setup(bot: commands.Bot) -> None:
    """Add the cog."""
    await bot.add_cog(GM())
