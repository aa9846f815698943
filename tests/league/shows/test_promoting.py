from datetime import UTC, datetime, timedelta

import pytest

from bot.engine.errors import Refusal
from bot.engine.names import fold
from bot.league import privacy
from bot.league.fights import booking
from bot.league.fights.booking import Booking
from bot.league.gm import titles
from bot.league.players import roleplay
from bot.league.shows import airing, filling, line_by_line, planning, series, words
from bot.league.shows.cards import ShowWords
from tests.league.office import NAMES, column, stock, take_back


def texts(edit):
    return [item.text for item in edit.view.items]


async def air(hall):
    await airing.air(hall.gm, "")
    await hall.wait()


async def coming(hall):
    sql = "SELECT name || ' ' || datetime(due_at, 'unixepoch') FROM shows WHERE status = 'planned'"
    return await column(hall, sql)


async def test_the_opening_and_close_keep_their_ends_whatever_is_added(hall):
    players = await stock(hall, "wrestling", 6, challenges="next-show")
    await planning.create(hall.gm, "Havoc")
    await words.frame(hall.gm, 1, {"opening": "Hello", "close": "Good night"})
    await planning.book(hall.gm, Booking("Ash", "Birch"), "")
    await hall.fight(players["Cedar"], "Dogwood", players["Dogwood"])
    await filling.fill(hall.gm, "", 1)
    await words.add(hall.gm, "", "Sign here", 1, billing="Contract signing")
    edit = await words.add(hall.gm, "", "Good evening", part="opening")
    assert texts(edit) == [
        *("The opening", "Contract signing", "Cedar vs Dogwood", "Elm vs Fir", "Ash vs Birch", "The close")
    ]
    await air(hall)
    aired = [(await words.aired(hall.gm, each.segment_id))[1].prose for each in await hall.notices(ShowWords)]
    assert aired == ["Good evening", "Sign here", "Good night"]


async def test_a_gms_words_go_with_their_data(hall):
    await stock(hall, "wrestling", 0)
    await planning.create(hall.gm, "Havoc")
    await words.add(hall.gm, "", "My own words")
    await privacy.delete(hall.gm)
    assert await column(hall, "SELECT prose FROM segments") == ["[Erased at the writer's request.]"]


async def test_a_card_is_typed_a_match_to_a_line_and_a_bad_line_books_nothing(hall):
    await stock(hall, "wrestling", 4)
    await hall.enter(hall.red, "Henry V Jones")
    await titles.create(hall.gm, "The Belt", "world")
    await planning.create(hall.gm, "Havoc")
    with pytest.raises(Refusal, match=r"^Line 3: Write a match as names.*Nothing was booked"):
        await line_by_line.book(hall.gm, 1, {"matches": "Ash vs Birch\n\nCedar"})
    edit = await line_by_line.book(
        hall.gm, 1, {"matches": "1. ash VS. birch\r\n- Henry V Jones v Cedar | the belt |cage"}
    )
    assert [(each.text, each.terms, each.title) for each in edit.view.items] == [
        ("Ash vs Birch", "", ""),
        ("Henry V Jones vs Cedar", "Steel cage", "The Belt"),
    ]


async def test_a_line_with_three_names_is_a_triple_threat(hall):
    await stock(hall, "wrestling", 3)
    await planning.create(hall.gm, "Havoc")
    await line_by_line.book(hall.gm, 1, {"matches": "Ash vs Birch vs Cedar"})
    assert (await hall.match(1)).type == "triple-threat"


async def test_a_weekly_show_keeps_its_hour_when_the_clocks_change(hall):
    await stock(hall, "wrestling", 2, timezone="Europe/London")
    await planning.create(hall.gm, "Havoc #9", when=datetime(2027, 3, 26, 20, tzinfo=UTC), repeat="weekly")
    await filling.fill(hall.gm, "")
    await air(hall)
    assert await coming(hall) == ["Havoc #10 2027-04-02 19:00:00"]
    await take_back(hall, "on air")
    assert await coming(hall) == ["Havoc #9 2027-03-26 20:00:00"]


async def test_an_empty_monthly_show_waits_in_silence_and_keeps_its_date(hall):
    await stock(hall, "duel", 0)
    await planning.create(hall.gm, "Havoc", when=datetime(2027, 1, 31, 20, tzinfo=UTC), repeat="monthly")
    posts = len(await hall.notices())
    await hall.wait(days=28)
    assert await coming(hall) == ["Havoc 2027-02-28 20:00:00"]
    await hall.wait(days=28)
    assert await coming(hall) == ["Havoc 2027-03-31 20:00:00"]
    assert len(await hall.notices()) == posts
    await planning.schedule(hall.gm, "", None, "never")
    await hall.wait(days=31)
    assert await coming(hall) == []


async def test_a_show_cannot_repeat_without_a_time(hall):
    await stock(hall, "duel", 0)
    with pytest.raises(Refusal, match="needs a time"):
        await planning.create(hall.gm, "Havoc", repeat="weekly")


@pytest.mark.parametrize(
    ("name", "following"),
    [("Havoc", "Havoc 3"), ("Havoc 999", "Havoc 1000"), ("Slam 2027", "Slam 2027 2"), ("x" * 40, "x" * 35 + " 2")],
)
def test_the_next_show_is_numbered(name, following):
    assert series.next_name(name, {fold("Havoc 2")}) == following


async def test_fill_gives_everyone_a_turn_before_anyone_has_two(hall):
    await stock(hall, "wrestling", 6)
    await planning.create(hall.gm, "Havoc", when=hall.clock.now + timedelta(days=1), repeat="weekly")
    billed = []
    for _ in range(3):
        billed += texts(await filling.fill(hall.gm, "", 1))[0].split(" vs ")
        await air(hall)
    assert sorted(billed) == list(NAMES)


async def test_fill_answers_a_call_out_once_even_between_recent_opponents(hall):
    players = await stock(hall, "wrestling", 4)
    await booking.book(hall.gm, Booking("Ash", "Dogwood", winner="Ash"))
    await hall.wait()
    await roleplay.post(players["Dogwood"], (await hall.fighter("Dogwood")).id, "", {"post": "You!", "call_out": "Ash"})
    await planning.create(hall.gm, "Havoc", when=hall.clock.now + timedelta(days=1), repeat="weekly")
    assert texts(await filling.fill(hall.gm, "", 1)) == ["Dogwood calls out Ash", "Dogwood vs Ash"]
    await hall.wait(days=1)
    await filling.fill(hall.gm, "", 1)
    assert await hall.value("SELECT count(*) FROM steps WHERE ruling LIKE '%to answer a call-out.'") == 1


@pytest.mark.parametrize(
    ("title", "winners", "why"),
    [
        ("", ["Ash", "Dogwood"], "Ash vs Dogwood for Havoc, as a rematch to break a level series"),
        ("The Belt", ["Dogwood"], "Ash vs Dogwood for Havoc, as a rematch after a title changed hands"),
    ],
)
async def test_fill_follows_unfinished_business(hall, title, winners, why):
    await stock(hall, "wrestling", 4)
    await titles.create(hall.gm, "The Belt", "world")
    await titles.award(hall.gm, "The Belt", "Ash")
    for winner in winners:
        await booking.book(hall.gm, Booking("Ash", "Dogwood", "no-dq", title, winner=winner))
        await hall.wait()
    await planning.create(hall.gm, "Havoc")
    await filling.fill(hall.gm, "", 1)
    assert await hall.value("SELECT ruling FROM steps ORDER BY id DESC") == f"Booked {why}."
