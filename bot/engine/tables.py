"""How a game declares the tables that a league may change, so that general code can write, read and compare them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Annotated, Any, Generic, Literal, TypeAlias, TypeVar, get_args, get_origin

from pydantic import AfterValidator, BaseModel, Field, model_validator
from pydantic.fields import FieldInfo

from bot.engine.content import Content
from bot.engine.names import NAME_LIMIT, fold, listed, tidy, unknown
from bot.engine.story import Pronouns
from bot.engine.world import World

MOST_OPPONENTS = 50
STORY_LIMIT = 1000
SHORT_LIMIT = 30
"""Of the name of a piece of gear, a species or an event."""

_LIMITS = ("ge", "le", "max_length")


def one_line(text: str) -> str:
    """Return text as one line of visible characters."""
    return tidy(text, limit=len(text)) if fold(text) else ""


def _visible(text: str) -> str:
    if not (line := one_line(text)):
        raise ValueError("cannot be blank")
    return line


Words: TypeAlias = Annotated[str, AfterValidator(one_line)]
Name: TypeAlias = Annotated[str, AfterValidator(_visible)]
Unit: TypeAlias = Annotated[Name, Field(max_length=16)]
"""The type of a game's `currency` setting."""
UNIT_NOTE = "What money is called: a word such as crowns, or a sign such as £"


@dataclass(frozen=True, slots=True)
class Refers:
    """Marks a column that holds the key of a row of another table. People read and type that row's name."""

    table: str


class Entry(Content):
    """A row. Its key never changes, so whatever holds the key follows the row through a change of name."""

    key: str = Field(default="", description="What the row is known by. Leave it alone, and blank in a new row")
    withdrawn: bool = Field(default=False, description="No longer offered. Deleting the row does the same")

    @property
    def label(self) -> str:
        """What people call it."""
        return self.key


class Named(Entry):
    """A row with a name, which is also its key unless it is given another."""

    name: Name = Field(max_length=SHORT_LIMIT, description="What players see")

    @model_validator(mode="before")
    @classmethod
    def _keyed(cls, cells: Any) -> Any:
        return {"key": cells["name"], **cells} if isinstance(cells, dict) and "name" in cells else cells

    @property
    def label(self) -> str:
        """Its name."""
        return self.name


class Opponent(Named):
    """What every game's house fighters have. The other columns make the sheet."""

    name: Name = Field(max_length=NAME_LIMIT, description="What players see")
    pronouns: Pronouns = Field(default=Pronouns.THEY, description="How the story refers to them")
    story: str = Field(default="", max_length=STORY_LIMIT, description="Who they are, shown on their sheet")

    @property
    def build(self) -> dict[str, Any]:
        """The columns that make the sheet."""
        return {key: value for key, value in self if key not in Opponent.model_fields}


def as_on(sheet: type[BaseModel], key: str, note: str) -> Any:
    """Declare a column with the default and the range of a sheet's own field."""
    info = sheet.model_fields[key]
    limits = {name: getattr(each, name) for each in info.metadata for name in _LIMITS if hasattr(each, name)}
    return Field(info.default, description=note, **limits)


E = TypeVar("E", bound=Entry)
Problems: TypeAlias = Iterable[tuple[str, str]]
"""Each is the key of a row, or nothing for the whole table, and a full sentence."""


@dataclass(frozen=True, slots=True)
class Heading:
    """One column of a table."""

    key: str
    kind: Literal["text", "number", "switch", "choice", "choices"]
    note: str
    required: bool
    default: object
    low: int | None = None
    high: int | None = None  # for text, its length
    choices: tuple[str, ...] = ()
    refers: str = ""  # the table whose rows it names

    @property
    def label(self) -> str:
        """Its title."""
        return self.key.replace("_", " ").capitalize()

    @property
    def range(self) -> str:
        """What it takes, in words."""
        if self.refers:
            return f"a name from {self.refers}"
        return {
            "text": f"up to {self.high:,} characters" if self.high else "text",
            "number": f"a whole number from {self.low or 0:,} to {self.high or 0:,}",
            "switch": "yes or no",
            "choice": listed(self.choices, "or"),
            "choices": f"any of {listed(self.choices)}, with commas between",
        }[self.kind]


def _choices(shape: Any) -> tuple[str, ...]:
    if get_origin(shape) is Literal:
        return tuple(str(choice) for choice in get_args(shape) if choice)
    return tuple(str(member.value) for member in shape) if isinstance(shape, type) and issubclass(shape, Enum) else ()


def _heading(key: str, info: FieldInfo) -> Heading:
    def marked(*names: str) -> Any:
        return next((getattr(each, name) for each in info.metadata for name in names if hasattr(each, name)), None)

    shape, several = info.annotation, get_origin(info.annotation) is tuple
    choices = _choices(get_args(shape)[0] if several else shape)
    plain: Any = "switch" if shape is bool else "number" if shape in (int, int | None) else "text"
    return Heading(
        key,
        "choices" if several else "choice" if choices else plain,
        info.description or "",
        info.is_required(),
        None if info.is_required() else info.default,
        marked("ge"),
        marked("le", "max_length"),
        choices,
        marked("table") or "",
    )


@dataclass(frozen=True)
class Cast:
    """How the rows of a table of opponents become sheets, and sheets rows."""

    sheet: Callable[[Any, World], Any]
    """Make a row's sheet, or raise `ValidationError`."""
    cells: Callable[[Any], Mapping[str, Any]]
    """Return the columns that describe a sheet."""
    beast: Callable[[Any], bool] = lambda _row: False
    """Say whether a row is a beast."""


@dataclass(frozen=True, eq=False)
class Table(Generic[E]):
    """One sheet of a world's workbook. The fields of `shape` are its columns, each with a range and a description."""

    name: str
    about: str
    shape: type[E]
    shipped: Sequence[E]
    most: int
    """Rows that are not withdrawn."""
    check: Callable[[World], Problems] | None = None
    """Find what is wrong with the table as a whole, or between its columns."""
    held: bool = False
    """Whether sheets hold its keys. Then a row is never forgotten, only withdrawn."""
    fixed: Callable[[E, E], str] | None = None
    """Given a row as it was and as it would be, say why those who hold it could not follow, or nothing."""
    cast: Cast | None = None

    @cached_property
    def columns(self) -> tuple[Heading, ...]:
        """The columns, with `withdrawn` and `key` last."""
        first, last = [key for key in self.shape.model_fields if key not in Entry.model_fields], ("withdrawn", "key")
        return tuple(_heading(key, self.shape.model_fields[key]) for key in (*first, *last))

    @cached_property
    def ours(self) -> Mapping[str, E]:
        """The shipped rows, by key."""
        return {row.key: row for row in self.shipped}

    def rows(self, world: World) -> Mapping[str, E]:
        """Return every row in a world by its key, withdrawn ones included."""
        if self not in world.derived:
            changed = {
                key: self.shape.model_validate({**dict(self.ours.get(key, ())), **cells, "key": key})
                for key, cells in world.overlay.get(self.name, {}).items()
            }
            world.derived[self] = {**self.ours, **changed}
        found: Mapping[str, E] = world.derived[self]
        return found

    def offered(self, world: World) -> list[E]:
        """Return the rows that are not withdrawn."""
        return [row for row in self.rows(world).values() if not row.withdrawn]

    def difference(self, row: E) -> dict[str, Any]:
        """Return the cells of a row that a world must store."""
        if shipped := self.ours.get(row.key):
            return row.model_dump(mode="json", include={key for key, value in row if value != getattr(shipped, key)})
        return row.model_dump(mode="json", exclude={"key"}, exclude_defaults=True)


AnyTable: TypeAlias = Table[Any]


def key_named(typed: str, rows: Mapping[str, Entry], what: str) -> str:
    """Find a row by its key or its name, or refuse with the likeliest of those on offer."""
    if typed in rows:
        return typed
    wanted, offered_first = fold(typed), sorted(rows.values(), key=lambda row: row.withdrawn)
    for row in offered_first:
        if wanted in (fold(row.label), fold(row.key)):
            return row.key
    raise unknown(typed, (row.label for row in rows.values() if not row.withdrawn), what)
