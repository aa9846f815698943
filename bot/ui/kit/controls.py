"""Buttons, lists and forms that outlive a restart.

A control's id holds its name and arguments, and one router serves clicks and modals alike. Those names and
arguments are a promise to every message that is already posted: add to them, but do not change them.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, ParamSpec
from urllib.parse import quote, unquote

import discord

from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page, Pick
from bot.league.core import drafts
from bot.league.core.session import read_reason
from bot.ui.kit import modals
from bot.ui.kit.posts import Panel, Post, Tint, Widget, say
from bot.ui.kit.replies import Interaction, open_modal, reply, unanswered, visit
from bot.ui.kit.text import clip, escape, worded

P = ParamSpec("P")

PRIMARY = discord.ButtonStyle.primary
SECONDARY = discord.ButtonStyle.secondary
SUCCESS = discord.ButtonStyle.success
DANGER = discord.ButtonStyle.danger

_WORTH_SHOWING = 80  # characters of a draft


@dataclass(frozen=True, slots=True)
class Bound:
    """A control with its arguments, ready to be shown."""

    custom_id: str

    def button(self, label: str, style: discord.ButtonStyle = SECONDARY, *, disabled: bool = False) -> Widget:
        """Show it as a button."""
        return discord.ui.Button(label=clip(label, 80), style=style, custom_id=self.custom_id, disabled=disabled)

    def select(self, placeholder: str, picks: Iterable[Pick], chosen: str = "") -> Widget:
        """Show it as a list of up to 25 entries. Its handler reads the entry with `selected`."""
        options = modals.options(picks, [chosen])[:25]
        return discord.ui.Select(placeholder=clip(placeholder, 150), options=options, custom_id=self.custom_id)


class Control(Generic[P]):
    """A handler whose arguments, each a whole number, a flag or a short string, travel in the id."""

    def __init__(self, name: str, handler: Callable[Concatenate[Interaction, P], Awaitable[Any]]) -> None:
        self.name, self._handler = name, handler
        self._types = [each.annotation for each in inspect.signature(handler).parameters.values()][1:]
        if _CONTROLS.setdefault(name, self) is not self:
            raise ValueError(f"two controls are named {name}")

    def __call__(self, *args: P.args, **_: P.kwargs) -> Bound:
        """Fix the arguments, by position."""
        words = (str(int(arg)) if isinstance(arg, int) else quote(str(arg), safe=" ") for arg in args)
        return Bound(":".join([self.name, *words]))

    def read(self, words: Sequence[str]) -> list[Any]:
        """Turn the rest of an id back into arguments."""
        pairs = zip(self._types, words, strict=False)
        return [kind(int(word)) if kind in (int, bool) else kind(unquote(word)) for kind, word in pairs]

    async def run(self, interaction: Interaction, *args: P.args, **kwargs: P.kwargs) -> None:
        """Do what pressing it does."""
        await self._handler(interaction, *args, **kwargs)


def resumed(interaction: Interaction) -> bool:
    """Say whether an interaction has done its own work, and now carries on with an earlier press or command."""
    return "resumed" in interaction.extras


class Form(Control[P]):
    """A control that asks for a page of fields, if there are any, and hands the answers on.

    Typed text is saved before anything else, and comes back in the modal, with what was picked, until it is accepted.
    A form `tidies` if its use case takes accepted answers out of the draft, in its own transaction.
    """

    def __init__(
        self,
        name: str,
        ask: Callable[Concatenate[Interaction, P], Awaitable[Page]],
        submit: Callable[Concatenate[Interaction, Answers, P], Awaitable[None]],
        topic: Callable[P, str] | None,
        *,
        tidies: bool = False,
    ) -> None:
        super().__init__(name, ask)
        self._ask, self._submit, self._tidies = ask, submit, tidies
        self._topic = topic or (lambda *args, **kwargs: self(*args, **kwargs).custom_id)

    async def run(self, interaction: Interaction, *args: P.args, **kwargs: P.kwargs) -> None:
        """Open the modal, or take its submission."""
        bound, topic, who = self(*args, **kwargs), self._topic(*args, **kwargs), visit(interaction)
        if interaction.type is discord.InteractionType.modal_submit and not resumed(interaction):
            typed, chosen = modals.submitted(interaction.data)
            answers, written = typed | chosen, any(typed.values())
            interaction.extras["remedy"] = bound.button("Edit", PRIMARY)
            if written:
                await drafts.amend(who, topic, answers)
            try:
                await self._submit(interaction, answers, *args, **kwargs)
            except Exception:
                await drafts.amend(who, topic, answers)
                raise
            if not self._tidies and (written or await drafts.recall(who, topic)):
                await drafts.forget(who, topic, answers)
            return
        try:
            page = await self._ask(interaction, *args, **kwargs)
        except Refusal as refusal:
            draft = await drafts.recall(who, topic)
            if len(kept := max(draft.values(), key=len, default="")) < _WORTH_SHOWING:
                raise
            await reply(
                interaction, Panel("What you wrote", kept, Tint.QUIET).post(content=worded(str(refusal))), new=True
            )
            return
        await self.offer(interaction, page, await drafts.recall(who, topic) if page.fields else {}, *args, **kwargs)

    async def offer(
        self, interaction: Interaction, page: Page, draft: Answers, *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Open the modal on a page and a draft that are in hand."""
        bound = self(*args, **kwargs)
        if not page.fields:
            await self._submit(interaction, {}, *args, **kwargs)
        elif await unanswered(interaction):
            await open_modal(interaction, modals.modal(bound.custom_id, page, draft))
        else:
            excuse = "One more thing to choose." if resumed(interaction) else "Sorry for the wait."
            await reply(interaction, say(excuse, bound.button(page.label, PRIMARY)))


_CONTROLS: dict[str, Control[...]] = {}


def control(name: str) -> Callable[[Callable[Concatenate[Interaction, P], Awaitable[None]]], Control[P]]:
    """Declare the handler of a button or a list."""
    return lambda handler: Control(name, handler)


def form(
    name: str,
    ask: Callable[Concatenate[Interaction, P], Awaitable[Page]],
    topic: Callable[P, str] | None = None,
    *,
    tidies: bool = False,
) -> Callable[[Callable[Concatenate[Interaction, Answers, P], Awaitable[None]]], Form[P]]:
    """Declare what takes the answers to the page that `ask` returns. Forms with one `topic` share a draft."""
    return lambda submit: Form(name, ask, submit, topic, tidies=tidies)


async def route(interaction: Interaction) -> None:
    """Run the control that a click or a submission names."""
    data: Any = interaction.data
    if data.get("component_type") == discord.ComponentType.button.value:
        interaction.extras["pressed"] = data["custom_id"]
    await press(interaction, Bound(modals.control_id(data["custom_id"])))


async def press(interaction: Interaction, bound: Bound) -> None:
    """Run a control by its id."""
    name, *words = bound.custom_id.split(":")
    try:
        found = _CONTROLS[name]
        args = found.read(words)
    except (KeyError, ValueError):
        raise Refusal("That button is out of date. Run the command again.") from None
    await found.run(interaction, *args)


def selected(interaction: Interaction) -> str:
    """Return the entry that was picked from a list."""
    data: Any = interaction.data
    return str(next(iter(data.get("values", ())), ""))


def pager(at: Callable[[int], Bound], page: int, *, more: bool) -> list[Widget]:
    """Return the buttons that lead to the neighbouring pages."""
    return ([at(page - 1).button("Previous")] if page > 0 else []) + ([at(page + 1).button("Next")] if more else [])


@control("cancel")
async def cancel(interaction: Interaction) -> None:
    """Back out of a confirmation."""
    await reply(interaction, "Cancelled. Nothing has changed.")


def confirmation(title: str, consequences: str, proceed: Bound) -> Post:
    """Show what a destructive step will do, and wait. The title is plain text and the rest Markdown."""
    return Panel(escape(title), consequences, Tint.FIGHT).post(
        proceed.button("Confirm", DANGER), cancel().button("Cancel")
    )


def _words(embeds: Sequence[discord.Embed], *, title_only: bool) -> list[str]:
    parts = [embed.title for embed in embeds]
    for embed in () if title_only else embeds:
        parts += [embed.description, *(text for field in embed.fields for text in (field.name, field.value))]
    return " ".join(filter(None, parts)).split()


def require_current(
    interaction: Interaction, fresh: Post, advice: str = "Run the command again.", *, title_only: bool = False
) -> None:
    """Refuse a press on a card that no longer says what it would say now, so that a card only does what it shows."""
    shown = interaction.message.embeds if interaction.message else []
    if shown and _words(shown, title_only=title_only) != _words(fresh.split()[-1].embeds, title_only=title_only):
        raise Refusal(f"That card is out of date, so nothing was done. {advice}")


async def hold(interaction: Interaction, **words: str) -> str:
    """Keep what is too long for a button's id, such as a reason. Return the ticket that `held` takes."""
    if not any(words.values()):
        return ""
    read_reason(words.get("reason", ""))  # so that a bad one is refused before Confirm
    await drafts.keep(visit(interaction), f"held:{interaction.id}", words)
    return str(interaction.id)


async def held(interaction: Interaction, ticket: str) -> dict[str, str]:
    """Return what `hold` kept."""
    return await drafts.recall(visit(interaction), f"held:{ticket}") if ticket else {}
