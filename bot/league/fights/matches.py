"""A match before the bell: who is in it, whether they may be, and how it is made or called off."""

import json
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

from pydantic import BaseModel

from bot.engine.errors import Refusal
from bot.engine.fights import EDITION, Billed, Bout, Entrant, History, Kind, side_name
from bot.engine.names import listed
from bot.league.core import petitions
from bot.league.core.feature import keeper_of
from bot.league.core.notices import MatchCard, TurnCall
from bot.league.core.session import Action, Session
from bot.league.fighters import careers, finding, titles
from bot.league.fighters.careers import AnyCareer
from bot.league.fighters.roster import suspension
from bot.league.fights.match_types import Sides as Sides
from bot.league.fights.match_types import Terms as Terms
from bot.league.fights.match_types import fight_type as fight_type
from bot.league.fights.match_types import misfit as misfit
from bot.league.fights.match_types import terms as terms
from bot.league.fights.rivalries import RECENT_DAYS as RECENT_DAYS
from bot.league.fights.rivalries import Rivalries
from bot.store import matches, own_words, worlds
from bot.store import petitions as stored_petitions
from bot.store.fighters import Fighter
from bot.store.matches import Match, Origin, Phase, Seat
from bot.store.outbox import Place
from bot.store.sentences import say
from bot.store.titles import Title

AnyBout: TypeAlias = Bout[Any, Any]
Careers: TypeAlias = Mapping[int, AnyCareer]  # by fighter


class Bill(BaseModel):
    """Who was in a match at the bell, on what footing, and in which version of the world."""

    entrants: tuple[Billed, ...]
    world: str = ""
    history: History = History()
    exhibition: bool = False

    @property
    def side_names(self) -> list[str]:
        """Each side's name."""
        return [side_name(self.entrants, side) for side in sorted({each.side for each in self.entrants})]

    @property
    def headline(self) -> str:
        """Who meets whom."""
        names = self.side_names
        return headline(names, teams=len(self.entrants) > len(names))


@lru_cache(maxsize=16)
def bill(bout: str) -> Bill:
    """Read the names in a stored bout, without its sheets, which a list of matches has no time for."""
    return Bill.model_validate_json(bout)


def headline(names: Sequence[str], *, teams: bool = False) -> str:
    """Say who meets whom, given the names of sides, which may be `teams` and not single fighters."""
    if len(names) <= 4:
        return " vs ".join(names)
    return f"{names[0]}, {names[1]} and {len(names) - 2} {'other sides' if teams else 'others'}"


class Card:
    """A match with its seats and their fighters."""

    def __init__(self, s: Session, match: Match) -> None:
        self.s, self.match, self.game = s, match, s.league.game
        self.seats = matches.seats(s.db, match.id)
        self.kind = next(kind for kind in self.game.types(s.league.world) if kind.key == match.type)
        self.title = s.db.find(Title, match.title_id)

    @property
    def fighters(self) -> list[Fighter]:
        """The fighters, by seat."""
        return [self.s.db.get(Fighter, seat.fighter_id) for seat in self.seats]

    def fighter(self, seat: int) -> Fighter:
        """Return the fighter in one seat."""
        return self.s.db.get(Fighter, self.seats[seat].fighter_id)

    @property
    def sides(self) -> list[list[Fighter]]:
        """The fighters, by side. There are at least two sides, though one may still be empty."""
        sides: list[list[Fighter]] = [[] for _ in range(max(1, *(seat.side for seat in self.seats)) + 1)]
        for seat, fighter in zip(self.seats, self.fighters, strict=True):
            sides[seat.side].append(fighter)
        return sides

    @cached_property
    def bout(self) -> AnyBout:
        """Everything as it was at the bell, which must have rung."""
        stored = self.match.bout or ""
        if self.match.origin is Origin.IMPORTED:  # only names were kept, so the sheets are today's
            league, named = self.s.league, zip(bill(stored).entrants, self.fighters, strict=True)
            entrants = (Entrant(it.name, it.side, self.game.open_sheet(row.sheet, league.world)) for it, row in named)
            return Bout(self.match.type, tuple(entrants), league.rules)
        bout = self.game.open_bout(stored, worlds.version(self.s.db, self.match.league_id, bill(stored).world))
        return bout if bout.edition else replace(bout, edition=1)

    @property
    def side_names(self) -> list[str]:
        """Each side's name: as it was at the bell, once that has rung."""
        if self.match.bout:
            return bill(self.match.bout).side_names
        return [listed(fighter.name for fighter in side) or "anyone" for side in self.sides]

    @property
    def headline(self) -> str:
        """Who meets whom."""
        names = self.side_names
        return headline(names, teams=len(self.seats) > len(names))

    @property
    def exhibition(self) -> bool:
        """Whether a player chose to be on two sides. A match that a GM, a bracket or a campaign makes is a real one."""
        return self.kind.offered and not self.match.booked and is_exhibition(self.sides)

    @property
    def owner_ids(self) -> tuple[int, ...]:
        """The players who have a fighter in it."""
        return tuple(dict.fromkeys(fighter.owner_id for fighter in self.fighters if fighter.owner_id))

    def seats_of(self, user_id: int) -> list[int]:
        """Return the numbers of one player's seats."""
        return [number for number, fighter in enumerate(self.fighters) if fighter.owner_id == user_id]

    def add(self, act: Action, fighter: Fighter, side: int, *, agreed: bool) -> None:
        """Seat a fighter."""
        seat = Seat(league_id=act.league.id, match_id=self.match.id, fighter_id=fighter.id, side=side, agreed=agreed)
        self.seats.append(act.db.add(seat))

    def save(self, act: Action) -> None:
        """Store the match and its seats, and mark the action as being about its fighters and its title."""
        act.db.save(self.match, *self.seats, *filter(None, [self.title]))
        # A rumble changes none of them, so their play neither waits for it nor is undone with it.
        if not self.match.rumble:
            act.touch(*self.fighters)


def careers_of(s: Session, rows: Sequence[Fighter]) -> Careers:
    """View some fighters' careers as they are today."""
    return {row.id: career for row, career in zip(rows, careers.view_all(s, rows), strict=True)}


def _bare_entrant(fighter: Fighter, career: AnyCareer, side: int) -> Entrant[Any]:
    """Describe an opponent to the rules, without what only a story needs."""
    return Entrant(fighter.name, side, career.sheet, fighter.pronouns, fighter.kind, fighter.record, belt=career.belt)


def entrant(
    s: Session,
    fighter: Fighter,
    career: AnyCareer,
    side: int,
    allies: Sequence[Fighter],
    busy: Container[int | None] = (),
) -> Entrant[Any]:
    """Describe a fighter as a fight needs them. A manager who is `busy`, in it or running in, is not at ringside."""
    words = own_words.of(s.db, fighter.id)
    return Entrant(
        name=fighter.name,
        side=side,
        sheet=career.sheet,
        pronouns=fighter.pronouns,
        kind=fighter.kind,
        record=fighter.record,
        streak=fighter.streak,
        team=fighter.team if any(ally.id == fighter.partner_id for ally in allies) else "",
        belt=career.belt,
        manager="" if fighter.manager_id in busy else career.manager,
        short=fighter.short_name,
        stable=fighter.stable,
        banner=keeper_of(s.league).banner(s, fighter),
        entrance=words.entrance if words else "",
        victory=words.victory if words else "",
    )


def require_eligible(s: Session, sides: Sides, *, today: bool = True, viewed: Careers | None = None) -> None:
    """Refuse a fighter who is entered twice or out of play, or who could not fight these opponents `today`.

    Their careers are read if they are needed, unless they have just been `viewed`.
    """
    rows = [fighter for side in sides for fighter in side]
    for fighter in rows:
        finding.in_play(fighter)
        if sum(other is fighter for other in rows) > 1:
            raise Refusal(f"{fighter.name} can only be in the match once.")
    if any(len({fighter.kind is Kind.BEAST for fighter in side}) > 1 for side in sides):
        raise Refusal("A beast fights beside nobody but other beasts. Choose another partner.")
    if today and (found := next(unfit(s, sides, viewed), None)):
        raise Refusal(found[1])


def unfit(s: Session, sides: Sides, viewed: Careers | None = None) -> Iterator[tuple[Fighter, str]]:
    """Yield each fighter who could not fight these opponents today, with the reason."""
    bar, date = s.league.game.bar, s.today
    placed = [(number, row) for number, side in enumerate(sides) for row in side]
    known = (viewed or careers_of(s, [row for _, row in placed])) if bar else {}
    entrants = [_bare_entrant(row, known[row.id], side) for side, row in placed] if bar else []
    for side, row in placed:
        foes = [each for each in entrants if each.side != side]
        if reason := suspension(row, date) or (bar and row.kind is Kind.PLAYER and bar(known[row.id], foes)):
            yield row, reason


def history(s: Session, one: Fighter, other: Fighter) -> History:
    """Sum up how one fighter has done against another."""
    return Rivalries(s, [[one], [other]]).between(0, 1)


def is_exhibition(sides: Sides) -> bool:
    """Say whether one player is on more than one side."""
    owners = [owner for side in sides for owner in {fighter.owner_id for fighter in side} if owner]
    return len(owners) != len(set(owners))


def make_bout(card: Card, loaded: Sequence[AnyCareer]) -> AnyBout:
    """Fix everything about a match as it is now, given its fighters' careers by seat."""
    s, match, sides = card.s, card.match, card.sides
    past, busy = Rivalries(s, sides), {match.run_in_id, *(row.id for row in card.fighters)}
    entrants = (
        replace(
            entrant(s, fighter, career, seat.side, sides[seat.side], busy), meetings=past.rematches(fighter, seat.side)
        )
        for fighter, career, seat in zip(card.fighters, loaded, card.seats, strict=True)
    )
    if match.rumble:
        entrants = (replace(each, sheet=each.sheet.rested()) for each in entrants)
    return Bout(
        type=match.type,
        entrants=tuple(entrants),
        settings=s.league.rules,
        minutes=match.minutes,
        stamina=(match.stamina_a, match.stamina_b),
        history=past.between(0, 1),
        rivalries=past.further(),
        title=titles.stake(s, card.title, sides) if card.title else None,
        stage=match.stage,
        booked=match.booked,
        exhibition=card.exhibition or match.rumble,
        rumble=match.rumble,
        scene=json.loads(match.scene) if match.scene else None,
        edition=EDITION,
    )


def create(act: Action, wanted: Terms, sides: Sides, **columns: Any) -> Card:
    """Add a match in which everyone has agreed. `columns` are further fields of the row."""
    match = Match(
        league_id=act.league.id,
        type=wanted.kind.key,
        minutes=wanted.minutes,
        title_id=wanted.title.id if wanted.title else None,
        maker_id=act.user_id or None,
        seed=act.visit.office.secret(),
        created_at=act.now,
        **columns,
    )
    card = Card(act, act.db.add(match))
    for number, side in enumerate(sides):
        for fighter in side:
            card.add(act, fighter, number, agreed=True)
    act.touch(*card.fighters)
    return card


def ask_again(act: Action, card: Card, sides: Container[int], why: str) -> None:
    """Take back the consent of the other players on some sides of a lobby, which is no longer what they agreed to."""
    asked: dict[int, None] = {}
    for seat, fighter in zip(card.seats, card.fighters, strict=True):
        if seat.side in sides and seat.agreed and fighter.owner_id and fighter.owner_id != act.user_id:
            seat.agreed, asked[fighter.owner_id] = False, None
    for owner_id in asked:
        act.notify(
            owner_id, say("{} If you still want match #{match}, press Accept on its card.", why, match=card.match.id)
        )


def unseat(act: Action, card: Card, fighters: Sequence[Fighter]) -> Card:
    """Take fighters out of a lobby, ask their partners again, and close up the sides."""
    card.save(act)
    leaving = [seat for seat, fighter in zip(card.seats, card.fighters, strict=True) if fighter in fighters]
    act.db.remove(*leaving)
    card = Card(act, card.match)
    ask_again(act, card, {seat.side for seat in leaving}, f"Your side has lost {listed(row.name for row in fighters)}.")
    remaining = sorted({seat.side for seat in card.seats})
    for seat in card.seats:
        seat.side = remaining.index(seat.side)
    card.save(act)
    return card


def can_spare(card: Card, fighter: Fighter) -> bool:
    """Say whether a match stands without a fighter: a lobby that they had only joined, or a rumble with enough left."""
    match, seat = card.match, [each.fighter_id for each in card.seats].index(fighter.id)
    if match.rumble:
        return match.status is Phase.READY and len(card.seats) > card.kind.sides[0]
    return match.lobby and match.status is Phase.PROPOSED and seat > 0 and not card.seats[seat].named


def proviso(match: Match) -> str:
    """Qualify a warning that a match will be stopped. One that was fought looks ready for as long as it is untold."""
    if match.status is not Phase.READY or match.paused:
        return ""
    if match.lane:  # behind others, as on a show, so that nobody has seen its bell
        return ", unless it has been fought already and waits its turn to be told"
    return ", unless its bell has rung"


def fate_without(card: Card, leaving: Sequence[Fighter]) -> str:
    """Say what `drop_out` would do to a match if some of its fighters left."""
    spared = all(can_spare(card, each) for each in leaving)
    fate = f"goes on without {listed(each.name for each in leaving)}" if spared else "is called off"
    return say("Match #{match} {}{}.", fate, proviso(card.match), match=card.match.id)


def drop_out(act: Action, match: Match, fighter: Fighter, why: str) -> None:
    """Take a fighter out of a match that can spare them, and call off any other."""
    card = Card(act, match)
    if can_spare(card, fighter):
        unseat(act, card, [fighter])
        act.post(MatchCard(match_id=match.id), Place.CHANNEL, match)
    else:
        cancel(act, match, why)


def engagements(s: Session, fighter: Fighter) -> list[Match]:
    """Return a fighter's matches that are not over."""
    seats = matches.unfinished_seats(s.db, s.league.id)
    return [s.db.get(Match, seat.match_id) for seat in seats if seat.fighter_id == fighter.id]


def send_to_the_bell(act: Action, card: Card) -> None:
    """Have a match begin as soon as this action has committed, in an action of its own."""
    card.match.status, card.match.due_at = Phase.READY, act.league_time
    card.save(act)


def close_questions(act: Action, match: Match, why: str) -> None:
    """End whatever the GM was being asked about a match."""
    for row in stored_petitions.about_match(act.db, match.id):
        petitions.close(act, row, why)
        petitions.Petition.of(row).moot(act, row)


def cancel(act: Action, match: Match, why: str) -> None:
    """Call a match off, with no result."""
    if match.status is Phase.LIVE:
        act.post(TurnCall(match_id=match.id, step_id=0), Place.THREAD, match)
    match.status, match.remark, match.paused = Phase.CANCELLED, why, False
    match.due_at, match.ended_at, match.ended_on = None, act.now, act.today
    Card(act, match).save(act)
    close_questions(act, match, say("Match #{match} is off.", match=match.id))
    act.post(MatchCard(match_id=match.id), Place.CHANNEL, match)
