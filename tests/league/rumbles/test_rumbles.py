from datetime import timedelta

import pytest

from bot.engine.errors import Refusal
from bot.league import digest, privacy
from bot.league.core import room
from bot.league.core.notices import Story
from bot.league.crowd import picks, tipsters
from bot.league.crowd.picks import On
from bot.league.fights import booking, departures, records, results, verifying
from bot.league.fights.booking import Booking
from bot.league.fights.verifying import Finding
from bot.league.gm import adjusting, calendar, moderation, undo
from bot.league.gm.adjusting import Adjustment
from bot.league.rumbles import lobby
from bot.store import transfer
from bot.ui import rumbles
from tests.league.histories.history import Unpainted
from tests.league.moving.movers import abroad, emigrate, everything
from tests.league.office import column, phases, promo, stock, take_back, undo_result
from tests.league.rumbles.lobbies import field, gather
from tests.support.screen import Screen

both_games = pytest.mark.parametrize("game", ["arena", "wrestling"])


async def careers(hall):
    rows = await hall.read(lambda s: transfer.records(s.db, "SELECT * FROM fighters"))
    return [row | {"last_action": 0} for row in rows], await hall.value("SELECT count(*) FROM ledger")


@both_games
async def test_the_thirtieth_starts_it_and_it_is_told_in_about_a_dozen_posts_with_placings(hall, game):
    await hall.found(game)
    tickets = await gather(hall, [hall.player(10 + n) for n in range(30)])
    assert all(ticket.dealt for ticket in tickets)
    with pytest.raises(Refusal, match="has its 30"):
        await lobby.join(hall.red, 1)
    before = await careers(hall)
    await hall.wait()
    assert 8 <= len(await hall.notices(Story)) <= 14
    places = await column(hall, "SELECT place FROM entrants ORDER BY place")
    assert (len(places), places[:2]) == (30, [1, 2])
    assert await careers(hall) == before
    assert (await verifying.verify(hall.gm, 1)).finding is Finding.SAME


async def test_the_healing_fight_rested_and_go_on_healing(hall):
    players = await stock(hall, "arena", 3)
    hurt = (await hall.sheet("Ash")).model_copy(update={"wounds_lost": 3, "days_out": 5})
    sql = "UPDATE fighters SET sheet = ? WHERE name = 'Ash'"
    await hall.office.database.write(lambda db: db.run(sql, hurt.model_dump_json()))
    with pytest.raises(Refusal):
        await hall.fight(players["Ash"], "Birch")
    await gather(hall, players.values())
    await hall.wait(minutes=10)
    assert await phases(hall) == ["done"]
    assert hall.game.open_bout((await hall.match(1)).bout, hall.league.world).entrants[0].sheet.wounds_lost == 0
    assert await hall.sheet("Ash") == hurt


async def test_a_player_has_one_place_however_often_they_press(hall):
    ash = (await stock(hall, "arena", 1))["Ash"]
    second = await hall.enter(ash, "Alder")
    first, again = await gather(hall, [ash, ash])
    assert (first.fighter.name, again.fighter.name, await field(hall)) == ("Alder", "Alder", ["Alder"])
    await lobby.join(ash, 1, first.reserves[0].id)
    assert await field(hall) == ["Ash"]
    with pytest.raises(Refusal, match="not your fighter"):
        await lobby.join(hall.red, 1, second.id)
    await lobby.leave(ash, 1)
    assert await field(hall) == []


async def test_one_who_is_dealt_a_fighter_need_not_wait_for_its_review(hall):
    await hall.found("wrestling", review_fighters=True)
    await hall.enter(hall.blue, "Unseen")
    await gather(hall, [hall.red])
    with pytest.raises(Refusal, match="waiting for a GM's approval"):
        await lobby.join(hall.blue, 1)
    await hall.wait(minutes=10)
    assert (await phases(hall), (await hall.fighter("red the Bold")).status) == (["done"], "pending")


async def test_members_wait_out_the_cooldown_and_a_gm_does_not(hall):
    await hall.found("arena")
    await lobby.open_one(hall.red, 1)
    with pytest.raises(Refusal, match="open already"):
        await lobby.open_one(hall.blue)
    await hall.wait(minutes=1)
    with pytest.raises(Refusal, match="in 60 minutes"):
        await lobby.open_one(hall.red)
    await lobby.open_one(hall.blue)  # one that nobody joined holds up only its maker
    await lobby.join(hall.green, 2)
    with pytest.raises(Refusal, match="Only whoever opened"):
        await lobby.start(hall.green, 2)
    assert await lobby.start(hall.blue, 2) == 3
    with pytest.raises(Refusal, match="starting already"):
        await lobby.start(hall.blue, 2)
    await hall.wait()
    await hall.wait(minutes=59)
    with pytest.raises(Refusal, match="in 1 minute"):
        await lobby.open_one(hall.green)
    assert (await lobby.prospect(hall.gm)).may_open
    await hall.wait(minutes=1)
    assert (await lobby.prospect(hall.green)).may_open


@pytest.mark.parametrize(
    ("game", "rumbles", "why"),
    [("duel", "anyone", "has no rumble"), ("arena", "off", "holds no"), ("arena", "gm", "GM")],
)
async def test_a_league_without_rumbles_says_so(hall, game, rumbles, why):
    await hall.found(game, rumbles=rumbles)
    assert not (await lobby.prospect(hall.red)).may_open
    with pytest.raises(Refusal, match=why):
        await lobby.open_one(hall.red)


async def test_with_no_house_too_few_call_it_off_and_the_card_stays_true(hall):
    players, screen = await stock(hall, "arena", 3, house_fighters=False), Screen(hall)
    tickets = await gather(hall, players.values())
    await screen.settle()
    await departures.retire(players["Ash"], tickets[0].fighter.id)
    await screen.settle()
    assert screen.find("In: 2 of 30")
    with pytest.raises(Refusal, match="2 of the 3"):
        await lobby.start(hall.gm, 1)
    await hall.wait(minutes=10)
    await screen.settle()
    assert screen.find("Called off")
    assert await phases(hall) == []
    await screen.check()


async def test_a_pause_stops_its_clock(hall):
    players = await stock(hall, "arena", 3)
    await gather(hall, players.values())
    await calendar.pause(hall.gm)
    with pytest.raises(Refusal, match="paused"):
        await lobby.join(hall.red, 1)
    await hall.wait(hours=5)
    await calendar.resume(hall.gm)
    await hall.wait(minutes=9)
    assert await phases(hall) == []
    await hall.wait(minutes=1)
    assert await phases(hall) == ["done"]


async def test_it_is_undone_apart_from_its_fighters_careers(hall):
    players = await stock(hall, "wrestling", 3)
    await hall.fight(players["Ash"], "Birch", players["Birch"])
    await gather(hall, [*players.values(), hall.red])
    await take_back(hall, "Entered Birch")
    assert await field(hall) == ["Ash", "Cedar", "red the Bold"]
    await hall.wait(minutes=10)
    await hall.fight(players["Cedar"], "red", hall.red)
    await undo_result(hall, 1)
    assert await phases(hall) == ["ready, paused", "done", "done"]
    await take_back(hall, "Started a rumble")
    assert (await phases(hall), await field(hall)) == (["ready, paused", "done"], ["Ash", "Cedar", "red the Bold"])
    await hall.wait(minutes=10)
    assert await phases(hall) == ["ready, paused", "done", "done"]


async def test_one_that_an_undo_has_paused_goes_on_without_those_who_leave_while_three_are_left(hall):
    players, screen = await stock(hall, "wrestling", 5), Screen(hall)
    tickets = await gather(hall, players.values())
    await hall.wait(minutes=10)
    await undo_result(hall, 1)
    await screen.settle()
    assert "Match #1 goes on without Ash." in (await departures.retirement(players["Ash"], None))[1]
    assert "Match #1 goes on without Cedar." in (await privacy.losses(players["Cedar"]))[0].lines
    await privacy.delete(players["Cedar"])
    await departures.retire(players["Ash"], tickets[0].fighter.id)
    assert "Match #1 is called off." in (await departures.retirement(players["Elm"], None))[1]
    await screen.check()
    await moderation.resume(hall.gm, 1)
    await hall.wait()
    assert await phases(hall) == ["done"]
    seated = "SELECT side || name FROM entrants JOIN fighters ON fighters.id = fighter_id ORDER BY side"
    assert await column(hall, seated) == ["0Birch", "1Dogwood", "2Elm"]
    assert (await verifying.verify(hall.gm, 1)).finding is Finding.SAME
    await screen.check()


async def test_a_watcher_picks_from_the_field_and_the_score_follows_undo(hall):
    players = await stock(hall, "wrestling", 3)
    tickets = await gather(hall, players.values())
    for number, ticket in enumerate(tickets):
        await picks.pick(hall.player(30 + number), On.RUMBLE, 1, tickets[0].fighter.id)
        await picks.pick(hall.player(30 + number), On.RUMBLE, 1, ticket.fighter.id)
    with pytest.raises(Refusal, match="your own"):
        await picks.pick(players["Ash"], On.RUMBLE, 1, tickets[0].fighter.id)
    await picks.pick(hall.red, On.RUMBLE, 1, tickets[0].fighter.id)
    dealt = await lobby.join(hall.red, 1)  # which costs them their pick
    await picks.pick(hall.blue, On.RUMBLE, 1, dealt.fighter.id)
    await hall.wait(minutes=10)
    assert [row.points for row in (await tipsters.leaders(hall.gm)).rows] == [25, 0, 0, 0]
    with pytest.raises(Refusal, match="closed"):
        await picks.pick(hall.green, On.RUMBLE, 1, dealt.fighter.id)
    await undo_result(hall, 1)
    assert not (await tipsters.leaders(hall.gm)).rows
    await picks.pick(hall.blue, On.MATCH, 1, tickets[0].fighter.id)
    assert await hall.value("SELECT count(*) FROM picks") == 4


async def test_its_winner_is_hidden_until_told_and_its_fighters_are_free_meanwhile(hall):
    players, screen = await stock(hall, "wrestling", 4), Screen(hall)
    hall.office.has_audience = True
    await gather(hall, players.values())
    await screen.settle()
    hall.clock.now += timedelta(minutes=10)
    await screen.settle()
    assert (await records.match_view(hall.red, 1)).verdict == ""
    await promo(hall, players["Ash"], "I never left the ring.")
    hall.clock.now += timedelta(minutes=5)
    await screen.settle()
    assert "beats 3 others" in (await records.match_view(hall.red, 1)).verdict
    await screen.check()


async def test_it_waits_behind_an_untold_fight_of_one_of_its_field(hall):
    hall.office.worker = Unpainted()
    players, screen = await stock(hall, "wrestling", 4, pacing=60), Screen(hall)
    hall.office.has_audience = True
    await gather(hall, players.values())
    await booking.book(hall.gm, Booking("Ash", "Birch"))
    await screen.settle()
    await lobby.start(hall.gm, 1)
    await screen.settle()
    assert not screen.find("Battle royal")
    for _ in range(30):
        hall.clock.now += timedelta(minutes=1)
        await screen.settle()
    assert screen.find("beats 3 others")
    await screen.check()


async def test_an_open_rumble_moves_with_its_league(hall):
    hall.office.worker = Unpainted()
    await hall.found("arena")
    tickets = await gather(hall, [hall.player(20, "Quillon"), hall.blue, hall.green])
    await picks.pick(hall.red, On.RUMBLE, 1, tickets[0].fighter.id)
    await emigrate(hall)
    there = (await lobby.prospect(abroad(hall.gm))).open
    assert [fighter.name for fighter in there.field] == ["Quillon", "blue the Bold", "green the Bold"]
    assert "RumbleCard" in await column(hall, f"SELECT kind FROM outbox WHERE league_id = {there.league.id}")
    if there.league.row.paused_at:
        await calendar.resume(abroad(hall.gm))
    await hall.wait(minutes=10)
    assert await phases(hall) == ["done", "done"]
    assert len((await tipsters.leaders(abroad(hall.gm))).rows) == 1
    await privacy.delete(hall.player(20, "Quillon"))
    assert "quillon" not in (await everything(hall)).lower()


async def test_an_undo_warns_of_sealed_plans_only_where_it_has_a_fighter(hall):
    await hall.found("arena")
    await gather(hall, [])
    assert not (await undo.preview(hall.gm, None)).warning
    await lobby.join(hall.red, 1)
    assert (await undo.preview(hall.gm, None)).warning == undo.SCHEMES_GO


async def test_an_undo_does_not_warn_of_a_plan_that_no_entry_could_take_with_it(hall):
    players = await stock(hall, "arena", 1)
    await lobby.join(players["Ash"], (await lobby.open_one(hall.gm)).rumble.id)
    assert not (await undo.preview(hall.gm, None)).warning


async def test_rumbles_do_not_crowd_real_results_out_of_the_digest(hall, monkeypatch):
    monkeypatch.setattr(digest, "MOST_RESULTS", 1)
    players = await stock(hall, "wrestling", 3)
    real = await hall.fight(players["Ash"], "Birch", players["Birch"])
    await gather(hall, players.values())
    await hall.wait(minutes=10)
    today = hall.clock.now.date()
    week = digest.WeeklyDigest(league_id=1, since=today, until=today + timedelta(7), since_at=hall.clock.now)
    assert (await digest.compose(hall.gm, week)).results == [results.verdict(real)]


@pytest.mark.parametrize(
    ("case", "why"),
    [("suspended", "Ash is suspended until"), ("pending", "Ash is waiting for a GM's"), ("full", "A league can have")],
)
async def test_an_opener_who_cannot_join_is_told_why_and_offered_no_button(hall, monkeypatch, case, why):
    await hall.found("wrestling", review_fighters="on" if case == "pending" else "off")
    await hall.enter(hall.blue if case == "full" else hall.red, "Ash")
    if case == "suspended":
        await adjusting.adjust(hall.gm, Adjustment("Ash", suspend=3))
    monkeypatch.setattr(room, "MOST_FIGHTERS", 1)
    post = await rumbles.called(hall.red, None)
    assert f"for 10 minutes. You cannot join it yourself: {why}" in post.content
    assert not post.widgets
    assert not (await lobby.prospect(hall.red)).may_join
