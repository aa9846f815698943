"""How a fight ended, as people write it down."""

import re
from dataclasses import dataclass, replace

from bot.engine.fights import Outcome
from bot.engine.names import tidy

LIMIT = 60


@dataclass(frozen=True, slots=True)
class Ending:
    """A finish and what follows from it. Its `words` read after "by", and are empty if there is no more to say."""

    words: str = ""
    drawn: bool = False
    contest: bool = True
    takes_title: bool = True

    def outcome(self, winner: int) -> Outcome:
        """Return the result for the side that was named as the winner."""
        return Outcome(None if self.drawn else winner, self.words, 0, "", self.contest, self.takes_title)


_COUNT_OUT, _DISQUALIFIED = r"(?:count(?:ed)? ?out|c ?o)", r"(?:disqualification|disqualified|dq)"
_KNOWN = {
    r"pin ?fall|pin(?:ned)?": Ending("pinfall"),
    r"submission|submitted|sub|tap ?out": Ending("submission"),
    r"knock ?out|ko": Ending("knock-out"),
    _COUNT_OUT: Ending("count-out", takes_title=False),
    _DISQUALIFIED: Ending("disqualification", takes_title=False),
    rf"(?:double|dbl) {_COUNT_OUT}|dco": Ending("double count-out", drawn=True),
    rf"(?:double|dbl) {_DISQUALIFIED}|ddq": Ending("double disqualification", drawn=True),
    r"(?:double|dbl) (?:knock ?out|ko)": Ending("double knock-out", drawn=True),
    r"(?:double|dbl) pin(?: ?fall)?": Ending("double pinfall", drawn=True),
    r"time ?limit(?: draw)?|tld": Ending("time limit", drawn=True),
    r"no ?contest|n ?c": Ending("no contest", drawn=True, contest=False),
    r"draw|drawn|tie|tied": Ending(drawn=True),
}
_PATTERNS = {re.compile(rf"(?:{spellings})\b"): ending for spellings, ending in _KNOWN.items()}


def _plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def named(text: str) -> Ending | None:
    """Return the finish that some words are no more than a name for."""
    plain = _plain(text)
    return next((ending for pattern, ending in _PATTERNS.items() if pattern.fullmatch(plain)), None)


def read(typed: str) -> Ending:
    """Read a finish. Any words will do: those that begin with a known finish, or end in "draw", have its effects."""
    text = re.sub(r"(?i)^(?:won |wins )?(?:by|via) ", "", tidy(typed, "A finish", LIMIT)).rstrip(". ")
    plain = _plain(text)
    for pattern, ending in _PATTERNS.items():
        if found := pattern.match(plain):
            return ending if found[0] == plain else replace(ending, words=text)
    return Ending(text, drawn=plain.rpartition(" ")[2] == "draw")
