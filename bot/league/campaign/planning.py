"""A school's sealed plan for the week."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.engine import forms
from bot.engine.careers import Currency
from bot.engine.display import Section, Value
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page, Pick, PickField
from bot.engine.names import find, listed
from bot.games.schools.campaign import counsel, outlays
from bot.games.schools.campaign.goods import Goods
from bot.games.schools.campaign.marches import cargo
from bot.games.schools.campaign.menus import ACTIVITIES, MOST_PICKS, WORKSHOPS, Unit
from bot.games.schools.campaign.orders import NO_BUILDING, declaration_problem, problem, wording
from bot.games.schools.campaign.renown import Road
from bot.games.schools.campaign.world import Declaration, Ludus, Member, World
from bot.games.schools.careers import injuries
from bot.games.schools.gear import SILVER
from bot.games.schools.land import PLACES, TOWN
from bot.games.schools.tasks import Job
from bot.league.campaign import founding, season, spending, weeks
from bot.league.campaign.realm import Realm, is_paused
from bot.league.campaign.views import bad_news, lacks_beasts, threats
from bot.league.core.notices import Announcement
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters.finding import NeedsFighter
from bot.store import schools
from bot.store.actions import Weight
from bot.store.campaign import Week
from bot.store.schools import School


@dataclass(frozen=True, slots=True)
class Plan:
    """The whole plan, and what the unit at `at` can be told. `closed` gives a reason for each order it cannot."""

    school: School
    week: Week
    ready: bool
    notes: Sequence[str]
    sections: Sequence[Section]
    units: Sequence[Pick]
    at: str
    offered: Sequence[str]
    closed: Mapping[str, str]
    may_declare: bool
    money: Currency = SILVER
    advice: str = ""  # the next thing worth doing
    road: Road = Road.FAME
    news: str = ""  # what the last press did
    paused: bool = False
    beastless: bool = False
    may_spend: bool = True


def _line(world: World, member: Member, load: Mapping[str, int]) -> Value:
    task = member.task.model_copy(update={"load": load})
    words = wording(world, task) + (", as last week" if not member.order and task.job is not Job.REST else "")
    reason = problem(world, member, task)
    facts = [f"{member.sheet.strength}/{member.sheet.dexterity}", *injuries(member.sheet)]
    facts += [] if member.fit or member.sheet.weeks_out else ["unfit"]
    label = f"{member.name} ({', '.join(facts)})"
    return Value(label, f"{words}. That will fail: {reason}" if reason else words)


def _section(unit: Unit, loads: Mapping[int, Goods]) -> Section:
    world, estate = unit.world, unit.school.estate
    rows = [_line(world, member, loads.get(member.key, {})) for member in unit.members]
    if stock := unit.world.wares.inventory(estate.at(unit.at)):
        rows.append(Value("", f"{'Bank' if unit.at == TOWN else 'Goods'}: {stock}"))
    if camp := estate.camps.get(unit.at):
        rows.append(Value("", f"Built: {camp}"))
    title = f"Your camp at {unit.at}" if camp else world.place(unit.at)
    return Section(title[0].upper() + title[1:], tuple(rows))


def _targets(world: World, school: Ludus) -> list[str]:
    return [at for at in PLACES if not declaration_problem(world, school, at)]


def _explained(closed: Mapping[str, str]) -> dict[str, str]:
    """Give the workshops one reason between them, when none of them is there."""
    if not all(closed.get(name, "").startswith(NO_BUILDING) for name in WORKSHOPS):
        return dict(closed)
    rest = {name: reason for name, reason in closed.items() if name not in WORKSHOPS}
    return rest | {"Craft": f"{NO_BUILDING} a blacksmith, a bowyer or a wood burner."}


def _advice(realm: Realm, school: Ludus) -> str:
    if realm.is_hiding(school):
        return "Nothing until next week."
    own = schools.members(realm.s.db, school.key)
    if len(own) < realm.settings.school_size and not founding.has_had_its_first(realm.s, school.key):
        return "Make a champion of your own, who is free, with /fighter create."
    ready = "Nothing: the week closes when all are ready." if realm.is_ready(school) else "Press Ready."
    return counsel.next_step(realm.world, school) or ready


def _plan(realm: Realm, at: str) -> Plan:
    world, school, week = realm.world, realm.mine(), realm.open_week()
    units = {at: Unit(world, school, at) for at in sorted({each.sheet.at for each in world.roster(school)})}
    if not units:
        trouble = " ".join([*bad_news(school), f"{school.name} has nobody to give orders to."])
        if founding.has_had_its_first(realm.s, school.key):
            raise Refusal(f"{trouble} Hire someone with /school recruit.")
        raise NeedsFighter(f"{trouble} Make its first gladiator with /fighter create.", realm.s.league.id)
    unit = units.get(at) or units.get(TOWN) or next(iter(units.values()))
    closed = {activity: reason for activity in ACTIVITIES if (reason := unit.obstacle(activity))}
    if unit.at == TOWN:
        closed["Train"] = "In town, bid for the trainer under Auctions."
    bids = [f"{realm.subject(bid)} ({bid.amount:,})" for bid in realm.bids if bid.school_id == school.key]
    notes = [f"You have {world.free(realm.row(school).balance)}." + (f" Bids: {listed(bids)}." if bids else "")]
    notes = [*bad_news(school), *filter(None, [season.standing(realm.s, school.name)]), *notes, *threats(world, school)]
    waking = "From next week on, any" if realm.is_hiding(school) else "Any"
    if school.estate.dormant:
        notes.append(f"Your school is dormant. {waking} order, or Ready, wakes it.")
    loads = cargo(world, school)
    sections = [_section(each, loads) for each in units.values()]
    picks = [
        Pick(at, s.title, listed(m.name for m in u.members)) for (at, u), s in zip(units.items(), sections, strict=True)
    ]
    offered = [activity for activity in ACTIVITIES if activity not in closed]
    may_declare = bool(_targets(world, school))
    return Plan(
        realm.row(school),
        week,
        realm.is_ready(school),
        notes,
        sections,
        picks,
        unit.at,
        offered,
        _explained(closed),
        may_declare,
        world.money,
        _advice(realm, school),
        school.estate.road,
        paused=is_paused(realm.s, week),
        beastless=lacks_beasts(realm, week),
        may_spend=any(each.price <= max(school.balance, 0) for each in outlays.on_offer(world, school)),
    )


@lookup
def plan(s: Session, league_id: int | None = None, at: str = "") -> Plan:
    """Show the visitor's plan."""
    return _plan(Realm(s, league_id, "/challenge or /act"), at)


def _this_week(s: Session, week_id: int) -> Realm:
    week, realm = s.record(Week, week_id), Realm(s)
    realm.mine()
    if realm.open_week() is not week:
        raise Refusal(f"That panel is from week {week.number}, which is over. Open /orders again.")
    return realm


def _unit(realm: Realm, at: str, activity: str) -> Unit:
    if activity not in ACTIVITIES or at not in PLACES:
        raise Refusal("That button is out of date. Open /orders again.")
    return Unit(realm.world, realm.mine(), at)


@lookup
def order_form(s: Session, week_id: int, at: str, activity: str) -> Page:
    """Ask who of a unit does what."""
    return _unit(_this_week(s, week_id), at, activity).page(activity)


@action
def give(act: Action, week_id: int, at: str, activity: str, typed: Answers) -> Plan:
    """Change the orders of a unit."""
    realm = _this_week(act, week_id)
    unit = _unit(realm, at, activity)
    unit.give(activity, typed)
    for member in unit.members:
        if member.order:
            realm.write_order(act, member)
    realm.hear_from(act, unit.school)
    act.log("Sealed orders.", Weight.SEALED)
    return _plan(realm, at)


@action
def set_ready(act: Action, week_id: int, at: str, *, ready: bool) -> Plan:
    """Hand the plan in, or take it back. The week closes as soon as nobody is waited for."""
    realm = _this_week(act, week_id)
    school = realm.mine()
    week = realm.open_week()
    if not ready and not week.held and week.deadline <= act.league_time:
        raise Refusal("Everyone was ready, so the week closes as soon as the league runs. A GM can /gm week extend it.")
    realm.estates[school.key].ready = realm.world.week if ready else 0
    realm.hear_from(act, school)
    act.log("Sealed orders.", Weight.SEALED)
    weeks.close_if_ready(act, realm)
    return _plan(realm, at)


@action
def suggest(act: Action, week_id: int, at: str, road: str = "") -> Plan:
    """Replace a school's orders with the house's, for a road or else its last, and bid for the trainer."""
    realm = _this_week(act, week_id)
    world, school = realm.world, realm.mine()
    school.estate.road = find(road, {each.value: each for each in Road}, "road") if road else school.estate.road
    suggestion = counsel.suggest(world, school)
    for key, task in suggestion.orders.items():
        world.members[key].order = task
    realm.write_orders(act, world.roster(school), {})
    for bid in suggestion.bids:
        realm.hold(act, bid)
    realm.hear_from(act, school)
    act.log("Sealed orders.", Weight.SEALED)
    return replace(_plan(Realm(act), at), news=suggestion.why)


@lookup
def spending_form(s: Session, week_id: int) -> Page:
    """Ask what to buy from the town."""
    return spending.form(_this_week(s, week_id))


@action
def spend(act: Action, week_id: int, at: str, typed: Answers) -> Plan:
    """Buy from the town."""
    realm = _this_week(act, week_id)
    before = counsel.suggest(realm.world, realm.mine())
    summary = spending.buy(act, realm, typed)
    realm = Realm(act)
    shown = _plan(realm, at)
    return replace(
        shown, news=summary, advice=counsel.second_thoughts(realm.world, realm.mine(), before) or shown.advice
    )


def _declaration(realm: Realm) -> PickField:
    world, school = realm.world, realm.mine()
    camps = {at: holder for at in _targets(world, school) if (holder := world.holder(at))}
    if not camps:
        raise Refusal(declaration_problem(world, school, TOWN) if school.estate.raid else "No camp can be raided now.")
    picks = tuple(Pick(at, f"{at}: {each.name}", str(each.estate.camps[at])) for at, each in camps.items())
    return PickField("camp", "Whose camp", picks[:MOST_PICKS], note="Everyone is told now, and you may raid next week")


@lookup
def declaration_form(s: Session, week_id: int) -> Page:
    """Ask which camp to raid next week."""
    return Page("Declare a raid", (_declaration(_this_week(s, week_id)),))


@action
def declare(act: Action, week_id: int, typed: Answers) -> Plan:
    """Give a week's notice of a raid, which also makes the school hostile."""
    realm = _this_week(act, week_id)
    world, school = realm.world, realm.mine()
    target = forms.read([_declaration(realm)], typed)["camp"]
    school.estate.raid = Declaration(at=target, week=world.week + 1)
    summary = f"{school.name} declares a raid on {world.place(target)}, for week {world.week + 1}."
    if victim := world.holder(target):
        realm.set_stance(act, school, victim, hostile=True)
        act.post(Announcement(text=summary, pings=tuple(filter(None, [realm.row(victim).owner_id]))))
        act.notify(realm.row(victim).owner_id, summary)
    realm.hear_from(act, school)
    act.log(summary)
    return _plan(realm, TOWN)
