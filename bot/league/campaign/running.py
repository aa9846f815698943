"""Running a school between orders: stances, gear, and leaving."""

from bot.engine import forms
from bot.engine.errors import Refusal
from bot.engine.forms import Answers, Page, Pick
from bot.games.schools.campaign import kit
from bot.games.schools.campaign.world import WEEKS_TO_DORMANCY, Member
from bot.league.campaign import steering, weeks
from bot.league.campaign.founding import has_had_its_first
from bot.league.campaign.realm import Realm
from bot.league.core.notices import Announcement
from bot.league.core.session import Action, Session
from bot.league.core.usecase import action, lookup
from bot.league.fighters import finding
from bot.league.fighters.finding import FighterRef
from bot.store.fighters import Fighter
from bot.store.schools import School


@action
def set_stance(act: Action, name: str, *, hostile: bool) -> str:
    """Declare hostility to a school, or peace."""
    realm = Realm(act, instead="/challenge")
    school, other = realm.mine(), realm.named(name)
    realm.require_unfrozen()
    stance = "hostile to" if hostile else "at peace with"
    if other is school:
        raise Refusal("Name a school other than your own.")
    if hostile == (other.key in school.foes):
        raise Refusal(f"{school.name} is {stance} {other.name} already.")
    realm.set_stance(act, school, other, hostile=hostile)
    summary = f"{school.name} is now {stance} {other.name}."
    act.log(summary)
    act.post(Announcement(text=summary))
    act.notify(realm.row(other).owner_id, summary)
    if hostile and school.key in other.foes:
        where = "outside town and your own camps"
        return f"{summary} It is mutual, so your units will fight when they end a week on one hex, {where}."
    return summary + (" Units only clash when both schools are hostile." if hostile else "")


def _armoury(s: Session, ref: FighterRef) -> tuple[Realm, Member]:
    row = finding.in_play(finding.own(s, ref))
    realm = Realm(s)
    realm.mine()
    realm.require_unfrozen()
    if not row.school_id:
        raise Refusal(f"{row.name} belongs to no school, so there are no goods to take gear from.")
    return realm, realm.world.members[row.id]


@lookup
def wearers(s: Session, league_id: int | None = None, name: str = "") -> list[Pick]:
    """List the visitor's gladiators, or the named one, with their gear. In another game, return nothing."""
    if not (s.enter(league_id) if league_id else s.league).game.campaign:
        return []
    realm = Realm(s)
    members = [_armoury(s, name)[1]] if name else realm.world.roster(realm.mine())
    if not members:
        command = "/school recruit" if has_had_its_first(s, realm.mine().key) else "/fighter create"
        raise Refusal(f"Your school has no gladiator. Use {command}.")
    return [
        Pick(str(m.key), m.name, realm.world.wares.inventory(kit.carried(m.sheet)) or "Bare hands") for m in members
    ]


@lookup
def kit_form(s: Session, fighter_id: int) -> Page:
    """Ask what a gladiator carries, out of the goods on their hex."""
    realm, member = _armoury(s, fighter_id)
    fields = kit.fields(member.sheet, realm.mine().estate.at(member.sheet.at), realm.world.wares)
    if not any(field.picks[1:] for field in fields):
        place = realm.world.place(member.sheet.at)
        raise Refusal(f"You have nothing in {place} that {member.name} can use. {kit.SOURCES}")
    return Page(f"Gear of {member.name}", fields)


@action
def equip(act: Action, fighter_id: int, typed: Answers) -> str:
    """Swap a gladiator's gear with the goods on their hex."""
    realm, member = _armoury(act, fighter_id)
    stock = realm.mine().estate.at(member.sheet.at)
    wares = realm.world.wares
    handed_in = kit.equip(member.sheet, stock, forms.read(kit.fields(member.sheet, stock, wares), typed), wares)
    if handed_in and not member.sheet.hired and not act.db.get(Fighter, fighter_id).fights:
        raise Refusal(f"{member.name} keeps the gear that they came with until their first fight. Try /challenge.")
    realm.keep(act, realm.mine(), [member])
    summary = f"{member.name} now carries {realm.world.wares.inventory(kit.carried(member.sheet)) or 'nothing'}."
    act.log(summary)
    return summary


@lookup
def leaving(s: Session, school_id: int | None = None) -> tuple[School, str]:
    """Return the visitor's school, and what closing it would end."""
    realm = _own(s, school_id) if school_id else Realm(s, instead="/fighter retire")
    row = realm.row(realm.mine())
    realm.require_unfrozen()
    return row, steering.losses(realm, row)


def _own(s: Session, school_id: int) -> Realm:
    row = s.record(School, school_id)
    realm = Realm(s)
    if row.closed:
        raise Refusal(f"{row.name} has closed already.")
    if row.owner_id != s.user_id:
        raise Refusal(f"{row.name} is not your school.")
    realm.require_unfrozen()
    return realm


def _is_threatened(realm: Realm) -> bool:
    camps = realm.mine().estate.camps
    return any(other.estate.raid and other.estate.raid.at in camps for other in realm.world.schools.values())


@lookup
def may_go_away(s: Session, school_id: int) -> bool:
    """Say whether the visitor's school could go dormant now."""
    return not _is_threatened(_own(s, school_id))


@action
def go_away(act: Action, school_id: int) -> str:
    """Make the visitor's school dormant at once."""
    realm = _own(act, school_id)
    school = realm.mine()
    if _is_threatened(realm):
        raise Refusal("A raid has been declared on your camp. You can go away once that is over.")
    for bid in [each for each in realm.bids if each.school_id == school.key]:
        realm.release(act, bid)
    if not school.estate.dormant:
        realm.estates[school.key].heard = realm.world.week
    steering.call_off_raid(act, realm, school, school, "gone away")
    school.estate.missed = WEEKS_TO_DORMANCY
    realm.keep(act, school)
    act.log(f"{school.name} went dormant.")
    weeks.close_if_ready(act, realm)
    when = ", from next week on" if realm.is_hiding(school) else ""
    return f"{school.name} is dormant: safe, idle and not waited for. Give any of your /orders to come back{when}."


@action
def leave(act: Action, school_id: int) -> str:
    """Close the visitor's school."""
    realm = _own(act, school_id)
    row = realm.row(realm.mine())
    summary = f"{row.name} has closed its gates."
    act.log(summary)
    act.post(Announcement(text=summary))
    steering.close_school(act, row)
    return summary
