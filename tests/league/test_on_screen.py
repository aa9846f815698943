"""A message that is still on screen stays true."""

from contextlib import suppress
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.engine.careers import Fate
from bot.engine.errors import Refusal
from bot.league import privacy
from bot.league.core import timers
from bot.league.core.context import Visit
from bot.league.core.usecase import action
from bot.league.fights import booking, challenges, departures, player_actions, records, turns
from bot.league.fights.booking import Booking
from bot.league.fights.challenges import Challenge
from bot.league.fights.turns import Press
from bot.league.fights.written import Written
from bot.league.gm import adjusting, calendar, desk, moderation, setup, titles, undo
from bot.league.gm.adjusting import Adjustment
from bot.league.players import home
from bot.league.shows import airing, planning, written_results
from bot.league.tournaments import entries
from bot.league.tournaments.entries import Plan
from bot.store import fighters, schema
from bot.store.matches import Match
from tests.league.campaign import yard
from tests.league.office import stock
from tests.support.screen import Screen


@pytest.fixture
def screen(hall):
    hall.office.worker = yard.Inline()
    return Screen(hall)


async def league(screen, game, **settings):
    hall = screen.hall
    await hall.found(game, pacing=0, **settings)
    await hall.enter(hall.red, "Ash")
    await hall.enter(hall.blue, "Birch", 1)
    await screen.settle()
    return hall


async def duel(screen, **settings):
    hall = await league(screen, "duel", **settings)
    await hall.fight(hall.red, "Birch", hall.blue)
    await screen.settle()
    return hall


async def move(screen, post="Snow flies."):
    for who in (screen.hall.red, screen.hall.blue):
        with suppress(Refusal):
            turn = await turns.own_turn(who, 1)
            prompt = turn.asks[0].prompt
            await turns.make_move(who, Press(1, turn.step_id, prompt.seat, prompt.default.move), {"post": post})
            return await screen.settle()
    raise AssertionError("nobody could move")


async def take_back(screen, ref=None):
    shown = await undo.preview(screen.hall.gm, ref)
    await undo.undo(screen.hall.gm, shown.target.id, shown.digest)
    await screen.check()


async def downtime(screen, **span):
    system = Visit(screen.hall.office)
    await timers.heartbeat(system)
    screen.hall.clock.now += timedelta(**span)
    await timers.wake_up(system)
    await screen.check()


async def decide(hall, verdict):
    (item,) = (await desk.overview(hall.gm))[1]
    await desk.decide(hall.gm, hall.league.id, item.key, verdict, {})


def stamp(moment):
    return f"<t:{int(moment.timestamp())}:"


async def test_an_undone_result_awards_no_belt_and_its_card_follows_the_match(screen):
    hall = await league(screen, "arena", death="off")
    await titles.create(hall.gm, "The Belt", "world")
    await hall.fight(hall.red, "Birch", hall.blue, title="The Belt")
    await screen.settle()
    (result,), (card,) = screen.find("Verify"), screen.find("Seed hash")
    await take_back(screen)
    assert (result.text, result.buttons) == ("-# ↩️ This result was undone by a GM, and does not count.", [])
    assert len(screen.find("This part of the fight was undone")) == 1
    assert "Paused" in card.text
    await decide(hall, "resume")
    await screen.check()
    assert "The bell has rung." in card.text


@pytest.mark.parametrize("deletable", [True, False])
async def test_an_undone_story_leaves_one_note_unless_discord_will_not_delete(screen, monkeypatch, deletable):
    def undeletable(message_id):
        async def refuse():
            raise discord.Forbidden(SimpleNamespace(status=403, reason=""), "")

        return SimpleNamespace(**vars(message(message_id)) | {"delete": refuse})

    hall, message = await league(screen, "arena", death="off"), screen.get_partial_message
    await hall.set(pacing=5)
    await hall.fight(hall.red, "Birch", hall.blue)
    while not screen.find("Verify"):
        await screen.settle()
        await hall.wait(seconds=5)
    assert await hall.value("SELECT count(*) FROM posts WHERE kind = 'Story'") == 3
    if not deletable:
        monkeypatch.setattr(screen, "get_partial_message", undeletable)
    await take_back(screen)
    assert len(screen.find("This part of the fight was undone")) == (1 if deletable else 3)


async def test_the_undone_moves_of_a_duel_leave_one_note_and_the_earlier_ones_stand(screen):
    hall = await duel(screen)
    await move(screen, "It stands.")
    await move(screen, "It goes.")
    second = await hall.value("SELECT max(id) FROM actions")
    await move(screen, "It goes too.")
    await take_back(screen, second)
    assert [len(screen.find(words)) for words in ("It stands.", "It goes", "of the fight was undone")] == [1, 0, 1]


async def test_the_start_of_a_duel_takes_no_request_beyond_its_letters(screen):
    hall = await league(screen, "duel")
    await challenges.issue(hall.red, Challenge("Birch"))
    await screen.settle()
    await challenges.accept(hall.blue, 1, {})
    await hall.wait()
    letters, screen.requests = len(await hall.notices()), []
    await screen.check()
    assert len(screen.requests) == letters


async def test_a_struck_post_is_marked_and_returns_if_the_take_back_is_undone(screen):
    hall = await duel(screen)
    await move(screen)
    (post,) = screen.find("Snow flies.")
    await moderation.take_back(hall.gm, 1)
    await screen.check()
    assert post.text == "-# ↩️ A GM took this move back."
    await take_back(screen)
    assert "Snow flies." in post.text


async def test_whoever_is_due_is_called_when_the_league_resumes(screen):
    hall = await duel(screen, review_turns="on")
    await move(screen)
    await calendar.pause(hall.gm)
    await decide(hall, "approve")
    await screen.check()
    assert [(call.buttons, call.pinged) for call in screen.find(" to move")] == [([], [])]
    await calendar.resume(hall.gm)
    await screen.check()
    (call,) = screen.find(" to move")
    assert call.buttons
    assert len(call.pinged) == 1


async def test_calls_and_challenges_show_the_deadlines_that_downtime_moved(screen):
    hall = await duel(screen)
    await hall.enter(hall.green, "Cedar")
    await challenges.issue(hall.green, Challenge(""))
    await screen.settle()
    await downtime(screen, days=3)
    assert stamp((await hall.match(1)).deadline) in screen.find(" to move")[0].text
    assert stamp((await hall.match(2)).due_at) in screen.find("Expires")[0].text


async def test_a_week_card_follows_its_deadline_and_an_undone_chronicle_is_marked(screen):
    hall = screen.hall
    await yard.begin(hall)
    await screen.settle()
    await downtime(screen, days=3)
    (card,) = screen.find("Week 1 begins")
    assert stamp((await yard.week(hall)).deadline) in card.text
    await yard.ready(hall, hall.red, hall.blue)
    await hall.wait(minutes=10)
    await screen.check()
    assert "Orders have closed." in card.text
    (chronicle,) = screen.find("The chronicle of week 1")
    await take_back(screen)
    assert (chronicle.text, chronicle.buttons) == ("-# ↩️ The end of this week was undone by a GM.", [])
    assert not screen.find("Week 2 begins")


async def test_an_offer_of_a_draw_closes_with_the_next_move(screen):
    hall = await duel(screen)
    await player_actions.offer_draw(hall.red, 1)
    await screen.settle()
    (offer,) = screen.find("Agree to a draw")
    await move(screen)
    assert (offer.text, offer.buttons) == ("-# This offer of a draw is closed.", [])


async def test_a_turn_s_clock_waits_for_its_call(screen):
    hall = await duel(screen)
    full = (await hall.match(1)).deadline - hall.clock.now
    screen.hidden = True
    await move(screen)
    step = (await hall.match(1)).step
    for _ in range(10):
        await hall.wait(hours=20)
        await screen.settle()
    screen.hidden = False
    await hall.wait(hours=2)
    await screen.check()
    match = await hall.match(1)
    assert (match.step, match.deadline) == (step, hall.clock.now + full)
    assert stamp(match.deadline) in screen.find(" to move")[-1].text
    await hall.wait(hours=full / timedelta(hours=1))
    assert (await hall.match(1)).step > step


async def test_a_discarded_call_is_made_again_with_its_time_whole(screen):
    hall = await duel(screen)
    full = (await hall.match(1)).deadline - hall.clock.now
    screen.hidden = True
    await move(screen)
    await hall.wait(hours=5)
    await decide(hall, "discard")
    screen.hidden = False
    await screen.check()
    assert stamp(hall.clock.now + full) in screen.find(" to move")[-1].text


async def test_a_sign_up_follows_downtime_and_an_undone_podium_is_marked(screen):
    hall = await league(screen, "arena", death="off")
    await entries.create(hall.gm, Plan("Cup", entrants="everyone"))
    await screen.settle()
    await downtime(screen, days=3)
    assert f"<t:{await hall.value('SELECT due_at FROM tournaments')}:" in screen.find("Sign up")[0].text
    await entries.start(hall.gm, "")
    await screen.check()
    (podium,) = screen.find(" wins Cup")
    await take_back(screen, await hall.value("SELECT max(id) FROM actions WHERE weight = 'result'"))
    assert podium.text == "-# ↩️ This was undone by a GM."


async def test_the_memorial_of_one_who_lives_again_is_marked(screen):
    hall = await league(screen, "arena", death="off")
    await hall.fight(hall.red, "Birch", hall.blue)

    @action
    def kill(act):
        departures.meet_fate(act, fighters.named(act.db, act.league.id, "birch"), Fate.DEAD, act.db.get(Match, 1))
        act.log("Birch died.")

    await kill(hall.gm)
    await screen.check()
    (memorial,) = screen.find("In memory of Birch")
    await take_back(screen)
    assert memorial.text == "-# ↩️ This death was undone by a GM."


async def test_cards_from_before_an_upgrade_are_taken_up(screen):
    hall = await duel(screen)
    script = schema.migrations()[5]
    take_up = script[script.index("WITH waiting") :].partition(";")[0]
    await hall.office.database.write(lambda db: (db.run("DELETE FROM posts"), db.run(take_up)))
    await downtime(screen, days=3)
    assert stamp((await hall.match(1)).deadline) in screen.find(" to move")[0].text


async def title_show(screen):
    hall = await league(screen, "wrestling")
    await titles.create(hall.gm, "The Belt", "world")
    await titles.award(hall.gm, "The Belt", "Ash")
    await planning.create(hall.gm, "Mayhem", when=hall.clock.now + timedelta(days=1))
    await planning.book(hall.gm, Booking("Ash", "Birch", title="The Belt"), "Mayhem")
    await screen.settle()
    return hall


async def test_a_show_s_card_is_closed_and_its_summary_follows_an_undo(screen):
    hall = await title_show(screen)
    await airing.air(hall.gm, "Mayhem")
    await screen.check()
    assert screen.find("The show is over.")
    assert not screen.find("On the air!")
    await take_back(screen)
    assert "still to be settled" in screen.find("Mayhem: the results")[0].text


async def test_the_desk_warns_when_a_belt_moves_before_its_match(screen):
    hall = await title_show(screen)
    assert (await desk.overview(hall.gm))[1] == []
    await hall.enter(hall.green, "Cedar")
    await titles.award(hall.gm, "The Belt", "Cedar")
    await decide(hall, "untitle")
    await screen.check()
    assert not screen.find("For The Belt")
    await airing.air(hall.gm, "Mayhem")
    await hall.wait()
    assert (await hall.match(1)).status == "done"


async def test_a_deleted_message_is_forgotten_and_a_refused_edit_is_tried_again(screen):
    hall = await league(screen, "duel")
    await challenges.issue(hall.red, Challenge("Birch"))
    await screen.settle()
    (card,) = screen.find("Expires")
    screen.hidden = True
    await timers.heartbeat(hall.gm)
    await calendar.pause(hall.gm)
    await hall.wait(hours=5)
    await calendar.resume(hall.gm)
    await screen.settle()
    screen.hidden = False
    await hall.wait(hours=1)
    await screen.check()
    assert stamp((await hall.match(1)).due_at) in card.text
    del screen.messages[card.id]
    await downtime(screen, days=1)
    assert await hall.value("SELECT count(*) FROM posts WHERE message_id = ?", card.id) == 0


async def test_only_what_still_waits_is_remembered_beyond_the_reach_of_undo(screen):
    hall = await duel(screen)
    await calendar.pause(hall.gm)
    await screen.settle()
    await hall.wait(days=31)
    await timers.heartbeat(hall.gm)
    kept = await hall.read(lambda s: s.db.column("SELECT kind FROM posts ORDER BY kind"))
    assert kept == ["MatchCard", "TurnCall", "Welcome"]


async def test_erasing_a_player_takes_their_words_out_of_what_is_remembered(screen):
    hall = await duel(screen)
    await move(screen)
    remembered = "SELECT count(*) FROM posts WHERE body LIKE '%Snow flies%'"
    assert await hall.value(remembered) == 1
    for who in (hall.red, hall.blue):
        await privacy.delete(who)
    assert await hall.value(remembered) == 0
    await screen.check()


async def test_a_paused_fight_keeps_its_call_past_the_limit_on_its_length(screen):
    hall = screen.hall
    await stock(hall, "schools", 2, pacing=0, threads=False)
    await booking.book(hall.gm, Booking("Ash", "Birch"))
    await screen.settle()
    await moderation.pause(hall.gm, 1)
    await screen.settle()
    await hall.wait(hours=50)
    await screen.check()
    assert len(screen.find("Give orders")) == 1


async def test_a_bracket_follows_a_round_that_waits_for_a_fighter(screen):
    hall = screen.hall
    await stock(hall, "wrestling", 4, pacing=0, threads=False)
    await entries.create(hall.gm, Plan("Cup", rest_days=1, entrants="Ash, Birch, Cedar, Dogwood"))
    await entries.start(hall.gm, "")
    await screen.settle()
    await adjusting.adjust(hall.gm, Adjustment(await hall.value("SELECT name FROM fighters WHERE wins"), suspend=3))
    await hall.wait(days=1)
    await screen.settle()
    assert screen.find(f"The fights begin <t:{int(hall.clock.now.timestamp()) + 86400}:R>")


async def test_a_turn_call_says_at_once_that_its_player_has_gone_away_and_come_back(screen):
    hall = await duel(screen)
    for away in (True, False):
        for who in (hall.red, hall.blue):
            await home.set_away(who, away=away)
        await hall.wait(hours=1)
        await screen.check()
        assert (len(screen.find("is away. Due <t:")), len(screen.find("Due <t:"))) == (away, 1)


async def test_a_bracket_names_no_time_for_a_fight_that_an_undo_has_reopened(screen):
    hall = screen.hall
    await stock(hall, "duel", 3, pacing=0, threads=False)
    await entries.create(hall.gm, Plan("Cup", rest_days=1, entrants="Ash, Birch, Cedar"))
    await entries.start(hall.gm, "")
    for match_id in (1, 2):
        await hall.wait(days=match_id - 1)
        await screen.settle()
        await moderation.end(hall.gm, match_id, (await records.match_view(hall.gm, match_id)).corners[0].name)
        await screen.settle()
    await take_back(screen, await hall.value("SELECT max(id) FROM actions WHERE summary LIKE 'Declared match #2%'"))
    await moderation.resume(hall.gm, 2)
    await screen.check()
    assert screen.find("Cup: Final")
    assert not screen.find("The fights begin")


@pytest.mark.parametrize("skipped", [False, True])
async def test_a_waiting_card_drops_its_warning_of_a_rematch_as_the_days_pass(screen, skipped):
    hall = await league(screen, "arena", challenges="next-show", random_events="off")
    await written_results.record(hall.gm, Written("Ash", "Birch"))
    await hall.wait(days=12)
    await hall.fight(hall.red, "Birch", hall.blue)
    await screen.settle()
    assert screen.find("2 meetings in two weeks")
    await (calendar.advance(hall.gm, 3) if skipped else hall.wait(days=3))
    await screen.settle()
    assert screen.find("Booked. It waits for its show")
    assert not screen.find("meetings in two weeks")


async def test_a_digest_is_marked_when_the_calendar_goes_back_to_its_sunday(screen):
    hall = await duel(screen)
    await moderation.end(hall.gm, 1, "Ash")
    await hall.wait(days=6)
    await calendar.advance(hall.gm, 2)
    await screen.settle()
    (digest,) = screen.find("The week in")
    await take_back(screen, await hall.value("SELECT max(id) FROM actions WHERE summary LIKE 'Advanced%'"))
    assert "this week is not over" in digest.text


async def test_the_welcome_stops_advising_a_challenge_once_they_are_off(screen):
    hall = await league(screen, "arena")
    (welcome,) = screen.find("pick a fight with `/challenge`")
    await hall.set(challenges="off")
    await screen.settle()
    assert "Then wait to be booked" in welcome.text


@pytest.mark.parametrize("edited", [False, True])
async def test_a_card_that_is_on_its_way_at_midnight_is_drawn_again_for_the_new_day(screen, monkeypatch, edited):
    hall = await league(screen, "duel")
    await challenges.issue(hall.red, Challenge("Birch"))
    if edited:
        await screen.settle()
    await adjusting.adjust(hall.gm, Adjustment("Ash", suspend=1))
    await hall.wait(hours=11, minutes=59, seconds=59)
    midnight, send, message = hall.clock.now + timedelta(seconds=1), screen.send, screen.get_partial_message

    def arriving(request):
        async def slowly(**post):
            if any("🚫" in str(embed.to_dict()) for embed in post["embeds"]):
                hall.clock.now = midnight
            return await request(**post)

        return slowly

    monkeypatch.setattr(screen, "send", arriving(send))
    monkeypatch.setattr(screen, "get_partial_message", lambda key: SimpleNamespace(edit=arriving(message(key).edit)))
    await screen.settle()
    assert hall.clock.now == midnight
    await screen.settle()
    assert "Suspended" not in screen.find("Accept")[0].text


async def test_a_deleted_leagues_cards_are_closed_once_discord_allows_it_and_then_forgotten(screen):
    hall = screen.hall
    await league(screen, "duel")
    await hall.fight(hall.red, "Birch", hall.blue)
    await screen.settle()
    assert screen.find("Flee")
    screen.hidden = True
    await setup.delete(hall.gm, hall.league.id)
    await screen.settle()
    assert await hall.value("SELECT group_concat(body, '') FROM posts") == ""
    screen.hidden = False
    hall.clock.now += timedelta(hours=1)
    await screen.check()
    assert [each.buttons for each in screen.messages.values() if each.buttons] == []
    assert screen.find("its league has been deleted")
    assert await hall.value("SELECT count(*) FROM posts") == 0
