"""/gm house: the house's own fighters, one at a time. Each change is a change to the league's world."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.engine import revision
from bot.engine.errors import Refusal
from bot.engine.fights import Kind
from bot.engine.forms import Page, Pick, PickField, TextField
from bot.engine.names import NAME_LIMIT, find, fold, listed
from bot.engine.revision import Faulty
from bot.engine.story import Pronouns
from bot.engine.tables import STORY_LIMIT, AnyTable, Cast, Opponent
from bot.engine.world import World
from bot.league.core.league import League
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import finding, titles
from bot.league.fighters.finding import FighterRef
from bot.league.fights import departures, matches
from bot.league.gm import worlds
from bot.league.players.creation import free_name
from bot.store import fighters
from bot.store.fighters import Fighter
from bot.store.matches import Phase

_STORY = TextField("story", "Story", STORY_LIMIT, note="Shown on their sheet", required=False, prose=True)


@dataclass(frozen=True, slots=True)
class Casting:
    """What a GM typed. What is None stays as it is. `like` names a template or a fighter, whose build is copied."""

    name: str | None = None
    story: str | None = None
    pronouns: str | None = None
    like: str | None = None


@dataclass(frozen=True, slots=True)
class House:
    """The house's fighters, and those who could be handed to it."""

    league: League
    members: list[Fighter]
    unowned: list[Fighter]


def members(s: Session) -> list[Fighter]:
    """Return the house's fighters and then its beasts."""
    own = (each for each in fighters.roster(s.db, s.league.id) if each.of_the_house)
    return sorted(own, key=lambda each: each.kind is Kind.BEAST)


def _casts(s: Session) -> dict[AnyTable, Cast]:
    s.require_gm()
    if casts := {table: table.cast for table in s.league.game.tables if table.cast}:
        return casts
    raise Refusal(f"The house's fighters cannot be changed in {s.league.game.title}.")


@lookup
def overview(s: Session, league_id: int | None = None) -> House:
    """Return the house, for a GM."""
    league = s.enter(league_id) if league_id else s.league
    _casts(s)
    return House(league, members(s), [each for each in fighters.roster(s.db, league.id) if each.unclaimed])


def _subject(s: Session, ref: FighterRef) -> Fighter:
    found = s.record(Fighter, ref) if isinstance(ref, int) else None
    _casts(s)
    try:
        found = finding.in_play(found or finding.fighter(s, ref))
    except Refusal as refusal:
        raise Refusal(f"{refusal} To make a new one, give a name and leave the fighter out.") from None
    if not (found.of_the_house or found.unclaimed):
        raise Refusal(f"{found.name} is spoken for. Only a fighter who belongs to nobody can go to the house.")
    return found


def _member(s: Session, ref: FighterRef) -> Fighter:
    if not (found := _subject(s, ref)).of_the_house:
        raise Refusal(f"{found.name} is not the house's yet. Give /gm house the fighter alone, to hand them over.")
    return found


def losses(s: Session, fighter: Fighter) -> list[str]:
    """List what would end if a fighter left."""
    booked = matches.engagements(s, fighter)
    lost = [matches.fate_without(matches.Card(s, match), [fighter]) for match in booked]
    lost += departures.stakes(s, fighter) if fighter.of_the_house else []  # one who joins the house keeps their place
    lost += [f"{title.name} is vacated." for title in titles.held_by(s, fighter)]
    return lost + ([f"{fighter.team} breaks up."] if fighter.team else [])


@lookup
def subject(s: Session, ref: FighterRef) -> tuple[Fighter, list[str]]:
    """Return one of the house's fighters or one who could be, and what would end if they left or joined it."""
    fighter = _subject(s, ref)
    return fighter, losses(s, fighter)


def _models(s: Session) -> dict[str, tuple[str, Any]]:
    """Return the builds that can be copied, by name, each with whether it is a template's, the house's or a beast's."""
    game, rules = s.league.game, s.league.rules
    built = ((each.name, game.builder.review(each.answers, rules).sheet) for each in game.templates(rules))
    models: dict[str, tuple[str, Any]] = {name: ("template", sheet) for name, sheet in built if sheet is not None}
    return models | {each.name: (each.kind, game.open_sheet(each.sheet, s.league.world)) for each in members(s)}


@lookup
def models(s: Session) -> dict[str, str]:
    """Name the builds that can be copied, each with what it is."""
    _casts(s)
    return {name: what for name, (what, _) in _models(s).items()}


@lookup
def page(s: Session, league_id: int, fighter_id: int, *, beast: bool) -> Page:
    """Ask about one of the house's fighters or, with no id, about a new one."""
    s.enter(league_id)
    _casts(s)
    fighter = _member(s, fighter_id) if fighter_id else None
    beast = fighter.kind is Kind.BEAST if fighter else beast
    builds = [Pick(name, name, what) for name, (what, _) in _models(s).items() if (what == Kind.BEAST) == beast]
    if not builds:
        raise Refusal("There is no build to copy. Add a row with /league world.")
    pronouns = fighter.pronouns if fighter else Pronouns.IT if beast else Pronouns.THEY
    fields = (
        TextField("name", "Name", NAME_LIMIT, fighter.name if fighter else ""),
        PickField("like", "Fights like", tuple(builds), fighter.name if fighter else builds[0].value),
        PickField("pronouns", "Pronouns", tuple(Pick(each, each.label) for each in Pronouns), pronouns),
        TextField("story", "Story", STORY_LIMIT, fighter.story if fighter else "", _STORY.note, False, True),
    )
    return Page(fighter.name if fighter else f"A new {'beast' if beast else 'house fighter'}", fields)


def _profile(s: Session, typed: Casting, fighter: Fighter | None) -> dict[str, Any]:
    cells: dict[str, Any] = {}
    if typed.name is not None:
        cells["name"] = free_name(s, typed.name, fighter)
    if typed.story is not None:
        cells["story"] = _STORY.read(typed.story)
    if typed.pronouns is not None:
        spelled = {spelling: each for each in Pronouns for spelling in (each.label, each.value)}
        cells["pronouns"] = find(typed.pronouns, spelled, "set of pronouns")
    return cells


def _build(s: Session, sheet: Any, *, beast: bool) -> tuple[AnyTable, Mapping[str, Any]]:
    """Return the table that would hold a build, and the cells that describe it."""
    for table, cast in _casts(s).items():
        if cast.beast(table.shape.model_construct(**(cells := cast.cells(sheet)))) == beast:
            return table, cells
    raise Refusal(f"That build cannot be a {'beast' if beast else 'house fighter'}'s. Choose another to fight like.")


def _copied(s: Session, like: str | None, beast: bool | None) -> tuple[AnyTable, Mapping[str, Any]]:
    """Copy a named build, or else the first of its kind. Unless that is said, a copy of a beast is a beast."""
    known = _models(s)
    name = like or next((name for name, (what, _) in known.items() if (what == Kind.BEAST) == bool(beast)), None)
    if not name:
        raise Refusal(f"{s.league.name} has no {'beast' if beast else 'build'} to copy.")
    what, sheet = find(name, known, "template or house fighter")
    return _build(s, sheet, beast=what == Kind.BEAST if beast is None else beast)


def _rows(s: Session) -> tuple[World, dict[str, list[dict[str, Any]]]]:
    world = worlds.standing(s)
    drafted = revision.drafted(s.league.game.tables, world)
    return world, {table.name: drafted[table.name] for table in _casts(s)}


def _install(act: Action, world: World, draft: revision.Draft) -> list[revision.Change]:
    try:
        return worlds.install(act, revision.revised(act.league.game.tables, world, draft))
    except Faulty as faulty:
        raise Refusal(" ".join(f"{fault.table}: {fault.text}" for fault in faulty.faults[:3])) from None


@action
def make(act: Action, typed: Casting, beast: bool | None = None, league_id: int | None = None) -> Fighter:
    """Add a fighter or a beast to the house."""
    if league_id:
        act.enter(league_id)
    world, draft = _rows(act)
    if typed.name is None:
        raise Refusal("Give a name for the new fighter, or choose a fighter to change.")
    table, build = _copied(act, typed.like, beast)
    row = {**build, **_profile(act, typed, None)}
    if table.cast and table.cast.beast(table.shape.model_construct(**row)):
        row.setdefault("pronouns", Pronouns.IT)
    draft[table.name].append(row)
    _install(act, world, draft)
    fighter = finding.fighter(act, row["name"])
    act.rule(f"{fighter.name} joins the house.", about=[fighter])
    return fighter


@action
def change(act: Action, ref: FighterRef, typed: Casting) -> Fighter:
    """Rename, describe or rebuild one of the house's fighters."""
    old = _member(act, ref)
    old_name, (world, draft) = old.name, _rows(act)
    row = next(row for rows in draft.values() for row in rows if fold(row["name"]) == old.key)
    if typed.like and fold(typed.like) != old.key:
        for key in row.keys() - Opponent.model_fields.keys():
            del row[key]
        row.update(_copied(act, typed.like, old.kind is Kind.BEAST)[1])
    row.update(_profile(act, typed, old))
    if not (changes := _install(act, world, draft)):
        raise Refusal(f"That is {old_name} as they are, so nothing was changed.")
    fighter, columns = act.db.get(Fighter, old.id), changes[0].columns
    new = dict.fromkeys(key if key in Opponent.model_fields else "build" for key in columns if key != "name")
    done = [f"is now called {fighter.name}"] if "name" in columns else []
    done += [f"has {listed(f'new {key}' if key == 'pronouns' else f'a new {key}' for key in new)}"] if new else []
    act.rule(f"The house's {old_name} {listed(done)}.", about=[fighter])
    return fighter


@action
def retire(act: Action, fighter_id: int) -> str:
    """Take a fighter out of the house. Their record stays."""
    fighter = _member(act, fighter_id)
    world, draft = _rows(act)
    _install(act, world, {key: [r for r in rows if fold(r["name"]) != fighter.key] for key, rows in draft.items()})
    return act.rule(f"The house's {fighter.name} retires.", about=[fighter])


@action
def take_over(act: Action, fighter_id: int) -> str:
    """Make a fighter who has no player one of the house's, healed and unchanging. They keep their record."""
    fighter = _subject(act, fighter_id)
    if fighter.of_the_house:
        raise Refusal(f"{fighter.name} is the house's already.")
    booked = matches.engagements(act, fighter)
    if any(match.status is Phase.LIVE for match in booked):
        raise Refusal(f"{fighter.name} is in the middle of a fight. Hand them over when it is over.")
    table, build = _build(act, act.league.game.open_sheet(fighter.sheet, act.league.world), beast=False)
    if len(table.offered(worlds.standing(act))) >= table.most:
        raise Refusal(f"The house can have up to {table.most} fighters. Retire one first.")
    departures.cut_ties(act, fighter, f"{fighter.name} has gone to the house.")
    row = table.shape.model_construct(name=fighter.name, **build)
    fighter.sheet = _casts(act)[table].sheet(row, act.league.world).model_dump_json()
    fighter.kind, fighter.due_at, fighter.may_rebuild, fighter.suspended_until = Kind.HOUSE, None, False, None
    act.db.save(fighter)
    return act.rule(f"{fighter.name} now fights for the house.", about=[fighter])
