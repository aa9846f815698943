import pytest

from bot.engine.careers import Counter
from bot.games.arena.game import GAME
from bot.games.arena.gear import FOR_SALE
from bot.games.arena.settings import Rules
from bot.games.arena.sheet import Gladiator
from tests.games.arena.support import career, offer, take

TRAIN, SHOP, EQUIP = Counter.TRAIN, Counter.SHOP, Counter.EQUIP


def test_levels_come_at_25_60_and_105_experience():
    assert [Gladiator(experience=points).level for points in (0, 24, 25, 59, 60, 104, 105)] == [1, 1, 2, 2, 3, 3, 4]


def test_a_level_buys_one_course_and_one_increase():
    fighter = career(experience=25)
    assert GAME.trainable(fighter) == "1 Weaponskill course and 1 increase to spend"
    take(TRAIN, fighter, "get_steady")
    take(TRAIN, fighter, "fatigue")
    assert (fighter.sheet.weaponskill, fighter.sheet.fatigue) == ((15, 35, 35, 10, 5), 31)
    assert not GAME.trainable(fighter)
    assert offer(TRAIN, fighter, "new_moves").closed == "No course to spend. Level 3 is 35 experience away."
    assert offer(TRAIN, fighter, "strength").closed == "No increase to spend. Level 3 is 35 experience away."


def test_a_course_without_a_foundation_names_the_one_to_take_first():
    fighter = career(experience=25, weaponskill=(15, 40, 30, 5, 10))
    assert offer(TRAIN, fighter, "fancy_tricks").closed == "Good actions cannot go below 5%. Take New Moves first."


@pytest.mark.parametrize(("key", "value", "increases"), [("strength", 10, 2), ("wounds", 19, 2), ("wounds", 20, 3)])
def test_increases_are_banked_until_the_point_is_paid(key, value, increases):
    fighter = career(experience=105, **{key: value})
    for _ in range(increases):
        assert getattr(fighter.sheet, key) == value
        take(TRAIN, fighter, key)
    assert (getattr(fighter.sheet, key), fighter.sheet.banked) == (value + 1, {})


@pytest.mark.parametrize(("key", "most"), [("tactics", 20), ("wounds", 25), ("fatigue", 60)])
def test_attributes_have_a_ceiling(key, most):
    assert f"cannot pass {most}" in offer(TRAIN, career(experience=25, **{key: most}), key).closed


def test_willpower_moves_by_one_for_nothing_once_a_level():
    assert offer(TRAIN, career(), "raise_willpower").closed
    fighter = career(experience=25, willpower=18)
    assert offer(TRAIN, fighter, "raise_willpower").closed == "Willpower stays between 5 and 18."
    take(TRAIN, fighter, "lower_willpower")
    assert (fighter.sheet.willpower, fighter.sheet.increases_spent) == (17, 0)
    assert "once with each new level" in offer(TRAIN, fighter, "lower_willpower").closed


def test_an_increase_is_worth_50_gold_only_where_the_league_allows_it():
    assert "gold" not in [each.key for each in GAME.stalls[TRAIN](career(experience=25)).offers]
    fighter = career(Rules(increase_as_gold=True), experience=25)
    assert offer(TRAIN, fighter, "gold").price == -50
    take(TRAIN, fighter, "gold")
    assert offer(TRAIN, fighter, "gold").closed


def test_the_shop_compares_with_what_is_in_use():
    detail = offer(SHOP, career(weapon="Short sword"), "buy Hand axe").detail
    assert detail.startswith("+2 damage, +1 load, Strength 12 (against Short sword).")


def test_the_shop_refuses_what_is_too_heavy_or_already_owned():
    fighter = career(locker=["Dagger"])
    assert offer(SHOP, fighter, "buy Mace").closed == "Mace needs Strength 11, not 10. Try /fighter train."
    assert offer(SHOP, fighter, "buy Dagger").closed == "Vex already owns this."


def test_a_purchase_is_put_to_use_and_the_old_item_kept():
    fighter = career(weapon="Dagger")
    take(SHOP, fighter, "buy Spear")
    assert (fighter.sheet.weapon, fighter.sheet.locker) == ("Spear", ["Dagger"])
    take(EQUIP, fighter, "use Dagger")
    assert (fighter.sheet.weapon, fighter.sheet.locker) == ("Dagger", ["Spear"])


def test_two_hands_on_the_weapon_leave_none_for_a_shield():
    fighter = career(shield="Buckler")
    take(SHOP, fighter, "buy Quarterstaff")
    take(SHOP, fighter, "buy Round shield")
    assert (fighter.sheet.shield, fighter.sheet.locker) == ("No shield", ["Buckler", "Round shield"])
    assert "takes both hands" in offer(EQUIP, fighter, "use Buckler").closed


def test_gear_sells_once_for_half_and_the_free_club_not_at_all():
    fighter = career(weapon="Short sword")
    assert offer(SHOP, fighter, "sell Short sword").price == -50
    take(SHOP, fighter, "sell Short sword")
    assert (fighter.sheet.weapon, fighter.sheet.locker) == ("Club", [])
    assert not [each for each in GAME.stalls[SHOP](fighter).offers if each.group == "Sell"]


def test_one_who_owns_everything_can_still_be_shown_it_on_one_shelf():
    everything = [item.name for items in FOR_SALE.values() for item in items.values() if item.price]
    assert 0 < sum(each.group == "Sell" for each in GAME.stalls[SHOP](career(locker=everything)).offers) <= 25
