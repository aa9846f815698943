"""Picking winners: the buttons, the split afterwards, and the table."""

from collections.abc import Sequence

from bot.engine.display import paged
from bot.engine.errors import Refusal
from bot.engine.forms import Pick
from bot.engine.names import counted
from bot.league.crowd import picks, tipsters
from bot.league.crowd.picks import On, Option, Split
from bot.league.crowd.tipsters import Leaders, Tipster
from bot.league.fighters.roster import ROWS
from bot.ui.kit.controls import control, pager, selected
from bot.ui.kit.posts import Panel, Post, Tint, Widget
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import aside, bold, dotted, escape, worded
from bot.ui.sharing import share

MOST_WIDGETS, ROW, LIST = 25, 5, 25  # Discord's, on a message, in a row and in a list
MOST_FOR_ONE = 8  # buttons for a single match or tournament
SHARES_SHOWN = 4


def widgets(options: Sequence[Option], beside: int = 0) -> list[Widget]:
    """Offer picks as buttons or, where those would not fit `beside` a card's own or be too many to read, as lists."""
    alone = len({each.row_id for each in options}) == 1
    if len(options) <= (MOST_FOR_ONE if alone else MOST_WIDGETS - beside):
        return [pick(each.on, each.row_id, each.fighter_id).button(f"Pick {each.name}") for each in options]
    return lists(options, beside)


def lists(options: Sequence[Option], beside: int = 0) -> list[Widget]:
    """Offer picks in as many lists as they need."""
    entries = [Pick(f"{each.row_id} {each.fighter_id}", f"Pick {each.name}") for each in options]
    starts = range(0, len(entries), LIST)[: (MOST_WIDGETS - beside) // ROW]
    return [pick_from_list(options[0].on, at).select("Pick a winner", entries[at : at + LIST]) for at in starts]


@control("pick")
async def pick(interaction: Interaction, on: On, row_id: int, fighter_id: int) -> None:
    """Pick a winner."""
    who = visit(interaction)
    body = f"🎯 {worded(await picks.pick(who, on, row_id, fighter_id))}\n{aside(tipsters.RULES)}"
    await reply(interaction, Post(body), new=True)


@control("pick-list")
async def pick_from_list(interaction: Interaction, on: On, _start: int) -> None:
    """Pick a winner from one of a card's lists."""
    try:
        row_id, fighter_id = map(int, selected(interaction).split())
    except ValueError:
        raise Refusal("Choose a name from the list.") from None
    await pick.run(interaction, on, row_id, fighter_id)


def split_line(split: Split | None) -> str:
    """Say how the picks fell."""
    if not split:
        return ""
    made = sum(count for _, count in split.shares)
    shown = [each for each in split.shares if each[1] or len(split.shares) == 2][:SHARES_SHOWN]
    rest = made - sum(count for _, count in shown)
    shares = ", ".join(f"{escape(name)} {count}" for name, count in [*shown, *([("others", rest)] if rest else [])])
    return f"🎯 Picks: {shares}. " + (f"A right pick scores {split.worth}." if split.worth else "Nobody scores.")


def tipster_line(place: int, row: Tipster) -> str:
    """Write one place of a table of picks."""
    return dotted(f"`{place:>2}` {bold(row.name)}", counted(row.points, "point"), row.record)


def table(view: Leaders, page: int = 0) -> Post:
    """Show a page of the table of picks, and the visitor's own place."""
    page, count, shown = paged(list(enumerate(view.rows, 1)), page, ROWS)
    lines = [tipster_line(*each) for each in shown] or ["No pick has been settled yet. Look for **Pick** on a card."]
    if view.own_place and all(place != view.own_place for place, _ in shown):
        lines += ["…", tipster_line(view.own_place, view.rows[view.own_place - 1])]
    scope = f", {escape(view.season.name)}" if view.season and not view.all_time else ""
    panel = Panel(f"🎯 {escape(view.league.name)}: picks{scope}", "\n".join(lines), Tint.GOLD)
    panel.footer(dotted(tipsters.RULES, f"Page {page + 1} of {count}" if count > 1 else ""))
    other = show_table(view.league.id, not view.all_time, 0).button("This season" if view.all_time else "All time")
    turns = pager(lambda n: show_table(view.league.id, view.all_time, n), page, more=page + 1 < count)
    return panel.post(*turns, other if view.season else None, share().button("Share"))


@control("tipsters")
async def show_table(interaction: Interaction, league_id: int, all_time: bool, page: int) -> None:
    """Turn a page of the table of picks."""
    await reply(interaction, table(await tipsters.leaders(visit(interaction), league_id, all_time=all_time), page))
