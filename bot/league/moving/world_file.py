"""A world's workbook read back, with every fault that the file alone can show. It runs in the worker."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.engine import revision
from bot.engine.errors import Refusal
from bot.engine.game import AnyGame
from bot.engine.names import counted, fold, listed, unknown
from bot.engine.revision import Change, Faulty
from bot.engine.tables import AnyTable, Heading, Named
from bot.engine.world import World
from bot.league.core.catalogue import GAMES
from bot.league.moving import cells, grid
from bot.league.moving.grid import Layout, Line, squeezed
from bot.league.moving.text_cells import storable
from bot.league.moving.world_book import GUIDE, TOPICS, shown

_SPELLINGS = {"armour": "armor", "price": "cost", "story": "bio", "line": "text", "pronouns": "pronoun"}
_SWITCH = dict.fromkeys(("yes", "y", "true", "1", "on", "x", "✓", "✔"), True) | dict.fromkeys(
    ("no", "n", "false", "0", "off"), False
)
_QUOTED = 40  # characters of a value


@dataclass(slots=True)
class Reading:
    """What a file would make of a world. With `faults`, that is nothing."""

    before: World
    world: World
    draft: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    rows: dict[str, list[int]] = field(default_factory=dict)  # where the file has each of the draft's rows
    faults: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)


def _layout(table: AnyTable) -> Layout:
    headings = {_SPELLINGS[column.key]: column.key for column in table.columns if column.key in _SPELLINGS}
    headings |= {squeezed(column.key): column.key for column in table.columns}
    return Layout(headings, table.columns[0].key, table.most * revision.REMEMBERED)


def _choice(column: Heading, typed: str) -> str:
    """Find a choice however it is spaced or spelled. Of a pair such as she/her, the first is enough."""
    for simplify in (fold, squeezed, lambda text: squeezed(text.partition("/")[0]).replace("our", "or")):
        if found := [choice for choice in column.choices if simplify(choice) == simplify(typed)]:
            return found[0]
    raise unknown(typed, column.choices, "choice")


def _value(column: Heading, typed: str, unit: str) -> object:
    """Read a cell, or return None for one that says nothing."""
    cells.require_typed(typed)
    if typed == grid.DATE:
        raise Refusal("The spreadsheet has made a date of it. Format the column as text and type it again.")
    if cells.is_nothing(typed) and not column.required and fold(typed) not in column.choices:
        return None
    match column.kind:
        case "number":
            most = cells.MOST_MONEY if column.high is None else column.high
            return cells.whole(typed.removesuffix("%"), column.low or 0, most, unit)
        case "switch" if fold(typed) not in _SWITCH:
            raise Refusal("Write yes or no.")
        case "switch":
            return _SWITCH[fold(typed)]
        case "choice":
            return _choice(column, typed)
        case "choices":
            parts = filter(None, map(str.strip, typed.replace(";", ",").replace("\n", ",").split(",")))
            return [_choice(column, part) if column.choices else part for part in parts]
    return typed


class _SheetReader:
    """Reads the rows of one sheet. A column that it lacks keeps the values that it had."""

    def __init__(
        self, table: AnyTable, present: Sequence[str], standing: Sequence[Mapping[str, Any]], unit: str
    ) -> None:
        self.table, self.present, self.unit = table, present, unit
        self.by_key = {fold(row["key"]): row for row in standing}
        self.by_name = {fold(row["name"]): row for row in standing if "name" in row}

    def row(self, line: Line) -> tuple[dict[str, Any], list[str]]:
        """Return the cells that can be read, and what is wrong with the others."""
        key, name = (fold(line.cells.get(each, "")) for each in ("key", "name"))
        was = self.by_key.get(key) or self.by_name.get(name, {})
        row = {column: value for column, value in was.items() if column not in self.present}
        faults = [f"“{each[:_QUOTED]}” is under no heading. Add one, or remove it." for each in line.strays[:1]]
        for column in self.table.columns:
            typed = line.cells.get(column.key, "")
            if column.key in was and column.key in self.present and _same(typed, was[column.key]):
                row[column.key] = was[column.key]
            elif typed:
                try:
                    if (value := _value(column, typed, self.unit)) is not None:
                        row[column.key] = value
                except Refusal as refusal:
                    faults.append(f"{column.label} “{' '.join(typed[:_QUOTED].split())}”. {refusal}")
        return row, faults


def _same(typed: str, value: object) -> bool:
    """Say whether a cell is as it was written, but for what a spreadsheet does to the ends of lines."""
    return typed.splitlines() == storable(shown(value)).strip().splitlines()


def _respell_topics(game: AnyGame, reading: Reading) -> None:
    if game.script:
        topics = game.script.topics(reading.before)
        spelled = {squeezed(key): key for key in topics}
        for row in reading.draft.get(game.script.table.name, ()):
            if (typed := row.get("topic")) and typed not in topics:
                row["topic"] = spelled.get(squeezed(typed), typed)


def at(sheet: str, row: int | None, text: str) -> str:
    """Word a fault with its place."""
    return f"{sheet}{f', row {row}' if row else ''}: {text}"


def read(game_key: str, world: World, content: bytes, filename: str = "", unit: str = "") -> Reading:
    """Read a workbook, or one of its sheets as CSV, against the world that it is to change. `unit` is its money."""
    game = GAMES[game_key]
    order, standing = [table.name for table in game.tables], revision.drafted(game.tables, world)
    layouts = {table.name: _layout(table) for table in game.tables}
    grids, ignored = grid.read_sheets(content, layouts, (GUIDE, TOPICS), filename)
    if not grids:
        raise Refusal(f"That file has no sheet of {listed(order, 'or')}. Start from the workbook of /league world.")
    reading = Reading(world, world, ignored=ignored)
    faults: list[tuple[str, int, str]] = []
    for table in (each for each in game.tables if each.name in grids):
        found = grids[table.name]
        reading.ignored += [f"the column {each} of {table.name}" for each in found.ignored]
        if total := cells.drop_totals(found.lines):
            reading.ignored.append(f"the totals in row {total} of {table.name}")
        reader = _SheetReader(table, list(found.columns), standing[table.name], unit)
        reading.draft[table.name], reading.rows[table.name] = [], []
        for line in (each for each in found.lines if each.strays or each.cells.keys() - {"key", "withdrawn"}):
            row, wrong = reader.row(line)
            reading.draft[table.name].append(row)
            reading.rows[table.name].append(line.number)
            faults += [(table.name, line.number, text) for text in wrong]
    _respell_topics(game, reading)
    try:
        revised = revision.revised(game.tables, world, reading.draft)
        reading.world = world if faults else revised
    except Faulty as faulty:
        unread = {fault[:2] for fault in faults}  # what else is wrong with such a row may only follow from that
        placed = ((f.table, 0 if f.index is None else reading.rows[f.table][f.index], f.text) for f in faulty.faults)
        faults += [fault for fault in placed if fault[:2] not in unread]
    reading.faults = [at(*fault) for fault in sorted(faults, key=lambda fault: (order.index(fault[0]), fault[1]))]
    return reading


def _quoted(table: AnyTable, tables: Sequence[AnyTable], world: World, row: Any, key: str) -> str:
    refers, value = next(column.refers for column in table.columns if column.key == key), getattr(row, key)
    other = next((each.rows(world).get(value) for each in tables if each.name == refers), None)
    text = " ".join((other.label if other else shown(value)).split()) or "blank"
    return text if len(text) <= _QUOTED else f"{text[: _QUOTED - 1]}…"


def _differences(table: AnyTable, tables: Sequence[AnyTable], old: World, new: World, change: Change) -> Iterator[str]:
    for key in (each for each in change.columns if each != "name"):
        was, now = _quoted(table, tables, old, change.before, key), _quoted(table, tables, new, change.after, key)
        label = key.replace("_", " ")
        yield f"new {label}" if "…" in was + now else f"{label} {was} → {now}"


def described(tables: Sequence[AnyTable], old: World, new: World) -> dict[str, list[str]]:
    """Say what differs between two worlds, by sheet. Lines are counted by topic."""
    changes, words = revision.changes(tables, old, new), {}
    for table in tables:
        own = [change for change in changes if change.table == table.name]
        if own and issubclass(table.shape, Named):
            own.sort(key=lambda change: ("withdrawn", "added", "renamed", "changed").index(change.kind))
            words[table.name] = [_row_change(table, tables, old, new, change) for change in own]
        elif own:
            words[table.name] = list(_line_changes(table, new, own))
    return words


def _row_change(table: AnyTable, tables: Sequence[AnyTable], old: World, new: World, change: Change) -> str:
    was, now = (row.label if row else "" for row in (change.before, change.after))
    if not (was and now):
        return f"{change.kind.capitalize()} {was or now}"
    rest = ", ".join(_differences(table, tables, old, new, change))
    rest = f": {rest}" if rest else ""
    return f"Changed {now}{rest}" if was == now else f"Renamed {was} to {now}{rest}{_old_noun(change, now)}"


def _old_noun(change: Change, name: str) -> str:
    """Point out a Noun that was left as it was, and is no part of the new name."""
    noun = "" if "noun" in change.columns else getattr(change.after, "noun", "")
    stale = noun and fold(noun.split()[-1]) not in fold(name)
    return f" (stories say “{noun}” until you change its Noun)" if stale else ""


def _line_changes(table: AnyTable, new: World, changes: Sequence[Change]) -> Iterator[str]:
    kinds: dict[str, list[str]] = {}
    for change in changes:
        row: Any = change.after or change.before
        kinds.setdefault(row.topic, []).append(change.kind)
    replaced = {row.topic for row in table.offered(new) if row.use == "replace"}
    for topic, found in kinds.items():
        counts = listed(f"{counted(found.count(kind), 'line')} {kind}" for kind in dict.fromkeys(found))
        yield f"{topic}: {counts}{', with none of ours' if topic in replaced else ''}"
