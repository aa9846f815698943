"""Questions that a game asks, described so that one presenter can show them all.

Discord bounds a form: five fields a page, labels of 45 characters, notes of 100 and 25 entries a list.
A field may have more picks than that: the rest are typed by name.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from bot.engine.errors import Refusal
from bot.engine.names import counted, find, tidy

Answers: TypeAlias = Mapping[str, str]
"""What was entered, by field key. Several picks are joined with commas."""

MOST_LISTED = 25
BY_NAME = "(by name)"
"""Ends the key under which an entry of a longer list is typed."""


@dataclass(frozen=True, slots=True)
class Pick:
    """One entry of a list."""

    value: str
    label: str
    note: str = ""


@dataclass(frozen=True, slots=True)
class PickField:
    """A choice from a list."""

    key: str
    label: str
    picks: tuple[Pick, ...]
    value: str = ""
    note: str = ""
    least: int = 1
    most: int = 1

    def read(self, typed: str) -> str:
        """Return the values that were picked, by value or by label."""
        named = {pick.label: pick.value for pick in self.picks} | {pick.value: pick.value for pick in self.picks}
        parts = [part for part in (typed.split(",") if self.most > 1 else [typed]) if part.strip()]
        values = dict.fromkeys(find(part, named, f"choice of {self.label}") for part in parts)
        if not self.least <= len(values) <= self.most:
            span = counted(self.most, "choice") if self.least == self.most else f"{self.least} to {self.most} choices"
            raise Refusal(f"{self.label} takes {span}.")
        return ",".join(values)

    @property
    def shown(self) -> str:
        """The current value in words."""
        return ", ".join(pick.label for pick in self.picks if pick.value in picked(self.value))


@dataclass(frozen=True, slots=True)
class NumberField:
    """A typed whole number, for ranges too wide to list."""

    key: str
    label: str
    low: int
    high: int
    value: str = ""
    note: str = ""

    def read(self, typed: str) -> str:
        """Return the number in plain digits."""
        try:
            number = int(typed.replace("−", "-"))
        except ValueError:
            number = self.low - 1
        if not self.low <= number <= self.high:
            raise Refusal(f"{self.label} must be a whole number from {self.low:,} to {self.high:,}.")
        return str(number)

    @property
    def shown(self) -> str:
        """The current value in words."""
        return self.value


@dataclass(frozen=True, slots=True)
class TextField:
    """A typed name or, with `prose`, paragraphs that keep their Markdown."""

    key: str
    label: str
    limit: int
    value: str = ""
    note: str = ""
    required: bool = True
    prose: bool = False

    def read(self, typed: str) -> str:
        """Return the text, trimmed."""
        text = typed.strip()
        if not text and not self.required:
            return ""
        if not self.prose or not text:
            return tidy(text, self.label, self.limit)
        if len(text) > self.limit:
            raise Refusal(f"{self.label} can have up to {self.limit:,} characters, and that has {len(text):,}.")
        return text

    @property
    def shown(self) -> str:
        """The current value in words."""
        return self.value


Field: TypeAlias = PickField | NumberField | TextField


@dataclass(frozen=True, slots=True)
class Page:
    """Up to five fields behind one button."""

    label: str
    fields: tuple[Field, ...]
    key: str = ""  # which page of an editor it is, however it is labelled: lower case, and never changed


def picked(answer: str) -> list[str]:
    """Split the answer to a field that takes several picks."""
    return answer.split(",") if answer else []


def read(fields: Iterable[Field], typed: Answers) -> dict[str, str]:
    """Check what was entered against its fields. A field left out keeps its current value."""
    return {field.key: field.read(_entered(field, typed)) for field in fields}


def _entered(field: Field, typed: Answers) -> str:
    answer, named = typed.get(field.key, field.value), typed.get(field.key + BY_NAME, "").strip()
    if named and isinstance(field, PickField):
        return f"{answer},{named}" if field.most > 1 else named
    return answer
