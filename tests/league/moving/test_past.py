"""A league's past, imported from the sheets Titles and Results."""

import csv
import io
from datetime import date, datetime

import pytest
from openpyxl import Workbook

from bot.engine.errors import Refusal
from bot.league.core.catalogue import GAMES
from bot.league.fighters import finding
from bot.league.fights import matches, records, verifying
from bot.league.fights.written import Written
from bot.league.gm import adjusting, calendar, house, setup, titles
from bot.league.gm.adjusting import Adjustment
from bot.league.moving import export, intake, roster_file, vetting
from bot.league.shows.written_results import record
from tests.league.moving.movers import abroad, emigrate
from tests.league.office import column, stock, take_back

ROSTER = """Name,Record,Title,Team
Ada Vane,10-2,World Title,
Bo,,,Night Shift
Cy,,,Night Shift
"Salt, Jr. and Pepper",,,"""
TITLES = """Title,Champion,Won,Lost,Defences
World Title,Old Tom,14/01/2024,,3
,Vacant,1 May 2024,,
,Ada Vane,02/06/2024,present,
Tag Belts,Night Shift,"March 3rd, 2024",2024-04-02,
Tag Belts,The Past (Old Tom & Gone Gil),2024-04-02,2024-05-02,"""
RESULTS = """Date,Winner,Loser,Finish,Show,Title
14/01/2024,Old Tom,Ada Vane,Pin,First Night,World Title
,Night Shift,"Gone Gil & Salt, Jr. and Pepper",,,
2 June 2024,Ada Vane,"Bo, Cy",submission,Summer,World
2024-07-01,Ada Vane (c),Old Tom,DQ,,World Title
2024-08-01,Ada Vane,Old Tom,time limit draw,,World Title
2024-09-01,Ada Vane,Old Tom,No contest,,"""


def book(**sheets):
    made, file = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = made.create_sheet(title)
        for row in csv.reader(io.StringIO(rows)) if isinstance(rows, str) else rows:
            sheet.append(row)
    made.save(file)
    return file.getvalue()


def read(content, game="wrestling"):
    return roster_file.read(game, GAMES[game].settings(), content.encode() if isinstance(content, str) else content)


async def send(hall, content, case=intake.take_in):
    return await case(hall.gm, hall.league.id, read(content, hall.game.key), {})


async def lineages(who):
    return {
        view.title.name: [(each.names, each.days, each.reign.defences) for each in view.lineage]
        for view in (await titles.cabinet(who))[1]
    }


async def records_of(hall, who=None):
    sql = "SELECT name, wins || '-' || losses || '-' || draws FROM fighters WHERE kind = 'player' AND league_id = ?"
    return await hall.read(lambda s: dict(s.db.run(sql, s.league.id).fetchall()), who)


LINEAGES = {
    "World Title": [("Ada Vane", 946, 2), ("Old Tom", 108, 3)],
    "Tag Belts": [("Old Tom and Gone Gil", 30, 0), ("Bo and Cy", 30, 0)],
}
RECORDS = {
    "Ada Vane": "10-2-1",
    "Bo": "1-1-0",
    "Cy": "1-1-0",
    "Salt, Jr. and Pepper": "0-1-0",
    "Old Tom": "1-1-1",
    "Gone Gil": "0-1-0",
}


@pytest.mark.parametrize("apart", [False, True])
async def test_history_feeds_lineages_records_and_series_and_counts_once(hall, apart):
    await hall.found("wrestling")
    whole = book(Roster=ROSTER, Titles=TITLES, Results=RESULTS)
    for content in (ROSTER, RESULTS, TITLES) if apart else (whole,):
        done = await send(hall, content)
    assert done.gains == ("4 reigns" if apart else "4 fighters, 4 reigns and 6 results")
    assert await lineages(hall.gm) == LINEAGES
    assert await records_of(hall) == RECORDS
    series = await hall.read(lambda s: matches.history(s, *(finding.fighter(s, n) for n in ("Ada Vane", "Old Tom"))))
    assert str(series.record) == "1–1–1"
    assert set(await column(hall, "SELECT cause FROM ledger")) == {"starting money"}
    assert [view.days_idle for view in (await titles.cabinet(hall.gm))[1]] == [0, 0]
    assert [each.text for each in (await records.listing(hall.gm, "Bo", 0))[2]] == [
        "Ada Vane beats 2 others by submission.",
        "Bo and Cy beat Gone Gil and Salt, Jr. and Pepper.",
    ]
    assert (await verifying.verify(hall.gm, 1)).finding is verifying.Finding.IMPORTED
    with pytest.raises(Refusal, match="Everything in that file is in the league already"):
        await send(hall, whole)


async def test_an_import_is_undone_whole(hall):
    await hall.found("duel")
    await send(hall, ROSTER)
    before = await records_of(hall), await lineages(hall.gm)
    await send(hall, book(Titles=TITLES, Results=RESULTS))
    await take_back(hall, "Imported 4 reigns")
    assert (await records_of(hall), await lineages(hall.gm)) == before


async def test_someone_whom_history_named_can_join_the_roster_later(hall):
    await hall.found("arena")
    await send(hall, "Date,Winner,Loser\n2024-01-01,Ada,Bo\n2024-01-01,Ada,Bo")
    await send(hall, "Name,Record,Money\nADA,1-4,70")
    ada = await hall.fighter("Ada")
    assert (ada.name, ada.status, str(ada.record), ada.streak, ada.balance) == ("ADA", "active", "2–4", 2, 70)
    assert (await hall.fighter("Bo")).status == "retired"


async def test_a_result_since_the_roster_came_adds_to_its_record(hall):
    await hall.found("duel")
    await send(hall, "Name,Record\nAda,5-0\nBo,0-5")
    await hall.wait(days=3)
    found = await send(hall, "Date,Winner,Loser\n2026-01-01,Ada,Bo\n2027-01-06,Ada,Bo\n2027-01-06,Adda,Bo")
    assert await records_of(hall) == {"Ada": "6-0-0", "Bo": "0-7-0", "Adda": "1-0-0"}
    assert "If Adda is Ada, mend the spelling and send the file again." in found.notes


async def test_an_exported_workbook_moves_into_another_league_and_adds_nothing_to_its_own(hall):
    await hall.found("wrestling")
    await send(hall, book(Roster=ROSTER, Titles=TITLES, Results=RESULTS))
    await record(hall.gm, Written("Bo", "Ada Vane", "pinfall", "World Title"))
    await record(hall.gm, Written("Bo", "Cy", "draw"))
    made = await export.export(hall.gm)
    vetting.opened(made.complete)
    assert not (await send(hall, made.workbook, intake.preview)).gains
    there = abroad(hall.gm)
    league = await setup.create(there, "New Home", "wrestling")
    await intake.take_in(there, league.id, read(made.workbook), {})
    assert await lineages(there) == await lineages(hall.gm)
    assert await records_of(hall, there) == await records_of(hall)
    assert (await hall.read(lambda s: finding.fighter(s, "Old Tom"), there)).status == "retired"


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("Belt,Old Tom,2024-01-01,", "Titles, row 2: Old Tom is not on the roster. Add them to it, or give a date"),
        ("World Title,Bo,2024-01-01,", "World Title is held by Ada Vane from 4 January 2027, which overlaps"),
        ("World Title,Bo & Cy,2024-01-01,2024-02-01", "World Title is a title for one fighter."),
        ("Belt,Bo,2024-01-01,2027-02-01", "1 February 2027 is still to come."),
        ("Belt,Bo,2024-03-01,2024-02-01", "It is lost on 1 February 2024, before it is won on 1 March 2024."),
        ("Belt,Bo,2024-01-01,2024-03-01\nBelt,Cy,2024-02-01,", "row 3: It is won on 1 February 2024, but row 2 holds"),
    ],
)
async def test_reigns_that_cannot_be_are_refused_by_their_row(hall, rows, fault):
    await hall.found("duel")
    await send(hall, ROSTER)
    with pytest.raises(Refusal, match=fault):
        await send(hall, f"Title,Champion,Won,Lost\n{rows}")
    assert await column(hall, "SELECT count(*) FROM fighters WHERE bygone") == [0]


@pytest.mark.parametrize(
    "typed",
    [
        *["2024-03-14", "2024/3/14", "14/03/2024", "3/14/24", "14.3.2024", "14-Mar-24", "20240314", "Thu 14 Mar 2024"],
        *["March 14th, 2024", "the 14th of March 2024", "2024-03-14T20:30:00Z", "3/14/2024 8:30 PM"],
        *[date(2024, 3, 14), datetime(2024, 3, 14, 20, 30)],  # noqa: DTZ001
    ],
)
def test_dates_are_read_as_people_write_them(typed):
    (result,) = read(book(Results=[["Date", "Winner", "Loser"], [typed, "Ada", "Bo"]])).past.results
    assert result.day == date(2024, 3, 14)


@pytest.mark.parametrize(
    ("dates", "cause"),
    [
        (["03/04/2024"], "ambiguous: it could be 3 April or 4 March."),
        (["03/04/2024", "13/04/2024", "04/13/2024"], "since both orders are used: 13/04/2024 and 04/13/2024"),
        (["March 2024"], "It has no day."),
        (["14 March"], "It has no year."),
        (["45365"], "a spreadsheet's own number"),
        (["2023-02-29"], "no such day"),
    ],
)
def test_a_date_that_is_not_clear_is_refused_with_the_cause(dates, cause):
    (fault,) = read("Date,Winner,Loser\n" + "".join(f"{each},Ada,Bo\n" for each in dates)).past.faults
    assert fault.startswith(f"Results, row 2: Date “{dates[0]}”.")
    assert cause in fault


def test_one_date_that_can_only_be_month_first_settles_the_rest():
    found = read("Date,Winner,Loser\n03/04/2024,Ada,Bo\n04/13/2024,Ada,Bo").past
    assert [each.day for each in found.results] == [date(2024, 3, 4), date(2024, 4, 13)]


def test_a_sheet_of_titles_in_another_shape_does_not_stop_the_roster():
    found = read(book(Roster="Name\nAda", Titles="Belt,Notes\nWorld,Gold"))
    assert (len(found.recruits), found.ignored) == (1, ["the sheet Titles, which has no column headed Champion"])


@pytest.mark.parametrize(
    ("style", "weight", "made"),
    [
        ("Lucha libre", "", ("Luchador", "luchador", 175)),
        ("high-flying / technical", "82 kg", ("High Flyer", "high-flyer", 181)),
        ("", "12 st 2", ("Luchador", "luchador", 170)),
        ("", "450 lbs (204 kg)", ("Giant", "giant", 450)),
    ],
)
def test_style_and_weight_choose_the_template(style, weight, made):
    (recruit,) = read(f"Name,Style,Weight\nEl Nuevo,{style},{weight}").recruits
    assert (recruit.origin, recruit.sheet.style, recruit.sheet.weight) == made


async def test_a_roster_carries_identity(hall):
    await hall.found("wrestling")
    top = "Name,Nickname,Hometown,Theme Music,Face/Heel,Stable,Division"
    await send(hall, f'{top}\nAda,The Vane,"Leeds, England",Last Call,Heel,The Guild,Women\nBo,,,,,the guild,')
    ada, sheet = await hall.fighter("Ada"), await hall.sheet("Ada")
    assert (sheet.nickname, sheet.hometown, sheet.theme, sheet.alignment) == (
        "The Vane",
        "Leeds, England",
        "Last Call",
        "heel",
    )
    assert (ada.stable, ada.divisions, (await hall.fighter("Bo")).stable) == ("The Guild", "Women", "The Guild")


async def test_the_preview_gives_the_records_that_the_results_make(hall):
    await hall.found("schools")
    roster = "Name,Status\nAda,\nBo,dead"
    done = await send(hall, book(Roster=roster, Results="Date,Winner,Loser\n2024-01-01,Ada,Bo & Cy"))
    assert [summary.split("; ")[:2] for _, summary in done.added] == [["no player", "1–0"], ["dead", "0–1"]]
    await emigrate(hall)
    assert await records_of(hall, abroad(hall.gm)) == {"Ada": "1-0-0", "Bo": "0-1-0", "Cy": "0-1-0"}


async def rename(hall, old, new):
    if (await hall.fighter(old)).of_the_house:
        await house.change(hall.gm, old, house.Casting(new))
    else:
        await adjusting.adjust(hall.gm, Adjustment(old, field="name", value=new))


async def test_a_history_is_known_again_whatever_its_fighters_and_teams_are_called_now(hall):
    await hall.found("wrestling")
    await house.make(hall.gm, house.Casting("Old Tom"))
    whole = book(Roster=ROSTER, Titles=TITLES, Results=RESULTS)
    await send(hall, whole)
    await rename(hall, "Old Tom", "Tom the Elder")
    await rename(hall, "Ada Vane", "Ada Storm")
    await rename(hall, "Bo", "Bo Diddley")
    await hall.office.database.write(lambda db: db.rewrite("UPDATE fighters SET team = '', partner_id = NULL"))
    await emigrate(hall)
    for who in (hall.gm, abroad(hall.gm)):
        again = await intake.preview(who, (await setup.league_here(who)).id, read(whole), {})
        assert (again.gains, again.faults) == ("", [])
    assert "Read by the names that they had: Old Tom as Tom the Elder," in again.notes[-1]

    assert (await send(hall, f"{RESULTS}\n2024-10-01,Ada Vane,Old Tom,,,")).gains == "1 result"
    assert not (await send(hall, RESULTS.replace("Old Tom", "Tom the Elder"), intake.preview)).gains
    await house.make(hall.gm, house.Casting("Old Tom"))
    assert not (again := await send(hall, whole, intake.preview)).gains + "".join(again.faults)
    assert await column(hall, "SELECT DISTINCT name FROM fighters WHERE bygone") == ["Gone Gil"]


async def test_an_exported_workbook_adds_nothing_after_two_fighters_have_swapped_names(hall):
    await stock(hall, "wrestling", 2)
    await record(hall.gm, Written("Ash", "Birch"))
    made = await export.export(hall.gm)
    for old, new in (("Ash", "Oak"), ("Birch", "Ash"), ("Oak", "Birch")):
        await rename(hall, old, new)
    assert not (await send(hall, made.workbook, intake.preview)).gains
    assert (await send(hall, "Date,Winner,Loser\n2027-01-04,Ash,Birch\n2027-01-04,Birch,Ash")).gains == "1 result"
    assert await records_of(hall) == {"Ash": "1-1-0", "Birch": "1-1-0"}


@pytest.mark.parametrize("skip", ["advance", "pause", "paused"])
async def test_a_history_goes_by_the_leagues_own_dates_after_its_calendar_has_skipped(hall, skip):
    await hall.found("duel")
    await send(hall, "Date,Winner,Loser\n2026-01-01,Bo,Cy")
    await send(hall, "Name,Record\nAda,5-0\nBo,1-5")
    await hall.wait(days=1)
    await record(hall.gm, Written("Bo", "Ada"))
    await hall.wait(days=2)
    await (calendar.advance(hall.gm, 30) if skip == "advance" else calendar.pause(hall.gm))
    await hall.wait(days=10)
    if skip == "pause":
        await calendar.resume(hall.gm)
    await send(hall, "Date,Winner,Loser\n2027-01-03,Ada,Bo\n2027-01-04,Ada,Bo\n2027-01-06,Ada,Bo")
    assert await records_of(hall) == {"Ada": "6-1-0", "Bo": "2-6-0", "Cy": "0-1-0"}
    assert ((await hall.fighter("Ada")).streak, (await hall.fighter("Bo")).streak) == (1, -1)
