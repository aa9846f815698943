import pytest

from bot.engine.errors import Refusal
from bot.games.schools.campaign.renown import RULES
from bot.games.schools.campaign.world import Theme
from bot.games.schools.land import TOWN
from bot.league.campaign import clock, founding, planning, season, steering, views
from bot.league.core import room
from bot.league.core.context import Visit
from bot.league.core.notices import MatchCard, ResultCard, Story
from bot.league.crowd import annals, seasons
from bot.league.gm import undo
from bot.store import seasons as stored
from bot.ui.kit.posts import Panel
from tests.league.campaign import yard
from tests.league.campaign.yard import begin, play, school, week
from tests.support.hall import opened


async def buy(hall, who, words):
    week_id = (await week(hall)).id
    (field,) = (await planning.spending_form(who, week_id)).fields
    return await planning.spend(who, week_id, TOWN, {"what": next(p.value for p in field.picks if words in p.label)})


async def table(hall):
    return [(each.holder, each.points, each.detail) for each in await hall.read(season.table_now)]


async def take_back(hall, summary):
    target = await hall.value("SELECT max(id) FROM actions WHERE summary LIKE ?", summary)
    await undo.undo(hall.gm, target, (await undo.preview(hall.gm, target)).digest)


async def running(hall):
    return await hall.read(lambda s: stored.running(s.db, s.league.id))


async def test_a_new_campaign_is_a_season_of_twelve_weeks_which_the_calendar_does_not_end(hall):
    await begin(hall)
    assert ((first := await running(hall)).name, first.weeks, first.next_at) == ("Season 1", 12, None)


async def test_the_season_says_how_it_is_won_before_it_begins_and_then_how_long_it_has_to_go(hall):
    hall.office.worker = yard.Inline()
    await hall.found("schools", house_schools=0)
    with pytest.raises(Refusal, match=r"begins with week 1, and lasts 12 weeks\. The school with the most renown"):
        await annals.view(hall.red)
    await founding.found(hall.red, "Oak", "red")
    await steering.start(hall.gm)
    await play(hall)
    view = await annals.view(hall.red)
    assert annals.dates(view.season) == "Since 4 January 2027, for 12 weeks of the campaign"
    assert view.time_left == "11 weeks to go"


async def test_a_campaign_older_than_seasons_has_no_renown_until_its_gm_starts_one(hall):
    hall.office.worker = yard.Inline()
    await hall.found("schools", house_schools=0)
    await hall.office.database.write(lambda db: db.run("UPDATE leagues SET predates_seasons = 1"))
    await founding.found(hall.red, "Oak", "red")
    await hall.enter(hall.red, "Brakka")
    await steering.start(hall.gm)
    (field,) = (await planning.spending_form(hall.red, (await week(hall)).id)).fields
    assert not [pick for pick in field.picks if "renown" in pick.note]
    await play(hall)
    assert (await running(hall), await hall.value("SELECT count(*) FROM renown")) == (None, 0)
    assert await hall.notices(seasons.SeasonOpens) == []
    await seasons.start(hall.gm, weeks=3)
    await buy(hall, hall.red, "feast")
    await play(hall)
    assert await table(hall) == [("Oak", 2, "feasts 2")]


async def test_the_last_week_crowns_a_school_and_undoing_it_takes_the_crown_back(hall):
    await begin(hall)
    await seasons.end(hall.gm, (await running(hall)).id)
    await seasons.start(hall.gm, "Spring", 2)
    await buy(hall, hall.red, "feast")
    await play(hall)
    assert (await planning.plan(hall.blue)).notes[0] == (
        "This is the last week of Spring. You have 0 renown, and Oak leads with 2."
    )
    await buy(hall, hall.blue, "games")
    second = await week(hall)
    await play(hall)
    assert await hall.value("SELECT holder FROM laurels WHERE kind = 'champion'") == "Elm"
    assert [(each.holder, each.points) for each in (await views.story(hall.gm, second.id)).table] == [
        ("Elm", 4),
        ("Oak", 2),
    ]
    assert ((await running(hall)).weeks, await table(hall)) == (2, [("Oak", 0, ""), ("Elm", 0, "")])
    await take_back(hall, "Closed week 2%")
    assert ((await running(hall)).name, await table(hall)) == ("Spring", [("Oak", 2, "feasts 2"), ("Elm", 0, "")])
    assert await hall.value("SELECT count(*) FROM laurels WHERE kind = 'champion'") == 0


async def test_a_quick_start_gives_a_camp_and_three_gladiators_once_and_leaves_the_free_champion(hall):
    await hall.found("schools", house_schools=0)
    await steering.allow_quick_start(hall.gm, hall.league.id)
    row = await founding.found(hall.red, "Oak", "red")
    world = (await yard.realm(hall)).world
    oak = world.schools[row.id]
    (camp,) = oak.estate.camps
    assert sorted((each.points, each.sheet.at) for each in world.roster(oak)) == [(16, camp), (16, camp), (24, TOWN)]
    assert (oak.balance, oak.estate.at(camp)) == (500, {"Wood": 6, "Stone": 2})
    await hall.enter(hall.red, "Brakka")
    with pytest.raises(Refusal, match="has had its first"):
        await hall.enter(hall.red, "Another")
    await steering.remove(hall.gm, row.id)
    assert await founding.endowment(hall.red, (await founding.found(hall.red, "Ash", "red")).id) == ""


async def test_the_town_sells_a_cart_once_a_week_at_the_price_that_was_shown(hall):
    await begin(hall)
    week_id = (await week(hall)).id
    assert (await buy(hall, hall.red, "wood")).news == "Oak paid 60 silver for a cart of 6 wood."
    await hall.set(feast_price=101)
    for stale in ("60 Wood", "100 feast"):
        with pytest.raises(Refusal, match="no longer on offer"):
            await planning.spend(hall.red, week_id, TOWN, {"what": stale})
    await buy(hall, hall.red, "veteran")
    with pytest.raises(Refusal, match="you have 90 silver free"):
        await planning.spend(hall.red, week_id, TOWN, {"what": "101 feast"})
    await play(hall)
    await buy(hall, hall.red, "wood")
    assert ((oak := await school(hall, "Oak")).balance, oak.estate.at(TOWN)) == (30, {"Wood": 12})


async def test_no_school_hires_past_the_leagues_room(hall, monkeypatch):
    monkeypatch.setattr(room, "MOST_FIGHTERS", 3)
    await begin(hall, house_schools=3, quick_start=False)
    await play(hall)
    assert await hall.value("SELECT count(*) FROM fighters WHERE school_id") == 3
    with pytest.raises(Refusal, match="3 fighters at a time"):
        await founding.recruit(hall.red, "", "")
    with pytest.raises(Refusal, match="3 fighters at a time"):
        await buy(hall, hall.red, "veteran")
    await hall.set(quick_start=True)
    await founding.found(hall.green, "Ash", "green")
    assert await hall.value("SELECT count(*) FROM fighters WHERE school_id") == 3


async def test_a_second_suggestion_bids_nothing_more_and_each_order_can_be_changed(hall):
    await begin(hall)
    week_id = (await week(hall)).id
    assert (await planning.plan(hall.red)).advice.startswith("Order Brakka to fight for the purse of 600 silver.")
    assert (await planning.suggest(hall.red, week_id, TOWN)).news == (
        "For fame: Brakka to fight for the purse of 600 silver; a bid for the trainer to make Brakka a point better."
    )
    plan = await planning.suggest(hall.red, week_id, TOWN, "war")
    assert (plan.school.balance, plan.ready, plan.road) == (445, False, "war")
    assert plan.advice.startswith("Press Spend for a veteran")
    assert (await yard.order(hall, hall.red, "Rest")).sections[0].rows[0].text == "rest"


@pytest.mark.parametrize("own_idea", [False, True])
async def test_a_purchase_that_outdates_suggested_orders_says_so_and_leaves_them(hall, own_idea):
    await begin(hall, quick_start=True)
    await yard.arrange(hall.gm, lambda found: found.named("Oak").estate.stores.clear())
    (camp,) = (await school(hall, "Oak")).estate.camps
    assert "fetch wood" in (await planning.suggest(hall.red, (await week(hall)).id, TOWN)).news
    if own_idea:
        await yard.order(hall, hall.red, "Rest", camp)
    orders = await hall.value("SELECT group_concat(task) FROM orders")
    advice = (await buy(hall, hall.red, "wood")).advice
    assert (advice.startswith("Press Suggest orders again") and "build a bowyer" in advice) is not own_idea
    assert await hall.value("SELECT group_concat(task) FROM orders") == orders


async def test_a_crowded_clash_is_fought_in_stretches_without_a_post_through_a_restart_and_is_undone_whole(tmp_path):
    live = "SELECT count(*) FROM matches WHERE status = 'live'"
    async with opened(tmp_path) as hall:
        hall.office.worker = yard.Inline()
        await yard.crowd(hall, schools=2, size=7, theme=Theme.BEASTS)
        sheets = await hall.value("SELECT group_concat(sheet) FROM fighters")
        await steering.resolve_now(hall.gm)
        while not await hall.value(live):
            await clock.fire(Visit(hall.office), (await week(hall)).id)
    async with opened(tmp_path, "again") as hall:
        hall.office.worker = yard.Inline()
        await hall.wait()
        assert ((await week(hall)).number, await hall.value(live)) == (2, 0)
        assert await hall.notices(MatchCard | Story | ResultCard) == []
        await take_back(hall, "Closed week 1%")
        assert await hall.value("SELECT count(*) FROM matches") == 0
        assert await hall.value("SELECT group_concat(sheet) FROM fighters") == sheets


def test_the_rules_and_a_page_number_fit_under_the_table():
    assert Panel().footer(f"{RULES} · Page 1 of 2").embeds[0].footer.text.endswith("Page 1 of 2")


async def test_rivals_with_a_quick_start_join_a_running_campaign_three_a_week(hall):
    await begin(hall)
    await hall.set(house_schools=4, quick_start=True)
    for joined in (3, 4):
        await play(hall)
        assert await hall.value("SELECT count(*) FROM schools WHERE owner_id IS NULL") == joined
