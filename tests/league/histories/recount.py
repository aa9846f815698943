"""Records, form, ranks and statements, counted again in the plainest way from what a history saw happen."""

import re
from datetime import timedelta
from itertools import takewhile
from types import SimpleNamespace

from bot.league.fighters import careers, roster
from bot.store import transfer
from bot.store.fighters import Fighter
from tests.league.histories.history import Check

STATEMENT = re.compile(
    r"In the week to \w+ (\d+ \w+), (.+?) (?:won (\d+) of (\d+) \w+|had no matches)(?: and earned \$([\d,]+))?\."
)
LATELY = {"matches": "id, status, rumble, ended_on", "entrants": "fighter_id, match_id"}


def _order(s, rows, day, joined):
    """Rank some rows as they would stand on a date."""
    rows = sorted((Fighter(**row) for row in rows), key=lambda row: row.key)
    rows = [row for row in rows if row.kind == "player" and row.status == "active"]
    since, known = (
        day - timedelta(s.league.settings.idle_days),
        {name: transfer.records(s.db, f"SELECT {columns} FROM {name}") for name, columns in LATELY.items()},
    )
    fought = (row for row in known["matches"] if row["status"] == "done" and not row["rumble"])
    lately = {row["id"] for row in fought if str(since) < row["ended_on"] <= str(day)}
    active = {row["fighter_id"] for row in known["entrants"] if row["match_id"] in lately}
    rows = [row for row in rows if not active or row.id in active or joined[row.id] > since]
    viewed = careers.view_all(SimpleNamespace(db=s.db, league=s.league, today=day), rows)
    scores = {row.id: s.league.game.standing(career).score for row, career in zip(rows, viewed, strict=True)}
    return [row.id for row in sorted(rows, key=lambda row: (not row.record.fights, -scores[row.id], -row.wins))]


class Recount(Check):
    """Records, form, ranks and statements equal a plain recount."""

    def __init__(self, history):
        super().__init__(history)
        self.last_note = 0

    def _results(self, s):
        """Return each fighter's results with their dates, in the order in which the matches were seen to end."""
        ended = {}
        for commit in self.h.standing(s):
            for (table, row_id), (was, now) in commit.changes.items():
                if table == "matches" and now and now["counted"] and not (was and was["counted"]):
                    ended[row_id] = len(ended), commit.day, now["winner"]
        found = {row["id"]: [] for row in self.h.table("fighters")}
        seats = (row for row in self.h.table("entrants") if row["match_id"] in ended)
        for seat in sorted(seats, key=lambda seat: ended[seat["match_id"]]):
            _, day, winner = ended[seat["match_id"]]
            drew = winner is None and seat["place"] == 1
            found[seat["fighter_id"]].append((day, "win" if seat["side"] == winner else "draw" if drew else "loss"))
        return found

    def _records(self, results):
        for row in (row for row in self.h.table("fighters") if row["kind"] == "player"):
            fought = [result for _, result in results[row["id"]]]
            run = len(list(takewhile(fought[-1].__eq__, reversed(fought)))) if fought else 0
            streak = run and run * {"win": 1, "loss": -1, "draw": 0}[fought[-1]]
            counted = (*map(fought.count, ("win", "loss", "draw")), streak)
            assert (row["wins"], row["losses"], row["draws"], row["streak"]) == counted, f"the record of {row['name']}"

    def _ranks(self, s, results):
        eve, earlier = s.today - timedelta(7), {}
        for commit in (commit for commit in self.h.standing(s) if commit.day <= eve):
            for key, (was, now) in commit.changes.items():
                if key[0] == "fighters" and (not was or key in earlier):
                    earlier.setdefault(key, {}).update(now.items() - (was or {}).items())
        made = ((commit.day, key, was) for commit in self.h.standing(s) for key, (was, _) in commit.changes.items())
        joined = {key[1]: day for day, key, was in made if key[0] == "fighters" and not was}
        then, now = _order(s, earlier.values(), eve, joined), _order(s, self.h.table("fighters"), s.today, joined)
        moved = [(each, then.index(each) - place if each in then else 0) for place, each in enumerate(now)]
        ranks = roster.ranks(s)
        assert [(rank.fighter.id, rank.moved) for rank in ranks] == moved, "the rankings"
        for rank in ranks:
            form = [result for _, result in results[rank.fighter.id][-5:]]
            assert rank.form == form, f"the form of {rank.fighter.name}"

    def committed(self, s, commit):
        notes = s.db.run("SELECT id, text FROM inbox WHERE id > ? ORDER BY id", self.last_note).fetchall()
        for self.last_note, text in notes:
            if found := STATEMENT.search(text):
                self._statement(s, *found.groups("0"))

    def _statement(self, s, monday, name, *stated):
        until = next(day for day in (s.today - timedelta(n) for n in range(300)) if f"{day.day} {day:%B}" == monday)
        week = [until - timedelta(n) for n in range(1, 8)]
        (fighter_id,) = (row["id"] for row in self.h.table("fighters") if row["name"] == name)
        fought = [result for day, result in self._results(s)[fighter_id] if day in week]
        standing = {commit.action for commit in self.h.standing(s)}
        lines = transfer.records(s.db, "SELECT * FROM ledger WHERE holder = 'fighters' AND holder_id = ?", fighter_id)
        lines = [line for line in lines if line["action_id"] in standing and line["day"] in map(str, week)]
        earned = sum(max(line["amount"], 0) for line in lines if line["cause"] != "starting money")
        counted = [fought.count("win"), len(fought), earned]
        assert [int(each.replace(",", "")) for each in stated] == counted, f"the statement of {name}"

    async def settled(self):
        def recount(s):
            results = self._results(s)
            self._records(results)
            self._ranks(s, results)

        await self.h.hall.read(recount)
