"""Where a duel stands between two moves."""

from dataclasses import dataclass, fields
from enum import StrEnum
from operator import attrgetter

from bot.games.duel.sheet import Form


class Action(StrEnum):
    """Every move, in the order of the buttons."""

    ATTACK = "attack"
    DODGE = "dodge"
    COUNTER = "counter"
    RECOVER = "recover"
    REST = "rest"
    FEINT = "feint"
    QUICK_RECOVERY = "quick_recovery"
    SECOND_WIND = "second_wind"
    REFLEXES = "reflexes"
    TRANSFORM = "transform"
    SHIFT = "change_form"
    HOWL = "howl"
    CALL = "call_for_help"
    FLEE = "flee"

    @property
    def label(self) -> str:
        """The words on the button."""
        words = self.replace("_", " ")
        return words.capitalize() if self in (Action.CALL, Action.SHIFT) else words.title()


FREE = frozenset({Action.SECOND_WIND, Action.REFLEXES, Action.TRANSFORM, Action.HOWL})
RESTS = frozenset({Action.REST, Action.QUICK_RECOVERY})
MULTIPLIER = {Action.ATTACK: 1, Action.COUNTER: 2, Action.FEINT: 3}
DODGE_COST = {Action.ATTACK: 1, Action.COUNTER: 2, Action.FEINT: 4}


class Exit(StrEnum):
    """How a fighter left the duel."""

    SUBDUED = "subdued"
    COLLAPSED = "collapsed"
    FLED = "fled"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class Blow:
    """A strike that hangs until its target's post."""

    attacker: int
    target: int
    strike: Action
    damage: int


@dataclass
class Fighter:
    """One seat. It counts what is spent, so that a change of bonuses moves what is left along with the maximum."""

    side: int
    form: Form
    full_attacks: int
    full_dodges: int
    full_stamina: int
    spent_attacks: int = 0
    spent_dodges: int = 0
    spent_stamina: int = 0
    rivals: tuple[int, ...] = ()  # the foes whose bonuses count
    feinted: tuple[int, ...] = ()
    recovers: int = 0
    quick_recoveries: int = 0
    second_winds: int = 0
    last_post: Action | None = None
    first_round: int = 1
    out: Exit | None = None
    rest_due: bool = False  # they bottomed out, whatever bonuses have come since

    @property
    def attacks(self) -> int:
        """Attacks left."""
        return max(self.full_attacks - self.spent_attacks, 0)

    @property
    def dodges(self) -> int:
        """Dodges left."""
        return max(self.full_dodges - self.spent_dodges, 0)

    @property
    def stamina(self) -> int:
        """Stamina left."""
        return self.full_stamina - self.spent_stamina

    @property
    def exhausted(self) -> bool:
        """Whether Attack or Dodge has bottomed out."""
        return self.rest_due or self.spent_attacks >= self.full_attacks or self.spent_dodges >= self.full_dodges


@dataclass
class Duel:
    """The fighters by seat, and the post that is being made."""

    fighters: list[Fighter]
    order: tuple[int, ...]
    seat: int
    round: int = 1
    posts: int = 0
    blows: tuple[Blow, ...] = ()
    tired: bool = False  # this post began exhausted
    free_moves: tuple[Action, ...] = ()  # made in this post
    callers: tuple[int, ...] = ()  # still waiting for an ally
    sides_that_called: tuple[int, ...] = ()
    gone: tuple[int, ...] = ()  # seats, in the order that they left

    @property
    def mover(self) -> Fighter:
        """The fighter whose post it is."""
        return self.fighters[self.seat]

    def active(self) -> list[int]:
        """Return the seats that are in the fight or on their way to it."""
        return [seat for seat, fighter in enumerate(self.fighters) if not fighter.out]

    def foes(self, seat: int) -> list[int]:
        """Return the seats that this one could attack now."""
        side = self.fighters[seat].side
        return [
            foe
            for foe, fighter in enumerate(self.fighters)
            if fighter.side != side and not fighter.out and fighter.first_round <= self.round
        ]

    def hanging(self, seat: int) -> list[Blow]:
        """Return the blows that a seat has yet to answer."""
        return [blow for blow in self.blows if blow.target == seat] if self.blows else []

    def copy(self) -> "Duel":
        """Return a duel to try a move on. This is many times faster than `deepcopy`."""
        twin = Duel(*_OF_A_DUEL(self))
        twin.fighters = [Fighter(*_OF_A_FIGHTER(fighter)) for fighter in self.fighters]
        return twin


# Each reads all the fields, in order. `vars` would leave the original slower to read ever after.
_OF_A_DUEL, _OF_A_FIGHTER = (attrgetter(*(field.name for field in fields(shape))) for shape in (Duel, Fighter))
