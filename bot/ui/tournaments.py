"""A tournament's sign-up card, its bracket and its podium."""

from collections.abc import Sequence

from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page
from bot.engine.names import counted
from bot.league.core.context import Visit
from bot.league.crowd.picks import On, Option, in_round, options, tournament_split
from bot.league.tournaments import entries, views
from bot.league.tournaments.draw import BracketCard, SignUpCard
from bot.league.tournaments.views import Prospectus, Standings
from bot.store.tournaments import Progress, Seeding, lane_of
from bot.ui import picks
from bot.ui.delivery.mail import Manner, Revision, painted, renders
from bot.ui.kit.controls import SUCCESS, control, form, held
from bot.ui.kit.posts import Panel, Post, Tint, say
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bold, bullets, dotted, escape, stamp, worded

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def _money(terms: Prospectus, amount: int) -> str:
    return escape(terms.league.currency(amount)) if amount and terms.league.currency else ""


def _start(terms: Prospectus) -> str:
    if not (due_at := terms.row.due_at):
        return "Sign-up has closed."
    if terms.league.row.paused_at:
        return "It waits while the league is paused."
    return f"It starts {stamp(due_at, 'F')} ({stamp(due_at)})."


def _sign_up_card(terms: Prospectus, offered: Sequence[Option]) -> Post:
    row = terms.row
    if row.status is Progress.CANCELLED:
        return Panel(f"🏟️ {escape(row.name)}", "**Cancelled.**", Tint.QUIET).post()
    prize = _money(terms, row.prize)
    lines = [
        dotted(row.format.capitalize(), escape(terms.kind)),
        "For teams of two: signing up enters your regular team" if row.teams else "",
        "Seeded by the rankings" if row.seeding is Seeding.RANKINGS else "Drawn at random",
        f"{counted(row.rest_days, 'day')} of rest between rounds" if row.rest_days else "",
        f"💰 **{prize}** for the top three" if prize else "",
        f"🏆 For {bold(terms.title)}, if it is vacant at the end" if terms.title else "",
        _start(terms),
    ]
    panel = Panel(f"🏟️ {escape(row.name)}", "\n".join(filter(None, lines)))
    names = ", ".join(escape(party.name) for party in terms.parties)
    panel.field(f"Entered: {len(terms.parties)} of up to {row.format.most}", names or "Nobody yet.")
    buttons = (sign_up(row.id).button("Sign up", SUCCESS), leave(row.id).button("Leave"))
    return panel.post(*(buttons if row.status is Progress.SIGN_UP else ()), *picks.widgets(offered, len(buttons)))


@renders(SignUpCard)
async def sign_up_card(who: Visit, notice: SignUpCard) -> Revision:
    """Invite entries, and keep the list of them true."""
    key = lane_of(notice.tournament_id)
    try:
        terms = await views.prospectus(who, notice.tournament_id)
        return Revision(key, _sign_up_card(terms, await options(who, On.TOURNAMENT, [terms.row.id])))
    except Refusal:
        return Revision(key, say("This tournament was undone."), Manner.EDIT_ONLY)


def _podium(view: Standings, remark: str, split: str) -> Panel:
    terms = view.terms
    if not view.podium:
        why = f"Nobody was left to claim it. {worded(remark)}".strip()
        return Panel(f"🏟️ {escape(terms.row.name)} ends with no winner", why, Tint.QUIET)
    placed = [(terms.parties[entry.seed - 1], entry) for _, entry in view.podium]
    winner = placed[0][0]
    lines = [
        dotted(f"{MEDALS.get(entry.place or 0, '▫️')} {bold(party.name)}", _money(terms, entry.prize))
        for party, entry in placed
    ]
    lines += [f"🏆 {bold(terms.title)} goes to {escape(winner.name)}!"] if terms.title else []
    lines += [f"🏆 {worded(remark)}"] if remark else []
    lines += [split] if split else []
    return Panel(f"🏟️ {escape(winner.does('wins', 'win'))} {escape(terms.row.name)}", "\n".join(lines), Tint.GOLD)


def _rest(view: Standings) -> str:
    if not view.begins_at:
        return ""
    if view.terms.league.row.paused_at:
        return "The fights wait while the league is paused.\n"
    return f"The fights begin {stamp(view.begins_at)}.\n"


@renders(BracketCard)
async def bracket_card(who: Visit, notice: BracketCard) -> Post:
    """Show where a tournament stands, and call those who fight next."""
    view = await views.standings(who, notice.tournament_id, notice.played)
    if view.next_round:
        body = _rest(view) + bullets(view.fixtures)
        panel = Panel(f"🏟️ {escape(view.terms.row.name)}: {view.next_round}", body, Tint.FIGHT)
    else:
        panel = _podium(view, notice.remark, picks.split_line(await tournament_split(who, notice.tournament_id)))
    offered = picks.widgets(await in_round(who, notice.tournament_id, notice.played + 1))
    return panel.picture(await painted(who, view.picture, "bracket.png")).post(*offered, pings=view.owner_ids)


async def _ask_entry(interaction: Interaction, tournament_id: int) -> Page:
    return await entries.entry_choices(visit(interaction), tournament_id)


@form("sign-up", _ask_entry)
async def sign_up(interaction: Interaction, answers: Answers, tournament_id: int) -> None:
    """Enter a tournament."""
    await reply(interaction, await entries.sign_up(visit(interaction), tournament_id, answers))


@control("sign-off")
async def leave(interaction: Interaction, tournament_id: int) -> None:
    """Leave a tournament that has not started."""
    await reply(interaction, await entries.leave(visit(interaction), tournament_id))


@control("tournament-withdraw")
async def confirm_withdrawal(interaction: Interaction, tournament_id: int, fighter_id: int, ticket: str) -> None:
    """Take a fighter out."""
    reason = (await held(interaction, ticket)).get("reason", "")
    await reply(interaction, await entries.withdraw(visit(interaction), tournament_id, fighter_id, reason))


@control("tournament-cancel")
async def confirm_cancellation(interaction: Interaction, tournament_id: int, ticket: str) -> None:
    """Cancel a tournament."""
    reason = (await held(interaction, ticket)).get("reason", "")
    await reply(interaction, await entries.cancel(visit(interaction), tournament_id, reason))
