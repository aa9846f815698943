"""A school: founding it, its page, its recruits and gear, and leaving."""

from collections.abc import Sequence

from discord import app_commands

from bot.engine.display import Section
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page, Pick, PickField, TextField
from bot.engine.names import NAME_LIMIT
from bot.games.schools.campaign import colours, kit
from bot.league.campaign import founding, running, steering, views
from bot.league.core.context import Visit
from bot.league.gm import setup
from bot.store.schools import School
from bot.ui.builder import OWN_BUILD, build_field, make, start_fighter
from bot.ui.kit import errands
from bot.ui.kit.controls import (
    DANGER,
    PRIMARY,
    SUCCESS,
    cancel,
    confirmation,
    control,
    form,
    held,
    require_current,
    selected,
)
from bot.ui.kit.options import Suggested
from bot.ui.kit.posts import Panel, Post, Tint, say
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bold, escape, worded
from bot.ui.rivals import first_fight

SchoolName = app_commands.Transform[str, Suggested(lambda i, typed: views.school_names(visit(i), typed))]

RACES = tuple(kit.races())


def tint(school: School) -> int:
    """Return a school's colour, for the stripe of its cards."""
    return int(school.colour.removeprefix("#"), 16)


def _other_colour(school: School, wanted: str) -> str:
    if not wanted or colours.read(wanted) == school.colour:
        return ""
    given = next((name for name, code in colours.COLOURS.items() if code == school.colour), school.colour)
    return f"That colour is too like another school's, so yours is **{given}**.\n\n"


def founded(
    school: School,
    wanted: str = "",
    ticket: str = "",
    trouble: str = "",
    endowment: str = "",
    *,
    challenges: bool = True,
) -> Post:
    """Greet a new school, saying so if it could not have the colour or the gladiator that it wanted."""
    steps = "Now make your first gladiator. Then `/school recruit` hires more, and `/orders` plans each week."
    if endowment:
        own = "Add a champion of your own below, for free. Then `/orders` plans each week, or suggests it for you."
        steps = f"{worded(endowment)}\n\n{own}"
    panel = Panel(f"{escape(school.name)} opens its gates", _other_colour(school, wanted) + steps, tint(school))
    create = start_fighter(school.league_id, ticket).button("Create a gladiator", SUCCESS)
    fight = first_fight(school.league_id).button("Fight now") if challenges and not ticket else None
    return panel.post(create, fight, content=worded(trouble))


async def greeting(who: Visit, school: School, wanted: str, ticket: str = "", trouble: str = "") -> Post:
    """Greet a new school, with what it begins with and what its league allows."""
    endowment, league = await founding.endowment(who, school.id), await setup.league_by_id(who, school.league_id)
    return founded(school, wanted, ticket, trouble, endowment, challenges=league.takes_challenges)


async def _ask_founding(interaction: Interaction, league_id: int, ticket: str = "") -> Page:
    who = visit(interaction)
    await founding.door(who, league_id)
    free = tuple(Pick(name, name.capitalize()) for name in await founding.free_colours(who, league_id))
    note = "You need a school and a gladiator for that. Make them, and it goes ahead" if ticket else ""
    fields = (
        TextField("name", "Name of the school", NAME_LIMIT, note=note),
        PickField("colour", "Colour", free, free[0].value),
        TextField("gladiator", "Name of your first gladiator", NAME_LIMIT, required=bool(ticket)),
        build_field(await setup.league_by_id(who, league_id)),
    )
    return Page("Your school", fields)


@form("found-school", _ask_founding)
async def found_school(interaction: Interaction, answers: Answers, league_id: int, ticket: str = "") -> None:
    """Found a school, and make its first gladiator if one was named."""
    who = errands.on_the_way(interaction, "school")
    school = await founding.found(who, answers.get("name", ""), answers.get("colour", ""), league_id)
    interaction.extras.pop("remedy", None)  # the form cannot be sent again
    if not (name := answers.get("gladiator", "").strip()):
        await reply(interaction, await greeting(visit(interaction), school, answers["colour"], ticket))
        return
    endowment = await founding.endowment(visit(interaction), school.id)
    opening = f"{_other_colour(school, answers['colour'])}{bold(school.name)} opens its gates."
    news = " ".join(filter(None, (opening, worded(endowment), "`/orders` plans each week.")))
    try:
        await make(interaction, league_id, name, answers.get("template", OWN_BUILD), ticket, news)
    except Refusal as refusal:
        await reply(interaction, await greeting(visit(interaction), school, answers["colour"], ticket, str(refusal)))


@control("quick-start")
async def quick_start(interaction: Interaction, league_id: int) -> None:
    """Turn the quick start on, from a new league's first reply."""
    await reply(interaction, await steering.allow_quick_start(visit(interaction), league_id))


def page(school: School, sections: Sequence[Section], *, own: bool) -> Post:
    """Show a school or its bank, with buttons for its own player."""
    panel = Panel(escape(school.name), "", tint(school)).sections(sections)
    if not own:
        return panel.post()
    return panel.footer("Goods reach the bank when a unit brings them to town, and leave it by /orders.").post(
        open_armoury(school.league_id).button("Equip", PRIMARY), recruit(school.league_id).button("Recruit")
    )


async def _ask_recruit(interaction: Interaction, league_id: int) -> Page:
    price = await founding.quote(visit(interaction), league_id)
    name = TextField("name", "Name", NAME_LIMIT, note="Leave it empty for a drawn one", required=False)
    races = tuple(await founding.races(visit(interaction), league_id))
    return Page(f"A recruit, for {price}", (name, PickField("race", "Race", races, races[0].value)))


@form("recruit", _ask_recruit)
async def recruit(interaction: Interaction, answers: Answers, league_id: int) -> None:
    """Hire a recruit."""
    who, name = visit(interaction), answers.get("name", "").strip()
    await reply(interaction, await founding.recruit(who, name, answers.get("race", ""), league_id), new=True)


async def show_armoury(interaction: Interaction, name: str = "", league_id: int | None = None) -> bool:
    """Let a player choose whose gear to change. Return False, having done nothing, in a league with no campaign."""
    if not (found := await running.wearers(visit(interaction), league_id, name)):
        return False
    prompt = "Whose gear? A gladiator swaps with your goods on their hex, which in town is the bank."
    await reply(interaction, say(prompt, equip().select("Choose a gladiator", found)), new=True)
    return True


@control("armoury")
async def open_armoury(interaction: Interaction, league_id: int) -> None:
    """Ask whose gear to change."""
    if not await show_armoury(interaction, league_id=league_id):
        await reply(interaction, "This league has no schools. Try /fighter equip.", new=True)


async def _ask_kit(interaction: Interaction, fighter_id: int) -> Page:
    return await running.kit_form(visit(interaction), fighter_id)


@form("kit", _ask_kit)
async def change_kit(interaction: Interaction, answers: Answers, fighter_id: int) -> None:
    """Swap a gladiator's gear."""
    await reply(interaction, await running.equip(visit(interaction), fighter_id, answers), new=True)


@control("equip")
async def equip(interaction: Interaction) -> None:
    """Open the gear of the gladiator who was picked."""
    await change_kit.run(interaction, int(selected(interaction)))


def leaving(school: School, losses: str, *, may_go_away: bool = True) -> Post:
    """Offer to close a school, or only to let it sleep."""
    pause = (
        "To take a break instead, press **Go away**: your school stays safe and idle until your next `/orders`. "
        "With a camp, it stays away for the rest of this week at least."
    )
    if not may_go_away:
        pause = "A raid has been declared on your camp, so you can take a break instead only once that is over."
    return Panel(f"Close {escape(school.name)}?", f"{worded(losses)}\n\n{pause}", Tint.FIGHT).post(
        confirm_leave(school.id).button("Confirm", DANGER),
        go_away(school.id).button("Go away", PRIMARY) if may_go_away else None,
        cancel().button("Cancel"),
    )


async def farewell(who: Visit, school_id: int | None = None) -> Post:
    """Ask before the visitor closes their school."""
    school, losses = await running.leaving(who, school_id)
    return leaving(school, losses, may_go_away=await running.may_go_away(who, school.id))


@control("school-away")
async def go_away(interaction: Interaction, school_id: int) -> None:
    """Make a school dormant."""
    await reply(interaction, await running.go_away(visit(interaction), school_id))


@control("school-leave")
async def confirm_leave(interaction: Interaction, school_id: int) -> None:
    """Close one's own school."""
    require_current(interaction, await farewell(visit(interaction), school_id))
    await reply(interaction, await running.leave(visit(interaction), school_id))


@control("school-remove")
async def confirm_removal(interaction: Interaction, school_id: int, ticket: str) -> None:
    """Close a school by ruling."""
    require_current(interaction, removal(*await steering.removal(visit(interaction), school_id), ticket))
    reason = (await held(interaction, ticket)).get("reason", "")
    await reply(interaction, await steering.remove(visit(interaction), school_id, reason))


def removal(school: School, losses: str, ticket: str) -> Post:
    """Ask before a GM closes a school."""
    return confirmation(f"Remove {school.name}?", worded(losses), confirm_removal(school.id, ticket))
