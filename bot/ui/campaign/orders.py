"""/orders and /map."""

from bot.engine.forms import Answers, Page, Pick
from bot.games.schools.campaign.renown import WAYS
from bot.games.schools.land import TOWN
from bot.league.campaign import planning, views
from bot.league.campaign.planning import Plan
from bot.league.core.context import Visit
from bot.ui.campaign import market
from bot.ui.campaign.schools import open_armoury, tint
from bot.ui.delivery.mail import painted
from bot.ui.kit.controls import DANGER, PRIMARY, SUCCESS, control, form, selected
from bot.ui.kit.posts import Panel, Post
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bold, bullets, escape, stamp, worded

ROADS = [Pick(road, road.capitalize(), way) for road, way in WAYS.items()]


def panel(plan: Plan) -> Post:
    """Show the week's plan, with a button for each order that the chosen unit can take."""
    week, at, league_id = plan.week, plan.at, plan.school.league_id
    closing = f"Orders close {stamp(week.deadline)}, or when all are ready."
    timing = "A GM has the week paused." if plan.paused else closing
    lines = [
        worded(f"{views.event(week, plan.money, beastless=plan.beastless)}.") + f" {timing}",
        *map(worded, plan.notes),
        "✅ **You are ready.**" if plan.ready else "",
        f"💡 {worded(plan.news)}" if plan.news else "",
        f"👉 **Next:** {worded(plan.advice)}",
    ]
    title = f"{escape(plan.school.name)}: orders for week {week.number}"
    card = Panel(title, "\n".join(filter(None, lines)), tint(plan.school)).sections(plan.sections)
    return card.footer("Only you can see this. You can change it until the week closes.").post(
        pick_unit(league_id).select("Give orders to…", plan.units, at) if len(plan.units) > 1 else None,
        suggest_for(week.id, at).select(f"Road: {plan.road}. Suggest another…", ROADS),
        suggest(week.id, at).button("Suggest orders", SUCCESS),
        *(give(week.id, at, activity).button(activity, PRIMARY) for activity in plan.offered),
        declare(week.id).button("Declare a raid", DANGER) if plan.may_declare else None,
        explain_closed(league_id, at).button("Other orders") if plan.closed else None,
        spend(week.id, at).button("Spend") if plan.may_spend else None,
        open_armoury(league_id).button("Equip"),
        market.turn(league_id, -1).button("Auctions"),
        open_map(league_id).button("Map"),
        ready(week.id, at, False).button("Not ready")
        if plan.ready
        else ready(week.id, at, True).button("Ready", SUCCESS),
    )


@control("orders")
async def open_orders(interaction: Interaction, league_id: int) -> None:
    """Open the panel from a public post."""
    await reply(interaction, panel(await planning.plan(visit(interaction), league_id)))


@control("unit")
async def pick_unit(interaction: Interaction, league_id: int) -> None:
    """Turn the buttons to another unit."""
    await reply(interaction, panel(await planning.plan(visit(interaction), league_id, selected(interaction))))


@control("orders-closed")
async def explain_closed(interaction: Interaction, league_id: int, at: str) -> None:
    """Say, beside the panel, what each order that a unit cannot take is waiting for."""
    plan = await planning.plan(visit(interaction), league_id, at)
    lines = "\n".join(f"{bold(names)}: {worded(why)}" for names, why in plan.closed.items())
    title = f"Not possible {'in town' if plan.at == TOWN else f'at {plan.at}'}"
    await reply(interaction, Panel(title, lines or "Every order is open.", tint(plan.school)).post(), new=True)


async def _ask_order(interaction: Interaction, week_id: int, at: str, activity: str) -> Page:
    return await planning.order_form(visit(interaction), week_id, at, activity)


@form("order", _ask_order)
async def give(interaction: Interaction, answers: Answers, week_id: int, at: str, activity: str) -> None:
    """Give an order."""
    await reply(interaction, panel(await planning.give(visit(interaction), week_id, at, activity, answers)))


@control("orders-suggest")
async def suggest(interaction: Interaction, week_id: int, at: str) -> None:
    """Fill in the week."""
    await reply(interaction, panel(await planning.suggest(visit(interaction), week_id, at)))


@control("orders-road")
async def suggest_for(interaction: Interaction, week_id: int, at: str) -> None:
    """Fill in the week for the road that was picked."""
    await reply(interaction, panel(await planning.suggest(visit(interaction), week_id, at, selected(interaction))))


async def _ask_outlay(interaction: Interaction, week_id: int, _at: str, /) -> Page:
    return await planning.spending_form(visit(interaction), week_id)


@form("spend", _ask_outlay)
async def spend(interaction: Interaction, answers: Answers, week_id: int, at: str, /) -> None:
    """Buy from the town."""
    await reply(interaction, panel(await planning.spend(visit(interaction), week_id, at, answers)))


async def _ask_declaration(interaction: Interaction, week_id: int) -> Page:
    return await planning.declaration_form(visit(interaction), week_id)


@form("declare", _ask_declaration)
async def declare(interaction: Interaction, answers: Answers, week_id: int) -> None:
    """Declare a raid."""
    await reply(interaction, panel(await planning.declare(visit(interaction), week_id, answers)))


@control("ready")
async def ready(interaction: Interaction, week_id: int, at: str, wanted: bool) -> None:
    """Hand the plan in, or take it back."""
    await reply(interaction, panel(await planning.set_ready(visit(interaction), week_id, at, ready=wanted)))


async def chart(who: Visit, league_id: int | None = None) -> Post:
    """Show the map, with the same facts in words."""
    atlas, threats = await views.chart(who, league_id)
    card = Panel(
        escape(atlas.title), bullets([*(f"{each.name}: {each.whereabouts}" for each in atlas.schools), *threats])
    )
    picture = await painted(who, atlas, "map.png")
    return Post(embeds=card.embeds, uploads=[picture] if picture else [])  # an embed would show it a quarter smaller


@control("map")
async def open_map(interaction: Interaction, league_id: int) -> None:
    """Show the map beside the panel."""
    await reply(interaction, await chart(visit(interaction), league_id), new=True)
