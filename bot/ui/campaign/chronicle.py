"""The campaign's public posts: a week's opening, and its chronicle."""

from collections.abc import Mapping, Sequence

from bot.games.schools.campaign.world import Topic
from bot.league.campaign import steering, views
from bot.league.campaign.weeks import WeekCard, WeekChronicle
from bot.league.core.context import Visit
from bot.store.campaign import Week, WeekPhase
from bot.ui.campaign import market
from bot.ui.campaign.orders import open_map, open_orders
from bot.ui.delivery.mail import painted, renders
from bot.ui.kit.controls import PRIMARY, SUCCESS, confirmation, control, held, selected
from bot.ui.kit.posts import Panel, Post, Tint
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bullets, stamp, worded
from bot.ui.results import show_match
from bot.ui.seasons import place_lines

TOP = 8  # of the season's table


@renders(WeekCard)
async def week_card(who: Visit, notice: WeekCard) -> Post:
    """Announce a week to the schools that it waits for."""
    bill = await views.bill(who, notice.week_id)
    week = bill.week
    closing = f"Orders close {stamp(week.deadline, 'F')}, or as soon as all are ready."
    closing = "A GM has the week paused." if bill.paused else closing
    lines = [*map(worded, bill.lines), closing if week.phase is WeekPhase.OPEN else "Orders have closed."]
    panel = Panel(f"Week {week.number} begins", "\n\n".join(lines), Tint.FIGHT)
    return panel.post(
        open_orders(week.league_id).button("Orders", SUCCESS),
        market.turn(week.league_id, -1).button("Auctions"),
        open_map(week.league_id).button("Map"),
        pings=notice.pings,
    )


def _news(panel: Panel, news: Mapping[Topic, Sequence[str]]) -> Panel:
    for topic in Topic:
        panel.field(topic, bullets(news.get(topic, ())))
    return panel


def rehearsed(number: int, news: Mapping[Topic, Sequence[str]]) -> Post:
    """Show a GM how a week might go."""
    caveat = "Played on other dice, as if no player had given orders or bid. Nothing has changed."
    return _news(Panel(f"Rehearsal of week {number}", caveat, Tint.GM), news).post()


def closing(week: Week, warning: str, ticket: str) -> Post:
    """Ask before a GM closes a week that nobody has played."""
    return confirmation(f"Close week {week.number}?", worded(warning), confirm_closing(week.id, ticket))


@control("week-close")
async def confirm_closing(interaction: Interaction, week_id: int, ticket: str) -> None:
    """Close the week that the card names."""
    reason = (await held(interaction, ticket)).get("reason", "")
    await reply(interaction, await steering.resolve_now(visit(interaction), reason, (week_id, WeekPhase.OPEN)))


@renders(WeekChronicle)
async def chronicle(who: Visit, notice: WeekChronicle) -> Post:
    """Tell a week."""
    story = await views.story(who, notice.week_id)
    week = story.week
    event = views.event(week, story.money, beastless=story.beastless)
    panel = _news(Panel(f"The chronicle of week {week.number}", worded(f"{event}."), Tint.GOLD), story.news)
    panel.field("Renown this season", "\n".join(place_lines(enumerate(story.table[:TOP], 1))))
    return panel.picture(await painted(who, story.atlas, "map.png")).post(
        read_fight().select("Read a fight", story.fights) if story.fights else None,
        own_report(week.league_id, week.number).button("My report", PRIMARY),
    )


@control("week-fight")
async def read_fight(interaction: Interaction) -> None:
    """Show the fight that was picked."""
    await show_match.run(interaction, int(selected(interaction)))


@control("report")
async def own_report(interaction: Interaction, league_id: int, number: int) -> None:
    """Show a school its own report, with its rolls."""
    lines = await views.report(visit(interaction), league_id, number)
    await reply(interaction, Panel(f"Your report of week {number}", bullets(lines)).post())
