"""Movement, form, statements, idle belts and prizes, each against what really happened."""

import pytest

from bot.engine.careers import Counter
from bot.engine.errors import Refusal
from bot.games.arena.ratio import Count, Results
from bot.league import digest
from bot.league.digest import WeeklyDigest
from bot.league.fighters import roster
from bot.league.fights import booking, challenges, departures, player_actions, records
from bot.league.fights.booking import Booking
from bot.league.fights.challenges import Challenge
from bot.league.gm import adjusting, calendar, desk, moderation, titles
from bot.league.gm.adjusting import Adjustment
from bot.league.players import shop
from bot.league.shows import planning
from bot.league.tournaments import entries
from bot.league.tournaments.draw import BracketCard
from bot.store.matches import Result
from tests.league.office import column, promo, stock, take_back
from tests.support.hall import MONDAY


async def book(hall, one, other, **terms):
    await booking.book(hall.gm, Booking(one, other, **terms))
    await hall.wait()
    return await hall.value("SELECT max(id) FROM matches")


async def win(hall, winner, loser):
    await moderation.end(hall.gm, await book(hall, winner, loser), winner)


async def table(hall):
    return [(rank.fighter.name, rank.moved) for rank in (await roster.rankings(hall.gm))[1]]


async def retire(who, name):
    await departures.retire(who, (await departures.retirement(who, name))[0].id)


async def statement(hall, name):
    sql = "SELECT text FROM inbox WHERE text LIKE 'In the week%' AND instr(text, ?) ORDER BY id DESC"
    return (await hall.value(sql, f", {name} ")).splitlines()


async def test_a_debutant_who_goes_from_fifth_to_first_has_risen_four_places_for_a_week(hall):
    await stock(hall, "duel", 5)
    await win(hall, "Ash", "Birch")
    await win(hall, "Cedar", "Dogwood")
    await hall.wait(days=7)
    await win(hall, "Elm", "Ash")
    await win(hall, "Elm", "Cedar")
    await hall.wait(days=6)
    assert (await table(hall))[0] == ("Elm", 4)
    await hall.wait(days=1)
    assert (await table(hall))[0] == ("Elm", 0)


async def test_an_adjustment_moves_the_table_until_it_is_undone(hall):
    await stock(hall, "wrestling", 3)
    await hall.wait(days=7)
    await adjusting.adjust(hall.gm, Adjustment("Cedar", "push_level", "3"))
    assert await table(hall) == [("Cedar", 2), ("Ash", -1), ("Birch", -1)]
    await take_back(hall, "Cedar")
    assert await table(hall) == [("Ash", 0), ("Birch", 0), ("Cedar", 0)]


@pytest.mark.parametrize("game", ["arena", "wrestling", "duel", "schools"])
async def test_a_newcomer_has_not_moved_but_those_whom_they_pass_or_who_outlast_another_have(hall, game):
    players = await stock(hall, game, 4)
    await retire(players["Dogwood"], "Dogwood")
    await hall.wait(days=7)
    await hall.enter(players["Dogwood"], "Alder")
    assert await table(hall) == [("Alder", 0), ("Ash", -1), ("Birch", -1), ("Cedar", -1)]
    await hall.wait(days=7)
    await retire(players["Birch"], "Birch")
    assert await table(hall) == [("Alder", 0), ("Ash", 0), ("Cedar", 1)]


async def test_a_promo_moves_the_table_and_so_does_upkeep_on_the_day_that_it_was_due(hall):
    players = await stock(hall, "wrestling", 3)
    await hall.wait(days=7)
    await promo(hall, players["Cedar"], "Listen.")
    await desk.decide(hall.gm, hall.league.id, "p1", "grade", {"grade": "A", "push": "20"})
    assert await table(hall) == [("Cedar", 2), ("Ash", -1), ("Birch", -1)]
    await adjusting.adjust(hall.gm, Adjustment("Birch", money=2000))
    birch = await hall.fighter("Birch")
    await shop.take(players["Birch"], birch.id, birch.last_action, Counter.SHOP, "lifestyle-1000", {})
    await hall.wait(days=13)
    assert await table(hall) == [("Cedar", 0), ("Birch", 1), ("Ash", -1)]
    await hall.wait(days=1)
    assert await table(hall) == [("Cedar", 0), ("Birch", 0), ("Ash", 0)]


async def test_the_turn_of_the_month_moves_an_arenas_table(hall):
    await stock(hall, "arena", 2)
    for name, victories in (("Ash", Count(0, 0, 5)), ("Birch", Count(2, 0, 0))):
        results = Results(day=MONDAY.date(), victories=victories).model_dump_json()
        sql = "UPDATE fighters SET sheet = json_set(sheet, '$.results', json(?)) WHERE name = ?"
        await hall.office.database.write(lambda db, row=(sql, results, name): db.run(*row))
    await hall.wait(days=29)
    assert await table(hall) == [("Ash", 1), ("Birch", -1)]
    await adjusting.adjust(hall.gm, Adjustment("Birch", "name", "Beech"))
    assert await table(hall) == [("Ash", 1), ("Beech", -1)]


async def test_beating_a_newcomer_or_being_one_is_no_upset_and_the_places_are_mondays(hall):
    players = await stock(hall, "duel", 4)
    await win(hall, "Ash", "Birch")
    await hall.wait(days=7)
    await hall.enter(players["Cedar"], "Yew")
    await win(hall, "Yew", "Ash")
    await win(hall, "Cedar", "Yew")
    await adjusting.adjust(hall.gm, Adjustment("Ash", "rating", "1600"))
    await win(hall, "Dogwood", "Ash")
    await hall.wait(days=7)
    week = await digest.compose(hall.gm, (await hall.notices(WeeklyDigest))[-1])
    assert week.upsets == ["Dogwood (No. 4) beat Ash (No. 1)."]


@pytest.mark.parametrize("minutes", [0, 5])
async def test_form_the_last_meeting_and_the_list_go_in_the_order_fought(hall, minutes):
    players = await stock(hall, "duel", 2)
    await challenges.issue(players["Ash"], Challenge("Birch"))
    await win(hall, "Birch", "Ash")
    await hall.wait(minutes=minutes)
    await challenges.accept(players["Birch"], 1, {})
    await hall.wait()
    await player_actions.forfeit(players["Birch"], 1)

    sheet = await roster.sheet(hall.gm, "Ash")
    assert (sheet.form, sheet.who.fighter.streak) == ([Result.LOSS, Result.WIN], 1)
    assert [each.match.id for each in (await records.listing(hall.gm, None, 0))[2]] == [1, 2]
    assert (await records.match_view(hall.gm, await book(hall, "Ash", "Birch"))).history.last_winner == 0


async def test_a_statement_counts_a_third_challenge_a_prize_and_a_managers_cut_but_nothing_undone(hall):
    players = await stock(hall, "wrestling", 3, finisher_injury=0)
    manager = (await hall.fighter("Cedar")).id
    await hall.office.database.write(lambda db: db.run("UPDATE fighters SET manager_id = ? WHERE key = 'ash'", manager))
    for _ in range(3):
        await hall.fight(players["Ash"], "Birch", players["Birch"])
    await entries.create(hall.gm, entries.Plan("Cup", prize=800, entrants="Ash, Birch"))
    await entries.start(hall.gm, "")
    await hall.wait()
    await adjusting.adjust(hall.gm, Adjustment("Cedar", money=77))
    await take_back(hall, "$77")
    await calendar.advance(hall.gm, 15)
    await hall.wait()

    ash = await hall.fighter("Ash")
    sql = f"SELECT sum(amount) FROM ledger WHERE holder_id = {ash.id} AND cause IN ('wage', 'purse', 'prize')"
    notes = await column(hall, "SELECT text FROM inbox WHERE text LIKE 'In the week to Monday 11%' ORDER BY user_id")
    assert f"Ash won {ash.wins} of 4 matches and earned ${await hall.value(sql):,}." in notes[0]
    cut = await hall.value("SELECT sum(amount) FROM ledger WHERE holder_id = ? AND memo = 'Ash'", manager)
    assert f"\nOut: ${cut} manager's cut.\n" in notes[0]
    assert f"Cedar had no matches and earned ${cut}.\nIn: ${cut} manager's cut.\n" in notes[2]
    assert (await statement(hall, "Birch"))[:2] == [
        "In the week to Monday 18 January, Birch had no matches.",
        "Out: $500 upkeep.",
    ]


async def test_a_tag_belt_is_idle_until_its_holders_fight_as_a_team(hall):
    await stock(hall, "wrestling", 4)
    await titles.create(hall.gm, "Pairs", "tag")
    await titles.award(hall.gm, "Pairs", "Ash, Birch")
    await hall.wait(days=30)
    await book(hall, "Ash", "Cedar")
    await book(hall, "Ash", "Birch")
    assert (await titles.cabinet(hall.gm))[1][0].days_idle == 30
    await book(hall, "Ash, Birch", "Cedar, Dogwood")
    assert (await titles.cabinet(hall.gm))[1][0].days_idle == 0
    with pytest.raises(Refusal, match="Pairs is already held by Ash and Birch"):
        await titles.award(hall.gm, "Pairs", "Birch, Ash")


async def test_a_title_that_the_house_would_win_is_said_to_stay_vacant(hall):
    await stock(hall, "duel", 1)
    house = hall.game.builder.house[0].name
    await titles.create(hall.gm, "The Ford", "world")
    await entries.create(hall.gm, entries.Plan("Cup", title="The Ford", entrants=f"Ash, {house}"))
    await entries.start(hall.gm, "")
    await hall.wait()
    await moderation.end(hall.gm, 1, house)
    await hall.wait()
    assert (await hall.notices(BracketCard))[-1].remark == "The Ford stays vacant, since the house cannot hold a title."


async def test_a_prize_passes_over_a_beaten_semi_finalist_who_has_retired(hall):
    players = await stock(hall, "wrestling", 4)
    await entries.create(hall.gm, entries.Plan("Cup", prize=1000, rest_days=1, entrants="Ash, Birch, Cedar, Dogwood"))
    await entries.start(hall.gm, "")
    await hall.wait()
    beaten = await hall.value("SELECT name FROM fighters WHERE losses")
    await retire(players[beaten], beaten)
    await hall.wait(days=1)
    paid = "SELECT amount FROM ledger JOIN fighters ON fighters.id = holder_id WHERE cause = 'prize' AND status = "
    assert await column(hall, paid + "'active'") == [500, 300, 200]
    assert await column(hall, paid + "'retired'") == []


@pytest.mark.parametrize("place", [1, 2, 3])
async def test_a_segment_lands_where_it_is_put_among_challenges_that_wait(hall, place):
    players = await stock(hall, "wrestling", 4, challenges="next-show")
    await planning.create(hall.gm, "Friday")
    await hall.fight(players["Ash"], "Birch", players["Birch"])
    await hall.fight(players["Cedar"], "Dogwood", players["Dogwood"])
    await promo(hall, players["Ash"], "Listen.")
    card = ["Ash vs Birch", "Cedar vs Dogwood"]
    card.insert(place - 1, "A word from Ash")
    assert [item.text for item in (await planning.add(hall.gm, "", roleplay="Ash", place=place)).view.items] == card
