"""Training, shopping and equipping: one counter for whatever a game offers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.engine import forms
from bot.engine.careers import Consent, Counter, Offer, Stall
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Field, Page, TextField
from bot.engine.names import NAME_LIMIT, listed
from bot.league.core import petitions
from bot.league.core.feature import keeper_of
from bot.league.core.petitions import ACCEPT, APPROVE, DECLINE, REJECT, Petition, Question
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import careers, finding
from bot.league.fighters.careers import AnyCareer
from bot.league.fighters.finding import FighterRef
from bot.store import actions
from bot.store.actions import Weight
from bot.store.fighters import Fighter
from bot.store.petitions import PetitionRow
from bot.store.sentences import joined
from bot.store.transfer import Tables

COMMANDS = {Counter.TRAIN: "/fighter train", Counter.SHOP: "/shop", Counter.EQUIP: "/fighter equip"}
_MANAGER = TextField("(manager)", "Which player's fighter should manage you?", NAME_LIMIT)


@dataclass(frozen=True, slots=True)
class Ware:
    """An offer as it is shown. `closed` includes a lack of money."""

    key: str
    group: str
    label: str
    detail: str
    price: str
    closed: str
    refund: bool
    brief: str = ""
    glossary: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class StallView:
    """What a counter holds for a fighter, and what they have just had from it."""

    fighter: Fighter
    counter: Counter
    summary: str
    balance: str
    wares: Sequence[Ware]
    changes: Sequence[str] = ()


def _require_counter(s: Session, counter: Counter) -> None:
    game = s.league.game
    if counter not in game.stalls:
        others = keeper_of(s.league).counters or [COMMANDS[other] for other in game.stalls] or ["/fighter edit"]
        raise Refusal(f"{game.title} has no {COMMANDS[counter]}. Try {listed(others, 'or')}.")


def _stall(s: Session, career: AnyCareer, counter: Counter) -> Stall:
    _require_counter(s, counter)
    return s.league.game.stalls[counter](career)


def _stall_of(s: Session, fighter: Fighter, career: AnyCareer, counter: Counter) -> Stall:
    """List a counter for a fighter's player, who is not told what an earlier one bought in secret."""
    stall, secrets = _stall(s, career, counter), s.league.game.bought_in_secret
    if not any(getattr(career.sheet, name) for name in secrets):
        return stall
    if actions.last_sealer(s.db, s.league.id, fighter.id) == fighter.owner_id:
        return stall
    sealed = f"An earlier player arranged one for {fighter.name}, and it stays sealed until it is used."
    offers = [replace(each, closed=sealed) if each.cause in secrets else each for each in stall.offers]
    return replace(stall, offers=offers)


def _ware(career: AnyCareer, offer: Offer) -> Ware:
    money = career.currency(abs(offer.price)) if career.currency and offer.price else ""
    pays = money and offer.price < 0
    price = (" for " if pays else " and ").join(filter(None, (f"pays {money}" if pays else money, offer.cost)))
    closed = offer.closed or career.shortfall(offer.price)
    return Ware(
        offer.key, offer.group, offer.label, offer.detail, price, closed, offer.price < 0, offer.brief, offer.glossary
    )


def _view(s: Session, fighter: Fighter, counter: Counter, changes: Sequence[str] = ()) -> StallView:
    career = careers.view(s, fighter)
    stall = _stall_of(s, fighter, career, counter)
    balance = career.currency(career.balance) if career.currency else ""
    return StallView(
        fighter, counter, stall.summary, balance, [_ware(career, offer) for offer in stall.offers], changes
    )


def _open_offer(s: Session, fighter: Fighter, career: AnyCareer, counter: Counter, key: str) -> Offer:
    for offer in _stall_of(s, fighter, career, counter).offers:
        if offer.key == key:
            if closed := offer.closed or career.shortfall(offer.price):
                raise Refusal(closed)
            return offer
    raise Refusal(f"That is no longer on offer. {COMMANDS[counter]} shows what is.")


def _fields(offer: Offer) -> tuple[Field, ...]:
    return (*offer.fields, _MANAGER) if offer.consent is Consent.MANAGER else offer.fields


def _take(
    act: Action, fighter: Fighter, counter: Counter, key: str, answers: Answers, manager: Fighter | None
) -> list[str]:
    career = careers.load(act, fighter)
    offer = _open_offer(act, fighter, career, counter, key)
    career.spend(offer.price, offer.cause, offer.label)
    offer.take(answers)
    if manager:
        career.manager, fighter.manager_id = manager.name, manager.id
    careers.save(act, fighter, career)
    return careers.changes(career)


class OfferRequest(Petition):
    """An offer that needs the GM's or a manager's consent. Nothing is paid until it is given."""

    default = "reject"
    counter: Counter
    key: str
    label: str
    answers: dict[str, str]

    def question(self, s: Session, row: PetitionRow) -> Question:
        asker, *manager = petitions.parties(s, row)
        if manager:
            offers = _stall(s, careers.view(s, asker), self.counter).offers
            terms = next((offer.terms for offer in offers if offer.key == self.key), "")
            asking = f"{asker.name} asks {manager[0].name} to be their manager. {terms}"
            return Question(asking.strip(), (ACCEPT, DECLINE))
        return Question(f"{asker.name} asks for: {self.label}.", (APPROVE, REJECT), self._details(s, asker))

    def _details(self, s: Session, asker: Fighter) -> str:
        """Word the answers as their form showed them."""
        offers = _stall(s, careers.view(s, asker), self.counter).offers
        fields = [field for offer in offers if offer.key == self.key for field in offer.fields]
        shown = {field.label: replace(field, value=self.answers.get(field.key, "")).shown for field in fields}
        return "; ".join(f"{label}: {words or 'no longer possible'}" for label, words in shown.items())

    def outcome(self, s: Session, row: PetitionRow, verdict: str) -> str:
        asker, *manager = petitions.parties(s, row)
        if manager:
            return f"{manager[0].name} will {'now' if verdict == 'approve' else 'not'} manage {asker.name}."
        return f"{asker.name} is {'granted' if verdict == 'approve' else 'denied'}: {self.label}."

    def apply(self, act: Action, row: PetitionRow, verdict: str, answers: Answers) -> None:
        asker, manager = act.db.get(Fighter, row.fighter_id), act.db.find(Fighter, row.other_id)
        changes = _take(act, asker, self.counter, self.key, self.answers, manager) if verdict == "approve" else []
        act.notify(asker.owner_id, joined("\n", [row.outcome, answers.get("note"), *changes]))


class SealedRequest(OfferRequest):
    """A request for something secret. The GM is told its shelf, and rivals only that there was a request."""

    posted = False

    def _details(self, s: Session, asker: Fighter) -> str:
        offers = _stall(s, careers.view(s, asker), self.counter).offers
        return "".join(f"It is one of the {offer.group.lower()}." for offer in offers if offer.key == self.key)


def drop_sealed_requests(tables: Tables) -> None:
    """Take them out of an export."""
    tables[PetitionRow.table] = [row for row in tables[PetitionRow.table] if row["kind"] != SealedRequest.__name__]


@lookup
def browse(s: Session, ref: FighterRef, counter: Counter) -> StallView:
    """Show a counter."""
    if isinstance(ref, int):  # a button's fighter says which league is meant, or that it is gone
        s.record(Fighter, ref)
    _require_counter(s, counter)
    return _view(s, finding.in_play(finding.own(s, ref)), counter)


@lookup
def offer_form(s: Session, fighter_id: int, counter: Counter, key: str) -> Page:
    """Return what must be filled in to take an offer, which is often nothing."""
    fighter = finding.own(s, fighter_id)
    offer = _open_offer(s, fighter, careers.view(s, fighter), counter, key)
    return Page(offer.label, _fields(offer))


def _request(act: Action, fighter: Fighter, counter: Counter, offer: Offer, answers: dict[str, str]) -> str:
    manager = finding.in_play(finding.fighter(act, answers.pop(_MANAGER.key))) if _MANAGER.key in answers else None
    if manager and manager.owner_id in (None, act.user_id):
        raise Refusal("A manager must be another player's fighter, since money cannot be passed between your own.")
    if any(
        row.fighter_id == fighter.id for kind in (OfferRequest, SealedRequest) for row in petitions.waiting(act, kind)
    ):
        raise Refusal(f"{fighter.name} already has a request waiting for its answer.")
    offer.take(answers)  # on a career that is not kept, so that bad answers are refused to whoever gave them
    request = OfferRequest(counter=counter, key=offer.key, label=offer.label, answers=answers)
    if offer.cause in act.league.game.bought_in_secret:
        request = SealedRequest(counter=counter, key=offer.key, label="a sealed request", answers=answers)
    petitions.file(act, request, fighter=fighter, other=manager, judge_id=manager.owner_id if manager else None)
    return f"Asked {manager.name if manager else 'the GM'}. Nothing is paid until the answer is yes"


@action
def take(act: Action, fighter_id: int, seen: int, counter: Counter, key: str, typed: Answers) -> StallView:
    """Take an offer, as it stood when the action `seen` was the last about the fighter."""
    fighter = finding.in_play(finding.own(act, fighter_id))
    offer = _open_offer(act, fighter, careers.view(act, fighter), counter, key)
    if fighter.last_action != seen:
        raise Refusal(
            f"{fighter.name} has changed since that was shown, so nothing was done. Run {COMMANDS[counter]} again."
        )
    answers = forms.read(_fields(offer), typed)
    weight = Weight.SEALED if offer.cause in act.league.game.bought_in_secret else Weight.PLAY
    act.log(f"{fighter.name} at {COMMANDS[counter]}: {offer.label}.", weight)
    if offer.consent is Consent.NOBODY:
        return _view(act, fighter, counter, _take(act, fighter, counter, key, answers, None) or [offer.label])
    return _view(act, fighter, counter, [_request(act, fighter, counter, offer, answers)])
