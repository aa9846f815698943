"""The commentator's phrases, and the facts that any of them may use."""

from collections.abc import Sequence

from bot.engine.dice import Dice
from bot.engine.story import Narrator, Pronouns, phrasebook
from bot.games.arena.sheet import ArenaBout

PHRASES = ("arena/entrances.toml", "arena/action.toml", "arena/blows.toml", "arena/endings.toml")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def in_words(number: int) -> str:
    """Spell a small number."""
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def times(number: int) -> str:
    """Say how often."""
    return "twice" if number == 2 else f"{in_words(number)} times"


class Voice:
    """Speaks of one bout. In a phrase `a` is the subject, who has the `weapon`, and `b` the other."""

    def __init__(self, bout: ArenaBout, dice: Dice) -> None:
        self.bout = bout
        self.dice = dice
        self._narrator = Narrator(phrasebook(*PHRASES), dice)

    def is_beast(self, seat: int) -> bool:
        """Tell whether a fighter has teeth for weapons."""
        return self.bout.entrants[seat].sheet.item("weapon").price is None

    def nature(self, seat: int) -> str:
        """Return the deck that suits a fighter: a beast has no hands, words or steel."""
        return "beast" if self.is_beast(seat) else "armed"

    def suited(self, topic: str, seat: int) -> list[str]:
        """Return a topic's decks for anyone, and for this fighter's nature."""
        return [f"{topic}.any", f"{topic}.{self.nature(seat)}"]

    def say(self, decks: str | list[str], a: int, b: int, **facts: object) -> str:
        """Word something about two seats."""
        subject, other = self.bout.entrants[a], self.bout.entrants[b]
        weapon, armour, shield = other.sheet.kit
        return self._narrator.say(
            decks,
            a=subject.person,
            b=other.person,
            weapon=subject.sheet.item("weapon").noun,
            guard=shield.noun or weapon.noun,
            armour=armour.noun,
            **facts,
        )

    def flowing(self, phrases: Sequence[str]) -> str:
        """Join phrases into a paragraph, with a pronoun for a name that has just been heard."""
        joined = list(phrases[:1])
        for phrase in phrases[1:]:
            joined.append(self._with_pronoun(phrase, joined[-1]))
        return " ".join(joined)

    def _with_pronoun(self, phrase: str, before: str) -> str:
        people = [entrant.person for entrant in self.bout.entrants]
        named = [person for person in people if phrase.startswith(person.name)]
        if len(named) != 1 or named[0].name not in before:
            return phrase
        person = named[0]
        was_subject = before.startswith(f"{person.name} ") and ". " not in before
        if not was_subject and sum(other.pronouns is person.pronouns for other in people) > 1:
            return phrase
        rest = phrase.removeprefix(person.name)
        if rest.startswith("'s "):
            return f"{person:Their}{rest[2:]}"
        # A phrase's verbs agree with a name, which "they" would not.
        return f"{person:They}{rest}" if rest.startswith(" ") and person.pronouns is not Pronouns.THEY else phrase

    def part(self, seat: int) -> str:
        """Choose where a blow lands."""
        return self._narrator.say(f"part.{self.nature(seat)}")
