"""What each move does."""

from bot.games.duel import bonuses, rounds
from bot.games.duel.events import (
    Breathed,
    Called,
    Dodged,
    Event,
    Landed,
    Rallied,
    SizedUp,
    Struck,
    Tired,
    Transformed,
)
from bot.games.duel.legal import Play, crush
from bot.games.duel.sheet import DuelBout, Form
from bot.games.duel.state import DODGE_COST, FREE, MULTIPLIER, RESTS, Action, Blow, Duel, Exit

STAMINA_CHANGE = {Action.RECOVER: 1, Action.REST: -1, Action.QUICK_RECOVERY: 2}
_FLEE, _DODGE, _FEINT = Action.FLEE, Action.DODGE, Action.FEINT  # in Python 3.11 these are slow to read from the enum


def make(bout: DuelBout, duel: Duel, play: Play, events: list[Event]) -> None:
    """Make a legal play, and pass the turn unless it was free."""
    action, mover = play.action, duel.fighters[duel.seat]
    if action in FREE:
        _make_free(bout, duel, play, events)
        return
    if action is _FLEE:
        rounds.leave(duel, duel.seat, Exit.FLED, events)
    elif action is _DODGE:
        _dodge(duel, play, events)
    if duel.blows:
        _take_hits(bout, duel, events)
    if not mover.out and action is not _DODGE:
        _act(bout, duel, play, events)
    if not mover.out and mover.exhausted:
        events.append(Tired(duel.seat, not mover.attacks))
    mover.last_post = action
    duel.posts += 1
    rounds.pass_turn(bout, duel, events)


def _make_free(bout: DuelBout, duel: Duel, play: Play, events: list[Event]) -> None:
    duel.free_moves += (play.action,)
    match play.action:
        case Action.SECOND_WIND:
            duel.mover.second_winds += 1
            duel.mover.spent_attacks = duel.mover.spent_dodges = 0
            duel.tired = False
            events.append(Rallied(duel.seat))
        case Action.REFLEXES:
            _dodge(duel, play, events)
        case Action.TRANSFORM:
            _transform(bout, duel, play.form, events)
        case Action.HOWL:
            _call(duel, events, howl=True)


def _act(bout: DuelBout, duel: Duel, play: Play, events: list[Event]) -> None:
    if play.action in MULTIPLIER:
        _strike(bout, duel, play, events)
    elif play.action in STAMINA_CHANGE:
        _breathe(duel, play.action, events)
    elif play.action is Action.SHIFT:
        _transform(bout, duel, play.form, events)
    elif play.action is Action.CALL:
        _call(duel, events, howl=False)


def _dodge(duel: Duel, play: Play, events: list[Event]) -> None:
    for blow in duel.hanging(duel.seat):
        if blow.attacker == play.foe:
            duel.settle(blow)
            duel.mover.spent_dodges += DODGE_COST[blow.strike]
            events.append(Dodged(blow, play.action is Action.REFLEXES))
            return


def _take_hits(bout: DuelBout, duel: Duel, events: list[Event]) -> None:
    mover = duel.mover
    for blow in duel.hanging(duel.seat):
        duel.settle(blow)
        left = max(mover.stamina - blow.damage, 0)
        crushed = crush(bout, duel, blow) if left else 0
        mover.spent_stamina = mover.full_stamina - left
        mover.spent_dodges += crushed
        events.append(Landed(blow, crushed, left, mover.full_stamina))
        if not left:
            rounds.leave(duel, duel.seat, Exit.SUBDUED, events)
            return


def _strike(bout: DuelBout, duel: Duel, play: Play, events: list[Event]) -> None:
    action, foe, _, pulled_to = play
    mover, full = duel.mover, bonuses.damage(bout, duel, duel.seat, foe)
    used = min(pulled_to, full) if pulled_to else full
    blow = Blow(duel.seat, foe, action, used * MULTIPLIER[action])
    duel.blows += (blow,)
    mover.spent_attacks += 1
    if action is _FEINT:
        mover.feinted += (foe,)
    rounds.engage(bout, duel, foe, duel.seat, events)
    pulled, finishing = used < full, blow.damage >= duel.fighters[foe].stamina
    events.append(Struck(blow, pulled, finishing))


def _breathe(duel: Duel, action: Action, events: list[Event]) -> None:
    mover = duel.mover
    change = min(STAMINA_CHANGE[action], mover.spent_stamina)
    mover.spent_stamina -= change
    if not (left := mover.stamina):
        rounds.leave(duel, duel.seat, Exit.COLLAPSED, events)
        return
    if action in RESTS:
        mover.spent_attacks = mover.spent_dodges = 0
        mover.quick_recoveries += action is Action.QUICK_RECOVERY
    else:
        mover.recovers += 1
    events.append(Breathed(duel.seat, action, change, left, mover.full_stamina))


def _transform(bout: DuelBout, duel: Duel, form: Form, events: list[Event]) -> None:
    """Size is relative, so a new form changes the bonuses of the mover's foes as well."""
    pairs = [(duel.seat, rival) for rival in duel.mover.rivals]
    pairs += [(foe, duel.seat) for foe in duel.foes(duel.seat) if duel.seat in duel.fighters[foe].rivals]
    before = [bonuses.against(bout, duel, seat, foe) for seat, foe in pairs]
    duel.mover.form = form
    events.append(Transformed(duel.seat, form))
    for (seat, foe), old in zip(pairs, before, strict=True):
        if (new := bonuses.against(bout, duel, seat, foe)) != old:
            bonuses.size_up(bout, duel, seat)
            if not duel.fighters[foe].out:
                events.append(SizedUp(seat, foe, new))


def _call(duel: Duel, events: list[Event], *, howl: bool) -> None:
    duel.callers += (duel.seat,)
    duel.sides_that_called += (duel.mover.side,)
    events.append(Called(duel.seat, howl))
