"""Every test of the real process checks the log for tokens when it ends. This one makes the bot trip over a secret."""

import re
import sqlite3
from contextlib import closing


async def give_orders(pit, player):
    (moves,) = (await pit.click(player, await pit.posted("Give orders"), "Give orders")).messages
    return await pit.submit(await pit.click(player, moves, "Give orders"), "", pick=-1)


async def test_an_error_over_sealed_orders_is_logged_under_its_reference_without_them(pit):
    await pit.open("schools")
    await pit.fight()
    await give_orders(pit, pit.red)
    assert '"fallback":"yield"' in pit.bot.value("SELECT max(choice) FROM entrants")
    with closing(sqlite3.connect(pit.bot.database)) as database, database:
        database.execute("UPDATE entrants SET choice = rtrim(choice, '}')")

    answer = await give_orders(pit, pit.blue)
    assert answer.private
    (reference,) = re.findall(r"reference (\w+)\.", answer.text)
    await pit.bot.logged("ValidationError")
    log, pit.bot.log = pit.bot.log, ""
    assert f"Reference {reference}" in log
    assert not re.search('"(yield|berzerker)"', log)
