"""Elo ratings, which only move between players."""

from collections.abc import Collection, Sequence
from itertools import combinations
from math import log10
from statistics import fmean

from bot.engine.careers import Career, Standing
from bot.engine.dice import Dice
from bot.engine.fights import Kind, Outcome
from bot.engine.figures import signed
from bot.games.duel.events import Event
from bot.games.duel.sheet import DuelBout, Duellist, DuelSettings

STAKE = 32
SCALE = 400


def standing(career: Career[Duellist, DuelSettings]) -> Standing:
    """Rank by rating."""
    sheet = career.sheet
    return Standing(sheet.rating, f"Rating {sheet.rating}" + ("" if sheet.rated_duels else " (untested)"))


def changes(sides: Sequence[int], ratings: Sequence[int], winner: int | None, out: Collection[int] = ()) -> list[int]:
    """Return each seat's change, which sum to nothing: points pass between pairs of foes.

    A side is as strong as its mean rating, and twice the fighters make it twice as likely to win.
    Sides that were `out` of a draw lost it. Nothing passes between two who both lost.
    """
    members = {side: [rating for own, rating in zip(sides, ratings, strict=True) if own == side] for side in sides}
    strength = {side: fmean(own) + SCALE * log10(len(own)) for side, own in members.items()}
    beaten = set(out) if winner is None else set(sides) - {winner}
    moved = [0] * len(sides)
    for (seat, side), (foe, other) in combinations(enumerate(sides), 2):
        if side != other and not beaten >= {side, other}:
            expected = 1 / (1 + 10 ** (min(strength[other] - strength[side], 10 * SCALE) / SCALE))
            score = 0 if side in beaten else 1 if other in beaten else 0.5
            foes = len(sides) - min(len(members[side]), len(members[other]))
            points = round(STAKE * (score - expected) / foes)
            moved[seat] += points
            moved[foe] -= points
    return moved


def settle(
    bout: DuelBout,
    careers: Sequence[Career[Duellist, DuelSettings]],
    _events: Sequence[Event],
    outcome: Outcome,
    _dice: Dice,
) -> None:
    """Move the ratings as they are now, since other duels may have ended after this one began."""
    if bout.exhibition or not outcome.contest:
        return
    if any(entrant.kind is not Kind.PLAYER for entrant in bout.entrants):
        for entrant, career in zip(bout.entrants, careers, strict=True):
            if entrant.kind is Kind.PLAYER:
                career.note("rating unchanged: a house fighter took part")
        return
    sides = [entrant.side for entrant in bout.entrants]
    moved = changes(
        sides, [career.sheet.rating for career in careers], outcome.winner, list(filter(outcome.lost, bout.sides))
    )
    for career, change in zip(careers, moved, strict=True):
        career.sheet.rating += change
        career.sheet.rated_duels += 1
        career.note(f"rating {career.sheet.rating} ({signed(change) if change else 'no change'})")
