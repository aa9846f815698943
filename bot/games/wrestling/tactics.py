"""The choices that a card leaves to the wrestler, made by their tactics."""

from bot.games.wrestling.cards import Chart, Effect, Guard, Move
from bot.games.wrestling.corners import Worker


def _risky(move: Move) -> bool:
    return bool(move.foul or move.contest or move.chart or move.span)


def shuns(move: Move, attacker: Worker, defender: Worker, *, lawless: bool) -> bool:
    """Say whether a wrestler would rather not try a move."""
    if move.team and not attacker.partners:
        return True
    if attacker.sheet.risks != "measured":
        return attacker.sheet.risks == "never" and _risky(move)
    if move.contest and not attacker.card.matches(defender.card, move.contest):
        return True
    if move.foul and not lawless:
        return attacker.fatigue <= defender.fatigue
    return move.chart is not None and move.chart is not Chart.DOUBLE_TEAM and defender.card.column(move.chart) == "A"


def prefers_second(first: Move, second: Move, attacker: Worker, defender: Worker, *, lawless: bool) -> bool:
    """Choose between the moves of a (ch) entry: one that is not shunned, and then the stronger."""

    def appeal(move: Move) -> tuple[bool, ...]:
        wanted = not shuns(move, attacker, defender, lawless=lawless)
        return wanted, move.finisher is not None, move.level > 2, move.level > 1, move.spot

    return appeal(second) > appeal(first)


def reverses(guard: Guard, defender: Worker) -> bool:
    """Say whether a defense roll is bad enough to spend a Reversal on."""
    if defender.sheet.reversals == "early":
        return guard.effect in (Effect.DOWN, Effect.PIN)
    return guard.effect is Effect.PIN and defender.fatigue > 0


def leaves(defender: Worker) -> bool:
    """Say whether a wrestler takes an (lv) entry's way out of the ring."""
    tactic = defender.sheet.retreats
    return tactic == "always" or (tactic == "measured" and defender.card.ring != "C")


def tags_out(attacker: Worker) -> bool:
    """Say whether a wrestler in control wants to tag."""
    if attacker.sheet.tags != "measured":
        return attacker.sheet.tags == "always"
    return attacker.corner.stamina * 2 <= attacker.corner.pool or attacker.partner.fatigue < attacker.fatigue
