import pytest

from bot.engine.errors import Refusal
from bot.league import privacy
from bot.league.core.context import Visit
from bot.league.crowd import annals, seasons
from bot.league.fights import departures
from bot.league.gm import calendar
from bot.league.shows import cards, fight_night, planning, words
from bot.league.shows.cards import ShowCard
from bot.ui import fight_night as night_screens
from bot.ui import home, shows
from tests.league.moving.movers import emigrate
from tests.league.office import column, phases, stock, take_back


async def started(hall, game, asking, **settings):
    """Start fight night on Monday at noon, for Friday at eight."""
    players = await stock(hall, game, 4, **settings)
    await fight_night.start(hall.gm)
    for name in asking.split():
        await fight_night.ask(players[name], hall.league.id, wanted=True)
    return players


async def card(hall, show_id=1):
    return [item.text for item in (await cards.view_of(hall.gm, show_id)).items]


async def coming(hall):
    sql = "SELECT name || ' ' || datetime(due_at, 'unixepoch') FROM shows WHERE status = 'planned'"
    return await column(hall, sql)


@pytest.mark.parametrize(("game", "phase"), [("arena", "done"), ("wrestling", "done"), ("duel", "live")])
async def test_it_books_those_who_asked_a_day_ahead_and_airs(hall, game, phase):
    players = await started(hall, game, "Ash Birch Cedar Cedar")
    await fight_night.ask(players["Birch"], hall.league.id, wanted=False)
    await hall.wait(days=3, hours=7)
    assert await hall.notices(ShowCard) == []
    await hall.wait(hours=1)
    assert await card(hall) == ["Ash vs Cedar"]
    assert await hall.notices(ShowCard) == [ShowCard(show_id=1, drawn=True)]
    await hall.wait(days=1)
    assert await phases(hall) == [phase]
    assert await coming(hall) == ["Fight Night 2 2027-01-15 20:00:00"]


async def test_a_player_gets_one_match_and_the_house_takes_one_who_is_alone(hall):
    players = await started(hall, "wrestling", "Ash")
    await hall.enter(players["Ash"], "Aspen")
    await hall.wait(days=4)
    assert await card(hall) == [f"Ash vs {hall.game.builder.house[0].name}"]


async def test_two_players_with_no_house_meet_again(hall):
    await started(hall, "wrestling", "Ash Birch", house_fighters="off")
    for _ in range(12):
        await hall.wait(days=1)
    assert await phases(hall) == ["done", "done"]


async def test_with_nobody_to_book_it_skips_the_week_in_silence(hall):
    await started(hall, "wrestling", "")
    posts = await hall.notices()
    await hall.wait(days=4)
    assert await coming(hall) == ["Fight Night 2027-01-15 20:00:00"]
    assert await hall.notices() == posts


async def test_it_stops_in_a_dead_league_and_wakes_with_it(hall):
    players = await started(hall, "wrestling", "Ash Birch", idle_days=7)
    for _ in range(21):
        await hall.wait(days=1)
    assert await phases(hall) == ["done"]
    await fight_night.ask(players["Cedar"], hall.league.id, wanted=True)
    await hall.wait(days=4)
    assert len(await card(hall, 2)) == 2


async def test_after_a_pause_its_card_is_still_up_for_a_day(hall):
    await started(hall, "wrestling", "Ash Birch")
    await calendar.pause(hall.gm)
    await hall.wait(days=5)
    await calendar.resume(hall.gm)
    await hall.wait()
    assert (await phases(hall), await coming(hall)) == (["booked"], ["Fight Night 2027-01-10 12:00:00"])
    await hall.wait(days=1)
    assert await coming(hall) == ["Fight Night 2 2027-01-15 20:00:00"]


async def test_an_undone_card_is_not_drawn_again_and_an_undone_airing_keeps_the_series(hall):
    await started(hall, "wrestling", "Ash Birch")
    await hall.wait(days=4)
    await take_back(hall, "Drew up the card")
    assert await card(hall) == []
    for _ in range(8):
        await hall.wait(days=1)
    await take_back(hall, "went on air")
    assert (await phases(hall), await coming(hall)) == (["booked"], ["Fight Night 2027-01-22 20:00:00"])


async def test_there_is_only_ever_one_and_cancelling_it_turns_it_off(hall):
    players = await started(hall, "arena", "Ash")
    with pytest.raises(Refusal, match="on already"):
        await fight_night.start(hall.gm)
    await planning.cancel(hall.gm, 1)
    with pytest.raises(Refusal, match="Fight night is off"):
        await fight_night.ask(players["Birch"], hall.league.id, wanted=True)
    with pytest.raises(Refusal, match="Only a GM"):
        await fight_night.start(players["Ash"])
    await fight_night.start(hall.gm)
    await take_back(hall, "Cancelled the show")
    assert await column(hall, "SELECT id FROM shows WHERE books_itself") == [2]


async def test_a_campaign_has_none(hall):
    await hall.found("schools")
    with pytest.raises(Refusal, match="campaign makes"):
        await fight_night.start(hall.gm)


async def test_a_request_is_erased_with_its_player(hall):
    players = await started(hall, "duel", "Ash Birch")
    await privacy.delete(players["Ash"])
    assert await column(hall, "SELECT user_id FROM regulars") == [players["Birch"].user_id]


async def test_it_goes_on_after_a_restore_with_its_players_and_the_gms_words(hall):
    await started(hall, "wrestling", "Ash Birch")
    await words.add(hall.gm, "", "Good evening", part="opening")
    league = await emigrate(hall)
    await hall.wait(days=4)
    restored = await hall.value("SELECT id FROM shows WHERE league_id = ?", league.id)
    assert [item.text for item in (await cards.view_of(Visit(hall.office), restored)).items] == [
        *("The opening", "Ash vs Birch")
    ]


async def test_in_a_season_each_night_names_the_next_main_event_from_the_table_and_an_undo_keeps_it_off(hall):
    await started(hall, "wrestling", "Ash Birch Cedar Dogwood")
    await hall.wait(days=3, hours=8)
    await hall.wait(days=1)
    leaders = [line.holder for line in (await annals.view(hall.gm)).table[:2]]
    assert await card(hall, 2) == [" vs ".join(leaders)]
    assert (await hall.notices())[-1] == ShowCard(show_id=2)
    await take_back(hall, await hall.value("SELECT max(id) FROM actions"))
    await hall.wait(days=1)
    assert await card(hall, 2) == []


async def test_a_seasons_last_night_says_so_and_may_be_a_rematch(hall):
    players = await stock(hall, "wrestling", 2)
    await seasons.start(hall.gm, "Spring", 2)
    await fight_night.start(hall.gm)
    for who in players.values():
        await fight_night.ask(who, hall.league.id, wanted=True)
    await hall.wait(days=3, hours=8)
    assert (await cards.view_of(hall.gm, 1)).closes == ""
    await hall.wait(days=1)
    last = await cards.view_of(hall.gm, 2)
    assert (last.closes, len(last.items)) == ("Spring", 1)


async def test_a_drawn_match_is_in_its_players_corner_and_a_card_that_loses_it_says_so(hall):
    players = await started(hall, "wrestling", "Ash Birch")
    await hall.wait(days=3, hours=8)
    corners = [(await home.corner(players[name])).embeds[0].fields[0].value for name in ("Ash", "Birch", "Cedar")]
    assert ["📺 Match #1: Ash vs Birch, booked for Fight Night" in each for each in corners] == [True, True, False]
    await departures.retire(players["Ash"], (await hall.fighter("Ash")).id)
    shown = (await shows.show_card(hall.gm, ShowCard(show_id=1))).post.embeds[0].description
    assert shown.endswith("Nothing is left on the card. The show airs only if something is added.")
    call = await night_screens.call(hall.gm, fight_night.FightNightCall(league_id=hall.league.id))
    assert call.embeds[0].description.endswith("has closed, and new names go on the card after it.")
