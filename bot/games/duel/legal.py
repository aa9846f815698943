"""Which moves the fighter whose post it is may make."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from bot.games.duel.sheet import Ability, DuelBout, Form, kin_of
from bot.games.duel.state import DODGE_COST, MULTIPLIER, RESTS, Action, Blow, Duel

MOST_FIGHTERS = 8

# The default move's search runs these rules most, and in Python 3.11 a member is slow to read from its enum.
_ATTACK, _COUNTER, _DODGE, _REFLEXES = Action.ATTACK, Action.COUNTER, Action.DODGE, Action.REFLEXES
_QUICK, _WIND = Ability.QUICK_RECOVERY, Ability.SECOND_WIND


class Play(NamedTuple):
    """A move in full. `foe` is the target of a strike, or the attacker whose blow is dodged."""

    action: Action
    foe: int = -1
    form: Form = Form.NATURAL
    pulled_to: int | None = None  # the Damage used, before any multiplying


RECOVER, REST = Play(Action.RECOVER), Play(Action.REST)
QUICK_RECOVERY, SECOND_WIND = Play(Action.QUICK_RECOVERY), Play(Action.SECOND_WIND)
_aimed = cache(Play)  # there are few plays at a foe, and the default move's search asks for them over and over


def crush(bout: DuelBout, duel: Duel, blow: Blow) -> int:
    """Return the Dodges that a blow would drain if it landed now."""
    if not kin_of(bout, blow.attacker).bone_crusher:
        return 0
    target = duel.fighters[blow.target]
    spared = bout.settings.hyena_mercy and target.last_post in RESTS
    return max(min(MULTIPLIER[blow.strike], target.dodges - spared), 0)


def crushed_to_rest(bout: DuelBout, duel: Duel) -> bool:
    """Say whether taking the hanging blows would drain the mover's last Dodge, and so turn this post into a rest."""
    mover, drained = duel.mover, 0
    for blow in duel.hanging(duel.seat):
        drained += crush(bout, duel, blow)
    if not drained or (bout.settings.hyena_mercy and mover.last_post in RESTS):
        return False
    if Action.SECOND_WIND in duel.free_moves or Action.REFLEXES in duel.free_moves:
        return False
    return mover.dodges <= drained


def stamina_after_hits(duel: Duel, dodged: int = -1) -> int:
    """Return what the hanging blows would leave of the mover's Stamina, one attacker's aside."""
    left = duel.mover.stamina
    for blow in duel.hanging(duel.seat):
        if blow.attacker != dodged:
            left -= blow.damage
    return max(left, 0)


def quick_recoveries(bout: DuelBout, duel: Duel, seat: int) -> int:
    """Return how many Quick Recoveries a fighter has left, of one for each opponent."""
    if _QUICK not in bout.entrants[seat].sheet.abilities:
        return 0
    fighter = duel.fighters[seat]
    left = -fighter.quick_recoveries
    for other in duel.fighters:
        left += other.side != fighter.side
    return left


def has_second_wind(bout: DuelBout, duel: Duel, seat: int) -> bool:
    """Say whether a fighter's Second Wind is still to come."""
    return not duel.fighters[seat].second_winds and _WIND in bout.entrants[seat].sheet.abilities


def has_feint(bout: DuelBout, duel: Duel, seat: int, foe: int) -> bool:
    """Say whether a fighter can still Feint against a foe."""
    return Ability.FEINT in bout.entrants[seat].sheet.abilities and foe not in duel.fighters[seat].feinted


def plays_in_form(bout: DuelBout, duel: Duel) -> list[Play]:
    """Return every legal play but to call for help, to flee, or to change form."""
    mover, blows, tired = duel.mover, duel.hanging(duel.seat), duel.tired
    stands = (stamina_after_hits(duel) if blows else mover.stamina) > 0
    crushed = bool(blows) and crushed_to_rest(bout, duel)
    has_dodged = _REFLEXES in duel.free_moves
    legal: list[Play] = []
    if stands and not tired and not crushed:
        legal += _strikes(bout, duel, blows)
        if not 0 < bout.settings.recover_limit <= mover.recovers:
            legal.append(RECOVER)
    if blows and not tired and not has_dodged:
        legal += _dodges(bout, duel, blows)
    if tired or not stands or not has_dodged:
        if stands and quick_recoveries(bout, duel, duel.seat):
            legal.append(QUICK_RECOVERY)
        legal.append(REST)
    if (mover.spent_attacks or mover.spent_dodges or crushed) and has_second_wind(bout, duel, duel.seat):
        legal.append(SECOND_WIND)
    return legal


def transformations(bout: DuelBout, duel: Duel) -> list[Play]:
    """Return the changes of form that do not use the post."""
    if Action.TRANSFORM in duel.free_moves or not kin_of(bout, duel.seat).forms:
        return []
    forms = bout.entrants[duel.seat].sheet.forms_in(bout.settings.world)
    return [Play(Action.TRANSFORM, form=form) for form in forms if form is not duel.mover.form]


def fighting_plays(bout: DuelBout, duel: Duel) -> Iterator[Play]:
    """Yield every legal play but to call for help, to flee, or to spend the post on a change of form."""
    yield from plays_in_form(bout, duel)
    yield from transformations(bout, duel)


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


def _strikes(bout: DuelBout, duel: Duel, blows: list[Blow]) -> Iterator[Play]:
    for blow in blows:
        if blow.strike is _ATTACK:
            yield _aimed(_COUNTER, blow.attacker)
        elif blow.strike is _COUNTER and has_feint(bout, duel, duel.seat, blow.attacker):
            yield _aimed(Action.FEINT, blow.attacker)
    for foe in duel.foes(duel.seat):
        yield _aimed(_ATTACK, foe)


def _dodges(bout: DuelBout, duel: Duel, blows: list[Blow]) -> Iterator[Play]:
    for blow in blows:
        if DODGE_COST[blow.strike] <= duel.mover.dodges:
            if kin_of(bout, duel.seat).reflexes:
                yield _aimed(_REFLEXES, blow.attacker)
            yield _aimed(_DODGE, blow.attacker)
