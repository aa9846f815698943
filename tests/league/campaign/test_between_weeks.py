"""Where a campaign crosses the rest of the league: the GM, the calendar, practice bouts and the screen."""

from datetime import timedelta

import pytest

from bot.engine.errors import Refusal
from bot.games.schools.land import TOWN
from bot.league.campaign import founding, market, planning, steering, views
from bot.league.core.usecase import action
from bot.league.fights import challenges, departures
from bot.league.gm import calendar
from bot.store.fighters import Fighter, Status
from tests.league.campaign.test_weeks import live_duel, take_back
from tests.league.campaign.yard import arrange, begin, order, play, ready, realm, school, week
from tests.support.screen import Screen


def with_wood(found):
    found.named("Oak").estate.at(TOWN).update(Wood=5)


def shown(sections):
    return "\n".join(f"{row.label}: {row.text}" for section in sections for row in section.rows)


async def test_a_week_without_orders_warns_and_its_confirm_closes_no_other(hall):
    await begin(hall)
    await order(hall, hall.red, "Rest")
    assert (await steering.resolving(hall.gm))[1] == ""
    await play(hall)
    await play(hall)
    third, warning = await steering.resolving(hall.gm)
    assert "Nobody has given orders for week 3" in warning
    assert "Oak and Elm will go dormant" in warning
    await play(hall)
    with pytest.raises(Refusal, match="moved on already"):
        await steering.resolve_now(hall.gm, "", (third.id, third.phase))


async def test_later_weeks_close_on_the_closing_day_after_an_advance(hall):
    await begin(hall)
    await calendar.advance(hall.gm, 3)
    await play(hall)
    assert f"{(await week(hall)).deadline:%A %H:%M}" == "Sunday 20:00"


async def test_a_week_is_told_in_order(hall):
    await live_duel(hall, pacing=5)
    screen = Screen(hall)
    await play(hall)
    kinds = await hall.read(lambda s: s.db.column("SELECT kind FROM outbox WHERE lane = ? ORDER BY id", "channel:1"))
    assert [kind for kind in kinds if kind != "MatchCard"][-3:] == ["ResultCard", "WeekChronicle", "WeekCard"]
    await screen.check()


async def test_a_practice_bout_is_called_off_when_its_gladiator_dies(hall):
    await begin(hall, fight_orders="live")
    await challenges.issue(hall.red, challenges.Challenge(opponent="Solène"))
    await challenges.accept(hall.blue, 1, {})
    await hall.wait()
    assert (await hall.match(1)).status == "live"

    @action
    def die(act, fighter_id):
        departures.depart(act, act.record(Fighter, fighter_id), Status.DEAD)
        act.log("Brakka died.")

    await die(hall.gm, (await hall.fighter("Brakka")).id)
    match = await hall.match(1)
    assert (match.status, match.remark) == ("cancelled", "Brakka is dead.")


async def test_the_plan_leaves_out_goods_that_were_sold(hall):
    await begin(hall)
    await arrange(hall.gm, with_wood)
    assert "carrying 5 wood" in shown((await order(hall, hall.red, "Move", load="everything")).sections)
    await market.sell(hall.red, "wood", 3, 1)
    assert "carrying 2 wood" in shown((await planning.plan(hall.red)).sections)


async def test_two_parties_who_leave_with_everything_are_shown_what_each_will_carry(hall):
    await begin(hall)
    await founding.recruit(hall.red, "Pip", "Elf")
    await arrange(hall.gm, with_wood)
    for name, goal in (("Brakka", "E4"), ("Pip", "E6")):
        answers = {"who": str((await hall.fighter(name)).id), "hex": goal, "load": "everything"}
        plan = await planning.give(hall.red, (await week(hall)).id, TOWN, "Move", answers)
    (carrier,) = [line for line in shown(plan.sections).splitlines() if "carrying" in line]
    assert "carrying 5 wood" in carrier
    await play(hall)
    stores = (await school(hall, "Oak")).estate.stores
    assert [at in carrier for at, goods in stores.items() if goods["Wood"]] == [True]


async def test_harm_shows_wherever_a_player_plans(hall):
    def maim(found):
        oak = found.named("Oak")
        found.world.roster(oak)[0].sheet.arms_lost, oak.estate.blows = 1, ["Brakka lost an arm."]

    await begin(hall)
    await arrange(hall.gm, maim)
    plan, (_, page) = await planning.plan(hall.red), await views.profile(hall.red, "")
    assert plan.notes[0] == "Last week: Brakka lost an arm."
    assert "one arm" in shown(plan.sections)
    assert "one arm" in shown(page)


async def test_a_withdrawn_lot_returns_its_goods_and_its_bids(hall):
    await begin(hall)
    screen = Screen(hall)
    await arrange(hall.gm, with_wood)
    await market.sell(hall.red, "wood", 5, 1)
    await market.bid(hall.blue, "wood", 30)
    await screen.check()
    (lot,) = (await realm(hall)).lots
    with pytest.raises(Refusal, match="no such lot"):
        await market.withdraw_lot(hall.blue, hall.league.id, lot.id)
    assert not (await market.withdraw_lot(hall.red, hall.league.id, lot.id)).selling
    assert ((await school(hall, "Oak")).estate.at(TOWN), (await school(hall, "Elm")).balance) == ({"Wood": 5}, 500)
    await screen.check()
    assert screen.find("This lot was withdrawn")


async def test_a_bid_reopens_on_its_amount_and_a_refusal_agrees_with_the_board(hall):
    await begin(hall)
    assert (await market.bid(hall.red, "strength", 100)).balance == "400 silver"
    assert (await market.bid_form(hall.red, hall.league.id, "strength")).fields[-1].value == "100"
    with pytest.raises(Refusal, match="has 400 silver free, and 100 silver in the bid that this replaces"):
        await market.bid(hall.red, "strength", 501)


async def test_ready_can_be_taken_back_in_an_undone_week(hall):
    await begin(hall)
    await ready(hall, hall.red, hall.blue)
    await take_back(hall)
    assert not (await planning.set_ready(hall.red, (await week(hall)).id, TOWN, ready=False)).ready


async def test_no_two_schools_share_a_colour(hall):
    await begin(hall, house_schools=3)
    found = await realm(hall)
    colours = [found.row(each).colour for each in found.world.schools.values()]
    assert (len(set(colours)), colours[0]) == (5, "#e03131")
    assert "#e2574c" not in colours
    assert "red" not in await founding.free_colours(hall.green)


async def test_retiring_a_gladiator_names_the_gear_that_goes(hall):
    await begin(hall)
    _, losses = await departures.retirement(hall.red, "Brakka")
    assert "Their gear goes with them: Dagger, Longsword" in losses[-1]


async def test_an_advance_during_the_fights_brings_their_deadline_nearer(hall):
    await live_duel(hall)
    deadline = (await week(hall)).deadline
    await calendar.advance(hall.gm, 1)
    assert (await week(hall)).deadline == deadline - timedelta(days=1)
    await calendar.advance(hall.gm, 1)
    await hall.wait()
    assert (await week(hall)).number == 2


async def test_undoing_an_advance_leaves_a_week_on_its_closing_day(hall):
    await begin(hall)
    await calendar.advance(hall.gm, 3)
    advanced = await hall.value("SELECT max(id) FROM actions WHERE summary LIKE 'Advanced%'")
    await play(hall)
    await take_back(hall, advanced)
    assert f"{(await week(hall)).deadline:%A %H:%M}" == "Sunday 20:00"
