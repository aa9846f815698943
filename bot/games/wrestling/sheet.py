"""A wrestler as stored."""

from datetime import date
from enum import StrEnum
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, TypeAdapter, field_serializer

from bot.engine.careers import Career
from bot.engine.content import Sheet
from bot.engine.fights import Bout
from bot.engine.markers import BOOKKEEPING, Marker, Typed
from bot.engine.names import NAME_LIMIT
from bot.games.wrestling.cards import Move, Offense, Ratings, entries
from bot.games.wrestling.settings import Promotion

STARTING_TALENT = 15
BEST_ATTRIBUTE = 4
WEIGHTS = (100, 600)
STANDARD_UPKEEP = 500
NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII")
MOST_INJURIES = 12
BILLING_LIMIT = 60  # characters of a hometown or a theme

Tactic: TypeAlias = Literal["always", "measured", "never"]
Alignment: TypeAlias = Literal["face", "heel", "neither"]

_OFFENSE: TypeAdapter[Offense] = TypeAdapter(Offense)


class Trait(StrEnum):
    """A Merit or a Flaw."""

    MIRACLE_MAN = "miracle-man"
    IRON_JAW = "iron-jaw"
    KILLER_INSTINCT = "killer-instinct"
    RING_GENERAL = "ring-general"
    TAG_SPECIALIST = "tag-specialist"
    CROWD_FAVOURITE = "crowd-favourite"
    NAGGING_INJURIES = "nagging-injuries"
    GLASS_JAW = "glass-jaw"
    BLEEDER = "bleeder"
    HOTHEAD = "hothead"
    SHOWBOAT = "showboat"


class Stratagem(StrEnum):
    """A dirty trick, bought for one match."""

    AMBUSH = "ambush"
    HIDDEN_OBJECT = "hidden-object"
    REFEREE_DOUBLE = "referee-double"


def span(level: int) -> int:
    """Return the points that it takes to rise from a level."""
    return 400 if level >= 6 else 200


def _most_points(sheet: "Wrestler") -> int:
    """Return the most that a level holds. A full span is the next level, except at the top."""
    return span(sheet.push_level) - (sheet.push_level < len(NUMERALS))


class Product(Sheet):
    """Merchandise that has been graded and is still to pay."""

    due: date
    grade_money: int


class Week(Sheet):
    """What has happened since Monday."""

    matches: int = 0  # that counted
    wins: int = 0
    challenges: int = 0
    earned: int = 0
    push: int = 0  # hundredths
    roleplays: dict[str, int] = Field(default_factory=dict)


class Wrestler(Sheet):
    """A wrestler's build, card, tactics and career."""

    style: Annotated[str, Marker.NOT_ADJUSTABLE]
    offense: Annotated[Offense, Marker.NOT_ADJUSTABLE]
    # From a card file, in place of those that Talent gives.
    printed: Annotated[Ratings | None, BOOKKEEPING] = None
    traits: Annotated[tuple[Trait, ...], BOOKKEEPING] = ()
    weight: int = Field(240, ge=WEIGHTS[0], le=WEIGHTS[1])
    talent: int = Field(STARTING_TALENT, ge=0, le=40)
    strength: int = Field(0, ge=0, le=BEST_ATTRIBUTE)
    agility: int = Field(0, ge=0, le=BEST_ATTRIBUTE)
    toughness: int = Field(0, ge=0, le=BEST_ATTRIBUTE)
    technique: int = Field(0, ge=0, le=BEST_ATTRIBUTE)
    intelligence: int = Field(0, ge=0, le=BEST_ATTRIBUTE)
    savvy: int = Field(0, ge=0, le=BEST_ATTRIBUTE)

    nickname: Annotated[str, BOOKKEEPING] = Field("", max_length=NAME_LIMIT)
    hometown: Annotated[str, BOOKKEEPING] = Field("", max_length=BILLING_LIMIT)
    theme: Annotated[str, BOOKKEEPING] = Field("", max_length=BILLING_LIMIT)
    alignment: Annotated[Alignment | None, BOOKKEEPING] = None  # with none, the crowd goes by their style

    risks: Annotated[Tactic, Marker.HIDDEN_FROM_ODDS] = "measured"
    retreats: Annotated[Tactic, Marker.HIDDEN_FROM_ODDS] = "measured"
    tags: Annotated[Tactic, Marker.HIDDEN_FROM_ODDS] = "measured"
    reversals: Annotated[Literal["early", "late"], Marker.HIDDEN_FROM_ODDS] = "late"

    push_level: Annotated[int, Typed(called=lambda level, _: NUMERALS[level - 1])] = Field(1, ge=1, le=7)
    push_points: Annotated[int, Typed(most=_most_points, decimals=2)] = Field(
        0, ge=0, le=400, description="In hundredths"
    )
    experience: int = Field(0, ge=0)
    injuries: Annotated[int, Marker.HIDDEN_FROM_ODDS] = Field(0, ge=0, le=MOST_INJURIES)  # hospital hides them
    lifestyle: Annotated[int, BOOKKEEPING] = STANDARD_UPKEEP  # the upkeep chosen
    upkeep_paid: Annotated[int, BOOKKEEPING] = STANDARD_UPKEEP
    hospital_until: Annotated[date | None, BOOKKEEPING] = None
    # When that manager's licence is next due.
    house_manager_until: Annotated[date | None, BOOKKEEPING] = None
    # The wrestler's own, as a manager of others.
    licence_until: Annotated[date | None, BOOKKEEPING] = None
    stratagem: Annotated[Stratagem | None, BOOKKEEPING] = None
    products: Annotated[list[Product], BOOKKEEPING] = Field(default_factory=list)
    week: Annotated[Week, BOOKKEEPING] = Field(default_factory=Week)

    def rested(self) -> Self:
        return self.model_copy(update={"injuries": 0, "stratagem": None})

    @field_serializer("offense", when_used="json")
    def _without_defaults(self, offense: Offense) -> Any:
        """Leave out the marks that a move lacks, which would be two thirds of every stored sheet and bout."""
        return _OFFENSE.dump_python(offense, mode="json", exclude_defaults=True)

    @property
    def attributes(self) -> tuple[int, ...]:
        """The six attributes, in the order of the builder."""
        return self.strength, self.agility, self.toughness, self.technique, self.intelligence, self.savvy

    @property
    def moves(self) -> list[Move]:
        """Every move on the card, both halves of a choice included."""
        return [move for _, _, entry in entries(self.offense) for move in (entry, entry.other) if move]

    @property
    def finisher(self) -> Move | None:
        """The first finisher on the card. A typed card may have none."""
        return next((move for move in self.moves if move.finisher is not None), None)

    @property
    def trademark(self) -> str:
        """The name of the finisher."""
        return self.finisher.name if self.finisher else ""


WrestlingCareer: TypeAlias = Career[Wrestler, Promotion]
WrestlingBout: TypeAlias = Bout[Wrestler, Promotion]
