"""Replacing a league's world, and keeping the house's fighters in step with it."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.engine import revision
from bot.engine.errors import Refusal
from bot.engine.fights import Kind
from bot.engine.game import HouseFighter
from bot.engine.names import counted, fold, listed
from bot.engine.revision import Change, Draft
from bot.engine.tables import AnyTable, Cast, Opponent
from bot.engine.world import World
from bot.league.core import presets, rates
from bot.league.core.feature import WIRING
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fights import departures, matches
from bot.store import fighters, transfer, worlds
from bot.store.fighters import Fighter, Status
from bot.store.matches import Phase
from bot.store.worlds import WorldRow


def hire(act: Action, house: HouseFighter[Any], author_id: int | None = None) -> Fighter:
    """Add one of the house's fighters to the league."""
    fighter = Fighter(
        league_id=act.league.id,
        kind=Kind.BEAST if house.beast else Kind.HOUSE,
        name=house.name,
        key=fold(house.name),
        pronouns=house.pronouns,
        story=house.story,
        author_id=author_id,
        sheet=house.sheet.model_dump_json(),
        kept_up_to=act.today,
        created_at=act.now,
    )
    return act.db.add(fighter)


def _described(s: Session, table: AnyTable, cast: Cast, fighter: Fighter, key: str) -> Opponent:
    sheet = s.league.game.open_sheet(fighter.sheet, s.league.world)
    cells = {"name": fighter.name, "pronouns": fighter.pronouns, "story": fighter.story, **cast.cells(sheet)}
    row: Opponent = table.shape.model_construct(key=key, **cells)
    return row


def standing(s: Session) -> World:
    """Return the league's world with the house as it stands, since a fighter can also be handed to it."""
    world, casts = s.league.world, {table: table.cast for table in s.league.game.tables if table.cast}
    rows: dict[AnyTable, list[Opponent]] = {table: [] for table in casts}
    for fighter in (each for each in fighters.roster(s.db, s.league.id) if each.of_the_house and casts):
        described = {table: _described(s, table, cast, fighter, fighter.name) for table, cast in casts.items()}
        suited = (
            table for table, cast in casts.items() if cast.beast(described[table]) == (fighter.kind is Kind.BEAST)
        )
        table = next(suited, next(iter(casts)))
        known = table.rows(world)
        key = next((row.key for row in (*table.offered(world), *known.values()) if fold(row.name) == fighter.key), None)
        key = key or (f"{fighter.name} {len(known)}" if fighter.name in known else fighter.name)
        rows[table].append(described[table].model_copy(update={"key": key}))
    for table, own in rows.items():
        world = revision.with_rows(world, table, own)
    return world


@lookup
def current(s: Session) -> World:
    """Return the world as it stands, for a GM to edit."""
    s.require_gm()
    return standing(s)


def _writer(act: Action, story: str, known: Mapping[str, int | None]) -> int | None:
    """Return whose erasure takes a story with it. Moving one, or using one that is shipped, is not writing it."""
    if story in known:
        return known[story]
    return act.user_id if story and story not in presets.stories(act.league.game.key) else None


def _recast(act: Action, changes: Sequence[Change], world: World) -> None:
    """Retire, rewrite and hire the house's fighters. Every old name is let go before any new one is taken."""
    casts = {table.name: table.cast for table in act.league.game.tables if table.cast}
    staying: list[tuple[Fighter | None, Change, Opponent]] = []
    writers = {each.story: each.author_id for each in fighters.roster(act.db, act.league.id) if each.of_the_house}
    for change in (each for each in changes if each.table in casts):
        fighter = fighters.named(act.db, act.league.id, fold(change.before.label)) if change.before else None
        if isinstance(change.after, Opponent):
            staying.append((fighter, change, change.after))
            if fighter and "name" in change.columns:
                fighter.key = f" {len(staying)}"  # no folded name has a space
                act.db.save(fighter)
        elif fighter:
            if any(match.status is Phase.LIVE for match in matches.engagements(act, fighter)):
                raise Refusal(f"{fighter.name} is in the middle of a fight. Withdraw them when it is over.")
            departures.depart(act, fighter, Status.RETIRED)
            act.db.save(fighter)
    for fighter, change, row in staying:
        cast = casts[change.table]
        house = HouseFighter(row.name, row.pronouns, row.story, cast.sheet(row, world), cast.beast(row))
        namesake = fighters.named(act.db, act.league.id, fold(row.name))
        if namesake and namesake is not fighter and namesake.status is not Status.RETIRED:
            raise Refusal(
                f"{change.table}: this league already has a fighter called {namesake.name}. Choose another name."
            )
        if fighter := fighter or (namesake if namesake and namesake.of_the_house else None):
            for step in WIRING.comebacks if fighter.gone else ():
                step(act, fighter)
            if fighter.story != house.story:
                fighter.author_id = _writer(act, house.story, writers)
            _rewrite(act, fighter, house, rebuilt=not change.before or bool(row.build.keys() & change.columns))
        else:
            hire(act, house, _writer(act, house.story, writers))


def _rewrite(act: Action, fighter: Fighter, house: HouseFighter[Any], *, rebuilt: bool) -> None:
    fighter.name, fighter.key, fighter.status = house.name, fold(house.name), Status.ACTIVE
    fighter.pronouns, fighter.story = house.pronouns, house.story
    if rebuilt:
        fighter.kind, fighter.sheet = Kind.BEAST if house.beast else Kind.HOUSE, house.sheet.model_dump_json()
    act.touch(fighter)
    act.db.save(fighter)  # which `touch` does not do for the house


def _without_stories(world: World) -> World:
    """Leave the house's stories to its fighters' rows, where a player who wrote one can have it erased."""
    return World.of(
        {
            table: {
                key: rest for key, cells in rows.items() if (rest := {k: v for k, v in cells.items() if k != "story"})
            }
            for table, rows in world.overlay.items()
        }
    )


def begin(act: Action, world: World) -> None:
    """Give a new league its first world, and hire that world's house."""
    if world.overlay:
        _put_in_force(act, world)
    for house in act.league.game.house(world):
        hire(act, house)


def _put_in_force(act: Action, world: World) -> None:
    league_id = act.league.id
    worlds.put_in_force(act.db, league_id, _without_stories(world), act.entry.id)
    act.enter(league_id)


def install(act: Action, world: World) -> list[Change]:
    """Put a sound world in force, as part of an action that logs it. Return what changed, which may be nothing."""
    league, before = act.league, standing(act)
    world = revision.remembering(league.game.tables, world, before)
    if changes := revision.changes(league.game.tables, before, world):
        act.visit.office.meters.spend(rates.GUILD_WORLDS, league.row.guild_id, act.now)
        _put_in_force(act, world)
        _recast(act, changes, world)
    return changes


def summary(changes: Sequence[Change]) -> str:
    """Count changes by their table."""
    tables = [change.table for change in changes]
    return listed(f"{counted(tables.count(table), 'row')} of {table}" for table in dict.fromkeys(tables))


@action
def replace(act: Action, draft: Draft, seen: str | None = None, reason: str = "", league_id: int = 0) -> list[Change]:
    """Put a draft's tables in place of the league's, all or nothing. `seen` is the digest of the world previewed."""
    if league_id:
        act.enter(league_id)
    act.require_gm()
    before = standing(act)
    if seen is not None and seen != before.digest:
        raise Refusal("The world has changed since that preview, so nothing was done. Send the workbook again.")
    if not (changes := install(act, revision.revised(act.league.game.tables, before, draft))):
        raise Refusal("That is the world as it stands, so nothing was changed.")
    act.rule(f"Changed the league's world: {summary(changes)}.", reason)
    return changes


def vet(s: Session) -> None:
    """Raise unless every stored version is what it says, and could have been put in force."""
    for row in transfer.of_league(s.db, WorldRow, s.league.id):
        world = World(row.body)
        if world.digest != row.digest or world.overlay.keys() - {table.name for table in s.league.game.tables}:
            raise ValueError("a version has been altered")
        for table, _, problem in revision.problems(s.league.game.tables, world):
            raise ValueError(f"{table}: {problem}")
