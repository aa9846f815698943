"""No spoilers: until a result has been told, everyone is answered from the league as it was without it."""

from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from typing import Generic, TypeVar

from bot.engine.errors import Refusal
from bot.league.core.context import Visit
from bot.league.core.league import League
from bot.league.core.rates import Meters, TooFast
from bot.league.core.session import Action, Session
from bot.store import actions, journal, leagues, veil
from bot.store.leagues import LeagueRow
from bot.store.outbox import Letter
from bot.store.rows import Db
from bot.store.veil import RowKey, Veil

T = TypeVar("T")

NOT_YET = "That has to wait for a fight that is still being told. Try again once its result is up."


def _veil_for(db: Db, visit: Visit) -> Veil | None:
    if not visit.office.has_audience:
        return None
    if visit.guild_id:
        league_ids = veil.leagues_telling(db, visit.guild_id)
    elif visit.user_id:
        league_ids = [row.id for row in leagues.of_player(db, visit.user_id)]
    else:
        league_ids = [visit.showing] if visit.showing else []
    letters = veil.untold(db, visit.office.now(), league_ids)
    letters = [letter for letter in letters if letter.action_id != visit.telling]
    return veil.over(db, letters) if letters else None


def as_told(db: Db, visit: Visit) -> Session:
    """Open a reader's session on what has been told. An interaction can always read back what it has itself done."""
    hiding = _veil_for(db, visit)
    if hiding and not (visit.key and actions.id_of(db, visit.key) in hiding.actions):
        veil.draw(db, hiding)
    return Session(db, visit)


def mark(db: Db, now: datetime, league_id: int) -> int:
    """Return a number that changes with a league's untold results, and is 0 when there are none."""
    return mark_of(veil.untold(db, now, [league_id]))


def mark_of(untold: Iterable[Letter]) -> int:
    """Return the `mark` of the letters that are still to tell them."""
    return sum(letter.id for letter in untold)


def held_until(s: Session, letter: Letter) -> datetime | None:
    """Return when the results that a letter could give away are due to have been told, if there are any."""
    letters = veil.untold(s.db, s.now, [letter.league_id])
    own = [each for each in letters if each.action_id == letter.action_id]
    if own and all(each.lane != letter.lane for each in own):
        return own[0].due_at
    earlier = [each for each in letters if (each.action_id or 0) < (letter.action_id or 0)]
    if earlier and letter.action_id in veil.over(s.db, earlier).actions:
        return min(each.due_at for each in earlier)
    return None


@contextmanager
def _without(db: Db, hiding: Veil) -> Iterator[None]:
    """Take the untold out of the writer's transaction for a while."""
    db.run("SAVEPOINT untold")
    try:
        journal.revert(db, hiding.actions)
        yield
    finally:
        db.run("ROLLBACK TO untold")
        db.run("RELEASE untold")
        db.forget()


class _Trial(Generic[T]):
    """A user's write, tried on what has been told. It uses up no rate, and hands on the secrets that it draws."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self.exempt = False  # it is a GM's or an erasure, which are done on the truth
        self.answers: list[T] = []  # its answer, unless it could not be tried
        self.rests_on: set[int] = set()
        self._drawn: list[str] = []

    def _draw(self) -> str:
        self._drawn.append(self._visit.office.secret())
        return self._drawn[-1]

    def _draw_again(self) -> str:
        return self._drawn.pop(0) if self._drawn else self._visit.office.secret()

    def onlooker(self) -> Visit:
        """Return the visit to try it as."""
        return replace(self._visit, office=replace(self._visit.office, meters=Meters(), secret=self._draw))

    def in_earnest(self) -> Visit:
        """Return the visit to do it as, whose dice fall as the trial's did."""
        return replace(self._visit, office=replace(self._visit.office, secret=self._draw_again))

    def run(self, s: Session, work: Callable[..., T]) -> None:
        """Try it. The refusal of anyone but a GM stands."""
        try:
            answer = work(s)
        except Refusal:
            if not s.as_gm:
                raise
        else:
            self.answers = [answer]
        self.exempt, self.rests_on = s.as_gm or (isinstance(s, Action) and not s.by_a_player), s.rests_on


def guarded(db: Db, visit: Visit, begin: Callable[[Db, Visit], Session], work: Callable[..., T]) -> T:
    """Do a user's write so that its answer is the same whoever has won.

    It is tried first on what has been told. If it passes there but rests on the untold, it is asked to wait.
    Otherwise it is done on the truth, with the same dice, and answered as the trial was.
    """
    if not (hiding := _veil_for(db, visit) if visit.user_id else None):
        return work(begin(db, visit))
    trial, mortal = _Trial[T](visit), _mortal(db, hiding)
    with suppress(journal.Clash), _without(db, hiding):
        at_stake = hiding.rows | veil.bound_to(db, mortal)
        trial.run(s := begin(db, trial.onlooker()), work)
        if not trial.exempt and _meets(s, at_stake):
            raise Refusal(NOT_YET)
    if trial.exempt:
        return work(begin(db, trial.in_earnest()))
    if trial.rests_on and not trial.rests_on.isdisjoint(veil.fought(db, hiding)):
        raise Refusal(NOT_YET)
    try:
        s = begin(db, trial.in_earnest())
        s.cleared = bool(trial.answers)
        result = work(s)
    except Refusal as refusal:
        raise refusal if isinstance(refusal, TooFast) else Refusal(NOT_YET) from None
    if _meets(s, hiding.rows) and not s.as_gm:
        raise Refusal(NOT_YET)
    return next(iter(trial.answers), result)


def _mortal(db: Db, hiding: Veil) -> list[int]:
    """Return the fighters whom an untold result could have killed. Those bound to them wait whether or not it did."""
    found = []
    for league_id, fighter_ids in veil.players_who_fought(db, hiding).items():
        league = League.load(db, db.get(LeagueRow, league_id))
        found += fighter_ids if league.game.deadly and league.game.deadly(league.rules) else []
    return found


def _meets(s: Session, rows: Set[RowKey]) -> bool:
    return isinstance(s, Action) and not rows.isdisjoint(veil.touched(s.db, s.entry.id))
