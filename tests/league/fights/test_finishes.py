"""Booking more than two, and booking the finish."""

import pytest

from bot.engine.errors import Refusal
from bot.league.core.usecase import rehearsal
from bot.league.fights import booking, challenges, records, verifying
from bot.league.fights.booking import Booking
from bot.league.fights.challenges import Challenge
from bot.league.fights.written import Written
from bot.league.gm import titles
from bot.league.moving import export, restore, secrecy, vetting
from bot.league.shows import planning
from bot.league.shows.written_results import record
from bot.ui import results
from tests.league.moving.movers import abroad

NAMES = ("Ace", "Bo", "Cy", "Di")


@pytest.fixture
async def ring(hall):
    await hall.found("wrestling")
    for number, name in enumerate(NAMES):
        await hall.enter(hall.player(10 + number), name, number)
    await titles.create(hall.gm, "The Belt", "world")
    await titles.award(hall.gm, "The Belt", "Ace")
    return hall


async def fought(hall, *sides, **terms):
    await booking.book(hall.gm, Booking(*sides, **terms))
    await hall.wait(seconds=1)
    return await hall.match(await hall.value("SELECT max(id) FROM matches"))


async def test_the_type_follows_from_who_is_named(ring):
    assert (await fought(ring, "Ace", "Bo", others="Cy")).type == "triple-threat"
    assert (await fought(ring, "Ace", "Bo, Cy", others="Di")).type == "four-way"
    assert (await fought(ring, "Ace", "Bo, Cy")).type == "handicap"


async def test_a_challenger_wins_a_ladder_match_and_the_title_after_a_run_in(ring):
    match = await fought(ring, "Ace", "Bo", type="ladder", others="Cy", title="The Belt", winner="Cy", run_in="Di")
    proof = await verifying.verify(ring.gm, match.id)
    assert (match.winner, match.ending, match.remark) == (2, "climbing the ladder", "The Belt goes to Cy!")
    assert proof.finding is verifying.Finding.SAME
    assert proof.interventions[:3] == [
        "Booked Ace vs Bo vs Cy (match #1), with a booked winner and run-in. (Ruling by gm)",
        "The GM booked Cy to win.",
        "The GM booked Di to run in.",
    ]


async def test_a_challenger_who_is_booked_to_win_never_does_so_by_count_out(ring):
    for winner in ("Bo", "Ace") * 6:
        match = await fought(ring, "Ace", "Bo", title="The Belt", winner=winner)
        assert match.remark == f"The Belt goes to {winner}!"


async def test_a_booked_count_out_leaves_the_title_where_it_is_and_the_gm_is_told(ring):
    reply = await booking.book(ring.gm, Booking("Ace", "Bo", title="The Belt", winner="Bo", finish="countout"))
    await ring.wait(seconds=1)
    assert reply.endswith("The Belt cannot change hands by count-out.")
    assert (await ring.match(1)).remark == "The Belt stays with Ace."


async def test_no_contest_changes_no_record_and_a_time_limit_is_given_if_there_is_none(ring):
    assert (await fought(ring, "Ace", "Bo", finish="no contest")).counted is False
    match = await fought(ring, "Ace", "Bo", finish="time limit")
    assert (match.winner, match.length, str((await ring.fighter("Ace")).record)) == (None, "15:00", "0–0–1")


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"type": "cage", "finish": "dq"}, "cannot end by disqualification. Choose pinfall, submission, time limit or"),
        ({"finish": "no contest", "winner": "Ace"}, "has no winner"),
        ({"run_in": "Bo"}, "Bo is in the match"),
        ({"type": "four-way", "others": "Cy"}, "Name the rest in others"),
        ({"type": "handicap"}, "more fighters on one side"),
    ],
)
async def test_a_booking_that_cannot_be_is_refused(ring, terms, reason):
    with pytest.raises(Refusal, match=reason):
        await booking.book(ring.gm, Booking("Ace", "Bo", **terms))


async def test_under_verify_a_booking_is_told_only_by_verify_and_only_after_the_bell(ring):
    await ring.set(booking_marks="verify")
    worked = {"winner": "Bo", "finish": "submission", "run_in": "Cy", "stamina_a": 15}
    await planning.create(ring.gm, "Big Night")
    await planning.book(ring.gm, Booking("Ace", "Bo", **worked), "Big Night")
    await planning.book(ring.gm, Booking("Ace", "Bo"), "Big Night")
    rigged, honest = (await rehearsal(secrecy.disclosable)(ring.gm))["matches"]
    assert {column for column in rigged if rigged[column] != honest[column]} == {"id"}
    before = await verifying.verify(ring.gm, 1)
    assert before.interventions == ["Booked Ace vs Bo for Big Night (match #1). (Ruling by gm)"]

    match = await fought(ring, "Ace", "Bo", **worked)
    card = await results.result(ring.gm, await records.match_view(ring.gm, match.id))
    assert card.embeds[0].description == "Singles"
    assert "The GM booked the finish: submission." in (await verifying.verify(ring.gm, match.id)).interventions


async def test_under_verify_the_dice_are_behind_verify_and_all_result_cards_offer_the_same(ring):
    def buttons(post):
        return [each.label for each in post.arguments()["view"].children if not each.label.startswith("Train")]

    async def card(match_id):
        return await results.match(ring.gm, match_id)

    assert "Dice" in buttons(await card((await fought(ring, "Ace", "Bo")).id))
    await ring.set(booking_marks="verify")
    honest, worked = [(await fought(ring, "Ace", "Bo", **terms)).id for terms in ({}, {"finish": "count-out"})]
    await record(ring.gm, Written("Ace", "Bo"))
    cards = [await card(match_id) for match_id in (honest, worked, worked + 1)]
    assert [each.embeds[0].footer.text for each in cards] == ["Match #2", "Match #3", "Match #4"]
    assert buttons(cards[0]) == buttons(cards[1]) == buttons(cards[2])
    assert "Dice" not in buttons(cards[0])
    assert buttons(results.proof(await verifying.verify(ring.gm, worked))) == ["Dice"]


async def test_a_challenge_names_others_and_joining_a_battle_royal_asks_nobody_again(ring):
    await challenges.issue(ring.player(10), Challenge("Bo", type="battle-royal", others="Cy"))
    for user_id in (11, 12, 13):
        await challenges.accept(ring.player(user_id), 1, {})
    await challenges.start(ring.player(10), 1)
    await ring.wait(seconds=1)
    view = await records.match_view(ring.gm, 1)
    assert sorted(corner.seat.place for corner in view.corners) == [1, 2, 3, 4]


async def test_thirty_are_booked_at_once_and_their_result_is_one_list(ring):
    names = [f"Extra {number}" for number in range(26)]
    for number, name in enumerate(names):
        await ring.enter(ring.player(100 + number), name, number % 8)
    match = await fought(ring, "Ace", "Bo, Cy, Di", others=", ".join(names), winner="Extra 25")
    card = await results.result(ring.gm, await records.match_view(ring.gm, match.id))
    places = "\n".join(field.value for embed in card.embeds for field in embed.fields).splitlines()
    assert (match.type, len(places), len(card.split())) == ("battle-royal", 30, 1)
    assert places[0].startswith("`1` **Extra 25**")


async def test_a_worked_match_verifies_after_an_export_and_a_restore(ring):
    await fought(ring, "Ace", "Bo", winner="Bo", finish="disqualification", run_in="Di")
    await restore.restore(abroad(ring.gm), vetting.opened((await export.export(ring.gm)).complete))
    proof = await verifying.verify(abroad(ring.gm), 2)
    assert (proof.finding, proof.interventions[3]) == (verifying.Finding.SAME, "The GM booked Di to run in.")
    assert await ring.value("SELECT league_id FROM fighters WHERE id = ?", proof.match.run_in_id) == 2
