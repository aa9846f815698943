"""A week's life: opening, the reminder, closing, and its end."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import get_args

from pydantic import TypeAdapter

from bot.engine.dice import Dice
from bot.engine.names import listed
from bot.games.schools.campaign import kit
from bot.games.schools.campaign.auctions import caravan
from bot.games.schools.campaign.orders import finalise
from bot.games.schools.campaign.week import Ending
from bot.games.schools.campaign.world import WEEKS_TO_DORMANCY, Estate, Member, Theme, Topic
from bot.games.schools.settings import Weekday
from bot.games.schools.sheet import Gladiator
from bot.league.campaign import rivals, season
from bot.league.campaign.countdown import Countdown
from bot.league.campaign.realm import Realm, matches_of
from bot.league.core.notices import Notice, Standing
from bot.league.core.session import Action
from bot.league.fights.running import reminder_time
from bot.store import campaign, fighters, people, schools
from bot.store.campaign import BidRow, Chronicle, EstateRow, LotRow, Order, Report, Week, WeekPhase
from bot.store.leagues import LeagueRow, SettingRow
from bot.store.outbox import Place
from bot.store.rows import Db
from bot.store.schools import School

SHORTEST_WEEK = timedelta(days=3)
TIME_FOR_FIGHTS = timedelta(hours=48)
STORED_NEWS = TypeAdapter(dict[Topic, list[str]])


class WeekCard(Notice):
    """A week has opened."""

    week_id: int
    pings: tuple[int, ...]

    def standing(self, db: Db, /) -> Standing:
        week, world = db.find(Week, self.week_id), (SettingRow, None)  # a setting names the world in force
        if week and week.phase is WeekPhase.OPEN:
            estates = campaign.every(db, EstateRow, week.league_id)
            raiders = [(EstateRow, row.id) for row in estates if Estate.model_validate_json(row.holdings).raid]
            return Standing([(Week, week.id), (LeagueRow, week.league_id), world, *raiders], self, waiting=True)
        if week and week.phase is WeekPhase.CLOSED:
            return Standing([(Week, week.id), world], self)
        return Standing([(Week, self.week_id)], self)


class WeekChronicle(Notice):
    """A week has ended."""

    undone = "↩️ The end of this week was undone by a GM."

    week_id: int


def lane(act: Action) -> str:
    """Name the lane that keeps a campaign's posts in order."""
    return f"{Place.CHANNEL}:{act.league.id}"


def _closing_time(act: Action) -> datetime:
    """Return the first closing day and hour that leaves time to play."""
    rules, zone = act.league.rules, act.league.zone
    today = act.now.astimezone(zone).date()  # the players' own weekday, whatever days the league's calendar has skipped
    day = today + timedelta((get_args(Weekday).index(rules.closing_day) - today.weekday()) % 7)
    moment = datetime.combine(day, time(rules.closing_hour), zone)
    return moment if moment - act.now >= SHORTEST_WEEK else moment + timedelta(7)


def set_deadline(act: Action, week: Week, deadline: datetime) -> None:
    """Set when the present phase ends, with a reminder ahead of it if orders are open."""
    week.deadline, week.day_offset = deadline, act.league.row.day_offset
    week.due_at = reminder_time(act.league_time, deadline) if week.phase is WeekPhase.OPEN else deadline
    act.db.save(week)


def open_week(act: Action, week: Week, stored: Sequence[Member] = ()) -> None:
    """Let the caravan in and the house take its turn, and call for orders."""
    if week.number == 1:
        season.begin_the_first(act)
    week.phase = WeekPhase.OPEN
    set_deadline(act, week, _closing_time(act))
    realm = rivals.begin_week(act, stored)
    for lot in caravan(week.number, realm.settings, Dice(week.seed, "caravan")):
        realm.offer(act, lot)
    act.touch(*map(realm.row, realm.world.schools.values()))
    _call(act, week, realm)


def _call(act: Action, week: Week, realm: Realm) -> None:
    act.post(WeekCard(week_id=week.id, pings=tuple(realm.row(each).owner_id or 0 for each in realm.awaited())))


def call_again(act: Action) -> None:
    """Post the card of the week that is open for orders."""
    week = campaign.current(act.db, act.league.id)
    if week and week.phase is WeekPhase.OPEN:
        _call(act, week, Realm(act))


def laggards(realm: Realm) -> list[School]:
    """List the schools that the week is waiting for. It does not wait for a player who is away."""
    rows = (realm.row(each) for each in realm.awaited() if not realm.is_ready(each))
    return [row for row in rows if not people.absences(realm.s.db, row.owner_id or 0, realm.s.now)]


def all_ready(realm: Realm) -> bool:
    """Say whether an open week may close, because somebody is ready and nobody is waited for."""
    running = realm.week and realm.week.phase is WeekPhase.OPEN and not realm.week.held
    return bool(running and any(map(realm.is_ready, realm.awaited())) and not laggards(realm))


def close_if_ready(act: Action, realm: Realm) -> None:
    """Bring the deadline forward to now, if all are ready."""
    if realm.week and all_ready(realm):
        set_deadline(act, realm.week, act.league_time)


def remind(act: Action, week: Week) -> None:
    """Call on the schools that are not ready."""
    week.due_at = week.deadline
    act.db.save(week)
    if late := laggards(Realm(act)):
        text = f"A reminder to {listed(each.name for each in late)}: give week {week.number}'s /orders and press Ready."
        act.post(Countdown.of(week, text, tuple(each.owner_id or 0 for each in late)))
        for school in late:
            act.ping(school.owner_id, f"Time is running out for the orders of {school.name}. Use /orders.")


def _collect_from_the_dead(act: Action, realm: Realm) -> None:
    """Leave with their school the gear of those whom a GM let die after their week had ended."""
    for school in realm.world.schools.values():
        for row in schools.dead(act.db, school.key):
            sheet = Gladiator.model_validate_json(row.sheet, context=act.league.world)
            if kit.carried(sheet):
                kit.equip(sheet, school.estate.at(sheet.at), {}, realm.world.wares)
                realm.keep(act, school, [Member(row.id, row.name, school.key, sheet)])


def close_week(act: Action, week: Week, realm: Realm | None = None) -> None:
    """Freeze the week's inputs: every gladiator gets a final, legal order."""
    realm = realm or Realm(act)
    _collect_from_the_dead(act, realm)
    act.db.remove(*(row for key, row in realm.orders.items() if key not in realm.world.members))
    rivals.give_orders(act, realm)
    dropped = finalise(realm.world)
    realm.write_orders(act, realm.world.roll_call(), dropped)
    act.touch(*map(realm.row, realm.world.schools.values()))
    week.phase = WeekPhase.CLOSED
    set_deadline(act, week, act.now + TIME_FOR_FIGHTS)
    act.db.add(Chronicle(league_id=act.league.id, week_id=week.id))


def _count_silence(realm: Realm, ending: Ending) -> None:
    for school in ending.world.schools.values():
        if not school.house and not school.estate.dormant and realm.estates[school.key].heard < ending.world.week:
            school.estate.missed += 1
            if school.estate.missed == WEEKS_TO_DORMANCY:
                ending.annals.report(school, "Your school is now dormant: safe and idle until you give /orders.")


def end_week(act: Action, week: Week, realm: Realm, ending: Ending) -> None:
    """Apply what the rules made of a week, tell it, and open the next."""
    world, annals = ending.world, ending.annals
    last = next(reversed(matches_of(act, week)), None)
    _count_silence(realm, ending)
    everyone, remarks = world.roll_call(), campaign.remarks(act.db, act.league.id)
    fighters.roster(act.db, act.league.id)  # reads their rows with one query
    act.touch_many(ending.sheets)
    for key, payment in annals.payments:
        act.pay(act.db.get(School, key), payment.amount, payment.cause, payment.memo)
    for school in world.schools.values():
        realm.keep(act, school)
        idle = (each for each in everyone if each.school == school.key and each.key in remarks)
        lines = "\n".join([*annals.reports[school.key], *(f"{each.name} rested. {remarks[each.key]}" for each in idle)])
        act.db.add(Report(league_id=act.league.id, week_id=week.id, school_id=school.key, lines=lines))
        if not realm.world.schools[school.key].estate.dormant and not realm.row(school).closed:
            act.notify(realm.row(school).owner_id, f"{school.name}, week {week.number}:\n{lines}", after=last)
    campaign.clear(act.db, act.league.id, BidRow, LotRow, Order)
    (chronicle,) = campaign.of_week(act.db, Chronicle, week.id)
    chronicle.news = STORED_NEWS.dump_json(annals.news).decode()
    week.phase, week.due_at = WeekPhase.DONE, None
    act.db.save(chronicle, week)
    act.post(WeekChronicle(week_id=week.id), Place.RESULTS, lane=lane(act))
    season.record(act, week, annals.renown)
    theme = Dice(week.seed, "theme").pick([each for each in Theme if each != week.theme])
    changed = {"id": 0, "number": week.number + 1, "theme": theme, "seed": act.visit.office.secret()}
    following = week.model_copy(update=changed | {"purse": world.purse + realm.settings.purse})
    open_week(act, act.db.add(following), everyone)
