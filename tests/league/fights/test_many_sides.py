"""Records, series, ratings and pay when more than two fight."""

from bot.engine.careers import Fate
from bot.engine.fights import Record
from bot.games.schools.events import Exit, Left
from bot.league import digest
from bot.league.campaign import founding
from bot.league.core.notices import Memorial
from bot.league.core.usecase import action
from bot.league.fights import booking, challenges, departures, matches, player_actions, records
from bot.league.fights.booking import Booking
from bot.league.fights.fight import Fight
from bot.league.fights.results import verdict
from bot.league.gm import moderation, titles
from bot.store.fighters import Fighter
from bot.store.matches import Match

TREES = ("Ash", "Birch", "Cedar", "Damson")


async def cast(hall, game, count=3, **settings):
    await hall.found(game, **settings)
    players = [hall.player(number + 2) for number in range(count)]
    for who, name in zip(players, TREES, strict=False):
        await hall.enter(who, name)
    return players


async def melee(hall, count=3):
    await booking.book(hall.gm, Booking("Ash", ", ".join(TREES[1:count]), "melee"))
    await hall.wait()


async def series(hall, one, other):
    ids = [(await hall.fighter(name)).id for name in (one, other)]
    return await hall.read(lambda s: matches.history(s, *(s.db.get(Fighter, each) for each in ids)).record)


async def places(hall):
    return [corner.seat.place for corner in (await records.match_view(hall.gm, 1)).corners]


async def test_a_meeting_that_both_lost_counts_for_neither(hall):
    await cast(hall, "duel")
    await melee(hall)
    await moderation.end(hall.gm, 1, "Cedar")
    assert await series(hall, "Ash", "Birch") == await series(hall, "Birch", "Ash") == Record()
    assert await series(hall, "Cedar", "Ash") == Record(wins=1)

    await melee(hall)
    bout = await hall.read(lambda s: Fight(s, s.db.get(Match, 2)).bout)
    assert [bout.history_of(*pair).record for pair in ((0, 1), (2, 1), (0, 2))] == [Record(), Record(1), Record(0, 1)]
    assert bout.history_of(0, 2).last_winner == 2


async def test_one_who_forfeits_before_a_draw_lost(hall):
    ash, birch, cedar = await cast(hall, "duel")
    before = (await hall.sheet("Ash")).rating
    await melee(hall)
    await player_actions.forfeit(cedar, 1)
    await player_actions.offer_draw(ash, 1)
    await player_actions.offer_draw(birch, 1)
    assert [(await hall.fighter(name)).record for name in TREES[:3]] == [Record(0, 0, 1)] * 2 + [Record(0, 1)]
    assert [(await hall.sheet(name)).rating - before for name in TREES[:3]] == [8, 8, -16]
    assert await places(hall) == [1, 1, 3]
    assert await series(hall, "Ash", "Cedar") == Record(wins=1)
    assert await series(hall, "Ash", "Birch") == Record(draws=1)


async def test_a_ruling_keeps_the_order_of_those_who_are_out(hall):
    ash, birch, *_ = await cast(hall, "duel", 4)
    await melee(hall, 4)
    await player_actions.forfeit(birch, 1)
    await player_actions.forfeit(ash, 1)
    await moderation.end(hall.gm, 1, "Damson")
    assert await places(hall) == [3, 4, 2, 1]


def test_a_verdict_counts_fighters_and_a_headline_says_sides():
    seats = [{"name": f"F{number}", "side": number // 2} for number in range(10)]
    bout = matches.Bill(entrants=seats).model_dump_json()
    assert verdict(Match.model_construct(bout=bout, winner=0, ending="rout")) == "F0 and F1 beat 8 others by rout."
    assert matches.bill(bout).headline == "F0 and F1, F2 and F3 and 3 other sides"


async def test_each_fighters_own_meetings_cut_their_rewards_and_the_card_warns(hall):
    ash, birch, cedar, damson = await cast(hall, "arena", 4)
    await hall.fight(ash, "Birch", birch, type="first-blood")
    await hall.wait(days=7)
    await challenges.issue(ash, challenges.Challenge("Birch", type="tag", partner="Cedar", opponent_partner="Damson"))
    cut = "2 meetings in two weeks: 70% of the rewards"
    assert [corner.caveat for corner in (await records.match_view(ash, 2)).corners] == [cut, "", cut, ""]
    for who in (birch, cedar, damson):
        await challenges.accept(who, 2, {})
    await hall.wait()
    assert [cut in corner.seat.changes for corner in (await records.match_view(ash, 2)).corners] == [True, False] * 2


async def test_a_booked_match_between_one_players_fighters_is_a_real_one(hall):
    (ash,) = await cast(hall, "wrestling", 1)
    await hall.enter(ash, "Alder")
    await titles.create(hall.gm, "The Belt", "world")
    await booking.book(hall.gm, Booking("Ash", "Alder", "cage", title="The Belt", winner="Alder"))
    await hall.wait()
    assert (await hall.match(1)).remark == "The Belt goes to Alder!"
    assert (await hall.fighter("Alder")).record == Record(wins=1)


async def test_a_memorial_names_the_killer_among_five_sides(hall, monkeypatch):
    await hall.found("schools")
    for number, name in enumerate((*TREES, "Elm")):
        who = hall.player(number + 2)
        await founding.found(who, f"School {number}", f"#{number * 50:02x}40a0")
        await hall.enter(who, name)
    await booking.book(hall.gm, Booking("Ash", "Birch, Cedar, Damson, Elm", "free-for-all"))
    await hall.wait()
    monkeypatch.setattr(Fight, "events", lambda _fight: [Left(0, Exit.KILLED, by=4)])

    def kill(act):
        match = act.record(Match, 1)
        act.log("Ash died.")
        departures.meet_fate(act, Fight(act, match).fighters[0], Fate.DEAD, match)

    await action(kill)(hall.gm)
    assert (await hall.notices(Memorial))[0].text.startswith("Fell against Elm on ")


async def test_a_melee_won_from_the_bottom_of_the_table_is_an_upset(hall):
    await cast(hall, "duel")
    for winner, loser in (("Ash", "Birch"), ("Ash", "Cedar"), ("Birch", "Cedar")):
        await booking.book(hall.gm, Booking(winner, loser))
        await hall.wait()
        await moderation.end(hall.gm, await hall.value("SELECT max(id) FROM matches"), winner)
    await hall.wait(days=7)
    await melee(hall)
    await moderation.end(hall.gm, 4, "Cedar")
    await hall.wait(days=7)
    week = await digest.compose(hall.gm, (await hall.notices(digest.WeeklyDigest))[-1])
    assert week.upsets == ["Cedar (No. 3) beat Ash (No. 1)."]
