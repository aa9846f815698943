"""Editing and retiring a fighter."""

from collections.abc import Sequence

from bot.engine.forms import Answers, Page
from bot.league.fights import departures
from bot.league.players import editing, membership, teams
from bot.league.players.editing import Wardrobe
from bot.store.fighters import Fighter
from bot.ui import schemes
from bot.ui.kit.controls import PRIMARY, confirmation, control, form, require_current
from bot.ui.kit.posts import Panel, Post, Tint
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bold, bullets, clip, escape, worded


def wardrobe(view: Wardrobe) -> Post:
    """Show what can be changed, with a button for each page."""
    fighter = view.fighter
    changes = "\n".join(f"✅ {worded(change)}" for change in view.changes)
    panel = Panel(f"Editing {escape(fighter.name)}", changes, Tint.GOOD if changes else Tint.PLAIN)
    for page in view.pages:
        rows = (
            f"{escape(field.label)}: {bold(clip(' '.join(field.shown.split()), 60) or 'none')}" for field in page.fields
        )
        panel.field(escape(page.label), "\n".join(rows), inline=True)
    return panel.footer("For a portrait, attach a picture to /fighter edit.").post(
        *(edit_page(fighter.id, page.key or page.label).button(page.label, PRIMARY) for page in view.pages),
        schemes.button(fighter, view.schemes) if view.schemes else None,
        remove_portrait(fighter.id).button("Remove portrait") if fighter.portrait_id else None,
    )


@control("personalise")
async def personalise(interaction: Interaction, fighter_id: int) -> None:
    """Open the editor."""
    await reply(interaction, wardrobe(await editing.wardrobe(visit(interaction), fighter_id)), new=True)


async def _ask_page(interaction: Interaction, fighter_id: int, label: str) -> Page:
    return await editing.page(visit(interaction), fighter_id, label)


@form("edit", _ask_page)
async def edit_page(interaction: Interaction, answers: Answers, fighter_id: int, label: str) -> None:
    """Apply a page of the editor."""
    await reply(interaction, wardrobe(await editing.edit(visit(interaction), fighter_id, label, answers)))


@control("no-portrait")
async def remove_portrait(interaction: Interaction, fighter_id: int) -> None:
    """Take a fighter's portrait away."""
    await reply(interaction, wardrobe(await editing.set_portrait(visit(interaction), fighter_id, None)))


def retirement(fighter: Fighter, losses: Sequence[str]) -> Post:
    """Ask before a fighter retires."""
    consequences = bullets([f"{fighter.name} will never fight again. Their record stays.", *losses])
    return confirmation(f"Retire {fighter.name}?", consequences, retire(fighter.id))


@control("retire")
async def retire(interaction: Interaction, fighter_id: int) -> None:
    """Retire a fighter."""
    require_current(interaction, retirement(*await departures.retirement(visit(interaction), fighter_id)))
    fighter = await departures.retire(visit(interaction), fighter_id)
    await reply(interaction, f"{fighter.name} has retired.")


def break_up(fighter: Fighter, partner: Fighter) -> Post:
    """Ask before a team breaks up."""
    consequence = f"{fighter.name} and {partner.name} will no longer be regular partners."
    return confirmation(f"Break up {fighter.team}?", worded(consequence), disband(fighter.id))


@control("disband")
async def disband(interaction: Interaction, fighter_id: int) -> None:
    """Break up a team."""
    require_current(interaction, break_up(*await teams.team_of(visit(interaction), fighter_id)))
    await reply(interaction, await teams.propose(visit(interaction), fighter_id, "", ""))


def leave_stable(fighter: Fighter, remaining: str) -> Post:
    """Ask before a fighter leaves their stable."""
    consequence = f"That leaves {remaining}." if remaining else "Nobody else is in it, so it will end."
    title = f"Should {fighter.name} leave {fighter.stable}?"
    return confirmation(title, worded(consequence), confirm_leaving(fighter.id))


@control("leave-stable")
async def confirm_leaving(interaction: Interaction, fighter_id: int) -> None:
    """Leave a stable."""
    require_current(interaction, leave_stable(*await membership.leaving(visit(interaction), fighter_id)))
    await reply(interaction, await membership.leave(visit(interaction), fighter_id))
