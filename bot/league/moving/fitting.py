"""Fitting a league into one file that Discord carries and a restore takes, and saying exactly what that leaves out."""

from collections.abc import Callable
from datetime import date, timedelta

from bot.engine.names import counted
from bot.league.core.feature import WIRING
from bot.league.core.session import Action
from bot.league.moving import archive, secrecy
from bot.league.moving.archive import Archive
from bot.store import transfer, trimming

MOST_LOAD = 100_000  # see `trimming.load`: what a restore checks within the worker's time
SLICES = 8  # of a league's life, by which its history is cut


class Fitting:
    """Cuts a scratch copy of a league down. What is missed least goes first, and of that the oldest."""

    def __init__(self, act: Action) -> None:
        self._act, self._db = act, act.db
        self._notes: dict[str, str] = {}
        self._log = self._ledger = self._stories = self._posts = 0
        first, end = trimming.first_day(act.db), act.today + timedelta(1)
        self._horizons = [first + (end - first) * number // SLICES for number in range(1, SLICES + 1)]

    @property
    def left_out(self) -> list[str]:
        """A sentence for each thing that was cut."""
        return list(self._notes.values())

    @property
    def has_portraits(self) -> bool:
        """Whether no portrait was cut."""
        return "portraits" not in self._notes

    def _cut_portraits(self) -> bool:
        if gone := trimming.cut_portraits(self._db):
            self._notes["portraits"] = f"{counted(gone, 'portrait')}."
        return bool(gone)

    def _cut_log(self, day: date) -> bool:
        if gone := trimming.cut_log(self._db, self._act.league.moment_of(day)):
            self._log += gone
            self._notes["log"] = f"The log before {day}: {counted(self._log, 'line')}."
        return bool(gone)

    def _cut_ledger(self, day: date) -> bool:
        if gone := trimming.cut_ledger(self._db, day):
            self._ledger += gone
            lines = counted(self._ledger, "line")
            self._notes["ledger"] = f"The ledger before {day}: {lines}, which each account brings forward as one sum."
        return bool(gone)

    def _cut_stories(self, day: date) -> bool:
        gone, posts = trimming.cut_stories(self._db, day)
        if gone:
            self._stories, self._posts = self._stories + gone, self._posts + posts
            size = counted(self._stories, "fight") + (f", with {counted(self._posts, 'post')}" if self._posts else "")
            self._notes["stories"] = f"The stories and dice before {day}: {size}. Their results stay."
        return bool(gone)

    def _lighten(self) -> bool:
        cuts: list[Callable[[date], bool]] = [self._cut_log, self._cut_ledger, self._cut_stories]
        for cut in cuts:
            for day in self._horizons:
                if trimming.load(self._db) <= MOST_LOAD:
                    return True
                cut(day)
        return trimming.load(self._db) <= MOST_LOAD

    def _rows(self) -> Archive:
        return Archive(secrecy.disclosable(self._act), transfer.version(self._db), self._act.now)

    def pack(self) -> tuple[Archive | None, bytes | None]:
        """Return the fullest rows that a restore takes, and their file if Discord carries it."""
        for withdraw in WIRING.withdrawals:  # before a sum can hide a bid among other lines
            withdraw(self._act)
        if not self._lighten():
            return None, None
        if trimming.portrait_bytes(self._db) > archive.MOST_BYTES:
            self._cut_portraits()
        while not (content := archive.pack(rows := self._rows())):
            if not (self._cut_portraits() or any(map(self._cut_stories, self._horizons[1::2]))):
                break
            del rows  # so that two copies are never in memory
        return rows, content
