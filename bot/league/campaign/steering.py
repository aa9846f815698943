"""What a GM can do to a week or a school."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from bot.engine.careers import ESCROW
from bot.engine.errors import Refusal
from bot.engine.forms import NumberField
from bot.engine.names import counted, find, listed
from bot.games.schools.campaign.week import Ending, resolve
from bot.games.schools.campaign.world import WEEKS_TO_DORMANCY, Ludus, Theme, Topic
from bot.games.schools.orders import Orders, Target
from bot.league.campaign import clock, fights, founding, weeks
from bot.league.campaign.realm import Realm, snapshot
from bot.league.campaign.views import purse_of
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, forewarning, lookup, on_a_copy
from bot.league.fighters import careers
from bot.league.gm.adjusting import Player, hand_over, leave_to_the_house
from bot.store import campaign, leagues, schools, sentences
from bot.store.campaign import Week, WeekPhase
from bot.store.fighters import Fighter
from bot.store.schools import School
from bot.store.sentences import say

MOST_HOURS = 720
MOST_PURSE = 1_000_000


def _realm(s: Session, league_id: int | None = None, instead: str = "/gm advance") -> Realm:
    if league_id:
        s.enter(league_id)
    s.require_gm()
    return Realm(s, None, instead)


def _interested(realm: Realm) -> list[Fighter]:
    return [realm.s.db.get(Fighter, member.key) for member in realm.world.roll_call()]


@action
def start(act: Action, reason: str = "") -> str:
    """Open the first week now. The others follow by themselves."""
    _realm(act)
    act.require_running()
    week = founding.first_week(act)
    if week.phase is not WeekPhase.MUSTER:
        raise Refusal(f"The campaign is in week {week.number}, and runs by itself. To end it now: /gm week resolve.")
    summary = act.rule("Started the campaign.", reason)
    clock.unhold(act, week)
    weeks.open_week(act, week)
    return summary


@action
def allow_quick_start(act: Action, league_id: int) -> str:
    """Turn the quick start on."""
    if _realm(act, league_id).settings.quick_start:
        raise Refusal("The quick start is on already. /league set quick_start changes that.")
    leagues.put_setting(act.db, league_id, "quick_start", value=True)
    act.rule("Turned the quick start on.", posted=False)
    return "From now on, each player's first school begins with a camp and three gladiators."


def _wait_again(act: Action, week: Week | None) -> None:
    """Give a day to a school that is waited for again, if a pause has kept open a week for which all were ready."""
    if week and week.phase is WeekPhase.OPEN and not week.held and week.deadline <= act.league_time:
        weeks.set_deadline(act, week, act.league_time + clock.TIME_AFTER_A_HOLD)


@action
def set_theme(act: Action, theme: str, purse: int | None, reason: str = "") -> str:
    """Change this week's event or its purse. A new event takes back every Ready."""
    realm = _realm(act, instead="/gm show create")
    realm.require_unfrozen()
    week = founding.first_week(act)
    if not theme and purse is None:
        raise Refusal("Give a theme, a purse or both.")
    names = {"combat": Theme.COMBAT, "duels": Theme.DUELS, "duel": Theme.DUELS} | {each.value: each for each in Theme}
    before, week.theme = week.theme, find(theme, names, "theme") if theme else week.theme
    if purse is not None:
        week.purse = int(NumberField("purse", "A purse", 0, MOST_PURSE).read(str(purse)))
    act.db.save(week)
    for school in realm.awaited():
        if week.theme != before and realm.is_ready(school):
            realm.estates[school.key].ready = 0
            realm.keep(act, school)
            _wait_again(act, week)
            act.notify(realm.row(school).owner_id, f"The theme is now {week.theme}. Press Ready in /orders again.")
    text = f"Set week {week.number} to {week.theme}, {purse_of(week, realm.world.money)}."
    return act.rule(text, reason, about=_interested(realm))


@action
def extend(act: Action, hours: int, reason: str = "") -> str:
    """Give more time: for schools to gather, for orders, or for the week's fights."""
    week = _realm(act, instead="/gm turn extend").week
    NumberField("hours", "Hours", 1, MOST_HOURS).read(str(hours))
    if not week:
        raise Refusal("The campaign has not begun. Use /gm week start.")
    weeks.set_deadline(act, week, max(week.deadline, act.league_time) + timedelta(hours=hours))
    return act.rule(f"Extended week {week.number} by {counted(hours, 'hour')}.", reason)


def _running(realm: Realm) -> Week:
    realm.s.require_running()
    return realm.week if realm.week and realm.week.phase is WeekPhase.CLOSED else realm.open_week()


@lookup
def resolving(s: Session) -> tuple[Week, str]:
    """Return the week that a GM would resolve, with a warning if nobody has given orders for it."""
    realm = _realm(s)
    week = _running(realm)
    if week.phase is WeekPhase.CLOSED or realm.orders or any(map(realm.is_ready, realm.world.schools.values())):
        return week, ""
    warning = f"Nobody has given orders for week {week.number}. Closing it plays the whole week without them."
    unheard = (each for each in realm.awaited() if realm.estates[each.key].heard < week.number)
    sleepers = listed(each.name for each in unheard if each.estate.missed + 1 >= WEEKS_TO_DORMANCY)
    return week, f"{warning} {sleepers} will go dormant." if sleepers else warning


@action
def resolve_now(act: Action, reason: str = "", seen: tuple[int, WeekPhase] | None = None) -> str:
    """Close the orders or, if they are closed, finish the week's fights on standing orders.

    `seen` is the id and phase of the week that the GM meant, so that a late press cannot end another.
    """
    if seen:
        act.record(Week, seen[0])
    realm = _realm(act)
    week = _running(realm)
    closed = week.phase is WeekPhase.CLOSED
    if seen and seen != (week.id, week.phase):
        raise Refusal("That week has moved on already, so nothing was done. See /week.")
    text = f"Put the fights of week {week.number} on standing orders." if closed else f"Closed week {week.number}."
    summary = act.rule(text, reason, about=_interested(realm))
    clock.unhold(act, week)
    if closed:
        fights.hurry(act, week)
    else:
        weeks.close_week(act, week, realm)
    return summary


def withdraw_sealed(act: Action) -> None:
    """Take out the open orders and bids, and every ledger line that could give a bid away."""
    if not act.league.game.campaign:
        return
    realm = Realm(act)
    for bid in list(realm.bids):
        realm.release(act, bid)
    campaign.erase_escrow(act.db, act.league.id, ESCROW)
    if realm.week and realm.week.phase is not WeekPhase.CLOSED:
        act.db.remove(*realm.orders.values())
        for estate in realm.estates.values():
            if estate.ready == realm.week.number:
                _wait_again(act, realm.week)
            estate.ready = 0
            act.db.save(estate)


@on_a_copy
def rehearse(act: Action) -> tuple[int, Mapping[Topic, Sequence[str]]]:
    """Play the week on standing orders and other dice, on a copy. Return its number and its news."""
    week = _realm(act).open_week()
    withdraw_sealed(act)
    week.seed = act.visit.office.secret()
    weeks.close_week(act, week)
    week.deadline = act.now
    while not isinstance(result := resolve((realm := snapshot(act, week)).world), Ending):
        fights.stage(act, week, realm.world, result)
        while match := fights.unwatched(act, week):
            fights.fight_unwatched(act, week, match)
    return week.number, result.annals.news


def _drop_standing_orders(act: Action, member: Fighter) -> None:
    """Keep them from the next player, who may be a GM. The house reads nothing, so it plays on with them."""
    blank = Orders()
    with careers.editing(act, member) as career:
        sheet = career.sheet
        sheet.disposition, sheet.target = blank.disposition, Target(blank.target)
        sheet.wish, sheet.fallback = blank.wish, blank.fallback


@action
def transfer(act: Action, name: str, player: Player | None, reason: str = "") -> str:
    """Give a school to a player or, with none, to the house."""
    realm = _realm(act, instead="/gm adjust")
    school = realm.named(name)
    row = realm.row(school)
    if player and (other := schools.owned(act.db, act.league.id, player.id)):
        raise Refusal(f"{player.name} already runs {other.name}. Transfer or remove that first.")
    if not player and school.house:
        raise Refusal(f"The house plays {school.name} already. Name a player to give it to.")
    members = [each for each in schools.members(act.db, row.id) if not each.gone]
    before = [each.model_copy() for each in members]
    # The last owner's plans are sealed from the next.
    if not realm.week or realm.week.phase is not WeekPhase.CLOSED:
        act.db.remove(*(realm.orders[each.id] for each in members if each.id in realm.orders))
        for bid in [each for each in realm.bids if each.school_id == row.id]:
            realm.release(act, bid)
    act.notify(row.owner_id, f"{school.name} has passed out of your hands.")
    row.owner_id, row.owner_name = (player.id, player.name) if player else (None, "")
    for member in members:
        if player:
            _drop_standing_orders(act, member)
            hand_over(act, member, player)
        else:
            leave_to_the_house(act, member)
    realm.estates[row.id].ready, school.estate.missed = 0, 0
    realm.hear_from(act, school)
    if player:
        _wait_again(act, realm.week)
        if members:
            act.notify(player.id, f"Standing orders did not come with {school.name}. Give them with /fighter edit.")
    weeks.close_if_ready(act, Realm(act))
    heir = sentences.member(row.owner_id, row.owner_name) or "the house"
    return act.rule(say("Gave {} to {}.", school.name, heir), reason, about=[*before, *members])


def losses(realm: Realm, row: School) -> str:
    """Say what closing a school ends."""
    school = realm.world.schools[row.id]
    counts = {"gladiator": len(realm.world.roster(school)), "camp": len(school.estate.camps)}
    lost = [*(counted(count, noun) for noun, count in counts.items() if count), "its goods"]
    return (
        f"{row.name} will close for good. With it go {listed([*lost, 'its debt' if row.balance < 0 else 'its money'])}."
    )


@forewarning
def removal(s: Session, name: str | int) -> tuple[School, str]:
    """Return the school that would be removed, given its name or a button's id, and what that means."""
    name = s.record(School, name).name if isinstance(name, int) else name
    realm = _realm(s, instead="/gm adjust")
    row = realm.row(realm.named(name))
    return row, losses(realm, row)


def call_off_raid(act: Action, realm: Realm, raider: Ludus, leaver: Ludus, how: str) -> None:
    """Drop a school's declaration, if it has one, because either side is leaving. Tell the other."""
    if not (raid := raider.estate.raid):
        return
    raider.estate.raid = None
    realm.keep(act, raider)
    if other := realm.world.holder(raid.at) if leaver is raider else raider:
        act.notify(realm.row(other).owner_id, f"{leaver.name} has {how}, so the raid on {raid.at} is off.")


def _tell_the_others(act: Action, realm: Realm, school: Ludus) -> None:
    """Call off the raids by and on a school that is closing, and tell those who bid on its lots."""
    for other in realm.world.schools.values():
        if other is school or (other.estate.raid and other.estate.raid.at in school.estate.camps):
            call_off_raid(act, realm, other, school, "closed")
    lots = {lot.id for lot in realm.lots if lot.school_id == school.key}
    for bid in (each for each in realm.bids if each.lot_id in lots):
        text = f"{school.name} has closed, so your bid of {realm.world.money(bid.amount)} for {realm.subject(bid)}"
        act.notify(act.db.get(School, bid.school_id).owner_id, f"{text} is free again.")


def close_school(act: Action, row: School) -> None:
    """Close a school, and stop waiting for it."""
    if row.closed:
        raise Refusal(f"{row.name} has closed already.")
    realm = Realm(act)
    _tell_the_others(act, realm, realm.world.schools[row.id])
    founding.close(act, row)
    weeks.close_if_ready(act, Realm(act))


@action
def remove(act: Action, school_id: int, reason: str = "") -> str:
    """Close a school."""
    row = act.record(School, school_id)
    summary = act.rule(f"Removed {row.name}.", reason, about=schools.members(act.db, row.id))
    close_school(act, row)
    act.notify(row.owner_id, sentences.joined(" ", (summary, act.entry.reason)))
    return summary
