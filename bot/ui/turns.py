"""Whose turn it is, and the buttons and forms that take it."""

from collections.abc import Sequence

from bot.engine.fights import Move
from bot.engine.forms import Answers, Page, Pick
from bot.engine.names import listed
from bot.league.core import drafts
from bot.league.core.context import Visit
from bot.league.core.notices import DrawOffer, TurnCall
from bot.league.fights import player_actions, turns
from bot.league.fights.kept import POST, draft_topic
from bot.league.fights.quoting import Message
from bot.league.fights.turns import Ask, Press, Turn
from bot.league.gm import moderation
from bot.store.outbox import call_key
from bot.ui.delivery.mail import Manner, Revision, renders
from bot.ui.kit.controls import (
    DANGER,
    PRIMARY,
    SECONDARY,
    SUCCESS,
    confirmation,
    control,
    form,
    held,
    hold,
    require_current,
    selected,
)
from bot.ui.kit.posts import Panel, Post, Tint, Widget, say
from bot.ui.kit.replies import Interaction, reply, visit
from bot.ui.kit.text import bold, clip, dotted, escape, mentions, stamp, worded

AS_PLAYER, AS_GM, QUOTING = range(3)
FEW, MOST_NAMED = 3, 6  # of moves and of names, that a phone has room to spell out


def _move_button(turn: Turn, ask: Ask, move: Move, mode: int) -> Widget:
    style = DANGER if move.warning else SECONDARY if move.free else PRIMARY
    bound = press(turn.match.id, turn.step_id, ask.prompt.seat, move.key, mode)
    return bound.button(move.label, style, disabled=bool(turn.held) and mode != AS_GM)


def _moves(turn: Turn, ask: Ask, mode: int) -> list[Widget]:
    return [_move_button(turn, ask, move, mode) for move in ask.prompt.moves]


def _options(ask: Ask) -> str:
    return "\n".join(f"{bold(move.label)}: {worded(move.note)}" for move in ask.prompt.moves if move.note)


def _away(turn: Turn) -> list[str]:
    return [ask.name for ask in turn.asks if ask.away and not ask.answered]


def _clock(turn: Turn) -> str:
    if turn.held:
        return f"⏸️ {worded(turn.held)}"
    if away := _away(turn):
        return f"The player of {escape(listed(away))} is away. Due {stamp(turn.deadline)} at the latest."
    return f"Due {stamp(turn.deadline)}."


def _own_prompt(turn: Turn, ask: Ask) -> Panel:
    state = "✅ Your orders are in. You can change them until the fight goes on." if ask.answered else ""
    body = "\n".join(filter(None, (worded(ask.prompt.text), state, _clock(turn))))
    panel = Panel(f"{escape(ask.name)} to move", body, Tint.FIGHT)
    panel.sections(ask.glance or turn.board).field("Moves", _options(ask) if len(ask.prompt.moves) <= FEW else "")
    return panel.footer(clip(f"Match #{turn.match.id} · {turn.headline}", 44))


def _details(turn: Turn, ask: Ask) -> Widget | None:
    abridged = turn.glance != turn.board or len(ask.prompt.moves) > FEW
    return show_details(turn.match.id).button("Details", disabled=bool(turn.held)) if abridged else None


@control("turn-details")
async def show_details(interaction: Interaction, match_id: int) -> None:
    """Show what a call leaves out so as to fit a phone: the whole board, and what each move does."""
    turn = await turns.details(visit(interaction), match_id)
    panel = Panel(escape(turn.headline), "", Tint.FIGHT)
    for ask in turn.asks:
        panel.field(f"Moves of {escape(ask.name)}", _options(ask))
    await reply(interaction, panel.sections(turn.board).footer(f"Match #{match_id}").post(), new=True)


def _some(names: Sequence[str]) -> str:
    return escape(listed(names if len(names) <= MOST_NAMED else [*names[:FEW], f"{len(names) - FEW} more"]))


def _roll_call(turn: Turn) -> Panel:
    waiting = [ask.name for ask in turn.asks if not ask.answered]
    ready = [ask.name for ask in turn.asks if ask.answered]
    lines = (f"⏳ {_some(waiting)}", f"✅ {_some(ready)}" if ready else "", _clock(turn))
    panel = Panel("Orders, please", "\n".join(filter(None, lines)), Tint.FIGHT).sections(turn.glance or turn.board)
    return panel.footer(f"Match #{turn.match.id} · Orders are sealed. Give them here, or with /act in a DM.")


@renders(TurnCall)
async def turn_call(who: Visit, notice: TurnCall) -> Revision:
    """Call whoever must choose, in place of the last call."""
    key, stub = call_key(notice.match_id), Post("-# This call has been replaced.") if notice.interrupts else None
    turn = await turns.call(who, notice.match_id, notice.step_id) if notice.step_id else None
    if not turn or not turn.asks:
        return Revision(key, None, Manner.REPLACE, stub)
    if turn.asks[0].prompt.sealed:
        panel, widgets = _roll_call(turn), [open_turn(turn.match.id, -1).button("Give orders", PRIMARY)]
    else:
        panel, widgets = _own_prompt(turn, turn.asks[0]), _moves(turn, turn.asks[0], AS_PLAYER)
    rescues = [aid(turn.match.id, seat).button(f"Come to help {name}", SUCCESS) for seat, name in turn.callers.items()]
    waiting = dict.fromkeys(ask.fighter.owner_id or 0 for ask in turn.asks if not ask.answered and not turn.held)
    nudge = "" if not waiting else "Time is running out." if notice.reminder and not _away(turn) else "It is your turn."
    post = panel.post(*widgets, _details(turn, turn.asks[0]), *rescues, content=nudge, pings=waiting)
    return Revision(key, post, Manner.EDIT if notice.quiet else Manner.REPLACE, stub)


def _pending(asks: Sequence[Ask], seat: int) -> Ask:
    wanted = [ask for ask in asks if ask.prompt.seat == seat] or [ask for ask in asks if not ask.answered]
    return (wanted or asks)[0]


def private_turn(turn: Turn, seat: int = -1, mode: int = AS_PLAYER, done: str = "", messages: int = 1) -> Post:
    """Show the moves of one seat, with a list of the others that the viewer can move for."""
    ask = _pending(turn.asks, seat)
    picks = [Pick(str(each.prompt.seat), each.name, "Orders are in" if each.answered else "") for each in turn.asks]
    others = (
        pick_seat(turn.match.id, mode).select("Another fighter", picks, str(ask.prompt.seat)) if picks[1:] else None
    )
    several = mode == AS_PLAYER and sum(not each.answered for each in turn.asks) > 1
    everyone = all_carry_on(turn.match.id, turn.step_id).button("All carry on", SUCCESS) if several else None
    chosen = "Your message is" if messages == 1 else f"Your {messages} messages are"
    advice = "The move must wait." if turn.held else "Add another, or choose the move."
    notes = {QUOTING: f"{chosen} your post. {advice}", AS_GM: "You are acting as the GM."}
    afresh = unquote(turn.match.id).button("Start over") if mode == QUOTING else None
    return _own_prompt(turn, ask).post(
        *_moves(turn, ask, mode),
        everyone,
        _details(turn, ask),
        afresh,
        others,
        content=dotted(worded(done), notes.get(mode, "")),
    )


@control("turn")
async def open_turn(interaction: Interaction, match_id: int, seat: int) -> None:
    """Show the visitor's moves."""
    await reply(interaction, private_turn(await turns.own_turn(visit(interaction), match_id), seat))


async def _take(interaction: Interaction, message: Message, match_id: int | None) -> None:
    who = visit(interaction)
    if message.id:
        turn, messages = await turns.take_message(who, message, match_id)
    else:
        turn, messages = await turns.quote(who, message.author_id, message.text, match_id), 1
    await reply(interaction, private_turn(turn, mode=QUOTING, messages=messages))


async def use_message(
    interaction: Interaction, author_id: int, text: str, message_id: int = 0, *, proxied: bool = False
) -> None:
    """Take a message as the post of the next move, asking first which fight it is for if several wait."""
    fights = await turns.quotable(visit(interaction), author_id, text, proxied=proxied)
    if len(fights) > 1:
        picks = [Pick(str(match_id), f"#{match_id} {headline}") for match_id, headline in fights.items()]
        ticket = await hold(interaction, post=text, message=str(message_id), proxied="yes" if proxied else "")
        await reply(interaction, say("Which fight is that for?", quote_in(ticket).select("Choose a fight", picks)))
    else:
        message = Message(message_id, interaction.channel_id or 0, author_id, text, proxied)
        await _take(interaction, message, next(iter(fights), None))


@control("quote")
async def quote_in(interaction: Interaction, ticket: str) -> None:
    """Take a message as the post of the next move in the fight that was picked."""
    kept = await held(interaction, ticket)
    where = int(kept.get("message", 0)), interaction.channel_id or 0
    message = Message(*where, interaction.user.id, kept.get(POST, ""), bool(kept.get("proxied")))
    await _take(interaction, message, int(selected(interaction)))


@control("unquote")
async def unquote(interaction: Interaction, match_id: int) -> None:
    """Drop the messages that were chosen as a post."""
    await turns.drop_messages(visit(interaction), match_id)
    await reply(interaction, "Your post is empty again. Choose its first message, or use /act.")


@control("carry-on")
async def all_carry_on(interaction: Interaction, match_id: int, step_id: int) -> None:
    """Leave the orders of all the visitor's fighters as they are."""
    await reply(interaction, await turns.carry_on(visit(interaction), match_id, step_id))


@control("seat")
async def pick_seat(interaction: Interaction, match_id: int, mode: int) -> None:
    """Turn to another of the fighters that the viewer moves for."""
    who = visit(interaction)
    turn = await (moderation.seats_to_act_for(who, match_id, "") if mode == AS_GM else turns.own_turn(who, match_id))
    await reply(interaction, private_turn(turn, int(selected(interaction)), mode))


def _to_fill_in(page: Page, mode: int) -> Page:
    return Page(page.label, tuple(field for field in page.fields if mode != QUOTING or field.key != POST))


async def _ask_move(interaction: Interaction, match_id: int, step_id: int, seat: int, move: str, mode: int) -> Page:
    page, _ = await turns.move_form(visit(interaction), Press(match_id, step_id, seat, move, mode == AS_GM))
    return _to_fill_in(page, mode)


@form("move", _ask_move, topic=lambda match_id, *_, **__: draft_topic(match_id), tidies=True)
async def make_move(
    interaction: Interaction, answers: Answers, match_id: int, step_id: int, seat: int, move: str, mode: int
) -> None:
    """Make a move with its post. If the same player has more to decide, show that next."""
    who = visit(interaction)
    quoted = await drafts.recall(who, draft_topic(match_id)) if mode == QUOTING else {}
    reason = (await drafts.recall(who, moderation.reason_topic(match_id))).get("reason", "") if mode == AS_GM else ""
    done, rest = await turns.make_move(
        who, Press(match_id, step_id, seat, move, mode == AS_GM, mode == QUOTING), {**quoted, **answers}, reason
    )
    await reply(interaction, private_turn(rest, mode=mode, done=done) if rest else done)


@control("press")
async def press(interaction: Interaction, match_id: int, step_id: int, seat: int, move: str, mode: int) -> None:
    """Start a move: with its warning if it has one, and else with its form."""
    page, warning, draft = await turns.begin_move(
        visit(interaction), Press(match_id, step_id, seat, move, mode == AS_GM)
    )
    if warning:
        await reply(
            interaction,
            confirmation(page.label, worded(warning), make_move(match_id, step_id, seat, move, mode)),
            new=True,
        )
    else:
        await make_move.offer(interaction, _to_fill_in(page, mode), draft, match_id, step_id, seat, move, mode)


async def _ask_rescuer(interaction: Interaction, match_id: int, seat: int) -> Page:
    return await player_actions.rescuers(visit(interaction), match_id, seat)


@form("aid", _ask_rescuer)
async def aid(interaction: Interaction, answers: Answers, match_id: int, seat: int) -> None:
    """Answer a call for help."""
    await reply(interaction, await player_actions.come_to_aid(visit(interaction), match_id, seat, answers))


@renders(DrawOffer)
async def draw_offer(_: Visit, notice: DrawOffer) -> Post:
    """Put a draw to the other players."""
    words = f"{mentions(notice.pings)} {bold(notice.by)} offers a draw. The offer lapses with the next move."
    return Post(words, widgets=[agree_draw(notice.match_id).button("Agree to a draw", PRIMARY)], pings=notice.pings)


@control("draw")
async def agree_draw(interaction: Interaction, match_id: int) -> None:
    """Agree to a draw."""
    await reply(interaction, await player_actions.offer_draw(visit(interaction), match_id, answering=True))


def forfeiture(match_id: int, consequence: str) -> Post:
    """Ask before a fight is given up."""
    return confirmation("Forfeit?", worded(consequence), forfeit(match_id))


@control("forfeit")
async def forfeit(interaction: Interaction, match_id: int) -> None:
    """Give up a fight."""
    require_current(interaction, forfeiture(*await player_actions.forfeiture(visit(interaction), match_id)))
    await reply(interaction, await player_actions.forfeit(visit(interaction), match_id))
