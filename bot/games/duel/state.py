"""Where a duel stands between two moves."""

# The default move's search spends its time here, and on lists this short a loop is quicker than a comprehension.
# ruff: noqa: PERF401

from dataclasses import dataclass
from enum import StrEnum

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


@dataclass(slots=True)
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
        return self.full_attacks - self.spent_attacks if self.spent_attacks < self.full_attacks else 0

    @property
    def dodges(self) -> int:
        """Dodges left."""
        return self.full_dodges - self.spent_dodges if self.spent_dodges < self.full_dodges else 0

    @property
    def stamina(self) -> int:
        """Stamina left."""
        return self.full_stamina - self.spent_stamina

    @property
    def exhausted(self) -> bool:
        """Whether Attack or Dodge has bottomed out."""
        return self.rest_due or self.spent_attacks >= self.full_attacks or self.spent_dodges >= self.full_dodges

    def copy(self) -> "Fighter":
        """Return a twin. Naming every field takes half the time of any general way."""
        return Fighter(
            self.side,
            self.form,
            self.full_attacks,
            self.full_dodges,
            self.full_stamina,
            self.spent_attacks,
            self.spent_dodges,
            self.spent_stamina,
            self.rivals,
            self.feinted,
            self.recovers,
            self.quick_recoveries,
            self.second_winds,
            self.last_post,
            self.first_round,
            self.out,
            self.rest_due,
        )


@dataclass(slots=True)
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
        side, foes = self.fighters[seat].side, []
        for foe, fighter in enumerate(self.fighters):
            if fighter.side != side and not fighter.out and fighter.first_round <= self.round:
                foes.append(foe)
        return foes

    def has_foe(self, seat: int) -> bool:
        """Say whether there are any `foes`, without listing them."""
        side = self.fighters[seat].side
        for fighter in self.fighters:
            if fighter.side != side and not fighter.out and fighter.first_round <= self.round:
                return True
        return False

    def hanging(self, seat: int) -> list[Blow]:
        """Return the blows that a seat has yet to answer."""
        blows = []
        for blow in self.blows:
            if blow.target == seat:
                blows.append(blow)
        return blows

    def settle(self, blow: Blow) -> None:
        """Take away a hanging blow, which has landed or missed."""
        self.blows = tuple([other for other in self.blows if other is not blow]) if len(self.blows) > 1 else ()

    def copy(self) -> "Duel":
        """Return a duel to try a move on. This is many times faster than `deepcopy`."""
        return Duel(
            [fighter.copy() for fighter in self.fighters],
            self.order,
            self.seat,
            self.round,
            self.posts,
            self.blows,
            self.tired,
            self.free_moves,
            self.callers,
            self.sides_that_called,
            self.gone,
        )
