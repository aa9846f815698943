"""Leaving the league, by retiring or by dying."""

from bot.engine.careers import Fate
from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.forms import Answers
from bot.engine.names import counted, listed
from bot.league.core import petitions
from bot.league.core.feature import WIRING, keeper_of
from bot.league.core.notices import Announcement, Memorial
from bot.league.core.petitions import NOTE, Petition, Question, Verdict
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import careers, finding, titles
from bot.league.fighters.finding import FighterRef
from bot.league.fights.fight import Fight
from bot.league.fights.matches import Card, drop_out, engagements, fate_without
from bot.store import fighters
from bot.store import petitions as stored_petitions
from bot.store.fighters import Fighter, Status
from bot.store.matches import Match, Phase
from bot.store.outbox import Place
from bot.store.petitions import PetitionRow
from bot.store.sentences import joined

HOURS_IN_DOUBT = 48
MOST_FOES_NAMED = 3


def disband(act: Action, fighter: Fighter) -> None:
    """End a fighter's regular team, if they have one."""
    for member in filter(None, (act.db.find(Fighter, fighter.partner_id), fighter)):
        member.team, member.partner_id = "", None
        act.touch(member)


def depart(act: Action, fighter: Fighter, status: Status, after: Match | None = None) -> None:
    """Take a fighter out of play, with all that waited on them. News of it follows the match `after`."""
    fighter.status, fighter.due_at = status, None
    cut_ties(act, fighter, f"{fighter.name} is {status}.", after)
    keeper_of(act.league).let_go(act, fighter)


def cut_ties(act: Action, fighter: Fighter, why: str, after: Match | None = None) -> None:
    """End a fighter's team, bookings, questions and reigns."""
    disband(act, fighter)
    clients = fighters.clients(act.db, fighter.id)
    for client in clients:
        act.notify(client.owner_id, f"{client.name} has no manager now. {why}", after=after)
    for managed in [fighter, *clients]:
        managed.manager_id = None
        act.touch(managed)
    for match in engagements(act, fighter):
        if match.status is not Phase.LIVE or (fighter.status is Status.DEAD and match is not after):
            drop_out(act, match, fighter, why)
    for row in stored_petitions.waiting(act.db, act.league.id):
        if fighter.id in (row.fighter_id, row.other_id) and not row.match_id:
            petitions.close(act, row, why)
    for title in titles.held_by(act, fighter):
        titles.end_reign(act, title)
        act.post(Announcement(text=f"{title.name} is now vacant."), Place.RESULTS, after)


def _killer(fight: Fight, fighter: Fighter) -> str:
    """Name who struck a fighter down or, where nobody did, whom they were fighting."""
    seat, felled_by = fight.fighters.index(fighter), fight.game.fights.felled_by
    if felled_by and (killer := felled_by(fight.events(), seat)) is not None:
        return fight.name(killer)
    foes = fight.bout.foes(fight.seats[seat].side)
    return listed(map(fight.name, foes)) if len(foes) <= MOST_FOES_NAMED else counted(len(foes), "foe")


def _bury(act: Action, fighter: Fighter, match: Match | None) -> None:
    text = f"{counted(fighter.fights, 'fight')}, with a record of {fighter.record}."
    if match:
        day = match.ended_on or act.today  # a GM may rule days later
        text = f"Fell against {_killer(Fight(act, match), fighter)} on {day:%d %B %Y}, after {text}"
    if held := titles.held_by(act, fighter):
        text += f" Died holding {listed(title.name for title in held)}."
    act.post(Memorial(fighter_id=fighter.id, text=text), Place.RESULTS, match)
    act.notify(fighter.owner_id, f"{fighter.name} has died.", after=match)
    depart(act, fighter, Status.DEAD, match)


class LifeOrDeath(Petition):
    """A fighter whom the rules would kill, but leave to the GM."""

    default = "spare"

    def question(self, s: Session, row: PetitionRow) -> Question:
        verdicts = (Verdict("spare", "Spare"), Verdict("die", "Let die", (NOTE,), grave=True))
        return Question(f"{s.db.get(Fighter, row.fighter_id).name} lies between life and death.", verdicts)

    def outcome(self, s: Session, row: PetitionRow, verdict: str) -> str:
        return f"{s.db.get(Fighter, row.fighter_id).name} {'will live' if verdict == 'spare' else 'dies'}."

    def apply(self, act: Action, row: PetitionRow, verdict: str, _answers: Answers) -> None:
        fighter, spare = act.db.get(Fighter, row.fighter_id), act.league.game.spare
        if verdict != "spare":
            _bury(act, fighter, act.db.find(Match, row.match_id))
            return
        with careers.editing(act, fighter) as career:
            fighter.status = Status.ACTIVE
            if spare:
                spare(career, Dice(act.league.row.seed, fighter.key, "spared", fighter.fights))
            changes = careers.changes(career)
        act.notify(fighter.owner_id, joined("\n", [row.outcome, *changes]))


def meet_fate(act: Action, fighter: Fighter, fate: Fate, match: Match) -> None:
    """Act on what a fight left of a fighter."""
    if fate is Fate.DEAD and not fighter.gone:
        _bury(act, fighter, match)
    elif fate is Fate.IN_DOUBT and fighter.status is Status.ACTIVE:
        fighter.status, fighter.due_at = Status.IN_DOUBT, None
        petitions.file(act, LifeOrDeath(), hours=HOURS_IN_DOUBT, fighter=fighter, match=match)


def _retiree(s: Session, ref: FighterRef) -> Fighter:
    fighter = finding.own(s, ref)
    if fighter.status is Status.IN_DOUBT:
        raise Refusal(f"{finding.absence(fighter)} Wait for the GM's word.")
    if live := [match for match in engagements(s, fighter) if match.status is Phase.LIVE]:
        fight, number = Fight(s, live[0]), live[0].id
        if fight.fighters.index(fighter) not in fight.turns.active(fight.state()):
            raise Refusal(f"{fighter.name} is out of match #{number}, but its result is still to come. Wait for that.")
        raise Refusal(f"{fighter.name} is fighting in match #{number}. Finish it first, or use /match forfeit.")
    return fighter


def stakes(s: Session, fighter: Fighter) -> list[str]:
    """Say which events a fighter would leave by retiring."""
    return [line for of_feature in WIRING.stakes for line in of_feature(s, fighter)]


@lookup
def retirement(s: Session, ref: FighterRef) -> tuple[Fighter, list[str]]:
    """Show what retiring a fighter would end."""
    fighter, money = _retiree(s, ref), s.league.currency
    losses = [fate_without(Card(s, match), [fighter]) for match in engagements(s, fighter)]
    losses += stakes(s, fighter)
    losses += [f"{title.name} is vacated." for title in titles.held_by(s, fighter)]
    losses += [f"{fighter.team} breaks up."] if fighter.team else []
    losses += [f"{client.name} loses a manager." for client in fighters.clients(s.db, fighter.id)]
    if money and fighter.balance:
        losses.append(f"{'A debt of ' if fighter.balance < 0 else ''}{money(abs(fighter.balance))} goes with them.")
    return fighter, [*losses, *keeper_of(s.league).goes_with(s, fighter)]


@action
def retire(act: Action, fighter_id: int) -> Fighter:
    """Retire a fighter. Their record stays, and their name becomes free."""
    fighter = _retiree(act, fighter_id)
    careers.load(act, fighter)  # the days that are owed pass first
    act.log(f"Retired {fighter.name}.")
    act.post(Announcement(text=f"{fighter.name} retires with a record of {fighter.record}."))
    depart(act, fighter, Status.RETIRED)
    return fighter
