"""`undercard world`: a world's workbook without Discord or a database."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.engine.errors import Refusal
from bot.engine.game import AnyGame
from bot.engine.names import listed
from bot.engine.world import World
from bot.league.core import presets
from bot.league.gm import fairness
from bot.league.moving import cells, grid, world_book, world_file


def _read(game: AnyGame, settings: Any, file: Path) -> World:
    reading = world_file.read(game.key, settings.world, grid.content_of(file), file.name, cells.unit_of(game, settings))
    if reading.ignored:
        sys.stderr.write(f"Not read: {listed(reading.ignored)}.\n")
    if reading.faults:
        raise Refusal("\n".join(reading.faults))
    return reading.world


def settings_in(game: AnyGame, typed: str) -> Any:
    """Return a game's default settings in a world: the usual one, another that is shipped, or a workbook's."""
    if typed and typed not in presets.NAMES:
        return game.settings().within(_read(game, game.settings(), Path(typed)))
    preset = presets.named(game, typed) if typed else presets.USUAL
    return game.settings.model_validate(preset.settings).within(preset.world)


def write(game: AnyGame, settings: Any, file: Path) -> str:
    """Write a workbook, but never over one that may have been edited. Say what was done."""
    content = world_book.write(game.key, settings.world)
    try:
        with file.open("xb") as opened:
            opened.write(content)
    except OSError as error:
        raise Refusal(f"Cannot write {file}: {error.strerror}. Name another with --output.") from None
    return f"Wrote {file}. Edit it, and check it with: undercard world {game.key} {file}"


def check(game: AnyGame, settings: Any, file: Path, *, trials: bool) -> Iterator[str]:
    """Say what a workbook changes and whether that is fair, or refuse with its faults."""
    old, new = settings.world, _read(game, settings, file)
    changes = world_file.described(game.tables, old, new)
    yield from (f"{sheet}: {change}" for sheet, lines in changes.items() for change in lines)
    if not changes:
        yield "Nothing changes."
    elif trials:
        report = fairness.judge(game.key, settings, old, new)
        yield from map(str, report.verdicts)
        yield from [f"There was no time to try {listed(report.untried)}."] if report.untried else []
