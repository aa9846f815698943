"""Typed access to the read-only tables under `data/`, and the bases of what games store."""

import tomllib
from importlib import resources
from typing import Self, TypeVar

from pydantic import BaseModel, ConfigDict, PrivateAttr, TypeAdapter, ValidationError

from bot.engine.world import SHIPPED, World

T = TypeVar("T")


class Content(BaseModel):
    """A row of a shipped table."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Sheet(BaseModel):
    """All that a game knows about one fighter, stored as JSON.

    `/gm adjust` can set any plain field, so each carries its legal range. A `Marker` keeps a field
    from that command, from odds or from exports. A new field needs a default, so that stored sheets still open.
    """

    model_config = ConfigDict(extra="forbid")

    @property
    def trademark(self) -> str:
        """What the fighter is known by, such as a weapon, so that a story can notice when it changes."""
        return ""

    def rested(self) -> Self:
        """Return the sheet for a rumble: with no injuries, and nothing that a fight would use up or give away."""
        return self


class Settings(BaseModel):
    """Numbers that a GM may change: each an int, bool, str or Literal with a default, a range and a description.

    They also hand a game the league's world, which is no field of theirs and is not stored with them.
    """

    model_config = ConfigDict(frozen=True)

    _world: World = PrivateAttr(default_factory=lambda: SHIPPED)

    @property
    def world(self) -> World:
        """Whose tables to play by."""
        world: World = self.__pydantic_private__["_world"]  # type: ignore[index]  # far quicker than `self._world`
        return world

    def within(self, world: World) -> Self:
        """Return the same settings in another world."""
        moved = self.model_copy()
        moved._world = world
        return moved

    def objection(self, _key: str, /) -> str:
        """Say why a GM may not give one setting its new value, if the others forbid it. What is stored still loads."""
        return ""


def load(path: str, shape: type[T]) -> T:
    """Read a TOML file such as `arena/gear.toml` into its shape."""
    text = resources.files("data").joinpath(path).read_text(encoding="utf-8")
    return TypeAdapter(shape).validate_python(tomllib.loads(text))


def texts(folder: str) -> list[str]:
    """Return the TOML files in a folder such as `arena` and in those below it, unparsed."""
    found = []
    for each in resources.files("data").joinpath(folder).iterdir():
        if each.is_dir():
            found += texts(f"{folder}/{each.name}")
        elif each.name.endswith(".toml"):
            found.append(each.read_text(encoding="utf-8"))
    return found


def exists(path: str) -> bool:
    """Say whether a file is shipped."""
    return resources.files("data").joinpath(path).is_file()


def complaint(error: ValidationError) -> str:
    """Word a validation error for the person who typed the values."""
    faults = []
    for fault in error.errors()[:5]:
        place = ".".join(map(str, fault["loc"]))
        message = fault["msg"].removeprefix("Value error, ").replace("Input should", "should").rstrip(".")
        faults.append(f"{place}: {message}." if place else f"{message}.")
    return " ".join(faults)
