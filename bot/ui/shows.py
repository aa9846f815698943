"""A show's card, before, on and after the air."""

from discord.app_commands import Transform

from bot.engine.errors import Refusal
from bot.engine.fights import Stage
from bot.engine.forms import Answers, NumberField, Page, Pick
from bot.league.core.context import Visit
from bot.league.crowd.picks import On, options
from bot.league.shows import cards, filling, line_by_line, planning, words
from bot.league.shows.cards import Item, ShowCard, ShowSummary, ShowView, ShowWords
from bot.league.shows.fight_night import Night
from bot.league.shows.planning import Edit
from bot.store.shows import Airing, Show, lane_of
from bot.ui import picks
from bot.ui.delivery.mail import Manner, Revision, renders
from bot.ui.fight_night import book_me, invitation, status
from bot.ui.kit.controls import DANGER, PRIMARY, confirmation, control, form, held, require_current
from bot.ui.kit.options import Suggested
from bot.ui.kit.posts import Panel, Post, Tint, Widget, say
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import aside, bold, dotted, escape, stamp, worded
from bot.ui.results import show_match

STAGES = {Stage.HOUSE: "House show", Stage.TV: "On TV", Stage.PPV: "Pay-per-view"}
AIRED = {Airing.ON_AIR: "**On the air!**", Airing.OVER: "The show is over."}
TINTS = {Airing.ON_AIR: Tint.FIGHT, Airing.OVER: Tint.QUIET}


def _line(place: int, item: Item, *, main_event: bool) -> str:
    if not item.match:
        return f"`{place}` 🎙️ {aside(item.text)}"
    notes = dotted(
        "Main event" if main_event else "",
        item.terms,
        f"For {item.title}" if item.title else "",
        "Joins whichever show airs next" if item.floating else "",
    )
    return f"`{place}` {'🏆 ' if item.title else ''}{bold(item.text)}\n{aside(notes)}".strip()


def _blank(show: Show) -> str:
    """Say why a card has nothing on it."""
    if show.status is not Airing.PLANNED:
        return "Nothing is left on the card."
    if show.drawn:
        return "Nothing is left on the card. The show airs only if something is added."
    return "The card is still to be announced."


def _card(view: ShowView) -> Panel:
    show, bouts = view.show, [item for item in view.items if item.match]
    if show.status is Airing.CANCELLED:
        return Panel(f"📺 {escape(show.name)}", "**Cancelled.**", Tint.QUIET)
    when = f"{stamp(show.due_at, 'F')} ({stamp(show.due_at)})" if show.due_at else "No date yet"
    if view.paused and show.due_at:
        when = "Waits while the league is paused"
    lines = [
        _line(place, item, main_event=len(bouts) > 1 and item is bouts[-1]) for place, item in enumerate(view.items, 1)
    ]
    heading = dotted(STAGES[show.stage], AIRED.get(show.status, when), show.repeat.capitalize() if show.repeat else "")
    heading += f"\n🏁 The last night of {bold(view.closes)}" if view.closes else ""
    lines += (
        [aside("The rest of the card goes up a day ahead.")] if show.trailed and not show.drawn and show.due_at else []
    )
    body = "\n".join([heading, "", *(lines or [_blank(show)])])
    return Panel(f"📺 {escape(show.name)}", body, TINTS.get(show.status, Tint.PLAIN))


def edited(edit: Edit) -> Post:
    """Tell the GM what was done, and show the card with what it still needs."""
    steps = [
        "" if edit.view.items else "Add matches with /gm show fill, or /gm book and its show option.",
        "" if edit.view.show.due_at else "Give it a time with /gm show schedule, or start it with /gm show air.",
    ]
    show_id = edit.view.show.id
    return (
        _card(edit.view)
        .footer(" ".join(steps).strip())
        .post(
            write_card(show_id).button("Write the card", PRIMARY),
            fill(show_id).button("Fill"),
            write_segment(show_id).button("Write a segment"),
            write_frame(show_id).button("Opening and close"),
            content=worded(edit.summary),
        )
    )


async def _ask_card(interaction: Interaction, show_id: int) -> Page:
    return await line_by_line.form(visit(interaction), show_id)


@form("show-card", _ask_card)
async def write_card(interaction: Interaction, answers: Answers, show_id: int) -> None:
    """Book several matches at once."""
    await reply(interaction, edited(await line_by_line.book(visit(interaction), show_id, answers)))


@control("show-fill")
async def fill(interaction: Interaction, show_id: int) -> None:
    """Add the usual number of matches."""
    await reply(interaction, edited(await filling.fill(visit(interaction), show_id)))


async def _ask_segment(interaction: Interaction, show_id: int) -> Page:
    return await words.segment_form(visit(interaction), show_id)


@form("show-segment", _ask_segment)
async def write_segment(interaction: Interaction, answers: Answers, show_id: int) -> None:
    """Put the GM's own words on a card."""
    place = int(NumberField("position", "Its place", 1, cards.MOST_SEGMENTS).read(answers.get("position", "")))
    text, billing = answers.get(words.TEXT.key, ""), answers.get(words.BILLING.key, "")
    await reply(interaction, edited(await words.add(visit(interaction), show_id, text, place, billing=billing)))


async def _ask_frame(interaction: Interaction, show_id: int) -> Page:
    return await words.frame_form(visit(interaction), show_id)


@form("show-frame", _ask_frame)
async def write_frame(interaction: Interaction, answers: Answers, show_id: int) -> None:
    """Set a show's opening and close."""
    await reply(interaction, edited(await words.frame(visit(interaction), show_id, answers)))


def _invitation(show: Show) -> Widget | None:
    """Let whoever sees a fight night ask for a match: on this one until its card is drawn up, and then on the next."""
    offered = show.books_itself and show.status is not Airing.CANCELLED
    in_time = show.status is Airing.PLANNED and not show.drawn
    return book_me(show.league_id, True).button("Book me" if in_time else "Book me next time") if offered else None


@renders(ShowCard)
async def show_card(who: Visit, notice: ShowCard) -> Revision:
    """Announce a show, keep that announcement true, and open the show."""
    key = lane_of(notice.show_id)
    try:
        view = await cards.view_of(who, notice.show_id)
    except Refusal:
        return Revision(key, say("This show was undone."), Manner.EDIT_ONLY)
    fresh = notice.opening or notice.drawn
    coming = [each.match.id for each in view.items[::-1] if each.match and view.show.status is Airing.PLANNED]
    offered = picks.widgets(await options(who, On.MATCH, coming), beside=1)
    post = _card(view).post(*offered, _invitation(view.show), pings=view.owner_ids if fresh else ())
    return Revision(key, post, Manner.REPLACE if fresh else Manner.EDIT if view.show.announced else Manner.EDIT_ONLY)


@renders(ShowWords)
async def show_words(who: Visit, notice: ShowWords) -> Post:
    """Air a GM's own words."""
    show, segment = await words.aired(who, notice.segment_id)
    return Panel(escape(segment.billing), segment.prose, Tint.GOLD).speaker(show.name).post()


@renders(ShowSummary)
async def show_summary(who: Visit, notice: ShowSummary) -> Post:
    """Close a show with its results."""
    view = await cards.view_of(who, notice.show_id)
    bouts = [(item.match, item.outcome) for item in view.items if item.match]
    lines = [
        f"`#{match.id}` {worded(outcome)}" + (f"\n🏆 {bold(match.remark)}" if match.remark and match.counted else "")
        for match, outcome in bouts
    ]
    panel = Panel(f"📺 {escape(view.show.name)}: the results", "\n".join(lines) or "There were no matches.", Tint.GOLD)
    entries = [Pick(str(match.id), f"#{match.id} {outcome}") for match, outcome in bouts]
    return panel.post(show_match(0).select("Open a match", entries) if entries else None, _invitation(view.show))


@control("show-remove")
async def confirm_removal(interaction: Interaction, show_id: int, match_id: int) -> None:
    """Take a booked match off a card, which calls it off."""
    await reply(interaction, edited(await planning.remove(visit(interaction), show_id, f"#{match_id}")))


def night_controls(night: Night) -> Post:
    """Show a GM fight night, with the button that starts or stops it."""
    stop = stop_night(night.show.id).button("Stop fight night", DANGER) if night.show else None
    return status(night, stop or invitation(night))


@control("night-stop")
async def stop_night(interaction: Interaction, show_id: int) -> None:
    """Ask before fight night is stopped, which is to cancel the next."""
    await reply(interaction, cancellation(*await planning.cancellation(visit(interaction), show_id), ""))


def cancellation(show: Show, consequences: str, ticket: str) -> Post:
    """Ask before a show is cancelled."""
    return confirmation(f"Cancel {show.name}?", worded(consequences), confirm_cancellation(show.id, ticket))


@control("show-cancel")
async def confirm_cancellation(interaction: Interaction, show_id: int, ticket: str) -> None:
    """Cancel a show."""
    require_current(interaction, cancellation(*await planning.cancellation(visit(interaction), show_id), ticket))
    reason = (await held(interaction, ticket)).get("reason", "")
    await reply(interaction, await planning.cancel(visit(interaction), show_id, reason))


ShowName = Transform[str, Suggested(lambda i, typed: cards.show_names(visit(i), typed))]
