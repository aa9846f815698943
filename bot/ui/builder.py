"""The welcome, the builder, and a new fighter's first two buttons."""

from bot.engine.forms import Answers, Page, Pick, PickField, TextField
from bot.engine.names import NAME_LIMIT
from bot.league.core.context import Visit
from bot.league.core.feature import keeper_of
from bot.league.core.league import League
from bot.league.core.notices import Welcome
from bot.league.gm import setup
from bot.league.players import creation
from bot.league.players.creation import Debut, Workbench
from bot.league.shows import fight_night
from bot.store.fighters import Status
from bot.ui.challenges import fight_now
from bot.ui.delivery.mail import renders
from bot.ui.editor import personalise
from bot.ui.fight_night import book_me, invitation, pitch
from bot.ui.kit.controls import PRIMARY, SUCCESS, Bound, control, form, require_current, selected
from bot.ui.kit.posts import Panel, Post, Tint
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bold, escape
from bot.ui.sheets import show_sheet

OWN_BUILD = "(own)"


def _templates(league: League) -> list[Pick]:
    return [Pick(template.name, template.name, template.blurb) for template in league.game.builder.templates]


def debut(made: Debut) -> Post:
    """Greet a new fighter."""
    fighter = made.fighter
    waiting = fighter.status is Status.PENDING
    body = (
        "A GM will look them over first. Meanwhile, make them your own."
        if waiting
        else "Make them your own, or go straight to a first fight."
    )
    return Panel(
        f"{escape(fighter.name)} {'has applied to' if waiting else 'joins'} {escape(made.league.name)}", body, Tint.GOOD
    ).post(
        None if waiting else fight_now(fighter.id).button("Fight now", SUCCESS),
        personalise(fighter.id).button("Personalise", PRIMARY),
        book_me(made.league.id, True).button("Book me on fight night") if made.invited else None,
        show_sheet(fighter.id).button("Sheet"),
    )


def workbench(bench: Workbench) -> Post:
    """Show a build, with a button for each of its pages."""
    league, build = bench.league, bench.build
    lines = [bold(build.budget), *(f"⚠️ {escape(problem)}" for problem in build.problems)]
    panel = Panel(f"Building {escape(bench.name)}", "\n".join(lines), Tint.FIGHT if build.problems else Tint.PLAIN)
    for page in bench.pages:
        rows = (f"{escape(field.label)}: {bold(field.shown or 'none')}" for field in page.fields)
        panel.field(escape(page.label), "\n".join(rows), inline=True)
    return panel.footer("Only you can see this. Your build is kept until you confirm it.").post(
        *(fill_page(league.id, number).button(page.label, PRIMARY) for number, page in enumerate(bench.pages)),
        from_template(league.id).select("Start from a template", _templates(league)),
        randomise(league.id).button("Random"),
        confirm(league.id).button("Confirm", SUCCESS, disabled=bool(build.problems)),
    )


async def _shown_bench(interaction: Interaction, league_id: int, *, exactly: bool = False) -> Workbench:
    """Return the visitor's build, unless the card that was pressed shows another, or it is not `exactly` as shown."""
    bench = await creation.workbench(visit(interaction), league_id)
    advice = f"You have since worked on {bench.name} in another card. /fighter create opens the build under any name."
    require_current(interaction, workbench(bench), advice, title_only=not exactly)
    return bench


async def _ask_page(interaction: Interaction, league_id: int, number: int) -> Page:
    pages = (await _shown_bench(interaction, league_id)).pages
    return pages[min(number, len(pages) - 1)]


@form("build-page", _ask_page)
async def fill_page(interaction: Interaction, answers: Answers, league_id: int, number: int) -> None:
    """Enter a page of the builder."""
    await _shown_bench(interaction, league_id)
    await reply(interaction, workbench(await creation.fill_page(visit(interaction), league_id, number, answers)))


@control("build-template")
async def from_template(interaction: Interaction, league_id: int) -> None:
    """Load a template into the builder."""
    await _shown_bench(interaction, league_id)
    await reply(interaction, workbench(await creation.start_from(visit(interaction), league_id, selected(interaction))))


@control("build-random")
async def randomise(interaction: Interaction, league_id: int) -> None:
    """Load a random legal build."""
    await _shown_bench(interaction, league_id)
    await reply(interaction, workbench(await creation.start_from(visit(interaction), league_id, None)))


@control("build-confirm")
async def confirm(interaction: Interaction, league_id: int) -> None:
    """Make the fighter."""
    await _shown_bench(interaction, league_id, exactly=True)
    await reply(interaction, debut(await creation.confirm(visit(interaction), league_id)))


@control("rebuild")
async def rebuild(interaction: Interaction, fighter_id: int) -> None:
    """Open the builder for an imported fighter's free rebuild."""
    await reply(interaction, workbench(await creation.start_rebuild(visit(interaction), fighter_id)), new=True)


async def _ask_name(interaction: Interaction, league_id: int) -> Page:
    league = await creation.door(visit(interaction), league_id)
    picks = (*_templates(league)[:24], Pick(OWN_BUILD, "My own build", "Spend the points yourself"))
    fields = (TextField("name", "Name", NAME_LIMIT), PickField("template", "Build", picks, picks[0].value))
    return Page(f"Your {league.game.noun}", fields)


@form("start-fighter", _ask_name)
async def start_fighter(interaction: Interaction, answers: Answers, league_id: int) -> None:
    """Make a fighter from the welcome."""
    who, name, template = visit(interaction), answers.get("name", ""), answers.get("template", OWN_BUILD)
    if template == OWN_BUILD:
        await reply(interaction, workbench(await creation.start_build(who, name, league_id)))
    else:
        await reply(interaction, debut(await creation.from_template(who, name, template, league_id)))


@renders(Welcome)
async def welcome(who: Visit, notice: Welcome) -> Post:
    """Introduce a league."""
    league = await setup.league_by_id(who, notice.league_id)
    game, first = league.game, keeper_of(league).founding
    usual = f"Make your {game.noun} below. Then pick a fight with `/challenge`, and see `/help` for the rest."
    night = await fight_night.view(who, league.id)
    steps = (first.steps if first else usual) + pitch(night)
    panel = Panel(f"Welcome to {escape(league.name)}", f"{escape(game.blurb.rstrip('.'))}.\n\n{steps}", Tint.GOLD)
    return panel.footer(game.title).post(
        Bound(f"{first.control}:{league.id}").button(first.label, SUCCESS) if first else None,
        start_fighter(league.id).button(f"Create a {game.noun}", SUCCESS),
        invitation(night),
    )
