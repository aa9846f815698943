"""When a name that has just been heard can give way to a pronoun. A game finds the names, and knows who is about."""

import re
from dataclasses import dataclass

from bot.engine.story import Person, Pronouns

_NEW_SUBJECT = re.compile(r"[;:] |, (and|but|who) ")
_TAKES_AN_OBJECT = re.compile(r" (at|on|to|for|of|into|behind|across|round|(?!is |as |has )[a-z]+s) $")


@dataclass(frozen=True, slots=True)
class Repeat:
    """A person who was named in the sentence `before`, and is named again between `lead` and `rest`."""

    person: Person  # named as at the start of a sentence
    before: str
    lead: str
    rest: str  # after any 's
    possessive: bool

    @property
    def carries_on(self) -> bool:
        """Whether they were the subject of all of the sentence before."""
        return self.before.startswith(f"{self.person.name} ") and not _NEW_SUBJECT.search(self.before)

    @property
    def _needs_the_name(self) -> bool:
        return "referee" in self.before + self.lead or self.rest.startswith((" and ", ", who"))

    def as_subject(self) -> str:
        """Return the pronoun that opens the sentence, or nothing if the name must stay."""
        # A phrase's verbs agree with a name, which "they" would not.
        if self._needs_the_name or (self.person.pronouns is Pronouns.THEY and not self.possessive):
            return ""
        return f"{self.person:Their}" if self.possessive else f"{self.person:They}"

    def as_object(self) -> str:
        """Return the pronoun that follows a verb or a preposition, or nothing if the name must stay."""
        if self._needs_the_name or not _TAKES_AN_OBJECT.search(self.lead):
            return ""
        return f"{self.person:their}" if self.possessive else f"{self.person:them}"
