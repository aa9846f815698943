import io
import zipfile
from datetime import date, time

import openpyxl
import pytest

from bot.engine.errors import Refusal
from bot.league.moving import archive, grid, vetting, workbooks
from bot.league.moving.workbooks import DATE, UNCALCULATED, Workbook
from tests.support import hostile
from tests.support.hostile import HEADING, workbook


def rows(content, width=10):
    book = Workbook(content)
    return list(book.rows(book.sheets[0], width))


def test_every_sheet_and_kind_of_cell_is_read():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append([" Zoë ", 12, 0.1 + 0.2, True, None, date(2027, 1, 2), time(3), "=1+1", "#REF!"])
    book.create_sheet("Old").sheet_state = "hidden"
    book["Old"]["C3"] = "a & b"
    book.save(file)

    read = Workbook(file.getvalue())
    assert [(sheet.title, sheet.hidden, list(read.rows(sheet, 10))) for sheet in read.sheets] == [
        ("Sheet", False, [["Zoë", "12", "0.3", "True", "", DATE, DATE, UNCALCULATED, "#REF!"]]),
        ("Old", True, [[], [], ["", "", "a & b"]]),
    ]


def test_rich_text_prefixes_escapes_and_saved_results_read_as_they_show():
    strings = "<si><r><t>Iron </t></r><r><t>Ida_x000D_</t></r><rPh><t>aida</t></rPh></si><si><t>_xD800_</t></si>"
    cells = '<c t="s"><v>0</v></c><x:c t="s"><x:v>1</x:v></x:c><c><f>1+1</f><v>2</v></c><c t="str"><f>""</f><v/></c>'
    assert rows(workbook(f"<row>{cells}</row>", strings=strings)) == [["Iron Ida", "_xD800_", "2"]]


def test_cells_past_the_width_are_left_out():
    assert rows(workbook('<row><c r="A1"><v>1</v></c><c r="XFD1"><v>2</v></c></row>')) == [["1"]]


def test_a_large_sheet_beside_the_roster_is_not_read_through(monkeypatch):
    monkeypatch.setattr(workbooks, "MOST_ELEMENTS", 10_000)
    content = workbook("<row><c><v>1</v></c></row>" * 10_000, HEADING + "<row><c><v>7</v></c></row>")
    found = grid.read(content, {"name": "name"})
    assert ([line.cells for line in found.lines], found.ignored) == ([{"name": "7"}], ["the sheet Tab 0"])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: hostile.empty_cells(4000), "too many cells or styles"),
        (lambda: hostile.long_tag(200_000), "too many cells or styles"),
        (lambda: hostile.shared_string(600), "up to 500 rows"),
        (lambda: hostile.shared_string(400), "over a million characters"),
        (lambda: hostile.nested(40), "damaged"),
        (lambda: workbook(HEADING, prolog='<!DOCTYPE a [<!ENTITY b "c">]>'), "damaged"),
        (lambda: workbook(HEADING, method=zipfile.ZIP_BZIP2), "damaged"),
        (lambda: workbook(HEADING + '<row r="1000000"/>'), "past row 50,000"),
        (lambda: workbook(*[HEADING] * 21), "over 20 sheets"),
    ],
)
def test_a_costly_workbook_is_refused_by_its_limit(make, cause):
    with pytest.raises(Refusal, match=cause):
        grid.read(make(), {"name": "name"})


@pytest.mark.parametrize("read", [archive.unpack, vetting.opened])
def test_an_export_of_very_wide_rows_is_refused_at_the_first(read):
    with pytest.raises(Refusal, match="line 2 is not a row"):
        read(hostile.wide_export(2))
