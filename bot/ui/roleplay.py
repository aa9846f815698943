"""Posts in character."""

from bot.engine.forms import Answers, Page
from bot.league.core.context import Visit
from bot.league.core.notices import RoleplayPost
from bot.league.fights import challenges
from bot.league.fights.challenges import Challenge
from bot.league.players import roleplay
from bot.ui.delivery.mail import renders
from bot.ui.kit.controls import DANGER, control, form, held
from bot.ui.kit.posts import Panel, Post
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bold, bullets, byline, dotted, prose


async def _ask_post(interaction: Interaction, fighter_id: int, kind: str, ticket: str, /) -> Page:
    call_out = (await held(interaction, ticket)).get("call_out", "")
    _, _, page = await roleplay.form(visit(interaction), fighter_id, kind, call_out)
    return page


@form("roleplay", _ask_post, topic=lambda fighter_id, *_, **__: f"roleplay:{fighter_id}")
async def write(interaction: Interaction, answers: Answers, fighter_id: int, kind: str, _ticket: str) -> None:
    """Publish a post."""
    changes = await roleplay.post(visit(interaction), fighter_id, kind, answers)
    await reply(interaction, Post(f"Your post is up.\n{bullets(changes)}".strip()))


@renders(RoleplayPost)
async def roleplay_post(who: Visit, notice: RoleplayPost) -> Post:
    """Show a post as its character."""
    view = await roleplay.view(who, notice.roleplay_id)
    author, target = view.who.fighter, view.target
    panel = Panel("", prose(view.post.prose)).speaker(author.name).portrait(author.name, view.who.portrait)
    # A show may air it long after it was written, when its fighter has a new player, or either has left.
    panel.footer(dotted(view.label, byline(author.owner_name) if author.owner_id == view.post.author_id else ""))
    if not target:
        return panel.post()
    words = f"{bold(author.name)} calls out {bold(target.name)}!"
    if author.gone or target.gone:
        return panel.post(content=words)
    button = answer_call_out(author.id, target.id).button(f"Fight {author.name}", DANGER)
    return panel.post(button, content=words, pings=filter(None, [target.owner_id]))


@control("call-out")
async def answer_call_out(interaction: Interaction, author_id: int, target_id: int) -> None:
    """Challenge the one who called you out."""
    await reply(interaction, await challenges.issue(visit(interaction), Challenge(author_id, target_id)))
