"""Between a campaign's rows and the world that its rules work on."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property

from pydantic import TypeAdapter

from bot.engine.careers import ESCROW
from bot.engine.errors import Refusal
from bot.engine.names import find
from bot.games.schools.campaign.world import Bid, Estate, Fixture, Fought, Lot, Ludus, Member, Theme, World
from bot.games.schools.land import Terrain, generate
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.sheet import Gladiator
from bot.games.schools.summary import summarise
from bot.games.schools.tasks import Task
from bot.league.core.session import Action, Session
from bot.league.fighters.finding import NeedsFighter
from bot.league.fighters.roster import suspension
from bot.league.fights.fight import Fight
from bot.store import campaign, fighters, renown, schools, seasons
from bot.store.campaign import BidRow, Enmity, EstateRow, FixtureRow, LotRow, Order, Week, WeekPhase
from bot.store.fighters import Fighter, Status
from bot.store.matches import Match, Phase
from bot.store.schools import School

STORED_LAND = TypeAdapter(dict[str, Terrain])


def require_campaign(s: Session, instead: str) -> None:
    """Refuse in a league of another game, pointing to what serves there."""
    if not s.league.game.campaign:
        raise Refusal(f"{s.league.name} plays {s.league.game.title}, which has no schools or campaign. Try {instead}.")


class Realm:
    """A league's campaign, read once. Rules change `world`, and `keep` stores a school's part of it."""

    def __init__(
        self,
        s: Session,
        league_id: int | None = None,
        instead: str = "/me",
        world: World | None = None,
        *,
        stored: Iterable[Member] = (),
    ) -> None:
        """Read the rows.

        `world` saves reading the gladiators again, if nothing has changed since it was made. `stored` saves opening
        the sheets of those who have just been stored.
        """
        league = s.enter(league_id) if league_id else s.league
        require_campaign(s, instead)
        self.s, self.week = s, campaign.current(s.db, league.id)
        self.settings: SchoolSettings = league.rules
        self.estates = {row.school_id: row for row in campaign.every(s.db, EstateRow, league.id)}
        self.lots, self.bids = campaign.every(s.db, LotRow, league.id), campaign.every(s.db, BidRow, league.id)
        self.enmities = campaign.every(s.db, Enmity, league.id)
        self.world = world or self._world({each.key: each.sheet for each in stored})

    @cached_property
    def orders(self) -> dict[int, Order]:
        """The week's orders, by gladiator."""
        return {row.fighter_id: row for row in campaign.every(self.s.db, Order, self.s.league.id)}

    def _world(self, sheets: Mapping[int, Gladiator]) -> World:
        s, week = self.s, self.week
        closed = bool(week and week.phase is WeekPhase.CLOSED)
        # Those who began a closed week stay in it to its end, dead or alive.
        present = {row.id: row for row in fighters.roster(s.db, s.league.id) if row.school_id or row.of_the_house}
        began = [s.db.get(Fighter, key) for key in self.orders if closed]
        rows, today = (present | {row.id: row for row in began}).values(), s.today
        keys = {row.id for row in schools.in_league(s.db, s.league.id)} | {row.school_id or 0 for row in began}
        season = seasons.running(s.db, s.league.id)
        return World(
            week=week.number if week else 1,
            theme=Theme(week.theme) if week else Theme.COMBAT,
            purse=week.purse if week else 0,
            seed=week.seed if week else "",
            land=STORED_LAND.validate_json(week.land) if week else generate(s.league.row.seed),
            settings=self.settings,
            schools={key: self._ludus(s.db.get(School, key)) for key in sorted(keys)},
            members={
                row.id: self._member(row, today, sheets.get(row.id))
                for row in rows
                if row.school_id in keys or row.of_the_house
            },
            lots=[Lot(row.item, row.quantity, row.reserve, row.school_id, row.id) for row in self.lots],
            bids=[Bid(row.school_id, row.amount, row.lot_id, row.fighter_id, row.stat) for row in self.bids],
            in_season=bool(season),
            last_week=bool(season and season.weeks == renown.weeks_played(s.db, season.id) + 1),
        )

    def _ludus(self, row: School) -> Ludus:
        foes = frozenset(each.foe_id for each in self.enmities if each.school_id == row.id)
        estate = Estate.model_validate_json(self.estates[row.id].holdings)
        return Ludus(row.id, row.name, row.balance, estate, foes, house=not row.owner_id)

    def _member(self, row: Fighter, today: date, opened: Gladiator | None) -> Member:
        sheet = opened or Gladiator.model_validate_json(row.sheet, context=self.settings.world)
        order, active = self.orders.get(row.id), row.status is Status.ACTIVE
        fit = active and not (sheet.crippled or sheet.weeks_out or suspension(row, today))
        task = Task.model_validate_json(order.task) if order else None
        return Member(row.id, row.name, row.school_id, sheet, task, active, fit, row.status is Status.DEAD)

    def welcome(self, row: Fighter) -> None:
        """Add to the world a gladiator who is not in it, such as one who has just been hired."""
        self.world.members[row.id] = self._member(row, self.s.today, None)

    def row(self, school: Ludus) -> School:
        """Return a school's row."""
        return self.s.db.get(School, school.key)

    def mine(self) -> Ludus:
        """Return the visitor's school."""
        if row := schools.owned(self.s.db, self.s.league.id, self.s.user_id):
            return self.world.schools[row.id]
        league = self.s.league
        raise NeedsFighter(f"You have no school in {league.name}. Start one with /school found.", league.id)

    def named(self, typed: str) -> Ludus:
        """Find an open school."""
        known = {each.name: each for each in self.world.schools.values() if not self.row(each).closed}
        return find(typed, known, "school", "" if known else "Start the first with /school found.")

    def require_unfrozen(self) -> None:
        """Refuse while a week is being resolved."""
        if self.week and self.week.phase is WeekPhase.CLOSED:
            raise Refusal(f"Week {self.week.number} has closed, so that must wait for the next. See /week.")

    def open_week(self) -> Week:
        """Return the week, if it takes orders and bids."""
        self.require_unfrozen()
        if not self.week or self.week.phase is WeekPhase.MUSTER:
            raise Refusal("The campaign has not begun. /week shows when it will, or a GM can use /gm week start.")
        return self.week

    def awaited(self) -> list[Ludus]:
        """List the players' schools that have gladiators to order and are not dormant."""
        awake = (each for each in self.world.schools.values() if not each.house and not each.estate.dormant)
        return [each for each in awake if self.world.roster(each)]

    def is_ready(self, school: Ludus) -> bool:
        """Say whether a school has handed in this week's plan."""
        return self.estates[school.key].ready == self.world.week

    def keep(self, act: Action, school: Ludus, members: Iterable[Member] = ()) -> None:
        """Store a school's estate, and the sheets of some of its gladiators."""
        estate = self.estates[school.key]
        estate.holdings = school.estate.model_dump_json(exclude_defaults=True)
        act.db.save(estate)
        act.touch(self.row(school))
        act.touch_many({each.key: each.sheet.model_dump_json() for each in members})

    def is_hiding(self, school: Ludus) -> bool:
        """Say whether a school with a camp went away this week. Coming straight back would make it proof to raids."""
        return school.estate.dormant and bool(school.estate.camps) and self.estates[school.key].heard == self.world.week

    def hear_from(self, act: Action, school: Ludus) -> None:
        """Note that a school has played this week, which wakes it."""
        if self.is_hiding(school):
            raise Refusal(f"{school.name} went away this week, which shields its camp. You can come back next week.")
        self.estates[school.key].heard, school.estate.missed = self.world.week, 0
        self.keep(act, school)

    def write_order(self, act: Action, member: Member, remark: str = "") -> None:
        """Store a gladiator's task."""
        self.write_orders(act, [member], {member.key: remark})

    def write_orders(self, act: Action, members: Sequence[Member], remarks: Mapping[int, str]) -> None:
        """Store the tasks of many, with why any is not the one that was wanted."""
        for member in members:
            task, remark = member.task.model_dump_json(exclude_defaults=True), remarks.get(member.key, "")
            if not (row := self.orders.get(member.key)):
                row = Order(league_id=act.league.id, fighter_id=member.key, task=task, remark=remark)
                self.orders[member.key] = act.db.add(row)
            elif (row.task, row.remark) != (task, remark):
                row.task, row.remark = task, remark
                act.db.save(row)
        act.touch_many(dict.fromkeys(member.key for member in members))

    def subject(self, bid: BidRow) -> str:
        """Say what a bid is for."""
        if lot := self.s.db.find(LotRow, bid.lot_id):
            return self.world.wares.amount(lot.item, lot.quantity)
        return f"{bid.stat.title()} for {self.s.db.get(Fighter, bid.fighter_id).name}"

    def hold(self, act: Action, bid: Bid) -> None:
        """Record a bid, and take its money into escrow."""
        row = BidRow(
            league_id=act.league.id,
            school_id=bid.school,
            lot_id=bid.lot,
            fighter_id=bid.member,
            stat=bid.stat,
            amount=bid.amount,
        )
        self.bids.append(act.db.add(row))
        act.pay(act.db.get(School, bid.school), -bid.amount, ESCROW, f"{self.subject(row)}, held")

    def release(self, act: Action, bid: BidRow) -> None:
        """Drop a bid, and give its money back."""
        act.pay(act.db.get(School, bid.school_id), bid.amount, ESCROW, f"{self.subject(bid)}, released")
        act.db.remove(bid)
        self.bids.remove(bid)

    def offer(self, act: Action, lot: Lot) -> LotRow:
        """Put goods up for auction."""
        row = LotRow(
            league_id=act.league.id, school_id=lot.seller, item=lot.item, quantity=lot.count, reserve=lot.reserve
        )
        return act.db.add(row)

    def set_stance(self, act: Action, school: Ludus, other: Ludus, *, hostile: bool) -> None:
        """Make one school hostile to another, or peaceful."""
        found = [each for each in self.enmities if (each.school_id, each.foe_id) == (school.key, other.key)]
        if hostile and not found:
            self.enmities.append(act.db.add(Enmity(league_id=act.league.id, school_id=school.key, foe_id=other.key)))
        elif not hostile:
            act.db.remove(*found)
        act.touch(self.row(school), self.row(other))


def is_paused(s: Session, week: Week) -> bool:
    """Say whether a week's clock stands, because it is held or its league is paused."""
    return week.held or bool(s.league.row.paused_at)


def matches_of(s: Session, week: Week) -> list[Match]:
    """Return a week's matches, in order."""
    return [s.db.get(Match, row.match_id) for row in campaign.of_week(s.db, FixtureRow, week.id)]


def _fought(s: Session, row: FixtureRow) -> Fought:
    fight = Fight(s, s.db.get(Match, row.match_id))
    fixture = Fixture(fight.match.type, row.hex, [[each.id for each in side] for side in fight.sides], row.round)
    if fight.match.status is not Phase.DONE:
        return Fought(fixture)
    summary = summarise(fight.bout, fight.events())
    showings = {seat.fighter_id: showing for seat, showing in zip(fight.seats, summary.fighters, strict=True)}
    return Fought(fixture, fight.match.winner, showings, summary.destroyed)


def snapshot(s: Session, week: Week) -> Realm:
    """Read a closed week whose fights so far are over."""
    realm = Realm(s)
    realm.world.fought = [_fought(s, row) for row in campaign.of_week(s.db, FixtureRow, week.id)]
    for key in (key for fight in realm.world.fought for key in fight.showings):
        if key not in realm.world.members:  # one of the house's, whom a GM has retired since their fight
            realm.welcome(s.db.get(Fighter, key))
    return realm
