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


def make(bout: DuelBout, duel: Duel, play: Play, events: list[Event]) -> None:
    """Make a legal play, and pass the turn unless it was free."""
    if play.action in FREE:
        _make_free(bout, duel, play, events)
        return
    mover = duel.mover
    if play.action is Action.FLEE:
        rounds.leave(duel, duel.seat, Exit.FLED, events)
    elif play.action is Action.DODGE:
        _dodge(duel, play, events)
    _take_hits(bout, duel, events)
    if not mover.out:
        _act(bout, duel, play, events)
    if not mover.out and mover.exhausted:
        events.append(Tired(duel.seat, attacks=not mover.attacks))
    mover.last_post = play.action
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
    blow = next(blow for blow in duel.hanging(duel.seat) if blow.attacker == play.foe)
    duel.blows = tuple(other for other in duel.blows if other is not blow)
    duel.mover.spent_dodges += DODGE_COST[blow.strike]
    events.append(Dodged(blow, reflexes=play.action is Action.REFLEXES))


def _take_hits(bout: DuelBout, duel: Duel, events: list[Event]) -> None:
    if not (blows := duel.hanging(duel.seat)):
        return
    mover = duel.mover
    for blow in blows:
        mover.spent_stamina += min(blow.damage, mover.stamina)
        crushed = crush(bout, duel, blow) if mover.stamina else 0
        mover.spent_dodges += crushed
        events.append(Landed(blow, crushed, mover.stamina, mover.full_stamina))
        if not mover.stamina:
            rounds.leave(duel, duel.seat, Exit.SUBDUED, events)
            break
    duel.blows = tuple(blow for blow in duel.blows if blow.target != duel.seat)


def _strike(bout: DuelBout, duel: Duel, play: Play, events: list[Event]) -> None:
    full = bonuses.damage(bout, duel, duel.seat, play.foe)
    used = min(play.pulled_to or full, full)
    blow = Blow(duel.seat, play.foe, play.action, used * MULTIPLIER[play.action])
    duel.blows += (blow,)
    duel.mover.spent_attacks += 1
    if play.action is Action.FEINT:
        duel.mover.feinted += (play.foe,)
    rounds.engage(bout, duel, play.foe, duel.seat, events)
    events.append(Struck(blow, pulled=used < full, finishing=blow.damage >= duel.fighters[play.foe].stamina))


def _breathe(duel: Duel, action: Action, events: list[Event]) -> None:
    mover = duel.mover
    change = min(STAMINA_CHANGE[action], mover.spent_stamina)
    mover.spent_stamina -= change
    if not mover.stamina:
        rounds.leave(duel, duel.seat, Exit.COLLAPSED, events)
        return
    mover.recovers += action is Action.RECOVER
    mover.quick_recoveries += action is Action.QUICK_RECOVERY
    if action in RESTS:
        mover.spent_attacks = mover.spent_dodges = 0
    events.append(Breathed(duel.seat, action, change, mover.stamina, mover.full_stamina))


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
