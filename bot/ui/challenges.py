"""A match's card, from the challenge to the bell, and its buttons."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.dice import fingerprint
from bot.engine.errors import Refusal
from bot.engine.fights import Kind
from bot.engine.forms import Answers, Page
from bot.engine.names import counted
from bot.league.core.context import Visit
from bot.league.core.notices import MatchCard, settled_at_the_bell
from bot.league.crowd.picks import On, options
from bot.league.fights import challenges, records
from bot.league.fights.records import Corner, MatchView
from bot.store.matches import Phase
from bot.store.outbox import card_key
from bot.ui import picks, schemes
from bot.ui.delivery.mail import Manner, Revision, renders
from bot.ui.delivery.presses import presses_of
from bot.ui.kit.controls import DANGER, PRIMARY, SUCCESS, confirmation, control, form, held, hold, require_current
from bot.ui.kit.posts import Panel, Post, Tint, Widget, say
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import aside, bold, bullets, dotted, escape, stamp, worded

MOST_CORNERS = 8


def terms(view: MatchView) -> str:
    """List what kind of match it is."""
    match = view.match
    pools = (match.stamina_a, match.stamina_b)
    stamina = f"Stamina {' to '.join(str(pool or 'usual') for pool in pools)}" if any(pools) else ""
    return dotted(
        escape(view.kind.label),
        counted(match.minutes, "minute") if match.minutes else "",
        "" if match.unmarked or (match.secret and not match.bout) else stamina,
        "Exhibition" if view.exhibition and not match.rumble else "",
        escape(match.billing),
    )


def _state(view: MatchView) -> str:
    match = view.match
    if match.status is Phase.PROPOSED:
        empty = not any(corner.seat.side for corner in view.corners)
        opening = "Anyone may join." if match.lobby else "Open to anyone." if empty else "Waiting for an answer."
        if view.league.row.paused_at:
            return f"{opening} The league is paused."
        return f"{opening} Expires {stamp(match.due_at)}." if match.due_at else opening
    if match.status is Phase.CANCELLED:
        return f"**Off.** {worded(match.remark)}"
    if match.paused:
        return "Paused, until a GM resumes it."
    waiting = {Phase.REVIEW: "Agreed. It waits for a GM.", Phase.BOOKED: "Booked. It waits for its show."}
    return waiting.get(match.status, "**The fight is on!**")


def _past(view: MatchView) -> str:
    if not view.history or not view.history.record.fights:
        return ""
    record, (one, other) = view.history.record, sorted(view.corners, key=lambda corner: corner.seat.side)
    if record.wins == record.losses:
        return f"They stand level after {counted(record.fights, 'meeting')}."
    leader = one if record.wins > record.losses else other
    return (
        f"{escape(leader.name)} leads their series {max(record.wins, record.losses)}–{min(record.wins, record.losses)}."
    )


def _corner(view: MatchView, corner: Corner, *, begun: bool) -> str:
    fighter = corner.fighter
    who = "Beast" if fighter.kind is Kind.BEAST else escape(fighter.player)
    if corner.school and not fighter.owner_id:
        return escape(corner.school)  # which, unlike who plays them, stays true after their death
    record = "" if fighter.of_the_house or begun else str(fighter.record)
    caveat = f"⚠️ {worded(corner.caveat[:1].upper() + corner.caveat[1:])}" if corner.caveat else ""
    waiting = "⏳ Yet to accept" if view.match.status is Phase.PROPOSED and not corner.seat.agreed else ""
    nobody = fighter.status.capitalize() if fighter.school_id and fighter.gone else "No player"
    barred = corner.suspension and f"🚫 {corner.suspension}"
    return "\n".join(filter(None, (dotted(who, record), escape(corner.condition), barred, caveat, waiting))) or nobody


def _buttons(view: MatchView) -> list[Widget]:
    match = view.match
    if match.status is not Phase.PROPOSED:
        return []
    named = any(not corner.seat.agreed for corner in view.corners)
    if not match.lobby:
        refuse = [decline(match.id).button("Decline", DANGER)] if named else []
        return [accept(match.id).button("Accept", SUCCESS), *refuse, withdraw(match.id).button("Withdraw")]
    called_out = any(
        corner.seat.named and corner.fighter.owner_id not in (None, match.maker_id) for corner in view.corners
    )
    return [
        *([accept(match.id).button("Accept", SUCCESS)] if named else []),
        join(match.id).button("Join", SUCCESS),
        start(match.id).button("Start", PRIMARY),
        *([add_house(match.id).button("Add a house fighter")] if view.league.settings.house_fighters else []),
        decline(match.id).button("Decline" if called_out else "Leave", DANGER),
        withdraw(match.id).button("Withdraw"),
    ]


def _scheming(view: MatchView) -> list[Widget]:
    """Offer the sealed choice until the bell. The button is the same whoever has used it."""
    offered, waiting = view.league.schemes, view.match.status in (Phase.PROPOSED, Phase.REVIEW, Phase.BOOKED)
    return [schemes.scheme_for(view.match.id).button(offered.label)] if offered and waiting else []


def _warning(view: MatchView) -> str:
    league, asking = view.league, view.match.status is Phase.PROPOSED and not view.exhibition
    words = league.schemes.warning(league.rules, view.kind) if league.schemes and asking else ""
    return f"⚠️ {worded(words)}" if words else ""


def card(view: MatchView, *extra: Widget, told: bool = False, ringing: bool = False) -> Post:
    """Show a match without giving away its result. If its bell is `ringing`, show it as that will leave it."""
    match = view.match
    title = f"🏆 For {bold(view.title)}" if view.title else ""
    explained = aside(view.kind.note) if match.status is Phase.PROPOSED else ""
    rung = not view.league.game.turns if ringing else settled_at_the_bell(view.league.game, match)
    state = "**The bell has rung.**" if rung else "Fought." if told else _state(view)
    lines = (terms(view), explained, _warning(view), title, _past(view), state)
    tint = Tint.QUIET if (told and not rung) or match.status is Phase.CANCELLED else Tint.FIGHT
    panel = Panel(f"⚔️ {escape(view.headline)}", "\n".join(filter(None, lines)), tint)
    corners = sorted(view.corners, key=lambda corner: corner.seat.side)
    if ringing:
        corners = [replace(corner, condition="", caveat="", suspension="") for corner in corners]
    if len(corners) > MOST_CORNERS:
        panel.field(counted(len(corners), "fighter"), ", ".join(escape(corner.name) for corner in corners))
    for corner in corners if len(corners) <= MOST_CORNERS and match.status is not Phase.CANCELLED else ():
        panel.field(escape(corner.name), _corner(view, corner, begun=ringing or bool(match.bout)), inline=True)
    awaited = {c.fighter.owner_id or 0 for c in corners if not c.seat.agreed} if match.status is Phase.PROPOSED else ()
    panel.footer(f"Match #{match.id} · Seed hash {fingerprint(match.seed)[:16]}")
    return panel.post(*_buttons(view), *_scheming(view), *extra, pings=sorted(awaited))


async def open_card(who: Visit, view: MatchView, *extra: Widget, told: bool = False) -> Post:
    """Show a match, with its picks for as long as they are open."""
    offered = [] if view.match.bout or view.match.over else await options(who, On.MATCH, [view.match.id])
    return card(view, *extra, *picks.widgets(offered, len([*_buttons(view), *_scheming(view), *extra])), told=told)


@renders(MatchCard)
async def match_card(who: Visit, notice: MatchCard) -> Revision:
    """Post a match's card, or bring it up to date."""
    try:
        post = await open_card(who, await records.match_view(who, notice.match_id), told=notice.told)
        return Revision(card_key(notice.match_id), post, Manner.EDIT_ONLY if notice.told else Manner.EDIT)
    except Refusal:
        return Revision(card_key(notice.match_id), say(f"Match #{notice.match_id} was undone."), Manner.EDIT_ONLY)


async def _ask_entry(interaction: Interaction, match_id: int) -> Page:
    return Page("Step up", tuple(await challenges.entry_choices(visit(interaction), match_id)))


async def _enter(interaction: Interaction, answers: Answers, match_id: int) -> None:
    if changed := await challenges.changes(visit(interaction), match_id):
        await reply(interaction, _second_look(match_id, changed, await hold(interaction, **answers)), new=True)
    else:
        await _accept(interaction, answers, match_id)


async def _accept(interaction: Interaction, answers: Answers, match_id: int) -> None:
    """Enter a match. The press that sends it to the bell is answered by its card, which then needs no edit."""
    who, presses = visit(interaction), presses_of(interaction.client)
    async with presses.holding(interaction) as card_in_hand:
        what_next = await challenges.accept(who, match_id, answers)
        if card_in_hand and (post := await _at_the_bell(who, match_id)) and await presses.redraw(interaction, post):
            return
    await reply(interaction, what_next)


async def _at_the_bell(who: Visit, match_id: int) -> Post | None:
    view = await records.match_view(who, match_id)
    if view.match.status not in (Phase.READY, Phase.LIVE):
        return None
    return card(view, ringing=view.match.status is Phase.READY)


def _second_look(match_id: int, changed: Sequence[str], ticket: str) -> Post:
    return confirmation("Things have changed. Still accept?", bullets(changed), accept_anyway(match_id, ticket))


@control("accept-anyway")
async def accept_anyway(interaction: Interaction, match_id: int, ticket: str) -> None:
    """Accept a challenge, having seen what has changed since it was made."""
    who = visit(interaction)
    changed = await challenges.changes(who, match_id)
    require_current(interaction, _second_look(match_id, changed, ticket), "Press Accept on the challenge again.")
    await reply(interaction, await challenges.accept(who, match_id, await held(interaction, ticket)))


accept = form("accept", _ask_entry)(_enter)
join = form("join", _ask_entry)(_enter)


@control("decline")
async def decline(interaction: Interaction, match_id: int) -> None:
    """Turn a challenge down, or leave a lobby."""
    await reply(interaction, await challenges.decline(visit(interaction), match_id))


@control("withdraw")
async def withdraw(interaction: Interaction, match_id: int) -> None:
    """Take a challenge back."""
    await reply(interaction, await challenges.withdraw(visit(interaction), match_id))


@control("start")
async def start(interaction: Interaction, match_id: int) -> None:
    """Close a lobby."""
    await reply(interaction, await challenges.start(visit(interaction), match_id))


@control("add-house")
async def add_house(interaction: Interaction, match_id: int) -> None:
    """Fill a place in a lobby."""
    await reply(interaction, await challenges.add_house_fighter(visit(interaction), match_id))


@control("fight-now")
async def fight_now(interaction: Interaction, fighter_id: int) -> None:
    """Take on the house."""
    await reply(interaction, await challenges.fight_now(visit(interaction), fighter_id), new=True)
