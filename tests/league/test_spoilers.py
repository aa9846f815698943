from contextlib import nullcontext
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.engine.errors import Refusal
from bot.league.core.spoilers import NOT_YET
from bot.league.core.usecase import action, lookup
from bot.league.crowd import picks, seasons
from bot.league.crowd.picks import On
from bot.league.fighters import roster
from bot.league.fights import challenges, departures, records
from bot.league.fights.booking import Booking
from bot.league.fights.challenges import Challenge
from bot.league.gm import moderation, titles
from bot.league.players import home, wallet
from bot.league.rumbles import lobby
from bot.league.shows import airing, planning
from bot.league.tournaments import entries
from bot.store import veil
from bot.store.shorthand import Op
from bot.store.veil import Veil
from tests.league.campaign.yard import bury
from tests.league.office import stock, undo_result
from tests.support.screen import Screen


class Night:
    """A show of two matches, the second for a title that Cedar holds and Dogwood is booked to take."""

    def __init__(self, hall, players):
        self.hall, self.players, self.screen = hall, players, Screen(hall)

    async def air(self):
        await airing.air(self.hall.gm, "")
        await self.screen.settle()

    async def watch_until(self, words):
        for _ in range(100):
            if self.screen.find(words):
                return await self.screen.check()
            self.hall.clock.now += timedelta(seconds=10)
            await self.screen.settle()
        raise AssertionError(f"nobody was told {words}")

    async def champion(self):
        _, (view,) = await titles.cabinet(self.hall.green)
        return view.lineage[0].names

    async def record(self, name):
        return str((await roster.sheet(self.hall.green, name)).who.fighter.record)


async def night_of(hall):
    players = await stock(hall, "wrestling", 6)
    hall.office.has_audience = True
    await hall.set(pacing=10)
    await titles.create(hall.gm, "The Belt", "world")
    await titles.award(hall.gm, "The Belt", "Cedar")
    await planning.create(hall.gm, "Havoc")
    await planning.book(hall.gm, Booking("Ash", "Birch", winner="Ash", finish="pinfall"), "")
    await planning.book(hall.gm, Booking("Cedar", "Dogwood", title="The Belt", winner="Dogwood", finish="pinfall"), "")
    return Night(hall, players)


@pytest.fixture
async def night(hall):
    return await night_of(hall)


async def test_each_result_of_a_show_comes_out_with_its_own_card(hall, night):
    purse = await wallet.statement(night.players["Dogwood"], "")
    await night.air()
    assert (await hall.fighter("Dogwood")).wins == 1
    assert (await night.record("Ash"), await night.record("Dogwood")) == ("0–0", "0–0")
    await night.watch_until("Ash beats Birch")
    assert (await night.record("Ash"), await night.record("Dogwood")) == ("1–0", "0–0")
    assert await night.champion() == "Cedar"
    assert (await wallet.statement(night.players["Dogwood"], "")).lines == purse.lines
    with pytest.raises(Refusal, match="Match #2 is on"):
        await records.story(hall.green, 2)
    await night.watch_until("Dogwood beats Cedar")
    assert (await night.record("Dogwood"), await night.champion()) == ("1–0", "Dogwood")


async def test_a_blocked_channel_hides_nothing(night):
    night.screen.hidden = True
    await night.air()
    assert await night.champion() == "Dogwood"


async def test_a_result_that_is_never_sent_comes_out_ten_minutes_after_it_was_due(hall, night):
    await airing.air(hall.gm, "")
    await hall.wait()
    due = await hall.value("SELECT max(due_at) FROM outbox WHERE kind = 'ResultCard'") - hall.clock.now.timestamp()
    await hall.wait(seconds=due + 599)
    assert await night.champion() == "Cedar"
    await hall.wait(seconds=1)
    assert await night.champion() == "Dogwood"


async def test_what_a_player_is_answered_does_not_depend_on_who_won(hall, night):
    await night.air()
    elm = list(night.players.values())[4]
    with pytest.raises(Refusal, match="held by Cedar"):
        await challenges.issue(elm, Challenge("Dogwood", title="The Belt"))
    with pytest.raises(Refusal, match=NOT_YET):
        await challenges.issue(elm, Challenge("Cedar", title="The Belt"))
    with pytest.raises(Refusal, match=NOT_YET):
        await challenges.issue(elm, Challenge("Dogwood"))
    assert await hall.value("SELECT count(*) FROM matches") == 2


async def test_those_who_are_not_on_the_card_play_on(hall, night):
    await night.air()
    *_, one, other = night.players
    await challenges.issue(night.players[one], Challenge(other))
    await night.screen.settle()
    assert night.screen.find("Accept")
    assert (await records.match_view(hall.green, 3)).headline == f"{one} vs {other}"
    await departures.retire(night.players[other], (await hall.fighter(other)).id)


async def test_an_open_challenge_keeps_the_old_record_until_the_result_is_told(night):
    await challenges.issue(night.players["Dogwood"], Challenge(list(night.players)[4]))
    await night.screen.settle()
    (card,) = night.screen.find("Accept")
    await night.air()
    await night.watch_until("Ash beats Birch")
    assert "1–0" not in card.text
    await night.watch_until("Dogwood beats Cedar")
    assert "1–0" in card.text


async def test_a_gm_steps_in_at_once_and_the_ruling_waits_for_the_result_that_it_rests_on(hall, night):
    await night.air()
    gm = replace(hall.gm, key="press")
    assert await titles.vacate(gm, 1) == "Vacated The Belt, held by Dogwood."
    assert (await titles.cabinet(gm))[1][0].lineage[0].reign.ended_on
    await night.watch_until("Ash beats Birch")
    assert (await night.champion(), night.screen.find("Vacated")) == ("Cedar", [])
    await night.watch_until("Vacated")
    assert night.screen.find("Dogwood beats Cedar")[0].id < night.screen.find("Vacated")[0].id


async def test_a_gms_confirm_says_what_it_will_do_to_an_untold_result(hall, night):
    await seasons.start(hall.gm)
    await night.air()
    assert (await titles.vacancy(hall.gm, "The Belt"))[1] == "Dogwood"
    assert (await seasons.ending(hall.gm))[1] == "Ash"
    with pytest.raises(Refusal, match="Match #2 is over"):
        await moderation.voiding(hall.gm, 2)
    with pytest.raises(Refusal, match="Only a GM"):
        await titles.vacancy(hall.green, "The Belt")


async def test_a_fight_that_is_being_told_offers_no_picks(hall):
    players = await stock(hall, "arena", 2, pacing=10)
    hall.office.has_audience = True
    match = await hall.fight(players["Ash"], "Birch", players["Birch"])
    assert await picks.options(hall.green, On.MATCH, [match.id]) == []
    with pytest.raises(Refusal, match="closed at the bell"):
        await picks.pick(hall.green, On.MATCH, match.id, (await hall.fighter("Ash")).id)


async def test_a_second_join_waits_for_a_fight_that_may_have_put_the_fighter_out(hall):
    players = await stock(hall, "arena", 2, pacing=10)
    hall.office.has_audience = True
    rumble = (await lobby.open_one(hall.gm)).rumble
    await lobby.join(players["Ash"], rumble.id)
    await hall.fight(players["Ash"], "Birch", players["Birch"])
    with pytest.raises(Refusal, match=NOT_YET):
        await lobby.join(players["Ash"], rumble.id)


async def ash_fights(hall, players, *, dies):
    hall.office.has_audience = True
    await hall.fight(players["Ash"], "Birch", players["Birch"])
    assert not (await hall.fighter("Ash")).gone
    if dies:
        await bury(replace(hall.gm, user_id=0), "Ash")


either_way = pytest.mark.parametrize("dies", [False, True])


@either_way
async def test_a_newcomers_first_opponent_does_not_depend_on_an_untold_death(hall, dies):
    players = await stock(hall, "arena", 2, pacing=10, death="off")
    await ash_fights(hall, players, dies=dies)
    newcomer = await hall.enter(hall.red, "Wren")
    assert await challenges.fight_now(hall.red, newcomer.id) == "It's on: Wren vs Turnip Tam."
    assert (await records.match_view(hall.red, 2)).headline == "Wren vs Turnip Tam"


@either_way
async def test_a_dealt_fighters_ticket_and_a_rumbles_last_place_tell_of_no_death(hall, dies):
    players = await stock(hall, "arena", 2, pacing=10, death="off")
    rumble = (await lobby.open_one(hall.gm)).rumble
    most = (await lobby.join(players["Ash"], rumble.id)).lobby.kind.most
    await ash_fights(hall, players, dies=dies)
    for number in range(2, most):
        ticket = await lobby.join(hall.player(100 + number), rumble.id)
        assert len(ticket.lobby.field) == number
    assert ticket.fighter == await hall.fighter(ticket.fighter.name)
    with pytest.raises(Refusal, match=NOT_YET):
        await lobby.join(hall.red, rumble.id)


@pytest.mark.parametrize(("death", "dies"), [("on", False), ("on", True), ("ask", False)])
async def test_whoever_a_death_would_leave_without_a_match_waits_whether_or_not_there_was_one(hall, death, dies):
    players = await stock(hall, "arena", 4, pacing=10, death=death)
    await challenges.issue(players["Cedar"], Challenge("Ash"))
    await ash_fights(hall, players, dies=dies)
    with pytest.raises(Refusal, match=NOT_YET) if death == "on" else nullcontext():
        await challenges.issue(players["Cedar"], Challenge("Dogwood"))
    await challenges.issue(players["Dogwood"], Challenge())


async def test_a_dm_does_not_come_before_the_result(night):
    await home.set_dms(night.players["Dogwood"], wanted=True)
    await night.air()
    await night.watch_until("See /match view 2")
    assert night.screen.find("Dogwood beats Cedar")[0].buttons


async def test_an_undo_in_mid_show_leaves_nothing_hidden_behind(hall, night):
    await night.air()
    await undo_result(hall, 2)
    await night.watch_until("Ash beats Birch")
    assert (await night.record("Ash"), await night.champion()) == ("1–0", "Cedar")
    assert len(night.screen.find("Verify")) == 1


@action
def drop_the_settings(act):
    act.log("Dropped the settings.")
    act.db.rewrite("DELETE FROM settings")


async def test_the_veil_shows_every_table_exactly_as_it_was(hall, night):
    def dump(db):
        tables = [*db.column("SELECT DISTINCT tbl FROM journal"), "ledger", "inbox", "actions"]
        return {table: rows for table in tables if (rows := db.run(f"SELECT * FROM {table} ORDER BY id").fetchall())}

    def veiled(db):
        veil.draw(db, Veil(frozenset(db.column("SELECT id FROM actions WHERE id > ?", last)), frozenset()))
        return dump(db)

    await hall.wait()
    before, last = await hall.office.database.read(dump), await hall.value("SELECT max(id) FROM actions")
    await drop_the_settings(hall.gm)
    await night.air()
    assert await hall.value("SELECT count(*) FROM journal WHERE op = ? AND action_id > ?", Op.DELETE, last)
    assert await hall.office.database.read(veiled) == before
    assert await hall.office.database.read(dump) != before


@pytest.mark.parametrize(
    ("sql", "params"),
    [
        ("SELECT name, wins FROM fighters WHERE wins < ? AND name != '?' AND id > ? ORDER BY id", (1, 1)),
        ("SELECT name FROM fighters WHERE losses = ?2 AND id > ?1 AND id < ? ORDER BY id", (1, 0, 99)),
        ("WITH won AS (SELECT sum(wins) AS n FROM fighters) SELECT n + ? FROM won", (1,)),
        ("SELECT count(*) FROM settings", ()),
        ("SELECT a.id, b.wins FROM fighters AS a JOIN fighters AS b USING (wins) ORDER BY a.id, b.id", ()),
    ],
)
async def test_any_form_of_query_is_veiled_without_a_change_of_schema(hall, night, sql, params):
    def ask(db):
        return db.run(sql, *params).fetchall()

    def veiled(db):
        veil.draw(db, Veil(frozenset(db.column("SELECT id FROM actions WHERE id > ?", last)), frozenset()))
        return ask(db), db.value("SELECT count(*) FROM sqlite_temp_master")

    await hall.wait()
    before, last = await hall.office.database.read(ask), await hall.value("SELECT max(id) FROM actions")
    await drop_the_settings(hall.gm)
    await night.air()
    assert await hall.office.database.read(veiled) == (before, 0)
    assert await hall.office.database.read(ask) != before


async def test_a_bracket_fills_in_only_as_its_matches_are_told(hall):
    players = await stock(hall, "wrestling", 4, pacing=10)
    hall.office.has_audience, night = True, Night(hall, players)
    await entries.create(hall.gm, entries.Plan("The Cup", entrants="everyone", rest_days=0))
    await entries.start(hall.gm, "")
    await night.screen.settle()
    assert await hall.value("SELECT status FROM tournaments") == "over"
    assert await decided(hall.green) == ("running", 0)
    await night.watch_until("Verify")
    assert await decided(hall.green) == ("running", 1)
    await hall.wait(minutes=9)
    await night.screen.check()
    assert await decided(hall.green) == ("over", 3)


@lookup
def decided(s):
    """A screen that knows nothing of spoilers."""
    return s.db.run("SELECT status, (SELECT count(decision) FROM pairings) FROM tournaments").fetchone()
