"""What a GM can change in an arena league."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from bot.engine.careers import Currency
from bot.engine.content import Settings
from bot.engine.names import fold
from bot.engine.tables import SHORT_LIMIT, UNIT_NOTE, Name, Unit, Words

POINTS = 55

FactionName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=30)]


class Rules(Settings):
    """The arena's settings."""

    death: Literal["ask", "on", "off"] = Field(
        default="ask", description="Below 0 Wounds: ask the GM (48 hours of silence spares), die (on) or live (off)"
    )
    heal_days: int = Field(default=1, ge=1, le=7, description="Days between heals")
    random_events: bool = Field(default=True, description="Whether gladiators draw a random event each Monday")
    beasts_per_week: int = Field(default=1, ge=0, le=14, description="Beast fights that a gladiator may have in a week")
    increase_as_gold: bool = Field(
        default=False, description="Whether a level's increase may be taken as a purse of 50"
    )
    winner_purse: int = Field(
        default=60, ge=0, le=10_000, description="The purse for a win, before fans add their share"
    )
    loser_purse: int = Field(
        default=30, ge=0, le=10_000, description="The purse for a loss, before fans add their share"
    )
    faction_newbies: FactionName = Field(default="Newbies", description="The name for those who have no faction yet")
    faction_good_guys: FactionName = Field(default="Good Guys", description="The name of the heroes' faction")
    faction_bad_boys: FactionName = Field(default="Bad Boys", description="The name of the villains' faction")
    faction_neutrals: FactionName = Field(default="Neutrals", description="The name of the faction that takes no side")
    faction_loners: FactionName = Field(default="Loners", description="The name of the faction that trusts nobody")
    faction_good_inc: FactionName = Field(default="Good Inc.", description="The name of the fanatically good faction")
    faction_true_evil: FactionName = Field(default="True Evil", description="The name of the fanatically evil faction")
    starting_points: int = Field(default=POINTS, ge=30, le=100, description="Points that build a new gladiator")
    currency: Unit = Field(default="gold", description=UNIT_NOTE)
    announcer: Words = Field(default="", max_length=SHORT_LIMIT, description="Who bills each fight, if anyone")
    colour_announcer: Words = Field(
        default="", max_length=SHORT_LIMIT, description="Who remarks on the rivalry and the crowd, if anyone"
    )
    referee: Name = Field(default="the referee", max_length=SHORT_LIMIT, description="What the story calls the referee")
    fouls: bool = Field(
        default=False, description="Whether gladiators may take drugs, foul and refuse a surrender. On in a new league"
    )

    @property
    def money(self) -> Currency:
        """How the league writes money."""
        return Currency.called(self.currency)

    def objection(self, key: str, /) -> str:
        names = {each: fold(name) for each, name in self if each.startswith("faction_")}
        taken = next((each for each, name in names.items() if each != key and name == names.get(key)), None)
        return f"{taken} is {getattr(self, taken)} already. Give each faction a name of its own." if taken else ""
