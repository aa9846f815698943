"""How many requests a fight takes, on time and when its posts have had to wait."""

import re
from collections import Counter
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.engine.story import Line, Tone
from bot.league import delivery
from bot.league.core.context import Visit
from bot.league.core.notices import Story
from bot.league.fights import challenges, instalments
from bot.league.fights.challenges import Challenge
from bot.league.gm import titles, undo
from bot.store.database import Damaged
from bot.ui.delivery.presses import Presses
from bot.ui.kit.posts import Post
from bot.ui.kit.text import escape, story
from bot.ui.stories import passage
from tests.league.campaign import yard
from tests.support.screen import Screen

GAMES = ["arena", "wrestling"]


class Town(Screen):
    """A screen that opens threads, and shows a post once however often its nonce is sent."""

    def __init__(self, hall):
        super().__init__(hall)
        self.sent, town = {}, self

        class Channel(discord.TextChannel):
            async def create_thread(self, *, message, **_):
                town.requests.append("thread")
                return message

        self.channel = object.__new__(Channel)

    def get_guild(self, _guild_id):
        return SimpleNamespace(get_channel=lambda _: self.channel)

    async def send(self, nonce, **post):
        if nonce not in self.sent:
            self.sent[nonce] = await super().send(**post)
        return self.sent[nonce]

    async def watch(self):
        """Send each post when it is due."""
        while due := await self.hall.value("SELECT min(due_at) FROM outbox"):
            self.hall.clock.now += timedelta(seconds=max(due - self.hall.clock.now.timestamp(), 0))
            await self.settle()
        await self.check()

    def tells(self, stories):
        """Say whether the passages are on screen once, in order and together."""
        shown = "\n".join(message.text for message in self.messages.values())
        return _words(shown).count(_words(text(stories))) == 1


def _words(markdown):
    """Leave out the styles, which differ in a box."""
    return re.sub(r"[\s*#-]", "", markdown)


def text(stories):
    return "\n".join(story(each.lines, embedded=False) for each in stories)


async def ring(hall, game, *, house=False, **options):
    """Ring the bell for a challenge whose card is up. Return the screen, and the story that waits to be told."""
    hall.office.worker, hall.office.has_audience = yard.Inline(), True
    town = Town(hall)
    await hall.found(game)
    await titles.create(hall.gm, "The Belt", "world")
    await hall.enter(hall.red, "Ash")
    await hall.enter(hall.blue, "Birch", 1)
    await town.watch()
    town.requests.clear()
    opponent = await hall.value("SELECT name FROM fighters WHERE kind = 'house'") if house else "Birch"
    await challenges.issue(hall.red, Challenge(opponent, **options))
    if not house:
        await town.settle()
        await challenges.accept(hall.blue, 1, {})
    await hall.wait()
    return town, await hall.notices(Story)


@pytest.mark.parametrize("game", GAMES)
async def test_a_challenge_that_was_not_accepted_on_its_card_takes_an_edit_too(hall, game):
    town, stories = await ring(hall, game)
    await town.watch()
    assert town.requests == ["send", "edit", "thread", "send", "send", "send", "send"]
    assert town.tells(stories)


async def test_a_fight_that_nobody_had_to_accept_takes_six(hall):
    town, _ = await ring(hall, "arena", house=True)
    await town.watch()
    assert town.requests == ["send", "thread", "send", "send", "send", "send"]


@pytest.mark.parametrize("game", GAMES)
async def test_an_overdue_story_goes_out_in_one_message(hall, game):
    town, stories = await ring(hall, game)
    await hall.wait(minutes=5)
    await town.check()
    assert Counter(town.requests) == {"send": 3, "edit": 1, "thread": 1}
    assert town.tells(stories)


async def test_a_card_that_a_press_has_redrawn_is_put_back_if_that_is_undone_before_the_bell(hall):
    town = Town(hall)
    await hall.found("arena")
    await hall.enter(hall.red, "Ash")
    await hall.enter(hall.blue, "Birch", 1)
    await challenges.issue(hall.red, Challenge("Birch"))
    await town.settle()
    (card,) = town.find("Accept")
    await challenges.accept(hall.blue, 1, {})
    response = SimpleNamespace(is_done=lambda: False, edit_message=town.get_partial_message(card.id).edit)
    press = SimpleNamespace(message=card, extras={}, response=response)
    assert await Presses(Visit(hall.office)).redraw(press, Post("The bell has rung."))
    shown = await undo.preview(hall.gm, None)
    await undo.undo(hall.gm, shown.target.id, shown.digest)
    await town.check()
    assert "Accept" in card.buttons


async def test_a_card_is_not_looked_at_again_once_its_fight_has_been_told(hall):
    town, _ = await ring(hall, "arena", house=True)
    await town.settle()
    assert await hall.value("SELECT stale + veiled FROM posts WHERE kind = 'MatchCard'") == 0


async def test_changes_to_a_lobby_that_have_had_to_wait_share_one_edit(hall):
    town = Town(hall)
    await hall.found("wrestling")
    await hall.enter(hall.red, "Ash")
    await challenges.issue(hall.red, Challenge(type="battle royal"))
    await town.settle()
    town.requests.clear()
    for _ in range(3):
        await challenges.add_house_fighter(hall.red, 1)
    await town.check()
    assert town.requests == ["edit"]


async def test_a_passage_is_not_told_before_its_time_to_join_an_overdue_one(hall):
    town, stories = await ring(hall, "arena", title="The Belt")
    await hall.wait(seconds=9)
    await town.settle()
    (post,) = town.find(text(stories[:1]))
    assert text(stories[1:2]) in post.text
    assert await hall.notices(Story) == stories[2:]


async def test_a_title_match_is_told_passage_by_passage(hall):
    _, stories = await ring(hall, "arena", title="The Belt")
    dues = await hall.read(lambda s: s.db.column("SELECT due_at FROM outbox WHERE kind = 'Story' ORDER BY id"))
    assert len(stories) > 3
    assert [due - dues[0] for due in dues] == list(range(0, 8 * len(stories), 8))


async def test_a_post_that_was_sent_and_not_recorded_takes_in_no_more_lines(hall, monkeypatch):
    town, stories = await ring(hall, "arena", title="The Belt")
    record = delivery.delivered

    async def killed(who, letter, *outcome):
        if letter.kind == "Story":
            raise Damaged("killed")
        await record(who, letter, *outcome)

    monkeypatch.setattr(delivery, "delivered", killed)
    with pytest.raises(Damaged):
        await town.settle()
    monkeypatch.setattr(delivery, "delivered", record)
    await hall.wait(minutes=5)
    await town.check()
    assert town.tells(stories)


async def test_an_undo_takes_back_all_of_a_joined_post(hall):
    town, stories = await ring(hall, "arena")
    await hall.wait(minutes=5)
    await town.settle()
    lines = [escape(line.text) for each in stories for line in each.lines]
    assert all(map(town.find, lines))
    shown = await undo.preview(hall.gm, None)
    await undo.undo(hall.gm, shown.target.id, shown.digest)
    await town.check()
    assert len(town.find("This part of the fight was undone")) == 1
    assert not any(map(town.find, lines))


@pytest.mark.parametrize(
    ("lengths", "passages", "boxed"),
    [
        ([400, 400], [1, 1], False),
        ([400, 400, 400, 400, 400, 200, 200], [2, 2, 3], False),
        ([100, 100, 100, 1500], [2, 1, 1], False),
        ([900] * 8, [3, 2, 3], True),
        ([1500] * 4, [1, 2, 1], True),
        ([2500] * 8, [2, 2, 2, 2], True),
    ],
)
def test_passages_are_shared_among_three_posts_or_as_many_as_hold_them(lengths, passages, boxed):
    stories = [Story(match_id=1, lines=(Line("x" * length),)) for length in lengths]
    groups = instalments.share_out(stories)
    assert [len(group) for group in groups] == passages
    assert {instalments.joined(group).boxed for group in groups} == {boxed}


async def test_a_full_box_is_one_message():
    notice = Story(match_id=1, lines=(Line("x" * 94, Tone.ASIDE),) * (instalments.ROOM_IN_A_BOX // 100), boxed=True)
    (message,) = (await passage(None, notice)).split()
    assert [embed.description.count("x" * 94) for embed in message.embeds] == [40, 19]
