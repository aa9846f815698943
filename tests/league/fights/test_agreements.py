"""What was agreed is what is fought, and what is accepted can start."""

import pytest

from bot.engine.errors import Refusal
from bot.engine.fights import Kind
from bot.league import suggestions
from bot.league.fights import booking, challenges, departures, player_actions, records
from bot.league.fights.booking import Booking
from bot.league.fights.challenges import Challenge
from bot.league.fights.matches import Card
from bot.league.gm import adjusting, calendar, desk, moderation, titles
from bot.league.gm import house as gm_house
from bot.league.gm.adjusting import Adjustment
from bot.league.moving import intake, roster_file
from bot.league.players import teams
from bot.league.rumbles import lobby as rumbles
from bot.store import fighters
from bot.store.matches import Match, Phase
from tests.league.crowd.stands import take_back
from tests.league.office import stock


async def cast(hall, game):
    await hall.found(game)
    for who, name in ((hall.red, "Ash"), (hall.blue, "Birch"), (hall.green, "Cedar")):
        await hall.enter(who, name)


async def house(hall, kind=Kind.HOUSE):
    return [row.name for row in await hall.read(lambda s: fighters.roster(s.db, s.league.id)) if row.kind is kind]


async def awaited(hall):
    return [corner.name for corner in (await records.match_view(hall.gm, 1)).corners if not corner.seat.agreed]


@pytest.mark.parametrize("game", ["arena", "wrestling"])
@pytest.mark.parametrize("accepted_first", [False, True])
async def test_a_named_opponent_who_declines_calls_a_lobby_off(hall, game, accepted_first):
    await cast(hall, game)
    await challenges.issue(hall.red, Challenge("Birch", type="tag", partner="Cedar"))
    await challenges.accept(hall.green, 1, {})
    if accepted_first:
        await challenges.accept(hall.blue, 1, {})
    await challenges.decline(hall.blue, 1)
    with pytest.raises(Refusal, match=r"is off\. Birch declined"):
        await challenges.add_house_fighter(hall.red, 1)


async def test_a_stranger_among_the_opponents_asks_everyone_again(hall):
    await cast(hall, "arena")
    await challenges.issue(hall.red, Challenge((await house(hall))[0], type="tag", partner="Cedar"))
    await challenges.accept(hall.green, 1, {})
    await challenges.accept(hall.blue, 1, {})
    assert await awaited(hall) == ["Ash", "Cedar"]
    await challenges.accept(hall.red, 1, {})
    assert "It's on" in await challenges.accept(hall.green, 1, {})


async def test_one_who_only_joined_can_leave_and_their_partner_is_asked_again(hall):
    await cast(hall, "wrestling")
    await challenges.issue(hall.red, Challenge(type="tag"))
    await challenges.accept(hall.blue, 1, {"side": "1"})
    await challenges.accept(hall.green, 1, {"side": "1"})
    await challenges.accept(hall.blue, 1, {})
    await challenges.decline(hall.green, 1)
    for _ in range(2):
        await challenges.add_house_fighter(hall.red, 1)
    with pytest.raises(Refusal, match="waits for Birch"):
        await challenges.start(hall.red, 1)
    await challenges.accept(hall.blue, 1, {})
    assert "It's on" in await challenges.start(hall.red, 1)


@pytest.mark.parametrize(("game", "kind"), [("arena", "tag"), ("wrestling", "tag"), ("duel", "melee")])
async def test_a_title_match_with_places_to_fill_is_refused_when_typed(hall, game, kind):
    await cast(hall, game)
    await titles.create(hall.gm, "The Belt", "world")
    with pytest.raises(Refusal, match="Nobody can join a title match"):
        await challenges.issue(hall.red, Challenge("Birch", type=kind, title="The Belt"))


async def test_a_pair_against_one_beast_is_refused_when_typed(hall):
    await cast(hall, "arena")
    with pytest.raises(Refusal, match="Only another beast"):
        await challenges.issue(hall.red, Challenge((await house(hall, Kind.BEAST))[0], partner="Cedar"))


async def test_a_pair_against_one_of_the_house_is_refused_before_the_partner_is_asked(hall):
    await cast(hall, "duel")
    with pytest.raises(Refusal, match="only takes a fair fight"):
        await challenges.issue(hall.red, Challenge((await house(hall))[0], partner="Cedar"))


async def test_a_lobby_that_is_an_exhibition_already_can_be_filled(hall):
    await cast(hall, "duel")
    await hall.enter(hall.red, "Alder")
    await challenges.issue(hall.red, Challenge("Alder", "Ash", "melee"))
    await challenges.accept(hall.blue, 1, {})
    assert "It's on" in await challenges.start(hall.red, 1)


@pytest.mark.parametrize("whole_league", [False, True])
async def test_no_forfeit_or_draw_in_a_pause(hall, whole_league):
    await cast(hall, "duel")
    await hall.fight(hall.red, "Birch", hall.blue)
    await player_actions.offer_draw(hall.red, 1)
    await (calendar.pause(hall.gm) if whole_league else moderation.pause(hall.gm, 1))
    for ending in (player_actions.forfeit, player_actions.offer_draw):
        with pytest.raises(Refusal, match="is paused"):
            await ending(hall.blue, 1)
    assert (await hall.match(1)).status is Phase.LIVE


async def test_a_booked_tag_match_takes_regular_partners(hall):
    await cast(hall, "wrestling")
    for who, one, other in ((hall.red, "Ash", "Alder"), (hall.blue, "Birch", "Beech")):
        await hall.enter(who, other)
        await teams.propose(who, one, other, "")
    assert "Ash and Alder vs Birch and Beech" in await booking.book(hall.gm, Booking("Ash", "Birch", "tag"))


async def test_an_unknown_type_lists_each_once_and_a_crowd_is_told_the_limit(hall):
    await cast(hall, "wrestling")
    with pytest.raises(Refusal) as refused:
        await challenges.issue(hall.red, Challenge("Birch", type="zzz"))
    assert str(refused.value).lower().count("singles") == 1
    with pytest.raises(Refusal, match=r"takes 5 on a side\. The most is 4"):
        await booking.book(hall.gm, Booking("Ash, Ash, Ash, Ash, Ash", "Birch"))


async def test_an_open_challenge_is_not_repeated_from_either_side(hall):
    await cast(hall, "arena")
    await challenges.issue(hall.red, Challenge("Birch"))
    for who, opponent in ((hall.red, "Birch"), (hall.blue, "Ash")):
        with pytest.raises(Refusal, match="Ash vs Birch is already proposed, as match #1"):
            await challenges.issue(who, Challenge(opponent))
    assert "Match #2 now waits for Birch" in await challenges.issue(hall.green, Challenge("Birch"))


async def test_only_a_players_own_open_challenges_count_towards_their_limit(hall, monkeypatch):
    monkeypatch.setattr(challenges, "MOST_OPEN", 1)
    await cast(hall, "arena")
    await challenges.issue(hall.blue, Challenge("Ash"))
    await challenges.issue(hall.red, Challenge("Cedar"))
    with pytest.raises(Refusal, match="which is the limit"):
        await challenges.issue(hall.red, Challenge())
    await challenges.withdraw(hall.red, 2)
    assert "Match #3 now waits" in await challenges.issue(hall.red, Challenge())


async def line_up(hall):
    return [(corner.name, corner.seat.side) for corner in (await records.match_view(hall.gm, 1)).corners]


@pytest.fixture
async def lobby(hall):
    """Have Birch join Ash's free-for-all, and then be injured."""
    await cast(hall, "arena")
    await challenges.issue(hall.red, Challenge(type="free-for-all"))
    await challenges.accept(hall.blue, 1, {})
    for _ in range(2):
        await challenges.add_house_fighter(hall.red, 1)
    await adjusting.adjust(hall.gm, Adjustment("Birch", "days_out", "14"))
    return hall


BIRCH_IS_OUT = "Birch had to leave match #1. Birch is seriously injured, and can fight again in 14 days."


async def test_a_joiner_who_cannot_fight_keeps_nobody_else_out(lobby):
    first, second = [name for name, _ in await line_up(lobby)][2:]
    assert await challenges.changes(lobby.green, 1) == []
    assert (await challenges.accept(lobby.green, 1, {})).startswith(f"{BIRCH_IS_OUT} Match #1 now waits")
    assert await line_up(lobby) == [("Ash", 0), (first, 1), (second, 2), ("Cedar", 3)]
    latest = "SELECT text FROM inbox WHERE user_id = ? ORDER BY id DESC"
    assert await lobby.value(latest, lobby.blue.user_id) == BIRCH_IS_OUT
    with pytest.raises(Refusal, match="Birch is seriously injured"):
        await challenges.accept(lobby.blue, 1, {})
    await take_back(lobby, await lobby.value("SELECT max(id) FROM actions"))
    assert await line_up(lobby) == [("Ash", 0), ("Birch", 1), (first, 2), (second, 3)]


async def test_start_drops_a_joiner_who_cannot_fight_and_waits_for_a_second_press(lobby):
    assert (await challenges.start(lobby.red, 1)).startswith(BIRCH_IS_OUT)
    assert (await lobby.match(1)).status is Phase.PROPOSED
    assert (await challenges.start(lobby.red, 1)).startswith("It's on")


async def test_the_last_to_accept_does_not_start_a_tag_match_that_has_lost_a_joiner(hall):
    await cast(hall, "wrestling")
    await challenges.issue(hall.red, Challenge("Cedar", type="tag", partner=(await house(hall))[0]))
    await challenges.accept(hall.blue, 1, {})
    await challenges.accept(hall.red, 1, {})
    await adjusting.adjust(hall.gm, Adjustment("Birch", suspend=3))
    assert (await challenges.accept(hall.green, 1, {})).startswith("Birch had to leave match #1. Birch is suspended")
    assert ((await hall.match(1)).status, len(await line_up(hall))) == (Phase.PROPOSED, 3)


async def test_a_host_who_cannot_fight_is_not_dropped(lobby):
    await adjusting.adjust(lobby.gm, Adjustment("Ash", suspend=3))
    with pytest.raises(Refusal, match="Ash is suspended"):
        await challenges.accept(lobby.green, 1, {})


async def test_a_refusal_names_a_total_only_where_it_limits_more_than_the_sides_do(hall):
    await cast(hall, "arena")
    await challenges.issue(hall.red, Challenge(type="free-for-all"))
    with pytest.raises(Refusal, match=r"takes 3 to 30 sides of 1 fighter\. Wait"):
        await challenges.start(hall.red, 1)


async def two_teams(hall, game):
    players = await stock(hall, game, 5)
    for one, other, name in (("Ash", "Birch", "Day Shift"), ("Cedar", "Dogwood", "Night Shift")):
        await teams.propose(players[one], None, other, name)
        asked = await hall.value("SELECT max(id) FROM petitions")
        await desk.decide(players[other], hall.league.id, f"p{asked}", "approve", {})
    return players


@pytest.mark.parametrize(
    ("game", "challenges_made"),
    [
        (
            "wrestling",
            [
                ("Ash", {}, "tag: Ash Birch, Cedar Dogwood"),
                ("Ash", {"partner": "Elm", "opponent_partner": "Cedar"}, "tag: Ash Elm, Cedar Dogwood"),
                ("Elm", {}, "tag: Elm, Cedar Dogwood"),
                ("Ash", {"type": "handicap"}, "handicap: Ash, Cedar Dogwood"),
                ("Ash", {"type": "triple-threat"}, "triple-threat: Ash, Cedar, Dogwood"),
                ("Ash", {"others": "Elm"}, "four-way: Ash, Cedar, Dogwood, Elm"),
            ],
        ),
        ("duel", [("Ash", {}, "team: Ash Birch, Cedar Dogwood")]),
    ],
)
async def test_a_team_is_challenged_by_its_name(hall, game, challenges_made):
    players = await two_teams(hall, game)
    for number, (name, options, made) in enumerate(challenges_made, 1):
        await challenges.issue(players[name], Challenge("night shift", **options))
        sides = await hall.read(lambda s, number=number: Card(s, s.db.get(Match, number)).sides)
        names = ", ".join(" ".join(row.name for row in side) for side in sides)
        assert f"{(await hall.match(number)).type}: {names}" == made
    assert await awaited(hall) == ["Birch", "Cedar", "Dogwood"]


async def test_a_team_is_suggested_as_an_opponent_but_not_to_be_fought_by_its_own(hall):
    ash = (await two_teams(hall, "arena"))["Ash"]
    assert await suggestions.fighter_names(ash, "dogw", "rival", teams=True) == [
        ("Dogwood", "Dogwood"),
        ("Night Shift (team: Cedar and Dogwood)", "Night Shift"),
    ]
    for typed, refusal in (
        (Challenge("Day Shift"), "Ash is one of Day Shift"),
        (Challenge("Nite Shift"), "Did you mean Night Shift"),
        (Challenge("Night Shift", type="normal"), "takes 2 sides of 1 fighter"),
        (Challenge("Night Shift", partner="Birch", others="Elm"), "takes 2 on a side with 4 sides. The most is 1."),
    ):
        with pytest.raises(Refusal, match=refusal):
            await challenges.issue(ash, typed)


async def test_an_invitee_whose_team_has_lost_its_name_is_told_what_they_can_do(hall):
    players = await stock(hall, "wrestling", 4)
    for one, other in (("Ash", "Birch"), ("Cedar", "Dogwood")):
        await teams.propose(players[one], None, other, "Us")
    await desk.decide(players["Birch"], hall.league.id, "p1", "approve", {})
    with pytest.raises(Refusal, match="Press Decline, and invite Cedar under another name with /fighter team"):
        await desk.decide(players["Dogwood"], hall.league.id, "p2", "approve", {})


async def test_a_team_and_a_fighter_cannot_take_each_others_name(hall):
    players = await two_teams(hall, "wrestling")
    await teams.propose(players["Elm"], None, "Ash", "Late Shift")
    for name in ("night shift", "Late Shift"):
        with pytest.raises(Refusal, match="Shift is a team's name"):
            await hall.enter(hall.red, name)
    with pytest.raises(Refusal, match="is a team's name"):
        await gm_house.make(hall.gm, gm_house.Casting("Day Shift"))
    with pytest.raises(Refusal, match="Birch is a fighter's name"):
        await teams.propose(players["Elm"], None, "Ash", "birch")
    await rumbles.open_one(hall.gm)
    assert (await rumbles.join(hall.player(50, "Late Shift"), 1)).fighter.name != "Late Shift"


async def test_a_team_is_found_before_a_fighter_who_has_gone_and_a_file_may_still_share_a_name(hall):
    players = await stock(hall, "wrestling", 3)
    await departures.retire(players["Cedar"], (await hall.fighter("Cedar")).id)
    roster = roster_file.read("wrestling", hall.league.rules, b"Name,Team\nOak,Cedar\nYew,Cedar\nFir,Ash\nBox,Ash")
    assert not (await intake.take_in(hall.gm, hall.league.id, roster, {})).faults
    found = await hall.read(lambda s: booking.side(s, "Cedar, Ash"))
    assert [each.name for each in found] == ["Oak", "Yew", "Ash"]
    offered = await suggestions.fighter_names(hall.red, "Cedar", "rival", teams=True)
    assert ("Cedar (team: Oak and Yew)", "Cedar") in offered
