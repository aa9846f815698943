"""Throwing, two hands and grappling, as the source has them, and how the fallen are told."""

from dataclasses import replace

import pytest

from bot.engine.dice import Dice
from bot.games.schools import events as e
from bot.games.schools.arming import pick_up, salvage
from bot.games.schools.beats import Beats
from bot.games.schools.grappling import grapple
from bot.games.schools.muster import muster
from bot.games.schools.orders import Disposition
from bot.games.schools.turn import play_turn
from tests.games.schools.ring import bout_of, events_of, only, rolling, sheet, staged


@pytest.mark.parametrize("orders", [{"disposition": "berzerker"}, {"wish": "throw"}])
@pytest.mark.parametrize("gap", [3, 5, 8])
def test_a_thrower_opens_with_a_throw_whoever_closes_first(orders, gap):
    bout = bout_of(sheet("Longsword", "1H Axe", **orders), sheet("Wooden dagger"), start_distance=gap)
    fights = ([each for each in only(e.Attacked, events_of(bout, str(seed))) if each.seat == 0] for seed in range(40))
    assert {(attacks[0].style, attacks[0].weapon) for attacks in fights if attacks} == {("throw", "1H Axe")}


def test_nobody_throws_who_began_the_turn_engaged():
    field, *_ = staged(sheet("Longsword", "1H Axe", wish="throw", dexterity=15), sheet("Longsword"))
    field.dice = Dice("any")
    play_turn(field)
    assert only(e.Attacked, field.events)[0].style == "blow"


@pytest.mark.parametrize(("disposition", "held"), [("berzerker", "2H Sword"), ("standard", "Longsword")])
def test_only_a_berzerker_starts_with_two_hands(disposition, held):
    fighter = muster(bout_of(sheet("Longsword", "2H Sword", strength=14, disposition=disposition), sheet())).fighters[0]
    assert (fighter.weapon, sorted([fighter.weapon, *fighter.spares])) == (held, ["2H Sword", "Longsword"])


def test_going_berzerk_at_the_bell_also_readies_two_hands():
    field, fighter, _ = staged(sheet("Longsword", "2H Sword", strength=14, dexterity=18), sheet("Longsword"))
    fighter.orders, field.dice = fighter.orders._replace(disposition=Disposition.BERZERKER), Dice("any")
    play_turn(field)
    assert only(e.Attacked, field.events)[0].weapon == "2H Sword"


def test_a_hold_leaves_shield_and_weapons_on_the_hex_to_be_picked_up_again():
    field, one, other = staged(sheet(), sheet("Longsword", "Mace", "Dagger", shield="Small shield"))
    grapple(rolling(field, 1), one, other)
    assert [(each.weapon, each.at) for each in field.melee.litter] == [
        (name, other.at) for name in ("Longsword", "Mace", "Small shield")
    ]
    assert (other.weapon, other.spares, other.shield) == ("", ["Dagger"], "")
    pick_up(field, other, salvage(field, other, 1))
    assert (other.weapon, other.shield) == ("Longsword", "Small shield")


@pytest.mark.parametrize(("edition", "deck"), [(1, "miss.blade"), (2, "miss.fallen")])
def test_a_floored_fighter_does_not_duck(edition, deck):
    beats = Beats(replace(bout_of(sheet("Longsword"), sheet("Longsword")), edition=edition))
    miss = e.Attacked(0, 1, "Longsword", "blow", "fallen", 16, (6, 5, 5), "miss")
    beats.of([e.Rammed(0, 1, 12, (6, 6, 6), fell=True)])
    assert [beat.parts[0][0] for beat in beats.of([miss, e.Did(1, "stand")])] == [deck, "deed.stand"]
    assert beats.of([replace(miss, edge="")])[0].parts[0][0] == "miss.blade"
