"""The GM's desk, and the cards of questions that wait for an answer."""

from collections.abc import Sequence

from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page, Pick
from bot.engine.names import counted
from bot.league.core.context import Visit
from bot.league.core.league import League
from bot.league.core.notices import PetitionCard
from bot.league.core.petitions import Question
from bot.league.gm import desk
from bot.league.gm.desk import Item
from bot.ui.delivery.mail import Manner, Revision, renders
from bot.ui.kit.controls import DANGER, PRIMARY, SUCCESS, control, form, selected
from bot.ui.kit.posts import Panel, Post, Tint, Widget, say
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import clip, escape, prose, stamp, worded
from bot.ui.sheets import show_sheet

LISTED = 10


def _verdicts(league_id: int, key: str, question: Question, *, at_desk: bool) -> list[Widget]:
    return [
        decide(league_id, key, verdict.key, at_desk).button(verdict.label, DANGER if verdict.grave else SUCCESS)
        for verdict in question.verdicts
    ]


def _quick_lists(league_id: int, item: Item) -> list[Widget]:
    return [
        decide_at_once(league_id, item.key, each.key, field.key).select(
            f"{field.label}, and on to the next", field.picks
        )
        for each in item.question.verdicts
        if (field := each.quick)
    ]


def overview(league: League, items: Sequence[Item], key: str = "", done: str = "") -> Post:
    """Show one item in full, with its buttons, above a list of the others."""
    title, note = f"{escape(league.name)}: the desk", f"✅ {escape(done)}" if done else ""
    if not items:
        return Panel(title, "Nothing waits for you.", Tint.GM).post(content=note)
    item = next((each for each in items if each.key == key), items[0])
    question, others = item.question, [each for each in items if each is not item]
    due_at = None if league.row.paused_at else item.due_at
    lapse = f"*If nobody answers, the default applies {stamp(due_at)}.*" if due_at else ""
    panel = Panel(
        title, "\n".join(filter(None, (f"**{worded(question.text)}**", worded(question.details), lapse))), Tint.GM
    )
    panel.field("In their words", prose(question.prose))
    more = [f"- and {len(others) - LISTED} more"] if len(others) > LISTED else []
    panel.field(
        "Also waiting", "\n".join([*(f"- {worded(clip(each.question.text, 90))}" for each in others[:LISTED]), *more])
    )
    picks = [Pick(each.key, each.question.text) for each in others]
    return panel.footer(f"{counted(len(items), 'item')} in all").post(
        *_quick_lists(league.id, item),
        *_verdicts(league.id, item.key, question, at_desk=True),
        show_sheet(item.fighter_id).button("Sheet") if item.fighter_id else None,
        open_desk(league.id, "").select("Turn to another", picks) if picks else None,
        content=note,
    )


@control("desk")
async def open_desk(interaction: Interaction, league_id: int, key: str) -> None:
    """Open the desk at an item: the one in the id, or else the one picked from the list."""
    await reply(
        interaction, overview(*await desk.overview(visit(interaction), league_id), key or selected(interaction))
    )


async def _ask_verdict(interaction: Interaction, league_id: int, key: str, verdict: str, _at_desk: bool, /) -> Page:
    return await desk.verdict_form(visit(interaction), league_id, key, verdict)


@form("decide", _ask_verdict)
async def decide(
    interaction: Interaction, answers: Answers, league_id: int, key: str, verdict: str, at_desk: bool
) -> None:
    """Give a verdict, and at the desk turn to the next item."""
    done = await desk.decide(visit(interaction), league_id, key, verdict, answers)
    await reply(interaction, await _turn_on(interaction, league_id, verdict, done) if at_desk else done)


@control("decide-at-once")
async def decide_at_once(interaction: Interaction, league_id: int, key: str, verdict: str, field: str) -> None:
    """Give a verdict by one pick from a list, and turn to the next item."""
    done = await desk.decide(visit(interaction), league_id, key, verdict, {field: selected(interaction)})
    await reply(interaction, await _turn_on(interaction, league_id, verdict, done))


async def _turn_on(interaction: Interaction, league_id: int, verdict: str, done: str) -> Post:
    """Show the desk after a verdict, staying with a pile of roleplays for as long as it lasts."""
    league, items = await desk.overview(visit(interaction), league_id)
    pile = (item.key for item in items for each in item.question.verdicts if each.quick and each.key == verdict)
    return overview(league, items, next(pile, ""), done)


@renders(PetitionCard)
async def petition_card(who: Visit, notice: PetitionCard) -> Revision:
    """Post a question, or replace it with its answer."""
    key = f"petition:{notice.petition_id}"
    try:
        view = await desk.petition_view(who, notice.petition_id)
    except Refusal:
        return Revision(key, say("That request was undone."), Manner.EDIT_ONLY)
    row, question = view.row, view.question
    if not question or not row.due_at:
        settled = Panel("", worded(row.outcome), Tint.QUIET).post()
        return Revision(key, None, Manner.REPLACE) if notice.ruled else Revision(key, settled)
    waiting = "Lapses" if row.judge_id else "Waiting for a GM, or else settled"
    timing = "Its clock stands still while the league is paused" if view.paused else f"{waiting} {stamp(row.due_at)}"
    panel = Panel("", f"{worded(question.text)}\n*{timing}.*", Tint.PLAIN if row.judge_id else Tint.GM)
    read = (
        open_desk(row.league_id, f"p{row.id}").button("Read it", PRIMARY)
        if question.prose or question.details
        else None
    )
    verdicts = _verdicts(row.league_id, f"p{row.id}", question, at_desk=False)
    return Revision(key, panel.post(read, *verdicts, pings=filter(None, [row.judge_id])))
