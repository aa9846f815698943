"""The announcers' booth: the phrases, and the facts that they need."""

from bot.engine.dice import Dice
from bot.engine.lines import Script
from bot.engine.story import Line, Tone
from bot.games.wrestling import voices
from bot.games.wrestling.cards import Move
from bot.games.wrestling.mentions import Mentions
from bot.games.wrestling.settings import Promotion
from bot.games.wrestling.sheet import WrestlingBout
from bot.games.wrestling.stipulations import STIPULATIONS

_VOICES = ("announcer", "colour_announcer", "referee")
PHRASES = (
    "wrestling/ceremony.toml",
    "wrestling/action.toml",
    "wrestling/chart_calls.toml",
    "wrestling/colour.toml",
    "wrestling/crowd.toml",
    "wrestling/stipulations.toml",
    "wrestling/royal.toml",
    "wrestling/finishes.toml",
)
SCRIPT = Script((*PHRASES, "wrestling/lore.toml"), voices={key: Promotion.model_fields[key].default for key in _VOICES})
PARAGRAPH = 260  # characters


def the(move: Move) -> str:
    """Name a move with the definite article, unless it brings its own."""
    name = move.name.title() if move.name.isupper() and len(move.name) > 4 else move.name
    return name if name.lower().startswith(("the ", "el ", "la ", "a ", "an ")) else f"the {name}"


def one(move: Move) -> str:
    """Name a move in passing. Only a plain, singular name that is no title can safely take "a" or "an"."""
    name = move.name
    plural = name.endswith("s") and not name.endswith("ss")
    plain = name.isascii() and (name[0].islower() or (name[1:].islower() and " " in name and name[0].isalpha()))
    if not plain or plural or name.lower().startswith(("the ", "el ", "la ", "a ", "an ")):
        return the(move)
    vowel = name[0].lower() in "aeiou" and not name.lower().startswith(("eu", "one", "uni"))
    return f"an {name}" if vowel else f"a {name}"


class Booth:
    """Collects the lines of a passage. Plain sentences run together as a paragraph."""

    def __init__(self, bout: WrestlingBout, dice: Dice) -> None:
        self.bout = bout
        self.dice = dice
        self.rules, self.voices = STIPULATIONS[bout.type], voices.voices_of(bout)
        self.narrator = SCRIPT.narrator(bout.settings, dice, bout.edition)
        self.narrator.book = voices.Suited(self.narrator.book, self.voices)
        self.lines: list[Line] = []
        self.mentions = Mentions(bout)
        self.open = False  # whether the last line can take another phrase
        self.last_move = ""
        self.moves: set[tuple[int, str]] = set()  # that have been called, by seat
        self.finishers: set[tuple[int, int | None, str]] = set()  # that have landed: by whom, and on whom
        self.outside = False  # whether the story has left the wrestlers on the floor

    def say(self, key: str | list[str], *seats: int, tone: Tone = Tone.PLAIN, **facts: object) -> None:
        """Add a phrase about the seats, which it knows as a, b and c."""
        people = {letter: self.mentions.marked(seat) for letter, seat in zip("abc", seats, strict=False)}
        phrase = self.narrator.say(self._decks([key] if isinstance(key, str) else key), **people, **facts)
        if tone is not Tone.PLAIN or (self.open and len(self.lines[-1].text) + len(phrase) > PARAGRAPH):
            self.pause()
        text = self.mentions.resolve(phrase, roles=self.open)
        if self.open:
            self.lines[-1] = Line(f"{self.lines[-1].text} {text}")
        else:
            self.lines.append(Line(text, tone))
        self.open = True
        if tone is not Tone.PLAIN:
            self.pause()

    def quote(self, words: str) -> None:
        """Add a player's own words, if there are any, as a paragraph."""
        if words:
            self.pause()
            self.lines.append(Line(words))

    def _decks(self, keys: list[str]) -> list[str]:
        """Use this type's own decks, and add the lines about rope breaks and fouls if it has such rules."""
        found = [voices.decks(self.narrator.book, self.voices, key, lawful=not self.rules.lawless) for key in keys]
        return [decks[0] for decks in found] + [extra for decks in found for extra in decks[1:]]

    def passing(self, seat: int, move: Move) -> str:
        """Name a move that lands: "a suplex" the first time, and "another suplex" from then on."""
        name, heard = one(move), (seat, move.name) in self.moves
        self.moves.add((seat, move.name))
        return f"another {move.name}" if heard and name in (f"a {move.name}", f"an {move.name}") else name

    def pause(self) -> None:
        """End the paragraph."""
        self.open = False
        self.mentions.forget()

    def breathe(self) -> None:
        """End the paragraph between two exchanges, rather than have it fill up in the middle of one."""
        if self.open and len(self.lines[-1].text) > PARAGRAPH // 2:
            self.pause()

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
