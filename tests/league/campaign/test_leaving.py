"""What the others are shown when a school closes, goes away or changes hands, and while a week stands still."""

from datetime import timedelta

import pytest

from bot.engine.errors import Refusal
from bot.games.schools.campaign import arena
from bot.games.schools.campaign.camps import Camp
from bot.games.schools.campaign.world import Declaration
from bot.games.schools.land import TOWN
from bot.league import privacy
from bot.league.campaign import clock, founding, market, planning, running, steering, views
from bot.league.fighters.finding import NeedsFighter
from bot.league.fights import challenges, departures, turns, verifying
from bot.league.fights.challenges import Challenge
from bot.league.fights.fight import Fight
from bot.league.gm import calendar, house, moderation
from bot.league.gm.adjusting import Player
from bot.store.fighters import Status
from bot.store.matches import Match
from tests.league.campaign.test_weeks import live_duel, resume, take_back
from tests.league.campaign.yard import arrange, begin, order, play, ready, realm, school, week
from tests.support.screen import Screen


async def notes(hall, who):
    return await hall.read(lambda s: s.db.column("SELECT text FROM inbox WHERE user_id = ? ORDER BY id", who.user_id))


@pytest.fixture
async def feud(hall):
    """Open week 2, whose card says that Oak may raid Elm's camp."""

    def declare(found):
        found.named("Elm").estate.camps["E4"] = Camp()
        found.named("Elm").estate.at(TOWN).update(Wood=5)
        found.named("Oak").estate.raid = Declaration(at="E4", week=2)

    await begin(hall)
    await arrange(hall.gm, declare)
    await play(hall)
    screen = Screen(hall)
    await screen.settle()
    assert screen.find("Oak may raid the camp of Elm at E4")
    return screen


async def test_a_school_that_closes_ends_the_raid_on_it_and_its_bidders_are_told(hall, feud):
    await order(hall, hall.red, "Raid")
    await market.sell(hall.blue, "Wood", 5, 10)
    await market.bid(hall.red, "Wood", 30)
    await running.leave(hall.blue, (await school(hall, "Elm")).key)
    await feud.check()
    assert not feud.find("may raid")
    assert (await school(hall, "Oak")).estate.raid is None
    assert "No rival has a camp at E4 any more." in (await planning.plan(hall.red)).sections[0].rows[0].text
    assert (await notes(hall, hall.red))[-2:] == [
        "Elm has closed, so the raid on E4 is off.",
        "Elm has closed, so your bid of 30 silver for 5 wood is free again.",
    ]


async def test_a_raider_who_goes_away_leaves_the_weeks_card(hall, feud):
    await running.go_away(hall.red, (await school(hall, "Oak")).key)
    await feud.check()
    assert not feud.find("may raid")
    assert (await notes(hall, hall.blue))[-1] == "Oak has gone away, so the raid on E4 is off."


async def latest(hall):
    return await hall.value("SELECT max(id) FROM actions")


@pytest.mark.parametrize("how", ["left", "transferred"])
async def test_an_undo_gives_nobody_a_second_school(hall, how):
    await begin(hall)
    if how == "left":
        await running.leave(hall.red, (await school(hall, "Oak")).key)
    else:
        await steering.transfer(hall.gm, "Oak", None)
    parting = await latest(hall)
    ash = await founding.found(hall.red, "Ash", "blue")
    with pytest.raises(Refusal, match="one player would run both Oak and Ash"):
        await take_back(hall, parting)
    await steering.remove(hall.gm, ash.id)
    await take_back(hall, parting)
    assert (await planning.plan(hall.red)).school.name == "Oak"


@pytest.mark.parametrize("since", ["closed", "changed hands"])
async def test_a_retirement_is_undone_only_after_what_became_of_the_school(hall, since):
    await begin(hall)
    await departures.retire(hall.red, (await hall.fighter("Brakka")).id)
    retirement, oak = await latest(hall), await school(hall, "Oak")
    await (running.leave(hall.red, oak.key) if since == "closed" else steering.transfer(hall.gm, "Oak", None))
    with pytest.raises(Refusal, match=f"Oak has {since} since Brakka left"):
        await take_back(hall, retirement)
    await take_back(hall)
    await take_back(hall, retirement)
    assert (await hall.fighter("Brakka")).status is Status.ACTIVE


async def test_orders_are_not_due_while_their_week_is_held(hall):
    await begin(hall)
    await play(hall)
    await take_back(hall)
    assert [(each.text, each.due_at) for each in await hall.read(clock.orders_due, hall.red)] == [
        ("/orders for Oak, week 1", None)
    ]


async def test_an_undo_puts_no_second_camp_on_a_hex(hall):
    await begin(hall)
    await arrange(hall.gm, lambda found: found.named("Elm").estate.camps.update(E4=Camp()))
    await running.leave(hall.blue, (await school(hall, "Elm")).key)
    parting = await latest(hall)
    await arrange(hall.gm, lambda found: found.named("Oak").estate.camps.update(E4=Camp()))
    with pytest.raises(Refusal, match="Elm and Oak would both have a camp at E4"):
        await take_back(hall, parting)


@pytest.mark.parametrize("why", ["its week is over", "another school has declared one there since"])
async def test_an_undo_brings_back_no_raid_that_has_been_overtaken(hall, feud, why):
    await founding.found(hall.green, "Yew", "blue")
    await hall.enter(hall.green, "Moss")
    await running.leave(hall.red, (await school(hall, "Oak")).key)
    parting = await latest(hall)
    if "over" in why:
        await play(hall)
    else:
        await planning.declare(hall.green, (await week(hall)).id, {"camp": "E4"})
    await take_back(hall, parting)
    await feud.check()
    assert (await school(hall, "Oak")).estate.raid is None
    assert f"The raid of Oak on E4 stays off, as {why}." in await notes(hall, hall.red)


async def test_nothing_waits_for_a_school_that_has_gone_to_the_house(hall):
    await live_duel(hall)
    turn = await turns.own_turn(hall.red, 1)
    await turns.make_move(hall.red, turns.Press(1, turn.step_id, turn.asks[0].prompt.seat, "carry-on"), {})
    step = (await hall.match(1)).step
    await steering.transfer(hall.gm, "Elm", None)
    await hall.wait()
    assert (await hall.match(1)).step > step

    await play(hall)
    await steering.transfer(hall.gm, "Elm", Player(hall.blue.user_id, "blue"))
    await challenges.issue(hall.red, Challenge("Solène"))
    await steering.transfer(hall.gm, "Elm", None)
    assert await hall.value("SELECT status FROM matches ORDER BY id DESC") == "cancelled"


async def test_a_school_that_may_not_come_back_yet_is_advised_nothing(hall, feud):
    await steering.remove(hall.gm, (await school(hall, "Oak")).key)
    await running.go_away(hall.blue, (await school(hall, "Elm")).key)
    assert (await planning.plan(hall.blue)).advice == "Nothing until next week."


async def test_a_second_confirm_and_a_watchers_report_open_no_form(hall):
    await begin(hall)
    oak = (await school(hall, "Oak")).key
    await running.leave(hall.red, oak)
    with pytest.raises(Refusal, match="Oak has closed already"):
        await running.leaving(hall.red, oak)
    with pytest.raises(Refusal, match="you run none") as refused:
        await views.report(hall.green, hall.league.id, 1)
    assert not isinstance(refused.value, NeedsFighter)


async def test_a_school_removed_in_mid_fight_is_off_the_map_and_nobody_is_carried_off(hall):
    await live_duel(hall)
    await steering.remove(hall.gm, (await school(hall, "Elm")).key)
    assert [each.name for each in (await views.chart(hall.red))[0].schools] == ["Oak"]
    await play(hall)
    assert "carried off" not in await hall.value("SELECT news FROM chronicles")


async def test_orders_in_force_in_a_fight_do_not_pass_to_a_schools_next_player(hall):
    blank = {"disposition": "standard", "target": "nearest", "wish": "judgement", "fallback": "fight-on"}
    sealed = {"disposition": "defensive", "target": "weakest", "wish": "range", "fallback": "rage"}

    async def press(who):
        turn = await turns.own_turn(who, 1)
        return turns.Press(1, turn.step_id, turn.asks[0].prompt.seat, "orders")

    async def form(who):
        return {field.key: field.value for field in (await turns.move_form(who, await press(who)))[0].fields}

    await live_duel(hall)
    for _ in range(2):
        for who in (hall.red, hall.blue):
            await turns.make_move(who, await press(who), sealed)
    await steering.transfer(hall.gm, "Oak", Player(hall.green.user_id, "green"))
    assert (await form(hall.green), await form(hall.blue)) == (blank, sealed)
    await take_back(hall)
    await resume(hall)
    assert await form(hall.red) == sealed

    await steering.transfer(hall.gm, "Oak", Player(hall.green.user_id, "green"))
    await moderation.take_back(hall.gm, 1)
    assert (await form(hall.green), await form(hall.blue)) == (blank, sealed)
    await play(hall)
    proof = await verifying.verify(hall.gm, 1)
    assert proof.finding is verifying.Finding.SAME
    assert proof.interventions.count("Brakka was given to another player, and went back to the default orders.") == 1


@pytest.mark.parametrize("how", ["erased", "removed"])
async def test_taking_a_move_back_returns_nobody_who_has_left_the_league(hall, how):
    await begin(hall, fight_orders="live", death="off", start_distance=16)
    await founding.found(hall.green, "Yew", "blue")
    await hall.enter(hall.green, "Moss")
    for who in (hall.red, hall.blue, hall.green):
        await order(hall, who, "Arena")
    await ready(hall, hall.red, hall.blue, hall.green)
    await moderation.play_default(hall.gm, 1)
    await (privacy.delete(hall.red) if how == "erased" else steering.remove(hall.gm, (await school(hall, "Oak")).key))
    assert "forfeit" not in await moderation.take_back(hall.gm, 1)

    def field(s):
        fight = Fight(s, s.db.get(Match, 1))
        standing, asked = fight.turns.active(fight.state()), [prompt.seat for prompt in fight.unanswered]
        return [sorted(map(fight.name, seats)) for seats in (standing, asked)]

    others = ["Moss", "Solène"]
    assert await hall.read(field) == [others if how == "erased" else ["Brakka", *others], others]
    await play(hall)
    assert (await verifying.verify(hall.gm, 1)).finding is verifying.Finding.SAME


async def test_the_retired_gladiator_of_an_erased_player_is_not_the_houses(hall):
    await begin(hall)
    ownerless = (await hall.fighter("Brakka")).model_copy(update={"owner_id": None})
    assert ownerless.player == "The house"
    assert ownerless.model_copy(update={"status": Status.RETIRED}).player == ""


async def test_a_countdown_names_no_time_in_a_pause(hall, feud):
    await market.sell(hall.blue, "Wood", 5, 10)
    await feud.settle()
    (offer,) = feud.find("Elm offers")
    await calendar.pause(hall.gm)
    await feud.check()
    assert "Until" not in offer.text
    await calendar.resume(hall.gm)
    await feud.check()
    assert "Until" in offer.text


@pytest.mark.parametrize("change", ["theme", "owner"])
async def test_a_ready_that_a_gm_takes_back_in_a_pause_gets_a_day(hall, change):
    await begin(hall)
    await calendar.pause(hall.gm)
    await ready(hall, hall.red, hall.blue)
    if change == "theme":
        await steering.set_theme(hall.gm, "beasts", None)
    else:
        await steering.transfer(hall.gm, "Oak", Player(hall.green.user_id, "green"))
    await calendar.resume(hall.gm)
    await hall.wait()
    assert ((await week(hall)).number, (await week(hall)).deadline) == (1, hall.clock.now + timedelta(days=1))


async def test_a_week_of_beasts_says_when_there_are_none(hall):
    await begin(hall)
    await steering.set_theme(hall.gm, "beasts", None)
    assert "face a beast" in (await views.bill(hall.red, (await week(hall)).id)).lines[0]
    for beast in arena.beasts((await realm(hall)).world):
        await house.retire(hall.gm, beast.key)
    assert "so this is general combat" in (await views.bill(hall.red, (await week(hall)).id)).lines[0]
