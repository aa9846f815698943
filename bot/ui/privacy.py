"""Confirming a deletion of one's own data."""

from collections.abc import Sequence

from bot.league import privacy
from bot.league.privacy import Loss
from bot.ui.kit.controls import confirmation, control, require_current
from bot.ui.kit.posts import Post
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bold, bullets

_ALWAYS = (
    "Your id, names, posts, stories, portraits, picks, reasons and notices are erased, on every server.",
    "Your fighters' names, sheets and results stay, with no player, so that opponents keep their records. "
    "One who was dealt your own name in a rumble loses it.",
    "Messages that are already on Discord stay there.",
    "This cannot be undone. /privacy export saves a copy first.",
)


def deletion(losses: Sequence[Loss]) -> Post:
    """Show what deletion does, and what it ends in each league."""
    parts = [bullets(_ALWAYS), *(f"{bold(loss.league)}\n{bullets(loss.lines)}" for loss in losses)]
    return confirmation("Erase your data?", "\n\n".join(parts), confirm_erasure())


@control("erase-me")
async def confirm_erasure(interaction: Interaction) -> None:
    """Erase whoever presses it."""
    require_current(interaction, deletion(await privacy.losses(visit(interaction))))
    await privacy.delete(visit(interaction))
    await reply(interaction, "Your data has been erased.")
