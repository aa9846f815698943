"""Whom the names in a league's history mean: its fighters and teams, or people who have long gone."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from rapidfuzz import fuzz, process

from bot.engine.errors import Refusal
from bot.engine.names import counted, fold, listed, tidy
from bot.league.core.session import Action, Session
from bot.league.moving.past_file import VERSUS
from bot.store import past, transfer
from bot.store.fighters import Fighter, Status

MOST_IN_A_CELL = 60
MOST_BYGONE = 1000  # in a league

Side = tuple[Fighter, ...]

_SEPARATOR = re.compile(r"(,(?!\s*(?:jr|sr)\b)|[;&+/]| and )", re.IGNORECASE)
_ASIDE = re.compile(r"\s*(?:[(\[]c[)\]]|©|\(\d+\)|\(w(?:/|ith )[^()]*\)|\sw/[^,&;]*)", re.IGNORECASE)
_TEAM_OF = re.compile(r"[^(),&]+\(([^()]+)\)")
_LONGEST_RUN = 7  # of the parts into which separators cut one name
_ALIKE = 85


def former_names(s: Session) -> dict[str, int]:
    """Return whom each folded name in the league's past meant, whatever they are called now."""
    return {fold(each.name): each.fighter_id for each in past.appearances(s.db, s.league.id)}


def _heirs(bearers: Iterable[tuple[str, int]]) -> dict[int, int]:
    """Group the fighters who have borne the same folded name. Return, for all but one of each group, that one."""
    heirs: dict[int, int] = {}
    first: dict[str, int] = {}

    def last(fighter_id: int) -> int:
        while fighter_id in heirs:
            fighter_id = heirs[fighter_id]
        return fighter_id

    for key, fighter_id in bearers:
        if (own := last(fighter_id)) != (other := last(first.setdefault(key, fighter_id))):
            heirs[own] = other
    return {each: last(each) for each in heirs}


class Names:
    """Reads lists of names. Whoever the league does not know is added to it, as retired."""

    def __init__(self, act: Action, sheet: Any) -> None:
        self._act, self._sheet = act, sheet.model_dump_json()
        everyone = sorted(transfer.of_league(act.db, Fighter, act.league.id), key=lambda row: not row.gone)
        self._fighters = {row.key: row for row in everyone}
        seen, by_id = list(past.appearances(act.db, act.league.id)), {row.id: row for row in everyone}
        borne = [(fold(each.name), each.fighter_id) for each in seen]
        self.heirs = _heirs([*((row.key, row.id) for row in everyone), *borne])
        """Where a name has passed between fighters, a file may mean any of them. One stands for the others."""
        squads: dict[tuple[str, int], dict[int, Fighter]] = {}
        for each in (each for each in seen if each.team):
            squads.setdefault((fold(each.team), each.when), {})[each.fighter_id] = by_id[each.fighter_id]
        self._former: dict[str, Side] = {
            key: tuple(pair.values()) for (key, _), pair in squads.items() if len(pair) == 2
        }
        self._former |= {key: (by_id[fighter_id],) for key, fighter_id in borne}
        self._recalled: dict[str, str] = {}
        self._present = {row.key: row.name for row in everyone if not row.gone}
        self._room = MOST_BYGONE - sum(row.bygone for row in everyone)
        self._teams: dict[str, Side] = {}
        for row in (row for row in everyone if row.team):
            self._teams[fold(row.team)] = (*self._teams.get(fold(row.team), ()), row)
        self._read: dict[str, Side] = {}
        self.added: list[Fighter] = []

    def _known(self, name: str) -> Side:
        key = fold(name)
        if known := (self._fighters[key],) if key in self._fighters else self._teams.get(key):
            return known
        if former := self._former.get(key, ()):
            self._recalled.setdefault(key, f"{name.strip()} as {' & '.join(row.name for row in former)}")
        return former

    def _add(self, typed: str) -> Side:
        act, name = self._act, tidy(typed, f"The name “{typed.strip()[:20]}…”")
        if len(self.added) >= self._room:
            raise Refusal(f"A league's history can name up to {MOST_BYGONE:,} people who are not on its roster.")
        row = Fighter(
            league_id=act.league.id,
            name=name,
            key=fold(name),
            status=Status.RETIRED,
            bygone=True,
            sheet=self._sheet,
            kept_up_to=act.today,
            created_at=act.now,
        )
        self._fighters[row.key] = act.db.add(row)
        self.added.append(row)
        return (row,)

    def _each(self, typed: str) -> Iterator[Fighter]:
        parts, start = _SEPARATOR.split(typed), 0  # separators lie at the odd places
        if len(parts) > 2 * MOST_IN_A_CELL:
            raise Refusal(f"A cell can have up to {MOST_IN_A_CELL} names.")
        while start < len(parts):
            ends = reversed(range(start + 1, min(start + _LONGEST_RUN, len(parts)) + 1, 2))
            runs = ((end, known) for end in ends if (known := self._known("".join(parts[start:end]))))
            end, found = next(runs, (start + 1, ()))
            yield from found or (self._add(parts[start]) if fold(parts[start]) else ())
            start = end + 1

    def side(self, typed: str) -> Side:
        """Read a fighter, a regular team, “A & B” or “Team (A & B)”. A mark such as (c) is no part of a name."""
        if typed not in self._read:
            bare = _ASIDE.sub("", typed).strip()
            team = _TEAM_OF.fullmatch(bare)
            members = team[1] if team and _SEPARATOR.search(team[1]) else bare
            self._read[typed] = self._known(typed) or self._known(members) or tuple(self._each(members))
        if not self._read[typed]:
            raise Refusal(f"“{typed[:40]}” names nobody.")
        return self._read[typed]

    def sides(self, typed: str, size: int = 0) -> list[Side]:
        """Read sides with “vs” between them. Against a side of some `size`, commas part them too."""
        pieces = [typed] if self._known(typed) else VERSUS.split(typed)
        if len(pieces) > MOST_IN_A_CELL:
            raise Refusal(f"A cell can have up to {MOST_IN_A_CELL} names.")
        found = [self.side(piece) for piece in pieces]
        if size and len(found) == 1 and "," in typed and not len(found[0]) % size:
            return [found[0][start : start + size] for start in range(0, len(found[0]), size)]
        return found

    def notes(self) -> Iterator[str]:
        """Say who was known by a former name, who was added, and which of those may be a slip of the pen."""
        if self._recalled:
            yield f"Read by the names that they had: {listed(self._recalled.values())}."
        if self.added:
            names = listed(row.name for row in self.added)
            yield f"Not on the roster, so kept as retired: {counted(len(self.added), 'name')}. {names}."
        keys = list(self._present)
        for row in self.added:
            if alike := process.extractOne(row.key, keys, scorer=fuzz.ratio, score_cutoff=_ALIKE):
                yield f"If {row.name} is {self._present[alike[0]]}, mend the spelling and send the file again."
