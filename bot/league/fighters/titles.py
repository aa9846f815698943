"""Who holds what, and what a match does to a title."""

from collections.abc import Container, Mapping, Sequence
from datetime import date

from bot.engine.errors import Refusal
from bot.engine.fights import Belt, Stake
from bot.engine.names import find, listed
from bot.league.core.session import Action, Session
from bot.league.fighters import divisions
from bot.store import titles
from bot.store.fighters import Fighter
from bot.store.titles import Reign, Title


def named(s: Session, typed: str) -> Title:
    """Find a title by name."""
    known = {title.name: title for title in titles.in_league(s.db, s.league.id)}
    return find(typed, known, "title", "" if known else "A GM can make one with /gm title create.")


def holders(s: Session, title: Title) -> list[Fighter]:
    """Return a title's champions, who are none if it is vacant."""
    reign = titles.current(s.db, title.id)
    return [s.db.get(Fighter, holder) for holder in reign.holders] if reign else []


def held_by(s: Session, fighter: Fighter) -> list[Title]:
    """Return the titles that a fighter holds."""
    reigns = titles.in_progress(s.db, s.league.id)
    return [s.db.get(Title, reign.title_id) for reign in reigns if fighter.id in reign.holders]


def champions(s: Session) -> set[int]:
    """Return everyone who holds a title."""
    return {holder for reign in titles.in_progress(s.db, s.league.id) for holder in reign.holders}


def require_fit(title: Title, side: Sequence[Fighter]) -> None:
    """Refuse a side that could not hold a title."""
    if len(side) != (2 if title.belt is Belt.TAG else 1):
        raise Refusal(f"{title.name} is a title for {'a team of two' if title.belt is Belt.TAG else 'one fighter'}.")
    if any(fighter.of_the_house for fighter in side):
        raise Refusal("The house's fighters and beasts cannot hold or fight for a title.")


def stake(s: Session, title: Title, sides: Sequence[Sequence[Fighter]]) -> Stake:
    """Put a title on the line between these sides, or say why it cannot be."""
    for side in sides:
        require_fit(title, side)
    held = holders(s, title)
    holder = next((number for number, side in enumerate(sides) if all(each in side for each in held)), None)
    if holder is None:
        raise Refusal(f"{title.name} is held by {listed(each.name for each in held)}, who must be in the match.")
    for challenger in (each for side in sides for each in side if each not in held):
        divisions.require_member(title, challenger)
    return Stake(title.name, title.belt, holder if held else None)


def end_reign(act: Action, title: Title, day: date | None = None) -> None:
    """Leave a title vacant, as of today or an earlier day."""
    act.db.save(title)
    if reign := titles.current(act.db, title.id):
        act.touch(*holders(act, title))
        reign.ended_on = day or act.today
        act.db.save(reign)


def crown(act: Action, title: Title, side: Sequence[Fighter], *, awarded: bool, day: date | None = None) -> None:
    """Begin a reign, as of today or an earlier day."""
    end_reign(act, title, day)
    reign = Reign(
        league_id=act.league.id,
        title_id=title.id,
        holder_id=side[0].id,
        partner_id=side[1].id if side[1:] else None,
        awarded=awarded,
        began_on=day or act.today,
    )
    act.db.add(reign)
    act.touch(*side)


def contest(
    act: Action,
    title: Title,
    sides: Sequence[Sequence[Fighter]],
    winner: int | None,
    day: date | None = None,
    *,
    below_a_draw: Container[int] = (),
    names: Mapping[int, str] | None = None,
) -> str:
    """Apply a title match's result. Return what became of the title.

    `below_a_draw` are the sides that lost although nobody won. `names` are what the match calls its fighters, by id.
    """

    def called(fighters: Sequence[Fighter]) -> str:
        return listed((names or {}).get(each.id, each.name) for each in fighters)

    try:
        holder = stake(act, title, sides).holder
    except Refusal:
        return f"{title.name} was no longer at stake."
    if winner is not None and (gone := [each for each in sides[winner] if each.gone]):
        end_reign(act, title, day)
        return f"{title.name} is vacant, since {called(gone)} left the league before the end."
    if winner is not None and winner != holder:
        crown(act, title, sides[winner], awarded=False, day=day)
        return f"{title.name} goes to {called(sides[winner])}!"
    if holder is not None and holder in below_a_draw:
        end_reign(act, title, day)
        return f"{title.name} is vacant, since {called(sides[holder])} lost and nobody won."
    if not (reign := titles.current(act.db, title.id)):
        return f"{title.name} stays vacant."
    reign.defences += 1
    act.db.save(title, reign)
    return f"{title.name} stays with {called(holders(act, title))}."


def days_idle(s: Session, title: Title) -> int:
    """Return how long a title's champions have not fought side by side, once that is too long, or else 0."""
    reign = titles.current(s.db, title.id)
    if not reign:
        return 0
    fought = titles.last_teamed(s.db, reign) if reign.partner_id else s.db.get(Fighter, reign.holder_id).last_fought
    days = (s.today - max(filter(None, (reign.began_on, reign.imported_on, fought)))).days
    return days if days >= s.league.settings.idle_days else 0


def strip(act: Action, title: Title, reason: str) -> str:
    """Vacate a title by a GM's ruling."""
    held = holders(act, title)
    if not held:
        raise Refusal(f"{title.name} is already vacant.")
    summary = act.rule(f"Vacated {title.name}, held by {listed(each.name for each in held)}.", reason, about=held)
    end_reign(act, title)
    return summary
