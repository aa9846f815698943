"""Every test here checks the log for tokens when it ends. This one makes the bot trip over a secret."""

import re
import sqlite3
from contextlib import closing

from tests.wire import payloads


async def test_an_error_over_sealed_orders_is_logged_under_its_reference_without_them(pit):
    await pit.open("duel")
    await pit.fight()
    call, player = await pit.turn()
    form = await pit.click(player, call, payloads.move(call))
    with closing(sqlite3.connect(pit.bot.database)) as database, database:
        database.execute('UPDATE steps SET prompts = \'[{"target": "left flank"\'')

    answer = await pit.submit(form, "A feint, then the throat.")
    assert answer.private
    (reference,) = re.findall(r"reference (\w+)\.", answer.text)
    await pit.bot.logged("ValidationError")
    log, pit.bot.log = pit.bot.log, ""
    assert f"Reference {reference}" in log
    assert "flank" not in log
    assert "feint" not in log
