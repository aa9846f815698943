"""A GM's titles, and the list of them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.errors import Refusal
from bot.engine.fights import Belt
from bot.engine.names import find, fold, listed, tidy
from bot.league.core.league import League
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, forewarning, lookup
from bot.league.fighters import finding, roster, titles
from bot.league.fights import booking
from bot.store import titles as stored
from bot.store.fighters import Fighter
from bot.store.titles import Reign, Title

MOST_TITLES = 25


@dataclass(frozen=True, slots=True)
class Spell:
    """A reign with its champions' names and its length."""

    reign: Reign
    names: str
    days: int


@dataclass(frozen=True, slots=True)
class TitleView:
    """A title and its lineage, the latest reign first."""

    title: Title
    lineage: Sequence[Spell]
    contender: str
    days_idle: int


def free_name(s: Session, typed: str, own: Title | None = None) -> str:
    """Return a name that no other title has."""
    name = tidy(typed, "A title's name")
    if any(title.key == fold(name) and title is not own for title in stored.in_league(s.db, s.league.id)):
        raise Refusal(f"There is already a title called {name}.")
    return name


def read_belt(s: Session, typed: str) -> Belt:
    """Return a rank of title that the league's game can fight for."""
    rank = find(typed, {each.value: each for each in Belt}, "kind of title")
    if rank is Belt.TAG and all(kind.per_side[1] < 2 for kind in s.league.game.fights.types):
        raise Refusal(f"{s.league.game.title} has no team fights. Make a world or a lesser title.")
    return rank


@action
def create(act: Action, name: str, belt: str) -> str:
    """Make a vacant title."""
    act.require_gm()
    name, rank = free_name(act, name), read_belt(act, belt)
    if len(stored.in_league(act.db, act.league.id)) >= MOST_TITLES:
        raise Refusal(f"A league can have up to {MOST_TITLES} titles.")
    act.db.add(Title(league_id=act.league.id, name=name, key=fold(name), belt=rank))
    return act.rule(f"Created {name}, a {rank} title.")


@action
def award(act: Action, title_name: str, holders: str, reason: str = "") -> str:
    """Give a title to a fighter or a team, without a match."""
    act.require_gm()
    title, side = titles.named(act, title_name), [finding.in_play(each) for each in booking.side(act, holders)]
    if title.belt is Belt.TAG and len(side) == 1 and side[0].partner_id:
        side.append(act.db.get(Fighter, side[0].partner_id))
    side = list({each.id: each for each in side}.values())
    titles.require_fit(title, side)
    held = titles.holders(act, title)
    if {each.id for each in held} == {each.id for each in side}:
        raise Refusal(f"{title.name} is already held by {listed(each.name for each in held)}.")
    about = [*side, *held]
    summary = act.rule(f"Awarded {title.name} to {listed(each.name for each in side)}.", reason, about=about)
    titles.crown(act, title, side, awarded=True)
    return summary


@forewarning
def vacancy(s: Session, title_name: str | int) -> tuple[Title, str]:
    """Return the title that would be vacated, given its name or a button's id, and who would lose it."""
    title = s.record(Title, title_name) if isinstance(title_name, int) else None
    s.require_gm()
    title = title or titles.named(s, str(title_name))
    if held := titles.holders(s, title):
        return title, listed(each.name for each in held)
    raise Refusal(f"{title.name} is already vacant.")


@action
def vacate(act: Action, title_id: int, reason: str = "") -> str:
    """Take a title from its champions."""
    title = act.record(Title, title_id)
    act.require_gm()
    return titles.strip(act, title, reason)


def _spell(s: Session, reign: Reign) -> Spell:
    names = listed(s.db.get(Fighter, holder).name for holder in reign.holders)
    return Spell(reign, names, max(0, ((reign.ended_on or s.today) - reign.began_on).days))


@lookup
def cabinet(s: Session, league_id: int | None = None) -> tuple[League, list[TitleView]]:
    """Show every title."""
    league = s.enter(league_id) if league_id else s.league
    contenders, views = roster.contenders(s), []
    for title in stored.in_league(s.db, league.id):
        next_up = contenders.get(title.id)
        contender = (next_up.team if title.belt is Belt.TAG else next_up.name) if next_up else ""
        lineage = [_spell(s, reign) for reign in stored.lineage(s.db, title.id)]
        views.append(TitleView(title, lineage, contender, titles.days_idle(s, title)))
    return league, views
