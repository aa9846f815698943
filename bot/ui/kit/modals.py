"""A game's fields as a Discord modal, and a submitted modal as answers."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.engine.forms import BY_NAME, MOST_LISTED, Answers, Field, NumberField, Page, Pick, PickField, TextField, picked
from bot.ui.kit.text import clip, punctuated

_TEXT_INPUT = discord.ComponentType.text_input.value
_MOST_FIELDS = 5
_TYPED_LIMIT = 1000
_ID_LIMIT = 100
_EDITION = "#"  # which no control's name or quoted argument has


def options(picks: Iterable[Pick], chosen: Iterable[str] = ()) -> list[discord.SelectOption]:
    """Turn picks into the entries of a list."""
    defaults = set(chosen)
    return [
        discord.SelectOption(
            label=clip(pick.label, 100),
            value=pick.value,
            description=clip(punctuated(pick.note), 100) or None,
            default=pick.value in defaults,
        )
        for pick in picks
    ]


def _chosen(field: PickField, draft: Answers) -> list[str]:
    """Return what a draft picked, if that is still on the list, and else the current value."""
    kept, listed = picked(draft.get(field.key, field.value)), {pick.value for pick in field.picks}
    return kept if listed.issuperset(kept) and field.least <= len(kept) <= field.most else picked(field.value)


def _input(field: Field, draft: Answers) -> discord.ui.Item[Any]:
    if isinstance(field, PickField):
        return discord.ui.Select(
            custom_id=field.key,
            options=options(field.picks, _chosen(field, draft)),
            min_values=field.least,  # phones force this many picks, even where none is required
            max_values=min(field.most, len(field.picks)),
            required=field.least > 0,
        )
    value = draft.get(field.key, field.value)
    if isinstance(field, NumberField):
        span = f"{field.low:,} to {field.high:,}"
        return discord.ui.TextInput(custom_id=field.key, default=value[:20] or None, placeholder=span, max_length=20)
    return discord.ui.TextInput(
        custom_id=field.key,
        default=value[: field.limit] or None,
        max_length=field.limit,
        required=field.required,
        style=discord.TextStyle.paragraph if field.prose else discord.TextStyle.short,
    )


def _within_limits(fields: Sequence[Field]) -> Iterator[Field]:
    """Follow a list that is too long with a box for the rest of its names. On a full page the box takes its place."""
    spare = _MOST_FIELDS - len(fields)
    for field in fields:
        if not isinstance(field, PickField) or len(field.picks) <= MOST_LISTED:
            yield field
        elif spare:
            spare -= 1
            chosen_first = sorted(field.picks, key=lambda pick: pick.value not in picked(field.value))
            yield replace(field, picks=tuple(chosen_first[:MOST_LISTED]))
            note = f"The list shows {MOST_LISTED} of {len(field.picks)}"
            yield TextField(field.key + BY_NAME, "Or type a name", _TYPED_LIMIT, note=note, required=False)
        else:
            yield TextField(field.key, field.label, _TYPED_LIMIT, field.shown, "Type a name", field.least > 0)


def modal(custom_id: str, page: Page, draft: Answers) -> discord.ui.Modal:
    """Build the modal for a page, with a draft's text in place of the current values."""
    built = discord.ui.Modal(title=clip(page.label, 45), custom_id=custom_id, timeout=None)
    for field in _within_limits(page.fields):
        note = clip(punctuated(field.note), 100) or None
        built.add_item(discord.ui.Label(text=clip(field.label, 45), description=note, component=_input(field, draft)))
    # A phone fills a modal with the values that it first saw under its id.
    shown = hashlib.blake2b(json.dumps(built.to_components()).encode(), digest_size=4).hexdigest()
    built.custom_id = f"{custom_id}{_EDITION}{shown}"[: max(_ID_LIMIT, len(custom_id))]
    built.stop()  # submissions are routed by their ids, so one that was opened before a restart still arrives
    return built


def control_id(custom_id: str) -> str:
    """Return the id of the control that opened a modal. Any other id is its own."""
    return custom_id.partition(_EDITION)[0]


def _inputs(parts: Iterable[Any]) -> Iterator[Any]:
    for part in parts:
        inner = part.get("components") or ([part["component"]] if "component" in part else [])
        yield from _inputs(inner) if inner else ([part] if "custom_id" in part else [])


def submitted(data: Any) -> tuple[dict[str, str], dict[str, str]]:
    """Return what was typed into a modal, and what was picked in it."""
    inputs = list(_inputs(data.get("components", ())))
    typed = {part["custom_id"]: part.get("value") or "" for part in inputs if part["type"] == _TEXT_INPUT}
    return typed, {
        part["custom_id"]: ",".join(part.get("values") or ()) for part in inputs if part["type"] != _TEXT_INPUT
    }
