import io

import pytest
from openpyxl import Workbook

from bot.engine.errors import Refusal
from bot.engine.fights import Record
from bot.league.moving import cells, grid


@pytest.mark.parametrize(
    "typed",
    ["12/3/1", "12 – 3 – 1", "12:3:1", "12 3 1", "(12-3-1)", "12W 1D 3L", "W12 L3 D1", "12 wins, 3 losses, 1 draw"],
)
def test_a_record_is_read_however_it_is_punctuated(typed):
    assert cells.record(typed) == Record(12, 3, 1)


@pytest.mark.parametrize("typed", ["12", "2/1/2020", "3W 4W", "12W 3", "2.1", "3 knockouts"])
def test_a_doubtful_record_is_refused(typed):
    with pytest.raises(Refusal, match="wins-losses"):
        cells.record(typed)


def test_every_sheet_that_is_not_read_is_named_unless_it_is_empty():
    book, file = Workbook(), io.BytesIO()
    for title, rows in {"Roster": ["Name", "Ada"], "Women": ["Wrestler?", "Bo"], "Old": ["Name", "Cy"]}.items():
        sheet = book.create_sheet(title)
        for cell in rows:
            sheet.append([cell])
    book["Old"].sheet_state = "hidden"
    book.save(file)
    assert grid.read(file.getvalue(), {"name": "name"}).ignored == ["the sheet Women", "the hidden sheet Old"]
