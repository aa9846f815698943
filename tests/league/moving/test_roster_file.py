import io
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook, load_workbook
from typer.testing import CliRunner

from bot.cli import app
from bot.engine.errors import Refusal
from bot.engine.fights import Record
from bot.league.core.catalogue import GAMES
from bot.league.core.league import League
from bot.league.moving import cells, roster_file, spreadsheets


def read(content, game="wrestling"):
    return roster_file.read(game, GAMES[game].settings(), content.encode() if isinstance(content, str) else content)


def faults(content, game="wrestling"):
    return roster_file.by_row(read(content, game).faults)


def xlsx(*rows):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        'name,record,money\nZoë,12-3,1200\n"Tam, Big",0-1-2,-5\n',
        '```csv\nname,record,money\nZoë,12-3,1200\n"Tam, Big",0-1-2,-5\n```',
        '\ufeffOur roster;;\r\n\r\n NAME ;Record;Money\r\nZoë;12–3;"1,200"\r\n;;\r\nTam, Big;0 - 1 - 2;(5)\r\n',
        "sep=\t\nMoney\tWrestler\tW-L-D\n$1,200.00\tZoë\t12-3-0\n−5\tTam,  Big\t0-1-2\n1195\tTotal\n",
        'Name, Wins, Losses, Draws, Cash, Notes\rZoë, 12, 3, n/a, 1 200, hi\r"Tam, Big", , 1, 2, -$5\r',
        xlsx(
            ["Ours"],
            [],
            [None, "Name", "Record", "Money"],
            [None, "Zoë", "12-3", 1200.0],
            [],
            [None, "Tam, Big", "0-1-2", -5],
        ),
    ],
    ids=["clean", "pasted", "windows", "tabs", "typed", "xlsx"],
)
def test_a_roster_reads_the_same_however_it_was_saved(content):
    roster = read(content)
    assert not roster.faults
    assert [(each.name, each.record, each.money) for each in roster.recruits] == [
        ("Zoë", Record(12, 3), 1200),
        ("Tam, Big", Record(0, 1, 2), -5),
    ]


def test_every_fault_is_reported_under_the_row_that_a_spreadsheet_shows():
    found = faults(
        "Season 4\n\nName,Record,Money,Push,Template,Team,Owner\nAda,3/12/2027,1.200,IX,Brawlr,,1.23457E+17\n"
        ",1-1\nBo,,,,,Solo\nADA\nCy,,,,,,,200\n"
    )
    assert [fault.partition(" “")[0].partition(".")[0] for fault in found] == [
        "Row 4: Record",
        "Row 4: Template",
        "Row 4: Push",
        "Row 4: Money",
        "Row 4: Owner",
        "Row 5: It has no name",
        "Row 6: A team is two fighters, and Solo has Bo",
        "Row 7: ADA is in row 4 too",
        "Row 8:",
    ]
    assert "Did you mean Brawler?" in found[1]


def test_what_a_spreadsheet_did_to_a_cell_is_named():
    record, money, owner = faults(
        xlsx(["Name", "Record", "Money", "Owner"], ["Ada", date(2027, 12, 3), "=1+1", 10**17])
    )
    assert "format the column as text" in record
    assert "A formula gave no value" in money
    assert "rounded that user id" in owner


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (16 * 2**20 + 1))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "No column is headed Name"),
        (b"Name\n\n", "no fighters"),
        ("Name\nZoë".encode("cp1252"), "not UTF-8"),
        (b'Name,Team\n"Ada,x\nBo,y\n', "Row 2: a quotation mark is never closed"),
        (b"Name,Fighter\nAda,Bo", "both give the name"),
        (b"Name\n" + b"x\n" * 501, "up to 500 rows"),
        (b"Name\n" + b"\n" * 60_000 + b"Ada", "50,000"),
        (b"x" * (2**20 + 1), "up to 1 MB"),
        (bomb(), "unpacks to over 16 MB"),
        (xlsx(["Name"], ["Ada"])[:-40], "damaged"),
        (b"\xd0\xcf\x11\xe0", "old XLS format"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("typed", "amount"),
    [("1,234,567", 1234567), ("1.234.567", 1234567), ("1.200,00", 1200), ("1'200", 1200), ("250 gold", 250)],
)
def test_money_is_read_as_it_is_written(typed, amount):
    assert cells.whole(typed, 0, 10**9) == amount


@pytest.mark.parametrize("typed", ["1.200", "12.5", "1,2", "1e3", "5k", "1-2"])
def test_money_that_is_ambiguous_or_not_whole_is_refused(typed):
    with pytest.raises(Refusal, match="whole number"):
        cells.whole(typed, 0, 10**9)


def test_a_build_changes_a_template_and_must_be_legal():
    (ada,) = read('Name,Build\nAda,"Brawler; Strength 1, merits: iron-jaw, ring-general; Toughness=1"').recruits
    assert (ada.sheet.strength, ada.sheet.toughness, ada.may_rebuild) == (1, 1, False)
    assert {"iron-jaw", "ring-general"} <= set(ada.sheet.traits)
    assert "points too many" in faults("Name,Build\nAda,strength=4; agility=4; toughness=4")[0]
    assert "Did you mean strength" in faults("Name,Build\nAda,strenght=4")[0]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_blank_roster_can_be_filled_in_with_its_own_examples(game):
    blank = spreadsheets.workbook(spreadsheets.blank_roster(League(None, game, None, game.settings())))
    book, file = load_workbook(io.BytesIO(blank)), io.BytesIO()
    headings = [cell.value for cell in book["Roster"][1]]
    for name, _, build in book["Templates"].iter_rows(min_row=2, values_only=True):
        book["Roster"].append([{"Name": f"Our {name}", "Build": build}.get(heading) for heading in headings])
    book.save(file)

    roster = read(file.getvalue(), game.key)
    assert (roster.faults, roster.ignored) == ([], [])
    expected = [game.builder.review(each.answers, game.settings()).sheet for each in game.builder.templates]
    assert [each.sheet for each in roster.recruits] == expected


def test_the_command_line_prints_the_fighters_or_refuses_with_the_faults(tmp_path):
    file = tmp_path / "roster.csv"
    file.write_text("Name,Record,Template,Push\nAda,2-1,brawler,III\n")
    assert "Ada: no player; 2–1; Brawler; $" in CliRunner().invoke(app, ["roster", "wrestling", str(file)]).stdout
    file.write_text("Name,Record\nAda,lots\n")
    assert "Row 2: Record “lots”" in str(CliRunner().invoke(app, ["roster", "wrestling", str(file)]).exception)
