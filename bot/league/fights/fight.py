"""A match after the bell: its stored steps, read back as state, prompts, events and words."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from bot.engine.dealing import Deal, Dealer
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.fights import Outcome, Prompt, Step, placed
from bot.engine.game import TurnPolicy, Turns
from bot.engine.story import Passage
from bot.league.core.session import Action, Session
from bot.league.fights.matches import Card, bill
from bot.league.fights.steps import Deed, hash_of
from bot.store import matches, people
from bot.store.matches import Happening, Match, Phase, StepRow
from bot.store.packing import deflate, inflate

_PROMPTS = TypeAdapter(list[Prompt])
_MOST_REMEMBERED = 512
_decks_left: dict[int, Deal] = {}  # by the stories lately told, which spares the next bell telling one again


@lru_cache(maxsize=16)
def _read_prompts(stored: str | None) -> tuple[Prompt, ...]:
    return tuple(_PROMPTS.validate_json(stored or "[]"))


def deed_of(row: StepRow) -> Deed:
    """Read a step's input."""
    return Deed.model_validate_json(row.deed)


class Fight(Card):
    """Resumes from the stored state, and displays from the stored events."""

    def __init__(self, s: Session, match: Match) -> None:
        super().__init__(s, match)
        self._latest: StepRow | None = None
        self._read_events: dict[bytes, list[Any]] = {}  # a result's story and its settling need the same ones

    @property
    def turns(self) -> Turns[Any, Any, Any, Any]:
        """The rules of taking turns."""
        if not self.game.turns:
            raise Refusal(f"A fight in {self.game.title} is resolved at once, so it has no turns. See /challenge.")
        return self.game.turns

    @property
    def policy(self) -> TurnPolicy:
        """How the clock runs, by the league's settings as they are now."""
        return self.turns.policy(self.s.league.rules)

    @property
    def latest(self) -> StepRow:
        """The step that holds the state."""
        if not self._latest or self._latest.number != self.match.step:
            self._latest = matches.step(self.s.db, self.match.id, self.match.step)
        if not self._latest:
            raise LookupError(f"match {self.match.id} has not begun")
        return self._latest

    def state(self, row: StepRow | None = None) -> Any:
        """Return a fresh copy of the state after a step, by default the latest."""
        return self.game.stored_state.validate_json(inflate((row or self.latest).state or b""))

    @property
    def prompts(self) -> list[Prompt]:
        """What the rules are asking, of anyone."""
        return list(_read_prompts(self.latest.prompts)) if self.match.status is Phase.LIVE else []

    def plays_itself(self, seat: int) -> bool:
        """Say whether a seat takes every default without being asked."""
        policy, began = self.policy, None if self.match.paused else self.match.began_at
        overtime = policy.total_hours and began and self.s.league_time >= began + timedelta(hours=policy.total_hours)
        return bool(overtime or not policy.live or self.seats[seat].on_defaults or not self.fighter(seat).owner_id)

    @property
    def asked(self) -> list[Prompt]:
        """The prompts that people answer."""
        return [prompt for prompt in self.prompts if not self.plays_itself(prompt.seat)]

    @property
    def unanswered(self) -> list[Prompt]:
        """The prompts that the fight is waiting for."""
        return [prompt for prompt in self.asked if not self.seats[prompt.seat].choice]

    def time_away(self, seat: int) -> timedelta:
        """Return how long a seat's player has stopped the clock on this turn, within the league's limit."""
        s, owner_id, since = self.s, self.fighter(seat).owner_id, self.match.asked_at or self.s.now
        spells = people.absences(s.db, owner_id, since) if owner_id else []
        away = sum(((spell.until or s.now) - max(spell.since, since) for spell in spells), timedelta())
        return min(away, self._most_away)

    @property
    def _most_away(self) -> timedelta:
        return timedelta(days=self.s.league.settings.away_days)

    def is_away(self, seat: int) -> bool:
        """Say whether a seat's player is away at this moment, and has not used up the time that this can give."""
        owner_id = self.fighter(seat).owner_id
        absent = owner_id and people.absences(self.s.db, owner_id, self.s.now)
        return bool(absent and self.time_away(seat) < self._most_away)

    @property
    def deadline(self) -> datetime:
        """When the turn ends, once the time that its players were away is added."""
        away = max((self.time_away(prompt.seat) for prompt in self.unanswered), default=timedelta())
        return (self.match.deadline or self.s.now) + away

    @property
    def last_moment(self) -> datetime:
        """When the turn ends if those who are away stay so. Unlike `deadline`, it does not recede meanwhile."""
        if not any(self.is_away(prompt.seat) for prompt in self.unanswered):
            return self.deadline
        latest, hours = (self.match.deadline or self.s.now) + self._most_away, self.policy.total_hours
        return min(latest, self.match.began_at + timedelta(hours=hours)) if hours and self.match.began_at else latest

    def name(self, seat: int) -> str:
        """Return a fighter's name as it was at the bell."""
        return bill(self.match.bout or "").entrants[seat].name

    @property
    def names(self) -> dict[int, str]:
        """The fighters' names as they were at the bell, by id."""
        return {seat.fighter_id: self.name(number) for number, seat in enumerate(self.seats)}

    def decided(self, winner: int | None, ending: str) -> Outcome:
        """End it from outside the rules. Sides still in are level behind any winner, and above those who are out."""
        state, bout, placings = self.state(), self.bout, self.turns.placings
        still_in = {bout.entrants[seat].side for seat in self.turns.active(state)}
        places = placings(bout, state) if placings else [1] * len(bout.sides)
        scores = [(side == winner, 0 if side in still_in else -places[side]) for side in bout.sides]
        return Outcome(winner, ending, 0, placings=placed(scores))

    def steps(self) -> list[StepRow]:
        """Return every step, struck ones included."""
        return matches.steps(self.s.db, self.match.id)

    @property
    def left_out(self) -> bool:
        """Whether its steps did not fit into the export that its league was restored from."""
        return self.match.step is not None and not matches.next_number(self.s.db, self.match.id)

    def events_of(self, row: StepRow) -> list[Any]:
        """Return what happened in a step."""
        return self._events(row.events) if row.events else []

    def _events(self, stored: bytes) -> list[Any]:
        if stored not in self._read_events:
            self._read_events[stored] = self.game.stored_events.validate_json(inflate(stored))
        return self._read_events[stored]

    def events(self) -> list[Any]:
        """Return all that happened and still stands."""
        return [event for row in self._told() for event in self._events(row.events)]

    def passages(self) -> dict[int, Sequence[Passage]]:
        """Word every step that still stands, by its number."""
        return self._tell(self._told())[0]

    def decks_after(self) -> Deal | None:
        """Return how this story leaves the league's decks, if it was dealt from them."""
        rows = self._told()
        if rows and (left := _decks_left.get(self._story_key(rows))):
            return replace(left, cuts=left.cuts + (not self.match.over))
        words = self._tell(rows)[1] if self.bout.deal else None
        return words.handed_on(unfinished=not self.match.over) if isinstance(words, Dealer) else self.bout.deal

    def _told(self) -> list[Happening]:
        return matches.happenings(self.s.db, self.match.id)

    def _story_key(self, rows: Sequence[Happening]) -> int:
        """Stand for all that a story is told from."""
        return hash((self.game.key, self.match.bout, rows[0].seed, *(row.events for row in rows)))

    def _tell(self, rows: Sequence[Happening]) -> tuple[dict[int, Sequence[Passage]], Dice | None]:
        if not rows:
            return {}, None
        seed = hash_of(rows[0].seed), "words"
        words = Dealer(self.bout.deal, *seed) if self.bout.deal else Dice(*seed)
        told = self.game.fights.tell(self.bout, [self._events(row.events) for row in rows], words)
        if isinstance(words, Dealer):
            if len(_decks_left) >= _MOST_REMEMBERED:
                _decks_left.clear()
            _decks_left[self._story_key(rows)] = words.handed_on()
        return {row.number: passages for row, passages in zip(rows, told, strict=True)}, words

    def record(
        self,
        act: Action,
        deed: Deed,
        step: Step[Any, Any] | None = None,
        *,
        speaker: int | None = None,
        prose: str = "",
    ) -> StepRow:
        """Add a step. `speaker` is the seat whose `prose` it is; prose with no speaker is the GM's."""
        author_id = act.user_id if speaker is None else self.fighter(speaker).owner_id
        row = StepRow(
            league_id=act.league.id,
            match_id=self.match.id,
            number=matches.next_number(act.db, self.match.id),
            seed=self.match.seed,
            deed=deed.model_dump_json(exclude_defaults=True),
            ruling=act.claim_ruling(),
            speaker_id=None if speaker is None else self.seats[speaker].fighter_id,
            author_id=author_id if prose else None,
            prose=prose,
        )
        if step:
            self.match.step, self._latest = row.number, row
            row.prompts = _PROMPTS.dump_json(list(step.prompts)).decode()
            if deed.played:
                row.events = deflate(self.game.stored_events.dump_json(list(step.events)))
            if self.game.turns:
                row.state = deflate(self.game.stored_state.dump_json(step.state))
        act.db.save(self.match)
        return act.db.add(row)

    def restored(self, row: StepRow) -> Step[Any, Any]:
        """Return the fight as it stood after an earlier step."""
        return Step(self.state(row), (), _read_prompts(row.prompts))
