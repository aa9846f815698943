"""A title's Discord role: who may attach one, and who should be wearing it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.engine.errors import Refusal
from bot.league.core.league import League
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, chore, lookup
from bot.league.fighters import titles
from bot.store import journal, title_roles, veil
from bot.store.actions import Weight
from bot.store.title_roles import RoleRound, Worn

REFRESH = timedelta(hours=6)  # nobody tells the bot that a champion has left the server and come back
RETRY = timedelta(hours=1)
GIVE_UP = timedelta(days=30)  # on taking a role back
WHILE_TELLING = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Role:
    """A role of the guild. `objection` says why the visitor may not have it follow a title."""

    id: int
    name: str
    objection: str = ""


@dataclass(frozen=True, slots=True)
class Round:
    """A guild's title roles, as far as results have been told."""

    guild_id: int
    changes: int
    titles: Mapping[int, str]  # by role
    gm_roles: Collection[int]
    earned: Collection[tuple[int, int]]  # a role and a member
    worn: Sequence[Worn]
    told_by: datetime | None  # when the next untold result is due


def _gm_roles(s: Session) -> set[int]:
    return {role_id for row in s.reachable() if (role_id := League.load(s.db, row).settings.gm_role)}


@action
def attach(act: Action, title_name: str, role: Role | None) -> str:
    """Have a title's champions wear a role, or none. No undo changes that, since its GM might not be allowed to."""
    act.require_gm()
    title = titles.named(act, title_name)
    if role and role.id in _gm_roles(act):
        raise Refusal(f"{role.name} makes its members GMs, so no title can carry it.")
    if role and role.objection:
        raise Refusal(role.objection)
    journal.stop(act.db)
    title.role_id = role.id if role else None
    act.db.save(title)
    carries = f"now carries the role {role.name}, for its champions' players" if role else "now carries no role"
    act.log(summary := f"{title.name} {carries}.", Weight.FINAL)
    return summary


@lookup
def guilds_due(s: Session, besides: Collection[int], limit: int) -> list[int]:
    """Return the guilds whose roles may be out of date, leaving some out."""
    return title_roles.due(s.db, s.now, besides, limit)


@lookup
def survey(s: Session) -> Round | None:
    """Say who should wear what in the visited guild, and who does."""
    guild_id = s.visit.guild_id or 0
    if not (row := s.db.find(RoleRound, guild_id)):
        return None
    untold = veil.untold(s.db, s.now, veil.leagues_telling(s.db, guild_id))
    return Round(
        guild_id,
        row.changes,
        title_roles.carried(s.db, guild_id),
        _gm_roles(s),
        title_roles.earned(s.db, guild_id),
        title_roles.worn(s.db, guild_id),
        min((letter.due_at for letter in untold), default=None),
    )


@chore
def note(s: Session, worn: Worn) -> Worn:
    """Record a role. That comes before giving it, so that a crash leaves none which the bot does not know of."""
    if not worn.id:
        return s.db.add(worn)
    s.db.save(worn)
    return worn


@chore
def forget(s: Session, worn: Worn) -> None:
    """Record that a role is off."""
    s.db.remove(worn)


@chore
def finish(s: Session, done: Round, problem: str, wait: timedelta | None = None) -> None:
    """Set a guild's next round, unless something has changed meanwhile. The `problem` goes to its desks."""
    row = s.db.get(RoleRound, done.guild_id)
    row.problem = problem
    if row.changes == done.changes:
        row.due_at = s.now + (wait or (RETRY if problem else REFRESH))
        if done.told_by:
            row.due_at = min(max(done.told_by, s.now + timedelta(seconds=1)), s.now + WHILE_TELLING, row.due_at)
    s.db.save(row)
    if not (title_roles.carried(s.db, row.id) or title_roles.worn(s.db, row.id)):
        s.db.remove(row)
