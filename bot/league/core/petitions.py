"""Questions that wait for the GM or for one player. Each has a deadline, and a default for when it passes."""

from abc import abstractmethod
from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from pydantic import BaseModel

from bot.engine.forms import Answers, Field, PickField, TextField
from bot.league.core.feature import Feature
from bot.league.core.notices import PetitionCard
from bot.league.core.session import REASON_LIMIT, Action, Session
from bot.league.core.timers import on_due
from bot.store import petitions
from bot.store.actions import Weight
from bot.store.fighters import Fighter
from bot.store.matches import Match
from bot.store.outbox import Place
from bot.store.petitions import PetitionRow
from bot.store.sentences import say

NOTE = TextField("note", "A note, which is posted", REASON_LIMIT, required=False)


@dataclass(frozen=True, slots=True)
class Verdict:
    """One possible answer: a button, and what to fill in after pressing it."""

    key: str
    label: str
    fields: tuple[Field, ...] = ()
    grave: bool = False
    quick: PickField | None = None  # one of the fields, whose list gives the verdict in one pick, the rest unchanged


APPROVE = Verdict("approve", "Approve")
REJECT = Verdict("reject", "Reject", (NOTE,), grave=True)
ACCEPT = Verdict("approve", "Accept")
DECLINE = Verdict("reject", "Decline", grave=True)


@dataclass(frozen=True, slots=True)
class Question:
    """`text` may be shown to anyone. `details` and a player's own `prose` are for whoever decides."""

    text: str
    verdicts: tuple[Verdict, ...] = (APPROVE, REJECT)
    details: str = ""
    prose: str = ""


class Petition(BaseModel):
    """The facts of one kind of question. It is stored under its class's name, and holds no ids: its row does."""

    kinds: ClassVar[dict[str, type["Petition"]]] = {}
    posted: ClassVar[bool] = True  # whether it has a card in the channel as well as a place on the desk
    default: ClassVar[str] = "approve"  # the verdict that silence gives

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        Petition.kinds[cls.__name__] = cls

    @staticmethod
    def of(row: PetitionRow) -> "Petition":
        """Read a row's facts."""
        return Petition.kinds[row.kind].model_validate_json(row.body)

    @abstractmethod
    def question(self, s: Session, row: PetitionRow) -> Question:
        """Put the question."""

    @abstractmethod
    def outcome(self, s: Session, row: PetitionRow, verdict: str) -> str:
        """Say what a verdict means, in a sentence."""

    @abstractmethod
    def apply(self, act: Action, row: PetitionRow, verdict: str, answers: Answers) -> None:
        """Carry out a verdict. With no user acting it is the default, which must not refuse."""

    def moot(self, act: Action, row: PetitionRow) -> None:
        """Hand back whatever it holds, since it has ended with no verdict. Most hold nothing."""


def file(
    act: Action,
    petition: Petition,
    *,
    hours: int | None = None,
    fighter: Fighter | None = None,
    other: Fighter | None = None,
    match: Match | None = None,
    roleplay_id: int | None = None,
    judge_id: int | None = None,
) -> PetitionRow:
    """Put a question to the GM, or to the player `judge_id`."""
    settings = act.league.settings
    row = PetitionRow(
        league_id=act.league.id,
        kind=type(petition).__name__,
        fighter_id=fighter.id if fighter else None,
        other_id=other.id if other else None,
        match_id=match.id if match else None,
        roleplay_id=roleplay_id,
        user_id=act.user_id or None,
        judge_id=judge_id,
        due_at=act.league_time
        + timedelta(hours=hours or (settings.challenge_hours if judge_id else settings.review_hours)),
        body=petition.model_dump_json(),
    )
    act.db.add(row)
    act.touch(*parties(act, row))
    show(act, row)
    act.notify(judge_id, petition.question(act, row).text)
    return row


def parties(s: Session, row: PetitionRow) -> list[Fighter]:
    """Return the fighters that a question is about."""
    return [s.db.get(Fighter, each) for each in (row.fighter_id, row.other_id) if each]


def waiting(s: Session, kind: type[Petition]) -> list[PetitionRow]:
    """Return the league's open questions of one kind."""
    return [row for row in petitions.waiting(s.db, s.league.id) if row.kind == kind.__name__]


def show(act: Action, row: PetitionRow) -> None:
    """Post a question's card, or bring it up to date."""
    if Petition.kinds[row.kind].posted:
        match = act.db.find(Match, row.match_id)
        act.post(
            PetitionCard(petition_id=row.id, ruled=act.entry.weight is Weight.RULING),
            Place.THREAD if match and match.began_at else Place.CHANNEL,
            match,
        )


def close(act: Action, row: PetitionRow, outcome: str) -> None:
    """End a question, whether it was answered or has become moot."""
    row.due_at, row.outcome = None, outcome
    act.db.save(row)
    act.touch(*parties(act, row))
    show(act, row)


def _lapse(act: Action, row: PetitionRow) -> None:
    if (match := act.db.find(Match, row.match_id)) and match.paused:
        row.due_at = act.now + timedelta(hours=act.league.settings.review_hours)
        act.db.save(row)
        act.log(
            say("A question about match #{match} waits for as long as that is paused.", match=match.id), Weight.UPKEEP
        )
        return
    petition = Petition.of(row)
    outcome = say("No answer came in time. {}", petition.outcome(act, row, petition.default))
    act.log(outcome, Weight.TIMER)
    close(act, row, outcome)
    petition.apply(act, row, petition.default, {})


FEATURE = Feature(timers=[on_due(PetitionRow, _lapse)], deadlines={PetitionRow: ("due_at",)})
