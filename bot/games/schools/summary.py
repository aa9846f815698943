"""What a fight came to, read from its events."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.games.schools.events import Armed, Attacked, Battered, Event, Exit, Fumbled, Injured, Left, Paused, TurnBegan
from bot.games.schools.ground import Work, ground_of
from bot.games.schools.sheet import SchoolBout


@dataclass(slots=True)
class Showing:
    """One fighter's fight. Harm is as the dice gave it: `settle` decides what lasts."""

    seat: int
    left: int  # Strength at the end
    dealt: int = 0  # damage past armour, not counting any beyond a foe's last point
    taken: int = 0  # counted in the same way
    felled: list[int] = field(default_factory=list)
    out: Exit | None = None
    out_on: int | None = None  # the turn
    weeks_out: int = 0
    arms_lost: int = 0
    legs_lost: int = 0
    broken: list[str] = field(default_factory=list)  # this fighter's own weapons, whoever was holding them
    thrown: list[str] = field(default_factory=list)

    @property
    def yielded_unhurt(self) -> bool:
        """Whether this fighter gave up, or was withdrawn, without a scratch."""
        return self.out in (Exit.YIELDED, Exit.WITHDRAWN) and not self.taken


@dataclass(slots=True)
class Summary:
    """A whole fight."""

    fighters: list[Showing]  # by seat
    eliminated: list[int] = field(default_factory=list)  # seats, first out first
    destroyed: list[Work] = field(default_factory=list)

    def places(self) -> list[list[int]]:
        """Rank the seats, best first: by the turn of elimination, then by damage dealt. Ties share a list."""
        ranks: dict[tuple[bool, int, int], list[int]] = {}
        for showing in self.fighters:
            ranks.setdefault((not showing.out, showing.out_on or 0, showing.dealt), []).append(showing.seat)
        return [ranks[rank] for rank in sorted(ranks, reverse=True)]


def summarise(bout: SchoolBout, events: Sequence[Event]) -> Summary:
    """Add up the events so far."""
    fighters = [Showing(seat, entrant.sheet.strength) for seat, entrant in enumerate(bout.entrants)]
    summary, turn = Summary(fighters), 0
    owners: dict[tuple[int, str], int] = {}
    for event in events:
        match event:
            case TurnBegan():
                turn = event.number
            case Paused():
                for showing, seen in zip(fighters, event.fighters, strict=True):
                    showing.left = seen.left
            case Attacked():
                _count_attack(fighters[event.seat], fighters[event.target], event)
            case Injured():
                _count_injury(fighters[event.seat], event)
            case Left():
                _count_exit(summary, event, turn)
            case Armed(source=int(source)):
                owners[event.seat, event.weapon] = owners.get((source, event.weapon), source)
            case Fumbled(broke=True):
                fighters[owners.pop((event.seat, event.weapon), event.seat)].broken.append(event.weapon)
            case Battered(left=0):
                summary.destroyed.append(ground_of(bout).works[event.work])
    return summary


def _count_attack(attacker: Showing, target: Showing, attack: Attacked) -> None:
    felt = min(attack.wound, target.left)
    attacker.dealt += felt
    target.taken += felt
    target.left -= attack.wound
    if attack.style == "throw":
        attacker.thrown.append(attack.weapon)


def _count_injury(showing: Showing, crit: Injured) -> None:
    showing.weeks_out = max(showing.weeks_out, crit.weeks)
    showing.arms_lost += crit.injury == "arm"
    showing.legs_lost += crit.injury == "leg"


def _count_exit(summary: Summary, left: Left, turn: int) -> None:
    showing = summary.fighters[left.seat]
    showing.out, showing.out_on = left.how, turn
    summary.eliminated.append(left.seat)
    if left.by is not None:
        summary.fighters[left.by].felled.append(left.seat)
