from collections import Counter
from copy import deepcopy
from dataclasses import replace

import pytest

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.games.schools import land
from bot.games.schools.campaign import arena, goods, kit
from bot.games.schools.campaign.auctions import caravan
from bot.games.schools.campaign.camps import PROJECTS, Camp
from bot.games.schools.campaign.goods import RECIPES
from bot.games.schools.campaign.menus import ACTIVITIES, Unit
from bot.games.schools.campaign.orders import finalise, problem
from bot.games.schools.campaign.week import resolve
from bot.games.schools.campaign.work import labour
from bot.games.schools.campaign.world import Bid, Declaration, Estate, Fought, Lot, Theme, Topic
from bot.games.schools.events import Exit
from bot.games.schools.ground import Material
from bot.games.schools.land import PLACES, TOWN
from bot.games.schools.settings import SchoolSettings
from bot.games.schools.sheet import Gladiator
from bot.games.schools.summary import Showing
from bot.games.schools.tasks import Job, Task
from tests.games.schools.campaign_week import (
    ASH,
    ELM,
    FAR,
    FIELD,
    OAK,
    WOODS,
    add,
    ended,
    stock,
    won_by,
    world,
)


class Faces(Dice):
    def __init__(self, *faces):
        self.left = list(faces)

    def roll(self, sides=6):
        return self.left.pop(0)


def test_every_direction_from_town_has_the_same_land():
    found = land.generate("any")
    assert Counter(found.values()) == {"open land": 42, "woods": 12, "mine": 3, "quarry": 3, "town": 1}
    by_place = {PLACES[at]: terrain for at, terrain in found.items()}
    assert all(by_place[r, -q - r] is terrain for (q, r), terrain in by_place.items())
    assert found != land.generate("other")


def test_skill_one_rolling_3_5_3_6_1_has_one_success():
    assert labour(Gladiator(), "smithing", Faces(3, 5, 3, 6, 1)) == (1, "(smithing 1) rolled 3, 5, 3, 6, 1")


def test_the_tenth_success_raises_a_skill_at_once():
    sheet = Gladiator(successes={"mining": 9})
    assert labour(sheet, "mining", Faces(2, 1, 2, 3, 6)) == (2, "(mining 1, now 2) rolled 2, 1, 2, 3, 6")


@pytest.mark.parametrize(
    ("name", "cost"),
    [
        ("Shortsword", {"Ore": 6, "Wood": 1, "Fuel": 1}),
        ("Dagger", {"Ore": 1, "Wood": 1, "Fuel": 1}),
        ("Plate", {"Ore": 5, "Fuel": 1}),
        ("Leather armour", {"Leather": 2, "Fuel": 1}),
        ("Large shield of leather", {"Leather": 2, "Fuel": 1}),
        ("Heavy Xbow", {"Wood": 2}),
        ("Wooden pike", {"Wood": 1}),
        ("Fuel", {"Wood": 1}),
    ],
)
def test_recipes(name, cost):
    assert RECIPES[name].cost == cost


def test_a_smith_stops_when_the_materials_run_out():
    w = world()
    w.schools[OAK].estate = Estate(
        stores={FIELD: Counter(Ore=13, Wood=5, Fuel=5)}, camps={FIELD: Camp(buildings={"blacksmith": "wood"})}
    )
    add(w, OAK, FIELD, Job.CRAFT, "Longsword")
    assert stock(ended(w), OAK, FIELD) == {"Ore": 1, "Wood": 3, "Fuel": 3, "Longsword": 2}


def test_building_pitches_the_camp_and_stone_replaces_wood_last():
    w = world()
    w.schools[OAK].estate.at(FIELD).update(Wood=9, Stone=7)
    add(w, OAK, FIELD, Job.BUILD, "Wooden wall")
    add(w, OAK, FIELD, Job.BUILD, "Stone wall")
    after = ended(w)
    assert after.world.schools[OAK].estate.camps[FIELD].walls == ["stone", *["wood"] * 4, "stone"]
    assert stock(after, OAK, FIELD) == {"Wood": 4, "Stone": 1}


def test_the_lower_ranked_school_gets_a_contested_site():
    w = world()
    w.schools[OAK].estate.winnings = 1
    for school in (OAK, ELM):
        add(w, school, FIELD, Job.BUILD, "Camp")
    assert ended(w).world.holder(FIELD).name == "Elm"


def test_a_teacher_with_more_gives_one_point():
    w = world()
    w.schools[OAK].estate.camps[FIELD] = Camp(buildings={"training dummy": "wood"})
    add(w, OAK, FIELD, Job.TEACH, "strength", strength=9)
    pupils = [add(w, OAK, FIELD, Job.LEARN, "strength", strength=strength) for strength in (9, 8, 7)]
    assert [ended(deepcopy(w)).world.members[each.key].sheet.strength for each in pupils] == [9, 9, 7]


def test_work_repeats_without_orders_and_an_arena_entry_does_not():
    w = world()
    add(w, OAK, WOODS, Job.GATHER, "Wood")
    add(w, OAK, TOWN, Job.ARENA, to=TOWN)
    second = ended(replace(ended(w).world, week=3, fought=()))
    assert stock(second, OAK, WOODS) == {"Wood": 10}
    assert second.world.members[2].task.job is Job.REST


def test_one_string_of_horses_takes_one_unit_a_third_hex():
    w = world()
    rider, other = add(w, OAK), add(w, OAK)
    assert "3 with horses" in problem(w, rider, Task(job=Job.MOVE, to=FAR))
    w.schools[OAK].estate.at(TOWN).update(Horses=1, Ore=4)
    rider.order = Task(job=Job.MOVE, to=FAR, load={"Ore": 3})
    assert problem(w, other, Task(job=Job.MOVE, to="E8"))
    after = ended(w)
    assert (stock(after, OAK, FAR), stock(after, OAK, TOWN)) == ({"Horses": 1, "Ore": 3}, {"Ore": 1})


def test_the_last_to_leave_takes_everything():
    w = world()
    w.schools[OAK].estate.at(WOODS).update(Wood=4)
    add(w, OAK, WOODS, Job.MOVE, to=TOWN)
    assert stock(ended(w), OAK, TOWN) == {"Wood": 4}


@pytest.mark.parametrize(
    ("at", "mutual", "missed", "clashes"), [(WOODS, 1, 0, 1), (WOODS, 0, 0, 0), (TOWN, 1, 0, 0), (WOODS, 1, 2, 0)]
)
def test_a_clash_needs_two_hostile_waking_schools_outside_town(at, mutual, missed, clashes):
    w = world()
    w.schools[OAK].foes, w.schools[ELM].foes = {ELM}, {OAK} if mutual else set()
    w.schools[OAK].estate = Estate(missed=missed, stores={WOODS: Counter(Wood=2), TOWN: Counter(Ore=9)})
    add(w, OAK, at)
    add(w, ELM, at, Job.GATHER, "Wood")
    after = ended(w)
    assert len(w.fought) == clashes
    if clashes:
        assert (stock(after, ELM, WOODS), stock(after, OAK, TOWN)) == ({"Wood": 2}, {"Ore": 9})


def test_a_school_that_closed_in_mid_clash_takes_no_loot():
    w = world()
    w.schools[OAK].foes, w.schools[ELM].foes = {ELM}, {OAK}
    w.schools[OAK].estate.at(WOODS).update(Wood=2)
    add(w, OAK, WOODS)
    victor = add(w, ELM, WOODS)
    w.fought = [won_by(fixture) for fixture in resolve(w)]
    victor.active = victor.fit = False
    assert stock(resolve(w), OAK, WOODS) == {"Wood": 2}


def test_a_school_is_told_whose_work_has_come_to_an_end():
    w = world()
    add(w, OAK, FIELD, Job.BUILD, "Camp")
    add(w, OAK, WOODS, Job.GATHER, "Wood")
    assert ended(w).annals.reports[OAK][-1] == "G01 cannot go on with that work, and will rest until given /orders."


def besieged(aim="capture", week=2, defended=True):
    w = world()
    camp = Camp(walls=[Material.WOOD] * 6, gate=True, buildings={"bowyer": "stone"})
    w.schools[ELM].estate = Estate(camps={FIELD: camp}, stores={FIELD: Counter(Wood=3)})
    w.schools[OAK].estate.raid = Declaration(at=FIELD, week=week)
    add(w, OAK, TOWN, Job.RAID, aim, FIELD)
    add(w, ELM, FIELD if defended else TOWN)
    return w


@pytest.mark.parametrize(
    ("w", "winner", "holder", "loot"),
    [
        (besieged(), 0, "Oak", {"Wood": 3}),
        (besieged("raze"), 0, None, {"Wood": 3}),
        (besieged(), 1, "Elm", {}),
        (besieged(defended=False), 1, "Oak", {"Wood": 3}),
        (besieged(week=3), 0, "Elm", {}),
    ],
)
def test_raids(w, winner, holder, loot):
    after = ended(w, winner)
    assert getattr(after.world.holder(FIELD), "name", None) == holder
    assert stock(after, OAK, FIELD) == loot


def test_raiders_whose_school_closed_in_mid_fight_take_nothing():
    w = besieged()
    finalise(w)
    w.fought = [won_by(fixture) for fixture in resolve(w)]
    for member in w.roster(w.schools[OAK]):
        member.active = member.fit = False
    after = resolve(w)
    assert after.world.holder(FIELD).name == "Elm"
    assert stock(after, ELM, FIELD) == dict(w.schools[ELM].estate.at(FIELD)) != {}


def test_what_raiders_break_stays_broken():
    w = besieged()
    finalise(w)
    (fixture,) = resolve(w)
    w.fought = [won_by(fixture, 1, destroyed=fixture.ground.works[:1])]
    camp = resolve(w).world.schools[ELM].estate.camps[FIELD]
    assert not camp.gate
    assert not camp.obstacle(PROJECTS["Gate"])


def test_each_place_takes_half_of_what_is_left_and_ties_pool():
    assert arena.split(1001, [1, 1, 1]) == [500, 250, 125]
    assert arena.split(1000, [1, 2, 1]) == [500, 187, 62]


def test_a_tournament_of_five_has_one_opening_duel_and_pays_by_round():
    w = world(Theme.DUELS)
    for school in (OAK, OAK, ELM, ELM, ASH):
        add(w, school, TOWN, Job.ARENA, to=TOWN)
    after = ended(w)
    assert [fight.fixture.round for fight in w.fought] == [1, 2, 2, 3]
    assert sorted(payment.amount for _, payment in after.annals.payments) == [19, 56, 56, 150, 300]
    assert after.world.purse == 19


def test_yielding_unhurt_earns_nothing():
    w = world()
    for school in (OAK, ELM):
        add(w, school, TOWN, Job.ARENA, to=TOWN)
    (fixture,) = resolve(w)
    w.fought = [Fought(fixture, 0, {1: Showing(0, 8), 2: Showing(1, 8, out=Exit.YIELDED, out_on=1)})]
    assert [school.balance for school in resolve(w).world.schools.values()] == [400, 100, 100]


def test_a_tied_lot_goes_to_the_lower_ranked_school_at_its_own_price():
    w = world()
    w.schools[ELM].estate.winnings = 5
    w.lots, w.bids = [Lot("Ore", 2, 1, OAK, 7), Lot("Pike", 1, 1, OAK, 8)], [Bid(ELM, 40, 7), Bid(ASH, 40, 7)]
    after = ended(w)
    assert [school.balance for school in after.world.schools.values()] == [140, 140, 100]
    assert (stock(after, ASH, TOWN), stock(after, OAK, TOWN)) == ({"Ore": 2}, {"Pike": 1})


def test_the_trainer_takes_the_top_three_who_are_in_town_and_under_thirty():
    w = world()
    pupils = [add(w, OAK, WOODS), add(w, OAK, strength=22), *(add(w, OAK) for _ in range(4))]
    w.bids = [Bid(OAK, 60 - 10 * n, member=each.key, stat="dexterity") for n, each in enumerate(pupils)]
    after = ended(w).world
    assert [each.sheet.dexterity for each in after.members.values()] == [8, 8, 9, 9, 9, 8]
    assert after.schools[OAK].balance == 100 + 60 + 50 + 10


def test_the_caravan_comes_every_third_week():
    assert [len(caravan(week, SchoolSettings(), Dice(week))) for week in range(1, 7)] == [0, 0, 6, 0, 0, 6]


def test_wounds_heal_and_only_an_older_injury_counts_down():
    w = world()
    old, new = add(w, OAK, wounds=3, weeks_out=2), add(w, OAK, TOWN, Job.ARENA, to=TOWN)
    dead = add(w, ELM, TOWN, Job.ARENA, to=TOWN, weapons=["Dagger"])
    w.fought = [won_by(fixture) for fixture in resolve(w)]
    new.sheet.weeks_out, dead.active, dead.dead = 2, False, True
    after = resolve(w)
    assert [
        (after.world.members[m.key].sheet.wounds, after.world.members[m.key].sheet.weeks_out) for m in (old, new)
    ] == [(0, 1), (0, 2)]
    assert after.annals.news[Topic.FALLEN] == ["G02 (Oak) is out for 2 weeks.", "G03 (Elm) died."]
    assert stock(after, ELM, TOWN) == {"Dagger": 1}


def test_gear_is_swapped_with_the_goods_at_hand():
    sheet, bank = Gladiator(strength=11, weapons=["Dagger"]), Counter({"Mace": 1, "Pike": 1, "Leather armour": 1})
    assert [pick.value for pick in kit.fields(sheet, bank)[0].picks] == ["none", "Dagger", "Mace"]
    with pytest.raises(Refusal, match="short of Mace"):
        kit.equip(sheet.model_copy(), bank, {"weapon": "Mace", "second": "Mace"})
    kit.equip(sheet, bank, {"weapon": "Mace", "armour": "Leather armour"})
    assert (sheet.weapons, sheet.armour, +bank) == (["Mace"], "Leather", {"Pike": 1, "Dagger": 1})


def test_a_load_is_read_as_it_is_typed():
    assert goods.read(" 3 WOOD;2x ore, 2H axe, 2 × Dagger,, 2 1H Axe") == {
        "Wood": 3,
        "Ore": 2,
        "2H Axe": 1,
        "Dagger": 2,
        "1H Axe": 2,
    }
    with pytest.raises(Refusal, match="negative"):
        goods.read("-3 wood")


def test_a_unit_is_offered_only_what_is_legal():
    w = world()
    add(w, OAK, WOODS)
    unit = Unit(w, w.schools[OAK], WOODS)
    assert [activity for activity in ACTIVITIES if not unit.obstacle(activity)] == ["Arena", "Move", "Gather", "Rest"]
    assert [pick.value for pick in unit.page("Gather").fields[1].picks] == ["Wood", "Leather"]
    assert unit.obstacle("Build") == "A camp needs a free hex of open land."
