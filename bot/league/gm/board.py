"""The board: one post with the standings and the champions, which keeps itself current."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.errors import Refusal
from bot.league.core.league import League
from bot.league.core.notices import Notice, Standing
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import roster, titles
from bot.league.fighters.roster import Rank
from bot.store import seasons
from bot.store import titles as stored_titles
from bot.store.actions import Weight
from bot.store.fighters import Fighter
from bot.store.leagues import LeagueRow, SettingRow
from bot.store.matches import Match
from bot.store.rows import Db
from bot.store.seasons import Season
from bot.store.titles import Reign, Title


class Board(Notice):
    """A league has one. A new one takes the place of the last."""

    league_id: int

    def standing(self, _db: Db, /) -> Standing:
        tables = (Fighter, Title, Reign, Match, Season, SettingRow)
        subjects = [(LeagueRow, self.league_id), *((shape, None) for shape in tables)]
        return Standing(subjects, self, waiting=True, daily=True)


@dataclass(frozen=True, slots=True)
class Champion:
    """A title, with its reign and its holders unless it is vacant."""

    title: Title
    reign: Reign | None
    holders: Sequence[Fighter]


@dataclass(frozen=True, slots=True)
class BoardView:
    """Who is on top."""

    league: League
    champions: Sequence[Champion]
    ranks: Sequence[Rank]
    season: Season | None = None  # the one being played


@action
def put_up(act: Action, missing: str = "") -> str:
    """Post the board in the visitor's channel. `missing` names permissions that the bot lacks there."""
    act.require_gm()
    if missing:
        raise Refusal(f"I need {missing} in this channel. Allow that for my role, then try again.")
    league = act.league
    act.log(f"Put up the board of {league.name}.", Weight.FINAL)
    act.post(Board(league_id=league.id), lane=f"board:{league.id}", channel_id=act.visit.channel_id)
    return "The board goes up here, and keeps itself current. Run this elsewhere to move it, or delete it to end it."


@lookup
def view(s: Session, league_id: int) -> BoardView:
    """Show the board."""
    league = s.enter(league_id)
    champions = [
        Champion(title, stored_titles.current(s.db, title.id), titles.holders(s, title))
        for title in stored_titles.in_league(s.db, league.id)
    ]
    return BoardView(league, champions, roster.ranks(s), seasons.running(s.db, league.id))
