"""Turning facts into words. All of it is plain text: the presenter escapes and styles it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import PurePosixPath
from typing import TypeAlias

from bot.engine.content import exists, load
from bot.engine.dealing import Dealer
from bot.engine.dice import Dice
from bot.engine.short_names import short_names as short_names

EDITION = 5
"""Raised, once a release, when stored events would be told in other words. A match keeps its own."""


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

FORMS = tuple(_FORMS[Pronouns.THEY])
VARIANTS = re.compile(r"\[([^\[\]]*\|[^\[\]]*)\]")


@cache
def phrasebook(*paths: str, edition: int | None = None) -> Phrasebook:
    """Read TOML files of `[topic]` tables whose keys hold lists of phrases, as `topic.key`.

    `edition-N.toml`, beside the first file, holds each deck that changed after edition N as it then was: empty if
    it came later. Given a bout's edition, those files are laid over today's decks, the oldest on top.
    """
    since = reversed(range(edition or EDITION, EDITION))
    files = [*paths, *filter(exists, (f"{PurePosixPath(paths[0]).parent}/edition-{number}.toml" for number in since))]
    topics = [item for path in files for item in load(path, dict[str, dict[str, list[str]]]).items()]
    return {f"{topic}.{key}": phrases for topic, keys in topics for key, phrases in keys.items()}


class Narrator:
    """Deals phrases like cards, so that none comes again until its whole deck has been heard.

    With a `Dealer` for dice that holds from one story to the next.
    """

    def __init__(self, book: Phrasebook, dice: Dice, always: Mapping[str, object] | None = None) -> None:
        self.book = book
        self.always = dict(always or {})  # facts that any phrase may use
        self.dice = dice
        self._heard: set[str] = set()

    def say(self, keys: str | Iterable[str], **facts: object) -> str:
        """Word a fact from one deck, or from several shuffled together. `[this|that]` in a phrase picks one."""
        if isinstance(self.dice, Dealer):
            return self._deal(self.dice, [keys] if isinstance(keys, str) else [*keys]).format_map(self.always | facts)
        deck = self.book[keys] if isinstance(keys, str) else [phrase for key in keys for phrase in self.book[key]]
        fresh = [phrase for phrase in deck if phrase not in self._heard]
        if not fresh:
            self._heard.difference_update(deck)
        phrase = self.dice.pick(fresh or deck)
        self._heard.add(phrase)
        return VARIANTS.sub(lambda found: self.dice.pick(found[1].split("|")), phrase).format_map(self.always | facts)

    def _deal(self, dealer: Dealer, keys: Sequence[str]) -> str:
        """Take the next line of one deck, chosen by how much it has left. Each time round, it has its next variants."""
        decks, chosen = [self.book[key] for key in keys], 0
        if len(decks) == 1:
            dealer.roll()  # as a choice among several does, so that the rolls after it stay where they are
        else:
            left = [len(deck) - sum(map(self._heard.__contains__, deck)) for deck in decks]
            chosen = dealer.weighted(range(len(keys)), left if any(left) else map(len, decks))
        phrase, lap = dealer.draw(keys[chosen], decks[chosen])
        self._heard.add(phrase)
        if "[" not in phrase:
            return phrase
        return VARIANTS.sub(lambda found: (ways := found[1].split("|"))[(lap + len(phrase)) % len(ways)], phrase)
