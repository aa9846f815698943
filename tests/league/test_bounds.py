"""No guild holds the writer for long, and each has limits on rate and size."""

import logging
from dataclasses import replace

import pytest

from bot.engine.errors import Refusal
from bot.league.core import rates, room, timers, usecase
from bot.league.core.context import Visit
from bot.league.core.feature import WIRING
from bot.league.fights import booking, challenges, records, running, verifying
from bot.league.fights.booking import Booking
from bot.league.fights.challenges import Challenge
from bot.league.fights.verifying import Finding
from bot.league.gm import setup, undo
from bot.league.moving import export, fitting, restore, vetting
from bot.league.players import editing
from bot.store import database
from tests.league.campaign.yard import Inline
from tests.league.moving.movers import abroad, emigrate, move, portrait


async def pair(hall, game, **settings):
    hall.office.worker = Inline()
    await hall.found(game, **settings)
    await hall.enter(hall.red, "Brakka", 0)
    await hall.enter(hall.blue, "Solène", 1)


async def write(hall, sql):
    await hall.office.database.write(lambda db: db.run(sql).close())


async def test_a_slow_job_is_logged_by_name(hall, monkeypatch, caplog):
    monkeypatch.setattr(database, "SLOW_SECONDS", 0)
    with caplog.at_level(logging.WARNING):
        await hall.found("arena")
    assert caplog.messages[0].startswith("A slow job, setup.create, held up other writes for ")


async def test_a_long_preview_leaves_the_writer_and_shows_the_same(hall, monkeypatch):
    await hall.found("arena")
    await hall.enter(hall.red, "Brakka")
    await hall.fight(hall.red, hall.game.builder.house[0].name)
    quick = await undo.preview(hall.gm, "2")
    monkeypatch.setattr(usecase, "REHEARSAL_STATEMENTS", 10)
    assert await undo.preview(hall.gm, "2") == quick
    assert await hall.value("SELECT count(*) FROM actions WHERE undone_by") == 0
    await undo.undo(hall.gm, 2, quick.digest)
    assert await hall.fighter("Brakka") is None


async def test_a_duel_with_no_players_is_fought_in_stretches_and_verifies(hall, monkeypatch):
    monkeypatch.setattr(running, "STRETCH", 0)
    await pair(hall, "duel")
    await booking.book(hall.gm, Booking(*(each.name for each in hall.game.builder.house[:2])))
    await WIRING.timers["matches"].fire(Visit(hall.office), 1)
    assert await hall.value("SELECT count(*) FROM steps WHERE events IS NOT NULL") == 1
    await hall.wait()
    assert (await verifying.verify(hall.gm, 1)).finding is Finding.SAME
    assert (
        await hall.value("""SELECT count(*) FROM steps WHERE deed LIKE '%moves%' AND deed NOT LIKE '%automatic%'""")
        == 0
    )


async def test_an_allowance_comes_back_at_its_rate(hall):
    meters, rate, now = rates.Meters(), rates.Rate(2, 90, "Too many."), hall.clock.now
    meters.spend(rate, 1, now)
    meters.spend(rate, 1, now)
    meters.spend(rate, 2, now)
    with pytest.raises(Refusal, match=r"^Too many. Try again in 30 seconds.$"):
        meters.spend(rate, 1, now.replace(minute=1))
    meters.spend(rate, 1, now.replace(minute=1, second=30))
    meters.spend(rate, 1, now.replace(year=2020))


async def test_one_challenge_too_many_is_told_when_to_try_again(hall, monkeypatch):
    monkeypatch.setattr(rates, "USER_CHALLENGES", replace(rates.USER_CHALLENGES, burst=2))
    await pair(hall, "wrestling")
    one, two, three = (each.name for each in hall.game.builder.house[:3])
    await challenges.issue(hall.red, Challenge(one))
    await challenges.issue(hall.red, Challenge(two))
    with pytest.raises(Refusal, match="Try again in 10 minutes"):
        await challenges.issue(hall.red, Challenge(three))
    await challenges.issue(hall.blue, Challenge(three))
    assert await hall.value("SELECT count(*) FROM matches") == 3


async def test_a_guild_has_room_for_so_many_leagues_fighters_and_portraits(hall, monkeypatch):
    for name, most in {"MOST_LEAGUES": 1, "MOST_FIGHTERS": 2, "MOST_PORTRAITS": 1, "FORMER_PORTRAITS": 0}.items():
        monkeypatch.setattr(room, name, most)
    await pair(hall, "arena")
    with pytest.raises(Refusal, match="Try again after /league delete"):
        await setup.create(replace(hall.gm, channel_id=201), "Another", "duel")
    with pytest.raises(Refusal, match="Try again when some have retired"):
        await hall.enter(hall.red, "Third")
    await editing.set_portrait(hall.red, None, portrait())
    with pytest.raises(Refusal, match="Try again when one of them has retired"):
        await editing.set_portrait(hall.blue, None, portrait())
    await write(hall, "UPDATE fighters SET status = 'retired' WHERE name = 'Brakka'")
    await hall.enter(hall.red, "Third")
    await editing.set_portrait(hall.red, None, portrait())
    assert await hall.value("SELECT group_concat(id) FROM portraits") == "2"


async def test_a_match_beyond_undo_keeps_only_what_reading_and_verifying_need(hall):
    await pair(hall, "duel")
    await hall.fight(hall.red, "Solène", hall.blue)
    await move([hall.red, hall.blue], 1)
    await write(hall, "UPDATE entrants SET on_defaults = 1")
    await hall.wait(days=5)
    told, states = await records.story(hall.gm, 1), "SELECT count(state) + count(prompts) > 0 FROM steps"
    for days, kept in ((29, 1), (2, 0)):
        await hall.wait(days=days)
        await timers.heartbeat(Visit(hall.office))
        assert await hall.value(states) == kept
    assert await records.story(hall.gm, 1) == told
    assert (await verifying.verify(hall.gm, 1)).finding is Finding.SAME


async def test_a_live_duel_keeps_its_posts_and_its_words_through_two_moves(hall):
    await pair(hall, "duel")
    await hall.fight(hall.red, "Solène", hall.blue)
    for _ in range(4):
        await move([hall.red, hall.blue], 1)
    told = await records.story(hall.gm, 1)
    await emigrate(hall)
    made = await export.export(abroad(hall.gm))
    await restore.restore(abroad(hall.gm, 950), vetting.opened(made.complete))
    assert made.left_out == ()
    assert await records.story(abroad(hall.gm, 950), 3) == told


async def test_an_export_that_cannot_hold_all_says_exactly_what_is_left_out(hall, monkeypatch):
    await pair(hall, "duel")
    await hall.fight(hall.red, "Solène", hall.blue)
    await move([hall.red, hall.blue], 1)
    await write(hall, "UPDATE entrants SET on_defaults = 1")
    await hall.wait(days=5)
    await hall.wait(days=74)
    monkeypatch.setattr(fitting.trimming, "load", lambda db: db.value("SELECT count(*) FROM steps"))
    monkeypatch.setattr(fitting, "MOST_LOAD", 0)
    made = await export.export(hall.gm)
    assert made.left_out[-1] == "The stories and dice before 2027-01-14: 1 fight, with 1 post. Their results stay."
    await restore.restore(abroad(hall.gm), vetting.opened(made.complete))
    assert (await verifying.verify(abroad(hall.gm), 2)).finding is Finding.LEFT_OUT
    with pytest.raises(Refusal, match="did not fit into the export"):
        await records.story(abroad(hall.gm), 2)


async def test_a_ledger_that_is_cut_brings_each_balance_forward(hall, monkeypatch):
    await pair(hall, "wrestling")
    await hall.wait(days=15)
    monkeypatch.setattr(fitting.trimming, "load", lambda db: db.value("SELECT count(*) FROM ledger"))
    monkeypatch.setattr(fitting, "MOST_LOAD", 2)
    await emigrate(hall)
    brought = "SELECT group_concat(amount) FROM ledger WHERE league_id = 2 AND cause = 'brought forward'"
    balances = [(await hall.fighter(name)).balance for name in ("Brakka", "Solène")]
    assert await hall.value(brought) == ",".join(map(str, balances))
