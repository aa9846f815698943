"""Picking a winner, which any member may do until the bell. It is no part of play, so it is off the record."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.engine.errors import Refusal
from bot.engine.names import listed
from bot.league.core import rates
from bot.league.core.session import Action, Session
from bot.league.core.usecase import chore, lookup
from bot.league.crowd import tipsters
from bot.league.fights.matches import Card
from bot.league.rumbles import lobby
from bot.store import picks, rumbles, tournaments
from bot.store.fighters import Fighter
from bot.store.matches import Match, Origin, Phase
from bot.store.picks import Tip
from bot.store.rumbles import Rumble
from bot.store.tournaments import Contestant, Pairing, Progress, Tournament


class On(StrEnum):
    """What a pick is made on. Buttons carry these."""

    MATCH = "m"
    PAIRING = "p"
    TOURNAMENT = "t"
    RUMBLE = "r"


@dataclass(frozen=True, slots=True)
class Option:
    """A side that can be picked. It goes by one of its fighters, since a lobby's sides are renumbered."""

    on: On
    row_id: int
    fighter_id: int
    name: str


@dataclass(frozen=True, slots=True)
class Split:
    """How many picked each side, the favourite first, and what a right pick scored if there was one."""

    shares: Sequence[tuple[str, int]]
    worth: int = 0


@dataclass(frozen=True, slots=True)
class _Question:
    """Who will win something. It cannot be answered while it is `closed`, nor by those who are in it."""

    sides: Sequence[tuple[str, Sequence[Fighter]]]
    closed: str = ""


def _of_match(s: Session, match: Match) -> _Question:
    card = Card(s, match)
    sides = list(zip(card.side_names, card.sides, strict=False))
    if match.status is Phase.CANCELLED:
        return _Question(sides, "That match is off.")
    may_be_untold = match.status is Phase.READY and not match.paused and s.visit.office.has_audience
    if match.bout or may_be_untold:
        return _Question(sides, "Picks closed at the bell.")
    if s.league.game.campaign and not (card.kind.offered or match.rumble):
        return _Question(sides, "There are no picks on the fights of a campaign's week.")
    if not all(card.sides):
        return _Question(sides, "That match has no opponent yet.")
    return _Question(sides, "There are no picks on an exhibition." if card.exhibition else "")


def _party(s: Session, entry: Contestant) -> tuple[str, list[Fighter]]:
    members = [s.db.get(Fighter, each) for each in entry.fighter_ids]
    return entry.team or " & ".join(each.name for each in members), members


def _can_fight(members: Sequence[Fighter]) -> bool:
    return not any(each.gone for each in members)


def _of_pairing(s: Session, pairing: Pairing) -> _Question:
    by_seed = {each.seed: each for each in tournaments.contestants(s.db, pairing.tournament_id)}
    match, row = s.db.find(Match, pairing.match_id), s.db.get(Tournament, pairing.tournament_id)
    sides = [_party(s, by_seed[seed]) for seed in pairing.seeds]
    over = pairing.decision or row.status is not Progress.RUNNING or (match and match.bout)
    contested = all(_can_fight(members) for _, members in sides)
    return _Question(sides, "Picks on that have closed." if over or not contested else "")


def _of_tournament(s: Session, row: Tournament) -> _Question:
    field = (_party(s, each) for each in tournaments.contestants(s.db, row.id))
    sides = [(name, members) for name, members in field if _can_fight(members)]
    if row.status is not Progress.SIGN_UP:
        return _Question(sides, "Picks closed with the sign-up.")
    return _Question(sides, "" if sides[1:] else "That tournament has no rivals yet.")


def _of_rumble(s: Session, rumble: Rumble) -> _Question:
    sides = [(fighter.name, [fighter]) for fighter in lobby.lobby_of(s, rumble).field]
    if not rumble.due_at:
        return _Question(sides, "Picks closed at the bell." if rumble.match_id else "That rumble was called off.")
    return _Question(sides, "" if sides[1:] else "That rumble has no rivals yet.")


def _question(s: Session, on: On, row_id: int) -> _Question:
    if on is On.MATCH:
        return _of_match(s, s.record(Match, row_id))
    if on is On.RUMBLE:
        return _of_rumble(s, s.record(Rumble, row_id))
    if on is On.PAIRING:
        return _of_pairing(s, s.record(Pairing, row_id))
    return _of_tournament(s, s.record(Tournament, row_id))


def _options(s: Session, on: On, row_id: int) -> list[Option]:
    question = _question(s, on, row_id)
    return [] if question.closed else [Option(on, row_id, side[0].id, name) for name, side in question.sides]


@lookup
def options(s: Session, on: On, row_ids: Iterable[int]) -> list[Option]:
    """List what can be picked now. It is the same for everyone, and whatever a GM has booked."""
    return [option for row_id in row_ids for option in _options(s, on, row_id)]


@lookup
def in_round(s: Session, tournament_id: int, number: int) -> list[Option]:
    """List what can be picked in a round. One that follows no rest is fought as it is drawn, and has nothing."""
    row, drawn = s.record(Tournament, tournament_id), tournaments.pairings(s.db, tournament_id)
    if not (row.rest_days and any(each.match_id for each in drawn if each.round < number)):
        return []
    waiting = (each for each in drawn if each.round == number and not each.match_id)
    return [option for each in waiting for option in _options(s, On.PAIRING, each.id)]


def _require_no_inside_word(s: Session, match: Match) -> None:
    """Keep GMs out of every match that one of them made, so that a refusal does not tell which has a script."""
    scripted = match.booked_winner is not None or match.booked_finish or match.origin is Origin.WRITTEN
    if (scripted or (match.booked and match.maker_id)) and (s.is_gm or match.maker_id == s.user_id):
        raise Refusal("A GM cannot pick in a match that a GM has booked.")


@chore
def pick(s: Session, on: On, row_id: int, fighter_id: int) -> str:
    """Pick the side that a fighter is on, in the place of any earlier pick. Return what to tell the member."""
    s.require_guild("pick a winner")
    s.visit.office.meters.spend(rates.USER_ACTIONS, s.user_id, s.now)
    question = _question(s, on, row_id)
    if question.closed:
        raise Refusal(question.closed)
    if any(fighter.owner_id == s.user_id for _, side in question.sides for fighter in side):
        raise Refusal(f"You cannot pick in your own {'tournament' if on is On.TOURNAMENT else 'match'}.")
    chosen = next((name for name, side in question.sides if any(each.id == fighter_id for each in side)), None)
    if not chosen:
        raise Refusal("That fighter is no longer in it. Pick another.")
    s.rests_on.update(fighter.id for _, side in question.sides for fighter in side)
    tip = Tip(league_id=s.league.id, owner_id=s.user_id, owner_name=s.visit.user_name, fighter_id=fighter_id, at=s.now)
    if on is On.TOURNAMENT:
        tip.tournament_id = row_id
    elif on is On.PAIRING:
        tip.pairing_id = row_id
    elif on is On.RUMBLE:
        tip.rumble_id = row_id
    elif rumble := rumbles.of_match(s.db, row_id):
        tip.rumble_id = rumble.id
    elif pairing := tournaments.pairing_of(s.db, row_id):
        tip.pairing_id = pairing.id
    else:
        _require_no_inside_word(s, s.db.get(Match, row_id))
        tip.match_id = row_id
    picks.replace(s.db, tip)
    if on is On.TOURNAMENT:
        return f"You picked {chosen} to win {s.db.get(Tournament, row_id).name}. You can change until sign-up closes."
    others = [name for name, _ in question.sides if name != chosen]
    foes = listed(others) if len(others) <= 3 else f"{len(others)} others"
    return f"You picked {chosen} over {foes}. You can change until the bell."


def at_the_bell(act: Action, match: Match) -> None:
    """Close a match's picks. Whoever has joined it since picking loses theirs."""
    if rumble := rumbles.of_match(act.db, match.id):
        picks.tie_to_match(act.db, rumble.id, match.id)
    pairing = tournaments.pairing_of(act.db, match.id)
    picks.close(act.db, match.id, pairing.id if pairing else None, Card(act, match).owner_ids)
    if pairing:
        picks.close_tournament(act.db, pairing.tournament_id)


def _split(shares: Sequence[tuple[str, int]], right: int) -> Split | None:
    made = sum(count for _, count in shares)
    ranked = sorted(shares, key=lambda share: -share[1])
    return Split(ranked, tipsters.worth(made, right) if right else 0) if made else None


def split_of(s: Session, match: Match) -> Split | None:
    """Show how the picks fell on a match that is over, if it had any."""
    if match.status is not Phase.DONE or not (counts := picks.by_side(s.db, match.id)):
        return None
    shares = [(name, counts.get(side, 0)) for side, name in enumerate(Card(s, match).side_names)]
    return _split(shares, 0 if match.winner is None else counts.get(match.winner, 0))


@lookup
def split(s: Session, match_id: int) -> Split | None:
    """Find a match, and show how its picks fell."""
    return split_of(s, s.record(Match, match_id))


@lookup
def tournament_split(s: Session, tournament_id: int) -> Split | None:
    """Show how the picks fell on a tournament that was fought to its end, if it had any."""
    row, field = s.record(Tournament, tournament_id), tournaments.contestants(s.db, tournament_id)
    if row.status is not Progress.OVER or not any(each.match_id for each in tournaments.pairings(s.db, row.id)):
        return None
    counts = picks.by_contestant(s.db, tournament_id)
    shares = [(_party(s, each)[0], counts.get(each.id, 0)) for each in field]
    return _split(shares, sum(counts.get(each.id, 0) for each in field if each.place == 1))
