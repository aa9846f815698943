"""A tournament as players see it: its terms, its next round, its bracket or table, and its place in /week."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.engine.brackets import Berth, Bracket, Column, Table
from bot.engine.display import Picture
from bot.engine.errors import Refusal
from bot.engine.names import counted, listed
from bot.league import suggestions
from bot.league.core.league import League
from bot.league.core.session import Session
from bot.league.core.usecase import lookup
from bot.league.suggestions import Suggestions
from bot.league.tournaments.draw import Draw, Party, named
from bot.store import tournaments
from bot.store.fighters import Fighter
from bot.store.titles import Title
from bot.store.tournaments import Contestant, Decision, Pairing, Progress, Tournament

MOST_COLUMNS, MOST_TIES = 3, 8
PODIUM = 3


@dataclass(frozen=True, slots=True)
class Prospectus:
    """A tournament's terms and its field."""

    league: League
    row: Tournament
    kind: str
    title: str
    fighters: Sequence[Fighter]
    parties: Sequence[Party] = ()  # by seed, once it has begun


@dataclass(frozen=True, slots=True)
class Standings:
    """A tournament after some rounds: the round to come and its time or, at the end, the podium."""

    terms: Prospectus
    picture: Picture
    next_round: str = ""
    fixtures: Sequence[str] = ()
    begins_at: datetime | None = None
    podium: Sequence[tuple[Fighter, Contestant]] = ()
    owner_ids: Sequence[int] = ()


def _prospectus(draw: Draw) -> Prospectus:
    league, title = draw.s.league, draw.s.db.find(Title, draw.row.title_id)
    kind = league.game.fight_type(draw.row.type, league.world).label
    return Prospectus(league, draw.row, kind, title.name if title else "", draw.fighters, draw.entered)


@lookup
def prospectus(s: Session, tournament_id: int) -> Prospectus:
    """Show a tournament's terms."""
    return _prospectus(Draw(s, s.record(Tournament, tournament_id)))


def _unfought(pairing: Pairing) -> bool:
    """Say whether a pairing was decided as it was drawn, so that showing its winner spoils no fight."""
    return bool(pairing.decision and not pairing.match_id and not pairing.replay)


def _tie(draw: Draw, pairing: Pairing, *, told: bool) -> tuple[Berth, Berth]:
    def berth(seed: int | None) -> Berth:
        if not seed:
            return Berth("bye")
        decided = bool(pairing.decision) and (told or _unfought(pairing))
        won = pairing.winner == seed
        return Berth(draw.party(seed).name, seed, won=decided and won, out=decided and not won)

    return berth(pairing.one), berth(pairing.other)


def _window(columns: Sequence[Column], played: int) -> tuple[Column, ...]:
    """Choose what a phone has room for: the last round played and the next two, or a long first round in halves."""
    opening = columns[0]
    crowded = len(opening.ties) > MOST_TIES
    if crowded and not played:
        halves = {"top": opening.ties[:MOST_TIES], "bottom": opening.ties[MOST_TIES:]}
        return tuple(Column(f"{opening.name}, {half} half", ties) for half, ties in halves.items())
    first = max(crowded, min(played - 1, len(columns) - MOST_COLUMNS))
    return tuple(columns[first : first + MOST_COLUMNS])


def _bracket(draw: Draw, played: int) -> Bracket:
    columns: list[Column] = []
    for number in range(1, draw.rounds + 1):
        if number <= played + 1:
            ties = [_tie(draw, pairing, told=number <= played) for pairing in draw.round(number)]
        else:
            through = [next((Berth(b.name, b.seed) for b in tie if b.won), Berth()) for tie in columns[-1].ties]
            ties = list(zip(through[::2], through[1::2], strict=True))
        columns.append(Column(draw.round_name(number), tuple(ties)))
    shown = _window(columns, played)
    champion = next((berth.name for berth in columns[-1].ties[0] if berth.won), "")
    rounds = (
        f"{column.name}: {'; '.join(' vs '.join(b.name or 'to come' for b in tie) for tie in column.ties)}."
        for column in shown
    )
    alt = " ".join([f"The bracket of {draw.row.name}.", *([f"{champion} wins."] if champion else []), *rounds])
    return Bracket(alt, draw.row.name, shown, champion)


def _table(draw: Draw, played: int) -> Table:
    rows = []
    for place, score in enumerate(draw.table(played), 1):
        out = draw.contestant(score.seed).withdrawn
        won = place == 1 and played == draw.rounds and not out
        rows.append((Berth(draw.party(score.seed).name, score.seed, won, out), score))
    caption = f"{counted(draw.rounds - played, 'round')} to play" if played < draw.rounds else "Final table"
    points = ", ".join(f"{berth.name} {score.points}" for berth, score in rows)
    return Table(f"The table of {draw.row.name}, in points: {points}.", draw.row.name, caption, tuple(rows))


def _fixture(draw: Draw, pairing: Pairing) -> str:
    """Word a pairing. Whoever has retired or died before its match forfeits it only when it falls due."""
    if _unfought(pairing) and pairing.winner:
        lucky = draw.party(pairing.winner).does("has", "have")
        return f"{lucky} a {Decision.WALKOVER if pairing.seeds[1:] else Decision.BYE}"
    if _unfought(pairing):
        return ""
    parties = [draw.party(seed) for seed in pairing.seeds]
    gone = listed(party.name for party in parties if party.gone and not pairing.match_id)
    return " vs ".join(party.name for party in parties) + (f" ({gone} cannot fight)" if gone else "")


def _next_fight(draw: Draw, number: int) -> datetime | None:
    waiting = [each.next_at for each in draw.round(number) if each.next_at and not (each.match_id or each.decision)]
    return draw.s.league.real_time(min(waiting)) if waiting else None


@lookup
def standings(s: Session, tournament_id: int, played: int) -> Standings:
    """Show a tournament as it stood after some rounds."""
    draw = Draw(s, s.record(Tournament, tournament_id))
    over = draw.row.status is Progress.OVER and played == draw.rounds
    if not over and played >= draw.current:
        raise Refusal("That round was undone.")
    picture = _bracket(draw, played) if draw.knock_out else _table(draw, played)
    if over:
        placed = (each for each in draw.field if each.place and (each.place <= PODIUM or each.prize))
        podium = [(draw.fighter(each.seed), each) for each in sorted(placed, key=lambda each: each.place or 0)]
        owner_ids = _owners(draw.party(each.seed) for _, each in podium)
        return Standings(_prospectus(draw), picture, podium=podium, owner_ids=owner_ids)
    coming = draw.round(played + 1)
    begins_at = _next_fight(draw, played + 1)
    return Standings(
        terms=_prospectus(draw),
        picture=picture,
        next_round=draw.round_name(played + 1),
        fixtures=[text for pairing in sorted(coming, key=_unfought) if (text := _fixture(draw, pairing))],
        begins_at=begins_at if begins_at and begins_at > s.league_time else None,
        owner_ids=_owners(draw.party(seed) for each in coming if not _unfought(each) for seed in each.seeds),
    )


def _owners(parties: Iterable[Party]) -> list[int]:
    return list(dict.fromkeys(each.owner_id for party in parties for each in party.members if each.owner_id))


@lookup
def tournament_names(s: Session, typed: str) -> Suggestions:
    """Offer the tournaments that are open or running."""
    return suggestions.plain(typed, (row.name for row in tournaments.unfinished(s.db, s.league.id)))


@lookup
def contestant_names(s: Session, tournament: str, typed: str) -> Suggestions:
    """Offer those who are still in a tournament."""
    staying = _staying(named(s, tournament))
    return suggestions.of_fighters(s, typed, ((each.name, each.name) for party in staying for each in party.members))


def _staying(draw: Draw) -> list[Party]:
    field = zip(draw.field, draw.parties, strict=True)
    return [party for each, party in field if not (each.withdrawn or draw.eliminated_in(each.seed))]


def stakes(s: Session, fighter: Fighter) -> Iterator[str]:
    """Name the tournaments that a fighter is still in."""
    for row in tournaments.unfinished(s.db, s.league.id):
        for party in _staying(Draw(s, row)):
            if not party.gone and fighter.id in (each.id for each in party.members):
                yield f"{party.does('drops', 'drop')} out of {row.name}."


def fixtures(s: Session) -> Iterator[tuple[str, datetime | None]]:
    """List what is next in each tournament."""
    for row in tournaments.unfinished(s.db, s.league.id):
        draw = Draw(s, row)
        if row.status is Progress.SIGN_UP:
            yield f"{row.name}: sign-up closes, with {len(draw.entered)} in so far", row.due_at
        else:
            ties = [_fixture(draw, each) for each in draw.round(draw.current) if not each.decision]
            who = "; ".join(ties) if len(ties) <= 4 else counted(len(ties), "match", "matches")
            yield f"{row.name}, {draw.round_name(draw.current)}: {who}", _next_fight(draw, draw.current)
