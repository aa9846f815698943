"""Species on trial."""

from bot.engine.trials import Class, Trial
from bot.games.duel.sheet import Duellist, DuelSettings, Form
from bot.games.duel.species import TABLE, Kin


class _Hasty(DuelSettings):
    foresight = 2


def hastened(rules: DuelSettings) -> DuelSettings:
    """Keep the rules, but look less far ahead, or there would be time for a handful of bouts."""
    return _Hasty.model_validate(dict(rules)).within(rules.world)


def _pair(kin: Kin, sheet: Duellist, _rules: DuelSettings) -> tuple[Duellist, Duellist]:
    """Put the same points in a body of the species' usual size."""
    sizes = {key: span.usual for key, span in kin.sizes.items()}
    return sheet.model_copy(update={**sizes, "species": kin.key, "form": Form.NATURAL}), sheet


TRIALS = {TABLE.name: Trial(lambda _kin, _rules: Class("species"), _pair)}
