"""A league's own lines of commentary. They are text: nothing in one is evaluated but its listed placeholders."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Literal

from pydantic import Field

from bot.engine.content import Settings
from bot.engine.dice import Dice
from bot.engine.names import fold, listed, unknown
from bot.engine.story import FORMS, VARIANTS, Narrator, Phrasebook, phrasebook
from bot.engine.tables import SHORT_LIMIT, Entry, Name, Table
from bot.engine.world import World

LINE_LIMIT = 200
MOST_LINES = 1500
MOST_A_TOPIC = 50
MOST_NAMES = 5
"""Placeholders in one line, pronouns aside."""

_PLACEHOLDER = re.compile(r"\{([A-Za-z_]+)(?::([A-Za-z]+))?\}")
_PEOPLE = frozenset("abc")


@dataclass(frozen=True, slots=True)
class Topic:
    """Something that the commentary has words for."""

    key: str
    placeholders: tuple[str, ...]
    shipped: Sequence[str] = ()

    @property
    def people(self) -> tuple[str, ...]:
        """The placeholders that also take a form, as in `{a:their}`."""
        return tuple(name for name in self.placeholders if name in _PEOPLE)

    def problem(self, line: str) -> str:
        """Say why a line cannot be spoken on this topic, or nothing if it can."""
        allowed = listed(f"{{{name}}}" for name in self.placeholders)
        advice = f"It may use {allowed}." if allowed else "It takes no placeholders."
        found = _PLACEHOLDER.findall(line)
        if stray := re.search(r"\{[^{}]*\}|[{}]", _PLACEHOLDER.sub("_", line)):
            return f"“{stray[0][:40]}” is not a placeholder. {advice}"
        for name, form in found:
            if name not in self.placeholders:
                return f"{self.key} has no {{{name}}}. {advice}"
            if form and name not in self.people:
                return f"{{{name}}} is not a fighter, so it takes nothing after a colon."
            if form and form.lower() not in FORMS:
                return f"{{{name}:{form}}} is not a form. After the colon can come {listed(FORMS, 'or')}."
        if sum(not form for _, form in found) > MOST_NAMES:
            return f"A line can have up to {MOST_NAMES} placeholders, pronouns aside."
        barest = VARIANTS.sub(lambda choice: min(map(_spoken, choice[1].split("|")), key=len), line)
        return "" if _spoken(barest) else "That line could come out with no words in it."


def _spoken(words: str) -> str:
    """Return what is sure to be heard of some words: a verb's ending may be nothing."""
    return fold(_PLACEHOLDER.sub(lambda found: "" if found[2] else "_", words))


@dataclass(frozen=True, slots=True)
class Term(Topic):
    """One of a game's own words, such as a type of fight. Its one line is what a league calls it."""

    @classmethod
    def of(cls, words: str) -> "Term":
        """Return the topic that renames some shipped words."""
        return cls(f"name.{words.lower().replace(' ', '-')}", (), (words,))

    def problem(self, line: str) -> str:
        if len(line) > SHORT_LIMIT or re.search(r"[{}\[\]|,]", line) or not fold(line):
            return f"{self.key} takes a name of up to {SHORT_LIMIT} characters, with no commas, brackets or braces."
        return ""


class OwnLine(Entry):
    """A row of the Lines table."""

    topic: Name = Field(max_length=60, description="What the line is about. Each topic has its own placeholders")
    line: Name = Field(max_length=LINE_LIMIT, description="The words. [this|that] picks one at random")
    use: Literal["add", "replace"] = Field(
        default="add", description="If any line of a topic says replace, only your lines are used for that topic"
    )

    @property
    def label(self) -> str:
        """Its topic and its words."""
        return f"{self.topic}: {self.line}"


@dataclass(frozen=True, eq=False)
class Script:
    """All that a game says. A topic may use the placeholders that its shipped lines do."""

    files: Sequence[str]
    always: Callable[[str], Collection[str]] = lambda _topic: ()
    """Name the further placeholders that a topic is always given."""
    more: Callable[[World], Iterable[Topic]] = lambda _world: ()
    """List the topics that come with a world's own rows."""
    voices: Mapping[str, str] = field(default_factory=dict)
    """By setting, what the shipped lines call someone whom a league may name. Each is a placeholder in every topic."""
    terms: Sequence[str] = ()
    """The words that a league may rename. See `called`."""
    table: Table[OwnLine] = field(init=False)

    def __post_init__(self) -> None:
        about = "Your own commentary, by topic, added to ours or in its place."
        object.__setattr__(self, "table", Table("Lines", about, OwnLine, (), MOST_LINES, self._check))

    @cached_property
    def _shipped(self) -> Mapping[str, Topic]:
        topics = {}
        for key, deck in _recast(self, None).items():
            used = {name for phrase in deck for name, _ in _PLACEHOLDER.findall(phrase)}
            topics[key] = Topic(key, self._with_voices({*used, *self.always(key)}), deck)
        return topics | {term.key: term for term in map(Term.of, self.terms)}

    def _with_voices(self, names: Collection[str]) -> tuple[str, ...]:
        return (*sorted(name for name in names if name not in self._stand_ins.values()), *self._stand_ins.values())

    @cached_property
    def _stand_ins(self) -> Mapping[str, str]:
        """By its shipped words, each voice's placeholder. One that is no proper name has another to open a sentence."""
        opening = {_capital(words): _capital(key) for key, words in self.voices.items()}
        return opening | {words: key for key, words in self.voices.items()}

    def narrator(self, settings: Settings, dice: Dice, edition: int | None = None) -> Narrator:
        """Return a narrator who has a league's lines and knows its names."""
        names = {key: getattr(settings, key) for key in self.voices}
        names |= {_capital(key): _capital(name) for key, name in names.items()}
        return Narrator(self.book(settings.world, edition), dice, names)

    def topics(self, world: World) -> Mapping[str, Topic]:
        """Return every topic, by its key."""
        more = (Topic(topic.key, self._with_voices(topic.placeholders)) for topic in self.more(world))
        return dict(self._shipped) | {topic.key: topic for topic in more if topic.key not in self._shipped}

    def book(self, world: World, edition: int | None = None) -> Phrasebook:
        """Return the decks of an edition, with a world's lines laid over them."""
        shipped = _recast(self, edition)
        if self.table.name not in world.overlay:
            return shipped
        if (self, edition) not in world.derived:
            decks = dict(shipped)
            for topic, own in self._by_topic(world).items():
                kept = () if any(row.use == "replace" for row in own) else shipped.get(topic, ())
                decks[topic] = [*kept, *(row.line for row in own)]
            world.derived[self, edition] = decks
        found: Phrasebook = world.derived[self, edition]
        return found

    def called(self, words: str, world: World) -> str:
        """Return what a world calls one of the `terms`."""
        own = self.book(world).get(Term.of(words).key) if self.table.name in world.overlay else None
        return own[-1] if own else words

    def _by_topic(self, world: World) -> Mapping[str, list[OwnLine]]:
        decks = defaultdict(list)
        for row in self.table.offered(world):
            decks[row.topic].append(row)
        return decks

    def _check(self, world: World) -> Iterator[tuple[str, str]]:
        topics = self.topics(world)
        taken = {fold(words): Term.of(words).key for words in self.terms}
        for key, own in self._by_topic(world).items():
            if key not in topics:
                problem = str(unknown(key, topics, "topic", "See the list of topics."))
                yield from ((row.key, problem) for row in own)
                continue
            yield from ((row.key, problem) for row in own if (problem := topics[key].problem(row.line)))
            if isinstance(topics[key], Term):
                yield from ((row.key, f"{key} takes one name. Keep one row.") for row in own[1:])
                if (other := taken.setdefault(fold(own[0].line), key)) != key:
                    yield own[0].key, f"{own[0].line} already means {other}. Choose another name."
            elif len(own) > MOST_A_TOPIC:
                yield own[MOST_A_TOPIC].key, f"A topic can have up to {MOST_A_TOPIC} lines, and {key} has {len(own)}."


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


@cache
def _recast(script: Script, edition: int | None) -> Phrasebook:
    """Return the shipped decks with a placeholder wherever they name one of the voices."""
    book, stand_ins = phrasebook(*script.files, edition=edition), script._stand_ins
    if not stand_ins:
        return book
    named = re.compile(rf"\b(?:{'|'.join(map(re.escape, stand_ins))})\b")
    return {key: [named.sub(lambda m: f"{{{stand_ins[m[0]]}}}", each) for each in deck] for key, deck in book.items()}
