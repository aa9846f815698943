"""A free-for-all: everyone against everyone, until one is left."""

from collections.abc import Sequence
from typing import TypeAlias

from bot.engine.dice import Dice
from bot.engine.fights import FightType, Outcome, placed
from bot.engine.figures import clock
from bot.games.arena.events import Clash, Condition, Entry, Event, Exchange, Fall, Foul, Horn, Nerve, Refused
from bot.games.arena.exchange import (
    HURT,
    Combatant,
    arm_all,
    at_the_bell,
    dropped,
    exchange,
    nerve_limit,
    outwit,
    turns_the_tables,
)
from bot.games.arena.mischief import Mischief
from bot.games.arena.sheet import ArenaBout

FREE_FOR_ALL = FightType(
    "free-for-all", "Free-for-all", "Up to 30, and the last one standing wins", sides=(3, 30), most=30, all_comers=True
)
SPELL = 40  # seconds between two drawings of lots
SECOND_WIND = Condition(wounds=5, fatigue=15)  # for putting someone out, or the cautious would win too often
LIMIT = 30 * 60

Moment: TypeAlias = Clash | Exchange | Nerve | Fall | Entry | Foul | Refused


def places(bout: ArenaBout, events: Sequence[Event]) -> tuple[int, ...]:
    """Place each seat by when they fell. Any who never did are level."""
    order = [event.seat for event in events if isinstance(event, Fall)]
    return placed([order.index(seat) if seat in order else len(order) for seat in range(len(bout.entrants))])


class Melee:
    """The state of a free-for-all while it is played. Only the lots say who meets whom, so no seat is favoured."""

    def __init__(self, bout: ArenaBout, dice: Dice) -> None:
        self.bout, self.dice = bout, dice
        self.events: list[Event] = []
        self.standing = arm_all(bout)
        self.mischief = Mischief(bout, self.standing, dice)

    def play(self) -> Outcome:
        """Draw lots and fight, spell after spell. The last two fight on without a break."""
        start, spared = 0, None
        while len(self.standing) > 1 and start < LIMIT:
            end = LIMIT if len(self.standing) == 2 else start + SPELL
            lots = sorted(self.dice.shuffled(self.standing), key=lambda each: each is not spared)
            spared = lots.pop() if len(lots) % 2 else None
            pairs = zip(lots[::2], lots[1::2], strict=True)
            spell = [event for pair in pairs for event in self._clash(*pair, start, end)]
            self.events += sorted(spell, key=lambda event: event.at)
            start = end
        return self._outcome()

    def _clash(self, one: Combatant, other: Combatant, at: int, end: int) -> list[Moment]:
        opening = outwit(one, other, self.dice)
        events: list[Moment] = [Clash(at, one.seat, other.seat, opening)]
        attacker, defender = (one, other) if opening.won else (other, one)
        while (at := at + 4 + self.dice.roll(6)) <= end:
            event = exchange(at, attacker, defender, self.dice)
            events.append(event)
            self.mischief.blink(attacker, defender)
            struck, foe = (defender, attacker) if event.victim == event.defender else (attacker, defender)
            ending = dropped(struck, event)
            if not ending and event.wounds and struck.wounds <= HURT:
                limit = nerve_limit(struck.sheet.willpower, struck.wounds, struck.formulas)
                nerve = Nerve(at, struck.seat, self.dice.roll(20), limit)
                events.append(nerve)
                ending = "surrender" if nerve.die > nerve.limit else None
            if ending == "surrender" and (refusal := self.mischief.refuse(at, struck, foe)):
                events.append(refusal)
                ending = dropped(struck, event) or ending
            if ending:
                self.standing.remove(struck)
                return [*events, Fall(at, struck.seat, foe.seat, ending), *self._second_wind(foe, at)]
            if foul := self.mischief.retort(event, struck, foe):
                events.append(foul)
            if foul or turns_the_tables(event):
                attacker, defender = defender, attacker
        return events

    def _second_wind(self, fighter: Combatant, at: int) -> list[Entry]:
        if len(self.standing) == 1:
            return []
        most = at_the_bell(fighter.sheet)
        fighter.wounds = min(fighter.wounds + SECOND_WIND.wounds, most.wounds)
        fighter.fatigue = min(fighter.fatigue + SECOND_WIND.fatigue, most.fatigue)
        return [Entry(at, fighter.seat, fighter.left)]

    def _outcome(self) -> Outcome:
        bout, last = self.bout, self.events[-1]
        by_seat = places(bout, self.events)
        placings = tuple(by_seat[bout.seats(side)[0]] for side in bout.sides)
        turns = sum(event.kind == "exchange" for event in self.events)
        if len(self.standing) == 1 and isinstance(last, Fall):
            return Outcome(self.standing[0].side, last.ending, turns, clock(last.at), placings=placings)
        self.events.append(Horn(LIMIT))
        return Outcome(None, "time limit", turns, clock(LIMIT), placings=placings)
