"""A duel as the league runs it: one choice a step."""

from collections.abc import Mapping

from bot.engine.dice import Dice
from bot.engine.display import Gauge
from bot.engine.errors import Refusal
from bot.engine.fights import Choice, Outcome, Step
from bot.engine.game import Silence, TurnPolicy
from bot.engine.names import counted, find
from bot.games.duel import moves, prompts, rounds
from bot.games.duel.events import Adjusted, Ended, Event, Left, Moved
from bot.games.duel.sheet import DuelBout, DuelSettings
from bot.games.duel.state import Duel, Exit

ENDINGS = {Exit.SUBDUED: "subdual", Exit.COLLAPSED: "exhaustion", Exit.FLED: "flight", Exit.WITHDRAWN: "forfeit"}


def policy(settings: DuelSettings) -> TurnPolicy:
    """Tell the league how to run the clock and the posts."""
    return TurnPolicy(settings.turn_hours, Silence(settings.on_silence), settings.prose)


def begin(bout: DuelBout, dice: Dice) -> Step[Duel, Event]:
    """Toss for the first post."""
    events: list[Event] = []
    return _step(bout, rounds.toss(bout, dice, events), events)


def advance(bout: DuelBout, duel: Duel, choices: Mapping[int, Choice], _dice: Dice) -> Step[Duel, Event]:
    """Play the mover's choice."""
    play = prompts.read_choice(bout, duel, choices[duel.seat])
    facing = [play.foe] if play.foe >= 0 else [blow.attacker for blow in duel.hanging(duel.seat)] + duel.foes(duel.seat)
    events: list[Event] = [Moved(duel.seat, play.action, facing[0], duel.mover.stamina, duel.mover.full_stamina)]
    moves.make(bout, duel, play, events)
    return _step(bout, duel, events)


def join(bout: DuelBout, duel: Duel, caller: int, _dice: Dice) -> Step[Duel, Event]:
    """Answer a call for help with the bout's last entrant."""
    if caller not in duel.callers:
        raise Refusal(f"{bout.entrants[caller].name} is no longer calling for help.")
    events: list[Event] = []
    rounds.admit(bout, duel, caller, events)
    return _step(bout, duel, events)


def withdraw(bout: DuelBout, duel: Duel, seat: int, _dice: Dice) -> Step[Duel, Event]:
    """Take a fighter out as a forfeit."""
    _refuse_if_out(bout, duel, seat)
    events: list[Event] = []
    rounds.remove(bout, duel, seat, Exit.WITHDRAWN, events)
    return _step(bout, duel, events)


def gauges(_bout: DuelBout, duel: Duel, seat: int) -> tuple[Gauge, ...]:
    """List a fighter's three gauges."""
    fighter = duel.fighters[seat]
    return (
        Gauge("Stamina", fighter.stamina, fighter.full_stamina, "stamina"),
        Gauge("Attack", fighter.attacks, fighter.full_attacks, "attack"),
        Gauge("Dodge", fighter.dodges, fighter.full_dodges, "dodge"),
    )


def set_gauge(bout: DuelBout, duel: Duel, seat: int, label: str, value: int, _dice: Dice) -> Step[Duel, Event]:
    """Set a gauge, with all that follows from it: a forced rest, its lifting, or the end."""
    _refuse_if_out(bout, duel, seat)
    gauge = find(label, {gauge.key: gauge for gauge in gauges(bout, duel, seat)}, "gauge")
    if not 0 <= value <= gauge.full:
        raise Refusal(f"{bout.entrants[seat].name}'s {gauge.label} can be from 0 to {gauge.full}.")
    fighter, spent = duel.fighters[seat], gauge.full - value
    events: list[Event] = [Adjusted(seat, gauge.label, value, gauge.full)]
    match gauge.key:
        case "stamina":
            fighter.spent_stamina = spent
        case "attack":
            fighter.spent_attacks, fighter.rest_due = spent, False
        case "dodge":
            fighter.spent_dodges, fighter.rest_due = spent, False
    if not fighter.stamina:
        rounds.remove(bout, duel, seat, Exit.SUBDUED, events)
    elif seat == duel.seat and gauge.key != "stamina":
        duel.tired = fighter.exhausted
    return _step(bout, duel, events)


def _refuse_if_out(bout: DuelBout, duel: Duel, seat: int) -> None:
    if duel.fighters[seat].out:
        raise Refusal(f"{bout.entrants[seat].name} is already out of this duel. Pick a fighter who is still in it.")


def _step(bout: DuelBout, duel: Duel, events: list[Event]) -> Step[Duel, Event]:
    if not rounds.over(bout, duel):
        return Step(duel, events, [prompts.ask(bout, duel)])
    winner = rounds.winner(bout, duel)
    duel.round = min(duel.round, bout.settings.round_cap)
    duel.blows = duel.callers = ()
    if len(rounds.sides_left(duel)) == 1:
        ending = next(ENDINGS[event.how] for event in events if isinstance(event, Left))
        events.append(Ended(winner))
    else:
        ending = "round cap"
        events.append(Ended(winner, tuple(round(100 * share) for share in rounds.shares(bout, duel))))
    outcome = Outcome(winner, ending, duel.posts, counted(duel.round, "round"), placings=rounds.placings(bout, duel))
    return Step(duel, events, outcome=outcome)
