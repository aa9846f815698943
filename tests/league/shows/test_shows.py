from datetime import timedelta

import pytest

from bot.engine.errors import Refusal
from bot.league.fights import booking, player_actions
from bot.league.fights.booking import Booking
from bot.league.gm import calendar, moderation
from bot.league.shows import airing, filling, planning
from bot.league.shows.cards import ShowSummary
from tests.league.office import column, phases, promo, stock, take_back, undo_result


async def card_of(hall, *pairs, stage="house", when=None):
    await planning.create(hall.gm, "Havoc", stage, when)
    for pair in pairs:
        await planning.book(hall.gm, Booking(*pair.split()), "havoc")


async def air(hall):
    await airing.air(hall.gm, "")
    await hall.wait()


def texts(edit):
    return [item.text for item in edit.view.items]


async def test_a_card_airs_at_its_time_in_order_and_closes_with_a_summary(hall):
    players = await stock(hall, "wrestling", 4)
    await promo(hall, players["Ash"], "Tonight!")
    await card_of(hall, "Ash Birch", "Cedar Dogwood", when=hall.clock.now + timedelta(hours=2))
    await planning.add(hall.gm, "", match="2", place=1)
    edit = await planning.add(hall.gm, "", roleplay="ash", place=2)
    assert texts(edit) == ["Cedar vs Dogwood", "A word from Ash", "Ash vs Birch"]
    assert (await calendar.week(hall.red)).fixtures == [
        ("Havoc: Ash vs Birch, and 1 more match", edit.view.show.due_at)
    ]

    await hall.wait(hours=1)
    assert await phases(hall) == ["booked", "booked"]
    await hall.wait(hours=1)
    told = await column(
        hall,
        """SELECT kind || coalesce(match_id, '') FROM outbox WHERE lane = 'show:1'
           AND kind IN ('ResultCard', 'RoleplayPost', 'ShowSummary') ORDER BY id""",
    )
    assert told == ["ResultCard2", "RoleplayPost", "ResultCard1", "ShowSummary"]


@pytest.mark.parametrize(("stage", "purse"), [("house", 500), ("TV", 1000), ("ppv", 1500)])
async def test_the_stage_sets_a_wrestling_purse(hall, stage, purse):
    await stock(hall, "wrestling", 2)
    await card_of(hall, "Ash Birch", stage=stage)
    await air(hall)
    assert await hall.value("SELECT sum(amount) FROM ledger WHERE cause = 'purse'") == purse


async def test_undoing_one_match_leaves_the_others_and_it_can_be_fought_again(hall):
    await stock(hall, "wrestling", 6)
    await card_of(hall, "Ash Birch", "Cedar Dogwood", "Elm Fir", stage="ppv")
    await air(hall)
    await undo_result(hall, 1)
    assert await phases(hall) == ["ready, paused", "done", "done"]
    await moderation.resume(hall.gm, 1)
    await hall.wait()
    assert await phases(hall) == ["done", "done", "done"]
    assert (await hall.match(1)).stage == "ppv"
    assert len(await hall.notices(ShowSummary)) == 1


async def test_an_undone_airing_brings_the_whole_card_back_without_a_date(hall):
    await stock(hall, "wrestling", 4)
    await card_of(hall, "Ash Birch", "Cedar Dogwood", when=hall.clock.now + timedelta(hours=1))
    await hall.wait(hours=1)
    await take_back(hall, "went on air")
    await hall.wait(days=1)
    assert await phases(hall) == ["booked", "booked"]
    await air(hall)
    assert await phases(hall) == ["done", "done"]


async def test_a_booking_whose_voiding_is_undone_after_its_show_joins_the_next(hall):
    await stock(hall, "wrestling", 4)
    await card_of(hall, "Ash Birch", "Cedar Dogwood")
    await moderation.void(hall.gm, 1)
    await air(hall)
    await take_back(hall, "Voided")
    assert await phases(hall) == ["booked", "done"]
    await card_of(hall)
    await air(hall)
    assert await phases(hall) == ["done", "done"]


async def test_a_show_of_duels_closes_when_each_is_over_voided_or_long_paused(hall):
    players = await stock(hall, "duel", 6)
    await card_of(hall, "Ash Birch", "Cedar Dogwood", "Elm Fir")
    await air(hall)
    assert await phases(hall) == ["live"] * 3
    await player_actions.forfeit(players["Ash"], 1)
    await moderation.void(hall.gm, 2)
    await moderation.pause(hall.gm, 3)
    await hall.wait(hours=23)
    assert not await hall.notices(ShowSummary)
    await hall.wait(hours=1)
    assert len(await hall.notices(ShowSummary)) == 1


async def test_an_agreed_match_opens_the_next_show(hall):
    players = await stock(hall, "wrestling", 4, challenges="next-show")
    await card_of(hall, "Cedar Dogwood", stage="tv")
    assert (await hall.fight(players["Ash"], "Birch", players["Birch"])).status == "booked"
    await air(hall)
    assert await column(hall, "SELECT match_id FROM outbox WHERE kind = 'ResultCard'") == [2, 1]
    assert (await hall.match(2)).stage == "tv"


async def test_an_agreed_match_taken_off_a_card_gets_a_house_show_within_a_week(hall):
    players = await stock(hall, "wrestling", 4, challenges="next-show")
    await hall.fight(players["Ash"], "Birch", players["Birch"])
    await card_of(hall, "Cedar Dogwood")
    assert texts(await planning.remove(hall.gm, "", "birch")) == ["Cedar vs Dogwood"]
    await air(hall)
    await hall.wait(days=6)
    assert await phases(hall) == ["booked", "done"]
    await hall.wait(days=1)
    assert ((await hall.match(1)).status, (await hall.match(1)).billing) == ("done", "House show of 11 January")
    await take_back(hall, "Put on a house show")
    assert await phases(hall) == ["booked", "done"]


async def test_cancelling_calls_off_bookings_and_keeps_what_players_agreed(hall):
    players = await stock(hall, "wrestling", 4, challenges="next-show")
    await hall.fight(players["Ash"], "Birch", players["Birch"])
    await card_of(hall, "Cedar Dogwood")
    await planning.add(hall.gm, "", match="#1")
    await planning.cancel(hall.gm, 1)
    assert await phases(hall) == ["booked", "cancelled"]
    assert texts(await planning.create(hall.gm, "Havoc")) == ["Ash vs Birch"]


async def test_fill_avoids_a_recent_match_and_leads_in_with_a_fresh_roleplay(hall):
    players = await stock(hall, "duel", 5, house_fighters="off")
    await booking.book(hall.gm, Booking("Ash", "Birch"))
    await hall.wait()
    await moderation.end(hall.gm, 1, "Ash")
    await promo(hall, players["Ash"], "Who is next?")
    await card_of(hall)
    assert texts(await filling.fill(hall.gm, "")) == ["Birch vs Dogwood", "A word from Ash", "Ash vs Cedar"]
    with pytest.raises(Refusal, match="No two fighters"):
        await filling.fill(hall.gm, "")


async def test_a_show_with_an_empty_card_is_cancelled_at_its_time(hall):
    await stock(hall, "arena", 0)
    await card_of(hall, when=hall.clock.now + timedelta(hours=1))
    with pytest.raises(Refusal, match="is empty"):
        await airing.air(hall.gm, "")
    await hall.wait(hours=1)
    assert await column(hall, "SELECT status FROM shows") == ["cancelled"]


async def test_only_a_gm_runs_a_show(hall):
    await stock(hall, "arena", 2)
    await card_of(hall, "Ash Birch")
    for case, arguments in (
        (planning.create, ["Mine"]),
        (planning.schedule, ["", hall.clock.now]),
        (planning.remove, [1, "1"]),
        (planning.cancel, [1]),
        (filling.fill, [""]),
        (airing.air, [""]),
    ):
        with pytest.raises(Refusal, match="Only a GM"):
            await case(hall.red, *arguments)
