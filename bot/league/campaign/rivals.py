"""The house's schools, which play through the same rows as any other."""

from collections.abc import Sequence

from bot.engine.dice import Dice
from bot.engine.names import fold
from bot.games.schools.campaign import house, kit
from bot.games.schools.campaign.world import Declaration, Estate, Ludus, Member
from bot.games.schools.land import TOWN
from bot.games.schools.tables import offered
from bot.league.campaign import founding, spending
from bot.league.campaign.realm import Realm
from bot.league.core import room
from bot.league.core.session import Action
from bot.league.players import creation
from bot.store import campaign, fighters, schools
from bot.store.schools import School

LATECOMERS = 3  # rivals that join a running campaign in one week with a quick start, which is much to write


def _found_missing(act: Action) -> list[School]:
    """Found each rival that the setting asks for, once: one that was removed or given away is not replaced."""
    league, past = act.league, schools.ever(act.db, act.league.id)
    places = max(founding.MOST_SCHOOLS - sum(not each.closed for each in past), 0)
    if league.rules.quick_start and founding.first_week(act).number > 1:
        places = min(places, LATECOMERS)
    missing = [r for r in house.RIVALS[: league.rules.house_schools] if all(fold(r.name) != s.key for s in past)]
    founded = []
    for rival in missing[:places]:
        school = founding.establish(act, rival.name, rival.colour, players=False, money=league.rules.starting_money)
        sheet = league.game.builder.review(
            league.game.template(rival.template, league.rules).answers, league.rules
        ).sheet
        estate = campaign.estate_of(act.db, school.id)
        estate.holdings = Estate(road=rival.road).model_dump_json(exclude_defaults=True)
        act.db.save(estate)
        if sheet and room.fighters_to_come(act) and not fighters.named(act.db, league.id, fold(rival.champion)):
            creation.enrol(act, rival.champion, sheet, 0, school_id=school.id, pronouns=rival.pronouns)
        founded.append(school)
    return founded


def _houses(realm: Realm) -> list[Ludus]:
    return [school for school in realm.world.schools.values() if school.house]


def _make_enemies(act: Action, realm: Realm, school: Ludus, dice: Dice) -> None:
    world = realm.world
    for other in world.schools.values():
        if not other.house and (school.key in other.foes) != (other.key in school.foes):
            realm.set_stance(act, school, other, hostile=school.key in other.foes)
    if (at := house.raid_target(world, school, dice)) and (victim := world.holder(at)):
        school.estate.raid = Declaration(at=at, week=world.week + 1)
        realm.set_stance(act, school, victim, hostile=True)


def _spend(act: Action, realm: Realm, school: Ludus, dice: Dice) -> None:
    world = realm.world
    while found := house.purchase(world, school, hiring=bool(room.fighters_to_come(act))):
        spending.pay_for(act, realm, school, found[0], dice, dice.pick(offered(world.settings.gear.peoples)).name)


def begin_week(act: Action, stored: Sequence[Member] = ()) -> Realm:
    """Do what everyone may see: hire, arm, sell, answer hostility in kind, and declare raids.

    Return the campaign as that leaves it.
    """
    founded = _found_missing(act)
    realm = Realm(act, stored=stored)
    world = realm.world
    for row in founded if world.settings.quick_start else ():
        founding.endow(act, realm, row)
    for school in _houses(realm):
        dice, roster = Dice(world.seed, "house", school.name), world.roster(school)
        for member in sorted(roster, key=lambda each: -each.points):
            stock = school.estate.at(member.sheet.at)
            if member.fit and member.sheet.body(world.settings.gear).hands:
                kit.equip(member.sheet, stock, kit.best(member.sheet, stock, world.wares), world.wares)
        for lot in house.surplus(school, world.wares):
            school.estate.at(TOWN)[lot.item] -= lot.count
            realm.offer(act, lot)
        _make_enemies(act, realm, school, dice)
        realm.keep(act, school, roster)
        _spend(act, realm, school, dice)
    return realm


def give_orders(act: Action, realm: Realm) -> None:
    """Make the sealed choices, as the week closes."""
    for school in _houses(realm):
        dice = Dice(realm.world.seed, "orders", school.name)
        house.give_orders(realm.world, school, dice)
        for bid in house.bids(realm.world, school, dice):
            realm.hold(act, bid)
