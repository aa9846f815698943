"""A league as use cases see it: its row, game, settings and date."""

import json
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import Any, Literal

from pydantic import Field

from bot.engine.careers import Currency
from bot.engine.content import Settings
from bot.engine.game import AnyGame
from bot.engine.revision import remembering
from bot.engine.schemes import Schemes
from bot.engine.world import World
from bot.league.core import zones
from bot.league.core.catalogue import GAMES
from bot.store import leagues, worlds
from bot.store.leagues import LeagueRow
from bot.store.rows import Db


class LeagueSettings(Settings):
    """The settings that every game has."""

    timezone: str = Field("UTC", description="The zone whose midnight starts the league's day, such as Europe/Paris")
    gm_role: int | None = Field(None, description="The role that may use /gm, besides Manage Server")
    results_channel: int | None = Field(None, description="Where results go, if not the league's channel")
    roleplay_channel: int | None = Field(None, description="Where roleplays go, if not the league's channel")
    threads: bool = Field(True, description="Tell each fight in a thread of its own")
    pacing: int = Field(8, ge=0, le=60, description="Seconds between a story's posts; 0 is at once")
    challenges: Literal["instant", "review", "next-show", "off"] = Field(
        "instant", description="When an accepted challenge is fought"
    )
    challenge_hours: int = Field(72, ge=1, le=720, description="How long a challenge or an invitation stays open")
    booking_marks: Literal["public", "verify"] = Field(
        "public", description="public: cards and the log say that a result was booked. verify: only /match verify does"
    )
    rumbles: Literal["anyone", "gm", "off"] = Field("anyone", description="Who may open a /rumble")
    rumble_cooldown: int = Field(
        60, ge=0, le=10_080, description="Minutes after a rumble before a member opens another"
    )
    house_fighters: bool = Field(True, description="Let players challenge the house's own fighters")
    fighters_per_player: int = Field(3, ge=1, le=50, description="How many fighters one player may have at a time")
    review_fighters: bool = Field(False, description="Hold each new fighter for a GM's approval")
    review_turns: bool = Field(False, description="Hold each move of a turn-by-turn fight for a GM's approval")
    review_hours: int = Field(24, ge=1, le=720, description="How long a review waits before it approves itself")
    away_days: int = Field(14, ge=0, le=90, description="How long being away can stop the clock on one turn")
    idle_days: int = Field(28, ge=7, le=365, description="Days idle that unrank a fighter and flag a champion")
    odds: bool = Field(True, description="Let players ask for /odds")
    odds_cooldown: int = Field(20, ge=0, le=3600, description="Seconds that a player waits between two /odds")
    digest: bool = Field(True, description="Post a digest of the week, each Monday")


@lru_cache(maxsize=4096)  # most leagues have settings of their own, if only a GM role
def _read_settings(game: str, stored: str) -> tuple[LeagueSettings, Any, str]:
    digest = str(json.loads(stored).get(worlds.SETTING, ""))
    return LeagueSettings.model_validate_json(stored), GAMES[game].settings.model_validate_json(stored), digest


@lru_cache(maxsize=64)
def _in_force(game: str, chosen: World, latest: World) -> World:
    """Return the chosen version. After an undo it also knows the gear of later ones, which somebody may own."""
    return remembering(GAMES[game].tables, chosen, latest)


@dataclass(frozen=True, slots=True)
class League:
    """`settings` are the common ones, and `rules` the game's own."""

    row: LeagueRow
    game: AnyGame
    settings: LeagueSettings
    rules: Any

    @classmethod
    def load(cls, db: Db, row: LeagueRow) -> "League":
        """Read a league's settings and its world."""
        stored, latest = leagues.settings_and_world(db, row.id)
        settings, rules, chosen = _read_settings(row.game, stored)
        if latest:
            world = worlds.version(db, row.id, chosen)
            if latest != chosen:
                world = _in_force(row.game, world, worlds.version(db, row.id, latest))
            rules = rules.within(world)
        return cls(row, GAMES[row.game], settings, rules)

    @property
    def world(self) -> World:
        """Its own gear, opponents and words."""
        world: World = self.rules.world
        return world

    @property
    def id(self) -> int:
        """The row's id."""
        return self.row.id

    @property
    def name(self) -> str:
        """What players call it."""
        return self.row.name

    @property
    def zone(self) -> tzinfo:
        """Where its clocks are."""
        return zones.load(self.settings.timezone)

    @property
    def currency(self) -> Currency | None:
        """How it writes money, if it has any."""
        return self.game.currency(self.rules) if self.game.currency else None

    @property
    def takes_challenges(self) -> bool:
        """Whether players may make matches of their own."""
        return self.settings.challenges != "off"

    @property
    def schemes(self) -> Schemes[Any, Any] | None:
        """The sealed choice before a fight, if it plays with one."""
        return self.game.schemes if self.game.schemes and self.game.schemes.allowed(self.rules) else None

    @property
    def channel_ids(self) -> list[int]:
        """The channels in which commands find it."""
        extra = (self.settings.results_channel, self.settings.roleplay_channel)
        return [self.row.channel_id, *filter(None, extra)]

    def date_at(self, moment: datetime) -> date:
        """Return the league's date: the local one plus its offset. It stands still during a pause."""
        return (self.row.paused_at or moment).astimezone(self.zone).date() + timedelta(self.row.day_offset)

    def moment_of(self, day: date, hour: int = 0) -> datetime:
        """Return when an hour of one of the league's dates comes."""
        return datetime.combine(day - timedelta(self.row.day_offset), time(hour), self.zone)

    def clock_at(self, moment: datetime) -> datetime:
        """Return an instant on the league's clock, which runs ahead by the days that its calendar has skipped."""
        return moment.astimezone(UTC) + timedelta(self.row.day_offset)

    def real_time(self, on_its_clock: datetime) -> datetime:
        """Return when an instant on the league's clock comes."""
        return on_its_clock - timedelta(self.row.day_offset)
