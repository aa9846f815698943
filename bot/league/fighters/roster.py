"""Looking fighters up: one sheet, the roster and the rankings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TypeAlias

from bot.engine.careers import Standing
from bot.engine.content import Sheet
from bot.engine.display import Section, paged
from bot.engine.fights import Belt, Kind
from bot.engine.names import listed
from bot.league.core.feature import keeper_of
from bot.league.core.league import League
from bot.league.core.session import Session
from bot.league.core.standings import standing_on
from bot.league.core.usecase import lookup
from bot.league.fighters import careers, divisions, finding, stables, titles
from bot.league.fighters.finding import FighterRef
from bot.league.fighters.idleness import idle
from bot.store import fighters, matches
from bot.store import titles as stored_titles
from bot.store.fighters import Fighter, Portrait, Status
from bot.store.matches import Result
from bot.store.standings import as_day_began

ROWS = 15
MOST_MATES = 8  # named on a sheet

_Table: TypeAlias = list[tuple[Fighter, Standing]]


@dataclass(frozen=True, slots=True)
class Likeness:
    """A fighter with their portrait."""

    fighter: Fighter
    portrait: bytes | None


@dataclass(frozen=True, slots=True)
class SheetView:
    """All that anyone may know about a fighter."""

    league: League
    who: Likeness
    sections: Sequence[Section]
    balance: str
    form: Sequence[Result]
    titles: Sequence[str]
    ties: Sequence[str]  # group, team, stable, divisions
    out: str  # why they cannot fight
    others: Sequence[Fighter] = ()  # the visitor's other fighters


@dataclass(frozen=True, slots=True)
class Listing:
    """One line of the roster."""

    fighter: Fighter
    condition: str
    suspension: str = ""
    group: str = ""  # whom one of the dead fought for, if they have no player to be listed under


@dataclass(frozen=True, slots=True)
class RosterPage:
    """One page of the roster, counted from 0."""

    league: League
    listings: Sequence[Listing]
    page: int
    pages: int
    has_players: bool


@dataclass(frozen=True, slots=True)
class Rank:
    """One line of the rankings. `moved` is the places gained in the last week, which is 0 for a newcomer."""

    place: int
    fighter: Fighter
    standing: Standing
    form: Sequence[Result]
    moved: int
    champion: bool


def likeness(s: Session, fighter: Fighter) -> Likeness:
    """Fetch a fighter's portrait."""
    portrait = s.db.find(Portrait, fighter.portrait_id)
    return Likeness(fighter, portrait.image if portrait else None)


@lookup
def likeness_of(s: Session, fighter_id: int) -> Likeness:
    """Return a fighter with their portrait."""
    return likeness(s, s.record(Fighter, fighter_id))


def _suspended_until(fighter: Fighter, today: date) -> str:
    until = fighter.suspended_until
    return f"{until:%d %B %Y}" if until and until > today else ""


def suspension(fighter: Fighter, today: date) -> str:
    """Say that a fighter is suspended, or nothing if they are not."""
    return f"{fighter.name} is suspended until {until}." if (until := _suspended_until(fighter, today)) else ""


def suspension_label(fighter: Fighter, today: date) -> str:
    """Say the same under their name, unless they have left for good."""
    return f"Suspended until {until}" if (until := _suspended_until(fighter, today)) and not fighter.gone else ""


def _stable_line(s: Session, fighter: Fighter) -> str:
    mates = [row.name for row in stables.mates(s, fighter)]
    named = mates if len(mates) <= MOST_MATES + 1 else [*mates[:MOST_MATES], f"{len(mates) - MOST_MATES} others"]
    return f"Stable: {fighter.stable}" + (f", with {listed(named)}" if mates else "")


@lookup
def sheet(s: Session, ref: FighterRef) -> SheetView:
    """Show a fighter, by default the visitor's first."""
    return sheet_of(s, ref)


def sheet_of(s: Session, ref: FighterRef) -> SheetView:
    """Do what `sheet` does, within a session."""
    mine = [] if ref else fighters.owned(s.db, s.league.id, s.user_id)
    fighter = mine[0] if mine else finding.fighter(s, ref)
    career = careers.view(s, fighter)
    keeper = keeper_of(s.league)
    ties = [f"{keeper.noun.capitalize()}: {banner.name}"] if (banner := keeper.banner(s, fighter)) else []
    ties += [f"Team: {fighter.team}, with {s.db.get(Fighter, fighter.partner_id).name}"] if fighter.partner_id else []
    ties += [_stable_line(s, fighter)] if fighter.stable and not fighter.gone else []
    ties += [f"Division: {listed(divisions.of(fighter))}"] if fighter.divisions else []
    return SheetView(
        league=s.league,
        who=likeness(s, fighter),
        sections=s.league.game.describe(career),
        balance=career.currency(career.balance) if career.currency and not fighter.of_the_house else "",
        form=matches.form(s.db, fighter.id),
        titles=[title.name for title in titles.held_by(s, fighter)] if career.belt else [],
        ties=ties,
        out=finding.absence(fighter) or suspension(fighter, s.today),
        others=mine[1:],
    )


def _group(s: Session, fighter: Fighter) -> str:
    banner = None if fighter.player else keeper_of(s.league).banner(s, fighter)
    return banner.name if banner else ""


@lookup
def roster(s: Session, league_id: int | None = None, page: int = 0) -> RosterPage:
    """List the players' fighters, then the house's, the beasts and the fallen."""
    league = s.enter(league_id) if league_id else s.league
    kinds = fighters.kinds(s.db, league.id)
    offered = [kind for kind in Kind if kind is not Kind.HOUSE or league.settings.house_fighters]
    ids = [fighter_id for wanted in offered for fighter_id, kind in kinds.items() if kind == wanted]
    fallen = fighters.fallen(s.db, league.id)
    page, pages, on_the_page = paged([*ids, *(row.id for row in fallen)], page, ROWS)
    shown = fighters.by_id(s.db, on_the_page)
    active = [row for row in shown if row.status is Status.ACTIVE]
    viewed = zip(active, careers.view_all(s, active), strict=True)
    conditions = {row.id: league.game.condition(career) for row, career in viewed}
    today = s.today
    listings = [
        Listing(
            row, conditions.get(row.id, "" if row.gone else row.status), suspension_label(row, today), _group(s, row)
        )
        for row in shown
    ]
    has_players = Kind.PLAYER in kinds.values() or any(row.kind is Kind.PLAYER for row in fallen)
    return RosterPage(league, listings, page, pages, has_players)


def standings(s: Session) -> list[tuple[Fighter, Standing]]:
    """Return the players' active fighters, best first. Those who have never fought come last but for the idle."""
    placed, resting = _placed_and_idle(s, fighters.ranked(s.db, s.league.id))
    return placed + resting


def _placed_and_idle(
    s: Session, rows: Sequence[Fighter], kept: list[careers.AnyCareer] | None = None
) -> tuple[_Table, _Table]:
    viewed = careers.as_of_today(s, rows, kept or careers.as_kept(s, rows))
    scored = zip(rows, map(s.league.game.standing, viewed), strict=True)
    table = sorted(scored, key=lambda pair: _merit(pair[0], pair[1].score), reverse=True)
    out = idle(s, (row.id for row in rows), s.today)
    return [pair for pair in table if pair[0].id not in out], [pair for pair in table if pair[0].id in out]


def _merit(fighter: Fighter, score: float) -> tuple[bool, float, int]:
    return bool(fighter.record.fights), score, fighter.wins


def places_on(s: Session, day: date) -> dict[int, int]:
    """Return the place of everyone who was ranked as a date began, those who have since left included."""
    return _places_on(s, day, fighters.ranked(s.db, s.league.id), {})


def _places_on(s: Session, day: date, ranked_now: Sequence[Fighter], opened: Mapping[int, Sheet]) -> dict[int, int]:
    league, eve = s.league, day - timedelta(1)
    stood = as_day_began(s.db, league.id, day)
    if unchanged := [row for row in ranked_now if row.id not in stood]:
        # A fight from before standings were kept has left only the score going into it.
        scores = matches.scores_before(s.db, league.id, day)
        for row in unchanged:
            stood[row.id] = standing = standing_on(league, row, eve, opened.get(row.id))
            if row.id in scores:
                standing.score = scores[row.id]
    ranked = {each.fighter_id for each in stood.values() if each.ranked}
    table = sorted((stood[each] for each in sorted(ranked - idle(s, ranked, eve))), key=lambda each: each.key)
    table.sort(key=lambda each: each.merit, reverse=True)
    return {each.fighter_id: place for place, each in enumerate(table, 1)}


def ranks(s: Session) -> list[Rank]:
    """Return the rankings, with each fighter's form and their movement over seven days."""
    rows = fighters.ranked(s.db, s.league.id)
    kept = careers.as_kept(s, rows)
    opened = {row.id: career.sheet for row, career in zip(rows, kept, strict=True)}
    then, champions = _places_on(s, s.today - timedelta(6), rows, opened), titles.champions(s)
    placed = _placed_and_idle(s, rows, kept)[0]  # last, since the days that are owed change the sheets
    forms = matches.forms(s.db, [row.id for row, _ in placed])
    return [
        Rank(place, row, standing, form, then.get(row.id, place) - place, row.id in champions)
        for place, ((row, standing), form) in enumerate(zip(placed, forms, strict=True), 1)
    ]


@lookup
def rankings(s: Session, league_id: int | None = None) -> tuple[League, list[Rank]]:
    """Show the rankings."""
    return s.enter(league_id) if league_id else s.league, ranks(s)


def contenders(s: Session) -> dict[int, Fighter]:
    """Return the first contender for each title, by its id: the best-ranked fighter who could take it next.

    They must be ranked, have fought, and be in its division. A lesser title passes over all singles champions, and a
    tag title needs a regular team.
    """
    all_titles = stored_titles.in_league(s.db, s.league.id)
    placed = _placed_and_idle(s, fighters.ranked(s.db, s.league.id))[0] if all_titles else []
    ranked = [row for row, _ in placed if row.record.fights]
    singles = [each for title in all_titles if title.belt is not Belt.TAG for each in titles.holders(s, title)]
    found: dict[int, Fighter] = {}
    for title in all_titles:
        admitted = [row for row in ranked if divisions.admits(title, row)]
        if title.belt is Belt.TAG:
            teams = (row for row in admitted if row.team and divisions.admits(title, s.db.get(Fighter, row.partner_id)))
            champions = {each.id for each in titles.holders(s, title)}
            next_up = [row for row in teams if not champions & {row.id, row.partner_id}]
        else:
            barred = titles.holders(s, title) if title.belt is Belt.WORLD else singles
            next_up = [row for row in admitted if row not in barred]
        found |= {title.id: next_up[0]} if next_up else {}
    return found
