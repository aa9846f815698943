"""A federation of twenty moves in with three years of history, and runs its first month."""

from datetime import timedelta

import discord

from tests.discord.test_moving import download
from tests.league.moving.test_past import book
from tests.support.server import Person

NAMES = [
    f"{first} {last}" for first in ("Ada", "Bo", "Cy", "Di") for last in ("Vane", "Marsh", "Okafor", "Reed", "Tull")
]
STYLES = ("Lucha", "Giant", "Technical", "Brawler")
WEEKS = 156


def federation(today):
    """Ada Vane has held the title for 70 days and beaten Old Tom each week. Everyone else has traded wins."""
    roster = [
        [name, STYLES[n % 4], "Heel" if n % 2 else "Face", "The Guild" if n in (1, 2) else "", "" if n else "200-3"]
        for n, name in enumerate(NAMES)
    ]
    reigns = [
        ["World Title", "Old Tom", f"{today - timedelta(1100):%B %d, %Y}", "", 12],
        ["World Title", "Ada Vane", today - timedelta(70), "", ""],
    ]
    results = []
    for week in range(WEEKS, 0, -1):
        day, show = f"{today - timedelta(weeks=week):%d/%m/%Y}", f"Havoc {WEEKS + 1 - week}"
        results.append([day, "Ada Vane", "Old Tom", "Pin", show, "World" if week in (10, 8, 4) else ""])
        results += [["", NAMES[1 + (week + n) % 19], NAMES[1 + (week + n + 9) % 19], "sub", "", ""] for n in range(6)]
    return book(
        Roster=[["Name", "Style", "Face or heel", "Stable", "Record"], *roster],
        Titles=[["Title", "Champion", "Won", "Lost", "Defences"], *reigns],
        Results=[["Date", "Winner", "Loser", "Finish", "Show", "Title"], *results],
    )


def announced(server, verdict):
    return next(seen for seen in server.public() if verdict in seen and "Verify" in seen.buttons)


async def column(server, sql):
    return await server.office.database.read(lambda db: db.column(sql))


async def test_a_federation_moves_in_and_runs_a_month(server):
    await server.found("wrestling", cast=False)
    gm, file = server.gm, ("havoc.xlsx", federation(server.now().date()))
    preview = await gm.slash("league import", file=file)
    assert "Add 20 fighters, 2 reigns and 1,092 results" in preview
    assert "kept as retired: 1 name. Old Tom." in preview
    await gm.click(preview, "Confirm")
    assert "nothing has changed" in await gm.slash("league import", file=file)
    lineage = await server.red.slash("titles")
    assert all(each in lineage for each in ("70 days · 2 defences", "1,030 days · 12 defences"))
    assert "Idle" not in lineage
    assert "Record **200–3**" in await server.red.slash("stats", fighter="Ada Vane")
    assert "Known only from the league's history" in await server.red.slash("stats", fighter="Old Tom")
    assert "From the league's history" in await server.red.slash("match view", id="1")

    await gm.slash("gm show create", name="Havoc 157", when="in 2 days", repeat="weekly")
    ladder = {"type": "ladder", "title": "World Title", "winner": "Ada Marsh", "run_in": "Ada Okafor"}
    await gm.slash("gm book", side_a="Ada Vane", side_b="Ada Marsh", show="Havoc 157", **ladder)
    await gm.slash("gm show fill")
    await server.wait(days=2, hours=1)
    assert "World Title goes to Ada Marsh!" in announced(server, "Ada Marsh beats Ada Vane")
    assert "Ada Okafor" in await gm.read_story(1093)

    await gm.slash("gm show fill")
    held = await gm.slash("gm result", winner="Di Tull", loser="Di Reed", finish="Gale Driver", show="Havoc 158")
    await (await gm.click(held, "Add a write-up")).submit(**{"write-up": "The lights go *out*."})
    assert not any("Gale Driver" in seen or "lights go" in seen for seen in server.public())
    await server.wait(days=7)
    assert "Written by a GM" in announced(server, "Di Tull beats Di Reed by Gale Driver")
    assert server.posted("The lights go *out*.")

    others = ", ".join(NAMES[10:])
    await gm.slash("gm book", side_a=NAMES[8], side_b=NAMES[9], others=others, type="battle-royal", show="Havoc 159")
    await server.wait(days=7)
    assert server.posted("beats 11 others")
    await gm.slash("gm show fill")
    await server.wait(days=7)
    assert await column(server, "SELECT name FROM shows WHERE status = 'over'") == [
        f"Havoc {n}" for n in range(157, 161)
    ]

    before = (await server.red.slash("titles")).text
    await gm.slash("gm result", winner="Bo Vane", loser="Ada Marsh", title="World Title", date="yesterday")
    assert "**Bo Vane** · won" in await server.red.slash("titles")
    await gm.click(await gm.slash("gm undo"), "Confirm")
    assert (await server.red.slash("titles")).text == before

    saved = await download(await gm.slash("league export"), ".undercard")
    guild = server.env.create_guild("Elsewhere")
    role = guild.create_role("Boss", permissions=discord.Permissions(manage_guild=True))
    there = Person(guild.add_member(gm.actor.user, roles=[role]), guild.create_text_channel("general"))
    assert "is restored" in await there.click(await there.slash("league import", file=saved), "Confirm")
    for command in ("titles", "rankings"):
        assert (await there.slash(command)).text == (await gm.slash(command)).text
