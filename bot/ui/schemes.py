"""The sealed choice before a fight: its button, its form and the private receipt."""

from bot.engine.forms import Answers, Page
from bot.league.players import schemes
from bot.store.fighters import Fighter
from bot.ui.kit.controls import control, form
from bot.ui.kit.posts import Panel, Tint, Widget, say
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bold, bullets, escape

MOST_CHOICES = 25


def button(fighter: Fighter, label: str) -> Widget:
    """Offer the choice for one fighter."""
    return scheme(fighter.id, fighter.fights).button(label)


async def _ask(interaction: Interaction, fighter_id: int, _fights: int, /) -> Page:
    return await schemes.page(visit(interaction), fighter_id)


@form("scheme", _ask)
async def scheme(interaction: Interaction, answers: Answers, fighter_id: int, fights: int) -> None:
    """Seal a choice."""
    sealed = await schemes.seal(visit(interaction), fighter_id, fights, answers)
    first, *rest = sealed.notes
    panel = Panel(
        f"🔒 {escape(sealed.label)}: {escape(sealed.fighter.name)}", f"{bold(first)}\n{bullets(rest)}", Tint.QUIET
    )
    panel.footer("Sealed: nobody else knows, not even a GM, until the fight is told.")
    await reply(interaction, panel.post(button(sealed.fighter, "Change")))


@control("scheme-for")
async def scheme_for(interaction: Interaction, match_id: int) -> None:
    """Open the choice for whoever pressed, from a match's card."""
    first, *others = found = await schemes.candidates(visit(interaction), match_id)
    if others:
        await reply(
            interaction, say("For whom?", *(button(each, each.name) for each in found[:MOST_CHOICES])), new=True
        )
    else:
        await scheme.run(interaction, first.id, first.fights)
