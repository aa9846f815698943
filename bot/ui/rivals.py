"""Challenge and Stats in a member's menu, and the rematch."""

from bot.engine.forms import Answers, Page
from bot.league.players import rivals
from bot.ui.kit.controls import control, form
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.sheets import sheet


@control("member-stats")
async def show_stats(interaction: Interaction, user_id: int) -> None:
    """Show a member's fighter."""
    await reply(interaction, sheet(await rivals.sheet_of(visit(interaction), user_id)))


@control("member-challenge")
async def challenge_member(interaction: Interaction, user_id: int) -> None:
    """Challenge a member, in whichever league is meant."""
    await challenge.run(interaction, await rivals.league_of(visit(interaction)), user_id)


async def _ask_corners(interaction: Interaction, league_id: int, user_id: int) -> Page:
    return await rivals.challenge_form(visit(interaction), league_id, user_id)


@form("member-corners", _ask_corners)
async def challenge(interaction: Interaction, answers: Answers, league_id: int, user_id: int) -> None:
    """Challenge a member, once it is clear who fights."""
    await reply(interaction, await rivals.challenge(visit(interaction), league_id, user_id, answers))


@control("rematch")
async def rematch(interaction: Interaction, match_id: int) -> None:
    """Ask for the same match again."""
    await reply(interaction, await rivals.rematch(visit(interaction), match_id), new=True)
