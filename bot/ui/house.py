"""/gm house: the house at a glance, and a card for each of its fighters."""

from collections.abc import Sequence

from bot.engine import forms
from bot.engine.fights import Kind
from bot.engine.forms import MOST_LISTED, Answers, Page, Pick
from bot.league.fighters.finding import FighterRef
from bot.league.gm import house
from bot.league.gm.house import Casting, House
from bot.store.fighters import Fighter
from bot.ui.kit.controls import DANGER, PRIMARY, confirmation, control, form, require_current, selected
from bot.ui.kit.posts import Panel, Post, Tint, Widget
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bullets, escape


def overview(found: House) -> Post:
    """List the house, with ways to add to it and to change it."""
    beasts = [each for each in found.members if each.kind is Kind.BEAST]
    people = [each for each in found.members if each not in beasts]
    panel = Panel(f"The house of {escape(found.league.name)}", "" if found.members else "It has nobody.", Tint.GM)
    for title, some in (("Fighters", people), ("Beasts", beasts)):
        panel.field(title, escape(", ".join(each.name for each in some)))
    lists = {"Change a fighter": people, "Change a beast": beasts, "Hand a fighter to the house": found.unowned}
    widgets: list[Widget] = [
        choose(number).select(label, (Pick(str(each.id), each.name) for each in some))
        for number, (label, some) in enumerate(lists.items())
        if some
    ]
    widgets.append(cast(found.league.id, 0, False).button("New fighter", PRIMARY))
    widgets += [cast(found.league.id, 0, True).button("New beast", PRIMARY)] if beasts else []
    more = " For anyone not in a list, name them in /gm house." if max(map(len, lists.values())) > MOST_LISTED else ""
    return panel.footer(f"/league world sets every figure.{more}").post(*widgets)


def card(fighter: Fighter, news: str = "") -> Post:
    """Show one of the house's fighters."""
    panel = Panel(escape(fighter.name), fighter.story, Tint.GOOD if news else Tint.GM)
    what = "Beast" if fighter.kind is Kind.BEAST else "House fighter"
    return panel.footer(f"{what}, {fighter.pronouns.label}. /stats shows the build.").post(
        cast(fighter.league_id, fighter.id, False).button("Edit", PRIMARY),
        ask_to_retire(fighter.id).button("Retire", DANGER),
        back(fighter.league_id).button("The house"),
        content=news,
    )


def retirement(fighter: Fighter, losses: Sequence[str]) -> Post:
    """Ask before one of the house's fighters goes."""
    lines = [f"Nobody can challenge {fighter.name} any more. Their record and their matches stay.", *losses]
    return confirmation(f"Retire {fighter.name}?", bullets(lines), retire(fighter.id))


def _handing_over(fighter: Fighter, losses: Sequence[str]) -> Post:
    lines = [
        f"{fighter.name} keeps their record and build, accepts any challenge at once, and is never worse for a fight.",
        "They leave the rankings, and nobody can claim them.",
        *losses,
    ]
    return confirmation(f"Hand {fighter.name} to the house?", bullets(lines), take_over(fighter.id))


async def opened(interaction: Interaction, ref: FighterRef, *, retiring: bool = False) -> Post:
    """Show a fighter of the house, or offer it one who belongs to nobody."""
    fighter, losses = await house.subject(visit(interaction), ref)
    if not fighter.of_the_house:
        return _handing_over(fighter, losses)
    return retirement(fighter, losses) if retiring else card(fighter)


@control("house")
async def back(interaction: Interaction, league_id: int) -> None:
    """Show the house."""
    await reply(interaction, overview(await house.overview(visit(interaction), league_id)))


@control("house-choose")
async def choose(interaction: Interaction, _list: int) -> None:
    """Open the fighter who was picked."""
    await reply(interaction, await opened(interaction, int(selected(interaction))))


async def _ask(interaction: Interaction, league_id: int, fighter_id: int, beast: bool) -> Page:
    return await house.page(visit(interaction), league_id, fighter_id, beast=beast)


@form("house-cast", _ask)
async def cast(interaction: Interaction, answers: Answers, league_id: int, fighter_id: int, beast: bool) -> None:
    """Make a fighter, or change one."""
    who, page = visit(interaction), await _ask(interaction, league_id, fighter_id, beast)
    typed = Casting(**forms.read(page.fields, answers))
    fighter = await (house.change(who, fighter_id, typed) if fighter_id else house.make(who, typed, beast, league_id))
    await reply(interaction, card(fighter, "Changed." if fighter_id else "Ready to be challenged."))


@control("house-leave")
async def ask_to_retire(interaction: Interaction, fighter_id: int) -> None:
    """Show what retiring a fighter would end."""
    await reply(interaction, await opened(interaction, fighter_id, retiring=True))


@control("house-retire")
async def retire(interaction: Interaction, fighter_id: int) -> None:
    """Retire one of the house's fighters."""
    require_current(interaction, await opened(interaction, fighter_id, retiring=True))
    await reply(interaction, await house.retire(visit(interaction), fighter_id))


@control("house-take")
async def take_over(interaction: Interaction, fighter_id: int) -> None:
    """Hand a fighter to the house."""
    require_current(interaction, await opened(interaction, fighter_id))
    await reply(interaction, await house.take_over(visit(interaction), fighter_id))
