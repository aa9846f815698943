"""A player's home: their fighters, what waits on them, their notices and their switches."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.league.core.feature import WIRING, Duty
from bot.league.core.league import League
from bot.league.core.petitions import Petition
from bot.league.core.session import Session
from bot.league.core.usecase import chore, lookup
from bot.league.fighters import careers
from bot.league.fights import kept, locating
from bot.store import fighters, people, petitions, posts, shows
from bot.store.fighters import Fighter, Status
from bot.store.matches import Phase
from bot.store.people import Absence, Note

NOTES = 5


@dataclass(frozen=True, slots=True)
class Charge:
    """One of the player's fighters. `trainable` says what they have to spend."""

    fighter: Fighter
    condition: str
    trainable: str


@dataclass(frozen=True, slots=True)
class Membership:
    """The player's part in one league."""

    league: League
    charges: Sequence[Charge]
    duties: Sequence[Duty]
    booked: bool | None = None  # whether fight night books them, if there is one


@dataclass(frozen=True, slots=True)
class Home:
    """In a guild it covers that guild's leagues, and in a DM all of them."""

    memberships: Sequence[Membership]
    notes: Sequence[Note]
    more_notes: bool
    away: bool
    wants_dms: bool
    kept_posts: int = 0


def duties(s: Session) -> list[Duty]:
    """List what waits on the visitor in the league."""
    found = [duty for source in WIRING.duties for duty in source(s)]
    for fight in locating.unfinished(s):
        match, mine = fight.match, fight.seats_of(s.user_id)
        if match.status is Phase.PROPOSED and any(not fight.seats[seat].agreed for seat in mine):
            found.append(Duty(f"Answer the challenge {fight.headline}", match.due_at, match.id))
        elif mine and match.due_at and any(prompt.seat in mine for prompt in fight.unanswered):
            found.append(Duty(f"Your turn in {fight.headline}", fight.deadline, match.id, turn=True))
    asked = (row for row in petitions.waiting(s.db, s.league.id) if row.judge_id == s.user_id)
    return found + [Duty(Petition.of(row).question(s, row).text.rstrip("."), row.due_at) for row in asked]


def _membership(s: Session, league_id: int) -> Membership:
    league = s.enter(league_id)
    game, mine = league.game, fighters.owned(s.db, league_id, s.user_id)
    charges = [
        Charge(row, game.condition(career), game.trainable(career) if game.trainable else "")
        if row.status is Status.ACTIVE
        else Charge(row, row.status, "")
        for row, career in zip(mine, careers.view_all(s, mine), strict=True)
    ]
    return Membership(league, charges, duties(s) if mine else [], shows.is_booking(s.db, league_id, s.user_id))


def _home(s: Session, page: int = 0) -> Home:
    memberships = [_membership(s, row.id) for row in s.reachable()]
    notes = people.notes(s.db, s.user_id, s.visit.guild_id, page * NOTES, NOTES + 1)
    return Home(
        memberships=[each for each in memberships if each.charges],
        notes=notes[:NOTES],
        more_notes=len(notes) > NOTES,
        away=bool(people.absences(s.db, s.user_id, s.now)),
        wants_dms=people.wants_dms(s.db, s.user_id),
        kept_posts=len(kept.unpublished(s)),
    )


@lookup
def home(s: Session, page: int = 0) -> Home:
    """Show the visitor's home, with one page of their notices."""
    return _home(s, page)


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
    return _home(s)


@chore
def set_dms(s: Session, *, wanted: bool) -> Home:
    """Turn DM notifications on or off."""
    people.set_dms(s.db, s.user_id, wanted=wanted)
    return _home(s)
