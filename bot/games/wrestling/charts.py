"""The five charts."""

from typing import Literal

from bot.engine.content import Content, load
from bot.games.wrestling.cards import Chart, Column


class Row(Content):
    """A result. Someone comes out on top, and the rest of the row is done to the other."""

    note: str
    top: Literal["thrown", "thrower", "agility", "power", "dirtier"]
    level: int = 3  # of the offense that follows
    then: Literal["defense", "pin", "count-out", "double count-out", "double foul"] | None = None
    foul: bool = False  # the one on top risks disqualification first
    fatigue: bool = False
    hard: bool = False  # costs the Cage rating
    blood: bool = False


class Table(Content):
    """A chart: its rows by key, and in each column the key for every total from 2 to 12."""

    rows: dict[str, Row]
    columns: dict[Column, tuple[str, ...]]


CHARTS = load("wrestling/charts.toml", dict[Chart, Table])
