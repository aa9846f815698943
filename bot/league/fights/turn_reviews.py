"""A move that waits for a GM to approve or return it."""

from bot.engine.fights import Choice
from bot.engine.forms import Answers
from bot.league.core.petitions import APPROVE, NOTE, Petition, Question, Verdict
from bot.league.core.session import Action, Session
from bot.league.fights import kept, running
from bot.league.fights.fight import Fight
from bot.league.fights.kept import Kept
from bot.league.fights.steps import Deed, Quote
from bot.store import petitions as stored_petitions
from bot.store.matches import Match
from bot.store.petitions import PetitionRow
from bot.store.sentences import joined, say


class TurnReview(Petition):
    """A move that awaits the GM."""

    seat: int
    choice: Choice
    label: str
    prose: str
    quote: Quote | None = None

    @property
    def move(self) -> Kept:
        """The move as its player would get it back."""
        return Kept(post=self.prose, seat=self.seat, choice=self.choice, quote=self.quote)

    def _mover(self, s: Session, row: PetitionRow) -> str:
        return Fight(s, s.db.get(Match, row.match_id)).name(self.seat)

    def question(self, s: Session, row: PetitionRow) -> Question:
        text = say("{} has moved in match #{match}.", self._mover(s, row), match=row.match_id)
        return Question(text, (APPROVE, Verdict("return", "Return", (NOTE,), grave=True)), self.label, self.prose)

    def outcome(self, s: Session, row: PetitionRow, verdict: str) -> str:
        return f"The move by {self._mover(s, row)} is {'approved' if verdict == 'approve' else 'returned'}."

    def apply(self, act: Action, row: PetitionRow, verdict: str, answers: Answers) -> None:
        fight = Fight(act, act.db.get(Match, row.match_id))
        if verdict == "approve":
            act.claim_ruling()  # an approval changes nothing, so it stays off the match's record
            running.choose(act, fight, self.seat, self.choice, self.prose, self.quote)
            return
        fight.record(act, Deed(kind="note"))
        kept.give_back(act, fight.match.id, row.user_id, self.move)
        advice = "Choose your post again, or a new one, or use /act." if self.quote else "Your post is kept: use /act."
        act.notify(row.user_id, joined(" ", (row.outcome, answers.get("note"), advice)))
        running.ask(act, fight)

    def moot(self, act: Action, row: PetitionRow) -> None:
        kept.give_back(act, row.match_id or 0, row.user_id, self.move)
        act.notify(
            row.user_id,
            say("Match #{match} moved on before your move was approved. Your post is kept in /me.", match=row.match_id),
        )


def in_review(s: Session, match_id: int) -> Kept | None:
    """Return the move in a match that awaits the GM."""
    questions = map(Petition.of, stored_petitions.about_match(s.db, match_id))
    return next((each.move for each in questions if isinstance(each, TurnReview)), None)


def under_review(s: Session, fight: Fight) -> bool:
    """Say whether a move in this fight awaits the GM."""
    return in_review(s, fight.match.id) is not None
