"""What can happen in a fight. Times are seconds from the bell."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple, TypeAlias

from pydantic import Field

from bot.engine.figures import clock  # noqa: F401 (released here)

Result: TypeAlias = Literal["fumble", "parried", "slipped", "hit", "special", "counter"]
Ending: TypeAlias = Literal["surrender", "knock-out", "exhaustion", "grave wounds", "first blood"]
Draught: TypeAlias = Literal["bulls_blood", "hares_foot", "poppy_milk"]
Trick: TypeAlias = Literal["sand", "low_blow"]


class Action(NamedTuple):
    """An attack or a parry: the d100, the grade that it drew, the d6, and the score with all bonuses."""

    percentile: int
    grade: int
    die: int
    score: int


class Contest(NamedTuple):
    """A d20 each, to which each adds for Tactics. A tie is rolled again."""

    own: int
    other: int
    won: bool


class Condition(NamedTuple):
    """What a gladiator has left."""

    wounds: int
    fatigue: int


_UNSETTLED = Condition(0, 0)


@dataclass(slots=True)
class Bell:
    """The first fighters contest the initiative."""

    seat: int
    opponent: int
    contest: Contest
    kind: Literal["bell"] = "bell"


@dataclass(slots=True)
class Exchange:
    """One attack and its answer, with the Wounds and Fatigue that it cost the victim."""

    at: int
    attacker: int
    defender: int
    attack: Action
    parry: Action | None = None
    result: Result = "fumble"
    slip: int | None = None  # the d100
    wounds: int = 0
    fatigue: int = 0
    contest: Contest | None = None  # the defender's bid for the initiative
    attacker_left: Condition = _UNSETTLED
    defender_left: Condition = _UNSETTLED
    kind: Literal["exchange"] = "exchange"

    @property
    def victim(self) -> int:
        """The seat that came off worse: the attacker's after a fumble or a counter."""
        return self.attacker if self.result in ("fumble", "counter") else self.defender

    @property
    def landed(self) -> bool:
        """Whether the attack struck home."""
        return self.result in ("hit", "special")


@dataclass(slots=True)
class Nerve:
    """A Willpower test: the d20 must not pass the limit."""

    at: int
    seat: int
    die: int
    limit: int
    kind: Literal["nerve"] = "nerve"


@dataclass(slots=True)
class Tag:
    """A bid to change places with the partner."""

    at: int
    seat: int
    partner: int
    opponent: int
    contest: Contest
    kind: Literal["tag"] = "tag"


@dataclass(slots=True)
class Entry:
    """A partner comes in, after a tag or a fall, with what the rest gave back. In a free-for-all, a second wind."""

    at: int
    seat: int
    left: Condition
    kind: Literal["entry"] = "entry"


@dataclass(slots=True)
class Fall:
    """A gladiator is beaten."""

    at: int
    seat: int
    by: int
    ending: Ending
    kind: Literal["fall"] = "fall"


@dataclass(slots=True)
class Clash:
    """The lots of a free-for-all bring two together, and they contest the initiative."""

    at: int
    seat: int
    opponent: int
    contest: Contest
    kind: Literal["clash"] = "clash"


@dataclass(slots=True)
class Horn:
    """Time has run out on a free-for-all, and those who are left draw."""

    at: int
    kind: Literal["horn"] = "horn"


@dataclass(slots=True)
class Dose:
    """A gladiator comes to the bell drugged."""

    at: int
    seat: int
    draught: Draught
    kind: Literal["dose"] = "dose"


@dataclass(slots=True)
class Foul:
    """A gladiator answers a hit with a dirty trick, and attacks next. `fatigue` and `left` are the victim's."""

    at: int
    seat: int
    victim: int
    trick: Trick
    fatigue: int
    left: Condition
    kind: Literal["foul"] = "foul"


@dataclass(slots=True)
class Refused:
    """A gladiator strikes one who has surrendered. The d6 adds to the margin."""

    at: int
    seat: int
    victim: int
    die: int
    wounds: int
    left: Condition
    kind: Literal["refused"] = "refused"


@dataclass(slots=True)
class Inquiry:
    """After the fight, the stewards roll a d100 for one who cheated."""

    at: int
    seat: int
    die: int
    limit: int
    kind: Literal["inquiry"] = "inquiry"

    @property
    def caught(self) -> bool:
        """Whether they saw it."""
        return self.die <= self.limit


class Card(NamedTuple):
    """What the jury credits to one side."""

    wounds: int
    fatigue: int
    good_moves: int

    @property
    def points(self) -> int:
        """A Wound scores 3, a point of Fatigue 1 and a good move 2."""
        return 3 * self.wounds + self.fatigue + 2 * self.good_moves


@dataclass(slots=True)
class Verdict:
    """Time has run out, and the jury shows a card for each side."""

    at: int
    cards: tuple[Card, Card]
    kind: Literal["verdict"] = "verdict"

    @property
    def winner(self) -> int | None:
        """The side with more points, if any."""
        first, second = (card.points for card in self.cards)
        return None if first == second else int(second > first)


Event: TypeAlias = (
    Bell | Exchange | Nerve | Tag | Entry | Fall | Verdict | Clash | Horn | Dose | Foul | Refused | Inquiry
)
StoredEvent = Annotated[Event, Field(discriminator="kind")]
