"""/gm result."""

from discord import app_commands
from discord.ext import commands

from bot.league.fights.written import Written
from bot.league.shows import written_results
from bot.ui import written
from bot.ui.kit.options import Side, Suggested, TitleName, TypeName, group_of
from bot.ui.kit.replies import Interaction, reply, visit

Finish = app_commands.Transform[str, Suggested(lambda i, typed: written_results.finishes(visit(i), typed))]
AnyShow = app_commands.Transform[str, Suggested(lambda i, typed: written_results.show_names(visit(i), typed))]


@app_commands.command()
@app_commands.rename(kind="type")
@app_commands.describe(
    winner="A fighter or a team",
    loser="Who lost; commas between rivals, & between partners",
    finish="How it ended, or draw",
    title="A title on the line",
    show="Its show; a coming one airs it",
    date="When; today if left out",
    kind="What kind of fight",
)
async def result(
    interaction: Interaction,
    winner: Side,
    loser: Side,
    finish: Finish = "",
    title: TitleName = "",
    show: AnyShow = "",
    date: str = "",
    kind: TypeName = "",
    reason: str = "",
) -> None:
    """Record a match that was judged or written by hand."""
    typed = Written(winner, loser, finish, title, show, date.strip(), kind, reason)
    await reply(interaction, written.recorded(await written_results.record(visit(interaction), typed)))


async def setup(bot: commands.Bot) -> None:
    """Add the command to /gm."""
    group_of(bot, "gm").add_command(result)
