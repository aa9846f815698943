"""Results that a GM writes by hand."""

from datetime import date

import pytest

from bot.engine.errors import Refusal
from bot.league.fights import records, verifying, written
from bot.league.fights.verifying import Finding
from bot.league.fights.written import Written
from bot.league.gm import titles
from bot.league.moving import archive, export, vetting
from bot.league.shows import airing, planning
from bot.league.shows.written_results import record
from tests.league.office import column, stock, take_back
from tests.support.screen import Screen


async def standing(hall, *names):
    return [(str(row.record), row.streak) for row in [await hall.fighter(name) for name in names]]


@pytest.mark.parametrize("game", ["arena", "wrestling", "duel", "schools"])
async def test_a_written_result_counts_in_any_game_and_is_undone_like_any_other(hall, game):
    await stock(hall, game, 2)
    before = await column(hall, "SELECT balance || sheet FROM fighters")
    done = await record(hall.gm, Written("Birch", "Ash"))
    assert done.summary == "Recorded as match #1: Birch beats Ash by decision."
    assert await standing(hall, "Ash", "Birch") == [("0–1", -1), ("1–0", 1)]
    proof = await verifying.verify(hall.gm, 1)
    assert (proof.finding, proof.seeds) == (Finding.WRITTEN, [])
    assert proof.interventions == ["Wrote the result of Ash vs Birch (match #1). (Ruling by gm)"]
    assert await records.picture(hall.gm, 1) is None
    await take_back(hall, "Wrote the result")
    assert await standing(hall, "Ash", "Birch") == [("0–0", 0), ("0–0", 0)]
    assert await column(hall, "SELECT balance || sheet FROM fighters") == before


async def test_it_moves_a_rating(hall):
    await stock(hall, "duel", 3)
    await record(hall.gm, Written("Ash", "Birch"))
    assert (await hall.sheet("Ash")).rating - (await hall.sheet("Birch")).rating == 32
    assert "Cedar beats 2 others" in (await record(hall.gm, Written("Cedar", "Ash, Birch"))).summary
    assert "Cedar beats Ash and Birch" in (await record(hall.gm, Written("Cedar", "Ash & Birch"))).summary


@pytest.mark.parametrize(
    ("finish", "told"),
    [
        ("via pin", "Birch beats Ash by pinfall. Belt goes to Birch!"),
        ("DQ", "Birch beats Ash by disqualification. Belt stays with Ash."),
        ("Countout after a brawl", "Birch beats Ash by Countout after a brawl. Belt stays with Ash."),
        ("draw", "Ash vs Birch ends with no winner. Belt stays with Ash."),
        ("No Contest", "Ash vs Birch ends with no winner, by no contest."),
        ("corkscrew moonsault", "Birch beats Ash by corkscrew moonsault. Belt goes to Birch!"),
    ],
)
async def test_the_finish_decides_the_title(hall, finish, told):
    await stock(hall, "wrestling", 2)
    await titles.create(hall.gm, "Belt", "world")
    await titles.award(hall.gm, "Belt", "Ash")
    assert (await record(hall.gm, Written("Birch", "Ash", finish, "Belt"))).summary == f"Recorded as match #1: {told}"


async def test_an_earlier_date_takes_its_place_in_the_record_and_the_lineage(hall):
    await stock(hall, "wrestling", 2)
    await titles.create(hall.gm, "Belt", "world")
    await record(hall.gm, Written("Ash", "Birch"))
    await record(hall.gm, Written("Birch", "Ash", title="Belt", show="Winter Fair", date="28 December"))
    assert await standing(hall, "Ash", "Birch") == [("1–1", 1), ("1–1", -1)]
    (spell,) = (await titles.cabinet(hall.gm))[1][0].lineage
    assert (spell.names, spell.reign.began_on, spell.days) == ("Birch", date(2026, 12, 28), 7)
    with pytest.raises(Refusal, match="last fought for on 28 December 2026"):
        await record(hall.gm, Written("Ash", "Birch", title="Belt", date="2026-12-01"))


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        (Written("Ash", "Ash"), "only be in the match once"),
        (Written("Ash", "Birch", date="3/4/2026"), "could be 3 April or 4 March"),
        (Written("Ash", "Birch", date="2027-01-05"), "still to come"),
        (Written("Ash", "Birch", show="Nite"), "give its date too"),
        (Written("Ash", "Birch", type="tag"), "takes 2 sides of 2 fighters"),
    ],
)
async def test_what_cannot_be_recorded_is_refused(hall, typed, why):
    await stock(hall, "arena", 2)
    with pytest.raises(Refusal, match=why):
        await record(hall.gm, typed)
    with pytest.raises(Refusal, match="Only a GM"):
        await record(hall.red, Written("Ash", "Birch"))


async def test_a_result_for_a_coming_show_is_secret_until_it_airs(hall):
    await stock(hall, "wrestling", 2)
    await planning.create(hall.gm, "Big Night", "ppv")
    await record(hall.gm, Written("Birch", "Ash", "Gale Driver", show="Big Night"))
    await written.write_up(hall.gm, 1, {written.WRITE_UP: "Birch climbs the ropes."})
    assert (await records.match_view(hall.red, 1)).headline == "Ash vs Birch"
    assert await standing(hall, "Birch") == [("0–0", 0)]
    with pytest.raises(Refusal, match="has not been fought"):
        await records.story(hall.red, 1)
    content = (await export.export(hall.gm)).complete
    public = f"{archive.unpack(content).tables} {await hall.notices()}"
    assert "Gale Driver" not in public
    assert "climbs" not in public
    vetting.opened(content)

    await airing.air(hall.gm, "")
    await hall.wait()
    assert (await records.match_view(hall.red, 1)).verdict == "Birch beats Ash by Gale Driver."
    assert [each.prose for each in (await records.story(hall.red, 1))[1]] == ["Birch climbs the ropes."]
    assert await column(hall, "SELECT amount FROM ledger WHERE cause = 'purse'") == [1500]
    assert await column(hall, "SELECT status FROM shows") == ["over"]


@pytest.mark.parametrize(
    ("game", "finish", "paid"),
    [("wrestling", "", [1000, 1000, 500]), ("wrestling", "draw", [1000, 250, 1000, 250]), ("arena", "", None)],
)
async def test_it_pays_as_a_played_match_does(hall, game, finish, paid):
    await stock(hall, game, 2)
    await record(hall.gm, Written("Birch", "Ash", finish))
    rules = hall.league.rules
    lines = await column(hall, "SELECT amount FROM ledger WHERE cause IN ('wage', 'purse') ORDER BY id")
    assert lines == (paid or [rules.loser_purse, rules.winner_purse])


async def test_with_marks_kept_for_verify_only_verify_says_that_it_was_written(hall):
    await stock(hall, "duel", 2, booking_marks="verify", pacing=0)
    screen = Screen(hall)
    await record(hall.gm, Written("Birch", "Ash"))
    await written.write_up(hall.gm, 1, {written.WRITE_UP: "Steel rang until dusk."})
    await screen.settle()
    assert screen.find("Steel rang until dusk.")
    assert screen.find("Birch beats Ash")
    assert not screen.find("Written")
    assert not await column(hall, "SELECT summary FROM actions WHERE summary LIKE '%Wrote the result%'")
    assert (await verifying.verify(hall.red, 1)).finding is Finding.WRITTEN
