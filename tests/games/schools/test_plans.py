"""Forms that open on the plan as it stands, spare actions, and the order of a week's news."""

from collections import Counter

import pytest

from bot.games.schools.campaign import colours
from bot.games.schools.campaign.camps import Camp
from bot.games.schools.campaign.marches import cargo
from bot.games.schools.campaign.menus import Unit
from bot.games.schools.campaign.orders import finalise
from bot.games.schools.campaign.week import resolve
from bot.games.schools.campaign.world import Declaration, Theme, Topic
from bot.games.schools.land import TOWN
from bot.games.schools.tasks import Job, Task
from tests.games.schools.campaign_week import ASH, ELM, FAR, FIELD, MINE, OAK, WOODS, add, ended, stock, won_by, world


def camp_of(*strengths):
    w = world()
    estate = w.schools[OAK].estate
    estate.camps[FIELD] = Camp(buildings={"training dummy": "wood", "archery range": "wood", "wood burner": "stone"})
    estate.at(FIELD).update(Wood=9, Stone=4)
    for strength in strengths:
        add(w, OAK, FIELD, strength=strength)
    return w, Unit(w, w.schools[OAK], FIELD)


@pytest.mark.parametrize(
    ("activity", "answers"),
    [
        ("Arena", {"who": "1,2"}),
        ("Move", {"who": "2", "what": MINE, "load": "everything"}),
        ("Move", {"who": "2,3", "what": TOWN}),
        ("Build", {"who": "3", "what": "Wooden wall", "then": "Gate"}),
        ("Burn fuel", {"who": "2", "then": "Stone wall"}),
        ("Train", {"who": "2", "what": "strength", "teacher": "3"}),
        ("Rest", {"who": "2"}),
    ],
)
def test_a_form_sent_back_as_it_opened_changes_nothing(activity, answers):
    w, unit = camp_of(8, 9, 10, 11)
    unit.give("Rest" if activity != "Rest" else "Burn fuel", {})
    unit.give(activity, answers)
    before = [member.task for member in w.roll_call()]
    unit.give(activity, {})
    assert [member.task for member in w.roll_call()] == before


def test_an_exact_load_survives_the_move_and_carry_forms():
    w, unit = camp_of(8)
    unit.give("Move", {"what": MINE})
    unit.give("Carry", {"load": "2 wood"})
    for activity in ("Move", "Carry"):
        unit.give(activity, {})
        assert w.members[1].task == Task(job=Job.MOVE, to=MINE, load={"Wood": 2})


def test_the_train_form_opens_on_a_lesson_that_can_be_given():
    w, unit = camp_of(8, 8)
    assert "who has less of the attribute" in unit.obstacle("Train")
    w.members[2].sheet.strength, w.members[2].sheet.dexterity = 7, 9
    unit.give("Train", {})
    assert [(each.task.job, each.task.item) for each in w.roll_call()] == [
        ("learn", "dexterity"),
        ("teach", "dexterity"),
    ]


def test_the_foreseen_cargo_is_what_arrives():
    w = world()
    w.schools[OAK].estate.at(FIELD).update(Wood=3)
    for to in (MINE, WOODS):
        add(w, OAK, FIELD, Job.MOVE, to=to, load={"Wood": 5, "Ore": 1})
    assert cargo(w, w.schools[OAK]) == {1: Counter(Wood=3), 2: Counter()}
    ending = ended(w)
    assert (stock(ending, OAK, MINE), stock(ending, OAK, WOODS)) == ({"Wood": 3}, {})


def test_spare_actions_go_to_the_second_task_which_then_goes_on():
    w, unit = camp_of(8, 8)
    w.schools[OAK].estate.at(FIELD).update(Wood=20)
    for member in w.roll_call():
        member.sheet.successes["charring"] = 50
    unit.give("Build", {"what": "Wooden bowyer", "then": "Fuel"})
    ending = ended(w)
    assert stock(ending, OAK, FIELD) == {"Fuel": 9, "Wood": 18, "Stone": 4}
    assert [each.sheet.routine for each in ending.world.roll_call()] == [Task(job=Job.CRAFT, item="Fuel")] * 2


def test_a_report_begins_with_the_worst_news():
    w = world()
    w.schools[OAK].estate.camps[FAR] = Camp()
    w.schools[OAK].estate.at(FAR).update(Wood=5)
    w.schools[ASH].estate.raid = Declaration(at=FAR, week=w.week)
    maimed, dead = add(w, OAK, job=Job.ARENA, to=TOWN), add(w, OAK, job=Job.ARENA, to=TOWN)
    add(w, ELM, job=Job.ARENA, to=TOWN)
    add(w, ASH, FAR, Job.RAID, "raze", FAR)
    finalise(w)
    w.fought = [won_by(fixture) for fixture in resolve(w)]
    w.fought[0].showings[maimed.key].legs_lost, dead.active, dead.dead = 1, False, True
    ending = resolve(w)
    worst = ["G02 died.", "Your camp at E2 was razed by Ash.", "G01 lost a leg."]
    assert ending.annals.reports[OAK][:3] == ending.world.schools[OAK].estate.blows == worst


def test_the_chronicle_tells_every_place():
    w = world(Theme.DUELS)
    w.settings = w.settings.model_copy(update={"arena_entries": 4})
    entered = [add(w, school, job=Job.ARENA, to=TOWN) for school in (OAK, ELM, ASH) for _ in range(4)]
    told = " ".join(ended(w).annals.news[Topic.ARENA])
    assert [member.name for member in entered if member.name not in told] == []


def test_a_full_map_of_schools_that_all_want_red_has_no_two_alike():
    taken = []
    for _ in range(24):
        taken.append(colours.distinct(colours.read("red"), taken))
    assert (len(set(taken)), taken[:2]) == (24, ["#e03131", colours.COLOURS["orange"]])
