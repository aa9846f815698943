import io
import json
import zipfile
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.engine.errors import Refusal
from bot.league import privacy, purge
from bot.league.core import drafts
from bot.league.core.context import Visit
from bot.league.fights import booking, challenges, records, verifying
from bot.league.fights.booking import Booking
from bot.league.fights.challenges import Challenge
from bot.league.fights.verifying import Finding
from bot.league.gm import adjusting, desk, moderation, setup, titles, undo
from bot.league.gm.adjusting import Adjustment, Player
from bot.league.players import editing, home, roleplay, teams
from bot.store import privacy as stored
from tests.league.moving.movers import abroad, emigrate, everything, move, portrait
from tests.support.hall import GUILD, opened

ID, NAME, OLD_NAME, WORD = 731_000_000_000_000_137, "Quillon (Q)", "quill_of_old", "zanzibar"


@pytest.fixture
async def hall(tmp_path, no_errors):
    """Use a database of its own, since to read a file's bytes drops every lock that SQLite has on it."""
    async with opened(tmp_path) as hall:
        yield hall


@pytest.fixture
def leaver(hall):
    return replace(hall.player(ID, NAME), manages_guild=True)


async def take_back(gm, reason=""):
    preview = await undo.preview(gm, None)
    await undo.undo(gm, preview.target.id, preview.digest, reason)


async def traces(hall):
    return [
        line
        for line in (await everything(hall)).splitlines()
        if any(t in line for t in (str(ID), NAME, OLD_NAME, WORD))
    ]


async def test_deletion_leaves_no_trace_of_a_player_and_gm_in_any_table_or_in_the_file(hall, leaver, tmp_path):
    await hall.found("duel")
    mine = await hall.enter(replace(leaver, user_name=OLD_NAME), "Brakka")
    gift = await hall.enter(leaver, "Gift", 2)
    await hall.enter(hall.blue, "Solène", 1)
    await home.set_dms(leaver, wanted=True)
    await home.set_dms(hall.blue, wanted=True)
    await editing.set_portrait(leaver, mine.id, portrait())
    for fighter in (mine, gift):
        await editing.edit(leaver, fighter.id, "Profile", {"story": f"First {WORD}."})
        await editing.edit(leaver, fighter.id, "Profile", {"story": f"Second {WORD}."})
        await roleplay.post(leaver, fighter.id, "", {"post": f"{fighter.name} of {WORD}!", "call_out": "Solène"})
    await roleplay.post(leaver, mine.id, "", {"post": f"An undone {WORD}."})
    await take_back(leaver, f"Undone for {WORD}")
    for owner in (Player(3, "blue"), Player(ID, NAME), Player(4, "green")):
        await adjusting.adjust(leaver, Adjustment("Gift", owner=owner, reason=f"A {WORD} gift"))
    await hall.fight(leaver, "Solène", hall.blue, fighter="Brakka")
    for _ in range(2):
        await move([leaver, hall.blue], 1, lambda who: f"My {WORD} move." if who is leaver else "Blue's own words.")
    await moderation.narrate(leaver, 1, f"Rain over {WORD}.")
    await moderation.extend(leaver, 1, 5, f"Off to {WORD}")
    await drafts.keep(leaver, "post:1", {"post": f"Half a {WORD}"})
    await home.set_away(leaver, away=True)
    await emigrate(hall)
    assert len({line.partition(":")[0] for line in await traces(hall)}) > 20

    await privacy.delete(replace(leaver, guild_id=None))
    assert await traces(hall) == []
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("league.db*"))
    assert b"Brakka" in stored
    assert not [trace for trace in (WORD, NAME, OLD_NAME) if trace.encode() in stored]
    assert await hall.value("SELECT count(*) FROM portraits") == 0
    assert "Blue's own words." in [chapter.prose for chapter in (await records.story(hall.blue, 1))[1]]
    assert str((await hall.fighter("Solène")).record) == "1–0"
    assert (await verifying.verify(hall.blue, 1)).finding is Finding.SAME
    assert await hall.notices()
    await emigrate(hall, guild_id=950)


async def test_deletion_keeps_results_and_money_and_leaves_nothing_waiting(hall, leaver):
    await hall.found("wrestling")
    await hall.enter(leaver, "Brakka")
    await hall.enter(hall.blue, "Solène", 1)
    await hall.fight(leaver, "Solène", hall.blue)
    await titles.create(hall.gm, "The Laurel", "world")
    await titles.award(hall.gm, "The Laurel", "Brakka")
    await adjusting.adjust(leaver, Adjustment("Solène", money=5, reason=f"For {WORD}"))
    await take_back(hall.gm)
    await teams.propose(hall.blue, None, "Brakka", "Us")
    await challenges.issue(hall.blue, Challenge("Brakka"))
    before = await hall.fighter("Solène")
    (loss,) = await privacy.losses(leaver)
    assert loss.lines == ["Brakka will retire.", "The Laurel is vacated.", "Match #2 is called off."]

    await privacy.delete(leaver)
    after = await hall.fighter("Solène")
    assert (after.record, after.balance, after.sheet) == (before.record, before.balance, before.sheet)
    assert await traces(hall) == []
    assert (await home.home(hall.blue)).memberships[0].duties == []
    assert (await titles.cabinet(hall.blue))[1][0].lineage[0].reign.ended_on
    assert (await verifying.verify(hall.blue, 1)).finding is Finding.SAME
    with pytest.raises(Refusal, match="nothing to undo"):
        await undo.preview(hall.gm, None)
    with pytest.raises(Refusal, match="keep nothing about you"):
        await privacy.losses(leaver)


async def test_a_move_under_review_goes_with_its_writer(hall, leaver):
    await hall.found("duel", review_turns="on")
    await hall.enter(leaver, "Brakka")
    await hall.enter(hall.blue, "Solène", 1)
    await hall.fight(leaver, "Solène", hall.blue)
    if await move([leaver, hall.blue], 1, lambda who: WORD if who is leaver else "Blue.") is hall.blue:
        await hall.wait(hours=24)
        await move([leaver], 1, WORD)
    await privacy.delete(leaver)
    assert await traces(hall) == []
    assert (await desk.overview(hall.gm))[1] == []


async def test_a_nickname_that_is_also_a_fighters_name_leaves_the_log_readable(hall):
    await hall.found("arena")
    await hall.enter(hall.blue, "Solène")
    await hall.enter(hall.player(ID, "Solène"), "Brakka")
    await privacy.delete(hall.player(ID, "Solène"))
    assert await hall.value("SELECT summary FROM actions WHERE user_id = 3") == "Created Solène."


async def test_a_users_export_has_their_data_and_nobody_elses_secrets(hall, leaver):
    await hall.found("wrestling")
    mine = await hall.enter(leaver, "Brakka")
    theirs = await hall.enter(hall.blue, "Solène", 1)
    await editing.set_portrait(leaver, None, portrait())
    await editing.edit(leaver, mine.id, "Profile", {"story": WORD})
    await editing.edit(hall.blue, theirs.id, "Profile", {"story": "Not yours."})
    await booking.book(leaver, Booking("Brakka", "Solène", winner="Solène"))

    files = zipfile.ZipFile(io.BytesIO(await privacy.export(leaver)))
    text = files.read("data.json").decode()
    data = json.loads(text)
    assert [(row["name"], row["story"], row["owner_id"]) for row in data["fighters"]] == [("Brakka", WORD, str(ID))]
    assert [row["cause"] for row in data["ledger"]] == ["starting money"]
    assert files.read("portrait-1.png") == portrait()
    assert not [each for each in ("Not yours.", "booked_winner", f'"{(await hall.match(1)).seed}"') if each in text]


async def leagues_left(hall):
    return await hall.read(lambda s: s.db.column("SELECT guild_id FROM leagues"))


async def test_a_guild_is_purged_thirty_days_after_it_removed_the_bot(hall, leaver):
    await hall.found("duel")
    await hall.enter(leaver, "Brakka")
    await home.set_dms(leaver, wanted=True)
    await setup.create(abroad(hall.gm), "Elsewhere", "duel")
    await purge.removed(Visit(hall.office), GUILD)
    await hall.wait(days=29)
    await purge.roll_call(Visit(hall.office), {900})
    assert await leagues_left(hall) == [GUILD, 900]
    await hall.wait(days=1)
    assert await leagues_left(hall) == [900]
    assert await traces(hall) == []


@pytest.mark.parametrize(
    "back", [lambda system: purge.added(system, GUILD), lambda system: purge.roll_call(system, {GUILD})]
)
async def test_a_guild_that_adds_the_bot_back_is_kept(hall, back):
    await hall.found("duel")
    await purge.roll_call(Visit(hall.office), set())
    await back(Visit(hall.office))
    await hall.wait(days=31)
    assert await leagues_left(hall) == [GUILD]


async def test_a_purge_that_fell_due_during_downtime_waits_for_the_roll_call(hall):
    await hall.found("duel")
    await purge.removed(Visit(hall.office), GUILD)
    hall.clock.now += timedelta(days=40)
    await purge.starting(Visit(hall.office))
    await hall.wait(minutes=5)
    assert await leagues_left(hall) == [GUILD]


async def test_finding_and_erasing_a_user_reads_no_table_that_grows_with_the_installation(hall, leaver):
    await hall.found("duel")
    await hall.enter(leaver, "Brakka")
    statements = []

    def scans(db):
        db._connection.set_trace_callback(statements.append)
        for look in (stored.leagues_of, stored.names_of, stored.holdings, stored.erase):
            look(db, ID)
        db._connection.set_trace_callback(None)
        plans = (db.run(f"EXPLAIN QUERY PLAN {sql}") for sql in set(statements) if str(ID) in sql)
        return {step[-1].split()[-1] for plan in plans for step in plan if step[-1].startswith("SCAN")}

    # That index holds only the few entries that name a member, such as a fighter's change of hands.
    assert await hall.office.database.write(scans, keep=False) == {
        "outbox",
        "outbox_by_league",
        "actions_naming_members",
    }


async def test_a_title_that_goes_by_forfeit_is_not_said_to_be_vacated(hall):
    await hall.found("duel")
    await hall.enter(hall.red, "Rook")
    await hall.enter(hall.blue, "Sorrel", 1)
    await titles.create(hall.gm, "The Ford", "world")
    await titles.award(hall.gm, "The Ford", "Sorrel")
    await hall.fight(hall.red, "Sorrel", hall.blue, title="The Ford")
    (loss,) = await privacy.losses(hall.blue)
    assert loss.lines == ["Sorrel will retire.", "The Ford is lost with its match.", "Match #1 is forfeited."]
    await privacy.delete(hall.blue)
    assert (await hall.match(1)).remark == "The Ford goes to Rook!"
