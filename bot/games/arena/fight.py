"""A whole fight, of two sides, from the bell to the fall."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.dice import Dice
from bot.engine.fights import FightType, Outcome, Step
from bot.engine.figures import clock
from bot.games.arena.events import Bell, Card, Ending, Entry, Event, Exchange, Fall, Nerve, Tag, Verdict
from bot.games.arena.exchange import HURT, Combatant, arm_all, dropped, exchange, nerve_limit, outwit, turns_the_tables
from bot.games.arena.melee import FREE_FOR_ALL, Melee
from bot.games.arena.mischief import Mischief
from bot.games.arena.sheet import ArenaBout
from bot.games.arena.weaponskill import Grade

DEFAULT_MINUTES = 3
MOST_MINUTES = 30
BLOOD = 5
SECONDS_PER_FATIGUE = 20  # regained at the pole
SECONDS_BETWEEN_TAGS = 15

TYPES = (
    FightType("normal", "Normal", "Until one surrenders or drops"),
    FightType("first-blood", "First Blood", "The first Wound ends it. A quarter less experience"),
    FightType("blood", "Blood", "No surrender until five Wounds have been dealt"),
    FightType("no-surrender", "No Surrender", "Until one drops. More experience, and more deaths"),
    FightType("timed", "Timed", "A jury decides when time runs out", minutes=(1, MOST_MINUTES)),
    FightType("tag", "Tag Team", "Two a side, taking turns, to the first fall", per_side=(2, 2), most=4),
    FightType("xtreme-tag", "Xtreme Tag", "Two a side, no surrender, and both must drop", per_side=(2, 2), most=4),
    FREE_FOR_ALL,
)


@dataclass(slots=True)
class Corner:
    """One side: who is fighting, and who has been at the pole since when."""

    fighter: Combatant
    partner: Combatant | None = None
    since: int = 0
    next_tag: int = 0


def minutes(bout: ArenaBout) -> int:
    """Return the time limit. A fight of any type goes to the jury after half an hour."""
    return (bout.minutes or DEFAULT_MINUTES) if bout.type == "timed" else MOST_MINUTES


def wants_out(fighter: Combatant, partner: Combatant) -> bool:
    """Tell whether a gladiator is tired or hurt, and has a partner in better shape."""
    flagging = 3 * fighter.fatigue <= 2 * fighter.sheet.fatigue or fighter.wounds <= HURT
    return flagging and partner.fatigue + 3 * partner.wounds > fighter.fatigue + 3 * fighter.wounds + 5


def jury_card(bout: ArenaBout, events: Sequence[Event], side: int) -> Card:
    """Add up the harm that a side dealt, and its good or brilliant actions."""
    seats = bout.seats(side)
    wounds = fatigue = good_moves = 0
    for event in events:
        if isinstance(event, Exchange):
            if event.victim not in seats and event.result != "fumble":
                wounds += event.wounds
                fatigue += event.fatigue
            action = event.attack if event.attacker in seats else event.parry
            good_moves += action is not None and action.grade >= Grade.GOOD
    return Card(wounds, fatigue, good_moves)


class Fight:
    """The state of a fight while it is played."""

    def __init__(self, bout: ArenaBout, dice: Dice) -> None:
        self.bout = bout
        self.dice = dice
        self.events: list[Event] = []
        self.at = 0
        self.exchanges = 0
        self.blood = 0
        armed = arm_all(bout)
        self.mischief = Mischief(bout, armed, dice)
        sides = [[fighter for fighter in armed if fighter.side == side] for side in (0, 1)]
        self.corners = [Corner(first, partners[0] if partners else None) for first, *partners in sides]

    def play(self) -> Outcome:
        """Trade attacks until a side is beaten or time runs out."""
        first, second = self.corners
        opening = outwit(first.fighter, second.fighter, self.dice)
        self.events.append(Bell(first.fighter.seat, second.fighter.seat, opening))
        attacking, defending = (first, second) if opening.won else (second, first)
        limit = 60 * minutes(self.bout)
        while (at := self.at + 4 + self.dice.roll(6)) <= limit:
            self.at = at
            self.exchanges += 1
            event = exchange(at, attacking.fighter, defending.fighter, self.dice)
            self.events.append(event)
            self.blood += event.wounds
            self.mischief.blink(attacking.fighter, defending.fighter)
            struck, other = (defending, attacking) if event.victim == event.defender else (attacking, defending)
            if ending := self._ending(struck.fighter, event):
                if ending == "surrender" and (refusal := self.mischief.refuse(at, struck.fighter, other.fighter)):
                    self.events.append(refusal)
                    ending = dropped(struck.fighter, event) or ending
                self.events.append(Fall(at, struck.fighter.seat, other.fighter.seat, ending))
                if self.bout.type != "xtreme-tag" or not struck.partner:
                    return Outcome(other.fighter.side, ending, self.exchanges, clock(at))
                self._bring_in(struck, struck.partner, resting=None)
                attacking, defending = struck, other
                continue
            if foul := self.mischief.retort(event, struck.fighter, other.fighter):
                self.events.append(foul)
            if foul or turns_the_tables(event):
                attacking, defending = defending, attacking
            if attacking.partner:
                self._try_tag(attacking, attacking.partner, defending.fighter)
        return self._go_to_the_jury(limit)

    def _ending(self, fighter: Combatant, event: Exchange) -> Ending | None:
        if ending := dropped(fighter, event):
            return ending
        if event.wounds and self.bout.type == "first-blood":
            return "first blood"
        if event.wounds and fighter.wounds <= HURT and self._may_surrender():
            limit = nerve_limit(fighter.sheet.willpower, fighter.wounds, fighter.formulas)
            nerve = Nerve(self.at, fighter.seat, self.dice.roll(20), limit)
            self.events.append(nerve)
            return "surrender" if nerve.die > nerve.limit else None
        return None

    def _may_surrender(self) -> bool:
        if self.bout.type == "blood":
            return self.blood >= BLOOD
        return self.bout.type not in ("no-surrender", "xtreme-tag")

    def _try_tag(self, corner: Corner, partner: Combatant, opponent: Combatant) -> None:
        fighter = corner.fighter
        if self.at < corner.next_tag or not wants_out(fighter, partner):
            return
        contest = outwit(fighter, opponent, self.dice, tagging=True)
        self.events.append(Tag(self.at, fighter.seat, partner.seat, opponent.seat, contest))
        corner.next_tag = self.at + SECONDS_BETWEEN_TAGS
        if contest.won:
            self._bring_in(corner, partner, resting=fighter)

    def _bring_in(self, corner: Corner, fighter: Combatant, resting: Combatant | None) -> None:
        rested = fighter.fatigue + (self.at - corner.since) // SECONDS_PER_FATIGUE
        fighter.fatigue = max(min(rested, fighter.sheet.fatigue_left), 1)
        corner.fighter, corner.partner, corner.since = fighter, resting, self.at
        self.events.append(Entry(self.at, fighter.seat, fighter.left))

    def _go_to_the_jury(self, at: int) -> Outcome:
        verdict = Verdict(at, (jury_card(self.bout, self.events, 0), jury_card(self.bout, self.events, 1)))
        self.events.append(verdict)
        return Outcome(verdict.winner, "jury decision", self.exchanges, clock(at))


def begin(bout: ArenaBout, dice: Dice) -> Step[None, Event]:
    """Fight to the end: nobody has a choice to make."""
    fight = Melee(bout, dice) if bout.type == FREE_FOR_ALL.key else Fight(bout, dice)
    outcome = fight.play()
    return Step(None, fight.mischief.framed(fight.events), outcome=outcome)
