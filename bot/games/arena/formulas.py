"""The numbers of a fight that have changed since the first release, whose matches must still run as they did."""

from typing import NamedTuple

from bot.engine.world import World


class Formulas(NamedTuple):
    """The numbers by which one fight is played."""

    tactics_per_initiative: int
    shrugged: int  # force that costs no Fatigue, so that a feeble arm cannot win by tapping
    force_per_fatigue: int
    effort: int
    nerve_per_wound: int
    nerve_penalty: int


TODAY = Formulas(2, shrugged=7, force_per_fatigue=5, effort=8, nerve_per_wound=3, nerve_penalty=18)
FIRST = Formulas(1, shrugged=0, force_per_fatigue=7, effort=10, nerve_per_wound=2, nerve_penalty=12)

_FIRST_FIGURES = {
    "Quarterstaff": {"load": 1},
    "Short sword": {"damage": 7},
    "Mace": {"shock": 6},
    "Spear": {"damage": 7},
    "Hand axe": {"damage": 9},
    "War hammer": {"shock": 16},
    "Padded jacket": {"protection": 1},
    "Leather armour": {"protection": 3},
    "Scale shirt": {"protection": 6},
    "Chain mail": {"protection": 7},
    "Breastplate": {"protection": 11},
    "Full plate": {"protection": 14},
    "Buckler": {"protection": 1},
    "Tower shield": {"load": 3},
}
FIRST_GEAR = World.of({"Gear": _FIRST_FIGURES})
"""The first release had no worlds, so all its matches were fought with these."""
