"""Turning facts into words. All of it is plain text: the presenter escapes and styles it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import TypeAlias

from bot.engine.content import load
from bot.engine.dice import Dice


class Pronouns(StrEnum):
    """How the story refers to a fighter."""

    HE = "he"
    SHE = "she"
    THEY = "they"
    IT = "it"

    @property
    def label(self) -> str:
        """The usual pair, such as she/her."""
        return "it/its" if self is Pronouns.IT else f"{self}/{_FORMS[self]['them']}"


_SINGULAR = {"s": "s", "es": "es", "are": "is", "have": "has", "were": "was", "do": "does"}
_PLURAL = {"s": "", "es": "", "are": "are", "have": "have", "were": "were", "do": "do"}
_CASES = ("they", "them", "their", "theirs", "themself")
_FORMS = {
    Pronouns.HE: dict(zip(_CASES, ("he", "him", "his", "his", "himself"), strict=True)) | _SINGULAR,
    Pronouns.SHE: dict(zip(_CASES, ("she", "her", "her", "hers", "herself"), strict=True)) | _SINGULAR,
    Pronouns.IT: dict(zip(_CASES, ("it", "it", "its", "its", "itself"), strict=True)) | _SINGULAR,
    Pronouns.THEY: dict(zip(_CASES, _CASES, strict=True)) | _PLURAL,
}


@dataclass(frozen=True, slots=True)
class Person:
    """Someone in a phrase: `{a}` is the name, and `{a:they}`, `{a:Their}` or `swing{a:s}` agree with the pronouns."""

    name: str
    pronouns: Pronouns = Pronouns.THEY

    def __format__(self, form: str) -> str:
        if not form:
            return self.name
        word = _FORMS[self.pronouns][form.lower()]
        return word.capitalize() if form[0].isupper() else word


_TITLES = {"the", "el", "la", "mr", "mrs", "ms", "miss", "dr", "doctor", "sir", "lady", "lord", "king", "captain"}
_SUFFIX = re.compile(r",? (Jr\.?|Sr\.?|[IVX]+)$")


def short_names(names: Sequence[str]) -> list[str]:
    """Cut each name to a surname, or to a first name where two share one. An odd name stays whole."""

    def shorten(name: str) -> str:
        words = _SUFFIX.sub("", name).split(" the ")[0].split()
        others = {word for other in names if other != name for word in other.split()}
        if not words or words[0].lower().rstrip(".") in _TITLES or not all(word[0].isupper() for word in words):
            return name
        return next((word for word in (words[-1], words[0]) if len(word) > 2 and word not in others), name)

    return [shorten(name) for name in names]


class Tone(StrEnum):
    """How a line is set."""

    PLAIN = "plain"
    HEADING = "heading"
    LOUD = "loud"  # a turning point
    ASIDE = "aside"  # the crowd, the commentators
    SMALL = "small"  # the score so far
    PROSE = "prose"  # a house fighter's own post


@dataclass(frozen=True, slots=True)
class Line:
    """One paragraph of a story."""

    text: str
    tone: Tone = Tone.PLAIN


Passage: TypeAlias = Sequence[Line]
"""The lines of one post, about 1,500 characters at most. Pacing falls between passages."""

Phrasebook: TypeAlias = Mapping[str, Sequence[str]]

_VARIANTS = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")


@cache
def phrasebook(*paths: str) -> Phrasebook:
    """Read TOML files of `[topic]` tables whose keys hold lists of phrases, as `topic.key`."""
    topics = [item for path in paths for item in load(path, dict[str, dict[str, list[str]]]).items()]
    return {f"{topic}.{key}": phrases for topic, keys in topics for key, phrases in keys.items()}


class Narrator:
    """Deals phrases like cards, so that none comes again until its whole deck has been heard."""

    def __init__(self, book: Phrasebook, dice: Dice) -> None:
        self.book = book
        self.dice = dice
        self._heard: set[str] = set()

    def say(self, keys: str | Iterable[str], **facts: object) -> str:
        """Word a fact from one deck, or from several shuffled together. `[this|that]` in a phrase picks one."""
        deck = self.book[keys] if isinstance(keys, str) else [phrase for key in keys for phrase in self.book[key]]
        fresh = [phrase for phrase in deck if phrase not in self._heard]
        if not fresh:
            self._heard.difference_update(deck)
        phrase = self.dice.pick(fresh or deck)
        self._heard.add(phrase)
        return _VARIANTS.sub(lambda found: self.dice.pick(found[1].split("|")), phrase).format(**facts)
