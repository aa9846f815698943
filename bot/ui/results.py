"""A match's result, the proof of it, and the list of matches."""

from collections.abc import Sequence
from itertools import groupby

from bot.engine.careers import Counter
from bot.engine.forms import Answers, Page, Pick
from bot.engine.names import counted, listed
from bot.league.core.context import Visit
from bot.league.core.league import League
from bot.league.core.notices import ResultCard
from bot.league.crowd import aftermath
from bot.league.crowd.aftermath import Aftermath
from bot.league.fights import plans, player_actions, records, verifying
from bot.league.fights.records import PAGE, Brief, Corner, MatchView
from bot.league.fights.verifying import Finding, Proof
from bot.store.matches import Origin, Phase
from bot.ui import challenges, picks, rumbles
from bot.ui.delivery.mail import painted, renders
from bot.ui.kit.controls import PRIMARY, SUCCESS, control, form, pager, selected
from bot.ui.kit.posts import TITLE_LIMIT, Panel, Post, Tint, Widget
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bold, bullets, dotted, escape, worded
from bot.ui.rivals import next_things
from bot.ui.stalls import BEST_SHELF, browse
from bot.ui.stories import read_dice, read_story

_FINDINGS = {
    Finding.SEALED: "🔒 The match is not over, so its seed is still secret. Its hash is fixed already.",
    Finding.NOT_FOUGHT: "This match was never fought, so there is nothing to run again.",
    Finding.LEFT_OUT: "Its steps did not fit into the export that this league came from, so it cannot be run again.",
    Finding.WRITTEN: "✍️ This result was written by a GM. No dice were rolled, so there is nothing to run again.",
    Finding.IMPORTED: "📜 This result was imported with the league's history, so there is nothing to run again.",
    Finding.OLD_RULES: "☑️ This match was fought under older rules, so only its seed can be checked against its hash.",
    Finding.SAME: "✅ Verified. Run again from its seed and its choices, the fight gave the same events.",
    Finding.DIFFERENT: "❌ Run again, the fight did **not** give what is stored. Please tell whoever runs me.",
}
_ORIGINS = {Origin.WRITTEN: "✍️ Written by a GM", Origin.IMPORTED: "📜 From the league's history"}


def _readers(view: MatchView) -> list[Widget]:
    match = view.match
    if not match.bout or match.origin is Origin.IMPORTED:
        return []
    if match.origin is Origin.WRITTEN or match.unmarked:  # dice would show a script, or that there were none
        return [read_story(match.id, -1).button("Story"), verify(match.id).button("Verify")]
    dice = [read_dice(match.id, -1).button("Dice")] if view.league.game.fights.rolls else []
    return [read_story(match.id, -1).button("Story"), *dice, verify(match.id).button("Verify")]


def _booking_mark(view: MatchView) -> str:
    match = view.match
    booked = plans.parts(winner=match.booked_winner is not None, finish=bool(match.booked_finish), run_in=view.ran_in)
    return f"⚖️ The GM booked this {booked}." if booked and not match.unmarked else ""


def _placings(corners: Sequence[Corner]) -> str:
    """List the sides in the order given, with their places, where the verdict alone does not tell them."""
    sides = [list(side) for _, side in groupby(corners, key=lambda corner: corner.seat.side)]
    if len(sides) <= 2 or not all(side[0].seat.place for side in sides):
        return ""
    return "\n".join(f"`{side[0].seat.place}` {escape(listed(each.name for each in side))}" for side in sides)


def _in_a_crowd(corner: Corner) -> str:
    """Give a place and what it changed on one line, since a block for each would fill a phone many times over."""
    return f"`{corner.seat.place}` {dotted(bold(corner.name), *map(worded, corner.seat.changes.splitlines()))}"


async def result(who: Visit, view: MatchView, *, announce: bool = False) -> Post:
    """Show the result of a match that is in view."""
    return await result_of(who, view.match.id, announce=announce)


async def result_of(who: Visit, match_id: int, *, announce: bool = False) -> Post:
    """Show how a match ended and what it changed."""
    return await _card(who, await aftermath.of(who, match_id), announce=announce)


async def _card(who: Visit, after: Aftermath, *, announce: bool = False) -> Post:
    view = after.view
    match, intervened = view.match, view.rulings - view.match.booked
    imported = match.origin is Origin.IMPORTED
    elsewhere = f"Told in <#{view.thread_id}>" if view.thread_id not in (None, who.channel_id) else ""
    lines = (
        escape(match.billing) if imported else dotted(challenges.terms(view), elsewhere),
        f"🏆 {bold(match.remark)}" if match.remark else f"🏆 For {bold(view.title)}" if view.title and imported else "",
        f"{_ORIGINS[match.origin]}, dated {match.ended_on:%d %b %Y}."
        if match.origin in _ORIGINS and not match.unmarked
        else "",
        _booking_mark(view),
        f"⚖️ A GM stepped in {counted(intervened, 'time')}. Verify shows how." if intervened > 0 else "",
        picks.split_line(after.split),
    )
    verdict = escape(view.verdict.removesuffix("."))
    title, lead = (verdict, "") if len(verdict) <= TITLE_LIMIT else ("The result", f"**{verdict}**")
    panel = Panel(title, "\n".join(filter(None, (lead, *lines))), Tint.GOLD)
    corners = sorted(view.corners, key=lambda c: (c.seat.side != match.winner, c.seat.place or 0, c.seat.side))
    crowded = len(corners) > challenges.MOST_CORNERS and all(corner.seat.place for corner in corners)
    panel.field("Placings", "\n".join(map(_in_a_crowd, corners)) if crowded else _placings(corners))
    for corner in () if crowded else corners:
        panel.field(escape(corner.name), escape(corner.seat.changes), inline=True)
    panel.picture(await painted(who, after.picture)).footer(
        dotted(
            f"Match #{match.id}", f"Seed {match.seed}" if match.origin is Origin.PLAYED and not match.unmarked else ""
        )
    )
    learners = [corner for corner in corners if corner.seat.trainable and not corner.fighter.gone][:8]
    return panel.post(
        *(
            browse(each.fighter.id, Counter.TRAIN, BEST_SHELF).button(f"Train {each.name}", SUCCESS)
            for each in learners
        ),
        last_word(match.id).button("Closing post", PRIMARY) if view.last_words else None,
        *next_things(view),
        rumbles.invitation(after.prospect) if after.prospect else None,
        *_readers(view),
        pings=dict.fromkeys(corner.fighter.owner_id for corner in corners if announce and corner.fighter.owner_id),
    )


@renders(ResultCard)
async def result_card(who: Visit, notice: ResultCard) -> Post:
    """Announce a result to those who fought."""
    return await result_of(who, notice.match_id, announce=True)


async def match(who: Visit, ref: str | int) -> Post:
    """Show a match at whatever stage it is."""
    found = await aftermath.or_view(who, ref)
    if isinstance(found, Aftermath):
        return await _card(who, found)
    return await challenges.open_card(who, found, *_readers(found))


@control("match")
async def show_match(interaction: Interaction, match_id: int) -> None:
    """Open a match: the one in the id, or else the one picked from a list."""
    await reply(interaction, await match(visit(interaction), match_id or int(selected(interaction))), new=True)


def proof(found: Proof) -> Post:
    """Show whether a match holds up, and every time that a GM stepped in."""
    panel = Panel(
        f"Match #{found.match.id}: {escape(found.headline)}",
        _FINDINGS[found.finding],
        Tint.GOOD if found.finding is Finding.SAME else Tint.QUIET,
    )
    for number, (seed, digest) in enumerate(found.seeds):
        lines = ([f"Seed `{seed}`"] if seed else []) + [f"SHA-256 `{digest}`"]
        panel.field("New dice, after an undo or a restore" if number else "Dice", "\n".join(lines))
    dice = read_dice(found.match.id, -1).button("Dice") if found.has_dice and found.match.unmarked else None
    return panel.field("GM interventions", bullets(found.interventions) or "None.").post(dice)


@control("verify")
async def verify(interaction: Interaction, match_id: int) -> None:
    """Run a match again."""
    await reply(interaction, proof(await verifying.verify(visit(interaction), match_id)), new=True)


def _brief_line(brief: Brief) -> str:
    match = brief.match
    dated = "%d %b %Y" if match.origin is Origin.IMPORTED else "%d %b"
    stage = f"{match.ended_on:{dated}}" if match.ended_on else "paused" if match.paused else match.status
    text = brief.text.removesuffix(".") if match.status is Phase.DONE else brief.text  # a headline ends in a name
    return f"`#{match.id}` {escape(text)} · *{stage}*"


def listing(league: League, fighter_id: int, briefs: Sequence[Brief], page: int = 0) -> Post:
    """Show a page of matches."""
    shown = briefs[:PAGE]
    body = "\n".join(map(_brief_line, shown)) or "There are no matches yet. Start one with /challenge."
    entries = [Pick(str(brief.match.id), f"#{brief.match.id} {brief.text}") for brief in shown]
    return Panel(f"{escape(league.name)}: matches", body).post(
        show_match(0).select("Open a match", entries) if entries else None,
        *pager(lambda n: turn_listing(league.id, fighter_id, n), page, more=len(briefs) > PAGE),
    )


@control("matches")
async def turn_listing(interaction: Interaction, league_id: int, fighter_id: int, page: int) -> None:
    """Turn a page of the matches."""
    await reply(
        interaction, listing(*await records.listing(visit(interaction), fighter_id or None, page, league_id), page)
    )


async def _ask_last_word(interaction: Interaction, match_id: int) -> Page:
    return await player_actions.last_word_form(visit(interaction), match_id)


@form("last-word", _ask_last_word)
async def last_word(interaction: Interaction, answers: Answers, match_id: int) -> None:
    """Add a closing post."""
    await reply(interaction, await player_actions.have_last_word(visit(interaction), match_id, answers), new=True)
