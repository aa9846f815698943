"""A player's home: their fighters, what waits on them, their notices and their switches."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.engine.careers import Counter
from bot.league.core.feature import WIRING, Duty, keeper_of
from bot.league.core.league import League
from bot.league.core.petitions import Petition, Question
from bot.league.core.session import Session
from bot.league.core.usecase import chore, lookup
from bot.league.fighters import careers
from bot.league.fighters.careers import AnyCareer
from bot.league.fighters.roster import suspension
from bot.league.fights import kept, locating
from bot.league.fights.fight import Fight
from bot.league.fights.matches import Card
from bot.league.fights.turn_reviews import under_review
from bot.league.players import rivals
from bot.store import fighters, matches, people, petitions, posts, shows
from bot.store.fighters import Fighter, Status
from bot.store.matches import Match, Phase
from bot.store.people import Absence, Note

NOTES = 5


@dataclass(frozen=True, slots=True)
class Charge:
    """One of the player's fighters. `trainable` says what they have to spend."""

    fighter: Fighter
    condition: str
    trainable: str
    balance: str = ""
    can_shop: bool = False  # something is on sale that they can pay for and use
    untried: bool = False  # they have no match yet, and could have one now
    last_match: int | None = None  # if it could be fought again
    scheme: str = ""  # what is sealed for their next fight
    suspension: str = ""


@dataclass(frozen=True, slots=True)
class Proposal:
    """A match of the player's that is still to come."""

    match: Match
    headline: str


@dataclass(frozen=True, slots=True)
class Invitation:
    """Another player's question for this one."""

    petition_id: int
    question: Question
    due_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Membership:
    """The player's part in one league."""

    league: League
    charges: Sequence[Charge]
    duties: Sequence[Duty]
    booked: bool | None = None  # whether fight night books them, if there is one
    balance: str = ""  # of the group that keeps their fighters
    proposals: Sequence[Proposal] = ()  # their own challenges that nobody has taken up yet
    invitations: Sequence[Invitation] = ()
    way_back: str = ""  # how to get a fighter, for one who has none and may not make one
    bookings: Sequence[Proposal] = ()  # their matches that wait for a show


@dataclass(frozen=True, slots=True)
class Home:
    """In a guild it covers that guild's leagues, and in a DM all of them."""

    memberships: Sequence[Membership]
    notes: Sequence[Note]
    more_notes: bool
    away: bool
    wants_dms: bool
    kept_posts: int = 0
    to_join: Sequence[League] = ()  # the guild's leagues in which they have no fighter, and may make one
    ways_back: Sequence[str] = ()  # for those in which they may not


def duties(s: Session) -> list[Duty]:
    """List what waits on the visitor in the league. In a pause nothing has a time."""
    return _duties(s, locating.unfinished(s), _invitations(s))


def _invitations(s: Session) -> list[Invitation]:
    asked = (row for row in petitions.waiting(s.db, s.league.id) if row.judge_id == s.user_id)
    return [Invitation(row.id, Petition.of(row).question(s, row), row.due_at) for row in asked]


def _is_open(s: Session, fight: Fight) -> bool:
    """Say whether a move can be made. One that is late, and on the GM's desk, has no clock but still can."""
    return bool(fight.match.due_at) or not (fight.match.paused or under_review(s, fight))


def _duties(s: Session, fights: Sequence[Fight], invitations: Sequence[Invitation]) -> list[Duty]:
    found = [duty for source in WIRING.duties for duty in source(s)]
    for fight in fights:
        match, mine = fight.match, fight.seats_of(s.user_id)
        if match.status is Phase.PROPOSED and any(not fight.seats[seat].agreed for seat in mine):
            found.append(Duty(f"Answer the challenge {fight.headline}", match.due_at, match.id))
        elif mine and any(prompt.seat in mine for prompt in fight.unanswered) and _is_open(s, fight):
            due_at = fight.last_moment if match.due_at else None
            found.append(Duty(f"Your turn in {fight.headline}", due_at, match.id, turn=True))
    found += [Duty(each.question.text.rstrip("."), each.due_at) for each in invitations]
    return [replace(duty, due_at=None) for duty in found] if s.league.row.paused_at else found


def _may_meet_again(card: Card) -> bool:
    return rivals.repeatable(card.match, card.kind, card.seats) and not any(row.gone for row in card.fighters)


def _charge(s: Session, row: Fighter, career: AnyCareer, fights: Sequence[Fight]) -> Charge:
    game, balance = s.league.game, career.currency(career.balance) if career.currency else ""
    if row.status is not Status.ACTIVE:
        return Charge(row, row.status, "", balance)
    offers = game.stalls[Counter.SHOP](career).offers if Counter.SHOP in game.stalls else ()
    engaged = any(seat.fighter_id == row.id for fight in fights for seat in fight.seats)
    free = s.league.settings.challenges != "off" and not engaged
    latest = [Card(s, match) for match in matches.listing(s.db, s.league.id, row.id, 0, 1)] if free else []
    return Charge(
        row,
        game.condition(career),
        game.trainable(career) if game.trainable else "",
        balance,
        can_shop=any(0 < offer.price <= career.balance and not offer.closed for offer in offers),
        untried=free and not row.fights,
        last_match=next((card.match.id for card in latest if _may_meet_again(card)), None),
        scheme=s.league.schemes.summary(career) if s.league.schemes else "",
        suspension=suspension(row, s.today),
    )


def _membership(s: Session, league_id: int) -> Membership:
    league = s.enter(league_id)
    if not (mine := fighters.owned(s.db, league_id, s.user_id)):
        return Membership(league, [], [], way_back=keeper_of(league).way_back(s))
    account = keeper_of(league).account_of(s, mine[0])
    fights, invitations = locating.unfinished(s), _invitations(s)
    made = (fight for fight in fights if fight.match.maker_id == s.user_id and not fight.match.booked)
    booked = (fight for fight in fights if fight.match.status is Phase.BOOKED and fight.seats_of(s.user_id))
    return Membership(
        league,
        [_charge(s, row, career, fights) for row, career in zip(mine, careers.view_all(s, mine), strict=True)],
        _duties(s, fights, invitations),
        shows.is_booking(s.db, league_id, s.user_id),
        league.currency(account.balance) if league.currency and account is not mine[0] else "",
        [Proposal(fight.match, fight.headline) for fight in made if fight.match.status is Phase.PROPOSED],
        invitations,
        bookings=[Proposal(fight.match, fight.headline) for fight in booked],
    )


def home_of(s: Session, page: int = 0) -> Home:
    """Do what `home` does, within a session."""
    memberships = [_membership(s, row.id) for row in s.reachable()]
    notes = people.notes(s.db, s.user_id, s.visit.guild_id, page * NOTES, NOTES + 1)
    return Home(
        memberships=[each for each in memberships if each.charges],
        notes=notes[:NOTES],
        more_notes=len(notes) > NOTES,
        away=bool(people.absences(s.db, s.user_id, s.now)),
        wants_dms=people.wants_dms(s.db, s.user_id),
        kept_posts=len(kept.unpublished(s)),
        to_join=[each.league for each in memberships if not (each.charges or each.way_back) and s.visit.guild_id],
        ways_back=[each.way_back for each in memberships if each.way_back],
    )


@lookup
def home(s: Session, page: int = 0) -> Home:
    """Show the visitor's home, with one page of their notices."""
    return home_of(s, page)


@chore
def set_away(s: Session, *, away: bool) -> Home:
    """Stop the visitor's turn clocks, or start them again."""
    current = people.absences(s.db, s.user_id, s.now)
    if away and not current:
        s.db.add(Absence(user_id=s.user_id, since=s.now))
    for spell in () if away else current:
        spell.until = s.now
        s.db.save(spell)
    posts.look_again_at_turns(s.db, s.user_id)
    for step in WIRING.absences if away != bool(current) else ():
        step(s)
    return home_of(s)


@chore
def set_dms(s: Session, *, wanted: bool) -> Home:
    """Turn DM notifications on or off."""
    people.set_dms(s.db, s.user_id, wanted=wanted)
    return home_of(s)
