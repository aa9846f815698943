"""Sentences that know what they mention, so that a name can be erased or a number changed without reading them."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import StrEnum
from functools import cache
from string import Formatter
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, ModelWrapValidatorHandler, TypeAdapter, model_validator

BESIDE = "_mentions"
"""The mentions of a column such as `summary` are in `summary_mentions`."""


class About(StrEnum):
    """What a part of a sentence stands for."""

    MATCH = "match"
    ACTION = "action"
    LOT = "lot"
    MEMBER = "member"  # their name
    ASIDE = "aside"  # what a member added, which goes when they do
    UNMARKED = "unmarked"  # text from a database of format 4 or older, which may mention anything


NUMBERED: Mapping[str, str] = {About.MATCH: "matches", About.ACTION: "actions", About.LOT: "lots"}
"""The table whose ids each kind of number is."""


class Mention(NamedTuple):
    """The characters from `start` to `end` stand for the row or user `id`."""

    about: About
    id: int
    start: int
    end: int


_MENTIONS = TypeAdapter(tuple[Mention, ...])


class Sentence(str):
    """Text with its mentions. `say`, `joined` and `+` keep them; any other operation gives plain text."""

    mentions: tuple[Mention, ...] = ()

    def __add__(self, other: str) -> "Sentence":
        return joined("", (self, other))

    def __radd__(self, other: str) -> "Sentence":
        return joined("", (other, self))


def _marked(text: str, mentions: Iterable[Mention]) -> Sentence:
    sentence = Sentence(text)
    sentence.mentions = tuple(mentions)
    return sentence


def mentions_in(text: object) -> tuple[Mention, ...]:
    """Return what a value mentions, which for plain text is nothing."""
    return text.mentions if isinstance(text, Sentence) else ()


def mention(about: About, whose: int | None, text: str) -> Sentence:
    """Mark the whole of a text as standing for one thing."""
    return _marked(text, [Mention(about, whose, 0, len(text))] if text and whose is not None else [])


def member(user_id: int | None, name: str) -> Sentence:
    """Name a member, for as long as they do not have their data erased."""
    return mention(About.MEMBER, user_id, name)


def aside(user_id: int | None, text: str) -> Sentence:
    """Quote what a member added in their own words, such as a GM's reason, which goes when they are erased."""
    return mention(About.ASIDE, user_id, text)


def joined(separator: str, parts: Iterable[str | None]) -> Sentence:
    """Join those parts that are not empty."""
    texts, at = [part for part in parts if part], 0
    mentions: list[Mention] = []
    for text in texts:
        mentions += [Mention(about, whose, at + start, at + end) for about, whose, start, end in mentions_in(text)]
        at += len(text) + len(separator)
    return _marked(separator.join(texts), mentions)


@cache
def _fields(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def say(template: str, /, *texts: object, **named: object) -> str:
    """Fill in a template as `str.format` does. `{match}`, `{action}` and `{lot}` take the id of one.

    For example, `say("{} forfeited match #{match}.", fighter.name, match=match.id)`.
    """
    parts, unnamed = [], iter(texts)
    for literal, name, spec, _ in _fields(template):
        parts.append(literal)
        if name is not None:
            value = named[name] if name else next(unnamed)
            if name in NUMBERED and isinstance(value, int):
                value = mention(About(name), value, str(value))
            parts.append(value if isinstance(value, Sentence) else format(value, spec or ""))
    return joined("", parts)


def revised(text: str, change: Callable[[Mention, str], str | None]) -> Sentence:
    """Replace each mention by what a function makes of it and of its text. None leaves it as it is."""
    parts, at = [], 0
    for each in mentions_in(text):
        new = change(each, old := text[each.start : each.end])
        parts += [text[at : each.start], mention(each.about, each.id, old) if new is None else new]
        at = each.end
    return joined("", [*parts, text[at:]])


def packed(text: object) -> str:
    """Return a text's mentions as they are stored beside it."""
    return _MENTIONS.dump_json(mentions).decode() if (mentions := mentions_in(text)) else ""


def unpacked(text: str, stored: str | None) -> Sentence:
    """Put a text and its stored mentions together again. A row of format 4 or older has None for them."""
    if stored is None:
        return mention(About.UNMARKED, 0, text)
    mentions = _MENTIONS.validate_json(stored) if stored else ()
    edges = [0, *(edge for each in mentions for edge in (each.start, each.end)), len(text)]
    if edges != sorted(edges):
        raise ValueError("its mentions do not fit its text")
    return _marked(text, mentions)


def columns_among(names: Iterable[str]) -> list[str]:
    """Return those of a table's columns that have their mentions beside them."""
    return [name.removesuffix(BESIDE) for name in names if name.endswith(BESIDE)]


def within(value: object, path: str = "") -> Iterator[tuple[str, str]]:
    """Yield the path and the stored mentions of each sentence in nested dictionaries and sequences."""
    if isinstance(value, dict | list | tuple):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from within(each, f"{path}/{key}")
    elif stored := packed(value):
        yield path, stored


def packed_within(document: object) -> str:
    """Return the mentions of all the sentences in a document, as they are stored beside its JSON."""
    return json.dumps(dict(within(document)))


def unpacked_within(document: str, stored: str | None) -> Any:
    """Read JSON, with each text in it as a sentence."""
    by_path = None if stored is None else json.loads(stored)

    def read(value: Any, path: str) -> Any:
        if isinstance(value, dict):
            return {key: read(each, f"{path}/{key}") for key, each in value.items()}
        if isinstance(value, list):
            return [read(each, f"{path}/{key}") for key, each in enumerate(value)]
        return unpacked(value, None if by_path is None else by_path.get(path, "")) if isinstance(value, str) else value

    return read(json.loads(document), "")


@cache
def _worded(shape: type[BaseModel]) -> list[str]:
    return columns_among(shape.model_fields)


class Worded(BaseModel):
    """Mixed into a row, keeps each `_mentions` column in step with its text, which is read back as a `Sentence`."""

    @model_validator(mode="wrap")
    @classmethod
    def _with_mentions(cls, given: Any, build: ModelWrapValidatorHandler[Self]) -> Self:
        row = build(given)
        values = vars(row)
        for column in _worded(cls) if isinstance(given, dict) else ():
            if column + BESIDE not in given:
                values[column] = text = given.get(column, values[column])
                values[column + BESIDE] = packed(text)
            elif values[column] and values[column + BESIDE] != "":
                values[column] = unpacked(values[column], values[column + BESIDE])
        return row

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name in _worded(type(self)):
            vars(self)[name + BESIDE] = packed(value)
