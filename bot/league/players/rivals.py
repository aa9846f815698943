"""Picking a fight without typing a name: with a member, or with a past opponent."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bot.engine import forms
from bot.engine.errors import Refusal
from bot.engine.fights import FightType
from bot.engine.forms import Answers, Page, Pick, PickField
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import roster
from bot.league.fighters.finding import NeedsFighter
from bot.league.fighters.roster import SheetView
from bot.league.fights import challenges, locating
from bot.league.fights.challenges import Challenge
from bot.store import fighters
from bot.store.fighters import Fighter
from bot.store.matches import Match, Phase, Seat


def _theirs(s: Session, user_id: int) -> list[Fighter]:
    if found := fighters.owned(s.db, s.league.id, user_id):
        return found
    if user_id == s.user_id:
        raise NeedsFighter(f"You have no fighter in {s.league.name}.", s.league.id)
    raise Refusal(f"That member has no fighter in {s.league.name}. An open /challenge lets them make one and accept.")


@lookup
def sheet_of(s: Session, user_id: int) -> SheetView:
    """Show a member's first fighter, and name their others."""
    first, *others = _theirs(s, user_id)
    return replace(roster.sheet_of(s, first.id), others=others)


@lookup
def league_of(s: Session) -> int:
    """Return the league that the visitor means."""
    return s.league.id


@lookup
def first_fighter(s: Session, league_id: int) -> int:
    """Return the visitor's first fighter in a league."""
    s.enter(league_id)
    return _theirs(s, s.user_id)[0].id


def _corners(s: Session, league_id: int, user_id: int) -> list[PickField]:
    s.enter(league_id)
    if user_id == s.user_id:
        raise Refusal("That is you. Pick another member, or name any fighter in /challenge.")
    asked = {"opponent": ("Against whom?", user_id), "fighter": ("Who fights for you?", s.user_id)}
    fields = []
    for key, (label, owner_id) in asked.items():
        picks = tuple(Pick(str(row.id), row.name, str(row.record)) for row in _theirs(s, owner_id))
        fields.append(PickField(key, label, picks, picks[0].value))
    return fields


@lookup
def challenge_form(s: Session, league_id: int, user_id: int) -> Page:
    """Ask who fights, of whichever player has several fighters."""
    return Page("Challenge", tuple(field for field in _corners(s, league_id, user_id) if field.picks[1:]))


@action
def challenge(act: Action, league_id: int, user_id: int, typed: Answers) -> str:
    """Challenge a member's fighter. Return what happens next."""
    answers = forms.read(_corners(act, league_id, user_id), typed)
    return challenges.propose(act, Challenge(int(answers["opponent"]), int(answers["fighter"])))


def repeatable(match: Match, kind: FightType, seats: Iterable[Seat]) -> bool:
    """Say whether a match is one that a challenge could make again."""
    sizes = Counter(seat.side for seat in seats)
    fought = match.status is Phase.DONE and match.seems_played and kind.offered
    return fought and len(sizes) == 2 and max(sizes.values()) <= 2


@lookup
def own_fighter(s: Session, match_id: int) -> int:
    """Return the visitor's fighter in a match, or else their first."""
    fight = locating.named(s, match_id)
    fought = [fight.fighters[seat] for seat in fight.seats_of(s.user_id)]
    return (fought or _theirs(s, s.user_id))[0].id


@action
def rematch(act: Action, match_id: int) -> str:
    """Challenge the other side of a match again, on the same terms but for a title. Return what happens next."""
    fight = locating.named(act, match_id)
    if not (seats := fight.seats_of(act.user_id)):
        raise Refusal(f"Only those who fought {fight.headline} can ask for a rematch. Take either on with /challenge.")
    if not repeatable(fight.match, fight.kind, fight.seats):
        raise Refusal("That match cannot be made again in one press. Use /challenge.")
    if gone := next((row for row in fight.fighters if row.gone), None):
        raise Refusal(f"{gone.name} is {gone.status}, so there can be no rematch. Pick another with /challenge.")
    mine, side = fight.fighters[seats[0]], fight.seats[seats[0]].side
    partner = "".join(row.name for row in fight.sides[side] if row is not mine)
    opponent, *second = fight.sides[1 - side]
    again = Challenge(opponent.id, mine.id, fight.kind.key, partner, "".join(row.name for row in second))
    return challenges.propose(act, replace(again, minutes=fight.match.minutes))
