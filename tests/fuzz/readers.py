"""What is fuzzed. To add a reader, yield it from `readers` with samples that it accepts and a way to spoil them."""

import csv
import io
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

from openpyxl import Workbook, load_workbook

from bot.engine.careers import Career
from bot.engine.errors import Refusal
from bot.engine.world import SHIPPED
from bot.league.core import past_dates, times
from bot.league.core.catalogue import GAMES
from bot.league.core.context import Office, Visit
from bot.league.core.session import Session
from bot.league.fights import booking
from bot.league.moving import archive, roster_file, vetting, world_book, world_file
from bot.store import transfer
from bot.ui.pictures.portrait import shrink
from tests.fuzz import mutations
from tests.support.hostile import plain_picture

ROOT = Path(__file__).parents[2]
NOW = datetime(2027, 3, 10, 12, tzinfo=UTC).astimezone(ZoneInfo("America/New_York"))
PAST_DATES = ["14/3/24", "Mar 3rd 2024", "2024-03-14", "14 March 2024", "yesterday"]
TIMES = [
    *["Friday 8pm", "14 March 20:00", "in 2 hours", "tomorrow at noon", "2027-04-20T18:30", "next sat 7.30 pm"],
    *["<t:1806000000:F>", "25/3 9am", "tonight 9:00", "in 1.5 weeks", "Thu 1st of April 2027, 20h15", "in 3 days 8pm"],
]


@dataclass(frozen=True)
class Reader:
    name: str
    read: Callable
    samples: list
    spoil: Callable = mutations.text
    short_run: int = 150  # inputs in the tests

    def faults(self, seeds):
        """Yield each seed whose input is neither read nor refused, with that input and the error."""
        for seed in seeds:
            dice = Random(f"{self.name} {seed}")
            given = self.spoil(dice, dice.choice(self.samples))
            try:
                with suppress(Refusal):
                    self.read(given)
            except Exception as error:
                yield seed, given, error


def _roster(game):
    """Return the same roster as CSV and as XLSX."""
    first, second = game.builder.templates[:2]
    rows = [
        ["Name", "Owner", "Record", "Money", "Template", "Build", "Title", "Team", "Pronouns", "Story"],
        ["Zoë", "@zoe", "12-3-1", "$1,200", first.name, "", "The Laurel", "Duo", "she", "Came, and saw."],
        ["Tam", str(10**17), "0-1", 250, "", "; ".join(f"{k}={v}" for k, v in second.answers.items() if v), "", "Duo"],
    ]
    rows[0] += [column for column in game.builder.columns if column != "record"]
    rows[1] += ["1"] * (len(rows[0]) - len(rows[1]))
    text, book, file = io.StringIO(), Workbook(), io.BytesIO()
    csv.writer(text).writerows(rows)
    for row in [*rows, ["Ada", None, date(2027, 12, 3), "=1+1"]]:
        book.active.append(row)
    book.save(file)
    return text.getvalue().encode(), file.getvalue()


def _history():
    """Return reigns and results as two CSV files, and as one workbook."""
    sheets = {
        "Titles": [
            ["Title", "Champion", "Won", "Lost", "Defences"],
            ["The Laurel", "Zoë", date(2024, 1, 14), "14/03/2024", 3],
            ["", "Duo (Tam & Ada)", "March 14th, 2024", "present", ""],
        ],
        "Results": [
            ["Date", "Winner", "Loser", "Finish", "Show", "Title"],
            [date(2024, 1, 14), "Zoë (c)", "Tam, Ada", "pin", "First Night", "Laurel"],
            ["", "Draw", "Tam vs Ada w/ Zoë", "time limit", "", ""],
        ],
    }
    texts, book, file = [], Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        text, sheet = io.StringIO(), book.create_sheet(title)
        csv.writer(text).writerows(rows)
        texts.append(text.getvalue().encode())
        for row in rows:
            sheet.append(row)
    book.save(file)
    return texts, file.getvalue()


def _world(key):
    """Return each table of a game's world as a CSV file, and all of them as its workbook."""
    book, texts = world_book.write(key, SHIPPED), []
    sheets = load_workbook(io.BytesIO(book))
    for table in GAMES[key].tables:
        text = io.StringIO()
        csv.writer(text).writerows(sheets[table.name].iter_rows(values_only=True))
        texts.append((table.name, text.getvalue().encode()))
    return texts, book


def _replace_card(game, sample, text):
    game.read_card(Career("Ida", game.builder.read_sheet(sample)[1], game.settings(), NOW.date()), text)


def _name_lists(export):
    """Read sides against the fighters of an export, in a scratch database that lasts as long as the generator."""
    found = archive.unpack(export)
    with transfer.staged(found.tables, found.format) as db:
        s = Session(db, Visit(Office(None, None, lambda: found.exported_at)))
        s.enter(found.tables["leagues"][0]["id"])
        one, two, three = (row["name"] for row in found.tables["fighters"][:3])
        yield Reader("name list", partial(booking.side, s), [one, f"{one}, {two}", f"{one} & {two} and {three}"])


def readers():
    exports = [path.read_bytes() for path in sorted(ROOT.glob("tests/fixtures/export-*.xz"))]
    pictures = [plain_picture(kind, (40, 30)) for kind in ("PNG", "JPEG", "WEBP", "GIF")]
    yield Reader("export", vetting.opened, exports, mutations.export, 40)
    yield Reader("portrait", shrink, pictures, mutations.binary, 60)
    yield Reader("time", lambda typed: times.parse(typed, NOW), TIMES)
    yield Reader("past date", lambda typed: past_dates.lately(typed, NOW.date()), PAST_DATES)
    history, (texts, book) = partial(roster_file.read, "duel", GAMES["duel"].settings()), _history()
    yield Reader("CSV history", history, texts, mutations.csv, 60)
    yield Reader("XLSX history", history, [book], mutations.xlsx, 30)
    yield from _name_lists(exports[0])
    for key, game in GAMES.items():
        roster, (text, book) = partial(roster_file.read, key, game.settings()), _roster(game)
        yield Reader(f"{key} CSV roster", roster, [text], mutations.csv, 60)
        yield Reader(f"{key} XLSX roster", roster, [book], mutations.xlsx, 30)
        world, (texts, book) = partial(world_file.read, key, SHIPPED), _world(key)
        yield Reader(f"{key} XLSX world", world, [book], mutations.xlsx, 4)
        for table, text in texts:
            yield Reader(f"{key} CSV {table}", partial(world, filename=f"{table}.csv"), [text], mutations.csv, 10)
        sheets = re.findall(r"```toml\n(name = .*?)```", (ROOT / f"docs/rules/{key}.md").read_text("utf-8"), re.DOTALL)
        yield Reader(f"{key} sheet", game.builder.read_sheet, sheets, mutations.toml)
        if game.read_card:
            yield Reader(f"{key} card", partial(_replace_card, game, sheets[0]), sheets, mutations.toml)
