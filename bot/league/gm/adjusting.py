"""A GM's corrections to a fighter."""

from dataclasses import dataclass
from datetime import timedelta

from bot.engine.errors import Refusal
from bot.engine.forms import NumberField
from bot.engine.markers import SECRET, marked
from bot.engine.names import counted, fold
from bot.league.core import petitions, values
from bot.league.core.feature import keeper_of
from bot.league.core.notices import TurnCall
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import careers, finding
from bot.league.fighters.careers import AnyCareer
from bot.league.fights import matches, running
from bot.league.fights.fight import Fight
from bot.league.gm.settings import TEXT_LIMIT, slot_named
from bot.league.gm.sheet_fields import SheetField
from bot.league.players.creation import free_name
from bot.league.players.shop import SealedRequest
from bot.store import petitions as stored_petitions
from bot.store.fighters import Fighter
from bot.store.matches import Phase
from bot.store.outbox import Place
from bot.store.sentences import joined, member, say

MOST_MONEY = 10**9
MOST_DAYS = 365
RECORD = ("wins", "losses", "draws")


@dataclass(frozen=True, slots=True)
class Player:
    """A Discord user."""

    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Adjustment:
    """What a GM typed. A number that has a sign is added; any other is set."""

    fighter: str
    field: str = ""
    value: str = ""
    money: int | None = None
    suspend: int | None = None
    owner: Player | None = None
    reason: str = ""


def _players_fighter(s: Session, name: str) -> Fighter:
    s.require_gm()
    fighter = finding.fighter(s, name)
    if fighter.of_the_house:
        raise Refusal("That is one of the house's fighters. Change them with /gm house or /league world.")
    return fighter


def _total(typed: str, old: object) -> str:
    """Add a signed number to the old value, and leave anything else as it was typed."""
    signed = typed.strip().replace("−", "-")
    if type(old) is int and signed[:1] in "+-" and signed[1:].isascii() and signed[1:].isdigit():
        return str(old + int(signed))
    return typed


def _set_field(act: Action, fighter: Fighter, career: AnyCareer, key: str, typed: str) -> str:
    if not key or not typed or len(typed) > TEXT_LIMIT:
        raise Refusal(f"Give both a field and its value, of up to {TEXT_LIMIT} characters.")
    old: object
    new: object
    if fold(key) == "name":
        key, old, new = "name", fighter.name, free_name(act, typed, fighter)
        fighter.name, fighter.key = str(new), fold(str(new))
    elif fold(key) in RECORD:
        key, old = fold(key), getattr(fighter, fold(key))
        new = int(NumberField(key, key.capitalize(), 0, 100_000).read(_total(typed, old)))
        setattr(fighter, key, new)
    else:
        slot = slot_named(values.slots(career.sheet), key, "field on that sheet")
        field = SheetField(slot, career.sheet, act.league.rules)
        career.sheet, value = values.changed(career.sheet, slot, field.read(typed), act.league.world)
        key, old, new = slot.key, field.shown(slot.value), field.shown(value)
    if old == new:
        return f"{key} left at {values.shown(old)}"
    return f"{key} from {values.shown(old)} to {values.shown(new)}"


def _move_money(act: Action, fighter: Fighter, amount: int, reason: str) -> str:
    money = act.league.currency
    if not money:
        raise Refusal(f"{act.league.name} runs without money.")
    if not 0 < abs(amount) <= MOST_MONEY:
        raise Refusal(f"Give an amount of up to {MOST_MONEY:,} to add, or a negative one to take as a fine.")
    account = keeper_of(act.league).account_of(act, fighter)
    act.pay(account, amount, "grant" if amount > 0 else "fine", reason[:100])
    return f"a {'grant' if amount > 0 else 'fine'} of {money(abs(amount))}"


def _suspend(act: Action, fighter: Fighter, days: int) -> str:
    NumberField("days", "A suspension's days", 0, MOST_DAYS).read(str(days))
    fighter.suspended_until = act.today + timedelta(days) if days else None
    return f"suspended for {counted(days, 'day')}" if days else "suspension lifted"


def _close_questions(act: Action, fighter: Fighter, why: str) -> None:
    for row in stored_petitions.waiting(act.db, act.league.id):
        if (row.judge_id or row.kind == SealedRequest.__name__) and fighter.id in (row.fighter_id, row.other_id):
            petitions.close(act, row, why)


def leave_to_the_house(act: Action, fighter: Fighter) -> None:
    """Take a fighter from their player, so that no question, challenge or fight waits for one."""
    why = f"{fighter.name} has gone to the house."
    _close_questions(act, fighter, why)
    fighter.owner_id, fighter.owner_name = None, ""
    act.touch(fighter)
    for match in matches.engagements(act, fighter):
        if match.status is Phase.PROPOSED:
            matches.drop_out(act, match, fighter, why)
        elif match.status is Phase.LIVE:
            fight = Fight(act, match)
            if fight.unanswered:
                act.post(TurnCall(match_id=match.id, step_id=fight.latest.id, quiet=True), Place.THREAD, match)
            else:
                match.due_at = match.due_at and act.league_time
            fight.save(act)


def hand_over(act: Action, fighter: Fighter, owner: Player) -> None:
    """Give a fighter to a player. What the last one was asked, or had proposed, sealed or sent for review, lapses."""
    _close_questions(act, fighter, f"{fighter.name} has a new player.")
    if act.league.game.schemes and fighter.owner_id != owner.id:
        _drop_scheme(act, fighter)
    fighter.owner_id, fighter.owner_name = owner.id, owner.name
    act.touch(fighter)
    act.notify(owner.id, f"{fighter.name} is now yours.")
    for match in matches.engagements(act, fighter):
        if match.status is Phase.PROPOSED:
            matches.drop_out(act, match, fighter, f"{fighter.name} has a new player.")
        elif match.status is Phase.LIVE:
            _start_afresh(act, Fight(act, match), fighter)


def _drop_scheme(act: Action, fighter: Fighter) -> None:
    """Keep a sealed plan from the next player, who did not choose it and may be a GM."""
    shape = act.league.game.sheet
    with careers.editing(act, fighter) as career:
        for name in marked(shape, SECRET):
            setattr(career.sheet, name, shape.model_fields[name].get_default(call_default_factory=True))


def _start_afresh(act: Action, fight: Fight, fighter: Fighter) -> None:
    """Keep the last player's missed turns, orders or move under review from the new one."""
    seat = fight.fighters.index(fighter)
    fight.seats[seat].misses, fight.seats[seat].choice = 0, None
    running.drop_orders(act, fight, seat)
    if on_turn := any(prompt.seat == seat for prompt in fight.unanswered):
        matches.close_questions(act, fight.match, f"{fighter.name} has a new player.")
    if on_turn or fight.match.due_at:
        running.grant_a_turn(act, fight)
    else:
        fight.save(act)


@action
def adjust(act: Action, typed: Adjustment) -> str:
    """Change a sheet or a balance, suspend a fighter, or give them to another player."""
    fighter, done = _players_fighter(act, typed.fighter), []
    name, interested = fighter.name, fighter.model_copy()
    with careers.editing(act, fighter) as career:
        if typed.field or typed.value:
            done.append(_set_field(act, fighter, career, typed.field, typed.value))
        if typed.money is not None:
            done.append(_move_money(act, fighter, typed.money, typed.reason))
        if typed.suspend is not None:
            done.append(_suspend(act, fighter, typed.suspend))
    if typed.owner:
        keeper_of(act.league).require_transferable(fighter)
        hand_over(act, fighter, typed.owner)
        done.append(say("given to {}", member(typed.owner.id, typed.owner.name)))
    if not done:
        raise Refusal("Say what to change: a field and its value, money, a suspension or the owner.")
    summary = act.rule(say("Adjusted {}: {}.", name, joined("; ", done)), typed.reason, about=[interested, fighter])
    act.notify(interested.owner_id, joined(" ", (summary, act.entry.reason)))
    return summary


@lookup
def fields(s: Session, fighter_name: str) -> dict[str, str]:
    """Return what can be set on a fighter's sheet, with the current values."""
    fighter = _players_fighter(s, fighter_name)
    common = {key: str(getattr(fighter, key)) for key in ("name", *RECORD)}
    sheet = careers.view(s, fighter).sheet
    return {
        slot.key: SheetField(slot, sheet, s.league.rules).shown(slot.value) for slot in values.slots(sheet)
    } | common


@action
def replace_card(act: Action, fighter_name: str, text: str, reason: str = "") -> str:
    """Give a fighter the card in a file."""
    fighter, read_card = _players_fighter(act, fighter_name), act.league.game.read_card
    if not read_card:
        raise Refusal(f"{act.league.game.title} has no cards. Change a sheet with /gm adjust.")
    with careers.editing(act, fighter) as career:
        read_card(career, text)
    return act.rule(f"Gave {fighter.name} a new card.", reason, about=[fighter])
