from datetime import UTC, datetime, timedelta

import pytest

from bot.engine.errors import Refusal
from bot.games.schools.campaign.camps import Camp
from bot.games.schools.land import TOWN
from bot.league.campaign import founding, market, planning, running, steering, views
from bot.league.core import timers
from bot.league.core.notices import Announcement
from bot.league.core.usecase import action
from bot.league.fights import departures, verifying
from bot.league.fights.verifying import Finding
from bot.league.gm import calendar, desk, moderation, undo
from bot.league.gm.adjusting import Player
from bot.league.players import home
from bot.store.fighters import Fighter, Status
from tests.league.campaign.yard import (
    Inline,
    arrange,
    begin,
    crowd,
    house_campaign,
    order,
    play,
    ready,
    realm,
    school,
    week,
)


async def live_duel(hall, **settings):
    await begin(hall, fight_orders="live", death="off", **settings)
    for who in (hall.red, hall.blue):
        await order(hall, who, "Arena")
    await ready(hall, hall.red, hall.blue)
    assert (await hall.match(1)).status == "live"


async def take_back(hall, ref=None):
    seen = await undo.preview(hall.gm, ref)
    done = await undo.undo(hall.gm, seen.target.id, seen.digest)
    await hall.wait()
    return done


async def resume(hall):
    for item in (await desk.overview(hall.gm))[1]:
        await desk.decide(hall.gm, hall.league.id, item.key, item.question.verdicts[0].key, {})
    await hall.wait()


async def test_a_campaign_starts_reminds_and_closes_with_no_gm(hall):
    hall.office.worker = Inline()
    await hall.found("schools")
    await founding.found(hall.red, "Oak", "#c0392b")
    await hall.enter(hall.red, "Brakka")
    with pytest.raises(Refusal, match="has not begun"):
        await planning.plan(hall.red)
    await hall.wait(hours=24)
    assert (await week(hall)).deadline == datetime(2027, 1, 10, 20, tzinfo=UTC)
    assert len((await realm(hall)).world.schools) == 4
    await hall.wait(days=5)
    assert (await hall.notices(Announcement))[-1].pings == (hall.red.user_id,)
    await hall.wait(hours=8)
    assert (await week(hall)).number == 2


async def test_the_week_closes_when_all_are_ready_and_waits_for_nobody_who_is_away(hall):
    await begin(hall)
    await ready(hall, hall.red)
    assert (await week(hall)).number == 1
    await ready(hall, hall.blue)
    assert (await week(hall)).number == 2
    await home.set_away(hall.blue, away=True)
    await ready(hall, hall.red)
    assert (await week(hall)).number == 3


async def test_two_silent_weeks_make_a_school_dormant_and_an_order_wakes_it(hall):
    await begin(hall)
    for _ in range(3):
        assert not (await school(hall, "Elm")).estate.dormant
        await play(hall)
    assert (await school(hall, "Elm")).estate.dormant
    await ready(hall, hall.red)
    assert (await week(hall)).number == 5
    await order(hall, hall.blue, "Rest")
    assert not (await school(hall, "Elm")).estate.dormant


async def test_downtime_and_a_pause_move_the_deadline_and_skipped_days_bring_it_nearer(hall):
    await begin(hall)
    deadline = (await week(hall)).deadline
    await timers.heartbeat(hall.gm)
    hall.clock.now += timedelta(days=20)
    await timers.wake_up(hall.gm)
    await calendar.pause(hall.gm)
    await hall.wait(days=10)
    await calendar.resume(hall.gm)
    assert (await week(hall)).deadline == deadline + timedelta(days=30)
    await calendar.advance(hall.gm, 7)
    await hall.wait()
    assert (await week(hall)).number == 2


@pytest.mark.parametrize("theme", ["general combat", "duel tournament", "beasts"])
async def test_a_crowded_week_on_standing_orders_makes_three_posts(hall, theme):
    hall.office.worker = Inline()
    await crowd(hall, schools=4, size=3, theme=theme)
    before = len(await hall.notices())
    await play(hall)
    assert [type(each).__name__ for each in (await hall.notices())[before:]] == ["Ruling", "WeekChronicle", "WeekCard"]
    assert await hall.value("SELECT max(amount) FROM ledger WHERE cause = 'purse'") in (300, 225)
    assert (await verifying.verify(hall.red, 1)).finding is Finding.SAME


async def test_a_week_waits_for_a_live_fight_until_its_prompt_is_missed(hall):
    await live_duel(hall)
    with pytest.raises(Refusal, match="has closed"):
        await founding.recruit(hall.red, "", "Elf")
    await hall.wait(hours=11)
    assert (await week(hall)).number == 1
    await hall.wait(hours=1)
    assert (await week(hall)).number == 2
    assert sorted([(await school(hall, name)).balance for name in ("Oak", "Elm")]) == [650, 800]
    assert (await week(hall)).purse == 750


async def test_a_voided_fight_pays_nobody_and_the_week_goes_on(hall):
    await live_duel(hall)
    await moderation.void(hall.gm, 1)
    await hall.wait()
    assert ((await week(hall)).number, (await week(hall)).purse) == (2, 1200)


async def test_the_winner_that_a_gm_declares_takes_first_place(hall):
    await live_duel(hall)
    await moderation.end(hall.gm, 1, "Solène")
    await hall.wait()
    assert (await school(hall, "Elm")).balance == 800


@pytest.mark.parametrize("by_gm", [True, False])
async def test_a_paused_fight_is_finished_by_resolving_or_after_two_days(hall, by_gm):
    await live_duel(hall)
    await moderation.pause(hall.gm, 1)
    await (play(hall) if by_gm else hall.wait(hours=48))
    assert (await week(hall)).number == 2


async def test_undoing_a_fight_brings_its_week_back_until_both_are_resumed(hall):
    await live_duel(hall)
    await moderation.end(hall.gm, 1, "Solène")
    await hall.wait()
    await take_back(hall)
    assert ((await week(hall)).number, (await school(hall, "Elm")).balance) == (1, 500)
    await resume(hall)
    await hall.wait(hours=12)
    assert (await week(hall)).number == 2


async def test_removing_a_school_in_mid_fight_does_not_stall_the_week(hall):
    await live_duel(hall)
    await steering.remove(hall.gm, (await school(hall, "Oak")).key)
    await hall.wait(hours=12)
    assert (await week(hall)).number == 2
    assert [each.name for each in (await realm(hall)).world.schools.values()] == ["Elm"]


async def test_an_undone_week_comes_back_paused_with_its_orders_and_a_new_seed(hall):
    await begin(hall, house_schools=2)
    await order(hall, hall.red, "Arena")
    await market.bid(hall.red, "strength", 70)
    before = (await realm(hall)).world
    await ready(hall, hall.red, hall.blue)
    await market.bid(hall.blue, "dexterity", 5)
    assert (await take_back(hall)).target.summary == "Closed week 1."
    after = (await realm(hall)).world
    assert after.seed != before.seed
    after.seed = before.seed
    assert after == before
    await hall.wait(hours=71)
    assert (await week(hall)).number == 1
    await resume(hall)
    assert (await week(hall)).number == 2


async def test_undoing_a_change_of_theme_pauses_nothing(hall):
    await begin(hall)
    await steering.set_theme(hall.gm, "BEASTS", 50)
    await take_back(hall)
    found = await week(hall)
    assert (found.theme, found.purse, found.held) == ("general combat", 600, False)


async def test_a_change_made_while_the_worker_runs_is_not_overwritten(hall):
    await begin(hall)
    plain, calls = hall.office.worker, []

    class Meddling(Inline):
        async def run(self, job, *args):
            if not calls:
                await arrange(hall.gm, lambda found: found.named("Oak").estate.at(TOWN).update(Ore=1))
            calls.append(job)
            return await plain.run(job, *args)

    hall.office.worker = Meddling()
    await play(hall)
    assert (len(calls), (await school(hall, "Oak")).estate.at(TOWN)) == (2, {"Ore": 1})


async def test_a_late_school_joins_and_one_that_closes_gets_no_second_purse(hall):
    await begin(hall)
    await play(hall)
    late = await founding.found(hall.green, "Ash", "Gray")
    assert (late.balance, late.colour) == (500, "#80848e")
    await hall.enter(hall.green, "Tansy")
    assert "Arena" in (await planning.plan(hall.green)).offered
    await running.leave(hall.green, late.id)
    assert (await hall.fighter("Tansy")).status == "retired"
    assert (await founding.found(hall.green, "Ash", "#abc")).balance == 0


@pytest.mark.parametrize(
    ("name", "colour", "why"), [("OAK ", "red", "already has"), ("Ash", "plaid", "no colour"), (" ", "red", "visible")]
)
async def test_a_school_needs_a_free_name_and_a_colour(hall, name, colour, why):
    await begin(hall)
    with pytest.raises(Refusal, match=why):
        await founding.found(hall.green, name, colour)


async def test_a_first_gladiators_gear_cannot_be_farmed(hall):
    await begin(hall)
    with pytest.raises(Refusal, match="until their first fight"):
        await running.equip(hall.red, (await hall.fighter("Brakka")).id, {"shield": "none"})


async def test_the_orders_of_a_school_that_has_closed_lapse(hall):
    await begin(hall)
    await order(hall, hall.red, "Arena")
    await running.leave(hall.red, (await school(hall, "Oak")).key)
    await play(hall)
    assert await hall.value("SELECT count(*) FROM reports") == 1


async def test_a_wiped_out_school_gets_one_free_recruit(hall):
    await begin(hall)
    await departures.retire(hall.red, (await hall.fighter("Brakka")).id)
    assert "for nothing" in await founding.recruit(hall.red, "", "dwarf")
    assert "for 100 silver" in await founding.recruit(hall.red, "Pip", "elf")
    assert ((await hall.sheet("Pip")).strength, (await hall.sheet("Pip")).dexterity) == (6, 10)


async def test_a_raid_is_declared_a_week_ahead_and_cannot_be_slept_through(hall):
    await begin(hall)
    await order(hall, hall.blue, "Move", what="E4")
    await play(hall)
    await order(hall, hall.blue, "Build", "E4", what="Camp")
    await ready(hall, hall.red, hall.blue)
    await order(hall, hall.blue, "Move", "E4", what=TOWN)
    plan = await planning.declare(hall.red, (await week(hall)).id, {"camp": "E4"})
    assert plan.closed["Raid"] == "The raid on E4 is declared for week 4."
    with pytest.raises(Refusal, match="raid has been declared"):
        await running.go_away(hall.blue, (await school(hall, "Elm")).key)
    await play(hall)
    await order(hall, hall.red, "Raid")
    await play(hall)
    assert list((await school(hall, "Oak")).estate.camps) == ["E4"]


async def test_going_away_and_straight_back_does_not_shield_a_working_camp(hall):
    await begin(hall)
    await arrange(hall.gm, lambda found: found.named("Elm").estate.camps.update(E4=Camp()))
    await play(hall)
    assert "from next week on" in await running.go_away(hall.blue, (await school(hall, "Elm")).key)
    with pytest.raises(Refusal, match="come back next week"):
        await order(hall, hall.blue, "Arena")
    await running.go_away(hall.red, (await school(hall, "Oak")).key)
    await order(hall, hall.red, "Rest")  # Oak has no camp
    await play(hall)
    await order(hall, hall.blue, "Arena")
    assert (await planning.plan(hall.red)).may_declare


async def test_a_week_for_which_all_got_ready_in_a_pause_closes_when_that_ends(hall):
    await begin(hall)
    await calendar.pause(hall.gm)
    await hall.wait(days=9)
    await ready(hall, hall.red, hall.blue)
    assert (await week(hall)).number == 1
    with pytest.raises(Refusal, match="closes as soon as the league runs"):
        await planning.set_ready(hall.red, (await week(hall)).id, TOWN, ready=False)
    await calendar.resume(hall.gm)
    await hall.wait()
    assert (await week(hall)).number == 2


async def test_hours_that_are_granted_in_a_pause_count_from_its_end(hall):
    await hall.found("schools")
    await calendar.pause(hall.gm)
    await hall.wait(days=9)
    await founding.found(hall.red, "Oak", "red")
    await steering.extend(hall.gm, 2)
    await calendar.resume(hall.gm)
    assert (await week(hall)).deadline == hall.clock.now + timedelta(hours=26)


async def test_the_campaign_still_begins_when_the_first_of_two_foundings_is_undone(hall):
    await hall.found("schools")
    await founding.found(hall.red, "Oak", "red")
    first = await hall.value("SELECT max(id) FROM actions")
    await founding.found(hall.blue, "Elm", "red")
    await take_back(hall, first)
    await hall.wait(hours=24)
    assert (await week(hall)).phase == "open"


async def test_the_gear_of_one_who_dies_between_fights_is_collected_once(hall):
    @action
    def let_die(act, fighter_id):
        departures.depart(act, act.db.get(Fighter, fighter_id), Status.DEAD)
        act.log("Brakka dies.")

    await begin(hall)
    await let_die(hall.gm, (await hall.fighter("Brakka")).id)
    for _ in range(2):
        await play(hall)
        assert (await school(hall, "Oak")).estate.at(TOWN) == {"Longsword": 1, "Dagger": 1, "Large shield": 1}


async def test_the_panel_in_town_points_to_the_trainer(hall):
    await begin(hall)
    assert (await planning.plan(hall.red)).closed["Train"] == "In town, bid for the trainer under Auctions."


async def test_a_transfer_hands_over_the_gladiators_but_not_the_plans(hall):
    await begin(hall)
    await order(hall, hall.red, "Arena")
    await market.bid(hall.red, "strength", 70)
    await steering.transfer(hall.gm, "oak", Player(hall.green.user_id, "green"))
    plan = await planning.plan(hall.green)
    assert (plan.sections[0].rows[0].text, plan.school.balance) == ("rest", 500)
    assert (await hall.fighter("Brakka")).owner_id == hall.green.user_id
    with pytest.raises(Refusal, match="no school"):
        await views.bank(hall.red)


async def test_twenty_weeks_of_house_schools_reach_camps_crafts_auctions_and_a_raid(hall):
    hall.office.worker = Inline()
    figures = await house_campaign(hall, schools=8, weeks=20)
    assert [kind for kind in ("camps", "buildings", "crafts", "sales", "raids") if not figures[kind]] == []
