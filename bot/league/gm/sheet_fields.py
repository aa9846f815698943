"""The fields of a sheet as a GM types them: in the sheet's own names and units, and within range."""

import re
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from typing import Any, get_args

from annotated_types import Ge, Le
from pydantic import BaseModel

from bot.engine.errors import Refusal
from bot.engine.markers import Typed
from bot.engine.names import listed
from bot.league.core import values
from bot.league.core.values import Slot, loose

LARGEST = 1_000_000  # of a number that has no range of its own

_NUMBER = re.compile(r"([+-]?) ?(\d{1,3}(?:,\d{3})+|\d*)(?:[.,](\d{1,2}))?", re.ASCII)
_BETWEEN = re.compile(r"[,;/&+]| and ", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class SheetField:
    """One slot of one sheet, under a league's rules."""

    slot: Slot
    sheet: BaseModel
    rules: Any

    @property
    def _typed(self) -> Typed:
        return next((each for each in self.slot.info.metadata if isinstance(each, Typed)), Typed())

    @property
    def limits(self) -> tuple[int, int]:
        """The least and the most that can be set, as they are stored."""
        declared, least, most = self.slot.info.metadata, self._typed.least, self._typed.most
        if least is None:
            least = next((int(str(each.ge)) for each in declared if isinstance(each, Ge)), 0)
        if most is None:
            most = next((int(str(each.le)) for each in declared if isinstance(each, Le)), LARGEST)
        return least, most(self.sheet) if callable(most) else most

    @property
    def choices(self) -> list[object]:
        """The values that have names: the field's, or those of its members if it is a list."""
        if self._typed.among:
            return list(self._typed.among(self.rules))
        inner = next(iter(get_args(self.slot.info.annotation)), None)
        if isinstance(inner, type) and issubclass(inner, Enum):
            return list(inner)
        if type(self.slot.value) is int and self._typed.called:
            return list(range(self.limits[0], self.limits[1] + 1))
        return list(self.slot.words.values())

    def shown(self, value: object) -> str:
        """Write a value as the sheet does."""
        if isinstance(value, tuple | list):
            return values.shown([self.shown(each) for each in value])
        if self._typed.called:
            return self._typed.called(value, self.rules)
        if self._typed.decimals:
            return f"{Decimal(str(value)).scaleb(-self._typed.decimals).normalize():f}"
        return values.shown(value) or "none"

    def read(self, typed: str) -> object:
        """Turn typed text into a value for the sheet to validate. A number with a sign is added."""
        if isinstance(self.slot.value, tuple | list):
            return self._several(typed)
        if (named := self._named(typed)) is not None:
            return named
        if type(self.slot.value) is int:
            return self._number(typed, self.slot.value)
        if self._typed.called and self.choices:
            raise self._refusal(listed(map(self.shown, self.choices), "or"))
        return self.slot.read(typed)

    def _refusal(self, takes: str) -> Refusal:
        return Refusal(f"{self.slot.key} takes {takes}. It is now {self.shown(self.slot.value)}.")

    def _named(self, typed: str) -> object:
        spellings = ((spell(each), each) for spell in (self.shown, str) for each in self.choices)
        return next((each for name, each in spellings if loose(name) == loose(typed) and typed[:1] not in "-−"), None)

    def _number(self, typed: str, old: int) -> int:
        (least, most), decimals = self.limits, self._typed.decimals
        if (found := _NUMBER.fullmatch(re.sub("[−–]", "-", typed.strip()))) and (found[2] or found[3]):
            fraction = (found[3] or "").rstrip("0")
            number = int(f"{found[1]}0{found[2].replace(',', '')}{fraction.ljust(decimals, '0')}")
            number += old if found[1] else 0
            if len(fraction) <= decimals and least <= number <= most:
                return number
        kind = "a number" if decimals else "a whole number"
        raise self._refusal(f"{kind} from {self.shown(least)} to {self.shown(most)}")

    def _several(self, typed: str) -> list[object]:
        old: Any = self.slot.value
        if old and type(old[0]) is int:
            numbers = re.sub(r"[%,;/]", " ", typed).split()
            if len(numbers) != len(old) or not all(each.isascii() and each.isdigit() for each in numbers):
                raise self._refusal(f"{len(old)} values, each a whole number, with commas between")
            return list(map(int, numbers))
        parts = [] if loose(typed) == "none" else [part.strip() for part in _BETWEEN.split(typed) if part.strip()]
        if not self.choices:
            return list(parts)
        picked, most = [self._named(part) for part in parts], self.limits[1]
        if None in picked or len(set(picked)) < len(picked) or len(picked) > most:
            raise self._refusal(f"up to {most} of {listed(map(self.shown, self.choices))}, each once")
        return picked
