"""Auctions. A bid is sealed: only the school that made it is ever shown that it exists."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.errors import Refusal
from bot.engine.forms import NumberField, Page, Pick, PickField
from bot.engine.names import find, fold, listed
from bot.games.schools.campaign.auctions import TRAINER_SLOTS
from bot.games.schools.campaign.orders import fully_trained
from bot.games.schools.campaign.world import Bid, Lot, Ludus, Member
from bot.games.schools.land import TOWN
from bot.games.schools.tasks import STATS
from bot.league.campaign.countdown import HOW_TO_BID, LotOffer, offer
from bot.league.campaign.realm import Realm, is_paused
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.suggestions import Suggestions, narrowed
from bot.store import schools
from bot.store.actions import Weight
from bot.store.campaign import BidRow, LotRow, Week
from bot.store.schools import School
from bot.store.sentences import say

MOST_MONEY = 1_000_000
LOTS_A_SCHOOL = 5
TRAINER = {f"Trainer: {stat.title()}": stat for stat in STATS}


@dataclass(frozen=True, slots=True)
class Market:
    """What is on sale, with the visitor's own bids and free money if they have a school."""

    league_id: int
    week: Week
    lots: Sequence[Pick]
    biddable: Sequence[Pick]
    bids: Sequence[Pick]
    balance: str
    selling: Sequence[Pick] = ()
    paused: bool = False
    free: str = ""  # the balance in words that follow "You have"


def _pick(realm: Realm, lot: Lot) -> Pick:
    seller = realm.world.schools[lot.seller].name if lot.seller else "The caravan"
    note = f"{seller} asks {lot.reserve:,}; worth {realm.world.wares.worth[lot.item] * lot.count:,}"
    return Pick(f"#{lot.key}", f"#{lot.key}: {realm.world.wares.amount(lot.item, lot.count)}", note)


def _market(realm: Realm) -> Market:
    s, week = realm.s, realm.open_week()
    mine = schools.owned(s.db, s.league.id, s.user_id)
    trainer = [Pick(name, name, f"+1 for a gladiator in town. The top {TRAINER_SLOTS} bids win") for name in TRAINER]
    lots = sorted(realm.world.lots, key=lambda lot: bool(lot.seller))
    own = [bid for bid in realm.bids if mine and bid.school_id == mine.id]

    def within_reach(price: int, lot_id: int | None) -> bool:
        held = max((bid.amount for bid in own if bid.lot_id == lot_id), default=0)  # a new bid would replace it
        return bool(mine and mine.balance + held >= price)

    may_train = mine and within_reach(1, None) and _trainable(realm, realm.world.schools[mine.id])
    wanted = [lot for lot in lots if mine and lot.seller != mine.id and within_reach(lot.reserve, lot.key)]
    return Market(
        s.league.id,
        week,
        [*trainer, *(_pick(realm, lot) for lot in lots)],
        [*(trainer if may_train else ()), *(_pick(realm, lot) for lot in wanted)],
        [Pick(str(bid.id), f"{realm.subject(bid)}: {realm.world.money(bid.amount)}") for bid in own],
        realm.world.money(mine.balance) if mine else "",
        [_pick(realm, lot) for lot in lots if mine and lot.seller == mine.id],
        is_paused(s, week),
        realm.world.free(mine.balance) if mine else "",
    )


@lookup
def market(s: Session, league_id: int | None = None) -> Market:
    """Show this week's auctions."""
    return _market(Realm(s, league_id, "/shop"))


@action
def sell(act: Action, item: str, quantity: int, reserve: int) -> str:
    """Take goods out of the bank and put them up for auction."""
    realm = Realm(act, instead="/shop")
    school, week = realm.mine(), realm.open_week()
    bank = school.estate.at(TOWN)
    item = realm.world.wares.named(item, +bank)
    if not bank[item]:
        raise Refusal(
            f"Your bank holds no {realm.world.wares.label(item)}. Only goods in town can be sold: see /school bank."
        )
    NumberField("quantity", "The quantity", 1, bank[item]).read(str(quantity))
    NumberField("reserve", "The lowest price", 1, MOST_MONEY).read(str(reserve))
    if sum(lot.school_id == school.key for lot in realm.lots) >= LOTS_A_SCHOOL:
        raise Refusal(f"A school can offer {LOTS_A_SCHOOL} lots a week. Sell the rest next week.")
    bank[item] -= quantity
    realm.keep(act, school)
    lot = realm.offer(act, Lot(item, quantity, reserve, school.key))
    summary = offer(act.db, act.league, lot)
    act.log(summary)
    text = say(HOW_TO_BID, summary)
    act.post(LotOffer(text=text, until=week.deadline, week_id=week.id, phase=week.phase, lot_id=lot.id))
    return say("{} If nobody bids, it goes back to your bank. /auction list can withdraw it.", summary)


@action
def withdraw_lot(act: Action, league_id: int, lot_id: int) -> Market:
    """Return one of the visitor's lots to the bank. Any bids on it go back, and the seller does not learn of them."""
    realm = Realm(act, league_id)
    school, _, lot = realm.mine(), realm.open_week(), act.db.find(LotRow, lot_id)
    if not lot or lot.school_id != school.key:
        raise Refusal("You have no such lot any more. /auction list shows those that stand.")
    summary = f"{school.name} withdrew {realm.world.wares.amount(lot.item, lot.quantity)} from auction."
    for row in [each for each in realm.bids if each.lot_id == lot.id]:
        realm.release(act, row)
        act.notify(
            act.db.get(School, row.school_id).owner_id,
            say("{} Your {} is free again.", summary, realm.world.money(row.amount)),
        )
    school.estate.at(TOWN)[lot.item] += lot.quantity
    realm.keep(act, school)
    act.db.remove(lot)
    act.log(summary, Weight.SEALED)
    return _market(Realm(act))


def _lot(realm: Realm, school: Ludus, typed: str) -> Lot | str:
    """Find a lot by its number, its label or its goods, or else the attribute that the trainer is to raise."""
    lots = sorted(realm.world.lots, key=lambda lot: lot.seller == school.key)
    same = [lot for lot in lots if fold(realm.world.wares.label(lot.item)) == fold(typed)]
    if len(others := [lot for lot in same if lot.seller != school.key]) > 1:
        raise Refusal(f"Several lots hold that. Say which: {listed((f'#{lot.key}' for lot in others), 'or')}.")
    named: dict[str, Lot | str] = {**TRAINER, **{_pick(realm, lot).label: lot for lot in lots}}
    short: dict[str, Lot | str] = {
        **{
            name: lot
            for lot in lots
            for name in (f"#{lot.key}", str(lot.key), realm.world.wares.amount(lot.item, lot.count))
        },
        **{stat: stat for stat in STATS},
    }
    found = same[0] if same else next((each for name, each in short.items() if fold(name) == fold(typed)), None)
    return found or find(typed, named, "lot", "See /auction list.")


def _trainable(realm: Realm, school: Ludus) -> list[Member]:
    """List those whom the trainer could take: in town at the end of the week, with points to gain."""
    roster = realm.world.roster(school)
    return [each for each in roster if (each.task.to or each.sheet.at) == TOWN and not fully_trained(each)]


def _pupils(realm: Realm, school: Ludus) -> list[Member]:
    if found := _trainable(realm, school):
        return found
    raise Refusal("The trainer needs a gladiator with under 30 points who will be in town. See /orders.")


def _pupil(realm: Realm, school: Ludus, name: str) -> Member:
    pupils = {each.name: each for each in _pupils(realm, school)}
    if not name and len(pupils) > 1:
        raise Refusal(f"Say whom to train with the fighter option: {listed(pupils, 'or')}.")
    return find(name or next(iter(pupils)), pupils, "gladiator of yours whom the trainer can take")


@lookup
def bid_form(s: Session, league_id: int, typed: str) -> Page:
    """Ask for a bid."""
    realm = Realm(s, league_id)
    school, _ = realm.mine(), realm.open_week()
    lot, note = (
        _lot(realm, school, typed),
        f"You have {realm.world.free(school.balance)}. A winner pays their own bid",
    )
    own = [bid for bid in realm.bids if bid.school_id == school.key]
    if isinstance(lot, Lot):
        amount = next((str(bid.amount) for bid in own if bid.lot_id == lot.key), "")
        return Page(
            _pick(realm, lot).label, (NumberField("amount", "Your bid", lot.reserve, MOST_MONEY, amount, note),)
        )
    pupils = _pupils(realm, school)
    picks = tuple(Pick(m.name, m.name, f"{lot.title()} {getattr(m.sheet, lot)}") for m in pupils)
    standing = ((m.name, str(bid.amount)) for m in pupils for bid in own if (bid.fighter_id, bid.stat) == (m.key, lot))
    name, amount = next(standing, (picks[0].value, ""))
    who = PickField("fighter", "Who trains", picks, name)
    return Page(f"Trainer: {lot.title()}", (who, NumberField("amount", "Your bid", 1, MOST_MONEY, amount, note)))


@action
def bid(act: Action, typed: str, amount: int, fighter: str = "", league_id: int | None = None) -> Market:
    """Place a bid, in place of the school's last for the same thing, and hold its money."""
    realm = Realm(act, league_id, "/shop")
    school, week = realm.mine(), realm.open_week()
    lot, row = _lot(realm, school, typed), realm.row(school)
    if isinstance(lot, Lot) and lot.seller == school.key:
        raise Refusal("That is your own lot, and you cannot bid on it.")
    NumberField("amount", "A bid", lot.reserve if isinstance(lot, Lot) else 1, MOST_MONEY).read(str(amount))
    if isinstance(lot, Lot):
        made = Bid(school.key, amount, lot.key)
        # An undo that removes the lot must take the bid along. Week-old schools are tied to a caravan already.
        if lot.seller or realm.estates[school.key].founded == week.number:
            act.db.save(act.db.get(LotRow, lot.key))
    else:
        made = Bid(school.key, amount, member=_pupil(realm, school, fighter).key, stat=lot)
    free = row.balance
    for old in [b for b in realm.bids if (b.school_id, b.lot_id, b.fighter_id) == (made.school, made.lot, made.member)]:
        realm.release(act, old)
    if amount > row.balance:
        held = (
            f", and {realm.world.money(row.balance - free)} in the bid that this replaces" if row.balance > free else ""
        )
        raise Refusal(
            f"{school.name} has {realm.world.free(free)}{held}. Other bids hold their money: see /auction list."
        )
    realm.hold(act, made)
    realm.hear_from(act, school)
    act.log("A sealed bid.", Weight.SEALED)
    return _market(realm)


@action
def withdraw(act: Action, league_id: int, bid_id: int) -> Market:
    """Take back one of the visitor's bids."""
    realm = Realm(act, league_id)
    realm.open_week()
    row = act.db.find(BidRow, bid_id)
    if not row or row.school_id != realm.mine().key:
        raise Refusal("You have no such bid any more. /auction list shows those that stand.")
    realm.release(act, row)
    act.log("A sealed bid.", Weight.SEALED)
    return _market(realm)


@lookup
def lot_names(s: Session, typed: str) -> Suggestions:
    """Offer what the visitor can bid on."""
    return narrowed(typed, ((f"{pick.label} ({pick.note})", pick.value) for pick in _market(Realm(s)).biddable))


@lookup
def banked(s: Session, typed: str) -> Suggestions:
    """Offer the goods in the visitor's bank."""
    realm = Realm(s)
    bank = [(realm.world.wares.label(item), count) for item, count in (+realm.mine().estate.at(TOWN)).items()]
    return narrowed(typed, ((f"{name} (you have {count})", name) for name, count in bank))
