"""A player's posts that are not public."""

from collections.abc import Sequence

from bot.league.fights import kept
from bot.league.fights.kept import Unpublished
from bot.ui.kit.controls import DANGER, confirmation, control, pager
from bot.ui.kit.posts import Panel, Post, Tint, say
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import stamp


def _page(posts: Sequence[Unpublished], page: int) -> Post:
    if not posts:
        return say("No post of yours is kept.")
    page = min(page, len(posts) - 1)
    post = posts[page]
    heading = "Your roleplay" if post.match_id == kept.NO_MATCH else f"Your post for match #{post.match_id}"
    panel = Panel(heading, post.prose, Tint.QUIET)
    return panel.footer(f"{page + 1} of {len(posts)} · Only you can see this.").post(
        *pager(show_kept, page, more=page + 1 < len(posts)),
        ask_to_discard(post.id).button("Discard", DANGER),
        content=f"Kept {stamp(post.at)}",
    )


@control("kept")
async def show_kept(interaction: Interaction, page: int) -> None:
    """Show one of the visitor's kept posts."""
    await reply(interaction, _page(await kept.posts(visit(interaction)), page))


@control("kept-discard")
async def ask_to_discard(interaction: Interaction, post_id: int) -> None:
    """Ask before a post is thrown away."""
    await reply(interaction, confirmation("Discard this post?", "It cannot be brought back.", discard(post_id)))


@control("kept-discard-confirm")
async def discard(interaction: Interaction, post_id: int) -> None:
    """Throw a kept post away."""
    await reply(interaction, _page(await kept.discard(visit(interaction), post_id), 0))
