"""A post or a timer that always fails reaches the desk with its cause, and holds nothing else up."""

from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.engine.errors import Refusal
from bot.league.core.feature import WIRING
from bot.league.core.notices import Announcement, Story, TurnCall
from bot.league.core.usecase import action
from bot.league.gm import desk, moderation
from bot.store import people
from bot.store.matches import Match, Phase
from bot.ui.delivery.mail import RENDERERS
from bot.ui.kit.posts import Panel, Upload
from tests.league.campaign import yard
from tests.league.test_on_screen import duel, league, move
from tests.support.screen import Screen


class Censor(Screen):
    """Refuses each message of which `objects` is true, with a status and a code."""

    def __init__(self, hall):
        super().__init__(hall)
        self.refusals = 0
        self.refuse(lambda _: False)

    def refuse(self, objects, status=400, code=0):
        self._objects, self._status, self._code = objects, status, code

    async def send(self, **post):
        if self._objects(SimpleNamespace(**post, words=str([post["content"], *(e.to_dict() for e in post["embeds"])]))):
            self.refusals += 1
            kind = discord.Forbidden if self._status == 403 else discord.HTTPException
            raise kind(SimpleNamespace(status=self._status, reason=""), {"code": self._code, "message": ""})
        return await super().send(**post)


@pytest.fixture
def screen(hall):
    hall.office.worker = yard.Inline()
    return Censor(hall)


@action
def announce(act, *texts):
    act.log("Announced.")
    for text in texts:
        act.post(Announcement(text=text))


async def waiting(hall):
    return (await desk.overview(hall.gm))[1]


async def answer(hall, verdict):
    await desk.decide(hall.gm, hall.league.id, (await waiting(hall))[0].key, verdict, {})


async def broken(*_):
    raise ZeroDivisionError("sealed orders")


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [(400, 200000, "AutoMod"), (403, 240000, "harmful links"), (400, 50035, "error 50035")],
)
async def test_a_move_that_discord_refuses_becomes_a_note_and_the_next_player_is_called(screen, status, code, cause):
    hall = await duel(screen)
    screen.refuse(lambda post: "free nitro" in post.words, status, code)
    await move(screen, "free nitro")
    await move(screen, "free nitro")
    assert len(screen.find("could not be shown")) == screen.refusals == 2
    assert list(screen.messages.values())[-1].pinged
    assert await hall.notices() == []
    (item,) = await waiting(hall)
    assert cause in item.question.text
    await answer(hall, "approve")
    assert await waiting(hall) == []


async def test_a_call_that_discord_refuses_keeps_its_ping_and_its_buttons(screen):
    await duel(screen)
    screen.refuse(lambda post: " to move" in post.words, code=200000)
    await move(screen)
    (note,) = screen.find("could not be shown")
    assert note.pinged
    assert note.buttons


@pytest.mark.parametrize(("status", "code", "cause"), [(403, 400001, "file uploads"), (400, 20009, "explicit")])
async def test_a_post_whose_files_are_refused_goes_without_them(screen, monkeypatch, status, code, cause):
    async def illustrated(_who, notice):
        return Panel("", notice.text).picture(Upload("picture.png", b"")).post()

    hall = await league(screen, "arena")
    monkeypatch.setitem(RENDERERS, Announcement, illustrated)
    screen.refuse(lambda post: post.files or "attachment://" in post.words, status, code)
    await announce(hall.gm, "Ash wins.")
    await screen.settle()
    assert screen.find("Ash wins.")
    (item,) = await waiting(hall)
    assert "without its pictures" in item.question.text
    assert cause in item.question.text


@pytest.mark.parametrize("kind", [Story, TurnCall])
async def test_a_post_that_cannot_be_drawn_becomes_a_note_and_someone_is_still_called(
    screen, monkeypatch, caplog, kind
):
    hall = await duel(screen)
    monkeypatch.setitem(RENDERERS, kind, broken)
    await move(screen)
    assert screen.find("could not be shown")
    assert list(screen.messages.values())[-1].pinged
    assert await hall.notices() == []
    (item,) = await waiting(hall)
    assert "ZeroDivisionError" in item.question.text
    assert any(record.args[0] in item.question.details for record in caplog.records)
    caplog.clear()


@pytest.mark.parametrize(("verdict", "shown"), [("discard", ["Two.", "Three."]), ("discard-all", [])])
async def test_discard_drops_one_post_unless_all_are_meant(screen, verdict, shown):
    hall = await league(screen, "arena")
    screen.hidden, before = True, len(screen.messages)
    await announce(hall.gm, "One.", "Two.", "Three.")
    await screen.settle()
    await answer(hall, verdict)
    screen.hidden = False
    await screen.settle()
    assert [each.text for each in screen.messages.values()][before:] == shown


@action
def whisper_and_announce(act):
    people.set_dms(act.db, 2, wanted=True)
    act.log("Whispered.")
    match = act.db.find(Match, 1)
    act.ping(2, "Psst.", after=match)
    act.post(Announcement(text="Aloud."), match=match)


@pytest.mark.parametrize(("failures", "arrives"), [(1, 1), (12, 0)])
async def test_a_dm_is_tried_again_for_a_time_apart_from_its_match(screen, failures, arrives):
    hall = await duel(screen)
    screen.refuse(lambda post: "Psst." in post.words and screen.refusals < failures, 503)
    await whisper_and_announce(hall.gm)
    await screen.settle()
    assert screen.find("Aloud.")
    for _ in range(failures):
        assert await waiting(hall) == []
        await hall.wait(hours=1)
        await screen.settle()
    assert len(screen.find("Psst.")) == arrives
    assert await hall.notices() == []


async def test_a_timer_that_fails_backs_off_and_waits_on_the_desk_until_it_works(screen, monkeypatch, caplog):
    hall, timer, fired = await duel(screen), WIRING.timers["matches"], []

    async def failing(*_):
        fired.append((hall.clock.now - due) // timedelta(minutes=1))
        await broken()

    monkeypatch.setitem(WIRING.timers, "matches", replace(timer, fire=failing))
    hall.clock.now = due = (await hall.match(1)).deadline
    for _ in range(16):
        await hall.wait()
        hall.clock.now += timedelta(minutes=1)
    assert fired == [0, 1, 3, 7, 15]
    assert sum(bool(record.exc_info) for record in caplog.records) == 1
    (item,) = await waiting(hall)
    assert item.question.text == "Match #1 is held up."
    assert "ZeroDivisionError" in item.question.details
    assert "sealed" not in item.question.details
    assert caplog.records[0].args[0] in item.question.details
    caplog.clear()

    monkeypatch.undo()
    step = (await hall.match(1)).step
    await answer(hall, "retry")
    await hall.wait()
    assert (await hall.match(1)).step > step
    assert await waiting(hall) == []


async def test_a_timer_that_refuses_gives_its_reason_and_leaves_the_desk_with_its_match(screen, monkeypatch, caplog):
    async def refusing(*_):
        raise Refusal("That took too long.")

    hall = await duel(screen)
    monkeypatch.setitem(WIRING.timers, "matches", replace(WIRING.timers["matches"], fire=refusing))
    await hall.wait(days=9)
    caplog.clear()
    assert "That took too long." in (await waiting(hall))[0].question.details
    await moderation.void(hall.gm, 1, "")
    assert (await hall.match(1)).status is Phase.CANCELLED
    assert await waiting(hall) == []
