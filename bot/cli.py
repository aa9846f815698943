"""The `undercard` command. Each subcommand imports what it needs, so that the worker process never loads discord."""

import asyncio
import logging
import secrets
import signal
import sys
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from bot.engine.errors import Refusal

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

GameName = Annotated[str, typer.Argument(metavar="GAME", help="arena, wrestling, duel or schools")]


@app.callback(invoke_without_command=True)
def undercard(version: Annotated[bool, typer.Option("--version", help="Print the version")] = False) -> None:
    """Run play-by-post fighting leagues on Discord."""
    if version:
        typer.echo(metadata.version("undercard"))


@app.command()
def run() -> None:
    """Run the bot, with DISCORD_TOKEN and UNDERCARD_DATABASE from the environment or .env."""
    from bot.config import configured

    config = configured()
    token = config.discord_token.get_secret_value().strip()
    if not token or not token.isascii() or not token.isprintable():
        raise Refusal(
            "DISCORD_TOKEN is missing or garbled. Create a bot at https://discord.com/developers/applications and put "
            "its token in .env, as DISCORD_TOKEN=... To look around without one, run: undercard demo"
        )
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    from bot.client import serve

    with suppress(KeyboardInterrupt):
        asyncio.run(serve(token, config.database))


@app.command()
def demo(
    game: Annotated[str, typer.Option(help="arena, wrestling, duel or schools")] = "arena",
    port: Annotated[int, typer.Option(min=0, max=65535, help="Any free one if left out")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page")] = True,
    world: Annotated[str, typer.Option(help="fantasy, for the arena's second world")] = "",
) -> None:
    """Try the real bot in a local browser page, with no token."""
    from bot.league.core import presets
    from bot.league.core.catalogue import game_named

    key, world = game_named(game).key, world and presets.key_of(game_named(game), world)
    try:
        from bot.demo import host
    except ModuleNotFoundError as error:
        raise Refusal(f'The demo needs {error.name}. In the checkout, run: pip install ".[demo]"') from None
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the temporary league is removed
    with suppress(KeyboardInterrupt):
        asyncio.run(host(key, port, announce=typer.echo, browser=browser, world=world))


@app.command()
def templates(game: GameName) -> None:
    """List a game's templates."""
    from bot.league.core.catalogue import game_named

    for template in game_named(game).builder.templates:
        typer.echo(template.name)


@app.command()
def simulate(
    game: GameName,
    a: Annotated[str, typer.Argument(metavar="A", help="A template's name or a TOML sheet")],
    b: Annotated[str, typer.Argument(metavar="B", help="The opponent, likewise")],
    kind: Annotated[str, typer.Option("--type", help="The type of fight")] = "",
    bouts: Annotated[int, typer.Option(min=1, max=10_000_000, help="One prints its story; more print odds")] = 1,
    seed: Annotated[str, typer.Option(help="The same seed gives the same fights")] = "",
    pairs: Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON")] = False,
    world: Annotated[str, typer.Option(metavar="FILE", help="A world's workbook, or fantasy")] = "",
) -> None:
    """Play fights between two builds."""
    from bot import simulator, world_files
    from bot.league.core.catalogue import game_named

    rules, seed = game_named(game), seed or secrets.token_hex(4)
    fight_type = rules.fight_type(kind) if kind else rules.fights.types[0]
    settings = simulator.settings_from(rules, pairs or [], world_files.settings_in(rules, world))
    bout = simulator.bout_from(rules, (a, b), fight_type, settings)
    if bouts == 1 and not as_json:
        typer.echo(simulator.story(rules, bout, seed))
    else:
        write = simulator.as_json if as_json else simulator.as_odds
        typer.echo(write(simulator.run(rules, bout, seed, bouts), bout, seed))


@app.command()
def roster(game: GameName, file: Annotated[Path, typer.Argument(help="A CSV or XLSX file")]) -> None:
    """Read a roster as /league import would, and print its fighters and history, or its faults."""
    from bot.league.core.catalogue import game_named
    from bot.league.moving import grid, roster_file

    rules = game_named(game)
    found = roster_file.read(rules.key, rules.settings(), grid.content_of(file))
    if found.ignored:
        typer.echo(f"Not read: {', '.join(found.ignored)}.", err=True)
    if faults := [*roster_file.by_row(found.faults), *found.past.faults]:
        raise Refusal("\n".join(faults))
    for note in found.past.notes:
        typer.echo(note, err=True)
    for each in found.recruits:
        typer.echo(f"{each.name}: {roster_file.summary(each, rules, rules.settings(), str(each.owner or ''))}")
    for line in found.past.lines():
        typer.echo(line)


@app.command(name="world")
def world_workbook(
    game: GameName,
    file: Annotated[Path | None, typer.Argument(help="An edited workbook, or one sheet as CSV, to check")] = None,
    start: Annotated[str, typer.Option("--from", help="Start from fantasy, or from another workbook")] = "",
    output: Annotated[Path | None, typer.Option(help="A new file to write; GAME-world.xlsx if left out")] = None,
    trials: Annotated[bool, typer.Option(help="Play what is new or changed, to see whether it is fair")] = True,
) -> None:
    """Write a game's world as a workbook or, given one, check it as /league world would."""
    from bot import world_files
    from bot.league.core.catalogue import game_named

    rules = game_named(game)
    settings = world_files.settings_in(rules, start)
    if file and output:
        raise Refusal("Give either a file to check or --output, not both.")
    if file:
        for line in world_files.check(rules, settings, file, trials=trials):
            typer.echo(line)
    else:
        typer.echo(world_files.write(rules, settings, output or Path(f"{rules.key}-world.xlsx")))


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="A new file to write")]) -> None:
    """Copy the database, even while the bot runs."""
    from bot.config import configured
    from bot.store import audit

    audit.backup(configured().database, file)
    typer.echo(f"Saved {file}.")


@app.command()
def check() -> None:
    """Check the database and its ledger. Exit with 0 when both are sound."""
    from bot.config import configured
    from bot.store import audit

    path = configured().database
    if faults := audit.check(path):
        raise Refusal("\n".join([f"{path} has problems. Stop the bot and restore a backup.", *faults[:50]]))
    typer.echo(f"{path} is sound, and every balance equals its ledger.")


def main() -> None:
    """Run a subcommand, turning a refusal into a message and exit status 1."""
    try:
        app()
    except Refusal as refusal:
        sys.exit(str(refusal))
