"""/gm house."""

from discord import app_commands
from discord.ext import commands

from bot.engine.errors import Refusal
from bot.engine.story import Pronouns
from bot.league import suggestions
from bot.league.gm import house
from bot.league.gm.house import Casting
from bot.league.suggestions import Suggestions
from bot.ui import house as screens
from bot.ui.kit.options import Suggested, group_of
from bot.ui.kit.replies import Interaction, reply, visit


async def _fighters(interaction: Interaction, typed: str) -> Suggestions:
    found = await house.overview(visit(interaction))
    labelled = [(f"{each.name} ({each.kind})", each.name) for each in found.members]
    return suggestions.narrowed(typed, labelled + [(f"{each.name} (no player)", each.name) for each in found.unowned])


async def _models(interaction: Interaction, typed: str) -> Suggestions:
    models = await house.models(visit(interaction))
    return suggestions.narrowed(typed, ((f"{name} ({what})", name) for name, what in models.items()))


Subject = app_commands.Transform[str, Suggested(_fighters)]
Model = app_commands.Transform[str, Suggested(_models)]


@app_commands.command(name="house")
@app_commands.choices(pronouns=[app_commands.Choice(name=each.label, value=each.value) for each in Pronouns])
@app_commands.describe(
    fighter="One of the house's to change, or one with no player to hand to it",
    name="A new name; with no fighter, this makes one",
    story="Who they are",
    pronouns="How the story refers to them",
    like="A template, house fighter or beast whose build to copy",
    beast="Make the new one a beast",
    retire="Take the fighter out of the house",
)
async def run_house(
    interaction: Interaction,
    fighter: Subject = "",
    name: str | None = None,
    story: str | None = None,
    pronouns: str | None = None,
    like: Model = "",
    beast: bool | None = None,
    retire: bool = False,
) -> None:
    """Make, change or retire the house's fighters and beasts."""
    who, typed = visit(interaction), Casting(name, story, pronouns, like or None)
    changing = typed != Casting()
    if retire and (changing or not fighter):
        raise Refusal("To retire one of the house's fighters, give the fighter and nothing else.")
    if fighter and beast is not None:
        raise Refusal("Only a new fighter can be made a beast. Leave out either fighter or beast.")
    if fighter and changing:
        post = screens.card(await house.change(who, fighter, typed), "Changed.")
    elif fighter:
        post = await screens.opened(interaction, fighter, retiring=retire)
    elif changing:
        post = screens.card(await house.make(who, typed, beast), "Ready to be challenged.")
    else:
        post = screens.overview(await house.overview(who))
    await reply(interaction, post)


async def setup(bot: commands.Bot) -> None:
    """Add the command to /gm."""
    group_of(bot, "gm").add_command(run_house)
