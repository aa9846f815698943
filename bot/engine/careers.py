"""A fighter between fights, as rules see and change them."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import lru_cache
from typing import Generic

from bot.engine.errors import Refusal
from bot.engine.fights import Belt, C, Kind, Record, S
from bot.engine.forms import Answers, Field
from bot.engine.story import Person, Pronouns

ESCROW = "bid"
"""The cause of every ledger line that holds a bid or lets one go."""
STARTING_MONEY = "starting money"


@dataclass(frozen=True, slots=True)
class Currency:
    """How a game writes money: a pattern such as "{:,} gold" or "${:,}"."""

    pattern: str

    @classmethod
    @lru_cache(maxsize=64)
    def called(cls, unit: str) -> "Currency":
        """Write a sign such as £ before the number, and a word after it."""
        text = unit.replace("{", "{{").replace("}", "}}")
        return cls(f"{text}{{:,}}" if unicodedata.category(unit[-1]) == "Sc" else f"{{:,}} {text}")

    @property
    def unit(self) -> str:
        """The word or sign alone."""
        return self.pattern.replace("{:,}", "").format().strip()

    def __call__(self, amount: int) -> str:
        return ("−" if amount < 0 else "") + self.pattern.format(abs(amount))


@dataclass(frozen=True, slots=True)
class Payment:
    """A ledger line: its cause is a word or two, such as "purse", and its memo says which."""

    amount: int
    cause: str
    memo: str = ""
    to_manager: bool = False


@dataclass(frozen=True, slots=True)
class Books:
    """What some days added to a fighter's record, and the sums that came in and went out in them, by cause."""

    record: Record
    income: Mapping[str, int]
    outgoings: Mapping[str, int]


class Fate(StrEnum):
    """What a fight left of a fighter."""

    ALIVE = "alive"
    IN_DOUBT = "in doubt"  # the GM decides
    DEAD = "dead"


@dataclass(slots=True)
class Career(Generic[S, C]):
    """Rules change `sheet`, `fate` and `manager` and call the methods; the league stores the rest as it was."""

    name: str
    sheet: S
    settings: C
    today: date
    currency: Currency | None = None  # None where the league runs without money, and then no money moves
    balance: int = 0
    pronouns: Pronouns = Pronouns.THEY
    kind: Kind = Kind.PLAYER
    record: Record = field(default_factory=Record)
    fights: int = 0  # fought in this league, exhibitions included
    belt: Belt | None = None  # the best title held
    contender: bool = False  # first in line for a title
    committed: bool = False  # has made or accepted a challenge that is still to be fought
    manager: str = ""  # another player's fighter who manages this one; rules may only clear it
    clients: int = 0  # how many fighters this one manages; rules may only set it to 0, which releases them
    fate: Fate = Fate.ALIVE

    payments: list[Payment] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    news: list[str] = field(default_factory=list)
    client_names: Sequence[str] = ()
    released: list[str] = field(default_factory=list)  # the clients whom rules have let go, by name

    books: Callable[[date, date], Books] | None = None  # the league's, from one date up to but not on another
    suspension: int = 0  # days from today for which rules have just barred them; the league keeps it as it does a GM's
    retired: bool = False  # their days no longer pass

    @property
    def person(self) -> Person:
        """The fighter as phrases need them."""
        return Person(self.name, self.pronouns)

    def earn(self, amount: int, cause: str, memo: str = "") -> None:
        """Add money. A negative amount is taken even into debt, as a fine is."""
        if self.currency and amount:
            self.balance += amount
            self.payments.append(Payment(amount, cause, memo))

    def spend(self, amount: int, cause: str, memo: str = "") -> None:
        """Take money, or refuse if there is too little."""
        if shortfall := self.shortfall(amount):
            raise Refusal(shortfall)
        self.earn(-amount, cause, memo)

    def shortfall(self, price: int) -> str:
        """Say why a price is out of reach, or nothing if it is not."""
        if self.currency and price > max(self.balance, 0):
            return f"That costs {self.currency(price)} and {self.name} has {self.currency(self.balance)}."
        return ""

    def pay_manager(self, amount: int, cause: str) -> None:
        """Pay a cut, which another player's manager receives."""
        if self.currency and amount:
            self.balance -= amount
            self.payments.append(Payment(-amount, cause, self.manager, to_manager=bool(self.manager)))

    def note(self, text: str) -> None:
        """Say what changed: on the result card after a fight, in the reply to a command, or in a private notice."""
        self.notes.append(text)

    def announce(self, text: str) -> None:
        """Tell the whole league, in a full sentence."""
        self.news.append(text)


class Counter(StrEnum):
    """The command under which an offer appears."""

    TRAIN = "train"
    SHOP = "shop"
    EQUIP = "equip"


class Consent(StrEnum):
    """Who else must agree to an offer."""

    NOBODY = "nobody"
    GM = "gm"
    MANAGER = "manager"  # the player picks another player's fighter, who becomes `Career.manager`


@dataclass(frozen=True, slots=True)
class Offer:
    """Something to train, buy or choose. The league checks `closed`, moves the `price`, then calls `take`."""

    key: str  # stable, without colons, 40 characters at most
    group: str  # a shelf of at most 25 offers, such as "Weapons"
    label: str
    detail: str  # what it does, compared with what the fighter has
    take: Callable[[Answers], None]  # changes the career that the offer was made for, and notes what changed
    price: int = 0  # money; negative when the fighter is paid
    cause: str = "purchase"  # of the ledger line
    cost: str = ""  # any other cost in words, such as "2 experience", which `take` deducts
    closed: str = ""  # why it cannot be taken now, money aside
    fields: tuple[Field, ...] = ()
    consent: Consent = Consent.NOBODY
    terms: str = ""  # what it binds the one who consents to, in full sentences
    brief: str = ""  # what a list says in place of `detail` and `closed`
    glossary: tuple[str, ...] = ()  # a sentence for each word of the trade that describes it


@dataclass(frozen=True, slots=True)
class Stall:
    """What a counter offers one fighter, under a line such as "2 increases to spend"."""

    summary: str
    offers: Sequence[Offer]


@dataclass(frozen=True, slots=True)
class Standing:
    """A fighter's place in the rankings: higher is better."""

    score: float
    text: str  # such as "Ratio 1.50" or "Push III, 0.8"


@dataclass(frozen=True, slots=True)
class RoleplayKind:
    """A kind of post in character. With `verdict` fields it goes to the GM's desk."""

    key: str
    label: str
    note: str
    closed: str = ""  # why this fighter cannot post one now
    verdict: tuple[Field, ...] = ()  # what the GM fills in, four fields at most
    hours: int = 72  # how long it waits on the desk
    fallback: Answers | None = None  # the verdict that silence gives; with None it lapses
