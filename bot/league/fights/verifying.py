"""Checking a result by running the fight again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from bot.engine.fights import Step
from bot.engine.names import counted
from bot.league.core.session import Session
from bot.league.core.usecase import long_lookup
from bot.league.fights import locating, plans
from bot.league.fights.fight import Fight, deed_of
from bot.league.fights.steps import Noting, hash_of, is_withheld
from bot.store.matches import Match, Origin, StepRow

LEAGUE_ENDINGS = ("ruling", "agreement")


class Finding(Enum):
    """What running a fight again showed."""

    SEALED = auto()  # it is not over, so its seed is secret
    NOT_FOUGHT = auto()
    WRITTEN = auto()
    IMPORTED = auto()
    LEFT_OUT = auto()  # of the export that its league was restored from
    OLD_RULES = auto()
    SAME = auto()
    DIFFERENT = auto()


@dataclass(frozen=True, slots=True)
class Proof:
    """A match's seeds with their hashes, oldest first: an undo gives it a new one. A secret seed is empty."""

    match: Match
    headline: str
    finding: Finding
    seeds: Sequence[tuple[str, str]]
    steps: int
    interventions: Sequence[str]
    has_dice: bool = False  # that the game can list


def rerun(fight: Fight) -> Iterator[tuple[StepRow, Step[Any, Any], list[int]]]:
    """Play each step that stands again. Yield its row, what it comes to, and how its dice fall."""
    rows = [row for row in fight.steps() if not row.struck and deed_of(row).played]
    present = len(fight.bout.entrants) - sum(deed_of(row).kind == "join" for row in rows)
    state = None
    for row in rows:
        deed = deed_of(row)
        present += deed.kind == "join"
        bout = replace(fight.bout, entrants=fight.bout.entrants[:present])
        step = deed.apply(fight.game, bout, state, dice := Noting(deed.dice(row.seed, row.number)))
        yield row, step, dice.rolled
        state = step.state


def replays(fight: Fight) -> bool:
    """Say whether the stored choices and seeds give the stored events and result."""
    outcome = None
    for row, step, _ in rerun(fight):
        if list(step.events) != fight.events_of(row):
            return False
        outcome = step.outcome
    match = fight.match
    if match.ending in ("", *LEAGUE_ENDINGS):
        return True
    return outcome is not None and (outcome.winner, outcome.ending) == (match.winner, match.ending)


def _ruling(row: StepRow) -> str:
    """Word a ruling. A step back is struck along with the move before it, yet what it took back stays so."""
    undone = row.struck and deed_of(row).kind != "back"
    return row.ruling + " This was later taken back." if undone else row.ruling


def _interventions(fight: Fight) -> list[str]:
    match, steps = fight.match, fight.steps()
    found = [*match.undos.splitlines(), *(_ruling(row) for row in steps if row.ruling)]
    handed = dict.fromkeys(deed.seat for deed in map(deed_of, steps) if deed.kind == "handover")
    found += [
        f"{fight.name(seat)} was given to another player, and went back to the default orders." for seat in handed
    ]
    if match.bout and match.origin is Origin.PLAYED:
        found += plans.disclosed(fight, sum(deed_of(row).rerolls for row in steps))
    if (match.stamina_a or match.stamina_b) and (match.bout or not match.secret):
        pools = " against ".join(str(stamina or "the usual") for stamina in (match.stamina_a, match.stamina_b))
        found.append(f"The GM set the Stamina: {pools}.")
    if unseeded := sum(is_withheld(row.seed) for row in steps if row.events and not row.struck):
        first = f"Its first {counted(unseeded, 'step')}" if unseeded > 1 else "Its first step"
        found.append(f"{first} came in an export, with the dice as they fell but without their seed.")
    return found


@long_lookup
def verify(s: Session, ref: str | int) -> Proof:
    """Run a finished match again from its seed and choices, and list what a GM did in it."""
    fight = locating.named(s, ref)
    match, played = fight.match, [row for row in fight.steps() if row.events and not row.struck]
    if not match.over:
        finding = Finding.SEALED
    elif match.origin is not Origin.PLAYED and match.bout:
        finding = Finding.WRITTEN if match.origin is Origin.WRITTEN else Finding.IMPORTED
    elif fight.left_out:
        finding = Finding.LEFT_OUT
    elif not played:
        finding = Finding.NOT_FOUGHT
    elif match.rules != fight.game.fights.version:
        finding = Finding.OLD_RULES
    else:
        finding = Finding.SAME if replays(fight) else Finding.DIFFERENT
    seeds = dict.fromkeys([*(row.seed for row in played), match.seed] if match.origin is Origin.PLAYED else ())
    shown = [(seed if match.over and not is_withheld(seed) else "", hash_of(seed)) for seed in seeds]
    has_dice = bool(played and fight.game.fights.rolls) and match.origin is Origin.PLAYED
    return Proof(match, fight.headline, finding, shown, len(played), _interventions(fight), has_dice)
