from copy import deepcopy

import pytest

from bot.games.schools.campaign import counsel, house, renown
from bot.games.schools.campaign.camps import Camp
from bot.games.schools.campaign.orders import problem
from bot.games.schools.campaign.renown import Road
from bot.games.schools.campaign.world import Bid, Declaration
from bot.games.schools.ground import Material
from bot.games.schools.land import TOWN
from bot.games.schools.tasks import Job, Task
from tests.games.schools.campaign_week import ELM, FIELD, OAK, add, ended, world

SWORD = {"strength": 12, "dexterity": 12, "weapons": ["Longsword"]}


def earned(ending, school):
    return dict(+ending.annals.renown[school])


def test_places_earn_less_and_less_and_ties_pool():
    assert [renown.for_place(place) for place in range(1, 7)] == [8, 5, 3, 2, 1, 1]
    assert renown.for_place(1, tied=2) == 6


def test_each_material_that_is_worked_earns_a_point_but_fuel_only_when_it_is_burnt():
    w = world()
    w.schools[OAK].estate.camps[FIELD] = Camp(buildings={"bowyer": Material.WOOD, "wood burner": Material.STONE})
    w.schools[OAK].estate.at(FIELD).update(Wood=9, Stone=7)
    add(w, OAK, FIELD, Job.BUILD, "Stone wall")
    add(w, OAK, FIELD, Job.CRAFT, "Fuel").sheet.successes["charring"] = 50
    add(w, OAK, FIELD, Job.CRAFT, "Longbow").sheet.successes["bowmaking"] = 50
    assert earned(ended(w), OAK) == {"craft": 2 * 3 + 2 * 2}


@pytest.mark.parametrize(("defended", "side", "oak", "elm"), [(True, 0, 14, 0), (True, 1, 0, 6), (False, 0, 7, 0)])
def test_a_raid_honours_its_winner_and_an_empty_camp_is_worth_half(defended, side, oak, elm):
    w = world()
    w.schools[ELM].estate.camps[FIELD], w.schools[OAK].estate.raid = Camp(), Declaration(at=FIELD, week=2)
    add(w, OAK, TOWN, Job.RAID, "capture", FIELD)
    add(w, ELM, FIELD if defended else TOWN)
    assert [earned(ended(deepcopy(w), side), key).get("war", 0) for key in (OAK, ELM)] == [oak, elm]


def rivals(road):
    w = world()
    w.schools[OAK].estate.road, w.schools[OAK].balance = road, 500
    w.schools[OAK].estate.camps["D5"], w.schools[ELM].estate.camps[FIELD] = Camp(), Camp()
    w.schools[ELM].house = True
    w.schools[OAK].estate.at("D5").update(Wood=6)
    for at, sheet in ((TOWN, SWORD), (TOWN, SWORD), ("D5", {})):
        add(w, OAK, at, **sheet)
    add(w, ELM, FIELD)
    return w


@pytest.mark.parametrize(("road", "entries"), [(Road.FAME, 2), (Road.CRAFT, 1), (Road.WAR, 2)])
def test_a_suggestion_is_legal_follows_its_road_and_changes_nothing(road, entries):
    w = rivals(road)
    before = deepcopy(w)
    orders = counsel.suggest(w, w.schools[OAK]).orders
    assert w == before
    assert sum(task.job is Job.ARENA for task in orders.values()) == entries
    assert (orders[3].job, orders[3].item) == (Job.BUILD, "Wooden bowyer")
    assert not any(problem(w, w.members[key], task) for key, task in orders.items())


def test_counsel_sees_nothing_that_is_sealed_from_its_school():
    plain, plotting = rivals(Road.WAR), rivals(Road.WAR)
    elm, spy = plotting.schools[ELM], plotting.members[4]
    plotting.seed, plotting.bids, elm.balance, elm.estate.road = "other", [Bid(ELM, 99, member=4)], 9000, Road.CRAFT
    elm.estate.at(FIELD).update(Plate=3)
    spy.order, spy.sheet.routine = Task(job=Job.MOVE, to=TOWN), Task(job=Job.BUILD, item="Gate")
    spy.sheet.disposition = "berzerker"
    assert counsel.known_to(plain, plain.schools[OAK]) == counsel.known_to(plotting, plotting.schools[OAK])


def test_a_camp_under_threat_comes_before_all_else():
    w = rivals(Road.FAME)
    w.schools[ELM].estate.raid, w.members[3].order = Declaration(at="D5", week=2), Task(job=Job.MOVE, to=TOWN)
    assert counsel.next_step(w, w.schools[OAK]).startswith("Move somebody to D5, which may be raided")
    assert [task.to for task in counsel.suggest(w, w.schools[OAK]).orders.values()] == ["D5", "D5", ""]


def test_a_school_with_no_camp_buys_no_more_wood_while_a_cartload_is_on_its_way():
    w = world()
    oak = w.schools[OAK]
    oak.estate.road, oak.balance = Road.CRAFT, 70
    add(w, OAK, FIELD)
    assert house.purchase(w, oak)[0].key == "Wood"
    oak.estate.at(FIELD).update(Wood=6)
    assert house.purchase(w, oak) is None


@pytest.mark.parametrize(
    ("sheet", "goods", "advised"),
    [
        ({"weapons": ["Dagger"]}, "Longsword", True),  # and not the dagger, which would become the spare
        ({"weapons": ["Dagger"], "hired": True}, "Longsword", False),
        ({"dexterity": 13}, "Leather armour", True),
        ({"dexterity": 13, "armour": "Plate"}, "Leather armour", False),  # a new champion may hand nothing in
        ({}, "Small shield", True),
        ({"weapons": ["2H Spear"]}, "Small shield", False),
        ({"arms_lost": 1}, "Small shield", False),
        ({"arms_lost": 1}, "2H Spear", False),
        ({}, "2H Axe", False),
    ],
)
def test_equip_is_advised_only_for_what_is_in_the_goods_and_can_be_taken_and_used(sheet, goods, advised):
    w = world()
    oak = w.schools[OAK]
    add(w, OAK, job=Job.REST, **SWORD | sheet)
    oak.balance, oak.estate.at(TOWN)[goods] = 0, 1
    assert counsel.next_step(w, oak) == (f"Press Equip: G01 could take the {goods} from your goods." if advised else "")
