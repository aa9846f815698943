"""Every command and every autocomplete, asked before a result and again while that is being told."""

import pytest

from bot.league.core import usecase
from bot.league.core.catalogue import GAMES
from bot.league.core.spoilers import NOT_YET
from bot.league.fights import odds
from tests.discord.test_access import options_for
from tests.support.server import Form, commands_of

GM_LOOKUPS = ("gm desk", "gm log")


async def forgotten(visit, work, name=""):
    return await visit.office.database.write(work, keep=False, name=name)


async def ask_everything(server, monkeypatch):
    """Return what a player in the title match is told, and the GM's lists. No action is kept."""
    told, red = {}, server.red
    with monkeypatch.context() as patched:
        patched.setattr(usecase, "commit", forgotten)
        patched.setattr(server.office, "secret", lambda: "the same dice")
        patched.setattr(odds, "MOST_BOUTS", 2)
        for command in commands_of(server):
            name = command.qualified_name
            if name.split()[0] in ("gm", "league", "privacy") and name not in GM_LOOKUPS:
                continue
            who, options = server.gm if name in GM_LOOKUPS else red, options_for(command, red)
            seen = await who.slash(name, **options)
            told[name] = (seen.title, seen.inputs) if isinstance(seen, Form) else (seen.text, seen.buttons)
        lists = {
            id(option._annotation): (command.qualified_name, option.display_name)
            for command in commands_of(server)
            for option in command._params.values()
            if option.autocomplete
        }
        for name, option in lists.values():
            asker = server.gm if name.split()[0] in ("gm", "league") else red
            told[name, option] = await asker.actor.autocomplete(server.channel, name, option, "")
        told["by DM"] = (await red.dm.slash("stats")).text
    return told


async def results(server):
    return await server.office.database.read(lambda db: db.value("SELECT count(*) FROM matches WHERE status = 'done'"))


@pytest.mark.parametrize("game", GAMES)
async def test_no_command_gives_a_result_away_before_it_is_told(server, monkeypatch, game):
    await server.found(game, pacing=60, odds_cooldown=0)
    await server.gm.slash("gm title create", name="The Belt")
    if GAMES[game].turns:
        await server.gm.slash("gm book", side_a="Brakka", side_b="Solène", title="The Belt")
        await server.wait(minutes=5)
        before = await ask_everything(server, monkeypatch)
        await server.blue.click(await server.blue.slash("match forfeit"), "Confirm")
    else:
        await server.gm.slash("gm show create", name="Havoc")
        await server.gm.slash("gm book", side_a="Brakka", side_b="Solène", title="The Belt", show="Havoc")
        with monkeypatch.context() as patched:
            patched.setattr(server.env.bot.scheduler, "nudge", lambda: None)
            await server.gm.slash("gm show air")
            before = await ask_everything(server, monkeypatch)
        assert await results(server) == 0
        await server.restart()
    assert await results(server) == 1

    during = await ask_everything(server, monkeypatch)
    assert len(during) > 50
    waits = {name for name in during if during[name] != before[name] and during[name][:1] == (NOT_YET,)}
    assert waits <= {"challenge", "fighter team", "match draw", "away"}
    assert {name: seen for name, seen in during.items() if name not in waits} == {
        name: seen for name, seen in before.items() if name not in waits
    }
    assert "Vacant" in during["titles"][0]

    await server.wait(hours=1)
    assert " beats " in await server.red.slash("match list")
