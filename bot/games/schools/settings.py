"""What a GM can change."""

from typing import Literal

from pydantic import Field

from bot.engine.careers import Currency
from bot.engine.content import Settings
from bot.engine.tables import UNIT_NOTE, Unit
from bot.games.schools.tables import Armoury, armoury

Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


class FightSettings(Settings):
    """The settings that a fight reads."""

    criticals: bool = Field(True, description="Low rolls multiply damage; high rolls miss, drop or break the weapon")
    exposed: bool = Field(False, description="Attackers get +1 Dexterity against an Aggressive fighter")
    death: Literal["on", "ask", "off"] = Field(
        "on", description="Whether a killing blow in the campaign kills: on, off, or ask the GM"
    )
    start_distance: int = Field(8, ge=1, le=20, description="Hexes between the sides when a fight begins")
    pole_line: int = Field(2, ge=1, le=5, description="Hexes of straight run that double a pole weapon's damage")
    fight_orders: Literal["live", "standing"] = Field(
        "live", description="Whether fights pause for new orders, or run through on standing orders"
    )
    turn_hours: int = Field(12, ge=1, le=48, description="Hours that a fight waits for orders")

    @property
    def gear(self) -> Armoury:
        """The league's gear and races."""
        return armoury(self.world)


class SchoolSettings(FightSettings):
    """All the settings of a league of schools."""

    starting_kit: int = Field(200, ge=0, le=1000, description="What a first gladiator's gear may be worth")
    starting_money: int = Field(500, ge=0, le=100_000, description="What a player's first school starts with")
    recruit_price: int = Field(100, ge=0, le=100_000, description="What a recruit costs")
    veteran_price: int = Field(350, ge=0, le=100_000, description="What a trained and armed gladiator costs")
    feast_price: int = Field(100, ge=1, le=100_000, description="What a feast costs; public games cost three")
    quick_start: bool = Field(False, description="Whether a new school begins with a camp and three gladiators")
    school_size: int = Field(12, ge=1, le=24, description="How many gladiators a school may have")
    house_schools: int = Field(3, ge=0, le=12, description="How many rival schools the house founds and plays")
    town: str = Field("Marketgate", min_length=1, max_length=24, description="The name of the town")
    purse: int = Field(600, ge=0, le=1_000_000, description="What the town adds to the arena's purse each week")
    arena_entries: int = Field(2, ge=1, le=12, description="How many gladiators a school may enter in the arena")
    caravan_weeks: int = Field(3, ge=1, le=12, description="The caravan comes once in this many weeks")
    caravan_lots: int = Field(6, ge=0, le=15, description="How many lots a caravan brings")
    closing_day: Weekday = Field("sunday", description="The day on which a week's orders close")
    closing_hour: int = Field(20, ge=0, le=23, description="The hour at which they close, in the league's zone")
    currency: Unit = Field("silver", description=UNIT_NOTE)

    @property
    def money(self) -> Currency:
        """How the league writes money."""
        return Currency.called(self.currency)
