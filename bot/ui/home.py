"""/me and /week."""

from collections.abc import Iterator, Sequence

from bot.engine.careers import Counter
from bot.league.core.context import Visit
from bot.league.core.feature import Duty
from bot.league.core.league import League
from bot.league.gm.calendar import Week
from bot.league.players import home
from bot.league.players.home import Charge, Home, Membership, Proposal
from bot.league.rumbles.lobby import Prospect, home_with_prospects, prospects
from bot.store.fighters import Status
from bot.ui import schemes
from bot.ui.builder import rebuild, start_fighter
from bot.ui.challenges import accept, decline, fight_now, withdraw
from bot.ui.desk import decide
from bot.ui.fight_night import book_me
from bot.ui.kept import show_kept
from bot.ui.kit.controls import DANGER, PRIMARY, SUCCESS, control, pager
from bot.ui.kit.posts import Panel, Post, Widget
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bold, bullets, clip, dotted, escape, stamp, worded
from bot.ui.results import show_match
from bot.ui.rivals import first_fight, rematch
from bot.ui.rumbles import invitation
from bot.ui.stalls import BEST_SHELF, browse
from bot.ui.turns import open_turn

MOST_SHORTCUTS = 15


def _charge(charge: Charge) -> str:
    line = dotted(
        bold(charge.fighter.name), str(charge.fighter.record), escape(charge.balance), escape(charge.condition)
    )
    marks = {"🚫": charge.suspension, "⭐": charge.trainable, "🔒": charge.scheme}
    return "\n".join([line, *(f"{mark} {worded(words)}" for mark, words in marks.items() if words)])


def duty_lines(duties: Sequence[Duty]) -> list[str]:
    """Write what waits on a player."""
    return [f"⏳ {worded(duty.text)}" + (f", due {stamp(duty.due_at)}" if duty.due_at else "") for duty in duties]


def _proposal(each: Proposal, league: League) -> str:
    due_at = None if league.row.paused_at else each.match.due_at
    return f"⚔️ Your challenge #{each.match.id}: {escape(each.headline)}" + (
        f", expires {stamp(due_at)}" if due_at else ""
    )


def _booking(each: Proposal) -> str:
    show = escape(each.match.billing) or "the next show"
    return f"📺 Match #{each.match.id}: {escape(each.headline)}, booked for {show}"


def _answers(membership: Membership) -> Iterator[Widget]:
    """Yield the buttons of all that waits on the player, each worded so that it can be told from the others."""
    for duty in membership.duties:
        if duty.match_id and duty.turn:
            yield open_turn(duty.match_id, -1).button(f"Move in #{duty.match_id}", PRIMARY)
        elif duty.match_id:
            yield accept(duty.match_id).button(f"Accept #{duty.match_id}", SUCCESS)
            yield decline(duty.match_id).button(f"Decline #{duty.match_id}", DANGER)
            yield show_match(duty.match_id).button(f"See #{duty.match_id}")
    for each in membership.invitations:
        for verdict in each.question.verdicts:
            label = f"{verdict.label}: {clip(each.question.text, 40)}" if membership.invitations[1:] else verdict.label
            bound = decide(membership.league.id, f"p{each.petition_id}", verdict.key, False)
            yield bound.button(label, DANGER if verdict.grave else SUCCESS)


def _next_things(membership: Membership, where: str) -> Iterator[Widget]:
    for charge in membership.charges:
        fighter = charge.fighter
        whose = f": {fighter.name}" if where or membership.charges[1:] else ""
        if charge.trainable:
            yield browse(fighter.id, Counter.TRAIN, BEST_SHELF).button(f"Train {fighter.name}", SUCCESS)
        if fighter.may_rebuild:
            yield rebuild(fighter.id).button(f"Rebuild {fighter.name}")
        if charge.untried:
            yield fight_now(fighter.id).button(f"Fight now{whose}", SUCCESS)
        if charge.can_shop:
            yield browse(fighter.id, Counter.SHOP, BEST_SHELF).button(f"Shop{whose}")
        if (offered := membership.league.schemes) and fighter.status is Status.ACTIVE:
            yield schemes.button(fighter, offered.label + whose)
        if charge.last_match:
            yield rematch(charge.last_match).button(f"Rematch #{charge.last_match}")
    for each in membership.proposals:
        yield withdraw(each.match.id).button(f"Withdraw #{each.match.id}")


def _shortcuts(view: Home, rumbles: Sequence[Prospect]) -> list[Widget]:
    """List what waits on the player, then how they are booked, then what else is worth doing."""
    found: list[Widget] = []
    later: list[Widget] = []
    for membership in view.memberships:
        where = f" in {membership.league.name}" if len(view.memberships) > 1 else ""
        found += _answers(membership)
        later += _next_things(membership, where)
        if (booked := membership.booked) is not None:
            label = "Stop booking me" if booked else "Book me"
            found.append(book_me(membership.league.id, not booked).button(label + where))
    for each in rumbles:
        if button := invitation(each, f" in {each.league.name}" if rumbles[1:] else ""):
            (found if each.may_join else later).append(button)
    for league in view.to_join:
        label = f"Join {league.name}" if view.memberships or view.to_join[1:] else f"Create a {league.game.noun}"
        later.append(start_fighter(league.id).button(label, SUCCESS))
        if not (view.memberships or view.to_join[1:]) and league.settings.challenges != "off":
            later.append(first_fight(league.id).button("Fight now"))
    return list({widget.custom_id: widget for widget in (*found, *later)}.values())[:MOST_SHORTCUTS]


def dashboard(view: Home, page: int = 0, rumbles: Sequence[Prospect] = ()) -> Post:
    """Show a player's home."""
    ways = [*map(worded, view.ways_back), *(["Make one below."] if view.to_join else [])]
    start = " ".join(ways) or "To join a league, run /fighter create in its channel."
    panel = Panel("Your corner", "" if view.memberships else f"You have no fighter. {start}")
    for membership in view.memberships:
        lines = [
            *map(_charge, membership.charges),
            *duty_lines(membership.duties),
            *(_proposal(each, membership.league) for each in membership.proposals),
            *map(_booking, membership.bookings),
        ]
        panel.field(dotted(escape(membership.league.name), escape(membership.balance)), "\n".join(lines))
    panel.field("Notices", "\n\n".join(f"{stamp(note.at)}\n{worded(note.text.strip())}" for note in view.notes))
    away = "You are away: your turn clocks are stopped, within each league's limit." if view.away else ""
    return panel.footer(dotted(away, f"DM notifications are {'on' if view.wants_dms else 'off'}.")).post(
        *_shortcuts(view, rumbles),
        show_kept(0).button(f"Kept posts ({view.kept_posts})") if view.kept_posts else None,
        set_away(not view.away).button("I am back" if view.away else "Away"),
        set_dms(not view.wants_dms).button("Turn DMs off" if view.wants_dms else "Turn DMs on"),
        *pager(turn_notes, page, more=view.more_notes),
    )


async def corner(who: Visit, page: int = 0) -> Post:
    """Show the visitor's home, with any rumble that they could join or open."""
    view, rumbles = await home_with_prospects(who, page)
    return dashboard(view, page, rumbles)


@control("notes")
async def turn_notes(interaction: Interaction, page: int) -> None:
    """Turn a page of the notices."""
    await reply(interaction, await corner(visit(interaction), page))


@control("away")
async def set_away(interaction: Interaction, away: bool) -> None:
    """Go away, or come back."""
    who = visit(interaction)
    await reply(interaction, dashboard(await home.set_away(who, away=away), 0, await prospects(who)))


@control("dms")
async def set_dms(interaction: Interaction, wanted: bool) -> None:
    """Turn DM notifications on or off."""
    who = visit(interaction)
    await reply(interaction, dashboard(await home.set_dms(who, wanted=wanted), 0, await prospects(who)))


def week_panel(view: Week) -> Panel:
    """Show the league's date, and what is coming and due."""
    league = view.league
    turning = "The league is paused." if league.row.paused_at else f"The next day begins {stamp(view.next_day)}."
    panel = Panel(f"{escape(league.name)}: {view.today:%A %d %B %Y}", turning)
    panel.field("Waiting on you", "\n".join(duty_lines(view.duties)))
    timed = not league.row.paused_at  # resuming moves every time
    lines = (dotted(worded(text), stamp(when) if when and timed else "") for text, when in view.fixtures)
    panel.field("On the calendar", "\n".join(lines))
    for name, coming in view.coming.items():
        panel.field(escape(name), bullets(coming))
    return panel
