"""What a promoter may change."""

from typing import Literal, TypeAlias

from pydantic import Field

from bot.engine.careers import Currency
from bot.engine.content import Settings
from bot.engine.tables import SHORT_LIMIT, UNIT_NOTE, Name, Unit

Grade: TypeAlias = Literal["A", "A-", "B+", "B", "B-", "C+", "C", "C-", "D+", "D", "D-", "F"]

STAMINA_RANGE = (5, 100)
DOLLARS = Currency("${:,}")


class Promotion(Settings):
    """A wrestling league's settings."""

    stamina_rules: bool = Field(True, description="Off: no Stamina, and every escape adds a Fatigue token")
    singles_stamina: int = Field(20, ge=5, le=100, description="Each wrestler's Stamina, one against one")
    tag_stamina: int = Field(
        10, ge=5, le=100, description="Each team's Stamina, and each wrestler's among three or more"
    )
    cage_pins: bool = Field(False, description="In a cage, pin rolls start from the Cage rating, not the Pin rating")
    money: bool = Field(True, description="Off: no wages, purses, upkeep or prices, and matches give experience")
    experience: Literal["bought", "matches"] = Field(
        "bought", description="bought: 1,000 a point. matches: 1 a match and 1 more for a win"
    )
    weekly_challenges: int = Field(
        2, ge=0, le=50, description="Challenges a week that give a wrestler pay, push and experience; 0 is no limit"
    )
    weekly_roleplays: int = Field(1, ge=0, le=50, description="Graded roleplays of each kind a week; 0 is no limit")
    trio_wage: int = Field(50, ge=0, le=100, description="Percent of their wage that each of 3 or 4 partners gets")
    manager_cut: int = Field(10, ge=0, le=50, description="Percent of wages and purses that goes to a manager")
    default_grade: Grade = Field("C", description="The grade of a roleplay that no GM grades in time")
    grading_hours: int = Field(72, ge=1, le=720, description="Hours that a roleplay waits on the GM's desk")
    auto_approve: bool = Field(False, description="Roleplays that need approval get the default grade, not lapse")
    finisher_injury: int = Field(2, ge=0, le=100, description="Percent chance of injury for each finisher taken")
    risky_injury: int = Field(
        12, ge=0, le=100, description="Added percent chance of injury in a cage, no-DQ, ladder or barbed wire match"
    )
    stratagems: bool = Field(True, description="Whether the shop sells ambushes, hidden objects and referee doubles")
    stratagem_price: int = Field(
        500, ge=0, le=100_000, description="Price of an ambush or hidden object; a referee double costs four times it"
    )
    spot_moves: int = Field(4, ge=0, le=18, description="The most Spot moves that training can put on one card")
    currency: Unit = Field("$", description=UNIT_NOTE)
    announcer: Name = Field("Lyle", max_length=SHORT_LIMIT, description="Who calls the action")
    colour_announcer: Name = Field(
        "Duchess", max_length=SHORT_LIMIT, description="Who sits beside them, and likes a cheat"
    )
    referee: Name = Field("the referee", max_length=SHORT_LIMIT, description="What the story calls the referee")

    @property
    def cash(self) -> Currency:
        """How the league writes money."""
        return Currency.called(self.currency)

    @property
    def fatigue_point(self) -> str:
        """What a Fatigue point costs its victim."""
        return "3 Stamina" if self.stamina_rules else "a Fatigue"


def currency(settings: Promotion) -> Currency | None:
    """Return how money is written, unless the league runs without money."""
    return settings.cash if settings.money else None


def buys_experience(settings: Promotion) -> bool:
    """Say whether experience is bought, not earned in the ring."""
    return settings.money and settings.experience == "bought"
