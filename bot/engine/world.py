"""A league's world: how its tables differ from the ones that are shipped."""

import hashlib
import json
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache, wraps
from typing import Any, TypeAlias, TypeVar

from pydantic import JsonValue, TypeAdapter

T = TypeVar("T")

Cells: TypeAlias = Mapping[str, JsonValue]
"""Some of a row's values, by column."""
Overlay: TypeAlias = Mapping[str, Mapping[str, Cells]]
"""By table and then by key, the cells that are not as shipped."""

_OVERLAY = TypeAdapter(dict[str, dict[str, dict[str, JsonValue]]])


class World:
    """Never changes, and is known by its text alone, so what is worked out from one world cannot reach another."""

    def __init__(self, text: str = "{}") -> None:
        self.text = text
        self.derived: dict[object, Any] = {}

    @classmethod
    def of(cls, overlay: Overlay) -> "World":
        """Make a world of differences that have been checked."""
        tables = {name: rows for name, rows in sorted(overlay.items()) if rows}
        return from_text(json.dumps(tables, ensure_ascii=False, separators=(",", ":")))

    @cached_property
    def overlay(self) -> Overlay:
        """Its differences."""
        return _OVERLAY.validate_json(self.text)

    @cached_property
    def digest(self) -> str:
        """What a league or a match calls this version. The shipped world has none."""
        return hashlib.sha256(self.text.encode()).hexdigest()[:32] if self.overlay else ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, World) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[Callable[[str], "World"], tuple[str]]:
        """Send another process the text alone. It builds the tables once, however many jobs use them."""
        return from_text, (self.text,)

    def __repr__(self) -> str:
        return f"<World {self.digest or 'as shipped'}>"


SHIPPED = World()


@lru_cache(maxsize=64)
def from_text(text: str) -> World:
    """Return the world that was stored as a text."""
    return SHIPPED if text == SHIPPED.text else World(text)


def per_world(make: Callable[[World], T]) -> Callable[[World], T]:
    """Work something out once for each world, and keep it for as long as that world is in use."""

    @wraps(make)
    def made(world: World) -> T:
        if make not in world.derived:
            world.derived[make] = make(world)
        found: T = world.derived[make]
        return found

    return made


def world_in(context: object) -> World:
    """Return the world against which a sheet is being validated, given pydantic's context."""
    return context if isinstance(context, World) else SHIPPED
