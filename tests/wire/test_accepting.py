"""The press that starts a fight is answered by redrawing its card."""

import pytest

from tests.wire import payloads
from tests.wire.process import until


@pytest.mark.parametrize(("game", "threads"), [("arena", "off"), ("duel", "on")])
async def test_the_answer_to_accept_is_the_only_edit_of_the_card(pit, game, threads):
    await pit.open(game, threads=threads)
    card, edits = await pit.challenge(), pit.fail("PATCH channels")
    assert (await pit.click(pit.blue, card, "Accept")).messages == [card]
    await until(lambda: pit.bot.value("SELECT began_at FROM matches"), "the bell")
    await pit.settled()
    assert not payloads.controls(card)
    assert edits.hits == 0


async def test_a_card_is_edited_if_the_answer_to_accept_is_lost(pit):
    await pit.open()
    card = await pit.challenge()
    pit.fail("POST interactions", 404, 10062, times=1)
    assert "It's on" in (await pit.click(pit.blue, card, "Accept")).text
    await pit.posted("Verify")
    assert "The bell has rung" in payloads.text(card)
