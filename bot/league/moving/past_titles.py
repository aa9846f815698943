"""Joining imported reigns to the lineages that a league already has."""

from collections.abc import Mapping, Sequence
from datetime import date

from bot.engine.errors import Refusal
from bot.engine.fights import Belt
from bot.engine.names import fold, listed
from bot.league.core.past_dates import spelled
from bot.league.core.session import Action
from bot.league.fighters import finding, titles
from bot.league.gm.titles import MOST_TITLES
from bot.league.moving.past_file import PastReign
from bot.store import past
from bot.store import titles as stored
from bot.store.fighters import Fighter
from bot.store.titles import Reign, Title


class Cabinet:
    """A league's titles, which grow by those that a file names. Each new one is told of in `notes`."""

    def __init__(self, act: Action, notes: list[str], heirs: Mapping[int, int] | None = None) -> None:
        self._act, self._notes, self._heirs = act, notes, heirs or {}
        self._titles = {title.key: title for title in stored.in_league(act.db, act.league.id)}
        self._lineages: dict[int, list[Reign]] = {}
        self._met: set[int] = set()  # the reigns that a row has been taken for

    def title(self, name: str, *, pairs: bool, belt: Belt | None = None) -> Title:
        """Return a title, made if need be."""
        key, league = fold(name), self._act.league
        if key not in self._titles:
            if len(self._titles) >= MOST_TITLES:
                raise Refusal(f"A league can have up to {MOST_TITLES} titles, and {name} would be one more.")
            top = "world" in key or all(each.belt is not Belt.WORLD for each in self._titles.values())
            belt = belt or (Belt.TAG if pairs else Belt.WORLD if top else Belt.LESSER)
            self._titles[key] = self._act.db.add(Title(league_id=league.id, name=name, key=key, belt=belt))
            self._notes.append(f"{name} is created as a {belt} title.")
        return self._titles[key]

    def at_stake(self, name: str, *, pairs: bool) -> Title:
        """Return the title that a result names, if only by as much of its name as tells it from the others."""
        key = fold(name)
        alike = [title for title in self._titles.values() if key in title.key and (title.belt is Belt.TAG) == pairs]
        return self._titles.get(key) or (alike[0] if len(alike) == 1 else self.title(name, pairs=pairs))

    def _lineage(self, title: Title) -> list[Reign]:
        if title.id not in self._lineages:
            self._act.db.save(title)  # so that undoing what made or filled it undoes this too
            self._lineages[title.id] = stored.lineage(self._act.db, title.id)[::-1]
        return self._lineages[title.id]

    def _require_room(self, title: Title, row: PastReign, own: Reign | None) -> None:
        for other in self._lineage(title):
            if other is not own and row.won < (other.ended_on or date.max) and other.began_on < (row.lost or date.max):
                names = listed(self._act.db.get(Fighter, each).name for each in other.holders)
                until = f" to {spelled(other.ended_on)}" if other.ended_on else ""
                raise Refusal(
                    f"{title.name} is held by {names} from {spelled(other.began_on)}{until}, which overlaps this "
                    "reign. Mend the dates, or give this one a date under Lost."
                )

    def _counterpart(self, title: Title, row: PastReign, side: Sequence[Fighter]) -> Reign | None:
        """Return the same reign, or the one that a roster began for champions who already held the title."""
        heirs = self._heirs
        holders = {heirs.get(each.id, each.id) for each in side}
        unmet = (each for each in self._lineage(title) if each.id not in self._met)
        theirs = [each for each in unmet if heirs.get(each.holder_id, each.holder_id) in holders]
        theirs = [each for each in theirs if {heirs.get(holder, holder) for holder in each.holders} == holders]
        same = (each for each in theirs if each.began_on == row.won)
        continued = (each for each in theirs if each.awarded and row.won < each.began_on < (row.lost or date.max))
        return next(same, None) or next(continued, None)

    def add(self, row: PastReign, side: Sequence[Fighter], *, pairs: bool) -> bool:
        """Take in a reign. Return whether that changed anything."""
        act, title = self._act, self.title(row.title, pairs=pairs, belt=row.belt)
        if len({each.id for each in side}) < len(side) or len(side) > 1 + (title.belt is Belt.TAG):
            raise Refusal(
                f"{title.name} is a title for {'a team of two' if title.belt is Belt.TAG else 'one fighter'}."
            )
        if reign := self._counterpart(title, row, side):
            self._met.add(reign.id)
            return self._extend(title, reign, row)
        self._require_room(title, row, None)
        if not row.lost:
            for fighter in side:
                if fighter.gone:
                    raise Refusal(f"{fighter.name} is not on the roster. Add them to it, or give a date under Lost.")
                finding.in_play(fighter)
            titles.require_fit(title, side)
        reign = Reign(
            league_id=act.league.id,
            title_id=title.id,
            holder_id=side[0].id,
            partner_id=side[1].id if side[1:] else None,
            began_on=row.won,
            ended_on=row.lost,
            defences=row.defences,
            imported_on=act.today,
        )
        self._lineage(title).append(act.db.add(reign))
        self._met.add(reign.id)
        return True

    def _extend(self, title: Title, reign: Reign, row: PastReign) -> bool:
        was = reign.model_copy()
        if row.won < reign.began_on:
            self._require_room(title, PastReign(0, "", "", row.won, reign.began_on, 0, None), reign)
            reign.began_on, reign.imported_on, reign.awarded = row.won, reign.began_on, False
            reign.defences += row.defences
        reign.defences, reign.ended_on = max(reign.defences, row.defences), reign.ended_on or row.lost
        if reign != was:
            self._act.db.save(title, reign)
        return reign != was

    def count_defences(self) -> None:
        """Give each imported reign the defences that the results show, where those are more than it has."""
        db = self._act.db
        for title in self._titles.values():
            reigns = [reign for reign in self._lineage(title) if reign.imported_on]
            fought = past.title_matches(db, title.id) if reigns else {}
            for reign in reigns:
                theirs = fought.get(reign.holder_id, [])
                kept = sum(reign.began_on < day < (reign.ended_on or date.max) for day in theirs)
                if kept > reign.defences:
                    reign.defences = kept
                    db.save(title, reign)
