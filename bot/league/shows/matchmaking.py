"""Who meets whom on a card that no GM has written: feuds first, and then whoever has waited longest."""

from collections.abc import Iterator
from datetime import timedelta

from bot.engine.fights import Kind
from bot.league.core import timetable
from bot.league.core.session import Session
from bot.league.fighters import divisions, roster
from bot.league.fights import booking, matches
from bot.league.fights.matches import Card
from bot.league.shows import cards, feuds
from bot.league.shows.feuds import Pairing
from bot.store import fighters, people, shows
from bot.store import matches as stored
from bot.store.fighters import Fighter
from bot.store.matches import Match, Phase
from bot.store.shows import Show


def bookable(s: Session) -> set[int]:
    """Return the players whom fight night may book: none in a dead league, and none who would leave a foe waiting."""
    active = shows.active_since(s.db, s.league.id, s.now - timedelta(s.league.settings.idle_days))
    asked = shows.regulars(s.db, s.league.id)
    return asked & active if s.league.game.turns or not active else asked


class Matchmaker:
    """Pairs those who are not on a card, will be fit for it, and can be there to play."""

    def __init__(self, s: Session, show: Show) -> None:
        self.s, self.show = s, show
        bouts = (s.db.get(Match, each.match_id) for each in cards.running_order(s, show) if each.match_id)
        self.billed = [row for match in bouts for row in Card(s, match).fighters]
        self.coming = [Card(s, match) for match in stored.unfinished(s.db, s.league.id)]
        ranked, turns = [row for row, _ in roster.standings(s)], shows.last_turns(s.db, s.league.id)
        self.place = {row.id: place for place, row in enumerate(ranked)}
        self.queue = sorted(self._fit(ranked), key=lambda row: turns.get(row.id, 0))
        if show.books_itself:
            self.queue = list(self._one_for_each_regular(self.queue))
        house = [row for row in fighters.roster(s.db, s.league.id) if row.kind is Kind.HOUSE]
        self.house = sorted(self._fit(house), key=lambda row: row.id) if s.league.settings.house_fighters else []

    def _fit(self, rows: list[Fighter]) -> list[Fighter]:
        s, then = self.s, timetable.as_of(self.s, self.show.due_at or self.s.now)
        return [
            row
            for row in rows
            if row not in self.billed
            and not booking.hindrance(then, row)
            and not (s.league.game.turns and row.owner_id and people.absences(s.db, row.owner_id, s.now))
        ]

    def _one_for_each_regular(self, rows: list[Fighter]) -> Iterator[Fighter]:
        waiting = bookable(self.s) - {row.owner_id for row in self.billed}
        fighting = {seat.fighter_id for card in self.coming if card.match.status is Phase.LIVE for seat in card.seats}
        for row in rows:
            if row.owner_id in waiting and row.id not in fighting:
                waiting.remove(row.owner_id)
                yield row

    def _may_meet(self, one: Fighter, other: Fighter) -> bool:
        due_to_meet = any({one.id, other.id} <= {seat.fighter_id for seat in card.seats} for card in self.coming)
        return not (due_to_meet or matches.is_exhibition([[one], [other]]))

    def suits(self, one: Fighter, other: Fighter, *, again: bool = False) -> bool:
        """Say whether two may be paired. Recent opponents may only if they are to meet `again`."""
        allies = one.partner_id == other.id or bool(one.stable and one.stable == other.stable)
        return not allies and self._may_meet(one, other) and (again or not matches.history(self.s, one, other).recent)

    def _opponent(self, one: Fighter, seats: int) -> Fighter | None:
        """Choose the nearest in rank: of their own division if possible, and of the `seats` whose turn it is."""
        due = {row.id for row in self.queue[:seats]}

        def distance(row: Fighter) -> tuple[bool, bool, int]:
            return divisions.apart(one, row), row.id not in due, abs(self.place[row.id] - self.place[one.id])

        nearest = sorted(self.queue, key=distance)
        # The house comes gentlest first, and a fighter goes one up it for every two wins that they are ahead.
        level = max(one.wins - one.losses, 0) // 2
        house = [row for _, row in sorted(enumerate(self.house), key=lambda each: abs(each[0] - level))]
        stranger = next((row for row in [*nearest, *house] if self.suits(one, row)), None)
        if stranger or not self.show.books_itself:
            return stranger
        return next((row for row in [*nearest, *house] if self.suits(one, row, again=True)), None)

    def pairings(self, most: int) -> list[Pairing]:
        """Make up to `most` matches, the best-ranked first. Feuds take half at most, so that the queue moves."""
        made: list[Pairing] = []
        for feud in feuds.among(self.s, {row.id: row for row in self.queue}):
            free = feud.one in self.queue and feud.other in self.queue
            if free and len(made) < max(most // 2, 1) and self._may_meet(feud.one, feud.other):
                made.append(feud)
                self.queue = [row for row in self.queue if row not in (feud.one, feud.other)]
        while self.queue and len(made) < most:
            one = self.queue.pop(0)
            if other := self._opponent(one, 2 * (most - len(made)) - 1):
                (self.house if other.of_the_house else self.queue).remove(other)
                made.append(Pairing(one, other, "from the rankings"))
        last = len(self.place)
        return sorted(made, key=lambda each: sorted(self.place.get(row.id, last) for row in (each.one, each.other)))
