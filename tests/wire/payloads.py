"""Read message payloads, and find what Discord would refuse in them.

To check every request against Discord's OpenAPI file too, install jsonschema and name the file in DISCORD_OPENAPI.
"""

import itertools
import json
import os
import re
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from yarl import URL

from bot.ui.application import invite

Json = dict[str, Any]

SPEC = os.environ.get("DISCORD_OPENAPI")
EPHEMERAL = 64
DISCORD_EPOCH_MS = 1_420_070_400_000
EVERYTHING = str(2**51 - 1)
ORDINARY = URL(invite(0)).query["permissions"]  # the bot has what its invite asks for, and no more
READ_HISTORY = 1 << 16
BOT: Json = {"id": str(10**17), "username": "Undercard", "discriminator": "0", "avatar": None, "bot": True}
_SIZES = ("minLength", "maxLength", "minItems", "maxItems")
_SHOWN = ("content", "title", "description", "name", "value", "text")
_serial = itertools.count()


def snowflake() -> str:
    return str((int(time.time() * 1000) - DISCORD_EPOCH_MS << 22) + next(_serial) % 2**22)


def member(user: Json, permissions: str = ORDINARY) -> Json:
    joined = "2026-01-01T00:00:00+00:00"
    return {"user": user, "roles": [], "joined_at": joined, "flags": 0, "permissions": permissions}


def load(raw: str) -> Any:
    """Parse a request body. Discord takes an id as a number too, but its OpenAPI file knows only strings."""
    return json.loads(raw, parse_int=lambda digits: digits if len(digits) > 17 else int(digits))


def nodes(value: Any) -> Iterator[Json]:
    """Yield every object nested in a payload, outermost first."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from nodes(item)


def _strings(value: Any, keys: tuple[str, ...] = _SHOWN) -> list[str]:
    return [node[key] for node in nodes(value) for key in keys if isinstance(node.get(key), str)]


def text(message: Json) -> str:
    """Return all that a reader sees in a message, button labels aside."""
    shown = [message.get("content") or ""]
    shown += _strings(message.get("embeds")) + _strings(message.get("components"), ("content",))
    return "\n".join(filter(None, shown))


def controls(message: Json) -> list[Json]:
    """Return the buttons, selects and inputs that can be used."""
    found = nodes(message.get("components"))
    return [node for node in found if "custom_id" in node and not node.get("disabled")]


def button(message: Json, label: str) -> Json | None:
    """Return the usable button whose label starts with this word."""
    labelled = (c for c in controls(message) if c["type"] == 2)
    return next((c for c in labelled if re.match(rf"\W*{re.escape(label)}\b", c.get("label") or "")), None)


def move(call: Json) -> Json:
    """Return the button of the first move that takes up a turn."""
    return next(each for each in controls(call) if each.get("style") == 1)


@cache
def _validator(method: str, path: str) -> Any:
    import jsonschema

    spec = json.loads(Path(SPEC).read_text(encoding="utf-8"))
    schema = spec["paths"][path][method]["requestBody"]["content"]["application/json"]["schema"]
    return jsonschema.Draft202012Validator(schema | {"components": spec["components"]})


def _causes(errors: list[Any]) -> Iterator[Any]:
    for error in errors:
        yield from _causes(error.context) if error.context else [error]


def spec_faults(method: str, path: str, body: Any) -> Iterator[str]:
    """Check a request body against Discord's OpenAPI file, where that file is at hand."""
    if SPEC and (errors := list(_validator(method, path).iter_errors(body))):
        error = max(_causes(errors), key=lambda cause: (cause.validator in _SIZES, len(cause.absolute_path)))
        yield f"{method} {path}: {error.json_path} breaks {error.validator} {error.validator_value!s:.60}"


def choice_faults(choices: list[Json]) -> Iterator[str]:
    """Check the autocomplete limits, even where the OpenAPI file is not at hand."""
    if len(choices) > 25:
        yield "over 25 autocomplete choices"
    if not all(0 < len(shown) <= 100 for shown in _strings(choices)):
        yield "an autocomplete choice is empty or over 100 characters"


def message_faults(body: Json, *, in_channel: bool) -> Iterator[str]:
    """Check the message limits that the OpenAPI file misses, and that no mass ping can fire."""
    if len(body.get("content") or "") > 2000:
        yield "content over 2,000 characters"
    if sum(map(len, _strings(body.get("embeds")))) > 6000:
        yield "embeds over 6,000 characters"
    if sum(map(len, _strings(body.get("components"), ("content",)))) > 4000:
        yield "component text over 4,000 characters"
    if len(str(body.get("nonce", ""))) > 25:
        yield "a nonce over 25 characters"
    ids = [node["custom_id"] for node in nodes(body.get("components")) if "custom_id" in node]
    if len(ids) != len(set(ids)):
        yield "a custom_id is used twice"
    default = {"parse": ["everyone", "roles"] if in_channel else []}
    if {"everyone", "roles"} & set((body.get("allowed_mentions") or default).get("parse") or []):
        yield "a message may ping @everyone or any role"


def command_faults(commands: list[Json]) -> Iterator[str]:
    """Check the command limits that the OpenAPI file misses."""
    if len(commands) > 100:
        yield "over 100 commands"
    for command in commands:
        if sum(map(len, _strings(command, ("name", "description", "value")))) > 8000:
            yield f"/{command['name']} is over 8,000 characters"
        for node in nodes(command):
            if node.get("description") == "…":
                yield f"/{command['name']}: {node['name']} has no description"
