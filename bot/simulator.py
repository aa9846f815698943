"""`undercard simulate`: fights without Discord or a database."""

import json
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import track

from bot.engine.dice import Dice, fingerprint
from bot.engine.errors import Refusal
from bot.engine.fights import Bout, Entrant, FightType, Kind
from bot.engine.game import AnyGame
from bot.engine.names import counted, find
from bot.engine.simulation import Tally, play_out, tally
from bot.engine.story import Pronouns
from bot.league.core import values
from bot.league.gm.settings import slot_named
from bot.ui.kit.text import punctuated

SHEET_LIMIT = 32 * 2**10
_NUMERALS = ("", " II", " III", " IV", " V", " VI", " VII", " VIII")


def settings_from(game: AnyGame, pairs: Sequence[str], start: Any = None) -> Any:
    """Apply KEY=VALUE pairs to some settings, or else to the game's defaults."""
    settings = start = start or game.settings()
    for key, equals, typed in (pair.partition("=") for pair in pairs):
        if not equals:
            raise Refusal(f"Write a setting as KEY=VALUE, not as “{key}”.")
        slot = slot_named(values.slots(settings), key, f"{game.key} setting")
        settings, _ = values.changed(settings, slot, slot.read(typed))
    return settings.within(start.world)


def _fighter(game: AnyGame, typed: str, settings: Any) -> tuple[str, Any]:
    """Read a sheet's file, or build a template, or take one of the house's fighters."""
    path = Path(typed)
    if path.suffix.lower() == ".toml" or path.is_file():
        try:
            if path.stat().st_size > SHEET_LIMIT:
                raise Refusal(f"A sheet can be up to {SHEET_LIMIT // 2**10} KB.")
            return game.read_sheet(path.read_text(encoding="utf-8-sig"), settings.world)
        except (OSError, UnicodeDecodeError, Refusal) as error:
            raise Refusal(f"{path}: {error}") from None
    known = {house.name: (house.name, house.sheet) for house in game.house(settings.world)}
    for shipped, own in zip(game.builder.templates, game.templates(settings), strict=True):
        known[shipped.name] = known[own.name] = own.name, game.builder.review(own.answers, settings).sheet
    name, sheet = find(typed, known, f"{game.key} template", f"See: undercard templates {game.key}")
    if sheet is None:
        raise Refusal(f"{name} is not a legal build under those settings.")
    return name, sheet


def bout_from(game: AnyGame, names: tuple[str, str], kind: FightType, settings: Any) -> Bout[Any, Any]:
    """Set two fighters against each other, each copied as often as the type needs."""
    fighters = [_fighter(game, name, settings) for name in names]
    house = {each.name: each for each in game.house(settings.world)}
    entrants: list[Entrant[Any]] = []
    for side in range(kind.sides[0]):
        name, sheet = fighters[side % 2]
        pronouns, beast = (house[name].pronouns, house[name].beast) if name in house else (Pronouns.THEY, False)
        for _ in range(kind.per_side[0] + (side if kind.uneven else 0)):
            numeral = _NUMERALS[sum(fighters[each.side % 2][0] == name for each in entrants)]
            entrants.append(Entrant(name + numeral, side, sheet, pronouns, Kind.BEAST if beast else Kind.HOUSE))
    return Bout(kind.key, tuple(entrants), settings)


def story(game: AnyGame, bout: Bout[Any, Any], seed: str) -> str:
    """Play one bout and tell it."""
    steps = list(play_out(game, bout, f"{seed}/0"))
    told = game.fights.tell(bout, [step.events for step in steps], Dice(fingerprint(seed), "words"))
    passages = [
        "\n".join(textwrap.fill(punctuated(line.text), 100) for line in lines) for step in told for lines in step
    ]
    for outcome in filter(None, [steps[-1].outcome]):
        winner = "No winner"
        if (side := outcome.winner) is not None:
            winner = f"{bout.side_name(side)} {'wins' if len(bout.seats(side)) == 1 else 'win'}"
        passages.append(f"{winner}, by {outcome.ending}{outcome.length and f' in {outcome.length}'}. Seed {seed}.")
    return "\n\n".join(passages)


def run(game: AnyGame, bout: Bout[Any, Any], seed: str, bouts: int) -> Tally:
    """Play many bouts, with a progress bar on a terminal."""
    numbers = range(bouts)
    bar = track(numbers, "Fighting", console=Console(stderr=True), transient=True) if sys.stderr.isatty() else numbers
    return tally(game, bout, seed, bar)


def _wins(results: Tally) -> list[int]:
    """Count A's wins and B's, whose copies take the sides in turn."""
    return [sum(count for side, count in results.wins.items() if side is not None and side % 2 == n) for n in (0, 1)]


def as_json(results: Tally, bout: Bout[Any, Any], seed: str) -> str:
    """Write results for a program."""
    return json.dumps(
        {
            "bouts": results.bouts,
            "names": [bout.side_name(side) for side in (0, 1)],
            "wins": _wins(results),
            "draws": results.wins[None],
            "mean_turns": results.turns / results.bouts,
            "endings": dict(results.endings.most_common()),
            "seed": seed,
        }
    )


def as_odds(results: Tally, bout: Bout[Any, Any], seed: str) -> str:
    """Write results for a person."""
    sides = [(bout.side_name(side), side) for side in bout.sides]
    width = max(len(name) for name in [*(name for name, _ in sides), *results.endings, "Draw"])
    lines = [f"{counted(results.bouts, 'bout')}, {results.turns / results.bouts:.1f} turns on average, seed {seed}", ""]
    lines += [
        f"{name:<{width}}  {results.share(side):6.1%} ± {results.margin(side):.1%}"
        for name, side in [*sides, ("Draw", None)]
    ]
    lines += ["", *(f"{name:<{width}}  {count / results.bouts:6.1%}" for name, count in results.endings.most_common())]
    return "\n".join(lines)
