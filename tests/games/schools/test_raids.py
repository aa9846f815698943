import pytest

from bot.engine.dice import Dice
from bot.engine.simulation import outcome_of, play_out
from bot.games.schools.attacks import batter, shoot, strike
from bot.games.schools.events import Attacked, Battered, Grappled, Left, Moved, TurnBegan
from bot.games.schools.field import Field
from bot.games.schools.game import GAME
from bot.games.schools.ground import Ground, Material, camp, ground_of
from bot.games.schools.muster import muster
from bot.games.schools.summary import summarise
from tests.games.schools.ring import (
    any_fighter,
    any_raid,
    bout_of,
    events_of,
    only,
    random_sheets,
    rolling,
    sheet,
    staged,
)

WOOD, STONE = Material.WOOD, Material.STONE
FORT = camp([STONE] * 6, {"smithy": STONE, "bowyer": WOOD})
AXE, BOW = sheet("2H Axe", strength=15), sheet("Longbow")
WALL_TOP, OUTSIDE, INSIDE = (-3, -1), (-4, -1), (-2, -1)


def raid(*sheets, ground=FORT, **options):
    return bout_of(*sheets, kind="raid", ground=ground, **options)


def test_a_camp_has_six_sections_a_gate_and_its_buildings():
    works = camp([STONE, WOOD, None, WOOD, WOOD, WOOD], {"bowyer": WOOD, "smithy": STONE}).works
    assert [(work.name, work.section, work.hp) for work in works] == [
        ("gate", None, 100),
        ("wall", 0, None),
        *[("palisade", section, 100) for section in (1, 3, 4, 5)],
        ("bowyer", None, 50),
        ("smithy", None, None),
    ]


def test_the_ground_survives_in_a_stored_bout():
    stored = GAME.stored_bout.dump_json(raid(AXE, BOW))
    assert ground_of(GAME.stored_bout.validate_json(stored)) == FORT


def test_defending_archers_start_on_the_wall_and_the_rest_in_the_yard():
    bout = raid(AXE, BOW, AXE, sides=[0, 1, 1])
    field = Field(bout, muster(bout), Dice())
    raider, archer, guard = field.melee.fighters
    assert (raider.at, archer.at in field.ramparts, guard.at in field.yard) == ((-12, 0), True, True)


def test_walls_have_stairs_on_the_inside_only():
    field, *_ = staged(AXE, BOW, kind="raid", ground=FORT, at=[(-9, 0), (0, 0)])
    assert field.can_step(INSIDE, WALL_TOP)
    assert not field.can_step(OUTSIDE, WALL_TOP)
    assert not field.can_step(WALL_TOP, OUTSIDE)


def test_walls_block_shots_except_to_and_from_their_top():
    field, *_ = staged(AXE, BOW, kind="raid", ground=FORT)
    assert not field.sees((-8, 0), (0, 0))
    assert field.sees((-8, 0), (4, 0))
    assert field.sees((4, 0), (-8, 0))


def test_battlements_cost_four_from_outside_and_nothing_from_above():
    field, a, b = staged(BOW, BOW, kind="raid", ground=FORT, at=[(-7, -1), WALL_TOP])
    shoot(rolling(field, 4, 6, 6), a, b)
    shoot(rolling(field, 4, 6, 6), b, a)
    assert [attack.need for attack in field.events] == [8, 12]


def test_high_ground_costs_an_attacker_two():
    field, a, b = staged(AXE, BOW, ground=Ground(radius=5, raised=((1, 0),)))
    strike(rolling(field, 4, 6, 6), a, b)
    assert field.events[0].need == 10


def test_an_archer_takes_high_ground():
    events = events_of(bout_of(BOW, AXE, ground=Ground(radius=9, raised=((-7, -1),)), start_distance=18))
    assert Moved(0, (-7, -1), 2, "climb") in events


def test_a_palisade_that_gives_way_opens_and_drops_whoever_is_on_it():
    field, a, b = staged(AXE, BOW, kind="raid", ground=camp([WOOD] * 6, {}), at=[OUTSIDE, WALL_TOP])
    section = field.built[WALL_TOP]
    field.melee.works[section] = 10
    batter(rolling(field, 3, 3, 3), a, section)
    assert (field.melee.works[section], b.down) == (1, False)
    batter(rolling(field, 1, 1, 1), a, section)
    assert (field.melee.works[section], b.down, field.joined(OUTSIDE, WALL_TOP)) == (0, True, True)


def test_raiders_break_the_gate_of_a_stone_fort_and_hunt_down_the_archer():
    bout = raid(*[sheet("2H Axe", strength=15, dexterity=16, armour="Plate")] * 4, BOW, sides=[0, 0, 0, 0, 1])
    events = events_of(bout)
    assert [work.name for work in summarise(bout, events).destroyed] == ["gate"]
    assert only(Attacked, events)[0].style == "shot"
    assert events[-1].winner == 0


def test_raiders_walk_through_a_gap_rather_than_batter():
    assert not only(Battered, events_of(raid(AXE, AXE, ground=camp([STONE, None, *[STONE] * 4], {}))))


def test_raiders_told_to_wreck_buildings_do():
    wrecker = sheet("2H Axe", strength=15, target="buildings")
    bout = raid(wrecker, sheet(wish="range", strength=60), ground=camp([None] * 6, {"bowyer": WOOD}))
    assert [work.name for work in summarise(bout, events_of(bout)).destroyed] == ["bowyer"]


def test_a_camp_that_holds_until_turn_sixty_is_saved():
    outcome = outcome_of(GAME, raid(sheet(), AXE), "seed")
    assert (outcome.winner, outcome.ending, outcome.turns) == (1, "nightfall", 60)


@pytest.mark.parametrize("seed", range(8))
def test_armed_raids_are_fought_to_a_finish(seed):
    ground = camp([(WOOD, STONE)[seed % 2]] * 6, {"bowyer": WOOD})
    bout = raid(*random_sheets(10, seed), sides=[0] * 6 + [1] * 4, ground=ground)
    assert outcome_of(GAME, bout, "seed").ending != "nightfall"


def unruly_bouts():
    yield from map(any_raid, range(30))
    for seed in range(100):
        dice = Dice("unruly", seed)
        yield bout_of(*[any_fighter(dice) for _ in range(2 if seed % 10 else 8)], kind="arena")


def test_whatever_the_orders_nobody_dithers_overlaps_or_walks_into_a_wall():
    for bout in unruly_bouts():
        quiet = 0
        for step in play_out(GAME, bout, "seed"):
            field = Field(bout, step.state, Dice())
            assert len(field.occupants) == len(field.active())
            assert all(at in field.hexes and (at not in field.built or at in field.ramparts) for at in field.occupants)
            for event in step.events:
                quiet = (
                    0
                    if isinstance(event, Attacked | Battered | Grappled | Left)
                    else quiet + isinstance(event, TurnBegan)
                )
                assert quiet <= 6
