"""Finding the fighter that a command or a button means."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from bot.engine.errors import Refusal
from bot.engine.names import find, fold, listed, unknown
from bot.league.core.context import Visit
from bot.league.core.feature import keeper_of
from bot.league.core.session import Session
from bot.league.core.usecase import lookup
from bot.store import fighters, leagues
from bot.store.fighters import Fighter, Status

T = TypeVar("T")

FighterRef = str | int | None
"""A typed name, a button's id, or nothing for the visitor's only fighter."""

_MENTION = re.compile(r"<@!?(\d{1,19})>", re.ASCII)
_SEPARATOR = re.compile(r"([,;&+\n，、]| and |(?<=>)(?= *<@))", re.IGNORECASE)
_IN_NO_USERNAME = re.compile(r"[^\w.@]", re.ASCII)
_MOST_PARTS = 8  # into which separators cut one name
_MOST_NAMES = 200


class WhichFighter(Refusal):
    """A player was named who has several fighters."""

    def __init__(self, message: str, typed: str = "", names: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.typed, self.names = typed, names


class NeedsFighter(Refusal):
    """The visitor has no fighter. Unless it is `moot` by then, what they asked for can go on once they have one."""

    def __init__(self, message: str, league_id: int = 0, *, moot: bool = False) -> None:
        super().__init__(message)
        self.league_id, self.moot = league_id, moot


def played_by(s: Session, typed: str) -> list[str]:
    """Name the fighters of a player, who is given by a mention or by the name that they go by."""
    mention, wanted = _MENTION.fullmatch(typed.strip()), fold(typed).removeprefix("@")
    players = fighters.players(s.db, s.league.id).items()
    if mention:
        return [name for name, (user_id, _) in players if user_id == int(mention[1])]
    return [name for name, (_, player) in players if wanted and fold(player) == wanted]


def _only(typed: str, theirs: list[str]) -> str:
    """Return a player's fighter, if they have any, or ask which is meant."""
    if len(theirs) > 1:
        question = f"That player has several fighters. Do you mean {listed(theirs, 'or')}?"
        raise WhichFighter(question, typed, tuple(theirs))
    return theirs[0] if theirs else ""


def among(s: Session, typed: str, named: Mapping[str, T], what: str, advice: str = "") -> T:
    """Look up one of a few fighters, such as those of a match, by their name or else by their player."""
    if fold(typed) not in map(fold, named):
        typed = _only(typed, [name for name in played_by(s, typed) if name in named]) or typed
    return find(typed, named, what, advice)


def fighter(s: Session, ref: FighterRef, *, besides: Iterable[str] = ()) -> Fighter:
    """Find any fighter of the league, by their own name or else by their player.

    A refusal may also suggest a name from `besides`.
    """
    if isinstance(ref, int):
        return s.record(Fighter, ref)
    if not ref:
        return only_fighter(s)
    if found := fighters.named(s.db, s.league.id, fold(ref)):
        return found
    theirs = _only(ref, played_by(s, ref))
    if found := fighters.named(s.db, s.league.id, fold(theirs or ref.removeprefix("@"))):
        return found
    if _MENTION.fullmatch(ref.strip()):
        raise Refusal(f"That player has no fighter in {s.league.name}. They can make one with /fighter create.")
    names = [*(name for name, *_ in fighters.labels(s.db, s.league.id)), *besides]
    raise unknown(ref, names, f"fighter in {s.league.name}", "See /roster.")


def present(s: Session, name: str) -> Fighter | None:
    """Return the fighter of exactly that name, unless they have retired or died."""
    found = fighters.named(s.db, s.league.id, fold(name))
    return found if found and not found.gone else None


def fighter_or_team(s: Session, ref: FighterRef) -> list[Fighter]:
    """Find a fighter, or else both of a regular team, or else a fighter who has gone, or else a player's."""
    if not ref or isinstance(ref, int):
        return [fighter(s, ref)]
    if one := present(s, ref):
        return [one]
    teams = fighters.teams(s.db, s.league.id)
    if pair := next((pair for name, pair in teams.items() if fold(name) == fold(ref)), None):
        return fighters.by_id(s.db, list(pair))
    return [fighter(s, ref, besides=teams)]


def _known(s: Session) -> set[str]:
    """Return every fighter's, team's and player's name, folded."""
    present = (fold(name) for row in fighters.roster(s.db, s.league.id) for name in (row.team, row.owner_name))
    return {key for _, key, *_ in fighters.labels(s.db, s.league.id)} | set(filter(None, present))


def names_in(s: Session, typed: str) -> list[str]:
    """Split a list into names, of which some may hold a comma or an "and" themselves.

    Of all the ways to cut it, take that with the fewest unknown names, and then with the fewest names.
    """
    known, parts = _known(s), _SEPARATOR.split(typed)  # separators lie at the odd places
    if len(parts) > 2 * _MOST_NAMES:
        raise Refusal(f"That is over {_MOST_NAMES} names, which is more than fit anywhere.")
    best: dict[int, tuple[int, list[str]]] = {len(parts) + 1: (0, [])}
    for start in reversed(range(0, len(parts), 2)):
        ways = []
        for end in range(start + 1, len(parts) + 1, 2)[:_MOST_PARTS]:
            name, (unknowns, rest) = "".join(parts[start:end]).strip(), best[end + 1]
            if fold(name) in known or fold(name).removeprefix("@") in known:
                ways.append((unknowns, [name, *rest]))
            elif end == start + 1:
                ways.append((unknowns + 1, [name, *rest]) if name else (unknowns, rest))
        best[start] = min(reversed(ways), key=lambda way: (way[0], len(way[1])))
    return best[0][1]


async def strangers(visit: Visit, /, typed: str) -> list[str]:
    """Return the names in a list that may be usernames, since the league does not know them.

    This precedes every command that names a fighter, so a plain name is recognised without opening the league.
    """
    if _IN_NO_USERNAME.search(typed.strip()) and not _SEPARATOR.search(typed):
        return []
    guild_id, key = visit.guild_id, fold(typed)
    read = visit.office.database.read
    if guild_id and await read(lambda db: leagues.all_have_fighter(db, guild_id, key), brief=True):
        return []
    return await _strangers(visit, typed)


@lookup
def _strangers(s: Session, typed: str) -> list[str]:
    if fighters.named(s.db, s.league.id, fold(typed)):
        return []
    known = _known(s)
    return [name for name in names_in(s, typed) if known.isdisjoint((fold(name), fold(name).removeprefix("@")))]


def only_fighter(s: Session) -> Fighter:
    """Return the visitor's fighter, if they have exactly one."""
    mine = fighters.owned(s.db, s.league.id, s.user_id)
    if not mine:
        raise NeedsFighter(f"You have no fighter in {s.league.name}. Make one with /fighter create.", s.league.id)
    if len(mine) > 1:
        raise Refusal(f"You have {listed(each.name for each in mine)}. Say which with the fighter option.")
    return mine[0]


def own(s: Session, ref: FighterRef, *, even_gone: bool = False) -> Fighter:
    """Find one of the visitor's own fighters."""
    found = fighter(s, ref)
    if found.owner_id != s.user_id:
        raise Refusal(f"{found.name} is not your fighter. /me lists yours.")
    if found.gone and not even_gone:
        raise Refusal(f"{found.name} is {found.status}. Start again with {keeper_of(s.league).replacement}.")
    return found


def absence(found: Fighter) -> str:
    """Say why a fighter is not in play at all, or nothing if they are."""
    reasons = {Status.PENDING: "is waiting for a GM's approval", Status.IN_DOUBT: "lies between life and death"}
    return "" if found.status is Status.ACTIVE else f"{found.name} {reasons.get(found.status, f'is {found.status}')}."


def in_play(found: Fighter) -> Fighter:
    """Refuse a fighter who is pending, dying or gone."""
    if reason := absence(found):
        raise Refusal(reason)
    return found
