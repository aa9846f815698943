import pytest

from bot.engine.errors import Refusal
from bot.league import privacy
from bot.league.core.notices import Announcement
from bot.league.fights import departures
from bot.league.gm import adjusting, calendar, house, moderation, title_editing, titles
from bot.league.gm.adjusting import Adjustment
from bot.league.tournaments import entries, views
from bot.league.tournaments.entries import Plan
from tests.league.office import column, phases, stock, take_back, undo_result
from tests.support.screen import Screen


async def hold(hall, **terms):
    await entries.create(hall.gm, Plan("Cup", **{"entrants": "everyone"} | terms))
    await entries.start(hall.gm, "")
    await hall.wait()


async def skip(hall, days):
    await calendar.advance(hall.gm, days)
    await hall.wait()


async def declare(hall, match_id, winner):
    await moderation.end(hall.gm, match_id, winner)
    await hall.wait()


async def withdraw(hall, name):
    await entries.withdraw(hall.gm, 1, (await hall.fighter(name)).id)
    await hall.wait()


async def places(hall):
    sql = "SELECT name FROM contestants JOIN fighters ON fighters.id = fighter_id WHERE place ORDER BY place, seed"
    return await column(hall, sql)


async def prizes(hall):
    return await column(hall, "SELECT amount FROM ledger WHERE cause = 'prize' ORDER BY id")


async def test_five_entrants_need_four_matches_with_rest_between_rounds_and_the_prize_adds_up(hall):
    await stock(hall, "wrestling", 5)
    await titles.create(hall.gm, "The Belt", "world")
    await hold(hall, prize=1001, title="the belt")
    assert await phases(hall) == ["done"]
    await skip(hall, 2)
    assert await phases(hall) == ["done"]
    await skip(hall, 1)
    assert await phases(hall) == ["done"] * 3
    await hall.wait(days=3)
    assert await phases(hall) == ["done"] * 4
    assert await prizes(hall) == [501, 300, 100, 100]
    assert (
        await hall.value("SELECT name FROM reigns JOIN fighters ON fighters.id = holder_id") == (await places(hall))[0]
    )


async def test_when_both_semi_finalists_withdraw_the_other_semi_final_decides_it(hall):
    await stock(hall, "wrestling", 5)
    await hold(hall, prize=1000)
    await withdraw(hall, "Birch")
    await withdraw(hall, "Cedar")
    await skip(hall, 3)
    assert await phases(hall) == ["done"] * 2
    assert await prizes(hall) == [500, 300, 200]
    assert sorted(await places(hall)) == ["Ash", "Dogwood", "Elm"]


async def test_an_empty_pairing_gives_a_bye_in_a_later_round(hall):
    await stock(hall, "duel", 5)
    await hold(hall)
    await withdraw(hall, "Birch")
    await withdraw(hall, "Cedar")
    await declare(hall, 1, "Elm")
    await declare(hall, 2, "Elm")
    assert await column(hall, "SELECT decision FROM pairings WHERE round > 1") == ["fought", "void", "bye"]
    assert await places(hall) == ["Elm", "Ash", "Dogwood"]


async def test_a_knock_out_replays_a_match_with_no_winner_once_and_then_takes_the_better_seed(hall):
    await stock(hall, "duel", 2)
    await hold(hall)
    await moderation.void(hall.gm, 1)
    await hall.wait()
    await skip(hall, 1)
    assert (await hall.match(2)).billing == "Cup, Final, replay"
    await declare(hall, 2, "draw")
    assert await places(hall) == ["Ash", "Birch"]


async def test_a_round_robin_counts_draws_and_walkovers(hall):
    await stock(hall, "duel", 4)
    await hold(hall, format="Round Robin")
    await declare(hall, 1, "Dogwood")
    await declare(hall, 2, "draw")
    await withdraw(hall, "Ash")
    await declare(hall, 4, "Birch")
    await declare(hall, 5, "Dogwood")
    rows = (await views.standings(hall.red, 1, 3)).picture.rows
    assert [(berth.name, score.points) for berth, score in rows] == [
        ("Birch", 7),
        ("Dogwood", 6),
        ("Cedar", 4),
        ("Ash", 0),
    ]
    assert await places(hall) == ["Birch", "Dogwood", "Cedar"]


async def test_it_waits_up_to_a_week_for_a_fighter_and_no_longer(hall):
    await stock(hall, "duel", 4)
    await adjusting.adjust(hall.gm, Adjustment("Ash", suspend=2))
    await adjusting.adjust(hall.gm, Adjustment("Birch", suspend=8))
    await hold(hall)
    assert await column(hall, "SELECT decision FROM pairings") == [None, "walkover"]
    await skip(hall, 1)
    assert await phases(hall) == []
    await skip(hall, 1)
    assert await phases(hall) == ["live"]


async def test_an_undone_result_takes_back_what_followed_and_the_tournament_goes_on_by_itself(hall):
    await stock(hall, "wrestling", 4)
    await hold(hall, prize=1000, rest_days=0)
    await undo_result(hall, 1)
    paid = "SELECT sum(amount) FROM ledger WHERE instr(memo, 'Cup')"
    assert await phases(hall) == ["ready, paused", "done"]
    assert (await places(hall), await hall.value(paid)) == ([], 0)
    await hall.wait(days=2)
    assert await phases(hall) == ["done"] * 3
    assert await hall.value(paid) == 1000


async def test_a_duel_that_an_undone_move_paused_goes_on_by_itself(hall):
    await stock(hall, "duel", 2)
    await hold(hall)
    await moderation.play_default(hall.gm, 1)
    await take_back(hall, "Played the default")
    assert await phases(hall) == ["live, paused"]
    await hall.wait(days=2)
    assert await phases(hall) == ["live"]


async def test_a_bracket_gives_away_nothing_past_its_round(hall):
    await stock(hall, "wrestling", 4)
    await hold(hall, rest_days=0)
    first, last = [(await views.standings(hall.red, 1, played)).picture for played in (0, 2)]
    assert [[berth.name for tie in each.ties for berth in tie] for each in first.columns] == [
        ["Ash", "Dogwood", "Birch", "Cedar"],
        ["", ""],
    ]
    assert (first.champion, last.champion) == ("", (await places(hall))[0])


async def test_a_large_bracket_shows_only_what_a_phone_has_room_for(hall):
    await hall.found("wrestling")
    for number in range(17):
        await hall.enter(hall.player(100 + number), f"Hopeful {number}")
    await hold(hall, rest_days=0)
    shown = [(await views.standings(hall.red, 1, played)).picture.columns for played in (0, 1, 5)]
    assert [[len(each.ties) for each in columns] for columns in shown] == [[8, 8], [8, 4, 2], [4, 2, 1]]


async def test_the_house_takes_no_prize(hall):
    await stock(hall, "wrestling", 1)
    await hold(hall, prize=700, entrants=f"Ash, {hall.game.builder.house[0].name}")
    assert await prizes(hall) == [700]


async def test_sign_up_takes_one_fighter_a_player_and_closes_by_itself(hall):
    players = await stock(hall, "duel", 4)
    await hall.enter(players["Ash"], "Alder")
    await entries.create(hall.gm, Plan("Cup"))
    for who in players.values():
        await entries.sign_up(who, 1, {})
    with pytest.raises(Refusal, match="enters one fighter"):
        await entries.sign_up(players["Ash"], 1, {})
    await entries.leave(players["Birch"], 1)
    await departures.retire(players["Cedar"], (await hall.fighter("Cedar")).id)
    await hall.wait(days=3)
    assert (await calendar.week(hall.red)).fixtures == [("Cup, Final: Ash vs Dogwood", None)]
    with pytest.raises(Refusal, match="Sign-up has closed"):
        await entries.sign_up(players["Birch"], 1, {})
    await take_back(hall, "Cup began")
    assert (await phases(hall), await column(hall, "SELECT status FROM tournaments")) == ([], ["sign-up"])


async def test_cancelling_calls_off_what_is_unfinished(hall):
    await stock(hall, "duel", 4)
    await hold(hall)
    await declare(hall, 1, "Ash")
    with pytest.raises(Refusal, match="Only a GM"):
        await entries.cancel(hall.red, 1)
    await entries.cancel(hall.gm, 1)
    await hall.wait(days=9)
    assert await phases(hall) == ["done", "cancelled"]


@pytest.mark.parametrize(
    ("game", "terms", "cause"),
    [
        ("duel", {"prize": 5}, "no money"),
        ("arena", {"prize": -1}, "prize"),
        ("duel", {"type": "melee"}, "one against one"),
    ],
)
async def test_terms_that_cannot_be_met_are_refused(hall, game, terms, cause):
    await hall.found(game)
    with pytest.raises(Refusal, match=cause):
        await entries.create(hall.gm, Plan("Cup", **terms))


@pytest.mark.parametrize("game", ["arena", "duel", "schools"])
@pytest.mark.parametrize("system", ["knock-out", "round robin"])
async def test_a_tournament_ends_though_nobody_lifts_a_finger(hall, game, system):
    await stock(hall, game, 3)
    await hold(hall, format=system)
    for _ in range(30):
        await hall.wait(days=3)
    assert await column(hall, "SELECT status FROM tournaments") == ["over"]


async def test_retiring_and_erasure_warn_of_a_place_in_a_tournament_while_it_is_held(hall):
    players = await stock(hall, "duel", 4)

    async def warning(name):
        return (await departures.retirement(players[name], None))[1]

    await entries.create(hall.gm, Plan("Cup", entrants="everyone"))
    assert await warning("Ash") == ["Ash drops out of Cup."]
    await entries.start(hall.gm, "")
    await hall.wait()
    await declare(hall, 1, "Ash")
    assert (await warning("Ash"), await warning("Dogwood")) == (["Ash drops out of Cup."], [])
    assert (await privacy.losses(players["Ash"]))[0].lines == ["Ash will retire.", "Ash drops out of Cup."]


async def test_the_week_says_who_of_a_coming_pairing_has_retired(hall):
    players = await stock(hall, "duel", 4)
    await entries.create(hall.gm, Plan("Cup", entrants="everyone", rest_days=2))
    await entries.start(hall.gm, "")
    await hall.wait()
    await declare(hall, 1, "Ash")
    await declare(hall, 2, "Birch")
    await departures.retire(players["Birch"], (await hall.fighter("Birch")).id)
    assert [text for text, _ in await hall.read(calendar.fixtures) if "Cup" in text] == [
        "Cup, Final: Ash vs Birch (Birch cannot fight)"
    ]


async def test_no_replay_is_promised_of_a_match_whose_fighter_has_retired(hall):
    players = await stock(hall, "arena", 2)
    await entries.create(hall.gm, Plan("Cup", entrants="everyone"))
    await entries.start(hall.gm, "")
    await hall.wait()
    await undo_result(hall, 1)
    await departures.retire(players["Birch"], (await hall.fighter("Birch")).id)
    await hall.wait()
    told = [each.text for each in await hall.notices(Announcement) if each.text.startswith("Cup")]
    assert told == ["Cup: Birch is retired. Ash wins by walkover."]
    assert await hall.value("SELECT status FROM tournaments") == "over"


async def test_the_sign_up_card_follows_the_names_of_its_title_and_its_money(hall):
    await stock(hall, "arena", 2)
    screen = Screen(hall)
    await titles.create(hall.gm, "Laurel", "world")
    await entries.create(hall.gm, Plan("Cup", title="Laurel", prize=9))
    await screen.settle()
    await title_editing.edit(hall.gm, "Laurel", title_editing.TitleEdit(name="Wreath"))
    await screen.settle()
    assert "For **Wreath**, if it is vacant at the end" in screen.find("Sign up")[0].text
    await hall.set(currency="crowns")
    await screen.settle()
    assert "9 crowns" in screen.find("Sign up")[0].text


@pytest.mark.parametrize("running", [False, True])
async def test_a_house_fighter_who_is_retired_and_made_again_stays_out(hall, running):
    await stock(hall, "arena", 3)
    imp = await house.make(hall.gm, house.Casting("Imp"))
    await entries.create(hall.gm, Plan("Cup", "round robin", entrants="Ash, Birch, Cedar, Imp"))
    if running:
        await entries.start(hall.gm, "")
        await hall.wait()
    staying = f"SELECT count(*) FROM contestants WHERE fighter_id = {imp.id} AND NOT withdrawn"
    await house.retire(hall.gm, imp.id)
    await house.make(hall.gm, house.Casting("Imp"))
    assert await hall.value(staying) == 0
    await take_back(hall, "Imp retires")
    assert (await hall.value(staying), (await hall.fighter("Imp")).status) == (1, "active")
