import pytest

from bot.games.schools.attacks import bash, judge_roll, range_penalty, shoot, strike, throw
from bot.games.schools.events import Attacked, Exit, Injured, Rammed
from bot.games.schools.grappling import escape, grapple
from bot.games.schools.sheet import beast
from tests.games.schools.ring import only, rolling, sheet, staged

HIT, MISS = (3, 3, 3), (5, 5, 5)


def last(field):
    return only(Attacked, field.events)[-1]


@pytest.mark.parametrize(
    ("faces", "need", "roll"),
    [
        ((4, 4, 4), 12, "hit"),
        ((4, 4, 5), 12, "miss"),
        ((1, 1, 1), 2, "triple"),
        ((1, 1, 2), 2, "double"),
        ((1, 2, 2), 2, "hit"),
        ((4, 6, 6), 19, "miss"),
        ((5, 6, 6), 19, "drop"),
        ((6, 6, 6), 19, "break"),
        ((1, 1, 1, 1), 3, "miss"),
        ((1, 1, 1, 1), 4, "hit"),
        ((4, 5, 5, 5), 19, "hit"),
        ((5, 5, 5, 5), 24, "miss"),
        ((5, 5, 5, 6), 24, "drop"),
        ((5, 5, 6, 6), 24, "drop"),
        ((5, 6, 6, 6), 24, "break"),
        ((6, 6, 6, 6), 24, "break"),
    ],
)
def test_reading_an_attack_roll(faces, need, roll):
    assert judge_roll(faces, need, criticals=True) == roll


def test_without_criticals_only_dexterity_counts():
    assert judge_roll((1, 1, 1), 2, criticals=False) == "miss"
    assert judge_roll((6, 6, 6), 18, criticals=False) == "hit"


@pytest.mark.parametrize(
    ("attacker", "need", "damage"),
    [
        (sheet("Longsword"), 12, 4),
        (sheet("Longsword", disposition="aggressive"), 13, 5),
        (sheet("Longsword", disposition="berzerker"), 10, 6),
        (sheet("Longsword", armour="Leather", shield="Large shield"), 9, 4),
        (sheet("Longsword", armour="Plate", dexterity=16), 10, 4),
        (sheet("Longsword", legs_lost=1), 10, 4),
        (sheet("Longsword", race="Dwarf"), 12, 4),
        (sheet("Wooden longsword", disposition="aggressive"), 13, 2),
    ],
)
def test_disposition_and_gear_change_the_roll_and_the_damage(attacker, need, damage):
    field, a, b = staged(attacker, sheet())
    strike(rolling(field, *HIT, 2, 2), a, b)
    assert (last(field).need, last(field).damage) == (need, damage)


@pytest.mark.parametrize(("weapon", "damage"), [("1H Axe", 4), ("1H Hammer", 3)])
def test_a_dwarf_adds_one_with_axes_and_hammers(weapon, damage):
    field, a, b = staged(sheet(weapon, race="Dwarf"), sheet())
    strike(rolling(field, *HIT, 1), a, b)
    assert last(field).damage == damage


@pytest.mark.parametrize(
    ("target", "wound"),
    [
        (sheet("Longsword", armour="Chainmail", shield="Large shield"), 2),
        (sheet("2H Spear", armour="Chainmail", shield="Large shield"), 4),
        (sheet(armour="Plate", shield="Large shield"), 0),
        (beast("Bear"), 5),
    ],
)
def test_armour_hide_and_a_shield_in_use_stop_damage(target, wound):
    field, a, b = staged(sheet("Longsword"), target)
    strike(rolling(field, *HIT, 3, 4), a, b)
    assert b.strength - b.left == wound


def test_multipliers_add_and_come_before_wood_and_armour():
    field, a, b = staged(sheet("Wooden 2H Spear"), sheet(armour="Leather"))
    a.run = 2
    strike(rolling(field, 1, 1, 1, 1), a, b)
    assert (last(field).damage, last(field).wound) == (7, 5)


@pytest.mark.parametrize(("run", "line", "damage"), [(1, 2, 3), (2, 2, 6), (2, 3, 3)])
def test_a_straight_charge_doubles_a_pole(run, line, damage):
    field, a, b = staged(sheet("2H Spear"), sheet(), pole_line=line)
    a.run = a.moved = run
    strike(rolling(field, *HIT, 1), a, b)
    assert last(field).damage == damage


@pytest.mark.parametrize(("moved", "need"), [(0, 14), (1, 12)])
def test_a_pole_that_stands_still_gets_two_against_a_charge(moved, need):
    field, a, b = staged(sheet("2H Spear"), sheet("Longsword"))
    a.moved, b.moved = moved, 3
    strike(rolling(field, *MISS), a, b)
    assert last(field).need == need


@pytest.mark.parametrize(
    ("change", "need"),
    [({"facing": 2}, 12), ({"facing": 1}, 14), ({"facing": 0}, 16), ({"down": True}, 16), ({"stooping": True}, 16)],
)
def test_side_rear_and_fallen(change, need):
    field, a, b = staged(sheet("Longsword"), sheet())
    for name, value in change.items():
        setattr(b, name, value)
    strike(rolling(field, 4, 6, 6), a, b)
    assert last(field).need == need


@pytest.mark.parametrize(("exposed", "need"), [(False, 12), (True, 13)])
def test_exposed_makes_the_aggressive_easier_to_hit(exposed, need):
    field, a, b = staged(sheet("Longsword"), sheet(disposition="aggressive"), exposed=exposed)
    strike(rolling(field, *MISS), a, b)
    assert last(field).need == need


def test_each_miss_at_a_defensive_foe_costs_a_point_until_a_hit():
    field, a, b = staged(sheet("Longsword"), sheet(disposition="defensive"))
    b.guarding = True
    for faces in [(4, 4, 4, 4), (4, 4, 4, 4), (1, 2, 3, 4, 1, 1), (4, 4, 4, 4)]:
        strike(rolling(field, *faces), a, b)
    assert [attack.need for attack in only(Attacked, field.events)] == [12, 11, 10, 12]
    assert b.counter


@pytest.mark.parametrize(("faces", "lying"), [((5, 6, 6), ["Longsword"]), ((6, 6, 6), [])])
def test_seventeen_drops_the_weapon_and_eighteen_breaks_it(faces, lying):
    field, a, b = staged(sheet("Longsword"), sheet())
    strike(rolling(field, *faces), a, b)
    assert a.weapon == ""
    assert [litter.weapon for litter in field.melee.litter] == lying


def test_a_beast_cannot_drop_its_fangs():
    field, wolf, b = staged(beast("Wolf"), sheet())
    strike(rolling(field, 6, 6, 6), wolf, b)
    assert wolf.weapon == "Fangs"


def test_eight_in_a_turn_floors_but_only_one_blow_risks_a_crit():
    field, a, b = staged(sheet("Longsword"), sheet())
    strike(rolling(field, *HIT, 2, 2), a, b)
    assert not b.down
    strike(rolling(field, *HIT, 2, 2), a, b)
    assert b.down


def test_a_bear_needs_sixteen_to_fall():
    field, a, bear = staged(sheet("Longsword"), beast("Bear"))
    strike(rolling(field, *HIT, 6, 6, 2), a, bear)
    assert (bear.left, bear.down) == (20, False)


@pytest.mark.parametrize(
    ("weapon", "face", "injury", "weeks", "out"),
    [
        ("Longsword", 3, "arm", 0, Exit.MAIMED),
        ("Longsword", 4, "leg", 0, Exit.MAIMED),
        ("Longsword", 5, "leg", 0, Exit.MAIMED),
        ("Longsword", 6, "head", 0, Exit.KILLED),
        ("Mace", 2, "crushed", 2, None),
        ("Mace", 3, "crushed", 3, None),
        ("Mace", 6, "crushed", 4, None),
    ],
)
def test_a_major_crit(weapon, face, injury, weeks, out):
    field, a, b = staged(sheet(weapon), sheet())
    strike(rolling(field, *HIT, 4, 5, 1, face), a, b)
    assert only(Injured, field.events) == [Injured(1, 0, face, injury, weeks)]
    assert b.out is out


@pytest.mark.parametrize(("left", "out"), [(8, None), (7, Exit.KNOCKED_OUT), (2, Exit.KNOCKED_OUT), (1, Exit.KILLED)])
def test_out_at_zero_and_dead_at_minus_strength(left, out):
    field, a, b = staged(sheet("Longsword"), sheet("Dagger", strength=6))
    b.left = left
    strike(rolling(field, *HIT, 3, 4), a, b)
    assert b.out is out
    assert len(field.melee.litter) == bool(out)


def test_range_penalties():
    assert [range_penalty(hexes) for hexes in (6, 7, 10, 11, 13, 14, 16, 17)] == [0, 1, 1, 2, 2, 3, 3, 4]


@pytest.mark.parametrize(
    ("bow", "dexterity", "shots", "pause"),
    [
        ("Shortbow", 14, 1, 0),
        ("Shortbow", 15, 2, 0),
        ("Longbow", 17, 1, 0),
        ("Longbow", 18, 2, 0),
        ("Light Xbow", 13, 1, 1),
        ("Light Xbow", 14, 1, 0),
        ("Heavy Xbow", 15, 1, 2),
        ("Heavy Xbow", 16, 1, 1),
    ],
)
def test_rate_of_fire_goes_by_dexterity_after_armour_without_disposition(bow, dexterity, shots, pause):
    archer = sheet(bow, strength=15, dexterity=dexterity + 2, armour="Leather", disposition="aggressive")
    field, a, b = staged(archer, sheet(), start_distance=7)
    shoot(rolling(field, *(4, 6, 6) * shots), a, b)
    assert [attack.need for attack in only(Attacked, field.events)] == [dexterity] * shots
    assert a.reloading == pause


def test_a_throw_loses_one_a_hex_and_lands_by_the_target():
    field, a, b = staged(sheet("Longsword", "Mace"), sheet(), start_distance=3)
    throw(rolling(field, *HIT, 2, 2), a, b, "Mace")
    assert (last(field).need, b.left, a.weapon, a.spares) == (9, 9, "Longsword", [])
    assert [(litter.weapon, litter.at) for litter in field.melee.litter] == [("Mace", b.at)]


@pytest.mark.parametrize(
    ("strength", "save", "fell"), [(12, (4, 4, 5), True), (12, (4, 4, 4), False), (11, (6, 6), False)]
)
def test_a_shield_bash_floors_a_foe_who_fails_a_save(strength, save, fell):
    field, a, b = staged(sheet("Mace", shield="Small shield", strength=strength), sheet())
    bash(rolling(field, *HIT, *save), a, b)
    assert only(Rammed, field.events) == [Rammed(0, 1, 12, save, fell)]
    assert (b.down, b.left) == (fell, 12)


@pytest.mark.parametrize(("face", "in_hand"), [(1, ""), (2, ""), (3, "Dagger"), (4, "Dagger")])
def test_a_hold_takes_both_down_with_nothing_but_daggers(face, in_hand):
    field, a, b = staged(sheet("Large dagger"), sheet("Longsword", "Dagger", shield="Small shield"))
    grapple(rolling(field, face), a, b)
    assert (a.down, b.down, a.grappling, b.grappling) == (True, True, 1, 0)
    assert (a.weapon, b.weapon, b.shield) == ("Large dagger", in_hand, "")


@pytest.mark.parametrize(("faces", "left"), [((5,), 12), ((6, 1, 2), 9)])
def test_five_repels_a_grappler_and_six_also_hits(faces, left):
    field, a, b = staged(sheet(), sheet("Longsword"))
    grapple(rolling(field, *faces), a, b)
    assert (a.grappling, a.left) == (None, left)


@pytest.mark.parametrize(("weapons", "foe", "damage"), [(["Dagger"], 12, 7), ([], 13, 1), ([], 12, 2), ([], 11, 3)])
def test_wrestling_damage(weapons, foe, damage):
    field, a, b = staged(sheet(*weapons), sheet(strength=foe))
    grapple(rolling(field, 1), a, b)
    strike(rolling(field, *MISS, 5), a, b)
    assert (last(field).need, last(field).damage) == (16, damage)


@pytest.mark.parametrize(("dexterity", "face", "free"), [(13, 3, True), (13, 4, False), (12, 1, True), (12, 2, False)])
def test_escaping_a_grapple(dexterity, face, free):
    field, a, b = staged(sheet(dexterity=dexterity), sheet())
    grapple(rolling(field, 1), b, a)
    escape(rolling(field, face), a, b)
    assert (a.grappling is None, a.down) == (free, not free)
