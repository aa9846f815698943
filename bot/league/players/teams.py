"""Regular tag teams."""

from bot.engine.errors import Refusal
from bot.engine.forms import Answers
from bot.engine.names import fold, listed, tidy
from bot.league.core import petitions
from bot.league.core.notices import Announcement
from bot.league.core.petitions import ACCEPT, DECLINE, Petition, Question
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import finding
from bot.league.fighters.finding import FighterRef
from bot.league.fights.departures import disband
from bot.store import fighters
from bot.store import petitions as stored_petitions
from bot.store.fighters import Fighter
from bot.store.petitions import PetitionRow
from bot.store.rows import Db

HALF_A_NAME = 18  # of each fighter's, in that of a team that is given none


def _ending(one: Fighter, other: Fighter) -> str:
    """Say which other teams a new one would end, if any, as a sentence to append."""
    teams = [each.team for each, mate in ((one, other), (other, one)) if each.team and each.partner_id != mate.id]
    return f" That ends {listed(teams)}." if teams else ""


class TeamInvitation(Petition):
    """One fighter asks another to form a team."""

    default = "reject"
    name: str

    def question(self, s: Session, row: PetitionRow) -> Question:
        asker, partner = petitions.parties(s, row)
        asking = f"{asker.name} asks {partner.name} to team up as {self.name}."
        return Question(asking + _ending(asker, partner), (ACCEPT, DECLINE))

    def outcome(self, s: Session, row: PetitionRow, verdict: str) -> str:
        asker, partner = petitions.parties(s, row)
        if verdict == "approve":
            return f"{asker.name} and {partner.name} are now {self.name}."
        return f"{partner.name} does not join {asker.name}."

    def apply(self, act: Action, row: PetitionRow, verdict: str, _answers: Answers) -> None:
        if verdict == "approve":
            asker, partner = petitions.parties(act, row)
            advice = f"Press Decline, and invite {asker.name} under another name with /fighter team."
            _require_free(act, self.name, asker, partner, advice)
            form(act, self.name, asker, partner)
        act.notify(row.user_id, row.outcome)


def called(db: Db, league_id: int, name: str) -> str:
    """Return a name as a team has it, or as an invitation would give it to one, or else nothing."""
    asked = (row for row in stored_petitions.waiting(db, league_id) if row.kind == TeamInvitation.__name__)
    names = [*fighters.teams(db, league_id), *(TeamInvitation.model_validate_json(row.body).name for row in asked)]
    return next((each for each in names if fold(each) == fold(name)), "")


def _require_free(s: Session, name: str, one: Fighter, other: Fighter, advice: str = "Choose another name.") -> None:
    for rival in fighters.roster(s.db, s.league.id):
        if rival.team and fold(rival.team) == fold(name) and rival not in (one, other):
            raise Refusal(f"There is already a team called {rival.team}. {advice}")


def form(act: Action, name: str, one: Fighter, other: Fighter) -> None:
    """Make two fighters a team, ending any that they were in."""
    _require_free(act, name, one, other)
    disband(act, one)
    disband(act, other)
    one.team, one.partner_id, other.team, other.partner_id = name, other.id, name, one.id
    act.touch(one, other)


@lookup
def team_of(s: Session, ref: FighterRef) -> tuple[Fighter, Fighter]:
    """Return one of the visitor's fighters, and the partner whom breaking up their team would leave."""
    fighter = finding.in_play(finding.own(s, ref))
    if not (partner := s.db.find(Fighter, fighter.partner_id)):
        raise Refusal(f"{fighter.name} has no team to break up. To form one, name a partner.")
    return fighter, partner


@action
def propose(act: Action, ref: FighterRef, partner_name: str, name: str) -> str:
    """Invite a partner or, with none, break up the team. Return what was done."""
    fighter = finding.in_play(finding.own(act, ref))
    if not partner_name:
        if not fighter.team or name:
            raise Refusal("Name a partner and the team. With neither, this breaks up a team that you have.")
        summary = f"{fighter.team} has broken up."
        partner = act.db.get(Fighter, fighter.partner_id)
        if partner.owner_id != act.user_id:
            act.notify(partner.owner_id, f"{fighter.name} has left {fighter.team}.")
        disband(act, fighter)
        act.post(Announcement(text=summary))
        act.log(summary)
        return summary
    partner = finding.in_play(finding.fighter(act, partner_name))
    if partner is fighter or not partner.owner_id:
        raise Refusal("A partner must be another fighter who has a player. See /roster.")
    name = tidy(name or f"{fighter.name[:HALF_A_NAME]} & {partner.name[:HALF_A_NAME]}", "A team's name")
    _require_free(act, name, fighter, partner)
    if namesake := finding.present(act, name):
        raise Refusal(f"{namesake.name} is a fighter's name. Choose another for the team.")
    if partner.owner_id == act.user_id:
        summary = f"{fighter.name} and {partner.name} are now {name}.{_ending(fighter, partner)}"
        form(act, name, fighter, partner)
        act.post(Announcement(text=summary))
    else:
        summary = f"Asked {partner.name} to team up with {fighter.name}."
        for earlier in petitions.waiting(act, TeamInvitation):
            if earlier.fighter_id == fighter.id:
                petitions.close(act, earlier, "The invitation was replaced by a newer one.")
        petitions.file(act, TeamInvitation(name=name), fighter=fighter, other=partner, judge_id=partner.owner_id)
    act.log(summary)
    return summary
