"""Turning edited tables into a world, and saying how two worlds differ. Nothing here knows which game it is."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Literal, TypeAlias

from pydantic import ValidationError

from bot.engine.content import complaint
from bot.engine.errors import Refusal
from bot.engine.names import fold
from bot.engine.tables import AnyTable, Entry, Heading, Named, key_named
from bot.engine.world import World

REMEMBERED = 5
"""A table whose rows are held may have this many times its limit, counting those that are withdrawn."""

Draft: TypeAlias = Mapping[str, Sequence[Mapping[str, object]]]
"""By table, its rows as people wrote them. A cell that is left out takes its column's default."""

_UNSAFE_IN_KEYS = re.compile(r"[:,|]")


@dataclass(frozen=True, slots=True)
class Fault:
    """Something wrong with a table or, given an index into the draft's rows, with one row."""

    table: str
    index: int | None
    text: str

    def __str__(self) -> str:
        return f"{self.table}{'' if self.index is None else f', entry {self.index + 1}'}: {self.text}"


class Faulty(Refusal):
    """A world that cannot be played."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(" ".join(map(str, faults[:5])))
        self.faults = faults

    def __reduce__(self) -> tuple[type["Faulty"], tuple[Sequence[Fault]]]:
        return Faulty, (self.faults,)


@dataclass(frozen=True, slots=True)
class Change:
    """One row that differs between two worlds."""

    table: str
    before: Entry | None  # None if it was not on offer
    after: Entry | None  # None if it no longer is
    columns: tuple[str, ...] = ()  # that differ, where it is in both

    @property
    def kind(self) -> Literal["added", "withdrawn", "renamed", "changed"]:
        """What happened to it."""
        if not (self.before and self.after):
            return "added" if self.after else "withdrawn"
        return "renamed" if self.columns == ("name",) else "changed"


def changes(tables: Sequence[AnyTable], old: World, new: World) -> list[Change]:
    """List what a player would find different."""
    found = []
    for table in tables:
        was, now = ({row.key: row for row in table.offered(world)} for world in (old, new))
        for key in was | now:
            before, after = was.get(key), now.get(key)
            if before != after:
                both = zip(before, after, strict=True) if before and after else ()
                found.append(Change(table.name, before, after, tuple(one[0] for one, other in both if one != other)))
    return found


def drafted(tables: Sequence[AnyTable], world: World) -> dict[str, list[dict[str, Any]]]:
    """Write out the rows that a world offers, with names in place of references. `revised` reads them back."""
    named = {table.name: table.rows(world) for table in tables}

    def cell(row: Mapping[str, Any], column: Heading) -> Any:
        other = named[column.refers].get(row[column.key]) if column.refers else None
        return (other.key if other.withdrawn else other.label) if other else row[column.key]

    dumped = {table: [row.model_dump(mode="json") for row in table.offered(world)] for table in tables}
    return {
        table.name: [{column.key: cell(row, column) for column in table.columns} for row in rows]
        for table, rows in dumped.items()
    }


def with_rows(world: World, table: AnyTable, rows: Sequence[Entry]) -> World:
    """Return a world in which a table offers these rows and no others. Nothing is checked."""
    given = {row.key: row for row in rows}
    known = table.rows(world) if table.held else table.ours
    gone = {key: row.model_copy(update={"withdrawn": True}) for key, row in known.items() if key not in given}
    kept = {key: row for key, row in (given | gone).items() if key in table.ours or table.held or not row.withdrawn}
    # Rows keep their places, so that sorting a sheet changes nothing.
    order = [key for key in {**table.rows(world), **kept} if key in kept]
    overlay = {key: cells for key in order if (cells := table.difference(kept[key]))}
    return World.of({**world.overlay, table.name: overlay})


def remembering(tables: Sequence[AnyTable], world: World, other: World) -> World:
    """Return a world that also knows, as withdrawn, what fighters may have come to hold in another."""
    for table in tables:
        known = table.rows(world)
        if table.held and (lost := [row for key, row in table.rows(other).items() if key not in known]):
            world = with_rows(
                world, table, [*known.values(), *(r.model_copy(update={"withdrawn": True}) for r in lost)]
            )
    return world


def revised(tables: Sequence[AnyTable], world: World, draft: Draft) -> World:
    """Return a world with the draft's tables in place of its own, or raise `Faulty` with all that is wrong.

    A row that is missing is withdrawn. A table that is missing stays as it is.
    """
    before, faults = world, []
    places: dict[tuple[str, str], int] = {}
    for table in (each for each in tables if each.name in draft):
        if len(draft[table.name]) > table.most * REMEMBERED:
            raise Faulty([Fault(table.name, None, _too_many(table, len(draft[table.name])))])
        reader = _Reader(table, tables, world, draft[table.name])
        faults += reader.faults
        places |= {(table.name, row.key): index for index, row in reader.rows.items()}
        world = with_rows(world, table, [*reader.rows.values(), *reader.stand_ins])
    found = [*problems(tables, world), *_broken_promises(tables, before, world)]
    # A row that could not be read may be the cause of a fault that no row is to blame for.
    faults += [
        Fault(name, places.get((name, key)), text if (name, key) in places or not key else f"{key}: {text}")
        for name, key, text in found
        if (name, key) in places or not faults
    ]
    if faults:
        order = [table.name for table in tables]
        raise Faulty(sorted(faults, key=lambda fault: (order.index(fault.table), fault.index or 0)))
    return world if changes(tables, before, world) else before


def problems(tables: Sequence[AnyTable], world: World) -> Iterator[tuple[str, str, str]]:
    """Yield all that stops a world from being played: a table, the key of a row if one is to blame, and why."""
    fighters: dict[str, str] = {}
    for table in tables:
        rows, offered = table.rows(world), table.offered(world)
        if len(offered) > table.most or len(rows) > table.most * REMEMBERED:
            yield table.name, "", _too_many(table, len(offered))
        names = fighters if table.cast else {}
        keys = {fold(key): row for key, row in rows.items()} if table.held else {}
        for row in (each for each in offered if isinstance(each, Named)):
            if (name := fold(row.name)) in names:
                yield table.name, row.key, f"{names[name]} already has a row called {row.name}."
            elif (first := keys.get(name, row)) is not row:
                yield table.name, row.key, f"{row.name} is the key of {first.label}. Choose another name."
            names[name] = table.name
            if table.cast:
                try:
                    table.cast.sheet(row, world)
                except ValidationError as error:
                    yield table.name, row.key, complaint(error)
        yield from ((table.name, key, text) for key, text in (table.check(world) if table.check else ()))


def _too_many(table: AnyTable, rows: int) -> str:
    if rows > table.most:
        return f"It can have up to {table.most:,} rows, and has {rows:,}."
    return f"It has had {table.most * REMEMBERED:,} different rows, which is the most. Change one in place of adding."


def _broken_promises(tables: Sequence[AnyTable], old: World, new: World) -> Iterator[tuple[str, str, str]]:
    for table in tables:
        for key, row in table.rows(old).items():
            if table.fixed and (problem := table.fixed(row, table.rows(new)[key])):
                yield table.name, key, problem


class _Reader:
    """Reads one table of a draft, giving each row its key."""

    def __init__(
        self, table: AnyTable, tables: Sequence[AnyTable], world: World, written: Sequence[Mapping[str, object]]
    ) -> None:
        self.table, self.known = table, table.rows(world)
        self.others = {other.name: other.rows(world) for other in tables}
        self.rows: dict[int, Entry] = {}
        self.stand_ins: list[Entry] = []  # as they were, for rows that cannot be read
        self.faults: list[Fault] = []
        self.spelled = {fold(key): key for key in self.known}
        self.by_name = {fold(row.label): key for key, row in self.known.items()}
        self.taken: set[str] = set()
        keys = self._claimed(written)
        for index, cells in enumerate(written):
            if row := self._row(index, cells):
                self.rows[index] = row.model_copy(update={"key": keys.get(index) or self._key_for(row)})
            elif index in keys:
                self.stand_ins.append(self.known[keys[index]])

    def _claimed(self, written: Sequence[Mapping[str, object]]) -> dict[int, str]:
        """Match the keys that were written. Of a row and its copies, the one that kept its name keeps the key."""
        keys: dict[int, str] = {}
        asked = {n: self.spelled.get(fold(str(cells.get("key") or ""))) for n, cells in enumerate(written)}
        for same_name in (True, False):
            for index, key in asked.items():
                if key and key not in self.taken and issubclass(self.table.shape, Named):
                    kept = fold(str(written[index].get("name"))) == fold(self.known[key].label)
                    if kept or not same_name:
                        keys[index] = key
                        self.taken.add(key)
        return keys

    def _key_for(self, row: Entry) -> str:
        """Take a row with no key for the one that has or had its name, or else make it a key."""
        named = isinstance(row, Named)
        stem = (_UNSAFE_IN_KEYS.sub("", row.label).strip() or "row") if named else row.label
        old = (self.by_name.get(fold(row.label)), self.spelled.get(fold(stem))) if named else (stem,)
        key = next((each for each in old if each and each not in self.taken), None)
        if not key:
            fresh = (stem if number == 1 else f"{stem} {number}" for number in count(1))
            key = next(each for each in fresh if each not in self.taken and not (named and fold(each) in self.spelled))
        self.taken.add(key)
        self.spelled.setdefault(fold(key), key)
        return key

    def _row(self, index: int, written: Mapping[str, object]) -> Entry | None:
        cells, wrong = {key: value for key, value in written.items() if key != "key"}, []
        for column in self.table.columns:
            if column.refers and (typed := cells.get(column.key)):
                try:
                    cells[column.key] = key_named(str(typed), self.others[column.refers], f"row of {column.refers}")
                except Refusal as refusal:
                    wrong.append(f"{column.label}: {refusal}")
        try:
            row: Entry | None = self.table.shape.model_validate(cells)
        except ValidationError as error:
            row = None
            wrong += dict.fromkeys(self._worded(each) for each in error.errors() if each["loc"][:1] != ("key",))
        self.faults += [Fault(self.table.name, index, text) for text in wrong]
        return None if wrong else row

    def _worded(self, error: Mapping[str, Any]) -> str:
        column = next((each for each in self.table.columns if (each.key,) == error["loc"][:1]), None)
        reason = error["msg"].removeprefix("Value error, ").rstrip(".")
        if not column:
            return f"There is no column called {error['loc'][0]}." if error["loc"] else f"{reason}."
        if error["type"] == "value_error":
            return f"{column.label} {reason}."
        return f"{column.label} {'cannot be blank' if error['type'] == 'missing' else f'takes {column.range}'}."
