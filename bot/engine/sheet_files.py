"""Reading a fighter from a TOML file that somebody typed."""

import re
import tomllib
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from bot.engine.content import complaint
from bot.engine.errors import Refusal
from bot.engine.fights import S
from bot.engine.names import fold, tidy, unknown
from bot.engine.world import SHIPPED, World

# The time and memory that tomllib takes grow with the square of the parts in a dotted key.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")
# tomllib refuses a decimal number that is too long for Python to write out, but not one in another base.
_LONG_NUMBER = re.compile(r"\b0[xob][0-9A-Fa-f_]{100}")


def _plain(key: str) -> str:
    return re.sub("[-_]", "", fold(key))


def spellings(keys: Iterable[str], **others: str) -> dict[str, str]:
    """Map each way to write a key to that key, as in `spellings(["armour"], armor="armour")`."""
    return {key: key for key in keys} | others


@dataclass(frozen=True, slots=True)
class SheetFile:
    """A game's kind of file: how many characters it can have, and the words in which it is refused."""

    limit: int
    noun: str = "sheet"
    too_deep: str = "That file is nested too deeply. Write one `key = value` on each line."
    twice: str = "The sheet gives {key} twice. Remove one."

    def parse(self, text: str) -> dict[str, Any]:
        """Return the file's table, with its keys as they were typed."""
        if len(text) > self.limit:
            raise Refusal(f"A {self.noun} can have up to {self.limit:,} characters, and that one has {len(text):,}.")
        if _LONG_KEY.search(text):
            raise Refusal(self.too_deep)
        if _LONG_NUMBER.search(text):
            raise Refusal(f"That {self.noun} has a number that is far too long. Write a smaller one.")
        try:
            return tomllib.loads(text.removeprefix("\ufeff"))
        except RecursionError:
            raise Refusal(self.too_deep) from None
        except ValueError as error:
            advice = "Text goes in straight quotes, and lists need commas."
            raise Refusal(f"That {self.noun} is not valid TOML: {error}. {advice}") from None

    def key(self, typed: str, keys: Mapping[str, str], given: Container[str]) -> str:
        """Find a key among its `spellings`, whatever its case, spaces, hyphens and underscores, if not yet given."""
        key = next((key for spelling, key in keys.items() if _plain(spelling) == _plain(typed)), None)
        if key is None:
            raise unknown(typed, dict.fromkeys(keys.values()), "key")
        if key in given:
            raise Refusal(self.twice.format(key=key))
        return key

    def read(self, text: str, keys: Mapping[str, str]) -> dict[str, Any]:
        """Return the values of a file with no inner tables, by their proper keys."""
        values: dict[str, Any] = {}
        for typed, value in self.parse(text).items():
            values[self.key(typed, keys, values)] = value
        return values


def take_name(values: dict[str, Any]) -> str:
    """Remove the fighter's name from a file's values, and return it."""
    if not isinstance(name := values.pop("name", None), str):
        raise Refusal('The sheet needs a name in quotes, such as name = "Vex".')
    return tidy(name)


def validated(sheet: type[S], values: Mapping[str, object], world: World = SHIPPED) -> S:
    """Make a sheet from a file's values, or refuse with what is wrong with them."""
    try:
        return sheet.model_validate(values, context=world)
    except ValidationError as error:
        raise Refusal(complaint(error)) from None
