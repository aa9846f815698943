"""What clients send in place of a value: a choice's label, a mention or a username."""

import copy

import pytest
from discord.app_commands import Namespace

from bot.league.core.catalogue import GAMES
from bot.ui.kit.suggested import read_labels
from tests.support.server import commands_of


async def interaction_of(server, monkeypatch):
    """Return an interaction of the GM's, to send copies of: a round trip for every label would take minutes."""
    caught = []

    async def catch(interaction):
        caught.append(interaction)

    monkeypatch.setattr("bot.ui.kit.funnel.read_labels", catch)
    await server.gm.slash("league settings")
    return caught[0]


def sending(real, command, values):
    interaction, options = copy.copy(real), [{"name": name, "type": 3, "value": text} for name, text in values.items()]
    interaction.data, interaction._cs_command = {"options": options}, command
    interaction._cs_namespace = Namespace(interaction, {}, options)
    return interaction


@pytest.mark.parametrize("game", GAMES)
async def test_every_option_accepts_its_own_labels(server, game, monkeypatch):
    await server.found(game)
    await server.enter(server.gm, "Smith, Jr.", 2)
    await server.gm.slash("gm title create", name="Crown")
    await server.fight()
    await server.gm.slash("gm show create", name="Gala", when="in 2 days")
    await server.gm.slash("gm tournament create", name="Cup", entrants="Brakka, Smith, Jr.")
    real = await interaction_of(server, monkeypatch)
    context, relabelled = {"fighter": "Brakka", "key": "pacing"}, set()
    for command in commands_of(server):
        for option in (each for each in command.parameters if each.autocomplete):
            name, source = option.display_name, command._params[option.name]._annotation
            filled = {
                each.name: context[each.name] for each in command.parameters if each.name in context.keys() - {name}
            }
            choices = await source.autocomplete(sending(real, command, filled), "")
            for choice in choices[:2] + choices[2:][-2:]:
                interaction = sending(real, command, {name: choice.name} | filled)
                await read_labels(interaction)
                assert interaction.data["options"][0]["value"] == choice.value, (command.qualified_name, choice)
                relabelled |= {name} if choice.name != choice.value else set()
    assert relabelled >= {"league", "key", "value", "field", "template", "opponent"}


async def test_an_autocomplete_reads_the_label_in_another_option(server):
    await server.found("arena")
    key, *_ = await server.gm.actor.autocomplete(server.channel, "league set", "key", "threads")
    assert await server.gm.suggest("league set", "value", key=key["name"]) == ["on", "off"]
    assert "strength" in await server.gm.suggest("gm adjust", "field", fighter="Solène (blue)")


async def test_a_pasted_label_still_works_when_its_note_has_changed(server):
    await server.found("arena")
    assert "strength from" in await server.gm.slash("gm adjust", fighter="Brakka", field="strength (now 99)", value="9")


async def test_a_player_stands_for_their_fighter_or_offers_a_choice(server):
    await server.found("arena")
    user = server.env.create_user("amber_77")
    amber = type(server.red)(server.guild.add_member(user, nick="Lady A"), server.channel)
    await server.enter(amber, "Wren")
    for typed in ("amber_77", "@amber_77", "Lady A", f"<@{amber.id}>"):
        assert "Adjusted Wren" in await server.gm.slash("gm adjust", fighter=typed, money=1)
    await server.enter(amber, "Lark")
    asked = await server.red.slash("challenge", opponent="amber_77")
    assert "Lark or Wren" in asked
    await server.red.select(asked, "Wren")
    assert "Wren" in server.posted("Accept")
