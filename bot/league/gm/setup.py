"""Creating, moving and deleting a league."""

from dataclasses import dataclass

from bot.engine.errors import Refusal
from bot.engine.names import fold, tidy
from bot.league.core import on_screen, presets, room
from bot.league.core.catalogue import game_named
from bot.league.core.context import Visit
from bot.league.core.league import League
from bot.league.core.notices import Welcome
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, commit, lookup
from bot.league.gm import worlds
from bot.league.gm.settings import time_zone
from bot.store import leagues, outbox
from bot.store.actions import Weight
from bot.store.leagues import LeagueRow
from bot.store.rows import Db


@dataclass(frozen=True, slots=True)
class Deletion:
    """What deleting a league would remove."""

    league: League
    fighters: int
    matches: int


def require_manager(s: Session) -> int:
    """Refuse anyone without Manage Server. Return the guild."""
    if not (s.visit.guild_id and s.visit.manages_guild):
        raise Refusal("That takes the Manage Server permission. Ask someone who has it.")
    return s.visit.guild_id


def _free_channel(s: Session) -> int:
    """Return the visitor's channel, if a league could live in it."""
    if s.visit.parent_id or not s.visit.channel_id:
        raise Refusal("A league lives in a text channel, not in a thread. Run this in the channel itself.")
    for row in s.reachable():
        if row.channel_id == s.visit.channel_id:
            raise Refusal(f"{row.name} already lives in this channel. Use another channel.")
    return s.visit.channel_id


def _require_permissions(missing: str) -> None:
    if missing:
        raise Refusal(f"I need {missing} in this channel. Allow that for my role, then try again.")


@action
def create(
    act: Action,
    name: str,
    game: str,
    timezone: str = "",
    gm_role: int | None = None,
    missing: str = "",
    world: str = "",
) -> League:
    """Found a league in the visitor's channel, with its house fighters. `missing` names permissions the bot lacks."""
    preset = presets.named(game_named(game), world) if world else presets.USUAL
    guild_id, name = require_manager(act), tidy(name, "A league's name")
    channel_id = _free_channel(act)
    _require_permissions(missing)
    if any(row.key == fold(name) for row in act.reachable()):
        raise Refusal(f"This server already has a league called {name}. Choose another name.")
    room.for_a_league(act)
    row = LeagueRow(
        guild_id=guild_id,
        channel_id=channel_id,
        name=name,
        key=fold(name),
        game=game_named(game).key,
        seed=act.visit.office.secret(),
        created_at=act.now,
    )
    act.db.add(row)
    if timezone:
        leagues.put_setting(act.db, row.id, "timezone", time_zone(timezone))
    if gm_role:
        leagues.put_setting(act.db, row.id, "gm_role", gm_role)
    for key, value in {**game_named(game).founding_settings, **preset.settings}.items():
        leagues.put_setting(act.db, row.id, key, value)
    act.enter(row.id)
    worlds.begin(act, preset.world)
    league = act.league
    act.log(f"Founded {name}.", Weight.FINAL)
    act.post(Welcome(league_id=league.id))
    return league


@action
def move(act: Action, missing: str = "") -> League:
    """Bring a league to the visitor's channel. Posts that were stuck follow it."""
    act.require_gm()
    league = act.league
    league.row.channel_id = _free_channel(act)
    _require_permissions(missing)
    act.db.save(league.row)
    outbox.retry(act.db, act.now, league.row.guild_id)
    act.log(f"Moved {league.name} to another channel.", Weight.RULING)
    act.post(Welcome(league_id=league.id))
    return league


@lookup
def deletion(s: Session, league_id: int | None = None) -> Deletion:
    """Show what deleting the league would remove."""
    require_manager(s)
    league = s.enter(league_id) if league_id else s.league
    return Deletion(league, *leagues.size(s.db, league.id))


async def delete(visit: Visit, league_id: int) -> str:
    """Erase a league, its log included, so this is no action. Return its name."""

    def erase(db: Db) -> str:
        s = Session(db, visit)
        require_manager(s)
        name = s.enter(league_id).name
        on_screen.erase_league(s, league_id)
        return name

    return await commit(visit, erase)


@lookup
def league_by_id(s: Session, league_id: int) -> League:
    """Return a league."""
    return s.enter(league_id)


@lookup
def league_here(s: Session) -> League | None:
    """Return the league that the visit is about, if it is about one."""
    try:
        return s.league
    except Refusal:
        return None
