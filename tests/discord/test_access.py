"""Every command and every control, tried by people who should get nowhere with it."""

import inspect

import discord
import pytest
from discord import AppCommandOptionType as OptionType

from bot.league.core.catalogue import GAMES
from bot.store import schema
from bot.ui.kit import controls
from tests.support.server import Form, Seen, commands_of

OPEN_TO_ALL = {"fighter create", "school found", "league create", "start-fighter", "found-school"}
OPEN_TO_ALL |= {"rumble", "rumble-join"}
FOR_GMS = ("gm", "league")
TYPED = {
    "id": "1",
    "match": "1",
    "action": "3",
    "key": "pacing",
    "title": "The Belt",
    "show": "Fight Night",
    "tournament": "The Cup",
    "side_b": "Solène",
    "opponent": "Solène",
    "partner": "Solène",
    "topic": "start",
    "league": "The Pit",
}
ARGUMENTS = {"counter": "shop", "label": "Profile", "move": "rest", "verdict": "approve", "kind": "all", "ticket": ""}


async def lively_league(server, game):
    """Give a league one of everything that a command or a control can name."""
    role = server.guild.create_role("Referees")
    await server.found(game, gm_role="Referees")
    await server.gm.slash("gm title create", name="The Belt")
    await server.gm.slash("gm title award", title="The Belt", fighter="Brakka")
    await server.gm.slash("gm show create", name="Fight Night")
    await server.gm.slash("gm tournament create", name="The Cup")
    await server.fight()
    await server.red.slash("challenge", opponent="Solène")
    await server.red.slash("rumble", minutes=1440)
    await server.set(review_fighters="on")
    await server.enter(server.green, "Vex")
    return role


async def snapshot(server):
    def dump(db):
        kept = [name for name in schema.tables(db) if name == "ledger" or name not in schema.BOOKKEEPING]
        return {name: db.run(f"SELECT * FROM {name}").fetchall() for name in kept}

    return await server.office.database.read(dump)


def options_for(command, person):
    """Fill each required option, and each that names a fighter or a match, with something that exists."""
    values = {OptionType.integer: 1, OptionType.attachment: ("file.csv", b"name\nVex"), OptionType.user: person.actor}
    wanted = [each for each in command.parameters if each.required or each.display_name in ("fighter", "match", "id")]
    return {
        each.display_name: each.choices[0].value
        if each.choices
        else values.get(each.type) or TYPED.get(each.display_name, "Brakka")
        for each in wanted
    }


async def custom_ids(server):
    """Yield each control, aimed at Brakka and at each match."""
    facts = "SELECT (SELECT id FROM fighters WHERE name = 'Brakka'), (SELECT max(id) FROM steps), max(id) FROM actions"
    brakka, step, action = await server.office.database.read(lambda db: db.run(facts).fetchone())
    known = ARGUMENTS | {"fighter_id": brakka, "author_id": brakka + 1, "target_id": brakka, "step_id": step}
    known |= {"action_id": action, "key": "p1", "seat": 0, "page": 0}
    found = set()
    for name, control in controls._CONTROLS.items():
        parameters = list(inspect.signature(control._handler).parameters.values())[1:]
        for varied in ({"match_id": 1, "mode": 0}, {"match_id": 1, "mode": 1}, {"match_id": 2, "mode": 0}):
            words = [(known | varied).get(each.name.lstrip("_"), 1) for each in parameters]
            found |= set() if name in OPEN_TO_ALL else {":".join(map(str, [name, *words]))}
    return sorted(found)


async def try_everything(server, person, channel):
    """Return what each command and control answered, having filled in any form that it opened."""
    answers = {}
    for command in commands_of(server):
        if command.qualified_name not in OPEN_TO_ALL:
            answers[command.qualified_name] = await person.slash(command.qualified_name, **options_for(command, person))
    for custom_id in await custom_ids(server):
        # The router does not mind what kind of control it is, and a list serves those that read a choice too.
        view = discord.ui.View().add_item(
            discord.ui.Select(custom_id=custom_id, options=[discord.SelectOption(label="1")])
        )
        view.stop()
        with server.env.time_context():
            message = await server.env.bot.get_channel(channel.id).send(view=view)
        answers[custom_id] = await person.select(Seen(message), "1")
    assert [name for name, answer in answers.items() if isinstance(answer, Form) or not answer.private] == []
    return answers


def unrefused_gm_commands(answers):
    for_gms = {name: seen for name, seen in answers.items() if name.split()[0] in FOR_GMS and " " in name}
    assert len(for_gms) > 30
    return {name: seen for name, seen in for_gms.items() if "Manage Server" not in seen}


@pytest.mark.parametrize("game", GAMES)
async def test_a_stranger_changes_nothing(server, game):
    await lively_league(server, game)
    before = await snapshot(server)
    answers = await try_everything(server, server.member("stranger"), server.channel)
    assert await snapshot(server) == before
    assert unrefused_gm_commands(answers) == {}


async def test_a_gm_who_has_lost_the_role_changes_nothing(server):
    role = await lively_league(server, "duel")
    referee = server.member("referee", role)
    pending = await referee.slash("gm undo")
    server.guild.remove_member(referee.actor)
    referee.actor = server.guild.add_member(referee.actor.user)

    before = await snapshot(server)
    assert "Only a GM" in await referee.click(pending, "Confirm")
    answers = await try_everything(server, referee, server.channel)
    assert await snapshot(server) == before
    assert unrefused_gm_commands(answers) == {}


@pytest.mark.parametrize("game", ["arena", "schools"])
async def test_a_player_of_another_guild_learns_and_changes_nothing(server, game):
    await lively_league(server, game)
    neighbour = await server.neighbour(game)

    def ours(tables):
        return {name: [row for row in rows if row[0 if name == "leagues" else 1] == 1] for name, rows in tables.items()}

    before = ours(await snapshot(server))
    answers = await try_everything(server, neighbour, neighbour.channel)
    assert ours(await snapshot(server)) == before
    assert {name: seen for name, seen in answers.items() if "Vex" in seen or "The Pit" in seen or " vs " in seen} == {}
