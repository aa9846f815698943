"""The announcers' booth: the phrases, and the facts that they need."""

import re

from bot.engine.dice import Dice
from bot.engine.story import Line, Narrator, Pronouns, Tone, phrasebook
from bot.games.wrestling.cards import Move
from bot.games.wrestling.sheet import WrestlingBout

PHRASES = ("wrestling/ceremony.toml", "wrestling/action.toml", "wrestling/chart_calls.toml")
PARAGRAPH = 330  # characters

_NEW_SUBJECT = re.compile("^and |[.!?;] |, (and|but) ")


def the(move: Move) -> str:
    """Name a move with the definite article, unless it brings its own."""
    name = move.name.title() if move.name.isupper() and len(move.name) > 4 else move.name
    return name if name.lower().startswith(("the ", "el ", "la ", "a ", "an ")) else f"the {name}"


def one(move: Move) -> str:
    """Name a move in passing. Only a plain, singular, lower-case name can safely take "a" or "an"."""
    name = move.name
    plural = name.endswith("s") and not name.endswith("ss")
    if not ("a" <= name[0] <= "z") or plural or name.startswith(("eu", "one", "uni", "the ", "a ", "an ")):
        return the(move)
    return f"an {name}" if name[0] in "aeiou" else f"a {name}"


class Booth:
    """Collects the lines of a passage. Plain sentences run together as a paragraph."""

    def __init__(self, bout: WrestlingBout, dice: Dice) -> None:
        self.bout = bout
        self.dice = dice
        self.narrator = Narrator(phrasebook(*PHRASES), dice)
        self.lines: list[Line] = []
        self.previous = ""  # the last phrase of the open paragraph
        self.last_move = ""

    def say(self, key: str | list[str], *seats: int, tone: Tone = Tone.PLAIN, **facts: object) -> None:
        """Add a phrase about the seats, which it knows as a, b and c."""
        people = {letter: self.bout.entrants[seat].person for letter, seat in zip("abc", seats, strict=False)}
        text = self.narrator.say(key, **people, **facts)
        if self.previous and tone is Tone.PLAIN and len(self.lines[-1].text) + len(text) < PARAGRAPH:
            text = self._with_pronoun(text)
            self.lines[-1] = Line(f"{self.lines[-1].text} {text}")
        else:
            self.lines.append(Line(text, tone))
        self.previous = text if tone is Tone.PLAIN else ""

    def _with_pronoun(self, text: str) -> str:
        """Avoid opening two sentences running with one name. "They" would need other verbs, so it keeps its name."""
        for entrant in sorted(self.bout.entrants, key=lambda entrant: -len(entrant.name)):
            name = f"{entrant.name} "
            if text.startswith(name):
                rest = text.removeprefix(name)
                same = self.previous.startswith(name) and not _NEW_SUBJECT.search(self.previous.removeprefix(name))
                if same and entrant.pronouns is not Pronouns.THEY and not rest.startswith("and "):
                    return f"{entrant.person:They} {rest}"
                break
        return text

    def pause(self) -> None:
        """End the paragraph."""
        self.previous = ""

    def remark(self, key: str | list[str], *seats: int, **facts: object) -> None:
        """Let an announcer speak."""
        self.say(key, *seats, tone=Tone.ASIDE, **facts)

    def react(self, keys: list[str], *seats: int, **facts: object) -> None:
        """Let an announcer speak, unless one has in this passage."""
        if all(line.tone is not Tone.ASIDE for line in self.lines):
            self.remark(keys, *seats, **facts)

    def passage(self) -> list[Line]:
        """Hand over what has been said."""
        self.pause()
        lines, self.lines = self.lines, []
        return lines
