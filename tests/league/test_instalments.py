"""How many requests a fight takes, on time and when its posts have had to wait."""

from collections import Counter
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.engine.story import Line
from bot.league import delivery
from bot.league.core.notices import Story
from bot.league.fights import challenges, instalments
from bot.league.fights.challenges import Challenge
from bot.league.gm import titles, undo
from bot.store.database import Damaged
from bot.ui.kit.text import story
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
        return "".join(shown.split()).count("".join(text(stories).split())) == 1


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
async def test_an_accepted_challenge_takes_seven_requests(hall, game):
    town, stories = await ring(hall, game)
    await town.watch()
    assert town.requests == ["send", "edit", "thread", "send", "send", "send", "send"]
    assert town.tells(stories)


async def test_a_fight_that_nobody_had_to_accept_takes_six(hall):
    town, _ = await ring(hall, "arena", house=True)
    await town.watch()
    assert town.requests == ["send", "thread", "send", "send", "send", "send"]


@pytest.mark.parametrize(("game", "sent"), [("arena", 3), ("wrestling", 4)])
async def test_overdue_passages_go_out_in_as_few_messages_as_hold_them(hall, game, sent):
    town, stories = await ring(hall, game)
    await hall.wait(minutes=5)
    await town.check()
    assert Counter(town.requests) == {"send": sent, "edit": 1, "thread": 1}
    assert town.tells(stories)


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
    shown = await undo.preview(hall.gm, None)
    await undo.undo(hall.gm, shown.target.id, shown.digest)
    await town.check()
    assert len(town.find("This part of the fight was undone")) == 1
    assert not [line for each in stories for line in each.lines if town.find(story([line], embedded=False))]


@pytest.mark.parametrize(
    ("lengths", "passages"),
    [
        ([400, 400], [1, 1]),
        ([400, 400, 400, 400, 400, 200, 200], [2, 2, 3]),
        ([100, 100, 100, 1500], [2, 1, 1]),
        ([900] * 8, [2, 2, 2, 2]),
        ([1500] * 4, [1, 1, 1, 1]),
    ],
)
def test_passages_are_shared_among_three_posts_or_as_many_as_hold_them(lengths, passages):
    stories = [Story(match_id=1, lines=(Line("x" * length),)) for length in lengths]
    assert [len(group) for group in instalments.share_out(stories)] == passages
