"""Fight night: starting it, and asking to be booked."""

from bot.engine.names import counted
from bot.league.core.context import Visit
from bot.league.shows import fight_night
from bot.league.shows.fight_night import NOTICE, FightNightCall, Night
from bot.ui.delivery.mail import renders
from bot.ui.kit.controls import PRIMARY, SUCCESS, Bound, control
from bot.ui.kit.posts import Panel, Post, Tint, Widget
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import stamp

TITLE = "📺 Fight night"
ABOUT = "A show that books itself, from the players who have asked for a match. Its card goes up a day ahead."


def _next(night: Night) -> str:
    """Say when the next card that could take a new name is drawn up and airs."""
    show = night.show
    if not (show and show.due_at):
        return "Fight night is off."
    if night.league.row.paused_at:
        return "It waits while the league is paused."
    if show.drawn:
        return f"Booking for {stamp(show.due_at, 'F')} has closed, and new names go on the card after it."
    return f"The next airs on {stamp(show.due_at, 'F')}, and its card is drawn up {stamp(show.due_at - NOTICE)}."


def pitch(night: Night) -> str:
    """Say what the `invitation` is for, as a paragraph to append."""
    if night.show:
        return "\n\nPress **Book me** for a match on every fight night."
    return "\n\nA GM can start fight night, a weekly show that books itself." if night.offered else ""


def invitation(night: Night) -> Widget | None:
    """Return the one press that a league's fight night is waiting for."""
    if night.show:
        return book_me(night.league.id, True).button("Book me", PRIMARY)
    return start(night.league.id).button("Start fight night", PRIMARY) if night.offered else None


def status(night: Night, *buttons: Widget | None) -> Post:
    """Tell a GM how fight night stands."""
    advice = "Move it with /gm show schedule. Add to a card with /gm book." if night.show else ""
    body = f"{ABOUT}\n\n{_next(night)} Asking to be booked: {counted(night.asked, 'player')}."
    return Panel(TITLE, body, Tint.GM).footer(advice).post(*buttons)


@control("night-start")
async def start(interaction: Interaction, league_id: int) -> None:
    """Start fight night at its usual time."""
    await reply(interaction, status(await fight_night.start(visit(interaction), league_id)))


@control("book-me")
async def book_me(interaction: Interaction, league_id: int, wanted: bool) -> None:
    """Ask for a match on each fight night, or for no more."""
    night = await fight_night.ask(visit(interaction), league_id, wanted=wanted)
    if not wanted:
        body = "You will not be booked again. A match that is on a card already still stands."
        post = Panel(TITLE, body, Tint.QUIET).post(invitation(night) if night.show else None)
    else:
        lacking = "" if night.has_fighter else f" First you need a {night.league.game.noun}."
        body = f"You are on the list, for one real match a show whenever you are fit.{lacking}\n\n{_next(night)}"
        create = Bound(f"start-fighter:{league_id}").button(f"Create a {night.league.game.noun}", SUCCESS)
        post = Panel(TITLE, body, Tint.GOOD).post(
            None if night.has_fighter else create, book_me(league_id, False).button("Stop booking me")
        )
    await reply(interaction, post, new=True)


@renders(FightNightCall)
async def call(who: Visit, notice: FightNightCall) -> Post:
    """Ask the league for names, for as long as fight night is on."""
    night = await fight_night.view(who, notice.league_id)
    if not night.show:
        return Panel(TITLE, _next(night), Tint.QUIET).post()
    return Panel(TITLE, f"{ABOUT}\n\n{_next(night)}", Tint.GOLD).post(invitation(night))
