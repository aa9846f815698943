"""Founding, joining and leaving a stable. Nobody joins one, or takes a member in, without saying so."""

from bot.engine.errors import Refusal
from bot.engine.forms import Answers
from bot.engine.names import fold, listed, tidy
from bot.league.core import petitions
from bot.league.core.notices import Announcement
from bot.league.core.petitions import ACCEPT, DECLINE, Petition, Question
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import finding, stables
from bot.league.fighters.finding import FighterRef
from bot.league.fights import booking
from bot.store.fighters import Fighter
from bot.store.petitions import PetitionRow

MOST_INVITED = 10  # at a time


class StableQuestion(Petition):
    """A member invites an outsider or, `applying`, an outsider asks a member to let them in."""

    default = "reject"
    name: str
    applying: bool = False

    def parties(self, s: Session, row: PetitionRow) -> tuple[Fighter, Fighter]:
        """Return the member and the outsider."""
        asker, asked = petitions.parties(s, row)
        return (asked, asker) if self.applying else (asker, asked)

    def question(self, s: Session, row: PetitionRow) -> Question:
        member, outsider = self.parties(s, row)
        invites = f"{member.name} invites {outsider.name} to join {self.name}."
        applies = f"{outsider.name} asks {member.name} for a place in {self.name}."
        leaving = f" That means leaving {outsider.stable}." if outsider.stable else ""
        return Question((applies if self.applying else invites) + leaving, (ACCEPT, DECLINE))

    def outcome(self, s: Session, row: PetitionRow, verdict: str) -> str:
        return f"{self.parties(s, row)[1].name} {'joins' if verdict == 'approve' else 'does not join'} {self.name}."

    def apply(self, act: Action, row: PetitionRow, verdict: str, _answers: Answers) -> None:
        if verdict == "approve":
            _move(act, self.parties(act, row)[1], self.name)
        act.notify(row.user_id, row.outcome)


def _open_questions(s: Session) -> list[tuple[PetitionRow, StableQuestion]]:
    return [(row, StableQuestion.model_validate_json(row.body)) for row in petitions.waiting(s, StableQuestion)]


def _move(act: Action, fighter: Fighter, name: str) -> None:
    """Put a fighter in a stable, or in none, and end the questions that this settles."""
    fighter.stable = name
    act.touch(fighter)
    for row, asked in _open_questions(act):
        member, outsider = asked.parties(act, row)
        if member.stable != asked.name:
            petitions.close(act, row, f"{member.name} is no longer in {asked.name}.")
        elif outsider.stable == asked.name:
            petitions.close(act, row, f"{outsider.name} has joined {asked.name}.")


def _ask(act: Action, question: StableQuestion, asker: Fighter, asked: Fighter) -> None:
    outsider = asker if question.applying else asked
    if any(each == question and each.parties(act, row)[1] is outsider for row, each in _open_questions(act)):
        raise Refusal(f"Whether {outsider.name} joins {question.name} has been asked already, and waits for an answer.")
    petitions.file(act, question, fighter=asker, other=asked, judge_id=asked.owner_id)


def _announce(act: Action, news: str) -> str:
    act.post(Announcement(text=news))
    return news


def _enter(act: Action, fighter: Fighter, name: str) -> str:
    """Found a stable, join one in which the player has a say, or else ask its senior member."""
    voices = sorted((row for row in stables.members(act, name) if row.owner_id), key=lambda row: row.id)
    if voices and all(row.owner_id != act.user_id for row in voices):
        _ask(act, StableQuestion(name=name, applying=True), fighter, voices[0])
        return f"Asked {voices[0].name} to let {fighter.name} into {name}."
    leaves = f"leaves {fighter.stable} and " if fighter.stable else ""
    news = f"{fighter.name} {leaves}{'joins' if stables.members(act, name) else 'founds'} {name}."
    _move(act, fighter, name)
    return _announce(act, news)


def _invite(act: Action, member: Fighter, outsider: Fighter) -> str:
    if outsider.stable == member.stable:
        raise Refusal(f"{outsider.name} is in {member.stable} already.")
    if not finding.in_play(outsider).owner_id:
        raise Refusal(f"{outsider.name} has no player to accept. See /roster.")
    if outsider.owner_id == act.user_id:
        return _enter(act, outsider, member.stable)
    _ask(act, StableQuestion(name=member.stable), member, outsider)
    return f"Invited {outsider.name} to join {member.stable}."


@action
def join(act: Action, ref: FighterRef, name: str, invited: str = "") -> str:
    """Found a stable or ask to join one, and invite others to it. Return what was done."""
    fighter, done = finding.in_play(finding.own(act, ref)), []
    if name and fold(name) != fold(fighter.stable):
        done.append(_enter(act, fighter, stables.spelled(act, tidy(name, "A stable's name"))))
    if invited and (not fighter.stable or (name and fold(name) != fold(fighter.stable))):
        raise Refusal("Only a member can invite. Join the stable first, or found one with a new name.")
    guests = {row.id: row for row in booking.side(act, invited, MOST_INVITED)} if invited else {}
    done += [_invite(act, fighter, guest) for guest in guests.values() if guest is not fighter]
    if not done:
        raise Refusal(f"{fighter.name} is in {fighter.stable} already. Name whom to invite.")
    act.log(summary := " ".join(done))
    return summary


def _member(s: Session, ref: FighterRef) -> Fighter:
    if not (fighter := finding.in_play(finding.own(s, ref))).stable:
        raise Refusal(f"{fighter.name} is in no stable. Give a name to found one, or to ask to join one.")
    return fighter


@lookup
def leaving(s: Session, ref: FighterRef) -> tuple[Fighter, str]:
    """Return one of the visitor's fighters, and who would be left in their stable."""
    fighter = _member(s, ref)
    return fighter, listed(row.name for row in stables.mates(s, fighter))


@action
def leave(act: Action, fighter_id: int) -> str:
    """Take a fighter out of their stable, which ends with its last member."""
    fighter = _member(act, fighter_id)
    news = f"{fighter.name} leaves {fighter.stable}{'' if stables.mates(act, fighter) else ', which is no more'}."
    _move(act, fighter, "")
    act.log(news)
    return _announce(act, news)
