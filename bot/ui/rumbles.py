"""A rumble's card, and its buttons."""

from bot.engine.forms import Pick
from bot.engine.names import counted
from bot.league.core.context import Visit
from bot.league.crowd.picks import On, options
from bot.league.rumbles import lobby as rumbles
from bot.league.rumbles.lobby import Lobby, Prospect, RumbleCard, Ticket
from bot.ui import picks
from bot.ui.delivery.mail import renders
from bot.ui.editor import personalise
from bot.ui.fight_night import book_me
from bot.ui.kit.controls import PRIMARY, SECONDARY, SUCCESS, control, selected
from bot.ui.kit.posts import Panel, Post, Tint, Widget, say
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bold, escape, stamp, worded
from bot.ui.sheets import show_sheet

TITLE = "💥 Rumble"
MOST_RESERVES = 25


def _when(lobby: Lobby) -> str:
    if lobby.league.row.paused_at or not lobby.rumble.due_at:
        return "It waits while the league is paused."
    return f"It starts {stamp(lobby.rumble.due_at)}."


async def card(who: Visit, lobby: Lobby) -> Post:
    """Show a rumble, and who is in it."""
    rumble, noun = lobby.rumble, lobby.league.game.noun
    if not rumble.due_at:
        over = f"Entries are closed. This is match #{rumble.match_id}." if rumble.match_id else ""
        return Panel(TITLE, over or "Called off: too few joined.", Tint.QUIET).post()
    lines = (
        f"Everyone against everyone, and the last one left wins. {_when(lobby)}",
        f"**No {noun}? Press Join, and you are dealt one.** The injured can join, and only pride is at stake.",
    )
    panel = Panel(TITLE, "\n\n".join(lines), Tint.FIGHT)
    names = ", ".join(escape(fighter.name) for fighter in lobby.field)
    panel.field(f"In: {len(lobby.field)} of {lobby.kind.most}", names or "Nobody yet.")
    buttons = join(rumble.id).button("Join", SUCCESS), start(rumble.id).button("Start", PRIMARY)
    return panel.post(*buttons, *picks.lists(await options(who, On.RUMBLE, [rumble.id]), picks.ROW))


def invitation(prospect: Prospect, where: str = "") -> Widget | None:
    """Return the button that opens or joins a rumble, if either can be done. It stays good when that changes."""
    if not (prospect.may_join or prospect.may_open):
        return None
    return step_in(prospect.league.id).button(f"Rumble{where}", SUCCESS if prospect.may_join else SECONDARY)


def _ticket(ticket: Ticket) -> Post:
    fighter, rumble = ticket.fighter, ticket.lobby.rumble
    gift = f"\n\nYou had no {ticket.lobby.league.game.noun}, so this one is yours, to keep and to change."
    reserves = [Pick(str(each.id), each.name) for each in ticket.reserves[:MOST_RESERVES]]
    body = f"{bold(fighter.name)} is in. {_when(ticket.lobby)}{gift if ticket.dealt else ''}"
    return Panel(TITLE, body, Tint.GOOD).post(
        personalise(fighter.id).button("Personalise", PRIMARY) if ticket.dealt else None,
        show_sheet(fighter.id).button("Sheet") if ticket.dealt else None,
        book_me(rumble.league_id, True).button("Book me on fight night") if ticket.invited else None,
        leave(rumble.id).button("Leave"),
        swap(rumble.id).select("Send another instead", reserves) if reserves else None,
    )


async def called(who: Visit, minutes: int | None, league_id: int | None = None) -> Post:
    """Open a rumble, or show the one that is open."""
    if lobby := (await rumbles.prospect(who, league_id)).open:
        return await card(who, lobby)
    lobby = await rumbles.open_one(who, minutes, league_id)
    length = counted(minutes or rumbles.USUAL_MINUTES, "minute")
    text = f"Your rumble is open in <#{lobby.league.row.channel_id}>, for {length}."
    if barred := (await rumbles.prospect(who, lobby.league.id)).barred:
        return Post(f"{text} You cannot join it yourself: {worded(barred)}")
    return Post(f"{text} Press Join to be in it yourself.", widgets=[join(lobby.rumble.id).button("Join", SUCCESS)])


@renders(RumbleCard)
async def rumble_card(who: Visit, notice: RumbleCard) -> Post:
    """Call for all comers."""
    return await card(who, await rumbles.view(who, notice.rumble_id))


@control("rumble")
async def step_in(interaction: Interaction, league_id: int) -> None:
    """Join the open rumble, or else open one."""
    who = visit(interaction)
    lobby = (await rumbles.prospect(who, league_id)).open
    post = _ticket(await rumbles.join(who, lobby.rumble.id)) if lobby else await called(who, None, league_id)
    await reply(interaction, post, new=True)


@control("rumble-join")
async def join(interaction: Interaction, rumble_id: int) -> None:
    """Enter a rumble."""
    await reply(interaction, _ticket(await rumbles.join(visit(interaction), rumble_id)))


@control("rumble-swap")
async def swap(interaction: Interaction, rumble_id: int) -> None:
    """Send another fighter instead."""
    await reply(interaction, _ticket(await rumbles.join(visit(interaction), rumble_id, int(selected(interaction)))))


@control("rumble-leave")
async def leave(interaction: Interaction, rumble_id: int) -> None:
    """Think better of it."""
    fighter = await rumbles.leave(visit(interaction), rumble_id)
    await reply(interaction, say(f"{fighter.name} is out of the rumble.", join(rumble_id).button("Join", SUCCESS)))


@control("rumble-start")
async def start(interaction: Interaction, rumble_id: int) -> None:
    """Start a rumble early."""
    await reply(interaction, f"The rumble is on, with {await rumbles.start(visit(interaction), rumble_id)} in it.")
