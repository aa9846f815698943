"""Discord's limits, with the longest names and texts allowed. simcord refuses any message that is too large."""

import pytest

from bot.engine.careers import Counter
from bot.engine.names import NAME_LIMIT
from bot.league.core.catalogue import GAMES
from bot.ui.kit.text import escape
from tests import reference
from tests.support.server import Form, commands_of
from tests.wire import payloads


def longest(start, limit=NAME_LIMIT):
    """Return the name that grows most when it is escaped."""
    return start.ljust(limit, "*")


async def test_the_commands_fit(server):
    tree = server.env.bot.tree
    assert list(payloads.command_faults([command.to_dict(tree) for command in tree.get_commands()])) == []
    for command in commands_of(server):
        assert len(command.parameters) <= 25
        assert all(
            len(each.description) <= 100 and each.description[-1] != "…" for each in (command, *command.parameters)
        )


async def test_the_reference_is_true():
    assert reference.PAGE.read_text(encoding="utf-8") == await reference.text(), "run: python -m tests.reference"


async def fill_to_the_brim(form):
    typed = {key: each for key, each in form.inputs.items() if each["type"] == 4 and "placeholder" not in each}
    return await form.submit(
        **{key: longest(key, each["max_length"]) for key, each in typed.items() if key not in ("name", "call_out")}
    )


@pytest.mark.parametrize("game", GAMES)
async def test_every_screen_fits_with_the_longest_of_everything(server, game):
    await server.found(game, cast=False, name=longest("L"))
    largest = max((kind for kind in GAMES[game].fights.types if kind.offered), key=lambda kind: kind.per_side[1])
    each = min(largest.per_side[1], 4)
    people = [server.member(longest(str(number), 32)) for number in range(2 * each)]
    names = [longest(letter) for letter in "ABCDEFGH"[: 2 * each]]
    for number, (person, name) in enumerate(zip(people, names, strict=True)):
        await server.enter(person, name, number)
    first = people[0]
    for page in (await first.slash("fighter edit")).buttons:
        await fill_to_the_brim(await first.click(await first.slash("fighter edit"), page))
    await fill_to_the_brim(await first.slash("roleplay", call_out=names[-1]))
    reason = longest("R", 300)
    await server.gm.slash("gm title create", name=longest("T"))
    await server.gm.slash("gm title award", title=longest("T"), fighter=names[0], reason=reason)
    await first.slash("challenge", opponent=names[1], title=longest("T"))
    sides = {"side_a": ",".join(names[:each]), "side_b": ",".join(names[each:])}
    assert "Booked" in await server.gm.slash("gm book", **sides, type=largest.key, reason=reason)
    if GAMES[game].turns:
        await server.gm.slash("gm turn narrate", text=longest("N", 4000))
        assert not isinstance(await server.gm.slash("gm turn act"), Form)
        await server.gm.click(await server.gm.slash("gm turn end", winner=names[0], reason=reason), "Confirm")
    assert server.posted("Verify")

    fighter, league, rules = escape(names[0]), escape(longest("L")), GAMES[game]
    screens = {
        "stats": fighter,
        "me": fighter,
        "week": f"{league}: ",
        "roster": fighter,
        "rankings": fighter,
        "titles": escape(longest("T")),
        "shop": f"Shop: {fighter}" if Counter.SHOP in rules.stalls else "has no /shop",
        "wallet": "Wallet: " if rules.currency else "runs without money",
        "fighter train": f"Training: {fighter}" if Counter.TRAIN in rules.stalls else "has no /fighter train",
        "match list": fighter,
    }
    for command, words in screens.items():
        assert words in await first.slash(command)
    for command in ("gm desk", "gm log", "gm undo", "league settings"):
        assert "could not be delivered" not in await server.gm.slash(command)
    _headline, _, story = (await first.read_story(2)).partition("\n")
    assert fighter in story
    assert escape(names[-1]) in story
    assert "Verified" in await first.slash("match verify", id="2")
    for command in commands_of(server):
        for option in (each for each in command.parameters if each.autocomplete):
            choices = await server.gm.actor.autocomplete(
                server.channel, command.qualified_name, option.display_name, ""
            )
            assert list(payloads.choice_faults(choices)) == []
