"""What the announcers call a wrestler: the full name once, then a short one, or a pronoun where that is clear.

A phrase is worded with a mark in place of each name, so that nothing a player typed is ever taken for one.
"""

import re
from itertools import count

from bot.engine.anaphora import Repeat
from bot.engine.familiar import familiar
from bot.engine.story import Person, Pronouns
from bot.games.wrestling.sheet import WrestlingBout

ROLE_EVERY = 4  # of the names heard in a title match, one in this many is "the champion" or "the challenger"

_FIRST_MARK = 0xE000  # private-use characters, which no name can hold
_MARK = re.compile("([\ue000-\ue03f])('s)?")
_SENTENCE = re.compile(r"(?<=[.!?]) (?=[^a-z])")
_SECOND_SUBJECT = re.compile("^. and |(as|when|while|before|until|than|that) [\ue000-\ue03f]")


class Mentions:
    """Turns the marks in phrases into words, remembering the sentence before."""

    def __init__(self, bout: WrestlingBout) -> None:
        self.bout = bout
        self.short = [person.name for person in familiar(bout)]
        self._marked = [Person(chr(_FIRST_MARK + seat), each.pronouns) for seat, each in enumerate(bout.entrants)]
        self.introduced: set[int] = set()
        self._heard = count(1)
        self._before = ""  # the last sentence, still marked
        self._worded = ""  # the same, as it was heard
        self._named: set[int] = set()  # in that sentence, other than by a pronoun

    def marked(self, seat: int) -> Person:
        """Return a wrestler as a phrase should be given them."""
        return self._marked[seat]

    def forget(self) -> None:
        """Start a paragraph, in which a pronoun has nothing to point back to."""
        self._before, self._named = "", set()

    def resolve(self, phrase: str, *, roles: bool) -> str:
        """Word the marks in a phrase."""
        return " ".join(self._sentence(sentence, roles=roles) for sentence in _SENTENCE.split(phrase))

    def _sentence(self, sentence: str, *, roles: bool) -> str:
        named: set[int] = set()

        def word(mark: re.Match[str]) -> str:
            seat = ord(mark[1]) - _FIRST_MARK
            if pronoun := self._pronoun(seat, mark, named):
                return pronoun
            named.add(seat)
            return self._name(seat, roles=roles, opening=not mark.start()) + (mark[2] or "")

        words = _MARK.sub(word, sentence)
        self._before, self._worded, self._named = sentence, words, named
        return words

    def _pronoun(self, seat: int, mark: re.Match[str], named: set[int]) -> str:
        if seat not in self._named:
            return ""
        person, lead, rest = self.marked(seat), mark.string[: mark.start()], mark.string[mark.end() :]
        repeat = Repeat(person, self._before, lead, rest, possessive=bool(mark[2]))
        company = {ord(other[1]) - _FIRST_MARK for other in _MARK.finditer(self._before + mark.string)} - {seat}
        alike = {other for other in company if self.bout.entrants[other].pronouns is person.pronouns}
        if not lead:
            alone = not alike and len(self.bout.sides) == 2  # among three, "he" could be the one who was not named
            clear = alone or (repeat.carries_on and not _SECOND_SUBJECT.search(self._before))
            # After "Vex whips her", a "she" would be taken for the one who was whipped.
            if alike and not self.bout.told_before(2):
                clear = clear and not re.search(rf"\b{person:them}\b", self._worded)
            return repeat.as_subject() if clear and person.pronouns is not Pronouns.THEY else ""
        # In "Vex hits him", he cannot be Vex, so long as Vex is named and nobody else is about.
        acted_on = _MARK.match(lead) and lead[0] != mark[1]
        if not acted_on or len(company) > 1 or (alike and (mark[2] or not alike <= named or not alike <= self._named)):
            return ""
        return repeat.as_object()

    def _name(self, seat: int, *, roles: bool, opening: bool) -> str:
        entrant, title = self.bout.entrants[seat], self.bout.title
        if seat not in self.introduced:
            self.introduced.add(seat)
            return entrant.name
        defended = title and title.holder is not None and len(self.bout.entrants) == 2
        if roles and title and defended and next(self._heard) % ROLE_EVERY == 0:
            return f"{'The' if opening else 'the'} {'champion' if entrant.side == title.holder else 'challenger'}"
        return self.short[seat]
