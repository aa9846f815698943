"""Buying from the town, at its fixed prices."""

from bot.engine.dice import Dice
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page, Pick, PickField
from bot.games.schools.campaign import house, kit, outlays
from bot.games.schools.campaign.menus import MOST_PICKS
from bot.games.schools.campaign.outlays import Kind, Outlay
from bot.games.schools.campaign.world import Ludus
from bot.league.campaign import founding
from bot.league.campaign.realm import Realm
from bot.league.core.session import Action


def _stamp(outlay: Outlay) -> str:
    """Put the price into a pick's value, so that nobody pays one that they were not shown."""
    return f"{outlay.price} {outlay.key}"[:100]


def form(realm: Realm) -> Page:
    """Ask what to buy of all that a school can afford, opening on what the house would."""
    world, school = realm.world, realm.mine()
    offers, free = outlays.on_offer(world, school), max(school.balance, 0)
    advised, why = house.purchase(world, school) or (None, "")
    affordable = sorted((each for each in offers if each.price <= free), key=lambda each: each != advised)
    if not affordable:
        raise Refusal(f"{world.money(free)} buys nothing more this week. Places in the arena earn money.")
    picks = tuple(
        Pick(_stamp(each), f"{each.noun[0].upper()}{each.noun[1:]}: {world.money(each.price)}", each.note)
        for each in affordable[:MOST_PICKS]
    )
    note = f"Suggested, as {why}" if why else "Paid at once"
    return Page(f"Spend: you have {world.money(free)}", (PickField("what", "What", picks, picks[0].value, note),))


def pay_for(act: Action, realm: Realm, school: Ludus, outlay: Outlay, dice: Dice, race: str = "") -> str:
    """Buy something for any school, and keep the world up with it. Return a sentence that says so."""
    world, row = realm.world, realm.row(school)
    summary = f"{school.name} paid {world.money(outlay.price)} for {outlay.noun}"
    outlays.deliver(world, school, outlay)
    if outlay.kind is Kind.HIRE:
        trained = outlays.veteran(world.settings, world.week) if outlay.key == outlays.VETERAN else None
        race = race or kit.people("", world.wares)
        hired = founding.hire(act, row, "", race, outlay.price, dice, trained[1] if trained else None)
        realm.welcome(hired)
        summary += f": {hired.name}, who waits in {world.settings.town}"
    else:
        act.pay(row, -outlay.price, "town", outlay.noun)
    school.balance = row.balance
    realm.keep(act, school, [world.members[outlay.member]] if outlay.member else [])
    return f"{summary}."


def buy(act: Action, realm: Realm, typed: Answers) -> str:
    """Buy what the visitor picked."""
    world, school = realm.world, realm.mine()
    outlay = next((each for each in outlays.on_offer(world, school) if _stamp(each) == typed.get("what")), None)
    if not outlay:
        raise Refusal("That is no longer on offer at that price, and most things are sold once a week. Press Spend.")
    if outlay.price > max(school.balance, 0):
        raise Refusal(f"That costs {world.money(outlay.price)}, and you have {world.free(school.balance)}.")
    if outlay.kind is Kind.HIRE:
        founding.require_a_vacancy(act, realm, school)
    realm.hear_from(act, school)
    summary = pay_for(act, realm, school, outlay, Dice(act.visit.office.secret()))
    act.log(summary)
    return summary
