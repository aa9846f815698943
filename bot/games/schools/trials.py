"""Gear and peoples on trial. A kind of beast is tried in the beasts that are of it."""

from bot.engine.trials import Class, Trial
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.sheet import Gladiator
from bot.games.schools.tables import GEAR, SPECIES, Kind, Piece


def _priced(piece: Piece, rules: SchoolSettings) -> Class:
    return Class("bow" if piece.family == "bow" else piece.slot, piece.price, rules.money(piece.price))


def _armed(piece: Piece, sheet: Gladiator, _rules: SchoolSettings) -> tuple[Gladiator, Gladiator]:
    """Both are made strong enough for it. A weapon takes the place of the first, and two hands leave no shield."""
    without = sheet.model_copy(update={"strength": max(sheet.strength, piece.strength)})
    if piece.slot != "weapon":
        return without.model_copy(update={piece.slot: piece.key}), without
    kit = {"weapons": [piece.key, *sheet.weapons[1:]], "shield": "" if piece.two_handed else sheet.shield}
    return without.model_copy(update=kit), without


def _born(kind: Kind, sheet: Gladiator, rules: SchoolSettings) -> tuple[Gladiator, Gladiator]:
    """Put the same points on another people's Strength and Dexterity."""
    was = rules.gear.races[sheet.race]
    body = {key: getattr(sheet, key) - getattr(was, key) + getattr(kind, key) for key in ("strength", "dexterity")}
    return sheet.model_copy(update={"race": kind.key} | {key: max(value, 1) for key, value in body.items()}), sheet


TRIALS = {
    GEAR.name: Trial(_priced, _armed),
    SPECIES.name: Trial(lambda kind, _rules: None if kind.natural_weapon else Class("people"), _born),
}
