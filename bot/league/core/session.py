"""One use case's transaction: a `Session` reads, and an `Action` also changes things, on the record."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, timedelta
from typing import TypeVar

from bot.engine.errors import Refusal
from bot.engine.names import fold, listed, tidy, unknown
from bot.league.core import standings
from bot.league.core.context import Visit
from bot.league.core.league import League
from bot.league.core.notices import Direct, Notice, Ruling
from bot.store import actions, journal, leagues, outbox, people
from bot.store.actions import Entry, Weight
from bot.store.fighters import Fighter
from bot.store.leagues import LeagueRow
from bot.store.ledger import Account, LedgerLine
from bot.store.matches import Match
from bot.store.outbox import Letter, Place
from bot.store.people import Note
from bot.store.rows import Db, Row
from bot.store.sentences import aside, joined, member, packed_within, say

R = TypeVar("R", bound=Row)

REASON_LIMIT = 300
LATEST_TELLING = timedelta(minutes=10)  # after its post was due, a result is no longer hidden


def read_reason(typed: str) -> str:
    """Return a GM's reason, which may be empty, or refuse it."""
    return tidy(typed, "A reason", REASON_LIMIT) if typed.strip() else ""


class WhichLeague(Refusal):
    """Several leagues could be meant."""

    def __init__(self, message: str, candidates: list[LeagueRow]) -> None:
        super().__init__(message)
        self.candidates = candidates


class Session:
    """Finds the league that a visit is about, and says what the visitor may do in it."""

    def __init__(self, db: Db, visit: Visit) -> None:
        self.db, self.visit = db, visit
        self.user_id = visit.user_id
        self.now = visit.office.now()
        self.as_gm = False  # a GM's powers have been called on
        self.cleared = False  # this has just passed on what has been told, and will be answered as it was there
        self.rests_on: set[int] = set()  # fighters whose death or suspension would change the outcome, though untouched
        self._league: League | None = None

    @property
    def league(self) -> League:
        """The league named by the option, or else by the channel, or else the only one there is."""
        self._league = self._league or self._find_league()
        return self._league

    @property
    def today(self) -> date:
        """The league's date."""
        return self.league.date_at(self.now)

    @property
    def league_time(self) -> datetime:
        """The moment from which a new deadline counts. It stands still in a pause, by which deadlines later move."""
        return self.league.row.paused_at or self.now

    def reachable(self) -> list[LeagueRow]:
        """Return this guild's leagues or, in a DM, those that the visitor plays in."""
        if self.visit.guild_id:
            return leagues.in_guild(self.db, self.visit.guild_id)
        return leagues.of_player(self.db, self.user_id)

    def _reaches(self, row: LeagueRow) -> bool:
        return row.guild_id == self.visit.guild_id if self.visit.guild_id else row in self.reachable()

    def _find_league(self) -> League:
        rows, visit = self.reachable(), self.visit
        if not rows and visit.guild_id:
            raise Refusal("This server has no league yet. Someone with Manage Server can run /league create.")
        if not rows:
            raise Refusal(
                "You have no fighter yet. To join a league, run /fighter create in its channel on its server."
            )
        if visit.league:
            named = [row for row in rows if fold(visit.league) in (row.key, f"#{row.id}")]
            if not named:
                raise unknown(visit.league, (row.name for row in rows), "league")
            rows = named
        found = [League.load(self.db, row) for row in rows]
        here = {visit.channel_id, visit.parent_id}
        home = [league for league in found if league.row.channel_id in here]
        found = home or [league for league in found if here & set(league.channel_ids)] or found
        if len(found) > 1:
            names = listed((league.name for league in found[:10]), "or")
            raise WhichLeague(
                f"Which league do you mean: {names}? In a league's own channel I need not ask.",
                [league.row for league in found],
            )
        return found[0]

    def enter(self, league_id: int) -> League:
        """Turn to the league of a record, if the visitor can reach it from here."""
        row = self.db.find(LeagueRow, league_id)
        if not row or (self.user_id and not self._reaches(row)):
            raise Refusal("That league is gone, or is not one that you can reach from here.")
        self._league = League.load(self.db, row)
        return self._league

    def record(self, shape: type[R], row_id: int) -> R:
        """Return the record behind a button, and turn to its league."""
        row = self.db.find(shape, row_id)
        if not row:
            raise Refusal("That no longer exists: it was undone or deleted.")
        self.enter(getattr(row, "league_id", row.id))
        return row

    @property
    def is_gm(self) -> bool:
        """Whether the visitor, as they are at this moment, may moderate the league."""
        at_home = self.visit.guild_id == self.league.row.guild_id
        return at_home and (self.visit.manages_guild or self.league.settings.gm_role in self.visit.role_ids)

    def require_gm(self) -> None:
        """Refuse anyone but a GM."""
        if not self.is_gm:
            raise Refusal(f"Only a GM of {self.league.name} can do that. It takes Manage Server or the GM role.")
        self.as_gm = True

    def require_guild(self, doing: str) -> None:
        """Refuse in a DM."""
        if not self.visit.guild_id:
            raise Refusal(f"To {doing}, use the league's channel on its server.")

    def require_running(self) -> None:
        """Refuse while the league is paused."""
        if self.league.row.paused_at:
            raise Refusal(f"{self.league.name} is paused. A GM can restart it with /league resume.")


class Action(Session):
    """A change, with its log entry, ledger lines and posts. It commits or rolls back as one."""

    def __init__(self, db: Db, visit: Visit) -> None:
        super().__init__(db, visit)
        if visit.key and actions.seen(db, visit.key):
            raise Refusal("That has been done already.")
        self.entry = db.add(Entry(key=visit.key, user_id=visit.user_id or None, user_name=visit.user_name, at=self.now))
        self._ruling = ""
        self._about: set[int] = set()
        journal.start(db, self.entry.id)

    def close(self) -> None:
        """Complete the log entry."""
        if not self.entry.summary:
            raise RuntimeError("an action must log what it did")
        journal.stop(self.db)
        self.entry.fighter_ids = " ".join(map(str, sorted(self._about)))
        self.db.save(self.entry)

    def log(self, summary: str, weight: Weight = Weight.PLAY) -> None:
        """Say what happened, in a full sentence that gives away nothing sealed."""
        entry = self.entry
        routine = not entry.summary or entry.weight is Weight.UPKEEP
        if routine or (weight is Weight.RESULT and entry.weight not in (Weight.RULING, Weight.FINAL)):
            entry.weight = weight
        entry.league_id, entry.decisive = self.league.id, entry.decisive or weight is Weight.RESULT
        entry.summary = joined(" ", (entry.summary, summary))

    def rule(
        self,
        summary: str,
        reason: str = "",
        *,
        about: Iterable[Fighter] = (),
        match: Match | None = None,
        details: Iterable[str] = (),
        posted: bool = True,
    ) -> str:
        """Log a GM's ruling and post it, in a match's thread if it is about one. Return the summary."""
        self.require_gm()
        self.entry.reason = reason = read_reason(reason)
        about = list(about)
        self._about.update(fighter.id for fighter in about)
        interested = any(fighter.owner_id == self.user_id for fighter in about)
        gm, why = member(self.user_id, self.visit.user_name), aside(self.user_id, reason)
        self.log(summary + (" (The GM has a fighter in this.)" if interested else ""), Weight.RULING)
        notice = Ruling(gm=gm, text=summary, reason=why, interested=interested, details=tuple(details))
        if posted:
            self.post(notice, Place.THREAD if match and match.began_at else Place.CHANNEL, match)
        added = (", who has a fighter in this" if interested else "") + (f": {reason}" if reason else "")
        self._ruling = say("{} (Ruling by {}{})", summary, gm, aside(self.user_id, added))
        return summary

    @property
    def by_a_player(self) -> bool:
        """Whether this is neither a timer nor a ruling."""
        return bool(self.user_id) and self.entry.weight not in (Weight.RULING, Weight.FINAL)

    def claim_ruling(self) -> str:
        """Return this action's ruling as one line, the first time that a match's record asks for it."""
        ruling, self._ruling = self._ruling, ""
        return ruling

    def touch(self, *accounts: Account) -> None:
        """Save fighters or schools, and mark this action as being about them. The house's fighters never change."""
        for account in accounts:
            if isinstance(account, Fighter):
                self._about.add(account.id)
                if account.of_the_house:
                    continue
                standings.keep(self.db, self.league, account, self.today)
            account.last_action = self.entry.id
            self.db.save(account)

    def touch_many(self, sheets: Mapping[int, str | None], *columns: str) -> None:
        """Touch many players' fighters by id, saving any new sheet and other `columns`, which must move no rank."""
        rows = [self.db.get(Fighter, fighter_id) for fighter_id in sheets]
        for row in rows:
            row.sheet, row.last_action = sheets[row.id] or row.sheet, self.entry.id
        self._about.update(sheets)
        self.db.save_columns(rows, "sheet", "last_action", *columns)

    def pay(self, account: Account, amount: int, cause: str, memo: str = "", day: date | None = None) -> None:
        """Move money into an account, or out of it, and save the account."""
        if amount:
            self.book(account, amount, cause, memo, day)
            self.touch(account)

    def book(self, account: Account, amount: int, cause: str, memo: str = "", day: date | None = None) -> None:
        """Pay an account that the caller is about to `touch`. This is the only way in which a balance changes."""
        if amount:
            account.balance += amount
            line = LedgerLine(
                league_id=account.league_id,
                action_id=self.entry.id,
                holder=account.table,
                holder_id=account.id,
                amount=amount,
                cause=cause,
                memo=memo,
                day=day or self.today,
            )
            self.db.add(line)

    def post(
        self,
        notice: Notice,
        place: Place = Place.CHANNEL,
        match: Match | None = None,
        *,
        lane: str | None = None,
        pause: int = 0,
        user_id: int | None = None,
        channel_id: int | None = None,
    ) -> None:
        """Queue a post, `pause` seconds behind the last one of its lane. A match's posts share one lane."""
        lane = lane or (match.lane or f"match:{match.id}" if match else f"{place}:{user_id or self.league.id}")
        after = max(int(self.now.timestamp()), outbox.last_due(self.db, lane))
        letter = Letter(
            league_id=self.league.id,
            action_id=self.entry.id,
            lane=lane,
            place=place,
            match_id=match.id if match else None,
            user_id=user_id,
            channel_id=channel_id,
            kind=type(notice).__name__,
            body=notice.model_dump_json(),
            body_mentions=packed_within(vars(notice)),
            due_at=datetime.fromtimestamp(after, self.now.tzinfo) + timedelta(seconds=pause),
        )
        if notice.tells_a_result and self.visit.office.has_audience and not outbox.blocked(self.db, lane):
            letter.untold_until = letter.due_at + LATEST_TELLING
        self.db.add(letter)

    def notify(self, user_id: int | None, text: str, *, after: Match | None = None) -> None:
        """Leave a private notice in /me, and DM it too."""
        if user_id:
            self.db.add(
                Note(league_id=self.league.id, action_id=self.entry.id, user_id=user_id, text=text, at=self.now)
            )
            self.ping(user_id, text, after=after)

    def ping(self, user_id: int | None, text: str, *, after: Match | None = None) -> None:
        """Send a DM, if the player has turned them on, `after` a match has been told so far."""
        if user_id and people.wants_dms(self.db, user_id):
            self.post(Direct(league=self.league.name, text=text), Place.DM, after, user_id=user_id)
