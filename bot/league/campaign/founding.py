"""Founding a school, hiring for it, and closing it."""

from datetime import timedelta

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.forms import Pick
from bot.engine.names import counted, fold, listed, tidy
from bot.engine.story import Pronouns
from bot.games.schools.campaign import colours, house, kit, outlays, quick_start
from bot.games.schools.campaign.goods import wares_of
from bot.games.schools.campaign.world import Estate, Ludus, Theme
from bot.games.schools.land import generate
from bot.games.schools.sheet import Gladiator
from bot.league.campaign.countdown import Countdown
from bot.league.campaign.realm import STORED_LAND, Realm, require_campaign
from bot.league.core import room
from bot.league.core.notices import Announcement
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fights import departures
from bot.league.players import creation
from bot.store import campaign, fighters, matches, schools
from bot.store.campaign import EstateRow, Week, WeekPhase
from bot.store.fighters import Fighter, Status
from bot.store.matches import Match, Phase
from bot.store.schools import School

MUSTER = timedelta(hours=24)
MOST_SCHOOLS = 24
COLOURS = colours.COLOURS


def first_week(act: Action) -> Week:
    """Return the league's week, drawing the map and setting the first to open in a day if there is none."""
    league, opens = act.league, act.league_time + MUSTER
    return campaign.current(act.db, league.id) or act.db.add(
        Week(
            league_id=league.id,
            number=1,
            theme=Theme.COMBAT,
            purse=league.rules.purse,
            seed=act.visit.office.secret(),
            day_offset=league.row.day_offset,
            deadline=opens,
            due_at=opens,
            land=STORED_LAND.dump_json(generate(league.row.seed)).decode(),
        )
    )


def _colours_taken(s: Session) -> list[str]:
    return [school.colour for school in schools.in_league(s.db, s.league.id)]


@lookup
def free_colours(s: Session, league_id: int | None = None) -> list[str]:
    """Name the colours that a new school can have as they are."""
    if league_id:
        s.enter(league_id)
    return colours.free(_colours_taken(s)) or list(COLOURS)


def repaint(act: Action, worn: dict[int, str]) -> None:
    """Give players' schools the colours that are named, by owner, and any other school one that is unlike them."""
    codes = {owner_id: colours.read(name) for owner_id, name in worn.items()}
    taken = list(codes.values())
    for school in schools.in_league(act.db, act.league.id):
        school.colour = codes.get(school.owner_id or 0) or colours.distinct(school.colour, taken)
        taken.append(school.colour)
        act.touch(school)


def establish(act: Action, name: str, colour: str, *, players: bool, money: int) -> School:
    """Add a school in town: the visitor's, or the house's. A colour that is taken gives way to the nearest free one."""
    league_id, week = act.league.id, first_week(act)
    colour = colours.distinct(colour, _colours_taken(act))
    school = School(league_id=league_id, name=name, key=fold(name), colour=colour)
    if players:
        school.owner_id, school.owner_name = act.user_id, act.visit.user_name
    act.db.add(school)
    act.db.add(EstateRow(league_id=league_id, school_id=school.id, founded=week.number, heard=week.number))
    act.pay(school, money, "starting money")
    return school


def endow(act: Action, realm: Realm, row: School) -> None:
    """Give a new school its quick start: a camp, and as many of three gladiators as it and the league have room for."""
    school, dice = realm.world.schools[row.id], Dice(act.visit.office.secret())
    vacancies = min(realm.settings.school_size - len(realm.world.roster(school)), room.fighters_to_come(act))
    for sheet in quick_start.endow(realm.world, school)[:vacancies]:
        realm.welcome(hire(act, row, "", sheet.race, 0, dice, sheet))
    realm.keep(act, school)


@lookup
def endowment(s: Session, school_id: int) -> str:
    """Say what a school that has just been founded begins with, if that is more than money."""
    realm = Realm(s, s.record(School, school_id).league_id)
    school = realm.world.schools[school_id]
    names = [each.name for each in realm.world.roster(school)]
    camps = [f"a camp at {at}" for at in school.estate.camps]
    money = [realm.world.money(school.balance)] if school.balance else []
    return f"You begin with {listed([*names, *camps, *money])}." if names else ""


def _admit(s: Session) -> None:
    require_campaign(s, "/fighter create")
    if mine := schools.owned(s.db, s.league.id, s.user_id):
        raise Refusal(f"You already run {mine.name}. See /school view, or close it with /school leave.")


@lookup
def door(s: Session, league_id: int) -> None:
    """Refuse a visitor who may not found a school, before they are asked for its name."""
    s.enter(league_id)
    _admit(s)


@action
def found(act: Action, name: str, colour: str, league_id: int | None = None) -> School:
    """Start the visitor's school. Only their first in a league comes with money, or a quick start."""
    league = act.enter(league_id) if league_id else act.league
    _admit(act)
    name, past = tidy(name, "A school's name"), schools.ever(act.db, league.id)
    if taken := next((each for each in past if each.key == fold(name) and not each.closed), None):
        raise Refusal(f"{league.name} already has a school called {taken.name}. Choose another name.")
    if sum(not each.closed for each in past) >= MOST_SCHOOLS:
        raise Refusal(f"The map has room for {MOST_SCHOOLS} schools. Ask a GM for one with /gm school transfer.")
    first = all(each.owner_id != act.user_id for each in past)
    school = establish(act, name, colours.read(colour), players=True, money=league.rules.starting_money if first else 0)
    if first and league.rules.quick_start:
        endow(act, Realm(act), school)
    act.log(f"Founded {name}.")
    week = first_week(act)
    if week.phase is WeekPhase.MUSTER:
        act.post(Countdown.of(week, f"{name} opens its gates. Schools gather for week 1."))
    else:
        act.post(Announcement(text=f"{name} opens its gates, in week {week.number} of the campaign."))
    return school


def recruit_price(realm: Realm, school: Ludus) -> int:
    """Return what the next recruit costs: nothing, for a school with nobody left."""
    return outlays.recruit_price(realm.world, school)


def _price_to_hire(realm: Realm) -> int:
    """Return what the visitor's next recruit costs, or refuse if they cannot have one."""
    school, money = realm.mine(), realm.world.money
    realm.require_unfrozen()
    require_a_vacancy(realm.s, realm, school)
    price = recruit_price(realm, school)
    if price > max(school.balance, 0):
        raise Refusal(f"A recruit costs {money(price)}, and {school.name} has {realm.world.free(school.balance)}.")
    return price


@lookup
def quote(s: Session, league_id: int) -> str:
    """Say what the visitor's next recruit costs, or why they cannot have one."""
    realm = Realm(s, league_id)
    return realm.world.money(_price_to_hire(realm))


@lookup
def races(s: Session, league_id: int | None = None) -> list[Pick]:
    """List what a recruit can be."""
    return kit.races(Realm(s, league_id).world.wares)


def hire(
    act: Action, school: School, name: str, race: str, price: int, dice: Dice, sheet: Gladiator | None = None
) -> Fighter:
    """Add a recruit or, with a sheet, somebody better. A name is drawn if none is given."""
    room.for_fighters(act)
    name = name or next(each for each in house.names(dice) if not fighters.named(act.db, act.league.id, fold(each)))
    row = creation.enrol(
        act,
        name,
        sheet or kit.recruit(race, wares_of(act.league.world)),
        0,
        owner_id=school.owner_id,
        owner_name=school.owner_name,
        school_id=school.id,
    )
    if not school.owner_id:
        row.pronouns = dice.pick((Pronouns.HE, Pronouns.SHE))
    act.touch(school, row)
    act.pay(school, -price, "recruit", row.name)
    return row


def has_had_its_first(s: Session, school_id: int) -> bool:
    """Say whether a school's player has made its one free gladiator, and has not retired them unfought."""
    kept = (each for each in schools.members(s.db, school_id) if each.status is not Status.RETIRED or each.fights)
    return any(not s.league.game.open_sheet(each.sheet, s.league.world).hired for each in kept)


def require_a_vacancy(act: Session, realm: Realm, school: Ludus) -> None:
    """Refuse a player who may not hire now."""
    limit = realm.settings.school_size
    if not schools.members(act.db, school.key):
        raise Refusal("Make your first gladiator, who is free and has 8 extra points, with /fighter create.")
    if sum(each.school == school.key for each in realm.world.members.values()) >= limit:
        raise Refusal(f"A school can have {counted(limit, 'gladiator')}. Try /fighter retire first.")
    if fighters.made_since(act.db, act.league.id, act.user_id, act.now - timedelta(days=1)) >= creation.MOST_A_DAY:
        raise Refusal(f"One school can hire up to {creation.MOST_A_DAY} recruits a day. Try again tomorrow.")


@action
def recruit(act: Action, name: str, race: str, league_id: int | None = None) -> str:
    """Hire a gladiator with base attributes, who waits in town."""
    realm = Realm(act, league_id, "/fighter create")
    school, money = realm.mine(), realm.world.money
    price = _price_to_hire(realm)
    name = name and creation.free_name(act, name)
    row = hire(
        act, realm.row(school), name, kit.people(race, realm.world.wares), price, Dice(act.visit.office.secret())
    )
    act.log(f"{school.name} recruited {row.name}.")
    cost = money(price) if price else "nothing"
    joined = f"{row.name} joins {school.name} for {cost}, and waits in {realm.settings.town} for /orders."
    return f"{joined} Recruits come with bare hands. {kit.SOURCES} Then press Equip."


def close(act: Action, row: School) -> None:
    """End a school: its gladiators retire, its camps are abandoned, and its lots and bids are void."""
    realm = Realm(act)
    school, lots = realm.world.schools[row.id], [lot for lot in realm.lots if lot.school_id == row.id]
    for bid in list(realm.bids):
        if bid.school_id == row.id or any(bid.lot_id == lot.id for lot in lots):
            realm.release(act, bid)
    act.db.remove(*lots, *(each for each in realm.enmities if row.id in (each.school_id, each.foe_id)))
    school.estate, row.closed = Estate(), True
    realm.keep(act, school)
    members = [each for each in schools.members(act.db, row.id) if not each.gone]
    for seat in matches.unfinished_seats(act.db, act.league.id):
        match = act.db.get(Match, seat.match_id)
        if match.status is Phase.LIVE and any(seat.fighter_id == each.id for each in members):
            seat.on_defaults, match.due_at = True, match.due_at and act.now
            act.db.save(seat, match)
    for member in members:
        departures.depart(act, member, Status.RETIRED)
