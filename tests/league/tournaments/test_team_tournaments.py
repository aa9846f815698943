"""Tournaments between pairs."""

import pytest

from bot.engine.errors import Refusal
from bot.league.core.usecase import action
from bot.league.gm import titles
from bot.league.players import teams
from bot.league.tournaments import entries, views
from bot.league.tournaments.entries import Plan
from tests.league.office import column, stock, take_back
from tests.support.screen import Screen


async def pair_up(hall, one, other, name):
    def form(act):
        act.log("Paired.")
        teams.form(act, name, *(act.db.get(type(row), row.id) for row in rows))

    rows = [await hall.fighter(one), await hall.fighter(other)]
    await action(form)(hall.gm)


async def test_pairs_fight_for_a_tag_title_and_share_the_prize(hall):
    await stock(hall, "wrestling", 4)
    await pair_up(hall, "Ash", "Birch", "The Grove")
    await titles.create(hall.gm, "Tag Belts", "tag")
    await entries.create(hall.gm, Plan("Cup", prize=1001, title="Tag Belts", entrants="Birch, Cedar & Dogwood"))
    assert await entries.start(hall.gm, "") == "Started Cup with 2 teams."
    for _ in range(12):
        await hall.wait(days=1)
    assert set(await column(hall, "SELECT count(*) FROM entrants GROUP BY match_id")) == {4}
    final = await views.standings(hall.gm, 1, 1)
    assert {party.name for party in final.terms.parties} == {"The Grove", "Cedar & Dogwood"}
    winner = final.podium[0][1]
    assert await column(hall, "SELECT holder_id || ' ' || partner_id FROM reigns") == [
        f"{winner.fighter_id} {winner.partner_id}"
    ]
    prizes = await column(hall, "SELECT amount FROM ledger WHERE cause = 'prize'")
    assert (len(prizes), sum(prizes), prizes[0] + prizes[1]) == (4, 1001, winner.prize)
    assert prizes[0] - prizes[1] in (0, 1)


async def test_signing_up_enters_a_regular_team_and_either_partner_can_take_it_out(hall):
    players = await stock(hall, "arena", 3)
    await pair_up(hall, "Ash", "Birch", "The Grove")
    await entries.create(hall.gm, Plan("Cup", type="tag"))
    assert await entries.sign_up(players["Ash"], 1, {}) == "The Grove are in Cup."
    with pytest.raises(Refusal, match="Birch is already in Cup"):
        await entries.sign_up(players["Birch"], 1, {})
    with pytest.raises(Refusal, match="Cup is for teams, and Cedar has no partner"):
        await entries.sign_up(players["Cedar"], 1, {})
    with pytest.raises(Refusal, match="Ash is already in Cup"):
        await entries.start(hall.gm, "", "Cedar & Ash")
    assert await entries.leave(players["Birch"], 1) == "The Grove left Cup."
    await take_back(hall, "left Cup")
    assert await column(hall, "SELECT team FROM contestants") == ["The Grove"]


async def test_withdrawing_one_partner_gives_a_walkover_against_the_pair(hall):
    await stock(hall, "duel", 4, pacing=0)
    screen = Screen(hall)
    await titles.create(hall.gm, "The Pairs", "tag")
    await entries.create(hall.gm, Plan("Cup", title="The Pairs", entrants="Ash & Birch, Cedar & Dogwood"))
    await entries.start(hall.gm, "")
    assert await entries.withdraw(hall.gm, 1, (await hall.fighter("Birch")).id) == "Withdrew Ash & Birch from Cup."
    await screen.settle()
    await screen.check()
    assert screen.find("Cedar & Dogwood win Cup")
    assert (await titles.cabinet(hall.gm))[1][0].lineage[0].names == "Cedar and Dogwood"
