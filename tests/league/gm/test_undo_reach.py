"""An undo takes back what rests on an action, no more, and says all of it."""

import pytest

from bot.engine.careers import Counter
from bot.league.core.usecase import rehearsal
from bot.league.fights import challenges, player_actions, verifying
from bot.league.fights.challenges import Challenge
from bot.league.gm import adjusting, desk, log, moderation, titles, undo
from bot.league.gm.adjusting import Adjustment
from bot.league.gm.log import Filter
from bot.league.moving import secrecy
from bot.league.players import editing, home, shop
from bot.league.tournaments import entries
from tests.league.campaign.test_weeks import live_duel
from tests.league.gm.test_undo_limits import take_back
from tests.league.office import stock


async def cast(hall, game, **settings):
    await hall.found(game, **settings)
    for who, name in ((hall.red, "Rook"), (hall.blue, "Tansy"), (hall.green, "Moss")):
        await hall.enter(who, name)


async def last_result(hall):
    return await hall.value("SELECT max(id) FROM actions WHERE summary LIKE '% beats %'")


async def logged(hall, **wanted):
    return " ".join(entry.summary for entry in (await log.page(hall.gm, Filter(**wanted), size=99)).entries)


async def notes(who):
    return " ".join(note.text for note in (await home.home(who)).notes)


@pytest.mark.parametrize("declined", [True, False])
async def test_a_challenge_that_was_never_fought_links_nobody(hall, declined):
    await cast(hall, "wrestling")
    await titles.create(hall.gm, "The Belt", "world")
    await titles.award(hall.gm, "The Belt", "Rook")
    crowning = await hall.value("SELECT max(id) FROM actions")
    await challenges.issue(hall.blue, Challenge("Rook"))
    if declined:
        await challenges.decline(hall.red, 1)
    await hall.fight(hall.blue, "Moss", hall.green)
    assert len((await take_back(hall, crowning)).dependants) == (0 if declined else 1)
    assert (await hall.match(2)).status == "done"


async def test_all_whose_results_go_are_told_and_only_what_was_listed_goes(hall):
    await cast(hall, "wrestling")
    await hall.fight(hall.red, "Tansy", hall.blue)
    first = await last_result(hall)
    await hall.fight(hall.blue, "Moss", hall.green)
    shown = await undo.preview(hall.gm, first)
    await undo.undo(hall.gm, first, shown.digest)
    undone = await hall.read(lambda s: s.db.column("SELECT id FROM actions WHERE undone_by ORDER BY id"))
    assert undone == [first, *(entry.id for entry in shown.dependants)]
    assert "undid 2 results" in await notes(hall.blue)
    assert "undid 1 result of" in await notes(hall.green)


async def test_a_profile_and_a_result_are_undone_apart(hall):
    await cast(hall, "wrestling")
    await hall.fight(hall.red, "Tansy", hall.blue)
    result, rook = await last_result(hall), await hall.fighter("Rook")
    await hall.wait(days=1)
    await editing.edit(hall.red, rook.id, "Profile", {"story": "New.", "name": "Raven"})
    await editing.set_portrait(hall.red, None, b"face")
    assert (await take_back(hall, result)).dependants == []
    raven = await hall.fighter("Raven")
    assert (raven.story, raven.fights, bool(raven.portrait_id)) == ("New.", 0, True)

    await editing.edit(hall.red, rook.id, "Profile", {"story": "Rude."})
    rude = await hall.value("SELECT max(id) FROM actions")
    await moderation.resume(hall.gm, 1)
    await hall.wait()
    assert (await take_back(hall, rude)).dependants == []
    raven = await hall.fighter("Raven")
    assert (raven.story, raven.fights) == ("New.", 1)


async def test_undoing_a_final_names_the_title_and_the_prizes(hall):
    await stock(hall, "wrestling", 2)
    await titles.create(hall.gm, "The Belt", "world")
    await entries.create(hall.gm, entries.Plan("Cup", entrants="everyone", prize=1000, title="The Belt"))
    await entries.start(hall.gm, "")
    await hall.wait()
    (finish,) = (await undo.preview(hall.gm, await last_result(hall))).dependants
    assert "won Cup and The Belt. Prizes: $" in finish.summary
    assert finish.summary in await logged(hall)


@pytest.mark.parametrize("bare", [True, False])
async def test_a_bare_undo_offers_the_whole_of_a_week_that_had_a_directed_fight(hall, bare):
    await live_duel(hall)
    await moderation.end(hall.gm, 1, "Solène")
    ruling = await last_result(hall)
    await hall.wait()
    done = await take_back(hall, None if bare else ruling)
    assert (done.target.summary == "Closed week 1.") == bare
    held = (await desk.overview(hall.gm))[1][-1].question.text
    assert held.startswith("Week 1 was undone" if bare else "Part of week 1 was undone")


async def test_a_take_back_names_all_that_goes_with_the_move(hall):
    await cast(hall, "duel")
    await hall.fight(hall.red, "Tansy", hall.blue)
    await moderation.play_default(hall.gm, 1)
    await moderation.set_gauge(hall.gm, 1, "Rook", "Stamina", 1)
    assert "With it went the ruling that set the Stamina of Rook to 1." in await moderation.take_back(hall.gm, 1)
    await player_actions.forfeit(hall.red, 1)
    listed = (await verifying.verify(hall.gm, 1)).interventions
    assert [line.endswith("later taken back.") for line in listed] == [True, True, False]


async def test_the_log_finds_a_result_by_ruling_and_a_fighter_who_is_not_named(hall):
    await cast(hall, "duel")
    await hall.fight(hall.red, "Tansy", hall.blue)
    await moderation.pause(hall.gm, 1)
    await moderation.end(hall.gm, 1, "Rook")
    assert "Rook beats Tansy" in await logged(hall, kind="results")
    assert "Paused" in await logged(hall, text="tansy")
    assert "Paused" not in await logged(hall, text="Moss")


async def buy_an_ambush(hall):
    rook = await hall.fighter("Rook")
    await shop.take(hall.red, rook.id, rook.last_action, Counter.SHOP, "ambush", {})


async def exported(hall):
    return await rehearsal(secrecy.disclosable)(hall.gm)


async def test_an_ambush_is_sealed_until_it_is_used(hall):
    await cast(hall, "wrestling")
    await adjusting.adjust(hall.gm, Adjustment("Rook", money=900))
    grant, before = await hall.value("SELECT max(id) FROM actions"), await hall.fighter("Rook")
    await buy_an_ambush(hall)
    tables = await exported(hall)
    assert "ambush" not in f"{tables} {await logged(hall)} {await undo.preview(hall.gm, grant)}".lower()
    assert next(row["balance"] for row in tables["fighters"] if row["id"] == before.id) == before.balance

    await take_back(hall, grant)
    assert "Ambush" in await notes(hall.red)
    assert "ambush" not in str(await exported(hall)).lower()
    await adjusting.adjust(hall.gm, Adjustment("Rook", money=900))
    await buy_an_ambush(hall)
    await hall.fight(hall.red, "Tansy", hall.blue)
    assert (await logged(hall)).count("Ambush") == 1


async def test_an_ambush_that_the_gm_must_grant_is_not_named_either(hall):
    await cast(hall, "wrestling", money="off")
    await buy_an_ambush(hall)
    (item,) = (await desk.overview(hall.gm))[1]
    seen = f"{item.question} {await exported(hall)}"
    await desk.decide(hall.gm, hall.league.id, item.key, "approve", {})
    assert "ambush" not in f"{seen} {await exported(hall)} {await logged(hall)} {await hall.notices()}".lower()
    assert (await hall.sheet("Rook")).stratagem == "ambush"
