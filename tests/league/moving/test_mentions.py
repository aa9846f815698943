"""Erasing a member and renumbering a restored league go by what sentences mention, not by how they read."""

from dataclasses import replace

import pytest

from bot.league import privacy
from bot.league.core.notices import Announcement, Ruling
from bot.league.core.usecase import action
from bot.league.gm import adjusting, log, moderation, undo
from bot.league.gm.adjusting import Adjustment, Player
from bot.league.gm.log import Filter
from bot.league.moving import export, vetting
from bot.league.moving.archive import Damaged
from bot.league.players import editing
from bot.store import privacy as stored
from bot.store import schema, sentences
from bot.store.sentences import member, say
from tests.league.moving.movers import abroad, emigrate, everything, file_of, lines_of, move
from tests.release.kept import select


@pytest.fixture
async def duel(hall):
    await hall.found("duel")
    await hall.enter(hall.red, "Match #1")
    await hall.enter(hall.blue, "Quill", 1)
    await hall.fight(hall.red, "Quill", hall.blue)
    return hall


@action
def tell(act, text):
    act.rule(text, details=[say("So: {}", text)])
    act.post(Announcement(text=text))
    act.notify(2, text)


async def take_back(gm):
    preview = await undo.preview(gm, None)
    await undo.undo(gm, preview.target.id, preview.digest)
    return preview.target.id


async def summaries(who, text=""):
    return [entry.summary for entry in (await log.page(who, Filter(text=text), size=100)).entries]


async def as_released(hall):
    """Make every stored sentence as a migration leaves those of format 4."""

    def strip(db):
        db.run("UPDATE outbox SET body_mentions = NULL")
        for table, columns in schema.tables(db).items():
            for column in sentences.columns_among(columns):
                db.run(f"UPDATE {table} SET {column}_mentions = NULL")

    await hall.office.database.write(strip)


async def test_a_name_is_erased_in_any_wording_from_the_log_the_inbox_and_waiting_letters(duel):
    await tell(duel.gm, say("{} now steers “Quill”, thanks to {}", member(77, 'Zed "Z"'), member(3, "blue")))
    await privacy.delete(duel.player(77, "renamed since"))
    left = "A former member now steers “Quill”, thanks to blue"
    assert "Zed" not in await everything(duel)
    assert left in await summaries(duel.gm)
    assert (left,) in await select(duel, "SELECT text FROM inbox")
    assert left in [each.text for each in await duel.notices(Announcement)]
    assert (await duel.notices(Ruling))[-1].details == ("So: a former member now steers “Quill”, thanks to blue",)

    await privacy.delete(duel.blue)
    assert (await duel.notices(Ruling))[-1].text == "A former member now steers “Quill”, thanks to a former member"


async def test_a_namesake_and_a_fighter_of_the_same_name_are_left_alone(duel):
    await duel.enter(duel.green, "Gift", 2)
    for user_id in (77, 78):
        await adjusting.adjust(duel.gm, Adjustment("Gift", owner=Player(user_id, "Quill")))
    await tell(duel.gm, "Gave the belt to Quill.")
    await privacy.delete(duel.player(77, "Quill"))
    assert (await summaries(duel.gm))[1:4] == [
        "Gave the belt to Quill.",
        "Adjusted Gift: given to Quill.",
        "Adjusted Gift: given to a former member.",
    ]


@pytest.mark.parametrize("released", [False, True])
async def test_an_undo_that_quotes_a_name_loses_it_too(duel, released):
    await duel.enter(duel.green, "Gift", 2)
    await adjusting.adjust(duel.gm, Adjustment("Gift", owner=Player(77, "Zed")))
    await duel.enter(duel.player(77, "Zed"), "Own", 1)
    if released:
        await as_released(duel)
    number = await duel.value("SELECT id FROM actions WHERE summary LIKE 'Adjusted%'")
    await undo.undo(duel.gm, number, (await undo.preview(duel.gm, number)).digest)
    await privacy.delete(duel.player(77, "Zed"))
    assert f"Undid action #{number}: Adjusted Gift: given to a former member." in await summaries(duel.gm)
    assert "Zed" not in await everything(duel)


@pytest.mark.parametrize("released", [False, True])
async def test_a_ruling_on_a_match_loses_its_gm_and_their_reason(duel, released):
    gm = replace(duel.player(77, "Zed"), manages_guild=True)
    await moderation.extend(gm, 1, 5, "Off to (the) sea")
    if released:
        await as_released(duel)
    await privacy.delete(gm)
    assert await select(duel, "SELECT ruling FROM steps WHERE ruling != ''") == [
        ("Extended the turn in match #1 by 5 hours. (Ruling by a former member)",)
    ]
    assert [(each.gm, each.reason) for each in await duel.notices(Ruling)][-1] == ("a former member", "")


async def test_a_restore_renumbers_what_is_mentioned_and_not_a_fighter_called_after_a_match(duel):
    await tell(duel.gm, say("Bout no. {match} is the one, not no. {}.", say("{match}", match=99), match=1))
    await emigrate(duel)
    found = await summaries(abroad(duel.gm))
    assert "Bout no. 2 is the one, not no. ?." in found
    assert "Proposed Match #1 vs Quill (match #2)." in found


@pytest.mark.parametrize("released", [False, True])
async def test_a_restore_renumbers_an_undo_with_what_it_quotes_and_the_record_of_the_match(duel, released):
    await move([duel.red, duel.blue], 1)
    await take_back(duel.gm)
    if released:
        await as_released(duel)
    await emigrate(duel)
    entries = (await log.page(abroad(duel.gm), Filter(), size=100)).entries
    undone = next(entry for entry in entries if entry.undone_by)
    assert "in match #2." in undone.summary
    assert f"Undid action #{undone.id}: {undone.summary}" in [entry.summary for entry in entries]
    assert f"in action #{undone.undone_by}." in (await duel.match(2)).undos


async def test_an_export_whose_mentions_do_not_fit_is_damaged(duel):
    lines = lines_of((await export.export(duel.gm)).complete)
    next(row for table, row in lines[1:] if table == "actions")["summary_mentions"] = '[["match",1,0,9999]]'
    with pytest.raises(Damaged, match="mentions do not fit"):
        vetting.opened(file_of(lines))


async def test_every_column_with_mentions_is_reached_by_erasure(hall):
    tables = await hall.read(lambda s: schema.tables(s.db))
    columns = {column for names in tables.values() for column in sentences.columns_among(names)}
    assert columns - {"body"} == set(stored.OUR_WORDS)


async def test_the_log_finds_a_fighters_past_under_a_new_name_even_after_a_restore(hall):
    await hall.found("duel")
    await hall.enter(hall.blue, "Other", 1)
    fighter = await hall.enter(hall.red, "Before")
    await adjusting.adjust(hall.gm, Adjustment("Before", suspend=2))
    await editing.edit(hall.red, fighter.id, "profile", {"name": "After"})
    await emigrate(hall)
    for gm in (hall.gm, abroad(hall.gm)):
        found = await summaries(gm, "after")
        assert "Adjusted Before: suspended for 2 days." in found
        assert not [each for each in found if "Other" in each]
