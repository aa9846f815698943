"""Which moves the fighter whose post it is may make."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.games.duel.sheet import Ability, DuelBout, Form, kin_of
from bot.games.duel.state import DODGE_COST, MULTIPLIER, RESTS, Action, Blow, Duel

MOST_FIGHTERS = 8


class Play(NamedTuple):
    """A move in full. `foe` is the target of a strike, or the attacker whose blow is dodged."""

    action: Action
    foe: int = -1
    form: Form = Form.NATURAL
    pulled_to: int | None = None  # the Damage used, before any multiplying


def crush(bout: DuelBout, duel: Duel, blow: Blow) -> int:
    """Return the Dodges that a blow would drain if it landed now."""
    if not kin_of(bout, blow.attacker).bone_crusher:
        return 0
    target = duel.fighters[blow.target]
    spared = bout.settings.hyena_mercy and target.last_post in RESTS
    return max(min(MULTIPLIER[blow.strike], target.dodges - spared), 0)


def crushed_to_rest(bout: DuelBout, duel: Duel) -> bool:
    """Say whether taking the hanging blows would drain the mover's last Dodge, and so turn this post into a rest."""
    mover = duel.mover
    if bout.settings.hyena_mercy and mover.last_post in RESTS:
        return False
    if Action.SECOND_WIND in duel.free_moves or Action.REFLEXES in duel.free_moves:
        return False
    return 0 < mover.dodges <= sum(crush(bout, duel, blow) for blow in duel.hanging(duel.seat))


def stamina_after_hits(duel: Duel, dodged: int = -1) -> int:
    """Return what the hanging blows would leave of the mover's Stamina, one attacker's aside."""
    return max(duel.mover.stamina - sum(blow.damage for blow in duel.hanging(duel.seat) if blow.attacker != dodged), 0)


def quick_recoveries(bout: DuelBout, duel: Duel, seat: int) -> int:
    """Return how many Quick Recoveries a fighter has left, of one for each opponent."""
    if Ability.QUICK_RECOVERY not in bout.entrants[seat].sheet.abilities:
        return 0
    fighter = duel.fighters[seat]
    return len([other for other in duel.fighters if other.side != fighter.side]) - fighter.quick_recoveries


def has_second_wind(bout: DuelBout, duel: Duel, seat: int) -> bool:
    """Say whether a fighter's Second Wind is still to come."""
    return Ability.SECOND_WIND in bout.entrants[seat].sheet.abilities and not duel.fighters[seat].second_winds


def has_feint(bout: DuelBout, duel: Duel, seat: int, foe: int) -> bool:
    """Say whether a fighter can still Feint against a foe."""
    return Ability.FEINT in bout.entrants[seat].sheet.abilities and foe not in duel.fighters[seat].feinted


def fighting_plays(bout: DuelBout, duel: Duel) -> Iterator[Play]:
    """Yield every legal play but to call for help, to flee, or to spend the post on a change of form."""
    threatened = bool(duel.hanging(duel.seat))
    stands = (stamina_after_hits(duel) if threatened else duel.mover.stamina) > 0
    crushed = threatened and crushed_to_rest(bout, duel)
    has_dodged = Action.REFLEXES in duel.free_moves
    if stands and not duel.tired and not crushed:
        yield from _strikes(bout, duel)
        if not 0 < bout.settings.recover_limit <= duel.mover.recovers:
            yield Play(Action.RECOVER)
    if threatened and not duel.tired and not has_dodged:
        yield from _dodges(bout, duel)
    if duel.tired or not stands or not has_dodged:
        if stands and quick_recoveries(bout, duel, duel.seat):
            yield Play(Action.QUICK_RECOVERY)
        yield Play(Action.REST)
    if has_second_wind(bout, duel, duel.seat) and (duel.mover.spent_attacks or duel.mover.spent_dodges or crushed):
        yield Play(Action.SECOND_WIND)
    if Action.TRANSFORM not in duel.free_moves:
        forms = bout.entrants[duel.seat].sheet.forms_in(bout.settings.world)
        yield from (Play(Action.TRANSFORM, form=form) for form in forms if form is not duel.mover.form)


def plays(bout: DuelBout, duel: Duel) -> list[Play]:
    """Return every legal play, at full Damage."""
    legal = list(fighting_plays(bout, duel))
    kin, free_to_act = kin_of(bout, duel.seat), any(play.action is Action.ATTACK for play in legal)
    if kin.shifts and not kin.forms and free_to_act:
        legal += [Play(Action.SHIFT, form=form) for form in Form if form is not duel.mover.form]
    room = len(duel.fighters) + len(duel.callers) < MOST_FIGHTERS
    in_time = duel.round < bout.settings.round_cap
    if room and in_time and not bout.title and duel.mover.side not in duel.sides_that_called:
        if kin.howl:
            legal.append(Play(Action.HOWL))
        elif free_to_act:
            legal.append(Play(Action.CALL))
    return [*legal, Play(Action.FLEE)]


def _strikes(bout: DuelBout, duel: Duel) -> Iterator[Play]:
    for blow in duel.hanging(duel.seat):
        if blow.strike is Action.ATTACK:
            yield Play(Action.COUNTER, blow.attacker)
        elif blow.strike is Action.COUNTER and has_feint(bout, duel, duel.seat, blow.attacker):
            yield Play(Action.FEINT, blow.attacker)
    for foe in duel.foes(duel.seat):
        yield Play(Action.ATTACK, foe)


def _dodges(bout: DuelBout, duel: Duel) -> Iterator[Play]:
    for blow in duel.hanging(duel.seat):
        if DODGE_COST[blow.strike] <= duel.mover.dodges:
            if kin_of(bout, duel.seat).reflexes:
                yield Play(Action.REFLEXES, blow.attacker)
            yield Play(Action.DODGE, blow.attacker)
