"""Matches that were judged or written by hand. They have every consequence of played ones, and no dice."""

import re
from dataclasses import dataclass, replace
from datetime import date

from bot.engine import endings, forms
from bot.engine.errors import Refusal
from bot.engine.fights import FightType, Stage
from bot.engine.forms import Answers, Page, TextField
from bot.engine.names import fold
from bot.league.core.notices import MatchCard, Story
from bot.league.core.past_dates import spelled
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import careers, titles
from bot.league.fights import booking, locating, match_types, matches, results
from bot.league.fights.fight import Fight, deed_of
from bot.league.fights.match_types import Sides, Terms
from bot.league.fights.steps import Deed
from bot.store import digests, fighters, past, worlds
from bot.store import titles as stored_titles
from bot.store.actions import Weight
from bot.store.fighters import Fighter
from bot.store.matches import Origin, Phase
from bot.store.outbox import Place
from bot.store.sentences import say

USUAL_FINISH = "decision"
WRITE_UP = "write-up"
PART_LIMIT, MOST_PARTS = 3500, 8
MOST_NAMES = 30

_VERSUS = re.compile(r"\s+(?:vs?\.?|versus)\s+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Written:
    """A result as it was typed."""

    winner: str
    loser: str
    finish: str = ""
    title: str = ""
    show: str = ""
    date: str = ""
    type: str = ""
    reason: str = ""


def _readings(s: Session, typed: Written) -> list[list[list[Fighter]]]:
    """List the sides that could be meant, the likelier first. Losers with commas between them fought each other too."""
    winners = booking.side(s, typed.winner)
    whole = fighters.named(s.db, s.league.id, fold(typed.loser))
    parts = [typed.loser] if whole else _VERSUS.split(typed.loser, MOST_NAMES)
    beaten = [booking.side(s, part, MOST_NAMES) for part in parts]
    if len(beaten) > 1:
        return [[winners, *beaten]]
    losers, size = beaten[0], len(winners)
    apart = [winners, *(losers[start : start + size] for start in range(0, len(losers), size))]
    if len(losers) % size:
        return [[winners, losers]]
    return [apart, [winners, losers]] if "," in typed.loser else [[winners, losers], apart]


def _line_up(s: Session, typed: Written) -> tuple[FightType, Sides]:
    game, readings = s.league.game, _readings(s, typed)
    offered = [kind for kind in game.types(s.league.world) if kind.offered]
    kinds = [game.fight_type(typed.type, s.league.world)] if typed.type else offered
    for sides in readings:
        for kind in kinds:
            whole = match_types.with_partners(s, kind, sides) if typed.type else sides
            if not match_types.misfit(kind, whole):
                return kind, whole
    shape = " against ".join(str(len(side)) for side in readings[0])
    problem = match_types.misfit(kinds[0], readings[0]) if typed.type else f"No fight in {game.title} is {shape}."
    raise Refusal(f"{problem} Put & between partners, and “vs” between sides that lost.")


def _require_latest(s: Session, wanted: Terms, day: date) -> None:
    """Refuse a title match from before the title last changed hands or was last fought for."""
    fought = past.title_matches(s.db, wanted.title.id).values() if wanted.title and day < s.today else ()
    if wanted.title and (last := max(map(max, fought), default=day)) > day:
        raise Refusal(
            f"{wanted.title.name} was last fought for on {spelled(last)}, after that date. "
            "Give a later one, or leave out the title."
        )
    if wanted.title and (reigns := stored_titles.lineage(s.db, wanted.title.id)):
        changed = reigns[0].ended_on or reigns[0].began_on
        if day < min(changed, s.today):
            raise Refusal(
                f"{wanted.title.name} last changed hands on {spelled(changed)}, after that date. "
                "Give a later one, or leave out the title."
            )


def draw_up(act: Action, typed: Written, day: date, billing: str = "", stage: Stage | None = None) -> Fight:
    """Make the match and keep its result, which nothing shows until `conclude`: not even the order of its sides."""
    finish = typed.finish or USUAL_FINISH
    endings.read(finish)
    kind, sides = _line_up(act, typed)
    wanted = Terms(kind, title=titles.named(act, typed.title) if typed.title else None)
    matches.require_eligible(act, sides, today=False)
    _require_latest(act, wanted, day)
    if wanted.title:
        titles.stake(act, wanted.title, sides)
    billed = sorted(sides, key=lambda side: side[0].key)
    card = matches.create(act, wanted, billed, booked=True, billing=billing, stage=stage, origin=Origin.WRITTEN)
    fight, where = Fight(act, card.match), f" for {billing}" if billing else ""
    when = f", dated {spelled(day)}" if day < act.today else ""
    summary = say("Wrote the result of {}{}{} (match #{match}).", fight.headline, where, when, match=fight.match.id)
    fight.match.unmarked = act.league.settings.booking_marks == "verify"
    if fight.match.unmarked:
        summary = say("Booked {}{}{} (match #{match}).", fight.headline, where, when, match=fight.match.id)
    act.rule(summary, typed.reason, about=fight.fighters, match=fight.match)
    fight.record(act, Deed(kind="note", seat=billed.index(sides[0]), finish=finish))
    return fight


def conclude(act: Action, fight: Fight, day: date | None = None) -> None:
    """Apply the result that was kept, as of today or an earlier day."""
    bout = matches.make_bout(fight, careers.view_all(act, fight.fighters))
    bout = replace(bout, written=True, world=worlds.keep(act.db, act.league.id, bout.settings.world))
    fight.match.bout = fight.game.stored_bout.dump_json(bout).decode()
    deed = next(deed for deed in map(deed_of, fight.steps()) if deed.finish)
    results.finish(act, fight, endings.read(deed.finish).outcome(deed.seat), day)
    if day and day < act.today:
        digests.outdate(act.db, act.league.id, digests.NOTICE)


def air(act: Action, fight: Fight) -> None:
    """Take a written match's turn on its show: the billing, the write-up, and then the result."""
    match, pacing = fight.match, act.league.settings.pacing
    match.began_at = act.now
    act.post(MatchCard(match_id=match.id), Place.CHANNEL, match, pause=pacing)
    for row in fight.steps():
        if row.prose:
            act.post(Story(match_id=match.id, prose=row.prose), Place.THREAD, match, pause=pacing)
    conclude(act, fight)


def withhold(act: Action, fight: Fight) -> None:
    """Leave a result that has yet to air out of an export, where it becomes a plain booking."""
    fight.match.origin = Origin.PLAYED
    act.db.remove(*(row for row in fight.steps() if row.prose or deed_of(row).finish))


def _write_up(s: Session, match_id: int) -> tuple[Fight, Page]:
    fight = locating.named(s, match_id)
    s.require_gm()
    if fight.match.origin is not Origin.WRITTEN or fight.match.status is Phase.CANCELLED:
        raise Refusal(f"Match #{match_id} has no written result, so it takes no write-up.")
    parts = sum(bool(row.prose) and not row.speaker_id for row in fight.steps())
    if parts >= MOST_PARTS:
        raise Refusal(f"A write-up can have up to {MOST_PARTS} parts, and that of match #{match_id} has them all.")
    field = TextField(WRITE_UP, f"Part {parts + 1}" if parts else "The write-up", PART_LIMIT, prose=True)
    return fight, Page(f"Write-up: {fight.headline}", (field,))


@lookup
def write_up_form(s: Session, match_id: int) -> Page:
    """Ask for the next part of a write-up."""
    return _write_up(s, match_id)[1]


@action
def write_up(act: Action, match_id: int, typed: Answers) -> str:
    """Add to the story of a written result. It is posted at once, unless the match waits for its show."""
    fight, page = _write_up(act, match_id)
    match, row = fight.match, fight.record(act, Deed(kind="note"), prose=forms.read(page.fields, typed)[WRITE_UP])
    act.log(say("Wrote up match #{match}.", match=match_id), Weight.RULING)
    if not match.over:
        return "The write-up is kept, and will be posted when the match airs."
    act.post(Story(match_id=match_id, prose=row.prose), Place.THREAD if match.began_at else Place.RESULTS, match)
    return "The write-up is posted."
