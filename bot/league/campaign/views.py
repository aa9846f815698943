"""What anyone may see of a campaign, and what a school may see of itself."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.engine.careers import Currency
from bot.engine.display import Section, Value
from bot.engine.errors import Refusal
from bot.engine.fights import Kind
from bot.engine.forms import Pick
from bot.engine.names import counted, listed
from bot.games.schools.campaign import arena, kit
from bot.games.schools.campaign.atlas import Atlas, atlas
from bot.games.schools.campaign.world import Ludus, Member, Theme, Topic, World
from bot.games.schools.careers import injuries
from bot.games.schools.gear import SILVER
from bot.games.schools.ground import ARENA
from bot.games.schools.land import TOWN
from bot.league.campaign import fights, season, weeks
from bot.league.campaign.realm import Realm, is_paused, matches_of
from bot.league.core.session import Session
from bot.league.core.usecase import lookup
from bot.league.fights.matches import Card
from bot.league.fights.results import verdict
from bot.league.suggestions import Suggestions, plain
from bot.store import campaign, schools
from bot.store.campaign import Chronicle, Report, Week, WeekPhase
from bot.store.matches import Phase
from bot.store.schools import School
from bot.store.seasons import Laurel
from bot.store.sentences import say

_THEMES = {
    Theme.COMBAT: "Every school's entrants fight at once, school against school.",
    Theme.DUELS: "One against one, by knock-out rounds. Wounds carry from round to round.",
    Theme.BEASTS: "Each school's entrants face a beast together. More of them draw a bigger one.",
}


@dataclass(frozen=True, slots=True)
class Bill:
    """A week as it is announced."""

    week: Week
    lines: Sequence[str]
    paused: bool = False


@dataclass(frozen=True, slots=True)
class Story:
    """A week that has ended. The map is as it stands now."""

    week: Week
    news: Mapping[Topic, Sequence[str]]
    fights: Sequence[Pick]
    atlas: Atlas
    money: Currency = SILVER
    table: Sequence[Laurel] = ()  # of the season, as the week left it
    beastless: bool = False


def purse_of(week: Week, money: Currency) -> str:
    """Say what a week is fought for."""
    return f"for a purse of {money(week.purse)}" if week.purse else "with no purse"


def event(week: Week, money: Currency = SILVER, *, beastless: bool = False) -> str:
    """Name a week's theme and purse."""
    theme = f"{Theme.COMBAT} in place of {week.theme}" if beastless else week.theme
    return f"{theme.capitalize()}, {purse_of(week, money)}"


def lacks_beasts(realm: Realm, week: Week) -> bool:
    """Say whether a week of beasts is general combat. Once its fights are drawn up, it goes by them."""
    if week.theme != Theme.BEASTS:
        return False
    if cards := [Card(realm.s, match) for match in matches_of(realm.s, week) if match.type == ARENA.key]:
        return not any(fighter.kind is Kind.BEAST for card in cards for fighter in card.fighters)
    return week.phase is not WeekPhase.DONE and not arena.beasts(realm.world)


def threats(world: World, school: Ludus | None = None) -> list[str]:
    """List the declared raids: all, or those by and on one school."""
    return [
        f"{each.name} may raid {world.place(raid.at)} in week {raid.week}."
        for each in world.schools.values()
        if (raid := each.estate.raid) and world.holder(raid.at)
        if not school or school is each or raid.at in school.estate.camps
    ]


def bad_news(school: Ludus) -> list[str]:
    """Recall last week's losses in a line, if there were any."""
    return [f"Last week: {' '.join(school.estate.blows)}"] if school.estate.blows else []


def _atlas(realm: Realm) -> Atlas:
    """Draw the open schools. One that closes during a week's fights stays in its world until they end."""
    rows = [row for row in map(realm.row, realm.world.schools.values()) if not row.closed]
    world = replace(realm.world, schools={row.id: realm.world.schools[row.id] for row in rows})
    return atlas(world, {row.id: row.colour for row in rows})


@lookup
def chart(s: Session, league_id: int | None = None) -> tuple[Atlas, list[str]]:
    """Show the map, and the raids that are declared."""
    realm = Realm(s, league_id, "/week")
    return _atlas(realm), threats(realm.world)


@lookup
def bill(s: Session, week_id: int) -> Bill:
    """Announce a week."""
    week, realm = s.record(Week, week_id), Realm(s)
    world, about = realm.world, _THEMES[Theme(week.theme)]
    if lacks_beasts(realm, week):
        about = f"The house has none, so this is general combat. {_THEMES[Theme.COMBAT]}"
    lines = [f"{event(week, s.league.rules.money)}. {about}"]
    if world.week == week.number:
        wares = listed(world.wares.amount(lot.item, lot.count) for lot in world.lots if not lot.seller)
        if wares:
            lines.append(f"The caravan is in, with {wares}.")
        lines += threats(world)
    return Bill(week, lines, is_paused(s, week))


@lookup
def story(s: Session, week_id: int) -> Story:
    """Tell a week that has ended."""
    week = s.record(Week, week_id)
    if week.phase is not WeekPhase.DONE:
        raise Refusal(f"Week {week.number} was undone, and has not ended again yet.")
    (chronicle,) = campaign.of_week(s.db, Chronicle, week.id)
    cards = [Card(s, match) for match in reversed(matches_of(s, week)) if match.status is Phase.DONE]
    told = [
        Pick(str(card.match.id), verdict(card.match), say("{}, match #{match}", card.kind.label, match=card.match.id))
        for card in cards
    ]
    news, realm = weeks.STORED_NEWS.validate_json(chronicle.news), Realm(s)
    table = season.table_after(s, week)
    return Story(week, news, told, _atlas(realm), s.league.rules.money, table, lacks_beasts(realm, week))


@lookup
def report(s: Session, league_id: int, number: int) -> list[str]:
    """Return the visitor's own report of a week."""
    school, week = schools.owned(s.db, s.enter(league_id).id, s.user_id), campaign.numbered(s.db, league_id, number)
    if not school:
        raise Refusal("Each school gets a report of its own, and you run none. Start one with /school found.")
    for row in campaign.of_week(s.db, Report, week.id) if week else ():
        if row.school_id == school.id:
            return row.lines.splitlines()
    raise Refusal(f"{school.name} has no report of week {number}.")


def _possessions(realm: Realm, school: Ludus) -> list[Section]:
    world, estate = realm.world, school.estate
    held = sum(bid.amount for bid in realm.bids if bid.school_id == school.key)
    bank = [Value("Money", world.money(school.balance))]
    if held:
        bank.append(Value("Held for bids", world.money(held)))
    bank.append(Value("Goods", world.wares.inventory(estate.at(TOWN)) or "none"))
    lots = listed(world.wares.amount(lot.item, lot.count) for lot in world.lots if lot.seller == school.key)
    if lots:
        bank.append(Value("At auction", lots))
    abroad = [Value(at, world.wares.inventory(goods)) for at, goods in estate.stores.items() if at != TOWN and +goods]
    return [Section("In the bank", tuple(bank)), Section("Out on the map", tuple(abroad))]


@lookup
def bank(s: Session) -> tuple[School, list[Section]]:
    """Show the visitor's money and goods."""
    realm = Realm(s, instead="/wallet")
    return realm.row(realm.mine()), _possessions(realm, realm.mine())


def _roster_line(world: World, member: Member) -> Value:
    sheet, gear = member.sheet, world.wares.inventory(kit.carried(member.sheet)) or "bare hands"
    where = "in town" if sheet.at == TOWN else f"at {sheet.at}"
    facts = [
        member.name,
        f"{world.settings.gear.races[sheet.race].label} {sheet.strength}/{sheet.dexterity}",
        *injuries(sheet),
        where,
    ]
    return Value("", f"{', '.join(facts)}: {gear}")


def _all_schools(realm: Realm) -> Section:
    """Rank the schools by renown or, between seasons, by what the arena has paid them."""
    if table := season.table_now(realm.s):
        title, rows = "renown", [(each.holder, str(each.points)) for each in table]
    else:
        running = (each for each in realm.world.schools.values() if not realm.row(each).closed)
        ranked = sorted(running, key=lambda each: -each.estate.winnings)
        title, rows = "arena winnings", [(each.name, realm.world.money(each.estate.winnings)) for each in ranked]
    return Section(f"All schools, by {title}", tuple(Value(f"{n}. {row[0]}", row[1]) for n, row in enumerate(rows, 1)))


@lookup
def profile(s: Session, name: str) -> tuple[School, list[Section]]:
    """Show a school. Its money and goods are for its own player, since a balance would give bids away."""
    realm = Realm(s, instead="/stats")
    world, school = realm.world, realm.named(name) if name else realm.mine()
    row = realm.row(school)
    facts = [
        *(Value("", text) for text in bad_news(school) if row.owner_id == s.user_id),
        Value("Player", (row.owner_name or "the house") + (", dormant" if school.estate.dormant else "")),
        Value(
            "Hostile to", listed(each.name for each in world.schools.values() if each.key in school.foes) or "nobody"
        ),
        Value("Hated by", listed(each.name for each in world.schools.values() if school.key in each.foes) or "nobody"),
        *(Value(f"Camp at {at}", str(camp)) for at, camp in school.estate.camps.items()),
        *(Value("", text) for text in threats(world, school)),
    ]
    members = [_roster_line(world, member) for member in world.roster(school)]
    return row, [
        Section("The school", tuple(facts)),
        Section("Gladiators (Strength/Dexterity)", tuple(members) or (Value("", "None yet"),)),
        *(_possessions(realm, school) if row.owner_id == s.user_id else ()),
        _all_schools(realm),
    ]


@lookup
def school_names(s: Session, typed: str) -> Suggestions:
    """Offer the open schools."""
    return plain(typed, (row.name for row in schools.in_league(s.db, s.league.id)))


def _readiness(realm: Realm, week: Week) -> Iterator[str]:
    late = [row.name for row in weeks.laggards(realm)]
    ready = [each.name for each in realm.awaited() if realm.is_ready(each)]
    yield f"Ready: {listed(ready) or 'nobody yet'}"
    if away := [each.name for each in realm.awaited() if each.name not in (*ready, *late)]:
        yield f"Away: {listed(away)}"
    if late:
        yield f"Waiting for: {listed(late)}"
    elif realm.awaited() and not week.held and week.deadline > realm.s.league_time:
        yield "No school is waited for, so the next Ready closes the week"


def on_the_calendar(s: Session) -> Iterator[tuple[str, datetime | None]]:
    """List where the week stands, and what is coming."""
    if not s.league.game.campaign:
        return
    realm = Realm(s)
    if not (week := realm.week):
        yield "The campaign begins a day after the first /school found, or on /gm week start", None
        return
    yield f"Week {week.number}: {event(week, s.league.rules.money, beastless=lacks_beasts(realm, week))}", None
    if progress := season.progress(s):
        yield f"{progress}: /season", None
    if week.held:
        yield "It is paused on the GM's desk", None
    elif week.phase is WeekPhase.CLOSED and (left := len(fights.unfinished(s, week))):
        yield (
            f"Orders have closed. Waiting for {counted(left, 'fight')}, until standing orders take over",
            week.deadline,
        )
    elif week.phase is WeekPhase.CLOSED:
        yield "Orders have closed, and the week is being played out", None
    else:
        yield (
            "Orders will open" if week.phase is WeekPhase.MUSTER else "Orders close, unless all are ready sooner",
            week.deadline,
        )
    if week.phase is WeekPhase.OPEN:
        yield from ((text, None) for text in _readiness(realm, week))
    if realm.settings.caravan_lots:
        ahead = -week.number % realm.settings.caravan_weeks
        yield f"The caravan comes in week {week.number + ahead}" if ahead else "The caravan is in: /auction list", None
    yield from ((text, None) for text in threats(realm.world))
