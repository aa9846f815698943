import io
import json
import zipfile
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.engine.errors import Refusal
from bot.league import digest, privacy
from bot.league.crowd import picks, tipsters
from bot.league.crowd.picks import On
from bot.league.digest import WeeklyDigest
from bot.league.fights import challenges, player_actions, turns
from bot.league.fights.booking import Booking
from bot.league.fights.challenges import Challenge
from bot.league.gm import moderation
from bot.league.shows import planning
from bot.league.tournaments import entries
from bot.league.tournaments.entries import Plan
from tests.league.crowd.stands import take_back


@pytest.fixture
async def pit(hall):
    await hall.found("wrestling")
    for who, name in ((hall.red, "Ada"), (hall.blue, "Bo"), (hall.green, "Cy")):
        await hall.enter(who, name)
    await challenges.issue(hall.red, Challenge("Bo"))
    hall.fans = [hall.player(10 + n, f"fan {n}") for n in range(4)]
    return hall


async def back(pit, who, name, row_id=1, on=On.MATCH):
    return await picks.pick(who, on, row_id, (await pit.fighter(name)).id)


async def table(pit):
    return [(row.name, row.points, row.record) for row in (await tipsters.leaders(pit.red)).rows]


async def three_to_one(pit):
    """Fight match 1 with three fans for Ada and one for Bo. Return the table that its winner gives."""
    for fan, name in zip(pit.fans, ("Ada", "Ada", "Ada", "Bo"), strict=True):
        await back(pit, fan, name)
    await challenges.accept(pit.blue, 1, {})
    await pit.wait()
    right, wrong = "1 of 1 right", "0 of 1 right"
    return [
        [("fan 0", 15, right), ("fan 1", 15, right), ("fan 2", 15, right), ("fan 3", 0, wrong)],
        [("fan 3", 25, right), ("fan 0", 0, wrong), ("fan 1", 0, wrong), ("fan 2", 0, wrong)],
    ][(await pit.match(1)).winner]


@pytest.mark.parametrize(("made", "right", "points"), [(1, 1, 10), (8, 4, 20), (10, 1, 28)])
def test_a_right_pick_scores_more_when_few_made_it(made, right, points):
    assert tipsters.worth(made, right) == points


async def test_a_pick_can_be_changed_until_the_bell_and_is_scored_and_shown_after_it(pit):
    assert await back(pit, pit.fans[0], "Bo") == "You picked Bo over Ada. You can change until the bell."
    assert await picks.split(pit.red, 1) is None
    assert await three_to_one(pit) == await table(pit)
    assert (await picks.split(pit.red, 1)).shares == [("Ada", 3), ("Bo", 1)]
    assert await picks.options(pit.red, On.MATCH, [1]) == []
    with pytest.raises(Refusal, match="closed at the bell"):
        await back(pit, pit.fans[0], "Bo")
    await pit.wait(days=7)
    (week,) = await pit.notices(WeeklyDigest)
    assert (await digest.compose(pit.gm, week)).tipsters[0].name == (await table(pit))[0][0]


async def test_nobody_picks_in_their_own_match_even_by_joining_it_later(pit):
    with pytest.raises(Refusal, match="your own match"):
        await back(pit, pit.blue, "Ada")
    await challenges.withdraw(pit.red, 1)
    await challenges.issue(pit.red, Challenge("Bo", type="triple-threat"))
    await challenges.accept(pit.blue, 2, {})
    await back(pit, pit.green, "Ada", 2)
    await challenges.accept(pit.green, 2, {})
    await challenges.accept(pit.blue, 2, {})
    await challenges.start(pit.red, 2)
    await pit.wait()
    assert ((await pit.match(2)).status, await pit.value("SELECT count(*) FROM picks")) == ("done", 0)


async def test_a_gm_is_refused_in_the_same_words_whether_or_not_a_booking_has_a_winner(pit):
    await planning.create(pit.gm, "Raw Deal", when=pit.clock.now + timedelta(days=2))
    await planning.book(pit.gm, Booking("Ada", "Cy", winner="Cy"), "Raw Deal")
    await planning.book(pit.gm, Booking("Bo", "Cy"), "Raw Deal")
    for gm in (pit.gm, replace(pit.gm, manages_guild=False), replace(pit.fans[0], manages_guild=True)):
        for match_id in (2, 3):
            with pytest.raises(Refusal, match=r"^A GM cannot pick in a match that a GM has booked\.$"):
                await back(pit, gm, "Cy", match_id)
    assert [each.name for each in await picks.options(pit.gm, On.MATCH, [2, 3])] == ["Ada", "Cy", "Bo", "Cy"]
    await back(pit, pit.fans[1], "Cy", 2)
    await back(pit, pit.gm, "Ada", 1)


async def test_scores_follow_undo_and_picks_neither_join_nor_block_it(pit):
    challenge = await pit.value("SELECT max(id) FROM actions")
    await three_to_one(pit)
    assert (await take_back(pit)).dependants == []
    assert await table(pit) == []
    await back(pit, pit.fans[0], "Bo")
    assert len((await take_back(pit, challenge)).dependants) == 1  # the acceptance
    assert (await pit.match(1), await table(pit)) == (None, [])


async def test_a_tournament_takes_picks_on_its_winner_and_on_a_round_that_rests(pit):
    await entries.create(pit.gm, Plan("Cup", rest_days=2, entrants="Ada, Bo, Cy"))
    for fan, name in zip(pit.fans, ("Ada", "Bo", "Cy"), strict=False):
        await back(pit, fan, name, 1, On.TOURNAMENT)
    with pytest.raises(Refusal, match="your own tournament"):
        await back(pit, pit.red, "Bo", 1, On.TOURNAMENT)
    await pit.wait(days=3)
    while not (final := await picks.in_round(pit.gm, 1, 2)):
        await pit.wait(days=1)
    for fan, option in zip((pit.fans[3], pit.gm), final, strict=True):
        await picks.pick(fan, option.on, option.row_id, option.fighter_id)
    while await pit.value("SELECT status != 'over' FROM tournaments"):
        await pit.wait(days=2)
    assert [points for _, points, _ in await table(pit)] == [23, 20, 0, 0, 0]
    assert (await picks.tournament_split(pit.gm, 1)).worth == 23


async def test_a_watcher_can_see_and_erase_their_picks_which_costs_nobody_a_score_or_an_undo(pit):
    before = await three_to_one(pit)
    with zipfile.ZipFile(io.BytesIO(privacy.bundle(await privacy._holdings(pit.fans[0])))) as archive:
        assert [row["match_id"] for row in json.loads(archive.read("data.json"))["picks"]] == [1]
    await privacy.delete(pit.fans[0])
    assert await table(pit) == [row for row in before if row[0] != "fan 0"]
    assert await pit.value("SELECT count(*) FROM picks WHERE owner_id = 10 OR owner_name = 'fan 0'") == 0
    await take_back(pit)


async def test_an_ally_who_had_picked_in_the_duel_scores_nothing_by_it(hall):
    await hall.found("duel")
    for who, name in ((hall.red, "Ada"), (hall.blue, "Bo"), (hall.green, "Cy")):
        ally = await hall.enter(who, name)
    await challenges.issue(hall.red, Challenge("Bo"))
    for who in (hall.green, hall.player(10, "fan")):
        await back(hall, who, "Ada")
    await challenges.accept(hall.blue, 1, {})
    await hall.wait()
    seat = (await moderation.seats_to_act_for(hall.gm, 1, "")).asks[0].prompt.seat
    caller = (hall.red, hall.blue)[seat]
    await turns.make_move(caller, turns.Press(1, (await turns.own_turn(caller, 1)).step_id, seat, "howl"), {})
    await player_actions.come_to_aid(hall.green, 1, seat, {"fighter": str(ally.id)})
    await player_actions.forfeit(hall.blue, 1)
    if seat:
        await player_actions.forfeit(hall.green, 1)
    assert await table(hall) == [("fan", 10, "1 of 1 right")]
