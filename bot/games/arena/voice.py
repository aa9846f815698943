"""The commentator's phrases, and the facts that any of them may use."""

import re
from collections.abc import Sequence

from bot.engine.anaphora import Repeat
from bot.engine.angles import in_words as in_words
from bot.engine.dice import Dice
from bot.engine.familiar import familiar
from bot.engine.fights import Kind
from bot.engine.names import listed
from bot.engine.story import Person, Pronouns
from bot.games.arena.script import PHRASES as PHRASES
from bot.games.arena.script import SCRIPT
from bot.games.arena.sheet import ArenaBout

_ONE_PERSON = (Pronouns.HE, Pronouns.SHE)  # "they" could be both fighters, and "it" the blow


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]


def times(number: int) -> str:
    """Say how often."""
    return "twice" if number == 2 else f"{in_words(number)} times"


class Voice:
    """Speaks of one bout. In a phrase `a` is the subject, who has the `weapon`, and `b` the other."""

    def __init__(self, bout: ArenaBout, dice: Dice) -> None:
        self.bout = bout
        self.dice = dice
        self._narrator = SCRIPT.narrator(bout.settings, dice, bout.edition)
        self.kits = [each.sheet.kit_in(bout.settings.world) for each in bout.entrants]
        self.people = [
            Person(f"the {each.name}", each.pronouns) if each.kind is Kind.BEAST else each.person
            for each in bout.entrants
        ]
        self._beasts = [seat for seat, each in enumerate(bout.entrants) if each.kind is Kind.BEAST]
        self.said: set[tuple[str, int]] = set()

    def first_time(self, topic: str, who: int = 0) -> bool:
        """Tell whether a topic is new for someone, and count it as said."""
        new = (topic, who) not in self.said
        self.said.add((topic, who))
        return new

    def get_familiar(self) -> None:
        """From here on call a gladiator by a surname, and a beast by its kind, unless two would share it."""
        entrants = self.bout.entrants
        for seat, short in enumerate(familiar(self.bout)):
            if short.name != entrants[seat].name:
                name = f"the {short.name.lower()}" if entrants[seat].kind is Kind.BEAST else short.name
                self.people[seat] = Person(name, entrants[seat].pronouns)

    def names(self, seats: Sequence[int]) -> str:
        """List some fighters as they are now called."""
        return listed(self.people[seat].name for seat in seats)

    def is_beast(self, seat: int) -> bool:
        """Tell whether a fighter has teeth for weapons."""
        return self.kits[seat][0].price is None

    def is_armoured(self, seat: int) -> bool:
        """Tell whether a fighter wears anything worth a mention."""
        return bool(self.kits[seat][1].called)

    def nature(self, seat: int) -> str:
        """Return the deck that suits a fighter: a beast has no hands, words or steel."""
        return "beast" if self.is_beast(seat) else "armed"

    def suited(self, topic: str, seat: int) -> list[str]:
        """Return a topic's decks for anyone, and for this fighter's nature."""
        return [f"{topic}.any", f"{topic}.{self.nature(seat)}"]

    def say(self, decks: str | list[str], a: int, b: int, **facts: object) -> str:
        """Word something about two seats."""
        weapon, armour, shield = self.kits[b]
        words = self._narrator.say(
            decks,
            a=self.people[a],
            b=self.people[b],
            weapon=self.kits[a][0].called,
            guard=shield.called or weapon.called,
            armour=armour.called,
            **facts,
        )
        named = (a, b) if self.bout.told_before(4) else self._beasts  # a fact may name a third
        for name in (self.people[seat].name for seat in named if seat in self._beasts):
            words = re.sub(f"(?:^|(?<=[.!?] )){re.escape(name)}", lambda found: _capital(found[0]), words)
        return words

    def flowing(self, phrases: Sequence[str]) -> str:
        """Join phrases into a paragraph, with a pronoun for a name that has just been heard."""
        joined = list(phrases[:1])
        for phrase in phrases[1:]:
            joined.append(self._with_pronoun(phrase, joined[-1]))
        return " ".join(joined)

    def _with_pronoun(self, phrase: str, before: str) -> str:
        opening = [person for person in self.people if re.match(f"{re.escape(_capital(person.name))}(?:'s)? ", phrase)]
        if len(opening) != 1:
            return phrase
        person, last = opening[0], re.split(r"(?<=[.!?]) ", before)[-1]
        if person.name.lower() not in last.lower():
            return phrase
        after = phrase[len(person.name) :]
        rest = after.removeprefix("'s")
        repeat = Repeat(Person(_capital(person.name), person.pronouns), last, "", rest, possessive=rest != after)
        alone = person.pronouns in _ONE_PERSON and sum(each.pronouns is person.pronouns for each in self.people) == 1
        pronoun = repeat.as_subject() if repeat.carries_on or alone else ""
        return pronoun + rest if pronoun else phrase

    def part(self, seat: int) -> str:
        """Choose where a blow lands."""
        return self._narrator.say(f"part.{self.nature(seat)}")
