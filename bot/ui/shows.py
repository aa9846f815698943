"""A show's card, before, on and after the air."""

from discord.app_commands import Transform

from bot.engine.errors import Refusal
from bot.engine.fights import Stage
from bot.engine.forms import Pick
from bot.league.core.context import Visit
from bot.league.shows import cards, planning
from bot.league.shows.cards import Item, ShowCard, ShowSummary, ShowView
from bot.league.shows.planning import Edit
from bot.store.shows import Airing, Show, lane_of
from bot.ui.delivery.mail import Manner, Revision, renders
from bot.ui.kit.controls import confirmation, control, held, require_current
from bot.ui.kit.options import Suggested
from bot.ui.kit.posts import Panel, Post, Tint, say
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import aside, bold, dotted, escape, stamp
from bot.ui.results import show_match

STAGES = {Stage.HOUSE: "House show", Stage.TV: "On TV", Stage.PPV: "Pay-per-view"}
AIRED = {Airing.ON_AIR: "**On the air!**", Airing.OVER: "The show is over."}
TINTS = {Airing.ON_AIR: Tint.FIGHT, Airing.OVER: Tint.QUIET}


def _line(place: int, item: Item, *, main_event: bool) -> str:
    if not item.match:
        return f"`{place}` 🎙️ {aside(item.text)}"
    notes = dotted(
        "Main event" * main_event,
        item.terms,
        f"For {item.title}" if item.title else "",
        "Joins whichever show airs next" * item.floating,
    )
    return f"`{place}` {'🏆 ' * bool(item.title)}{bold(item.text)}\n{aside(notes)}".strip()


def _card(view: ShowView) -> Panel:
    show, bouts = view.show, [item for item in view.items if item.match]
    if show.status is Airing.CANCELLED:
        return Panel(f"📺 {escape(show.name)}", "**Cancelled.**", Tint.QUIET)
    when = f"{stamp(show.due_at, 'F')} ({stamp(show.due_at)})" if show.due_at else "No date yet"
    lines = [
        _line(place, item, main_event=len(bouts) > 1 and item is bouts[-1]) for place, item in enumerate(view.items, 1)
    ]
    heading = dotted(STAGES[show.stage], AIRED.get(show.status, when))
    body = "\n".join([heading, "", *(lines or ["The card is still to be announced."])])
    return Panel(f"📺 {escape(show.name)}", body, TINTS.get(show.status, Tint.PLAIN))


def edited(edit: Edit) -> Post:
    """Tell the GM what was done, and show the card with what it still needs."""
    steps = [
        "Add matches with /gm show fill, or /gm book and its show option." * (not edit.view.items),
        "Give it a time with /gm show schedule, or start it with /gm show air." * (not edit.view.show.due_at),
    ]
    return _card(edit.view).footer(" ".join(steps).strip()).post(content=escape(edit.summary))


@renders(ShowCard)
async def show_card(who: Visit, notice: ShowCard) -> Revision:
    """Announce a show, keep that announcement true, and open the show."""
    key = lane_of(notice.show_id)
    try:
        view = await cards.view_of(who, notice.show_id)
    except Refusal:
        return Revision(key, say("This show was undone."), Manner.EDIT_ONLY)
    if notice.opening:
        return Revision(key, _card(view).post(pings=view.owner_ids), Manner.REPLACE)
    return Revision(key, _card(view).post(), Manner.EDIT if view.show.due_at else Manner.EDIT_ONLY)


@renders(ShowSummary)
async def show_summary(who: Visit, notice: ShowSummary) -> Post:
    """Close a show with its results."""
    view = await cards.view_of(who, notice.show_id)
    bouts = [(item.match, item.outcome) for item in view.items if item.match]
    lines = [
        f"`#{match.id}` {escape(outcome)}" + (f"\n🏆 {bold(match.remark)}" if match.remark and match.counted else "")
        for match, outcome in bouts
    ]
    panel = Panel(f"📺 {escape(view.show.name)}: the results", "\n".join(lines) or "There were no matches.", Tint.GOLD)
    picks = [Pick(str(match.id), f"#{match.id} {outcome}") for match, outcome in bouts]
    return panel.post(show_match(0).select("Open a match", picks) if picks else None)


@control("show-remove")
async def confirm_removal(interaction: Interaction, show_id: int, match_id: int) -> None:
    """Take a booked match off a card, which calls it off."""
    await reply(interaction, edited(await planning.remove(visit(interaction), show_id, f"#{match_id}")))


def cancellation(show: Show, consequences: str, ticket: str) -> Post:
    """Ask before a show is cancelled."""
    return confirmation(f"Cancel {show.name}?", escape(consequences), confirm_cancellation(show.id, ticket))


@control("show-cancel")
async def confirm_cancellation(interaction: Interaction, show_id: int, ticket: str) -> None:
    """Cancel a show."""
    require_current(interaction, cancellation(*await planning.cancellation(visit(interaction), show_id), ticket))
    reason = (await held(interaction, ticket)).get("reason", "")
    await reply(interaction, await planning.cancel(visit(interaction), show_id, reason))


ShowName = Transform[str, Suggested(lambda i, typed: cards.show_names(visit(i), typed))]
