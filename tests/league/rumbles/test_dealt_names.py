"""A dealt fighter is named after their player, so the name must fit, and must go when the player is erased."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.league import privacy
from bot.league.core.notices import Story
from bot.league.core.usecase import action
from bot.league.fights import records, verifying
from bot.league.fights.verifying import Finding
from bot.league.gm import titles
from bot.league.gm.adjusting import Adjustment, Player, adjust
from bot.league.players import editing, teams
from tests import everyday
from tests.league.gm.test_worlds import SUNBLADE, edit
from tests.league.moving.movers import everything
from tests.league.moving.test_past import send
from tests.league.office import column, stock
from tests.league.rumbles.lobbies import field, gather
from tests.support.screen import Screen

both_games = pytest.mark.parametrize("game", ["arena", "wrestling"])


async def test_a_dealt_name_is_made_to_fit(hall):
    await stock(hall, "arena", 1)
    names = ["Quillon", "quillon", "Smith, J", "x" * 50, "\u200b", "Ash", "10", "October"]
    await gather(hall, [hall.player(20 + n, name) for n, name in enumerate(names)])
    plain = ["Quillon", "quillon II", "Smith J", "x" * 40, "Newcomer"]
    assert await field(hall) == [*plain, "Ash the Bold", "10 the Bold", "October the Bold"]


@both_games
async def test_erasing_a_member_takes_their_name_off_the_fighter_who_was_dealt_it(hall, game):
    players, screen = await stock(hall, game, 2), Screen(hall)
    member = hall.player(20, "Quillon")
    await gather(hall, [member, *players.values()])
    await hall.wait(minutes=10)
    await hall.fight(member, "Ash", players["Ash"])
    hall.clock.now += timedelta(days=8)
    await screen.settle()
    await privacy.delete(replace(member, user_name="Renamed since"))
    assert [line for line in (await everything(hall)).splitlines() if "quillon" in line.lower()] == []
    assert (await hall.fighter("Former Member")).gone
    assert [(await verifying.verify(hall.gm, each)).finding for each in (1, 2)] == [Finding.SAME] * 2


def test_every_word_of_the_codes_sentences_is_known_to_be_no_safe_name():
    listed = everyday.LIST.read_text(encoding="utf-8").split()
    assert everyday.words().difference(listed) == set(), "run: python -m tests.everyday"


@pytest.mark.parametrize("name", ["The", "a", "10", "rumble", "Entered", "Started", "Quillon"])
async def test_erasing_a_dealt_name_changes_no_other_word(hall, name):
    await hall.found("arena")
    await titles.create(hall.gm, "The Quillon Cup", "world")
    member = hall.player(20, name)
    (ticket,) = await gather(hall, [member])
    await hall.wait(minutes=10)
    before = await column(hall, "SELECT summary FROM actions ORDER BY id")
    await privacy.delete(member)
    after = await column(hall, "SELECT summary FROM actions ORDER BY id")
    renamed = [line if "Cup" in line else line.replace(ticket.fighter.name, "Former Member") for line in before]
    assert after[: len(before)] == renamed != before
    assert ". Entered Former Member in the rumble." in " ".join(after)


@pytest.mark.parametrize(
    ("name", "dealt"),
    [
        ("Entered Ash", "Entered “the Bold” Ash"),
        ("Entered Zofia", "Entered “the Bold” Zofia"),
        ("Was dealt", "Was “the Bold” dealt"),
        ("Entered Quillon", "Entered Quillon"),
        ("Quillon Zofia", "Quillon Zofia"),
        ("red_ash", "red_ash"),
    ],
)
async def test_erasing_a_dealt_name_leaves_what_is_said_of_others(hall, name, dealt):
    await hall.found("arena")
    member = hall.player(20, name)
    await gather(hall, [hall.player(21, "Ash"), hall.player(22, "Zofia"), member])
    assert (await field(hall))[-1] == dealt
    await hall.wait(minutes=10)

    async def said():
        told = " ".join(line.text for story in await hall.notices(Story) for line in story.lines)
        log = await column(hall, "SELECT summary FROM actions WHERE user_id IN (21, 22)")
        return log, told.replace(dealt, "").count("Zofia")

    before = await said()
    assert all(before)
    await privacy.delete(member)
    assert await said() == before
    assert dealt not in await everything(hall)


async def test_erasure_finds_the_surname_by_which_a_story_calls_them(hall):
    await hall.found("arena")
    member = hall.player(20, "Ada Quillon")
    await gather(hall, [member])
    await hall.wait(minutes=10)
    assert "Quillon" in (await everything(hall)).replace("Ada Quillon", "")
    await privacy.delete(member)
    assert "quillon" not in (await everything(hall)).lower()


async def rename(who, fighter, **profile):
    await editing.edit(who, fighter.id, "Profile", profile)


@pytest.mark.parametrize("other", ["Quillon", "Ada Quillon"])
async def test_erasing_a_dealt_name_leaves_another_fighter_who_bears_it_before_or_after(hall, other):
    players, member = await stock(hall, "arena", 2), hall.player(20, "Quillon")
    await rename(players["Ash"], await hall.fighter("Ash"), name="Quillon")
    await rename(players["Ash"], await hall.fighter("Quillon"), name="Ash")
    await hall.wait(minutes=1)
    (ticket,) = await gather(hall, [member])
    await hall.wait(minutes=10)
    await rename(member, ticket.fighter, name="Wren")
    await rename(players["Ash"], await hall.fighter("Ash"), name=other, short_name="Quillon")
    match = await hall.fight(players["Ash"], "Birch", players["Birch"])

    async def said():
        log = await column(hall, "SELECT summary FROM actions WHERE user_id IN (10, 11) OR decisive ORDER BY id")
        letters = await column(hall, f"SELECT body FROM outbox WHERE match_id = {match.id}")
        letters = list(map(json.loads, letters))
        return [line for line in log if "#1" not in line], letters, await records.story(hall.gm, match.id)

    before = await said()
    assert all("Quillon" in str(each) for each in before)
    await privacy.delete(member)
    assert await said() == before
    assert "Quillon" not in str(await records.story(hall.gm, 1))
    assert await hall.value("SELECT 1 FROM actions WHERE instr(summary, 'Was dealt Former Member')")


async def test_a_worlds_own_words_are_no_safe_name_and_outlast_an_erasure(hall):
    await hall.found("arena")
    await edit(hall, "Gear", **SUNBLADE)
    member = hall.player(20, "Quillon")
    await gather(hall, [hall.player(21, "Sunblade"), member])
    assert await field(hall) == ["Sunblade the Bold", "Quillon"]
    await edit(hall, "Gear", **SUNBLADE | {"name": "Quillon dagger"})
    await note(hall.gm, "Bought a Quillon dagger for Quillon.")
    await privacy.delete(member)
    assert "Bought a Quillon dagger for Former Member." in await column(hall, "SELECT summary FROM actions")


@action
def note(act, summary):
    act.enter(1)
    act.log(summary)


@pytest.mark.parametrize("name", ["Quillon", "Quillonbartholomewzarbo"])
async def test_erasure_finds_a_dealt_name_in_the_name_that_it_gave_a_team(hall, name):
    players, member = await stock(hall, "wrestling", 2), hall.player(20, name)
    await gather(hall, [member])
    await teams.propose(member, None, "Birch", "")
    await adjust(hall.gm, Adjustment(name, owner=Player(10, "player 10")))
    await teams.propose(players["Ash"], name, "Ash", "")
    await send(hall, f"Date,Winner,Loser\n2026-01-01,Ash,Birch\n2026-01-02,{name},Birch")
    await privacy.delete(member)
    assert "quillon" not in (await everything(hall)).lower()
    assert (await hall.fighter("Ash")).team == "Former Member & Ash"
    assert (await everything(hall)).count('"member_of":"Former Member & Ash"') == 2
