"""What a GM can change."""

from typing import Literal

from pydantic import Field

from bot.engine.content import Settings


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


class SchoolSettings(FightSettings):
    """All the settings of a league of schools."""

    starting_kit: int = Field(200, ge=0, le=1000, description="What a first gladiator's gear may be worth")
