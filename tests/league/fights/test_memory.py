"""A story knows its league: which lines were heard lately, and what lies behind the fight."""

import pytest

from bot.engine.lore import Meeting, Past, Tenure
from bot.league.fights import fight, player_actions
from bot.league.fights.matches import Card
from bot.league.gm import adjusting, titles
from tests.bench.stories import staleness, story_of


async def meet(hall, **options):
    match = await hall.fight(hall.red, "Bo", hall.blue, **options)
    while not match.over:
        await hall.wait(days=1)
        match = await hall.match(match.id)
    return match, await hall.read(lambda s: Card(s, match).bout), " ".join(await story_of(hall, match.id))


async def rivals(hall, game, **settings):
    await hall.found(game, pacing=0, **settings)
    await hall.enter(hall.red, "Ada", 0)
    await hall.enter(hall.blue, "Bo", 1)


async def test_no_line_of_a_deck_comes_again_until_the_rest_have_been_heard(hall):
    await rivals(hall, "wrestling")
    openings = []
    for _ in range(8):
        match, *_ = await meet(hall)
        openings.append((await story_of(hall, match.id))[1])
        await hall.wait(days=7)
    assert len(set(openings)) == 8


async def test_sparring_with_oneself_is_no_debut_and_its_forfeit_names_only_the_loser(hall):
    await rivals(hall, "duel")
    await hall.enter(hall.red, "Cy")
    match = await hall.fight(hall.red, "Cy", fighter="Ada")
    opening = " ".join(await story_of(hall, match.id))
    assert not any(words in opening for words in ("no record yet", "No duel stands", "will be counted"))
    assert await player_actions.forfeit(hall.red, match.id) == "Ada forfeited match #1."
    assert (await hall.match(match.id)).winner == 1


async def test_a_story_reads_the_same_after_later_matches(hall):
    await rivals(hall, "wrestling")
    await meet(hall)
    await hall.wait(days=7)
    match, _, told = await meet(hall)
    await hall.wait(days=7)
    await meet(hall)
    assert " ".join(await story_of(hall, match.id)) == told


@pytest.mark.parametrize("game", ["arena", "wrestling", "duel"])
async def test_a_story_leaves_the_decks_the_same_whether_it_is_remembered_or_told_again(hall, game):
    def decks(s):
        return fight.Fight(s, match).decks_after()

    await rivals(hall, game)
    match = await hall.fight(hall.red, "Bo", hall.blue)
    remembered = await hall.read(decks)
    fight._decks_left.clear()
    assert remembered.places
    assert await hall.read(decks) == remembered


async def test_the_last_meeting_and_the_time_away_are_those_on_record(hall):
    await rivals(hall, "arena", death="off")
    first, bout, _ = await meet(hall)
    assert (bout.lore.met, bout.lore.pasts) == (None, (Past(), Past()))
    await hall.wait(days=28)
    _, bout, told = await meet(hall)
    assert bout.lore.met == Meeting(first.winner, first.ending, 28)
    assert "four weeks" in told


async def test_a_new_weapon_is_news_for_one_fight(hall):
    await rivals(hall, "arena", death="off")
    await meet(hall, type="first-blood")
    await hall.wait(days=14)
    old = (await hall.sheet("Ada")).weapon
    await adjusting.adjust(hall.gm, adjusting.Adjustment("Ada", "weapon", "Club"))
    _, bout, told = await meet(hall, type="first-blood")
    assert [past.carried for past in bout.lore.pasts] == [old, ""]
    assert (
        f"the {bout.entrants[0].sheet.model_copy(update={'weapon': old}).kit_in(bout.settings.world)[0].called}" in told
    )
    await hall.wait(days=14)
    assert [past.carried for past in (await meet(hall, type="first-blood"))[1].lore.pasts] == ["", ""]


async def test_a_title_match_knows_the_reign_and_who_held_it_before(hall):
    await rivals(hall, "arena", death="off")
    await titles.create(hall.gm, "Iron Crown", "world")
    await titles.award(hall.gm, "Iron Crown", "Ada")
    await hall.wait(days=3)
    await titles.award(hall.gm, "Iron Crown", "Bo")
    await hall.wait(days=10)
    _, bout, told = await meet(hall, title="Iron Crown")
    assert (bout.lore.reign, bout.lore.former_holders) == (Tenure(10, 0), (0,))
    assert "ten days" in told


async def test_a_duel_opens_on_what_is_true_of_it(hall):
    await rivals(hall, "duel")
    match = await hall.fight(hall.red, "Bo", hall.blue)
    told = " ".join(await story_of(hall, match.id))
    assert any(words in told for words in ("no record yet", "No duel stands to", "the first that will be counted"))


@pytest.mark.parametrize(("last", "stale"), [("Ilse swings the old axe wide", 5), ("Ilse swings an axe too wide", 0)])
def test_the_benchmark_counts_runs_of_five_whoever_is_named(last, stale):
    assert staleness([["Odo swings the old axe"], [last]], window=1) == (stale, 6)
