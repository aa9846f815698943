"""What holds of any week of a campaign, whatever its orders."""

from collections import Counter
from copy import deepcopy

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.dice import Dice
from bot.games.schools.campaign import goods
from bot.games.schools.campaign.camps import Camp
from bot.games.schools.campaign.menus import ACTIVITIES, Unit
from bot.games.schools.campaign.world import Bid, Declaration, Lot, Theme
from bot.games.schools.land import TOWN
from tests.games.schools.campaign_week import (
    FIELD,
    OAK,
    WOODS,
    add,
    ended,
    world,
)


def busy_world(dice):
    """Scatter three feuding schools with goods, and give them random orders through the menus, and random bids."""
    w = world(dice.pick(list(Theme)))
    for school, home in zip(w.schools.values(), (FIELD, "D5", "F4"), strict=True):
        school.foes = set(dice.shuffled(w.schools)[:2])
        school.estate.camps[home] = Camp(buildings=dict.fromkeys(goods.WORKSHOP_SKILLS | {"training dummy": 0}, "wood"))
        for at in (TOWN, home, WOODS):
            school.estate.at(at).update({item: dice.roll(8) - 1 for item in (*goods.MATERIALS, "Horses")})
            for _ in range(dice.roll(2)):
                add(w, school.key, at, strength=7 + dice.roll())
    w.schools[OAK].estate.raid = Declaration(at="D5", week=2)
    for member in w.roll_call():
        unit = Unit(w, w.school_of(member), member.sheet.at)
        activity = dice.pick([each for each in ACTIVITIES if not unit.obstacle(each)])
        answers = {
            field.key: dice.pick(field.picks).value for field in unit.page(activity).fields if hasattr(field, "picks")
        }
        if activity != "Train":
            unit.give(activity, answers)
    w.lots = [Lot("Ore", 2, 1, dice.pick([None, *w.schools]), key) for key in (1, 2, 3)]
    w.bids = [
        Bid(key, dice.roll(3), lot.key) for key in w.schools for lot in w.lots if lot.seller != key and dice.chance(60)
    ]
    w.bids += [Bid(m.school, dice.roll(3), member=m.key, stat="strength") for m in w.roll_call() if dice.chance(40)]
    return w


def all_goods(w):
    held = (stock for school in w.schools.values() for stock in school.estate.stores.values())
    return sum(held, Counter()) + sum((Counter({lot.item: lot.count}) for lot in w.lots if lot.seller), Counter())


def all_money(w):
    return w.purse + sum(school.balance for school in w.schools.values()) + sum(bid.amount for bid in w.bids)


@settings(max_examples=20)
@given(st.integers())
def test_money_and_goods_are_conserved(seed):
    w = busy_world(Dice(seed))
    after = ended(w)
    annals = after.annals
    to_the_town = -sum(p.amount for _, p in annals.payments if p.cause in ("trainer", "auction", "sale"))
    assert all_money(after.world) == all_money(w) - to_the_town
    assert all_goods(after.world) + annals.used == all_goods(w) + annals.made
    assert all(
        count > 0 for each in after.world.schools.values() for s in each.estate.stores.values() for count in s.values()
    )


@settings(max_examples=20)
@given(st.integers())
def test_the_order_in_which_orders_came_does_not_matter(seed):
    one, dice = busy_world(Dice(seed)), Dice(seed, "shuffle")
    other = deepcopy(one)
    other.members, other.schools = (
        dict(dice.shuffled(other.members.items())),
        dict(dice.shuffled(other.schools.items())),
    )
    other.bids, other.lots = dice.shuffled(other.bids), dice.shuffled(other.lots)
    first, second = ended(one), ended(other)
    assert first.world == second.world
    assert (first.annals.news, first.annals.reports) == (second.annals.news, second.annals.reports)
