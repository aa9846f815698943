"""The market, the caravan and the trainer: sealed bids, and the winner pays their own."""

from collections.abc import Iterable

from bot.engine.careers import ESCROW
from bot.engine.dice import Dice
from bot.games.schools.campaign.goods import HORSES, MATERIALS, wares_of
from bot.games.schools.campaign.orders import fully_trained
from bot.games.schools.campaign.work import precedence
from bot.games.schools.campaign.world import Annals, Bid, Lot, Topic, World
from bot.games.schools.land import TOWN
from bot.games.schools.settings import SchoolSettings

TRAINER_SLOTS = 3


def caravan(week: int, settings: SchoolSettings, dice: Dice) -> list[Lot]:
    """Return what the caravan brings in a week, if it comes: horses, then steel and materials by turns."""
    if week % settings.caravan_weeks:
        return []
    known = wares_of(settings.world)
    steel = dice.shuffled(name for name in known.gear if not name.startswith("Wooden ") and name not in known.withdrawn)
    stuff = dice.shuffled(MATERIALS)
    wares = [(HORSES, 1)]
    while len(wares) < settings.caravan_lots and (steel or stuff):
        wares.append(
            (stuff.pop(), 2 + dice.roll()) if stuff and (len(wares) % 3 == 2 or not steel) else (steel.pop(), 1)
        )
    return [Lot(item, count, known.worth[item] * count // 2) for item, count in wares[: settings.caravan_lots]]


def _best_first(world: World, bids: Iterable[Bid], contest: str) -> list[Bid]:
    def rank(bid: Bid) -> tuple[int, tuple[int, int], str]:
        pupil = world.members.get(bid.member or 0)
        return -bid.amount, precedence(world, world.schools[bid.school], contest), pupil.name if pupil else ""

    return sorted(bids, key=rank)


def _sell(world: World, annals: Annals, lot: Lot) -> None:
    wares, seller = world.wares.amount(lot.item, lot.count), world.schools.get(lot.seller or 0)
    bids = _best_first(world, (bid for bid in world.bids if bid.lot == lot.key), wares)
    for bid in bids:
        annals.pay(world.schools[bid.school], bid.amount, ESCROW, f"{wares}, released")
    if not bids:
        if seller:
            seller.estate.at(TOWN)[lot.item] += lot.count
            annals.report(seller, f"Nobody bid for {wares}, which went back to your bank.")
        return
    buyer, price = world.schools[bids[0].school], bids[0].amount
    annals.pay(buyer, -price, "auction", wares)
    buyer.estate.at(TOWN)[lot.item] += lot.count
    annals.report(buyer, f"You won {wares} for {world.money(price)}, now in your bank.")
    if seller:
        annals.pay(seller, price, "sale", wares)
        annals.report(seller, f"You sold {wares} to {buyer.name} for {world.money(price)}.")
    else:
        annals.made[lot.item] += lot.count
    source = seller.name if seller else "the caravan"
    annals.announce(Topic.TOWN, f"{buyer.name} bought {wares} from {source} for {world.money(price)}.")
    for bid in bids[1:]:
        annals.report(world.schools[bid.school], f"Your bid for {wares} lost, and {world.money(bid.amount)} came back.")


def _train(world: World, annals: Annals) -> None:
    slots = TRAINER_SLOTS
    for bid in _best_first(world, (bid for bid in world.bids if bid.member), "trainer"):
        school, pupil = world.schools[bid.school], world.members.get(bid.member or 0)
        annals.pay(school, bid.amount, ESCROW, "the trainer, released")
        if not pupil or not pupil.active or pupil.sheet.at != TOWN or fully_trained(pupil):
            annals.report(
                school, f"The trainer had no pupil in town for your {world.money(bid.amount)}, and sent it back."
            )
        elif not slots:
            annals.report(school, f"Your bid to train {pupil.name} lost, and {world.money(bid.amount)} came back.")
        else:
            slots -= 1
            annals.pay(school, -bid.amount, "trainer", pupil.name)
            setattr(pupil.sheet, bid.stat, getattr(pupil.sheet, bid.stat) + 1)
            raised = f"{bid.stat.title()} {getattr(pupil.sheet, bid.stat)} for {world.money(bid.amount)}"
            annals.report(school, f"The trainer took {pupil.name} to {raised}.")
            annals.announce(Topic.TOWN, f"The trainer took {pupil.name} ({school.name}) to {raised}.")


def settle(world: World, annals: Annals) -> None:
    """Fill the trainer's slots, sell every lot, and let all escrow go."""
    _train(world, annals)
    for lot in sorted(world.lots, key=lambda lot: (lot.item, lot.count, lot.reserve, lot.seller or 0, lot.key)):
        _sell(world, annals, lot)
    world.lots, world.bids = (), ()
