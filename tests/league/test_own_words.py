import pytest

from bot.league import privacy
from bot.league.gm import undo
from bot.league.players import editing
from tests.league.gm.test_worlds import retold

WORDS = {"entrance": "Drums {a} [roll|stop], and the torches go out", "victory": "“Next!”"}


async def voiced(hall):
    await hall.found("arena")
    ada = await hall.enter(hall.red, "Ada")
    await editing.edit(hall.red, ada.id, "entrance", WORDS)
    return ada


async def test_a_match_keeps_the_words_that_it_was_told_in_until_their_writer_has_them_erased(hall):
    ada = await voiced(hall)
    match = await hall.fight(hall.red, hall.game.builder.house[0].name)
    story, _ = await retold(hall, match.id)
    assert "Here is Ada. Drums {a} [roll|stop], and the torches go out." in str(story)
    await editing.edit(hall.red, ada.id, "entrance", {"entrance": "", "victory": "Again"})
    assert await retold(hall, match.id) == (story, True)
    await privacy.delete(hall.red)
    story, verified = await retold(hall, match.id)
    assert verified
    assert "Drums" not in str(story)
    assert await hall.value("SELECT count(*) FROM own_words") == 0


@pytest.mark.parametrize("back", [0, 1], ids=["the words", "the fighter"])
async def test_they_can_be_undone(hall, back):
    await voiced(hall)
    assert await hall.value("SELECT victory FROM own_words") == "Next!"
    action = await hall.value("SELECT max(id) FROM actions") - back
    await undo.undo(hall.gm, action, (await undo.preview(hall.gm, action)).digest)
    assert await hall.value("SELECT count(*) FROM own_words") == 0
