"""Looking matches up: the list, one match's card, its story, its dice and its picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.display import Picture
from bot.engine.errors import Refusal
from bot.engine.fights import FightType, History
from bot.engine.story import Line
from bot.league.core.league import League
from bot.league.core.session import Session
from bot.league.core.usecase import long_lookup, lookup
from bot.league.fighters import careers, finding, roster
from bot.league.fighters.roster import Likeness
from bot.league.fights import locating, results
from bot.league.fights.fight import Fight
from bot.league.fights.matches import bill
from bot.league.fights.rivalries import Rivalries
from bot.league.fights.running import mover
from bot.store import matches as stored
from bot.store import outbox
from bot.store.fighters import Fighter
from bot.store.matches import Match, Origin, Phase, Seat

PAGE = 10


@dataclass(frozen=True, slots=True)
class Corner:
    """One fighter in a match. `condition` is given until the bell, as is any `suspension` or `caveat` on rewards."""

    seat: Seat
    fighter: Fighter
    name: str
    condition: str
    caveat: str = ""
    suspension: str = ""
    school: str = ""  # whom they fought for, from the bell on


@dataclass(frozen=True, slots=True)
class MatchView:
    """A match at any stage."""

    league: League
    match: Match
    kind: FightType
    headline: str
    corners: Sequence[Corner]
    title: str
    history: History | None
    thread_id: int | None
    verdict: str = ""
    exhibition: bool = False
    rulings: int = 0
    last_words: bool = False
    ran_in: bool = False  # one who was booked to may have left by the bell


@dataclass(frozen=True, slots=True)
class Brief:
    """A match in one line: its verdict once it has one, or else its headline."""

    match: Match
    text: str


@dataclass(frozen=True, slots=True)
class Chapter:
    """One post of a story as it is read back. Prose with no speaker is the GM's."""

    speaker: str
    prose: str
    lines: Sequence[Line]


def brief(s: Session, match: Match) -> Brief:
    """Sum a match up."""
    return Brief(match, results.verdict(match) if match.status is Phase.DONE else Fight(s, match).headline)


@lookup
def listing(
    s: Session, fighter: str | int | None, page: int, league_id: int | None = None
) -> tuple[League, int, list[Brief]]:
    """List a page of matches, and one more if there are more. Return the id of the fighter they are filtered by."""
    league = s.enter(league_id) if league_id else s.league
    fighter_id = finding.fighter(s, fighter).id if fighter else None
    found = stored.listing(s.db, league.id, fighter_id, page * PAGE, PAGE + 1)
    return league, fighter_id or 0, [brief(s, match) for match in found]


def _before_the_bell(s: Session, fight: Fight, past: Rivalries) -> list[Corner]:
    caveat = None if fight.match.booked or fight.match.rumble or fight.exhibition else fight.game.caveat
    return [
        Corner(
            seat,
            row,
            row.name,
            "" if fight.match.rumble else fight.game.condition(career),
            caveat(career, past.rematches(row, seat.side)) if caveat and not row.of_the_house else "",
            roster.suspension_label(row, s.today) if row.suspended_until else "",
        )
        for seat, row, career in zip(fight.seats, fight.fighters, careers.view_all(s, fight.fighters), strict=True)
    ]


def view_of(fight: Fight) -> MatchView:
    """Show a match as it stands, or as it was."""
    s, match, rows, sides = fight.s, fight.match, fight.fighters, fight.sides
    if match.bout:
        corners = [
            Corner(seat, row, billed.name, "", school=billed.banner.name if billed.banner else "")
            for seat, row, billed in zip(fight.seats, rows, bill(match.bout).entrants, strict=False)
        ]
        history: History | None = bill(match.bout).history
    else:
        past = Rivalries(s, sides)
        corners, history = _before_the_bell(s, fight, past), past.between(0, 1) if all(sides) else None
    thread, done = outbox.placement(s.db, outbox.thread_key(match.id)), match.status is Phase.DONE
    return MatchView(
        league=s.league,
        match=match,
        kind=fight.kind,
        headline=fight.headline,
        corners=corners,
        title=fight.title.name if fight.title else "",
        history=history if len(rows) == 2 and match.status is not Phase.CANCELLED else None,
        thread_id=thread.channel_id if thread and thread.message_id is None else None,
        verdict=results.verdict(match) if done else "",
        exhibition=bill(match.bout).exhibition if match.bout else fight.exhibition,
        rulings=stored.rulings(s.db, match.id) + len(match.undos.splitlines()),
        last_words=done
        and match.origin is not Origin.IMPORTED
        and bool(fight.game.turns)
        and fight.turns.policy(fight.bout.settings).prose != "off",
        ran_in=bool(match.run_in_id and match.bout and fight.bout.plan and fight.bout.plan.run_in),
    )


@lookup
def match_view(s: Session, ref: str | int) -> MatchView:
    """Find a match, and show it."""
    return view_of(locating.named(s, ref))


def _begun(s: Session, match_id: int) -> Fight:
    return require_begun(locating.named(s, match_id))


def require_begun(fight: Fight) -> Fight:
    """Refuse a match whose bell has not rung."""
    match_id = fight.match.id
    if not fight.match.bout and fight.match.status is Phase.READY and not fight.match.paused:
        raise Refusal(f"Match #{match_id} is on. Ask again once it has been told.")
    if not fight.match.bout:
        raise Refusal(f"Match #{match_id} has not been fought.")
    return fight


@lookup
def speaker_in(s: Session, match_id: int, fighter_id: int) -> tuple[str, Likeness]:
    """Return what a match calls a fighter, who may have been renamed since its bell, and their portrait."""
    fighter, match = s.record(Fighter, fighter_id), s.db.find(Match, match_id)
    names = Fight(s, match).names if match and match.bout else {}
    return names.get(fighter_id, fighter.name), roster.likeness(s, fighter)


@long_lookup
def story(s: Session, match_id: int) -> tuple[str, list[Chapter]]:
    """Tell a match again, from its stored events."""
    fight = _begun(s, match_id)
    if fight.left_out:
        raise Refusal(f"The story of match #{match_id} did not fit into the export that this league came from.")
    told, names, chapters = fight.passages(), fight.names, []
    for row in (row for row in fight.steps() if not row.struck):
        for index, lines in enumerate(told.get(row.number) or [()]):
            speaker = names.get(row.speaker_id or mover(fight, row, index) or 0, "")
            prose = "" if index else row.prose
            chapters += [Chapter(speaker, prose, lines)] if lines or prose else []
    return fight.headline, chapters


@long_lookup
def rolls(s: Session, match_id: int) -> tuple[str, Sequence[str]]:
    """List the dice behind a match's story."""
    fight = _begun(s, match_id)
    listed = fight.game.fights.rolls
    return fight.headline, listed(fight.bout, fight.events()) if listed and fight.match.origin is Origin.PLAYED else []


def picture_of(fight: Fight) -> Picture | None:
    """Describe the picture of a whole fight."""
    draw = fight.game.fights.picture
    return draw(fight.bout, events) if draw and (events := fight.events()) else None


@lookup
def picture(s: Session, match_id: int, step: int | None = None) -> Picture | None:
    """Describe the field after a step or, with none, the picture of the whole fight."""
    fight = _begun(s, match_id)
    if step is None:
        return picture_of(fight)
    row = stored.step(s.db, match_id, step)
    return fight.turns.scene(fight.bout, fight.state(row)) if fight.turns.scene and row and row.state else None
