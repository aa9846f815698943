"""What players are promised: the match that was agreed, their own words, true cards and an honest undo."""

from bot.engine.errors import Refusal
from bot.league.fights import challenges, kept, match_types
from bot.league.fights.matches import Card
from bot.store.matches import Match
from tests.league.histories.history import PLAYERS, Check


class Agreement(Check):
    """Every accepted match can start, with the line-up that was agreed."""

    def __init__(self, history):
        super().__init__(history)
        self.seen = {}  # by action: the line-up of each challenge, as that action's player left it

    def _line_up(self, match_id):
        seats = (row for row in self.h.table("entrants") if row["match_id"] == match_id)
        return {(r["side"], r["fighter_id"], self.h.rows["fighters", r["fighter_id"]]["owner_id"]) for r in seats}

    def committed(self, s, commit):
        about = {row_id for table, row_id in commit.changes if table == "matches"}
        about |= {new["match_id"] for (table, _), (_, new) in commit.changes.items() if table == "entrants" and new}
        for match_id in about:
            was, now = commit.changes.get(("matches", match_id)) or [self.h.rows["matches", match_id]] * 2
            if now and (not was or was["status"] == "proposed"):
                self.seen.setdefault(commit.action, {})[match_id] = self._line_up(match_id)
            if was and now and was["status"] == "ready" and not commit.user_id:
                self._at_the_bell(s, now)

    def _at_the_bell(self, s, match):
        line_up = self._line_up(match["id"])
        if match["status"] == "cancelled":
            names = [self.h.rows["fighters", fighter_id]["name"] for _, fighter_id, _ in line_up]
            names += [row["name"] for row in self.h.table("titles")]
            assert any(name in match["remark"] for name in names), f"it could never have started: {match['remark']}"
        elif match["maker_id"] and not match["booked"]:
            views = ((each.user_id, self.seen.get(each.action, {})) for each in self.h.standing(s))
            agreed = {user_id: seen[match["id"]] for user_id, seen in views if match["id"] in seen}
            for side, _, owner in line_up:
                if owner:
                    assert owner in agreed, f"player {owner} never agreed to match {match['id']}"
                    self._as_agreed(match, owner, side, agreed[owner], line_up)

    def _as_agreed(self, match, owner, side, agreed, line_up):
        def foes(seats):
            return {each for at, _, each in seats if at != side and each not in (None, owner)}

        if any(kind.all_comers for kind in self.h.hall.game.fights.types if kind.key == match["type"]):
            own = {fighter for _, fighter, each in line_up if each == owner}
            assert own <= {fighter for _, fighter, _ in agreed}, f"player {owner} did not enter these in {match['id']}"
        elif match["lobby"]:
            assert foes(line_up) <= foes(agreed), f"player {owner} did not agree to these foes in {match['id']}"
        else:
            named = {at for at, _, _ in agreed}
            assert {seat for seat in line_up if seat[0] in named} == agreed, f"match {match['id']} is not as agreed"

    async def settled(self):
        rows = self.h.table
        awaited = {row["match_id"] for row in rows("petitions") if row["due_at"]}
        awaited |= {row["match_id"] for row in rows("fixtures")}
        for match in rows("matches"):
            if match["status"] in ("proposed", "review", "ready", "live"):
                assert match["due_at"] or match["paused"] or match["id"] in awaited, f"match {match['id']} is stuck"
            if match["status"] == "proposed":
                await self._can_fill(match)

    async def _can_fill(self, match):
        def incomplete(s):
            card = Card(s, s.db.get(Match, match["id"]))
            return match_types.misfit(card.kind, card.sides)

        if await self.h.hall.read(incomplete):
            try:
                await challenges.entry_choices(self.h.hall.player(max(PLAYERS) + 1), match["id"])
            except Refusal as refusal:
                problem = str(refusal)
            assert "need a fighter" in problem, f"match {match['id']} waits for joiners who cannot join: {problem}"


class Words(Check):
    """Every post that a player wrote is public, waits for the GM, or can be reached by them."""

    async def settled(self):
        rows = self.h.table
        public = {row["prose"] for row in rows("roleplays")} | {r["prose"] for r in rows("steps") if not r["struck"]}
        waiting = "".join(row["body"] for row in rows("petitions") if row["due_at"])
        for user_id, words in self.h.posts:
            if words not in public and words not in waiting:
                reached = [each.prose for each in await kept.posts(self.h.hall.player(user_id))]
                assert words in reached, f"player {user_id} has lost “{words}”"


class Cards(Check):
    """Every card still on screen agrees with the database. Drawing them all is slow, so it looks now and then."""

    EVERY = 15

    def __init__(self, history):
        super().__init__(history)
        self.dated = set()  # posts about the past, which keep the names of their day

    def committed(self, s, commit):
        changes = (pair for (table, _), pair in commit.changes.items() if table == "fighters" and all(pair))
        if any((was["name"], was["team"]) != (now["name"], now["team"]) for was, now in changes):
            self.dated.update(s.db.column("SELECT id FROM posts WHERE settled_at IS NOT NULL AND NOT stale"))

    async def settled(self):
        if len(self.h.story) % self.EVERY == 0:
            await self.finished()

    async def finished(self):
        await self.h.screen.settle()
        unposted = len(self.h.table("fixtures"))  # a week's fights may be left to its chronicle
        done = sum(row["status"] == "done" for row in self.h.table("matches"))
        assert done - unposted <= len(self.h.screen.find("Verify")) <= done, "each result has one card"
        await self.h.screen.check(besides=self.dated)


NEWS = {
    "fighters": ("status", "wins", "losses", "draws"),
    "matches": ("winner", "ending"),
    "reigns": ("holder_id", "ended_on", "defences"),
    "contestants": ("place", "prize"),
    "roleplays": ("prose",),
    "weeks": ("number",),
}
"""What no preview may pass over as upkeep."""

STATE = NEWS | {
    "fighters": (*NEWS["fighters"], "name", "balance", "streak", "fights", "sheet", "partner_id", "manager_id"),
    "matches": (*NEWS["matches"], "status", "step"),
    "entrants": ("fighter_id", "side", "result"),
    "schools": ("balance",),
    "estates": ("holdings",),
    "shows": ("status",),
    "tournaments": ("status",),
    "pairings": ("decision", "winner"),
    "settings": ("value",),
}
"""What an undo puts back exactly. It leaves out timers and pauses, which an undo sets afresh."""


def _cells(commit, columns):
    """Return what a commit changed, as the old and the new value by table, row and column."""
    found = {}
    for (table, row_id), rows in commit.changes.items():
        for column in columns.get(table, ()):
            was, now = (row and row[column] for row in rows)
            if was != now and (was or now):
                found[table, row_id, column] = was or None, now or None
    return found


class Undoing(Check):
    """An undo changes exactly what its preview listed."""

    def committed(self, s, commit):
        weights = dict(s.db.run("SELECT id, weight FROM actions WHERE undone_by = ?", commit.action))
        if not weights:
            return
        preview, undone = self.h.previews[-1], [each for each in self.h.commits if each.action in weights]
        listed = {entry.id for entry in (preview.target, *preview.dependants)}
        assert listed <= weights.keys(), "the preview listed what was not undone"
        # What hangs on sealed orders cannot be listed without giving them away, and the preview warns of that.
        if not (preview.warning and "sealed" in weights.values()):
            for each in (each for each in undone if each.action not in listed):
                assert weights[each.action] in ("upkeep", "sealed"), f"the preview left out action {each.action}"
                assert not _cells(each, NEWS), f"the preview left out {_cells(each, NEWS)}"

        expected, last_writer = {}, {}
        for each in sorted([*self.h.standing(s), *undone], key=lambda each: each.action):
            for cell, (was, now) in _cells(each, STATE).items():
                last_writer[cell] = each.action
                if each.action in weights:
                    expected[cell] = now, expected.get(cell, (now, was))[1]
        assert all(last_writer[cell] in weights for cell in expected), "it overwrote a later action that stands"
        expected = {cell: pair for cell, pair in expected.items() if pair[0] != pair[1]}
        assert _cells(commit, STATE) == expected, "it did not put back just what those actions had changed"
