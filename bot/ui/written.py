"""What a GM sees after writing a result, and the form for its write-up."""

from bot.engine.forms import Answers, Page
from bot.league.fights import written
from bot.league.shows.written_results import Recorded
from bot.ui.kit.controls import PRIMARY, form
from bot.ui.kit.posts import Post, say
from bot.ui.kit.replies import Interaction, reply, visit


def recorded(found: Recorded) -> Post:
    """Say what was recorded, and offer to write it up."""
    return say(found.summary, write_up(found.match_id).button("Add a write-up", PRIMARY))


async def _ask(interaction: Interaction, match_id: int) -> Page:
    return await written.write_up_form(visit(interaction), match_id)


@form("write-up", _ask)
async def write_up(interaction: Interaction, answers: Answers, match_id: int) -> None:
    """Add a part to a write-up."""
    done = await written.write_up(visit(interaction), match_id, answers)
    await reply(interaction, say(done, write_up(match_id).button("Add more")), new=True)
