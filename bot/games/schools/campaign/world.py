"""A campaign as its rules see it. Schools, gladiators and lots are known by keys that are never stored."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum

from pydantic import BaseModel, Field

from bot.engine.careers import Currency, Payment
from bot.games.schools.campaign.camps import Camp
from bot.games.schools.campaign.goods import Goods, Wares, wares_of
from bot.games.schools.campaign.renown import Road, Source
from bot.games.schools.ground import Ground, Work
from bot.games.schools.land import TOWN, Land
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.sheet import Gladiator
from bot.games.schools.summary import Showing
from bot.games.schools.tasks import Task

WEEKS_TO_DORMANCY = 2


class Theme(StrEnum):
    """The week's event in the arena."""

    COMBAT = "general combat"
    DUELS = "duel tournament"
    BEASTS = "beasts"


class Declaration(BaseModel):
    """Notice of a raid on the camp at a hex, which may come in `week` and no other."""

    at: str
    week: int


class Estate(BaseModel):
    """What a school has besides money and gladiators. Its goods are by hex, and those in town are in the bank."""

    stores: dict[str, Goods] = Field(default_factory=dict)
    camps: dict[str, Camp] = Field(default_factory=dict)
    raid: Declaration | None = None
    winnings: int = 0  # from the arena; whoever has less wins a tie
    missed: int = 0  # weeks in a row without orders
    blows: list[str] = Field(default_factory=list)  # last week's bad news, the worst first
    road: Road = Road.FAME  # that the house follows, or suggests orders for
    bought: list[str] = Field(default_factory=list)  # this week, of what the town sells once a week

    def at(self, place: str) -> Goods:
        """Return the goods on a hex, to read or to change."""
        return self.stores.setdefault(place, Counter())

    @property
    def dormant(self) -> bool:
        """Whether the school is safe, idle and not waited for."""
        return self.missed >= WEEKS_TO_DORMANCY


@dataclass(slots=True)
class Ludus:
    """A school. Its balance leaves out what its bids hold."""

    key: int
    name: str
    balance: int
    estate: Estate
    foes: frozenset[int] = frozenset()
    house: bool = False


@dataclass(slots=True)
class Member:
    """A gladiator, with this week's order if there is one. The arena's own fighters and beasts have no school."""

    key: int
    name: str
    school: int | None
    sheet: Gladiator
    order: Task | None = None
    active: bool = True  # neither dead, dying nor awaiting approval
    fit: bool = True  # active, and able to fight
    dead: bool = False

    @property
    def task(self) -> Task:
        """The order, or else last week's work."""
        return self.order or self.sheet.routine

    @property
    def points(self) -> int:
        """Strength and Dexterity together."""
        return self.sheet.strength + self.sheet.dexterity


@dataclass(frozen=True, slots=True)
class Lot:
    """Goods at auction: a school's, or with no seller the caravan's."""

    item: str
    count: int
    reserve: int
    seller: int | None = None
    key: int = 0


@dataclass(frozen=True, slots=True)
class Bid:
    """Money in escrow for a lot, or for the trainer to raise a gladiator's attribute."""

    school: int
    amount: int
    lot: int | None = None
    member: int | None = None
    stat: str = ""


@dataclass(frozen=True, slots=True)
class Fixture:
    """A fight that the week calls for, between sides of gladiators."""

    type: str
    at: str
    sides: Sequence[Sequence[int]]
    round: int = 1
    ground: Ground | None = None


@dataclass(frozen=True, slots=True)
class Fought:
    """How a fixture went. One that was called off has no showings."""

    fixture: Fixture
    winner: int | None = None  # a side
    showings: dict[int, Showing] = field(default_factory=dict)  # by gladiator
    destroyed: Sequence[Work] = ()


@dataclass(slots=True)
class World:
    """One week's snapshot, and then what the week makes of it."""

    week: int
    theme: Theme
    purse: int
    seed: str
    land: Land
    settings: SchoolSettings
    schools: dict[int, Ludus]
    members: dict[int, Member]
    lots: Sequence[Lot] = ()
    bids: Sequence[Bid] = ()
    fought: Sequence[Fought] = ()
    in_season: bool = False  # whether renown counts
    last_week: bool = False  # of the season

    @property
    def wares(self) -> Wares:
        """The league's goods."""
        return wares_of(self.settings.world)

    @property
    def money(self) -> Currency:
        """How the league writes money."""
        return self.settings.money

    def roll_call(self) -> list[Member]:
        """List the schools' gladiators by name, so that nothing depends on the order in which they came."""
        return sorted((each for each in self.members.values() if each.school), key=lambda each: each.name)

    def free(self, balance: int) -> str:
        """Word the money that no bid holds, to follow "has"."""
        return f"a debt of {self.money(-balance)}" if balance < 0 else f"{self.money(balance)} free"

    def roster(self, school: Ludus, at: str = "") -> list[Member]:
        """List a school's active gladiators, or its unit on one hex."""
        mine = [each for each in self.members.values() if each.school == school.key and each.active]
        return sorted((each for each in mine if at in ("", each.sheet.at)), key=lambda each: each.name)

    def school_of(self, member: Member) -> Ludus:
        """Return the school of a gladiator who has one."""
        return self.schools[member.school or 0]

    def holder(self, at: str) -> Ludus | None:
        """Return the school whose camp is on a hex."""
        return next((school for school in self.schools.values() if at in school.estate.camps), None)

    def place(self, at: str) -> str:
        """Name a hex for what is on it."""
        if at == TOWN:
            return self.settings.town
        holder = self.holder(at)
        return f"the camp of {holder.name} at {at}" if holder else f"the {self.land[at]} at {at}"


class Topic(StrEnum):
    """A heading of the chronicle."""

    ARENA = "In the arena"
    FIELD = "In the field"
    CAMPS = "In the camps"
    TOWN = "In town"
    FALLEN = "The price"


class Blow(IntEnum):
    """Bad news, from the worst."""

    DEATH = 0
    CAMP = 1
    LIMB = 2
    INJURY = 3


@dataclass(slots=True)
class Annals:
    """What a week did: public news, and for each school its private report and its money."""

    news: dict[Topic, list[str]] = field(default_factory=dict)
    reports: dict[int, list[str]] = field(default_factory=dict)
    payments: list[tuple[int, Payment]] = field(default_factory=list)
    made: Goods = field(default_factory=Counter)  # by work, or bought from the caravan
    used: Goods = field(default_factory=Counter)
    blows: dict[int, list[tuple[Blow, str]]] = field(default_factory=dict)
    renown: dict[int, Counter[Source]] = field(default_factory=dict)

    def announce(self, topic: Topic, text: str) -> None:
        """Tell everyone."""
        self.news.setdefault(topic, []).append(text[0].upper() + text[1:])

    def report(self, school: Ludus, text: str) -> None:
        """Tell one school."""
        self.reports.setdefault(school.key, []).append(text)

    def grieve(self, school: Ludus, blow: Blow, text: str) -> None:
        """Tell one school of a loss, which will head its report and stay on its plan for a week."""
        self.blows.setdefault(school.key, []).append((blow, text))

    def honour(self, school: Ludus, source: Source, points: int) -> None:
        """Add to a school's renown."""
        self.renown.setdefault(school.key, Counter())[source] += points

    def pay(self, school: Ludus, amount: int, cause: str, memo: str) -> None:
        """Move money into a school, or out of it."""
        school.balance += amount
        self.payments.append((school.key, Payment(amount, cause, memo)))
