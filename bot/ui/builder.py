"""The welcome, the builder, and a new fighter's first two buttons."""

from dataclasses import replace

from bot.engine.display import Value
from bot.engine.errors import Refusal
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
from bot.ui.kit import errands
from bot.ui.kit.controls import PRIMARY, SUCCESS, Bound, control, form, held, require_current, selected
from bot.ui.kit.funnel import explain
from bot.ui.kit.posts import Panel, Post, Tint
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import aside, bold, dotted, escape, row, worded
from bot.ui.sheets import show_sheet

OWN_BUILD = "(own)"


def _templates(league: League) -> list[Pick]:
    return [Pick(template.name, template.name, template.blurb) for template in league.game.templates(league.rules)]


def debut(made: Debut, *, busy: bool = False) -> Post:
    """Greet a new fighter. One whose player is `busy` with an errand is not offered a fight as well."""
    fighter = made.fighter
    if made.rebuilt:
        panel = Panel(f"{escape(fighter.name)} is rebuilt", "Record, money and titles are as they were.", Tint.GOOD)
        return panel.post(show_sheet(fighter.id).button("Sheet"))
    waiting = fighter.status is Status.PENDING
    busy = busy or not made.league.takes_challenges
    body = (
        "A GM will look them over first. Meanwhile, make them your own."
        if waiting
        else "Make them your own whenever you like."
        if busy
        else "Make them your own, or go straight to a first fight."
    )
    return Panel(
        f"{escape(fighter.name)} {'has applied to' if waiting else 'joins'} {escape(made.league.name)}", body, Tint.GOOD
    ).post(
        None if waiting or busy else fight_now(fighter.id).button("Fight now", SUCCESS),
        personalise(fighter.id).button("Personalise", PRIMARY),
        book_me(made.league.id, True).button("Book me on fight night") if made.invited else None,
        show_sheet(fighter.id).button("Sheet"),
    )


async def arrive(interaction: Interaction, made: Debut, ticket: str, news: str = "") -> None:
    """Greet a new fighter, and carry on with whatever their player needed one for."""
    errand = await held(interaction, ticket)
    if errand and made.fighter.status is Status.PENDING:
        news, errand = f"{news} Once they are approved, try again what brought you here.".strip(), {}
    await reply(interaction, replace(debut(made, busy=bool(errand)), content=news))
    if errand:
        interaction.extras.update(resumed=True, league=errand["league"])
        if made.league.takes_challenges:
            interaction.extras["remedy"] = fight_now(made.fighter.id).button("Fight now", SUCCESS)
        try:
            await errands.run(interaction, errand)
        except Refusal as refusal:  # the form has done its work, so its draft must not be kept
            await explain(interaction, refusal)


def _result(bench: Workbench) -> str:
    """Sum up the fighter that a build makes, leaving out what only repeats an answer."""
    answered = {(field.label, field.shown) for page in bench.pages for field in page.fields}
    lines = [escape(bench.condition)]
    for section in [each for each in bench.sheet if each.narrow][:2]:
        values = (each for each in section.rows if isinstance(each, Value) and each.label)
        if news := [row(each) for each in values if (each.label, each.text) not in answered]:
            lines.append(f"{aside(section.title)} {dotted(*news)}")
    return "\n".join(lines)


def workbench(bench: Workbench) -> Post:
    """Show a build, with a button for each of its pages."""
    league, build = bench.league, bench.build
    lines = [bold(build.budget), *(f"⚠️ {worded(problem)}" for problem in (*build.problems, *build.warnings))]
    lines += ["**Confirm** also carries on with what brought you here."] if bench.errand else []
    if bench.rebuild:
        unpaid = " It pays out no money, whatever is left over." if build.money else ""
        lines.append(f"**Confirm** uses your one free rebuild.{unpaid}")
    title = f"{'Rebuilding' if bench.rebuild else 'Building'} {escape(bench.name)}"
    panel = Panel(title, "\n".join(lines), Tint.FIGHT if build.problems else Tint.PLAIN)
    for page in bench.pages:
        rows = (f"{escape(field.label)}: {bold(field.shown or 'none')}" for field in page.fields)
        panel.field(escape(page.label), "\n".join(rows), inline=True)
    panel.field("The result", _result(bench))
    return panel.footer("Only you can see this. Your build is kept until you confirm it.").post(
        *(fill_page(league.id, number).button(page.label, PRIMARY) for number, page in enumerate(bench.pages)),
        from_template(league.id).select("Start from a template", _templates(league)),
        randomise(league.id).button("Random"),
        preview(league.id).button("Sheet", disabled=not bench.sheet),
        confirm(league.id).button("Confirm", SUCCESS, disabled=bool(build.problems)),
    )


async def _shown_bench(interaction: Interaction, league_id: int, *, exactly: bool = False) -> Workbench:
    """Return the visitor's build, unless the card that was pressed shows another, or it is not `exactly` as shown."""
    bench = await creation.workbench(visit(interaction), league_id)
    advice = (
        f"Your build, {bench.name}, has changed since, in another card or with the league's rules. "
        "/fighter create opens it under any name."
    )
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


@control("build-sheet")
async def preview(interaction: Interaction, league_id: int) -> None:
    """Show the whole sheet that the build would make."""
    bench = await _shown_bench(interaction, league_id, exactly=True)
    panel = Panel(f"{escape(bench.name)}, as built so far").sections(bench.sheet)
    await reply(interaction, panel.post(), new=True)


@control("build-confirm")
async def confirm(interaction: Interaction, league_id: int) -> None:
    """Make the fighter."""
    bench = await _shown_bench(interaction, league_id, exactly=True)
    await arrive(
        interaction, await creation.confirm(errands.on_the_way(interaction, "fighter"), league_id), bench.errand
    )


@control("rebuild")
async def rebuild(interaction: Interaction, fighter_id: int) -> None:
    """Open the builder for a fighter's free rebuild."""
    await reply(interaction, workbench(await creation.start_rebuild(visit(interaction), fighter_id)), new=True)


def build_field(league: League) -> PickField:
    """Ask for a template, or for none."""
    picks = (*_templates(league)[:24], Pick(OWN_BUILD, "My own build", "Spend the points yourself"))
    return PickField("template", "Build", picks, picks[0].value)


async def make(interaction: Interaction, league_id: int, name: str, template: str, ticket: str, news: str = "") -> None:
    """Make a fighter by the answer to `build_field`, or open the builder."""
    who = errands.on_the_way(interaction, "fighter")
    if template == OWN_BUILD:
        bench = await creation.start_build(who, name, league_id, ticket)
        await reply(interaction, replace(workbench(bench), content=news))
    else:
        made = await creation.from_template(who, name, template, league_id)
        await arrive(interaction, made, ticket, news)


async def _ask_name(interaction: Interaction, league_id: int, ticket: str = "") -> Page:
    league = await creation.door(visit(interaction), league_id)
    note = f"You need a {league.game.noun} for that. Make one, and it goes ahead" if ticket else ""
    return Page(f"Your {league.game.noun}", (TextField("name", "Name", NAME_LIMIT, note=note), build_field(league)))


@form("start-fighter", _ask_name)
async def start_fighter(interaction: Interaction, answers: Answers, league_id: int, ticket: str = "") -> None:
    """Make a fighter from the welcome, or on the way to something that needs one."""
    await make(interaction, league_id, answers.get("name", ""), answers.get("template", OWN_BUILD), ticket)


@renders(Welcome)
async def welcome(who: Visit, notice: Welcome) -> Post:
    """Introduce a league."""
    league = await setup.league_by_id(who, notice.league_id)
    game, first = league.game, keeper_of(league).founding
    then = "Then wait to be booked" if league.settings.challenges == "off" else "Then pick a fight with `/challenge`"
    usual = f"Make your {game.noun} below. {then}, and see `/help` for the rest."
    night = await fight_night.view(who, league.id)
    steps = (first.steps if first else usual) + pitch(night)
    panel = Panel(f"Welcome to {escape(league.name)}", f"{escape(game.blurb.rstrip('.'))}.\n\n{steps}", Tint.GOLD)
    return panel.footer(game.title).post(
        Bound(f"{first.control}:{league.id}").button(first.label, SUCCESS) if first else None,
        start_fighter(league.id).button(f"Create a {game.noun}", SUCCESS),
        invitation(night),
    )
