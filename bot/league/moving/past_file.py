"""The sheets Titles and Results, with every fault that the file alone can show. It runs in the worker."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from itertools import pairwise
from typing import TypeVar

from bot.engine import endings
from bot.engine.endings import Ending
from bot.engine.errors import Refusal
from bot.engine.fights import Belt
from bot.engine.names import counted, fold, tidy
from bot.league.core import past_dates
from bot.league.core.past_dates import Order, spelled
from bot.league.moving import cells, grid
from bot.league.moving.grid import Grid, Layout, Line
from bot.league.moving.workbooks import Dated

T = TypeVar("T")

TITLES, RESULTS = "Titles", "Results"
MOST_REIGNS, MOST_RESULTS = 500, 2500
NAMES_LIMIT, SHOW_LIMIT = 1500, 80

VERSUS = re.compile(r"\s(?:vs?\.?|versus)\s", re.IGNORECASE)

_SPELLINGS = {
    TITLES: {
        "title": "belt championship titlename",
        "champion": "champions champ holder holders",
        "won": "from datewon wonon start startdate began since date",
        "lost": "to datelost loston end enddate ended until",
        "defences": "defenses successfuldefences successfuldefenses titledefences titledefenses",
        "kind": "",
    },
    RESULTS: {
        "date": "day when matchdate showdate",
        "winner": "winners victor wonby",
        "loser": "losers defeated opponent opponents",
        "finish": "method ending how via decision",
        "show": "event card",
        "title": "belt championship",
        "fighters": "participants competitors matchup",
        # An export's sheet of matches has these.
        "partof": "",
        "atstake": "",
        "counted": "",
    },
}
LAYOUTS = {
    sheet: Layout(
        {each: column for column, others in _SPELLINGS[sheet].items() for each in (column, *others.split())},
        anchor,
        most,
        f"sheet of {sheet.lower()}",
        optional=True,
    )
    for sheet, anchor, most in ((TITLES, "champion", MOST_REIGNS), (RESULTS, "winner", MOST_RESULTS))
}
_DATES = ("date", "won", "lost")
_STILL_HELD = frozenset({"present", "current", "now", "ongoing", "incumbent", "reigning", "today", "todate"})
_VACANT = frozenset({"vacant", "vacated", "heldup", "deactivated", "abandoned"})
_TOTALS = frozenset({"total", "totals", "sum", "grandtotal"})
_NO = frozenset({"no", "n", "false", "0", "nontitle"})


@dataclass(slots=True)
class PastReign:
    """A row of Titles. One with no `champions` says that the title fell vacant."""

    row: int
    title: str
    champions: str
    won: date
    lost: date | None
    defences: int
    belt: Belt | None


@dataclass(frozen=True, slots=True)
class PastResult:
    """A row of Results. Its names are as they were typed, since only the league knows where one of them ends."""

    row: int
    day: date
    winners: str
    losers: str
    ending: Ending
    show: str
    title: str


@dataclass(slots=True)
class Past:
    """A file's reigns and results, each the oldest first. It can be imported only if it has no `faults`."""

    reigns: list[PastReign] = field(default_factory=list)
    results: list[PastResult] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.reigns or self.results or self.faults)

    def lines(self) -> Iterator[str]:
        """Say how each row was read."""
        for reign in self.reigns:
            defended = f", {counted(reign.defences, 'defence')}" if reign.defences else ""
            yield f"{reign.title}: {reign.champions}, {reign.won} to {reign.lost or 'this day'}{defended}"
        for row in self.results:
            won = row.winners and not row.ending.drawn and not VERSUS.search(row.winners)
            met = f"{row.winners} beat {row.losers}" if won else " vs ".join(filter(None, (row.winners, row.losers)))
            facts = (met, "" if won else "no winner", row.ending.words, row.title and f"for {row.title}", row.show)
            yield f"{row.day}: {'; '.join(filter(None, facts))}"


def fault(sheet: str, row: int, text: str) -> str:
    """Word a fault with its place."""
    return f"{sheet}, row {row}: {text}"


class _SheetReader:
    """Reads every cell, so that all faults are reported at once."""

    def __init__(self, name: str, sheet: Grid, shown: dict[Order, str], past: Past) -> None:
        self.name, self.sheet, self.shown, self.past = name, sheet, shown, past
        self.line, self.cells = Line(0, {}, []), dict[str, str]()
        self.sound = True

    def rows(self, carried: str, along: str = "") -> Iterator[int]:
        """Turn to each row. Where `carried` is empty, as under a merged cell, it and `along` are the row above's."""
        above: dict[str, str] = {}
        filled = 0
        for line in self.sheet.lines:
            self.line = line
            self.cells = {key: text for key, text in self.line.cells.items() if not cells.is_nothing(text)}
            if line is self.sheet.lines[-1] and grid.squeezed(self.cells.get(carried, "")) in _TOTALS:
                break
            if not self.cells.keys() - {carried, along} and not self.line.strays:  # a heading over the rows to come
                above = {key: self.cells[key] for key in (carried, along) if key in self.cells} or above
                continue
            if carried in self.line.cells:
                above = {key: self.cells[key] for key in (carried, along) if key in self.cells}
            elif above:
                self.cells, filled = above | self.cells, filled + 1
            self.sound = True
            if self.line.strays:
                stray = self.line.strays[0][:40]
                self.fail(f"“{stray}” is under no heading. Add one, or put quotes around a value with a comma.")
            yield self.line.number
        if filled:
            self.past.notes.append(f"{self.name}: an empty {carried} is that of the row above, in {filled:,} of them.")

    def fail(self, text: str) -> None:
        self.sound = False
        self.past.faults.append(fault(self.name, self.line.number, text))

    def cell(self, column: str, parse: Callable[[str], T], default: T, *, needed: bool = False) -> T:
        if not (typed := self.cells.get(column)):
            if needed:
                self.fail(f"It has nothing under {column.capitalize()}. Fill that in, or remove the row.")
            return default
        if isinstance(typed, Dated) and column in _DATES:
            typed = typed.written
        try:
            cells.require_typed(typed)
            if typed == grid.DATE:
                raise Refusal("The spreadsheet has made a date of it. Format the column as text and type it again.")
            return parse(typed)
        except Refusal as refusal:
            self.fail(f"{column.capitalize()} “{' '.join(typed[:60].split())}”. {refusal}")
            return default

    def day(self, typed: str) -> date:
        return past_dates.in_a_file(typed, self.shown)

    def end(self, typed: str) -> date | None:
        return None if grid.squeezed(typed) in _STILL_HELD else self.day(typed)


def _names(typed: str) -> str:
    return tidy(typed.replace("\n", ", "), "A list of names", NAMES_LIMIT)


def _title(typed: str) -> str:
    return "" if grid.squeezed(typed) in _NO else tidy(typed, "A title's name")


def _oldest_first(rows: list[T], day: Callable[[T], date]) -> list[T]:
    """Sort by date. Rows of one day keep their order, or reverse it if the sheet runs from the latest down."""
    steps = [(day(later) > day(row)) - (day(later) < day(row)) for row, later in pairwise(rows)]
    return sorted(reversed(rows) if sum(steps) < 0 else rows, key=day)


def _reigns(reader: _SheetReader) -> Iterator[PastReign]:
    belts = {belt.value: belt for belt in Belt}
    for row in reader.rows("title"):
        champions = reader.cell("champion", _names, "", needed=True)
        reign = PastReign(
            row,
            title=reader.cell("title", partial(tidy, what="A title's name"), "", needed=True),
            champions="" if grid.squeezed(champions) in _VACANT else champions,
            won=reader.cell("won", reader.day, date.min, needed=True),
            lost=reader.cell("lost", reader.end, None),
            defences=reader.cell("defences", partial(cells.whole, least=0, most=cells.MOST_RESULTS), 0),
            belt=belts.get(fold(reader.cells.get("kind", ""))),
        )
        if reign.lost and reign.lost < reign.won:
            reader.fail(f"It is lost on {spelled(reign.lost)}, before it is won on {spelled(reign.won)}.")
        if reader.sound:
            yield reign


def _lineages(reigns: list[PastReign], past: Past) -> Iterator[PastReign]:
    """Put each title's reigns in order, and end any that has a successor."""
    by_title: dict[str, list[PastReign]] = {}
    for reign in reigns:
        by_title.setdefault(fold(reign.title), []).append(reign)
    for rows in by_title.values():
        lineage = sorted(_oldest_first(rows, lambda row: row.won), key=lambda row: (row.won, row.lost != row.won))
        for reign, later in pairwise(lineage):
            if (reign.won, fold(reign.champions)) == (later.won, fold(later.champions)) and reign.lost == later.lost:
                past.faults.append(fault(TITLES, later.row, f"That reign is in row {reign.row} too. Remove one."))
            elif reign.lost and reign.lost > later.won:
                text = f"It is won on {spelled(later.won)}, but row {reign.row} holds it until {spelled(reign.lost)}."
                past.faults.append(fault(TITLES, later.row, text))
            reign.lost = reign.lost or later.won
        yield from (reign for reign in lineage if reign.champions)


def _others(reader: _SheetReader, winners: str) -> str:
    """Return who else was in a match, from a column that names everyone, as in “A vs B”."""
    sides = [side.strip() for side in VERSUS.split(reader.cell("fighters", _names, "", needed=True))]
    if reader.sound and winners and fold(winners) not in map(fold, sides):
        reader.fail(f"{winners[:60]} is not one of the sides under Fighters. Put “vs” between them, or add a Loser.")
    return " vs ".join(side for side in sides if fold(side) != fold(winners))


def _results(reader: _SheetReader) -> Iterator[PastResult]:
    columns = reader.sheet.columns
    exported = {"partof", "fighters"} <= set(columns)  # its Title column says what became of the title
    for row in reader.rows("date", "show"):
        ending, winners = reader.cell("finish", endings.read, Ending()), reader.cell("winner", _names, "")
        if winners and (said := endings.named(winners)) and said.drawn:  # “Draw”, in the place of a name
            ending, winners = Ending(ending.words or said.words, True, said.contest and ending.contest), ""
        if "loser" in columns or "fighters" not in columns:
            losers = reader.cell("loser", _names, "", needed=True)
        else:
            losers = _others(reader, winners)
        if not winners and losers and not VERSUS.search(losers):
            reader.fail("It has no winner. For a draw, put one side under each heading, and Draw under Finish.")
        if grid.squeezed(reader.cells.get("counted", "")) in _NO:
            ending = Ending(ending.words, ending.drawn, contest=False)
        show = partial(tidy, what="A show's name", limit=SHOW_LIMIT)
        result = PastResult(
            row,
            day=reader.cell("date", reader.day, date.min, needed=True),
            winners=winners,
            losers=losers,
            ending=ending,
            show=reader.cell("show", show, "") or reader.cell("partof", show, ""),
            title=reader.cell("atstake" if exported else "title", _title, ""),
        )
        if reader.sound:
            yield result


def read(grids: Mapping[str, Grid]) -> Past:
    """Read whichever of the two sheets a file has. One order of day and month holds for both."""
    sheets, past = {name: grids[name] for name in LAYOUTS if name in grids}, Past()
    typed = (line.cells.get(column, "") for sheet in sheets.values() for line in sheet.lines for column in _DATES)
    shown = past_dates.orders_shown(typed)
    if len(shown) == 1:
        ((order, example),) = shown.items()
        past.notes.append(f"Dates in figures are read {order.value}, as {example[:30]} must be.")
    for name, needed in ((TITLES, ("title", "won")), (RESULTS, ("date",))):
        for column in (each for each in needed if name in sheets and each not in sheets[name].columns):
            raise Refusal(f"{name}: No column is headed {column.capitalize()}. Add one.")
    if TITLES in sheets:
        past.reigns = list(_lineages(list(_reigns(_SheetReader(TITLES, sheets[TITLES], shown, past))), past))
    if RESULTS in sheets:
        found = list(_results(_SheetReader(RESULTS, sheets[RESULTS], shown, past)))
        past.results = _oldest_first(found, lambda result: result.day)
    return past
